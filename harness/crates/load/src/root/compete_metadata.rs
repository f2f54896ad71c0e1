//! What cargo-compete writes into a package's `Cargo.toml` about the package's problems.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use harness_source::Manifest;
use serde::Deserialize;

/// The table `[package.metadata.cargo-compete]`.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct CompeteMetadata {
    /// The path of `compete.toml`.
    pub config: Option<PathBuf>,
    /// The problems that are solved by binaries.
    pub bin: BTreeMap<String, CompeteEntry>,
    /// The problems that are solved by examples.
    pub example: BTreeMap<String, CompeteEntry>,
}

/// One problem, as in `abc100-a = { alias = "a", problem = "https://…" }`. The entry's key stands
/// in for whichever of `name` and `alias` is left out.
#[derive(Deserialize)]
pub struct CompeteEntry {
    /// The name of the binary or the example.
    pub name: Option<String>,
    /// The short name of the problem.
    pub alias: Option<String>,
    /// The problem's link, or a table that may have the link under `url`.
    pub problem: Option<toml::Value>,
}

impl CompeteMetadata {
    /// Reads the table from the `Cargo.toml` in a folder. Returns `None` if it has no such table.
    pub fn in_folder(folder: &Path) -> Result<Option<Self>> {
        let manifest = Manifest::in_folder(folder)?;
        match manifest.cargo_compete_metadata() {
            Some(table) => Ok(Some(Self::deserialize(table.clone())?)),
            None => Ok(None),
        }
    }
}
