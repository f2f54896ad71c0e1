//! What a problem's folder says, whatever its layout on disk.

use std::path::PathBuf;
use std::sync::Arc;

use harness_compare::Comparison;
use harness_spec::Spec;

use crate::{
    Case, Data, GroupTree, Helper, Helpers, IncludedFiles, Layout, Limits, Margins, Missing,
    Protocol, Role, SiteRules, Solution, Source, TimeInference,
};

/// How a solution is run on a case. `P` is the form of the programs that this takes: sources when
/// the problem is loaded, and built programs when it is judged.
#[derive(Clone, Debug, Default, Hash)]
pub enum TaskKind<P = Helper> {
    /// The solution reads the input and writes an output, which is then compared or checked.
    #[default]
    Batch,
    /// The solution talks to an interactor, which alone reads the input.
    Interactive {
        /// The program that talks to the solution, and judges it.
        interactor: P,
    },
}

impl<P> TaskKind<P> {
    /// The interactor, if the problem is interactive.
    pub fn interactor(&self) -> Option<&P> {
        match self {
            Self::Batch => None,
            Self::Interactive { interactor } => Some(interactor),
        }
    }
}

/// What a problem's folder says, with the settings of the root and of the flags applied.
///
/// The loader fills it in, and nothing changes it afterwards. A command works on a
/// [`SelectedProblem`](crate::SelectedProblem), which holds the solutions and cases that the user chose.
#[derive(Debug, Default)]
pub struct Problem {
    /// What reports and filters call it, such as `abc300/a`.
    pub name: String,
    /// The folder that holds its files.
    pub folder: PathBuf,
    /// Whether other problems lie in the same folder.
    pub shares_its_folder: bool,
    /// Its title, if it has one.
    pub title: Option<String>,
    /// Its page on the site that it comes from.
    pub url: Option<String>,
    /// Why it is not to be judged.
    pub skip: Option<String>,
    /// Its limits, before `time_factor` or a language changes them.
    pub limits: Limits,
    /// What the time limit is multiplied by, after the language's own factor and extra time.
    pub time_factor: f64,
    /// What to infer the time limit from, if nothing states one.
    pub time_inference: Option<Arc<TimeInference>>,
    /// By what factors a time limit should exceed the accepted solutions' times, and fall short of
    /// the slow ones'.
    pub margins: Margins,
    /// Whether it is interactive.
    pub kind: TaskKind,
    /// In a multi-pass problem, how often the checker may have a solution run on one case.
    pub most_passes: Option<u32>,
    /// The groups of its cases, with their rules and scoring.
    pub groups: GroupTree,
    /// Whether the lowest score is the best.
    pub is_minimised: bool,
    /// The files that a package adds to every solution, for each language that has some.
    pub included: Vec<IncludedFiles>,
    /// Whether it is a package in another system's format, which says itself what its programs are.
    pub is_package: bool,
    /// Whether it is a Kattis package, whose judge takes only whole programs, and gives them a case's
    /// bytes as they are.
    pub is_for_kattis: bool,
    /// Where a new case goes.
    pub layout: Layout,
    /// What its site changes about each language. These rules have been applied to the problem's
    /// own sources, and are kept for a source from elsewhere.
    pub site_rules: SiteRules,
    /// What the top group's comparison becomes if any source is function-style.
    pub function_comparison: Comparison,
    /// Whether the tolerance of `function_comparison` comes from the statement.
    pub is_tolerance_stated: bool,
    /// What the statement allows a whole program's output, in words for the report.
    pub stated_allowances: Vec<String>,
    /// Whether it is `problem.toml`, and not the statement, that says whether several answers are right.
    pub is_uniqueness_set: bool,
    /// The statement's words for "there is no answer", such as `-1`, in lower case.
    pub words_for_none: Vec<String>,
    /// The name of the method to call in a function-style source, if the problem gives one.
    pub function: Option<String>,
    /// The name under which a solution finds a copy of the input in its folder.
    pub input_file: Option<String>,
    /// The file that a solution writes its output to, in place of stdout.
    pub output_file: Option<String>,
    /// The cases of all groups, in the order in which they are judged.
    pub cases: Vec<Case>,
    /// If it has no cases, a message for each file that looks like a case, saying why it is not used.
    pub unused_files: Vec<String>,
    /// Whether its statement has given it examples as cases.
    pub has_statement_cases: bool,
    /// Remarks for the report, about the rules for judging it that no file states and the harness has
    /// worked out.
    pub notes: Vec<String>,
    /// The programs that are to be judged.
    pub solutions: Vec<Solution>,
    /// If it has no solution, a source that would be one if its language were in the language table.
    pub source_with_no_row: Option<PathBuf>,
    /// Its other programs, but for the interactor, which is in `kind`.
    pub helpers: Helpers,
    /// Its `input.spec`.
    pub spec: Option<Arc<Spec>>,
    /// The files that may state its constraints, the likeliest first.
    pub statement_files: Vec<PathBuf>,
    /// The package's constants as those files write them, such as `{{max_n}}`, each with its value.
    pub statement_constants: Vec<(String, String)>,
}

impl Problem {
    /// The name of the file for its settings: `problem.toml`, or `A.toml` for `A` in a flat folder.
    pub fn settings_file(&self) -> String {
        if !self.shares_its_folder {
            return "problem.toml".to_owned();
        }
        format!("{}.toml", self.name.rsplit('/').next().unwrap_or_default())
    }

