//! Tells which words of an input are numbers.

/// The digits of the largest signed 64-bit integer. A longer word is taken for a string of digits.
const MOST_INTEGER_DIGITS: usize = 19;
const MOST_FRACTION_DIGITS: usize = 18;

/// The value of an integer that is written in the usual way, with no `+` and no leading zero.
pub(crate) fn integer(word: &str) -> Option<i128> {
    let digits = word.strip_prefix('-').unwrap_or(word);
    let has_leading_zero = digits.starts_with('0') && word != "0";
    if digits.len() > MOST_INTEGER_DIGITS || digits.starts_with('+') || has_leading_zero {
        return None;
    }
    word.parse().ok()
}

pub(crate) fn is_integer(word: &str) -> bool {
    integer(word).is_some()
}

/// Whether a word has nothing but ASCII digits, however many.
pub(crate) fn is_all_digits(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

/// What inference keeps of a number such as `-2.50`.
pub(crate) struct Decimal {
    /// The value, rounded down.
    pub(crate) floor: i128,
    /// How many digits follow the point. An integer has none.
    pub(crate) fraction_digits: usize,
}

/// Reads an integer, or a number with digits on both sides of its point.
pub(crate) fn decimal(word: &str) -> Option<Decimal> {
    let (whole, fraction) = word.split_once('.').unwrap_or((word, ""));
    if fraction.len() > MOST_FRACTION_DIGITS || !is_all_digits(fraction) || word.ends_with('.') {
        return None;
    }
    let whole = if whole == "-0" { 0 } else { integer(whole)? };
    let is_below_whole = word.starts_with('-') && fraction.contains(|digit| digit != '0');
    let floor = if is_below_whole { whole - 1 } else { whole };
    Some(Decimal { floor, fraction_digits: fraction.len() })
}
