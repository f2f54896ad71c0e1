//! Turns each command's arguments into its options, and calls it.

use std::ffi::OsString;

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;
use harness_base::text::name_of;
use harness_engine::build::Profile;
use harness_engine::run::JudgeOptions;
use harness_engine::stress::SearchLimits;
use harness_load::import::ImportOptions;
use harness_load::{Selection, Settings, SolutionChoice};
use harness_report::Format;

use super::args::{
    BundleArgs, Cli, CliCommand, ComparingArgs, GenArgs, GradeArgs, GrowthArgs, InferArgs,
    JudgingArgs, OutputArgs, RunArgs, SourceArgs, StressArgs, TryArgs,
};
use crate::commands::bundle::{BundleOptions, bundle};
use crate::commands::doctor::{self, doctor};
use crate::commands::generate::{GenOptions, generate};
use crate::commands::grade::{GradeOptions, grade};
use crate::commands::growth::{GrowthOptions, growth};
use crate::commands::import::{import_clipboard, import_files, listen, new_problem};
use crate::commands::infer::{InferOptions, infer};
use crate::commands::list::list;
use crate::commands::merge::merge;
use crate::commands::publish::Outputs;
use crate::commands::run::{RunOptions, run};
use crate::commands::stress::{Saving, StressOptions, stress};
use crate::commands::submit::submit;
use crate::commands::try_out::{TryOptions, try_out};
use crate::commands::watch::watch;
use crate::commands::{Context, Exit};

/// Runs the command, and returns its exit status. An error means that it could not do its job.
pub fn dispatch(context: &mut Context, command: CliCommand) -> Result<Exit> {
    match command {
        CliCommand::Run(args) => {
            adapt_console_to(args.outputs.format, context);
            if args.watch {
                watch(context, &run_options(args))
            } else {
                run(context, &run_options(args))
            }
        }
        CliCommand::Try(args) => try_out(context, &try_options(args)),
        CliCommand::Bundle(args) => bundle(context, &bundle_options(args)),
        CliCommand::Submit(args) => submit(context, &source_selection(args)),
        CliCommand::Grade(args) => grade(context, &grade_options(args)),
        CliCommand::List(args) => Ok(list(context, args.filters, args.format)),
        CliCommand::New(args) => new_problem(context, &args.name, args.lang.as_deref()),
        CliCommand::Import(args) => {
            let options = ImportOptions { name: args.name, language: args.lang };
            if args.listen {
                listen(context, args.port, &options)
            } else if args.clipboard {
                import_clipboard(context, &options)
            } else {
                import_files(context, &args.files, &options)
            }
        }
        CliCommand::Stress(args) => stress(context, &stress_options(args)),
        CliCommand::Infer(args) => infer(context, &infer_options(args)),
        CliCommand::Gen(args) => generate(context, &gen_options(args)),
        CliCommand::Growth(args) => growth(context, &growth_options(args)),
        CliCommand::Doctor { clear_cache: true } => doctor::clear_cache(context),
        CliCommand::Doctor { clear_cache: false } => doctor(context),
        CliCommand::Merge(args) => {
            adapt_console_to(args.outputs.format, context);
            merge(context, &args.files, &outputs(args.outputs))
        }
        CliCommand::Completions { shell } => {
            print_completions(context, shell);
            Ok(Exit::Success)
        }
    }
}

/// Tells the console if the format is one for a GitHub runner, which would obey any workflow command
/// in what is printed.
fn adapt_console_to(format: Format, context: &mut Context) {
    if format.writer().is_for_workflow {
        context.console.is_in_workflow = true;
    }
}

fn print_completions(context: &mut Context, shell: Shell) {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "harness", &mut script);
    context.console.print_data(&script);
}

fn run_options(args: RunArgs) -> RunOptions {
    let mut selection = selection(args.filters, args.judging, args.comparing);
    selection.is_local = args.local;
    selection.groups = args.groups;
    selection.cases = args.cases.iter().map(name_of).collect();
    selection.flags.generated_cases = args.generated_cases;

    let judging = JudgeOptions {
        fail_fast: args.fail_fast,
        allow_incomplete: args.allow_incomplete,
        reuses_passes: args.changed,
        headroom: args.headroom,
        profile: if args.debug { Profile::Debug } else { Profile::Optimised },
        ..JudgeOptions::default()
    };
    let mut options =
        RunOptions { selection, judging, shard: args.shard, outputs: outputs(args.outputs) };
    options.set_verbose(args.verbose);
    options
}

