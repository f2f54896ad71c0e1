//! A problem while its folder is being read.

use anyhow::{Result, bail};
use harness_base::text::{display_path, suggest};
use harness_model::{Case, Missing, Problem, Role, Source, SourceFile};
use harness_statement::AnswerRules;

use super::roles;
use crate::cases::{self, FoundFile, SavedStatement, StoredCases};
use crate::config::{GivenRole, Settings};
use crate::files::{Item, Listing};
use crate::root::Root;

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
    pub answer_rules: AnswerRules,
    /// Whether `problem.toml` has any, so that an `input.spec` among the inputs is a subtask's.
    pub has_subtasks: bool,
    /// Whether the package has a validator that cannot be run.
    pub has_unrun_validator: bool,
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
        let files = self.listing.files();
        let sources = files
            .filter_map(|item| Some((item, self.root.source(&item.path)?, role_of(item))))
            .collect();
        self.assign_all(sources)
    }

    /// The same beside a package's own programs. A solution gets the files that the package adds.
    pub(super) fn assign_loose_sources(
        &mut self,
        role_of: impl Fn(&Item) -> Option<Role>,
    ) -> Result<()> {
        let own = self.problem.solutions.len();
        self.assign_sources(role_of)?;
        let mut loose = self.problem.solutions.split_off(own);
        loose.iter_mut().for_each(|solution| self.problem.include_files_in(&mut solution.source));
        self.problem.solutions.extend(loose);
        Ok(())
    }

    /// Adds each source to the problem, in the role that `[roles]` gives it or else the one that it
    /// comes with. A source with neither is left out.
    pub(super) fn assign_all(
        &mut self,
        sources: Vec<(&Item, SourceFile, Option<Role>)>,
    ) -> Result<()> {
        for (item, file, role_by_name) in sources {
            let Some(role) = self.given_role(item).or(role_by_name) else { continue };
            item.usable_path()?;
            roles::assign(self.problem, role, &item.name, Source::File(file))?;
        }
        Ok(())
    }

    /// Takes the statement's examples as cases, if there are no others. Those that the harness
    /// saved do not count, or the first of them would hide the examples. Nor do those with no answer.
    pub(super) fn add_statement_cases(&mut self) {
        let (root, listing) = (self.root, self.listing);
        let can_generate =
            !self.problem.helpers.generators.is_empty() || listing.file("input.spec").is_some();
        let is_saved = |case: &Case| {
            case.input.file().is_some()
                && (self.problem.shares_its_folder
                    || self.problem.lacks_answer(case)
                    || ["stress-", "gen-", "try-"].iter().any(|start| case.name.starts_with(start)))
        };
        let wants_cases = self.problem.cases.iter().all(is_saved)
            && !(can_generate && self.resolve(self.settings).generated_cases > Some(0));
        // leetgo copies the examples, and leaves it to the statement to say what order is right.
        let statement = (wants_cases || listing.file("question.md").is_some())
            .then(|| SavedStatement::find(listing, &|item| root.is_code(item)));
        if let Some(SavedStatement { cases, rules }) = statement.flatten() {
            self.answer_rules = rules;
            match cases {
                Ok(cases) if wants_cases => {
                    self.problem.cases.splice(..0, cases);
                    self.problem.has_statement_cases = true;
                }
                Ok(_) => {}
                Err(why) => self.problem.unused_files.push(why),
            }
        }
        if self.problem.cases.is_empty() {
            self.problem
                .unused_files
                .extend(cases::look_alikes(listing, &|item| root.is_code(item)));
        }
    }

    /// Says which sources are not judged for lack of a row.
    pub(super) fn note_sources_in_no_language(&mut self) {
        for item in self
            .listing
            .files()
            .filter(|item| self.root.config.languages.lack_a_row_for(&item.path))
        {
            if self.given_role(item).unwrap_or_else(|| roles::named_by(item.stem()))
                != Role::Solution
            {
                continue;
            }
            if self.problem.solutions.is_empty() {
                self.problem.source_with_no_row.get_or_insert_with(|| item.path.clone());
            } else {
                self.warnings.push(format!(
                    "{} is not judged, as no language has its extension",
                    display_path(&item.path)
                ));
            }
        }
    }

    /// A helper that cannot be built must not be passed over: judging without it would accept what
    /// it rejects.
    pub(super) fn note_helpers_in_no_language(&mut self) {
        let Problem { helpers, kind, .. } = &*self.problem;
        for item in self.listing.files() {
            let role = self.given_role(item).unwrap_or_else(|| roles::named_by(item.stem()));
            let is_unfilled = match role {
                Role::Checker => helpers.checkers.is_empty(),
                Role::Interactor => kind.interactor().is_none(),
                Role::Validator => helpers.validators.is_empty(),
                _ => false,
            };
            let is_wanted = match self.given_role(item) {
                Some(role) => role != Role::Library && !self.root.is_source(item),
                None => {
                    is_unfilled
                        && !self.root.is_source(item)
                        && !NOT_CODE.iter().any(|extension| item.has_extension(extension))
                }
            };
            if is_wanted {
                self.missing.push(Missing::HelperLanguage { role, file: item.path.clone() });
            }
        }
    }
}
