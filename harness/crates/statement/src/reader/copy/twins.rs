//! Keeps one of the two copies of each formula.
//!
//! Beside the formula that it shows, a page has a hidden one in MathML, which a browser may copy too,
//! with a line for each sign. KaTeX has that twin before the visible formula, and MathJax after it. Some
//! browsers put both on one line, as in `(1≤n≤51≤n≤5)`.

use super::{ZERO_WIDTH_SPACE, is_number, is_tight, last_token};
use crate::reader::sections::is_heading;

/// A twin is looked for in at most this many lines, and only in a text of at most that many.
pub(super) const MOST_SIGNS: usize = 100;
const MOST_LINES: usize = 5000;
/// The most bytes that a twin has.
const LONGEST_TWIN: usize = 300;
/// Two lines may be equal by chance, but not this often, unless they have a comparison.
const TWINS_OF_A_PAGE: usize = 3;
const COMPARISONS: [char; 4] = ['≤', '<', '≥', '≦'];
/// The letters that are taken for a subscript when they follow a letter.
const INDICES: [&str; 3] = ["i", "j", "k"];
/// What may follow a formula within a word.
const ENDINGS: [&str; 8] = ["-th", "-st", ")", ",", ".", ":", ";", "?"];
/// A longer word of letters that repeats itself, such as `couscous`, is no formula.
const LONGEST_DOUBLED_NAME: usize = 4;

pub(super) fn without_twins(lines: &[&str]) -> Vec<String> {
    if lines.len() <= MOST_LINES
        && let Some(kept) = without_twins_on_own_lines(lines)
    {
        return kept;
    }
    let mut words = lines.iter().flat_map(|line| line.split(' '));
    if words.any(|word| word.contains(COMPARISONS) && halved(word).is_some()) {
        return lines.iter().map(|line| with_words_halved(line)).collect();
    }
    lines.iter().map(|&line| line.to_owned()).collect()
}

/// Returns `None` if the text does not have its formulas twice in this way.
fn without_twins_on_own_lines(lines: &[&str]) -> Option<Vec<String>> {
    let mut kept: Vec<String> = Vec::new();
    let mut twins = 0;
    let mut has_comparison = false;
    let mut rest = lines;
    while let Some(&line) = rest.first() {
        let signs = signs_at(rest);
        let twin = if let Some(length) = twin_of_next(signs, rest) {
            let twin = &rest[..length];
            rest = &rest[length..];
            // If the second copy has a line for each sign too, it is put together here.
            if let Some(second) = lines_with_text(rest, twin) {
                append_formula(&mut kept, &rest[..second]);
                rest = &rest[second..];
            }
            twin
        } else if let Some(last) = kept.last_mut()
            && let Some(length) = twin_of_last(last, signs)
        {
            let twin = &rest[..length];
            last.truncate(last.len() - twin.concat().len());
            *last += &formula_of(twin);
            rest = &rest[length..];
            twin
        } else {
            kept.push(line.to_owned());
            rest = &rest[1..];
            continue;
        };
        twins += 1;
        has_comparison |= twin.len() > 1 && twin.iter().any(|sign| sign.contains(COMPARISONS));
    }
    if twins >= TWINS_OF_A_PAGE || has_comparison { Some(kept) } else { None }
}

/// Whether the lines have their formulas twice, each time on lines of their own.
pub(super) fn has_twins(lines: &[&str]) -> bool {
    lines.len() <= MOST_LINES && without_twins_on_own_lines(lines).is_some()
}

/// How many of the first lines are the hidden twin of the formula that follows them.
pub(super) fn length_of_twin(lines: &[&str]) -> Option<usize> {
    twin_of_next(signs_at(lines), lines)
}

