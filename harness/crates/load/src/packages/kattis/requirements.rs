//! What a submission of a Kattis package must get. Its folder, such as `wrong_answer`, is one
//! requirement. A *tag*, which is a comment such as `@EXPECTED_RESULTS@: CORRECT`, may replace that. The
//! entries of `submissions.yaml` then change it too, or add others.

use anyhow::Result;
use harness_model::Verdict::{self, Ac, Ce, Mle, Ole, Re, Tle, Wa};
use harness_model::{CaseSet, Condition, Expectation, GroupId, Points, Problem};

use super::patterns::{matches_path_or_folder, matches_whole_path};
use crate::config::values::choice;
use crate::files::Yaml;

/// The keys of `submissions.yaml` that make up a requirement.
pub const REQUIREMENT_KEYS: [&str; 5] =
    ["permitted", "required", "score", "message", "use_for_time_limit"];

/// The harness's verdicts that the format calls a run-time error.
pub const CRASHES: &[Verdict] = &[Re, Mle, Ole];

/// The format's names for verdicts, each with the harness's verdicts that it covers.
const VERDICT_NAMES: [(&str, &[Verdict]); 4] =
    [("AC", &[Ac]), ("WA", &[Wa]), ("TLE", &[Tle]), ("RTE", CRASHES)];

/// What a folder of `submissions` requires of the submissions in it.
struct FolderRule {
    name: &'static str,
    /// Some case must get one of these, unless the list is empty. Any other case may pass.
    required: &'static [Verdict],
    /// The other failures that the legacy format permits, and the newer one does not.
    permitted_in_legacy: &'static [Verdict],
}

const FOLDER_RULES: [FolderRule; 6] = [
    FolderRule { name: "accepted", required: &[], permitted_in_legacy: &[] },
    FolderRule { name: "wrong_answer", required: &[Wa], permitted_in_legacy: &[] },
    FolderRule { name: "time_limit_exceeded", required: &[Tle], permitted_in_legacy: &[Wa] },
    FolderRule { name: "run_time_error", required: CRASHES, permitted_in_legacy: &[Wa, Tle] },
    FolderRule { name: "brute_force", required: &[Tle, Re, Mle, Ole], permitted_in_legacy: &[] },
    FolderRule { name: "rejected", required: &Verdict::FAILURES, permitted_in_legacy: &[] },
];

/// The folders whose own rule DOMjudge and BAPCtools keep, whatever verdicts a submission's tag lists.
const FOLDERS_THAT_OVERRULE_TAGS: [&str; 4] =
    ["accepted", "wrong_answer", "time_limit_exceeded", "run_time_error"];

/// Whether DOMjudge ignores the verdicts of a submission's tag in this folder.
pub fn overrules_tags(folder: &str) -> bool {
    FOLDERS_THAT_OVERRULE_TAGS.iter().any(|name| name.eq_ignore_ascii_case(folder))
}

/// A folder's name may have this many slips and still be meant as one of the format's.
const MOST_SLIPS: usize = 2;

/// The format's folder that a name such as `acepted` or `wrong-answer` is a misspelling of.
pub fn misspelt_folder(name: &str) -> Option<&'static str> {
    let name = name.to_lowercase();
    let mut known_names = FOLDER_RULES.iter().map(|rule| rule.name);
    known_names.find(|known| strsim::damerau_levenshtein(&name, known) <= MOST_SLIPS)
}

/// A value of the key `use_for_time_limit`.
#[derive(Clone, Copy)]
enum TimeLimitUse {
    Yes,
    No,
    /// The submission must be fast enough, so its time is a lower bound for the limit.
    LowerBound,
    /// The submission must be too slow, so its time is an upper bound for the limit.
    UpperBound,
}

const TIME_LIMIT_USES: [(&str, TimeLimitUse); 4] = [
    ("true", TimeLimitUse::Yes),
    ("false", TimeLimitUse::No),
    ("lower", TimeLimitUse::LowerBound),
    ("upper", TimeLimitUse::UpperBound),
];

#[derive(Clone, Copy)]
struct ScoreBounds {
    least: Points,
    most: Points,
}

/// What a submission must get on all cases, or on some of them. The default requires nothing.
#[derive(Default)]
pub struct Requirement {
    /// A pattern for the groups or the cases that it is about. With `None` it is about all.
    pub scope: Option<String>,
    /// Every case must get one of these.
    permitted: Option<Vec<Verdict>>,
    /// Some case must get one of these.
    required: Option<Vec<Verdict>>,
    score: Option<ScoreBounds>,
    /// Whether the submission must be accepted with less than the best score.
    needs_partial_score: bool,
    /// The output validator's message for some case must contain this.
    message: Option<String>,
    /// Whether the submission's times are disregarded when a time limit is inferred.
    is_left_out_of_timing: bool,
}

