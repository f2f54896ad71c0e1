//! A `Cargo.toml`, as far as it says which programs there are.
//!
//! It is read here because `cargo metadata` would cost as much as a whole no-op build on every
//! run, and `list` should work without Cargo.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use harness_model::WorkspaceBinary;
use harness_source::read_manifest;
use serde::Deserialize;

use crate::files::{Listing, TomlFile};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Manifest {
    pub package: Option<ManifestPackage>,
    bin: Vec<ManifestTarget>,
    example: Vec<ManifestTarget>,
    pub workspace: ManifestWorkspace,
}

#[derive(Deserialize)]
pub struct ManifestPackage {
    pub name: String,
    pub autobins: Option<bool>,
}

#[derive(Deserialize)]
struct ManifestTarget {
    name: String,
    path: Option<PathBuf>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ManifestWorkspace {
    pub members: Vec<String>,
    pub exclude: Vec<String>,
}

/// `[package.metadata.cargo-compete]`
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct CompeteMetadata {
    /// The path of `compete.toml`.
    pub config: Option<PathBuf>,
    pub bin: BTreeMap<String, CompeteEntry>,
    pub example: BTreeMap<String, CompeteEntry>,
}

/// Its key is the target's name if it has no `name`, and the alias if it has no `alias`.
#[derive(Deserialize)]
pub struct CompeteEntry {
    pub name: Option<String>,
    pub alias: Option<String>,
    /// A link, or a table that may have one.
    pub problem: Option<toml::Value>,
}

impl CompeteMetadata {
    /// `None` unless the package is cargo-compete's.
    pub fn in_folder(folder: &Path) -> Result<Option<Self>> {
        let manifest = read_manifest(folder)?;
        let table = ["package", "metadata", "cargo-compete"]
            .iter()
            .try_fold(&manifest, |table, key| table.get(key));
        Ok(table.cloned().map(Self::deserialize).transpose()?)
    }
}

impl Manifest {
    pub fn in_folder(folder: &Path) -> Result<Self> {
        TomlFile::read(&folder.join("Cargo.toml"))?.deserialize()
    }

    /// The binaries, or else the examples, of the package in `folder`. Cargo is to be run in `workspace`.
    pub fn targets(
        &self,
        folder: &Path,
        workspace: &Path,
        is_example: bool,
    ) -> Vec<WorkspaceBinary> {
        let Some(ManifestPackage { name: package, autobins }) = &self.package else {
            return Vec::new();
        };
        let (listed, home) =
            if is_example { (&self.example, "examples") } else { (&self.bin, "src/bin") };

        let mut sources = vec![(package.to_owned(), folder.join("src/main.rs"))];
        sources.retain(|(_, source)| !is_example && source.exists());
        for item in Listing::read_unsorted(&folder.join(home)).unwrap_or_default().items {
            if item.is_folder() && item.path.join("main.rs").exists() {
                sources.push((item.name, item.path.join("main.rs")));
            } else if let Some(name) = item.name.strip_suffix(".rs") {
                sources.push((name.to_owned(), item.path));
            }
        }
        let mut declared = Vec::new();
        for ManifestTarget { name, path } in listed {
            let path = path.as_ref().map(|path| folder.join(path));
            let inferred = || {
                sources.iter().find(|(other, _)| other == name).map(|(_, source)| source.clone())
            };
            declared.extend(path.or_else(inferred).map(|source| (name.to_owned(), source)));
        }
        let is_automatic = is_example || autobins.unwrap_or(true);
        sources.retain(|(_, source)| {
            is_automatic && declared.iter().all(|(_, taken)| taken != source)
        });
        let binary = |(name, source)| WorkspaceBinary {
            folder: workspace.to_owned(),
            is_example,
            package: package.clone(),
            name,
            source,
        };
        sources.into_iter().chain(declared).map(binary).collect()
    }
}
