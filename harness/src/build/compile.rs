//! Runs a compiler, and tells its refusal from its failure.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail};

use super::environment;
use crate::exec::{Budget, Ending, Runner, signal_name};
use crate::units::show_duration;

/// What compilers print when the machine, not the source, is at fault.
const MACHINE_FAULTS: [&str; 5] = [
    // A linker that maps its output dies of SIGBUS on a full disk.
    "ld terminated with signal",
    "No space left on device",
    "Disk quota exceeded",
    "Too many open files",
    "Killed signal terminated program",
];

/// Gives the compiler's words if it refused.
pub fn run(runner: &mut Runner, words: Vec<OsString>, time: Duration) -> Result<Option<String>> {
    let command = environment::for_tool(words);
    let (outcome, stdout) = runner.output(&command, &Budget::for_tool(time))?;
    if outcome.succeeded() {
        return Ok(None);
    }
    let said = format!("{}{}", String::from_utf8_lossy(&stdout), outcome.stderr.text());
    blame_the_machine(&said)?;
    Ok(Some(match outcome.ending {
        _ if outcome.stopped.is_some() => format!(
            "the compiler was stopped after {}; `compile-time-limit` in harness.toml allows more",
            show_duration(time)
        ),
        Ending::Signalled(signal) => {
            bail!("{} was killed by {}", command.words[0].display(), signal_name(signal))
        }
        Ending::Exited(code) if said.trim().is_empty() => {
            format!("the compiler exited with code {code}")
        }
        Ending::Exited(_) => said,
    }))
}

pub fn blame_the_machine(said: &str) -> Result<()> {
    match said.lines().find(|line| MACHINE_FAULTS.iter().any(|fault| line.contains(fault))) {
        Some(line) => bail!("the compiler could not do its work: {}", line.trim()),
        None => Ok(()),
    }
}

/// Calls the file that was compiled by the name that the user knows, however the compiler spelled
/// its path.
pub fn with_name(said: &str, compiled: &Path, name: &str) -> String {
    let path = compiled.to_string_lossy();
    let from_root = path.trim_start_matches('/');
    let mut pieces = said.split(from_root).peekable();
    let mut text = String::new();
    while let Some(piece) = pieces.next() {
        text += &if pieces.peek().is_some() {
            format!("{}{name}", piece.trim_end_matches(['.', '/']))
        } else {
            piece.to_owned()
        };
    }
    text
}
