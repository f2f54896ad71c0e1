//! From the command line to a command, and from its result to an exit code.

mod args;
mod dispatch;
mod interrupt;

use std::env;
use std::ffi::OsString;
use std::io::ErrorKind;
use std::process::ExitCode;

use clap::{ColorChoice, CommandFactory, FromArgMatches};
use harness_report::{Console, ReproCommand, WALL_JUDGED};

use crate::commands::{Context, Exit};
use args::{Cli, CliCommand};
use dispatch::dispatch;

/// The printed command that reruns a failure must repeat these flags, or it would judge
/// differently.
const REPEATED_FLAGS: [&str; 13] = [
    "--group",
    "--local",
    "--tolerance",
    "--ignore-case",
    "--root",
    "--no-sandbox",
    "--generated-cases",
    "--debug",
    "--solution",
    "--command",
    "--time-limit",
    "--memory-limit",
    "--time-factor",
];

/// Runs the `harness` command with this process's arguments.
///
/// Call it before starting a thread or opening a file: the harness runs copies of its own binary
/// as supervisors, and those take the whole process over.
pub fn main() -> ExitCode {
    let mut words: Vec<OsString> = env::args_os().collect();
    // This comes before any other set-up, because a program's peak memory starts at its
    // supervisor's.
    if let Some(served) = harness_exec::supervise_if_asked(&words) {
        return served.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS);
    }

    if harness_exec::run_known_load_if_asked(&words) {
        return ExitCode::SUCCESS;
    }
    harness_exec::prepare_process();

    let grammar = Cli::command();
    let reserved: Vec<String> = grammar
        .get_subcommands()
        .map(clap::Command::get_name)
        .chain(["help"])
        .map(str::to_owned)
        .collect();
    if needs_run(&words, &grammar, &reserved) {
        words.insert(words.len().min(1), "run".into());
    }
    let matches = grammar.get_matches_from(words);
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let flags = matches.subcommand().map(|(_, given)| repeated_flags(given)).unwrap_or_default();

    let cancel = match interrupt::watch() {
        Ok(cancel) => cancel,
        Err(error) => {
            eprintln!("error: cannot watch for signals: {error}");
            return ExitCode::from(Exit::Error as u8);
        }
    };
    let colour = match cli.global.color {
        ColorChoice::Auto => anstream::ColorChoice::Auto,
        ColorChoice::Always => anstream::ColorChoice::Always,
        ColorChoice::Never => anstream::ColorChoice::Never,
    };
    let mut context = Context {
        root: cli.global.root,
        jobs: cli.global.jobs.map_or_else(
            || std::thread::available_parallelism().map_or(1, usize::from),
            usize::from,
        ),
        may_confine: !cli.global.no_sandbox,
        console: Console::new(colour, &cancel),
        cancel,
        repro: ReproCommand { program: own_name(), flags, reserved },
    };
    let command = cli.command.unwrap_or(CliCommand::Run(cli.run));
    // The others that judge say which clock they used in their own last line.
    let lacks_totals =
        matches!(command, CliCommand::Stress(_) | CliCommand::Growth(_) | CliCommand::Grade(_));
    let exit = dispatch(&mut context, command);
    if lacks_totals && harness_exec::has_judged_wall_time() {
        context.console.warn(WALL_JUDGED);
    }
    let exit = match exit {
        Ok(exit) => exit,
        Err(_) if context.cancel.is_set() => Exit::Interrupted,
        Err(error) => {
            context.console.end_stage();
            context.console.error(&format!("{error:#}"));
            Exit::Error
        }
    };
    ExitCode::from(match context.console.finish() {
        Some(error) if error.kind() != ErrorKind::BrokenPipe => {
            context.console.error(&format!("cannot write to stdout: {error}"));
            Exit::Error
        }
        _ => exit,
    } as u8)
}

/// Whether the first word after the global flags names no command, so that `run` is meant.
fn needs_run(words: &[OsString], grammar: &clap::Command, commands: &[String]) -> bool {
    // Each global flag as it can be spelled, and whether it takes a value.
    let global_flags: Vec<(String, bool)> = grammar
        .get_arguments()
        .filter(|flag| flag.is_global_set())
        .flat_map(|flag| {
            let long = flag.get_long().map(|long| format!("--{long}"));
            let short = flag.get_short().map(|short| format!("-{short}"));
            long.into_iter().chain(short).map(|name| (name, flag.get_action().takes_values()))
        })
        .collect();
    let mut words = words.iter().skip(1).map(|word| word.to_string_lossy());
    while let Some(word) = words.next() {
        let is_this_flag = |name: &str| {
            let has_value_attached = |rest: &str| rest.starts_with('=') || !name.starts_with("--");
            word.strip_prefix(name).is_some_and(|rest| rest.is_empty() || has_value_attached(rest))
        };
        match global_flags.iter().find(|(name, _)| is_this_flag(name)) {
            Some((name, true)) if *name == word => _ = words.next(),
            Some(_) => {}
            None if matches!(&*word, "-h" | "--help" | "-V" | "--version") => return false,
            None => return !commands.iter().any(|command| *command == word),
        }
    }
    true
}

/// Those of [`REPEATED_FLAGS`] that were given, with their values as they were typed.
fn repeated_flags(given: &clap::ArgMatches) -> Vec<(&'static str, Option<OsString>)> {
    let typed = |flag: &'static str| -> Vec<_> {
        let id = flag[2..].replace('-', "_");
        match given.try_get_one::<bool>(&id) {
            Ok(is_on) => is_on.filter(|&&is_on| is_on).map(|_| (flag, None)).into_iter().collect(),
            Err(_) => given
                .try_get_raw(&id)
                .into_iter()
                .flatten()
                .flatten()
                .map(|value| (flag, Some(value.to_owned())))
                .collect(),
        }
    };
    REPEATED_FLAGS.into_iter().flat_map(typed).collect()
}

/// What the user types to start the harness.
fn own_name() -> String {
    let is_under_cargo =
        env::var_os("CARGO_PKG_NAME").is_some_and(|package| package == env!("CARGO_PKG_NAME"));
    if is_under_cargo { "cargo run -p harness --" } else { "harness" }.to_owned()
}
