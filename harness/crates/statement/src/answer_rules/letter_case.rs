//! Whether a statement lets the output's letters be in either case.

use super::phrases::Phrases;
use super::sentences::Sentences;

/// "In any case" is also an idiom, so these count only where the reader is allowed to print so.
const IN_ANY_CASE: Phrases = Phrases(
    "in any case, in any letter case, in any lettercase, in either case, in arbitrary case, \
     in an arbitrary case, in any register, in upper or lower, in lower or upper, \
     in uppercase or lowercase, in lowercase or uppercase, in either uppercase or lowercase, \
     in either upper or lower, in upper case or lower case, in any capitalization",
);
const MAY_PRINT: Phrases = Phrases(
    "can print, may print, can output, may output, allowed to print, allowed to output, \
     can be printed, may be printed, can be output, may be output, answer can be, answer may be, \
     print each letter, output each letter",
);
/// These could be about the task, as in "count the words, which are case-insensitive", so they count
/// only after a word for the output or its judge.
const IS_CASE_BLIND: Phrases = Phrases(
    "is case-insensitive, is case insensitive, is not case-sensitive, is not case sensitive",
);
const THE_JUDGE: Phrases = Phrases("judge, checker, grader, output, answer");
/// Japanese, Korean and Chinese for "upper and lower case are not told apart".
const NOT_TOLD_APART: Phrases = Phrases(
    "小文字は区別されません, 小文字は区別されない, 小文字を区別しません, 小文字を区別しない, 小文字は区別しません, \
     小文字は区別しない, 小文字のどちらで, 小文字どちらで, 小文字は問いません, 小文字は問わない, \
     대소문자를 구분하지 않, 대소문자는 구분하지 않, 대소문자를 구별하지 않, 대소문자는 구별하지 않, 대소문자는 상관, \
     不区分大小写, 任意大小写, 大小写不敏感, 大小写均可",
);
/// "The judge", "the output is", "may print" and "right answer" in those languages.
const OF_THE_JUDGING: Phrases = Phrases(
    "ジャッジ, 判定器, 正誤判定, 出力は, 出力の, 出力しても, 正解, 채점, 출력은, 출력의, 출력해도, 출력할 때, \
     输出不区分, 答案不区分, 可以以任意, 输出时, 评测",
);

pub(super) fn is_case_free(sentences: &Sentences) -> bool {
    sentences.rules.iter().any(|sentence| frees_case(sentence))
}

pub(super) fn frees_case(sentence: &str) -> bool {
    if !sentence.is_ascii() && NOT_TOLD_APART.are_in(sentence) {
        return OF_THE_JUDGING.are_in(sentence);
    }
    if !["case", "register", "capital"].iter().any(|word| sentence.contains(word)) {
        return false;
    }
    if let Some((subject, _)) = IS_CASE_BLIND.split_at_first(sentence) {
        return THE_JUDGE.end(subject);
    }
    let Some((before, _)) = IN_ANY_CASE.split_at_last(sentence) else { return false };
    MAY_PRINT.are_in(before) && !Phrases("not, never").are_in(before)
}
