//! `harness growth`

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::subject::Subject;
use super::{Context, Exit, Format, publish};
use crate::disk;
use crate::load::Selection;
use crate::model::{Event, GrowthReport, Verdict};
use crate::report::{growth, html, json};
use crate::schedule::Needs;
use crate::stress::measure;

pub struct Options {
    pub wanted: Selection,
    pub format: Format,
    pub page: Option<PathBuf>,
}

pub fn growth(context: &mut Context, options: &Options) -> Result<Exit> {
    if let Some(page) = &options.page {
        ensure!(
            page.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("html")),
            "--report: the name must end in .html"
        );
        publish::check_file(page)?;
    }
    let subject = Subject::load(context, &options.wanted)?;
    let lab = subject.lab(context, &subject.solutions(&options.wanted)?, Needs::Timing)?;
    let mut report =
        GrowthReport { problem: subject.problem.name.clone(), ..GrowthReport::default() };
    for solution in 0..lab.solutions.len() {
        context.console.follow(&Event::Stage("measuring", 0));
        let step = |size| context.console.status(format!("size {size}"));
        let curve = subject
            .pool
            .with_worker(|worker| measure(&lab, worker, solution, &context.cancel, &step));
        context.console.end_stage();
        let curve = match curve {
            Err(_) if context.cancel.is_set() => break,
            curve => curve?,
        };
        if options.format == Format::Human {
            let gap = if solution > 0 { "\n" } else { "" };
            context.console.print(&format!("{gap}{}", growth::human(&report.problem, &curve)));
        }
        report.solutions.push(curve);
    }
    report.interrupted = context.cancel.is_set();
    if options.format == Format::Json {
        context.console.print(&json::document(&report));
    }
    if let Some(page) = &options.page {
        disk::replace(page, html::growth(&report).as_bytes())?;
    }
    if report.interrupted {
        context.console.inform("interrupted");
        return Ok(Exit::Interrupted);
    }
    // Reaching a limit is a finding; a crash is a failure.
    Ok(if report.solutions.iter().any(|curve| matches!(curve.verdict, Verdict::Re | Verdict::Wa)) {
        Exit::Failure
    } else {
        Exit::Success
    })
}
