//! The binaries of the Cargo workspace at the root.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use harness_base::text::display_path;
use harness_model::WorkspaceBinary;

use super::manifest::{Manifest, ManifestPackage, ManifestWorkspace};

#[derive(Default)]
pub struct Workspace {
    pub exists: bool,
    binaries: BTreeMap<String, Vec<WorkspaceBinary>>,
    /// The `src/bin` of the package `solutions`, or else of the first package that has one.
    pub solutions_folder: Option<PathBuf>,
    /// Why some binaries may be missing.
    pub error: Option<String>,
}

impl Workspace {
    pub fn read(root: &Path) -> Self {
        let mut workspace = Self { exists: root.join("Cargo.toml").exists(), ..Self::default() };
        if workspace.exists {
            workspace.error = workspace.add_all(root).err().map(|error| format!("{error:#}"));
        }
        workspace
    }

    pub fn binaries(&self) -> impl Iterator<Item = &WorkspaceBinary> {
        self.binaries.values().flatten()
    }

    pub fn binary_for(&self, problem: &str) -> Result<Option<&WorkspaceBinary>> {
        let named =
            self.binaries.get(&WorkspaceBinary::name_for(problem)).map_or(&[][..], Vec::as_slice);
        // Cargo writes both to one file, and whichever it builds last would be judged.
        if let [first, second, ..] = named {
            let [one, other] = [first, second].map(|binary| display_path(&binary.source));
            bail!("{one} and {other} are both the binary `{}`; rename one", first.name);
        }
        Ok(named.first())
    }

    fn add_all(&mut self, root: &Path) -> Result<()> {
        let manifest = Manifest::in_folder(root)?;
        self.add_package(root, root, &manifest);
        let ManifestWorkspace { members, exclude } = &manifest.workspace;
        let [members, excluded] = [members, exclude].map(|patterns| {
            Vec::from_iter(patterns.iter().flat_map(|pattern| expand(root, pattern)))
        });
        for member in members.iter().filter(|member| !excluded.contains(member)) {
            self.add_package(root, member, &Manifest::in_folder(member)?);
        }
        Ok(())
    }

    fn add_package(&mut self, root: &Path, folder: &Path, manifest: &Manifest) {
        let Some(ManifestPackage { name: package, autobins }) = &manifest.package else { return };
        if autobins.unwrap_or(true)
            && (package == "solutions"
                || (self.solutions_folder.is_none() && folder.join("src/bin").is_dir()))
        {
            self.solutions_folder = Some(folder.join("src/bin"));
        }
        for binary in manifest.targets(folder, root, false) {
            let named = self.binaries.entry(binary.name.clone()).or_default();
            // A package may be listed twice among the members, and declare a binary that is found anyway.
            named.retain(|other| other.package != binary.package);
            named.push(binary);
        }
    }
}

/// The folders that a member's path names. Where it has wildcards, only packages count.
fn expand(root: &Path, pattern: &str) -> Vec<PathBuf> {
    // Collecting the parts drops each `.`, which would end up in the paths of the sources.
    let tidy = |path: &Path| path.components().collect();
    let full_pattern = root
        .to_str()
        .filter(|_| glob::Pattern::escape(pattern) != pattern)
        .map(|root| format!("{}/{pattern}", glob::Pattern::escape(root)));
    match full_pattern.and_then(|pattern| glob::glob(&pattern).ok()) {
        Some(found) => found
            .flatten()
            .filter(|folder| folder.join("Cargo.toml").exists())
            .map(|folder| tidy(&folder))
            .collect(),
        None => vec![tidy(&root.join(pattern))],
    }
}
