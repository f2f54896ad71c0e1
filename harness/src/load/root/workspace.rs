//! The binaries of the Cargo workspace at the root.
//!
//! The manifests are read here because `cargo metadata` would cost as much as a whole no-op
//! build on every run, and `list` should work without Cargo.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use serde::Deserialize;

use crate::load::files::{Listing, TomlFile};
use crate::model::WorkspaceBinary;
use crate::text::display_path;

/// The parts of a `Cargo.toml` that say which binaries there are.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Manifest {
    package: Option<ManifestPackage>,
    bin: Vec<ManifestBinary>,
    workspace: ManifestWorkspace,
}

#[derive(Deserialize)]
struct ManifestPackage {
    name: String,
    autobins: Option<bool>,
}

#[derive(Deserialize)]
struct ManifestBinary {
    name: String,
    path: Option<PathBuf>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ManifestWorkspace {
    members: Vec<String>,
    exclude: Vec<String>,
}

impl Manifest {
    fn in_folder(folder: &Path) -> Result<Self> {
        TomlFile::read(&folder.join("Cargo.toml"))?.deserialize()
    }
}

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
        self.add_package(root, &manifest);
        let ManifestWorkspace { members, exclude } = &manifest.workspace;
        let [members, excluded] = [members, exclude].map(|patterns| {
            Vec::from_iter(patterns.iter().flat_map(|pattern| expand(root, pattern)))
        });
        for member in members.iter().filter(|member| !excluded.contains(member)) {
            self.add_package(member, &Manifest::in_folder(member)?);
        }
        Ok(())
    }

    fn add_package(&mut self, folder: &Path, manifest: &Manifest) {
        let Some(ManifestPackage { name: package, autobins }) = &manifest.package else { return };

        let mut sources: Vec<(String, PathBuf)> =
            vec![(package.to_owned(), folder.join("src/main.rs"))];
        sources.retain(|(_, source)| source.exists());
        for item in Listing::read_unsorted(&folder.join("src/bin")).unwrap_or_default().items {
            if item.is_folder() && item.path.join("main.rs").exists() {
                sources.push((item.name, item.path.join("main.rs")));
            } else if let Some(name) = item.name.strip_suffix(".rs") {
                sources.push((name.to_owned(), item.path));
            }
        }
        let mut declared = Vec::new();
        for ManifestBinary { name, path } in &manifest.bin {
            let path = path.as_ref().map(|path| folder.join(path));
            let inferred = || {
                sources.iter().find(|(other, _)| other == name).map(|(_, source)| source.clone())
            };
            declared.extend(path.or_else(inferred).map(|source| (name.to_owned(), source)));
        }
        let is_automatic = autobins.unwrap_or(true);
        if is_automatic
            && (package == "solutions"
                || (self.solutions_folder.is_none() && folder.join("src/bin").is_dir()))
        {
            self.solutions_folder = Some(folder.join("src/bin"));
        }
        sources.retain(|(_, source)| {
            is_automatic && declared.iter().all(|(_, taken)| taken != source)
        });

        for (name, source) in sources.into_iter().chain(declared) {
            let binary = WorkspaceBinary { package: package.to_owned(), name, source };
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
