//! Has a problem's checkers judge an output that is on disk.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, bail};
use harness_compare::compare;
use harness_model::{Protocol, Role, Rules, Verdict, is_program_named};

use super::Judge;
use super::case_files::{CaseFiles, InputKind};
use super::conventions::Conventions;
use super::decision::Decision;
use super::helper_arguments::CasePaths;
use super::protocol::FinishedHelper;
use crate::files::{self, CaseFile};
use crate::runnable::Runnable;
use crate::score::{Award, needs_points_of_answer};
use crate::workers::Worker;

/// An output that no true checker accepts.
const NONSENSE: &[u8] = b"~ no answer to any problem looks like this ~\n";

impl Judge {
    /// Has each checker that the case's rules allow judge an output, until one does not accept it.
    pub(super) fn check(
        &self,
        worker: &mut Worker,
        case: CaseFiles<'_>,
        output: &Path,
    ) -> Result<Decision> {
        let checked = CheckedFiles { output, stdin: output };
        let mut decision = Decision::accepted();
        for checker in self.checkers.iter().filter(|checker| is_used(checker, case.rules)) {
            let next = run_checker(&self.conventions, checker, worker, case, checked)?;
            decision = decision.followed_by(next);
            if decision.verdict != Verdict::Ac {
                break;
            }
        }
        Ok(decision)
    }

    /// The points that the checker gives the answer itself, if the case is scored relative to them.
    /// `award` is what it has given the solution's output.
    pub(super) fn points_of_answer(
        &self,
        worker: &mut Worker,
        case: CaseFiles<'_>,
        award: Option<Award>,
    ) -> Result<Option<f64>> {
        let Some(scoring) = case.rules.scoring else { return Ok(None) };
        let Some(answer) = case.answer else { return Ok(None) };
        if !needs_points_of_answer(scoring, award) {
            return Ok(None);
        }
        match self.check(worker, case, answer)?.award {
            Some(Award::Points(points)) => Ok(Some(points)),
            _ => Ok(None),
        }
    }

    /// Why a stored output is not right, if it is not. With no checker, it is compared with the answer.
    pub(crate) fn why_output_is_wrong(
        &self,
        worker: &mut Worker,
        case: CaseFiles<'_>,
        output: &Path,
    ) -> Result<Option<String>> {
        if self.checkers.is_empty()
            && let Some(answer) = case.answer_file()
        {
            let mut output = CaseFile::raw(output).reader()?;
            let mut answer = answer.reader()?;
            let mismatch = compare(&mut output, &mut answer, &case.rules.comparison)?;
            return Ok(mismatch.map(|mismatch| mismatch.message));
        }
        let decision = self.check(worker, case, output)?;
        match decision.verdict {
            Verdict::Ac => Ok(None),
            Verdict::Je => bail!("{}", decision.message.unwrap_or_default()),
            _ => Ok(decision.message),
        }
    }

    /// Whether the checker accepts an output that cannot be right. If it does, it is most likely
    /// some other program that happens to be named like a checker.
    pub(crate) fn accepts_nonsense(
        &self,
        worker: &mut Worker,
        case: CaseFiles<'_>,
    ) -> Result<bool> {
        // A checker that shares the judging with another checker, an interactor or a later pass may
        // well accept anything.
        let [checker] = &self.checkers[..] else { return Ok(false) };
        if self.is_interactive() || self.conventions.most_passes.is_some() {
            return Ok(false);
        }
        let output = worker.temp_file("output");
        files::write_file(NONSENSE, &output)?;
        // A solution that was taken for a checker reads only stdin, and would crash on the nonsense. So
        // it gets the case's input there, unless the protocol needs stdin for the output.
        let reads_output_from_stdin = self.conventions.protocol == Protocol::Kattis;
        let stdin = if reads_output_from_stdin { &output } else { case.input };
        let checked = CheckedFiles { output: &output, stdin };
        let decision = run_checker(&self.conventions, checker, worker, case, checked)?;
        Ok(decision.verdict == Verdict::Ac && decision.award.is_none())
    }
}

/// Whether a group with these rules uses this checker. It uses all of them, unless it names one.
fn is_used(checker: &Runnable, rules: &Rules) -> bool {
    match &rules.only_checker {
        Some(name) => is_program_named(&checker.name, name),
        None => true,
    }
}

/// What a checker is given besides the case's input and answer.
#[derive(Clone, Copy)]
struct CheckedFiles<'a> {
    /// The output that its arguments name.
    output: &'a Path,
    stdin: &'a Path,
}

fn run_checker(
    conventions: &Conventions,
    checker: &Runnable,
    worker: &mut Worker,
    case: CaseFiles<'_>,
    checked: CheckedFiles<'_>,
) -> Result<Decision> {
    let paths = CasePaths::for_helper(conventions, worker, case)?;
    let runner = &mut worker.helper_runner;
    let arguments: Vec<OsString> = match conventions.protocol {
        Protocol::Testlib => vec![paths.input.into(), checked.output.into(), paths.answer.into()],
        Protocol::Cph => vec![paths.input.into(), checked.output.into()],
        Protocol::Boj => vec![paths.input.into(), paths.answer.into(), checked.output.into()],
        Protocol::Kattis => paths.into_kattis_arguments(runner.folder(), case.rules),
    };
    let stdin = CaseFile::raw(checked.stdin).open()?;
    if case.input_kind == InputKind::NextPass {
        runner.keep_folder();
    }
    let command = checker.command.with_args(arguments);
    let outcome = runner.start(&command, &checker.process_limits, &stdin)?.finish()?;
    let finished = FinishedHelper {
        role: Role::Checker,
        program: checker,
        outcome: &outcome,
        folder: runner.folder(),
    };
    Ok(finished.decision(conventions.protocol, case.rules))
}
