//! What a submission must get, by its folder and by `submissions.yaml`.

use anyhow::Result;
use glob::{MatchOptions, Pattern};
use harness_model::Verdict::{self, Ac, Mle, Ole, Re, Tle, Wa};
use harness_model::{CaseSet, Condition, Expectation, GroupId, Points, Problem};

use crate::config::values::choice;
use crate::files::Yaml;

pub const KEYS: [&str; 5] = ["permitted", "required", "score", "message", "use_for_time_limit"];
const CRASHES: &[Verdict] = &[Re, Mle, Ole];
const VERDICTS: [(&str, &[Verdict]); 4] =
    [("AC", &[Ac]), ("WA", &[Wa]), ("TLE", &[Tle]), ("RTE", CRASHES)];
const MOST_ALTERNATIVES: usize = 1000;

/// Each folder's verdicts: those that are required, and the other failures that the legacy format
/// permits beside them.
const FOLDERS: [(&str, &[Verdict], &[Verdict]); 6] = [
    ("accepted", &[], &[]),
    ("wrong_answer", &[Wa], &[]),
    ("time_limit_exceeded", &[Tle], &[Wa]),
    ("run_time_error", CRASHES, &[Wa, Tle]),
    ("brute_force", &[Tle, Re, Mle, Ole], &[]),
    ("rejected", &Verdict::FAILURES, &[]),
];

#[derive(Clone, Default)]
pub struct Requirement {
    /// A pattern for the groups or the cases that it is about. With `None` it is about all.
    pub scope: Option<String>,
    permitted: Option<Vec<Verdict>>,
    required: Option<Vec<Verdict>>,
    score: Option<(Points, Points)>,
    is_partial: bool,
    message: Option<String>,
    is_left_out_of_timing: bool,
}

impl Requirement {
    pub fn of_folder(name: &str, is_legacy: bool) -> Option<Self> {
        if name.eq_ignore_ascii_case("partially_accepted") {
            return Some(Self { is_partial: true, ..Self::default() });
        }
        let &(name, required, others) =
            FOLDERS.iter().find(|(own, ..)| own.eq_ignore_ascii_case(name))?;
        Some(Self {
            permitted: Some([&[Ac][..], required, if is_legacy { others } else { &[] }].concat()),
            required: (!required.is_empty()).then(|| required.to_vec()),
            is_left_out_of_timing: is_legacy && name != "accepted",
            ..Self::default()
        })
    }

    /// This requirement, with the keys that a mapping has in place of its own.
    pub fn with_keys(mut self, keys: Yaml<'_>) -> Result<Self> {
        for (key, list) in [("permitted", &mut self.permitted), ("required", &mut self.required)] {
            let value = keys.get(key);
            let verdicts: Result<Vec<_>, _> =
                value.words().iter().map(|word| choice(word, &VERDICTS)).collect();
            if value.is_present() {
                *list = Some(verdicts.map_err(|why| value.error(why))?.concat());
            }
        }
        let score = keys.get("score");
        let numbers: Result<Vec<_>, _> =
            score.words().iter().map(|word| Points::parse(word)).collect();
        match numbers.map_err(|why| score.error(why))?[..] {
            [] => {}
            [exact] => self.score = Some((exact, exact)),
            [least, most] if least <= most => self.score = Some((least, most)),
            _ => return Err(score.error("expected a number, or a list of the least and the most")),
        }
        self.is_partial &= self.score.is_none();
        self.message = keys.get("message").text().filter(|text| !text.is_empty()).or(self.message);
        let uses = ["true", "false", "lower", "upper"].map(|word| (word, word));
        match keys.get("use_for_time_limit").parsed(|word| choice(word, &uses))? {
            Some("lower") => {
                self.permitted
                    .get_or_insert_with(|| Verdict::OF_CASES.into())
                    .retain(|&it| it != Tle);
                self.is_left_out_of_timing = false;
            }
            Some("upper") => self.required = Some(vec![Tle]),
            Some(flag) => self.is_left_out_of_timing = flag == "false",
            None => {}
        }
        Ok(self)
    }

    pub fn says_nothing(&self) -> bool {
        self.permitted.is_none()
            && self.required.is_none()
            && self.score.is_none()
            && self.message.is_none()
            && !self.is_partial
    }

    pub fn needs_scores(&self) -> bool {
        self.score.is_some() || self.is_partial
    }

    /// Whether the time limit must leave room for its cases.
    pub fn bounds_the_limit(&self) -> bool {
        !self.is_left_out_of_timing && self.permitted.as_ref().is_some_and(|it| !it.contains(&Tle))
    }

