//! What a bundle needs to know of a package: its edition, library, features and dependencies.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use harness_base::disk::RealPath;
use harness_base::toml_file::quote;
use toml::Value;

use super::manifest::Manifest;

/// Cargo's edition for a package that names none. A bundle works in it too, because the paths that
/// it writes begin with `crate`, which every edition has.
const DEFAULT_EDITION: &str = "2015";

/// A manifest, and the folder that its paths start from.
pub struct Package {
    folder: PathBuf,
    manifest: Manifest,
}

/// Where a crate that a package depends on comes from.
pub enum Dependency {
    /// A dependency by `path`, on the package in this folder.
    Local { folder: PathBuf, features: FeatureRequest },
    /// A dependency from a registry or a repository, with its value as TOML, such as `"1.0"`.
    Published(String),
}

/// The features that a package is asked to have.
pub struct FeatureRequest {
    named: Vec<String>,
    has_default: bool,
}

impl FeatureRequest {
    /// Only the package's default features.
    pub const DEFAULT: Self = Self { named: Vec::new(), has_default: true };
}

impl Package {
    pub fn in_folder(folder: &Path) -> Result<Self> {
        Ok(Self { manifest: Manifest::in_folder(folder)?, folder: folder.real()? })
    }

    /// The package that a source belongs to.
    pub fn around(source: &Path) -> Result<Self> {
        let folder = source.ancestors().find(|folder| folder.join("Cargo.toml").is_file());
        Self::in_folder(folder.context("it is in no package")?)
    }

    /// The nearest manifest with a `[workspace]`, in this package's folder or above it.
    fn workspace_root(&self) -> Option<Self> {
        let mut above = self.folder.ancestors().filter_map(|folder| Self::in_folder(folder).ok());
        above.find(|package| package.manifest.workspace.is_some())
    }

    pub fn edition(&self) -> String {
        self.declared_edition().unwrap_or_else(|| DEFAULT_EDITION.to_owned())
    }

    /// The edition that the package names, or that it inherits from its workspace.
    fn declared_edition(&self) -> Option<String> {
        let own = self.manifest.package.as_ref()?.edition.as_ref()?;
        if let Some(edition) = own.as_str() {
            return Some(edition.to_owned());
        }
        let inheritable = self.workspace_root()?.manifest.workspace?.package?;
        Some(inheritable.get("edition")?.as_str()?.to_owned())
    }

    pub fn is_from_cargo_compete(&self) -> bool {
        self.manifest.cargo_compete_metadata().is_some()
    }

    /// The value of a key of `[lib]`.
    fn library_key(&self, key: &str) -> Option<&Value> {
        self.manifest.lib.as_ref()?.get(key)
    }

    /// The name by which code knows the package's library, such as `my_library`.
    pub fn library_name(&self) -> String {
        let given = self.library_key("name").and_then(Value::as_str);
        given.or(self.manifest.package_name()).unwrap_or_default().replace('-', "_")
    }

    /// Where the root of the package's library would lie. It is an error if that is a crate of
    /// procedural macros, which cannot become a module.
    pub fn library_source(&self) -> Result<PathBuf> {
        let is_proc_macro = self.library_key("proc-macro").and_then(Value::as_bool) == Some(true);
        ensure!(
            !is_proc_macro,
            "it uses `{}`, which is a crate of procedural macros",
            self.library_name()
        );
        let path = self.library_key("path").and_then(Value::as_str);
        Ok(self.folder.join(path.unwrap_or("src/lib.rs")))
    }

    /// The requested features, and all those that they turn on.
    pub fn enabled_features(&self, request: &FeatureRequest) -> Vec<String> {
        let mut pending = request.named.clone();
        if request.has_default {
            pending.push("default".to_owned());
        }
        let mut enabled = Vec::new();
        while let Some(feature) = pending.pop() {
            if enabled.contains(&feature) {
                continue;
            }
            if let Some(features) = &self.manifest.features {
                pending.extend(strings_at(features, &feature));
            }
            enabled.push(feature);
        }
        enabled
    }

    /// The crates that the package's binaries may use, with their names: the package's own library,
    /// if it has one, and then its dependencies.
    pub fn binary_dependencies(&self) -> Result<Vec<(String, Dependency)>> {
        let mut all = Vec::new();
        if self.library_source().is_ok_and(|source| source.exists()) {
            let folder = self.folder.clone();
            let own_library = Dependency::Local { folder, features: FeatureRequest::DEFAULT };
            all.push((self.library_name(), own_library));
        }
        all.extend(self.dependencies()?);
        Ok(all)
    }

    /// The entries of `[dependencies]`, each with the name by which the code knows it. A name may
    /// still have a `-` where the code has `_`.
    pub fn dependencies(&self) -> Result<Vec<(String, Dependency)>> {
        let Some(Value::Table(entries)) = &self.manifest.dependencies else {
            return Ok(Vec::new());
        };
        entries.iter().map(|(key, entry)| self.dependency(key, entry)).collect()
    }

    /// Reads the line `key = own_entry` of `[dependencies]`.
    fn dependency(&self, key: &str, own_entry: &Value) -> Result<(String, Dependency)> {
        // With `workspace = true`, the real entry is the workspace's, and a path starts from there.
        if own_entry.get("workspace").is_some()
            && let Some(root) = self.workspace_root()
            && let Some(inherited) = root.inheritable_dependency(key)
        {
            return root.read_dependency(key, inherited, own_entry);
        }
        self.read_dependency(key, own_entry, own_entry)
    }

    /// An entry of `[workspace.dependencies]`.
    fn inheritable_dependency(&self, key: &str) -> Option<&Value> {
        self.manifest.workspace.as_ref()?.dependencies.as_ref()?.get(key)
    }

    /// Reads an `entry` of this manifest. `users_entry` is that of the package which uses the
    /// dependency, and may ask for further features.
    fn read_dependency(
        &self,
        key: &str,
        entry: &Value,
        users_entry: &Value,
    ) -> Result<(String, Dependency)> {
        let Some(path) = entry.get("path").and_then(Value::as_str) else {
            return Ok((key.to_owned(), Dependency::Published(as_toml(entry))));
        };
        let folder = self.folder.join(path);
        let is_renamed = entry.get("package").is_some();
        let name =
            if is_renamed { key.to_owned() } else { Self::in_folder(&folder)?.library_name() };

        let mut named = strings_at(entry, "features");
        named.extend(strings_at(users_entry, "features"));
        let has_default = entry.get("default-features").and_then(Value::as_bool) != Some(false);
        Ok((name, Dependency::Local { folder, features: FeatureRequest { named, has_default } }))
    }
}

/// The strings in the array that a table has under a key. There are none if it has no such array.
fn strings_at(table: &Value, key: &str) -> Vec<String> {
    let Some(Value::Array(items)) = table.get(key) else { return Vec::new() };
    items.iter().filter_map(Value::as_str).map(str::to_owned).collect()
}

/// Writes a dependency's value on one line. It holds only strings, booleans, arrays and tables.
fn as_toml(value: &Value) -> String {
    match value {
        Value::Array(items) => {
            let items: Vec<String> = items.iter().map(as_toml).collect();
            format!("[{}]", items.join(", "))
        }
        Value::Table(table) => {
            let entries: Vec<String> =
                table.iter().map(|(key, value)| format!("{key} = {}", as_toml(value))).collect();
            format!("{{ {} }}", entries.join(", "))
        }
        Value::Boolean(flag) => flag.to_string(),
        other => quote(other.as_str().unwrap_or_default()),
    }
}
