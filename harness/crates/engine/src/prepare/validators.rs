//! Makes sure that an input is legal, by the spec, by those of its subtasks, and by each validator.

use std::sync::Arc;

use harness_base::text::display_path;
use harness_model::{Case, Data, InputSources, SelectedProblem, SpecFile};
use harness_spec::Spec;

use super::{CaseSource, PrepareError, PreparedCase};
use crate::build::ResultKey;
use crate::cache::{Cache, Dependencies};
use crate::judge::{self, Conventions};
use crate::runnable::Runnable;
use crate::workers::Worker;

/// Whatever can tell a legal input from an illegal one.
pub struct Validators {
    selected: Arc<SelectedProblem>,
    /// The main spec, unless it is approximate and so may refuse a legal input.
    exact_spec: Option<Arc<Spec>>,
    programs: Vec<Runnable>,
    conventions: Conventions,
    cache: Arc<Cache>,
}

impl Validators {
    pub(super) fn new(
        selected: &Arc<SelectedProblem>,
        sources: &InputSources,
        programs: Vec<Runnable>,
        cache: &Arc<Cache>,
    ) -> Self {
        Self {
            selected: Arc::clone(selected),
            exact_spec: sources.main_spec().filter(|spec| !spec.is_approximate).cloned(),
            programs,
            conventions: Conventions::of(selected),
            cache: Arc::clone(cache),
        }
    }

    /// Whether there is an exact spec or a validator program.
    pub fn can_validate(&self) -> bool {
        self.exact_spec.is_some() || self.has_programs()
    }

    pub fn has_programs(&self) -> bool {
        !self.programs.is_empty()
    }

    /// Fails with [`PrepareError::IllegalInput`] if anything refuses the case's input.
    pub(super) fn check(
        &self,
        worker: &mut Worker,
        case: &PreparedCase,
        source: CaseSource<'_>,
    ) -> Result<(), PrepareError> {
        // The spec is not asked about an input that it made itself.
        let is_from_spec = match source {
            CaseSource::Listed(listed) => matches!(listed.input, Data::FromSpec { .. }),
            CaseSource::Generated(input) => input.structure.is_some() && !input.is_guess(),
        };
        if !is_from_spec
            && let Some(spec) = &self.exact_spec
            && let Some(why) = self.refusal_by(spec, case)?
        {
            return Err(PrepareError::IllegalInput(why));
        }
        if let CaseSource::Listed(listed) = source {
            self.check_by_subtasks(listed, case)?;
        }
        for validator in &self.programs {
            self.check_by_program(worker, validator, case)?;
        }
        Ok(())
    }

    /// Why the spec refuses the case's input, if it does.
    fn refusal_by(&self, spec: &Spec, case: &PreparedCase) -> anyhow::Result<Option<String>> {
        let text = case.files().input_text()?;
        Ok(spec.validate(&String::from_utf8_lossy(&text), self.selected.style()).err())
    }

    /// Asks the exact spec of each subtask that the case counts for.
    fn check_by_subtasks(&self, listed: &Case, case: &PreparedCase) -> Result<(), PrepareError> {
        for group in listed.groups() {
            if let Some(SpecFile { spec, path }) = &self.selected.groups[group].spec
                && !spec.is_approximate
                && let Some(why) = self.refusal_by(spec, case)?
            {
                return Err(PrepareError::IllegalInput(format!(
                    "by {}, {why}",
                    display_path(path)
                )));
            }
        }
        Ok(())
    }

    /// Runs a validator, unless the cache knows that it has approved this very input.
    fn check_by_program(
        &self,
        worker: &mut Worker,
        validator: &Runnable,
        case: &PreparedCase,
    ) -> Result<(), PrepareError> {
        let key = case.cache_key()?.map(|input| {
            let work = ("legal", validator, &self.conventions, input);
            ResultKey::new(&self.cache, &work, [&validator.program])
        });
        if let Some(key) = &key
            && let Some(earlier) = key.of_earlier_run()
            && self.cache.recall(earlier.key) == Some(true)
        {
            return Ok(());
        }
        let refusal = judge::validate(&self.conventions, validator, worker, case.files())?;
        validator.stamps.check()?;
        case.stamps.check()?;
        if let Some(why) = refusal {
            return Err(PrepareError::IllegalInput(why));
        }
        if let Some(key) = key
            && let Some(current) = key.of_this_run(Dependencies::default())
        {
            self.cache.remember(current, &true);
        }
        Ok(())
    }
}
