//! Reads what `cargo build --message-format=json` prints.

use std::collections::HashMap;
use std::path::PathBuf;

use serde::Deserialize;

#[derive(Deserialize)]
struct CargoMessage {
    package_id: String,
    target: CargoTarget,
    #[serde(default)]
    filenames: Vec<PathBuf>,
    #[serde(default)]
    fresh: bool,
    executable: Option<PathBuf>,
    message: Option<Diagnostic>,
}

#[derive(Deserialize)]
struct CargoTarget {
    name: String,
    kind: Vec<String>,
    src_path: PathBuf,
}

#[derive(Deserialize)]
struct Diagnostic {
    level: String,
    rendered: String,
}

/// A binary, a library or a build script of a package that the user can edit.
pub struct Artifact {
    pub package: String,
    pub file: PathBuf,
    /// The root of its crate.
    pub source: PathBuf,
    /// Its name, if it is a binary.
    pub binary: Option<String>,
    /// Whether Cargo kept it from an earlier build.
    pub is_fresh: bool,
}

#[derive(Default)]
pub struct CargoBuild {
    pub artifacts: Vec<Artifact>,
    /// By binary. A library's errors, under `None`, fail every binary that was not built.
    pub errors: HashMap<Option<String>, String>,
    pub warnings: HashMap<Option<String>, String>,
    pub stderr: String,
}

impl CargoBuild {
    pub fn read(stdout: &[u8], stderr: String) -> Self {
        let mut build = Self { stderr, ..Self::default() };
        let lines = stdout.split(|&byte| byte == b'\n');
        for message in lines.filter_map(|line| serde_json::from_slice::<CargoMessage>(line).ok()) {
            let CargoTarget { name, kind, src_path: source } = message.target;
            let binary = kind.iter().any(|kind| kind == "bin" || kind == "example").then_some(name);
            if let Some(Diagnostic { level, rendered }) = message.message {
                let kind = if level.starts_with("error") {
                    &mut build.errors
                } else {
                    &mut build.warnings
                };
                *kind.entry(binary).or_default() += &rendered;
            } else if let Some(file) = message.executable.or(message.filenames.into_iter().next())
                && message.package_id.starts_with("path+")
            {
                build.artifacts.push(Artifact {
                    package: message.package_id,
                    file,
                    source,
                    binary,
                    is_fresh: message.fresh,
                });
            }
        }
        build
    }

    /// The version of Rust that the package is pinned to or needs, if that is why nothing was built.
    pub fn missing_version(&self) -> Option<String> {
        let word_after =
            |mark: &str| self.stderr.split_once(mark)?.1.split(['\'', ' ', '\n']).next();
        let marks = [
            "requires rustc ",
            "toolchain '",
            "syncing channel updates for '",
            "syncing channel updates for ",
        ];
        marks.into_iter().find_map(word_after).map(|version| format!("Rust {version}"))
    }
}
