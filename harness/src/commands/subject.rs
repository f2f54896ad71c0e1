//! The one problem that `stress`, `gen` and `growth` work on.

use anyhow::{Result, bail, ensure};

use super::Context;
use crate::build::Builder;
use crate::load::{self, Root, Selection, SolutionChoice};
use crate::model::{Fault, Problem, Solution};
use crate::schedule::{Needs, Pool};
use crate::stress::Lab;
use crate::text::{clip, display_path, quoted};

pub struct Subject {
    root: Root,
    pub problem: Problem,
    pub pool: Pool,
}

impl Subject {
    pub fn load(context: &Context, wanted: &Selection) -> Result<Self> {
        let root = context.root()?;
        let mut loaded = load::load(&root, wanted)?;
        ensure!(loaded.errors.is_empty(), "{}", loaded.errors.join("\n"));
        let names = || clip(&quoted(loaded.entries.iter().map(|entry| &entry.problem.name)), 300);
        ensure!(loaded.entries.len() == 1, "name one problem; these match: {}", names());
        context.warn_of(&loaded);
        let entry = loaded.entries.remove(0);
        // Stored cases are not needed here, so a problem may lack them.
        match (entry.fault, &entry.problem.skip) {
            (Some(Fault::Invalid(cause)), _) => bail!(cause),
            (_, Some(reason)) => bail!("{} is skipped: {reason}", entry.problem.name),
            _ => Ok(Self { root, problem: entry.problem, pool: context.pool(&context.cancel)? }),
        }
    }

    /// The one that was asked for, or else all that are meant to pass.
    pub fn solutions(&self, wanted: &Selection) -> Result<Vec<&Solution>> {
        let is_chosen = !matches!(wanted.solution, SolutionChoice::All);
        let solutions: Vec<&Solution> = self
            .problem
            .solutions
            .iter()
            .filter(|solution| is_chosen || !solution.expected.allows_failing())
            .collect();
        ensure!(
            !solutions.is_empty(),
            "no solution: add a source file to {}, or name one with --solution",
            display_path(&self.problem.folder)
        );
        Ok(solutions)
    }

    pub fn lab<'a>(
        &'a self,
        context: &mut Context,
        solutions: &[&'a Solution],
        needs: Needs,
    ) -> Result<Lab<'a>> {
        let cache = self.root.cache();
        let builder = Builder::new(&self.root.folder, &cache, self.root.compile_limits);
        Lab::new(&self.problem, solutions, needs, &builder, &self.pool, &mut |event| {
            context.console.follow(&event)
        })
    }
}
