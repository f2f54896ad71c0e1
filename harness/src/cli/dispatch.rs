//! Turns each command's arguments into its options, and calls it.

use std::ffi::OsString;
use std::time::Duration;

use anyhow::Result;
use clap::CommandFactory;

use super::args::{
    Cli, Command, Format, JudgingArgs, ListFormat, OutputArgs, ReportFormat, RunArgs,
};
use crate::build::Profile;
use crate::commands::{
    self, Context, Exit, doctor, generate, growth, import, list, merge, publish, run, stress, watch,
};
use crate::import::ImportOptions;
use crate::load::{Selection, Settings, SolutionChoice};
use crate::schedule;
use crate::stress::SearchLimits;
use crate::text::name_of;

const STRESS_TIME: Duration = Duration::from_secs(10);

pub fn dispatch(context: &mut Context, command: Command) -> Result<Exit> {
    match command {
        Command::Run(args) => {
            context.console.is_in_workflow |= matches!(args.outputs.format, ReportFormat::Github);
            if args.watch {
                watch::watch(context, &run_options(args))
            } else {
                run::run(context, &run_options(args))
            }
        }
        Command::Merge(args) => {
            context.console.is_in_workflow |= matches!(args.outputs.format, ReportFormat::Github);
            merge::merge(context, &args.files, &outputs(args.outputs))
        }
        Command::New(args) => import::new(context, &args.name, args.lang.as_deref()),
        Command::Import(args) => {
            let choices = ImportOptions { name: args.name, language: args.lang };
            if args.listen {
                import::listen(context, args.port, &choices)
            } else {
                import::import(context, &args.files, &choices)
            }
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "harness", &mut script);
            context.console.print_data(&script);
            Ok(Exit::Success)
        }
        Command::List(args) => {
            let format = match args.format {
                ListFormat::Human => list::Format::Human,
                ListFormat::Markdown => list::Format::Markdown,
                ListFormat::Json => list::Format::Json,
            };
            Ok(list::list(context, args.filters, format))
        }
        Command::Stress(args) => {
            let limits = SearchLimits {
                first_seed: args.seed,
                runs: args.runs,
                duration: args.duration.or(args.runs.is_none().then_some(STRESS_TIME)),
            };
            stress::stress(
                context,
                &stress::Options {
                    wanted: selection(args.problem, args.judging),
                    limits,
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
                page: args.report,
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
    let profile = if args.debug { Profile::Debug } else { Profile::Optimised };
    let schedule = schedule::Options {
        fail_fast: args.fail_fast,
        allow_incomplete: args.allow_incomplete,
        reuses_passes: args.changed,
        profile,
    };
    run::Options { selection, schedule, shard: args.shard, outputs: outputs(args.outputs) }
}

fn outputs(args: OutputArgs) -> publish::Outputs {
    let format = match args.format {
        ReportFormat::Human => publish::Format::Human,
        ReportFormat::Json => publish::Format::Json,
        ReportFormat::Junit => publish::Format::Junit,
        ReportFormat::Github => publish::Format::Github,
        ReportFormat::Markdown => publish::Format::Markdown,
    };
    publish::Outputs { format, files: args.reports }
}
