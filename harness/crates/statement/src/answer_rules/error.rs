//! The error that a statement allows in a real number.

use harness_compare::Tolerance;

use super::phrases::Phrases;
use super::sentences::{Rule, Sentences};

const THE_ANSWER: Phrases = Phrases(
    "answer, answers, result, results, output, outputs, solution, solutions, return value, \
     returned value, 答案, 结果, 返回值, 输出, 出力, 答え, 解答, 想定解, 정답, 출력",
);
/// These speak of an error, of whatever it may be.
const ERROR: Phrases =
    Phrases("error, errors, tolerance, precision, accuracy, 误差, 精度, 誤差, 오차");
/// These speak of a distance, which is an error only if an answer is accepted by it.
const DISTANCE: Phrases = Phrases(
    "within, differ, differs, difference, off by, deviate, deviates, accurate, 相差, 之差, 以内, 之内, との差, 차이",
);
const ACCEPTANCE: Phrases = Phrases(
    "accepted, acceptable, correct, allowed, tolerated, of the actual, of the exact, of the true, \
     of the expected, of the real, from the actual, from the exact, from the true, from the expected, \
     接受, 正确, 通过, 允许, 标准答案, 实际答案, 真实值, 正解, 正答, 許容, 허용, 정답",
);
/// With "return", these give the error of what is returned.
const WITH_AN_ERROR: Phrases = Phrases(
    "with an error, with error, with an absolute, with absolute, with a relative, with relative, \
     with a precision, with precision, with a tolerance, to within, accurate to, correct to, accurate up to, 精确到, \
     up to an error, 误差不超过, 误差小于",
);
/// A sentence with one of these says what fails, and so does not say what passes.
const REFUSAL: Phrases = Phrases(
    "not be accepted, not accepted, not acceptable, not correct, not be considered, not allowed, \
     not enough, won't, rejected, wrong, incorrect, 不会被, 不被, 不能通过, 不正确, 错误, 不正解, 誤答, 오답, 허용하지 않, 허용되지 않",
);
/// The error in a sentence with one of these is that of the data.
const GUARANTEE: Phrases = Phrases("guaranteed, 保证, 保証, 보장");
/// So is the error in a sentence with one of these, unless that describes the output.
const THE_INPUT: Phrases = Phrases("input, inputs, 输入, 入力, 입력");
/// These ask for so many digits or more, which no exact comparison could check.
const AT_LEAST: Phrases = Phrases("at least, no less than, not less than, no fewer than, 至少");
const OR_MORE: Phrases = Phrases("or more, 以上, 이상");
/// In English a count of digits stands before one of these, and in the other languages after one.
const DIGITS: Phrases = Phrases(
    "decimal place, decimal places, decimal digits, decimals, digits after, signs after, places after, \
     characters after, correct digits after, or more digits after, or more decimal",
);
const AFTER_THE_POINT: Phrases = Phrases("小数点后, 小数点以下, 소수점 아래, 소수점 이하, 소수점");
/// These fix the number of digits that are printed.
const EXACT_FORMAT: Phrases = Phrases("exactly, round, rounded, 四舍五入, 四捨五入, 반올림");
const COUNTS_IN_WORDS: [&str; 10] =
    ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
/// "Correct to 2 decimal places" is as often about how the answer is rounded.
const FEWEST_PLACES_OF_AN_ERROR: u8 = 4;

/// The error that the statement plainly allows. If it gives several, this is the strictest.
pub(super) fn allowed_error(sentences: &Sentences) -> Option<Tolerance> {
    let rules = || sentences.each_rule().filter(|&rule| may_loosen(rule));
    if let Some(tolerance) = strictest(rules().filter_map(error_in)) {
        return Some(tolerance);
    }
    // A judge's statement may give the error only in its notes.
    if sentences.describe_output() {
        let notes = remarks(sentences).filter(|&note| may_loosen(note));
        if let Some(tolerance) = strictest(notes.filter_map(error_in)) {
            return Some(tolerance);
        }
    }
    strictest(rules().filter_map(error_of_least_digits))
}

/// The error for a function's result, which has one by default. So a sentence that may not loosen the
/// comparison, such as one in an explanation, still counts if it is stricter than that.
pub(super) fn error_of_result(
    sentences: &Sentences,
    allowed: Option<Tolerance>,
) -> Option<Tolerance> {
    let mentioned = sentences.each_rule().chain(remarks(sentences)).filter_map(error_in);
    let stricter = mentioned
        .filter(|error| error.relative == 0.0 && error.absolute < Tolerance::FOR_JSON.absolute);
    strictest(allowed.into_iter().chain(stricter))
}

/// Whether a sentence gives the error of the answer.
pub(super) fn is_about_error(rule: Rule<'_>) -> bool {
    error_in(rule).is_some()
}

fn remarks(sentences: &Sentences) -> impl Iterator<Item = Rule<'_>> {
    sentences.remarks.iter().map(|text| Rule { text, is_of_output: false })
}

