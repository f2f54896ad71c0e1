//! One case's way to a driver and back. All that is particular to LeetCode's notations happens here,
//! once for every language, so a driver only makes objects and calls. `drivers/README.md` gives the
//! format of what passes between them.

mod bind;
mod fit;
mod heap;
mod read_nodes;
mod result;
mod special;
mod write_nodes;

use harness_model::{Call, CallPattern, CallTarget, ElementType, Signature, Source, ValueType};
use harness_statement::{AnswerForm, argument_names, form_of, is_call, one_per_line};
use serde_json::value::RawValue;

use super::outline::fold_name;
use crate::languages::{FunctionLanguage, Typing};
use bind::Binder;
use heap::Heap;
use result::Reading;

/// What a driver says of a call that it cannot find.
const NO_SUCH_METHOD: &str = "there is no such method";
/// In place of an argument, this stands for the result of the call before.
const LAST_RESULT: &str = "$";

#[derive(Debug, PartialEq)]
pub enum Unfit {
    /// The input cannot be read at all.
    Unreadable(String),
    /// The input does not suit the source's parameters.
    BadCase(String),
    /// No input would.
    Unsupported(String),
}

impl Unfit {
    fn within(self, place: &str) -> Self {
        match self {
            Self::BadCase(why) => Self::BadCase(format!("{place}: {why}")),
            other => other,
        }
    }
}

impl From<String> for Unfit {
    fn from(why: String) -> Self {
        Self::BadCase(why)
    }
}

pub struct Exchange<'a> {
    target: &'a CallTarget,
    answer_form: AnswerForm,
    /// The driver's input.
    pub script: String,
    heap: Heap,
    /// How to read the line that each call writes, and the type of that call's result.
    steps: Vec<(Reading, Option<&'a ValueType>)>,
    /// Whether the results of several calls make up the answer.
    is_series: bool,
    /// The first call of a method that the source does not declare. It may still inherit it.
    undeclared_call: Option<String>,
}

impl<'a> Exchange<'a> {
    /// Returns `None` for a source that is a whole program. `answer` is the start of the case's
    /// answer, whose form tells how the result is to be written.
    pub fn new(
        source: &'a Source,
        input: &[u8],
        answer: Option<&[u8]>,
    ) -> Result<Option<Self>, Unfit> {
        let language = source.language().and_then(FunctionLanguage::of);
        let (Some(Call::Known(target)), Some(language)) = (source.call(), language) else {
            return Ok(None);
        };
        Self::with(target, language.typing, input, answer).map(Some)
    }

    fn with(
        target: &'a CallTarget,
        typing: Typing,
        input: &[u8],
        answer: Option<&[u8]>,
    ) -> Result<Self, Unfit> {
        let lines = one_per_line(input).map_err(Unfit::Unreadable)?;
        let values = Vec::from_iter(lines.lines());
        let answer_form =
            answer.map_or(target.answer_form, |it| form_of(&String::from_utf8_lossy(it)));
        let mut exchange = Self {
            target,
            answer_form,
            script: String::new(),
            heap: Heap::default(),
            steps: Vec::new(),
            is_series: matches!(target.pattern, CallPattern::Design | CallPattern::Iterator),
            undeclared_call: None,
        };
        let mut binder = Binder::new(target, typing, answer_form);
        let names = || {
            let input = String::from_utf8_lossy(input);
            if is_call(&input) { argument_names(&input) } else { Vec::new() }
        };
        match (target.pattern, &target.methods[..]) {
            (CallPattern::Once, [method]) => {
                exchange.construct(&mut binder, &[])?;
                let calls = binder.calls(method, &values, &names)?;
                exchange.is_series = calls.is_series;
                for (arguments, reading) in calls.each {
                    exchange.call(method, "", &arguments, reading);
                }
            }
            (CallPattern::RoundTrip, [encode, decode]) => {
                // A serialised value must stand by itself, but a short code may be a key to a table.
                let is_serialised = fold_name(&encode.name) == "serialize";
                exchange.construct(&mut binder, &[])?;
                let reading = if is_serialised { Reading::Serialised } else { Reading::Unused };
                exchange.call(encode, "", &binder.arguments(encode, &values)?, reading);
                if is_serialised {
                    exchange.construct(&mut binder, &[])?;
                }
                exchange.call(decode, "", &[LAST_RESULT.to_owned()], Reading::Result);
            }
            (CallPattern::Iterator, [has_next, next]) => {
                exchange.construct(&mut binder, &values)?;
                exchange.call(has_next, "w", &[], Reading::Unused);
                exchange.call(next, "a", &[], Reading::Result);
            }
            _ => exchange.design(&mut binder, &values)?,
        }
        let objects = binder.heap.as_lines(&target.objects);
        exchange.script.insert_str(0, &format!("{}\n{objects}", binder.hidden));
        exchange.heap = binder.heap;
        Ok(exchange)
    }

