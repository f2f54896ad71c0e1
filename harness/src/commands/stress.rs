//! `harness stress`: searches for an input on which a solution fails, shrinks it, and saves it.

use std::time::Instant;

use anyhow::{Result, bail};
use harness_base::disk::NewFiles;
use harness_base::text::{display_path, suggest, typed_name, visible};
use harness_engine::prepare::Purpose;
use harness_engine::stress::{Failure, Search, SearchLimits, SearchResult, Tester};
use harness_load::Selection;
use harness_model::{Case, Counterexample, Event, SelectedProblem, Solution, Source, StressReport};
use harness_report::{Format, ReproCommand, StressNotes};

use super::single::{Inference, SingleProblem};
use super::{Context, Exit};

/// What to test, for how long, and what to do with a counterexample.
pub struct StressOptions {
    pub selection: Selection,
    pub limits: SearchLimits,
    /// The stored case to shrink, instead of searching.
    pub case: Option<String>,
    pub uses_checked_builds: bool,
    pub saving: Saving,
    /// The format of stdout.
    pub format: Format,
}

/// When a counterexample is added to the cases.
#[derive(Clone, Copy)]
pub enum Saving {
    Never,
    /// Not if it has a doubt, or rests on a guess at what is legal that no validator has confirmed. A
    /// saved case is believed in every later run, so even a guess with no doubts is not saved.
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
    // The search sets this switch when its time is up, which must not look like an interrupt.
    let switch = harness_exec::Follower::of(&context.cancel)?;
    let mut single = SingleProblem::load_with(context, &options.selection, &switch.cancel)?;
    let mut why_no_inputs = None;
    let inferred = match options.case {
        None => match single.infer_inputs(context, Inference::ForSearch) {
            Ok(inferred) => inferred,
            // The stored cases may still show that a pasted class keeps state between them.
            Err(error) if single.selected.is_function_style() => {
                why_no_inputs = Some(error);
                None
            }
            Err(error) => return Err(error),
        },
        // No input is made, but the case may be edited by a guess at its structure.
        Some(_) if single.inputs.written_spec.is_none() => {
            single.infer().ok().map(|(_, spec)| spec)
        }
        Some(_) => None,
    };
    single.infer_time_limit(context);
    let case_to_shrink = match &options.case {
        Some(name) => Some(case_named(&single.selected, name)?),
        None => None,
    };
    let solutions = solutions_to_test(context, &single, &options.selection)?;
    let (prepared, runnables) = single.prepare(context, &solutions, Purpose::Stress)?;
    let mut tester = Tester::new(prepared, runnables);
    if let Some(inferred) = inferred {
        tester.doubt_by(inferred);
    }

    let limits = options.limits.after(started.elapsed());
    let build_checked = &|source: &Source| single.build_checked(source);
    let search = Search {
        tester: &tester,
        pool: &single.pool,
        limits,
        uses_checked_builds: options.uses_checked_builds,
        build_checked,
    };
    let mut progress = |event: Event<'_>| context.console.show_progress(&event);
    let SearchResult { mut report, failure, shortfall } =
        search.run(case_to_shrink, &mut progress)?;
    context.console.end_stage();
    report.interrupted = context.cancel.is_set();
    if let Some(error) = why_no_inputs
        && failure.is_none()
    {
        return Err(error);
    }

    // The terminal's report would read as an all-clear in these two cases.
    if !report.interrupted && options.format == Format::Human {
        if let Some(why) = shortfall {
            bail!(why);
        }
        if let Some(case) = case_to_shrink
            && failure.is_none()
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
    if let Some(why) = shortfall {
        bail!(why);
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
            // A case is one input, and this failure needs two.
            _ if failure.earlier_input.is_some() => false,
            // `run` would not show the failure, and would only find a case with no answer.
            Saving::UnlessItMayBeIllegal if failure.found_by.is_closer_look() => false,
            Saving::UnlessItMayBeIllegal => !may_be_illegal && failure.doubts.is_empty(),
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
    let has_checker = !single.problem().helpers.checkers.is_empty();
    let elapsed = started.elapsed();
    let notes = StressNotes { problem, saved_as, may_be_illegal, has_checker, repro, elapsed };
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
        Some(case) if counterexample.found_by.is_closer_look() => {
            repro.stress(problem, solution, counterexample.seed, Some(case))
        }
        Some(case) => repro.command(problem, solution, Some(case)),
        None => {
            repro.stress(problem, solution, counterexample.seed, counterexample.case.as_deref())
        }
    }
}
