//! Which of a problem's helpers a command needs, and those helpers once they are built.

use std::collections::HashSet;
use std::sync::atomic::AtomicUsize;

use harness_model::{Data, Helper, Limits, Problem, Role};

use super::Builds;
use crate::build::{BuildError, Profile};
use crate::judge::Runnable;

/// What a problem is prepared for, which decides the helpers that are built.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    /// Judging the problem's own cases.
    Judge,
    /// Generating an input, and nothing more.
    Generate,
    /// Generating an input that the validators accept.
    GenerateLegal,
    /// Running a solution on any input, with no verdict.
    Try,
    /// Running a solution on legal inputs, without checking its answers.
    Growth,
    /// Generating legal inputs with their answers.
    Save,
    /// Judging generated inputs.
    Stress,
}

impl Purpose {
    pub(super) fn uses(self, role: Role) -> bool {
        match role {
            Role::Checker => matches!(self, Self::Judge | Self::Stress),
            Role::Validator => !matches!(self, Self::Generate | Self::Try),
            _ => !matches!(self, Self::Generate | Self::GenerateLegal | Self::Try),
        }
    }
}

pub(super) struct Reference {
    pub runnable: Runnable,
    /// The length of the shortest generated input on which it was too slow.
    pub too_slow_from: AtomicUsize,
}

/// The helpers that must be built for this purpose.
pub fn helpers_needed(problem: &Problem, purpose: Purpose) -> impl Iterator<Item = &Helper> {
    let needs_references = needs_references(problem, purpose);
    checkers(problem, purpose)
        .iter()
        .chain(scorer(problem, purpose))
        .chain(interactor(problem, purpose))
        .chain(validators(problem, purpose))
        .chain(problem.helpers.references().filter(move |_| needs_references))
        .chain(generators(problem, purpose))
}

fn needs_references(problem: &Problem, purpose: Purpose) -> bool {
    match purpose {
        Purpose::Judge => problem.cases.iter().any(|case| problem.needs_reference(case)),
        Purpose::Generate | Purpose::GenerateLegal | Purpose::Try | Purpose::Growth => false,
        Purpose::Save | Purpose::Stress => problem.needs_answers(),
    }
}

fn checkers(problem: &Problem, purpose: Purpose) -> &[Helper] {
    if purpose.uses(Role::Checker) { &problem.helpers.checkers } else { &[] }
}

fn scorer(problem: &Problem, purpose: Purpose) -> Option<&Helper> {
    problem.helpers.scorer.as_ref().filter(|_| purpose == Purpose::Judge)
}

fn interactor(problem: &Problem, purpose: Purpose) -> Option<&Helper> {
    problem.kind.interactor().filter(|_| purpose.uses(Role::Interactor))
}

fn validators(problem: &Problem, purpose: Purpose) -> &[Helper] {
    if purpose.uses(Role::Validator) { &problem.helpers.validators } else { &[] }
}

fn generators(problem: &Problem, purpose: Purpose) -> Vec<&Helper> {
    if !matches!(purpose, Purpose::Judge | Purpose::Try) {
        return problem.helpers.generators.iter().map(|generator| &**generator).collect();
    }
    let used = problem.cases.iter().filter_map(|case| match &case.input {
        Data::FromGenerator { generator, .. } => Some(&**generator),
        _ => None,
    });
    let mut seen = HashSet::new();
    used.filter(|generator| seen.insert(&generator.name)).collect()
}

/// Takes the helpers that a purpose needs out of the finished builds.
pub(super) struct HelperBuilds<'a> {
    pub problem: &'a Problem,
    pub purpose: Purpose,
    pub builds: &'a Builds<'a>,
}

impl HelperBuilds<'_> {
    pub fn checkers(&self) -> Result<Vec<Runnable>, BuildError> {
        self.programs("checker", checkers(self.problem, self.purpose))
    }

    pub fn scorer(&self) -> Result<Option<Runnable>, BuildError> {
        Ok(self.programs("scorer", scorer(self.problem, self.purpose))?.pop())
    }

    pub fn interactor(&self) -> Result<Option<Runnable>, BuildError> {
        Ok(self.programs("interactor", interactor(self.problem, self.purpose))?.pop())
    }

    pub fn validators(&self) -> Result<Vec<Runnable>, BuildError> {
        self.programs("validator", validators(self.problem, self.purpose))
    }

    pub fn generators(&self) -> Result<Vec<Runnable>, BuildError> {
        self.programs("generator", generators(self.problem, self.purpose))
    }

    /// The brute force comes first, so that no solution supplies its own answers where it need not.
    pub fn references(&self) -> Result<Vec<Reference>, BuildError> {
        if !needs_references(self.problem, self.purpose) {
            return Ok(Vec::new());
        }
        let (helpers, generous) = (&self.problem.helpers, self.problem.helper_limits());
        // A `correct` that does not build is reported as a solution, so the next one may serve.
        let corrects =
            helpers.corrects.iter().map(|helper| self.program("reference", helper, generous));
        let correct = corrects.reduce(Result::or);
        // The brute force gets a shorter time limit in a search, which has many inputs to try, and
        // when a faster reference can answer in its place.
        let is_brief = self.purpose == Purpose::Stress || matches!(correct, Some(Ok(_)));
        let brief =
            Limits { time: generous.time.min(self.problem.limits_for(None).time * 2), ..generous };
        let limits = if is_brief { brief } else { generous };
        let brute = helpers.brutes.first().map(|helper| self.program("reference", helper, limits));
        let programs = match (brute, correct) {
            (None | Some(Err(BuildError::Missing(_))), Some(correct)) => vec![correct?],
            (brute, correct) => {
                brute.transpose()?.into_iter().chain(correct.and_then(Result::ok)).collect()
            }
        };
        let reference =
            |runnable| Reference { runnable, too_slow_from: AtomicUsize::new(usize::MAX) };
        Ok(programs.into_iter().map(reference).collect())
    }

    fn programs<'h>(
        &self,
        role: &str,
        helpers: impl IntoIterator<Item = &'h Helper>,
    ) -> Result<Vec<Runnable>, BuildError> {
        helpers
            .into_iter()
            .map(|helper| self.program(role, helper, self.problem.helper_limits()))
            .collect()
    }

    fn program(&self, role: &str, helper: &Helper, limits: Limits) -> Result<Runnable, BuildError> {
        // A helper's compile error must not become the CE of a solution.
        let program =
            self.builds.program(&helper.source, Profile::Optimised).map_err(
                |error| match error {
                    BuildError::CompileError(words) => BuildError::Failed(format!(
                        "the {role} {} does not compile:\n{words}",
                        helper.name
                    )),
                    other => other,
                },
            )?;
        Ok(Runnable::helper(helper, program, limits))
    }
}
