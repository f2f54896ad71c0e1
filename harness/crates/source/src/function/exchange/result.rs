//! Turns what a driver wrote into the result, as an answer would give it.

use harness_base::text::{clip, visible};
use harness_model::{CallPattern, ElementType, ObjectKind, ValueType};
use harness_statement::{AnswerForm, CYCLE_AT, INTERSECTED_AT, NO_CYCLE, NO_INTERSECTION};
use serde_json::Value;

use super::Exchange;
use super::heap::Heap;

/// What one call adds to the answer.
pub enum Reading {
    Result,
    Null,
    /// These three add nothing. The last must hold no object, since it stands for a string.
    Constructed,
    Unused,
    Serialised,
    FirstArgument,
    /// As many elements of the first argument as the result says.
    Prefix,
    /// The structure with this first node, of which the call was given only a part.
    Structure(Option<usize>),
    /// The result, which must share no node with the argument and leave it as it was.
    Copy,
    /// The result, which must be a node of the copy that begins at this number.
    NodeOfCopy(usize),
    CycleStart,
    /// The first node that two lists share.
    Intersection(Option<usize>),
    /// The result, which counts characters. These must be the first in the first argument.
    Buffer(String),
}

impl Reading {
    /// `r` has the driver write the result, and `e` the first argument.
    pub fn flags(&self) -> &'static str {
        match self {
            Self::Null | Self::Constructed => "",
            Self::FirstArgument | Self::Structure(_) => "e",
            Self::Prefix | Self::Copy | Self::Buffer(_) => "re",
            _ => "r",
        }
    }
}

/// The error says what is wrong with the solution's result.
type Checked<T> = Result<T, String>;

fn shown(text: &str) -> String {
    clip(&visible(text), 40)
}

fn parse(text: &str) -> Checked<Value> {
    serde_json::from_str(text).map_err(|_| format!("the result `{}` is not JSON", shown(text)))
}

