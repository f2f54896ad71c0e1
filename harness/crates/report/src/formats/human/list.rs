//! The list of problems, as they are before judging.

use std::fmt::Write;

use harness_base::text::{counted, visible, visible_name};
use harness_base::units::show_duration;
use harness_model::ProblemResult;

use crate::ProblemList;
use crate::style::{BAD, FAINT, NOTICE, column_width, pad, paint};
use crate::summary::{helpers, one_line};

pub fn list(&ProblemList { problems: entries, root, .. }: &ProblemList<'_>) -> String {
    let width = column_width(entries.iter().map(|entry| visible_name(&entry.problem().name)));
    let mut text = String::new();
    for loaded in entries {
        let problem = loaded.problem();
        let solutions: Vec<&str> =
            problem.solutions.iter().map(|solution| solution.name.as_str()).collect();
        let remark = match (loaded.fault(), &problem.skip) {
            (Some(fault), _) => paint(BAD, one_line(&fault)),
            (None, Some(reason)) => paint(NOTICE, format!("skipped: {}", visible(reason))),
            (None, None) => visible_name(&solutions.join(", ")),
        };
        let helpers = helpers(&ProblemResult::listed(loaded, root));
        let remark = remark
            + &helpers
                .map_or_else(String::new, |helpers| paint(FAINT, format!("  with {helpers}")));
        let (name, cases, limits) = (
            pad(&visible_name(&problem.name), width),
            counted(problem.cases.len(), "case"),
            loaded.selected.limits_for(None),
        );
        _ = writeln!(
            text,
            "{name}  {cases:>9}  {:>6}  {:>7}  {remark}",
            show_duration(limits.time),
            limits.memory
        );
    }
    text
}
