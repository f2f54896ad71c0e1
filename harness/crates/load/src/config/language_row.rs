//! One row of the language table, as it is written under `[languages.NAME]`.

use std::time::Duration;

use harness_base::units::{Bytes, Factor};
use harness_model::Language;
use serde::Deserialize;

use super::{commands, values};

/// The keys of one language. Those that are left out keep their built-in values.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case", expecting = "a table")]
pub struct LanguageRow {
    #[serde(deserialize_with = "values::strings")]
    extensions: Option<Vec<String>>,
    #[serde(deserialize_with = "values::file_name")]
    copy_as: Option<String>,
    #[serde(deserialize_with = "commands::language_command")]
    compile: Option<Vec<String>>,
    /// Words to add to `compile`, so that a row need not repeat the whole command.
    #[serde(deserialize_with = "commands::language_command")]
    flags: Option<Vec<String>>,
    /// Like `flags`, but the online judge has these too, so a bundle is built with them.
    #[serde(deserialize_with = "commands::language_command")]
    judge_flags: Option<Vec<String>>,
    #[serde(deserialize_with = "commands::language_command")]
    run: Option<Vec<String>>,
    #[serde(deserialize_with = "commands::variables")]
    env: Option<Vec<String>>,
    #[serde(deserialize_with = "commands::language_command")]
    debug_flags: Option<Vec<String>>,
    #[serde(deserialize_with = "commands::variables")]
    debug_env: Option<Vec<String>>,
    /// Whether `compile` and `run` read no file of the user's but the source and its companions.
    #[serde(deserialize_with = "values::flag")]
    self_contained: Option<bool>,
    #[serde(deserialize_with = "values::factor")]
    time_factor: Option<f64>,
    #[serde(deserialize_with = "values::duration")]
    extra_time: Option<Duration>,
    #[serde(deserialize_with = "values::size_or_zero")]
    extra_memory: Option<Bytes>,
    #[serde(deserialize_with = "values::strings")]
    out_of_memory: Option<Vec<String>>,
    #[serde(deserialize_with = "values::strings")]
    uncaught: Option<Vec<String>>,
    install: Option<String>,
    template: Option<String>,
}

impl LanguageRow {
    pub fn has_flags(&self) -> bool {
        self.flags.is_some() || self.judge_flags.is_some()
    }

    /// The language `base`, with each key that this row sets in place of its own.
    pub fn applied_to(self, base: Language) -> Language {
        // A command that this row changes may read any file. So it counts as self-contained only if
        // the row says that it is.
        let keeps_compile = self.compile.is_none() && !self.has_flags();
        let keeps_run = self.run.is_none();
        let compile_is_self_contained =
            self.self_contained.unwrap_or(keeps_compile && base.compile_is_self_contained);
        let run_is_self_contained =
            self.self_contained.unwrap_or(keeps_run && base.run_is_self_contained);

        let own_flags = self.flags.unwrap_or_default();
        let judge_flags = self.judge_flags.unwrap_or_default();
        let added_flags = [judge_flags.as_slice(), own_flags.as_slice()].concat();
        let extensions = self.extensions.unwrap_or(base.extensions);
        let mut language = Language {
            name: base.name,
            is_local: false,
            is_judges: false,
            is_built_in: false,
            compile_is_self_contained,
            run_is_self_contained,
            extensions: extensions.iter().map(|written| plain_extension(written)).collect(),
            copy_as: self.copy_as.or(base.copy_as),
            compile: self.compile.unwrap_or(base.compile),
            own_flags,
            judge_flags,
            run: self.run.unwrap_or(base.run),
            env: self.env.unwrap_or(base.env),
            debug_flags: self.debug_flags.unwrap_or(base.debug_flags),
            debug_env: self.debug_env.unwrap_or(base.debug_env),
            time_factor: self.time_factor.map(Factor).or(base.time_factor),
            extra_time: self.extra_time.unwrap_or(base.extra_time),
            memory_factor: base.memory_factor,
            added_memory: base.added_memory,
            raised_limits: base.raised_limits,
            has_windows_formats: base.has_windows_formats,
            extra_memory: self.extra_memory.unwrap_or(base.extra_memory),
            out_of_memory: self.out_of_memory.unwrap_or(base.out_of_memory),
            uncaught: self.uncaught.unwrap_or(base.uncaught),
            install: self.install.or(base.install),
            template: self.template.or(base.template),
        };
        language.add_flags(&added_flags);
        language
    }
}

/// Turns `.CPP` into `cpp`.
fn plain_extension(written: &str) -> String {
    written.trim_start_matches('.').to_lowercase()
}
