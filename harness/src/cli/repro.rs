//! What a report needs from the command line to print a command that shows a failure again.

use std::env;

use clap::ArgMatches;
use harness_report::{ReproCommand, ReproFlag};

/// The printed command must repeat these flags, or it would judge differently.
const REPEATED_FLAGS: [&str; 15] = [
    "--compare",
    "--group",
    "--local",
    "--tolerance",
    "--ignore-case",
    "--root",
    "--no-sandbox",
    "--generated-cases",
    "--debug",
    "--no-checked-build",
    "--solution",
    "--command",
    "--time-limit",
    "--memory-limit",
    "--time-factor",
];

/// The parts that all printed commands share. `command_names` are the words that would be read as a
/// command, and not as a problem's name.
pub fn repro_command(matches: &ArgMatches, command_names: Vec<String>) -> ReproCommand {
    let flags = match matches.subcommand() {
        Some((_, command_matches)) => flags_to_repeat(command_matches),
        None => Vec::new(),
    };
    ReproCommand { program: program_as_typed().to_owned(), flags, reserved: command_names }
}

/// Those of [`REPEATED_FLAGS`] that were given. A flag that was given several values is here once for
/// each.
fn flags_to_repeat(matches: &ArgMatches) -> Vec<ReproFlag> {
    let mut flags = Vec::new();
    for name in REPEATED_FLAGS {
        // Clap knows `--time-limit` as `time_limit`.
        let id = name.trim_start_matches('-').replace('-', "_");
        if let Ok(switch) = matches.try_get_one::<bool>(&id) {
            if switch == Some(&true) {
                flags.push(ReproFlag { name, value: None });
            }
        } else if let Ok(Some(values)) = matches.try_get_raw(&id) {
            for value in values {
                flags.push(ReproFlag { name, value: Some(value.to_owned()) });
            }
        }
    }
    flags
}

/// What the user types to start the harness.
fn program_as_typed() -> &'static str {
    // `cargo run` tells a program the name of its package.
    let is_under_cargo =
        env::var_os("CARGO_PKG_NAME").is_some_and(|package| package == env!("CARGO_PKG_NAME"));
    if is_under_cargo { "cargo run -p harness --" } else { "harness" }
}
