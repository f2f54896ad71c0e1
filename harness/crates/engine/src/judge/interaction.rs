//! Runs a solution together with an interactor, and keeps the interactor's slowness from counting against
//! the solution's wall time.

use std::time::Duration;

use anyhow::Result;
use harness_base::units::Bytes;
use harness_exec::{Command, Interaction, Participant, ProcessLimits, Stop, interact};
use harness_model::Protocol;

use super::case_files::{CaseFiles, InputKind};
use super::protocol::may_have_accepted;
use crate::runnable::Runnable;
use crate::workers::Worker;

/// A solution that was stopped for its wall time is to blame if more than this share of the limit was
/// its own time, and not spent waiting for the interactor or for a core. The share is below 1 because
/// the interactor's start-up takes some time even in a deadlock, which should not be run twice.
const OWN_SHARE_OF_WALL_TIME: f64 = 0.9;

/// The two programs of an interactive case.
pub(super) struct Pair<'a> {
    pub solution: &'a Runnable,
    pub interactor: &'a Runnable,
    /// The interactor's command, with its arguments for this case.
    pub interactor_command: Command,
    pub protocol: Protocol,
}

impl Pair<'_> {
    /// Runs both programs. If the solution runs out of wall time while it is the interactor that takes the
    /// time, they are run again with more, for as long as the interactor's own limit lasts.
    pub fn run(&self, worker: &mut Worker, case: CaseFiles<'_>) -> Result<Interaction> {
        let mut extra_time = Duration::ZERO;
        let mut interaction = self.run_once(worker, case, extra_time)?;
        while self.deserves_more_time(&interaction, extra_time) {
            extra_time = self.next_extra_time(&interaction, extra_time);
            interaction = self.run_once(worker, case, extra_time)?;
        }
        // The extra time was for the interactor alone, so a solution that used it has still timed out.
        let own_limit = self.solution.process_limits.wall;
        let used_extra_time = !extra_time.is_zero() && solutions_time(&interaction) > own_limit;
        if used_extra_time && interaction.solution.stopped.is_none() {
            interaction.solution.stopped = Some(Stop::Wall);
        }
        Ok(interaction)
    }

    /// Runs both programs, with `extra_time` added to the solution's limit on wall time.
    fn run_once(
        &self,
        worker: &mut Worker,
        case: CaseFiles<'_>,
        extra_time: Duration,
    ) -> Result<Interaction> {
        let own_limits = self.solution.process_limits;
        // The files that the solution is given must not count as its output.
        let size_of_files = case.copy_files_to_folder(worker, self.solution)?;
        let solution_limits = ProcessLimits {
            wall: own_limits.wall + extra_time,
            output: Bytes(own_limits.output.0 + size_of_files.0),
            ..own_limits
        };
        // The interactor has its own time on top of all that it may spend waiting for the solution.
        let interactor_limits = ProcessLimits {
            wall: own_limits.wall + self.interactor.process_limits.wall,
            ..self.interactor.process_limits
        };
        if case.input_kind == InputKind::NextPass {
            worker.helper_runner.keep_folder();
        }

        let solution_command = self.solution.command_for(case.rules);
        let solution = Participant {
            runner: &mut worker.runner,
            command: &solution_command,
            limits: &solution_limits,
        };
        let interactor = Participant {
            runner: &mut worker.helper_runner,
            command: &self.interactor_command,
            limits: &interactor_limits,
        };
        let lets_solution_finish = |ending| may_have_accepted(self.protocol, ending);
        interact(solution, interactor, lets_solution_finish)
    }

    /// Whether the solution was stopped for wall time that the interactor took, and the interactor is
    /// still within its own limits.
    fn deserves_more_time(&self, interaction: &Interaction, extra_time: Duration) -> bool {
        was_stopped_while_waiting(interaction, self.solution)
            && interaction.interactor.stopped.is_none()
            && extra_time < self.interactor.limits.time
    }

    /// The extra wall time for the next try: twice the last extra time or twice the interactor's time,
    /// whichever is more. It is at least half of the solution's limit on wall time, and at most the
    /// interactor's limit.
    fn next_extra_time(&self, interaction: &Interaction, extra_time: Duration) -> Duration {
        let doubled = 2 * extra_time.max(interactors_time(interaction));
        let least = self.solution.process_limits.wall / 2;
        doubled.max(least).min(self.interactor.limits.time)
    }
}

/// Whether the solution was stopped at its limit on wall time, although too little of that was its own.
pub(super) fn was_stopped_while_waiting(interaction: &Interaction, solution: &Runnable) -> bool {
    let own_share = solution.process_limits.wall.mul_f64(OWN_SHARE_OF_WALL_TIME);
    interaction.solution.stopped == Some(Stop::Wall) && solutions_time(interaction) <= own_share
}

/// The part of the solution's wall time that the interactor took.
pub(super) fn interactors_time(interaction: &Interaction) -> Duration {
    let usage = interaction.interactor.usage;
    let busy = usage.cpu + usage.queued;
    busy.max(interaction.waited_for_interactor)
}

/// The solution's wall time, less what it spent waiting for a free core or for the interactor.
fn solutions_time(interaction: &Interaction) -> Duration {
    let usage = interaction.solution.usage;
    usage.wall.saturating_sub(usage.queued + interactors_time(interaction))
}
