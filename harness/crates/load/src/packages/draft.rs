//! A problem while its folder is being read, and the steps that the readers of all formats share.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Result, bail};
use harness_base::text::suggest;
use harness_model::{Case, Missing, Problem, Role, Source, SourceFile};
use harness_statement::AnswerRules;

use super::roles;
use crate::cases::{self, FoundFile, SavedStatement, Surroundings};
use crate::config::{ConfiguredRole, Settings};
use crate::files::{Item, Listing};
use crate::root::Root;

/// A problem that a reader is filling in, with what the reader needs to know.
pub struct ProblemDraft<'a> {
    pub root: &'a Root,
    /// What belongs to the problem in its folder.
    pub listing: &'a Listing,
    pub problem: &'a mut Problem,
    pub warnings: &'a mut Vec<String>,
    /// What the problem lacks. Anything here makes it incomplete.
    pub missing: &'a mut Vec<Missing>,
    /// The roles that `[roles]` in `problem.toml` gives to files, whatever their names say.
    pub configured_roles: &'a [ConfiguredRole],
    /// The settings from the flags and `problem.toml`, which override the package's.
    pub user_overrides: Settings,
    /// The settings from the package's own file, such as `problem.yaml`.
    pub package_settings: Settings,
    /// The settings from `harness.toml`, which are the weakest.
    pub root_settings: Settings,
    /// What the statement says of other answers than the stored ones, such as "in any order".
    pub answer_rules: AnswerRules,
    /// The statements that have been read.
    pub statements: Vec<SavedStatement>,
    /// Whether `problem.toml` has subtasks. An `input.spec` among the inputs is then a subtask's
    /// spec, and no case.
    pub has_subtasks: bool,
    /// Whether a statement's examples are cases, which `examples = false` turns off.
    pub uses_examples: bool,
    /// How many examples each file has put before the other cases, in the order of adding.
    pub example_counts: Vec<usize>,
    /// Whether the package has a validator that cannot be run.
    pub has_unrun_validator: bool,
}

