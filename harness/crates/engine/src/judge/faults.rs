//! Faults of the machine that look like a solution's failure.

use anyhow::{Result, bail};
use harness_base::disk;
use harness_base::units::{Bytes, show_duration};
use harness_exec::{CrashKind, Ending, HardLimits, Outcome, hard_limits};
use harness_model::{Limits, Verdict};

use super::decision::Decision;
use super::{Judge, crash};
use crate::build::LOADER_VARIABLE;
use crate::runnable::Runnable;
use crate::workers::Worker;

/// The JVM reserves about this much address space beyond its heap, so a tighter limit can crash it.
const RESERVED_BY_RUNTIMES: Bytes = Bytes::from_mb(4096);

/// A program that was killed is taken to have hit `ulimit -t` if its measured CPU time is at least the
/// limit divided by this. It is a rule of thumb.
const CPU_LIMIT_DIVISOR: u32 = 2;

/// Fails if the machine, and not the solution, may be why a case failed. The case is then JE.
pub(super) fn fail_on_machine_fault(
    judge: &Judge,
    worker: &Worker,
    solution: &Runnable,
    decision: &Decision,
    outcome: &Outcome,
) -> Result<()> {
    // A program whose file was removed or truncated during the run looks as if it had crashed.
    for helper in judge.helpers() {
        helper.stamps.check()?;
    }
    solution.stamps.check()?;

    fail_on_missing_library(solution, outcome)?;
    let cause = decision.message.as_deref().unwrap_or_default();
    let reached = shell_limit_reached(hard_limits(), decision.verdict, outcome, solution.limits);
    if let Some(limit) = reached {
        bail!("this shell limits {limit}, which may be why the solution failed: {cause}");
    }
    // A program that was stopped for its output may have filled the disk itself.
    let folder = worker.runner.folder();
    if decision.verdict != Verdict::Ole && disk::is_full(folder) {
        bail!(
            "the disk that holds {} is full; free some space, or set {}",
            folder.display(),
            disk::TEMP_VARIABLE
        );
    }
    Ok(())
}

/// Fails if a solution died for lack of a library: one that the loader needs, or a module that sites have.
pub(super) fn fail_on_missing_library(solution: &Runnable, outcome: &Outcome) -> Result<()> {
    if let Some(missing) = crash::lacked_module(outcome, &solution.source) {
        bail!("{missing}");
    }
    let Some(cause) = crash::loader_failure(outcome) else { return Ok(()) };
    if cfg!(windows) {
        bail!("the solution could not be started: {cause}");
    }
    bail!(
        "the solution could not be started: {cause}; put the library's folder in {LOADER_VARIABLE}"
    )
}

/// A hard `ulimit` of the shell's that the program may have run into before it reached the problem's own
/// limit. It is worded to follow "this shell limits", as in `the stack to 8 MB (ulimit -s)`.
fn shell_limit_reached(
    shell: HardLimits,
    verdict: Verdict,
    outcome: &Outcome,
    limits: Limits,
) -> Option<String> {
    let usage = outcome.usage;
    // An MLE within the memory limit means that the runtime was refused memory, and died of that.
    let was_refused_memory = verdict == Verdict::Mle && usage.memory <= limits.memory;
    let has_crashed = outcome.stopped.is_none() && (verdict == Verdict::Re || was_refused_memory);

    if let Some(most) = shell.stack
        && has_crashed
        && matches!(outcome.ending, Ending::Crashed(_))
        && most < limits.memory
        && usage.memory >= most
    {
        return Some(format!("the stack to {most} (ulimit -s)"));
    }
    if let Some(most) = shell.cpu
        && has_crashed
        && outcome.crashed_with(CrashKind::Killed)
        && usage.cpu >= most / CPU_LIMIT_DIVISOR
    {
        return Some(format!("CPU time to {} (ulimit -t)", show_duration(most)));
    }
    // An output that is past the problem's own limit is OLE whatever the shell allows.
    let own_output_limit = limits.output_for(Bytes(0));
    if let Some(most) = shell.file
        && (has_crashed || verdict == Verdict::Ole)
        && outcome.output >= most
        && outcome.output <= own_output_limit
    {
        return Some(format!("files to {most} (ulimit -f)"));
    }
    let enough_to_reserve = Bytes(limits.memory.0 + RESERVED_BY_RUNTIMES.0);
    if let Some(most) = shell.data
        && has_crashed
        && most < enough_to_reserve
    {
        return Some(format!("data to {most} (ulimit -d)"));
    }
    if let Some(most) = shell.address_space
        && has_crashed
        && most < enough_to_reserve
    {
        return Some(format!("address space to {most} (ulimit -v)"));
    }
    None
}
