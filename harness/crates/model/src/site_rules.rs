//! What an online judge changes about each language.

use std::sync::Arc;
use std::time::Duration;

use harness_base::units::{Bytes, Factor};

use crate::Language;

/// The extra time, memory and defines that a site gives its languages. By default there are none.
#[derive(Clone, Debug, Default)]
pub struct SiteRules {
    /// What slower languages get beyond the problem's limits. Of several that apply, the last wins.
    pub allowances: &'static [Allowance],
    /// Whether the allowances apply to the time limit. A limit that the user has set is taken as it
    /// is.
    pub extends_time: bool,
    /// Whether the allowances apply to the memory limit.
    pub extends_memory: bool,
    /// The flags by which the site tells a source that it is being built there.
    pub defines: &'static [SiteDefine],
}

/// A flag that a site gives one language's compiler, beside the one that defines `ONLINE_JUDGE`.
#[derive(Debug)]
pub struct SiteDefine {
    /// The extension of the language's sources.
    pub extension: &'static str,
    /// The flag, such as `-DBOJ`.
    pub flag: &'static str,
}

/// What a site gives one language beyond the problem's limits.
#[derive(Debug)]
pub struct Allowance {
    /// The extension of the language's sources.
    pub extension: &'static str,
    /// What the name of the program that runs the language must hold, such as `pypy`. An empty text
    /// suits any.
    pub runtime: &'static str,
    /// How the time limit grows.
    pub time: Increase<Duration>,
    /// How the memory limit grows.
    pub memory: Increase<Bytes>,
}

/// Turns a limit into `limit * factor + extra`.
#[derive(Debug)]
pub struct Increase<T> {
    /// What the limit is multiplied by.
    pub factor: f64,
    /// What is then added.
    pub extra: T,
}

impl Allowance {
    fn applies_to(&self, language: &Language) -> bool {
        let runtime = language.runtime().unwrap_or_default();
        language.has_extension(self.extension) && runtime.contains(self.runtime)
    }
}

impl SiteRules {
    /// The language as the site has it: with its extra time and memory, and its own define.
    pub fn apply(&self, language: &Arc<Language>) -> Arc<Language> {
        if self.allowances.is_empty() && self.defines.is_empty() {
            return Arc::clone(language);
        }
        let mut language = Language::clone(language);
        self.extend_limits(&mut language);
        self.add_define(&mut language);
        Arc::new(language)
    }

    fn extend_limits(&self, language: &mut Language) {
        let allowance = self.allowances.iter().rfind(|allowance| allowance.applies_to(language));
        let Some(allowance) = allowance else { return };
        // A factor or an extra time in the language table wins over the site's.
        let has_own_time = language.time_factor.is_some() || !language.extra_time.is_zero();
        if self.extends_time && !has_own_time {
            language.time_factor = Some(Factor(allowance.time.factor));
            language.extra_time = allowance.time.extra;
        }
        if self.extends_memory {
            language.memory_factor = Some(Factor(allowance.memory.factor));
            language.added_memory = allowance.memory.extra;
        }
    }

    /// Puts the site's define before `-DONLINE_JUDGE`, in each command that has that.
    pub fn add_define(&self, language: &mut Language) {
        let found = self.defines.iter().find(|define| language.has_extension(define.extension));
        let Some(define) = found else { return };
        for command in [&mut language.compile, &mut language.run] {
            let place = command.iter().position(|word| word.starts_with("-DONLINE_JUDGE"));
            if let Some(index) = place {
                command.insert(index, define.flag.to_owned());
            }
        }
    }
}
