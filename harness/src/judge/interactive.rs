//! A case in which the solution talks to an interactor.

use std::io;

use anyhow::Result;

use super::files::{self, CaseFile};
use super::{Exhibit, Panel, Ruling, Runnable, Worker, evidence, protocol};
use crate::exec::{Budget, Capture, Conversation, Outcome, Party, Stop, converse};
use crate::model::{Protocol, Verdict};
use crate::units::show_duration;

pub fn judge(
    panel: &Panel<'_>,
    interactor: &Runnable<'_>,
    worker: &mut Worker,
    solution: &Runnable<'_>,
    case: Exhibit<'_>,
) -> Result<(Ruling, Outcome)> {
    let protocol = panel.problem.helpers.protocol;
    let [input, answer] = protocol::case_paths(panel, worker, case)?;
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
    // It has its own time on top of all that it may spend waiting for the solution.
    let budget =
        Budget { wall: interactor.budget.wall + solution.budget.wall, ..interactor.budget };
    let mut talk = converse(
        Party { runner: &mut worker.runner, command: &solution.command, budget: &solution.budget },
        Party {
            runner: &mut worker.helper_runner,
            command: &interactor.command.with_args(arguments),
            budget: &budget,
        },
        |ending| protocol::may_have_accepted(protocol, ending),
    )?;

    let opinion = protocol::ruling(
        "interactor",
        interactor,
        protocol,
        &talk.host,
        &protocol::said(&folder, &talk.host, &Capture::default()),
    );
    let mut ruling = weigh(&talk, opinion, solution, interactor);
    if let Some(checker) = panel
        .checker
        .as_ref()
        .filter(|_| ruling.verdict == Verdict::Ac && protocol != Protocol::Kattis)
    {
        // The checker is about to get the interactor's folder, emptied.
        let output = worker.spare("output");
        match (CaseFile { path: &log, is_text: false }).reader() {
            Ok((mut written, _)) => files::write(&mut written, &output)?,
            Err(_) => files::write(&mut io::empty(), &output)?,
        }
        ruling = protocol::check(panel, checker, worker, case, &output)?;
    }
    ruling.details.transcript = evidence::both_ends(&talk.transcript);
    // Whatever kept the interactor from a core kept the solution waiting too.
    talk.guest.usage.queued += talk.host.usage.queued;
    Ok((ruling, talk.guest))
}

/// Decides between the interactor's opinion and the solution's own ending.
fn weigh(
    talk: &Conversation,
    opinion: Ruling,
    solution: &Runnable<'_>,
    interactor: &Runnable<'_>,
) -> Ruling {
    let Conversation { guest, host, host_ended_first, .. } = talk;
    let Some((verdict, cause)) = solution.failure(guest, &solution.budget) else { return opinion };
    if *host_ended_first && opinion.verdict != Verdict::Ac {
        return opinion;
    }
    if guest.stopped == Some(Stop::Wall) && host.usage.cpu > guest.usage.wall / 2 {
        let message = format!(
            "the interactor {} failed: it kept the solution waiting, with {} of CPU time",
            interactor.name,
            show_duration(host.usage.cpu)
        );
        return Ruling::new(Verdict::Je, message);
    }
    // An interactor may crash at the end of input that follows a kill; it may not hang there.
    let is_excused = guest.stopped.is_some() && host.stopped.is_none();
    match opinion.message {
        Some(failure) if opinion.verdict == Verdict::Je && !is_excused => {
            Ruling::new(Verdict::Je, format!("{failure} (the solution had ended first: {cause})"))
        }
        _ => Ruling::new(verdict, cause),
    }
}
