//! A problem whose helpers are built, so that it can make cases and judge solutions on them.

use std::sync::{Arc, OnceLock};

use anyhow::{Result, bail};
use harness_base::NotHashed;
use harness_model::{Case, Data, InputSources, Problem, SelectedProblem, TaskKind, Verbosity};
use harness_spec::Size;

use super::case_judge::CaseJudge;
use super::helpers::HelperBuilds;
use super::input_reader::InputReader;
use super::preparer::Preparer;
use super::reference_test::reference_fault;
use super::references::References;
use super::replacer::{Attempt, LegalInput, Replacer};
use super::validators::Validators;
use super::{Builds, CaseSource, GeneratedInput, InputMaker, PrepareError, PreparedCase, Purpose};
use crate::build::BuildError;
use crate::judge::{Conventions, Judge};
use crate::runnable::Runnable;
use crate::workers::{Pool, Worker};

/// All that it takes to make a problem's cases, and to judge solutions on them.
pub struct PreparedProblem {
    selected: Arc<SelectedProblem>,
    /// Puts an input on disk, validates it, and gets its answer.
    preparer: Preparer,
    /// What came of trying the reference on a stored case. That is done only once.
    reference_fault: OnceLock<Option<String>>,
    /// Runs a solution on a prepared case.
    pub(crate) judge: CaseJudge,
    /// Parses an input that no spec made into its values, so that it can be mutated and shrunk.
    pub(crate) reader: Arc<InputReader>,
    /// Finds another input in place of one that a spec should not have made.
    replacer: Replacer,
    /// A package's program that scores groups.
    pub(crate) scorer: Option<Runnable>,
}

impl PreparedProblem {
    /// Fails if a helper that the purpose needs did not build. `verbosity` is how much a judgement
    /// keeps of a case that passes.
    pub fn new(
        selected: Arc<SelectedProblem>,
        sources: &InputSources,
        purpose: Purpose,
        verbosity: Verbosity,
        builds: &Builds,
        pool: &Pool,
    ) -> Result<Self, BuildError> {
        let helpers = HelperBuilds { selected: &selected, sources, purpose, builds };
        let reference_programs = helpers.references()?;
        let checkers = helpers.checkers()?;
        let task = match helpers.interactor()? {
            Some(interactor) => TaskKind::Interactive { interactor },
            None => TaskKind::Batch,
        };
        let validator_programs = helpers.validators()?;
        let scorer = helpers.scorer()?;
        let generators = helpers.generators()?;

        let judge = Arc::new(Judge {
            conventions: Conventions::of(&selected),
            task,
            checkers,
            keeps_output: purpose == Purpose::Stress,
            verbosity: NotHashed(verbosity),
        });
        let cache = builds.cache();
        let machine = &pool.machine;
        let preparer = Preparer {
            inputs: InputMaker::new(&selected, sources, generators, cache, machine),
            validators: Validators::new(&selected, sources, validator_programs, cache),
            references: References::new(reference_programs, &judge, cache, machine),
            machine: Arc::clone(machine),
        };
        let reader = Arc::new(InputReader::new(&selected, sources));
        Ok(Self {
            preparer,
            reference_fault: OnceLock::new(),
            judge: CaseJudge::new(judge, cache, machine),
            replacer: Replacer::new(&reader),
            reader,
            scorer,
            selected,
        })
    }

    /// The solutions and cases that it was prepared for.
    pub fn selected(&self) -> &SelectedProblem {
        &self.selected
    }

    /// What the problem's folder says.
    pub(crate) fn problem(&self) -> &Problem {
        &self.selected.problem
    }

    pub(crate) fn has_checker(&self) -> bool {
        !self.problem().helpers.checkers.is_empty()
    }

    /// Whether a solution needs only stdin and stdout for a new input, which is all that a warm run has.
    pub(crate) fn has_only_standard_streams(&self) -> bool {
        let problem = self.problem();
        let rules = self.selected.groups.rules(self.inputs().sources().layout.group);
        matches!(problem.kind, TaskKind::Batch)
            && rules.solution_args.is_empty()
            && rules.files.is_empty()
            && problem.input_file.is_none()
            && problem.output_file.is_none()
    }

    /// What tells its legal inputs from illegal ones.
    pub(crate) fn validators(&self) -> &Validators {
        &self.preparer.validators
    }

    /// What supplies the answers that are not stored.
    pub(crate) fn references(&self) -> &References {
        &self.preparer.references
    }

