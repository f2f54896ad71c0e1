//! From the command line to a command, and from its result to an exit code.

mod args;
mod default_command;
mod dispatch;
mod interrupt;
mod repro;
mod values;

use std::ffi::OsString;
use std::io::ErrorKind;
use std::process::ExitCode;
use std::{env, thread};

use clap::{ColorChoice, CommandFactory, FromArgMatches};
use harness_base::Cancel;
use harness_report::{Console, ReproCommand, WALL_JUDGED};

use crate::commands::{Context, Exit};
use args::{Cli, CliCommand, GlobalArgs};
use dispatch::dispatch;

/// Runs the `harness` command with this process's arguments.
///
/// Call it before starting a thread or opening a file: the harness runs copies of its own binary
/// as supervisors, and those take the whole process over.
pub fn main() -> ExitCode {
    let words: Vec<OsString> = env::args_os().collect();
    // A supervisor is a copy of this binary that starts programs and measures them. It must skip all
    // other set-up, because a program's peak memory starts at its supervisor's.
    match harness_exec::supervise_if_asked(&words) {
        Some(Ok(())) => return ExitCode::SUCCESS,
        Some(Err(_)) => return ExitCode::FAILURE,
        None => {}
    }
    // `doctor` runs a copy of this binary as a program whose time and memory are known.
    if harness_exec::run_known_load_if_asked(&words) {
        return ExitCode::SUCCESS;
    }
    harness_exec::prepare_process();

    let exit = run_command_line(words);
    ExitCode::from(exit as u8)
}

/// Parses the arguments and runs the command. After `--help` or a usage error, the process exits.
fn run_command_line(mut words: Vec<OsString>) -> Exit {
    let grammar = Cli::command();
    let command_names = default_command::command_names(&grammar);
    default_command::insert_run_if_meant(&mut words, &grammar, &command_names);
    let matches = grammar.get_matches_from(words);
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let repro = repro::repro_command(&matches, command_names);

    let cancel = match interrupt::cancel_with_deadline() {
        Ok(cancel) => cancel,
        Err(error) => {
            eprintln!("error: cannot watch for signals: {error}");
            return Exit::Error;
        }
    };
    let mut context = new_context(cli.global, cancel, repro);
    let command = cli.command.unwrap_or(CliCommand::Run(cli.run));
    let exit = run_command(&mut context, command);

    match context.console.finish() {
        // A reader such as `head` may close the pipe as soon as it has seen enough.
        Some(error) if error.kind() != ErrorKind::BrokenPipe => {
            context.console.error(&format!("cannot write to stdout: {error}"));
            Exit::Error
        }
        _ => exit,
    }
}

fn new_context(global: GlobalArgs, cancel: Cancel, repro: ReproCommand) -> Context {
    let colour = match global.color {
        ColorChoice::Auto => anstream::ColorChoice::Auto,
        ColorChoice::Always => anstream::ColorChoice::Always,
        ColorChoice::Never => anstream::ColorChoice::Never,
    };
    let jobs = match global.jobs {
        Some(jobs) => usize::from(jobs),
        None => thread::available_parallelism().map_or(1, usize::from),
    };
    Context {
        named_root: global.root,
        jobs,
        may_confine: !global.no_sandbox,
        console: Console::new(colour, &cancel),
        cancel,
        repro,
    }
}

/// Runs a command, and prints its error if it ends with one.
fn run_command(context: &mut Context, command: CliCommand) -> Exit {
    // Where the system does not tell CPU time, wall time is judged in its place, and the user must
    // know. The other commands that judge say so in their own last line.
    let needs_clock_warning =
        matches!(command, CliCommand::Stress(_) | CliCommand::Growth(_) | CliCommand::Grade(_));
    let result = dispatch(context, command);
    if needs_clock_warning && harness_exec::has_judged_wall_time() {
        context.console.warn(WALL_JUDGED);
    }

    match result {
        Ok(exit) => exit,
        Err(_) if context.cancel.is_set() => Exit::Interrupted,
        Err(error) => {
            context.console.end_stage();
            context.show_error(&error);
            Exit::Error
        }
    }
}
