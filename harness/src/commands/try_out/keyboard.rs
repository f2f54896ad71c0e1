//! What `try` reads from stdin, and what it asks the user.

use std::io::{self, IsTerminal, Read};

use anyhow::{Context as _, Result, ensure};
use harness_base::text::LARGEST_HELD;
use harness_exec::Keyboard;
use harness_model::Source;

use crate::commands::Context;

/// What the user said when asked whether an output is right.
enum Reply {
    Yes,
    No,
    /// Stdin has ended, and is no longer a terminal.
    Gone,
}

/// Reads all of stdin. At a terminal, it first says what to type and which key ends it.
pub fn read_whole_input(context: &Context, source: &Source) -> Result<Vec<u8>> {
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

/// Finds out the answer for a new case: the program's output if the user says that it is right, or
/// else what the user types. `output` is `None` after a failed run. Returns `None` for no answer.
pub fn ask_for_answer(context: &Context, output: Option<Vec<u8>>) -> Result<Option<Vec<u8>>> {
    if output.is_some() {
        match ask_whether_output_is_right(context)? {
            Reply::Yes => return Ok(output),
            Reply::Gone => return Ok(None),
            Reply::No => {}
        }
    }
    let end_key = Keyboard::end_key();
    context.console.inform(&format!(
        "type the right answer, and then {end_key}; {end_key} alone saves the case with none"
    ));
    let answer = read_to_end(context)?;
    if answer.trim_ascii().is_empty() { Ok(None) } else { Ok(Some(answer)) }
}

/// Asks again and again, until the reply is a yes or a no.
fn ask_whether_output_is_right(context: &Context) -> Result<Reply> {
    loop {
        context.console.print_to_stderr("Is this output right? [y/n] ");
        let mut line = String::new();
        let bytes_read = io::stdin().read_line(&mut line).context("cannot read stdin")?;
        context.cancel.check()?;

        if bytes_read == 0 {
            if !io::stdin().is_terminal() {
                return Ok(Reply::Gone);
            }
            // The user may have pressed the key to end an input that the program had already finished
            // reading. That is no reply, so the question is asked again on a new line.
            context.console.print_to_stderr("\n");
            continue;
        }
        match line.trim().to_lowercase().as_str() {
            "y" | "yes" => return Ok(Reply::Yes),
            "n" | "no" => return Ok(Reply::No),
            _ => {}
        }
    }
}

/// Reads stdin to its end. Fails if that is more than the harness holds in memory.
fn read_to_end(context: &Context) -> Result<Vec<u8>> {
    let mut text = Vec::new();
    // One byte more than the limit shows that the limit was broken.
    let mut stdin = io::stdin().take(LARGEST_HELD.0 + 1);
    stdin.read_to_end(&mut text).context("cannot read stdin")?;
    context.cancel.check()?;
    ensure!(
        text.len() as u64 <= LARGEST_HELD.0,
        "stdin is larger than the limit of {LARGEST_HELD}; save it as a case, and use --case"
    );
    Ok(text)
}
