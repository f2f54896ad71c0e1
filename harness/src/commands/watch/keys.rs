//! The keys that `--watch` takes at a terminal.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};
use harness_engine::build::Profile;
use harness_engine::stress::SearchLimits;
use harness_load::{Selection, SolutionChoice};
use harness_model::{ProblemStatus, Report};
use harness_report::Format;

use crate::commands::Context;
use crate::commands::bundle::{BundleOptions, bundle};
use crate::commands::run::RunOptions;
use crate::commands::stress::{Saving, StressOptions, stress};

#[derive(Clone, Copy, PartialEq)]
pub enum Key {
    Again,
    All,
    Verbose,
    Debug,
    Stress,
    Copy,
    Quit,
}

impl Key {
    pub fn of(byte: u8) -> Option<Self> {
        Some(match byte.to_ascii_lowercase() {
            b'\n' | b'\r' | b'r' => Self::Again,
            b'a' => Self::All,
            b'v' => Self::Verbose,
            b'd' => Self::Debug,
            b's' => Self::Stress,
            b'c' => Self::Copy,
            // The second is Ctrl-D.
            b'q' | 4 => Self::Quit,
            _ => return None,
        })
    }
}

pub fn legend(options: &RunOptions) -> String {
    let [verbose, debug] = [options.outputs.is_verbose, options.judging.profile == Profile::Debug]
        .map(|is_on| if is_on { " (on)" } else { "" });
    format!(
        "watching for changes\nr judge again · a all · v verbose{verbose} · d debug build{debug} · s stress · c copy the bundle · q quit"
    )
}

/// The problem and the solution that the user is working on.
#[derive(Default)]
pub struct Focus(Option<(String, Option<String>)>);

impl Focus {
    /// It is the only problem that was judged, or else the only one that failed.
    pub fn follow(&mut self, report: &Report, changed: &BTreeSet<PathBuf>) {
        let is_candidate = |status| report.problems.len() == 1 || status == ProblemStatus::Failed;
        let candidates =
            Vec::from_iter(report.problems.iter().filter(|problem| is_candidate(problem.status())));
        if let [problem] = candidates[..] {
            let was_saved =
                |file: &String| changed.iter().any(|path| path.ends_with(Path::new(file)));
            let saved = problem
                .solutions
                .iter()
                .find(|solution| solution.file.as_ref().is_some_and(was_saved));
            let earlier = self
                .0
                .take()
                .filter(|(name, _)| *name == problem.name)
                .and_then(|(_, solution)| solution);
            self.0 = Some((
                problem.name.clone(),
                saved.map(|solution| solution.name.clone()).or(earlier),
            ));
        }
    }

    fn selection(&self, watched: &Selection) -> Result<Selection> {
        let (problem, solution) =
            self.0.as_ref().context("save a solution first, to say which problem is meant")?;
        let solution = match (&watched.solution, solution) {
            (SolutionChoice::All, Some(name)) => SolutionChoice::Only(vec![name.into()]),
            (chosen, _) => chosen.clone(),
        };
        Ok(Selection {
            filters: vec![problem.into()],
            solution,
            cases: Vec::new(),
            ..watched.clone()
        })
    }

    pub fn stress(&self, context: &mut Context, watched: &Selection) -> Result<()> {
        let options = StressOptions {
            wanted: self.selection(watched)?,
            limits: SearchLimits::new(0, None, None),
            case: None,
            saving: Saving::UnlessItMayBeIllegal,
            format: Format::Human,
        };
        stress(context, &options).map(drop)
    }

    pub fn copy(&self, context: &mut Context, watched: &Selection) -> Result<()> {
        let wanted = Selection { is_local: false, ..self.selection(watched)? };
        bundle(context, &BundleOptions { wanted, copies: true, ..BundleOptions::default() })
            .map(drop)
    }
}
