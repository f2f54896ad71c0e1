//! Sends a finished report to stdout and to files, in the formats that were asked for.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context as _, Result, bail, ensure};
use harness_base::disk;
use harness_base::text::display_path;
use harness_model::Report;
use harness_report::{Format, RunNotes, Writer};

use super::{Context, Exit};

#[derive(Clone)]
pub struct Outputs {
    pub format: Format,
    pub files: Vec<PathBuf>,
    pub is_verbose: bool,
}

impl Outputs {
    /// Checks the files' paths. This comes before the run, so that a bad path does not waste it.
    pub fn check(&self) -> Result<()> {
        self.files.iter().try_for_each(|file| check_file(file, writes_runs).map(drop))
    }

    pub fn publish(
        &self,
        context: &mut Context,
        report: &Report,
        elapsed: Option<Duration>,
    ) -> Exit {
        report.errors.iter().for_each(|error| context.console.error(error));
        let (writer, notes) = (
            self.format.writer(),
            RunNotes { repro: &context.repro, elapsed, is_verbose: self.is_verbose },
        );
        context.console.print(&self.format.run(report, &notes));
        let write = |file: &PathBuf| {
            disk::replace(file, format_of(file, writes_runs)?.run(report, &notes).as_bytes())
        };
        let mut written: Vec<Result<()>> = self.files.iter().map(write).collect();
        written.push((writer.after_run)(report, &mut context.console));
        let failures: Vec<_> = written.into_iter().filter_map(Result::err).collect();
        failures.iter().for_each(|error| context.console.error(&format!("{error:#}")));
        match Exit::of(report) {
            Exit::Success | Exit::Failure if !failures.is_empty() => Exit::Error,
            exit => exit,
        }
    }
}

fn writes_runs(writer: &Writer) -> bool {
    writer.run.is_some()
}

fn format_of(file: &Path, can_write: fn(&Writer) -> bool) -> Result<Format> {
    Format::of_file(file).filter(|format| can_write(format.writer())).with_context(|| {
        format!(
            "--report {}: the name must end in {}",
            display_path(file),
            Format::file_endings(can_write)
        )
    })
}

/// Fails unless a report can be written to this file, in a format for which `can_write` holds. Only
/// an earlier report may be replaced.
pub fn check_file(file: &Path, can_write: fn(&Writer) -> bool) -> Result<Format> {
    let format = format_of(file, can_write)?;
    let mark = format.writer().mark;
    if let Ok(existing) = fs::metadata(file) {
        ensure!(existing.is_file(), "--report {}: it is not a regular file", display_path(file));
        let mut start = Vec::new();
        File::open(file)
            .and_then(|file| file.take(512).read_to_end(&mut start))
            .with_context(|| format!("cannot read {}", display_path(file)))?;
        if !start.is_empty() && !String::from_utf8_lossy(&start).contains(mark) {
            bail!(
                "--report {}: the file is not an earlier report, so it is not overwritten",
                display_path(file)
            );
        }
    }
    disk::check_writable(file).map(|()| format)
}