    fn design(&mut self, binder: &mut Binder<'_>, values: &[&str]) -> Result<(), Unfit> {
        let unreadable = || "expected the calls and a list of arguments for each".to_owned();
        let [names, lists] = values else { return Err(unreadable().into()) };
        let names: Vec<String> = serde_json::from_str(names).map_err(|_| unreadable())?;
        let lists: Vec<Option<Vec<&RawValue>>> =
            serde_json::from_str(lists).map_err(|_| unreadable())?;
        if names.is_empty() || names.len() != lists.len() {
            let (calls, lists) = (names.len(), lists.len());
            return Err(format!("there are {calls} calls and {lists} lists of arguments").into());
        }
        let methods =
            Vec::from_iter(self.target.methods.iter().map(|it| (fold_name(&it.name), it)));
        for (index, (name, list)) in names.iter().zip(lists).enumerate() {
            let place = || format!("call {} (`{}`)", index + 1, name.escape_debug());
            let values = Vec::from_iter(list.iter().flatten().map(|value| value.get()));
            let folded = fold_name(name);
            let made = match methods.iter().find(|(known, _)| *known == folded) {
                _ if index == 0 => self.construct(binder, &values),
                Some((_, method)) => binder.arguments(method, &values).map(|arguments| {
                    let is_void = method.result.element == ElementType::Nothing;
                    self.call(
                        method,
                        "",
                        &arguments,
                        if is_void { Reading::Null } else { Reading::Result },
                    )
                }),
                None if name.is_empty() || name.contains(char::is_control) => {
                    Err(NO_SUCH_METHOD.to_owned().into())
                }
                None => {
                    self.undeclared_call.get_or_insert_with(place);
                    self.add_line(name, "r", &values, (Reading::Result, None));
                    Ok(())
                }
            };
            made.map_err(|unfit| unfit.within(&place()))?;
        }
        Ok(())
    }

    fn construct(&mut self, binder: &mut Binder<'_>, values: &[&str]) -> Result<(), Unfit> {
        let constructors = &self.target.constructors;
        let fitting = constructors.iter().find(|constructor| constructor.takes(values.len()));
        let arguments = match fitting.or(constructors.first()) {
            Some(constructor) => binder.arguments(constructor, values)?,
            None => values.iter().map(|&value| value.to_owned()).collect(),
        };
        if !self.target.class.is_empty() {
            let is_shown = self.target.pattern == CallPattern::Design;
            self.add_line(
                "",
                "",
                &arguments,
                (if is_shown { Reading::Null } else { Reading::Constructed }, None),
            );
        }
        Ok(())
    }

    fn call(&mut self, method: &'a Signature, flow: &str, arguments: &[String], reading: Reading) {
        let flags = format!("{}{flow}", reading.flags());
        self.add_line(&method.symbol, &flags, arguments, (reading, Some(&method.result)));
    }

    fn add_line(
        &mut self,
        name: &str,
        flags: &str,
        arguments: &[impl AsRef<str>],
        step: (Reading, Option<&'a ValueType>),
    ) {
        self.script.extend([name, "\t", flags]);
        self.script.extend(arguments.iter().flat_map(|argument| ["\t", argument.as_ref()]));
        self.script.push('\n');
        self.steps.push(step);
    }

    /// Adds the place in the case to what a driver says of it.
    pub fn with_place(&self, why: &str) -> String {
        match &self.undeclared_call {
            Some(place) if why == NO_SUCH_METHOD => format!("{place}: {why}"),
            _ => why.to_owned(),
        }
    }
}
