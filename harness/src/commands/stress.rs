//! `harness stress`

use std::time::Instant;

use anyhow::{Context as _, Result, ensure};
use harness_base::disk::NewFiles;
use harness_base::text::{display_path, suggest, typed_name, visible};
use harness_engine::prepare::Purpose;
use harness_engine::stress::{Failure, SearchLimits, SearchResult, Tester, search};
use harness_load::Selection;
use harness_model::{Case, SelectedProblem, Solution};
use harness_report::{Format, StressNotes};

use super::single::{Inference, SingleProblem};
use super::{Context, Exit};

pub struct StressOptions {
    pub wanted: Selection,
    pub limits: SearchLimits,
    /// The stored case to shrink, instead of searching.
    pub case: Option<String>,
    pub saving: Saving,
    pub format: Format,
}

/// When a counterexample is added to the cases.
#[derive(Clone, Copy, PartialEq)]
pub enum Saving {
    Never,
    UnlessItMayBeIllegal,
    Always,
}

pub fn stress(context: &mut Context, options: &StressOptions) -> Result<Exit> {
    let started = Instant::now();
    let mut single = SingleProblem::load(context, &options.wanted)?;
    if options.case.is_none() {
        single.infer_inputs(context, Inference::ForSearch)?;
    }
    single.infer_time_limit(context);
    let selected = &single.selected;
    let problem = single.problem();
    let case = options.case.as_deref().map(|name| case_named(selected, name)).transpose()?;
    let mut solutions = single.solutions(&options.wanted)?;
    // One that was written for this subtask alone is what the user may well have in mind.
    if !options.wanted.groups.is_empty() {
        let is_left_out = |all: &&Solution| solutions.iter().all(|it| it.name != all.name);
        for Solution { name, .. } in selected.solutions.iter().filter(is_left_out) {
            context.console.inform(&format!(
                "{name} is expected to fail somewhere, so it is tested only if --solution names it"
            ));
        }
    }
    // With no brute force, the first `correct` is the reference. It is tested itself only if there
    // is no other solution.
    if let (None, Some(reference), true) =
        (selected.brutes.first(), selected.corrects.first(), solutions.len() > 1)
    {
        solutions.retain(|solution| solution.source != reference.source);
    }
    let (prepared, solutions) = single.prepare(context, &solutions, Purpose::Stress)?;
    let tester = Tester::new(prepared, solutions);
    let SearchResult { mut report, failure, why_nothing_was_tested } =
        search(&tester, &single.pool, (options.limits, case), &mut |event| {
            context.console.show_progress(&event)
        })?;
    context.console.end_stage();
    report.interrupted = context.cancel.is_set();

    if let Some(why) = why_nothing_was_tested.filter(|_| !report.interrupted) {
        let advice = if single.inputs.inferred_specs.is_empty() {
            "narrow input.spec"
        } else {
            "write the spec with `harness infer --save`, and correct it"
        };
        return Err(why.context(format!(
            "nearly every input was discarded, {} in all, so {advice}; for example",
            report.discarded
        )));
    } else if let Some(case) =
        case.filter(|_| failure.is_none() && !report.interrupted && options.format == Format::Human)
    {
        context.console.print(&format!(
            "case {} passes, so there is nothing to shrink\n",
            visible(&case.name)
        ));
        return Ok(Exit::Success);
    }

    let mut exit = if failure.is_some() { Exit::Failure } else { Exit::Success };
    let may_be_illegal = failure
        .as_ref()
        .zip(report.failure.as_ref())
        .is_some_and(|(failure, found)| failure.input.is_guess() && !found.validated);
    let saves =
        options.saving == Saving::Always || (options.saving != Saving::Never && !may_be_illegal);
    let mut saved_as = None;
    if let Some((failure, found)) = failure.filter(|_| saves).zip(report.failure.as_mut()) {
        let is_stored = found.case.is_some() && found.original_bytes == failure.input.text.len();
        let own = selected.cases.iter().find(|case| {
            is_stored
                && Some(&case.name) == found.case.as_ref()
                && case.input.text().is_some_and(|text| text.trim() == found.input.trim())
        });
        // A case in a statement has no file of its own to be found in.
        match own.map_or_else(
            || save(&single, &failure),
            |case| {
                Ok((case.name.clone(), format!("{}, which was there already", case.input.origin())))
            },
        ) {
            Ok((case, place)) => (found.saved, saved_as) = (Some(case), Some(place)),
            // The counterexample is still printed.
            Err(error) => {
                context.console.error(&format!("{error:#}"));
                exit = Exit::Error;
            }
        }
    }
    let repro = report.failure.as_ref().map(|failure| {
        let solution = (selected.solutions.len() > 1).then_some(failure.solution.as_str());
        match &failure.saved {
            Some(case) => context.repro.command(&problem.name, solution, Some(case)),
            None => {
                context.repro.stress(&problem.name, solution, failure.seed, failure.case.as_deref())
            }
        }
    });
    let notes = StressNotes {
        problem: &problem.name,
        saved_as,
        may_be_illegal,
        repro: repro.unwrap_or_default(),
        elapsed: started.elapsed(),
    };
    context.console.print(&options.format.stress(&report, &notes));
    if report.interrupted {
        return Ok(Exit::Interrupted);
    }
    ensure!(
        report.checked > 0 || !report.has_reference || report.failure.is_some() || case.is_some(),
        "no answer was checked: the reference was too slow for every input"
    );
    Ok(exit)
}

fn case_named<'a>(selected: &'a SelectedProblem, name: &str) -> Result<&'a Case> {
    let names = || selected.cases.iter().map(|case| case.name.as_str());
    let case = selected.cases.iter().find(|case| typed_name(&case.name) == typed_name(name));
    case.with_context(|| {
        format!(
            "{} has no case `{}`{}",
            selected.problem.name,
            visible(name),
            suggest(name, names())
        )
    })
}

/// Saves a counterexample. Returns the case's name, and its path with any remark for the report.
fn save(
    single: &SingleProblem,
    Failure { input, answer, .. }: &Failure,
) -> Result<(String, String)> {
    let mut saver = single.case_saver()?;
    let saved = NewFiles::all_or_none(|new_files| {
        saver.save(new_files, "stress", &input.text, answer.as_deref())
    })?;
    let remark = if !saved.is_new {
        ", which was there already"
    } else if answer.is_none()
        && single.selected.needs_answers()
        && !single.problem().helpers.checkers.is_empty()
    {
        ", with no answer: put `needs-answers = false` in problem.toml for the checker to judge it"
    } else if answer.is_none() && single.selected.needs_answers() {
        ", with no answer: add one, or the problem is incomplete"
    } else {
        ""
    };
    Ok((saved.case, format!("{}{remark}", display_path(&saved.input))))
}
