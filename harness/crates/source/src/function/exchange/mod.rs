//! Turns a case into the input of a driver, and the driver's output into a result.
//!
//! All that is particular to LeetCode's notations happens here, once for every language, so a
//! driver only makes objects and calls. `languages/README.md` gives the format of what passes between
//! the two.
//!
//! On the way in, `script` lists the calls, `bind` and `special` give them their arguments, and
//! `read_nodes` builds lists and trees in a `heap`. On the way back, `result` reads one line for
//! each call, and `write_nodes` puts the lists and trees in LeetCode's notation again.

mod bind;
mod fit;
mod heap;
mod plan;
mod read_nodes;
mod result;
mod script;
mod special;
mod unfit;
mod wire;
mod write_nodes;

use harness_model::{Call, Source};
use harness_statement::AnswerForm;

use crate::languages::Driver;
use plan::Plan;
use result::read_result;
use script::{NO_SUCH_METHOD, write_script};
pub use unfit::Unfit;

/// One case of a function-style source: what to give its driver, and how to read the reply.
pub struct Exchange<'a> {
    /// The driver's whole input.
    pub script: String,
    plan: Plan<'a>,
}

impl<'a> Exchange<'a> {
    /// Prepares the calls for a case's `input`. Returns `None` for a source that no driver calls.
    ///
    /// `answer` is the start of the case's answer, whose form tells how the result is to be
    /// written: a node, for example, as its value alone or as the whole tree below it.
    ///
    /// The same process first gets the calls of `earlier_inputs`, whose results are not read.
    pub fn new(
        source: &'a Source,
        input: &[u8],
        answer: Option<&[u8]>,
        earlier_inputs: &[Vec<u8>],
    ) -> Result<Option<Self>, Unfit> {
        let Some(Call::Known(target)) = source.call() else { return Ok(None) };
        let Some(language) = source.language().and_then(Driver::of) else {
            return Ok(None);
        };
        let answer_form = match answer {
            Some(start) => AnswerForm::of(&String::from_utf8_lossy(start)),
            None => target.answer_form,
        };
        let (script, plan) =
            write_script(target, language.typing, answer_form, input, earlier_inputs)?;
        Ok(Some(Self { script, plan }))
    }

    /// Turns the driver's output into one line of JSON, to compare with the answer. The error says
    /// why no answer could match, as when the result has a cycle.
    pub fn result(&self, output: &[u8]) -> Result<Vec<u8>, String> {
        let result = read_result(&self.plan, &String::from_utf8_lossy(output))?;
        Ok((result + "\n").into_bytes())
    }

    /// A driver's reason for giving up, preceded by the call that it is about, if that is known.
    pub fn with_place(&self, why: &str) -> String {
        match &self.plan.undeclared_call {
            Some(place) if why == NO_SUCH_METHOD => format!("{place}: {why}"),
            _ => why.to_owned(),
        }
    }
}
