//! Tells whether a statement has lost its superscripts, so that 10⁵ has become `105`.

use super::paragraphs::Paragraph;

const SIGNS_OF_A_POWER: [char; 11] = ['^', '⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
/// What is left of `2⋅10⁵`, `−10⁹` and `a₁, a₂`, with the spaces taken out.
const SIGNS_OF_LOSS: [&str; 9] =
    ["⋅10", "·10", "×10", "−109", "−1018", "a1,a2,", "A1,A2,", "≤ai≤", "≤Ai≤"];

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
    pub(super) fn of(paragraphs: &[Paragraph]) -> Self {
        let text: String = paragraphs.iter().map(|paragraph| paragraph.text.as_str()).collect();
        let text = text.replace(' ', "");
        let is_from_leetcode = text.contains("Example1:") && text.contains("Constraints:");
        if text.contains(SIGNS_OF_A_POWER) {
            Self::Kept
        } else if is_from_leetcode || SIGNS_OF_LOSS.iter().any(|sign| text.contains(sign)) {
            Self::Lost
        } else {
            Self::Unknown
        }
    }
}
