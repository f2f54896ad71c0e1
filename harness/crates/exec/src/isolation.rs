//! Hiding files from a program.

use std::path::PathBuf;
use std::sync::Arc;

/// What a program and its compiler may not read.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Isolation {
    pub hidden: Arc<[PathBuf]>,
    /// The folders within those that they may read all the same.
    pub readable: Vec<PathBuf>,
}
