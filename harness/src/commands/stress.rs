//! `harness stress`

use std::time::Instant;

use anyhow::Result;

use super::subject::Subject;
use super::{Context, Exit, Format};
use crate::load::{Selection, save_case};
use crate::report::{json, stress};
use crate::schedule::Needs;
use crate::stress::{Budget, search};
use crate::text::shown;

pub struct Options {
    pub wanted: Selection,
    pub budget: Budget,
    pub saves: bool,
    pub format: Format,
}

pub fn stress(context: &mut Context, options: &Options) -> Result<Exit> {
    let started = Instant::now();
    let subject = Subject::load(context, &options.wanted)?;
    let problem = &subject.problem;
    let mut solutions = subject.solutions(&options.wanted)?;
    // With no brute force, the first `correct` is the reference, and is tested only for want of others.
    if let (None, Some(reference), true) =
        (problem.helpers.brutes.first(), problem.helpers.corrects.first(), solutions.len() > 1)
    {
        solutions.retain(|solution| solution.source != reference.source);
    }
    let lab = subject.lab(context, &solutions, Needs::Search)?;
    let (mut report, failure) =
        search(&lab, &subject.pool, options.budget, &mut |event| context.console.follow(&event))?;
    context.console.end_stage();
    report.interrupted = context.cancel.is_set();

    let (mut saved_as, mut exit) =
        (None, if failure.is_some() { Exit::Failure } else { Exit::Success });
    if let Some((failure, found)) = failure.filter(|_| options.saves).zip(report.failure.as_mut()) {
        match save_case(problem, "stress", &failure.sample.text, failure.answer.as_deref()) {
            Ok(saved) => {
                let lacks_answer = saved.is_new
                    && failure.answer.is_none()
                    && problem.helpers.interactor.is_none();
                let remark = if lacks_answer {
                    ", with no answer: add one, or the problem is incomplete"
                } else if saved.is_new {
                    ""
                } else {
                    ", which was there already"
                };
                (saved_as, found.saved) =
                    (Some(format!("{}{remark}", shown(&saved.input))), Some(saved.case));
            }
            // The counterexample is still shown.
            Err(error) => {
                context.console.error(&format!("{error:#}"));
                exit = Exit::Error;
            }
        }
    }
    let again = report.failure.as_ref().map(|failure| {
        let solution = (problem.solutions.len() > 1).then_some(failure.solution.as_str());
        match &failure.saved {
            Some(case) => context.again.command(&problem.name, solution, Some(case)),
            None => context.again.stress(&problem.name, solution, failure.seed),
        }
    });
    context.console.print(&match options.format {
        Format::Json => json::document(&report),
        Format::Human => stress::human(
            &report,
            &problem.name,
            saved_as,
            again.unwrap_or_default(),
            started.elapsed(),
        ),
    });
    Ok(if report.interrupted { Exit::Interrupted } else { exit })
}
