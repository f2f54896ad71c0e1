//! The command line's grammar and help.
//!
//! The doc comment of each field and each command is its text in `--help`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ColorChoice, Parser, Subcommand, value_parser};
use harness_base::units::{Bytes, parse_factor, parse_size, parse_time_limit};
use harness_compare::{Mode, Tolerance};
use harness_load::{parse_case_count, parse_mode, parse_tolerance};
use harness_report::Format;
use harness_spec::Size;

use super::values::{format_parser, parse_input_size, parse_shard};
use crate::commands::run::ShardChoice;

/// The largest `--jobs`.
const MOST_JOBS: i64 = 1024;
/// `stress --runs` must be below this.
const RUNS_BOUND: u64 = 1 << 40;
/// The largest `gen --save`.
const MOST_SAVED_CASES: u64 = 10_000;

const EXAMPLES: &str = "\
Examples:
  harness                                  judge every problem
  harness islands --case border-3          one case of the problems that match
  harness boj/1000 --solution mine.rs      a file from anywhere
  harness a-plus-b --command \"./a.out\"     a ready program
  harness try a.cpp                        build one file, and run it on what you type
  harness bundle a --copy                  one file for the judge, on the clipboard
  harness --root ~/practice --format json  another folder, for a script

Exit status:
  0    everything got the verdict expected of it
  1    some solution did not
  2    something could not be judged
  130  interrupted";

/// A local online judge: builds solutions, runs them on their cases under time and memory
/// limits, and explains what fails.
#[derive(Parser)]
#[command(name = "harness", version, after_help = EXAMPLES, args_override_self = true)]
#[command(
    override_usage = "harness [run] [OPTIONS] [FILTER]...\n       harness <COMMAND> [OPTIONS]"
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<CliCommand>,
    // `run` is the default command, so `harness --help` lists its flags too.
    #[command(flatten)]
    pub run: RunArgs,
    #[command(flatten)]
    pub global: GlobalArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Options of every command")]
pub struct GlobalArgs {
    /// The folder to work in [default: the nearest with harness.toml, or with problems/ and Cargo.toml]
    #[arg(long, global = true, value_name = "DIR")]
    pub root: Option<PathBuf>,
    /// How many programs to run at once [default: the available cores]
    #[arg(short, long, global = true, value_name = "N")]
    #[arg(value_parser = value_parser!(u16).range(1..=MOST_JOBS))]
    pub jobs: Option<u16>,
    /// Let programs write anywhere, open connections and signal other processes
    #[arg(long, global = true)]
    pub no_sandbox: bool,
    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", ignore_case = true)]
    pub color: ColorChoice,
}

