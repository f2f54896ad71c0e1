//! Rust: each module's file takes the place of its declaration, and each library crate that is used
//! by its path becomes a module at the end.

mod modules;
mod paths;
mod prune;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, bail};
use harness_base::toml_file::quote;
use harness_model::WorkspaceBinary;

use super::cargo::{Dependency, FeatureRequest, Package};
use crate::bundle::read;
use paths::{Library, OUTER_MODULE};

/// The name of the package in which a bundle is built, if it needs Cargo.
pub const PACKAGE: &str = "bundle";

#[derive(Default)]
pub struct BuildNeeds {
    pub edition: Option<String>,
    /// The lines of `[dependencies]` for the crates that the judge has.
    judges_crates: BTreeMap<String, String>,
}

impl BuildNeeds {
    /// The `Cargo.toml` to build the bundle with, if rustc alone cannot.
    pub fn manifest(&self, file_name: &str) -> Option<String> {
        let (edition, file) = (quote(self.edition.as_ref()?), quote(file_name));
        let lines: String =
            self.judges_crates.iter().map(|(name, value)| format!("{name} = {value}\n")).collect();
        (!lines.is_empty()).then(|| {
            format!("[workspace]\n[package]\nname = '{PACKAGE}'\nedition = {edition}\n[[bin]]\nname = '{PACKAGE}'\npath = {file}\n[dependencies]\n{lines}")
        })
    }
}

pub fn bundle(
    path: &Path,
    text: &str,
    binary: Option<&WorkspaceBinary>,
    needs: &mut BuildNeeds,
    may_prune: bool,
) -> Result<String> {
    if binary.is_none() {
        return modules::expand(path, text, &[]);
    }
    let package = Package::around(path)?;
    let own = modules::expand(path, text, &package.enabled_features(&FeatureRequest::DEFAULT))?;
    needs.edition = Some(package.edition());
    let mut gatherer = Gatherer {
        needs,
        libraries: Vec::new(),
        has_judges_crates: package.is_from_cargo_compete(),
    };
    let used = gatherer.add_used(&package, &own, true)?;
    let mut libraries = gatherer.libraries;
    if may_prune {
        let texts = prune::prune(
            &own,
            &Vec::from_iter(libraries.iter().map(|library| library.text.as_str())),
        );
        libraries.iter_mut().zip(texts).for_each(|(library, text)| library.text = text);
    }
    libraries.iter_mut().for_each(|library| library.macros = paths::exported_macros(&library.text));
    let mut whole = paths::rewrite(&own, None, &used, &libraries);
    if !libraries.is_empty() {
        whole += &format!("\n#[allow(warnings)]\nmod {OUTER_MODULE} {{\n");
        whole.extend(libraries.iter().map(|library| library.as_module(&libraries)));
        whole += "}\n";
    }
    Ok(whole)
}

struct Gatherer<'a> {
    needs: &'a mut BuildNeeds,
    libraries: Vec<Library>,
    /// A package of cargo-compete lists the crates that its judge has.
    has_judges_crates: bool,
}

impl Gatherer<'_> {
    /// Adds the libraries that a crate's text uses. Returns each one's name there, and its index.
    fn add_used(
        &mut self,
        package: &Package,
        text: &str,
        is_binary: bool,
    ) -> Result<BTreeMap<String, usize>> {
        let mut used = BTreeMap::new();
        let mentioned = paths::first_segments(text);
        let dependencies =
            if is_binary { package.binary_dependencies()? } else { package.dependencies()? };
        for (name, dependency) in
            dependencies.into_iter().filter(|(name, _)| mentioned.contains(&name.replace('-', "_")))
        {
            match dependency {
                Dependency::Local { folder, features } => {
                    let library = Package::in_folder(&folder)?;
                    let enabled = library.enabled_features(&features);
                    used.insert(name.replace('-', "_"), self.add(&library, &enabled)?);
                }
                Dependency::Published(value) if self.has_judges_crates => {
                    _ = self.needs.judges_crates.entry(name).or_insert(value)
                }
                Dependency::Published(_) => {
                    bail!("it uses the crate `{name}`, which is not a dependency by `path`")
                }
            }
        }
        Ok(used)
    }

    fn add(&mut self, package: &Package, features: &[String]) -> Result<usize> {
        let source = package.library_source()?;
        if let Some(index) = self.libraries.iter().position(|library| library.source == source) {
            return Ok(index);
        }
        let text = read(&source)?;
        let text =
            modules::without_tests_and_documentation(&modules::expand(&source, &text, features)?);
        let (index, mut name) = (self.libraries.len(), package.library_name());
        if self.libraries.iter().any(|library| library.name == name) {
            name += &index.to_string();
        }
        self.libraries.push(Library {
            name,
            source,
            macros: Vec::new(),
            text: String::new(),
            used: BTreeMap::new(),
        });
        let used = self.add_used(package, &text, false)?;
        (self.libraries[index].text, self.libraries[index].used) = (text, used);
        Ok(index)
    }
}
