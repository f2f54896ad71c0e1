//! `harness stress`: searches for an input on which a solution fails, shrinks it, and saves it.

use std::time::Instant;

use anyhow::{Error, Result, bail};
use harness_base::disk::NewFiles;
use harness_base::text::{display_path, suggest, typed_name, visible};
use harness_engine::prepare::Purpose;
use harness_engine::stress::{Failure, SearchLimits, SearchResult, Tester, search};
use harness_load::Selection;
use harness_model::{
    Case, Counterexample, Event, InputSources, SelectedProblem, Solution, StressReport,
};
use harness_report::{Format, ReproCommand, StressNotes};

use super::single::{Inference, SingleProblem};
use super::{Context, Exit};

/// A search proves nothing if, for each output that it checked, more than this many need a checker.
const MOST_UNJUDGED_PER_CHECKED: u64 = 20;

/// What to test, for how long, and what to do with a counterexample.
pub struct StressOptions {
    pub selection: Selection,
    pub limits: SearchLimits,
    /// The stored case to shrink, instead of searching.
    pub case: Option<String>,
    pub saving: Saving,
    /// The format of stdout.
    pub format: Format,
}

/// When a counterexample is added to the cases.
#[derive(Clone, Copy)]
pub enum Saving {
    Never,
    /// Not if the input rests on a guess at what is legal, and no validator has accepted it.
    UnlessItMayBeIllegal,
    Always,
}

/// The case that holds a counterexample.
struct SavedCounterexample {
    case_name: String,
    /// Where its input is, with any remark for the user.
    location: String,
}

/// Runs the search, and prints its report. The status is a failure if a counterexample was found.
pub fn stress(context: &mut Context, options: &StressOptions) -> Result<Exit> {
    let started = Instant::now();
    let mut single = SingleProblem::load(context, &options.selection)?;
    if options.case.is_none() {
        single.infer_inputs(context, Inference::ForSearch)?;
    }
    single.infer_time_limit(context);
    let case_to_shrink = match &options.case {
        Some(name) => Some(case_named(&single.selected, name)?),
        None => None,
    };
    let solutions = solutions_to_test(context, &single, &options.selection)?;
    let (prepared, runnables) = single.prepare(context, &solutions, Purpose::Stress)?;
    let tester = Tester::new(prepared, runnables);

    let mut progress = |event: Event<'_>| context.console.show_progress(&event);
    let SearchResult { mut report, failure, why_nothing_was_tested } =
        search(&tester, &single.pool, options.limits, case_to_shrink, &mut progress)?;
    context.console.end_stage();
    report.interrupted = context.cancel.is_set();

    if !report.interrupted {
        if let Some(example) = why_nothing_was_tested {
            return Err(explain_discards(example, &report, &single.inputs));
        }
        if let Some(case) = case_to_shrink
            && failure.is_none()
            && options.format == Format::Human
        {
            let name = visible(&case.name);
            context.console.print(&format!("case {name} passes, so there is nothing to shrink\n"));
            return Ok(Exit::Success);
        }
    }

    let exit = save_and_report(context, &single, options, &mut report, failure.as_ref(), started);
    if report.interrupted {
        return Ok(Exit::Interrupted);
    }
    // A search that had a reference, but never got an answer from it, must not count as a pass.
    let found_nothing = case_to_shrink.is_none() && report.failure.is_none();
    if found_nothing && report.need_checker > MOST_UNJUDGED_PER_CHECKED * report.checked {
        bail!("next to nothing was compared: {}", single.problem().missing_checker());
    }
    if found_nothing && report.has_reference && report.checked == 0 {
        bail!("no answer was checked: the reference was too slow for every input");
    }
    Ok(exit)
}

/// Finds a selected case by its name. If there is none, the error suggests a similar name.
fn case_named<'a>(selected: &'a SelectedProblem, name: &str) -> Result<&'a Case> {
    let wanted = typed_name(name);
    if let Some(case) = selected.cases.iter().find(|case| typed_name(&case.name) == wanted) {
        return Ok(case);
    }
    let suggestion = suggest(name, selected.cases.iter().map(|case| case.name.as_str()));
    bail!("{} has no case `{}`{suggestion}", selected.problem.name, visible(name))
}

/// The solutions that the user named, or else all that are meant to pass, but for the reference.
fn solutions_to_test<'a>(
    context: &Context,
    single: &'a SingleProblem,
    selection: &Selection,
) -> Result<Vec<&'a Solution>> {
    let selected = &single.selected;
    let mut solutions = single.solutions(selection)?;

    // With `--group`, say which solutions are left out. The user may have in mind one that was
    // written for that subtask alone, and so is expected to fail elsewhere.
    if !selection.groups.is_empty() {
        for solution in &selected.solutions {
            let is_tested = solutions.iter().any(|tested| tested.name == solution.name);
            if !is_tested {
                context.console.inform(&format!(
                    "{} is expected to fail somewhere, so it is tested only if --solution names it",
                    solution.name
                ));
            }
        }
    }

    // With no brute force, the first `correct` is the reference. It is tested itself only if there
    // is no other solution.
    if selected.brutes.is_empty()
        && solutions.len() > 1
        && let Some(reference) = selected.corrects.first()
    {
        solutions.retain(|solution| solution.source != reference.source);
    }
    Ok(solutions)
}