#[derive(Subcommand)]
pub enum CliCommand {
    /// Judge solutions (the default)
    #[command(after_help = EXAMPLES)]
    Run(RunArgs),
    /// Run one solution on what is piped or typed, with no verdict
    Try(TryArgs),
    /// Print a solution as one file that needs none of your others, after checking that file
    Bundle(BundleArgs),
    /// Judge and bundle a solution, and hand it to your `submit-command` if it passes
    Submit(SourceArgs),
    /// Give the score table of a folder of entrants
    Grade(GradeArgs),
    /// List problems with their cases, limits and solutions
    List(ListArgs),
    /// Make a problem's folder, with an empty case and a solution to fill in
    New(NewArgs),
    /// Add problems from a statement, from a file, or from the browser
    Import(ImportArgs),
    /// Search for an input on which a solution fails, and shrink it
    Stress(StressArgs),
    /// Work out an input.spec from the stored inputs and the statement's constraints
    Infer(InferArgs),
    /// Print an input from a spec or a generator, or save several as cases
    Gen(GenArgs),
    /// Measure how a solution's time and memory grow with the size of its input
    Growth(GrowthArgs),
    /// Show which compilers work, what is missing, and how each limit is enforced here
    Doctor {
        /// Empty the cache instead
        #[arg(long)]
        clear_cache: bool,
    },
    /// Join the reports of a run's shards
    Merge(MergeArgs),
    /// Print a script that completes commands and flags in a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct RunArgs {
    /// A problem's name, a path, or part of a name
    #[arg(value_name = "FILTER")]
    pub filters: Vec<OsString>,
    #[command(flatten)]
    pub judging: JudgingArgs,
    #[command(flatten)]
    pub comparing: ComparingArgs,
    /// Run only this case, or those that match a pattern such as 'small/*', and show its stderr; repeatable
    #[arg(long = "case", value_name = "NAME|GLOB")]
    pub cases: Vec<OsString>,
    /// Run only the cases of this subtask or group; repeatable
    #[arg(id = "group", long, value_name = "NAME")]
    pub groups: Vec<String>,
    /// Let slow solutions run on past the time limit, and show which limits separate them from the accepted ones
    #[arg(long, conflicts_with_all = ["debug", "fail_fast"])]
    pub headroom: bool,
    /// Show every case's input, output and stderr
    #[arg(short, long)]
    pub verbose: bool,
    /// Define LOCAL, and not ONLINE_JUDGE
    #[arg(long)]
    pub local: bool,
    /// How many cases each generator gives [default: 0, or 100 in a testcase.ac folder]
    #[arg(long, value_name = "N", value_parser = parse_case_count)]
    pub generated_cases: Option<u64>,
    /// Build with overflow checks, sanitizers and backtraces, and relax the limits
    #[arg(long)]
    pub debug: bool,
    /// Stop at the first failure
    #[arg(long)]
    pub fail_fast: bool,
    /// Skip problems that lack cases, answers, a solution or a compiler
    #[arg(long)]
    pub allow_incomplete: bool,
    /// Reuse a pass when nothing that it depends on has changed
    #[arg(long)]
    pub changed: bool,
    /// Judge again on every save
    #[arg(long, conflicts_with = "shard")]
    pub watch: bool,
    /// Judge only a stable share of the problems; I counts from 1
    #[arg(long, value_name = "I/N", value_parser = parse_shard)]
    pub shard: Option<ShardChoice>,
    #[command(flatten)]
    pub outputs: OutputArgs,
}

#[derive(Args)]
pub struct GradeArgs {
    /// The folder of the entrants' folders, each with a PROBLEM.EXT for each problem
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,
    /// A problem's name, a path, or part of a name
    #[arg(value_name = "FILTER")]
    pub filters: Vec<OsString>,
    /// Multiply every time limit, for a slow machine
    #[arg(long, value_name = "F", value_parser = parse_factor)]
    pub time_factor: Option<f64>,
    /// What goes to stdout
    #[arg(long, default_value = "human", ignore_case = true)]
    #[arg(value_parser = format_parser(|writer| writer.grade.is_some()))]
    pub format: Format,
    /// Also write the table as .csv, .html or .json; repeatable
    #[arg(long = "report", value_name = "FILE")]
    pub reports: Vec<PathBuf>,
}

#[derive(Args)]
pub struct ListArgs {
    /// A problem's name, a path, or part of a name
    #[arg(value_name = "FILTER")]
    pub filters: Vec<OsString>,
    /// What goes to stdout
    #[arg(long, default_value = "human", ignore_case = true)]
    #[arg(value_parser = format_parser(|writer| writer.list.is_some()))]
    pub format: Format,
}

#[derive(Args)]
pub struct TryArgs {
    /// A problem, or a source file anywhere [default: the current folder's problem]
    #[arg(value_name = "PROBLEM|FILE")]
    pub problem: Option<OsString>,
    #[command(flatten)]
    pub judging: JudgingArgs,
    /// Run on this case's input, and not on stdin
    #[arg(long, value_name = "NAME")]
    pub case: Option<String>,
    /// Keep the input and the output as a new case; at a terminal, ask first whether the output is right
    #[arg(long, value_name = "NAME")]
    pub save: Option<String>,
    /// Open the debug build in gdb, on that input
    #[arg(long, conflicts_with = "save")]
    pub gdb: bool,
    /// Build with overflow checks, sanitizers and backtraces, and relax the limits
    #[arg(long)]
    pub debug: bool,
    /// Define LOCAL, and not ONLINE_JUDGE
    #[arg(long)]
    pub local: bool,
}

