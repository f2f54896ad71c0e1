//! The whole search for a counterexample: `exploration` finds a failure, and `refinement` makes it as
//! certain and as small as it can be. This file keeps their time, and puts the report together.

use std::time::Instant;

use anyhow::Result;
use harness_model::{Case, Counterexample, Event, Source, Stage, StressReport};

use super::alarm::with_alarm;
use super::checked_build::CheckedBuild;
use super::exploration::{Explorer, Found};
use super::limits::{Deadlines, SearchLimits};
use super::lone_checker::has_lone_checker;
use super::refinement::Refiner;
use super::seeds::SeedTester;
use super::shaped::Shapes;
use super::shortfall::shortfall;
use super::shrink::Origin;
use super::tally::Tally;
use super::tester::{Failure, Tester};
use crate::build::{BuildError, Program};
use crate::workers::Pool;

/// Builds a source as `--debug` would.
pub type BuildChecked<'a> = &'a dyn Fn(&Source) -> Result<Program, BuildError>;

/// What a search found.
pub struct SearchResult {
    /// The counts, and the counterexample as text.
    pub report: StressReport,
    /// The counterexample after shrinking, with its input and its answer byte for byte.
    pub failure: Option<Failure>,
    /// Why a search that found nothing is no pass: it has compared too little.
    pub shortfall: Option<String>,
}

/// A search that is ready to run.
pub struct Search<'a> {
    /// The problem, and the solutions to try.
    pub tester: &'a Tester,
    /// The workers that run them.
    pub pool: &'a Pool,
    /// Where it starts, and when it gives up.
    pub limits: SearchLimits,
    /// Whether the solutions get checked builds. A reference may get one in any case.
    pub uses_checked_builds: bool,
    /// It is called only once the first inputs have passed, or for a counterexample.
    pub build_checked: BuildChecked<'a>,
}

/// What came of one stretch of a search.
struct Leg<'a> {
    found: Option<Found<'a>>,
    /// Whether the time ran out while a program was running.
    is_cut_short: bool,
}

