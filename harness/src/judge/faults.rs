//! Faults of the machine that look like a solution's failure.

use anyhow::{Result, ensure};

use super::{Runnable, Worker};
use crate::units::Bytes;

/// With less than this free, a program's write has most likely failed.
const FULL_DISK: Bytes = Bytes::from_kib(256);

/// Fails if the machine, and not the solution, may be why a case failed.
pub fn rule_out<'a>(
    worker: &Worker,
    mut programs: impl Iterator<Item = &'a Runnable<'a>>,
) -> Result<()> {
    // A program whose code is gone or cut short ends as a crash does.
    programs.try_for_each(|program| program.stamps.check())?;
    let folder = worker.runner.folder();
    let is_full = rustix::fs::statvfs(folder).is_ok_and(|disk| {
        let lacks_space = disk.f_bavail.saturating_mul(disk.f_frsize) < FULL_DISK.0;
        (disk.f_blocks > 0 && lacks_space) || (disk.f_files > 0 && disk.f_favail == 0)
    });
    ensure!(
        !is_full,
        "the disk that holds {} is full; free some space, or set TMPDIR",
        folder.display()
    );
    Ok(())
}
