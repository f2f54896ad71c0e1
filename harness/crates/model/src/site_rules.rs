//! What an online judge changes about each language.

use std::sync::Arc;
use std::time::Duration;

use harness_base::units::{Bytes, Factor};

use super::Language;

#[derive(Clone, Debug, Default)]
pub struct SiteRules {
    /// What slower languages get beyond the problem's limits. A later row wins.
    pub allowances: &'static [Allowance],
    /// A limit that the user has set is taken as it is.
    pub extends_time: bool,
    pub extends_memory: bool,
    /// For each extension, a word that goes beside the one that defines `ONLINE_JUDGE`.
    pub defines: &'static [(&'static str, &'static str)],
}

/// A limit becomes `limit * factor + extra`.
#[derive(Debug)]
pub struct Allowance {
    pub extension: &'static str,
    /// What the name of the program that runs the language must hold.
    pub runtime: &'static str,
    pub time: (f64, Duration),
    pub memory: (f64, Bytes),
}

impl SiteRules {
    pub fn apply(&self, language: &Arc<Language>) -> Arc<Language> {
        if self.allowances.is_empty() && self.defines.is_empty() {
            return language.clone();
        }
        let mut language = Language::clone(language);
        let runtime = language.runtime().unwrap_or_default();
        let applies = |row: &&Allowance| {
            language.has_extension(row.extension) && runtime.contains(row.runtime)
        };
        if let Some(&Allowance { time, memory, .. }) = self.allowances.iter().rfind(applies) {
            let has_own_time = language.time_factor.is_some() || !language.extra_time.is_zero();
            if self.extends_time && !has_own_time {
                (language.time_factor, language.extra_time) = (Some(Factor(time.0)), time.1);
            }
            if self.extends_memory {
                (language.memory_factor, language.added_memory) =
                    (Some(Factor(memory.0)), memory.1);
            }
        }
        if let Some((_, define)) =
            self.defines.iter().find(|(extension, _)| language.has_extension(extension))
        {
            for command in [&mut language.compile, &mut language.run] {
                if let Some(index) =
                    command.iter().position(|word| word.starts_with("-DONLINE_JUDGE"))
                {
                    command.insert(index, (*define).to_owned());
                }
            }
        }
        Arc::new(language)
    }
}
