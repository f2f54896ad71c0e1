//! Gathers what programs report about their own runs.
//!
//! Hooks that the harness loads into Python and JavaScript programs write these reports.
//!
//! A program that is to report is given a file to append to, which its environment names in
//! `HARNESS_LOG`. It ends each record there with a NUL byte. The file lies outside the program's
//! scratch folder, so it does not count as output.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The environment variable that tells a program where its log is.
pub(crate) const LOG_VARIABLE: &str = "HARNESS_LOG";

/// The log of the program that runs in this scratch folder: `7.log` for the folder `7`.
pub(crate) fn log_path(scratch: &Path) -> PathBuf {
    scratch.with_added_extension("log")
}

/// Distinct records, each without its NUL byte.
type Records = BTreeSet<Vec<u8>>;

/// The records that all the runs of one command have reported.
#[derive(Debug)]
pub struct RunLog {
    /// `None` from the first incomplete log on, because records may then be missing.
    records: Mutex<Option<Records>>,
}

impl Default for RunLog {
    fn default() -> Self {
        Self { records: Mutex::new(Some(Records::new())) }
    }
}

impl RunLog {
    /// Each distinct record so far, or `None` if some run reported nothing or was cut short in the
    /// middle of a record.
    pub fn records(&self) -> Option<BTreeSet<Vec<u8>>> {
        self.lock().clone()
    }

    /// Takes in the content of one run's log file.
    pub(crate) fn add(&self, log: &[u8]) {
        let mut known = self.lock();
        let Some(complete_log) = log.strip_suffix(b"\0") else {
            *known = None;
            return;
        };
        if let Some(records) = known.as_mut() {
            for record in complete_log.split(|&byte| byte == 0) {
                records.insert(record.to_vec());
            }
        }
    }

    fn lock(&self) -> MutexGuard<'_, Option<Records>> {
        self.records.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
