//! Bundles Rust: each module's file takes the place of its declaration, and each library crate that
//! is used by its path becomes a module at the end.

mod items;
mod modules;
mod needs;
mod paths;
mod prune;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, bail};

use super::cargo::{Dependency, FeatureRequest, Package};
use crate::bundle::files::read_source;
pub use needs::BuildNeeds;
use paths::{Library, OUTER_MODULE};

/// The bundle of a binary in a Cargo package.
pub struct BinaryBundle {
    pub text: String,
    pub needs: BuildNeeds,
}

/// Bundles a source that rustc builds without Cargo, and that therefore uses no other crate.
pub fn bundle_file(path: &Path, text: &str) -> Result<String> {
    modules::expand(path, text, &[])
}

/// Bundles a binary of a Cargo package. With `may_prune`, what seems unused of its libraries is
/// left out.
pub fn bundle_binary(path: &Path, text: &str, may_prune: bool) -> Result<BinaryBundle> {
    let package = Package::around(path)?;
    let features = package.enabled_features(&FeatureRequest::DEFAULT);
    let solution = modules::expand(path, text, &features)?;

    let mut gatherer = Gatherer {
        libraries: Vec::new(),
        judges_crates: BTreeMap::new(),
        judge_has_dependencies: package.is_from_cargo_compete(),
    };
    let used = gatherer.add_used_crates(package.binary_dependencies()?, &solution)?;
    let Gatherer { mut libraries, judges_crates, .. } = gatherer;
    if may_prune {
        prune_libraries(&solution, &mut libraries);
    }
    for library in &mut libraries {
        library.macros = paths::exported_macros(&library.text);
    }

    let mut text = paths::rewrite(&solution, None, &used, &libraries);
    if !libraries.is_empty() {
        text += &format!("\n#[allow(warnings)]\nmod {OUTER_MODULE} {{\n");
        for library in &libraries {
            text += &library.as_module(&libraries);
        }
        text += "}\n";
    }
    Ok(BinaryBundle { text, needs: BuildNeeds { edition: package.edition(), judges_crates } })
}

/// Removes from each library's text the modules that the solution does not seem to need.
fn prune_libraries(solution: &str, libraries: &mut [Library]) {
    let texts: Vec<&str> = libraries.iter().map(|library| library.text.as_str()).collect();
    let pruned_texts = prune::prune(solution, &texts);
    for (library, pruned) in libraries.iter_mut().zip(pruned_texts) {
        library.text = pruned;
    }
}

/// Collects the crates that a solution uses, directly or through one another.
struct Gatherer {
    /// The local crates, which go into the bundle.
    libraries: Vec<Library>,
    /// The published crates, each with its dependency's value as TOML.
    judges_crates: BTreeMap<String, String>,
    /// Whether published crates may be used. A package of cargo-compete lists those that its judge
    /// has.
    judge_has_dependencies: bool,
}

impl Gatherer {
    /// Adds those of a crate's dependencies that its text uses. Returns the index of each such
    /// library, under the name that the text knows it by.
    fn add_used_crates(
        &mut self,
        dependencies: Vec<(String, Dependency)>,
        text: &str,
    ) -> Result<BTreeMap<String, usize>> {
        let mentioned = paths::first_segments(text);
        let mut used = BTreeMap::new();
        for (name, dependency) in dependencies {
            let name_in_code = name.replace('-', "_");
            if !mentioned.contains(&name_in_code) {
                continue;
            }
            match dependency {
                Dependency::Local { folder, features } => {
                    let index = self.add_library(&Package::in_folder(&folder)?, &features)?;
                    used.insert(name_in_code, index);
                }
                Dependency::Published(value) if self.judge_has_dependencies => {
                    self.judges_crates.entry(name).or_insert(value);
                }
                Dependency::Published(_) => {
                    bail!("it uses the crate `{name}`, which is not a dependency by `path`")
                }
            }
        }
        Ok(used)
    }

    /// Adds a package's library and the crates that it uses, unless it is there already. Returns
    /// its index.
    fn add_library(&mut self, package: &Package, features: &FeatureRequest) -> Result<usize> {
        let source = package.library_source()?;
        if let Some(index) = self.libraries.iter().position(|library| library.source == source) {
            return Ok(index);
        }
        let root_text = read_source(&source)?;
        let expanded = modules::expand(&source, &root_text, &package.enabled_features(features))?;
        let text = modules::without_tests_and_documentation(&expanded);

        let index = self.libraries.len();
        let mut name = package.library_name();
        if self.libraries.iter().any(|library| library.name == name) {
            // Each library becomes a module, so two of one name must be told apart.
            name += &index.to_string();
        }
        // The library is listed before its own dependencies are, so that a circle of them ends.
        self.libraries.push(Library {
            name,
            source,
            text: String::new(),
            macros: Vec::new(),
            used: BTreeMap::new(),
        });
        let used = self.add_used_crates(package.dependencies()?, &text)?;
        self.libraries[index].used = used;
        self.libraries[index].text = text;
        Ok(index)
    }
}
