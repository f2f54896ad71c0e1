//! What a statement says about other answers than those of its examples.
//!
//! The rules go by phrases, in English and Chinese, which are sought in the lower-cased statement.

use harness_compare::{Order, Uniqueness};

use crate::answer::AnswerForm;

/// What a statement says of a function's result.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AnswerRules {
    /// At which levels the elements of the result may come in any order.
    pub order: Order,
    /// Whether other results than the stored one may be right.
    pub uniqueness: Uniqueness,
}

/// These phrases free the order of something, which need not be the answer.
const ANY_ORDER: [&str; 4] = ["any order", "arbitrary order", "任意顺序", "顺序并不重要"];
/// These phrases do the same in a sentence that has the word "order".
const IS_FREE: [&str; 4] =
    ["does not matter", "doesn't matter", "is not important", "may be changed"];
/// A sentence with one of these words is about the answer.
const OF_THE_ANSWER: [&str; 5] = ["return", "answer", "output", "返回", "答案"];
/// A sentence with one of these frees the order of some steps, and asks for one outcome of them.
const OF_THE_STEPS: [&str; 8] = [
    "lexicograph",
    " by ",
    "smallest",
    "largest",
    "minimum",
    "maximum",
    "operation",
    "same result",
];
/// In a statement with one of these, the answer is a list of sets, so the order within each of its
/// elements is free too.
const UNORDERED_PARTS: [&str; 10] = [
    "subsets",
    "combinations",
    "triplets",
    "quadruplets",
    "group the",
    "group together",
    "list of groups",
    "connections in the network",
    "子集",
    "分组",
];
/// These free the order within the answer's lists, and not that of the lists.
const WITHIN_THE_LISTS: [&str; 4] =
    ["in the lists", "in each list", "within each", "indices of the edges"];
/// These phrases say outright that several answers are right.
const SEVERAL: [&str; 9] = [
    "return any",
    "returning any",
    "representing any",
    "output any",
    "print any",
    "return one of",
    "return a random",
    "返回任意",
    "任意一个",
];
/// With "any", these allow several answers, unless they are about the error of a real number.
const ACCEPTED: [&str; 5] =
    ["be accepted", "is accepted", "is acceptable", "judged as correct", "considered correct"];
/// A sentence with one of these is about the error of a real number. `10-` is what a browser's copy
/// leaves of a negative power of ten.
const TOLERANCE: [&str; 3] = ["error", "10-", "10^-"];
/// These remarks name another right answer. If the answers are numbers or booleans, they only name
/// another way to reach the same one.
const OTHER_ANSWERS: [&str; 18] = [
    "choose any such",
    "also a valid",
    "also valid",
    "one of the valid",
    "also accepted",
    "also be accepted",
    "also acceptable",
    "also an acceptable",
    "also correct",
    "also be correct",
    "also a correct",
    "another accepted",
    "another valid answer",
    "another possible answer",
    "one possible answer",
    "one possible solution",
    "one possible valid",
    "other valid answers",
];
/// In a design problem, these phrases mean that the results are random. In any other problem, they
/// describe a process whose probability is asked for.
const RANDOM: [&str; 5] =
    ["a random", "randomly", "equally likely", "same probability", "uniform random"];
/// These words suggest that the order of the answer has a meaning.
const ORDERED: [&str; 6] = ["order", "sort", "answer[i]", "ans[i]", "result[i]", "顺序"];
/// An example's answer follows one of these labels.
const OUTPUT_LABELS: [&str; 3] = ["output:", "output ", "输出："];

/// Reads the rules from the plain text of a statement, which should include its examples.
pub fn answer_rules(statement: &str) -> AnswerRules {
    let words: Vec<&str> = statement.split_whitespace().collect();
    let text = words.join(" ").to_lowercase();
    let answers = ExampleAnswers::find(&text);

    let order = if answers.are_scalars { Order::Fixed } else { stated_order(&text) };
    let uniqueness = if sentences(&text).any(|sentence| allows_several(sentence, order, &answers)) {
        Uniqueness::Several
    } else if order == Order::Fixed && has_any(&text, &ORDERED) {
        Uniqueness::Ordered
    } else {
        Uniqueness::Unknown
    };
    AnswerRules { order, uniqueness }
}

/// What the answers of a statement's examples show about its problem.
struct ExampleAnswers {
    /// Whether it is a design problem, whose answers begin with the constructor's `null`.
    is_design: bool,
    /// Whether some answer is a number or a boolean, and none is a list or a string.
    are_scalars: bool,
}

impl ExampleAnswers {
    fn find(text: &str) -> Self {
        // Each of these begins with an answer, and runs on into the text after it.
        let mut answers: Vec<&str> = Vec::new();
        for label in OUTPUT_LABELS {
            answers.extend(text.split(label).skip(1).map(str::trim_start));
        }
        let has_scalar = answers.iter().any(|answer| begins_with_scalar(answer));
        let has_sequence = answers.iter().any(|answer| begins_with_list_or_string(answer));
        Self {
            is_design: answers.iter().any(|answer| answer.starts_with("[null")),
            are_scalars: has_scalar && !has_sequence,
        }
    }
}

