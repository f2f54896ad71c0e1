//! A case in which the solution talks to an interactor.

use std::io;

use anyhow::Result;

use super::files::{self, CaseFile};
use super::judgement::Decision;
use super::{CaseFiles, Judge, Runnable, Worker, evidence, protocol};
use crate::exec::{Capture, Interaction, Outcome, Participant, ProcessLimits, Stop, interact};
use crate::model::{Protocol, Verdict};
use crate::units::show_duration;

pub fn judge(
    judge: &Judge,
    interactor: &Runnable,
    worker: &mut Worker,
    solution: &Runnable,
    case: CaseFiles<'_>,
) -> Result<(Decision, Outcome)> {
    let protocol = judge.conventions.protocol;
    let [input, answer] = protocol::case_paths(&judge.conventions, worker, case)?;
    let folder = worker.helper_runner.folder().to_owned();
    let log = folder.join("tout");
    let arguments = match protocol {
        Protocol::Kattis => protocol::kattis_arguments([input, answer], &folder, case),
        Protocol::Testlib | Protocol::Boj => [input, log.clone()]
            .into_iter()
            .chain(case.answer.map(|_| answer))
            .map(Into::into)
            .collect(),
    };
    // The interactor has its own time on top of all that it may spend waiting for the solution.
    let process_limits = ProcessLimits {
        wall: interactor.process_limits.wall + solution.process_limits.wall,
        ..interactor.process_limits
    };
    let mut interaction = interact(
        Participant {
            runner: &mut worker.runner,
            command: &solution.command,
            limits: &solution.process_limits,
        },
        Participant {
            runner: &mut worker.helper_runner,
            command: &interactor.command.with_args(arguments),
            limits: &process_limits,
        },
        |ending| protocol::may_have_accepted(protocol, ending),
    )?;

    let interactor_decision = protocol::decide_from_exit(
        "interactor",
        interactor,
        protocol,
        &interaction.interactor,
        &protocol::helper_message(&folder, &interaction.interactor, &Capture::default()),
    );
    let mut decision = decide(&interaction, interactor_decision, solution, interactor);
    if let Some(checker) = judge
        .checker
        .as_ref()
        .filter(|_| decision.verdict == Verdict::Ac && protocol != Protocol::Kattis)
    {
        // The checker runs in the interactor's folder, which is emptied first. So the log is copied
        // out.
        let output = worker.temp_file("output");
        match (CaseFile { path: &log, is_text: false }).reader() {
            Ok((mut written, _)) => files::write(&mut written, &output)?,
            Err(_) => files::write(&mut io::empty(), &output)?,
        }
        decision = protocol::check(&judge.conventions, checker, worker, case, &output)?;
    }
    decision.details.transcript = evidence::both_ends(&interaction.transcript);
    // While the interactor waited for a free core, the solution had to wait too.
    interaction.solution.usage.queued += interaction.interactor.usage.queued;
    Ok((decision, interaction.solution))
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
    let Some((verdict, cause)) = solution.failure(solution_run, &solution.process_limits) else {
        return interactor_decision;
    };
    if *interactor_ended_first && interactor_decision.verdict != Verdict::Ac {
        return interactor_decision;
    }
    if solution_run.stopped == Some(Stop::Wall)
        && interactor_run.usage.cpu > solution_run.usage.wall / 2
    {
        let message = format!(
            "the interactor {} failed: it kept the solution waiting, with {} of CPU time",
            interactor.name,
            show_duration(interactor_run.usage.cpu)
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
