//! Scoring in the legacy Kattis format. Every folder of cases is a scored group, in which a
//! *grader* combines the results of its cases and subfolders. That is the format's default grader,
//! which is steered by flags, or the package's own.

use anyhow::Result;
use harness_base::text::suggest;
use harness_model::{
    CaseScoring, CheckerScale, Combine, GroupId, GroupScoring, GroupTree, GroupVerdict, Points,
};

use super::arguments::output_validators;
use super::group_file::GroupFolder;
use super::package::{KattisPackage, ProblemType};
use crate::config::values::choice;
use crate::files::Yaml;
use crate::packages::ProblemDraft;

/// The flags of the default grader.
const GRADER_FLAGS: [&str; 10] = [
    "sum",
    "avg",
    "min",
    "max",
    "worst_error",
    "no_errors",
    "first_error",
    "always_accept",
    "ignore_sample",
    "accept_if_any_accepted",
];

// These are the format's defaults for what a case scores.
const DEFAULT_ACCEPT_SCORE: Points = Points(1.0);
const DEFAULT_REJECT_SCORE: Points = Points(0.0);

/// Says how the group of each folder is scored, and how the cases in it are.
pub fn read(
    draft: &mut ProblemDraft<'_>,
    package: &KattisPackage,
    folders: &[GroupFolder],
) -> Result<()> {
    // In the legacy format, the output validator may give scores only if `validation` says so.
    let has_own_validator = !output_validators(draft.problem).is_empty();
    let may_give_scores = package.has_type(ProblemType::ValidatorGivesScores)
        || (!package.is_legacy && has_own_validator);
    let scale = if may_give_scores { CheckerScale::Unbounded } else { CheckerScale::Forbidden };

    for folder in folders {
        let group = folder.group;
        let keys = InheritedKeys::of(group, &draft.problem.groups, folders);
        let group_scoring = read_group_scoring(draft, group, &keys)?;
        draft.problem.groups[group].scoring = Some(group_scoring);
        draft.problem.groups.rules_mut(group).scoring = Some(read_case_scoring(&keys, scale)?);
    }
    Ok(())
}

/// The keys that hold for one group. Each comes from the nearest group file that has it.
struct InheritedKeys<'a> {
    /// The group's own folder, and then each one above it.
    folders: Vec<&'a GroupFolder>,
}

impl<'a> InheritedKeys<'a> {
    fn of(group: GroupId, groups: &GroupTree, all_folders: &'a [GroupFolder]) -> Self {
        let folders = groups
            .upwards(group)
            .filter_map(|above| all_folders.iter().find(|folder| folder.group == above))
            .collect();
        Self { folders }
    }

    fn get(&self, key: &'static str) -> Yaml<'a> {
        let mut values = self.folders.iter().map(|folder| folder.get(key));
        values.find(|value| value.is_present()).unwrap_or(Yaml::absent())
    }
}

fn read_group_scoring(
    draft: &mut ProblemDraft<'_>,
    group: GroupId,
    keys: &InheritedKeys<'_>,
) -> Result<GroupScoring> {
    let range = keys.get("range").parsed(ScoreRange::parse)?.unwrap_or_default();
    let on_reject = keys.get("on_reject");
    let breaks = on_reject.parsed(|word| choice(word, &[("break", true), ("continue", false)]))?;
    let mut scoring = GroupScoring {
        least: range.least,
        verdict: GroupVerdict::WorstFailure,
        stops_at_failure: breaks.unwrap_or(true),
        must_be_accepted: group == GroupId::TOP,
        ..GroupScoring::new(Combine::Sum, range.most)
    };

    let flags = keys.get("grader_flags");
    let grading = keys.get("grading");
    let is_custom = grading.parsed(|word| choice(word, &[("custom", true), ("default", false)]))?;
    if is_custom != Some(true) {
        apply_default_grader_flags(&mut scoring, flags, group, draft.warnings);
    } else if draft.problem.helpers.scorer.is_some() {
        scoring.combine = Combine::Scorer(flags.words());
    } else {
        return Err(grading.error("it is `custom`, and `graders` holds no program that can be run"));
    }
    Ok(scoring)
}

/// Changes a group's scoring as each flag says. An unknown flag gets a warning.
fn apply_default_grader_flags(
    scoring: &mut GroupScoring,
    flags: Yaml<'_>,
    group: GroupId,
    warnings: &mut Vec<String>,
) {
    for flag in flags.words() {
        match flag.as_str() {
            "sum" => scoring.combine = Combine::Sum,
            "avg" => scoring.combine = Combine::Average,
            "min" => scoring.combine = Combine::Min,
            "max" => scoring.combine = Combine::Max,
            "worst_error" | "no_errors" => scoring.verdict = GroupVerdict::WorstFailure,
            "first_error" => scoring.verdict = GroupVerdict::FirstFailure,
            "always_accept" => scoring.verdict = GroupVerdict::AlwaysAccepted,
            // The members of the top group are `sample` and then `secret`. The groups below it
            // inherit this flag, and it means nothing there.
            "ignore_sample" => scoring.counts_only_last = group == GroupId::TOP,
            "accept_if_any_accepted" => scoring.accepts_any = true,
            unknown => {
                let suggestion = suggest(unknown, GRADER_FLAGS);
                let warning = format!("the unknown flag `{unknown}` is not read{suggestion}");
                warnings.push(flags.located_message(warning));
            }
        }
    }
}

fn read_case_scoring(keys: &InheritedKeys<'_>, scale: CheckerScale) -> Result<CaseScoring> {
    let accept_score = keys.get("accept_score").parsed(Points::parse)?;
    let reject_score = keys.get("reject_score").parsed(Points::parse)?;
    Ok(CaseScoring {
        for_pass: Some(accept_score.unwrap_or(DEFAULT_ACCEPT_SCORE)),
        for_failure: reject_score.unwrap_or(DEFAULT_REJECT_SCORE),
        scale,
    })
}

/// The scores that a group may get. `None` means that there is no bound on that side.
#[derive(Default)]
struct ScoreRange {
    least: Option<Points>,
    most: Option<Points>,
}

impl ScoreRange {
    /// Parses two numbers, such as `0 100` or `-inf +inf`.
    fn parse(text: &str) -> Result<Self, String> {
        let numbers: Vec<Option<f64>> =
            text.split_whitespace().map(|word| word.parse().ok()).collect();
        match numbers[..] {
            [Some(least), Some(most)] if least <= most => {
                Ok(Self { least: finite_points(least), most: finite_points(most) })
            }
            [Some(_), Some(_)] => Err(format!("`{text}` has the larger number first")),
            _ => Err(format!("`{text}` is not two numbers, such as `0 100`")),
        }
    }
}

fn finite_points(number: f64) -> Option<Points> {
    if number.is_finite() { Some(Points(number)) } else { None }
}
