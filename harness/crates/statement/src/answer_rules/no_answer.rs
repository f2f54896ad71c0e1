//! The words that a statement asks for when there is no answer, such as `-1` or `No`.

use super::phrases::Phrases;
use super::sentences::Sentences;

/// These say that there is no answer, in English, Japanese, Korean and Chinese.
const THERE_IS_NONE: Phrases = Phrases(
    "there is no, there are no, there's no, there exists no, no such, no solution, no answer, no way, \
     no valid, is none, impossible, not possible, not exist, doesn't exist, don't exist, cannot, can't, \
     can not, not contain any, unable, unachievable, 存在しない, 存在しなけれ, 存在しません, 不可能, できない, できなけれ, \
     존재하지 않, 불가능, 없으면, 없다면, 없는 경우, 없을 경우, 없을 때, 不存在, 无解, 无法",
);
/// These lead to the other of two outcomes, which may as well be the one with an answer.
const OTHERWISE: Phrases =
    Phrases("otherwise, else, if not, そうでな, 그렇지 않, 아니면, 아니라면, 否则");
/// These mean "there is none" in either outcome.
const USUAL_WORDS: Phrases = Phrases(
    "-1, -1 -1, no, impossible, no solution, no answer, not possible, none, infeasible, na, nie",
);
/// In English and Chinese, a word to print follows one of these.
const BEFORE_A_WORD: Phrases = Phrases("print, output, return, report, write, or, and, 输出, 返回");
/// These may stand between the two.
const FILLERS: Phrases = Phrases(
    "a, an, the, just, only, out, single, one, line, word, string, message, phrase, number, integer, \
     containing, with, in, on, first",
);
/// A word with no quotes must end its clause, or have one of these after it. That tells "print no"
/// from "print no more than".
const AFTER_A_WORD: Phrases = Phrases("if, when, otherwise, instead, in, on, as, without");
/// In Japanese and Korean, a word to print has one of these after it.
const PARTICLES: [char; 5] = ['を', 'と', '을', '를', '만'];
/// How a function's empty results are named, and how they are written.
const EMPTY_RESULTS: [(Phrases, &str); 2] =
    [(Phrases("empty array, empty list, empty matrix"), "[]"), (Phrases("empty string"), "\"\"")];

/// The words are in lower case, as the sentences are.
pub(super) fn stated_words(sentences: &Sentences) -> Vec<String> {
    let mut words = Vec::new();
    for sentence in &sentences.rules {
        // Codeforces writes a space after a minus sign.
        let sentence =
            sentence.replace("- 1", "-1").replace(['“', '”', '«', '»', '「', '」'], "\"");
        let sentence = sentence.replace("\\texttt{", "").replace('}', "");
        let has_two_outcomes = THERE_IS_NONE.are_in(&sentence) || OTHERWISE.are_in(&sentence);
        for Printed { before, word, after } in printed_in(&sentence) {
            let is_usual = word == "no" || (has_two_outcomes && USUAL_WORDS.include(word));
            if is_usual || is_for_no_answer(before, after) {
                words.push(word.to_owned());
            }
        }
    }
    words.sort();
    words.dedup();
    words
}

/// A word that a sentence asks to print, with the text on each side of it.
struct Printed<'s> {
    before: &'s str,
    word: &'s str,
    after: &'s str,
}

fn printed_in(sentence: &str) -> Vec<Printed<'_>> {
    let mut printed = Vec::new();
    let mut rest = sentence;
    while let Some((_, object)) = BEFORE_A_WORD.split_at_first(rest) {
        let before = &sentence[..sentence.len() - object.len()];
        if let Some((word, after)) = split_off_word(object) {
            printed.push(Printed { before, word, after });
        }
        rest = object;
    }
    for (offset, _) in sentence.match_indices(PARTICLES) {
        let (text, after) = sentence.split_at(offset);
        let before = text.trim_end_matches(|c: char| c.is_ascii() && c != ',');
        let word = text[before.len()..].trim_matches([' ', '"', '\'']);
        if !word.is_empty() {
            printed.push(Printed { before, word, after });
        }
    }
    printed
}

/// The word to print that a text begins with, and the text after it.
fn split_off_word(text: &str) -> Option<(&str, &str)> {
    let mut text = text.trim_start_matches([' ', ':']);
    while let Some((first, rest)) = text.split_once(' ')
        && FILLERS.include(first.trim_end_matches(':'))
    {
        text = rest;
    }
    for (names, written) in EMPTY_RESULTS {
        if names.begin(text) {
            return Some((written, names.split_at_first(text)?.1));
        }
    }
    for quote in ['"', '\''] {
        if let Some(quoted) = text.strip_prefix(quote) {
            let (word, after) = quoted.split_once(quote)?;
            return if word.is_empty() { None } else { Some((word.trim(), after)) };
        }
    }
    let clause = text.split([',', ';', '(']).next()?;
    let word = AFTER_A_WORD.split_at_first(clause).map_or(clause, |(word, _)| word);
    let is_known = USUAL_WORDS.include(word) || word.trim() == "0";
    if is_known { Some((word.trim(), &text[word.len()..])) } else { None }
}

/// Whether the condition that stands nearest to a word says that there is no answer.
fn is_for_no_answer(before: &str, after: &str) -> bool {
    let after = after.trim_start_matches([' ', ',']);
    let after = match after.strip_prefix('(').and_then(|remark| remark.split_once(')')) {
        Some((_without_the_quotes, rest)) => rest.trim_start_matches([' ', ',']),
        None => after,
    };
    if Phrases("if, when, in case").begin(after) {
        let condition = after.split([',', ';']).next().unwrap_or_default();
        return THERE_IS_NONE.are_in(condition);
    }
    match THERE_IS_NONE.split_at_last(before) {
        Some((_, between)) => !OTHERWISE.are_in(between) && !OTHERWISE.begin(after),
        None => false,
    }
}