    pub fn cases(&self, problem: &Problem) -> CaseSet {
        let names = || problem.cases.iter().map(|case| &case.name);
        self.scope.as_ref().map_or(CaseSet::ALL, |scope| {
            CaseSet::new(scope, names().filter(|name| matches(scope, name)))
        })
    }

    /// The groups whose scores it is about.
    pub fn groups(&self, problem: &Problem) -> Vec<GroupId> {
        let Some(scope) = &self.scope else { return vec![GroupId::TOP] };
        let is_it = |(group, name): &(GroupId, String)| {
            problem.groups[*group].scoring.is_some() && matches_exactly(scope, name)
        };
        problem.groups.named().filter(is_it).map(|(group, _)| group).collect()
    }

    pub fn has_score(&self) -> bool {
        self.score.is_some()
    }
}

/// What a submission must get to meet all of these.
pub fn expectation(requirements: &[Requirement], problem: &Problem) -> Expectation {
    let of_all = || requirements.iter().filter(|it| it.scope.is_none());
    let is_permitted = |verdict: &Verdict| {
        of_all().filter_map(|it| it.permitted.as_ref()).all(|list| list.contains(verdict))
    };
    let failures = of_all().filter_map(|it| it.required.as_ref()).find(|list| !list.contains(&Ac));
    let listed = failures.map_or(&Verdict::OF_CASES[..], |list| list);
    let permitted = Vec::from_iter(listed.iter().copied().filter(is_permitted));
    let mut expected = Expectation::of(if permitted.is_empty() { listed } else { &permitted });
    for requirement in requirements {
        let (cases, is_of_all) = (requirement.cases(problem), requirement.scope.is_none());
        let forbids = |list: &&Vec<Verdict>| {
            let is_implied = is_of_all && expected.verdicts == [Ac];
            !is_implied && !Verdict::OF_CASES.iter().all(|verdict| list.contains(verdict))
        };
        let only = requirement
            .permitted
            .as_ref()
            .filter(forbids)
            .map(|list| Condition::Only(cases.clone(), list.clone()));
        let required =
            requirement.required.as_ref().filter(|list| !is_of_all || Some(*list) != failures);
        expected.conditions.extend(only);
        expected
            .conditions
            .extend(required.map(|list| Condition::Some(cases.clone(), list.clone())));
        expected
            .conditions
            .extend(requirement.message.clone().map(|text| Condition::Message(cases, text)));
        expected.conditions.extend(requirement.is_partial.then_some(Condition::PartialScore));
        if let Some((least, most)) = requirement.score {
            expected.conditions.extend(
                requirement
                    .groups(problem)
                    .into_iter()
                    .map(|group| Condition::Score(group, least, most)),
            );
        }
    }
    expected
}

/// Whether a pattern matches a path, or a folder on the way to it.
pub fn matches(pattern: &str, path: &str) -> bool {
    let folders = path.match_indices('/').map(|(end, _)| &path[..end]);
    folders.chain([path]).any(|part| matches_exactly(pattern, part))
}

/// The format's patterns have only `*` and `{a,b}`.
fn matches_exactly(pattern: &str, path: &str) -> bool {
    let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
    let is_match = |plain: &str| {
        let pieces = Vec::from_iter(plain.trim_end_matches('/').split('*').map(Pattern::escape));
        Pattern::new(&pieces.join("*")).is_ok_and(|pattern| pattern.matches_with(path, options))
    };
    let mut to_expand = vec![pattern.to_owned()];
    for _ in 0..MOST_ALTERNATIVES {
        let Some(pattern) = to_expand.pop() else { break };
        let innermost =
            pattern.split_once('}').and_then(|(head, after)| Some((head.rsplit_once('{')?, after)));
        match innermost {
            Some(((before, list), after)) => {
                to_expand.extend(list.split(',').map(|it| format!("{before}{it}{after}")))
            }
            None if is_match(&pattern) => return true,
            None => {}
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_matches_a_path_or_a_folder_above_it() {
        for (pattern, path, expected) in [
            ("accepted", "accepted/a.py", true),
            ("accepted/*", "accepted/a.py", true),
            ("*.py", "accepted/a.py", false),
            ("*/a.{cpp,p{y,l}}", "accepted/a.py", true),
            ("secret/*-easy", "secret/1-easy/3", true),
            ("secret/g", "secret/g1/3", false),
            ("secret/[1]", "secret/1", false),
        ] {
            assert_eq!(matches(pattern, path), expected, "{pattern}");
        }
    }
}
