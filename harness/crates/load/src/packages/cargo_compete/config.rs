//! `compete.toml`, which says where each problem's cases lie and what a new source starts as.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use harness_base::disk::RealPath;
use serde::Deserialize;

use crate::files::TomlFile;

/// The value of `test-suite` if there is no `compete.toml`, or it lacks that key.
const DEFAULT_SUITE_TEMPLATE: &str = "{{ manifest_dir }}/testcases/{{ bin_alias }}.yml";

/// The contents of `compete.toml`.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct CompeteConfig {
    /// A Liquid template for the path of a problem's *suite*, which is the YAML file with its
    /// cases.
    test_suite: Option<String>,
    template: Option<toml::Value>,
    /// The folder that holds `compete.toml`.
    #[serde(skip)]
    folder: PathBuf,
}

/// What the variables in `test-suite` stand for, for one problem.
pub(super) struct SuiteVariables<'a> {
    /// The folder of the Cargo package.
    pub package: &'a Path,
    /// The name of the binary, such as `abc300-a`.
    pub binary_name: &'a str,
    /// The short name of the problem, such as `a`.
    pub alias: &'a str,
    /// The problem's link, which names its contest.
    pub url: Option<&'a str>,
}

impl CompeteConfig {
    /// Reads the file that the package's manifest names, or else the nearest `compete.toml` in or
    /// above the package's folder. With neither, the defaults are returned.
    pub fn find(package: &Path, named_by_manifest: Option<&Path>) -> Result<Self> {
        let Some(path) = find_file(package, named_by_manifest) else {
            return Ok(Self::default());
        };
        let mut config: Self = TomlFile::read(&path)?.deserialize()?;
        config.folder = path.with_file_name("");
        Ok(config)
    }

    /// The text that a new source starts as. `template.src` is that text, or a table that has it
    /// under `content`.
    pub fn template(&self) -> Option<&str> {
        let source = self.template.as_ref()?.get("src")?;
        source.get("content").unwrap_or(source).as_str()
    }

    /// The path of a problem's suite, from the template `test-suite`. Only as much of Liquid is
    /// understood as such templates use in practice: `{{ variable }}` and
    /// `{{ variable | filter }}`.
    pub(super) fn suite_path(&self, variables: &SuiteVariables<'_>) -> Result<PathBuf> {
        // The path is relative to `compete.toml`, unless the template has `manifest_dir`.
        let mut base = self.folder.as_path();
        let mut path = String::new();
        let mut rest = self.test_suite.as_deref().unwrap_or(DEFAULT_SUITE_TEMPLATE);
        while let Some((text, after_opening)) = rest.split_once("{{") {
            let (expression, after_closing) = after_opening
                .split_once("}}")
                .context("`test-suite` in compete.toml has a `{{` that is not closed")?;
            let (variable, filter) = expression.split_once('|').unwrap_or((expression, ""));
            let value = match variable.trim() {
                "manifest_dir" => {
                    base = variables.package;
                    "."
                }
                "bin_name" => variables.binary_name,
                "bin_alias" | "problem" => variables.alias,
                "contest" => variables.url.and_then(contest_in).unwrap_or_default(),
                other => bail!("`test-suite` in compete.toml has the unknown variable `{other}`"),
            };
            path.push_str(text);
            path.push_str(&apply_filter(filter.trim(), value)?);
            rest = after_closing;
        }
        path.push_str(rest);
        // Collecting the components drops each `.` among them.
        Ok(base.join(path).components().collect())
    }
}

fn find_file(package: &Path, named_by_manifest: Option<&Path>) -> Option<PathBuf> {
    if let Some(named) = named_by_manifest
        && let Ok(path) = package.join(named).real()
    {
        return Some(path);
    }
    package.ancestors().map(|folder| folder.join("compete.toml")).find(|path| path.is_file())
}

/// The contest in a problem's link: `abc300` in
/// `https://atcoder.jp/contests/abc300/tasks/abc300_a`.
fn contest_in(url: &str) -> Option<&str> {
    url.split('/').skip_while(|part| !part.starts_with("contest")).nth(1)
}

/// Applies a Liquid filter to a variable's value. An empty name means no filter.
fn apply_filter(filter: &str, value: &str) -> Result<String> {
    match filter {
        "" => Ok(value.to_owned()),
        "kebabcase" => Ok(value.to_lowercase().replace(['_', ' '], "-")),
        other => bail!("`test-suite` in compete.toml has the filter `{other}`, which is not read"),
    }
}
