//! Limits and comparison rules, which flags, configuration files and packages each may set.

use std::time::Duration;

use anyhow::Result;
use harness_base::units::Bytes;
use harness_compare::{Comparison, Mode, Order, Tolerance};
use harness_model::{Limits, Protocol};
use serde::Deserialize;

use super::values;
use crate::files::{TomlFile, TomlTable};

/// The tolerance that LeetCode has.
const JSON_TOLERANCE: f64 = 1e-5;

/// What one source of settings says. A field that it leaves as `None` comes from a weaker source.
/// These are also the keys that both configuration files have.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Settings {
    #[serde(deserialize_with = "values::time_limit")]
    pub time_limit: Option<Duration>,
    #[serde(deserialize_with = "values::size")]
    pub memory_limit: Option<Bytes>,
    #[serde(deserialize_with = "values::size")]
    pub output_limit: Option<Bytes>,
    /// Only `harness.toml` and the command line set this.
    #[serde(skip)]
    pub time_factor: Option<f64>,
    #[serde(rename = "compare", deserialize_with = "values::mode")]
    pub mode: Option<Mode>,
    #[serde(deserialize_with = "values::flag")]
    pub ignore_case: Option<bool>,
    #[serde(rename = "any-order", deserialize_with = "values::order")]
    pub order: Option<Order>,
    /// `Some(None)` turns an inherited tolerance off.
    #[serde(deserialize_with = "values::tolerance")]
    pub tolerance: Option<Option<Tolerance>>,
    #[serde(rename = "checker-protocol", deserialize_with = "values::protocol")]
    pub protocol: Option<Protocol>,
    #[serde(deserialize_with = "values::case_count")]
    pub generated_cases: Option<u64>,
    #[serde(deserialize_with = "values::time_limit")]
    pub helper_time_limit: Option<Duration>,
    #[serde(deserialize_with = "values::flag")]
    pub needs_answers: Option<bool>,
}

impl Settings {
    pub(super) fn read(file: &TomlFile, table: &TomlTable<'_>) -> Result<Self> {
        let settings: Self = file.deserialize_table(table.clone())?;
        let is_lenient = settings.ignore_case == Some(true)
            || settings.order > Some(Order::Fixed)
            || settings.tolerance.flatten().is_some();
        match table.get_ref().get("compare") {
            Some(mode) if is_lenient && settings.mode == Some(Mode::Exact) => Err(file.error(
                mode.span(),
                "`compare = \"exact\"` cannot be combined with `ignore-case`, `any-order` or `tolerance`",
            )),
            _ => Ok(settings),
        }
    }

    /// A warning about a tolerance so large that it is most likely a slip, such as `1e6` for `1e-6`.
    pub(super) fn doubt(&self, file: &TomlFile, table: &TomlTable<'_>) -> Option<String> {
        self.doubt_at(&file.place(table.get_ref().get("tolerance")?.span()))
    }

    pub fn doubt_at(&self, place: &str) -> Option<String> {
        let Tolerance { absolute, relative } = self.tolerance??;
        let error = absolute.max(relative);
        (error >= 1.0).then(|| {
            format!("{place}: a tolerance of {error} accepts numbers that are far from the answer; a small one is written like `1e-6`")
        })
    }

    pub fn or(self, weaker: Self) -> Self {
        Self {
            time_limit: self.time_limit.or(weaker.time_limit),
            memory_limit: self.memory_limit.or(weaker.memory_limit),
            output_limit: self.output_limit.or(weaker.output_limit),
            time_factor: self.time_factor.or(weaker.time_factor),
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

    pub fn limits(&self) -> Limits {
        let default = Limits::default();
        Limits {
            time: self.time_limit.unwrap_or(default.time),
            memory: self.memory_limit.unwrap_or(default.memory),
            output: self.output_limit,
        }
    }

    pub fn comparison(&self) -> Comparison {
        match self.mode.unwrap_or_default() {
            Mode::Exact => Comparison { mode: Mode::Exact, ..Comparison::default() },
            mode => Comparison {
                mode,
                ignore_case: self.ignore_case.unwrap_or_default(),
                order: self.order.unwrap_or_default(),
                tolerance: self
                    .tolerance
                    .unwrap_or((mode == Mode::Json).then(|| Tolerance::either(JSON_TOLERANCE))),
                ..Comparison::default()
            },
        }
    }
}
