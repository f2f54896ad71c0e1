//! A case in which the solution talks to an interactor.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use harness_base::units::{Bytes, show_duration};
use harness_exec::{
    Capture, Command, Interaction, Outcome, Participant, ProcessLimits, ProgramOutput, Stop,
    interact,
};
use harness_model::{Protocol, Verbosity, Verdict};

use super::judgement::Decision;
use super::verdict::failure_of;
use super::{CaseFiles, InputKind, Judge, evidence, protocol};
use crate::files::{self, CaseFile};
use crate::runnable::Runnable;
use crate::workers::Worker;

/// The file in which a testlib interactor writes what the checker is to read.
const LOG: &str = "tout";

pub fn judge(
    judge: &Judge,
    interactor: &Runnable,
    worker: &mut Worker,
    solution: &Runnable,
    case: CaseFiles<'_>,
) -> Result<(Decision, Outcome)> {
    let (mut decision, mut interaction) = interact_on(judge, interactor, worker, solution, case)?;
    let is_checked = !judge.checkers.is_empty() && judge.conventions.protocol != Protocol::Kattis;
    if is_checked && decision.verdict == Verdict::Ac {
        let output = saved_log(worker)?;
        decision = decision.then(judge.check(worker, case, &output)?);
    }
    let excerpt = if *judge.verbosity == Verbosity::Everything {
        evidence::in_full
    } else {
        evidence::both_ends
    };
    decision.details.transcript = excerpt(&interaction.transcript);
    // While the interactor waited for a free core, the solution had to wait too.
    interaction.solution.usage.queued += interaction.interactor.usage.queued;
    Ok((decision, interaction.solution))
}

/// Writes as the answer what the interactor logs of its talk with a reference. If that fails,
/// returns its verdict and the cause.
pub fn write_answer(
    judge: &Judge,
    interactor: &Runnable,
    worker: &mut Worker,
    reference: &Runnable,
    case: CaseFiles<'_>,
    answer: &mut dyn Write,
) -> Result<Option<(Verdict, String)>> {
    let (Decision { verdict, message, .. }, _) =
        interact_on(judge, interactor, worker, reference, case)?;
    if verdict != Verdict::Ac {
        return Ok(Some((verdict, message.unwrap_or_default())));
    }
    io::copy(&mut CaseFile { path: &saved_log(worker)?, is_text: false }.reader()?.0, answer)?;
    Ok(None)
}

/// Copies the log out of the interactor's folder, which is emptied for the checker.
fn saved_log(worker: &Worker) -> Result<PathBuf> {
    let (log, output) = (worker.helper_runner.folder().join(LOG), worker.temp_file("output"));
    match (CaseFile { path: &log, is_text: false }).reader() {
        Ok((log, _)) => files::write(&mut ProgramOutput::new(log), &output)?,
        Err(_) => files::write(&mut io::empty(), &output)?,
    }
    Ok(output)
}

fn interact_on(
    judge: &Judge,
    interactor: &Runnable,
    worker: &mut Worker,
    solution: &Runnable,
    case: CaseFiles<'_>,
) -> Result<(Decision, Interaction)> {
    let protocol = judge.conventions.protocol;
    let [input, answer] = protocol::case_paths(&judge.conventions, worker, case)?;
    let folder = worker.helper_runner.folder().to_owned();

    let arguments = match protocol {
        Protocol::Kattis => protocol::kattis_arguments([input, answer], &folder, case),
        Protocol::Testlib | Protocol::Boj | Protocol::Cph => [input, folder.join(LOG)]
            .into_iter()
            .chain(case.answer.map(|_| answer))
            .map(Into::into)
            .collect(),
    };
    let command = interactor.command.with_args(arguments);
    let interaction = talk(worker, solution, (interactor, &command), protocol, case)?;

    let interactor_decision = protocol::decide_from_exit(
        "interactor",
        interactor,
        protocol,
        &interaction.interactor,
        &protocol::helper_message(&folder, &interaction.interactor, &Capture::default()),
    );
    let interactor_decision = protocol::with_feedback(interactor_decision, protocol, &folder, case);
    Ok((decide(&interaction, interactor_decision, solution, interactor), interaction))
}

