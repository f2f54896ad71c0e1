//! The one problem that `stress`, `gen` and `growth` work on.

use std::sync::Arc;

use anyhow::{Error, Result, anyhow, bail, ensure};

use super::Context;
use crate::build::{BuildError, Builder, Profile};
use crate::judge::Runnable;
use crate::load::{self, Root, Selection, SolutionChoice};
use crate::model::{LoadedProblem, Missing, Problem, Solution};
use crate::prepare::{Builds, PreparedProblem, Purpose, helpers_needed};
use crate::text::{clip, display_path, quoted};
use crate::workers::Pool;

pub struct SingleProblem {
    root: Root,
    pub problem: Arc<Problem>,
    /// These commands need no stored cases, so only a missing helper stops them.
    missing: Vec<Missing>,
    pub pool: Pool,
}

impl SingleProblem {
    pub fn load(context: &Context, wanted: &Selection) -> Result<Self> {
        let root = context.root()?;
        let mut loaded = load::load(&root, wanted)?;
        ensure!(loaded.errors.is_empty(), "{}", loaded.errors.join("\n"));
        let names = || clip(&quoted(loaded.entries.iter().map(|entry| &entry.problem.name)), 300);
        ensure!(loaded.entries.len() == 1, "name one problem; these match: {}", names());
        context.warn_of(&loaded, usize::MAX);
        let LoadedProblem { mut problem, error, missing, .. } = loaded.entries.remove(0);
        load::use_shared_helpers(&mut problem)?;
        match (error, &problem.skip) {
            (Some(cause), _) => bail!(cause),
            (_, Some(reason)) => bail!("{} is skipped: {reason}", problem.name),
            _ => Ok(Self {
                root,
                problem: problem.into(),
                missing,
                pool: context.pool(&context.cancel)?,
            }),
        }
    }

    /// The solution that was asked for, or else all that are meant to pass.
    pub fn solutions(&self, wanted: &Selection) -> Result<Vec<&Solution>> {
        let is_chosen = !matches!(wanted.solution, SolutionChoice::All);
        let all = self.problem.solutions.iter();
        let solutions: Vec<_> =
            all.filter(|solution| is_chosen || !solution.expected.allows_failing()).collect();
        ensure!(
            !solutions.is_empty(),
            "no solution: add a source file to {}, or name one with --solution",
            display_path(&self.problem.folder)
        );
        Ok(solutions)
    }

    /// Builds these solutions, and the helpers that the purpose needs.
    pub fn prepare(
        &self,
        context: &mut Context,
        solutions: &[&Solution],
        purpose: Purpose,
    ) -> Result<(PreparedProblem, Vec<Runnable>)> {
        let Self { root, problem, missing, pool } = self;
        ensure!(
            problem.spec.is_some() || !problem.helpers.generators.is_empty(),
            "there is nothing to make inputs with: add an input.spec or a generator, such as gen.py, to {}",
            display_path(&problem.folder)
        );
        let cache = root.cache();
        let builder = Builder::new(&root.folder, &cache, root.config.compile_limits);
        let helpers = helpers_needed(problem, purpose).map(|helper| &helper.source);
        let sources = solutions.iter().map(|solution| &solution.source).chain(helpers);
        let sources = sources.map(|source| (source, Profile::Optimised));
        let builds = Builds::make(sources, &builder, pool, &mut |event| {
            context.console.show_progress(&event)
        });

        let runnable = |Solution { name, source, .. }: &Solution| {
            let program =
                builds.program(source, Profile::Optimised).map_err(|error| explain(name, error))?;
            Ok(Runnable::solution(name, source, program, problem.limits_for(source.language())))
        };
        let solutions = solutions.iter().copied().map(runnable).collect::<Result<_>>()?;
        let prepared = PreparedProblem::new(problem, missing, purpose, &builds, &builder, pool);
        Ok((prepared.map_err(|error| explain("a helper", error))?, solutions))
    }
}

fn explain(program: &str, error: BuildError) -> Error {
    match error {
        BuildError::CompileError(words) => {
            anyhow!("{program} does not compile:\n{}", clip(words.trim_end(), 4000))
        }
        BuildError::Missing(missing) => anyhow!("{missing}"),
        BuildError::Failed(why) => anyhow!(why),
        BuildError::Interrupted => anyhow!("interrupted"),
    }
}
