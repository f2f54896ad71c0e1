//! Whether a statement accepts several outputs from a whole program.
//!
//! | It says | Example | That counts |
//! |---|---|---|
//! | that any will do | "If there are several, print any of them" | always |
//! | that the order is free | "You may print the edges in any order" | always |
//! | to print one | "Construct one such grid" | unless it also says which, or that there is only one |
//! | that another output passes | "`2 1` is also accepted" | unless an error or the letter case explains that |

use super::error::is_about_error;
use super::letter_case::frees_case;
use super::order::mentions_free_order;
use super::phrases::Phrases;
use super::sentences::{Rule, Sentences};

const PRINT: Phrases =
    Phrases("print, prints, printing, printed, output, outputs, outputting, 出力, 출력, 输出");
const PRINT_ANY: Phrases = Phrases(
    "print any, printing any, output any, outputting any, print out any, print either of, \
     print either one, output either of, print an arbitrary, output an arbitrary, print arbitrary, \
     print whichever, print anyone, output anyone, find any such, construct any, contain any valid, \
     report any, must contain any, should contain any, 输出任意, 输出任何一, 输出任一, 输出其中任, 任意输出",
);
/// "Print any extra spaces" is about the form of the output.
const NO_ANSWERS: Phrases =
    Phrases("extra, additional, leading, trailing, spaces, whitespace, number of, amount of");
const NEGATIONS: Phrases =
    Phrases("not, don't, doesn't, never, without, cannot, shouldn't, 不要, 不能");

const IF_SEVERAL: Phrases = Phrases(
    "several, multiple, many, more than one, two or more, not unique, ambiguous, tie, ties, \
     複数, 여러, 둘 이상, 두 개 이상, 2개 이상, 두 가지 이상, 2가지 이상, \
     多个, 多种, 多组, 多解, 不唯一",
);
/// With one of `IF_SEVERAL`, these leave the choice to the reader.
const ANY_OF_THEM: Phrases = Phrases(
    "any of, any one, any will, any is, any such, any valid, any correct, any solution, any answer, \
     any would, choose any, either of, either one, either will, either is, whichever, arbitrary one, \
     どれでも, いずれでも, どちらでも, どれを, いずれを, どちらを, どの, 아무, 임의의, 임의로, 어느 것, 어떤 것, 任意, 任一",
);
/// These begin like Korean's "any", and mean "nothing" and "nobody".
const NOTHING: Phrases = Phrases("아무것도, 아무 것도, 아무도, 아무런");
const IS_ACCEPTED: Phrases = Phrases(
    "accepted, acceptable, considered correct, judged correct, judged as correct, will do, \
     正解, 正答, 構いません, かまいません, 構わない, 정답으로, 정답 처리",
);
/// These need no condition before them.
const ANY_WILL_DO: Phrases = Phrases(
    "どれを出力しても, いずれを出力しても, どちらを出力しても, どれを答えても, 아무거나, 아무 거나, 아무것이나, \
     아무 것이나, 아무렇게나, 어느 것을 출력해도, 어떤 것을 출력해도, 무엇을 출력해도",
);
/// Japanese and Korean for "in any order", and the plainest English.
const ANY_ORDER: Phrases = Phrases(
    "any order, arbitrary order, whatever order, 任意の順, どのような順, どの順, どんな順, 好きな順, 順不同, 順番は問, 順序は問, \
     임의의 순서, 아무 순서, 어떤 순서로, 순서는 상관, 순서에 상관, 순서와 상관, 순서 상관, 순서는 관계, 순서에 관계, \
     순서는 중요하지, 순서는 무관",
);
const PARTS_OF_AN_OUTPUT: Phrases = Phrases(
    "lines, numbers, integers, indices, indexes, elements, values, pairs, edges, vertices, points, \
     their, them, the order does, the order is, the order doesn't, 顺序",
);
/// What may come in any order in a sentence with one of these is not the output.
const OF_THE_TASK: Phrases = Phrases(
    "order in the input, any number of times, number of ways, minimum number, maximum number, 何回, 경우의 수",
);

const PRINT_ONE: Phrases = Phrases(
    "print one such, output one such, find one such, show one such, construct one, present one, \
     print one of them, output one of them, find one of them, print one possible, find one possible, \
     print one way, find one way, show one way, print one solution, find one solution, \
     print an example, output an example, find an example, give an example, print one example, \
     find one example, print a way, to find any, to find some, to find at least one, \
     1つ出力, 一つ出力, ひとつ出力, 1つ求め, 一つ求め, ひとつ求め, 1つ示, 一つ示, ひとつ示, 1つ構, 一つ構, ひとつ構, \
     1つを出力, 一つを出力, 一例を, 構築してください, 構成してください, 输出一种, 构造一",
);
/// These ask for one only at the start of a sentence.
const FIND_ONE: Phrases = Phrases("construct a, construct an, find any");
/// These do so only after one of `IF_SEVERAL`.
const ONE_OF_THEM: Phrases = Phrases(
    "one of them, one of the, just one, 그 중 하나, 그중 하나, 그 중 한, 그중 한, 그 중에서 하나, 하나만, 하나를, 한 가지",
);
/// With one of these, a sentence only describes a process, or counts the numbers to print.
const NO_CHOICE: Phrases = Phrases(
    "as follows, following way, following manner, following procedure, unable, impossible, \
     整数を1つ出力, 整数を一つ出力, 整数1つ",
);
/// An answer that need not be the best is one of many.
const NEED_NOT_BE_BEST: Phrases = Phrases(
    "not need to minimize, not have to minimize, don't need to minimize, don't have to minimize, \
     not required to minimize, not necessary to minimize, no need to minimize, need not minimize, \
     not have to be minimal, not have to be minimized, 最小化する必要は, 最小である必要は, 최소화할 필요, 최소일 필요, 최소로 할 필요",
);
/// These say which one to print.
const WHICH_ONE: Phrases = Phrases(
    "smallest, largest, least, greatest, minimum, maximum, minimal, maximal, first, last, earliest, \
     lowest, highest, 最小, 最大, 가장, 제일",
);
const ONLY_ONE: Phrases = Phrases(
    "lexicographically smallest, lexicographically minimal, lexicographically minimum, \
     lexicographically largest, uniquely, is unique, be unique, unique solution, unique answer, \
     辞書順最小, 辞書順で最小, 一意, 사전순으로 가장, 사전 순으로 가장, 유일, 字典序最, 唯一",
);
const ALSO_ACCEPTED: Phrases = Phrases(
    "also accepted, also be accepted, also acceptable, also considered correct, \
     also be considered correct, also judged correct, also be judged correct, also be judged as correct, \
     accepted as well, accepted too, also a valid output, also a correct output, also a valid answer, \
     also a correct answer, other correct answers, other valid answers, other correct outputs, \
     you may also print, you can also print, you may also output, you can also output, \
     出力しても正解, 出力も正解, 場合でも正解, 場合も正解, も正解と, も正解です, も正答, 출력해도 정답, 출력해도 된다",
);

