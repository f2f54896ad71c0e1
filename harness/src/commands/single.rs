//! The one problem that `try`, `bundle`, `submit`, `infer`, `stress`, `gen` and `growth` work on.

use std::sync::Arc;

use anyhow::{Context as _, Error, Result, anyhow, bail, ensure};
use harness_base::text::{clip, display_path, quoted};
use harness_engine::build::{BuildError, Builder, Profile};
use harness_engine::judge::Runnable;
use harness_engine::prepare::{Builds, PreparedProblem, Purpose, helpers_needed};
use harness_engine::run::infer_time_limit;
use harness_engine::workers::Pool;
use harness_load::{Quantity, Root, Selection, SolutionChoice};
use harness_model::{LoadedProblem, Missing, Problem, Solution};
use harness_statement::{Evidence, InferredSpec};

use super::Context;
use crate::commands::open_cache;

pub struct SingleProblem {
    pub root: Root,
    pub problem: Arc<Problem>,
    /// Most of these commands need no stored cases, so only a missing helper stops them.
    pub missing: Vec<Missing>,
    pub pool: Pool,
}

impl SingleProblem {
    /// Loads a problem to make inputs for.
    pub fn load(context: &Context, wanted: &Selection) -> Result<Self> {
        let mut single = Self::load_as(context, wanted, Quantity::OneProblem)?;
        let problem = Arc::make_mut(&mut single.problem);
        problem
            .skip
            .iter()
            .try_for_each(|reason| bail!("{} is skipped: {reason}", problem.name))?;
        harness_load::use_shared_helpers(problem)?;
        Ok(single)
    }

    /// Like [`Self::load`], and infers a spec if the problem has neither one nor a generator. With
    /// `for_search` it also infers bolder specs, and does so beside a generator too if a validator
    /// can filter their inputs.
    pub fn load_with_inputs(
        context: &Context,
        wanted: &Selection,
        for_search: bool,
    ) -> Result<Self> {
        let mut single = Self::load(context, wanted)?;
        let helpers = &single.problem.helpers;
        let (has_generator, has_validator) =
            (!helpers.generators.is_empty(), !helpers.validators.is_empty());
        if single.problem.spec.is_some() || (has_generator && !(for_search && has_validator)) {
            return Ok(single);
        }
        let (evidence, inferred) = match single.infer() {
            Err(_) if has_generator => return Ok(single),
            inferred => inferred.with_context(|| {
                format!("there is nothing to make inputs with: add an input.spec or a generator, such as gen.py, to {}", display_path(&single.problem.folder))
            })?,
        };
        if !has_generator {
            context.console.inform(&format!(
                "inputs follow a spec that is inferred from {}; `harness infer` prints it",
                evidence.describe()
            ));
            warn_of_constraints(context, &inferred);
        }
        let bolder =
            if for_search { evidence.bolder_specs(&inferred, has_validator) } else { Vec::new() };
        let problem = Arc::make_mut(&mut single.problem);
        problem.inferred_specs = [inferred.spec].into_iter().chain(bolder).map(Arc::new).collect();
        problem.spec = problem.inferred_specs.first().cloned().filter(|_| !has_generator);
        Ok(single)
    }

    pub fn infer(&self) -> Result<(Evidence, InferredSpec)> {
        let inferred = harness_load::evidence(&self.problem).and_then(|evidence| {
            evidence.infer().map(|inferred| (evidence, inferred)).map_err(Error::msg)
        });
        inferred.with_context(|| format!("no spec can be inferred for {}", self.problem.name))
    }

    /// Infers the problem's time limit, if its package states none.
    pub fn with_time_limit(mut self, context: &mut Context) -> Self {
        if self.problem.time_inference.is_some() {
            let (cache, problem) = (open_cache(&self.root), Arc::make_mut(&mut self.problem));
            let builder = Builder::new(&self.root.folder, &cache, self.root.config.compile_limits);
            infer_time_limit(problem, &self.root, &builder, &self.pool, &mut |event| {
                context.console.show_progress(&event)
            });
            context.console.end_stage();
        }
        self
    }

    /// The problem as it is on disk by now.
    pub fn reload(&self, wanted: &Selection) -> Option<Problem> {
        let loaded = harness_load::load(
            &self.root,
            &Selection { quantity: Quantity::OneProblem, ..wanted.clone() },
        )
        .ok()?;
        loaded
            .entries
            .into_iter()
            .map(|entry| entry.problem)
            .find(|problem| problem.name == self.problem.name)
    }

