//! Runs a compiler, and tells its refusal from its failure.

use std::path::Path;

use anyhow::{Result, bail};
use harness_base::text::{name_of, relative_name};
use harness_base::units::{Bytes, show_duration};
use harness_exec::{Command, Crash, CrashKind, Ending, ProcessLimits, Runner, Stop};
use harness_model::Limits;

/// What compilers print when the machine, not the source, is at fault.
const MACHINE_FAULTS: [&str; 15] = [
    // A linker that maps its output dies of SIGBUS on a full disk.
    "ld terminated with signal",
    "No space left on device",
    "not enough space on the disk",
    // On Windows, Rust needs Visual Studio's linker, and a virus scanner may keep a linker from its file.
    "linker `link.exe` not found",
    "ld.exe: cannot open output file",
    "LNK1318",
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
    let (ending, above) = (relative_name(copy, above), name_of(above) + "/");
    // On Windows it may use either separator. This has only `/`, and every byte in the same place.
    let plain = name_of(said);
    let (mut text, mut done) = (String::new(), 0);
    for (at, _) in plain.match_indices(&ending) {
        let piece = &plain[done..at];
        let mut starts = [0].into_iter().chain(above.match_indices('/').map(|(at, _)| at + 1));
        let before = starts.find_map(|start| piece.strip_suffix(&above[start..])).unwrap_or(piece);
        text += &said[done..][..before.trim_end_matches(['.', '/']).len()];
        text += name;
        done = at + ending.len();
    }
    text + &said[done..]
}
