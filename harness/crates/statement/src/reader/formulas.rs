//! Finds the LaTeX formulas in a text.

use std::ops::Range;

/// What opens and closes a formula. A longer mark comes before one that it begins with.
const DELIMITERS: [(&str, &str); 5] =
    [("$$$$$$", "$$$$$$"), ("$$$", "$$$"), ("$$", "$$"), ("$", "$"), ("\\(", "\\)")];
/// Text with one of these between two `$` is no formula, and those signs are data or money.
const NOT_IN_A_FORMULA: [&str; 5] = ["\n\n", "\r\n\r\n", "</", "\"", "`"];
/// The end of a formula is looked for within this many bytes.
const LONGEST_FORMULA: usize = 2000;

/// Where a formula lies in a text.
pub(super) struct Formula {
    /// The formula with its delimiters.
    pub(super) whole: Range<usize>,
    pub(super) inner: Range<usize>,
}

/// The formulas of a text that has no code in it, in order.
pub(super) fn find(text: &str) -> Vec<Formula> {
    let mut formulas: Vec<Formula> = Vec::new();
    for (start, _) in text.match_indices(['$', '\\']) {
        let is_in_last = formulas.last().is_some_and(|last| start < last.whole.end);
        let is_escaped = text[..start].ends_with('\\');
        if !is_in_last && !is_escaped {
            formulas.extend(formula_at(text, start));
        }
    }
    formulas
}

fn formula_at(text: &str, start: usize) -> Option<Formula> {
    let (opening, closing) =
        DELIMITERS.iter().find(|(opening, _)| text[start..].starts_with(opening))?;
    let inner_start = start + opening.len();
    let reach = text.floor_char_boundary(inner_start + LONGEST_FORMULA);
    let inner = inner_start..inner_start + text[inner_start..reach].find(closing)?;
    let content = &text[inner.clone()];
    // Markdown may write plain brackets as `\(` and `\)`.
    let has_only_brackets = content.chars().all(|c| "\\()[] ".contains(c)) && *opening == "\\(";
    if has_only_brackets || NOT_IN_A_FORMULA.iter().any(|sign| content.contains(sign)) {
        return None;
    }
    Some(Formula { whole: start..inner.end + closing.len(), inner })
}

/// The text with each of its formulas between single `$`.
pub(super) fn with_single_dollars(text: &str) -> String {
    let mut rewritten = String::new();
    let mut copied = 0;
    for formula in find(text) {
        rewritten += &text[copied..formula.whole.start];
        rewritten += &format!("${}$", text[formula.inner].trim());
        copied = formula.whole.end;
    }
    rewritten + &text[copied..]
}

/// The content of a text that is one formula, or else the text as it is.
pub(super) fn without_delimiters(text: &str) -> &str {
    for (opening, closing) in DELIMITERS {
        if let Some(after_opening) = text.strip_prefix(opening)
            && let Some(content) = after_opening.strip_suffix(closing)
        {
            return content;
        }
    }
    text
}