    /// Loads one source, with its problem if it has one.
    pub fn load_source(context: &Context, wanted: &Selection) -> Result<(Self, Solution)> {
        let single = Self::load_as(context, wanted, Quantity::OneSource)?;
        let mut solutions = single.solutions(wanted)?;
        let is_begun =
            |solution: &&Solution| !harness_load::is_untouched(&single.root, &solution.source);
        if solutions.len() > 1 && solutions.iter().any(is_begun) {
            solutions.retain(is_begun);
        }
        let names = || quoted(solutions.iter().map(|solution| &solution.name));
        ensure!(solutions.len() == 1, "choose one of {} with --solution", names());
        let solution = solutions[0].clone();
        Ok((single, solution))
    }

    fn load_as(context: &Context, wanted: &Selection, quantity: Quantity) -> Result<Self> {
        let root = context.root()?;
        let mut loaded = harness_load::load(&root, &Selection { quantity, ..wanted.clone() })?;
        ensure!(loaded.errors.is_empty(), "{}", loaded.errors.join("\n"));
        let names = || clip(&quoted(loaded.entries.iter().map(|entry| &entry.problem.name)), 300);
        ensure!(loaded.entries.len() == 1, "name one problem; these match: {}", names());
        context.warn_of(&loaded, usize::MAX);
        let LoadedProblem { problem, error, missing, .. } = loaded.entries.remove(0);
        error.map_or(Ok(()), |cause| Err(anyhow!(cause)))?;
        Ok(Self { root, problem: problem.into(), missing, pool: context.pool(&context.cancel)? })
    }

    /// The solution that was asked for, or else all that are meant to pass.
    pub fn solutions(&self, wanted: &Selection) -> Result<Vec<&Solution>> {
        let is_chosen = !matches!(wanted.solution, SolutionChoice::All)
            || self.problem.solutions.len() == 1 && wanted.quantity == Quantity::OneSource;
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

    /// Builds these solutions, and the helpers that the purpose needs, to make inputs for them.
    pub fn prepare(
        &self,
        context: &mut Context,
        solutions: &[&Solution],
        purpose: Purpose,
    ) -> Result<(PreparedProblem, Vec<Runnable>)> {
        let (prepared, built) = self.build(context, solutions, purpose, Profile::Optimised);
        let explained = |(solution, built): (&&Solution, Result<_, _>)| {
            built.map_err(|error| explain(&solution.name, error))
        };
        let solutions = solutions.iter().zip(built).map(explained).collect::<Result<_>>()?;
        Ok((prepared?, solutions))
    }

    /// The profile is that of the solutions.
    pub fn build(
        &self,
        context: &mut Context,
        solutions: &[&Solution],
        purpose: Purpose,
        profile: Profile,
    ) -> (Result<PreparedProblem>, Vec<Result<Runnable, BuildError>>) {
        let Self { root, problem, missing, pool } = self;
        let cache = open_cache(root);
        let mut builder = Builder::new(&root.folder, &cache, root.config.compile_limits);
        builder.adds_warm_servers = purpose == Purpose::Stress;
        let helpers =
            helpers_needed(problem, purpose).map(|helper| (&helper.source, Profile::Optimised));
        let sources = solutions.iter().map(|solution| (&solution.source, profile)).chain(helpers);
        let builds = Builds::make(sources, &builder, pool, &mut |event| {
            context.console.show_progress(&event)
        });

        let runnable = |Solution { name, source, .. }: &Solution| {
            let limits = problem.limits_for(source.language());
            let limits = if profile == Profile::Debug { limits.relaxed() } else { limits };
            Ok(Runnable::solution(name, source, builds.program(source, profile)?, limits))
        };
        let prepared = PreparedProblem::new(problem, missing, purpose, &builds, &builder, pool);
        (
            prepared.map_err(|error| explain("a helper", error)),
            solutions.iter().copied().map(runnable).collect(),
        )
    }
}

/// Fails if `--group` has chosen a subtask in which a new case would not be found.
pub fn ensure_place_in_group(Problem { groups, layout, .. }: &Problem) -> Result<()> {
    let group = &groups[layout.group];
    ensure!(
        group.layout.is_some() || group.scoring.as_ref().is_none_or(|scoring| !scoring.is_subtask),
        "the subtask `{}` has no folder of its own to save a case in",
        groups.name(layout.group)
    );
    Ok(())
}

pub fn warn_of_constraints(context: &Context, inferred: &InferredSpec) {
    for line in &inferred.not_understood {
        context
            .console
            .warn(&format!("this constraint was not understood, so inputs may break it: {line}"));
    }
}

pub fn explain(program: &str, error: BuildError) -> Error {
    match error {
        BuildError::CompileError(words) => {
            anyhow!("{program} does not compile:\n{}", clip(words.trim_end(), 4000))
        }
        BuildError::Missing(missing) => anyhow!("{missing}"),
        BuildError::Failed(why) => anyhow!(why),
        BuildError::Interrupted => anyhow!("interrupted"),
    }
}
