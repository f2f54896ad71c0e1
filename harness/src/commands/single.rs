//! The one problem that `try`, `bundle`, `submit`, `infer`, `stress`, `gen` and `growth` work on.

use std::sync::Arc;

use anyhow::{Context as _, Error, Result, bail, ensure};
use harness_base::Cancel;
use harness_base::seal::Seal;
use harness_base::text::{display_path, quoted, quoted_briefly, read_small_file_as_bytes};
use harness_engine::build::{BuildError, Profile, Program};
use harness_engine::prepare::{
    Builds, PreparedProblem, Purpose, evidence_for_spec, helpers_needed,
};
use harness_engine::run::infer_time_limit;
use harness_engine::runnable::Runnable;
use harness_engine::workers::Pool;
use harness_load::import::CaseSaver;
use harness_load::{Quantity, Root, Selection, SolutionChoice, is_untouched};
use harness_model::{
    Event, InputSources, LoadedProblem, Missing, Problem, SelectedProblem, Solution, Source,
    TimeLimit, Verbosity,
};
use harness_spec::Spec;
use harness_statement::{Evidence, InferredSpec};

use super::Context;
use super::building::{explain_build_error, new_builder, open_cache};

/// A loaded problem, with its root and the workers that run its programs.
pub struct SingleProblem {
    pub root: Root,
    pub selected: SelectedProblem,
    pub inputs: InputSources,
    /// What the problem lacks. Most of these commands need no stored cases, so only a missing helper
    /// stops them.
    pub missing: Vec<Missing>,
    pub pool: Pool,
}

/// How many specs to infer for a problem that has no `input.spec`.
#[derive(Clone, Copy, PartialEq)]
pub enum Inference {
    /// One spec, and only if there is no generator either.
    OneSpec,
    /// The inferred spec and its *bolder* forms, which allow more inputs, such as ones with equal
    /// values. They are inferred even if there is a generator, provided that a validator can reject
    /// their illegal inputs.
    ForSearch,
}

/// What [`SingleProblem::build`] gives.
pub struct Built {
    /// An error if a helper is missing or did not build.
    pub prepared: Result<PreparedProblem>,
    /// One for each solution that was asked for.
    pub solutions: Vec<Result<Runnable, BuildError>>,
}

impl SingleProblem {
    /// Loads a problem to make inputs for.
    pub fn load(context: &Context, selection: &Selection) -> Result<Self> {
        Self::load_with(context, selection, &context.cancel)
    }

    /// Like [`load`](Self::load), with the switch that ends its programs.
    pub fn load_with(context: &Context, selection: &Selection, cancel: &Cancel) -> Result<Self> {
        let selection = Selection { quantity: Quantity::OneProblem, ..selection.clone() };
        let single = Self::load_one(context, &selection, cancel)?;
        if let Some(reason) = &single.problem().skip {
            bail!("{} is skipped: {reason}", single.problem().name);
        }
        Ok(single)
    }

    /// Loads one source, with its problem if it has one. Untouched templates and bundles are passed
    /// over, unless there is nothing else.
    pub fn load_source(context: &Context, selection: &Selection) -> Result<(Self, Solution)> {
        let selection = Selection { quantity: Quantity::OneSource, ..selection.clone() };
        let single = Self::load_one(context, &selection, &context.cancel)?;
        let mut solutions = single.solutions(&selection)?;
        if !solutions.iter().all(|solution| is_bundle(solution)) {
            solutions.retain(|solution| !is_bundle(solution));
        }
        let is_begun = |solution: &&Solution| !is_untouched(&single.root, &solution.source);
        if solutions.len() > 1 && solutions.iter().any(is_begun) {
            solutions.retain(is_begun);
        }
        let [solution] = solutions[..] else {
            let names = quoted(solutions.iter().map(|solution| &solution.name));
            bail!("choose one of {names} with --solution");
        };
        let solution = solution.clone();
        Ok((single, solution))
    }

    /// Loads the selection, and fails unless it is exactly one problem that can be read.
    fn load_one(context: &Context, selection: &Selection, cancel: &Cancel) -> Result<Self> {
        let root = context.open_root()?;
        let mut loaded = harness_load::load(&root, selection)?;
        ensure!(loaded.errors.is_empty(), "{}", loaded.errors.join("\n"));
        if loaded.entries.len() != 1 {
            let names = quoted_briefly(loaded.entries.iter().map(|entry| &entry.problem().name));
            bail!("name one problem; these match: {names}");
        }
        context.show_all_warnings(&loaded);
        let LoadedProblem { selected, inputs, error, missing, .. } = loaded.entries.remove(0);
        if let Some(cause) = error {
            bail!(cause);
        }
        let pool = context.start_pool(cancel)?;
        Ok(Self { root, selected, inputs, missing, pool })
    }

