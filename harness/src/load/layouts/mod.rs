//! One file per layout, each filling in the same [`Problem`].

mod kattis;
mod kattis_programs;
mod library_checker;
mod plain;
mod polygon;
mod testcase_ac;

use anyhow::Result;

use super::listing::{Item, Listing};
use super::roles::{self, Role};
use super::{Root, Settings};
use crate::model::{Problem, Source};
use crate::text::display_path;

type Reader = fn(&mut Draft<'_>, &Item) -> Result<()>;

/// Each package's own file, and how to read such a package.
const PACKAGES: [(&str, Reader); 4] = [
    ("metadata.yaml", testcase_ac::read),
    ("problem.yaml", kattis::read),
    ("problem.xml", polygon::read),
    ("info.toml", library_checker::read),
];

const NOT_CODE: [&str; 11] =
    ["txt", "md", "log", "in", "out", "ans", "json", "yaml", "h", "ctd", "viva"];

/// A problem while its folder is being read.
pub struct Draft<'a> {
    pub root: &'a Root,
    pub listing: &'a Listing,
    pub problem: &'a mut Problem,
    pub warnings: &'a mut Vec<String>,
    /// What the flags and `problem.toml` say, which beats the package.
    pub overrides: Settings,
    /// What the package's own file says.
    pub settings: Settings,
    /// What the package says that it has, and lacks.
    pub lacking: Option<String>,
}

pub fn is_package(listing: &Listing) -> bool {
    PACKAGES.iter().any(|(file, _)| listing.file(file).is_some())
}

impl Draft<'_> {
    pub fn read(&mut self) -> Result<()> {
        if let Some((binary, rust)) = self
            .root
            .workspace
            .binary_for(&self.problem.name)
            .zip(self.root.languages.named("rust"))
        {
            roles::cast(
                self.problem,
                Role::Solution,
                &binary.name,
                Source::Workspace(binary.clone(), rust.clone()),
            )?;
        }
        match PACKAGES.iter().find_map(|(file, read)| Some((self.listing.file(file)?, read))) {
            Some((file, read)) => read(self, file)?,
            None => plain::read(self)?,
        }
        self.lacking = self.lacking.take().or_else(|| self.helper_in_no_language());
        Ok(())
    }

    /// Judging without it would accept what it rejects.
    fn helper_in_no_language(&self) -> Option<String> {
        let helpers = &self.problem.helpers;
        let is_vacant = |item: &&Item| match Role::of(item.stem()) {
            Role::Checker => helpers.checker.is_none(),
            Role::Interactor => helpers.interactor.is_none(),
            Role::Validator => helpers.validators.is_empty(),
            _ => false,
        };
        let is_code =
            |item: &&Item| !NOT_CODE.iter().any(|extension| item.has_extension(extension));
        let file = self.listing.files().filter(is_code).find(is_vacant)?;
        Some(format!(
            "{} is named as a helper, but no language has its extension; add one in harness.toml",
            display_path(&file.path)
        ))
    }

    /// The settings in force, given what the package says.
    pub fn resolve(&self, package: Settings) -> Settings {
        self.overrides.or(package).or(self.root.defaults)
    }

    /// Gives each source in the problem's own folder its role, or leaves it out.
    fn cast_sources(&mut self, role_of: impl Fn(&Item) -> Option<Role>) -> Result<()> {
        for item in self.listing.files() {
            if let Some((file, role)) = self.root.source(&item.path).zip(role_of(item)) {
                item.usable_path()?;
                roles::cast(self.problem, role, &item.name, Source::File(file))?;
            }
        }
        Ok(())
    }
}
