//! A number of points.

use std::fmt;
use std::hash::{Hash, Hasher};

use serde::{Deserialize, Serialize, Serializer};

/// Points are shown to this precision, and are the same if they are shown alike.
const STEPS_PER_POINT: f64 = 1e4;

#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Deserialize)]
pub struct Points(pub f64);

impl Points {
    pub fn parse(text: &str) -> Result<Self, String> {
        let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
        number.map(Self).ok_or_else(|| format!("`{text}` is not a number"))
    }

    pub fn parse_non_negative(text: &str) -> Result<Self, String> {
        Some(Self::parse(text)?)
            .filter(|points| points.0 >= 0.0)
            .ok_or_else(|| format!("`{text}` is below 0"))
    }

    /// Without the error that adding up fractions leaves, and with no negative zero.
    pub fn rounded(self) -> Self {
        Self((self.0 * STEPS_PER_POINT).round() / STEPS_PER_POINT + 0.0)
    }
}

impl std::iter::Sum for Points {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        Self(all.fold(0.0, |sum, points| sum + points.0))
    }
}

impl Hash for Points {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.to_bits().hash(state);
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.rounded().0.to_string())
    }
}

/// A whole number is written as one, so that a script may read `20` as an integer.
impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 as i64 {
            whole if whole as f64 == self.0 => serializer.serialize_i64(whole),
            _ => serializer.serialize_f64(self.0),
        }
    }
}
