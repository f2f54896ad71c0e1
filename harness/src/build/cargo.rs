//! Builds workspace binaries with Cargo.
//!
//! After a failed build the older binary is still in `target/release`, so executables are taken
//! only from Cargo's own messages.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};
use serde::Deserialize;

use super::{Built, Program, environment, toolchain};
use crate::exec::{Budget, Runner};
use crate::model::WorkspaceBinary;

/// Enough for thousands of binaries from cold.
const BUILD_TIME: Duration = Duration::from_secs(3600);

#[derive(Deserialize)]
struct Message {
    target: Target,
    executable: Option<PathBuf>,
    message: Option<Diagnostic>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
}

#[derive(Deserialize)]
struct Diagnostic {
    level: String,
    rendered: String,
}

pub fn build(
    root: &Path,
    runner: &mut Runner,
    binaries: &[&WorkspaceBinary],
) -> Result<Vec<Built>> {
    let cargo = std::env::var_os("CARGO").and_then(|cargo| toolchain::search(root, &cargo));
    let Some(cargo) = cargo.or_else(|| toolchain::search(root, "cargo".as_ref())) else {
        let missing = Built::MissingTool("the workspace needs `cargo`, which was not found; install Rust, from https://rustup.rs".to_owned());
        return Ok(vec![missing; binaries.len()]);
    };
    let packages: BTreeSet<&str> = binaries.iter().map(|binary| binary.package.as_str()).collect();
    let mut command = environment::for_tool(vec![cargo.into()])
        .with_args([
            "build",
            "--release",
            "--keep-going",
            "--quiet",
            "--color=never",
            "--message-format=json",
        ])
        .with_args(packages.iter().map(|package| format!("--package={package}")))
        .with_args(binaries.iter().map(|binary| format!("--bin={}", binary.name)));
    command.folder = Some(root.to_owned());
    let (outcome, stdout) = runner.output(&command, &Budget::for_tool(BUILD_TIME))?;

    let mut executables = HashMap::new();
    // By binary; a library's errors, under `None`, fail every binary that was not built.
    let mut errors: HashMap<Option<String>, String> = HashMap::new();
    for message in stdout
        .split(|&byte| byte == b'\n')
        .filter_map(|line| serde_json::from_slice::<Message>(line).ok())
    {
        let binary =
            message.target.kind.iter().any(|kind| kind == "bin").then_some(message.target.name);
        if let Some(diagnostic) =
            message.message.filter(|diagnostic| diagnostic.level.starts_with("error"))
        {
            *errors.entry(binary).or_default() += &diagnostic.rendered;
        } else if let Some((binary, executable)) = binary.zip(message.executable) {
            executables.insert(binary, executable);
        }
    }
    let result = |binary: &&WorkspaceBinary| match (
        executables.get(&binary.name),
        errors.get(&Some(binary.name.clone())).or(errors.get(&None)),
    ) {
        (Some(executable), _) => {
            Ok(Built::Ready(Program { command: environment::for_program(vec![executable.into()]) }))
        }
        (None, Some(errors)) => Ok(Built::Rejected(errors.clone())),
        (None, None) => {
            bail!("Cargo could not build the workspace:\n{}", outcome.stderr.text().trim_end())
        }
    };
    binaries.iter().map(result).collect()
}
