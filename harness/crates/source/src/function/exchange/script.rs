//! Writes a driver's input for one case: the hidden data, the nodes, and a line for each call.

use harness_model::{CallPattern, CallTarget, ElementType, Signature};
use harness_statement::{AnswerForm, to_json_lines};
use serde_json::value::RawValue;

use super::bind::Binder;
use super::plan::{Plan, Reading, Step};
use super::unfit::Unfit;
use super::wire::node_lines;
use crate::languages::Typing;
use crate::outline::spelling::fold_name;

/// What every driver says of a call that it cannot find.
pub const NO_SUCH_METHOD: &str = "there is no such method";
/// In place of an argument, this stands for the result of the call before.
const LAST_RESULT: &str = "$";
/// In place of a method's name, this constructs the solution's class.
const CONSTRUCTOR: &str = "";

/// Where the driver goes after a call.
#[derive(Clone, Copy)]
enum Flow {
    Next,
    StopUnlessTrue,
    BackOneLine,
}

impl Flow {
    fn flag(self) -> &'static str {
        match self {
            Self::Next => "",
            Self::StopUnlessTrue => "w",
            Self::BackOneLine => "a",
        }
    }
}

/// Returns the driver's input for a case's `input`, and the plan by which to read its output.
pub fn write_script<'a>(
    target: &'a CallTarget,
    typing: Typing,
    answer_form: AnswerForm,
    input: &[u8],
    earlier_inputs: &[Vec<u8>],
) -> Result<(String, Plan<'a>), Unfit> {
    let mut writer = ScriptWriter {
        target,
        binder: Binder::new(target, typing, answer_form),
        call_lines: String::new(),
        steps: Vec::new(),
        is_series: matches!(target.pattern, CallPattern::Design | CallPattern::Iterator),
        undeclared_call: None,
    };
    for earlier in earlier_inputs {
        writer.add_case(earlier)?;
        writer.end_earlier_case()?;
    }
    writer.add_case(input)?;
    Ok(writer.finish())
}

struct ScriptWriter<'a> {
    target: &'a CallTarget,
    binder: Binder<'a>,
    call_lines: String,
    /// One step for each of those lines.
    steps: Vec<Step<'a>>,
    /// Whether the answer lists the results of all the calls.
    is_series: bool,
    /// The place of the first call of a method that the source does not declare.
    undeclared_call: Option<String>,
}

impl<'a> ScriptWriter<'a> {
    fn add_case(&mut self, input: &[u8]) -> Result<(), Unfit> {
        let lines = to_json_lines(input).map_err(Unfit::Unreadable)?;
        let values: Vec<&str> = lines.lines().collect();
        match (self.target.pattern, self.target.methods.as_slice()) {
            (CallPattern::Once, [method]) => self.add_once(method, &values, input),
            (CallPattern::RoundTrip, [encode, decode]) => {
                self.add_round_trip(encode, decode, &values)
            }
            (CallPattern::Iterator, [has_next, next]) => {
                self.add_iteration(has_next, next, &values)
            }
            _ => self.add_design(&values),
        }
    }

    /// Leaves the results of the calls so far unread, so that another case can follow them. That cannot be
    /// done if the driver is to stop or to keep hidden data, or if a result is read by its nodes' numbers.
    fn end_earlier_case(&mut self) -> Result<(), Unfit> {
        let can_be_followed = self.target.pattern != CallPattern::Iterator
            && !self.binder.has_hidden_data()
            && self.steps.iter().all(|step| step.reading.is_plain());
        if !can_be_followed {
            return Err(Unfit::Unsupported("its cases cannot share a process".to_owned()));
        }
        for step in &mut self.steps {
            step.reading = Reading::Unused;
        }
        self.binder.forget_structure();
        Ok(())
    }

    /// Calls the problem's one method. `values` are those of `input`.
    fn add_once(
        &mut self,
        method: &'a Signature,
        values: &[&str],
        input: &[u8],
    ) -> Result<(), Unfit> {
        self.add_construction(&[])?;
        let bound = self.binder.bind_case(method, values, input)?;
        self.is_series = bound.is_series;
        for call in bound.calls {
            self.add_call(method, &call.arguments, call.reading, Flow::Next);
        }
        Ok(())
    }

    /// Encodes the values, and decodes the result.
    fn add_round_trip(
        &mut self,
        encode: &'a Signature,
        decode: &'a Signature,
        values: &[&str],
    ) -> Result<(), Unfit> {
        self.add_construction(&[])?;
        let arguments = self.binder.bind_arguments(encode, values)?;
        if fold_name(&encode.name) == "serialize" {
            // A serialised value must stand by itself, so a new object decodes it.
            self.add_call(encode, &arguments, Reading::Serialised, Flow::Next);
            self.add_construction(&[])?;
        } else {
            // A code, such as a short URL, may be a key to a table that the object keeps.
            self.add_call(encode, &arguments, Reading::Unused, Flow::Next);
        }
        self.add_call(decode, &[LAST_RESULT.to_owned()], Reading::Result, Flow::Next);
        Ok(())
    }

