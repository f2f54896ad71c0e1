//! The command line's grammar and help.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ColorChoice, Parser, Subcommand, ValueEnum, value_parser};

use crate::load::parse_case_count;
use crate::spec::Size;
use crate::units::{Bytes, parse_factor, parse_size, parse_time_limit};

const EXAMPLES: &str = "\
Examples:
  harness                                  judge every problem
  harness islands --case border-3          one case of the problems that match
  harness boj/1000 --solution mine.rs      a file from anywhere
  harness a-plus-b --command \"./a.out\"     a ready program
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
    pub command: Option<Command>,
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
    #[arg(short, long, global = true, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", ignore_case = true)]
    pub color: ColorChoice,
}

#[derive(Subcommand)]
pub enum Command {
    /// Judge solutions (the default)
    #[command(after_help = EXAMPLES)]
    Run(RunArgs),
    /// List problems with their cases, limits and solutions
    List(ListArgs),
    /// Search for an input on which a solution fails, and shrink it
    Stress(StressArgs),
    /// Print an input from input.spec or a generator, or save several as cases
    Gen(GenArgs),
    /// Measure how a solution's time and memory grow with the size of its input
    Growth(GrowthArgs),
    /// Show the compilers found, what is missing, and how each limit is enforced here
    Doctor,
}

#[derive(Args)]
pub struct RunArgs {
    /// A problem's name, a path, or part of a name
    #[arg(value_name = "FILTER")]
    pub filters: Vec<OsString>,
    #[command(flatten)]
    pub judging: JudgingArgs,
    /// Run only this case; repeatable
    #[arg(long = "case", value_name = "NAME")]
    pub cases: Vec<OsString>,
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
    /// What goes to stdout
    #[arg(long, default_value = "human", ignore_case = true)]
    pub format: Format,
}

#[derive(Args)]
pub struct ListArgs {
    /// A problem's name, a path, or part of a name
    #[arg(value_name = "FILTER")]
    pub filters: Vec<OsString>,
    /// What goes to stdout
    #[arg(long, default_value = "human", ignore_case = true)]
    pub format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Human,
    Json,
}

/// What is judged, and under which limits.
#[derive(Args)]
pub struct JudgingArgs {
    /// Judge only this solution; a file may be anywhere
    #[arg(long, value_name = "NAME|FILE")]
    pub solution: Option<OsString>,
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

#[derive(Args)]
pub struct StressArgs {
    /// A problem's name, a path, or part of a name
    pub problem: Option<OsString>,
    #[command(flatten)]
    pub judging: JudgingArgs,
    /// Stop after this many inputs
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..1 << 40))]
    pub runs: Option<u64>,
    /// Stop searching after this long [default: 10s, unless --runs is given]
    #[arg(long, value_name = "T", value_parser = parse_time_limit)]
    pub duration: Option<Duration>,
    /// The first seed
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub seed: u64,
    /// Do not add the counterexample to the problem's cases
    #[arg(long)]
    pub no_save: bool,
    /// What goes to stdout
    #[arg(long, default_value = "human", ignore_case = true)]
    pub format: Format,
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
    /// Add this many cases, from the smallest size to the largest, with the reference's answers
    #[arg(long, value_name = "COUNT", value_parser = value_parser!(u64).range(1..=10_000))]
    pub save: Option<u64>,
}

#[derive(Args)]
pub struct GrowthArgs {
    /// A problem's name, a path, or part of a name
    pub problem: Option<OsString>,
    #[command(flatten)]
    pub judging: JudgingArgs,
    /// What goes to stdout
    #[arg(long, default_value = "human", ignore_case = true)]
    pub format: Format,
}

fn parse_input_size(text: &str) -> Result<Size, String> {
    if text.eq_ignore_ascii_case("max") {
        Ok(Size::MAX)
    } else {
        text.parse()
            .map(Size::UpTo)
            .map_err(|_| format!("`{text}` is neither a whole number nor `max`"))
    }
}
