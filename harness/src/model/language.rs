//! One row of the language table.

use std::time::Duration;

/// How to build and run one language's sources. Commands are words with `{placeholders}`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Language {
    pub name: String,
    /// In lower case, without the dot.
    pub extensions: Vec<String>,
    /// Empty when there is nothing to do before running.
    pub compile: Vec<String>,
    pub run: Vec<String>,
    pub time_factor: Option<f64>,
    pub extra_time: Duration,
    /// What the runtime prints when it dies for lack of memory.
    pub out_of_memory: Vec<String>,
    /// What to install when the compiler is missing.
    pub install: Option<String>,
}

impl Language {
    /// The names that a command may hold in braces.
    pub const PLACEHOLDERS: [&str; 4] = ["source", "folder", "binary", "deps"];

    /// Splits a word into its literal parts and, as `Err`, the names of its placeholders.
    pub fn parts(mut word: &str) -> Vec<Result<&str, &str>> {
        let mut parts = Vec::new();
        while let Some((before, rest)) = word.split_once('{') {
            let name = rest.split_once('}').map(|(name, _)| name);
            match name.filter(|name| {
                name.len() > 1 && name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'-'))
            }) {
                Some(name) => {
                    parts.extend([Ok(before), Err(name)]);
                    word = &rest[name.len() + 1..];
                }
                None => {
                    parts.push(Ok(&word[..=before.len()]));
                    word = rest;
                }
            }
        }
        parts.push(Ok(word));
        parts
    }

    /// The time that this language gets for a problem with the given limit.
    pub fn time_limit(&self, problem_limit: Duration) -> Duration {
        problem_limit.mul_f64(self.time_factor.unwrap_or(1.0)) + self.extra_time
    }
}
