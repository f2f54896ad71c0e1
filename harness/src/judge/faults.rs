//! Faults of the machine that look like a solution's failure.

use std::path::Path;

use anyhow::{Result, ensure};

use super::{Runnable, Worker};
use crate::model::Source;
use crate::text::shown;
use crate::units::Bytes;

/// With less than this free, a program's write has most likely failed.
const FULL_DISK: Bytes = Bytes::from_kib(256);

/// Fails if the machine, and not the solution, may be why it crashed or was wrong.
pub fn rule_out<'a>(
    worker: &Worker,
    solution: &'a Runnable<'a>,
    helpers: impl Iterator<Item = &'a Runnable<'a>>,
) -> Result<()> {
    // An interpreter whose script or classes have gone exits as a crash does.
    for program in
        helpers.chain([solution]).filter(|program| !matches!(program.source, Source::Command(_)))
    {
        for file in program.command.words.iter().map(Path::new).filter(|word| word.is_absolute()) {
            ensure!(file.exists(), "{} vanished during the run", shown(file));
        }
    }
    let folder = worker.runner.folder();
    let is_full = rustix::fs::statvfs(folder).is_ok_and(|disk| {
        disk.f_blocks > 0 && disk.f_bavail.saturating_mul(disk.f_frsize) < FULL_DISK.0
    });
    ensure!(
        !is_full,
        "the disk that holds {} is full; free some space, or set TMPDIR",
        folder.display()
    );
    Ok(())
}
