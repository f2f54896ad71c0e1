//! Finds the constraints in a statement: under a heading of their own, or in brackets within the
//! description of the input.

use crate::Statement;

/// A sentence about the input is a constraint if it has one of these.
const CLAIMS: [&str; 9] = [
    "guaranteed",
    "over all test",
    "distinct",
    "increasing",
    "sorted",
    "permutation",
    "connected",
    "보장",
    "서로 다",
];
const COMPARISONS: [&str; 7] = ["<", "≤", "≦", "⩽", "\\le", "\\lt", "≠"];

/// The parts of a statement that say something of the input.
pub struct StatementParts {
    /// The constraints, one a line.
    pub constraint_lines: Vec<String>,
    /// The text that names the parts of the input.
    pub prose: String,
}

/// Picks out the constraints and the text that they may rely on.
pub fn split(statement: &Statement) -> StatementParts {
    let mut lines: Vec<String> = statement.input.lines().flat_map(in_prose).collect();
    for line in statement.constraints.lines() {
        if line.contains(char::is_alphanumeric) {
            lines.push(line.trim().to_owned());
        }
    }
    let input = &statement.input;
    let has_names = input.contains(char::is_alphabetic) && !input.contains(" = ");
    let prose = if has_names { input } else { &statement.story };
    StatementParts { constraint_lines: lines, prose: prose.clone() }
}

/// The bracketed bounds in a paragraph, and its sentences about a sum or a guarantee.
fn in_prose(paragraph: &str) -> Vec<String> {
    let has_comparison = |text: &str| COMPARISONS.iter().any(|sign| text.contains(sign));
    let (mut found, mut depth, mut start) = (Vec::new(), 0, 0);
    for (at, character) in paragraph.char_indices() {
        match character {
            '(' => (start, depth) = (if depth == 0 { at + 1 } else { start }, depth + 1),
            ')' if depth > 0 => {
                depth -= 1;
                found.extend(
                    (depth == 0 && has_comparison(&paragraph[start..at]))
                        .then(|| paragraph[start..at].trim_end_matches('\\').to_owned()),
                );
            }
            _ => {}
        }
    }
    let has_brackets = !found.is_empty();
    let is_constraint = |sentence: &&str| {
        CLAIMS.iter().any(|word| sentence.contains(word))
            || (!has_brackets && has_comparison(sentence))
    };
    found.extend(
        paragraph.split(". ").filter(is_constraint).map(|sentence| sentence.trim().to_owned()),
    );
    found
}
