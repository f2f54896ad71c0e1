//! Online judges as data: how each compares, what it changes about each language, and what its links
//! look like.

mod link;
mod table;

use std::sync::Arc;
use std::time::Duration;

use harness_base::units::{Bytes, Factor};
use harness_compare::Mode;

use crate::{Language, RaisedLimits, Source};
pub use link::Link;
pub use table::{BOJ, SITES, TESTCASE_AC};

/// One online judge.
#[derive(Debug)]
pub struct Site {
    /// The value of the key `site`. The names of its imported problems begin with it.
    pub name: &'static str,
    /// What a report calls it.
    pub title: &'static str,
    /// Its domains. Any host below one counts too.
    pub hosts: &'static [&'static str],
    /// The forms of a link to a problem, as parts of its path or its query that follow each other. A
    /// `*` is a part of the problem's id, and so is a word in brackets. A `_` is any other part.
    pub links: &'static [&'static str],
    /// How it compares a program's output, if not as the harness does by default.
    pub mode: Option<Mode>,
    /// Whether that comparison ignores letter case.
    pub ignores_case: bool,
    /// The time limit of every problem, if the one that Competitive Companion sends is not that.
    pub imported_time_limit: Option<Duration>,
    /// What it changes about languages. Of several that apply to one, the last wins.
    pub languages: &'static [SiteLanguage],
}

/// What a site changes about one language.
#[derive(Debug)]
pub struct SiteLanguage {
    /// The extension of the language's sources.
    extension: &'static str,
    /// What the name of the program that runs the language must hold, such as `pypy`.
    runtime: &'static str,
    /// The flag by which a source can tell that it is on this site, such as `-DBOJ`.
    define: Option<&'static str>,
    raised_limits: RaisedLimits,
    /// Whether its C library knows `%I64d`.
    has_windows_formats: bool,
    env: &'static [&'static str],
    time: Option<Increase<Duration>>,
    memory: Option<Increase<Bytes>>,
}

/// Turns a limit into `limit * factor + extra`.
#[derive(Debug)]
struct Increase<T> {
    factor: f64,
    extra: T,
}

impl Site {
    /// A site that changes nothing.
    const PLAIN: Self = Self {
        name: "",
        title: "",
        hosts: &[],
        links: &[],
        mode: None,
        ignores_case: false,
        imported_time_limit: None,
        languages: &[],
    };

    /// The site that has a problem at this link, and the parts of that problem's id.
    pub fn problem_at(url: &str) -> Option<(&'static Self, Vec<&str>)> {
        let link = Link::parse(url)?;
        let site = Self::of_link(url)?;
        let ids = site.links.iter().find_map(|pattern| link.ids(pattern))?;
        Some((site, ids))
    }

    /// The site that a link leads to.
    pub fn of_link(url: &str) -> Option<&'static Self> {
        let link = Link::parse(url)?;
        SITES.into_iter().find(|site| site.hosts.iter().any(|domain| link.is_on(domain)))
    }

    /// Whether it judges in any way otherwise than the harness does by default.
    pub fn has_own_rules(&self) -> bool {
        self.mode.is_some() || !self.languages.is_empty()
    }
}

impl SiteLanguage {
    const fn of(extension: &'static str) -> Self {
        Self {
            extension,
            runtime: "",
            define: None,
            raised_limits: RaisedLimits { gcc: &[], clang: &[] },
            has_windows_formats: false,
            env: &[],
            time: None,
            memory: None,
        }
    }

    fn applies_to(&self, language: &Language) -> bool {
        let runtime = language.runtime().unwrap_or_default();
        language.has_extension(self.extension) && runtime.contains(self.runtime)
    }
}

/// The site that one problem is judged as. By default there is none.
#[derive(Clone, Debug, Default)]
pub struct SiteRules {
    /// The site, if the problem has one.
    pub site: Option<&'static Site>,
    /// Whether the time limit is taken as it is, as one from a flag is.
    pub is_time_final: bool,
    /// Whether the memory limit is taken as it is.
    pub is_memory_final: bool,
}

impl SiteRules {
    /// Gives a source its language as the site has it, with its flags and its extra time and memory.
    pub fn apply(&self, source: &mut Source) {
        let row = match source {
            Source::File(file) => &mut file.language,
            Source::Workspace(_, language) => language,
            _ => return,
        };
        let Some(changes) = self.changes_to(row) else { return };
        let language = Arc::make_mut(row);
        self.add_flags(language);

        // A factor or an extra time in the language table wins over the site's.
        let has_own_time = language.time_factor.is_some() || !language.extra_time.is_zero();
        if let Some(time) = &changes.time
            && !self.is_time_final
            && !has_own_time
        {
            language.time_factor = Some(Factor(time.factor));
            language.extra_time = time.extra;
        }
        if let Some(memory) = &changes.memory
            && !self.is_memory_final
        {
            language.memory_factor = Some(Factor(memory.factor));
            language.added_memory = memory.extra;
        }
    }

    /// Adds what the site builds and runs the language with, unless the row has that already. The
    /// site's define goes only into a command that has `-DONLINE_JUDGE`, and so not under `--local`.
    pub fn add_flags(&self, language: &mut Language) {
        let Some(changes) = self.changes_to(language) else { return };
        for command in [&mut language.compile, &mut language.run] {
            if let Some(define) = changes.define
                && !command.iter().any(|word| word == define)
                && let Some(index) =
                    command.iter().position(|word| word.starts_with("-DONLINE_JUDGE"))
            {
                command.insert(index, define.to_owned());
            }
        }
        language.raised_limits = changes.raised_limits;
        language.has_windows_formats = changes.has_windows_formats;
        // A later variable wins, so the row's own come last.
        for &variable in changes.env {
            if !language.env.iter().any(|own| own == variable) {
                language.env.insert(0, variable.to_owned());
            }
        }
    }

    fn changes_to(&self, language: &Language) -> Option<&'static SiteLanguage> {
        self.site?.languages.iter().rfind(|changes| changes.applies_to(language))
    }
}
