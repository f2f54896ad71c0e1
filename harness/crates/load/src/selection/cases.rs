//! Applies `--case`, which selects cases by name or by pattern.
//!
//! Names are compared as [typed names](typed_name), in which those that look the same are equal.

use std::collections::BTreeSet;

use glob::Pattern;
use harness_base::text::{suggest, typed_name};
use harness_model::LoadedProblem;

/// Keeps only the wanted cases, and drops each problem that could be judged but has none of them.
/// Returns an error for each name that no problem has.
pub fn choose_cases(entries: &mut Vec<LoadedProblem>, wanted: &[String]) -> Vec<String> {
    if wanted.is_empty() || !entries.iter().any(LoadedProblem::can_be_judged) {
        return Vec::new();
    }
    let all_cases = entries.iter().flat_map(|entry| entry.selected.cases.iter());
    let all_names: BTreeSet<String> = all_cases.map(|case| typed_name(&case.name)).collect();

    let mut chosen = BTreeSet::new();
    let mut errors = Vec::new();
    for name in wanted {
        let name = typed_name(name);
        let matches = matching_names(&name, &all_names);
        if matches.is_empty() {
            let advice = suggest(&name, all_names.iter().map(String::as_str));
            errors.push(format!("no case is named `{name}`{advice}"));
        }
        chosen.extend(matches);
    }

    for entry in entries.iter_mut() {
        entry.selected.keep_cases(|_, case| chosen.contains(&typed_name(&case.name)));
    }
    entries.retain(|entry| !entry.can_be_judged() || !entry.selected.cases.is_empty());
    errors
}

/// The name that is exactly `wanted`, or if there is none, those that match it as a glob.
fn matching_names<'a>(wanted: &str, names: &'a BTreeSet<String>) -> Vec<&'a String> {
    if let Some(exact) = names.get(wanted) {
        return vec![exact];
    }
    let Ok(pattern) = Pattern::new(wanted) else { return Vec::new() };
    names.iter().filter(|name| pattern.matches(name)).collect()
}
