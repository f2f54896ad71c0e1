//! Turns each command's arguments into its options, and calls it.

use std::ffi::OsString;
use std::time::Duration;

use anyhow::Result;
use clap::CommandFactory;

use super::args::{Cli, CliCommand, JudgingArgs, OutputArgs, RunArgs};
use crate::build::Profile;
use crate::commands::{
    Context, Exit, doctor, generate, growth, import, list, merge, publish, run, stress, watch,
};
use crate::import::ImportOptions;
use crate::load::{Selection, Settings, SolutionChoice};
use crate::run::JudgeOptions;
use crate::stress::SearchLimits;
use crate::text::name_of;

const STRESS_TIME: Duration = Duration::from_secs(10);

pub fn dispatch(context: &mut Context, command: CliCommand) -> Result<Exit> {
    match command {
        CliCommand::Run(args) => {
            context.console.is_in_workflow |= args.outputs.format.writer().is_for_workflow;
            if args.watch {
                watch::watch(context, &run_options(args))
            } else {
                run::run(context, &run_options(args))
            }
        }
        CliCommand::Merge(args) => {
            context.console.is_in_workflow |= args.outputs.format.writer().is_for_workflow;
            merge::merge(context, &args.files, &outputs(args.outputs))
        }
        CliCommand::New(args) => import::new(context, &args.name, args.lang.as_deref()),
        CliCommand::Import(args) => {
            let choices = ImportOptions { name: args.name, language: args.lang };
            if args.listen {
                import::listen(context, args.port, &choices)
            } else {
                import::import(context, &args.files, &choices)
            }
        }
        CliCommand::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "harness", &mut script);
            context.console.print_data(&script);
            Ok(Exit::Success)
        }
        CliCommand::List(args) => Ok(list::list(context, args.filters, args.format)),
        CliCommand::Stress(args) => {
            let limits = SearchLimits {
                first_seed: args.seed,
                runs: args.runs,
                duration: args.duration.or(args.runs.is_none().then_some(STRESS_TIME)),
            };
            stress::stress(
                context,
                &stress::StressOptions {
                    wanted: selection(args.problem, args.judging),
                    limits,
                    saves: !args.no_save,
                    format: args.format,
                },
            )
        }
        CliCommand::Gen(args) => {
            let wanted =
                Selection { filters: args.problem.into_iter().collect(), ..Selection::default() };
            generate::generate(
                context,
                &generate::GenOptions { wanted, seed: args.seed, size: args.size, save: args.save },
            )
        }
        CliCommand::Growth(args) => growth::growth(
            context,
            &growth::GrowthOptions {
                page: args.report,
                wanted: selection(args.problem, args.judging),
                format: args.format,
            },
        ),
        CliCommand::Doctor { clear_cache: true } => doctor::clear_cache(context),
        CliCommand::Doctor { clear_cache: false } => doctor::doctor(context),
    }
}

fn selection(filters: impl IntoIterator<Item = OsString>, args: JudgingArgs) -> Selection {
    Selection {
        filters: filters.into_iter().collect(),
        solution: match args.command {
            Some(command) => SolutionChoice::Command(command),
            None if args.solution.is_empty() => SolutionChoice::All,
            None => SolutionChoice::Only(args.solution),
        },
        cases: Vec::new(),
        flags: Settings {
            time_limit: args.time_limit,
            memory_limit: args.memory_limit,
            time_factor: args.time_factor,
            ..Settings::default()
        },
    }
}

fn run_options(args: RunArgs) -> run::RunOptions {
    let mut selection = selection(args.filters, args.judging);
    selection.cases = args.cases.iter().map(name_of).collect();
    selection.flags.generated_cases = args.generated_cases;
    let profile = if args.debug { Profile::Debug } else { Profile::Optimised };
    let judging = JudgeOptions {
        fail_fast: args.fail_fast,
        allow_incomplete: args.allow_incomplete,
        reuses_passes: args.changed,
        profile,
    };
    run::RunOptions { selection, judging, shard: args.shard, outputs: outputs(args.outputs) }
}

fn outputs(args: OutputArgs) -> publish::Outputs {
    publish::Outputs { format: args.format, files: args.reports }
}
