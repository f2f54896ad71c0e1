//! The helpers that a problem's cases need, built and ready.

use std::collections::HashSet;

use super::builds::{Builds, Obstacle};
use crate::build::Profile;
use crate::cache::Key;
use crate::judge::{Panel, Runnable};
use crate::model::{Data, Helper, Limits, Problem};

pub struct Staff<'a> {
    pub panel: Panel<'a>,
    pub validators: Vec<Member<'a>>,
    /// In the order in which they are asked: each is used when the one before it was too slow.
    pub references: Vec<Member<'a>>,
    pub generators: Vec<Member<'a>>,
}

pub struct Member<'a> {
    pub runnable: Runnable<'a>,
    pub fingerprint: Key,
}

fn needs_references(problem: &Problem) -> bool {
    problem.cases.iter().any(|case| problem.needs_reference(case))
}

fn generators(problem: &Problem) -> Vec<&Helper> {
    let used = problem.cases.iter().filter_map(|case| match &case.input {
        Data::Generated { generator, .. } => Some(&**generator),
        _ => None,
    });
    let mut seen = HashSet::new();
    used.filter(|generator| seen.insert(&generator.name)).collect()
}

impl<'a> Staff<'a> {
    pub fn needed(problem: &'a Problem) -> Vec<&'a Helper> {
        let (helpers, needs_references) = (&problem.helpers, needs_references(problem));
        let references = helpers.references().filter(|_| needs_references);
        helpers
            .checker
            .iter()
            .chain(&helpers.interactor)
            .chain(&helpers.validators)
            .chain(references)
            .chain(generators(problem))
            .collect()
    }

    pub fn new(problem: &'a Problem, builds: &Builds<'a>) -> Result<Self, Obstacle> {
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
        let seat = |role, helper: &'a Option<Helper>| {
            helper
                .as_ref()
                .map(|helper| hire(role, helper).map(|member| member.runnable))
                .transpose()
        };

        let mut references = Vec::new();
        if needs_references(problem) {
            // A `correct` that does not build is reported as a solution, and another may serve.
            let corrects: Vec<_> =
                helpers.corrects.iter().map(|helper| hire("reference", helper)).collect();
            let correct = corrects.into_iter().reduce(Result::or);
            // The brute force is asked first, since no solution then supplies its own answers.
            // With a fast reference behind it, it is not waited for as long.
            let brief =
                Limits { time: generous.time.min(problem.limits_for(None).time * 2), ..generous };
            let limits = if matches!(correct, Some(Ok(_))) { brief } else { generous };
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
        Ok(Self {
            panel: Panel {
                problem,
                checker: seat("checker", &helpers.checker)?,
                interactor: seat("interactor", &helpers.interactor)?,
            },
            validators: helpers
                .validators
                .iter()
                .map(|helper| hire("validator", helper))
                .collect::<Result<_, _>>()?,
            generators: generators(problem)
                .into_iter()
                .map(|helper| hire("generator", helper))
                .collect::<Result<_, _>>()?,
            references,
        })
    }
}
