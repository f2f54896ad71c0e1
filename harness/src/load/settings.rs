//! Limits and comparison rules, which flags, configuration files and packages each may set.

use std::time::Duration;

use anyhow::{Result, ensure};

use super::document::Field;
use crate::model::{Comparison, Limits, Mode, Order, Protocol, Tolerance};
use crate::units::{Bytes, parse_size, parse_time_limit};

/// The keys that both configuration files have.
pub const SHARED_KEYS: [&str; 10] = [
    "time-limit",
    "memory-limit",
    "output-limit",
    "compare",
    "ignore-case",
    "any-order",
    "tolerance",
    "checker-protocol",
    "generated-cases",
    "helper-time-limit",
];
/// As on LeetCode.
const JSON_TOLERANCE: f64 = 1e-5;
const MOST_GENERATED_CASES: u64 = 100_000;

/// What one source of settings says. Whatever it leaves open falls to the next.
#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<Bytes>,
    pub output_limit: Option<Bytes>,
    pub time_factor: Option<f64>,
    pub mode: Option<Mode>,
    pub ignore_case: Option<bool>,
    pub order: Option<Order>,
    /// `Some(None)` turns an inherited tolerance off.
    pub tolerance: Option<Option<Tolerance>>,
    pub protocol: Option<Protocol>,
    pub generated_cases: Option<u64>,
    pub helper_time_limit: Option<Duration>,
}

impl Settings {
    pub(super) fn or(self, weaker: Self) -> Self {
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
            generated_cases: self.generated_cases.or(weaker.generated_cases),
            helper_time_limit: self.helper_time_limit.or(weaker.helper_time_limit),
        }
    }

    pub(super) fn limits(&self) -> Limits {
        let default = Limits::default();
        Limits {
            time: self.time_limit.unwrap_or(default.time),
            memory: self.memory_limit.unwrap_or(default.memory),
            output: self.output_limit,
        }
    }

    pub(super) fn comparison(&self) -> Comparison {
        match self.mode.unwrap_or_default() {
            Mode::Exact => Comparison { mode: Mode::Exact, ..Comparison::default() },
            mode => Comparison {
                mode,
                ignore_case: self.ignore_case.unwrap_or_default(),
                order: self.order.unwrap_or_default(),
                tolerance: self
                    .tolerance
                    .unwrap_or((mode == Mode::Json).then(|| Tolerance::either(JSON_TOLERANCE))),
            },
        }
    }

    /// Takes one of [`SHARED_KEYS`].
    pub(super) fn set(&mut self, key: &str, field: Field<'_>) -> Result<()> {
        match key {
            "time-limit" => self.time_limit = Some(field.parsed(parse_time_limit)?),
            "memory-limit" => self.memory_limit = Some(field.parsed(parse_size)?),
            "output-limit" => self.output_limit = Some(field.parsed(parse_size)?),
            "compare" => {
                self.mode = Some(field.choice(&[
                    ("lines", Mode::Lines),
                    ("tokens", Mode::Tokens),
                    ("exact", Mode::Exact),
                    ("json", Mode::Json),
                ])?)
            }
            "ignore-case" => self.ignore_case = Some(field.flag()?),
            "any-order" => {
                self.order = Some(field.choice(&[
                    ("true", Order::Any),
                    ("false", Order::Fixed),
                    ("nested", Order::AnyNested),
                ])?)
            }
            "checker-protocol" => {
                self.protocol = Some(field.choice(&[
                    ("testlib", Protocol::Testlib),
                    ("kattis", Protocol::Kattis),
                    ("boj", Protocol::Boj),
                ])?)
            }
            "generated-cases" => self.generated_cases = Some(field.parsed(parse_case_count)?),
            "helper-time-limit" => self.helper_time_limit = Some(field.parsed(parse_time_limit)?),
            _ => self.tolerance = Some(field.parsed(parse_tolerance)?),
        }
        let is_lenient = self.ignore_case == Some(true)
            || self.order > Some(Order::Fixed)
            || self.tolerance.flatten().is_some();
        ensure!(
            !(is_lenient && self.mode == Some(Mode::Exact)),
            field.error("`compare = \"exact\"` cannot be combined with `ignore-case`, `any-order` or `tolerance`")
        );
        Ok(())
    }
}

fn parse_tolerance(text: &str) -> Result<Option<Tolerance>, String> {
    match text.trim().parse::<f64>() {
        Ok(error) if error.is_finite() && error >= 0.0 => Ok(Some(Tolerance::either(error))),
        _ if text == "false" || text.eq_ignore_ascii_case("none") => Ok(None),
        _ => Err(format!("`{text}` is not a tolerance; write it like `1e-6`")),
    }
}

pub fn parse_case_count(text: &str) -> Result<u64, String> {
    text.parse()
        .ok()
        .filter(|&count| count <= MOST_GENERATED_CASES)
        .ok_or_else(|| format!("`{text}` is not a whole number up to {MOST_GENERATED_CASES}"))
}
