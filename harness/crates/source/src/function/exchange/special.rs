//! The cases whose values are not simply the method's arguments, or whose answer is not its result.
//! Each is known by the shape of the signature and of the input.

use harness_model::{ElementType, HiddenFunction, ObjectKind, Signature};
use harness_statement::AnswerForm;
use serde_json::Value;

use super::Unfit;
use super::bind::{Binder, integers};
use super::fit::{expected, fit};
use super::heap::reference;
use super::result::Reading;
use crate::function::outline::fold_name;
use crate::languages::Typing;

/// `read4` fills this many characters, however few are wanted.
const READ_AT_ONCE: usize = 4;
const LONGEST_READ: usize = 1 << 20;

pub struct BoundCalls {
    /// The arguments of each call, and how to read what it gives.
    pub each: Vec<(Vec<String>, Reading)>,
    /// Whether the answer is a list of their results.
    pub is_series: bool,
}

fn one(arguments: Vec<String>, reading: Reading) -> Result<BoundCalls, Unfit> {
    Ok(BoundCalls { each: vec![(arguments, reading)], is_series: false })
}

fn index(text: &str, most: usize) -> Result<usize, String> {
    text.parse()
        .ok()
        .filter(|&index| index <= most)
        .ok_or_else(|| expected(&format!("a number from 0 to {most}"), text))
}

