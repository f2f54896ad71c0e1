//! The `match` key of a cargo-compete suite, which says how an output is judged.

use anyhow::Result;
use harness_compare::{Mode, Tolerance};

use crate::config::Settings;
use crate::files::Yaml;

/// How cargo-compete judges an output.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Matching {
    /// The output has the same lines as the answer.
    #[default]
    Lines,
    /// The output has the same bytes as the answer.
    Exact,
    /// The output has the same tokens as the answer.
    SplitWhitespace,
    /// Numbers may differ from the answer's by this much.
    Float(Tolerance),
    /// This Bash command decides.
    Checker(String),
}

impl Matching {
    /// Reads the value of a `match` key, or returns `None` if it is absent.
    pub(super) fn read(value: Yaml<'_>) -> Result<Option<Self>> {
        if !value.is_present() {
            return Ok(None);
        }
        if let Some(command) = value.get("Checker").get("cmd").text() {
            return Ok(Some(Self::Checker(command)));
        }
        let float = value.get("Float");
        if float.is_present() {
            let absolute = allowed_error(float.get("absolute_error"))?;
            let relative = allowed_error(float.get("relative_error"))?;
            return Ok(Some(Self::Float(Tolerance { absolute, relative })));
        }
        match value.text().as_deref() {
            Some("Lines") => Ok(Some(Self::Lines)),
            Some("Exact") => Ok(Some(Self::Exact)),
            Some("SplitWhitespace") => Ok(Some(Self::SplitWhitespace)),
            _ => {
                let cause = "expected `Lines`, `Exact`, `SplitWhitespace`, `Float` or `Checker`";
                Err(value.error(cause))
            }
        }
    }

    pub(super) fn is_checker(&self) -> bool {
        matches!(self, Self::Checker(_))
    }

    /// The settings under which the harness judges in the same way.
    pub(super) fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        match self {
            Self::Lines => {}
            Self::Exact => settings.mode = Some(Mode::Exact),
            Self::SplitWhitespace => settings.mode = Some(Mode::Tokens),
            Self::Float(tolerance) => settings.tolerance = Some(Some(*tolerance)),
            Self::Checker(_) => settings.needs_answers = Some(false),
        }
        settings
    }
}

/// Reads `absolute_error` or `relative_error`. One that is left out is 0, as in cargo-compete, and
/// does not take the value of the other.
fn allowed_error(value: Yaml<'_>) -> Result<f64> {
    let error = value.parsed(|text| match text.parse::<f64>() {
        Ok(error) if error >= 0.0 => Ok(error),
        _ => Err(format!("`{text}` is no tolerance")),
    })?;
    Ok(error.unwrap_or(0.0))
}