    /// Reads the problem from disk again, to see whether a file that was just written is found.
    pub fn reload(&self, selection: &Selection) -> Option<LoadedProblem> {
        let selection = Selection { quantity: Quantity::OneProblem, ..selection.clone() };
        let loaded = harness_load::load(&self.root, &selection).ok()?;
        loaded.entries.into_iter().find(|entry| entry.problem().name == self.problem().name)
    }

    /// What the problem's folder says.
    pub fn problem(&self) -> &Problem {
        &self.selected.problem
    }

    /// Adds inferred specs to the input sources, where the problem's own are not enough. Returns what
    /// was inferred.
    pub fn infer_inputs(
        &mut self,
        context: &Context,
        inference: Inference,
    ) -> Result<Option<InferredSpec>> {
        let is_for_search = inference == Inference::ForSearch;
        let has_generator = !self.inputs.generators.is_empty();
        let has_validator = !self.problem().helpers.validators.is_empty();
        let is_needed = !has_generator || (is_for_search && has_validator);
        if self.inputs.written_spec.is_some() || !is_needed {
            return Ok(None);
        }
        let (evidence, inferred) = match self.infer() {
            Ok(inferred) => inferred,
            // The generator alone is enough to make inputs.
            Err(_) if has_generator => return Ok(None),
            Err(error) => {
                let folder = display_path(&self.problem().folder);
                return Err(error.context(format!(
                    "there is nothing to make inputs with: add an input.spec or a generator, such as gen.py, to {folder}"
                )));
            }
        };
        if !has_generator {
            context.console.inform(&format!(
                "inputs follow a spec that is inferred from {}; `harness infer` prints it",
                evidence.describe()
            ));
            // A search lists these in its report.
            if !is_for_search {
                warn_of_constraints(context, &inferred);
            }
        }
        let bolder = if is_for_search {
            evidence.bolder_specs(&inferred, has_validator)
        } else {
            Vec::new()
        };
        // `inferred` keeps its own spec, to tell the doubts of an input.
        let spec = Spec::parse(&inferred.text).map_err(Error::msg)?;
        self.inputs.inferred_specs.push(Arc::new(spec));
        self.inputs.inferred_specs.extend(bolder.into_iter().map(Arc::new));
        Ok(Some(inferred))
    }

    /// Infers a spec from the stored inputs and the statement, and returns it with that evidence.
    pub fn infer(&self) -> Result<(Evidence, InferredSpec)> {
        let cannot_infer = || format!("no spec can be inferred for {}", self.problem().name);
        let evidence =
            evidence_for_spec(&self.selected, &self.inputs).with_context(cannot_infer)?;
        let inferred = evidence.infer().map_err(Error::msg).with_context(cannot_infer)?;
        Ok((evidence, inferred))
    }

    /// Infers the time limit, if the problem's package states none.
    pub fn infer_time_limit(&mut self, context: &mut Context) {
        if !matches!(self.selected.time_limit, TimeLimit::ToBeInferred) {
            return;
        }
        let cache = open_cache(&self.root);
        let builder = new_builder(&self.root, &cache);
        let mut progress = |event: Event<'_>| context.console.show_progress(&event);
        infer_time_limit(&mut self.selected, &self.inputs, &builder, &self.pool, &mut progress);
        context.console.end_stage();
    }

    /// The solutions that the user named, or else all that are meant to pass. A command that works on
    /// one source also takes a problem's only solution, even if that is expected to fail.
    pub fn solutions(&self, selection: &Selection) -> Result<Vec<&Solution>> {
        let all = &self.selected.solutions;
        let is_only_source = all.len() == 1 && selection.quantity == Quantity::OneSource;
        let is_chosen = !matches!(selection.solution, SolutionChoice::All) || is_only_source;
        let solutions: Vec<&Solution> = all
            .iter()
            .filter(|solution| is_chosen || !solution.expected.allows_failing())
            .collect();
        if all.is_empty()
            && let Some(source) = &self.problem().source_with_no_row
        {
            bail!(Missing::LanguageRow { source: source.clone() });
        }
        ensure!(
            !solutions.is_empty(),
            "no solution: add a source file to {}, or name one with --solution",
            display_path(&self.problem().folder)
        );
        Ok(solutions)
    }

