//! Describes a program to start.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::{Isolation, RunLog};

/// A program to start, with its arguments and its surroundings.
#[derive(Clone, Debug, Default)]
pub struct Command {
    /// The program's path, then its arguments. Nothing is looked up and no shell is involved.
    pub words: Vec<OsString>,
    /// The whole environment, each entry as `NAME=value`. Only the variables that name a temporary
    /// folder, such as `TMPDIR`, are added to it. They name the runner's scratch folder.
    pub env: Vec<OsString>,
    /// The working folder. With `None`, it is the runner's scratch folder.
    pub folder: Option<PathBuf>,
    /// Gathers what each run of the command reports about itself.
    pub log: Option<Arc<RunLog>>,
    /// Whether a confined program gets a `/dev/shm` of its own, if the system allows that. Named
    /// semaphores and shared memory need one, and it costs a little at each start.
    pub needs_shared_memory: bool,
    /// The files to hide from the program. Its scratch folder stays readable in any case.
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

/// The entry `NAME=path` of an environment.
pub(crate) fn path_variable(name: &str, path: &Path) -> OsString {
    let mut variable = OsString::with_capacity(name.len() + 1 + path.as_os_str().len());
    variable.push(name);
    variable.push("=");
    variable.push(path);
    variable
}

/// Fails if a word, a path or a variable of a command has a NUL byte, at which the system would
/// cut it short.
pub(crate) fn refuse_nul(text: &[u8]) -> io::Result<()> {
    if text.contains(&0) {
        return Err(io::Error::new(io::ErrorKind::InvalidInput, "the command holds a NUL byte"));
    }
    Ok(())
}