/// Whether outputs that differ in more than their order are accepted. `is_loosened` says that the
/// statement allows an error or either letter case.
pub(super) fn accepts_several(sentences: &Sentences, is_loosened: bool) -> bool {
    if sentences.each_rule().any(says_any_will_do) {
        return true;
    }
    let asks_for_one = sentences.each_rule().any(asks_for_one);
    if asks_for_one && !sentences.rules.iter().any(|sentence| singles_one_out(sentence)) {
        return true;
    }
    !is_loosened && sentences.all().any(|sentence| ALSO_ACCEPTED.are_in(sentence))
}

/// Whether some part of the output may come in any order. Which part that is, is too hard to tell
/// for the order to be freed.
pub(super) fn frees_some_order(sentences: &Sentences) -> bool {
    sentences.each_rule().any(|Rule { text: sentence, is_of_output }| {
        let is_about_printing = PRINT.are_in(sentence);
        let is_free = if ANY_ORDER.are_in(sentence) {
            is_of_output || is_about_printing
        } else {
            // "The order of a and b does not matter" may be about the task, even in that section.
            mentions_free_order(sentence)
                && (is_about_printing || (is_of_output && PARTS_OF_AN_OUTPUT.are_in(sentence)))
        };
        is_free && !OF_THE_TASK.are_in(sentence)
    })
}

fn says_any_will_do(rule: Rule<'_>) -> bool {
    let sentence = rule.text;
    if NEED_NOT_BE_BEST.are_in(sentence) {
        return true;
    }
    let is_about_accepting = IS_ACCEPTED.are_in(sentence);
    if !rule.is_of_output && !is_about_accepting && !PRINT.are_in(sentence) {
        return false;
    }
    if is_about_error(rule) || frees_case(sentence) {
        return false;
    }
    if let Some((before, object)) = PRINT_ANY.split_at_last(sentence) {
        let clause = before.rsplit([',', ';']).next().unwrap_or_default();
        let is_forbidden = NEGATIONS.are_in(clause) && after_if_several(clause).is_none();
        return !is_forbidden && !NO_ANSWERS.begin(object);
    }
    if after_if_several(sentence)
        .is_some_and(|rest| ANY_OF_THEM.are_in(rest) && !NOTHING.are_in(rest))
    {
        return true;
    }
    let accepts_any = rule.is_of_output && is_about_accepting && Phrases("any").are_in(sentence);
    accepts_any || (ANY_WILL_DO.are_in(sentence) && PRINT.are_in(sentence))
}

/// What follows the "several" of a sentence such as "If there are several paths, print any".
fn after_if_several(sentence: &str) -> Option<&str> {
    let (before, rest) = IF_SEVERAL.split_at_first(sentence)?;
    if !is_english(sentence) {
        return Some(rest);
    }
    let is_condition = Phrases("if, when, case, may, can, might").are_in(before);
    // "A multiple of 3" and "how many" are about something else.
    let is_other_sense = Phrases("a, how").end(before);
    if is_condition && !is_other_sense { Some(rest) } else { None }
}

fn asks_for_one(rule: Rule<'_>) -> bool {
    let sentence = rule.text;
    let asks_among_several = rule.is_of_output
        && after_if_several(sentence).is_some_and(|rest| ONE_OF_THEM.are_in(rest));
    let asks = asks_among_several || PRINT_ONE.are_in(sentence) || FIND_ONE.begin(sentence);
    asks && !NO_CHOICE.are_in(sentence)
}

/// Whether a sentence is like "If there are several, print the smallest", or "The answer is unique".
fn singles_one_out(sentence: &str) -> bool {
    if ONLY_ONE.are_in(sentence) {
        return true;
    }
    let Some(rest) = after_if_several(sentence) else { return false };
    // In "several with the least cost, print one", the cost singles none out. Japanese and Korean put
    // such words before "several", and the verb last.
    let Some((_, object)) = PRINT.split_at_first(rest) else { return false };
    WHICH_ONE.are_in(if is_english(sentence) { object } else { rest })
}

/// Whether a sentence has no Chinese, Japanese or Korean, whose letters all come after the symbols.
fn is_english(sentence: &str) -> bool {
    const FIRST_KANA: char = '\u{3040}';
    sentence.chars().all(|c| c < FIRST_KANA)
}
