//! Gives the groups of a scoring problem their rules. The legacy format has a grader for each
//! group; the newer one has a maximum, a way to aggregate, and dependencies.

use anyhow::{Result, bail};
use harness_base::text::{display_path, suggest};
use harness_model::{
    CaseScoring, CheckerScale, Combine, GroupId, GroupScoring, GroupVerdict, Points, Problem,
};

use super::metadata::KattisPackage;
use crate::config::values::choice;
use crate::files::{Yaml, YamlFile};
use crate::packages::ProblemDraft;

pub const GRADER_KEYS: [&str; 6] =
    ["on_reject", "grading", "grader_flags", "accept_score", "reject_score", "range"];
pub const AGGREGATION_KEYS: [&str; 3] = ["max_score", "score_aggregation", "require_pass"];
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

/// A folder of cases, with its file of settings if it has one. Each comes after the one above it.
pub type GroupFolder = (GroupId, Option<YamlFile>);

#[derive(Clone, Copy, PartialEq)]
enum Aggregation {
    PassFail,
    Sum,
    Min,
}

pub fn read(
    draft: &mut ProblemDraft<'_>,
    package: &KattisPackage,
    folders: &[GroupFolder],
) -> Result<()> {
    let given = |keys: &'static [&'static str]| {
        let files = folders.iter().filter_map(|(_, file)| file.as_ref());
        files
            .flat_map(move |file| keys.iter().map(|key| file.get(key)))
            .filter(|value| value.is_present())
    };
    // Drafts of the newer format were graded as the legacy one is.
    let has_graders = given(&AGGREGATION_KEYS).next().is_none()
        && (package.is_legacy || given(&GRADER_KEYS).next().is_some());
    if !package.is_scored() {
        let unused = given(&AGGREGATION_KEYS)
            .chain(given(&GRADER_KEYS))
            .filter(|value| value.key() != "on_reject");
        draft.warnings.extend(
            unused.take(1).map(|value| {
                value.remark("it is not used, as the problem's type is not `scoring`")
            }),
        );
    } else if has_graders {
        folders.iter().try_for_each(|&(group, _)| read_grader(draft, package, folders, group))?;
    } else {
        draft.warnings.extend(
            given(&GRADER_KEYS)
                .map(|value| value.remark("it is not used, as it belongs to the legacy format")),
        );
        read_aggregation(draft.problem, folders)?;
    }
    let problem = &mut *draft.problem;
    let uses_scorer = |group| {
        problem.groups[group]
            .scoring
            .as_ref()
            .is_some_and(|it| matches!(it.combine, Combine::Scorer(_)))
    };
    if !problem.groups.ids().any(uses_scorer)
        && let Some(scorer) = problem.helpers.scorer.take()
    {
        let path = scorer.source.path().map_or(scorer.name.clone(), display_path);
        draft.warnings.push(format!(
            "{path} is not used, as no group of a scoring problem has `grading: custom`"
        ));
    }
    for group in problem.groups.ids() {
        let is_below_secret = problem
            .groups
            .scored_above(group)
            .is_some_and(|above| is_named(problem, above, "secret"));
        problem.groups[group]
            .scoring
            .iter_mut()
            .for_each(|scoring| scoring.is_subtask = is_below_secret);
        let of_cases =
            problem.groups.scored_at(group).and_then(|scored| problem.groups.rules(scored).scoring);
        problem.groups.rules_mut(group).scoring = of_cases;
    }
    Ok(())
}

fn is_named(problem: &Problem, group: GroupId, name: &str) -> bool {
    problem.groups.name(group).eq_ignore_ascii_case(name)
}

