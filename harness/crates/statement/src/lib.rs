//! Reads a problem's statement: its examples, its constraints and its rules for the answer. From
//! those constraints and the stored inputs, it also infers an `input.spec`. Nothing here does I/O.
//!
//! | To | Start from |
//! |---|---|
//! | read a statement, in any form | [`Statement::read`] |
//! | read a file that has only examples | [`examples::parse`] |
//! | learn whether other answers are right too | [`answer_rules()`] |
//! | turn a call's arguments, or its answer, into JSON | [`to_json_lines`], [`rewrite_answer`] |
//! | infer a spec | [`Evidence::infer`] |
//!
//! ```
//! use harness_statement::{Evidence, Form, Statement, StatementText, examples};
//!
//! let text = "Input:\n3\n5 -2 5\nOutput:\n8\nConstraints:\n1 <= N <= 100\n-9 <= A_i <= 9";
//! let example = examples::parse(text).unwrap().remove(0);
//! assert_eq!(example.answer.unwrap().text, "8");
//!
//! let statement = StatementText {
//!     file_name: "examples.txt".to_owned(),
//!     statement: Statement::read(text, Form::Text),
//! };
//! let inputs = vec![example.input.text];
//! let evidence = Evidence { inputs, statement: Some(statement), ..Evidence::default() };
//! let inferred = evidence.infer().unwrap();
//! assert!(inferred.text.ends_with("n = int(1, 100)\nints(n, -9, 9)\n"));
//! ```

#![warn(missing_docs)]

mod answer;
mod answer_rules;
mod arguments;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod infer;
mod json;
mod reader;

pub use answer::{AnswerForm, CYCLE_AT, INTERSECTED_AT, NO_CYCLE, NO_INTERSECTION, rewrite_answer};
pub use answer_rules::{AnswerRules, OutputRules, answer_rules};
pub use arguments::{argument_names, is_call, to_json_lines};
pub use infer::{
    BaseType, Evidence, GuessedBound, InferredSpec, Parameter, Quantity, StatementText,
};
pub use json::is_json;
pub use reader::{ExampleText, Form, Statement, Superscripts, Unread, examples, extension_for};
