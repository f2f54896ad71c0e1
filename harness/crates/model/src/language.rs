//! One *row* of the language table, which is the list of the built-in languages and of those under
//! `[languages]` in `harness.toml`.

use std::time::Duration;

use harness_base::units::{Bytes, Factor};

/// How to build and run one language's sources. Commands are words with `{placeholders}`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Language {
    /// The row's name in the language table.
    pub name: String,
    /// The extensions of its sources, in lower case and without the dot.
    pub extensions: Vec<String>,
    /// The name to compile a copy under, for a compiler that cares about it.
    pub copy_as: Option<String>,
    /// The command that compiles a source. It is empty when there is nothing to do before running.
    pub compile: Vec<String>,
    /// The words of `compile` that the `flags` of `harness.toml` added.
    pub own_flags: Vec<String>,
    /// The words of `compile` that the `judge-flags` of `harness.toml` added.
    pub judge_flags: Vec<String>,
    /// The command that runs the program.
    pub run: Vec<String>,
    /// The environment variables that the program runs with, each as `NAME=value`.
    pub env: Vec<String>,
    /// What is added to `compile` under `--debug`.
    pub debug_flags: Vec<String>,
    /// What is added to `env` under `--debug`.
    pub debug_env: Vec<String>,
    /// Whether `compile` is known to read no file of the user's but the source and its companions.
    /// If it is not, and cannot report what it reads, its results are never reused.
    pub compile_is_self_contained: bool,
    /// Whether `run` is known to read no file of the user's but the source and its companions.
    pub run_is_self_contained: bool,
    /// What the problem's time limit is multiplied by.
    pub time_factor: Option<Factor>,
    /// What is added to the time limit after that.
    pub extra_time: Duration,
    /// What the problem's memory limit is multiplied by. Only a site's rules set this.
    pub memory_factor: Option<Factor>,
    /// What is added to the memory limit after that. Only a site's rules set this.
    pub added_memory: Bytes,
    /// Memory that is allowed on top of `memory_factor` and `added_memory`. It is for a runtime that
    /// holds its heap to the limit by itself, and needs room beside the heap.
    pub extra_memory: Bytes,
    /// The flags by which a site raises the compiler's own limits.
    pub raised_limits: RaisedLimits,
    /// Whether `%I64d` must work as it does on Windows, because the site judges there.
    pub has_windows_formats: bool,
    /// What the runtime prints when it dies for lack of memory.
    pub out_of_memory: Vec<String>,
    /// What the runtime prints when it dies of an exception. It tells a checker that has crashed from
    /// one that rejects an output, since both may have the same exit code.
    pub uncaught: Vec<String>,
    /// What to install when the compiler is missing.
    pub install: Option<String>,
    /// Whether the row is as the harness has it, and `harness.toml` has not changed it.
    pub is_built_in: bool,
    /// Whether the row has been made [local](Self::local).
    pub is_local: bool,
    /// Whether the row builds a bundle as an online judge would. Its compiler then gets none of the
    /// user's variables that add flags or folders.
    pub is_judges: bool,
    /// The file that a new solution starts as, from the root.
    pub template: Option<String>,
}

/// Flags that GCC and Clang spell differently. A row's `g++` may turn out to be either.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct RaisedLimits {
    /// GCC's flags.
    pub gcc: &'static [&'static str],
    /// Clang's flags.
    pub clang: &'static [&'static str],
}

