//! Runs `cargo build` and `cargo clean`.

use std::collections::BTreeSet;
use std::env;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Result, ensure};
use harness_base::Fingerprint;
use harness_exec::{Command, ProcessLimits, Runner};
use harness_model::{Language, WorkspaceBinary};

use super::messages::CargoBuild;
use crate::build::{Builder, Profile, environment, locate, stack};

/// How long Cargo may run. It is enough for thousands of binaries from cold.
const BUILD_TIME: Duration = Duration::from_secs(3600);

/// The settings of a Cargo profile for `--debug`, which has a target folder of its own.
const DEBUG_PROFILE: [&str; 6] = [
    "inherits='release'",
    "opt-level=1",
    "debug=1",
    "strip=false",
    "overflow-checks=true",
    "debug-assertions=true",
];

/// Cargo, set up for one workspace and one profile.
pub struct Cargo {
    /// The program, its folder and its environment, with no arguments yet.
    command: Command,
    profile_flags: Vec<String>,
}

impl Cargo {
    /// Sets Cargo up to run in `folder`. `None` if it is not installed.
    pub fn find(
        builder: &Builder<'_>,
        folder: &Path,
        rust: &Language,
        profile: Profile,
    ) -> Result<Option<Self>> {
        let Some(program) = find_program(builder.root) else { return Ok(None) };
        let mut command = environment::for_tool(vec![program.into()]);
        command.folder = Some(folder.to_owned());
        if rust.is_local {
            environment::make_local(&mut command.env);
        }
        if rust.is_judges {
            environment::make_judges(&mut command.env);
        }
        if folder != builder.root {
            // The packages below the root share the builds of their dependencies. Their binaries may
            // have the same names, so each package has a folder of its own for those.
            let builds = builder.cache.cargo_folder()?;
            let own_target = builds.join(Fingerprint::of(folder).to_string());
            environment::set(&mut command, "CARGO_BUILD_BUILD_DIR", builds.join("shared"));
            environment::set(&mut command, "CARGO_TARGET_DIR", own_target);
        }
        Ok(Some(Self { command, profile_flags: profile_flags(profile) }))
    }

    /// Builds these binaries, going on past any that fail.
    pub fn build(&self, runner: &mut Runner, binaries: &[&WorkspaceBinary]) -> Result<CargoBuild> {
        let packages: BTreeSet<&str> =
            binaries.iter().map(|binary| binary.package.as_str()).collect();
        let command = self
            .command
            .with_args([
                "build",
                "--keep-going",
                "--quiet",
                "--color=never",
                "--message-format=json",
            ])
            .with_args(&self.profile_flags)
            .with_args(package_flags(&packages))
            .with_args(binaries.iter().map(|binary| target_flag(binary)));

        let started = SystemTime::now();
        let mut run = runner.start_without_input(&command, &ProcessLimits::for_tool(BUILD_TIME))?;
        let mut stdout = Vec::new();
        run.read_to_end(&mut stdout)?;
        let stderr = run.finish()?.stderr.text();

        let workspace = self.command.folder.clone().unwrap_or_default();
        let build = CargoBuild::read(&stdout, stderr, started, &workspace);
        for artifact in &build.artifacts {
            if artifact.binary_name.is_some() {
                stack::enlarge(&artifact.file)?;
            }
        }
        Ok(build)
    }

    /// Removes all that was built of these packages.
    pub fn clean(&self, runner: &mut Runner, packages: &BTreeSet<&str>) -> Result<()> {
        let command = self
            .command
            .with_args(["clean", "--quiet"])
            .with_args(&self.profile_flags)
            .with_args(package_flags(packages));
        let limits = ProcessLimits::for_tool(BUILD_TIME);
        let outcome = runner.start_without_input(&command, &limits)?.finish()?;
        ensure!(
            outcome.succeeded(),
            "Cargo could not remove an outdated build:\n{}",
            outcome.stderr.text().trim_end()
        );
        Ok(())
    }
}

/// The Cargo that `CARGO` names, as it does under `cargo run`, or else the one on `PATH`.
fn find_program(root: &Path) -> Option<PathBuf> {
    if let Some(name) = env::var_os("CARGO")
        && let Some(program) = locate::program(root, &name)
    {
        return Some(program);
    }
    locate::program(root, "cargo".as_ref())
}

fn profile_flags(profile: Profile) -> Vec<String> {
    match profile {
        Profile::Optimised => vec!["--release".to_owned()],
        Profile::Debug => {
            let mut flags = Vec::new();
            for setting in DEBUG_PROFILE {
                flags.push(format!("--config=profile.harness-debug.{setting}"));
            }
            flags.push("--profile=harness-debug".to_owned());
            flags
        }
    }
}

fn package_flags(packages: &BTreeSet<&str>) -> Vec<String> {
    packages.iter().map(|package| format!("--package={package}")).collect()
}

/// The flag that selects a binary, such as `--bin=a`.
fn target_flag(binary: &WorkspaceBinary) -> String {
    let kind = if binary.is_example { "example" } else { "bin" };
    format!("--{kind}={}", binary.name)
}
