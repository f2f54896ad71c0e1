//! Builds workspace binaries with Cargo.
//!
//! After a failed build the older binary is still in `target/release`, so executables are taken
//! only from Cargo's own messages.

mod freshness;
mod messages;

use std::collections::{BTreeSet, HashMap};
use std::io::Read;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, bail, ensure};
use harness_base::Fingerprint;
use harness_exec::{Command, ProcessLimits, Runner};
use harness_model::{Missing, Source, WorkspaceBinary};

use super::program::ProgramCode;
use super::{
    BuildError, BuildResult, Builder, Profile, Program, compile, environment, own_files, stack,
    toolchain, warnings,
};
use crate::cache::UsedSnapshots;
use messages::{Artifact, CargoBuild};

/// Enough for thousands of binaries from cold.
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

pub fn build(
    builder: &Builder<'_>,
    runner: &mut Runner,
    sources: &[&Source],
    profile: Profile,
    snapshots: &mut UsedSnapshots,
) -> Result<Vec<BuildResult>> {
    let (root, cache) = (builder.root, builder.cache);
    let binaries: Vec<&WorkspaceBinary> =
        sources.iter().filter_map(|source| source.workspace_binary()).collect();
    let folder = binaries.first().map_or(root, |binary| &binary.folder);
    let rust = sources.first().and_then(|source| source.language()).cloned().unwrap_or_default();
    let (flags, env) = match profile {
        Profile::Optimised | Profile::Static => (vec!["--release".to_owned()], rust.env.clone()),
        Profile::Debug => {
            let settings = DEBUG_PROFILE
                .iter()
                .map(|setting| format!("--config=profile.harness-debug.{setting}"));
            (
                settings.chain(["--profile=harness-debug".to_owned()]).collect(),
                [&rust.env[..], &rust.debug_env].concat(),
            )
        }
    };
    let cargo = std::env::var_os("CARGO").and_then(|cargo| toolchain::search(root, &cargo));
    let Some(cargo) = cargo.or_else(|| toolchain::search(root, "cargo".as_ref())) else {
        let missing = Err(BuildError::Missing(Missing::Cargo));
        return Ok(vec![missing; binaries.len()]);
    };
    let packages: BTreeSet<&str> = binaries.iter().map(|binary| binary.package.as_str()).collect();
    let mut cargo =
        Command { folder: Some(folder.to_owned()), ..environment::for_tool(vec![cargo.into()]) };
    environment::make_local(&mut cargo.env, rust.is_local);
    if folder != root {
        // Such packages share the builds of their dependencies. Their binaries may have the same
        // names, so each package has a folder of its own for those.
        let builds = cache.cargo_folder()?;
        environment::set(&mut cargo, "CARGO_BUILD_BUILD_DIR", &builds.join("shared"));
        environment::set(
            &mut cargo,
            "CARGO_TARGET_DIR",
            &builds.join(Fingerprint::of(folder).to_string()),
        );
    }
    let target = |binary: &&WorkspaceBinary| {
        format!("--{}={}", if binary.is_example { "example" } else { "bin" }, binary.name)
    };
    let command = cargo
        .with_args(["build", "--keep-going", "--quiet", "--color=never", "--message-format=json"])
        .with_args(&flags)
        .with_args(packages.iter().map(|package| format!("--package={package}")))
        .with_args(binaries.iter().map(target));

    let (mut started, mut build) = (SystemTime::now(), run(runner, &command)?);
    let is_stale = |artifact: &&Artifact| {
        artifact.is_fresh && freshness::may_be_stale(cache, artifact, snapshots)
    };
    let stale: BTreeSet<&str> =
        build.artifacts.iter().filter(is_stale).map(|artifact| &*artifact.package).collect();
    if !stale.is_empty() {
        // Cargo can be told to forget a package, but not one of its binaries.
        let clean = cargo.with_args(["clean", "--quiet"]).with_args(&flags);
        let clean = clean.with_args(stale.iter().map(|package| format!("--package={package}")));
        let cleaned =
            runner.start_without_input(&clean, &ProcessLimits::for_tool(BUILD_TIME))?.finish()?;
        ensure!(
            cleaned.succeeded(),
            "Cargo could not remove an outdated build:\n{}",
            cleaned.stderr.text().trim_end()
        );
        freshness::record(cache, &build.artifacts, started, snapshots);
        (started, build) = (SystemTime::now(), run(runner, &command)?);
    }
    freshness::record(cache, &build.artifacts, started, snapshots);

    // Binaries share the files of their libraries, so each is read once.
    let mut names_a_folder = HashMap::new();
    let result = |binary: &&WorkspaceBinary| {
        let artifact =
            build.artifacts.iter().find(|artifact| artifact.binary.as_ref() == Some(&binary.name));
        match (artifact, build.errors.get(&Some(binary.name.clone())).or(build.errors.get(&None))) {
            (Some(artifact @ Artifact { file, .. }), _) => {
                let may_open_files = freshness::sources(artifact).into_iter().any(|source| {
                    let known = names_a_folder.entry(source);
                    *known.or_insert_with_key(|source| own_files::file_names_a_folder(source))
                });
                let content = Fingerprint::of_file(file)
                    .with_context(|| format!("cannot read {}", file.display()))?;
                let code = ProgramCode {
                    folder: folder.to_owned(),
                    products: Some(file.clone()),
                    scripts: Vec::new(),
                    read_at: started,
                    observer: None,
                    is_accounted_for: !may_open_files,
                };
                let said = build.warnings.get(&artifact.binary).map_or("", String::as_str);
                let program = Program::of_words(
                    Fingerprint::of(&(content, &rust)),
                    vec![file.into()],
                    env.clone(),
                    code,
                );
                Ok(Ok(program
                    .in_language(&rust, warnings::about(&binary.source, &[&binary.source], said))))
            }
            (None, Some(errors)) => compile::fail_on_machine_fault(errors)
                .map(|()| Err(BuildError::CompileError(errors.clone()))),
            (None, None) if let Some(wanted) = build.missing_version() => {
                Ok(Err(BuildError::Missing(Missing::Version {
                    source: binary.source.clone(),
                    wanted,
                })))
            }
            (None, None) => {
                bail!("Cargo could not build the workspace:\n{}", build.stderr.trim_end())
            }
        }
    };
    binaries.iter().map(result).collect()
}

fn run(runner: &mut Runner, command: &Command) -> Result<CargoBuild> {
    let (mut run, mut stdout) =
        (runner.start_without_input(command, &ProcessLimits::for_tool(BUILD_TIME))?, Vec::new());
    run.read_to_end(&mut stdout)?;
    let build = CargoBuild::read(&stdout, run.finish()?.stderr.text());
    let mut binaries = build.artifacts.iter().filter(|artifact| artifact.binary.is_some());
    binaries.try_for_each(|binary| stack::enlarge(&binary.file))?;
    Ok(build)
}
