//! The steps of reading a problem, in their order: `problem.toml`, the cases and sources, the
//! settings, the roles of the sources, and last the generated cases and the subtasks.
//!
//! A *function-style* solution is a method as on LeetCode, whose result is by default compared as
//! JSON.

use anyhow::{Result, bail};
use harness_compare::Mode;
use harness_model::{
    GroupId, InputSources, Layout, LoadedProblem, Missing, Problem, Protocol, Role,
    SelectedProblem, Solution,
};
use harness_statement::AnswerRules;

use super::answer_rules::apply_answer_rules;
use super::examples::settle_examples;
use super::expectations::set_expectations;
use super::graders::attach_graders;
use super::libraries::link_libraries;
use super::non_solutions::leave_out_non_solutions;
use super::opened_files::use_file_io_if_solutions_do;
use super::own_outputs::{
    leave_out_old_outputs, mark_answers_that_solutions_write, note_answers_that_may_be_outputs,
};
use super::site::apply_site;
use super::spec_file::{SPEC_FILE, read_spec};
use super::stated_limits::raise_to_stated_limits;
use super::subtasks::add_subtasks;
use super::unread::{unread_file_warnings, unread_spec_warnings};
use crate::cases::{SavedStatement, add_generated_cases, statement_files};
use crate::config::{ProblemFile, Settings};
use crate::discover::FoundProblem;
use crate::files::{Item, Listing};
use crate::packages::{self, Extent, ProblemDraft};
use crate::root::Root;

/// The files that are searched for a problem's constraints before its statements are.
const CONSTRAINT_FILES: [&str; 2] = [InputSources::CONSTRAINTS_FILE, "examples.txt"];

/// How much is read of a problem that has `skip` in its `problem.toml`.
#[derive(Clone, Copy, PartialEq)]
pub enum IfSkipped {
    /// Only that file.
    StopAfterProblemFile,
    /// Also its stored cases and the list of its sources.
    StopAfterCases,
    /// As much as of any other problem.
    ReadAll,
}

/// Reads a problem. After an error, the result holds that error and as much as had been read.
pub fn read(
    root: &Root,
    found: FoundProblem,
    flags: Settings,
    if_skipped: IfSkipped,
) -> LoadedProblem {
    let shares_its_folder = found.shares_its_folder();
    let mut problem =
        Problem { name: found.name, folder: found.folder, shares_its_folder, ..Problem::default() };
    // The flags and `harness.toml` are applied first, so that the problem has limits even if its
    // own files cannot be read.
    apply_settings(&mut problem, flags.or(root.config.settings));

    let mut reading =
        Reading { root, flags, problem, missing: Vec::new(), warnings: found.warnings };
    let outcome = match found.listing {
        Ok(listing) => reading.read_folder(&listing, &found.extent, if_skipped),
        Err(error) => Err(error),
    };
    LoadedProblem {
        inputs: InputSources::of(&reading.problem),
        selected: SelectedProblem::whole(reading.problem),
        error: outcome.err().map(|error| format!("{error:#}")),
        missing: reading.missing,
        warnings: reading.warnings,
    }
}

/// A problem while its folder is being read, with what has turned up so far.
struct Reading<'a> {
    root: &'a Root,
    /// The settings from the command line, which override every file.
    flags: Settings,
    problem: Problem,
    missing: Vec<Missing>,
    warnings: Vec<String>,
}

/// The rules for judging that a problem's package or its saved statement gives.
#[derive(Default)]
struct PackageRules {
    settings: Settings,
    /// Whether the statement allows other answers than the stored one, such as another order.
    answer_rules: AnswerRules,
    statements: Vec<SavedStatement>,
    /// How many of the first cases are examples, for each file that gave some.
    example_counts: Vec<usize>,
}