/// The one source that `bundle` and `submit` work on, and how it is judged.
#[derive(Args)]
pub struct SourceArgs {
    /// A problem, or a source file anywhere [default: the current folder's problem]
    #[arg(value_name = "PROBLEM|FILE")]
    pub problem: Option<OsString>,
    /// The solution, if the problem has several
    #[arg(long, value_name = "NAME|FILE")]
    pub solution: Option<OsString>,
    /// Multiply every time limit, for a slow machine
    #[arg(long, value_name = "F", value_parser = parse_factor)]
    pub time_factor: Option<f64>,
    #[command(flatten)]
    pub comparing: ComparingArgs,
}

#[derive(Args)]
pub struct BundleArgs {
    #[command(flatten)]
    pub source: SourceArgs,
    /// Write it to this file instead; only an earlier, unedited bundle is overwritten
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Put it on the clipboard instead, also over SSH
    #[arg(long)]
    pub copy: bool,
    /// Only build it, for a problem whose cases have other right answers too
    #[arg(long)]
    pub no_judge: bool,
}

#[derive(Args)]
pub struct StressArgs {
    /// A problem's name, a path, or part of a name
    pub problem: Option<OsString>,
    #[command(flatten)]
    pub judging: JudgingArgs,
    #[command(flatten)]
    pub comparing: ComparingArgs,
    /// Define LOCAL, and not ONLINE_JUDGE
    #[arg(long)]
    pub local: bool,
    /// Search among the inputs of this subtask or group
    #[arg(long, value_name = "NAME")]
    pub group: Option<String>,
    /// Stop after this many seeds that give a new input
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..RUNS_BOUND))]
    pub runs: Option<u64>,
    /// End within this time [default: search for 10s, unless --runs is given]
    #[arg(long, value_name = "T", value_parser = parse_time_limit)]
    pub duration: Option<Duration>,
    /// The first seed
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub seed: u64,
    /// Do not also run a build with sanitizers and overflow checks
    #[arg(long)]
    pub no_checked_build: bool,
    /// Do not add the counterexample to the problem's cases
    #[arg(long)]
    pub no_save: bool,
    /// Add it even if no validator or exact spec has accepted it
    #[arg(long, conflicts_with = "no_save")]
    pub save: bool,
    /// Shrink this stored case, which fails, instead of searching
    #[arg(long, value_name = "NAME", conflicts_with_all = ["runs", "duration", "seed"])]
    pub case: Option<String>,
    /// What goes to stdout
    #[arg(long, default_value = "human", ignore_case = true)]
    #[arg(value_parser = format_parser(|writer| writer.stress.is_some()))]
    pub format: Format,
}

#[derive(Args)]
pub struct InferArgs {
    /// A problem's name, a path, or part of a name
    pub problem: Option<OsString>,
    /// Write it to the problem's input.spec instead of printing it
    #[arg(long)]
    pub save: bool,
}

#[derive(Args)]
pub struct GenArgs {
    /// A problem's name, a path, or part of a name
    pub problem: Option<OsString>,
    /// The same seed always gives the same input
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub seed: u64,
    /// The most that any count or length may be; `max` sets each to its upper bound [default: 10, or max with --save]
    #[arg(long, value_name = "N|max", value_parser = parse_input_size)]
    pub size: Option<Size>,
    /// Add this many cases, from the smallest size to the largest, with the answers of any reference
    #[arg(long, value_name = "COUNT", value_parser = value_parser!(u64).range(1..=MOST_SAVED_CASES))]
    pub save: Option<u64>,
    /// Give every saved case the largest size
    #[arg(long, requires = "save")]
    pub large: bool,
    /// The folder for the saved cases, among those of the problem's cases, such as `large`
    #[arg(long, value_name = "NAME", requires = "save")]
    pub folder: Option<String>,
    /// Make inputs for this subtask or group, and save them in its folder
    #[arg(long, value_name = "NAME", conflicts_with = "folder")]
    pub group: Option<String>,
}

