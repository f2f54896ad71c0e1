//! Sends a finished report to stdout and to files, in the formats that were asked for.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context as _, Result, bail, ensure};

use super::{Context, Exit};
use crate::disk;
use crate::model::Report;
use crate::report::{github, html, human, json, junit, markdown};
use crate::text::{display_path, name_of};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Human,
    Json,
    Junit,
    Github,
    Markdown,
}

/// Each extension, how to write such a report, and what shows that a file is an earlier one.
type Kind = (&'static str, fn(&Report) -> String, &'static str);
const KINDS: [Kind; 4] = [
    ("json", json::report, json::MARK),
    ("xml", junit::report, junit::MARK),
    ("md", markdown::report, markdown::MARK),
    ("html", html::report, html::MARK),
];

pub struct Outputs {
    pub format: Format,
    pub files: Vec<PathBuf>,
}

impl Outputs {
    /// Before the run, so that a bad path does not waste it.
    pub fn check(&self) -> Result<()> {
        self.files.iter().try_for_each(|file| check_file(file))
    }

    pub fn publish(
        &self,
        context: &mut Context,
        report: &Report,
        elapsed: Option<Duration>,
    ) -> Exit {
        report.errors.iter().for_each(|error| context.console.error(error));
        context.console.print(&match self.format {
            Format::Human | Format::Github => human::ending(report, &context.rerun, elapsed),
            Format::Json => json::report(report),
            Format::Junit => junit::report(report),
            Format::Markdown => markdown::report(report),
        });
        let mut written: Vec<Result<()>> = self
            .files
            .iter()
            .map(|file| {
                kind(file).and_then(|(_, render, _)| disk::replace(file, render(report).as_bytes()))
            })
            .collect();
        if self.format == Format::Github {
            context.console.print_workflow_commands(&github::annotations(report));
            written.extend(
                std::env::var_os("GITHUB_STEP_SUMMARY")
                    .filter(|path| !path.is_empty())
                    .map(|path| append(path.as_ref(), &github::summary(report))),
            );
        }
        let failures: Vec<_> = written.into_iter().filter_map(Result::err).collect();
        failures.iter().for_each(|error| context.console.error(&format!("{error:#}")));
        match Exit::of(report) {
            Exit::Success | Exit::Failure if !failures.is_empty() => Exit::Error,
            exit => exit,
        }
    }
}

fn kind(file: &Path) -> Result<Kind> {
    let extension = name_of(file.extension().unwrap_or_default()).to_lowercase();
    KINDS.into_iter().find(|(known, ..)| *known == extension).with_context(|| {
        format!("--report {}: the name must end in .json, .xml, .md or .html", display_path(file))
    })
}

/// Only an earlier report may be replaced.
pub fn check_file(file: &Path) -> Result<()> {
    let (_, _, mark) = kind(file)?;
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
    disk::check_writable(file)
}

fn append(file: &Path, text: &str) -> Result<()> {
    File::options()
        .append(true)
        .create(true)
        .open(file)
        .and_then(|mut file| file.write_all(text.as_bytes()))
        .with_context(|| format!("cannot write {}", display_path(file)))
}
