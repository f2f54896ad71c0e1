//! Reads a `Cargo.toml`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use harness_base::toml_file::TomlFile;
use serde::Deserialize;
use toml::Value;

/// A `Cargo.toml`, as far as the harness needs it.
///
/// The keys that say which programs there are must have the right types. Those that only a bundle
/// needs may hold any value, so that a mistake in one does not hide the package's problems.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Manifest {
    pub(super) package: Option<ManifestPackage>,
    pub(super) workspace: Option<ManifestWorkspace>,
    pub(super) bin: Vec<ManifestTarget>,
    pub(super) example: Vec<ManifestTarget>,
    pub(super) lib: Option<Value>,
    pub(super) features: Option<Value>,
    pub(super) dependencies: Option<Value>,
}

/// The table `[package]`.
#[derive(Deserialize)]
pub(super) struct ManifestPackage {
    name: String,
    autobins: Option<bool>,
    /// A string, or `{ workspace = true }`.
    pub edition: Option<Value>,
    metadata: Option<Value>,
}

/// The table `[workspace]`.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct ManifestWorkspace {
    members: Vec<String>,
    exclude: Vec<String>,
    /// The keys of `[package]` that members may inherit.
    pub package: Option<Value>,
    /// The dependencies that members may inherit.
    pub dependencies: Option<Value>,
}

/// One `[[bin]]` or `[[example]]`.
#[derive(Deserialize)]
pub(super) struct ManifestTarget {
    pub name: String,
    pub path: Option<PathBuf>,
}

impl Manifest {
    /// Reads the `Cargo.toml` in a folder. An error gives the file and the line.
    pub fn in_folder(folder: &Path) -> Result<Self> {
        TomlFile::read(&folder.join("Cargo.toml"))?.deserialize()
    }

    /// The name of the package, or `None` if the manifest is only a workspace's.
    pub fn package_name(&self) -> Option<&str> {
        Some(&self.package.as_ref()?.name)
    }

    /// Whether Cargo takes each source in `src/bin` for a binary, as it does unless the package has
    /// `autobins = false`.
    pub fn discovers_binaries(&self) -> bool {
        self.package.as_ref().is_some_and(|package| package.autobins.unwrap_or(true))
    }

    /// The entries of `workspace.members`, which may have wildcards.
    pub fn workspace_members(&self) -> &[String] {
        match &self.workspace {
            Some(workspace) => &workspace.members,
            None => &[],
        }
    }

    /// The entries of `workspace.exclude`.
    pub fn workspace_excludes(&self) -> &[String] {
        match &self.workspace {
            Some(workspace) => &workspace.exclude,
            None => &[],
        }
    }

    /// The table `[package.metadata.cargo-compete]`, if the package has it.
    pub fn cargo_compete_metadata(&self) -> Option<&Value> {
        self.package.as_ref()?.metadata.as_ref()?.get("cargo-compete")
    }
}
