//! Works out the row by which an online judge would build and run a bundle.
//!
//! It is the built-in row, with the user's own compiler and runtime, their version of the language and
//! their `judge-flags`. A row whose commands are of another kind is all that is known of its judge, so
//! it stays as it is written, but for what plainly belongs to this machine.

use std::path::Path;

use harness_model::Language;

use super::environment::{USERS_SETTINGS, users_settings};
use super::library_path;
use super::tool_family::{ToolFamily, program_name};

/// The flags that choose a version of a language or of its standard library. They are taken to say
/// which of the judge's compilers the user submits to.
const VERSION_FLAGS: [&str; 13] = [
    "-std",
    "--std",
    "-stdlib",
    "--edition",
    "--release",
    "-source",
    "--source",
    "-target",
    "--target",
    "--lib",
    "-language-version",
    "-langversion",
    "/langversion",
];
/// The flags by which most compilers are given a macro, a header or a folder of code.
const LOCAL_FLAGS: [&str; 7] =
    ["-D", "-I", "-include", "-imacros", "-iquote", "-isystem", "-idirafter"];
/// More such flags of C and C++. In other languages, unrelated flags begin with these letters.
const LOCAL_FLAGS_OF_C: [&str; 3] = ["-U", "-l", "-L"];
const JUDGES_DEFINE: &str = "-DONLINE_JUDGE";

/// The judge's row for a source whose row is `own`. `default` is the built-in row for such sources.
/// The limits of `own` are kept.
pub fn judges_row(own: &Language, default: Option<&Language>) -> Language {
    let mut row = match default {
        Some(default) if has_same_tools(own, default) => default_with_tools_of(own, default),
        _ => as_written(own, default),
    };
    row.add_flags(&own.judge_flags);
    row.is_judges = true;
    row
}

/// The words of the user's row that the judge's row lacks, and the names of the user's variables that
/// its compiler does not get.
pub fn left_out_for_judge<'a>(own: &'a Language, judges: &Language) -> Vec<&'a str> {
    let kept = [&judges.compile[..], &judges.run, &judges.env].concat();
    let mut left_out = Vec::new();
    for word in own.compile.iter().chain(&own.run).chain(&own.env) {
        if !kept.contains(word) {
            left_out.push(word.as_str());
        }
    }
    left_out.extend(users_settings());
    left_out
}

/// Whether the default commands would work with the user's programs, as with `clang++` for `g++`.
fn has_same_tools(own: &Language, default: &Language) -> bool {
    // A script needs no syntax check.
    let skips_check = own.compile.is_empty() && default.runs_its_source();
    let has_same_compiler = skips_check || begin_alike(&own.compile, &default.compile);
    has_same_compiler && begin_alike(&own.run, &default.run)
}

/// Whether two commands begin with the same program, or with two of one family.
fn begin_alike(command: &[String], other: &[String]) -> bool {
    let Some(program) = command.first().map(Path::new) else { return false };
    let Some(other_program) = other.first().map(Path::new) else { return false };
    match ToolFamily::of(program) {
        ToolFamily::Other => program_name(program) == program_name(other_program),
        family => family == ToolFamily::of(other_program),
    }
}

fn default_with_tools_of(own: &Language, default: &Language) -> Language {
    let mut row = own.clone();
    row.copy_as = default.copy_as.clone();
    row.compile_is_self_contained = default.compile_is_self_contained && own.judge_flags.is_empty();
    row.run_is_self_contained = default.run_is_self_contained;
    row.run = default.run.clone();
    row.run[0] = own.run[0].clone();

    row.env = default.env.clone();
    // A compiler of the user's may need these to find its own standard library.
    let loader_variables =
        own.env.iter().filter(|variable| library_path::is_variable(name_of(variable).as_ref()));
    row.env.extend(loader_variables.cloned());

    if !own.compile.is_empty() {
        row.compile = default.compile.clone();
        row.compile[0] = own.compile[0].clone();
        let mut own_command = own.compile.clone();
        remove_last_run(&mut own_command, &own.judge_flags);
        let own_versions = split(&own_command, version_flag_in).flags;
        let default_command = split(&row.compile, version_flag_in);
        // An unchanged command shares its precompiled header with the source's.
        if own_versions != default_command.flags {
            row.compile = default_command.others;
            row.add_flags(&own_versions);
        }
    }
    row
}

fn as_written(own: &Language, default: Option<&Language>) -> Language {
    let is_c_or_cpp = own.has_any_extension(&["c", "cpp"]);
    let mut local_flags = LOCAL_FLAGS.to_vec();
    if is_c_or_cpp {
        local_flags.extend(LOCAL_FLAGS_OF_C);
    }
    let local_flag_in = |word: &str| {
        let is_default = default.is_some_and(|row| row.compile.iter().any(|own| own == word));
        if is_default || word.starts_with(JUDGES_DEFINE) {
            return None;
        }
        let value = local_flags.iter().find_map(|flag| word.strip_prefix(flag))?;
        Some(if value.is_empty() { Value::InNextWord } else { Value::Attached })
    };

    let mut row = own.clone();
    remove_last_run(&mut row.compile, &own.own_flags);
    remove_last_run(&mut row.compile, &own.judge_flags);
    row.compile = split(&row.compile, local_flag_in).others;
    row.add_flags(&split(&own.own_flags, version_flag_in).flags);
    let has_define = row.compile.iter().any(|word| word.starts_with(JUDGES_DEFINE));
    if is_c_or_cpp && !row.compile.is_empty() && !has_define {
        row.add_flags(&[JUDGES_DEFINE.to_owned()]);
    }
    row.env.retain(|variable| {
        let name = name_of(variable);
        name != "LOCAL" && !USERS_SETTINGS.contains(&name)
    });
    row
}

/// Where a flag has its value.
#[derive(PartialEq)]
enum Value {
    /// As in `-Ilibrary` or `-std=c++17`.
    Attached,
    /// As in `-I library`.
    InNextWord,
}

/// A command in two parts.
#[derive(Default)]
struct SplitCommand {
    /// The flags of some kind, with their values.
    flags: Vec<String>,
    others: Vec<String>,
}

/// Takes from a command the flags for which `flag_in` tells where the value is.
fn split(command: &[String], flag_in: impl Fn(&str) -> Option<Value>) -> SplitCommand {
    let mut parts = SplitCommand::default();
    let mut words = command.iter();
    while let Some(word) = words.next() {
        let Some(value) = flag_in(word) else {
            parts.others.push(word.clone());
            continue;
        };
        parts.flags.push(word.clone());
        if value == Value::InNextWord {
            parts.flags.extend(words.next().cloned());
        }
    }
    parts
}

fn version_flag_in(word: &str) -> Option<Value> {
    match word.split_once(['=', ':']) {
        Some((name, _)) if VERSION_FLAGS.contains(&name) => Some(Value::Attached),
        None if VERSION_FLAGS.contains(&word) => Some(Value::InNextWord),
        _ => None,
    }
}

/// Removes these words from the last place where they stand together in a command.
fn remove_last_run(command: &mut Vec<String>, words: &[String]) {
    if !words.is_empty()
        && let Some(start) = command.windows(words.len()).rposition(|run| run == words)
    {
        command.drain(start..start + words.len());
    }
}

/// `NAME` for `NAME=value`.
fn name_of(variable: &str) -> &str {
    variable.split_once('=').map_or(variable, |(name, _)| name)
}
