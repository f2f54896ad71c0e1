//! `harness stress`

use std::time::Instant;

use anyhow::{Result, ensure};

use super::subject::Subject;
use super::{Context, Exit, Format};
use crate::disk::NewFiles;
use crate::import::save_case;
use crate::load::Selection;
use crate::model::Problem;
use crate::report::{json, stress};
use crate::schedule::Needs;
use crate::stress::{Failure, SearchLimits, search};
use crate::text::display_path;

pub struct Options {
    pub wanted: Selection,
    pub limits: SearchLimits,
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
        search(&lab, &subject.pool, options.limits, &mut |event| context.console.follow(&event))?;
    context.console.end_stage();
    report.interrupted = context.cancel.is_set();

    let mut exit = if failure.is_some() { Exit::Failure } else { Exit::Success };
    let mut saved_as = None;
    if let Some((failure, found)) = failure.filter(|_| options.saves).zip(report.failure.as_mut()) {
        match save(problem, &failure) {
            Ok((case, place)) => (found.saved, saved_as) = (Some(case), Some(place)),
            // The counterexample is still printed.
            Err(error) => {
                context.console.error(&format!("{error:#}"));
                exit = Exit::Error;
            }
        }
    }
    let rerun = report.failure.as_ref().map(|failure| {
        let solution = (problem.solutions.len() > 1).then_some(failure.solution.as_str());
        match &failure.saved {
            Some(case) => context.rerun.command(&problem.name, solution, Some(case)),
            None => context.rerun.stress(&problem.name, solution, failure.seed),
        }
    });
    context.console.print(&match options.format {
        Format::Json => json::document(&report),
        Format::Human => stress::human(
            &report,
            &problem.name,
            saved_as,
            rerun.unwrap_or_default(),
            started.elapsed(),
        ),
    });
    if report.interrupted {
        return Ok(Exit::Interrupted);
    }
    ensure!(
        report.checked > 0 || !report.has_reference || report.failure.is_some(),
        "no answer was checked: the reference was too slow for every input"
    );
    Ok(exit)
}

/// Gives the new case's name, and where it is for the report.
fn save(problem: &Problem, Failure { sample, answer, .. }: &Failure) -> Result<(String, String)> {
    let saved = NewFiles::all_or_none(|new_files| {
        save_case(new_files, &mut problem.clone(), "stress", &sample.text, answer.as_deref())
    })?;
    let remark = if !saved.is_new {
        ", which was there already"
    } else if answer.is_none() && problem.helpers.interactor.is_none() {
        ", with no answer: add one, or the problem is incomplete"
    } else {
        ""
    };
    Ok((saved.case, format!("{}{remark}", display_path(&saved.input))))
}