/// The first lines, as far as they may be pieces of a formula.
fn signs_at<'l>(lines: &'l [&'l str]) -> &'l [&'l str] {
    let mut count = 0;
    let mut bytes = 0;
    for line in lines.iter().take(MOST_SIGNS) {
        bytes += line.len();
        if bytes > LONGEST_TWIN || !is_tight(line) || is_heading(line) {
            break;
        }
        count += 1;
    }
    &lines[..count]
}

/// The most of the `signs` whose text comes again right after them. `lines` begin with those signs.
fn twin_of_next(signs: &[&str], lines: &[&str]) -> Option<usize> {
    (1..=signs.len()).rev().find(|&length| is_twin(&signs[..length], &lines[length..]))
}

fn is_twin(signs: &[&str], later: &[&str]) -> bool {
    let Some(&next) = later.first() else { return false };
    // A lone letter may only happen to begin the next word.
    let after_first = next.strip_prefix(signs[0]).unwrap_or_default();
    let starts_word =
        signs.len() == 1 && after_first.starts_with(|c: char| c.is_ascii_alphanumeric());
    if next.trim().is_empty() || next == ZERO_WIDTH_SPACE || starts_word {
        return false;
    }
    let mut hidden: Vec<char> = visible_characters(signs).collect();
    let mut shown: Vec<char> = visible_characters(later).take(hidden.len()).collect();
    // The parts of a fraction or of a sum are shown in another order than MathML has them.
    let is_one_sign =
        |sign: &&str| sign.chars().count() == 1 || sign.chars().all(char::is_alphanumeric);
    if signs.iter().all(is_one_sign) {
        hidden.sort_unstable();
        shown.sort_unstable();
    }
    !hidden.is_empty() && hidden == shown
}

/// The most of the `signs` whose text the last line ends with.
fn twin_of_last(last: &str, signs: &[&str]) -> Option<usize> {
    (1..=signs.len()).rev().find(|&length| {
        let before = last.strip_suffix(&signs[..length].concat());
        before.is_some_and(|before| before.is_empty() || before.ends_with([' ', '(', '"']))
    })
}

/// How many of the first lines are together the text of `twin`, if some are and all of them are tight.
fn lines_with_text(lines: &[&str], twin: &[&str]) -> Option<usize> {
    let wanted = twin.concat();
    let mut rest = wanted.as_str();
    for (count, line) in (1..).zip(lines.iter().take_while(|line| is_tight(line))) {
        rest = rest.strip_prefix(line)?;
        if rest.is_empty() {
            return Some(count);
        }
    }
    None
}

fn visible_characters<'l>(lines: &'l [&str]) -> impl Iterator<Item = char> + 'l {
    let characters = lines.iter().flat_map(|line| line.chars());
    characters.filter(|&c| !c.is_whitespace() && c != '\u{200b}')
}

/// Adds a formula to the sentence that it broke, or else as a line of its own.
fn append_formula(lines: &mut Vec<String>, signs: &[&str]) {
    match lines.last_mut() {
        Some(last) if last.ends_with([' ', '(']) && last != " " => *last += &formula_of(signs),
        _ => lines.push(formula_of(signs)),
    }
}

/// Puts the signs of one formula on one line. They do not tell what was raised or lowered, so only what
/// is plain is marked: a number after a number, and an index after a letter.
fn formula_of(signs: &[&str]) -> String {
    let is_list = signs.contains(&"…");
    let mut formula = String::new();
    for &sign in signs {
        let base = last_token(&formula);
        let is_after_letter = base.len() == 1 && !is_number(base);
        let is_index =
            INDICES.contains(&sign) || is_list && sign.chars().all(char::is_alphanumeric);
        if is_number(base) && sign.bytes().all(|byte| byte.is_ascii_digit()) {
            formula += &format!("^{{{sign}}}");
        } else if is_after_letter && is_index {
            formula += &format!("_{{{sign}}}");
        } else {
            formula += sign;
        }
    }
    formula
}

fn with_words_halved(line: &str) -> String {
    let words: Vec<String> =
        line.split(' ').map(|word| halved(word).unwrap_or_else(|| word.to_owned())).collect();
    words.join(" ")
}

/// `(n≤5),` for `(n≤5n≤5),`. It is `None` if the word has no formula twice.
fn halved(word: &str) -> Option<String> {
    for start in [0, usize::from(word.starts_with('('))] {
        let mut core = &word[start..];
        loop {
            let is_long_word =
                core.len() > LONGEST_DOUBLED_NAME && core.chars().all(char::is_alphabetic);
            if let Some((first, second)) = core.split_at_checked(core.len() / 2)
                && first == second
                && first.contains(char::is_alphanumeric)
                && !is_long_word
            {
                return Some(format!("{}{}", &word[..start], &word[start + first.len()..]));
            }
            match ENDINGS.iter().find_map(|ending| core.strip_suffix(ending)) {
                Some(shorter) => core = shorter,
                None => break,
            }
        }
    }
    None
}
