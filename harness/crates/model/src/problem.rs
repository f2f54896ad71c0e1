//! A problem as loaded, whatever its layout on disk.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use harness_base::units::Bytes;
use harness_compare::Comparison;
use harness_spec::{Spec, Style};

use super::{
    Case, Data, GroupTree, Helper, Helpers, IncludedFiles, Language, Layout, Limits, Margins,
    Missing, Role, SiteRules, Solution, Source, TimeInference,
};

/// A problem, and whatever stands in the way of judging it.
#[derive(Clone, Debug)]
pub struct LoadedProblem {
    /// After an error, this holds as much as could be read.
    pub problem: Problem,
    /// Why the problem could not be read.
    pub error: Option<String>,
    pub missing: Vec<Missing>,
    pub warnings: Vec<String>,
}

impl LoadedProblem {
    /// Whether the problem was read in full, and is not skipped.
    pub fn was_read(&self) -> bool {
        self.error.is_none() && self.problem.skip.is_none()
    }

    /// A case with no answer does not stop the others.
    pub fn can_be_judged(&self) -> bool {
        self.was_read()
            && self.missing.iter().all(|missing| matches!(missing, Missing::Answers { .. }))
    }

    /// The error, or else the first thing that is missing.
    pub fn fault(&self) -> Option<String> {
        self.error.clone().or_else(|| self.missing.first().map(Missing::to_string))
    }
}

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

#[derive(Clone, Debug, Default)]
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
    /// Set until the time limit has been inferred, if nothing states one.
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
    /// Whether `cases` is only the part that the user asked for.
    pub is_partial: bool,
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
    /// Its `input.spec`. A command that needs inputs, and finds no generator either, puts the first
    /// of `inferred_specs` here.
    pub spec: Option<Arc<Spec>>,
    /// The spec that a command has inferred, and then its bolder forms.
    pub inferred_specs: Vec<Arc<Spec>>,
    /// The files that may state its constraints, the likeliest first.
    pub statement_files: Vec<PathBuf>,
}

impl Problem {
    /// The limits that apply to a solution in this language.
    pub fn limits_for(&self, language: Option<&Language>) -> Limits {
        let time =
            language.map_or(self.limits.time, |language| language.time_limit(self.limits.time));
        Limits {
            time: time.mul_f64(self.time_factor),
            memory: language
                .map_or(self.limits.memory, |language| language.memory_limit(self.limits.memory)),
            ..self.limits
        }
    }

    /// The generous limits of checkers, interactors, validators, generators and references.
    pub fn helper_limits(&self) -> Limits {
        let time =
            self.helpers.time_limit.unwrap_or((self.limits.time * 5).max(Duration::from_secs(10)));
        Limits {
            time: time.mul_f64(self.time_factor),
            memory: self.limits.memory.max(Bytes::from_mb(2048)),
            output: Some(Bytes::from_mb(1024)),
        }
    }

    /// Every program of the problem that is there for something other than being judged.
    pub fn helpers_by_role(&self) -> Vec<(Role, &Helper)> {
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
        for case in &self.cases {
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

    pub fn style(&self) -> Style {
        if self.is_function_style() { Style::Arguments } else { Style::Plain }
    }

    /// Whether a case needs an answer to be judged. An interactor judges without one. So may a
    /// checker, but it is still given a reference's.
    pub fn needs_answers(&self) -> bool {
        let Helpers { checkers, checks_without_answers, answers_by_interaction, .. } =
            &self.helpers;
        let has_reference = self.helpers.references().next().is_some();
        if self.kind.interactor().is_some() || self.most_passes.is_some() {
            return *answers_by_interaction && has_reference;
        }
        checkers.is_empty() || !checks_without_answers || has_reference
    }

    /// Whether a reference has to supply this case's answer.
    pub fn needs_reference(&self, case: &Case) -> bool {
        case.answer.is_none() && self.needs_answers()
    }

    /// Whether the case can be run, but not judged.
    pub fn lacks_answer(&self, case: &Case) -> bool {
        self.needs_reference(case) && self.helpers.references().next().is_none()
    }
}