fn may_loosen(rule: Rule<'_>) -> bool {
    let is_of_data =
        GUARANTEE.are_in(rule.text) || (!rule.is_of_output && THE_INPUT.are_in(rule.text));
    !REFUSAL.are_in(rule.text) && !is_of_data
}

fn strictest(errors: impl Iterator<Item = Tolerance>) -> Option<Tolerance> {
    let size = |tolerance: &Tolerance| tolerance.absolute.max(tolerance.relative);
    errors.min_by(|a, b| size(a).total_cmp(&size(b)))
}

/// The error in a sentence such as "Answers within 10^-5 of the actual answer will be accepted". It
/// is absolute, unless the sentence calls it relative.
fn error_in(rule: Rule<'_>) -> Option<Tolerance> {
    let sentence = rule.text;
    let error = match small_numbers(sentence).into_iter().min_by(f64::total_cmp) {
        Some(error) => error,
        None => error_of_places(
            decimal_places(sentence).filter(|&places| places >= FEWEST_PLACES_OF_AN_ERROR)?,
        )?,
    };
    if !speaks_of_error_of_answer(rule) {
        return None;
    }
    let is_relative = Phrases("relative, 相对, 相対, 상대").are_in(sentence);
    let is_absolute = Phrases("absolute, 绝对, 絶対, 절대").are_in(sentence) || !is_relative;
    Some(Tolerance {
        absolute: if is_absolute { error } else { 0.0 },
        relative: if is_relative { error } else { 0.0 },
    })
}

fn speaks_of_error_of_answer(rule: Rule<'_>) -> bool {
    let sentence = rule.text;
    let has_answer = rule.is_of_output || THE_ANSWER.are_in(sentence);
    let has_acceptance = ACCEPTANCE.are_in(sentence) || REFUSAL.are_in(sentence);
    if ERROR.are_in(sentence) && (has_answer || has_acceptance) {
        return true;
    }
    if DISTANCE.are_in(sentence) && has_answer && has_acceptance {
        return true;
    }
    let is_request = Phrases("return, 返回").are_in(sentence);
    (is_request || has_answer) && WITH_AN_ERROR.are_in(sentence)
}

/// The error in a sentence such as "Print it with at least 6 digits after the point".
fn error_of_least_digits(rule: Rule<'_>) -> Option<Tolerance> {
    if !rule.is_of_output {
        return None;
    }
    let places = match AT_LEAST.split_at_last(rule.text) {
        Some((_, amount)) => decimal_places(amount)?,
        None if OR_MORE.are_in(rule.text) => decimal_places(rule.text)?,
        None => return None,
    };
    Some(Tolerance { absolute: error_of_places(places)?, relative: 0.0 })
}

/// The 9 of "9 decimal places", unless the sentence asks for exactly so many.
fn decimal_places(sentence: &str) -> Option<u8> {
    if !["decimal", "after", "小数点", "소수점"].iter().any(|word| sentence.contains(word)) {
        return None;
    }
    if EXACT_FORMAT.are_in(sentence) {
        return None;
    }
    if let Some((before, _)) = DIGITS.split_at_first(sentence) {
        let count = before.split_whitespace().next_back()?;
        return match (1..).zip(COUNTS_IN_WORDS).find(|&(_, word)| word == count) {
            Some((number, _)) => Some(number),
            None => count.parse().ok(),
        };
    }
    let (_, after) = AFTER_THE_POINT.split_at_first(sentence)?;
    after.trim_start_matches([' ', '第']).split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

fn error_of_places(places: u8) -> Option<f64> {
    if places == 0 { None } else { number(&format!("10^-{places}")) }
}

/// The numbers between 0 and 1 in a sentence: `0.001`, `1e-6`, `10^-9`, `5 * 10^{-7}`, and `10-6`,
/// which is what a browser's copy leaves of a power.
fn small_numbers(sentence: &str) -> Vec<f64> {
    if !sentence.contains(['-', '.']) {
        return Vec::new();
    }
    let mut text = sentence.replace("^(", "^").replace(['{', '}'], "").replace("^ ", "^");
    for times in ["\\times", "\\cdot", "×", "·", " x "] {
        text = text.replace(times, "*");
    }
    let text = text.replace(" *", "*").replace("* ", "*").replace("10 -", "10-");
    // Codeforces writes a space after a minus sign.
    let text = text.replace("^- ", "^-").replace("10- ", "10-");
    let words = text.split(|c: char| !c.is_ascii_digit() && !".e^-*".contains(c));
    let numbers = words.filter_map(|word| number(word.trim_matches(|c: char| !c.is_ascii_digit())));
    numbers.filter(|&number| 0.0 < number && number < 1.0).collect()
}

fn number(word: &str) -> Option<f64> {
    let (factor, power) = word.split_once('*').unwrap_or(("1", word));
    match power.strip_prefix("10^-").or(power.strip_prefix("10-")) {
        Some(exponent) => format!("{factor}e-{exponent}").parse().ok(),
        None => word.parse().ok(),
    }
}
