//! Rust: each module's file takes the place of its declaration, and each library crate that is used
//! by its path becomes a module at the end.

mod crates;
mod modules;
mod paths;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, bail};

use super::SourceReader;
use crate::import::quote;
use crate::model::WorkspaceBinary;
use crates::{Dependency, Package};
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
    reader: &mut SourceReader,
    path: &Path,
    text: &str,
    binary: Option<&WorkspaceBinary>,
    needs: &mut BuildNeeds,
) -> Result<String> {
    let own = modules::expand(reader, path, text)?;
    if binary.is_none() {
        return Ok(own);
    }
    let package = Package::around(path)?;
    needs.edition = Some(package.edition());
    let mut gatherer = Gatherer {
        reader,
        needs,
        libraries: Vec::new(),
        has_judges_crates: package.is_from_cargo_compete(),
    };
    let used = gatherer.add_used(&package, &own, true)?;
    let libraries = gatherer.libraries;
    let mut whole = paths::rewrite(
        &paths::with_features(&own, &package.features(&[], true)),
        None,
        &used,
        &libraries,
    );
    if !libraries.is_empty() {
        whole += &format!("\n#[allow(warnings)]\nmod {OUTER_MODULE} {{\n");
        whole.extend(libraries.iter().map(|library| library.as_module(&libraries)));
        whole += "}\n";
    }
    Ok(whole)
}

struct Gatherer<'a> {
    reader: &'a mut SourceReader,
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
        for (name, dependency) in package
            .dependencies(is_binary)?
            .into_iter()
            .filter(|(name, _)| mentioned.contains(&name.replace('-', "_")))
        {
            match dependency {
                Dependency::Local { folder, features, has_default_features } => {
                    let library = Package::in_folder(&folder)?;
                    let enabled = library.features(&features, has_default_features);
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
        let text = self.reader.read(&source)?;
        let text = paths::with_features(&modules::expand(self.reader, &source, &text)?, features);
        let text = modules::without_unused_parts(&text);
        let (index, mut name) = (self.libraries.len(), package.library_name());
        if self.libraries.iter().any(|library| library.name == name) {
            name += &index.to_string();
        }
        self.libraries.push(Library {
            name,
            source,
            macros: paths::exported_macros(&text),
            text: String::new(),
            used: BTreeMap::new(),
        });
        let used = self.add_used(package, &text, false)?;
        (self.libraries[index].text, self.libraries[index].used) = (text, used);
        Ok(index)
    }
}
