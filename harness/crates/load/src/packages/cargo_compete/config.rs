//! `compete.toml`, which says where the cases lie and what a new source starts as.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use harness_base::disk::RealPath;
use serde::Deserialize;

use crate::files::TomlFile;

const DEFAULT_SUITE: &str = "{{ manifest_dir }}/testcases/{{ bin_alias }}.yml";

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct CompeteConfig {
    test_suite: Option<String>,
    template: Option<toml::Value>,
    #[serde(skip)]
    folder: PathBuf,
}

impl CompeteConfig {
    /// The file that the package names, or else the nearest one above it.
    pub fn find(package: &Path, named: Option<&Path>) -> Result<Self> {
        let named = named.and_then(|path| package.join(path).real().ok());
        let mut nearest = package.ancestors().map(|folder| folder.join("compete.toml"));
        let Some(path) = named.or_else(|| nearest.find(|path| path.is_file())) else {
            return Ok(Self::default());
        };
        Ok(Self { folder: path.with_file_name(""), ..TomlFile::read(&path)?.deserialize()? })
    }

    /// The text of a new source.
    pub fn template(&self) -> Option<&str> {
        let source = self.template.as_ref()?.get("src")?;
        source.get("content").unwrap_or(source).as_str()
    }

    /// Fills in the Liquid template `test-suite`, which in practice has only variables and one filter.
    pub(super) fn suite_path(
        &self,
        package: &Path,
        name: &str,
        alias: &str,
        url: Option<&str>,
    ) -> Result<PathBuf> {
        let contest = url
            .and_then(|url| url.split('/').skip_while(|part| !part.starts_with("contest")).nth(1));
        let (mut base, mut path) = (self.folder.as_path(), String::new());
        let mut rest = self.test_suite.as_deref().unwrap_or(DEFAULT_SUITE);
        while let Some((before, after)) = rest.split_once("{{") {
            let (expression, after) = after
                .split_once("}}")
                .context("`test-suite` in compete.toml has a `{{` that is not closed")?;
            let (variable, filter) = expression.split_once('|').unwrap_or((expression, ""));
            (path, rest) = (path + before, after);
            let value = match variable.trim() {
                "manifest_dir" => {
                    base = package;
                    "."
                }
                "bin_name" => name,
                "bin_alias" | "problem" => alias,
                "contest" => contest.unwrap_or_default(),
                other => bail!("`test-suite` in compete.toml has the unknown variable `{other}`"),
            };
            path += &match filter.trim() {
                "" => value.to_owned(),
                "kebabcase" => value.to_lowercase().replace(['_', ' '], "-"),
                other => bail!(
                    "`test-suite` in compete.toml has the filter `{other}`, which is not read"
                ),
            };
        }
        Ok(base.join(path + rest).components().collect())
    }
}
