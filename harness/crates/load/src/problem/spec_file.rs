//! Reads an `input.spec`, which may be a problem's or a subtask's.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use harness_base::text::{display_path, read_small_file};
use harness_spec::Spec;

/// The name of a file that holds a spec.
pub const SPEC_FILE: &str = "input.spec";

/// Parses the spec at `path`. It is an error too if no input can fit the spec.
pub fn read_spec(path: &Path) -> Result<Arc<Spec>> {
    let text =
        read_small_file(path).with_context(|| format!("cannot read {}", display_path(path)))?;
    // A spec's error begins with its line number, so this gives `file:line`.
    let in_file = |error| anyhow!("{}:{error}", display_path(path));
    let spec = Spec::parse(&text).map_err(in_file)?;
    spec.check_possible().map_err(in_file)?;
    Ok(Arc::new(spec))
}
