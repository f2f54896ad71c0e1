//! What a statement says about other answers than those of its examples.
//!
//! The rules go by phrases, in English, Chinese, Japanese and Korean. `sentences` picks out the text that
//! may set a rule. `order`, `error`, `letter_case` and `no_answer` each read one rule from it. Whether
//! several answers are right is read by `uniqueness` for a function, and by `several` for a whole program.
//! A rule that loosens the comparison needs a sentence that is plainly about the answer. In any doubt
//! there is none.

mod chinese;
mod english;
mod error;
mod letter_case;
mod no_answer;
mod order;
#[cfg(test)]
mod output_tests;
mod phrases;
mod sentences;
mod several;
#[cfg(test)]
mod tests;
mod uniqueness;

use harness_compare::{Order, Tolerance, Uniqueness};

use crate::answer::AnswerForm;
use crate::examples;
use crate::reader::{Form, Statement};
use sentences::Sentences;

/// What a statement says of a function's result, and of a whole program's output.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct AnswerRules {
    /// At which levels the elements of a function's result may come in any order.
    pub order: Order,
    /// The error that a real number in that result may have, if the statement gives one.
    pub tolerance: Option<Tolerance>,
    /// Whether other results than the stored one may be right.
    pub uniqueness: Uniqueness,
    /// What holds for a whole program instead.
    pub output: OutputRules,
    /// What stands for "there is no answer", such as `-1`, in lower case.
    pub words_for_none: Vec<String>,
}

/// What a statement says of a whole program's output.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct OutputRules {
    /// Whether it has a section on the output, as a person's own notes seldom do.
    pub is_described: bool,
    /// The error that a real number may have.
    pub tolerance: Option<Tolerance>,
    /// Whether letters may be in either case.
    pub ignores_case: bool,
    /// Whether outputs are accepted that differ from the answer in more than their order.
    pub has_several_answers: bool,
    /// Whether some part of it may come in any order.
    pub has_free_order: bool,
}

/// Reads the rules from the plain text of a statement, which should include its examples.
pub fn answer_rules(text: &str) -> AnswerRules {
    Statement::read(text, Form::Text).rules
}

impl AnswerRules {
    /// `plain_text` is the same statement with its examples, and with no markup.
    pub(crate) fn of(statement: &Statement, plain_text: &str) -> Self {
        let sentences = Sentences::of(statement, plain_text);
        let shape = Shape::of_answers_in(plain_text);
        let order = order::stated_order(&sentences.rules, shape);
        let allowed_error = error::allowed_error(&sentences);
        let ignores_case = letter_case::is_case_free(&sentences);
        let is_loosened = allowed_error.is_some() || ignores_case;
        let output = OutputRules {
            is_described: sentences.describe_output(),
            tolerance: allowed_error,
            ignores_case,
            has_several_answers: several::accepts_several(&sentences, is_loosened),
            has_free_order: several::frees_some_order(&sentences),
        };
        Self {
            order,
            tolerance: error::error_of_result(&sentences, allowed_error),
            uniqueness: uniqueness::stated_uniqueness(&sentences, order, shape),
            output,
            words_for_none: no_answer::stated_words(&sentences),
        }
    }
}

/// What the answers of a statement's examples look like. If they differ, as `[]` and `[[1]]` do,
/// the shape that comes last in this list counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Shape {
    /// No example has an answer.
    Unknown,
    /// A number or a boolean.
    Scalar,
    /// A string, or a phrase.
    Text,
    /// A list that holds no lists.
    Flat,
    /// A list of such lists.
    Rows,
    /// A list of lists that hold lists again.
    Deep,
    /// A length and the array that was changed in place, as in `2, nums = [2,4,_]`.
    InPlace,
    /// The results of a design problem's calls, which begin with the constructor's `null`.
    Calls,
}

impl Shape {
    fn of_answers_in(statement: &str) -> Self {
        let examples = examples::parse(statement).unwrap_or_default();
        let answers = examples.iter().filter_map(|example| example.answer.as_ref());
        answers.map(|answer| Self::of(answer.text.trim())).max().unwrap_or(Self::Unknown)
    }

    fn of(answer: &str) -> Self {
        match AnswerForm::of(answer) {
            AnswerForm::InPlace => Self::InPlace,
            AnswerForm::List if answer[1..].trim_start().starts_with("null") => Self::Calls,
            AnswerForm::List => match depth_of_lists(answer) {
                ..=1 => Self::Flat,
                2 => Self::Rows,
                _ => Self::Deep,
            },
            _ if is_number_or_boolean(answer) => Self::Scalar,
            _ => Self::Text,
        }
    }

    /// Whether the answer's elements may be lists, so that "any order" could mean either level.
    fn may_have_rows(self) -> bool {
        matches!(self, Self::Unknown | Self::Rows | Self::Deep)
    }
}

fn is_number_or_boolean(answer: &str) -> bool {
    answer.starts_with(|c: char| c.is_ascii_digit() || c == '-')
        || answer.eq_ignore_ascii_case("true")
        || answer.eq_ignore_ascii_case("false")
}

/// How deep the brackets that are outside strings are nested.
fn depth_of_lists(answer: &str) -> usize {
    let mut depth = 0usize;
    let mut deepest = 0;
    for byte in answer.split('"').step_by(2).flat_map(str::bytes) {
        match byte {
            b'[' => depth += 1,
            b']' => depth = depth.saturating_sub(1),
            _ => {}
        }
        deepest = deepest.max(depth);
    }
    deepest
}
