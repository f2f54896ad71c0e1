//! Faults of the machine that look like a solution's failure.

use std::path::Path;

use anyhow::{Result, bail, ensure};

use super::{Panel, Ruling, Runnable, Worker};
use crate::exec::{Ceilings, Ending, Outcome};
use crate::model::{Limits, Verdict};
use crate::units::{Bytes, show_duration};

/// With less than this free, a program's write has most likely failed.
const FULL_DISK: Bytes = Bytes::from_kib(256);
/// About what the JVM reserves, and never touches, beyond its heap.
const RESERVED_BY_RUNTIMES: Bytes = Bytes::from_mb(4096);

const KILLED: Ending = Ending::Signalled(libc::SIGKILL);

/// Fails if the machine, and not the solution, may be why a case failed.
pub fn rule_out(
    panel: &Panel<'_>,
    worker: &Worker,
    solution: &Runnable<'_>,
    ruling: &Ruling,
    outcome: &Outcome,
) -> Result<()> {
    // A program whose code is gone or cut short ends as a crash does.
    let mut programs = panel.checker.iter().chain(&panel.interactor).chain([solution]);
    programs.try_for_each(|program| program.stamps.check())?;

    if let Some(ceiling) = ceiling_met(Ceilings::here(), ruling.verdict, outcome, solution.limits) {
        let cause = ruling.message.as_deref().unwrap_or_default();
        bail!("this shell limits {ceiling}, which may be why the solution failed: {cause}");
    }
    // A program that was stopped for its output may have filled the disk itself.
    let folder = worker.runner.folder();
    ensure!(
        ruling.verdict == Verdict::Ole || !is_disk_full(folder),
        "the disk that holds {} is full; free some space, or set TMPDIR",
        folder.display()
    );
    Ok(())
}

/// A limit of the shell's, below the problem's own, that the program may have run into.
fn ceiling_met(
    ceilings: Ceilings,
    verdict: Verdict,
    Outcome { usage, ending, output, stopped, .. }: &Outcome,
    limits: Limits,
) -> Option<String> {
    let has_crashed = stopped.is_none()
        && (verdict == Verdict::Re || (verdict == Verdict::Mle && usage.memory <= limits.memory));
    let is_signalled = has_crashed && matches!(ending, Ending::Signalled(_));
    let is_tight = |most: &Bytes| has_crashed && most.0 < limits.memory.0 + RESERVED_BY_RUNTIMES.0;
    let met = [
        ceilings
            .stack
            .filter(|&most| is_signalled && most < limits.memory && usage.memory >= most)
            .map(|most| format!("the stack to {most} (ulimit -s)")),
        ceilings
            .cpu
            .filter(|&most| has_crashed && *ending == KILLED && usage.cpu >= most / 2)
            .map(|most| format!("CPU time to {} (ulimit -t)", show_duration(most))),
        ceilings
            .file
            .filter(|&most| most <= *output && *output <= limits.output_for(Bytes(0)))
            .filter(|_| has_crashed || verdict == Verdict::Ole)
            .map(|most| format!("files to {most} (ulimit -f)")),
        ceilings.data.filter(is_tight).map(|most| format!("data to {most} (ulimit -d)")),
        ceilings
            .address_space
            .filter(is_tight)
            .map(|most| format!("address space to {most} (ulimit -v)")),
    ];
    met.into_iter().flatten().next()
}

fn is_disk_full(folder: &Path) -> bool {
    rustix::fs::statvfs(folder).is_ok_and(|disk| {
        let lacks_space = disk.f_bavail.saturating_mul(disk.f_frsize) < FULL_DISK.0;
        (disk.f_blocks > 0 && lacks_space) || (disk.f_files > 0 && disk.f_favail == 0)
    })
}