impl ProblemDraft<'_> {
    /// The settings in force, given the package's settings that have been read so far.
    pub fn effective_settings(&self) -> Settings {
        self.effective_settings_with(self.package_settings)
    }

    /// The settings in force if the package's settings are `package`. The flags and `problem.toml`
    /// override those, and `harness.toml` fills in what is still unset.
    pub fn effective_settings_with(&self, package: Settings) -> Settings {
        self.user_overrides.or(package).or(self.root_settings)
    }

    /// Whether the problem has a checker, or the user has set a tolerance or `any-order` in its place.
    pub(super) fn can_accept_other_answers(&self) -> bool {
        !self.problem.helpers.checkers.is_empty()
            || self.user_overrides.tolerance.flatten().is_some()
            || self.user_overrides.order.is_some()
    }

    /// Records a solution that is left out because its language has no row. If the problem ends up
    /// with no solution, the first such source is given as the cause.
    pub(super) fn note_solution_with_no_row(&mut self, source: &Path) {
        self.problem.source_with_no_row.get_or_insert_with(|| source.to_owned());
    }

    /// Pairs inputs with their answers, and has the problem's new cases named as these are. It is
    /// for the caller to add the cases to the problem.
    pub(super) fn pair_and_adopt_layout(&mut self, files: Vec<FoundFile>) -> Result<Vec<Case>> {
        self.pair_beside(files, false)
    }

    /// Like [`pair_and_adopt_layout`](Self::pair_and_adopt_layout), for a problem that may have or get
    /// other cases than these.
    pub(super) fn pair_beside(
        &mut self,
        files: Vec<FoundFile>,
        has_other_cases: bool,
    ) -> Result<Vec<Case>> {
        let has_reference = self.problem.helpers.references().next().is_some();
        let surroundings = Surroundings { has_other_cases, has_reference };
        let stored = cases::pair_among(files, surroundings, &self.problem.folder, self.warnings)?;
        if let Some(layout) = stored.layout {
            self.problem.layout = layout;
        }
        Ok(stored.cases)
    }

    /// Puts cases before those that the problem has so far.
    pub(super) fn prepend_cases(&mut self, cases: Vec<Case>) {
        self.problem.cases.splice(..0, cases);
    }

    /// Puts one file's examples before the other cases. If `example-1` is taken, the new one is named
    /// `example-1-2`.
    pub(super) fn prepend_examples(&mut self, mut examples: Vec<Case>) {
        if examples.is_empty() {
            return;
        }
        let taken: HashSet<&str> =
            self.problem.cases.iter().map(|case| case.name.as_str()).collect();
        for example in &mut examples {
            let usual_name = example.name.clone();
            let mut number = 1;
            while taken.contains(example.name.as_str()) {
                number += 1;
                example.name = format!("{usual_name}-{number}");
            }
        }
        self.example_counts.push(examples.len());
        self.prepend_cases(examples);
    }

    /// Fails if `[roles]` names a file that the problem's folder does not have.
    pub(super) fn check_roles_name_existing_files(&self) -> Result<()> {
        let file_names = || self.listing.files().map(|item| item.name.as_str());
        for ConfiguredRole { file, place, .. } in self.configured_roles {
            if !file_names().any(|name| name == file) {
                let suggestion = suggest(file, file_names());
                bail!(
                    "{place}: `[roles]` names `{file}`, which is not a file in the problem's \
                     folder{suggestion}"
                );
            }
        }
        Ok(())
    }

    /// The role that `[roles]` gives a file, if it gives one.
    pub(super) fn role_in_problem_toml(&self, item: &Item) -> Option<Role> {
        let given = self.configured_roles.iter().find(|given| given.file == item.name)?;
        Some(given.role)
    }

    /// Adds the Cargo workspace's binary that has the problem's name as a solution, if there is
    /// one.
    pub(super) fn add_workspace_binary(&mut self) -> Result<()> {
        if let Some(binary) = self.root.binary_for(&self.problem.name)?
            && let Some(rust) = self.root.config.languages.named("rust")
        {
            let source = Source::Workspace(binary.clone(), rust.clone());
            roles::add_program(self.problem, Role::Solution, &binary.name, source)?;
        }
        Ok(())
    }

    /// Adds each source that lies directly in the problem's folder. Its role is the one that
    /// `[roles]` gives it, or else the one from `role_of`. A source with neither is left out.
    pub(super) fn add_sources_in_folder(
        &mut self,
        role_of: impl Fn(&Item) -> Option<Role>,
    ) -> Result<()> {
        self.add_sources_in(self.listing, role_of)
    }

    fn add_sources_in(
        &mut self,
        listing: &Listing,
        role_of: impl Fn(&Item) -> Option<Role>,
    ) -> Result<()> {
        for item in listing.files() {
            if let Some(source) = self.root.source_if_supported(&item.path) {
                self.add_source(item, source, role_of(item))?;
            }
        }
        Ok(())
    }

    /// Like [`add_sources_in_folder`](Self::add_sources_in_folder), for the sources that the user
    /// has put beside a package's own files. A solution among them is built with the files that the
    /// package adds to every solution.
    pub(super) fn add_sources_beside_package(
        &mut self,
        role_of: impl Fn(&Item) -> Option<Role>,
    ) -> Result<()> {
        self.add_sources_to_package(self.listing, role_of)
    }

    /// Like [`add_sources_beside_package`](Self::add_sources_beside_package), for any of its folders.
    pub(super) fn add_sources_to_package(
        &mut self,
        listing: &Listing,
        role_of: impl Fn(&Item) -> Option<Role>,
    ) -> Result<()> {
        let package_solution_count = self.problem.solutions.len();
        self.add_sources_in(listing, role_of)?;
        let loose_solutions = self.problem.solutions.split_off(package_solution_count);
        for mut solution in loose_solutions {
            self.problem.include_files_in(&mut solution.source);
            self.problem.solutions.push(solution);
        }
        Ok(())
    }

    /// Adds one source, in the role that `[roles]` gives it or else in `default_role`. With
    /// neither, it is left out.
    pub(super) fn add_source(
        &mut self,
        item: &Item,
        source: SourceFile,
        default_role: Option<Role>,
    ) -> Result<()> {
        let stated_role = self.role_in_problem_toml(item);
        let Some(role) = stated_role.or(default_role) else { return Ok(()) };
        if role == Role::Checker && stated_role.is_none() {
            self.problem.helpers.is_checker_guessed = true;
        }
        // This fails for a pipe or a broken link that is named like a source.
        item.regular_file_path()?;
        roles::add_program(self.problem, role, &item.name, Source::File(source))
    }
}
