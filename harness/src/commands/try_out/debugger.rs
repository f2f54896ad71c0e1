//! `harness try --gdb`: opens a solution's debug build in gdb.

use std::ffi::{OsStr, OsString};
use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context as _, Result, ensure};
use harness_engine::judge::LaidOutCase;
use harness_engine::runnable::Runnable;
use harness_exec::{open_terminal_input, run_in_foreground};
use harness_model::{Language, Source};

use crate::commands::Context;

/// Changes the source's debug build to one with no optimisation, which would hide variables and
/// reorder lines. Fails if the language does not compile to a program that gdb can run.
pub fn turn_off_optimisation(source: &mut Source) -> Result<()> {
    if let Some(language) = source.language() {
        ensure!(
            language.run == ["{binary}"],
            "--gdb is for a language that compiles to a program of its own, such as C++ or Rust"
        );
    }
    source.change_language(|language| {
        let debug_flags = language.debug_flags.iter().map(|flag| unoptimised(flag)).collect();
        Language { debug_flags, ..language.clone() }
    });
    Ok(())
}

/// A compiler's flag, with optimisation level 1 changed to level 0.
fn unoptimised(flag: &str) -> String {
    flag.replace("-O1", "-O0").replace("opt-level=1", "opt-level=0")
}

/// Opens the solution in gdb, and waits until gdb ends. With no case, the program reads the keyboard.
/// With no terminal, gdb runs the program once and prints a backtrace.
pub fn open(context: &Context, solution: &Runnable, case: Option<&LaidOutCase>) -> Result<()> {
    let gdb_path = which::which("gdb").context("--gdb needs `gdb`, which was not found")?;
    let mut gdb = Command::new(gdb_path);
    gdb.arg("-q");
    // gdb looks for source files in this folder.
    if let Some(folder) = solution.source.path().and_then(Path::parent) {
        gdb.arg("-d").arg(folder);
    }
    set_environment(&mut gdb, solution);

    let (program, arguments) =
        solution.command.words.split_first().context("the command is empty")?;
    gdb.arg("-ex").arg(set_args_command(arguments, case)?);
    if let Some(case) = case {
        gdb.current_dir(&case.folder);
    }

    if let Some(keyboard) = keyboard() {
        context.console.inform("set breakpoints if you like, and type `run`");
        gdb.stdin(keyboard);
    } else {
        gdb.args(["-batch", "-ex", "run", "-ex", "backtrace"]);
    }
    gdb.arg(program);

    let stack_size = solution.limits.memory;
    run_in_foreground(&mut gdb, stack_size).context("cannot run gdb")?;
    Ok(())
}

/// Gives gdb the solution's environment variables, which the program inherits from it. The user's own
/// `LANG` stays.
fn set_environment(gdb: &mut Command, solution: &Runnable) {
    for variable in &solution.command.env {
        if let Some(variable) = variable.to_str()
            && let Some((name, value)) = variable.split_once('=')
            && name != "LANG"
        {
            gdb.env(name, value);
        }
    }
    // A sanitizer must end the program with an abort, because gdb stops at that and not at an exit.
    gdb.env("ASAN_OPTIONS", "detect_leaks=0:abort_on_error=1");
    gdb.env("UBSAN_OPTIONS", "halt_on_error=1:abort_on_error=1");
}

/// The gdb command that gives the program its arguments and its stdin, such as `set args < 1.txt`.
fn set_args_command(arguments: &[OsString], case: Option<&LaidOutCase>) -> Result<String> {
    let mut words = Vec::new();
    for argument in arguments {
        words.push(quote(argument)?);
    }
    if let Some(case) = case {
        words.push("<".to_owned());
        words.push(quote(case.stdin.as_os_str())?);
    }
    Ok(format!("set args {}", words.join(" ")))
}

/// Quotes a word for `set args`. On Unix gdb gives that line to a shell, and on Windows it reads the
/// line itself.
fn quote(word: &OsStr) -> Result<String> {
    let word = word.to_str().context("gdb needs paths in UTF-8")?;
    if cfg!(windows) {
        return Ok(format!("\"{word}\""));
    }
    Ok(shlex::try_quote(word)?.into_owned())
}

/// The stream on which the user can type commands to gdb, if there is one. When the input was piped to
/// the harness, that is the terminal itself.
fn keyboard() -> Option<Stdio> {
    if io::stdin().is_terminal() {
        return Some(Stdio::inherit());
    }
    if !io::stderr().is_terminal() {
        return None;
    }
    open_terminal_input().map(Stdio::from)
}
