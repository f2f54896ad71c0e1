//! The problems whose values are not simply the method's arguments, or whose answer is not simply
//! its result. Each is known by the shape of the signature and of the input.

use harness_model::ObjectKind::{self, List, Tree};
use harness_model::{ElementType, HiddenFunction, Signature, ValueType};
use harness_statement::{AnswerForm, argument_names, is_call};
use serde_json::Value;

use super::bind::{Binder, parameter_types};
use super::fit::fit_to_integers;
use super::plan::Reading;
use super::unfit::{Unfit, expected};
use super::wire::reference;
use crate::languages::Typing;
use crate::outline::spelling::fold_name;

/// `read4` fills this many characters, however few are wanted.
const READ4_CHARACTERS: usize = 4;
/// The most characters that one call may be asked to read. A larger count makes the case a bad one,
/// because the buffer is written out in full in the driver's input.
const LONGEST_READ: usize = 1 << 20;

/// The calls of one method that a case stands for. Nearly always there is only one.
pub struct BoundCase {
    pub calls: Vec<BoundCall>,
    /// Whether the answer is a list of their results.
    pub is_series: bool,
}

pub struct BoundCall {
    /// Each argument as JSON.
    pub arguments: Vec<String>,
    pub reading: Reading,
}

impl BoundCase {
    fn single(arguments: Vec<String>, reading: Reading) -> Self {
        Self { calls: vec![BoundCall { arguments, reading }], is_series: false }
    }
}

/// The input of a problem about two lists that end in the same nodes.
struct IntersectionInput<'v> {
    /// The value of the first shared node, or `0` if they share none.
    shared_value: &'v str,
    first_list: &'v str,
    second_list: &'v str,
    /// How many nodes of each list come before the shared ones.
    skipped_in_first: &'v str,
    skipped_in_second: &'v str,
}