fn read_grader(
    draft: &mut ProblemDraft<'_>,
    package: &KattisPackage,
    folders: &[GroupFolder],
    group: GroupId,
) -> Result<()> {
    let file_of = |group| folders.iter().find(|(own, _)| *own == group)?.1.as_ref();
    let files = Vec::from_iter(draft.problem.groups.upwards(group).filter_map(file_of));
    let inherited = |key| files.iter().map(|file| file.get(key)).find(|value| value.is_present());
    fn parsed<T>(
        value: Option<Yaml<'_>>,
        parse: impl FnOnce(&str) -> Result<T, String>,
    ) -> Result<Option<T>> {
        value.map_or(Ok(None), |value| value.parsed(parse))
    }
    let (least, most) = parsed(inherited("range"), parse_range)?.unwrap_or_default();
    let mut scoring = GroupScoring {
        least,
        verdict: GroupVerdict::WorstFailure,
        stops_at_failure: parsed(inherited("on_reject"), |word| {
            choice(word, &[("break", true), ("continue", false)])
        })?
        .unwrap_or(true),
        must_be_accepted: group == GroupId::TOP,
        ..GroupScoring::new(Combine::Sum, most)
    };
    let flags = inherited("grader_flags");
    let words = flags.map(Yaml::words).unwrap_or_default();
    if parsed(inherited("grading"), |word| choice(word, &[("custom", true), ("default", false)]))?
        == Some(true)
    {
        if let (None, Some(grading)) = (&draft.problem.helpers.scorer, inherited("grading")) {
            return Err(
                grading.error("it is `custom`, and `graders` holds no program that can be run")
            );
        }
        scoring.combine = Combine::Scorer(words);
    } else {
        for word in &words {
            match word.as_str() {
                "sum" => scoring.combine = Combine::Sum,
                "avg" => scoring.combine = Combine::Average,
                "min" => scoring.combine = Combine::Min,
                "max" => scoring.combine = Combine::Max,
                "worst_error" | "no_errors" => scoring.verdict = GroupVerdict::WorstFailure,
                "first_error" => scoring.verdict = GroupVerdict::FirstFailure,
                "always_accept" => scoring.verdict = GroupVerdict::AlwaysAccepted,
                // The groups below inherit this flag, and it means nothing there.
                "ignore_sample" => scoring.counts_only_last = group == GroupId::TOP,
                "accept_if_any_accepted" => scoring.accepts_any = true,
                _ => draft.warnings.extend(flags.map(|flags| {
                    flags.remark(format!(
                        "the unknown flag `{word}` is not read{}",
                        suggest(word, GRADER_FLAGS)
                    ))
                })),
            }
        }
    }
    let helpers = &draft.problem.helpers;
    let has_validator = !helpers.checkers.is_empty() || draft.problem.kind.interactor().is_some();
    let may_give_scores = package.is("score") || (!package.is_legacy && has_validator);
    draft.problem.groups[group].scoring = Some(scoring);
    draft.problem.groups.rules_mut(group).scoring = Some(CaseScoring {
        for_pass: parsed(inherited("accept_score"), Points::parse)?.or(Some(Points(1.0))),
        for_failure: parsed(inherited("reject_score"), Points::parse)?.unwrap_or_default(),
        scale: if may_give_scores { CheckerScale::Unbounded } else { CheckerScale::Forbidden },
    });
    Ok(())
}

fn parse_range(text: &str) -> Result<(Option<Points>, Option<Points>), String> {
    let numbers = Vec::from_iter(text.split_whitespace().map(|word| word.parse::<f64>().ok()));
    let [Some(least), Some(most)] = numbers[..] else {
        return Err(format!("`{text}` is not two numbers, such as `0 100`"));
    };
    let finite = |number: f64| number.is_finite().then_some(Points(number));
    (least <= most)
        .then(|| (finite(least), finite(most)))
        .ok_or_else(|| format!("`{text}` has the larger number first"))
}

