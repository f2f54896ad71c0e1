//! The part of a problem that a command works on.

use std::sync::Arc;
use std::time::Duration;

use harness_base::units::Bytes;
use harness_compare::{Comparison, Numbers, Order};
use harness_spec::Style;

use crate::{
    Case, GroupId, GroupTree, Helper, HelperTest, Language, Limits, Problem, Role, SelectedCases,
    Solution,
};

/// Unless a setting says otherwise, a helper gets this many times the problem's time limit.
const HELPER_TIME_FACTOR: u32 = 5;
/// However small the problem's limits are, a helper gets this much time by default, and this much memory.
const LEAST_HELPER_TIME: Duration = Duration::from_secs(10);
const LEAST_HELPER_MEMORY: Bytes = Bytes::from_mb(2048);
/// The most that a helper may write.
const HELPER_OUTPUT: Bytes = Bytes::from_mb(1024);

/// The solutions and cases that the user selected from a problem, and the rules that follow from
/// that choice. With no flags, they are all that the problem has.
#[derive(Clone, Debug)]
pub struct SelectedProblem {
    /// What the folder says.
    pub problem: Arc<Problem>,
    /// The solutions to run, which need not be the problem's own.
    pub solutions: Vec<Solution>,
    /// The cases to run them on, in order.
    pub cases: SelectedCases,
    /// The references that are slow but plainly right. They include any that the problem borrows from
    /// [`Helpers::shared`](crate::Helpers::shared).
    pub brutes: Vec<Helper>,
    /// The references that meet the limits.
    pub corrects: Vec<Helper>,
    /// The problem's groups. They compare as JSON if a selected source is function-style.
    pub groups: GroupTree,
    /// The comparison that the groups get if a selected source is function-style.
    pub function_comparison: Comparison,
    /// Where the time limit comes from.
    pub time_limit: TimeLimit,
    /// Whether to run the tests that a package has for its own helpers.
    pub tests_helpers: bool,
    /// For each group, whether some of its cases were left out.
    is_group_partial: Vec<bool>,
}

/// Where a time limit comes from.
#[derive(Clone, Debug)]
pub enum TimeLimit {
    /// A file, a flag or the default gives it.
    Stated,
    /// The package states none, and its solutions have yet to be timed.
    ToBeInferred,
    /// It was worked out from the times of the package's solutions.
    Inferred {
        /// The limit, before any factor.
        limit: Duration,
        /// How it was worked out, for the report.
        note: String,
    },
    /// The solutions are being timed, and may run this long whatever `--time-factor` says.
    ForTiming(Duration),
}

impl SelectedProblem {
    /// All of a problem's own solutions and cases.
    pub fn whole(problem: Problem) -> Self {
        let problem = Arc::new(problem);
        let time_limit = match problem.time_inference {
            Some(_) => TimeLimit::ToBeInferred,
            None => TimeLimit::Stated,
        };
        Self {
            solutions: problem.solutions.clone(),
            cases: SelectedCases::AllOf(Arc::clone(&problem)),
            brutes: problem.helpers.brutes.clone(),
            corrects: problem.helpers.corrects.clone(),
            groups: problem.groups.clone(),
            function_comparison: problem.function_comparison,
            time_limit,
            tests_helpers: true,
            is_group_partial: vec![false; problem.groups.count()],
            problem,
        }
    }

    /// The same cases, for other solutions.
    pub fn with_solutions(&self, solutions: Vec<Solution>) -> Self {
        Self { solutions, ..self.clone() }
    }

    /// Leaves out the cases that are not wanted, and marks each group that held one as partial.
    pub fn keep_cases(&mut self, is_wanted: impl Fn(&GroupTree, &Case) -> bool) {
        let groups = &self.groups;
        for dropped in self.cases.iter().filter(|case| !is_wanted(groups, case)) {
            for group in dropped.groups().flat_map(|own| groups.upwards(own)) {
                self.is_group_partial[group.index()] = true;
            }
        }
        self.cases.retain(|case| is_wanted(groups, case));
    }

    /// Marks the selection as only a part of the problem, even if no case was left out.
    pub fn mark_as_partial(&mut self) {
        self.is_group_partial[GroupId::TOP.index()] = true;
    }

    /// Whether this is only a part of the problem, so that it gives no total score.
    pub fn is_partial(&self) -> bool {
        self.is_group_partial(GroupId::TOP)
    }

    /// Whether some of this group's cases were left out.
    pub fn is_group_partial(&self, group: GroupId) -> bool {
        self.is_group_partial[group.index()]
    }

    /// The problem's limits, before any factor or a language's extra time and memory.
    fn base_limits(&self) -> Limits {
        let stated = self.problem.limits;
        match self.time_limit {
            TimeLimit::Stated | TimeLimit::ToBeInferred => stated,
            TimeLimit::Inferred { limit, .. } | TimeLimit::ForTiming(limit) => {
                Limits { time: limit, ..stated }
            }
        }
    }

