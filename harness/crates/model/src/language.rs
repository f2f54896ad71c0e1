//! One row of the language table.

use std::time::Duration;

use harness_base::units::{Bytes, Factor};

/// How to build and run one language's sources. Commands are words with `{placeholders}`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Language {
    pub name: String,
    /// In lower case, without the dot.
    pub extensions: Vec<String>,
    /// The name to compile a copy under, for a compiler that cares about it.
    pub copy_as: Option<String>,
    /// Empty when there is nothing to do before running.
    pub compile: Vec<String>,
    pub run: Vec<String>,
    /// The environment variables that the program runs with, each as `NAME=value`.
    pub env: Vec<String>,
    /// Added to `compile` and `env` under `--debug`.
    pub debug_flags: Vec<String>,
    pub debug_env: Vec<String>,
    /// Whether `compile`, and `run`, are known to read no file of the user's but the source and its
    /// companions. If one is not, and cannot report what it reads, its results are never reused.
    pub compile_is_self_contained: bool,
    pub run_is_self_contained: bool,
    pub time_factor: Option<Factor>,
    pub extra_time: Duration,
    /// The memory limit becomes `limit * memory_factor + added_memory`. Only a judge's own rules set these.
    pub memory_factor: Option<Factor>,
    pub added_memory: Bytes,
    /// Allowed on top of the limit, for a runtime that holds its heap to the limit by itself.
    pub extra_memory: Bytes,
    /// What the runtime prints when it dies for lack of memory.
    pub out_of_memory: Vec<String>,
    /// What the runtime prints when it dies of an exception. A checker's exit code would then look
    /// like a verdict.
    pub uncaught: Vec<String>,
    /// What to install when the compiler is missing.
    pub install: Option<String>,
    /// Whether the row is as the harness has it, and `harness.toml` has not changed it.
    pub is_built_in: bool,
    /// Whether the row has been made [local](Self::local).
    pub is_local: bool,
    /// The file that a new solution starts as, from the root.
    pub template: Option<String>,
}

/// A piece of one word of a command.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WordPart<'a> {
    Text(&'a str),
    /// The name between the braces.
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
    pub fn parts(mut word: &str) -> Vec<WordPart<'_>> {
        let mut parts = Vec::new();
        while let Some((before, rest)) = word.split_once('{') {
            let name = rest.split_once('}').map(|(name, _)| name);
            match name.filter(|name| {
                name.len() > 1 && name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'-'))
            }) {
                Some(name) => {
                    parts.extend([WordPart::Text(before), WordPart::Placeholder(name)]);
                    word = &rest[name.len() + 1..];
                }
                None => {
                    parts.push(WordPart::Text(&word[..=before.len()]));
                    word = rest;
                }
            }
        }
        parts.push(WordPart::Text(word));
        parts
    }

    /// The row as `--local` has it, with `LOCAL` defined in place of `ONLINE_JUDGE`.
    pub fn local(&self) -> Self {
        let mut row = Self { is_local: true, ..self.clone() };
        let words = row.compile.iter_mut().chain(&mut row.run);
        words.for_each(|word| *word = word.replace("ONLINE_JUDGE", "LOCAL"));
        let is_c = self.has_extension("c") || self.has_extension("cpp");
        if is_c && !row.compile.is_empty() && !row.compile.iter().any(|word| word == "-DLOCAL") {
            row.compile.push("-DLOCAL".to_owned());
        }
        row
    }

    pub fn has_extension(&self, extension: &str) -> bool {
        self.extensions.iter().any(|own| own == extension)
    }

    pub fn uses(&self, placeholder: &str) -> bool {
        self.compile
            .iter()
            .chain(&self.run)
            .chain(&self.copy_as)
            .any(|word| Self::parts(word).contains(&WordPart::Placeholder(placeholder)))
    }

    /// Whether the source itself is run, as a script is.
    pub fn runs_its_source(&self) -> bool {
        self.run.iter().any(|word| word.contains("{source}"))
    }

    /// The programs that must be installed: the compiler, then the runtime.
    pub fn tools(&self) -> impl Iterator<Item = &str> {
        self.compile
            .first()
            .map(String::as_str)
            .into_iter()
            .chain(self.runtime())
            .filter(|word| !word.contains('{'))
    }

    /// The program that runs the result, unless that is a binary.
    pub fn runtime(&self) -> Option<&str> {
        self.run.first().map(String::as_str).filter(|word| !word.contains('{'))
    }

    /// A closing clause that says what to install, if the row knows.
    pub fn install_advice(&self) -> String {
        self.install.as_ref().map_or_else(String::new, |install| format!("; install {install}"))
    }

    /// The time that this language gets for a problem with the given limit.
    pub fn time_limit(&self, problem_limit: Duration) -> Duration {
        problem_limit.mul_f64(self.time_factor.map_or(1.0, |factor| factor.0)) + self.extra_time
    }

    /// The problem's limit under which this language gets this much time.
    pub fn problem_limit_for(&self, time: Duration) -> Duration {
        time.saturating_sub(self.extra_time)
            .div_f64(self.time_factor.map_or(1.0, |factor| factor.0))
    }

    /// The memory that a process in this language may have, for a problem with the given limit.
    pub fn memory_limit(&self, problem_limit: Bytes) -> Bytes {
        let scaled = problem_limit.0 as f64 * self.memory_factor.map_or(1.0, |factor| factor.0);
        Bytes(scaled as u64 + self.added_memory.0 + self.extra_memory.0)
    }
}
