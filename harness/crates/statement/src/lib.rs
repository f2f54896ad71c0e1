//! Reads a problem's statement: its examples, its constraints and its rules for the answer.

mod answer;
mod answer_rules;
mod arguments;
pub mod examples;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod infer;
mod markup;
pub mod readme;

pub use answer::{
    AnswerForm, CYCLE_AT, INTERSECTED_AT, NO_CYCLE, NO_INTERSECTION, form_of, is_json,
    rewrite as rewrite_answer,
};
pub use answer_rules::{AnswerRules, answer_rules};
pub use arguments::{argument_names, is_call, one_per_line};
pub use infer::{BaseType, Evidence, InferredSpec, Parameter, StatementText, has_constraints};
pub use markup::plain_text;