    fn time_factor(&self) -> f64 {
        match self.time_limit {
            TimeLimit::ForTiming(_) => 1.0,
            _ => self.problem.time_factor,
        }
    }

    /// The limits of a solution in this language, or with `None`, of one that gets nothing extra.
    pub fn limits_for(&self, language: Option<&Language>) -> Limits {
        let mut limits = self.base_limits();
        if let Some(language) = language {
            limits.time = language.time_limit(limits.time);
            limits.memory = language.memory_limit(limits.memory);
        }
        limits.time = limits.time.mul_f64(self.time_factor());
        limits
    }

    /// The generous limits of checkers, interactors, validators, generators and references.
    pub fn helper_limits(&self) -> Limits {
        let base = self.base_limits();
        let default_time = (base.time * HELPER_TIME_FACTOR).max(LEAST_HELPER_TIME);
        let time = self.problem.helpers.time_limit.unwrap_or(default_time);
        Limits {
            time: time.mul_f64(self.time_factor()),
            memory: base.memory.max(LEAST_HELPER_MEMORY),
            output: Some(HELPER_OUTPUT),
        }
    }

    /// Remarks for the report, about the rules for judging that no file states, such as an inferred
    /// time limit.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = self.problem.notes.clone();
        if self.is_function_style() && self.problem.helpers.checkers.is_empty() {
            notes.extend(self.order_note());
            notes.extend(self.tolerance_note());
        } else if self.problem.only_compares() {
            for allowance in &self.problem.stated_allowances {
                notes.push(format!("{allowance}, as the statement allows"));
            }
        }
        match &self.time_limit {
            TimeLimit::Stated | TimeLimit::ForTiming(_) => {}
            TimeLimit::ToBeInferred => {
                notes.push("a time limit that is inferred when it is judged".to_owned());
            }
            TimeLimit::Inferred { note, .. } => notes.push(note.clone()),
        }
        notes
    }

    /// Says if a result may be in any order only because the statement says so.
    fn order_note(&self) -> Option<String> {
        if !self.function_comparison.is_order_stated {
            return None;
        }
        let freedom = match self.function_comparison.order {
            Order::Fixed => return None,
            Order::Any => "any order",
            Order::AnyInner => "any order within each list",
            Order::AnyNested => "any order at every depth",
        };
        Some(format!("{freedom}, as the statement allows"))
    }

    /// Says which error is allowed in a result with real numbers, unless a setting gave it.
    fn tolerance_note(&self) -> Option<String> {
        if self.function_comparison.numbers != Numbers::Real {
            return None;
        }
        let tolerance = self.function_comparison.tolerance?;
        if self.problem.is_tolerance_stated {
            Some(format!("{tolerance}, as the statement allows"))
        } else {
            Some(format!("{tolerance}, by default"))
        }
    }

    /// The problem's programs that are there for something other than being judged. A generator that
    /// makes only cases which were left out is not among them.
    pub fn helpers_by_role(&self) -> Vec<(Role, &Helper)> {
        self.problem.helpers_for(&self.cases)
    }

    /// The tests of the package's validators and checker that are to be run.
    pub fn helper_tests(&self) -> &[HelperTest] {
        if self.tests_helpers { &self.problem.helpers.tests } else { &[] }
    }

    /// The programs that can supply an answer, the brute forces first.
    pub fn references(&self) -> impl Iterator<Item = &Helper> {
        self.brutes.iter().chain(&self.corrects)
    }

    /// Whether any program can supply an answer.
    pub fn has_reference(&self) -> bool {
        self.references().next().is_some()
    }

    /// Whether any solution or reference is a pasted class or function, with no entry point.
    pub fn is_function_style(&self) -> bool {
        self.solutions.iter().any(|solution| solution.source.is_function_style())
            || self.references().any(|reference| reference.source.is_function_style())
    }

    /// Whether an input is written as plain text, or as a function's arguments.
    pub fn style(&self) -> Style {
        if self.is_function_style() { Style::Arguments } else { Style::Plain }
    }

    /// Whether a case needs an answer to be judged.
    pub fn needs_answers(&self) -> bool {
        self.problem.needs_answers(self.has_reference())
    }

    /// Whether a reference, if there is one, is asked for the answers that are not stored. An
    /// interactor may judge without them, but only running it can tell.
    pub fn takes_answers_from_references(&self) -> bool {
        self.needs_answers() || (self.problem.has_interactor_with_log() && self.has_reference())
    }

    /// Whether a reference has to supply this case's answer.
    pub fn needs_reference(&self, case: &Case) -> bool {
        case.answer.is_none() && self.takes_answers_from_references()
    }

    /// Whether the case can be run but not judged, as it has no answer and nothing can supply one.
    pub fn lacks_answer(&self, case: &Case) -> bool {
        self.needs_reference(case) && !self.has_reference()
    }
}
