//! What a statement says about other answers than those of its examples.

use harness_compare::{Order, Uniqueness};

use super::answer::form_of;
use crate::AnswerForm;

/// What a statement says of a function's result.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AnswerRules {
    pub order: Order,
    pub uniqueness: Uniqueness,
}

const ANY_ORDER: [&str; 4] = ["any order", "arbitrary order", "任意顺序", "顺序并不重要"];
const IS_FREE: [&str; 4] =
    ["does not matter", "doesn't matter", "is not important", "may be changed"];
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
/// The elements of such an answer are sets, so the order within each is free too.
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
const TOLERANCE: [&str; 3] = ["error", "10-", "10^-"];
/// Beside a number, such a remark is about another way to reach that number.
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
/// Outside a design problem, these describe the process that a probability is asked of.
const RANDOM: [&str; 5] =
    ["a random", "randomly", "equally likely", "same probability", "uniform random"];
const ORDERED: [&str; 6] = ["order", "sort", "answer[i]", "ans[i]", "result[i]", "顺序"];

pub fn answer_rules(statement: &str) -> AnswerRules {
    let text = statement.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
    let has_any = |text: &str, phrases: &[&str]| phrases.iter().any(|phrase| text.contains(phrase));
    // The bare words "any order" are often about something other than the answer.
    let frees_the_order = |sentence: &&str| {
        let Some(place) = ANY_ORDER
            .iter()
            .find_map(|phrase| sentence.find(phrase))
            .or_else(|| sentence.find("order").filter(|_| has_any(sentence, &IS_FREE)))
        else {
            return false;
        };
        let start = OF_THE_ANSWER.iter().filter_map(|word| sentence[..place].rfind(word)).max();
        has_any(sentence, &OF_THE_ANSWER)
            && !has_any(&sentence[start.unwrap_or(0)..], &OF_THE_STEPS)
    };
    let labels =
        ["output:", "output ", "输出："].iter().flat_map(|label| text.split(label).skip(1));
    let answers = Vec::from_iter(labels.map(str::trim_start));
    let is_design = answers.iter().any(|answer| answer.starts_with("[null"));
    let is_scalar = |answer: &&str| {
        answer.starts_with(|c: char| c.is_ascii_digit() || c == '-')
            || ["true", "false"].iter().any(|word| answer.starts_with(word))
    };
    let are_scalars = answers.iter().any(is_scalar)
        && !answers
            .iter()
            .any(|it| it.starts_with(['[', '"']) || form_of(it) == AnswerForm::InPlace);
    let sentences = || text.split(". ").flat_map(|sentence| sentence.split('。'));
    let order = match sentences().find(frees_the_order).filter(|_| !are_scalars) {
        None => Order::Fixed,
        Some(sentence) if has_any(sentence, &WITHIN_THE_LISTS) => Order::AnyInner,
        Some(_) if has_any(&text, &UNORDERED_PARTS) => Order::AnyNested,
        Some(_) => Order::Any,
    };
    let allows_several = |sentence: &str| {
        let says = |phrase: &&str| {
            sentence
                .split(phrase)
                .skip(1)
                .any(|rest| !rest.starts_with(|c: char| c.is_ascii_alphabetic()))
        };
        let accepts_any = sentence.split(' ').any(|word| word == "any")
            && has_any(sentence, &ACCEPTED)
            && !has_any(sentence, &TOLERANCE);
        // A remark that another order is accepted still asks for one answer.
        let is_of_the_order = order != Order::Fixed && !has_any(sentence, &["any of", "any one"]);
        let is_said = SEVERAL.iter().any(says)
            || accepts_any
            || (!are_scalars && has_any(sentence, &OTHER_ANSWERS));
        (is_said && !is_of_the_order) || (is_design && has_any(sentence, &RANDOM))
    };
    let uniqueness = if sentences().any(allows_several) {
        Uniqueness::Several
    } else if order == Order::Fixed && has_any(&text, &ORDERED) {
        Uniqueness::Ordered
    } else {
        Uniqueness::Unknown
    };
    AnswerRules { order, uniqueness }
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
