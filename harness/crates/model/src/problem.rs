//! What a problem's folder says, whatever its layout on disk.

use std::path::PathBuf;
use std::sync::Arc;

use harness_compare::Comparison;
use harness_spec::Spec;

use super::{
    Case, Data, GroupTree, Helper, Helpers, IncludedFiles, Layout, Limits, Margins, Role,
    SiteRules, Solution, Source, TimeInference,
};

/// How a solution is run on a case. `P` is the form of the programs that this takes: sources when
/// the problem is loaded, and built programs when it is judged.
#[derive(Clone, Debug, Default, Hash)]
pub enum TaskKind<P = Helper> {
    /// The solution reads the input and writes an output, which is then compared or checked.
    #[default]
    Batch,
    /// The solution talks to an interactor, which alone reads the input.
    Interactive { interactor: P },
}

impl<P> TaskKind<P> {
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
    pub name: String,
    pub folder: PathBuf,
    /// Whether other problems lie in the same folder.
    pub shares_its_folder: bool,
    pub title: Option<String>,
    pub url: Option<String>,
    /// Why it is not to be judged.
    pub skip: Option<String>,
    pub limits: Limits,
    /// Multiplies the time limit, after the language's own factor and extra time.
    pub time_factor: f64,
    /// What to infer the time limit from, if nothing states one.
    pub time_inference: Option<Arc<TimeInference>>,
    pub margins: Margins,
    pub kind: TaskKind,
    /// How often the checker may have a solution run on one case, if that is more than once.
    pub most_passes: Option<u32>,
    pub groups: GroupTree,
    /// Whether the lowest score is the best.
    pub is_minimised: bool,
    pub included: Vec<IncludedFiles>,
    /// Whether it is a Kattis package, whose judge takes only whole programs, and gives them a case's
    /// bytes as they are.
    pub is_for_kattis: bool,
    pub layout: Layout,
    /// These have been applied to the problem's own sources, and are kept for one from elsewhere.
    pub site_rules: SiteRules,
    /// What the top group's comparison becomes if any source is function-style.
    pub function_comparison: Comparison,
    /// Whether the order in that comparison is the statement's, and not set by the user.
    pub has_statement_order: bool,
    /// The method to call in such a source.
    pub function: Option<String>,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    /// The cases of all groups, in the order in which they are judged.
    pub cases: Vec<Case>,
    /// If it has no cases, why the files that look like some are none.
    pub unused_files: Vec<String>,
    /// Whether its statement gives its cases, as it does only while there are no others.
    pub has_statement_cases: bool,
    /// The rules for judging it that were worked out, and that no file states.
    pub notes: Vec<String>,
    pub solutions: Vec<Solution>,
    /// If it has no solution, a source that would be one if its language had a row.
    pub source_with_no_row: Option<PathBuf>,
    pub helpers: Helpers,
    /// Its `input.spec`.
    pub spec: Option<Arc<Spec>>,
    /// The files that may state its constraints, the likeliest first.
    pub statement_files: Vec<PathBuf>,
}

impl Problem {
    /// Every program of the problem that is there for something other than being judged.
    pub fn helpers_by_role(&self) -> Vec<(Role, &Helper)> {
        self.helpers_for(&self.cases)
    }

    /// The same, but of the generators that only a case names, just those of these cases.
    pub(crate) fn helpers_for<'a>(&'a self, cases: &'a [Case]) -> Vec<(Role, &'a Helper)> {
        let Helpers {
            checkers,
            scorer,
            validators,
            generators,
            brutes,
            corrects,
            libraries,
            graders,
            ..
        } = &self.helpers;
        let mut all: Vec<(Role, &Helper)> = Vec::new();
        all.extend(checkers.iter().map(|helper| (Role::Checker, helper)));
        all.extend(scorer.iter().map(|helper| (Role::Scorer, helper)));
        all.extend(self.kind.interactor().map(|helper| (Role::Interactor, helper)));
        all.extend(validators.iter().map(|helper| (Role::Validator, helper)));
        all.extend(generators.iter().map(|helper| (Role::Generator, &**helper)));
        for case in cases {
            if let Data::FromGenerator { generator, call } = &case.input
                && all.iter().rev().all(|(_, known)| known.name != generator.name)
            {
                all.push((
                    if call.arguments.is_empty() { Role::Singlegen } else { Role::Generator },
                    generator,
                ));
            }
        }
        for (role, helpers) in [
            (Role::Brute, brutes),
            (Role::Correct, corrects),
            (Role::Grader, graders),
            (Role::Library, libraries),
        ] {
            all.extend(helpers.iter().map(|helper| (role, helper)));
        }
        all
    }

    /// The sources of the solutions, and of the helpers that are run.
    pub fn sources_mut(&mut self) -> impl Iterator<Item = &mut Source> {
        let Helpers { checkers, validators, generators, brutes, corrects, .. } = &mut self.helpers;
        let interactor = match &mut self.kind {
            TaskKind::Batch => None,
            TaskKind::Interactive { interactor } => Some(interactor),
        };
        let singlegens = self.cases.iter_mut().filter_map(|case| match &mut case.input {
            Data::FromGenerator { generator, .. } => Some(generator),
            _ => None,
        });
        let generators = generators.iter_mut().chain(singlegens).map(Arc::make_mut);
        let helpers = checkers
            .iter_mut()
            .chain(interactor)
            .chain(validators)
            .chain(brutes)
            .chain(corrects)
            .chain(generators);
        let solutions = self.solutions.iter_mut().map(|solution| &mut solution.source);
        solutions.chain(helpers.map(|helper| &mut helper.source))
    }

    /// Has a solution built with the files that the package adds to each one in its language.
    pub fn include_files_in(&self, source: &mut Source) {
        if let Source::File(file) = source
            && let Some(included) =
                self.included.iter().find(|it| it.language == file.language.name)
        {
            (file.assembly, file.runs_among_its_files) = (Some(included.assembly.clone()), true);
        }
    }

    pub fn is_function_style(&self) -> bool {
        self.solutions
            .iter()
            .map(|solution| &solution.source)
            .chain(self.helpers.references().map(|helper| &helper.source))
            .any(Source::is_function_style)
    }

    /// Whether a case needs an answer to be judged. An interactor judges without one. So may a
    /// checker, but it is still given the answer of a reference, if there is one.
    pub(crate) fn needs_answers(&self, has_reference: bool) -> bool {
        let is_played = self.kind.interactor().is_some() || self.most_passes.is_some();
        if is_played {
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