impl Binder<'_> {
    /// `names` gives those that the input has for its values, if any.
    pub fn calls(
        &mut self,
        method: &Signature,
        values: &[&str],
        names: &dyn Fn() -> Vec<String>,
    ) -> Result<BoundCalls, Unfit> {
        use ObjectKind::{List, Tree};
        let kinds =
            Vec::from_iter(method.types().skip(1).map(|it| it.object().filter(|_| it.depth == 0)));
        let has_extra = values.len() == kinds.len() + 1;
        let is_list = |value: &str| value.starts_with('[');
        let is_named =
            |place: usize, name: &str| names().get(place).is_some_and(|found| found == name);
        let name_has = |word: &str| fold_name(&method.name).contains(word);
        match (self.target.hidden_function, &kinds[..], values) {
            (
                Some(HiddenFunction::Guess | HiddenFunction::IsBadVersion),
                _,
                [given @ .., hidden],
            ) if has_extra => {
                self.hidden = format!("[[{}]]", fit(hidden, &integers(0))?);
                one(self.arguments(method, given)?, Reading::Result)
            }
            (Some(HiddenFunction::Guess | HiddenFunction::IsBadVersion), [_], [_]) => {
                Err("expected the hidden value after the argument".to_owned().into())
            }
            (Some(HiddenFunction::Knows), [_], [graph]) => {
                self.hidden = fit(graph, &integers(2))?;
                one(vec![(graph.matches('[').count() - 1).to_string()], Reading::Result)
            }
            (Some(HiddenFunction::Read4), [_, _], [file, counts]) => {
                self.reads(method, file, counts)
            }
            (_, [Some(List), Some(List)], &[value, first, second, skip_first, skip_second]) => self
                .intersection([first, second], (value != "0").then_some([skip_first, skip_second])),
            (_, [Some(List)], [list, position]) if name_has("cycle") || is_named(1, "pos") => {
                let head = self.structure(list, List)?;
                if let Some(last) = self.heap.len().checked_sub(1).filter(|_| *position != "-1") {
                    self.heap.join(last, "next", index(position, last)?);
                }
                one(vec![reference(head)], Reading::CycleStart)
            }
            (_, [Some(kind), ..], [whole, given @ ..])
                if has_extra
                    && is_list(whole)
                    && !is_list(given[0])
                    && !is_named(0, &method.parameters[0].name) =>
            {
                let first = self.structure(whole, *kind)?;
                let is_void = method.result.element == ElementType::Nothing;
                one(
                    self.arguments(method, given)?,
                    if is_void { Reading::Structure(first) } else { Reading::Result },
                )
            }
            (_, [Some(Tree), Some(Tree), Some(Tree)], &[tree, node]) if !is_list(node) => {
                let arguments = self.arguments(method, &[tree, tree, node])?;
                one(arguments, Reading::NodeOfCopy(self.heap.len() / 2))
            }
            _ => {
                let is_copy =
                    matches!(kinds[..], [Some(_)]) && (name_has("copy") || name_has("clone"));
                let reading = match method.result.element {
                    ElementType::Nothing if values.is_empty() => Reading::Null,
                    ElementType::Nothing => Reading::FirstArgument,
                    ElementType::Object(_) | ElementType::Any if is_copy => Reading::Copy,
                    _ if self.returns_a_length(method)
                        && values.first().is_some_and(|it| is_list(it)) =>
                    {
                        Reading::Prefix
                    }
                    _ => Reading::Result,
                };
                one(self.arguments(method, values)?, reading)
            }
        }
    }

    /// Whether the answer is the part of the first argument that the result gives the length of.
    fn returns_a_length(&self, method: &Signature) -> bool {
        let result = &method.result;
        let is_integer = result.depth == 0
            && matches!(result.element, ElementType::Integer | ElementType::Number);
        let is_declared = is_integer && self.typing != Typing::Commented;
        match self.answer_form {
            AnswerForm::InPlace => true,
            // LeetCode's own judge, and a reference, write only that part.
            AnswerForm::List => {
                self.target.answer_form == AnswerForm::InPlace
                    || (is_declared && self.target.answer_form == AnswerForm::List)
            }
            AnswerForm::Scalar | AnswerForm::Unknown => false,
        }
    }

    /// `skipped` tells how many nodes of each list come before those that they share.
    fn intersection(
        &mut self,
        lists: [&str; 2],
        skipped: Option<[&str; 2]>,
    ) -> Result<BoundCalls, Unfit> {
        let first = self.structure(lists[0], ObjectKind::List)?;
        let length = self.heap.len();
        let mut second = self.structure(lists[1], ObjectKind::List)?;
        let mut shared = None;
        if let (Some([in_first, in_second]), Some(_), Some(start)) = (skipped, first, second) {
            let node = *shared.insert(index(in_first, length - 1)?);
            match index(in_second, self.heap.len() - length - 1)? {
                0 => second = shared,
                count => self.heap.join(start + count - 1, "next", node),
            }
        }
        one(vec![reference(first), reference(second)], Reading::Intersection(shared))
    }

    fn reads(&mut self, method: &Signature, file: &str, counts: &str) -> Result<BoundCalls, Unfit> {
        let text: String = serde_json::from_str(file)
            .ok()
            .filter(|it: &String| it.is_ascii())
            .ok_or_else(|| expected("a string in ASCII", file))?;
        self.hidden = format!("[{}]", Value::from_iter(text.bytes()));
        let buffer_type = &method.parameters[0].value_type;
        let (mut each, mut rest) = (Vec::new(), text.as_str());
        for count in counts.trim_matches(['[', ']']).split_terminator(',') {
            let count = index(count, LONGEST_READ)?;
            let room = count + text.len() + READ_AT_ONCE;
            let buffer = match buffer_type.element {
                // A script that gets its hidden function as an argument pushes to the buffer.
                _ if method.is_curried && self.typing != Typing::Compiled => "[]".to_owned(),
                ElementType::Text | ElementType::Character if buffer_type.depth == 0 => {
                    format!("\"{}\"", " ".repeat(room))
                }
                _ => Value::from(vec![" "; room]).to_string(),
            };
            let (read, unread) = rest.split_at(count.min(rest.len()));
            each.push((vec![buffer, count.to_string()], Reading::Buffer(read.to_owned())));
            rest = unread;
        }
        Ok(BoundCalls { each, is_series: counts.starts_with('[') })
    }
}
