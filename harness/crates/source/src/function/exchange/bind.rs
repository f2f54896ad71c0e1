//! Gives each parameter its value.

use std::ops::Range;

use harness_base::text::counted;
use harness_model::{CallTarget, ElementType, ObjectKind, Signature, ValueType};
use harness_statement::AnswerForm;
use serde_json::Value;

use super::Unfit;
use super::fit::{expected, fit};
use super::heap::{Heap, reference};
use crate::function::classes::class_of;
use crate::languages::Typing;

pub struct Binder<'a> {
    pub target: &'a CallTarget,
    pub typing: Typing,
    pub answer_form: AnswerForm,
    pub heap: Heap,
    /// What a hidden function or an API's object knows, as a JSON array of arrays of integers.
    pub hidden: String,
    /// The nodes of the first structure, among which a node that is given by its value is sought.
    searched: Option<Range<usize>>,
}

/// Such an object has only methods, which answer from the hidden data.
fn is_api(value_type: &ValueType) -> bool {
    value_type.object().is_some_and(|kind| class_of(kind).fields.is_empty())
}

pub fn integers(depth: usize) -> ValueType {
    ValueType { element: ElementType::Integer, depth, spelling: String::new() }
}

fn parse(text: &str) -> Result<Value, String> {
    serde_json::from_str(text).map_err(|error| error.to_string())
}

impl<'a> Binder<'a> {
    pub fn new(target: &'a CallTarget, typing: Typing, answer_form: AnswerForm) -> Self {
        Self {
            target,
            typing,
            answer_form,
            heap: Heap::default(),
            hidden: "[]".to_owned(),
            searched: None,
        }
    }

    /// Matches values with parameters by position.
    pub fn arguments(
        &mut self,
        signature: &Signature,
        values: &[&str],
    ) -> Result<Vec<String>, Unfit> {
        let types = || signature.types().skip(1);
        // A script may leave out the parameters that it does not use.
        let ignores_some = self.typing == Typing::Commented
            && values.len() > signature.parameters.len()
            && types().all(|it| it.object().is_none());
        let fits = signature.takes(values.len()) || ignores_some;
        if let Some(ElementType::Other(name)) =
            types().map(|it| &it.element).find(|it| matches!(it, ElementType::Other(_)))
            && (self.typing != Typing::Compiled || !fits)
        {
            return Err(Unfit::Unsupported(format!("the type `{name}` is not supported")));
        }
        if !fits {
            let wanted = counted(signature.required(), "argument");
            return Err(format!("expected {wanted}, got {}", values.len()).into());
        }
        // A statement gives an API's array first, wherever its parameter stands.
        let mut values = values.to_vec();
        if let Some(place) = types().position(is_api).filter(|&place| place < values.len())
            && let Some(array) = values.iter().position(|value| value.starts_with('['))
        {
            values.swap(place, array);
        }
        let any = ValueType::default();
        let bound = values.iter().zip(types().chain(std::iter::repeat(&any))).zip(1..);
        bound
            .map(|((value, declared), number): (_, usize)| {
                self.argument(value, declared)
                    .map_err(|why| format!("argument {number}: {why}").into())
            })
            .collect()
    }

    fn argument(&mut self, text: &str, declared: &ValueType) -> Result<String, String> {
        match declared.element {
            ElementType::Object(kind) if is_api(declared) => {
                self.hidden = format!("[{}]", fit(text, &integers(1))?);
                Ok(reference(Some(self.heap.add(kind, &[]))))
            }
            ElementType::Object(kind) => self.objects(&parse(text)?, kind, declared.depth),
            ElementType::Other(_) => Ok(text.to_owned()),
            _ if self.typing == Typing::Commented => Ok(text.to_owned()),
            _ => fit(text, declared),
        }
    }

    fn objects(&mut self, value: &Value, kind: ObjectKind, depth: usize) -> Result<String, String> {
        let list = |items: Vec<String>| format!("[{}]", items.join(","));
        let is_structure = value.is_array() || kind == ObjectKind::NestedInteger;
        match (value, &self.searched) {
            // One tree for a list of nodes stands for all its nodes. The root must not come first.
            (Value::Array(items), None)
                if depth == 1
                    && kind == ObjectKind::NaryTree
                    && !items.iter().any(Value::is_array) =>
            {
                let first = self.heap.len();
                self.heap.read(kind, value)?;
                let mut nodes =
                    Vec::from_iter((first..self.heap.len()).map(|node| reference(Some(node))));
                let half = nodes.len() / 2;
                nodes.rotate_left(half);
                Ok(list(nodes))
            }
            (Value::Array(items), _) if depth > 0 => items
                .iter()
                .map(|item| self.objects(item, kind, depth - 1))
                .collect::<Result<_, _>>()
                .map(list),
            _ if depth == 0 && is_structure => self.structure_from(value, kind).map(reference),
            (_, Some(nodes))
                if depth == 0 && !nodes.is_empty() && self.heap.kind(nodes.start) == kind =>
            {
                let node = nodes.clone().find(|&node| self.heap.value(node, "val") == value);
                node.map(|node| reference(Some(node)))
                    .ok_or_else(|| format!("no node has the value {value}"))
            }
            _ => Err(expected("an array", &value.to_string())),
        }
    }

    pub fn structure(&mut self, text: &str, kind: ObjectKind) -> Result<Option<usize>, String> {
        self.structure_from(&parse(text)?, kind)
    }

    fn structure_from(&mut self, value: &Value, kind: ObjectKind) -> Result<Option<usize>, String> {
        let start = self.heap.len();
        let first = self.heap.read(kind, value)?;
        self.searched.get_or_insert(start..self.heap.len());
        Ok(first)
    }
}
