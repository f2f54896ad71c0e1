//! Runs a program on a case only to see what it prints, with no verdict.

use std::io::Read;

use anyhow::Result;
use harness_model::{TaskKind, Verdict};

use super::batch::KEPT_OUTPUT;
use super::case_files::CaseFiles;
use super::findings::{Finding, findings_in};
use super::output::run_and_read_output;
use super::verdict::failure_of;
use super::{Judge, evidence};
use crate::runnable::Runnable;
use crate::workers::Worker;

/// What one run printed.
#[derive(Default)]
pub(crate) struct Observation {
    /// The whole output. It is `None` if the run failed, or if the output is too long to keep.
    pub output: Option<Vec<u8>>,
    /// Why the program crashed, if it did.
    pub crash: Option<String>,
    /// What the program reported, if it is a checked build.
    pub findings: Vec<Finding>,
    /// An excerpt of its stderr.
    pub stderr: Vec<String>,
}

impl Judge {
    /// Nothing is observed of a program that needs an interactor.
    pub(crate) fn observe(
        &self,
        worker: &mut Worker,
        program: &Runnable,
        case: CaseFiles<'_>,
    ) -> Result<Observation> {
        if !matches!(self.task, TaskKind::Batch) {
            return Ok(Observation::default());
        }
        let keep_start = |output: &mut dyn Read| {
            let mut start = Vec::new();
            output.take(KEPT_OUTPUT.0).read_to_end(&mut start)?;
            Ok(start)
        };
        let limits = &program.process_limits;
        let run =
            run_and_read_output(&self.conventions, worker, program, limits, case, keep_start)?;
        let failure = failure_of(program, &run.outcome, limits);
        let output = match run.read {
            Ok(output) if failure.is_none() && (output.len() as u64) < KEPT_OUTPUT.0 => {
                Some(output)
            }
            _ => None,
        };
        let crash =
            failure.filter(|failure| failure.verdict == Verdict::Re).map(|crash| crash.cause);
        let findings = findings_in(&run.outcome, &program.source);
        Ok(Observation { output, crash, findings, stderr: evidence::ending(&run.outcome.stderr) })
    }
}
