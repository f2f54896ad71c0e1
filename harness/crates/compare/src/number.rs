//! Decides whether two decimal numbers are within a tolerance, without any rounding error.

use num_bigint::{BigInt, BigUint};

use crate::{Numbers, Tolerance};

/// The largest power of ten, up or down, that the exact comparison handles. A number beyond it, such
/// as `1e99999`, counts as not close, because scaling it to an integer would take too long.
const MAX_EXPONENT: i32 = 10_000;
/// A bound on the rounding in the few `f64` operations of one comparison, as a share of the sum of
/// the numbers in it.
const RELATIVE_ROUNDING: f64 = 8.0 * f64::EPSILON;

/// Parses a plain or scientific decimal to the nearest `f64`. `nan` and `inf` do not count as
/// numbers.
pub(crate) fn parse_f64(token: &[u8]) -> Option<f64> {
    if !token.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'+' | b'-' | b'.' | b'e' | b'E')) {
        return None;
    }
    let text = str::from_utf8(token).ok()?;
    text.parse().ok()
}

/// Whether two words of a text that differ are close enough. A statement's error is for its real
/// numbers, so it does not let a count or an index be off by one.
pub(crate) fn words_match(
    output: &[u8],
    answer: &[u8],
    tolerance: Tolerance,
    numbers: Numbers,
) -> bool {
    let is_integer = |word: &[u8]| word.iter().all(|&byte| byte.is_ascii_digit() || byte == b'-');
    if numbers != Numbers::AsSet && is_integer(output) && is_integer(answer) {
        // They may still be equal in value, as `-0` and `0` are.
        return are_close(output, answer, Tolerance::default());
    }
    are_close(output, answer, tolerance)
}

/// Whether both tokens are numbers and the output is within the tolerance of the answer. An error
/// that equals the tolerance is accepted.
pub(crate) fn are_close(output: &[u8], answer: &[u8], tolerance: Tolerance) -> bool {
    let (Some(got), Some(wanted)) = (parse_f64(output), parse_f64(answer)) else {
        return false;
    };
    let allowed = tolerance.absolute.max(tolerance.relative * wanted.abs());
    let excess = (got - wanted).abs() - allowed;
    // Floating point is trusted only far from the boundary. Near it, rounding could give the wrong
    // result: as `f64`s, 0.4 - 0.3 is more than 0.1.
    // `MIN_POSITIVE` covers numbers so small that an `f64` holds them with fewer digits, or as 0.
    let rounding = RELATIVE_ROUNDING * (got.abs() + wanted.abs() + allowed) + f64::MIN_POSITIVE;
    if excess.is_finite() && excess.abs() > rounding {
        return excess < 0.0;
    }
    are_exactly_close(output, answer, tolerance).unwrap_or(false)
}

/// Compares with big integers. Returns `None` if a number cannot be held as a [`Decimal`].
fn are_exactly_close(output: &[u8], answer: &[u8], tolerance: Tolerance) -> Option<bool> {
    let got = Decimal::parse(output)?;
    let wanted = Decimal::parse(answer)?;
    let absolute = Decimal::as_written(tolerance.absolute)?;
    let relative = Decimal::as_written(tolerance.relative)?.times(&wanted);

    // In units of the smallest power of ten among them, all four numbers are integers.
    let unit = got.exponent.min(wanted.exponent).min(absolute.exponent).min(relative.exponent);
    let error = got.in_units_of(unit) - wanted.in_units_of(unit);
    let is_within = |limit: &Decimal| error.magnitude() <= limit.in_units_of(unit).magnitude();
    Some(is_within(&absolute) || is_within(&relative))
}

/// The exact number `digits * 10^exponent`.
struct Decimal {
    digits: BigInt,
    exponent: i32,
}

impl Decimal {
    /// Returns `None` if the token is no decimal, or its exponent is beyond [`MAX_EXPONENT`].
    fn parse(token: &[u8]) -> Option<Self> {
        let text = str::from_utf8(token).ok()?;
        let (mantissa, written_exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let written_exponent: i32 = written_exponent.parse().ok()?;
        let decimal_places = i32::try_from(fraction.len()).ok()?;
        let exponent = written_exponent.checked_sub(decimal_places)?;
        if !(-MAX_EXPONENT..=MAX_EXPONENT).contains(&exponent) {
            return None;
        }
        let digits = format!("{whole}{fraction}").parse().ok()?;
        Some(Self { digits, exponent })
    }

    /// The shortest decimal that parses to this `f64`. That recovers a tolerance such as `0.1` as
    /// the user wrote it.
    fn as_written(value: f64) -> Option<Self> {
        Self::parse(format!("{value:e}").as_bytes())
    }

    fn times(&self, other: &Self) -> Self {
        Self { digits: &self.digits * &other.digits, exponent: self.exponent + other.exponent }
    }

    /// Returns the number as a multiple of `10^exponent`. That exponent must not exceed its own.
    fn in_units_of(&self, exponent: i32) -> BigInt {
        let scale = BigUint::from(10u8).pow(self.exponent.abs_diff(exponent));
        &self.digits * BigInt::from(scale)
    }
}
