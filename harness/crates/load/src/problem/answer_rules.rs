//! Applies what a statement says of other answers. It decides only what no setting does.

use harness_compare::{Mode, Numbers, Uniqueness};
use harness_model::{GroupId, Problem};
use harness_statement::AnswerRules;

use crate::config::Settings;

/// Changes the comparisons that the settings and the site have given. `several_answers` is the key of
/// that name in `problem.toml`.
pub fn apply_answer_rules(
    problem: &mut Problem,
    rules: AnswerRules,
    settings: Settings,
    several_answers: Option<bool>,
) {
    // An interactor's log is not the output that the statement describes.
    if problem.kind.interactor().is_some() {
        return;
    }
    apply_to_results(problem, &rules, settings, several_answers);
    apply_to_outputs(problem, &rules, settings, several_answers);
    problem.is_uniqueness_set = several_answers.is_some();
    problem.words_for_none = rules.words_for_none;
}

/// Sets the comparison of function-style solutions.
fn apply_to_results(
    problem: &mut Problem,
    rules: &AnswerRules,
    settings: Settings,
    several_answers: Option<bool>,
) {
    let comparison = &mut problem.function_comparison;
    comparison.uniqueness = match (several_answers, rules.uniqueness) {
        (Some(true), _) => Uniqueness::Several,
        (Some(false), Uniqueness::Several) => Uniqueness::Unknown,
        (_, stated) => stated,
    };
    if comparison.mode != Mode::Json {
        return;
    }
    if settings.order.is_none() {
        comparison.order = rules.order;
        comparison.is_order_stated = true;
    }
    if settings.tolerance.is_none() && rules.tolerance.is_some() {
        comparison.tolerance = rules.tolerance;
        comparison.numbers = Numbers::Real;
        problem.is_tolerance_stated = true;
    }
}

/// Sets the comparison of whole programs.
fn apply_to_outputs(
    problem: &mut Problem,
    rules: &AnswerRules,
    settings: Settings,
    several_answers: Option<bool>,
) {
    let mut comparison = problem.groups.rules(GroupId::TOP).comparison;
    // Whoever sets `any-order` has said how the order is to be judged.
    let has_free_order = rules.output.has_free_order && settings.order.is_none();
    if several_answers.unwrap_or(rules.output.has_several_answers || has_free_order) {
        comparison.uniqueness = Uniqueness::Several;
    }
    let may_loosen = comparison.mode != Mode::Exact;
    if may_loosen
        && settings.tolerance.is_none()
        && let Some(tolerance) = rules.output.tolerance
    {
        comparison.tolerance = Some(tolerance);
        comparison.numbers = Numbers::Real;
        problem.stated_allowances.push(tolerance.to_string());
    }
    if may_loosen && settings.ignore_case.is_none() && rules.output.ignores_case {
        comparison.ignore_case = true;
        problem.stated_allowances.push("any letter case".to_owned());
    }
    problem.groups.set_comparison(comparison);
}
