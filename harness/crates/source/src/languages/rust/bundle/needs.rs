//! What the bundle of a Cargo binary must be built with, once it has left its package.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use harness_base::toml_file::quote;
use harness_model::WorkspaceBinary;

use crate::bundle::files::write_file;

/// The name of the package, and of the binary, in which a bundle is built if it needs Cargo.
const PACKAGE: &str = "bundle";

pub struct BuildNeeds {
    pub edition: String,
    /// The published crates that the bundle uses, which the judge has. Each has its dependency's
    /// value as TOML.
    pub judges_crates: BTreeMap<String, String>,
}

impl BuildNeeds {
    /// Whether rustc alone cannot build the bundle.
    pub fn needs_cargo(&self) -> bool {
        !self.judges_crates.is_empty()
    }

    /// Makes rustc's command ask for the package's edition.
    pub fn set_edition_in(&self, command: &mut [String]) {
        for word in command {
            if word.starts_with("--edition=") {
                *word = format!("--edition={}", self.edition);
            }
        }
    }

    /// Makes a package of the folder that has the bundle as `file_name`, and returns its binary.
    /// The package gets the `Cargo.lock` of the `original` binary, so that the versions are the
    /// same.
    pub fn write_package(
        &self,
        folder: &Path,
        file_name: &str,
        original: Option<&WorkspaceBinary>,
    ) -> Result<WorkspaceBinary> {
        write_file(&folder.join("Cargo.toml"), &self.manifest(file_name))?;
        if let Some(original) = original
            && let Ok(lock) = std::fs::read_to_string(original.folder.join("Cargo.lock"))
        {
            write_file(&folder.join("Cargo.lock"), &lock)?;
        }
        Ok(WorkspaceBinary {
            folder: folder.to_owned(),
            is_example: false,
            package: PACKAGE.to_owned(),
            name: PACKAGE.to_owned(),
            source: folder.join(file_name),
        })
    }

    fn manifest(&self, file_name: &str) -> String {
        // The empty `[workspace]` keeps Cargo from looking for one in the folders above.
        let mut text = "[workspace]\n".to_owned();
        text += &format!("[package]\nname = '{PACKAGE}'\nedition = {}\n", quote(&self.edition));
        text += &format!("[[bin]]\nname = '{PACKAGE}'\npath = {}\n", quote(file_name));
        text += "[dependencies]\n";
        for (name, value) in &self.judges_crates {
            text += &format!("{name} = {value}\n");
        }
        text
    }
}
