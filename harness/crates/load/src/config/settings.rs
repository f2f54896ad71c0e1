//! Limits and comparison rules, which flags, configuration files and packages each may set.

use std::time::Duration;

use anyhow::Result;
use harness_base::units::Bytes;
use harness_compare::{Comparison, Mode, Numbers, Order, Tolerance};
use harness_model::{Limits, Protocol, Site};
use serde::Deserialize;

use super::values;
use crate::files::{TomlFile, TomlTable};

/// A tolerance of this much or more is most likely a slip, such as `1e6` for `1e-6`.
const LEAST_SUSPECT_TOLERANCE: f64 = 1.0;

/// What one source of settings says, such as the flags or a `problem.toml`. A field that it leaves
/// as `None` comes from a weaker source.
///
/// The fields are also the keys that both `problem.toml` and `harness.toml` have.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Settings {
    /// The CPU time that a solution may use on one case.
    #[serde(deserialize_with = "values::time_limit")]
    pub time_limit: Option<Duration>,
    /// The memory that a solution may use.
    #[serde(deserialize_with = "values::size")]
    pub memory_limit: Option<Bytes>,
    /// How much a solution may print on one case.
    #[serde(deserialize_with = "values::size")]
    pub output_limit: Option<Bytes>,
    /// Multiplies every time limit. Only `harness.toml` and the command line set this.
    #[serde(skip)]
    pub time_factor: Option<f64>,
    /// The site to judge as. `Some(None)` is no site, whatever the problem's link.
    #[serde(deserialize_with = "values::site")]
    pub site: Option<Option<&'static Site>>,
    /// How an output is compared with its answer.
    #[serde(rename = "compare", deserialize_with = "values::mode")]
    pub mode: Option<Mode>,
    /// Whether the comparison ignores the case of ASCII letters.
    #[serde(deserialize_with = "values::flag")]
    pub ignore_case: Option<bool>,
    /// Whether the parts of an output may come in another order than the answer's.
    #[serde(rename = "any-order", deserialize_with = "values::order")]
    pub order: Option<Order>,
    /// How far a number may be from the answer's. `Some(None)` turns off the tolerance of a weaker
    /// source.
    #[serde(deserialize_with = "values::tolerance")]
    pub tolerance: Option<Option<Tolerance>>,
    /// How the checker, the interactor and the validators are called.
    #[serde(rename = "checker-protocol", deserialize_with = "values::protocol")]
    pub protocol: Option<Protocol>,
    /// How many cases are made by the spec, and by each generator.
    #[serde(deserialize_with = "values::case_count")]
    pub generated_cases: Option<u64>,
    /// The time limit for each run of a helper, such as a checker.
    #[serde(deserialize_with = "values::time_limit")]
    pub helper_time_limit: Option<Duration>,
    /// `false` lets the checker judge a case that has no answer.
    #[serde(deserialize_with = "values::flag")]
    pub needs_answers: Option<bool>,
}

impl Settings {
    /// Reads the settings from a file's top-level table, and passes over its other keys.
    pub(super) fn read(file: &TomlFile, table: &TomlTable<'_>) -> Result<Self> {
        let settings: Self = file.deserialize_table(table.clone())?;
        if settings.mode == Some(Mode::Exact)
            && settings.loosens_comparison()
            && let Some(mode) = table.get_ref().get("compare")
        {
            let cause = "`compare = \"exact\"` cannot be combined with `ignore-case`, `any-order` \
                or `tolerance`";
            return Err(file.error(mode.span(), cause));
        }
        Ok(settings)
    }

    fn loosens_comparison(&self) -> bool {
        self.ignore_case == Some(true)
            || self.order.is_some_and(|order| order != Order::Fixed)
            || self.tolerance.flatten().is_some()
    }

    /// The warnings about these settings, which were read from this table of this file.
    pub(super) fn warnings_in(&self, file: &TomlFile, table: &TomlTable<'_>) -> Vec<String> {
        let mut warnings = Vec::new();
        if let Some(tolerance) = table.get_ref().get("tolerance")
            && let Some(warning) = self.large_tolerance_warning(&file.place(tolerance.span()))
        {
            warnings.push(warning);
        }
        warnings
    }

    /// A warning if the tolerance is so large that it is most likely a slip. `place` says where it
    /// was set, such as `--tolerance`.
    pub(crate) fn large_tolerance_warning(&self, place: &str) -> Option<String> {
        let tolerance = self.tolerance.flatten()?;
        let error = tolerance.absolute.max(tolerance.relative);
        if error < LEAST_SUSPECT_TOLERANCE {
            return None;
        }
        Some(format!(
            "{place}: a tolerance of {error} accepts numbers that are far from the answer; \
             a small one is written like `1e-6`"
        ))
    }

    /// These settings, with those of a weaker source for what they leave unset.
    pub fn or(self, weaker: Self) -> Self {
        Self {
            time_limit: self.time_limit.or(weaker.time_limit),
            memory_limit: self.memory_limit.or(weaker.memory_limit),
            output_limit: self.output_limit.or(weaker.output_limit),
            time_factor: self.time_factor.or(weaker.time_factor),
            site: self.site.or(weaker.site),
            mode: self.mode.or(weaker.mode),
            ignore_case: self.ignore_case.or(weaker.ignore_case),
            order: self.order.or(weaker.order),
            tolerance: self.tolerance.or(weaker.tolerance),
            protocol: self.protocol.or(weaker.protocol),
            needs_answers: self.needs_answers.or(weaker.needs_answers),
            generated_cases: self.generated_cases.or(weaker.generated_cases),
            helper_time_limit: self.helper_time_limit.or(weaker.helper_time_limit),
        }
    }

    /// A solution's limits, with the defaults for those that are unset.
    pub fn limits(&self) -> Limits {
        let default = Limits::default();
        Limits {
            time: self.time_limit.unwrap_or(default.time),
            memory: self.memory_limit.unwrap_or(default.memory),
            output: self.output_limit,
        }
    }

    /// How outputs are compared, with the defaults for what is unset. An exact comparison is never
    /// loosened, even if another source of settings has asked for that.
    pub fn comparison(&self) -> Comparison {
        let mode = self.mode.unwrap_or_default();
        if mode == Mode::Exact {
            return Comparison { mode, ..Comparison::default() };
        }
        let mut comparison = Comparison {
            mode,
            ignore_case: self.ignore_case.unwrap_or(false),
            order: self.order.unwrap_or_default(),
            tolerance: self.tolerance.flatten(),
            ..Comparison::default()
        };
        if mode == Mode::Json && self.tolerance.is_none() {
            comparison.tolerance = Some(Tolerance::FOR_JSON);
            comparison.numbers = Numbers::Unknown;
        }
        comparison
    }
}
