//! Reads a `Cargo.toml`.

mod package;

use std::path::Path;

use anyhow::Result;
use harness_base::toml_file::TomlFile;

pub use package::{Dependency, Package};

/// The whole of the `Cargo.toml` in a folder.
pub fn read_manifest(folder: &Path) -> Result<toml::Value> {
    TomlFile::read(&folder.join("Cargo.toml"))?.deserialize()
}
