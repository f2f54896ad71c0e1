//! Whether a statement allows a function several results. That never lets a result pass, so the
//! examples' explanations are read too.

use harness_compare::{Order, Uniqueness};

use super::Shape;
use super::error::is_about_error;
use super::order::{demands_order, mentions_free_order};
use super::phrases::Phrases;
use super::sentences::{Rule, Sentences};

/// These phrases say outright that several answers are right.
const SEVERAL: Phrases = Phrases(
    "return any, returning any, representing any, output any, print any, return one of, \
     return a random, 返回任意一, 返回其中任意, 任意一个即可, 任意一个答案, 아무거나, 아무 거나, 아무것이나, 아무 것이나, \
     どれを返しても, いずれを返しても",
);
/// With "any", these allow several answers, unless they are about the error of a real number.
const ACCEPTED: Phrases =
    Phrases("be accepted, is accepted, is acceptable, judged as correct, considered correct");
/// These remarks name another right answer. If the answers are numbers or booleans, they only name
/// another way to reach the same one.
const OTHER_ANSWERS: Phrases = Phrases(
    "choose any such, also a valid, also valid, one of the valid, also accepted, also be accepted, \
     also acceptable, also an acceptable, also correct, also be correct, also a correct, \
     another accepted, another valid answer, another possible answer, one possible answer, \
     one possible solution, one possible valid, other valid answers",
);
/// In a design problem, these phrases mean that the results are random. In any other problem, they
/// describe a process whose probability is asked for.
const RANDOM: Phrases =
    Phrases("a random, randomly, equally likely, same probability, uniform random");
/// These parts of words suggest that the order of the answer has a meaning.
const ORDERED: [&str; 6] = ["order", "sort", "answer[i]", "ans[i]", "result[i]", "顺序"];

/// What the statement says of other right answers, beyond the `order` that it frees.
pub(super) fn stated_uniqueness(sentences: &Sentences, order: Order, shape: Shape) -> Uniqueness {
    let may_be_free = order != Order::Fixed || sentences.all().any(mentions_free_order);
    let text = sentences.all().collect::<Vec<_>>().join("\n");
    // If the order may be free, "[2,1] is also accepted" is taken to be about the order.
    let names_other_answer = !may_be_free && shape != Shape::Scalar && OTHER_ANSWERS.are_in(&text);
    let is_random = shape == Shape::Calls && RANDOM.are_in(&text);
    if names_other_answer || is_random || text.lines().any(|line| allows_several(line, order)) {
        return Uniqueness::Several;
    }
    // A mention of a free order that was too doubtful to count is a reason to suggest `any-order`.
    let has_meaningful_order = if may_be_free {
        sentences.rules.iter().any(|sentence| demands_order(sentence))
    } else {
        ORDERED.iter().any(|word| text.contains(word))
    };
    if order == Order::Fixed && has_meaningful_order {
        return Uniqueness::Ordered;
    }
    Uniqueness::Unknown
}

/// Whether a sentence allows answers that differ in more than the `order` that is already free.
fn allows_several(sentence: &str, order: Order) -> bool {
    if !["return", "any", "任意", "반환", "返し"].iter().any(|word| sentence.contains(word)) {
        return false;
    }
    // Where the order is free, only "any of" or "any one" speaks of really different answers.
    if order != Order::Fixed && !Phrases("any of, any one").are_in(sentence) {
        return false;
    }
    SEVERAL.are_in(sentence) || accepts_any_answer(sentence)
}

/// Whether a sentence is like "Any valid path will be accepted".
fn accepts_any_answer(sentence: &str) -> bool {
    Phrases("any").are_in(sentence)
        && ACCEPTED.are_in(sentence)
        && !is_about_error(Rule { text: sentence, is_of_output: false })
        && !mentions_free_order(sentence)
}
