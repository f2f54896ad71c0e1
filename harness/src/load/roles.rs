//! The part that a source in a problem's folder plays, by its name.

use std::sync::Arc;

use anyhow::{Result, bail};

use crate::disk::is_empty_file;
use crate::model::{Case, Data, Expectation, Helper, Problem, Solution, Source};
use crate::text::display_path;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Checker,
    Interactor,
    Validator,
    Generator,
    Singlegen,
    Brute,
    Correct,
    Rejected,
    Solution,
}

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

impl Role {
    /// A role's word, alone or followed by `_`, `-` or a digit.
    pub fn of(stem: &str) -> Self {
        let word = stem
            .split(|c: char| c == '_' || c == '-' || c.is_ascii_digit())
            .next()
            .unwrap_or_default();
        WORDS
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(word))
            .map_or(Self::Solution, |&(_, role)| role)
    }
}

/// Gives a program its place in the problem.
pub fn cast(problem: &mut Problem, role: Role, name: &str, source: Source) -> Result<()> {
    let helper = Helper { name: name.to_owned(), source };
    let helpers = &mut problem.helpers;
    let mut judge = |helper: Helper, expected| {
        problem.solutions.push(Solution { name: helper.name, source: helper.source, expected })
    };
    match role {
        Role::Checker => fill(&mut helpers.checker, helper, "checker")?,
        Role::Interactor => fill(&mut helpers.interactor, helper, "interactor")?,
        Role::Validator => helpers.validators.push(helper),
        Role::Generator => helpers.generators.push(Arc::new(helper)),
        Role::Singlegen => problem.cases.push(Case::new(
            helper.stem().to_owned(),
            Data::Generated { generator: Arc::new(helper), seed: None },
            None,
        )),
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

fn fill(place: &mut Option<Helper>, helper: Helper, role: &str) -> Result<()> {
    let file =
        |helper: &Helper| helper.source.path().map_or_else(|| helper.name.clone(), display_path);
    if helper.source.path().is_some_and(is_empty_file) {
        bail!("the {role} {} is empty, and so would accept anything", file(&helper));
    }
    match place {
        Some(first) if first.source != helper.source => {
            bail!("{} and {} are both the {role}", file(first), file(&helper))
        }
        _ => *place = Some(helper),
    }
    Ok(())
}
