//! Gives each parameter its value, in the form that a driver reads.
//!
//! A *structure* is a whole list, tree or graph. An *API* object, such as a `MountainArray`, shows
//! the solution a hidden part of the input only through its methods.

use std::ops::Range;

use harness_base::text::counted;
use harness_model::{CallTarget, ElementType, ObjectKind, Signature, ValueType};
use harness_statement::AnswerForm;
use serde_json::Value;

use super::fit::{fit_to_integers, fit_to_type};
use super::heap::Heap;
use super::unfit::{Unfit, expected};
use super::wire::{reference, reference_list};
use crate::function::classes::class_of;
use crate::languages::Typing;

const NO_HIDDEN_DATA: &str = "[]";

/// Turns a case's values into arguments, and collects the nodes and the hidden data that they need.
pub struct Binder<'a> {
    pub target: &'a CallTarget,
    pub typing: Typing,
    /// The form of this case's answer.
    pub answer_form: AnswerForm,
    /// The nodes of all the arguments so far.
    pub heap: Heap,
    /// What a hidden function or an API's object answers from, as a JSON array of arrays of
    /// integers.
    pub hidden_data: String,
    /// The nodes of the case's first list or tree. A later argument may name one of them by its
    /// value, as `p` does in `root = [3,5,1], p = 5`.
    first_structure: Option<Range<usize>>,
}

impl<'a> Binder<'a> {
    pub fn new(target: &'a CallTarget, typing: Typing, answer_form: AnswerForm) -> Self {
        Self {
            target,
            typing,
            answer_form,
            heap: Heap::default(),
            hidden_data: NO_HIDDEN_DATA.to_owned(),
            first_structure: None,
        }
    }

    pub fn has_hidden_data(&self) -> bool {
        self.hidden_data != NO_HIDDEN_DATA
    }

    /// Begins another case, whose values name no node of the cases before it.
    pub fn forget_structure(&mut self) {
        self.first_structure = None;
    }

    /// Matches values with parameters by position, and returns each argument as JSON.
    pub fn bind_arguments(
        &mut self,
        signature: &Signature,
        values: &[&str],
    ) -> Result<Vec<String>, Unfit> {
        self.check_callable(signature, values.len())?;
        let any_type = ValueType::default();
        let mut arguments = Vec::with_capacity(values.len());
        for (index, value) in in_parameter_order(signature, values).into_iter().enumerate() {
            let declared = match signature.parameters.get(index) {
                Some(parameter) => &parameter.value_type,
                None => &any_type,
            };
            let argument = self
                .bind_value(value, declared)
                .map_err(|why| Unfit::BadCase(format!("argument {}: {why}", index + 1)))?;
            arguments.push(argument);
        }
        Ok(arguments)
    }

    /// Fails if a parameter's type is not supported, or if there are too few or too many values.
    fn check_callable(&self, signature: &Signature, value_count: usize) -> Result<(), Unfit> {
        // `Typing::Commented` is JavaScript, in which a function may leave out the parameters that it
        // does not use.
        let ignores_extra_values = self.typing == Typing::Commented
            && value_count > signature.parameters.len()
            && parameter_types(signature).all(|declared| declared.object().is_none());
        let count_fits = signature.takes(value_count) || ignores_extra_values;

        // A compiled driver may know a type that the harness does not, so it is left to try.
        let is_left_to_driver = self.typing == Typing::Compiled && count_fits;
        if !is_left_to_driver {
            for declared in parameter_types(signature) {
                if let ElementType::Other(name) = &declared.element {
                    return Err(Unfit::Unsupported(format!("the type `{name}` is not supported")));
                }
            }
        }
        if !count_fits {
            let wanted = counted(signature.required(), "argument");
            return Err(Unfit::BadCase(format!("expected {wanted}, got {value_count}")));
        }
        Ok(())
    }

    /// The argument for one value. The error says how the value does not fit the declared type.
    fn bind_value(&mut self, text: &str, declared: &ValueType) -> Result<String, String> {
        match declared.element {
            ElementType::Object(kind) if is_api(declared) => {
                let hidden_array = fit_to_integers(text, 1)?;
                self.hidden_data = format!("[{hidden_array}]");
                let object = self.heap.add(kind, &[]);
                Ok(reference(Some(object)))
            }
            ElementType::Object(kind) => self.bind_nodes(&parse(text)?, kind, declared.depth),
            ElementType::Other(_) => Ok(text.to_owned()),
            // The value is not checked, because a type in a comment is too often wrong.
            _ if self.typing == Typing::Commented => Ok(text.to_owned()),
            _ => fit_to_type(text, declared),
        }
    }

