//! A function-style program's case: the calls that its driver is given, and the result that comes back.

use std::io::Read;

use anyhow::{Result, anyhow};
use harness_base::text::typed_name;
use harness_exec::{Ending, Outcome};
use harness_model::CasePart;
use harness_source::{
    BAD_CASE_EXIT_CODE, DRIVER_MARK, Exchange, UNSUPPORTED_EXIT_CODE, Unfit, answer_as_json,
};

use super::CaseFiles;
use super::judgement::BadCase;
use crate::runnable::Runnable;

/// This much of an answer shows its form.
const ANSWER_START: u64 = 256;

pub struct CaseCalls<'a> {
    program: &'a Runnable,
    exchange: Exchange<'a>,
}

/// Neither kind of error is ever the solution's fault.
fn refusal(program: &Runnable, unfit: Unfit) -> anyhow::Error {
    let name = typed_name(&program.name);
    match unfit {
        Unfit::Unreadable(why) => BadCase(CasePart::Input, why).into(),
        Unfit::BadCase(why) => {
            BadCase(CasePart::Input, format!("it does not fit {name}: {why}")).into()
        }
        Unfit::Unsupported(why) => anyhow!("{name}: {why}"),
    }
}

impl<'a> CaseCalls<'a> {
    /// Returns `None` for a whole program.
    pub fn of(program: &'a Runnable, case: CaseFiles<'_>) -> Result<Option<Self>> {
        if !program.source.is_function_style() {
            return Ok(None);
        }
        let (input, mut start) = (case.input_file().whole("a function's arguments")?, Vec::new());
        if let Some(answer) = case.answer_file() {
            answer.reader()?.0.take(ANSWER_START).read_to_end(&mut start)?;
        }
        let exchange = Exchange::new(&program.source, &input, case.answer.map(|_| &start[..]));
        Ok(exchange
            .map_err(|unfit| refusal(program, unfit))?
            .map(|exchange| Self { program, exchange }))
    }

    pub fn script(&self) -> &[u8] {
        self.exchange.script.as_bytes()
    }

    /// The result in the driver's output, or else why no answer could match it.
    pub fn result(&self, output: &[u8]) -> Result<Vec<u8>, String> {
        self.exchange.result(output)
    }

    /// A driver that gives up says why on its last line.
    pub fn fail_on_driver_error(&self, outcome: &Outcome) -> Result<()> {
        let unfit = match outcome.ending {
            Ending::Exited(BAD_CASE_EXIT_CODE) => Unfit::BadCase,
            Ending::Exited(UNSUPPORTED_EXIT_CODE) => Unfit::Unsupported,
            _ => return Ok(()),
        };
        let stderr = outcome.stderr.text();
        let why = stderr.lines().next_back().and_then(|line| line.strip_prefix(DRIVER_MARK));
        why.map_or(Ok(()), |why| Err(refusal(self.program, unfit(self.exchange.with_place(why)))))
    }
}

/// What a program's output is compared with. For a function, that is the answer as JSON.
pub fn expected_of<'a>(
    program: &Runnable,
    mut answer: impl Read + 'a,
) -> Result<Box<dyn Read + 'a>> {
    if !program.source.is_function_style() {
        return Ok(Box::new(answer));
    }
    let mut start = Vec::new();
    answer.by_ref().take(harness_base::text::LARGEST_HELD.0).read_to_end(&mut start)?;
    Ok(Box::new(std::io::Cursor::new(answer_as_json(start, &program.source)).chain(answer)))
}
