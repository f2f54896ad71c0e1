//! Decides whether two decimal numbers are within a tolerance, without any rounding error.

use num_bigint::{BigInt, BigUint};

use crate::Tolerance;

/// The exact comparison refuses a number with a larger exponent, because scaling it would take too
/// long.
const MAX_EXPONENT: i32 = 10_000;

/// Parses a plain or scientific decimal to the nearest `f64`. `nan` and `inf` do not count as
/// numbers.
pub fn parse_f64(token: &[u8]) -> Option<f64> {
    if !token.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'+' | b'-' | b'.' | b'e' | b'E')) {
        return None;
    }
    str::from_utf8(token).ok()?.parse().ok()
}

/// Whether both tokens are numbers and the output is within the tolerance of the answer. An error
/// that equals the tolerance is accepted.
pub fn are_close(output: &[u8], answer: &[u8], tolerance: Tolerance) -> bool {
    let (Some(got), Some(wanted)) = (parse_f64(output), parse_f64(answer)) else {
        return false;
    };
    let allowed = tolerance.absolute.max(tolerance.relative * wanted.abs());
    let excess = (got - wanted).abs() - allowed;
    // Floating point is trusted only far from the boundary. Near it, rounding could give the wrong
    // result: as `f64`s, 0.4 - 0.3 is more than 0.1.
    let rounding = 8.0 * f64::EPSILON * (got.abs() + wanted.abs() + allowed) + f64::MIN_POSITIVE;
    if excess.is_finite() && excess.abs() > rounding {
        return excess < 0.0;
    }
    are_exactly_close(output, answer, tolerance).unwrap_or(false)
}

/// Compares with big integers. Returns `None` if a number cannot be held as a [`Decimal`].
fn are_exactly_close(output: &[u8], answer: &[u8], tolerance: Tolerance) -> Option<bool> {
    let (got, wanted) = (Decimal::parse(output)?, Decimal::parse(answer)?);
    // Formatting gives the shortest decimal that parses to the same `f64`, which recovers the
    // tolerance as the user wrote it.
    let as_written = |error: f64| Decimal::parse(format!("{error:e}").as_bytes());
    let (absolute, share) = (as_written(tolerance.absolute)?, as_written(tolerance.relative)?);
    let relative = Decimal {
        digits: &share.digits * &wanted.digits,
        exponent: share.exponent + wanted.exponent,
    };

    let unit = got.exponent.min(wanted.exponent).min(absolute.exponent).min(relative.exponent);
    let error = got.in_units_of(unit) - wanted.in_units_of(unit);
    Some(
        [absolute, relative]
            .iter()
            .any(|allowed| error.magnitude() <= allowed.in_units_of(unit).magnitude()),
    )
}

/// The exact number `digits * 10^exponent`.
struct Decimal {
    digits: BigInt,
    exponent: i32,
}

impl Decimal {
    fn parse(token: &[u8]) -> Option<Self> {
        let text = str::from_utf8(token).ok()?;
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let exponent =
            exponent.parse::<i32>().ok()?.checked_sub(i32::try_from(fraction.len()).ok()?)?;
        let digits = format!("{whole}{fraction}").parse().ok()?;
        (-MAX_EXPONENT..=MAX_EXPONENT).contains(&exponent).then_some(Self { digits, exponent })
    }

    /// Returns the number as a multiple of `10^exponent`. That exponent must not exceed its own.
    fn in_units_of(&self, exponent: i32) -> BigInt {
        &self.digits * BigInt::from(BigUint::from(10u8).pow(self.exponent.abs_diff(exponent)))
    }
}