/// Runs the solution with the interactor. If the solution runs out of wall time while the interactor
/// is what takes it, they are run again with more, for as long as the interactor's own limit lasts.
fn talk(
    worker: &mut Worker,
    solution: &Runnable,
    (interactor, command): (&Runnable, &Command),
    protocol: Protocol,
    case: CaseFiles<'_>,
) -> Result<Interaction> {
    let (own_wall, mut extra) = (solution.process_limits.wall, Duration::ZERO);
    loop {
        let output = Bytes(solution.process_limits.output.0 + case.give_files(worker, solution)?.0);
        let solution_limits =
            ProcessLimits { wall: own_wall + extra, output, ..solution.process_limits };
        if case.input_kind == InputKind::NextPass {
            worker.helper_runner.keep_folder();
        }
        // The interactor has its own time on top of all that it may spend waiting for the solution.
        let interactor_limits = ProcessLimits {
            wall: own_wall + interactor.process_limits.wall,
            ..interactor.process_limits
        };
        let mut interaction = interact(
            Participant {
                runner: &mut worker.runner,
                command: &solution.command_for(case.rules),
                limits: &solution_limits,
            },
            Participant { runner: &mut worker.helper_runner, command, limits: &interactor_limits },
            |ending| protocol::may_have_accepted(protocol, ending),
        )?;
        let is_solutions_fault = has_used_its_wall_time(&interaction, own_wall);
        let was_stopped = interaction.solution.stopped == Some(Stop::Wall);
        if was_stopped
            && !is_solutions_fault
            && interaction.interactor.stopped.is_none()
            && extra < interactor.limits.time
        {
            extra = (2 * extra.max(interactors_time(&interaction)))
                .max(own_wall / 2)
                .min(interactor.limits.time);
            continue;
        }
        // The extra time was for the interactor alone.
        if !extra.is_zero() && solutions_time(&interaction) > own_wall {
            interaction.solution.stopped.get_or_insert(Stop::Wall);
        }
        return Ok(interaction);
    }
}

/// The part of the solution's wall time that the interactor took.
fn interactors_time(
    Interaction { interactor, waited_for_interactor, .. }: &Interaction,
) -> Duration {
    (interactor.usage.cpu + interactor.usage.queued).max(*waited_for_interactor)
}

fn solutions_time(interaction: &Interaction) -> Duration {
    let usage = interaction.solution.usage;
    usage.wall.saturating_sub(usage.queued + interactors_time(interaction))
}

/// An interactor's start-up is no reason to run a deadlock twice, so a tenth may be missing.
fn has_used_its_wall_time(interaction: &Interaction, wall_limit: Duration) -> bool {
    solutions_time(interaction) > wall_limit.mul_f64(0.9)
}

/// Decides between the interactor's verdict and the solution's own ending.
fn decide(
    interaction: &Interaction,
    interactor_decision: Decision,
    solution: &Runnable,
    interactor: &Runnable,
) -> Decision {
    let Interaction {
        solution: solution_run,
        interactor: interactor_run,
        interactor_ended_first,
        ..
    } = interaction;
    let Some((verdict, cause)) = failure_of(solution, solution_run, &solution.process_limits)
    else {
        return interactor_decision;
    };
    if *interactor_ended_first && interactor_decision.verdict != Verdict::Ac {
        return interactor_decision;
    }
    if solution_run.stopped == Some(Stop::Wall)
        && solution_run.usage.cpu <= solution.limits.time
        && !has_used_its_wall_time(interaction, solution.process_limits.wall)
        && (interactor_run.stopped.is_some()
            || interactor_run.usage.cpu > solution_run.usage.wall / 2
            || interactors_time(interaction) > interactor.limits.time)
    {
        let message = format!(
            "the interactor {} failed: it kept the solution waiting for {}; `helper-time-limit` allows more",
            interactor.name,
            show_duration(interactors_time(interaction))
        );
        return Decision::new(Verdict::Je, message);
    }
    // After the solution is stopped at a limit, the interactor sees its input end. It is excused if
    // it crashes at that, but not if it hangs.
    let is_excused = solution_run.stopped.is_some() && interactor_run.stopped.is_none();
    match interactor_decision.message {
        Some(failure) if interactor_decision.verdict == Verdict::Je && !is_excused => {
            Decision::new(Verdict::Je, format!("{failure} (the solution had ended first: {cause})"))
        }
        _ => Decision::new(verdict, cause),
    }
}
