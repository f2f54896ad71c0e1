//! `--case`

use std::collections::BTreeSet;

use glob::Pattern;

use crate::model::LoadedProblem;
use crate::text::{suggest, typed_name};

/// Keeps only the cases that are wanted, and returns an error for each name that no problem has. A
/// name is a pattern unless some case has exactly that name.
pub fn choose_cases(entries: &mut Vec<LoadedProblem>, wanted: &[String]) -> Vec<String> {
    if wanted.is_empty() || !entries.iter().any(LoadedProblem::can_be_judged) {
        return Vec::new();
    }
    let cases = entries.iter().flat_map(|entry| &entry.problem.cases);
    let names: BTreeSet<String> = cases.map(|case| typed_name(&case.name)).collect();
    let (mut chosen, mut errors) = (BTreeSet::new(), Vec::new());
    for name in wanted.iter().map(|name| typed_name(name)) {
        let pattern = Pattern::new(&name).ok().filter(|_| !names.contains(&name));
        let is_it = |own: &&String| {
            **own == name || pattern.as_ref().is_some_and(|pattern| pattern.matches(own))
        };
        let matches = Vec::from_iter(names.iter().filter(is_it));
        if matches.is_empty() {
            errors.push(format!(
                "no case is named `{name}`{}",
                suggest(&name, names.iter().map(String::as_str))
            ));
        }
        chosen.extend(matches);
    }
    for problem in entries.iter_mut().map(|entry| &mut entry.problem) {
        let all = problem.cases.len();
        problem.cases.retain(|case| chosen.contains(&typed_name(&case.name)));
        problem.is_partial = problem.cases.len() < all;
    }
    entries.retain(|entry| !entry.can_be_judged() || !entry.problem.cases.is_empty());
    errors
}
