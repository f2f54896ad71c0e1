//! Compiles the harness's own Python modules ahead, which saves each run several milliseconds.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use harness_exec::Runner;
use harness_model::Limits;

use super::tool_family::ToolFamily;
use super::toolchain::Tool;
use super::{compile, environment};

/// The cache checks the files by content, so Python need not. The name has no folder, so that equal
/// builds stay equal.
const SCRIPT: &str = "\
import os, py_compile as p, sys
for file in sys.argv[1:]:
    p.compile(file, dfile=os.path.basename(file), invalidation_mode=p.PycInvalidationMode.UNCHECKED_HASH)";

/// Does nothing for another runtime. A refusal only costs time, and is ignored.
pub fn write(
    runner: &mut Runner,
    runtime: &Tool,
    modules: impl IntoIterator<Item = PathBuf>,
    limits: Limits,
) -> Result<()> {
    if runtime.family == ToolFamily::Python {
        let start = [runtime.path.as_os_str(), "-IS".as_ref(), "-c".as_ref(), SCRIPT.as_ref()];
        let words =
            start.map(OsString::from).into_iter().chain(modules.into_iter().map(Into::into));
        compile::run(runner, &environment::for_tool(words.collect()), limits)?;
    }
    Ok(())
}
