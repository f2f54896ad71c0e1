//! `harness stress`

use std::time::Instant;

use anyhow::{Result, ensure};

use super::single::SingleProblem;
use super::{Context, Exit};
use crate::disk::NewFiles;
use crate::import::save_case;
use crate::load::Selection;
use crate::model::Problem;
use crate::prepare::Purpose;
use crate::report::{Format, StressNotes};
use crate::stress::{Failure, SearchLimits, Tester, search};
use crate::text::display_path;

pub struct StressOptions {
    pub wanted: Selection,
    pub limits: SearchLimits,
    pub saves: bool,
    pub format: Format,
}

pub fn stress(context: &mut Context, options: &StressOptions) -> Result<Exit> {
    let started = Instant::now();
    let single = SingleProblem::load(context, &options.wanted)?;
    let problem = &single.problem;
    let mut solutions = single.solutions(&options.wanted)?;
    // With no brute force, the first `correct` is the reference. It is tested itself only if there
    // is no other solution.
    if let (None, Some(reference), true) =
        (problem.helpers.brutes.first(), problem.helpers.corrects.first(), solutions.len() > 1)
    {
        solutions.retain(|solution| solution.source != reference.source);
    }
    let (prepared, solutions) = single.prepare(context, &solutions, Purpose::Stress)?;
    let tester = Tester::new(prepared, solutions);
    let (mut report, failure) = search(&tester, &single.pool, options.limits, &mut |event| {
        context.console.show_progress(&event)
    })?;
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
    let repro = report.failure.as_ref().map(|failure| {
        let solution = (problem.solutions.len() > 1).then_some(failure.solution.as_str());
        match &failure.saved {
            Some(case) => context.repro.command(&problem.name, solution, Some(case)),
            None => context.repro.stress(&problem.name, solution, failure.seed),
        }
    });
    let notes = StressNotes {
        problem: &problem.name,
        saved_as,
        repro: repro.unwrap_or_default(),
        elapsed: started.elapsed(),
    };
    context.console.print(&options.format.stress(&report, &notes));
    if report.interrupted {
        return Ok(Exit::Interrupted);
    }
    ensure!(
        report.checked > 0 || !report.has_reference || report.failure.is_some(),
        "no answer was checked: the reference was too slow for every input"
    );
    Ok(exit)
}

/// Saves a counterexample. Returns the case's name, and its path with any remark for the report.
fn save(problem: &Problem, Failure { input, answer, .. }: &Failure) -> Result<(String, String)> {
    let saved = NewFiles::all_or_none(|new_files| {
        save_case(new_files, &mut problem.clone(), "stress", &input.text, answer.as_deref())
    })?;
    let remark = if !saved.is_new {
        ", which was there already"
    } else if answer.is_none() && problem.needs_answers() {
        ", with no answer: add one, or the problem is incomplete"
    } else {
        ""
    };
    Ok((saved.case, format!("{}{remark}", display_path(&saved.input))))
}
