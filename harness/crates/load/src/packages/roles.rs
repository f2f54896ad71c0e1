//! Tells a source's role from its name, and gives it its place in the problem.

use std::sync::Arc;

use anyhow::{Result, bail};
use harness_base::disk::is_empty_file;
use harness_base::text::display_path;
use harness_model::{
    Case, Data, Expectation, GeneratorCall, Helper, Problem, Role, Solution, Source, TaskKind,
};

/// The words that give a source a role when its name begins with one.
pub const ROLE_WORDS: [(&str, Role); 9] = [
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

/// The role that a file's stem says. That is a role's word in any letter case, alone or followed by
/// `_`, `-` or a digit: `gen`, `gen2` and `Gen_big` are generators. Any other stem, such as
/// `genes`, is a solution's.
pub fn from_stem(stem: &str) -> Role {
    let ends_word = |c: char| c == '_' || c == '-' || c.is_ascii_digit();
    let first_word = stem.split(ends_word).next().unwrap_or_default();
    match ROLE_WORDS.iter().find(|(word, _)| word.eq_ignore_ascii_case(first_word)) {
        Some(&(_, role)) => role,
        None => Role::Solution,
    }
}

/// Adds a program to the problem in this role. A checker, an interactor or a scorer is an error if
/// it is empty, or if the problem already has another.
pub fn add_program(problem: &mut Problem, role: Role, name: &str, source: Source) -> Result<()> {
    let program = Helper { name: name.to_owned(), source };
    let helpers = &mut problem.helpers;
    match role {
        Role::Checker => {
            check_sole_helper("checker", &program, helpers.checkers.first())?;
            helpers.checkers = vec![program];
        }
        Role::Interactor => {
            check_sole_helper("interactor", &program, problem.kind.interactor())?;
            problem.kind = TaskKind::Interactive { interactor: program };
        }
        Role::Scorer => {
            check_sole_helper("scorer", &program, helpers.scorer.as_ref())?;
            helpers.scorer = Some(program);
        }
        Role::Validator => helpers.validators.push(program),
        Role::Generator => helpers.generators.push(Arc::new(program)),
        Role::Singlegen => problem.cases.push(case_printed_by(program)),
        Role::Library => helpers.libraries.push(program),
        Role::Grader => helpers.graders.push(program),
        Role::Brute => helpers.brutes.push(program),
        Role::Correct => {
            // A `correct` program supplies missing answers, and is also judged as a solution.
            helpers.corrects.push(program.clone());
            problem.solutions.push(as_solution(program, Expectation::default()));
        }
        Role::Rejected => problem.solutions.push(as_solution(program, Expectation::any_failure())),
        Role::Solution => problem.solutions.push(as_solution(program, Expectation::default())),
    }
    Ok(())
}

fn as_solution(program: Helper, expected: Expectation) -> Solution {
    Solution { name: program.name, source: program.source, expected }
}

/// The case of a *singlegen*, which is a program that prints one fixed input. The case is named
/// after that program.
fn case_printed_by(singlegen: Helper) -> Case {
    let name = singlegen.stem().to_owned();
    let input =
        Data::FromGenerator { generator: Arc::new(singlegen), call: GeneratorCall::default() };
    Case::new(name, input, None)
}

/// Checks a helper for a role that only one program can have. `earlier` is the one that has the
/// role so far, which is no error if it is the same program.
fn check_sole_helper(role: &str, helper: &Helper, earlier: Option<&Helper>) -> Result<()> {
    if helper.source.path().is_some_and(is_empty_file) {
        bail!("the {role} {} is empty, and so would accept anything", path_or_name(helper));
    }
    if let Some(earlier) = earlier
        && earlier.source != helper.source
    {
        bail!(
            "{} and {} are both the {role}; give one another role under `[roles]` in problem.toml",
            path_or_name(earlier),
            path_or_name(helper)
        );
    }
    Ok(())
}

/// How a message names a helper: by its path, or by its name if it is a command and has no file.
fn path_or_name(helper: &Helper) -> String {
    match helper.source.path() {
        Some(path) => display_path(path),
        None => helper.name.clone(),
    }
}
