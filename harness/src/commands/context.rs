//! What every command is given.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Once;

use anyhow::{Error, Result};
use harness_base::Cancel;
use harness_engine::workers::Pool;
use harness_load::{Loaded, Root};
use harness_report::{Console, ReproCommand};

/// Beside verdicts, at most this many of the loader's warnings are shown. More would bury them.
const MOST_WARNINGS_BESIDE_VERDICTS: usize = 20;

/// The options that all commands share, and their ties to the user's terminal.
pub struct Context {
    /// The folder that `--root` names.
    pub named_root: Option<PathBuf>,
    /// How many programs may run at once.
    pub jobs: usize,
    /// False under `--no-sandbox`.
    pub may_confine: bool,
    /// All that a command prints goes through this.
    pub console: Console,
    /// The switch that an interrupt sets.
    pub cancel: Cancel,
    /// Writes the commands that show a failure again.
    pub repro: ReproCommand,
}

impl Context {
    /// Finds the folder to work in, and reads its configuration.
    pub fn open_root(&self) -> Result<Root> {
        Root::open(self.named_root.as_deref(), &self.cancel)
    }

    /// Starts the workers that run programs until `cancel` is set. If the sandbox is weaker here than
    /// it should be, the first call warns of that.
    pub fn start_pool(&self, cancel: &Cancel) -> Result<Pool> {
        static SANDBOX_WARNING: Once = Once::new();
        if self.may_confine {
            let sandbox = harness_exec::confinement();
            if !sandbox.is_complete {
                let warning = format!("{}; --no-sandbox silences this", sandbox.description);
                SANDBOX_WARNING.call_once(|| self.console.warn(&warning));
            }
        }
        Pool::new(self.jobs, cancel, self.may_confine)
    }

    /// Prints an error with all its causes.
    pub fn show_error(&self, error: &Error) {
        self.console.error(&format!("{error:#}"));
    }

    /// Prints each of the loader's warnings once.
    pub fn show_all_warnings(&self, loaded: &Loaded) {
        for warning in distinct_warnings(loaded) {
            self.console.warn(warning);
        }
    }

    /// Prints the first few of the loader's warnings, and says how many more there are.
    pub fn show_first_warnings(&self, loaded: &Loaded) {
        let warnings = distinct_warnings(loaded);
        for warning in warnings.iter().take(MOST_WARNINGS_BESIDE_VERDICTS) {
            self.console.warn(warning);
        }
        if warnings.len() > MOST_WARNINGS_BESIDE_VERDICTS {
            let more = warnings.len() - MOST_WARNINGS_BESIDE_VERDICTS;
            self.console.warn(&format!("and {more} more, which `list` shows"));
        }
    }
}

/// The warnings that belong to no problem, and then each problem's, with no repeats.
fn distinct_warnings(loaded: &Loaded) -> Vec<&str> {
    let of_problems = loaded.entries.iter().flat_map(|entry| &entry.warnings);
    let mut seen = HashSet::new();
    let mut distinct = Vec::new();
    for warning in loaded.warnings.iter().chain(of_problems) {
        if seen.insert(warning) {
            distinct.push(warning.as_str());
        }
    }
    distinct
}
