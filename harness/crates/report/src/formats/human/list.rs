//! The terminal report of `list`: a row for each problem, as it is before judging.

use std::path::Path;

use harness_base::text::{counted, visible, visible_name};
use harness_base::units::show_duration;
use harness_model::{LoadedProblem, ProblemResult};

use crate::ProblemList;
use crate::style::{BAD, FAINT, NOTICE, column_width, pad, paint};
use crate::summary::{helpers_remark, one_line};

pub(super) fn list(list: &ProblemList<'_>) -> String {
    let names = list.problems.iter().map(|loaded| visible_name(&loaded.problem().name));
    let name_width = column_width(names);
    list.problems.iter().map(|loaded| row(loaded, name_width, list.root)).collect()
}

fn row(loaded: &LoadedProblem, name_width: usize, root: &Path) -> String {
    let problem = loaded.problem();
    let name = pad(&visible_name(&problem.name), name_width);
    let cases = counted(problem.cases.len(), "case");
    let limits = loaded.selected.limits_for(None);
    let time = show_duration(limits.time);
    let memory = limits.memory;
    let mut remark = solutions_or_obstacle(loaded);
    if let Some(helpers) = helpers_remark(&ProblemResult::listed(loaded, root)) {
        remark += &paint(FAINT, format!("  {helpers}"));
    }
    format!("{name}  {cases:>9}  {time:>6}  {memory:>7}  {remark}\n")
}

/// The names of the problem's solutions, or else why the problem would not be judged.
fn solutions_or_obstacle(loaded: &LoadedProblem) -> String {
    if let Some(fault) = loaded.fault() {
        return paint(BAD, one_line(&fault));
    }
    if let Some(reason) = &loaded.problem().skip {
        return paint(NOTICE, format!("skipped: {}", visible(reason)));
    }
    let names: Vec<&str> =
        loaded.problem().solutions.iter().map(|solution| solution.name.as_str()).collect();
    visible_name(&names.join(", "))
}
