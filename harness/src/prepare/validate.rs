//! Makes sure that an input is legal, by the spec and by each validator.

use super::helpers::HelperProgram;
use super::{PrepareError, PreparedCase, PreparedProblem};
use crate::cache::Key;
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
        if !is_from_spec && let Some(why) = self.judge.spec_violation(case.files())? {
            return Err(PrepareError::IllegalInput(why));
        }
        for HelperProgram { runnable, fingerprint } in &self.validators {
            let key = case.cache_key()?.map(|input| {
                Key::new("legal")
                    .and(*fingerprint)
                    .and(input)
                    .with_all(&case.rules.validator_args)
                    .with([self.problem().helpers.protocol as u8])
            });
            if key.and_then(|key| self.cache.recall(key)) == Some(true) {
                continue;
            }
            let refusal = judge::validate(&self.judge, runnable, worker, case.files())?;
            runnable.stamps.check().and(case.stamps.check())?;
            if let Some(why) = refusal {
                return Err(PrepareError::IllegalInput(why));
            }
            key.inspect(|&key| self.cache.remember(key, &true));
        }
        Ok(())
    }
}
