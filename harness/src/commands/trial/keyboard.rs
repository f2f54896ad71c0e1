//! What `try` reads from stdin, and asks of the user.

use std::io::{self, IsTerminal, Read};

use anyhow::{Context as _, Result, ensure};
use harness_base::text::LARGEST_HELD;
use harness_exec::Keyboard;
use harness_model::Source;

use crate::commands::Context;

/// All of stdin, which at a terminal is up to the key that ends it.
pub fn whole_input(context: &Context, source: &Source) -> Result<Vec<u8>> {
    if io::stdin().is_terminal() {
        let what = if source.is_function_style() {
            "the arguments, such as `nums = [1,2], k = 3`"
        } else {
            "the input"
        };
        context.console.inform(&format!("type {what}, and then {}", Keyboard::end_key()));
    }
    read_to_end(context)
}

fn read_to_end(context: &Context) -> Result<Vec<u8>> {
    let mut text = Vec::new();
    io::stdin().take(LARGEST_HELD.0 + 1).read_to_end(&mut text).context("cannot read stdin")?;
    context.cancel.check()?;
    ensure!(
        text.len() as u64 <= LARGEST_HELD.0,
        "stdin is larger than the limit of {LARGEST_HELD}; save it as a case, and use --case"
    );
    Ok(text)
}

/// Asks whether the output is right. If it is not, the user may give the answer.
pub fn confirmed_answer(context: &Context, output: Option<Vec<u8>>) -> Result<Option<Vec<u8>>> {
    while output.is_some() {
        context.console.aside("Is this output right? [y/n] ");
        let mut reply = String::new();
        let count = io::stdin().read_line(&mut reply).context("cannot read stdin")?;
        context.cancel.check()?;
        match reply.trim().to_lowercase().as_str() {
            "y" | "yes" => return Ok(output),
            "n" | "no" => break,
            // This may be the key that was meant to end an input that the program had read already.
            _ if count == 0 && io::stdin().is_terminal() => context.console.aside("\n"),
            _ if count == 0 => return Ok(None),
            _ => {}
        }
    }
    context.console.inform(&format!(
        "type the right answer, and then {0}; {0} alone saves the case with none",
        Keyboard::end_key()
    ));
    Ok(Some(read_to_end(context)?).filter(|answer| !answer.trim_ascii().is_empty()))
}