/// A piece of one word of a command.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WordPart<'a> {
    /// Text that is used as it is.
    Text(&'a str),
    /// The name between the braces of a placeholder.
    Placeholder(&'a str),
}

impl Language {
    /// The names that a command may hold in braces.
    pub const PLACEHOLDERS: [&str; 16] = [
        "source",
        "flags",
        "companions",
        "folder",
        "includes",
        "build",
        "binary",
        "deps",
        "runtime",
        "class",
        "main-class",
        "memory-mb",
        "heap-mb",
        "stack-mb",
        "stack-kb",
        "node-types",
    ];

    /// Splits a word at its placeholders. There is a text, perhaps empty, on both sides of each.
    /// For example, `-Xmx{heap-mb}m` gives `-Xmx`, the placeholder `heap-mb`, and `m`.
    pub fn parts(word: &str) -> Vec<WordPart<'_>> {
        let mut parts = Vec::new();
        let mut rest = word;
        while let Some((before, after_brace)) = rest.split_once('{') {
            if let Some((name, after_name)) = after_brace.split_once('}')
                && is_placeholder_name(name)
            {
                parts.push(WordPart::Text(before));
                parts.push(WordPart::Placeholder(name));
                rest = after_name;
            } else {
                let with_brace = &rest[..=before.len()];
                parts.push(WordPart::Text(with_brace));
                rest = after_brace;
            }
        }
        parts.push(WordPart::Text(rest));
        parts
    }

    /// The row as `--local` has it, with `LOCAL` defined in place of `ONLINE_JUDGE`.
    pub fn local(&self) -> Self {
        let mut row = Self { is_local: true, ..self.clone() };
        for word in row.compile.iter_mut().chain(&mut row.run) {
            *word = word.replace("ONLINE_JUDGE", "LOCAL");
        }
        // A user's own command for C or C++ may have had no `ONLINE_JUDGE` to replace.
        let is_c_or_cpp = self.has_extension("c") || self.has_extension("cpp");
        let defines_local = row.compile.iter().any(|word| word == "-DLOCAL");
        if is_c_or_cpp && !row.compile.is_empty() && !defines_local {
            row.compile.push("-DLOCAL".to_owned());
        }
        row
    }

    /// Adds flags to `compile`: before its `{flags}`, which stays, or else at its end.
    pub fn add_flags(&mut self, flags: &[String]) {
        let place = self.compile.iter().position(|word| word == "{flags}");
        let index = place.unwrap_or(self.compile.len());
        self.compile.splice(index..index, flags.iter().cloned());
    }

    /// Whether its sources may have this extension, which is in lower case and has no dot.
    pub fn has_extension(&self, extension: &str) -> bool {
        self.extensions.iter().any(|own| own == extension)
    }

    /// Whether its sources may have one of these extensions.
    pub fn has_any_extension(&self, extensions: &[&str]) -> bool {
        extensions.iter().any(|extension| self.has_extension(extension))
    }

    /// Whether the placeholder with this name is in `compile`, `run` or `copy_as`.
    pub fn uses(&self, placeholder: &str) -> bool {
        let holds_it = |word: &str| Self::parts(word).contains(&WordPart::Placeholder(placeholder));
        self.compile.iter().any(|word| holds_it(word))
            || self.run.iter().any(|word| holds_it(word))
            || self.copy_as.as_deref().is_some_and(holds_it)
    }

    /// Whether the source itself is run, as a script is.
    pub fn runs_its_source(&self) -> bool {
        self.run.iter().any(|word| word.contains("{source}"))
    }

    /// The programs that must be installed: the compiler, then the runtime.
    pub fn tools(&self) -> impl Iterator<Item = &str> {
        [&self.compile, &self.run].into_iter().filter_map(|command| installed_program(command))
    }

    /// The program that runs the result, unless that is a binary.
    pub fn runtime(&self) -> Option<&str> {
        installed_program(&self.run)
    }

    /// The words that end a message about a missing tool, such as `; install GCC`. There are none
    /// if the row does not know what to install.
    pub fn install_advice(&self) -> String {
        match &self.install {
            Some(install) => format!("; install {install}"),
            None => String::new(),
        }
    }

    /// The time that this language gets for a problem with the given limit.
    pub(crate) fn time_limit(&self, problem_limit: Duration) -> Duration {
        problem_limit.mul_f64(factor_or_one(self.time_factor)) + self.extra_time
    }

    /// The problem's time limit under which this language gets `time`. It undoes the language's
    /// factor and extra time.
    pub fn problem_limit_for(&self, time: Duration) -> Duration {
        time.saturating_sub(self.extra_time).div_f64(factor_or_one(self.time_factor))
    }

    /// The memory that a process in this language may have, for a problem with the given limit.
    pub(crate) fn memory_limit(&self, problem_limit: Bytes) -> Bytes {
        let scaled = problem_limit.0 as f64 * factor_or_one(self.memory_factor);
        Bytes(scaled as u64 + self.added_memory.0 + self.extra_memory.0)
    }
}

/// Whether the text between two braces is meant as a placeholder. Other braces, such as those of a
/// shell's `${1}`, are plain text.
fn is_placeholder_name(name: &str) -> bool {
    name.len() > 1 && name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-')
}

/// The first word of a command, unless it holds a placeholder, as `{binary}` does.
fn installed_program(command: &[String]) -> Option<&str> {
    let program = command.first()?;
    if program.contains('{') { None } else { Some(program) }
}

fn factor_or_one(factor: Option<Factor>) -> f64 {
    match factor {
        Some(factor) => factor.0,
        None => 1.0,
    }
}
