//! `--command`: a program that needs no building.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::SystemTime;

use anyhow::{Context, Result};
use harness_base::Fingerprint;
use harness_exec::Runner;

use super::observer::Observer;
use super::program::ProgramCode;
use super::{Builder, Program};

pub fn program(builder: &Builder<'_>, runner: &mut Runner, words: &[OsString]) -> Result<Program> {
    let read_at = SystemTime::now();
    let (name, arguments) = words.split_first().context("--command is empty")?;
    let tool = builder.toolchain.runtime(runner, name)?;
    let tool =
        tool.with_context(|| format!("--command: there is no program `{}`", name.display()))?;
    let words: Vec<OsString> =
        [tool.path.clone().into()].into_iter().chain(arguments.iter().cloned()).collect();
    let observer = Observer::new(&tool, builder.cache, runner, builder.compile_limits)?;
    let code = ProgramCode {
        folder: builder.root.to_owned(),
        products: None,
        scripts: words
            .iter()
            .map(PathBuf::from)
            .filter(|word| word.is_absolute() && word.is_file())
            .collect(),
        read_at,
        // A script, or a program that is given arguments, may run any other code.
        is_accounted_for: observer.is_some() || (arguments.is_empty() && !tool.is_script()),
        observer,
    };
    Ok(Program::of_words(Fingerprint::of(&(&tool, arguments)), words, Vec::new(), code))
}
