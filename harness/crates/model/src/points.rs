//! A number of points.

use std::fmt;
use std::hash::{Hash, Hasher};

use serde::{Deserialize, Serialize, Serializer};

/// Points are shown, and held against each other, to four decimal places.
const STEPS_PER_POINT: f64 = 1e4;

/// A score, or a part of one. It need not be whole, and may be negative.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Deserialize)]
pub struct Points(pub f64);

impl Points {
    /// Reads a finite number, with any whitespace around it. The error is a message for the user.
    pub fn parse(text: &str) -> Result<Self, String> {
        match text.trim().parse::<f64>() {
            Ok(number) if number.is_finite() => Ok(Self(number)),
            _ => Err(format!("`{text}` is not a number")),
        }
    }

    /// Like [`parse`](Self::parse), but a number below 0 is an error too.
    pub fn parse_non_negative(text: &str) -> Result<Self, String> {
        let points = Self::parse(text)?;
        if points.0 < 0.0 {
            return Err(format!("`{text}` is below 0"));
        }
        Ok(points)
    }

    /// The points as they are shown, without the error that adding up fractions leaves.
    pub fn rounded(self) -> Self {
        let rounded = (self.0 * STEPS_PER_POINT).round() / STEPS_PER_POINT;
        // Adding zero turns -0 into 0.
        Self(rounded + 0.0)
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
        let whole = self.0 as i64;
        if whole as f64 == self.0 {
            serializer.serialize_i64(whole)
        } else {
            serializer.serialize_f64(self.0)
        }
    }
}
