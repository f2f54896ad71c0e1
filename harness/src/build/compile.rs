//! Runs a compiler, and tells its refusal from its failure.

use std::path::Path;

use anyhow::{Result, bail};

use crate::exec::{Command, Crash, CrashKind, Ending, ProcessLimits, Runner, Stop};
use crate::model::Limits;
use crate::units::{Bytes, show_duration};

/// What compilers print when the machine, not the source, is at fault.
const MACHINE_FAULTS: [&str; 11] = [
    // A linker that maps its output dies of SIGBUS on a full disk.
    "ld terminated with signal",
    "No space left on device",
    "Disk quota exceeded",
    "Too many open files",
    "Cannot allocate memory",
    "out of memory allocating",
    "initialization of VM",
    "insufficient memory for the Java",
    "Resource temporarily unavailable",
    "Input/output error",
    "Killed signal terminated program",
];
/// Of any one file. A large array with an initialiser is written out whole.
const LARGEST_PRODUCT: Bytes = Bytes::from_mb(1024);

pub struct CompilerRun {
    /// The compiler's words, if it refused.
    pub refusal: Option<String>,
    pub stderr: Vec<u8>,
}

pub fn run(runner: &mut Runner, command: &Command, limits: Limits) -> Result<CompilerRun> {
    let process_limits = ProcessLimits {
        memory: limits.memory,
        output: LARGEST_PRODUCT,
        ..ProcessLimits::for_tool(limits.time)
    };
    let outcome = runner.start_without_input(command, &process_limits)?.finish()?;
    let stderr = outcome.stderr.bytes();
    if outcome.succeeded() {
        return Ok(CompilerRun { refusal: None, stderr });
    }
    let said = outcome.stdout.text() + &outcome.stderr.text();
    fail_on_machine_fault(&said)?;
    let stopped = |when: String, key: &str| {
        format!("the compiler was stopped {when}; `{key}` in harness.toml allows more")
    };
    let refusal = match (outcome.stopped, outcome.ending) {
        (Some(Stop::Memory), _) => stopped(format!("at {}", limits.memory), "compile-memory-limit"),
        (Some(Stop::Asked), _)
        | (_, Ending::Crashed(Crash { kind: CrashKind::FileTooLarge, .. })) => {
            format!("the compiler wrote more than the limit of {LARGEST_PRODUCT}")
        }
        (Some(_), _) => {
            stopped(format!("after {}", show_duration(limits.time)), "compile-time-limit")
        }
        (None, Ending::Crashed(crash)) => {
            bail!("{} was killed by {crash}", command.words[0].display())
        }
        (None, Ending::Exited(code)) if said.trim().is_empty() => {
            format!("the compiler exited with code {code}")
        }
        (None, Ending::Exited(_)) => said,
    };
    Ok(CompilerRun { refusal: Some(refusal), stderr })
}

pub fn fail_on_machine_fault(said: &str) -> Result<()> {
    match said.lines().find(|line| MACHINE_FAULTS.iter().any(|fault| line.contains(fault))) {
        Some(line) => bail!("the compiler could not do its work: {}", line.trim()),
        None => Ok(()),
    }
}

/// Calls a copy in a draft folder by the name that the user knows. A compiler may spell the copy's
/// path from the top or from its working folder, and either way it ends with the draft's own name.
pub fn with_name(said: &str, draft: &Path, copy: &Path, name: &str) -> String {
    let above = draft.ancestors().nth(2).unwrap_or(draft);
    let ending = copy.strip_prefix(above).unwrap_or(copy).to_string_lossy();
    let above = above.to_string_lossy() + "/";
    let mut pieces = said.split(&*ending).peekable();
    let mut text = String::new();
    while let Some(piece) = pieces.next() {
        if pieces.peek().is_none() {
            return text + piece;
        }
        let start =
            above.match_indices('/').find_map(|(at, _)| piece.strip_suffix(&above[at + 1..]));
        text += start.unwrap_or(piece).trim_end_matches(['.', '/']);
        text += name;
    }
    text
}
