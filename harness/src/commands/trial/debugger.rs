//! `harness try --gdb`

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context as _, Result, ensure};
use harness_engine::runnable::Runnable;
use harness_exec::{open_terminal, run_in_foreground};
use harness_model::{Language, Source};

use crate::commands::{Context, Exit};

/// Turns optimisation off, which would hide variables and reorder lines.
pub fn adjust(source: &mut Source) -> Result<()> {
    let is_native = source.language().is_none_or(|language| language.run == ["{binary}"]);
    ensure!(
        is_native,
        "--gdb is for a language that compiles to a program of its own, such as C++ or Rust"
    );
    let unoptimised =
        |flag: &String| flag.replace("-O1", "-O0").replace("opt-level=1", "opt-level=0");
    source.change_language(|language| Language {
        debug_flags: language.debug_flags.iter().map(unoptimised).collect(),
        ..language.clone()
    });
    Ok(())
}

/// `files` are the program's stdin and its folder. Without them it reads the keyboard.
pub fn open(context: &Context, solution: &Runnable, files: Option<[PathBuf; 2]>) -> Result<Exit> {
    let mut gdb =
        Command::new(which::which("gdb").context("--gdb needs `gdb`, which was not found")?);
    gdb.arg("-q").args(
        solution
            .source
            .path()
            .and_then(|path| path.parent())
            .into_iter()
            .flat_map(|folder| ["-d".as_ref(), folder]),
    );
    let variables =
        solution.command.env.iter().filter_map(|variable| variable.to_str()?.split_once('='));
    gdb.envs(variables.filter(|(name, _)| *name != "LANG"));
    // The debugger stops at an abort, and not at the exit with which a sanitizer would end.
    gdb.env("ASAN_OPTIONS", "detect_leaks=0:abort_on_error=1")
        .env("UBSAN_OPTIONS", "abort_on_error=1");
    let (program, arguments) =
        solution.command.words.split_first().context("the command is empty")?;
    let quoted = |word: &std::ffi::OsStr| {
        let word = word.to_str().context("gdb needs paths in UTF-8")?;
        // On Windows gdb reads the line itself, with no shell.
        Ok(if cfg!(windows) { format!("\"{word}\"") } else { shlex::try_quote(word)?.into_owned() })
    };
    let mut line = arguments.iter().map(|word| quoted(word)).collect::<Result<Vec<_>>>()?;
    if let Some([input, folder]) = &files {
        line.extend(["<".to_owned(), quoted(input.as_os_str())?]);
        gdb.current_dir(folder);
    }
    gdb.args(["-ex", &format!("set args {}", line.join(" "))]);

    let keyboard = if io::stdin().is_terminal() {
        Some(Stdio::inherit())
    } else {
        open_terminal(false).filter(|_| io::stderr().is_terminal()).map(Stdio::from)
    };
    match keyboard {
        Some(keyboard) => {
            context.console.inform("set breakpoints if you like, and type `run`");
            gdb.stdin(keyboard)
        }
        None => gdb.args(["-batch", "-ex", "run", "-ex", "backtrace"]),
    };
    run_in_foreground(gdb.arg(program), Some(solution.limits.memory)).context("cannot run gdb")?;
    Ok(Exit::Success)
}
