//! A problem while its folder is being read.

use anyhow::{Result, bail};

use super::roles;
use crate::load::cases::{self, FoundFile, StoredCases};
use crate::load::config::{GivenRole, Settings};
use crate::load::files::{Item, Listing};
use crate::load::root::Root;
use crate::model::{Case, Missing, Problem, Role, Source};
use crate::text::suggest;

/// A file with one of these extensions is no program, even if it is named like a helper.
const NOT_CODE: [&str; 11] =
    ["txt", "md", "log", "in", "out", "ans", "json", "yaml", "h", "ctd", "viva"];

pub struct ProblemDraft<'a> {
    pub root: &'a Root,
    pub listing: &'a Listing,
    pub problem: &'a mut Problem,
    pub warnings: &'a mut Vec<String>,
    pub missing: &'a mut Vec<Missing>,
    /// What `[roles]` says, which beats a file's name.
    pub given_roles: &'a [GivenRole],
    /// The settings from the flags and `problem.toml`, which override the package's.
    pub overrides: Settings,
    /// What the package's own file says.
    pub settings: Settings,
}

impl ProblemDraft<'_> {
    /// The settings in force, given what the package says.
    pub fn resolve(&self, package: Settings) -> Settings {
        self.overrides.or(package).or(self.root.config.settings)
    }

    /// Pairs inputs with their answers, and records their layout in the problem.
    pub(super) fn pair(&mut self, files: Vec<FoundFile>) -> Result<Vec<Case>> {
        let StoredCases { cases, layout } =
            cases::pair(files, &self.problem.folder, self.warnings)?;
        if let Some(layout) = layout {
            self.problem.layout = layout;
        }
        Ok(cases)
    }

    pub(super) fn check_given_roles(&self) -> Result<()> {
        let names = || self.listing.files().map(|item| item.name.as_str());
        for GivenRole { file, place, .. } in self.given_roles {
            if !names().any(|name| name == file) {
                bail!(
                    "{place}: `[roles]` names `{file}`, which is not a file in the problem's folder{}",
                    suggest(file, names())
                );
            }
        }
        Ok(())
    }

    /// The role that `[roles]` gives a file, if it gives one.
    pub(super) fn given_role(&self, item: &Item) -> Option<Role> {
        self.given_roles.iter().find(|given| given.file == item.name).map(|given| given.role)
    }

    pub(super) fn add_workspace_binary(&mut self) -> Result<()> {
        let rust = self.root.config.languages.named("rust");
        let Some((binary, rust)) = self.root.binary_for(&self.problem.name)?.zip(rust) else {
            return Ok(());
        };
        let source = Source::Workspace(binary.clone(), rust.clone());
        roles::assign(self.problem, Role::Solution, &binary.name, source)
    }

    /// Gives each source in the problem's own folder the role that `role_of` says, or leaves it
    /// out.
    pub(super) fn assign_sources(&mut self, role_of: impl Fn(&Item) -> Option<Role>) -> Result<()> {
        for item in self.listing.files() {
            if let Some((file, role)) =
                self.root.source(&item.path).zip(self.given_role(item).or_else(|| role_of(item)))
            {
                item.usable_path()?;
                roles::assign(self.problem, role, &item.name, Source::File(file))?;
            }
        }
        Ok(())
    }

    /// A helper that cannot be built must not be passed over: judging without it would accept what
    /// it rejects.
    pub(super) fn note_helpers_in_no_language(&mut self) {
        let Problem { helpers, kind, .. } = &*self.problem;
        for item in self.listing.files() {
            let role = self.given_role(item).unwrap_or_else(|| roles::named_by(item.stem()));
            let is_unfilled = match role {
                Role::Checker => helpers.checker.is_none(),
                Role::Interactor => kind.interactor().is_none(),
                Role::Validator => helpers.validators.is_empty(),
                _ => false,
            };
            let is_wanted = match self.given_role(item) {
                Some(role) => role != Role::Library && !self.root.is_source(item),
                None => {
                    is_unfilled && !NOT_CODE.iter().any(|extension| item.has_extension(extension))
                }
            };
            if is_wanted {
                self.missing.push(Missing::HelperLanguage { role, file: item.path.clone() });
            }
        }
    }
}
