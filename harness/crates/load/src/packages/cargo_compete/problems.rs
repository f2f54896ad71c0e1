//! Finds the problems of a cargo-compete package in its `Cargo.toml`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use harness_base::text::{display_path, name_of, read_small_file};
use harness_model::WorkspaceBinary;
use harness_source::Manifest;

use super::config::{CompeteConfig, SuiteVariables};
use crate::files::Listing;
use crate::root::{CompeteEntry, CompeteMetadata};

/// One problem of a package, before its cases are read.
pub struct CompeteProblem {
    /// Its short name in the package, such as `a`.
    pub alias: String,
    /// The Cargo binary or example that solves it.
    pub binary: WorkspaceBinary,
    pub(super) url: Option<String>,
    /// The YAML file with its cases, which may not exist.
    pub suite: PathBuf,
}

/// The problems of the package in `folder`. Returns `None` if the folder is no cargo-compete
/// package, or if the package has no problems.
pub fn problems_in(folder: &Path, listing: &Listing) -> Option<Result<Vec<CompeteProblem>>> {
    let manifest_path = &listing.file("Cargo.toml")?.path;
    let manifest_text = read_small_file(manifest_path).ok()?;
    if !manifest_text.contains("metadata.cargo-compete") {
        return None;
    }
    let problems = read_problems(folder)
        .with_context(|| format!("cannot read the package {}", display_path(manifest_path)));
    match problems {
        Ok(problems) if problems.is_empty() => None,
        problems => Some(problems),
    }
}

fn read_problems(folder: &Path) -> Result<Vec<CompeteProblem>> {
    let metadata = CompeteMetadata::in_folder(folder)?.unwrap_or_default();
    let manifest = Manifest::in_folder(folder)?;
    let config = CompeteConfig::find(folder, metadata.config.as_deref())?;
    let binaries = Targets::of(&manifest, folder, TargetKind::Binary);
    let examples = Targets::of(&manifest, folder, TargetKind::Example);

    let mut problems = Vec::new();
    for (key, entry) in &metadata.bin {
        problems.push(listed_problem(key, entry, &binaries, &config)?);
    }
    for (key, entry) in &metadata.example {
        problems.push(listed_problem(key, entry, &examples, &config)?);
    }
    add_unlisted_binaries(&mut problems, binaries, &config)?;
    Ok(problems)
}

#[derive(Clone, Copy, PartialEq)]
enum TargetKind {
    Binary,
    Example,
}

/// A package's Cargo targets of one kind.
struct Targets<'a> {
    package: &'a Path,
    kind: TargetKind,
    all: Vec<WorkspaceBinary>,
}

impl<'a> Targets<'a> {
    fn of(manifest: &Manifest, package: &'a Path, kind: TargetKind) -> Self {
        // Cargo is run in the package's own folder.
        let workspace = package;
        let all = match kind {
            TargetKind::Binary => manifest.binaries(package, workspace),
            TargetKind::Example => manifest.examples(package, workspace),
        };
        Self { package, kind, all }
    }

    /// The target of this name. If Cargo knows none, the result has the path at which Cargo would
    /// look for its source, so that the problem can say which file is missing.
    fn named(&self, name: &str) -> WorkspaceBinary {
        if let Some(target) = self.all.iter().find(|target| target.name == name) {
            return target.clone();
        }
        let usual_folder = match self.kind {
            TargetKind::Binary => "src/bin",
            TargetKind::Example => "examples",
        };
        WorkspaceBinary {
            folder: self.package.to_owned(),
            is_example: self.kind == TargetKind::Example,
            package: String::new(),
            name: name.to_owned(),
            source: self.package.join(usual_folder).join(format!("{name}.rs")),
        }
    }
}

/// The problem of one entry under `[package.metadata.cargo-compete]`. An entry is written as
/// `abc300-a = { alias = "a" }` or as `a = { name = "abc300-a" }`. With neither field, its key is
/// both the target's name and the alias.
fn listed_problem(
    key: &str,
    entry: &CompeteEntry,
    targets: &Targets<'_>,
    config: &CompeteConfig,
) -> Result<CompeteProblem> {
    let alias = entry.alias.as_deref().unwrap_or(key);
    let binary_name = match &entry.name {
        Some(name) if entry.alias.is_none() => name,
        _ => key,
    };
    let url = url_of(entry);
    let variables = SuiteVariables { package: targets.package, binary_name, alias, url };
    Ok(CompeteProblem {
        alias: alias.to_owned(),
        binary: targets.named(binary_name),
        url: url.map(str::to_owned),
        suite: config.suite_path(&variables)?,
    })
}

/// An entry's `problem` is the link itself, or a table that may have it under `url`.
fn url_of(entry: &CompeteEntry) -> Option<&str> {
    let problem = entry.problem.as_ref()?;
    problem.get("url").unwrap_or(problem).as_str()
}

/// Adds a problem for each binary that has a suite but no entry, as one that the user added by hand
/// may have. Its alias is the stem of its source.
fn add_unlisted_binaries(
    problems: &mut Vec<CompeteProblem>,
    binaries: Targets<'_>,
    config: &CompeteConfig,
) -> Result<()> {
    for binary in binaries.all {
        let alias = name_of(binary.source.file_stem().unwrap_or_default());
        let suite = config.suite_path(&SuiteVariables {
            package: binaries.package,
            binary_name: &binary.name,
            alias: &alias,
            url: None,
        })?;
        if !suite.is_file() {
            continue;
        }
        let is_taken = problems.iter().any(|other| other.alias == alias || other.binary == binary);
        if !is_taken {
            problems.push(CompeteProblem { alias, binary, url: None, suite });
        }
    }
    Ok(())
}
