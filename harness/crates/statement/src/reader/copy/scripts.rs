//! Puts exponents and subscripts back on their line.
//!
//! A copy of KaTeX has the base and a space, then the script on a line of its own, and then a space and
//! the rest of the formula. After a subscript or a fraction there is one more line, with a zero-width
//! space. So `A_i ≤ 9` has the lines `A␣`, `i`, that line, and `␣≤9`. An editor may have removed the
//! zero-width space, or the spaces at the ends of the lines.

use super::{ZERO_WIDTH_SPACE, is_number, is_tight, last_token};

/// The signs whose limits a displayed formula has below and above them.
const LARGE_OPERATORS: [&str; 2] = ["∑", "∏"];
/// An exponent of ten has at most this many characters, as `−12` and `1000` do.
const LONGEST_EXPONENT: usize = 6;

pub(super) fn restored(lines: Vec<String>) -> Vec<String> {
    let has_end_spaces = lines.iter().any(|line| line.ends_with(' '));
    let mut done: Vec<String> = Vec::new();
    for line in lines {
        let rest = match line.strip_prefix(' ') {
            Some(rest) => Some(rest),
            None if line.is_empty() && !has_end_spaces => Some(""),
            None => None,
        };
        // An inner script is closed first, and the line that it gives may be an outer one.
        if let Some(rest) = rest
            && let Some(script) = Script::ending(&done, rest, has_end_spaces)
        {
            done.truncate(done.len() - script.lines);
            match done.last_mut() {
                Some(base) if script.has_base => {
                    base.truncate(base.strip_suffix(' ').unwrap_or(base).len());
                    *base += &script.text;
                    *base += rest;
                }
                _ => done.push(script.text + rest),
            }
        } else {
            done.push(line);
        }
    }
    with_powers_of_ten(done)
}

/// What the last lines so far stand for.
struct Script {
    text: String,
    /// How many lines it takes.
    lines: usize,
    /// Whether it goes on from the line before those.
    has_base: bool,
}

impl Script {
    /// `rest` is what follows the script.
    fn ending(lines: &[String], rest: &str, has_end_spaces: bool) -> Option<Self> {
        let (last, earlier) = lines.split_last()?;
        if !has_end_spaces {
            return Self::in_trimmed_text(lines);
        }
        if last == ZERO_WIDTH_SPACE || last.trim_matches('\t').is_empty() {
            return Self::lowered(earlier);
        }
        let base = earlier.last()?.strip_suffix(' ')?;
        // Other libraries put a whole formula on a line, as in `the number␣`, `n`, `␣of cities`.
        let token = last_token(base);
        let can_be_raised = is_number(token) || token.len() == 1 || base.ends_with([')', '|']);
        let is_word_next = rest.chars().take_while(char::is_ascii_lowercase).count() > 1;
        if !is_tight(last) || !can_be_raised || is_word_next {
            return None;
        }
        Some(Self { text: format!("^{{{last}}}"), lines: 1, has_base: true })
    }

    /// A subscript, a fraction or a root. `lines` end before the line with the zero-width space.
    fn lowered(lines: &[String]) -> Option<Self> {
        if let [.., low, operator, high] = lines
            && LARGE_OPERATORS.contains(&operator.as_str())
        {
            let text = format!("{operator}_{{{low}}}^{{{high}}}");
            return Some(Self { text, lines: 4, has_base: false });
        }
        let (base, parts) = match lines {
            [.., base, only] if base.ends_with(' ') => (base, vec![only]),
            [.., base, first, second] if base.ends_with(' ') => (base, vec![first, second]),
            _ => return None,
        };
        if !parts.iter().all(|part| is_tight(part)) {
            return None;
        }
        let base = &base[..base.len() - 1];
        let is_after_word = parts.len() > 1 && last_token(base).len() > 1;
        let has_operand =
            base.ends_with(|c: char| c.is_alphanumeric() || ")]|∑∏".contains(c)) && !is_after_word;
        let text = match (&parts[..], has_operand) {
            ([low], true) => format!("_{{{low}}}"),
            ([low, high], true) => format!("_{{{low}}}^{{{high}}}"),
            ([radicand], false) => format!("\\sqrt{{{radicand}}}"),
            ([denominator, numerator], false) => format!("\\frac{{{numerator}}}{{{denominator}}}"),
            _ => return None,
        };
        Some(Self { text, lines: parts.len() + 1, has_base: true })
    }

    /// With no spaces at the ends of the lines, only the zero-width space still shows a subscript.
    fn in_trimmed_text(lines: &[String]) -> Option<Self> {
        match lines {
            [.., _, low, mark] if mark == ZERO_WIDTH_SPACE && is_tight(low) => {
                Some(Self { text: format!("_{{{low}}}"), lines: 2, has_base: true })
            }
            _ => None,
        }
    }
}

/// However the text was copied, a number alone on the line after a `10` is its exponent.
fn with_powers_of_ten(lines: Vec<String>) -> Vec<String> {
    let mut done: Vec<String> = Vec::new();
    for line in lines {
        let is_exponent = is_number(&line) && line.chars().count() <= LONGEST_EXPONENT;
        match done.last_mut() {
            Some(base) if is_exponent && last_token(base.trim_end()) == "10" => {
                *base = format!("{}^{{{line}}}", base.trim_end());
            }
            _ => done.push(line),
        }
    }
    done
}