impl Requirement {
    /// A requirement about the groups or the cases that a pattern matches, with no keys yet.
    pub fn with_scope(pattern: &str) -> Self {
        Self { scope: Some(pattern.to_owned()), ..Self::default() }
    }

    /// What a folder of `submissions` requires. One that the format does not know requires nothing.
    pub fn of_folder(name: &str, is_legacy: bool) -> Self {
        if name.eq_ignore_ascii_case("partially_accepted") {
            return Self { needs_partial_score: true, ..Self::default() };
        }
        let Some(rule) = FOLDER_RULES.iter().find(|rule| rule.name.eq_ignore_ascii_case(name))
        else {
            return Self::default();
        };
        let mut permitted = vec![Ac];
        permitted.extend(rule.required);
        if is_legacy {
            permitted.extend(rule.permitted_in_legacy);
        }
        Self {
            permitted: Some(permitted),
            required: if rule.required.is_empty() { None } else { Some(rule.required.to_vec()) },
            // The legacy format infers a time limit from the accepted submissions alone.
            is_left_out_of_timing: is_legacy && rule.name != "accepted",
            ..Self::default()
        }
    }

    /// What a tag with these verdicts requires. The submission must get one of them, and each case
    /// must pass or get one of them too.
    pub fn of_tag(verdicts: &[Verdict], is_legacy: bool) -> Self {
        Self {
            permitted: Some([&[Ac], verdicts].concat()),
            required: if verdicts.contains(&Ac) { None } else { Some(verdicts.to_vec()) },
            // A submission that need not compile may have no time.
            is_left_out_of_timing: is_legacy || verdicts.contains(&Ce),
            ..Self::default()
        }
    }

    /// Whether each of these is a verdict that it asks of the submission as a whole.
    pub fn asks_for_all(&self, verdicts: &[Verdict]) -> bool {
        let asked = self.required.as_deref().unwrap_or(&[Ac]);
        verdicts.iter().all(|verdict| asked.contains(verdict))
    }

    /// Whether it asks for a failure, and these are that failure and perhaps others.
    pub fn is_widened_by(&self, verdicts: &[Verdict]) -> bool {
        let Some(required) = &self.required else { return false };
        !verdicts.contains(&Ac) && required.iter().any(|verdict| verdicts.contains(verdict))
    }

    /// Replaces each part of the requirement that a mapping of `submissions.yaml` has a key for.
    pub fn update(&mut self, mapping: Yaml<'_>) -> Result<()> {
        if let Some(verdicts) = read_verdicts(mapping.get("permitted"))? {
            self.permitted = Some(verdicts);
        }
        if let Some(verdicts) = read_verdicts(mapping.get("required"))? {
            self.required = Some(verdicts);
        }
        if let Some(score) = read_score(mapping.get("score"))? {
            self.score = Some(score);
            self.needs_partial_score = false;
        }
        if let Some(message) = mapping.get("message").text()
            && !message.is_empty()
        {
            self.message = Some(message);
        }
        let time_limit_use = mapping.get("use_for_time_limit");
        match time_limit_use.parsed(|word| choice(word, &TIME_LIMIT_USES))? {
            Some(TimeLimitUse::Yes) => self.is_left_out_of_timing = false,
            Some(TimeLimitUse::No) => self.is_left_out_of_timing = true,
            Some(TimeLimitUse::LowerBound) => {
                let permitted = self.permitted.get_or_insert_with(|| Verdict::OF_CASES.to_vec());
                permitted.retain(|&verdict| verdict != Tle);
                self.is_left_out_of_timing = false;
            }
            Some(TimeLimitUse::UpperBound) => self.required = Some(vec![Tle]),
            None => {}
        }
        Ok(())
    }

    pub fn requires_nothing(&self) -> bool {
        self.permitted.is_none()
            && self.required.is_none()
            && self.message.is_none()
            && !self.is_about_scores()
    }

    /// Whether it has the key `score`.
    pub fn states_a_score(&self) -> bool {
        self.score.is_some()
    }

    /// Whether it can be checked only in a problem that is scored.
    pub fn is_about_scores(&self) -> bool {
        self.states_a_score() || self.needs_partial_score
    }

    /// Whether an inferred time limit must leave room for the submission on this requirement's
    /// cases. It must if TLE is not permitted there.
    pub fn bounds_the_time_limit(&self) -> bool {
        let forbids_tle = self.permitted.as_ref().is_some_and(|verdicts| !verdicts.contains(&Tle));
        forbids_tle && !self.is_left_out_of_timing
    }

    /// The cases that it is about.
    pub fn cases(&self, problem: &Problem) -> CaseSet {
        let Some(scope) = &self.scope else {
            return CaseSet::ALL;
        };
        let names = problem.cases.iter().map(|case| &case.name);
        CaseSet::new(scope, names.filter(|name| matches_path_or_folder(scope, name)))
    }

