//! Compiles the harness's own Python modules ahead, which saves each run several milliseconds.

use std::path::PathBuf;

use anyhow::Result;
use harness_exec::Runner;
use harness_model::Limits;

use super::tool::Tool;
use super::tool_family::ToolFamily;
use super::{compile, environment};

/// Compiles each of its arguments. The cache checks the files by content, so Python is told not to. The
/// file's name in the bytecode has no folder, so that equal builds stay equal.
const SCRIPT: &str = "\
import os, py_compile as p, sys
for file in sys.argv[1:]:
    p.compile(file, dfile=os.path.basename(file), invalidation_mode=p.PycInvalidationMode.UNCHECKED_HASH)";

/// Writes the bytecode of these modules beside them, if the runtime is Python. If Python refuses, that
/// only costs time, and is ignored.
pub fn write(
    runner: &mut Runner,
    runtime: &Tool,
    modules: &[PathBuf],
    limits: Limits,
) -> Result<()> {
    if runtime.family != ToolFamily::Python {
        return Ok(());
    }
    let python = environment::for_tool(vec![runtime.path.clone().into()]);
    let command = python.with_args(["-IS", "-c", SCRIPT]).with_args(modules);
    compile::run(runner, &command, limits)?;
    Ok(())
}
