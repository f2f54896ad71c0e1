//! The binaries of the Cargo workspace at the root.
//!
//! The manifests are read here because `cargo metadata` would cost as much as a whole no-op
//! build on every run, and `list` should work without Cargo.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::document::{Document, Field};
use super::listing::Listing;
use crate::model::WorkspaceBinary;

#[derive(Default)]
pub struct Workspace {
    pub exists: bool,
    binaries: BTreeMap<String, WorkspaceBinary>,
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
        self.binaries.values()
    }

    pub fn binary_for(&self, problem: &str) -> Option<&WorkspaceBinary> {
        self.binaries.get(&WorkspaceBinary::name_for(problem))
    }

    fn add_all(&mut self, root: &Path) -> Result<()> {
        Document::read(&root.join("Cargo.toml"))?.parse(|manifest| {
            self.add_package(root, manifest)?;
            let folders = |key| -> Result<Vec<PathBuf>> {
                let patterns = manifest
                    .get("workspace")
                    .and_then(|workspace| workspace.get(key))
                    .map(|list| list.strings())
                    .transpose()?;
                Ok(patterns.iter().flatten().flat_map(|pattern| expand(root, pattern)).collect())
            };
            let excluded = folders("exclude")?;
            for member in folders("members")?.iter().filter(|member| !excluded.contains(member)) {
                Document::read(&member.join("Cargo.toml"))?
                    .parse(|manifest| self.add_package(member, manifest))?;
            }
            Ok(())
        })
    }

    fn add_package(&mut self, folder: &Path, manifest: Field<'_>) -> Result<()> {
        let Some(section) = manifest.get("package") else { return Ok(()) };
        let package =
            section.get("name").ok_or_else(|| section.error("it has no name"))?.string()?;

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
        for target in manifest.get("bin").map(|targets| targets.list()).unwrap_or_default() {
            let name =
                target.get("name").ok_or_else(|| target.error("it has no name"))?.string()?;
            let path = target
                .get("path")
                .map(|path| path.string().map(|path| folder.join(path)))
                .transpose()?;
            let inferred = || {
                sources.iter().find(|(other, _)| other == name).map(|(_, source)| source.clone())
            };
            declared.extend(path.or_else(inferred).map(|source| (name.to_owned(), source)));
        }
        let is_automatic = section.get("autobins").map_or(Ok(true), |flag| flag.flag())?;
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
            self.binaries.insert(
                name.clone(),
                WorkspaceBinary { package: package.to_owned(), name, source },
            );
        }
        Ok(())
    }
}

/// The folders that a member's path names. Each of its parts may hold one `*`.
fn expand(root: &Path, pattern: &str) -> Vec<PathBuf> {
    let mut folders = vec![root.to_owned()];
    for part in pattern.split('/').filter(|&part| !matches!(part, "" | ".")) {
        let Some((start, end)) = part.split_once('*') else {
            folders.iter_mut().for_each(|folder| folder.push(part));
            continue;
        };
        let items =
            folders.iter().flat_map(|folder| Listing::read(folder).unwrap_or_default().items);
        folders = items
            .filter(|item| {
                item.is_folder()
                    && item.name.strip_prefix(start).is_some_and(|rest| rest.ends_with(end))
            })
            .map(|item| item.path)
            .collect();
    }
    folders.retain(|folder| !pattern.contains('*') || folder.join("Cargo.toml").exists());
    folders
}
