//! One file per command. Each takes plain options and gives an exit status.

pub mod bundle;
mod clipboard;
pub mod doctor;
pub mod generate;
pub mod grade;
pub mod growth;
pub mod import;
pub mod infer;
mod judging;
pub mod list;
pub mod merge;
pub mod publish;
pub mod run;
mod single;
pub mod stress;
pub mod trial;
pub mod watch;

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::{Arc, Once};

use anyhow::Result;
use harness_base::Cancel;
use harness_engine::cache::Cache;
use harness_engine::workers::Pool;
use harness_exec::{Enforcement, confinement};
use harness_load::{Loaded, Root};
use harness_model::Report;
use harness_report::{Console, ReproCommand};

/// What every command is given.
pub struct Context {
    pub root: Option<PathBuf>,
    pub jobs: usize,
    pub may_confine: bool,
    pub console: Console,
    pub cancel: Cancel,
    pub repro: ReproCommand,
}

impl Context {
    fn root(&self) -> Result<Root> {
        Root::open(self.root.as_deref(), &self.cancel)
    }

    fn pool(&self, cancel: &Cancel) -> Result<Pool> {
        static WARNED: Once = Once::new();
        if self.may_confine
            && let Enforcement { is_complete: false, description, .. } = confinement()
        {
            WARNED.call_once(|| {
                self.console.warn(&format!("{description}; --no-sandbox silences this"))
            });
        }
        Pool::new(self.jobs, cancel, self.may_confine)
    }

    /// Shows each warning once, and at most `most` of them.
    fn warn_of(&self, loaded: &Loaded, most: usize) {
        let mut seen = HashSet::new();
        let all =
            loaded.warnings.iter().chain(loaded.entries.iter().flat_map(|entry| &entry.warnings));
        let mut distinct = all.filter(|&warning| seen.insert(warning));
        distinct.by_ref().take(most).for_each(|warning| self.console.warn(warning));
        if let more @ 1.. = distinct.count() {
            self.console.warn(&format!("and {more} more, which `list` shows"));
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Exit {
    /// Everything got the verdict expected of it.
    Success = 0,
    /// Some solution did not.
    Failure = 1,
    /// Something could not be judged.
    Error = 2,
    Interrupted = 130,
}

impl Exit {
    fn of(report: &Report) -> Self {
        let summary = report.summary();
        if report.interrupted {
            Self::Interrupted
        } else if summary.errors > 0 {
            Self::Error
        } else if summary.failed > 0 {
            Self::Failure
        } else {
            Self::Success
        }
    }
}

/// The cache for a root: below `target` in a Cargo workspace, and otherwise the user's own.
fn open_cache(root: &Root) -> Arc<Cache> {
    Arc::new(Cache::new(root.workspace_folder(), root.config.cache_limit))
}
