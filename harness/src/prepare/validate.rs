//! Makes sure that an input is legal, by the spec and by each validator.

use super::{PrepareError, PreparedCase, PreparedProblem};
use crate::build::ResultKey;
use crate::cache::Dependencies;
use crate::judge::{self, Worker};

impl PreparedProblem {
    /// Whether anything can tell a legal input from an illegal one.
    pub fn can_validate(&self) -> bool {
        self.problem().spec.is_some() || !self.validators.is_empty()
    }

    /// The spec is not asked about an input that it made itself.
    pub(super) fn validate(
        &self,
        worker: &mut Worker,
        case: &PreparedCase,
        is_from_spec: bool,
    ) -> Result<(), PrepareError> {
        if let Some(spec) = self.problem.spec.as_ref().filter(|_| !is_from_spec) {
            let text = case.files().input_text()?;
            spec.validate(&String::from_utf8_lossy(&text), self.problem.style())
                .map_err(PrepareError::IllegalInput)?;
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