impl Reading<'_> {
    /// Fills in the problem. `listing` is its files, and `extent` how much of its folder those are.
    fn read_folder(
        &mut self,
        listing: &Listing,
        extent: &Extent,
        if_skipped: IfSkipped,
    ) -> Result<()> {
        let root_settings = self.root_settings(listing)?;
        let mut file = read_problem_file(listing)?;
        self.warnings.append(&mut file.warnings);
        self.problem.skip = file.skip.take();
        self.problem.layout = self.default_layout(listing);
        let is_skipped = self.problem.skip.is_some();

        let package = if is_skipped && if_skipped == IfSkipped::StopAfterProblemFile {
            PackageRules::default()
        } else {
            self.read_cases_and_sources(listing, extent, &file, root_settings)?
        };
        let settings = self.flags.or(file.settings).or(package.settings).or(root_settings);
        apply_settings(&mut self.problem, settings);
        if !self.problem.is_package {
            use_file_io_if_solutions_do(&mut self.problem);
        }
        self.apply_names(&file);
        apply_site(&mut self.problem, &package.statements, settings, self.flags);
        apply_answer_rules(&mut self.problem, package.answer_rules, settings, file.several_answers);
        mark_answers_that_solutions_write(&mut self.problem);
        if is_skipped && if_skipped != IfSkipped::ReadAll {
            return Ok(());
        }

        check_protocol(&self.problem)?;
        self.warnings.extend(unread_file_warnings(self.root, &self.problem, listing));
        self.warn_of_flags_with_no_effect(settings);
        self.problem.function = file.function.take();
        self.read_input_files(listing)?;

        let has_scores = self.problem.groups.is_scored() || !file.subtasks.is_empty();
        set_expectations(&mut self.problem.solutions, &file.expectations, has_scores)?;
        self.settle_roles(listing, extent, &file);
        self.note_if_all_are_rejected(&file);
        raise_to_stated_limits(&mut self.problem, &package.statements, settings);
        let counts = &package.example_counts;
        let contradictions =
            settle_examples(&mut self.problem, counts, &file.subtasks, &mut self.warnings);
        self.missing.extend(contradictions);
        leave_out_old_outputs(&mut self.problem);
        note_answers_that_may_be_outputs(&mut self.problem);

        add_generated_cases(&mut self.problem, settings.generated_cases.unwrap_or(0))?;
        if !file.subtasks.is_empty() {
            add_subtasks(&mut self.problem, &file.subtasks, &mut self.missing)?;
            self.warnings.extend(unread_spec_warnings(&self.problem));
        }
        Ok(())
    }

    /// The settings of each `harness.toml` in and above the problem's folder.
    fn root_settings(&mut self, listing: &Listing) -> Result<Settings> {
        let folder = self.problem.folder.as_path();
        // The listing saves looking for the file, but is only a part of a shared folder's.
        let may_have_file =
            self.problem.shares_its_folder || listing.file("harness.toml").is_some();
        let lowest = if may_have_file { folder } else { folder.parent().unwrap_or(folder) };
        self.root.settings_in(lowest, &mut self.warnings)
    }

    /// Where new cases go, unless a stored case turns out to show another layout.
    fn default_layout(&self, listing: &Listing) -> Layout {
        // A plain file named `in` rules out a folder of that name.
        if listing.file("in").is_some() {
            Layout::one_folder(&self.problem.folder, ".out")
        } else {
            Layout::two_folders(&self.problem.folder)
        }
    }

    /// Adds the stored cases, the solutions and the helpers, in whatever format the folder has.
    fn read_cases_and_sources(
        &mut self,
        listing: &Listing,
        extent: &Extent,
        file: &ProblemFile,
        root_settings: Settings,
    ) -> Result<PackageRules> {
        let mut draft = ProblemDraft {
            root: self.root,
            listing,
            problem: &mut self.problem,
            warnings: &mut self.warnings,
            missing: &mut self.missing,
            configured_roles: &file.configured_roles,
            user_overrides: self.flags.or(file.settings),
            package_settings: Settings::default(),
            root_settings,
            answer_rules: AnswerRules::default(),
            statements: Vec::new(),
            has_subtasks: !file.subtasks.is_empty(),
            uses_examples: file.examples != Some(false),
            example_counts: Vec::new(),
            has_unrun_validator: false,
        };
        packages::read(&mut draft, extent)?;
        Ok(PackageRules {
            settings: draft.package_settings,
            answer_rules: draft.answer_rules,
            statements: draft.statements,
            example_counts: draft.example_counts,
        })
    }

    /// Lets `problem.toml` override the title, the link and the file names that a package gave.
    fn apply_names(&mut self, file: &ProblemFile) {
        override_with(&mut self.problem.title, &file.title);
        override_with(&mut self.problem.url, &file.url);
        override_with(&mut self.problem.input_file, &file.input_file);
        override_with(&mut self.problem.output_file, &file.output_file);
    }

    /// Warns if `--ignore-case` or `--tolerance` was given for a problem that cannot use it.
    fn warn_of_flags_with_no_effect(&mut self, settings: Settings) {
        let has_lenient_flag = self.flags.ignore_case.is_some() || self.flags.tolerance.is_some();
        let interactor_decides_alone =
            self.problem.kind.interactor().is_some() && !self.problem.has_interactor_with_log();
        let can_be_lenient = self.problem.helpers.checkers.is_empty()
            && !interactor_decides_alone
            && settings.mode != Some(Mode::Exact);
        if has_lenient_flag && !can_be_lenient {
            self.warnings.push(format!(
                "{}: --ignore-case and --tolerance do not apply to a checker, a Kattis interactor or an \
                 exact comparison",
                self.problem.name
            ));
        }
    }

    /// Finds the files that describe the input: the statement's, and `input.spec`, which is parsed.
    fn read_input_files(&mut self, listing: &Listing) -> Result<()> {
        let is_program = |item: &Item| self.root.is_source_in_any_language(item);
        let constraints = CONSTRAINT_FILES.iter().filter_map(|name| listing.file(name));
        let statements = constraints.chain(statement_files(listing, &is_program));
        // What the user has put beside a package comes before the package's own statement.
        self.problem.statement_files.splice(..0, statements.map(|item| item.path.clone()));
        if let Some(item) = listing.file(SPEC_FILE) {
            self.problem.spec = Some(read_spec(item.regular_file_path()?)?);
        }
        Ok(())
    }

    /// Tells from the text of the sources which are graders, which are function-style, which are
    /// libraries and which are nothing to judge. Each of those steps needs the result of the one before.
    fn settle_roles(&mut self, listing: &Listing, extent: &Extent, file: &ProblemFile) {
        // A package lists its programs' roles and files itself, so no grader or library is guessed
        // in one.
        let is_package = self.problem.is_package;
        let may_change_role = |solution: &Solution| !is_package && !has_stated_role(solution, file);

        attach_graders(&mut self.problem, may_change_role);
        harness_source::recognise(&mut self.problem);
        if is_package {
            return;
        }
        if let Extent::Flat(flat) = extent {
            link_libraries(self.root, &mut self.problem, &flat.common.neighbours, may_change_role);
        } else {
            let subfolders: Vec<Item> = listing.folders().cloned().collect();
            link_libraries(self.root, &mut self.problem, &subfolders, may_change_role);
        }
        leave_out_non_solutions(&mut self.problem, &mut self.missing, may_change_role);
    }

    /// Makes the problem incomplete if every solution is meant to fail, and nothing but names such as
    /// `rejected_by_judge.py` says so. Nothing would then be accepted, and yet the problem would pass.
    fn note_if_all_are_rejected(&mut self, file: &ProblemFile) {
        let is_rejected_by_name = |solution: &Solution| {
            !solution.expected.allows_passing() && !is_named_in_problem_file(solution, file)
        };
        if let Some(first) = self.problem.solutions.first()
            && self.problem.solutions.iter().all(is_rejected_by_name)
            && !self.problem.is_package
        {
            self.missing.push(Missing::OnlyRejected { solution: first.name.clone() });
        }
    }
}

