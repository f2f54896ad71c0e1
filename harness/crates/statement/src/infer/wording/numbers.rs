//! Reads a number as statements write it.

/// The digits between two separators, as in `200,000`.
const GROUP: usize = 3;
/// The Korean and Japanese words for powers of ten, which follow digits, as in `10만`.
const MULTIPLIERS: [(&str, i128); 5] =
    [("천", 1_000), ("만", 10_000), ("万", 10_000), ("억", 100_000_000), ("億", 100_000_000)];

pub(super) struct Numeral {
    /// It is `None` if the number has a fraction, or is too large.
    pub(super) value: Option<i128>,
    /// The length of its text, in bytes.
    pub(super) length: usize,
}

/// Reads a number such as `1,000`, `200 000`, `2e5` or `1.0` from the start of a text.
pub(super) fn read(text: &str) -> Numeral {
    let mut length = leading_digits(text).len();
    if length <= GROUP && !text.starts_with('0') {
        while let Some(separator) = separator_of_group(&text[length..]) {
            length += separator.len() + GROUP;
        }
    }
    let mut value: Option<i128> = text[..length].replace([',', ' '], "").parse().ok();

    let rest = &text[length..];
    let fraction = rest.strip_prefix('.').map_or("", leading_digits);
    let exponent = rest.strip_prefix('e').map_or("", leading_digits);
    if !fraction.is_empty() {
        length += 1 + fraction.len();
        if let Some(scale) = Scale::read(&text[length..]) {
            length += scale.length;
            let zeros = scale.exponent.checked_sub(fraction.len() as u32);
            let digits = value.and_then(|whole| format!("{whole}{fraction}").parse().ok());
            value = digits.zip(zeros).and_then(|(digits, zeros)| times_power_of_ten(digits, zeros));
        } else if fraction.contains(|digit| digit != '0') {
            value = None;
        }
    } else if !exponent.is_empty() {
        length += 1 + exponent.len();
        value = value.and_then(|value| times_power_of_ten(value, exponent.parse().ok()?));
    } else if let Some((word, factor)) = MULTIPLIERS.iter().find(|(word, _)| rest.starts_with(word))
    {
        length += word.len();
        value = value.and_then(|value| value.checked_mul(*factor));
    }
    Numeral { value, length }
}

/// The base and the exponent that a number stands for in a text that has lost its superscripts, if
/// it is one of the powers that bounds use: 10^5 for `105`, and 2^31 for `231`.
fn flat_parts(number: i128) -> Option<(i128, u32)> {
    match number {
        103..=109 => Some((10, number as u32 - 100)),
        1010..=1018 => Some((10, number as u32 - 1000)),
        215 | 216 | 229..=232 | 253 | 260 | 263 => Some((2, number as u32 - 200)),
        _ => None,
    }
}

pub(super) fn flat_power(number: i128) -> Option<i128> {
    let (base, exponent) = flat_parts(number)?;
    Some(base.pow(exponent))
}

/// The guess that a number which may be a power is none.
pub(crate) fn as_written(number: i128) -> String {
    let (base, exponent) = flat_parts(number).unwrap_or_default();
    format!("{number} is meant as it is written, and is not {base}^{exponent}")
}

fn leading_digits(text: &str) -> &str {
    &text[..text.bytes().take_while(u8::is_ascii_digit).count()]
}

/// The separator, if a text begins with a further group of a number's digits. The next number is no
/// such group, as after the 1 of `[1,100]` or the 5 of `n<=5,100<=m`.
fn separator_of_group(text: &str) -> Option<&'static str> {
    let separator =
        [", ", ",", "  ", " "].into_iter().find(|separator| text.starts_with(separator))?;
    let group = leading_digits(&text[separator.len()..]);
    if group.len() != GROUP {
        return None;
    }
    let next = text[separator.len() + GROUP..].trim_start();
    let is_group = match separator {
        " " | "  " => true,
        "," => group == "000" || !next.starts_with([']', '<']),
        _ => group == "000",
    };
    if is_group { Some(separator) } else { None }
}

/// The `* 10^5` after a number with a fraction, as in `2.5 * 10^5`.
struct Scale {
    exponent: u32,
    length: usize,
}

impl Scale {
    /// A copy may have lost the `^`. No bound is a fraction times 105.
    fn read(text: &str) -> Option<Self> {
        let after_ten = text.trim_start().strip_prefix('*')?.trim_start().strip_prefix("10")?;
        let at_exponent = after_ten.trim_start_matches(['^', '{']);
        let exponent = leading_digits(at_exponent);
        let after = &at_exponent[exponent.len()..];
        let rest = after.strip_prefix('}').unwrap_or(after);
        Some(Self { exponent: exponent.parse().ok()?, length: text.len() - rest.len() })
    }
}

fn times_power_of_ten(value: i128, exponent: u32) -> Option<i128> {
    value.checked_mul(10i128.checked_pow(exponent)?)
}
