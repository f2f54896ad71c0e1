//! What programs report about their own runs.
//!
//! A program that is to report is given a file to append to, named in its environment. The file
//! lies outside its scratch folder, so it is no part of the program's output.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

pub(super) const LOG_VARIABLE: &str = "HARNESS_LOG";

/// The log of the program that runs in this scratch folder.
pub(super) fn log_path(scratch: &Path) -> PathBuf {
    scratch.with_added_extension("log")
}

/// The records of all the runs of one command. Each record ends with a NUL byte.
#[derive(Debug)]
pub struct RunLog(Mutex<Option<BTreeSet<Vec<u8>>>>);

impl Default for RunLog {
    fn default() -> Self {
        Self(Mutex::new(Some(BTreeSet::new())))
    }
}

impl RunLog {
    fn lock(&self) -> MutexGuard<'_, Option<BTreeSet<Vec<u8>>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Each distinct record so far, or `None` if some run reported nothing or was cut short.
    pub fn records(&self) -> Option<BTreeSet<Vec<u8>>> {
        self.lock().clone()
    }

    pub(super) fn add(&self, log: &[u8]) {
        let mut known = self.lock();
        match (log.strip_suffix(b"\0"), &mut *known) {
            (Some(log), Some(records)) => {
                records.extend(log.split(|&byte| byte == 0).map(<[u8]>::to_vec))
            }
            _ => *known = None,
        }
    }
}
