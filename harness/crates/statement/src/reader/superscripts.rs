//! Tells whether a statement has lost its superscripts, so that 10⁵ has become `105`.

use super::Statement;
use super::paragraphs::Paragraph;

const RAISED_DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
/// The sites whose superscripts a browser does not copy. Those of AtCoder can be restored.
const FLATTENING_SITES: [&str; 3] = ["codeforces", "boj", "leetcode"];
/// A power of ten is often multiplied, or is the negative end of a range.
const BEFORE_A_POWER: [char; 6] = ['⋅', '·', '×', '*', '−', '-'];
/// The exponents of ten that bounds have.
const USUAL_EXPONENTS: [&str; 10] = ["3", "4", "5", "6", "7", "8", "9", "12", "15", "18"];

/// What became of a statement's superscripts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Superscripts {
    /// It has powers, or is in a markup that would have kept them. `105` is that number.
    Kept,
    /// They have fallen into the line, so `105` is a power of ten.
    Lost,
    /// The text does not show which.
    #[default]
    Unknown,
}

impl Superscripts {
    /// `paragraphs` are those that the statement's sections were filled from.
    pub(super) fn of(statement: &Statement, paragraphs: &[Paragraph]) -> Self {
        let mut text = String::new();
        for paragraph in paragraphs {
            text.extend(paragraph.text.split(' '));
            text.push('\n');
        }
        let is_from_leetcode = text.contains("Example1:") && text.contains("Constraints:")
            || text.contains("示例1：") && text.contains("提示：");
        // LeetCode's story may have a typed `10^9 + 7`, while its constraints have lost their powers.
        let has_flat_constraints = is_from_leetcode && !has_power(&statement.constraints);
        let is_flat_copy = statement.site.is_some_and(|site| FLATTENING_SITES.contains(&site));
        if has_flat_constraints || has_fallen_power(&text) {
            Self::Lost
        } else if has_power(&text) {
            Self::Kept
        } else if is_flat_copy || has_fallen_subscripts(&text) {
            Self::Lost
        } else if text.contains("\\le") && !text.contains('≤') {
            // Every bound is in LaTeX, which would have kept its powers.
            Self::Kept
        } else {
            Self::Unknown
        }
    }
}

/// Whether the text has a power of a number. A `^` may also be an operator or a character of the input.
fn has_power(text: &str) -> bool {
    text.contains(RAISED_DIGITS) || ["10^", "2^", "^{"].iter().any(|power| text.contains(power))
}

/// Whether the text has what is left of `2⋅10⁵`, `−10⁹` or `10⁹+7`.
fn has_fallen_power(text: &str) -> bool {
    text.match_indices("10").any(|(start, ten)| {
        let before = &text[..start];
        let after = &text[start + ten.len()..];
        let rest = after.trim_start_matches(|c: char| c.is_ascii_digit());
        let exponent = &after[..after.len() - rest.len()];
        let is_bound = rest.starts_with(['≤', '<']) || !before.ends_with(['−', '-']);
        let is_factor = before.ends_with(BEFORE_A_POWER) && is_bound;
        is_factor && USUAL_EXPONENTS.contains(&exponent) || after.starts_with("9+7")
    })
}

/// Whether the text has what is left of `a₁, a₂, …` or of `1 ≤ aᵢ ≤ 9`.
fn has_fallen_subscripts(text: &str) -> bool {
    let characters: Vec<char> = text.chars().collect();
    characters.windows(6).any(|window| match *window {
        [name, '1', ',', again, '2', ','] => name.is_ascii_alphabetic() && name == again,
        [_, '≤' | ',', name, 'i', '≤', _] => name.is_ascii_alphabetic(),
        _ => false,
    })
}