fn begins_with_scalar(answer: &str) -> bool {
    answer.starts_with(|c: char| c.is_ascii_digit() || c == '-')
        || answer.starts_with("true")
        || answer.starts_with("false")
}

fn begins_with_list_or_string(answer: &str) -> bool {
    answer.starts_with(['[', '"']) || AnswerForm::of(answer) == AnswerForm::InPlace
}

/// How far the statement frees the order of the answer.
fn stated_order(text: &str) -> Order {
    let Some(sentence) = sentences(text).find(|sentence| frees_order_of_answer(sentence)) else {
        return Order::Fixed;
    };
    if has_any(sentence, &WITHIN_THE_LISTS) {
        Order::AnyInner
    } else if has_any(text, &UNORDERED_PARTS) {
        Order::AnyNested
    } else {
        Order::Any
    }
}

/// Whether a sentence says that the answer may be in any order. The bare words "any order" are
/// often about something else, as in "Return the array that you get by swapping in any order".
fn frees_order_of_answer(sentence: &str) -> bool {
    let Some(place) = place_of_free_order(sentence) else { return false };
    // What precedes the last mention of the answer is background, as in "Given the largest height,
    // return all hills in any order".
    let last_mention = OF_THE_ANSWER.iter().filter_map(|word| sentence[..place].rfind(word)).max();
    let request = &sentence[last_mention.unwrap_or(0)..];
    has_any(sentence, &OF_THE_ANSWER) && !has_any(request, &OF_THE_STEPS)
}

/// The offset at which a sentence says that the order of something is free.
fn place_of_free_order(sentence: &str) -> Option<usize> {
    if let Some(place) = ANY_ORDER.iter().find_map(|phrase| sentence.find(phrase)) {
        return Some(place);
    }
    let place = sentence.find("order")?;
    has_any(sentence, &IS_FREE).then_some(place)
}

/// Whether a sentence allows answers that differ in more than the `order` that is already free.
fn allows_several(sentence: &str, order: Order, answers: &ExampleAnswers) -> bool {
    if answers.is_design && has_any(sentence, &RANDOM) {
        return true;
    }
    // Where the order is free already, a remark such as "[2,1] is also accepted" is taken to be
    // about the order. Only "any of" or "any one" then speaks of really different answers.
    let is_about_order = order != Order::Fixed && !has_any(sentence, &["any of", "any one"]);
    if is_about_order {
        return false;
    }
    SEVERAL.iter().any(|phrase| has_whole_phrase(sentence, phrase))
        || accepts_any_answer(sentence)
        || (!answers.are_scalars && has_any(sentence, &OTHER_ANSWERS))
}

/// Whether a sentence is like "Any valid path will be accepted".
fn accepts_any_answer(sentence: &str) -> bool {
    sentence.split(' ').any(|word| word == "any")
        && has_any(sentence, &ACCEPTED)
        && !has_any(sentence, &TOLERANCE)
}

fn sentences(text: &str) -> impl Iterator<Item = &str> {
    text.split(". ").flat_map(|sentence| sentence.split('。'))
}

fn has_any(text: &str, phrases: &[&str]) -> bool {
    phrases.iter().any(|phrase| text.contains(phrase))
}

/// Whether the phrase occurs with no letter after it. "Return anything" does not have "return any".
fn has_whole_phrase(text: &str, phrase: &str) -> bool {
    let mut continuations = text.split(phrase).skip(1);
    continuations.any(|rest| !rest.starts_with(|c: char| c.is_ascii_alphabetic()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_order_counts_only_when_it_is_about_the_answer() {
        for (text, order) in [
            ("Return the values in any order.", Order::Any),
            ("List all subsets. The answer may be in any\norder.", Order::AnyNested),
            ("The numbers in each list may be returned in any order.", Order::AnyInner),
            ("Given the largest height, return all hills in any order.", Order::Any),
            ("Return the array that you get by swapping in any order.", Order::Fixed),
            ("Eat them in any order. Return the count.", Order::Fixed),
            ("Return whether they fit in any order. Output: true", Order::Fixed),
        ] {
            assert_eq!(answer_rules(text).order, order, "{text}");
        }
    }

    #[test]
    fn several_answers_are_told_from_one() {
        for (text, uniqueness) in [
            ("If there are multiple answers, return any of them.", Uniqueness::Several),
            ("Each index is equally likely. Output [null,2]", Uniqueness::Several),
            ("She draws randomly. Output: 0.25", Uniqueness::Unknown),
            ("Any valid path will be accepted.", Uniqueness::Several),
            ("If two fit, any of them is considered correct.", Uniqueness::Several),
            ("Any answer with an error below 10-5 will be accepted.", Uniqueness::Unknown),
            ("Output: \"ab\" Explanation: \"ba\" is also correct.", Uniqueness::Several),
            ("Output: 2 Explanation: \"ba\" is also correct.", Uniqueness::Unknown),
            ("Do not return anything. Count any valid pair.", Uniqueness::Unknown),
            ("If there are multiple answers, return the smallest.", Uniqueness::Unknown),
            ("Return them in any order. [2,1] is also accepted.", Uniqueness::Unknown),
            ("Return them sorted.", Uniqueness::Ordered),
        ] {
            assert_eq!(answer_rules(text).uniqueness, uniqueness, "{text}");
        }
    }
}