#[derive(Args)]
pub struct GrowthArgs {
    /// A problem's name, a path, or part of a name
    pub problem: Option<OsString>,
    #[command(flatten)]
    pub judging: JudgingArgs,
    /// Add the largest input of the slowest shape to the cases
    #[arg(long)]
    pub save: bool,
    /// Also write the plots as a page
    #[arg(long, value_name = "FILE.html")]
    pub report: Option<PathBuf>,
    /// What goes to stdout
    #[arg(long, default_value = "human", ignore_case = true)]
    #[arg(value_parser = format_parser(|writer| writer.growth.is_some()))]
    pub format: Format,
}

#[derive(Args)]
pub struct NewArgs {
    /// Such as a-plus-b or boj/1000
    pub name: String,
    /// The solution's language [default: `default-language` in harness.toml, or rust]
    #[arg(long, value_name = "L")]
    pub lang: Option<String>,
}

#[derive(Args)]
pub struct ImportArgs {
    /// A statement (.txt, .md, .html, a source that opens with one, or - for stdin), a Competitive
    /// Companion .json, a .zip of tests or a package, a CPH .prob or a cargo-compete .yml
    #[arg(value_name = "FILE", required_unless_present_any = ["listen", "clipboard"])]
    pub files: Vec<PathBuf>,
    /// Import the statement that is on the clipboard
    #[arg(long, conflicts_with_all = ["files", "listen"])]
    pub clipboard: bool,
    /// Receive problems from the Competitive Companion browser extension, until Ctrl-C
    #[arg(long, conflicts_with_all = ["files", "name"])]
    pub listen: bool,
    /// [default: the first free one of those that the extension uses]
    #[arg(long, value_name = "P", requires = "listen")]
    pub port: Option<u16>,
    /// The problem's name [default: from its link or its title, or the file's name]
    #[arg(long)]
    pub name: Option<String>,
    /// The language of a new problem's solution
    #[arg(long, value_name = "L")]
    pub lang: Option<String>,
}

#[derive(Args)]
pub struct MergeArgs {
    /// The JSON reports of all the shards of a run
    #[arg(value_name = "REPORT.json", required = true)]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub outputs: OutputArgs,
}

/// What is judged, and under which limits.
#[derive(Args, Default)]
pub struct JudgingArgs {
    /// Judge only this solution; a file may be anywhere; repeatable
    #[arg(long, value_name = "NAME|FILE")]
    pub solution: Vec<OsString>,
    /// Judge a ready program instead
    #[arg(long, value_name = "CMD", conflicts_with = "solution")]
    pub command: Option<String>,
    /// CPU time for each case, such as 2s or 500ms [default: 1s]
    #[arg(long, value_name = "T", value_parser = parse_time_limit)]
    pub time_limit: Option<Duration>,
    /// Peak memory for each case, such as 512MB [default: 256MB]
    #[arg(long, value_name = "M", value_parser = parse_size)]
    pub memory_limit: Option<Bytes>,
    /// Multiply every time limit, for a slow machine
    #[arg(long, value_name = "F", value_parser = parse_factor)]
    pub time_factor: Option<f64>,
}

/// When an output counts as right.
#[derive(Args, Default)]
pub struct ComparingArgs {
    /// Compare outputs as lines, tokens, json or exact bytes
    #[arg(long, value_name = "HOW", value_parser = parse_mode)]
    pub compare: Option<Mode>,
    /// Accept numbers within this absolute or relative error, such as 1e-6
    #[arg(long, value_name = "E", value_parser = parse_tolerance)]
    // The inner `None` is a value that turns a tolerance off. The full path stops clap from reading
    // `Option<Option<_>>` as a flag whose value may be left out.
    pub tolerance: Option<std::option::Option<Tolerance>>,
    /// Accept any letter case
    #[arg(long)]
    pub ignore_case: bool,
}

/// Where the report of a run goes.
#[derive(Args)]
pub struct OutputArgs {
    /// What goes to stdout
    #[arg(long, default_value = "human", ignore_case = true)]
    #[arg(value_parser = format_parser(|writer| writer.run.is_some()))]
    pub format: Format,
    /// Also write a .json, .xml (JUnit), .md or .html report; repeatable
    #[arg(long = "report", value_name = "FILE")]
    pub reports: Vec<PathBuf>,
}
