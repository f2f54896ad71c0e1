//! A program to start.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use super::RunLog;
use crate::Isolation;

#[derive(Clone, Debug, Default)]
pub struct Command {
    /// The program's path, then its arguments. Nothing is looked up and no shell is involved.
    pub words: Vec<OsString>,
    /// The whole environment, as `NAME=value`. Those that name a temporary folder are added.
    pub env: Vec<OsString>,
    /// Where to run, if not in the scratch folder.
    pub folder: Option<PathBuf>,
    /// Gathers what each run of the command reports about itself.
    pub log: Option<Arc<RunLog>>,
    /// Whether to give the program named shared memory of its own when it is confined, if the
    /// system can. That costs a little at each start.
    pub needs_shared_memory: bool,
    /// Its scratch folder stays readable.
    pub isolation: Option<Isolation>,
}

impl Command {
    /// The same command with more arguments.
    pub fn with_args(&self, args: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        let mut command = self.clone();
        command.words.extend(args.into_iter().map(Into::into));
        command
    }
}