impl Search<'_> {
    /// Looks for an input on which one of the tester's solutions fails, and shrinks it.
    ///
    /// Given `only_case`, there is no search: only that case is judged, and shrunk if it fails. The
    /// result is an error if a helper fails, or if a generator's input is illegal.
    pub fn run(
        &self,
        only_case: Option<&Case>,
        emit: &mut dyn FnMut(Event<'_>),
    ) -> Result<SearchResult> {
        let started = Instant::now();
        let seeds = SeedTester::new(self.tester);
        let mut explorer = Explorer::new(&seeds, self.pool, self.limits, only_case);
        let to_check = self.solutions_to_check();
        let has_builds = !to_check.is_empty();

        let mut deadlines = self.limits.start(only_case.is_none());
        let mut leg = self.leg(&seeds, deadlines, emit, |emit| {
            explorer.first_look(deadlines, has_builds, emit)
        })?;
        if leg.found.is_none() && !self.pool.is_cancelled() {
            let building = Instant::now();
            explorer.tally.report.warnings = self.add_checked_builds(&to_check, emit);
            deadlines = self.limits.resume(deadlines, building.elapsed());
            leg = self.leg(&seeds, deadlines, emit, |emit| {
                explorer.look_on(deadlines.searching, has_builds, emit)
            })?;
        }

        let mut tally = explorer.tally;
        let Some(found) = leg.found else {
            tally.report.cut_short = leg.is_cut_short;
            let shortfall = shortfall(self.tester, &tally, started);
            return Ok(SearchResult { report: self.report(tally, None), failure: None, shortfall });
        };
        let report = self.report(tally, Some(&found));
        Ok(SearchResult { report, failure: Some(found.failure), shortfall: None })
    }

    /// Calls `find`, and refines what that finds, all within the command's time.
    fn leg<'f>(
        &self,
        seeds: &SeedTester<'_>,
        deadlines: Deadlines,
        emit: &mut dyn FnMut(Event<'_>),
        mut find: impl FnMut(&mut dyn FnMut(Event<'_>)) -> Result<Option<Found<'f>>>,
    ) -> Result<Leg<'f>> {
        let Self { tester, pool, uses_checked_builds, build_checked, .. } = *self;
        if let Some(budget) = deadlines.budget_of_references() {
            tester.prepared.references().keep_within(budget);
        }
        let refiner = Refiner { tester, seeds, pool, uses_checked_builds, build_checked };
        let (found, is_cut_short) = with_alarm(pool, deadlines.command, || {
            // Only one failure can be taken back, since the tester then discards all like it by itself.
            while let Some(found) = find(emit)? {
                if let Some(refined) = refiner.refined(found, deadlines.command, emit) {
                    return anyhow::Ok(Some(refined));
                }
            }
            Ok(None)
        });
        match found {
            // The error comes from the program that the alarm has ended.
            Err(_) if is_cut_short => Ok(Leg { found: None, is_cut_short }),
            found => Ok(Leg { found: found?, is_cut_short }),
        }
    }

    /// The indices of the solutions whose language has a checked build.
    fn solutions_to_check(&self) -> Vec<usize> {
        let is_batch = self.tester.prepared.problem().kind.interactor().is_none();
        if !self.uses_checked_builds || !is_batch {
            return Vec::new();
        }
        let solutions = &self.tester.solutions;
        (0..solutions.len()).filter(|&index| solutions[index].has_checked_build()).collect()
    }

    /// Compiles the checked builds of these solutions, and returns a warning for each that fails to.
    fn add_checked_builds(
        &self,
        indices: &[usize],
        emit: &mut dyn FnMut(Event<'_>),
    ) -> Vec<String> {
        let mut warnings = Vec::new();
        if !indices.is_empty() {
            emit(Event::Stage(Stage::Building, indices.len()));
        }
        for &index in indices {
            let solution = &self.tester.solutions[index];
            match (self.build_checked)(&solution.source) {
                Ok(program) => {
                    let checked_build = &self.tester.closer_looks[index].checked_build;
                    checked_build.get_or_init(|| CheckedBuild::new(solution, &program));
                }
                Err(BuildError::Interrupted) => break,
                Err(_) => warnings.push(format!(
                    "{} has no checked build, as it does not compile with --debug",
                    solution.name
                )),
            }
            emit(Event::Step);
        }
        warnings
    }

    fn report(&self, tally: Tally, found: Option<&Found<'_>>) -> StressReport {
        let prepared = &self.tester.prepared;
        let mut report = tally.report;
        // A checker alone counts as a reference, once it has judged an output without a real answer.
        report.has_reference = prepared.can_check_answers()
            || tally.generated.compared > 0
            || (found.is_some() && has_lone_checker(prepared));
        if prepared.references().is_empty() {
            report.unchecked_from_bytes = None;
        }
        // Beside a generator, an inferred spec's guesses do not limit the search.
        if let Some(inferred) = &self.tester.doubters.inferred
            && prepared.inputs().sources().generators.is_empty()
        {
            report.guesses = inferred.guesses();
            report.not_understood.clone_from(&inferred.not_understood);
        }
        for look in &self.tester.closer_looks {
            report.split_inputs += look.independence.inputs();
            if let Some(checked_build) = look.checked_build.get() {
                report.checked_build_runs += checked_build.runs();
                report.warnings.extend(checked_build.warnings());
            }
        }
        report.failure = found.map(|found| self.counterexample(found));
        report
    }

    /// What the report says of a failure.
    fn counterexample(&self, found: &Found<'_>) -> Counterexample {
        let mut seed = self.limits.first_seed;
        let mut case = None;
        let mut shape = None;
        match &found.origin {
            Origin::Seed(own_seed) => seed = *own_seed,
            Origin::Shape(own) => {
                shape = Shapes::of(self.tester).map(|shapes| shapes.name_of(own));
            }
            Origin::StoredCase(own) | Origin::ChosenCase(own) => case = Some(own.name.clone()),
        }
        let failure = &found.failure;
        let judgement = &failure.judgement;
        Counterexample {
            solution: self.tester.solutions[failure.solution].name.clone(),
            verdict: judgement.verdict,
            found_by: failure.found_by,
            earlier_input: failure.earlier_input.as_deref().map(text_of),
            seed,
            input: text_of(&failure.input.text),
            expected: failure.answer.as_deref().map(text_of),
            actual: text_of(&judgement.output),
            saved: None,
            message: judgement.message.clone(),
            original_bytes: found.original_bytes,
            details: judgement.details.clone(),
            validated: self.tester.prepared.validators().can_validate(),
            case,
            shape,
            reference: failure.reference.clone(),
            doubts: failure.doubts.clone(),
        }
    }
}

fn text_of(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}
