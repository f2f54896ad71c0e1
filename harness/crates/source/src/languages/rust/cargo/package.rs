//! What a package's `Cargo.toml` says of its library, its features and its dependencies.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use harness_base::disk::RealPath;
use harness_base::toml_file::quote;
use toml::Value;

use crate::read_manifest;

pub enum Dependency {
    Local {
        folder: PathBuf,
        features: Vec<String>,
        has_default_features: bool,
    },
    /// One from a registry or a repository, with its value as TOML.
    Published(String),
}

pub struct Package {
    folder: PathBuf,
    manifest: Value,
}

fn at<'a>(value: &'a Value, keys: &[&str]) -> Option<&'a Value> {
    keys.iter().try_fold(value, |value, key| value.get(key))
}

fn strings(list: Option<&Value>) -> impl Iterator<Item = String> {
    list.and_then(Value::as_array)
        .into_iter()
        .flatten()
        .filter_map(Value::as_str)
        .map(str::to_owned)
}

/// A dependency's value has only strings, flags, lists and tables.
fn as_toml(value: &Value) -> String {
    match value {
        Value::Array(list) => format!("[{}]", Vec::from_iter(list.iter().map(as_toml)).join(", ")),
        Value::Table(table) => format!(
            "{{ {} }}",
            Vec::from_iter(table.iter().map(|(key, value)| format!("{key} = {}", as_toml(value))))
                .join(", ")
        ),
        Value::Boolean(flag) => flag.to_string(),
        other => quote(other.as_str().unwrap_or_default()),
    }
}

impl Package {
    pub fn in_folder(folder: &Path) -> Result<Self> {
        Ok(Self { manifest: read_manifest(folder)?, folder: folder.real()? })
    }

    /// The package that a source belongs to.
    pub fn around(source: &Path) -> Result<Self> {
        Self::in_folder(
            source
                .ancestors()
                .find(|folder| folder.join("Cargo.toml").is_file())
                .context("it is in no package")?,
        )
    }

    fn workspace(&self) -> Option<Self> {
        let mut above = self.folder.ancestors().filter_map(|folder| Self::in_folder(folder).ok());
        above.find(|package| package.manifest.get("workspace").is_some())
    }

    fn text_at(&self, keys: &[&str]) -> Option<String> {
        at(&self.manifest, keys)?.as_str().map(str::to_owned)
    }

    pub fn edition(&self) -> String {
        let inherited = || {
            at(&self.manifest, &["package", "edition"]).and(self.workspace())?.text_at(&[
                "workspace",
                "package",
                "edition",
            ])
        };
        // Bundled paths begin with `crate`, which every edition has.
        self.text_at(&["package", "edition"])
            .or_else(inherited)
            .unwrap_or_else(|| "2015".to_owned())
    }

    pub fn is_from_cargo_compete(&self) -> bool {
        at(&self.manifest, &["package", "metadata", "cargo-compete"]).is_some()
    }

    pub fn library_name(&self) -> String {
        self.text_at(&["lib", "name"])
            .or(self.text_at(&["package", "name"]))
            .unwrap_or_default()
            .replace('-', "_")
    }

    pub fn library_source(&self) -> Result<PathBuf> {
        let is_macro =
            at(&self.manifest, &["lib", "proc-macro"]).and_then(Value::as_bool) == Some(true);
        ensure!(
            !is_macro,
            "it uses `{}`, which is a crate of procedural macros",
            self.library_name()
        );
        Ok(self
            .folder
            .join(self.text_at(&["lib", "path"]).unwrap_or_else(|| "src/lib.rs".to_owned())))
    }

    /// These features, and those that they turn on.
    pub fn features(&self, asked: &[String], has_default: bool) -> Vec<String> {
        let (mut enabled, mut next) = (Vec::new(), asked.to_vec());
        next.extend(has_default.then(|| "default".to_owned()));
        while let Some(feature) = next.pop() {
            if !enabled.contains(&feature) {
                next.extend(strings(at(&self.manifest, &["features", &feature])));
                enabled.push(feature);
            }
        }
        enabled
    }

    /// Each by the name that the code knows it by. A binary also has its own package's library.
    pub fn dependencies(&self, is_binary: bool) -> Result<Vec<(String, Dependency)>> {
        let mut all = Vec::new();
        if is_binary && self.library_source().is_ok_and(|source| source.exists()) {
            all.push((
                self.library_name(),
                Dependency::Local {
                    folder: self.folder.clone(),
                    features: Vec::new(),
                    has_default_features: true,
                },
            ));
        }
        for (key, own) in
            self.manifest.get("dependencies").and_then(Value::as_table).into_iter().flatten()
        {
            let workspace = own.get("workspace").and_then(|_| self.workspace());
            let inherited = workspace.as_ref().and_then(|workspace| {
                Some((
                    &workspace.folder,
                    at(&workspace.manifest, &["workspace", "dependencies", key])?,
                ))
            });
            let (base, value) = inherited.unwrap_or((&self.folder, own));
            let Some(folder) =
                value.get("path").and_then(Value::as_str).map(|path| base.join(path))
            else {
                all.push((key.clone(), Dependency::Published(as_toml(value))));
                continue;
            };
            let name = if value.get("package").is_some() {
                key.clone()
            } else {
                Self::in_folder(&folder)?.library_name()
            };
            let features =
                strings(value.get("features")).chain(strings(own.get("features"))).collect();
            let has_default_features =
                value.get("default-features").and_then(Value::as_bool) != Some(false);
            all.push((name, Dependency::Local { folder, features, has_default_features }));
        }
        Ok(all)
    }
}
