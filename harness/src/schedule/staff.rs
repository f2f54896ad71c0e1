//! The helpers that a problem's cases need, built and ready.

use std::collections::HashSet;

use super::builds::{Builds, Obstacle};
use crate::build::Profile;
use crate::cache::Key;
use crate::judge::{Judge, Runnable};
use crate::model::{Data, Helper, Limits, Problem};

pub struct Staff<'a> {
    pub judge: Judge<'a>,
    /// Of the checker and the interactor.
    pub fingerprint: Key,
    pub validators: Vec<Member<'a>>,
    /// In the order in which they are asked: each is used when the one before it was too slow.
    pub references: Vec<Member<'a>>,
    pub generators: Vec<Member<'a>>,
}

pub struct Member<'a> {
    pub runnable: Runnable<'a>,
    pub fingerprint: Key,
}

/// What the helpers are wanted for, which decides which of them are built.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Needs {
    /// Judging the problem's cases.
    Cases,
    Inputs,
    /// Legal inputs, and an interactor to run a solution with.
    Timing,
    /// Legal inputs with their answers.
    Answers,
    /// Everything, and a brute force that is given up on sooner.
    Search,
}

fn needs_references(problem: &Problem, needs: Needs) -> bool {
    match needs {
        Needs::Cases => problem.cases.iter().any(|case| problem.needs_reference(case)),
        Needs::Inputs | Needs::Timing => false,
        Needs::Answers | Needs::Search => problem.helpers.interactor.is_none(),
    }
}

fn checker(problem: &Problem, needs: Needs) -> Option<&Helper> {
    problem.helpers.checker.as_ref().filter(|_| matches!(needs, Needs::Cases | Needs::Search))
}

fn interactor(problem: &Problem, needs: Needs) -> Option<&Helper> {
    problem.helpers.interactor.as_ref().filter(|_| needs != Needs::Inputs)
}

fn validators(problem: &Problem, needs: Needs) -> &[Helper] {
    if needs == Needs::Inputs { &[] } else { &problem.helpers.validators }
}

fn generators(problem: &Problem, needs: Needs) -> Vec<&Helper> {
    if needs != Needs::Cases {
        return problem.helpers.generators.iter().map(|generator| &**generator).collect();
    }
    let used = problem.cases.iter().filter_map(|case| match &case.input {
        Data::Generated { generator, .. } => Some(&**generator),
        _ => None,
    });
    let mut seen = HashSet::new();
    used.filter(|generator| seen.insert(&generator.name)).collect()
}

impl<'a> Staff<'a> {
    pub fn needed(problem: &'a Problem, needs: Needs) -> Vec<&'a Helper> {
        let references = needs_references(problem, needs)
            .then(|| problem.helpers.references())
            .into_iter()
            .flatten();
        checker(problem, needs)
            .into_iter()
            .chain(interactor(problem, needs))
            .chain(validators(problem, needs))
            .chain(references)
            .chain(generators(problem, needs))
            .collect()
    }

    pub fn new(problem: &'a Problem, builds: &Builds<'a>, needs: Needs) -> Result<Self, Obstacle> {
        let (helpers, generous) = (&problem.helpers, problem.helper_limits());
        let hire_with = |role: &str, helper: &'a Helper, limits| {
            let program =
                builds.program(&helper.source, Profile::Optimised).map_err(|obstacle| {
                    match obstacle {
                        Obstacle::Refused(words) => Obstacle::Failed(format!(
                            "the {role} {} does not compile:\n{words}",
                            helper.name
                        )),
                        other => other,
                    }
                })?;
            let fingerprint =
                program.fingerprint().map_err(|error| Obstacle::Failed(format!("{error:#}")))?;
            Ok(Member { runnable: Runnable::helper(helper, program, limits), fingerprint })
        };
        let hire = |role, helper| hire_with(role, helper, generous);
        let seat =
            |role, helper: Option<&'a Helper>| helper.map(|helper| hire(role, helper)).transpose();

        let mut references = Vec::new();
        if needs_references(problem, needs) {
            // A `correct` that does not build is reported as a solution, and another may serve.
            let corrects: Vec<_> =
                helpers.corrects.iter().map(|helper| hire("reference", helper)).collect();
            let correct = corrects.into_iter().reduce(Result::or);
            // The brute force is asked first, since no solution then supplies its own answers.
            // With a fast reference behind it, it is not waited for as long.
            let brief =
                Limits { time: generous.time.min(problem.limits_for(None).time * 2), ..generous };
            let limits = if needs == Needs::Search || matches!(correct, Some(Ok(_))) {
                brief
            } else {
                generous
            };
            match (
                helpers.brutes.first().map(|helper| hire_with("reference", helper, limits)),
                correct,
            ) {
                (None | Some(Err(Obstacle::MissingTool(_))), Some(correct)) => {
                    references.push(correct?)
                }
                (brute, correct) => references
                    .extend(brute.transpose()?.into_iter().chain(correct.and_then(Result::ok))),
            }
        }
        let (checker, interactor) = (
            seat("checker", checker(problem, needs))?,
            seat("interactor", interactor(problem, needs))?,
        );
        let fingerprint =
            [&checker, &interactor].into_iter().fold(Key::new("judge"), |key, seat| {
                seat.as_ref().map_or(key.with(""), |member| key.and(member.fingerprint))
            });
        let [checker, interactor] =
            [checker, interactor].map(|seat| seat.map(|member| member.runnable));
        Ok(Self {
            judge: Judge { problem, checker, interactor, keeps_output: false },
            fingerprint,
            validators: validators(problem, needs)
                .iter()
                .map(|helper| hire("validator", helper))
                .collect::<Result<_, _>>()?,
            generators: generators(problem, needs)
                .into_iter()
                .map(|helper| hire("generator", helper))
                .collect::<Result<_, _>>()?,
            references,
        })
    }
}
