//! Judges a case in which the solution talks to an interactor.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use harness_base::units::show_duration;
use harness_exec::{Interaction, ProgramOutput};
use harness_model::{Protocol, Role, RunFailure, Verbosity, Verdict};

use super::case_files::CaseFiles;
use super::conventions::Conventions;
use super::decision::{DecidedRun, Decision};
use super::helper_arguments::CasePaths;
use super::interaction::{Pair, interactors_time, was_stopped_while_waiting};
use super::protocol::FinishedHelper;
use super::verdict::failure_of;
use super::{Judge, evidence};
use crate::files::{self, CaseFile};
use crate::runnable::Runnable;
use crate::workers::Worker;

/// The file in which a testlib interactor writes what the checker is to read.
const LOG_FILE: &str = "tout";

/// Runs a solution with the interactor. If the interactor accepts, any checker then judges the
/// interactor's log.
pub(super) fn judge(
    judge: &Judge,
    interactor: &Runnable,
    worker: &mut Worker,
    solution: &Runnable,
    case: CaseFiles<'_>,
) -> Result<DecidedRun> {
    let (mut decision, interaction) =
        run_and_decide(&judge.conventions, interactor, worker, solution, case)?;
    // A Kattis interactor writes no log, and always decides alone.
    let checks_log = !judge.checkers.is_empty() && judge.conventions.protocol != Protocol::Kattis;
    if checks_log && decision.verdict == Verdict::Ac {
        let log = save_log(worker)?;
        let checked = judge.check(worker, case, &log)?;
        decision = decision.followed_by(checked);
    }
    decision.details.transcript = if *judge.verbosity == Verbosity::Everything {
        evidence::in_full(&interaction.transcript)
    } else {
        evidence::both_ends(&interaction.transcript)
    };

    let mut outcome = interaction.solution;
    // While the interactor waited for a free core, the solution had to wait too.
    outcome.usage.queued += interaction.interactor.usage.queued;
    Ok(DecidedRun { decision, outcome })
}

/// Runs a reference with the interactor, and writes the interactor's log as the answer. If the reference
/// fails, returns its verdict and the cause.
pub(super) fn write_answer(
    conventions: &Conventions,
    interactor: &Runnable,
    worker: &mut Worker,
    reference: &Runnable,
    case: CaseFiles<'_>,
    answer: &mut dyn Write,
) -> Result<Option<RunFailure>> {
    let (decision, _) = run_and_decide(conventions, interactor, worker, reference, case)?;
    if decision.verdict != Verdict::Ac {
        let cause = decision.message.unwrap_or_default();
        return Ok(Some(RunFailure { verdict: decision.verdict, cause }));
    }
    let saved_log = save_log(worker)?;
    let mut log = CaseFile::raw(&saved_log).reader()?;
    io::copy(&mut log, answer)?;
    Ok(None)
}

/// Copies the log out of the interactor's folder, which is emptied for the checker, and returns the
/// copy's path. If the interactor wrote no log, the copy is empty.
fn save_log(worker: &Worker) -> Result<PathBuf> {
    let log = worker.helper_runner.folder().join(LOG_FILE);
    let copy = worker.temp_file("output");
    match CaseFile::raw(&log).reader() {
        Ok(written) => files::write(&mut ProgramOutput::new(written), &copy)?,
        Err(_) => files::write_file(b"", &copy)?,
    }
    Ok(copy)
}

fn run_and_decide(
    conventions: &Conventions,
    interactor: &Runnable,
    worker: &mut Worker,
    solution: &Runnable,
    case: CaseFiles<'_>,
) -> Result<(Decision, Interaction)> {
    let protocol = conventions.protocol;
    let paths = CasePaths::for_helper(conventions, worker, case)?;
    let arguments = interactor_arguments(protocol, paths, worker.helper_runner.folder(), case);
    let interactor_command = interactor.command.with_args(arguments);
    let pair = Pair { solution, interactor, interactor_command, protocol };
    let interaction = pair.run(worker, case)?;

    let finished = FinishedHelper {
        role: Role::Interactor,
        program: interactor,
        outcome: &interaction.interactor,
        folder: worker.helper_runner.folder(),
    };
    let interactors_decision = finished.decision(protocol, case.rules);
    let decision = weigh_both_sides(&pair, &interaction, interactors_decision);
    Ok((decision, interaction))
}

/// `INPUT TOUT [ANSWER]`, or under the Kattis protocol, the same arguments as a checker's.
fn interactor_arguments(
    protocol: Protocol,
    paths: CasePaths,
    folder: &Path,
    case: CaseFiles<'_>,
) -> Vec<OsString> {
    if protocol == Protocol::Kattis {
        return paths.into_kattis_arguments(folder, case.rules);
    }
    let mut arguments = vec![paths.input.into(), folder.join(LOG_FILE).into()];
    if case.answer.is_some() {
        arguments.push(paths.answer.into());
    }
    arguments
}

/// Decides between the interactor's verdict and the solution's own ending. One side's failure often
/// makes the other fail too, so this looks for the side that failed first.
fn weigh_both_sides(
    pair: &Pair<'_>,
    interaction: &Interaction,
    interactors_decision: Decision,
) -> Decision {
    let solution = pair.solution;
    let failure = failure_of(solution, &interaction.solution, &solution.process_limits);
    let Some(RunFailure { verdict, cause }) = failure else { return interactors_decision };
    if interaction.interactor_ended_first && interactors_decision.verdict != Verdict::Ac {
        return interactors_decision;
    }
    if was_interactor_too_slow(pair, interaction) {
        let message = format!(
            "the interactor {} failed: it kept the solution waiting for {}; `helper-time-limit` allows more",
            pair.interactor.name,
            show_duration(interactors_time(interaction))
        );
        return Decision::new(Verdict::Je, message);
    }
    // After the solution is stopped at a limit, the interactor sees its input end. It is excused if
    // it crashes at that, but not if it hangs.
    let is_interactor_excused =
        interaction.solution.stopped.is_some() && interaction.interactor.stopped.is_none();
    if interactors_decision.verdict == Verdict::Je
        && !is_interactor_excused
        && let Some(interactors_failure) = interactors_decision.message
    {
        let message = format!("{interactors_failure} (the solution had ended first: {cause})");
        return Decision::new(Verdict::Je, message);
    }
    Decision::new(verdict, cause)
}

/// Whether the solution timed out only because it was waiting for an interactor that was slow or hung.
fn was_interactor_too_slow(pair: &Pair<'_>, interaction: &Interaction) -> bool {
    let solution_usage = interaction.solution.usage;
    let is_solution_blameless = was_stopped_while_waiting(interaction, pair.solution)
        && solution_usage.cpu <= pair.solution.limits.time;
    if !is_solution_blameless {
        return false;
    }
    let interactor_was_stopped = interaction.interactor.stopped.is_some();
    let took_most_of_the_run = interaction.interactor.usage.cpu > solution_usage.wall / 2;
    let is_over_its_limit = interactors_time(interaction) > pair.interactor.limits.time;
    interactor_was_stopped || took_most_of_the_run || is_over_its_limit
}