fn try_options(args: TryArgs) -> TryOptions {
    let mut selection = selection(as_list(args.problem), args.judging, ComparingArgs::default());
    selection.is_local = args.local;
    TryOptions {
        selection,
        case: args.case,
        save_as: args.save,
        profile: if args.debug || args.gdb { Profile::Debug } else { Profile::Optimised },
        opens_debugger: args.gdb,
    }
}

fn bundle_options(args: BundleArgs) -> BundleOptions {
    BundleOptions {
        selection: source_selection(args.source),
        output: args.output,
        copies: args.copy,
        skips_cases: args.no_judge,
    }
}

fn grade_options(args: GradeArgs) -> GradeOptions {
    let judging = JudgingArgs { time_factor: args.time_factor, ..JudgingArgs::default() };
    GradeOptions {
        entrants_folder: args.folder,
        selection: selection(args.filters, judging, ComparingArgs::default()),
        format: args.format,
        report_files: args.reports,
    }
}

fn stress_options(args: StressArgs) -> StressOptions {
    let mut selection = selection(as_list(args.problem), args.judging, args.comparing);
    selection.is_local = args.local;
    selection.groups = as_list(args.group);
    let saving = if args.save {
        Saving::Always
    } else if args.no_save {
        Saving::Never
    } else {
        Saving::UnlessItMayBeIllegal
    };
    StressOptions {
        selection,
        limits: SearchLimits::new(args.seed, args.runs, args.duration),
        case: args.case,
        uses_checked_builds: !args.no_checked_build,
        saving,
        format: args.format,
    }
}

fn infer_options(args: InferArgs) -> InferOptions {
    let selection = Selection { filters: as_list(args.problem), ..Selection::default() };
    InferOptions { selection, saves: args.save }
}

fn gen_options(args: GenArgs) -> GenOptions {
    let selection = Selection {
        filters: as_list(args.problem),
        groups: as_list(args.group),
        ..Selection::default()
    };
    GenOptions {
        selection,
        seed: args.seed,
        size: args.size,
        cases_to_save: args.save,
        is_large: args.large,
        folder: args.folder,
    }
}

fn growth_options(args: GrowthArgs) -> GrowthOptions {
    GrowthOptions {
        selection: selection(as_list(args.problem), args.judging, ComparingArgs::default()),
        format: args.format,
        page: args.report,
        saves: args.save,
    }
}

fn outputs(args: OutputArgs) -> Outputs {
    Outputs { format: args.format, files: args.reports, is_verbose: false }
}

/// Selects the one source that `bundle` or `submit` works on.
fn source_selection(args: SourceArgs) -> Selection {
    let judging = JudgingArgs {
        solution: as_list(args.solution),
        time_factor: args.time_factor,
        ..JudgingArgs::default()
    };
    selection(as_list(args.problem), judging, args.comparing)
}

/// Selects problems and solutions, with the settings that the flags override.
fn selection(filters: Vec<OsString>, judging: JudgingArgs, comparing: ComparingArgs) -> Selection {
    let solution = match judging.command {
        Some(command) => SolutionChoice::Command(command),
        None if judging.solution.is_empty() => SolutionChoice::All,
        None => SolutionChoice::Only(judging.solution),
    };
    let flags = Settings {
        time_limit: judging.time_limit,
        memory_limit: judging.memory_limit,
        time_factor: judging.time_factor,
        mode: comparing.compare,
        tolerance: comparing.tolerance,
        // Without the flag, the configuration files decide.
        ignore_case: if comparing.ignore_case { Some(true) } else { None },
        ..Settings::default()
    };
    Selection { filters, solution, flags, ..Selection::default() }
}

/// An optional argument as a list of one or none.
fn as_list<T>(argument: Option<T>) -> Vec<T> {
    argument.into_iter().collect()
}
