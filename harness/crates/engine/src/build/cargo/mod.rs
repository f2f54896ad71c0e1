//! Builds workspace binaries with Cargo.
//!
//! After a failed build the older binary is still in `target/release`, so executables are taken
//! only from Cargo's own messages.

mod freshness;
mod invoke;
mod messages;

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use harness_base::Fingerprint;
use harness_exec::Runner;
use harness_model::{Language, Missing, Source, WorkspaceBinary};

use super::program::ProgramCode;
use super::{BuildError, BuildResult, Builder, Profile, Program, compile, own_files, warnings};
use crate::cache::{Cache, UsedSnapshots};
use invoke::Cargo;
use messages::{Artifact, CargoBuild};

/// Builds binaries of one workspace, and returns a result for each. The snapshots of their sources are
/// added to `snapshots`.
pub fn build(
    builder: &Builder<'_>,
    runner: &mut Runner,
    sources: &[&Source],
    profile: Profile,
    snapshots: &mut UsedSnapshots,
) -> Result<Vec<BuildResult>> {
    let binaries: Vec<&WorkspaceBinary> =
        sources.iter().filter_map(|source| source.workspace_binary()).collect();
    let folder = binaries.first().map_or(builder.root, |binary| &binary.folder);
    let rust = sources.first().and_then(|source| source.language()).cloned().unwrap_or_default();

    let Some(cargo) = Cargo::find(builder, folder, &rust, profile)? else {
        let missing = Err(BuildError::Missing(Missing::Cargo));
        return Ok(vec![missing; binaries.len()]);
    };
    let build = build_from_current_content(&cargo, builder.cache, runner, &binaries, snapshots)?;

    let mut programs =
        ProgramMaker { build: &build, folder, rust: &rust, profile, opens_files: HashMap::new() };
    let mut results = Vec::new();
    for binary in binaries {
        results.push(programs.result_for(binary)?);
    }
    Ok(results)
}

/// Runs Cargo. If it kept an artifact that may come from other content than the sources have now, that
/// artifact's package is cleaned, and Cargo is run again.
fn build_from_current_content(
    cargo: &Cargo,
    cache: &Cache,
    runner: &mut Runner,
    binaries: &[&WorkspaceBinary],
    snapshots: &mut UsedSnapshots,
) -> Result<CargoBuild> {
    let mut build = cargo.build(runner, binaries)?;
    let mut stale_packages = BTreeSet::new();
    for artifact in &build.artifacts {
        if artifact.was_kept && freshness::may_be_stale(cache, artifact, snapshots) {
            stale_packages.insert(artifact.package.as_str());
        }
    }
    if !stale_packages.is_empty() {
        // Cargo can be told to forget a package, but not one of its binaries.
        cargo.clean(runner, &stale_packages)?;
        // The second build reports as kept what the first made in other packages, so that is noted here.
        freshness::record(cache, &build, snapshots);
        build = cargo.build(runner, binaries)?;
    }
    freshness::record(cache, &build, snapshots);
    Ok(build)
}

/// Turns what Cargo reported into a result for each binary.
struct ProgramMaker<'a> {
    build: &'a CargoBuild,
    /// Where Cargo was run.
    folder: &'a Path,
    /// Rust's row of the language table.
    rust: &'a Language,
    profile: Profile,
    /// For each source file that has been read, whether it may open files of the user's. Binaries share
    /// their libraries' files, which are so read only once.
    opens_files: HashMap<PathBuf, bool>,
}

impl ProgramMaker<'_> {
    /// An outer error means that Cargo or the machine failed, and not the binary's source.
    fn result_for(&mut self, binary: &WorkspaceBinary) -> Result<BuildResult> {
        let build = self.build;
        if let Some(artifact) = build.artifact_of(&binary.name) {
            return Ok(Ok(self.program(binary, artifact)?));
        }
        if let Some(errors) = build.errors_of(&binary.name) {
            compile::fail_on_machine_fault(errors)?;
            return Ok(Err(BuildError::CompileError(errors.to_owned())));
        }
        if let Some(wanted) = build.missing_version() {
            let missing = Missing::Version { source: binary.source.clone(), wanted };
            return Ok(Err(BuildError::Missing(missing)));
        }
        bail!("Cargo could not build the workspace:\n{}", build.stderr.trim_end())
    }

    fn program(&mut self, binary: &WorkspaceBinary, artifact: &Artifact) -> Result<Program> {
        let executable = &artifact.file;
        let code = ProgramCode {
            folder: self.folder.to_owned(),
            products: Some(executable.clone()),
            scripts: Vec::new(),
            read_at: self.build.started,
            observer: None,
            are_reads_known: !self.may_open_files(artifact),
        };
        let content = Fingerprint::of_file(executable)
            .with_context(|| format!("cannot read {}", executable.display()))?;
        let origin = Fingerprint::of(&(content, self.rust));

        let mut env = self.rust.env.clone();
        if self.profile == Profile::Debug {
            env.extend_from_slice(&self.rust.debug_env);
        }
        let messages = self.build.warnings_of(&binary.name);
        let warnings = warnings::about(&binary.source, &[&binary.source], messages);
        let program = Program::of_words(origin, vec![executable.into()], env, code);
        Ok(program.with_local_flag_of(self.rust).with_warnings(warnings).following_libraries())
    }

    /// Whether any source of a binary may open files of the user's.
    fn may_open_files(&mut self, artifact: &Artifact) -> bool {
        for source in freshness::sources(artifact) {
            let opens_files = self
                .opens_files
                .entry(source)
                .or_insert_with_key(|source| own_files::file_may_open_files(self.rust, source));
            if *opens_files {
                return true;
            }
        }
        false
    }
}
