//! Builds workspace binaries with Cargo.
//!
//! After a failed build the older binary is still in `target/release`, so executables are taken
//! only from Cargo's own messages.

use std::collections::{BTreeSet, HashMap};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};
use serde::Deserialize;

use super::{BuildError, BuildResult, Profile, Program, compile, environment, toolchain};
use crate::exec::{ProcessLimits, Runner};
use crate::model::{Missing, Source, WorkspaceBinary};

/// Enough for thousands of binaries from cold.
const BUILD_TIME: Duration = Duration::from_secs(3600);

#[derive(Deserialize)]
struct CargoMessage {
    target: CargoTarget,
    executable: Option<PathBuf>,
    message: Option<Diagnostic>,
}

#[derive(Deserialize)]
struct CargoTarget {
    name: String,
    kind: Vec<String>,
}

#[derive(Deserialize)]
struct Diagnostic {
    level: String,
    rendered: String,
}

/// The settings of a Cargo profile for `--debug`, which has a target folder of its own.
const DEBUG_PROFILE: [&str; 6] = [
    "inherits='release'",
    "opt-level=1",
    "debug=1",
    "strip=false",
    "overflow-checks=true",
    "debug-assertions=true",
];

pub fn build(
    root: &Path,
    runner: &mut Runner,
    sources: &[&Source],
    profile: Profile,
) -> Result<Vec<BuildResult>> {
    let binaries: Vec<&WorkspaceBinary> =
        sources.iter().filter_map(|source| source.workspace_binary()).collect();
    let rust = sources.first().and_then(|source| source.language()).cloned().unwrap_or_default();
    let (flags, env) = match profile {
        Profile::Optimised => (vec!["--release".to_owned()], rust.env),
        Profile::Debug => {
            let settings = DEBUG_PROFILE
                .iter()
                .map(|setting| format!("--config=profile.harness-debug.{setting}"));
            (
                settings.chain(["--profile=harness-debug".to_owned()]).collect(),
                [rust.env, rust.debug_env].concat(),
            )
        }
    };
    let cargo = std::env::var_os("CARGO").and_then(|cargo| toolchain::search(root, &cargo));
    let Some(cargo) = cargo.or_else(|| toolchain::search(root, "cargo".as_ref())) else {
        let missing = Err(BuildError::Missing(Missing::Cargo));
        return Ok(vec![missing; binaries.len()]);
    };
    let packages: BTreeSet<&str> = binaries.iter().map(|binary| binary.package.as_str()).collect();
    let mut command = environment::for_tool(vec![cargo.into()])
        .with_args(["build", "--keep-going", "--quiet", "--color=never", "--message-format=json"])
        .with_args(flags)
        .with_args(packages.iter().map(|package| format!("--package={package}")))
        .with_args(binaries.iter().map(|binary| format!("--bin={}", binary.name)));
    command.folder = Some(root.to_owned());
    let mut run = runner.start_without_input(&command, &ProcessLimits::for_tool(BUILD_TIME))?;
    let mut stdout = Vec::new();
    run.read_to_end(&mut stdout)?;
    let outcome = run.finish()?;

    let mut executables = HashMap::new();
    // By binary; a library's errors, under `None`, fail every binary that was not built.
    let mut errors: HashMap<Option<String>, String> = HashMap::new();
    for message in stdout
        .split(|&byte| byte == b'\n')
        .filter_map(|line| serde_json::from_slice::<CargoMessage>(line).ok())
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
        (Some(executable), _) => Ok(Ok(Program::ready(vec![executable.into()], env.clone()))),
        (None, Some(errors)) => compile::fail_on_machine_fault(errors)
            .map(|()| Err(BuildError::CompileError(errors.clone()))),
        (None, None) => {
            bail!("Cargo could not build the workspace:\n{}", outcome.stderr.text().trim_end())
        }
    };
    binaries.iter().map(result).collect()
}
