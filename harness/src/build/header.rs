//! Precompiles `bits/stdc++.h`, which is most of the time that a contest C++ file takes to build.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};

use super::template::Placeholders;
use super::toolchain::Tool;
use super::{Builder, compile};
use crate::cache::Key;
use crate::exec::Runner;

pub const NAME: &str = "bits/stdc++.h";

/// A folder to search first, in which GCC finds the header compiled with these very flags.
/// `None` where that cannot be done, which only costs time.
pub fn precompiled(
    builder: &Builder<'_>,
    runner: &mut Runner,
    compiler: &Tool,
    command: &[String],
) -> Option<PathBuf> {
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let language = command
        .array_windows()
        .position(|pair| pair == &["-x", "c++"])
        .filter(|_| compiler.version.contains("Free Software Foundation"))?;
    let mut command = command.to_vec();
    command[language + 1] = "c++-header".to_owned();

    let _turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
    let make = |folder: &Path| -> Result<()> {
        // GCC falls back on this file when it cannot use the compiled one.
        let stub = folder.join(NAME);
        fs::create_dir_all(stub.parent().context("no folder")?)?;
        fs::write(&stub, format!("#pragma GCC system_header\n#include_next <{NAME}>\n"))?;
        let values = Placeholders::default()
            .with("source", &stub)
            .with("folder", folder)
            .with("deps", folder.join("deps"))
            .with("binary", folder.join(format!("{NAME}.gch")));
        let mut words = values.fill(&command);
        words[0] = compiler.path.clone().into();
        ensure!(
            compile::run(runner, words, builder.compile_limits)?.is_none(),
            "the header does not compile"
        );
        Ok(())
    };
    builder
        .cache
        .find_or_make(Key::new("header").with_all(&command).with(&compiler.version), make)
        .ok()
}