fn read_aggregation(problem: &mut Problem, folders: &[GroupFolder]) -> Result<()> {
    problem.groups[GroupId::TOP].scoring = Some(GroupScoring {
        verdict: GroupVerdict::AlwaysAccepted,
        ..GroupScoring::new(Combine::Sum, None)
    });
    let depth = |problem: &Problem, group| problem.groups.upwards(group).count() - 1;
    let secret =
        folders.iter().map(|&(group, _)| group).find(|&group| is_named(problem, group, "secret"));
    let is_subtask = |problem: &Problem, (group, file): &GroupFolder| {
        file.is_some()
            && depth(problem, *group) == 2
            && problem.groups.upwards(*group).nth(1) == secret
    };
    let has_subtasks = folders.iter().any(|folder| is_subtask(problem, folder));
    for folder @ (group, file) in folders {
        let (group, empty) = (*group, YamlFile::empty());
        let file = file.as_ref().unwrap_or(&empty);
        if Some(group) == secret || is_subtask(problem, folder) {
            let is_secret_bounded = secret.is_some_and(|secret| {
                problem.groups[secret].scoring.as_ref().is_some_and(|it| it.most.is_some())
            });
            read_group(
                problem,
                group,
                file,
                Some(group) == secret,
                has_subtasks,
                is_secret_bounded,
            )?;
        } else if let Some(value) =
            AGGREGATION_KEYS.iter().map(|key| file.get(key)).find(|value| value.is_present())
        {
            return Err(
                value.error("only `secret` and the folders directly in it may have this key")
            );
        } else if depth(problem, group) == 1 {
            problem.groups[group].scoring =
                Some(GroupScoring::new(Combine::Sum, Some(Points(0.0))));
            problem.groups.rules_mut(group).scoring =
                Some(CaseScoring::new(Some(Points(0.0)), CheckerScale::Ignored));
        }
    }
    let stray = problem
        .cases
        .iter()
        .find(|case| has_subtasks && problem.groups.scored_at(case.group) == secret);
    if let Some(case) = stray {
        bail!(
            "{} is in no group, and `secret` has groups: a group is a folder with a test_group.yaml",
            case.input.origin()
        );
    }
    Ok(())
}

fn read_group(
    problem: &mut Problem,
    group: GroupId,
    file: &YamlFile,
    is_secret: bool,
    has_subtasks: bool,
    is_secret_bounded: bool,
) -> Result<()> {
    let choices = [
        ("pass-fail", Aggregation::PassFail),
        ("sum", Aggregation::Sum),
        ("min", Aggregation::Min),
    ];
    let aggregation = file.get("score_aggregation").parsed(|word| choice(word, &choices))?;
    let aggregation =
        aggregation.unwrap_or(if is_secret { Aggregation::Sum } else { Aggregation::PassFail });
    let stated = file.get("max_score");
    let most = stated.parsed(|text| {
        (text != "unbounded").then(|| Points::parse_non_negative(text)).transpose()
    })?;
    let most = most.unwrap_or(is_secret.then_some(Points(100.0)));
    if most.is_none() && (aggregation == Aggregation::PassFail || is_secret_bounded) {
        return Err(stated.error("this group needs a number here, as it only passes or fails, or as `secret` has a maximum"));
    }
    let holds_groups = is_secret && has_subtasks;
    let combine = match aggregation {
        Aggregation::Sum => Combine::Sum,
        Aggregation::Min if holds_groups || most.is_none() => Combine::Min,
        Aggregation::Min | Aggregation::PassFail => Combine::LeastShare,
    };
    let count = problem.cases.iter().filter(|case| problem.groups.holds(group, case)).count();
    if count == 0 && !is_secret && !file.get("static_validation_score").is_present() {
        bail!("{}: the group has no cases", file.whole().file());
    }
    let sharing = if aggregation == Aggregation::Sum { count.max(1) as f64 } else { 1.0 };
    let scale = match (aggregation, most) {
        (Aggregation::PassFail, _) => CheckerScale::Forbidden,
        (_, Some(_)) => CheckerScale::Points,
        (_, None) => CheckerScale::Unbounded,
    };
    problem.groups[group].scoring = Some(GroupScoring::new(combine, most));
    problem.groups.rules_mut(group).scoring =
        Some(CaseScoring::new(most.map(|most| Points(most.0 / sharing)), scale));
    let required = file.get("require_pass");
    for name in required.words() {
        let is_earlier = |other: GroupId| {
            other.index() < group.index()
                && problem.groups.upwards(group).all(|above| above != other)
        };
        let earlier =
            Vec::from_iter(problem.groups.named().filter(|(other, _)| is_earlier(*other)));
        match earlier.iter().find(|(_, own)| *own == name) {
            Some(&(needed, _)) => problem.groups[group].needs.push(needed),
            // A package need have no samples.
            None if name == "sample" => {}
            None => {
                let nearest = suggest(&name, earlier.iter().map(|(_, own)| own.as_str()));
                return Err(required
                    .error(format!("`{name}` is no group that comes before this one{nearest}")));
            }
        }
    }
    Ok(())
}