impl Exchange<'_> {
    /// The result as one line of JSON, or else why no answer could match it.
    pub fn result(&self, output: &[u8]) -> Checked<Vec<u8>> {
        let output = String::from_utf8_lossy(output);
        let (mut heap, mut results, mut count) = (self.heap.clone(), Vec::new(), 0);
        let is_loop = self.target.pattern == CallPattern::Iterator;
        let repeated = &self.steps[self.steps.len().saturating_sub(if is_loop { 2 } else { 0 })..];
        for (line, (reading, declared)) in
            output.lines().zip(self.steps.iter().chain(repeated.iter().cycle()))
        {
            let mut cells = line.split('\t');
            let [result, argument, nodes] = [(); 3].map(|()| cells.next().unwrap_or_default());
            if !matches!(nodes, "" | "[]") {
                heap.update(nodes, &self.target.objects)?;
            }
            results.extend(self.read(&heap, reading, *declared, [result, argument])?);
            count += 1;
        }
        if count + usize::from(is_loop) < self.steps.len() || count == 0 {
            return Err("the program ended before it had returned a result".to_owned());
        }
        let result = if self.is_series {
            format!("[{}]", results.join(","))
        } else {
            results.pop().unwrap_or_default()
        };
        Ok((result + "\n").into_bytes())
    }

    fn read(
        &self,
        heap: &Heap,
        reading: &Reading,
        declared: Option<&ValueType>,
        [result, argument]: [&str; 2],
    ) -> Checked<Option<String>> {
        let node = || parse(result).ok().and_then(|value| heap.node_in(&value));
        let phrase = |text: &str| Value::from(text).to_string();
        let whole = || self.notation(heap, result, declared, self.answer_form);
        let first_type = || self.target.methods[0].types().nth(1);
        Ok(Some(match reading {
            Reading::Serialised if !result.starts_with('"') && result.contains('{') => {
                return Err("the serialised value is not a string".to_owned());
            }
            Reading::Constructed | Reading::Unused | Reading::Serialised => return Ok(None),
            Reading::Null => "null".to_owned(),
            Reading::Result => whole()?,
            Reading::FirstArgument => {
                self.notation(heap, argument, first_type(), AnswerForm::List)?
            }
            Reading::Structure(first) => {
                first.map_or(Ok(Value::Array(Vec::new())), |it| heap.write(it))?.to_string()
            }
            Reading::Prefix => {
                let elements = parse(argument)?;
                let prefix =
                    result.parse().ok().and_then(|length| elements.as_array()?.get(..length));
                let why = || {
                    format!(
                        "the result `{}` is not the length of a part of the first argument",
                        shown(result)
                    )
                };
                Value::from(prefix.ok_or_else(why)?).to_string()
            }
            Reading::Copy
                if node().is_some_and(|node| heap.reaches_below(node, self.heap.len())) =>
            {
                return Err("the result is not a copy: it has a node of the original".to_owned());
            }
            Reading::Copy if !heap.starts_with(&self.heap) => {
                return Err("the original was changed by copying it".to_owned());
            }
            Reading::NodeOfCopy(first)
                if node().is_some_and(|node| !(*first..2 * first).contains(&node)) =>
            {
                return Err("the result is not a node of the copy".to_owned());
            }
            Reading::Copy | Reading::NodeOfCopy(_) => whole()?,
            Reading::CycleStart => match node() {
                Some(node) if node < self.heap.len() => phrase(&format!("{CYCLE_AT}{node}")),
                Some(_) => return Err("the result is not a node of the list".to_owned()),
                None if result == "null" => phrase(NO_CYCLE),
                None => result.to_owned(),
            },
            Reading::Intersection(shared) => match node() {
                Some(node) if Some(node) == *shared => {
                    phrase(&format!("{INTERSECTED_AT}'{}'", heap.value(node, "val")))
                }
                Some(node) => {
                    return Err(format!(
                        "the lists do not meet at the node with the value {} that was returned",
                        heap.value(node, "val")
                    ));
                }
                None if result == "null" => phrase(NO_INTERSECTION),
                None => result.to_owned(),
            },
            Reading::Buffer(wanted) => {
                let buffer = match parse(argument)? {
                    Value::Array(characters) => {
                        characters.iter().filter_map(Value::as_str).collect()
                    }
                    other => other.as_str().unwrap_or_default().to_owned(),
                };
                if result == wanted.len().to_string() && !buffer.starts_with(wanted) {
                    return Err(format!(
                        "expected `{}` in the buffer, got `{}`",
                        shown(wanted),
                        shown(buffer.trim_end())
                    ));
                }
                result.to_owned()
            }
        }))
    }

    /// Puts the notation of each node in the place of its reference.
    fn notation(
        &self,
        heap: &Heap,
        text: &str,
        declared: Option<&ValueType>,
        form: AnswerForm,
    ) -> Checked<String> {
        let element = declared.map_or(&ElementType::Any, |it| &it.element);
        if *element == ElementType::Number
            && text
                .trim_matches('"')
                .parse::<i64>()
                .is_ok_and(|it| text.len() == it.to_string().len() + 2)
        {
            // LeetCode reads a script's result as its declared type, so it takes "1" for 1.
            return Ok(text.trim_matches('"').to_owned());
        }
        let may_be_a_node = *element == ElementType::Any && !self.target.objects.is_empty();
        let null_is_empty = match declared.and_then(ValueType::object) {
            Some(_) => form != AnswerForm::Scalar,
            None => may_be_a_node && text == "null" && form == AnswerForm::List && !self.is_series,
        };
        if !null_is_empty && (heap.len() == 0 || !text.contains('{')) {
            return Ok(text.to_owned());
        }
        fn replace(
            value: &mut Value,
            heap: &Heap,
            by_value: bool,
            null_is_empty: bool,
        ) -> Checked<()> {
            match (heap.node_in(value), &mut *value) {
                (Some(node), _) if by_value && heap.kind(node) != ObjectKind::NestedInteger => {
                    *value = heap.value(node, "val").clone()
                }
                (Some(node), _) => *value = heap.write(node)?,
                (None, Value::Null) if null_is_empty => *value = Value::Array(Vec::new()),
                (None, Value::Array(items)) => items
                    .iter_mut()
                    .try_for_each(|item| replace(item, heap, by_value, null_is_empty))?,
                _ => {}
            }
            Ok(())
        }
        let mut value = parse(text)?;
        replace(&mut value, heap, form == AnswerForm::Scalar, null_is_empty)?;
        Ok(value.to_string())
    }
}