/// Reads `problem.toml`. A problem that has none is read as if it had an empty one.
fn read_problem_file(listing: &Listing) -> Result<ProblemFile> {
    match listing.file("problem.toml") {
        Some(item) => ProblemFile::read(item.regular_file_path()?),
        None => Ok(ProblemFile::default()),
    }
}

/// Sets the problem's limits, its comparisons and the rules for its helpers.
fn apply_settings(problem: &mut Problem, settings: Settings) {
    problem.limits = settings.limits();
    problem.time_factor = settings.time_factor.unwrap_or(1.0);
    problem.groups.rules_mut(GroupId::TOP).comparison = settings.comparison();

    let function_defaults = Settings { mode: Some(Mode::Json), ..Settings::default() };
    problem.function_comparison = settings.or(function_defaults).comparison();

    problem.helpers.protocol = settings.protocol.unwrap_or_default();
    problem.helpers.time_limit = settings.helper_time_limit;
    problem.helpers.checks_without_answers = settings.needs_answers == Some(false);
}

/// Fails if the problem has an interactor, and its protocol has none. CMS's own talks through named
/// pipes and always exits with 0, so it would accept anything if it were called as testlib's.
fn check_protocol(problem: &Problem) -> Result<()> {
    if problem.helpers.protocol == Protocol::Cms
        && let Some(interactor) = problem.kind.interactor()
    {
        bail!(
            "the interactor {} cannot be run in the CMS protocol, as CMS's managers are not \
             supported; if it follows testlib's protocol, set `checker-protocol = \"testlib\"` in \
             problem.toml",
            interactor.name
        );
    }
    Ok(())
}

/// Replaces `value` with `stronger`, unless that is `None`.
fn override_with(value: &mut Option<String>, stronger: &Option<String>) {
    if stronger.is_some() {
        value.clone_from(stronger);
    }
}

/// Whether the user has said what a solution is: under `[expect]`, under `[roles]`, or by a name
/// such as `correct.cpp`. Such a solution is never taken for a grader or a library.
fn has_stated_role(solution: &Solution, file: &ProblemFile) -> bool {
    if is_named_in_problem_file(solution, file) {
        return true;
    }
    match solution.name.rsplit_once('.') {
        Some((stem, _)) => packages::role_from_stem(stem) != Role::Solution,
        None => false,
    }
}

/// Whether `[expect]` or `[roles]` names the solution.
fn is_named_in_problem_file(solution: &Solution, file: &ProblemFile) -> bool {
    file.expectations.iter().any(|expected| expected.solution == solution.name)
        || file.configured_roles.iter().any(|given| given.file == solution.name)
}