impl Binder<'_> {
    /// Turns a case into calls of the problem's one method. `values` are those of `input`.
    pub fn bind_case(
        &mut self,
        method: &Signature,
        values: &[&str],
        input: &[u8],
    ) -> Result<BoundCase, Unfit> {
        if let Some(bound) = self.bind_with_hidden_function(method, values)? {
            return Ok(bound);
        }
        let node_kinds: Vec<Option<ObjectKind>> =
            parameter_types(method).map(single_node_kind).collect();

        // Two lists that meet: `intersectVal = 8, listA = […], listB = […], skipA = 2, skipB = 3`.
        if node_kinds == [Some(List), Some(List)]
            && let [shared_value, first_list, second_list, skipped_in_first, skipped_in_second] =
                *values
        {
            return self.bind_intersection(&IntersectionInput {
                shared_value,
                first_list,
                second_list,
                skipped_in_first,
                skipped_in_second,
            });
        }
        // A list with a cycle: `head = [3,2,0], pos = 1`.
        if node_kinds == [Some(List)]
            && let [list, position] = *values
            && (name_has(method, "cycle") || is_value_named(input, 1, "pos"))
        {
            return self.bind_cycle(list, position);
        }
        // In `head = [4,5,1], node = 5`, the method is given only the node.
        if let Some(&Some(kind)) = node_kinds.first()
            && let [whole, given @ ..] = values
            && given.len() == node_kinds.len()
            && is_array(whole)
            && !is_array(given[0])
            && !is_value_named(input, 0, &method.parameters[0].name)
        {
            return self.bind_node_of_unseen_structure(method, kind, whole, given);
        }
        // The method is given a tree, a copy of it, and a node of the original to find in the copy.
        if node_kinds == [Some(Tree); 3]
            && let [tree, node] = *values
            && !is_array(node)
        {
            let arguments = self.bind_arguments(method, &[tree, tree, node])?;
            let tree_size = self.heap.len() / 2;
            return Ok(BoundCase::single(arguments, Reading::NodeOfCopy { tree_size }));
        }

        let takes_one_node = matches!(node_kinds[..], [Some(_)]);
        let is_copy = takes_one_node && (name_has(method, "copy") || name_has(method, "clone"));
        let starts_with_array = values.first().is_some_and(|value| is_array(value));
        let reading = match method.result.element {
            ElementType::Nothing if values.is_empty() => Reading::Null,
            ElementType::Nothing => Reading::FirstArgument,
            ElementType::Object(_) | ElementType::Any if is_copy => Reading::Copy,
            _ if starts_with_array && self.returns_a_length(method) => Reading::Prefix,
            _ => Reading::Result,
        };
        Ok(BoundCase::single(self.bind_arguments(method, values)?, reading))
    }

    /// Binds a case that gives a part of its input to a hidden function, such as `isBadVersion`.
    /// Returns `None` if the case has no such shape.
    fn bind_with_hidden_function(
        &mut self,
        method: &Signature,
        values: &[&str],
    ) -> Result<Option<BoundCase>, Unfit> {
        let Some(function) = self.target.hidden_function else { return Ok(None) };
        let parameter_count = method.parameters.len();
        let bound = match (function, values) {
            // The last value is the hidden number, as in `n = 5, bad = 4`.
            (HiddenFunction::Guess | HiddenFunction::IsBadVersion, [given @ .., hidden])
                if given.len() == parameter_count =>
            {
                self.hidden_data = format!("[[{}]]", fit_to_integers(hidden, 0)?);
                BoundCase::single(self.bind_arguments(method, given)?, Reading::Result)
            }
            (HiddenFunction::Guess | HiddenFunction::IsBadVersion, [_]) if parameter_count == 1 => {
                let why = "expected the hidden value after the argument";
                return Err(Unfit::BadCase(why.to_owned()));
            }
            // The value is a matrix of who knows whom, and the method is given its number of rows.
            (HiddenFunction::Knows, [matrix]) if parameter_count == 1 => {
                self.hidden_data = fit_to_integers(matrix, 2)?;
                // Each row has one `[`, and so has the matrix itself.
                let row_count = matrix.matches('[').count() - 1;
                BoundCase::single(vec![row_count.to_string()], Reading::Result)
            }
            (HiddenFunction::Read4, [file, counts]) if parameter_count == 2 => {
                self.bind_reads(method, file, counts)?
            }
            _ => return Ok(None),
        };
        Ok(Some(bound))
    }

    /// Binds the calls of `read(buffer, count)`, which reads `file` by way of `read4`. `counts` is
    /// one number, or an array with a number for each call.
    fn bind_reads(
        &mut self,
        method: &Signature,
        file: &str,
        counts: &str,
    ) -> Result<BoundCase, Unfit> {
        let text = match serde_json::from_str::<String>(file) {
            Ok(text) if text.is_ascii() => text,
            _ => return Err(Unfit::BadCase(expected("a string in ASCII", file))),
        };
        let bytes: Value = text.bytes().collect();
        self.hidden_data = format!("[{bytes}]");

        let mut calls = Vec::new();
        let mut unread = text.as_str();
        for count in counts.trim_matches(['[', ']']).split_terminator(',') {
            let count = number_up_to(count, LONGEST_READ)?;
            // There is room to spare for a solution that has `read4` write past `count`.
            let buffer_length = count + text.len() + READ4_CHARACTERS;
            let buffer = self.blank_buffer(method, buffer_length);
            let (read, rest) = unread.split_at(count.min(unread.len()));
            unread = rest;
            calls.push(BoundCall {
                arguments: vec![buffer, count.to_string()],
                reading: Reading::Buffer(read.to_owned()),
            });
        }
        Ok(BoundCase { calls, is_series: is_array(counts) })
    }

    /// The first argument of `read`: this many spaces, as a string or an array.
    fn blank_buffer(&self, method: &Signature, length: usize) -> String {
        // In JavaScript and TypeScript, where `read4` is passed as an argument, a solution pushes to
        // the buffer, so it starts empty.
        if method.is_curried && self.typing != Typing::Compiled {
            return "[]".to_owned();
        }
        let buffer_type = &method.parameters[0].value_type;
        let is_string = buffer_type.depth == 0
            && matches!(buffer_type.element, ElementType::Text | ElementType::Character);
        if is_string {
            format!("\"{}\"", " ".repeat(length))
        } else {
            Value::from(vec![" "; length]).to_string()
        }
    }

    /// Builds both lists, and makes the second lead into the first.
    fn bind_intersection(&mut self, input: &IntersectionInput<'_>) -> Result<BoundCase, Unfit> {
        // The heap is empty so far, so a node's number is its index in the first list.
        let first_head = self.add_structure(input.first_list, List)?;
        let first_length = self.heap.len();
        let mut second_head = self.add_structure(input.second_list, List)?;
        let second_length = self.heap.len() - first_length;

        let mut shared = None;
        if input.shared_value != "0"
            && first_head.is_some()
            && let Some(second_start) = second_head
        {
            let node = number_up_to(input.skipped_in_first, first_length - 1)?;
            shared = Some(node);
            match number_up_to(input.skipped_in_second, second_length - 1)? {
                0 => second_head = shared,
                skipped => self.heap.add_link(second_start + skipped - 1, "next", node),
            }
        }
        let arguments = vec![reference(first_head), reference(second_head)];
        Ok(BoundCase::single(arguments, Reading::Intersection(shared)))
    }

    /// Builds a list whose last node leads back to the one at `position`, unless that is `-1`.
    fn bind_cycle(&mut self, list: &str, position: &str) -> Result<BoundCase, Unfit> {
        let head = self.add_structure(list, List)?;
        if position != "-1"
            && let Some(last) = self.heap.len().checked_sub(1)
        {
            self.heap.add_link(last, "next", number_up_to(position, last)?);
        }
        Ok(BoundCase::single(vec![reference(head)], Reading::CycleStart))
    }

    /// Builds the structure `whole`, which is no argument itself. The values in `given` are the
    /// arguments, and name its nodes by their values.
    fn bind_node_of_unseen_structure(
        &mut self,
        method: &Signature,
        kind: ObjectKind,
        whole: &str,
        given: &[&str],
    ) -> Result<BoundCase, Unfit> {
        let first_node = self.add_structure(whole, kind)?;
        let is_void = method.result.element == ElementType::Nothing;
        let reading = if is_void { Reading::Structure(first_node) } else { Reading::Result };
        Ok(BoundCase::single(self.bind_arguments(method, given)?, reading))
    }

    /// Whether the result is only a length, and the answer is that much of the first argument, as
    /// in `2, nums = [1,2,_]`.
    fn returns_a_length(&self, method: &Signature) -> bool {
        let result = &method.result;
        let is_declared_integer = self.typing != Typing::Commented
            && result.depth == 0
            && matches!(result.element, ElementType::Integer | ElementType::Number);
        let stored_form = self.target.answer_form;
        match self.answer_form {
            AnswerForm::InPlace => true,
            // This case's answer is a plain list, as LeetCode's own judge and a reference write it.
            // The result is still a length if the stored answers show one, or if they are lists and
            // the method is declared to return an integer.
            AnswerForm::List => {
                stored_form == AnswerForm::InPlace
                    || (is_declared_integer && stored_form == AnswerForm::List)
            }
            AnswerForm::Scalar | AnswerForm::Unknown => false,
        }
    }
}

/// The kind of node that a parameter takes, if it takes one node and not a list of them.
fn single_node_kind(declared: &ValueType) -> Option<ObjectKind> {
    if declared.depth == 0 { declared.object() } else { None }
}

fn is_array(value: &str) -> bool {
    value.starts_with('[')
}

/// Whether the method's name has this lower-case word in it, in any letter case.
fn name_has(method: &Signature, word: &str) -> bool {
    fold_name(&method.name).contains(word)
}

/// Whether the input gives this name to its value at `index`, as `head = [1], pos = 0` does.
fn is_value_named(input: &[u8], index: usize, name: &str) -> bool {
    let input = String::from_utf8_lossy(input);
    is_call(&input) && argument_names(&input).get(index).is_some_and(|found| found == name)
}

/// Parses a whole number from 0 to `most`.
fn number_up_to(text: &str, most: usize) -> Result<usize, String> {
    match text.parse() {
        Ok(number) if number <= most => Ok(number),
        _ => Err(expected(&format!("a number from 0 to {most}"), text)),
    }
}