    /// Stops using the references for which `keep` is false.
    pub(crate) fn retain_references(&mut self, keep: impl Fn(&Runnable) -> bool) {
        self.preparer.references.retain(keep);
    }

    /// What makes its inputs, legal or not.
    pub fn inputs(&self) -> &InputMaker {
        &self.preparer.inputs
    }

    /// The judge itself, which neither repeats a doubtful timeout nor checks that the case's files are
    /// unchanged. It is for running a solution with no verdict.
    pub fn bare_judge(&self) -> &Judge {
        self.judge.bare()
    }

    /// Whether a wrong answer to a generated input can be told from a right one.
    pub fn can_check_answers(&self) -> bool {
        !self.references().is_empty() || !self.selected.needs_answers()
    }

    /// Validates one of the problem's cases that is not to be judged. An input from the spec is left
    /// alone, since another would take its place if it were illegal.
    pub(crate) fn validate_listed(
        &self,
        worker: &mut Worker,
        case: &Case,
    ) -> Result<(), PrepareError> {
        let is_from_spec = matches!(case.input, Data::FromSpec { .. });
        if !is_from_spec && self.validators().has_any_for(case) {
            self.preparer.prepare_input(worker, CaseSource::Listed(case))?;
        }
        Ok(())
    }

    /// Fails if the reference gives a wrong answer to the smallest case that has a stored one.
    pub fn test_reference(&self, worker: &mut Worker) -> Result<()> {
        let find = || reference_fault(&self.selected, &self.preparer, &self.judge, worker);
        if let Some(fault) = self.reference_fault.get_or_init(find) {
            bail!("{fault}");
        }
        Ok(())
    }

    /// Puts a generated input on disk and validates it, but asks no reference for its answer.
    pub(crate) fn prepare_unanswered(
        &self,
        worker: &mut Worker,
        input: &GeneratedInput,
    ) -> Result<PreparedCase, PrepareError> {
        self.preparer.prepare_input(worker, CaseSource::Generated(input))
    }

    /// Puts a generated input on disk, validates it, and asks a reference for its answer.
    pub(crate) fn prepare_generated(
        &self,
        worker: &mut Worker,
        input: &GeneratedInput,
    ) -> Result<PreparedCase, PrepareError> {
        self.preparer.prepare(worker, CaseSource::Generated(input))
    }

    /// Another input for a seed whose earlier ones were discarded. It has not been validated.
    pub(crate) fn replacement(
        &self,
        worker: &mut Worker,
        attempt: Attempt,
    ) -> Option<GeneratedInput> {
        self.replacer.replacement(&self.preparer, worker, attempt)
    }

    /// Prepares one of the problem's own cases. An answer is not taken from a reference that fails its test.
    pub(crate) fn prepare_listed(
        &self,
        worker: &mut Worker,
        case: &Case,
    ) -> Result<PreparedCase, PrepareError> {
        let prepared = self.prepare_or_replace(worker, case)?;
        if prepared.answer_from.is_some() {
            self.test_reference(worker)?;
        }
        Ok(prepared)
    }

    /// If the spec made the case and it has to be discarded, another input takes its place.
    fn prepare_or_replace(
        &self,
        worker: &mut Worker,
        case: &Case,
    ) -> Result<PreparedCase, PrepareError> {
        let error = match self.preparer.prepare(worker, CaseSource::Listed(case)) {
            Ok(prepared) => return Ok(prepared),
            Err(error) => error,
        };
        let Data::FromSpec { seed, size } = case.input else { return Err(error) };
        let original = self.inputs().generate(worker, InputMaker::FIRST_SOURCE, seed, size)?;
        if !error.allows_discarding(&original) {
            return Err(error);
        }
        let legal = self.generate_legal(worker, InputMaker::FIRST_SOURCE, seed, size)?.input;
        // The replacement is prepared again as a listed case, so that its files lie in the cache and
        // outlast this worker's next case.
        let text = String::from_utf8_lossy(&legal.text).into_owned();
        let replaced = Case { input: Data::Text { text, origin: legal.origin }, ..case.clone() };
        self.preparer.prepare(worker, CaseSource::Listed(&replaced))
    }

    /// Makes an input that is not discarded, with the input source that has this index, and prepares it.
    pub fn generate_legal(
        &self,
        worker: &mut Worker,
        source: usize,
        seed: u64,
        size: Size,
    ) -> Result<LegalInput> {
        self.replacer.first_legal(&self.preparer, worker, source, seed, size)
    }
}
