//! The part that a source in a problem's folder plays, by its name.

use std::sync::Arc;

use anyhow::{Result, bail};
use harness_base::disk::is_empty_file;
use harness_base::text::display_path;
use harness_model::{
    Case, Data, Expectation, GeneratorCall, Helper, Problem, Role, Solution, Source, TaskKind,
};

pub const WORDS: [(&str, Role); 9] = [
    ("checker", Role::Checker),
    ("interactor", Role::Interactor),
    ("validator", Role::Validator),
    ("generator", Role::Generator),
    ("gen", Role::Generator),
    ("singlegen", Role::Singlegen),
    ("brute", Role::Brute),
    ("correct", Role::Correct),
    ("rejected", Role::Rejected),
];

/// The role of a file whose stem is a role's word, alone or followed by `_`, `-` or a digit.
pub fn named_by(stem: &str) -> Role {
    let word =
        stem.split(|c: char| c == '_' || c == '-' || c.is_ascii_digit()).next().unwrap_or_default();
    WORDS
        .iter()
        .find(|(known, _)| known.eq_ignore_ascii_case(word))
        .map_or(Role::Solution, |&(_, role)| role)
}

/// Gives a program its place in the problem.
pub fn assign(problem: &mut Problem, role: Role, name: &str, source: Source) -> Result<()> {
    let helper = Helper { name: name.to_owned(), source };
    let helpers = &mut problem.helpers;
    let mut judge = |helper: Helper, expected| {
        problem.solutions.push(Solution { name: helper.name, source: helper.source, expected })
    };
    match role {
        Role::Checker => {
            helpers.checkers = vec![the_only("checker", helper, helpers.checkers.first())?]
        }
        Role::Interactor => {
            let interactor = the_only("interactor", helper, problem.kind.interactor())?;
            problem.kind = TaskKind::Interactive { interactor };
        }
        Role::Validator => helpers.validators.push(helper),
        Role::Generator => helpers.generators.push(Arc::new(helper)),
        Role::Singlegen => problem.cases.push(Case::new(
            helper.stem().to_owned(),
            Data::FromGenerator { generator: Arc::new(helper), call: GeneratorCall::default() },
            None,
        )),
        Role::Scorer => helpers.scorer = Some(the_only("scorer", helper, helpers.scorer.as_ref())?),
        Role::Library => helpers.libraries.push(helper),
        Role::Grader => helpers.graders.push(helper),
        Role::Brute => helpers.brutes.push(helper),
        Role::Correct => {
            helpers.corrects.push(helper.clone());
            judge(helper, Expectation::default());
        }
        Role::Rejected => judge(helper, Expectation::any_failure()),
        Role::Solution => judge(helper, Expectation::default()),
    }
    Ok(())
}

/// Checks a helper for a role that only one program can have. `earlier` has that role already.
fn the_only(role: &str, helper: Helper, earlier: Option<&Helper>) -> Result<Helper> {
    let file =
        |helper: &Helper| helper.source.path().map_or_else(|| helper.name.clone(), display_path);
    if helper.source.path().is_some_and(is_empty_file) {
        bail!("the {role} {} is empty, and so would accept anything", file(&helper));
    }
    match earlier {
        Some(first) if first.source != helper.source => {
            let [first, second] = [first, &helper].map(file);
            bail!(
                "{first} and {second} are both the {role}; give one another role under `[roles]` in problem.toml"
            )
        }
        _ => Ok(helper),
    }
}