    /// Like [`build`](Self::build), optimised, and fails unless everything builds.
    pub fn prepare(
        &self,
        context: &mut Context,
        solutions: &[&Solution],
        purpose: Purpose,
    ) -> Result<(PreparedProblem, Vec<Runnable>)> {
        let built = self.build(context, solutions, purpose, Profile::Optimised);
        let mut runnables = Vec::new();
        for (solution, runnable) in solutions.iter().zip(built.solutions) {
            runnables.push(runnable.map_err(|error| explain_build_error(&solution.name, error))?);
        }
        Ok((built.prepared?, runnables))
    }

    /// Builds these solutions in this profile, and the helpers that the purpose needs.
    pub fn build(
        &self,
        context: &mut Context,
        solutions: &[&Solution],
        purpose: Purpose,
        profile: Profile,
    ) -> Built {
        let cache = open_cache(&self.root);
        let mut builder = new_builder(&self.root, &cache);
        // A search runs each program very often, so it keeps them loaded between runs.
        builder.adds_warm_servers = purpose == Purpose::Stress;
        let mut sources: Vec<_> =
            solutions.iter().map(|solution| (&solution.source, profile)).collect();
        for helper in helpers_needed(&self.selected, &self.inputs, purpose) {
            sources.push((&helper.source, Profile::Optimised));
        }
        let mut progress = |event: Event<'_>| context.console.show_progress(&event);
        let builds = Builds::make(sources, &builder, &self.pool, &mut progress);

        let prepared = self
            .with_helpers(purpose, &builds)
            .map_err(|error| explain_build_error("a helper", error));
        let runnables = solutions
            .iter()
            .map(|solution| builds.solution(&self.selected, solution, profile))
            .collect();
        Built { prepared, solutions: runnables }
    }

    /// Builds one source as `--debug` would, and shows nothing.
    pub fn build_checked(&self, source: &Source) -> Result<Program, BuildError> {
        let cache = open_cache(&self.root);
        let builder = new_builder(&self.root, &cache);
        let builds =
            Builds::make(vec![(source, Profile::Debug)], &builder, &self.pool, &mut |_| {});
        builds.program(source, Profile::Debug).cloned()
    }

    /// Joins the problem with its built helpers. Fails if one that the purpose needs is missing or
    /// did not build.
    fn with_helpers(
        &self,
        purpose: Purpose,
        builds: &Builds,
    ) -> Result<PreparedProblem, BuildError> {
        if let Some(helper) = self.missing.iter().find(|missing| purpose.is_stopped_by(missing)) {
            return Err(BuildError::Missing(helper.clone()));
        }
        let selected = Arc::new(self.selected.clone());
        PreparedProblem::new(
            selected,
            &self.inputs,
            purpose,
            Verbosity::Nothing,
            builds,
            &self.pool,
        )
    }

    /// Says what a case that was just saved with no answer lacks, unless a reference will supply that.
    pub fn tell_of_missing_answers(&self, context: &Context) {
        if self.selected.needs_answers() && !self.selected.has_reference() {
            context.console.inform(
                "there is no answer yet, so `run` shows what is printed and calls the problem \
                 incomplete; add the answer, or a `brute` or `correct` source",
            );
        }
    }

    /// Makes a saver, which adds generated inputs to the cases. Fails if `--group` has chosen a subtask
    /// in which a new case would not be found.
    pub fn case_saver(&self) -> Result<CaseSaver<'_>> {
        let layout = &self.inputs.layout;
        let group = &self.selected.groups[layout.group];
        let is_subtask = group.scoring.as_ref().is_some_and(|scoring| scoring.is_subtask);
        ensure!(
            group.layout.is_some() || !is_subtask,
            "the subtask `{}` has no folder of its own to save a case in",
            self.selected.groups.name(layout.group)
        );
        Ok(CaseSaver::new(self.problem(), layout, &self.selected.cases))
    }
}

/// Warns of each constraint that the inferred spec does not follow.
pub fn warn_of_constraints(context: &Context, inferred: &InferredSpec) {
    for line in &inferred.not_understood {
        let warning = format!("this constraint was not understood, so inputs may break it: {line}");
        context.console.warn(&warning);
    }
}

/// Whether a solution is a bundle that the harness wrote, and that nobody has edited.
fn is_bundle(solution: &Solution) -> bool {
    let Some(path) = solution.source.path() else { return false };
    read_small_file_as_bytes(path).is_ok_and(|text| Seal::of(&text) == Seal::Intact)
}