    /// Constructs an iterator from the values, and calls `next` while `has_next` returns true.
    fn add_iteration(
        &mut self,
        has_next: &'a Signature,
        next: &'a Signature,
        values: &[&str],
    ) -> Result<(), Unfit> {
        self.add_construction(values)?;
        self.add_call(has_next, &[], Reading::Unused, Flow::StopUnlessTrue);
        self.add_call(next, &[], Reading::Result, Flow::BackOneLine);
        Ok(())
    }

    /// Adds the calls of a design problem. Its two values are the calls' names and their arguments,
    /// such as `["MinStack","push"]` and `[[],[1]]`. The first call is the constructor's.
    fn add_design(&mut self, values: &[&str]) -> Result<(), Unfit> {
        let malformed =
            || Unfit::BadCase("expected the calls and a list of arguments for each".to_owned());
        let [names, argument_lists] = values else { return Err(malformed()) };
        let names: Vec<String> = serde_json::from_str(names).map_err(|_| malformed())?;
        let argument_lists: Vec<Option<Vec<&RawValue>>> =
            serde_json::from_str(argument_lists).map_err(|_| malformed())?;
        if names.is_empty() || names.len() != argument_lists.len() {
            return Err(Unfit::BadCase(format!(
                "there are {} calls and {} lists of arguments",
                names.len(),
                argument_lists.len()
            )));
        }

        let methods = &self.target.methods;
        let folded_names: Vec<String> =
            methods.iter().map(|method| fold_name(&method.name)).collect();
        for (index, (name, arguments)) in names.iter().zip(argument_lists).enumerate() {
            let place = || format!("call {} (`{}`)", index + 1, name.escape_debug());
            let values: Vec<&str> = arguments.iter().flatten().map(|value| value.get()).collect();
            let folded = fold_name(name);
            let added = if index == 0 {
                self.add_construction(&values)
            } else if let Some(found) = folded_names.iter().position(|known| *known == folded) {
                self.add_declared_call(&methods[found], &values)
            } else {
                self.undeclared_call.get_or_insert_with(place);
                self.add_undeclared_call(name, &values)
            };
            added.map_err(|unfit| unfit.within(&place()))?;
        }
        Ok(())
    }

    fn add_declared_call(&mut self, method: &'a Signature, values: &[&str]) -> Result<(), Unfit> {
        let arguments = self.binder.bind_arguments(method, values)?;
        let is_void = method.result.element == ElementType::Nothing;
        let reading = if is_void { Reading::Null } else { Reading::Result };
        self.add_call(method, &arguments, reading, Flow::Next);
        Ok(())
    }

    /// Leaves it to the driver to find the method, which the class may inherit.
    fn add_undeclared_call(&mut self, name: &str, values: &[&str]) -> Result<(), Unfit> {
        // An empty name would construct the class, and a tab or a newline would break the line.
        if name.is_empty() || name.contains(char::is_control) {
            return Err(Unfit::BadCase(NO_SUCH_METHOD.to_owned()));
        }
        let step = Step { reading: Reading::Result, result_type: None };
        self.add_line(name, values, step, Flow::Next);
        Ok(())
    }

    /// Constructs the solution's class from these values. Free functions have no class to
    /// construct.
    fn add_construction(&mut self, values: &[&str]) -> Result<(), Unfit> {
        let constructors = &self.target.constructors;
        let fitting = constructors.iter().find(|constructor| constructor.takes(values.len()));
        let arguments = match fitting.or(constructors.first()) {
            Some(constructor) => self.binder.bind_arguments(constructor, values)?,
            None => values.iter().map(|&value| value.to_owned()).collect(),
        };
        if self.target.class.is_empty() {
            return Ok(());
        }
        // Only a design problem's answer has an entry for the constructor.
        let reading = match self.target.pattern {
            CallPattern::Design => Reading::Null,
            _ => Reading::Constructed,
        };
        self.add_line(CONSTRUCTOR, &arguments, Step { reading, result_type: None }, Flow::Next);
        Ok(())
    }

    fn add_call(
        &mut self,
        method: &'a Signature,
        arguments: &[String],
        reading: Reading,
        flow: Flow,
    ) {
        let step = Step { reading, result_type: Some(&method.result) };
        self.add_line(&method.symbol, arguments, step, flow);
    }

    /// Adds the line for one call: its name, its flags and its arguments, separated by tabs.
    fn add_line(&mut self, name: &str, arguments: &[impl AsRef<str>], step: Step<'a>, flow: Flow) {
        self.call_lines.push_str(name);
        self.call_lines.push('\t');
        self.call_lines.push_str(step.reading.flags());
        self.call_lines.push_str(flow.flag());
        for argument in arguments {
            self.call_lines.push('\t');
            self.call_lines.push_str(argument.as_ref());
        }
        self.call_lines.push('\n');
        self.steps.push(step);
    }

    /// Puts the hidden data and the nodes before the calls.
    fn finish(self) -> (String, Plan<'a>) {
        let nodes = node_lines(&self.binder.heap, &self.target.objects);
        let mut script = self.call_lines;
        script.insert_str(0, &format!("{}\n{nodes}", self.binder.hidden_data));
        let plan = Plan {
            target: self.target,
            answer_form: self.binder.answer_form,
            heap: self.binder.heap,
            steps: self.steps,
            is_series: self.is_series,
            undeclared_call: self.undeclared_call,
        };
        (script, plan)
    }
}
