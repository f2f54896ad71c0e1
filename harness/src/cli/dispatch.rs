//! Turns each command's arguments into its options, and calls it.

use std::ffi::OsString;
use std::time::Duration;

use anyhow::Result;

use super::args::{Command, Format, JudgingArgs, RunArgs};
use crate::build::Profile;
use crate::commands::{self, Context, Exit, doctor, generate, growth, list, run, stress};
use crate::load::{Selection, Settings, SolutionChoice};
use crate::schedule;
use crate::stress::Budget;
use crate::text::name_of;

const STRESS_TIME: Duration = Duration::from_secs(10);

pub fn dispatch(context: &mut Context, command: Command) -> Result<Exit> {
    match command {
        Command::Run(args) => Ok(run::run(context, &run_options(args))),
        Command::List(args) => {
            let format = match args.format {
                Format::Human => list::Format::Human,
                Format::Json => list::Format::Json,
            };
            Ok(list::list(context, args.filters, format))
        }
        Command::Stress(args) => {
            let budget = Budget {
                first_seed: args.seed,
                runs: args.runs,
                duration: args.duration.or(args.runs.is_none().then_some(STRESS_TIME)),
            };
            stress::stress(
                context,
                &stress::Options {
                    wanted: selection(args.problem, args.judging),
                    budget,
                    saves: !args.no_save,
                    format: args.format.into(),
                },
            )
        }
        Command::Gen(args) => {
            let wanted =
                Selection { filters: args.problem.into_iter().collect(), ..Selection::default() };
            generate::generate(
                context,
                &generate::Options { wanted, seed: args.seed, size: args.size, save: args.save },
            )
        }
        Command::Growth(args) => growth::growth(
            context,
            &growth::Options {
                wanted: selection(args.problem, args.judging),
                format: args.format.into(),
            },
        ),
        Command::Doctor => doctor::doctor(context),
    }
}

impl From<Format> for commands::Format {
    fn from(format: Format) -> Self {
        match format {
            Format::Human => Self::Human,
            Format::Json => Self::Json,
        }
    }
}

fn selection(filters: impl IntoIterator<Item = OsString>, args: JudgingArgs) -> Selection {
    Selection {
        filters: filters.into_iter().collect(),
        solution: args
            .solution
            .map(SolutionChoice::Only)
            .or(args.command.map(SolutionChoice::Command))
            .unwrap_or_default(),
        cases: Vec::new(),
        flags: Settings {
            time_limit: args.time_limit,
            memory_limit: args.memory_limit,
            time_factor: args.time_factor,
            ..Settings::default()
        },
    }
}

fn run_options(args: RunArgs) -> run::Options {
    let mut selection = selection(args.filters, args.judging);
    selection.cases = args.cases.iter().map(name_of).collect();
    selection.flags.generated_cases = args.generated_cases;
    let format = match args.format {
        Format::Human => run::Format::Human,
        Format::Json => run::Format::Json,
    };
    let profile = if args.debug { Profile::Debug } else { Profile::Optimised };
    run::Options {
        selection,
        schedule: schedule::Options {
            fail_fast: args.fail_fast,
            allow_incomplete: args.allow_incomplete,
            profile,
        },
        format,
    }
}
