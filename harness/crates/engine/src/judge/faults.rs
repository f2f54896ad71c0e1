//! Faults of the machine that look like a solution's failure.

use anyhow::{Result, bail, ensure};
use harness_base::disk;
use harness_base::units::{Bytes, show_duration};
use harness_exec::{CrashKind, Ending, HardLimits, Outcome, hard_limits};
use harness_model::{Limits, Verdict};

use super::Judge;
use super::judgement::Decision;
use crate::runnable::Runnable;
use crate::workers::Worker;

/// The JVM reserves about this much address space beyond its heap, so a tighter limit can crash it.
const RESERVED_BY_RUNTIMES: Bytes = Bytes::from_mb(4096);

/// Fails if the machine, and not the solution, may be why a case failed.
pub fn fail_on_machine_fault(
    judge: &Judge,
    worker: &Worker,
    solution: &Runnable,
    decision: &Decision,
    outcome: &Outcome,
) -> Result<()> {
    // A program whose file was removed or truncated during the run looks as if it had crashed.
    let mut programs = judge.helpers().chain([solution]);
    programs.try_for_each(|program| program.stamps.check())?;

    ensure!(
        !outcome.crashed_with(CrashKind::MissingLibrary),
        "the solution could not be started: {}",
        decision.message.as_deref().unwrap_or_default()
    );
    if let Some(hard_limit) =
        hard_limit_reached(hard_limits(), decision.verdict, outcome, solution.limits)
    {
        let cause = decision.message.as_deref().unwrap_or_default();
        bail!("this shell limits {hard_limit}, which may be why the solution failed: {cause}");
    }
    // A program that was stopped for its output may have filled the disk itself.
    let folder = worker.runner.folder();
    ensure!(
        decision.verdict == Verdict::Ole || !disk::is_full(folder),
        "the disk that holds {} is full; free some space, or set {}",
        folder.display(),
        disk::TEMP_VARIABLE
    );
    Ok(())
}

/// A limit of the shell's, below the problem's own, that the program may have run into.
fn hard_limit_reached(
    hard_limits: HardLimits,
    verdict: Verdict,
    outcome: &Outcome,
    limits: Limits,
) -> Option<String> {
    let Outcome { usage, ending, output, stopped, .. } = outcome;
    let has_crashed = stopped.is_none()
        && (verdict == Verdict::Re || (verdict == Verdict::Mle && usage.memory <= limits.memory));
    let is_signalled = has_crashed && matches!(ending, Ending::Crashed(_));
    let is_tight = |most: &Bytes| has_crashed && most.0 < limits.memory.0 + RESERVED_BY_RUNTIMES.0;
    let met = [
        hard_limits
            .stack
            .filter(|&most| is_signalled && most < limits.memory && usage.memory >= most)
            .map(|most| format!("the stack to {most} (ulimit -s)")),
        hard_limits
            .cpu
            .filter(|&most| {
                has_crashed && outcome.crashed_with(CrashKind::Killed) && usage.cpu >= most / 2
            })
            .map(|most| format!("CPU time to {} (ulimit -t)", show_duration(most))),
        hard_limits
            .file
            .filter(|&most| most <= *output && *output <= limits.output_for(Bytes(0)))
            .filter(|_| has_crashed || verdict == Verdict::Ole)
            .map(|most| format!("files to {most} (ulimit -f)")),
        hard_limits.data.filter(is_tight).map(|most| format!("data to {most} (ulimit -d)")),
        hard_limits
            .address_space
            .filter(is_tight)
            .map(|most| format!("address space to {most} (ulimit -v)")),
    ];
    met.into_iter().flatten().next()
}
