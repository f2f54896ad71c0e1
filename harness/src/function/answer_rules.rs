//! What a statement says about other answers than those of its examples.

use crate::model::{AnswerRules, Order, Uniqueness};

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
const SEVERAL: &[&str] = &[
    "representing any",
    "return any",
    "returning any",
    "output any",
    "return one of",
    "any of them",
    "any one of them",
    "any valid",
    "any such",
    "any answer",
    "any one will",
    "any solution",
    "any correct",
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
    "there are multiple",
    "返回任意",
    "任意一个",
];
const RANDOM: [&str; 6] = [
    "return a random",
    "returns a random",
    "randomly",
    "equally likely",
    "same probability",
    "uniform random",
];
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
    let sentences = || text.split(". ").flat_map(|sentence| sentence.split('。'));
    let order = match sentences().find(frees_the_order) {
        None => Order::Fixed,
        Some(sentence) if has_any(sentence, &WITHIN_THE_LISTS) => Order::AnyInner,
        Some(_) if has_any(&text, &UNORDERED_PARTS) => Order::AnyNested,
        Some(_) => Order::Any,
    };
    // "If there are multiple, return the smallest" still asks for one answer, and so does a remark
    // that another order is accepted.
    let allows_several = |sentence: &str| {
        let picks_one = sentence.contains("return the ") && !sentence.contains("any");
        let is_of_the_order = order != Order::Fixed && !has_any(sentence, &["any of", "any one"]);
        has_any(sentence, &RANDOM) || (has_any(sentence, SEVERAL) && !picks_one && !is_of_the_order)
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
        ] {
            assert_eq!(answer_rules(text).order, order, "{text}");
        }
    }

    #[test]
    fn several_answers_are_told_from_one() {
        for (text, uniqueness) in [
            ("If there are multiple answers, return any of them.", Uniqueness::Several),
            ("Each index is equally likely.", Uniqueness::Several),
            ("If there are multiple answers, return the smallest.", Uniqueness::Unknown),
            ("Return them in any order. [2,1] is also accepted.", Uniqueness::Unknown),
            ("Return them sorted.", Uniqueness::Ordered),
        ] {
            assert_eq!(answer_rules(text).uniqueness, uniqueness, "{text}");
        }
    }
}