/// The error for a search that discarded nearly every input. `example` is why it discarded the first.
fn explain_discards(example: Error, report: &StressReport, inputs: &InputSources) -> Error {
    let advice = if inputs.inferred_specs.is_empty() {
        "narrow input.spec"
    } else {
        "write the spec with `harness infer --save`, and correct it"
    };
    example.context(format!(
        "nearly every input was discarded, {} in all, so {advice}; for example",
        report.discarded
    ))
}

/// Saves the counterexample, if there is one and the options allow it, and prints the report. Returns
/// the exit status, which is an error if the counterexample could not be saved.
fn save_and_report(
    context: &mut Context,
    single: &SingleProblem,
    options: &StressOptions,
    report: &mut StressReport,
    failure: Option<&Failure>,
    started: Instant,
) -> Exit {
    let mut exit = Exit::Success;
    let mut may_be_illegal = false;
    let mut saved_as = None;
    let mut repro = String::new();

    if let Some(failure) = failure
        && let Some(counterexample) = &mut report.failure
    {
        exit = Exit::Failure;
        // An input is a guess if it comes from an approximate spec, such as an inferred one.
        may_be_illegal = failure.input.is_guess() && !counterexample.validated;
        let should_save = match options.saving {
            Saving::Never => false,
            Saving::UnlessItMayBeIllegal => !may_be_illegal,
            Saving::Always => true,
        };
        if should_save {
            match save(single, failure, counterexample) {
                Ok(saved) => {
                    counterexample.saved = Some(saved.case_name);
                    saved_as = Some(saved.location);
                }
                // The counterexample is still printed.
                Err(error) => {
                    context.show_error(&error);
                    exit = Exit::Error;
                }
            }
        }
        repro = command_to_repeat(&context.repro, &single.selected, counterexample);
    }

    let problem = &single.problem().name;
    let notes =
        StressNotes { problem, saved_as, may_be_illegal, repro, elapsed: started.elapsed() };
    context.console.print(&options.format.stress(report, &notes));
    exit
}

/// Adds a counterexample to the problem's cases, unless one of them holds that input already.
fn save(
    single: &SingleProblem,
    failure: &Failure,
    counterexample: &Counterexample,
) -> Result<SavedCounterexample> {
    if let Some(case) = unshrunk_text_case(&single.selected, failure, counterexample) {
        let location = format!("{}, which was there already", case.input.origin());
        return Ok(SavedCounterexample { case_name: case.name.clone(), location });
    }

    let mut saver = single.case_saver()?;
    let saved = NewFiles::all_or_none(|new_files| {
        saver.save(new_files, "stress", &failure.input.text, failure.answer.as_deref())
    })?;
    let lacks_answer = failure.answer.is_none() && single.selected.needs_answers();
    let remark = if !saved.is_new {
        ", which was there already"
    } else if !lacks_answer {
        ""
    } else if single.problem().helpers.checkers.is_empty() {
        ", with no answer: add one, or the problem is incomplete"
    } else {
        ", with no answer: put `needs-answers = false` in problem.toml for the checker to judge it"
    };
    let location = format!("{}{remark}", display_path(&saved.input));
    Ok(SavedCounterexample { case_name: saved.case, location })
}

/// The case that the counterexample came from, if shrinking did not change its input and it has no
/// file of its own, like a statement's example. `CaseSaver` looks for duplicates only among files, so
/// it would save that input a second time.
fn unshrunk_text_case<'a>(
    selected: &'a SelectedProblem,
    failure: &Failure,
    counterexample: &Counterexample,
) -> Option<&'a Case> {
    let name = counterexample.case.as_ref()?;
    if failure.input.text.len() != counterexample.original_bytes {
        return None;
    }
    let input = counterexample.input.trim();
    selected.cases.iter().find(|case| {
        case.name == *name && case.input.text().is_some_and(|text| text.trim() == input)
    })
}

/// The command that shows the counterexample again. It judges the saved case if there is one, and
/// otherwise repeats the search from where it failed.
fn command_to_repeat(
    repro: &ReproCommand,
    selected: &SelectedProblem,
    counterexample: &Counterexample,
) -> String {
    let problem = &selected.problem.name;
    let solution =
        if selected.solutions.len() > 1 { Some(counterexample.solution.as_str()) } else { None };
    match &counterexample.saved {
        Some(case) => repro.command(problem, solution, Some(case)),
        None => {
            repro.stress(problem, solution, counterexample.seed, counterexample.case.as_deref())
        }
    }
}