    /// The argument for a parameter that has `depth` lists around its nodes.
    fn bind_nodes(
        &mut self,
        value: &Value,
        kind: ObjectKind,
        depth: usize,
    ) -> Result<String, String> {
        if depth == 0 {
            return self.bind_node(value, kind).map(reference);
        }
        let Value::Array(items) = value else {
            return Err(expected("an array", &value.to_string()));
        };
        let is_one_nary_tree =
            depth == 1 && kind == ObjectKind::NaryTree && !items.iter().any(Value::is_array);
        if is_one_nary_tree && self.first_structure.is_none() {
            return self.bind_every_node(value, kind);
        }
        let mut bound = Vec::with_capacity(items.len());
        for item in items {
            bound.push(self.bind_nodes(item, kind, depth - 1)?);
        }
        Ok(format!("[{}]", bound.join(",")))
    }

    /// The node that a value stands for: the first of a new structure, or else the one with this
    /// value in the case's first structure.
    fn bind_node(&mut self, value: &Value, kind: ObjectKind) -> Result<Option<usize>, String> {
        if value.is_array() || kind == ObjectKind::NestedInteger {
            return self.add_parsed_structure(value, kind);
        }
        let mut candidates = self.first_structure.clone().unwrap_or_default();
        if candidates.is_empty() || self.heap.kind(candidates.start) != kind {
            return Err(expected("an array", &value.to_string()));
        }
        match candidates.find(|&node| self.heap.value(node, "val") == value) {
            Some(node) => Ok(Some(node)),
            None => Err(format!("no node has the value {value}")),
        }
    }

    /// The argument for a list of nodes that the case gives as one tree: all the nodes of that tree.
    /// The task is then to find the root, so the list is rotated by half to move the root from the
    /// front.
    fn bind_every_node(&mut self, tree: &Value, kind: ObjectKind) -> Result<String, String> {
        let start = self.heap.len();
        self.heap.read_structure(kind, tree)?;
        let mut nodes: Vec<usize> = (start..self.heap.len()).collect();
        let half = nodes.len() / 2;
        nodes.rotate_left(half);
        Ok(reference_list(&nodes))
    }

    /// Adds the nodes of a list, a tree or the like to the heap. Returns the first one, or `None`
    /// for an empty structure.
    pub fn add_structure(&mut self, text: &str, kind: ObjectKind) -> Result<Option<usize>, String> {
        self.add_parsed_structure(&parse(text)?, kind)
    }

    fn add_parsed_structure(
        &mut self,
        value: &Value,
        kind: ObjectKind,
    ) -> Result<Option<usize>, String> {
        let start = self.heap.len();
        let first_node = self.heap.read_structure(kind, value)?;
        if self.first_structure.is_none() {
            self.first_structure = Some(start..self.heap.len());
        }
        Ok(first_node)
    }
}

pub fn parameter_types(signature: &Signature) -> impl Iterator<Item = &ValueType> {
    signature.parameters.iter().map(|parameter| &parameter.value_type)
}

/// Whether this is an object such as `MountainArray`, which has no fields and whose methods answer
/// from the hidden data.
fn is_api(value_type: &ValueType) -> bool {
    value_type.object().is_some_and(|kind| class_of(kind).fields.is_empty())
}

/// A statement gives the array behind an API's object first, wherever its parameter stands. This
/// moves the array to that parameter's place.
fn in_parameter_order<'v>(signature: &Signature, values: &[&'v str]) -> Vec<&'v str> {
    let mut values = values.to_vec();
    if let Some(api) = parameter_types(signature).position(is_api)
        && api < values.len()
        && let Some(array) = values.iter().position(|value| value.starts_with('['))
    {
        values.swap(api, array);
    }
    values
}

fn parse(text: &str) -> Result<Value, String> {
    serde_json::from_str(text).map_err(|error| error.to_string())
}