    /// Whether an output is judged by comparing it alone, with no checker and no interactor.
    pub fn only_compares(&self) -> bool {
        self.helpers.checkers.is_empty() && self.kind.interactor().is_none()
    }

    /// What it lacks if an output differs from the answer, and may be right all the same.
    pub fn missing_checker(&self) -> Missing {
        Missing::Checker { is_stated: !self.is_uniqueness_set, settings_file: self.settings_file() }
    }

    /// Every program of the problem that is there for something other than being judged.
    pub fn helpers_by_role(&self) -> Vec<(Role, &Helper)> {
        self.helpers_for(&self.cases)
    }

    /// Like [`helpers_by_role`](Self::helpers_by_role), but a generator that only a case names is
    /// listed only if that case is among these.
    pub(crate) fn helpers_for<'a>(&'a self, cases: &'a [Case]) -> Vec<(Role, &'a Helper)> {
        let helpers = &self.helpers;
        let mut all = Vec::new();
        all.extend(with_role(Role::Checker, &helpers.checkers));
        if let Some(scorer) = &helpers.scorer {
            all.push((Role::Scorer, scorer));
        }
        if let Some(interactor) = self.kind.interactor() {
            all.push((Role::Interactor, interactor));
        }
        all.extend(with_role(Role::Validator, &helpers.validators));
        for generator in &helpers.generators {
            all.push((Role::Generator, generator));
        }
        add_generators_of_cases(&mut all, cases);
        all.extend(with_role(Role::Brute, &helpers.brutes));
        all.extend(with_role(Role::Correct, &helpers.corrects));
        all.extend(with_role(Role::Grader, &helpers.graders));
        all.extend(with_role(Role::Library, &helpers.libraries));
        all
    }

    /// The sources of the solutions, and of the helpers that are run on cases.
    pub fn sources_mut(&mut self) -> impl Iterator<Item = &mut Source> {
        let mut helpers: Vec<&mut Helper> = Vec::new();
        helpers.extend(&mut self.helpers.checkers);
        if let TaskKind::Interactive { interactor } = &mut self.kind {
            helpers.push(interactor);
        }
        helpers.extend(&mut self.helpers.validators);
        helpers.extend(&mut self.helpers.brutes);
        helpers.extend(&mut self.helpers.corrects);
        helpers.extend(self.helpers.generators.iter_mut().map(Arc::make_mut));
        for case in &mut self.cases {
            if let Data::FromGenerator { generator, .. } = &mut case.input {
                helpers.push(Arc::make_mut(generator));
            }
        }
        let of_solutions = self.solutions.iter_mut().map(|solution| &mut solution.source);
        let of_helpers = helpers.into_iter().map(|helper| &mut helper.source);
        of_solutions.chain(of_helpers)
    }

    /// Adds to a solution's source the files that the package includes in every solution of that
    /// language, if there are any.
    pub fn include_files_in(&self, source: &mut Source) {
        let Source::File(file) = source else { return };
        let language = &file.language.name;
        if let Some(included) = self.included.iter().find(|files| files.language == *language) {
            file.assembly = Some(Arc::clone(&included.assembly));
            file.runs_among_its_files = true;
        }
    }

    /// Whether any solution or reference is a pasted class or function, with no entry point.
    pub fn is_function_style(&self) -> bool {
        self.solutions.iter().any(|solution| solution.source.is_function_style())
            || self.helpers.references().any(|reference| reference.source.is_function_style())
    }

    /// Whether it has an interactor that is given a *log*: a file to write for a checker, or to be
    /// compared with the answer. A Kattis interactor has none, and decides alone.
    pub fn has_interactor_with_log(&self) -> bool {
        self.kind.interactor().is_some() && self.helpers.protocol != Protocol::Kattis
    }

    /// Whether a case needs an answer to be judged. An interactor judges without one. So may a
    /// checker, but it is still given the answer of a reference, if there is one.
    pub(crate) fn needs_answers(&self, has_reference: bool) -> bool {
        let is_interactive = self.kind.interactor().is_some();
        let is_multi_pass = self.most_passes.is_some();
        if is_interactive || is_multi_pass {
            return self.helpers.answers_by_interaction && has_reference;
        }
        let checker_needs_none =
            !self.helpers.checkers.is_empty() && self.helpers.checks_without_answers;
        has_reference || !checker_needs_none
    }

    /// Whether the case can be run but not judged, as it has no answer and nothing can supply one.
    pub fn lacks_answer(&self, case: &Case) -> bool {
        let has_reference = self.helpers.references().next().is_some();
        case.answer.is_none() && !has_reference && self.needs_answers(has_reference)
    }
}

fn with_role(role: Role, helpers: &[Helper]) -> impl Iterator<Item = (Role, &Helper)> {
    helpers.iter().map(move |helper| (role, helper))
}

/// Adds the generator of each generated case, unless a helper of that name is in the list already.
fn add_generators_of_cases<'a>(all: &mut Vec<(Role, &'a Helper)>, cases: &'a [Case]) {
    for case in cases {
        let Data::FromGenerator { generator, call } = &case.input else { continue };
        // A case most often has the generator of the case before it, so the search starts at the end.
        let is_listed = all.iter().rev().any(|(_, listed)| listed.name == generator.name);
        if !is_listed {
            let role = if call.arguments.is_empty() { Role::Singlegen } else { Role::Generator };
            all.push((role, generator));
        }
    }
}
