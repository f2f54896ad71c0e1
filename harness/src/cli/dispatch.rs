//! Turns each command's arguments into its options, and calls it.

use std::ffi::OsString;

use anyhow::Result;
use clap::CommandFactory;
use harness_base::text::name_of;
use harness_engine::build::Profile;
use harness_engine::run::JudgeOptions;
use harness_engine::stress::SearchLimits;
use harness_load::import::ImportOptions;
use harness_load::{Quantity, Selection, Settings, SolutionChoice};

use super::args::{
    Cli, CliCommand, ComparingArgs, GenArgs, JudgingArgs, OutputArgs, RunArgs, SubmitArgs,
};
use crate::commands::{
    Context, Exit, bundle, doctor, generate, grade, growth, import, infer, list, merge, publish,
    run, stress, trial, watch,
};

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
        CliCommand::Try(args) => {
            let wanted = selection(args.problem, args.judging, &ComparingArgs::default());
            let options = trial::TryOptions {
                wanted: Selection { is_local: args.local, quantity: Quantity::OneSource, ..wanted },
                case: args.case,
                save: args.save,
                profile: profile(args.debug || args.gdb),
                opens_debugger: args.gdb,
            };
            trial::try_out(context, &options)
        }
        CliCommand::Bundle(args) => {
            let wanted = one_source(args.source);
            bundle::bundle(
                context,
                &bundle::BundleOptions {
                    wanted,
                    output: args.output,
                    copies: args.copy,
                    skips_cases: args.no_judge,
                },
            )
        }
        CliCommand::Submit(args) => bundle::submit(context, &one_source(args)),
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
        CliCommand::Grade(args) => {
            let judging = JudgingArgs { time_factor: args.time_factor, ..JudgingArgs::default() };
            let selection = selection(args.filters, judging, &ComparingArgs::default());
            grade::grade(
                context,
                &grade::GradeOptions {
                    folder: args.folder,
                    selection,
                    format: args.format,
                    files: args.reports,
                },
            )
        }
        CliCommand::List(args) => Ok(list::list(context, args.filters, args.format)),
        CliCommand::Stress(args) => {
            let limits = SearchLimits::new(args.seed, args.runs, args.duration);
            let wanted = selection(args.problem, args.judging, &args.comparing);
            stress::stress(
                context,
                &stress::StressOptions {
                    wanted: Selection {
                        is_local: args.local,
                        groups: Vec::from_iter(args.group),
                        ..wanted
                    },
                    limits,
                    case: args.case,
                    saving: match (args.save, args.no_save) {
                        (true, _) => stress::Saving::Always,
                        (_, true) => stress::Saving::Never,
                        _ => stress::Saving::UnlessItMayBeIllegal,
                    },
                    format: args.format,
                },
            )
        }
        CliCommand::Infer(args) => infer::infer(context, &one_problem(args.problem), args.save),
        CliCommand::Gen(GenArgs { problem, seed, size, save, large, folder, group }) => {
            let wanted = Selection { groups: Vec::from_iter(group), ..one_problem(problem) };
            generate::generate(
                context,
                &generate::GenOptions { wanted, seed, size, save, is_large: large, folder },
            )
        }
        CliCommand::Growth(args) => growth::growth(
            context,
            &growth::GrowthOptions {
                page: args.report,
                wanted: selection(args.problem, args.judging, &ComparingArgs::default()),
                format: args.format,
            },
        ),
        CliCommand::Doctor { clear_cache: true } => doctor::clear_cache(context),
        CliCommand::Doctor { clear_cache: false } => doctor::doctor(context),
    }
}

fn profile(is_debug: bool) -> Profile {
    if is_debug { Profile::Debug } else { Profile::Optimised }
}

fn one_problem(problem: Option<OsString>) -> Selection {
    Selection { filters: Vec::from_iter(problem), ..Selection::default() }
}

fn one_source(SubmitArgs { problem, solution, time_factor, comparing }: SubmitArgs) -> Selection {
    let judging =
        JudgingArgs { solution: Vec::from_iter(solution), time_factor, ..JudgingArgs::default() };
    Selection { quantity: Quantity::OneSource, ..selection(problem, judging, &comparing) }
}

fn selection(
    filters: impl IntoIterator<Item = OsString>,
    args: JudgingArgs,
    comparing: &ComparingArgs,
) -> Selection {
    Selection {
        filters: filters.into_iter().collect(),
        solution: match args.command {
            Some(command) => SolutionChoice::Command(command),
            None if args.solution.is_empty() => SolutionChoice::All,
            None => SolutionChoice::Only(args.solution),
        },

        flags: Settings {
            time_limit: args.time_limit,
            memory_limit: args.memory_limit,
            time_factor: args.time_factor,
            tolerance: comparing.tolerance,
            ignore_case: comparing.ignore_case.then_some(true),
            ..Settings::default()
        },
        ..Selection::default()
    }
}

fn run_options(args: RunArgs) -> run::RunOptions {
    let mut selection = selection(args.filters, args.judging, &args.comparing);
    (selection.is_local, selection.groups) = (args.local, args.groups);
    selection.cases = args.cases.iter().map(name_of).collect();
    selection.flags.generated_cases = args.generated_cases;

    let judging = JudgeOptions {
        fail_fast: args.fail_fast,
        allow_incomplete: args.allow_incomplete,
        reuses_passes: args.changed,
        headroom: args.headroom,
        profile: profile(args.debug),
        ..JudgeOptions::default()
    };
    let mut options =
        run::RunOptions { selection, judging, shard: args.shard, outputs: outputs(args.outputs) };
    options.set_verbose(args.verbose);
    options
}

fn outputs(args: OutputArgs) -> publish::Outputs {
    publish::Outputs { format: args.format, files: args.reports, is_verbose: false }
}
