//! Follows what the user is working on, for the keys that act on one problem.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Context as _, Result};
use harness_engine::stress::SearchLimits;
use harness_load::{Selection, SolutionChoice};
use harness_model::{ProblemResult, ProblemStatus, Report, Role, SolutionResult};
use harness_report::Format;

use crate::commands::Context;
use crate::commands::bundle::{BundleOptions, bundle};
use crate::commands::stress::{Saving, StressOptions, stress};

/// The problem and the solution that the user is working on, as far as they are known.
#[derive(Default)]
pub struct Focus {
    problem: Option<String>,
    /// The solution of that problem that was saved last.
    solution: Option<String>,
    /// Like `solution`, but never a reference or one that is expected to fail. Those are not edited in
    /// order to be sent.
    solution_to_send: Option<String>,
}

impl Focus {
    /// Moves the focus after a run, if its report singles out a problem. `changed` holds the paths
    /// whose change started the run.
    pub fn follow(&mut self, report: &Report, changed: &BTreeSet<PathBuf>) {
        let Some(problem) = problem_singled_out(report) else {
            // After saves in several problems, it is no longer known which one is meant.
            if report.problems.iter().any(|problem| self.is_left_for(problem, changed)) {
                *self = Self::default();
            }
            return;
        };
        if self.problem.as_ref() != Some(&problem.name) {
            *self = Self { problem: Some(problem.name.clone()), ..Self::default() };
        }
        let mut saved = saved_solutions(problem, changed);
        if let Some(first) = saved.first() {
            self.solution = Some(first.name.clone());
        }
        saved.retain(|solution| may_be_sent(problem, solution));
        match saved[..] {
            [] => {}
            [only] => self.solution_to_send = Some(only.name.clone()),
            _ => self.solution_to_send = None,
        }
    }

    /// Whether this is another problem than the focus, and one of its solutions was saved.
    fn is_left_for(&self, problem: &ProblemResult, changed: &BTreeSet<PathBuf>) -> bool {
        self.problem.as_ref() != Some(&problem.name)
            && !saved_solutions(problem, changed).is_empty()
    }

    /// Runs `stress` on the focus, with that command's defaults.
    pub fn stress(&self, context: &mut Context, watched: &Selection) -> Result<()> {
        let first_seed = 0;
        let options = StressOptions {
            selection: self.selection_within(watched, self.solution.as_deref())?,
            limits: SearchLimits::new(first_seed, None, None),
            case: None,
            uses_checked_builds: true,
            saving: Saving::UnlessItMayBeIllegal,
            format: Format::Human,
        };
        stress(context, &options)?;
        Ok(())
    }

    /// Runs `bundle --copy` on the focus.
    pub fn copy_bundle(&self, context: &mut Context, watched: &Selection) -> Result<()> {
        let mut selection = self.selection_within(watched, self.solution_to_send.as_deref())?;
        // The bundle is checked as an online judge would build it, even under `--watch --local`.
        selection.is_local = false;
        selection.groups.clear();
        bundle(context, &BundleOptions { selection, copies: true, ..BundleOptions::default() })?;
        Ok(())
    }

    /// Narrows the watched selection to the focus's problem, with all its cases, and to this solution.
    /// A solution that the command line chose stays chosen.
    fn selection_within(&self, watched: &Selection, solution: Option<&str>) -> Result<Selection> {
        let problem = self
            .problem
            .as_ref()
            .context("save a solution first, to say which problem is meant")?;
        let mut selection = watched.clone();
        selection.filters = vec![problem.into()];
        selection.cases.clear();
        if matches!(watched.solution, SolutionChoice::All)
            && let Some(solution) = solution
        {
            selection.solution = SolutionChoice::Only(vec![solution.into()]);
        }
        Ok(selection)
    }
}

/// The only problem that was judged, or else the only one that failed.
fn problem_singled_out(report: &Report) -> Option<&ProblemResult> {
    if let [only] = report.problems.as_slice() {
        return Some(only);
    }
    let failed: Vec<&ProblemResult> = report
        .problems
        .iter()
        .filter(|problem| problem.status() == ProblemStatus::Failed)
        .collect();
    match failed[..] {
        [only] => Some(only),
        _ => None,
    }
}

fn saved_solutions<'a>(
    problem: &'a ProblemResult,
    changed: &BTreeSet<PathBuf>,
) -> Vec<&'a SolutionResult> {
    problem.solutions.iter().filter(|solution| was_saved(solution, changed)).collect()
}

/// Whether a solution is meant to pass, and is not the problem's reference.
fn may_be_sent(problem: &ProblemResult, solution: &SolutionResult) -> bool {
    let mut references = problem.helpers.iter().filter(|helper| helper.role == Role::Correct);
    solution.expected.allows_passing() && references.all(|helper| helper.name != solution.name)
}

/// Whether the solution's file is among the changed paths.
fn was_saved(solution: &SolutionResult, changed: &BTreeSet<PathBuf>) -> bool {
    let Some(file) = &solution.file else {
        return false;
    };
    changed.iter().any(|path| path.ends_with(file))
}
