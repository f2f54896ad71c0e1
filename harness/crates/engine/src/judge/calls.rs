//! A function-style program's case: the calls that its driver is given, and the result that comes back.
//!
//! Such a program is a pasted class or function, as on LeetCode. The *driver* is the `main` that the
//! harness builds around it.

use std::io::{Cursor, Read};

use anyhow::{Result, anyhow};
use harness_base::text::{LARGEST_HELD, typed_name};
use harness_exec::{Ending, Outcome};
use harness_source::{
    BAD_CASE_EXIT_CODE, DRIVER_MARK, Exchange, UNSUPPORTED_EXIT_CODE, Unfit, answer_as_json,
};

use super::bad_case::BadCase;
use super::case_files::CaseFiles;
use crate::runnable::Runnable;

/// This many bytes of an answer are enough to show which form the result must have.
const ANSWER_START: u64 = 256;

/// The calls that one case makes of one function-style program.
pub(crate) struct CaseCalls<'a> {
    program: &'a Runnable,
    exchange: Exchange<'a>,
}

impl<'a> CaseCalls<'a> {
    /// Reads the case's input as calls. Returns `None` for a whole program, which reads it by itself.
    pub fn of(program: &'a Runnable, case: CaseFiles<'_>) -> Result<Option<Self>> {
        if !program.source.is_function_style() {
            return Ok(None);
        }
        let input = case.read_arguments()?;
        let answer_start = read_answer_start(case)?;
        match Exchange::new(&program.source, &input, answer_start.as_deref(), case.earlier_inputs) {
            Ok(Some(exchange)) => Ok(Some(Self { program, exchange })),
            Ok(None) => Ok(None),
            Err(unfit) => Err(unfit_error(program, unfit)),
        }
    }

    /// What the driver is to read on its stdin.
    pub fn script(&self) -> &[u8] {
        self.exchange.script.as_bytes()
    }

    /// The result in the driver's output, or else why no answer could match it.
    pub fn result(&self, output: &[u8]) -> Result<Vec<u8>, String> {
        self.exchange.result(output)
    }

    /// Fails if the driver gave up on the case. It shows that by its exit code, and by a marked last line
    /// on stderr that says why. Without the mark, the exit code is the solution's own.
    pub(super) fn fail_on_driver_error(&self, outcome: &Outcome) -> Result<()> {
        let unfit_because = match outcome.ending {
            Ending::Exited(BAD_CASE_EXIT_CODE) => Unfit::BadCase,
            Ending::Exited(UNSUPPORTED_EXIT_CODE) => Unfit::Unsupported,
            _ => return Ok(()),
        };
        let stderr = outcome.stderr.text();
        let Some(last_line) = stderr.lines().next_back() else { return Ok(()) };
        let Some(why) = last_line.strip_prefix(DRIVER_MARK) else { return Ok(()) };
        let unfit = unfit_because(self.exchange.with_place(why));
        Err(unfit_error(self.program, unfit))
    }
}

/// The first bytes of the case's answer, if it has one.
fn read_answer_start(case: CaseFiles<'_>) -> Result<Option<Vec<u8>>> {
    let Some(answer) = case.answer_file() else { return Ok(None) };
    let reader = answer.reader()?;
    let mut start = Vec::new();
    reader.take(ANSWER_START).read_to_end(&mut start)?;
    Ok(Some(start))
}

/// The error for calls that cannot be made. It leads to JE, as it is never the solution's fault.
fn unfit_error(program: &Runnable, unfit: Unfit) -> anyhow::Error {
    let name = typed_name(&program.name);
    match unfit {
        Unfit::Unreadable(why) => BadCase::input(why).into(),
        Unfit::BadCase(why) => BadCase::input(format!("it does not fit {name}: {why}")).into(),
        Unfit::Unsupported(why) => anyhow!("{name}: {why}"),
    }
}

/// What a program's output is compared with. That is the answer as it is or, for a function, as JSON.
pub(crate) fn expected_of<'a>(
    program: &Runnable,
    mut answer: impl Read + 'a,
) -> Result<Box<dyn Read + 'a>> {
    if !program.source.is_function_style() {
        return Ok(Box::new(answer));
    }
    // Only as much as may be held in memory is rewritten. The rest of a larger answer follows as it is.
    let mut held = Vec::new();
    answer.by_ref().take(LARGEST_HELD.0).read_to_end(&mut held)?;
    let json = answer_as_json(held, &program.source);
    Ok(Box::new(Cursor::new(json).chain(answer)))
}