    /// The groups whose scores it is about. Without a scope, that is the whole problem.
    pub fn scored_groups(&self, problem: &Problem) -> Vec<GroupId> {
        let Some(scope) = &self.scope else {
            return vec![GroupId::TOP];
        };
        let mut matched = Vec::new();
        for group in problem.groups.named() {
            if problem.groups[group.id].scoring.is_some() && matches_whole_path(scope, &group.name)
            {
                matched.push(group.id);
            }
        }
        matched
    }

    fn permits(&self, verdict: Verdict) -> bool {
        self.permitted.as_ref().is_none_or(|permitted| permitted.contains(&verdict))
    }

    fn lists_compile_error(&self) -> bool {
        self.permitted.as_ref().is_some_and(|permitted| permitted.contains(&Ce))
    }

    /// This requirement as conditions of an expectation, without those that `overall` implies.
    fn conditions(&self, problem: &Problem, overall: &OverallVerdict<'_>) -> Vec<Condition> {
        let cases = self.cases(problem);
        let is_about_all_cases = self.scope.is_none();
        let mut conditions = Vec::new();

        if let Some(permitted) = &self.permitted {
            let is_implied = is_about_all_cases && overall.expected == [Ac];
            let permits_all = Verdict::OF_CASES.iter().all(|verdict| permitted.contains(verdict));
            if !is_implied && !permits_all {
                conditions.push(Condition::Only(cases.clone(), permitted.clone()));
            }
        }
        if let Some(required) = &self.required {
            let is_implied =
                is_about_all_cases && overall.required_failures == Some(required.as_slice());
            if !is_implied {
                conditions.push(Condition::Some(cases.clone(), required.clone()));
            }
        }
        if let Some(message) = &self.message {
            conditions.push(Condition::Message(cases, message.clone()));
        }
        if self.needs_partial_score {
            conditions.push(Condition::PartialScore);
        }
        if let Some(score) = self.score {
            for group in self.scored_groups(problem) {
                conditions.push(Condition::Score(group, score.least, score.most));
            }
        }
        conditions
    }
}

/// Reads a list of the format's verdicts, such as `[AC, RTE]`, as the harness's verdicts.
fn read_verdicts(value: Yaml<'_>) -> Result<Option<Vec<Verdict>>> {
    if !value.is_present() {
        return Ok(None);
    }
    let mut verdicts = Vec::new();
    for word in value.words() {
        let covered = choice(&word, &VERDICT_NAMES).map_err(|why| value.error(why))?;
        verdicts.extend(covered);
    }
    Ok(Some(verdicts))
}

/// Reads `score`, which is the exact score, or a list of the least and the most.
fn read_score(value: Yaml<'_>) -> Result<Option<ScoreBounds>> {
    let mut numbers = Vec::new();
    for word in value.words() {
        numbers.push(Points::parse(&word).map_err(|why| value.error(why))?);
    }
    match numbers[..] {
        [] => Ok(None),
        [exact] => Ok(Some(ScoreBounds { least: exact, most: exact })),
        [least, most] if least <= most => Ok(Some(ScoreBounds { least, most })),
        _ => Err(value.error("expected a number, or a list of the least and the most")),
    }
}

/// What a submission must get to meet all of these requirements.
pub fn expectation(requirements: &[Requirement], problem: &Problem) -> Expectation {
    let overall = OverallVerdict::of(requirements);
    let mut expectation = Expectation::of(&overall.expected);
    for requirement in requirements {
        expectation.conditions.extend(requirement.conditions(problem, &overall));
    }
    expectation
}

/// What the requirements that are about all cases say of a submission's verdict.
struct OverallVerdict<'a> {
    /// The first `required` list that has only failures and no AC, if there is one.
    required_failures: Option<&'a [Verdict]>,
    /// The verdicts that reports show as expected: `required_failures`, or all verdicts if that is
    /// `None`, without those that some requirement forbids.
    expected: Vec<Verdict>,
}

impl<'a> OverallVerdict<'a> {
    fn of(requirements: &'a [Requirement]) -> Self {
        let about_all_cases: Vec<&Requirement> =
            requirements.iter().filter(|requirement| requirement.scope.is_none()).collect();
        let required_failures = about_all_cases
            .iter()
            .filter_map(|requirement| requirement.required.as_deref())
            .find(|required| !required.contains(&Ac));

        let may_not_compile = requirements.iter().any(Requirement::lists_compile_error);
        let possible: &[Verdict] =
            if may_not_compile { &Verdict::OF_SOLUTIONS } else { &Verdict::OF_CASES };
        let candidates = required_failures.unwrap_or(possible);
        let mut expected = candidates.to_vec();
        for requirement in about_all_cases {
            expected.retain(|&verdict| requirement.permits(verdict));
        }
        // Requirements that contradict each other leave no verdict to show, so all the candidates
        // are shown. The submission still fails, by the requirements' own conditions.
        if expected.is_empty() {
            expected = candidates.to_vec();
        }
        Self { required_failures, expected }
    }
}
