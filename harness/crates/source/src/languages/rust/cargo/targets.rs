//! Finds a package's binaries and examples: those that its manifest declares, and those that Cargo
//! discovers by where their sources lie.

use std::fs::{self, DirEntry};
use std::io;
use std::path::{Path, PathBuf};

use harness_base::disk::{RealPath, is_ignored_name};
use harness_base::text::name_of;
use harness_model::WorkspaceBinary;

use super::manifest::{Manifest, ManifestTarget};

/// A binary or an example.
struct Target {
    name: String,
    /// The root of its crate.
    source: PathBuf,
}

impl Target {
    fn into_binary(self, package: &str, workspace: &Path) -> WorkspaceBinary {
        WorkspaceBinary {
            folder: workspace.to_owned(),
            is_example: false,
            package: package.to_owned(),
            name: self.name,
            source: self.source,
        }
    }

    fn into_example(self, package: &str, workspace: &Path) -> WorkspaceBinary {
        WorkspaceBinary { is_example: true, ..self.into_binary(package, workspace) }
    }
}

impl Manifest {
    /// The binaries of the package in `folder`. The discovered ones come before the declared ones.
    /// Cargo is to be run in `workspace`.
    pub fn binaries(&self, folder: &Path, workspace: &Path) -> Vec<WorkspaceBinary> {
        let Some(package) = self.package_name() else { return Vec::new() };
        let targets = self.binary_targets(folder, package).into_iter();
        targets.map(|target| target.into_binary(package, workspace)).collect()
    }

    /// Like [`binaries`](Self::binaries), for the package's examples.
    pub fn examples(&self, folder: &Path, workspace: &Path) -> Vec<WorkspaceBinary> {
        let Some(package) = self.package_name() else { return Vec::new() };
        let targets = self.example_targets(folder).into_iter();
        targets.map(|target| target.into_example(package, workspace)).collect()
    }

    fn binary_targets(&self, folder: &Path, package: &str) -> Vec<Target> {
        let mut discovered = Vec::new();
        let main = folder.join("src/main.rs");
        if main.exists() {
            discovered.push(Target { name: package.to_owned(), source: main });
        }
        discovered.extend(discover(&folder.join("src/bin")).unwrap_or_default());

        let declared = with_sources(&self.bin, folder, &discovered);
        if self.discovers_binaries() { merge(discovered, declared) } else { declared }
    }

    fn example_targets(&self, folder: &Path) -> Vec<Target> {
        let discovered = discover(&folder.join("examples")).unwrap_or_default();
        let declared = with_sources(&self.example, folder, &discovered);
        merge(discovered, declared)
    }
}

/// The targets in a folder such as `src/bin`: each `NAME.rs`, and each `NAME/main.rs`.
fn discover(folder: &Path) -> io::Result<Vec<Target>> {
    let mut targets = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = name_of(entry.file_name());
        if is_ignored_name(&name) || is_link_to_folder_above(&entry)? {
            continue;
        }
        let path = entry.path();
        if !entry.file_type()?.is_file() && path.join("main.rs").exists() {
            targets.push(Target { name, source: path.join("main.rs") });
        } else if let Some(stem) = name.strip_suffix(".rs") {
            targets.push(Target { name: stem.to_owned(), source: path });
        }
    }
    Ok(targets)
}

/// Whether the entry is a link such as `src/bin/up -> ..`, which would show `src/main.rs` again.
fn is_link_to_folder_above(entry: &DirEntry) -> io::Result<bool> {
    if !entry.file_type()?.is_symlink() {
        return Ok(false);
    }
    let link = entry.path();
    let Ok(target) = link.real() else { return Ok(false) };
    let mut folders_above = link.ancestors().skip(1).filter_map(|folder| folder.real().ok());
    Ok(folders_above.any(|folder| folder.starts_with(&target)))
}

/// Gives each declared target its source. One with no `path` has the source of the discovered
/// target of the same name, and is left out if there is none.
fn with_sources(declared: &[ManifestTarget], folder: &Path, discovered: &[Target]) -> Vec<Target> {
    let mut targets = Vec::new();
    for target in declared {
        let name = target.name.clone();
        if let Some(path) = &target.path {
            targets.push(Target { name, source: folder.join(path) });
        } else if let Some(namesake) = discovered.iter().find(|found| found.name == name) {
            targets.push(Target { name, source: namesake.source.clone() });
        }
    }
    targets
}

/// The discovered targets whose sources no declared target has taken, and then the declared ones.
fn merge(mut discovered: Vec<Target>, declared: Vec<Target>) -> Vec<Target> {
    discovered.retain(|found| declared.iter().all(|target| target.source != found.source));
    discovered.extend(declared);
    discovered
}
