//! Runs a solution on a case once or, in a multi-pass problem, several times.
//!
//! In such a Kattis problem, the output validator may leave a further input in its feedback folder after
//! a pass that it accepts. The solution is then started anew on that input.

use std::fs;
use std::path::Path;

use anyhow::{Result, bail};
use harness_exec::{ProgramOutput, Usage};
use harness_model::{TaskKind, Verdict};

use super::case_files::{CaseFiles, InputKind};
use super::decision::DecidedRun;
use super::{Judge, batch, interactive};
use crate::files::{self, CaseFile};
use crate::runnable::Runnable;
use crate::workers::Worker;

/// The file in which an output validator leaves the input for the next pass.
const NEXT_PASS_FILE: &str = "nextpass.in";

/// Runs every pass of a case. The result is that of the last pass, with the most CPU time and memory
/// that any pass used.
pub(super) fn run_all(
    judge: &Judge,
    worker: &mut Worker,
    solution: &Runnable,
    case: CaseFiles<'_>,
) -> Result<DecidedRun> {
    match judge.conventions.most_passes {
        None => run_one(judge, worker, solution, case),
        Some(most_passes) => run_while_asked(judge, worker, solution, case, most_passes),
    }
}

fn run_one(
    judge: &Judge,
    worker: &mut Worker,
    solution: &Runnable,
    case: CaseFiles<'_>,
) -> Result<DecidedRun> {
    match &judge.task {
        TaskKind::Batch => batch::judge(judge, worker, solution, case),
        TaskKind::Interactive { interactor } => {
            interactive::judge(judge, interactor, worker, solution, case)
        }
    }
}

/// Runs one pass after another, for as long as the output validator accepts and leaves a further input.
fn run_while_asked(
    judge: &Judge,
    worker: &mut Worker,
    solution: &Runnable,
    first_case: CaseFiles<'_>,
    most_passes: u32,
) -> Result<DecidedRun> {
    let left_input = worker.helper_runner.folder().join(NEXT_PASS_FILE);
    let next_input = worker.temp_file("next-pass");
    let mut case = first_case;
    let mut earlier_usage = Usage::default();
    for pass in 1.. {
        _ = fs::remove_file(&left_input);
        let mut run = run_one(judge, worker, solution, case)?;
        let usage = &mut run.outcome.usage;
        usage.cpu = usage.cpu.max(earlier_usage.cpu);
        usage.memory = usage.memory.max(earlier_usage.memory);

        let verdict = run.decision.verdict;
        let asks_for_another = files::is_regular_file(&left_input);
        if verdict == Verdict::Wa && asks_for_another {
            bail!("the output validator rejected pass {pass}, and asked for another");
        }
        if verdict != Verdict::Ac || !asks_for_another {
            if let Some(message) = &mut run.decision.message {
                *message = format!("in pass {pass}: {message}");
            }
            return Ok(run);
        }
        if pass == most_passes {
            break;
        }
        copy_left_input(&left_input, &next_input)?;
        case = CaseFiles { input: &next_input, input_kind: InputKind::NextPass, ..first_case };
        earlier_usage = run.outcome.usage;
    }
    bail!(
        "the output validator asked for more than the {most_passes} passes of `validation_passes`"
    )
}

/// Copies the next input out of the validator's folder, where it is removed before each pass.
fn copy_left_input(left_input: &Path, next_input: &Path) -> Result<()> {
    let written = CaseFile::raw(left_input).open()?;
    files::write(&mut ProgramOutput::new(written), next_input)
}
