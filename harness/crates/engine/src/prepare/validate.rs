//! Makes sure that an input is legal, by the spec, by those of its subtasks, and by each validator.

use harness_base::text::display_path;
use harness_model::Data;
use harness_spec::Spec;

use super::{CaseSource, PrepareError, PreparedCase, PreparedProblem};
use crate::build::ResultKey;
use crate::cache::Dependencies;
use crate::judge::{self, Worker};

impl PreparedProblem {
    /// Whether anything can tell a legal input from an illegal one.
    pub fn can_validate(&self) -> bool {
        self.exact_spec().is_some() || self.has_validators()
    }

    pub fn has_validators(&self) -> bool {
        !self.validators.is_empty()
    }

    fn exact_spec(&self) -> Option<&Spec> {
        self.problem.spec.as_deref().filter(|spec| !spec.is_approximate)
    }

    /// The spec is not asked about an input that it made itself.
    pub(super) fn validate(
        &self,
        worker: &mut Worker,
        case: &PreparedCase,
        source: CaseSource<'_>,
    ) -> Result<(), PrepareError> {
        let is_from_spec = match source {
            CaseSource::Listed(case) => matches!(case.input, Data::FromSpec { .. }),
            CaseSource::Generated(input) => input.structure.is_some() && !input.is_guess(),
        };
        let check = |spec: &Spec| -> anyhow::Result<_> {
            let text = case.files().input_text()?;
            Ok(spec.validate(&String::from_utf8_lossy(&text), self.problem.style()))
        };
        if let Some(spec) = self.exact_spec().filter(|_| !is_from_spec) {
            check(spec)?.map_err(PrepareError::IllegalInput)?;
        }
        if let CaseSource::Listed(listed) = source {
            let specs =
                listed.groups().filter_map(|group| self.problem.groups[group].spec.as_ref());
            for (spec, file) in specs.filter(|(spec, _)| !spec.is_approximate) {
                let in_file =
                    |why| PrepareError::IllegalInput(format!("by {}, {why}", display_path(file)));
                check(spec)?.map_err(in_file)?;
            }
        }
        let conventions = &self.judge.conventions;
        for validator in &self.validators {
            let key = case.cache_key()?.map(|input| {
                ResultKey::new(
                    &self.cache,
                    &("legal", validator, conventions, input),
                    [&validator.program],
                )
            });
            if key.as_ref().and_then(|key| self.cache.recall(key.of_earlier_run()?.0)) == Some(true)
            {
                continue;
            }
            let refusal = judge::validate(conventions, validator, worker, case.files())?;
            validator.stamps.check().and(case.stamps.check())?;
            if let Some(why) = refusal {
                return Err(PrepareError::IllegalInput(why));
            }
            if let Some(key) = key.and_then(|key| key.of_this_run(Dependencies::default())) {
                self.cache.remember(key, &true);
            }
        }
        Ok(())
    }
}
