//! What a problem's stored cases tell about the function that they call.

use std::fs::File;
use std::io::Read;

use harness_base::text::{Decoded, LARGEST_HELD};
use harness_model::{Case, Data};
use harness_statement::{AnswerForm, argument_names, form_of, is_call, one_per_line};

/// The calls of a design problem are looked for in this much of each input.
const SEARCHED_BYTES: u64 = 4 << 20;
/// The form of the answers is read from this much of this many.
const ANSWER_BYTES: u64 = 256;
const ANSWERS: usize = 8;

pub struct ExampleFacts {
    /// The names of the first input's arguments, if it gives them.
    pub names: Vec<String>,
    /// How many arguments that input has, if it can be read as arguments.
    pub count: Option<usize>,
    /// Whether it is written as a statement writes a call.
    pub is_call: bool,
    /// The array of names that each input of a design problem begins with: the class, then its
    /// methods. The list ends at the first input that does not begin with such an array.
    pub calls: Vec<Vec<String>>,
    pub answer_form: AnswerForm,
}

impl ExampleFacts {
    pub fn of(cases: &[Case]) -> Self {
        let inputs = || cases.iter().map_while(|case| start_of(&case.input, SEARCHED_BYTES));
        let mut first = inputs().next().unwrap_or_default();
        // Arguments that are cut short cannot be counted.
        let is_whole = |input: &String| (input.len() as u64) < SEARCHED_BYTES;
        if !is_whole(&first) && first.contains(['[', '"']) {
            let whole =
                inputs().find(is_whole).or_else(|| start_of(&cases[0].input, LARGEST_HELD.0));
            first = whole.unwrap_or_default();
        }
        let values = one_per_line(first.as_bytes()).ok().filter(|values| !values.is_empty());
        let is_call = is_call(&first);
        Self {
            names: if is_call { argument_names(&first) } else { Vec::new() },
            count: values.map(|values| values.lines().count()),
            is_call,
            calls: inputs().map_while(|input| calls_in(&input)).collect(),
            answer_form: answer_form(cases),
        }
    }
}

fn start_of(data: &Data, most: u64) -> Option<String> {
    let mut start = Vec::new();
    match data {
        Data::File(path) => {
            let file = harness_base::disk::open_without_waiting(path).ok();
            let file = file.filter(|file: &File| file.metadata().is_ok_and(|it| it.is_file()))?;
            _ = Decoded::new(file).ok()?.take(most).read_to_end(&mut start)
        }
        Data::Text { text, .. } => start.extend(text.bytes().take(most as usize)),
        Data::FromSpec { .. } | Data::FromGenerator { .. } => return None,
    }
    Some(String::from_utf8_lossy(&start).replace('\u{a0}', " "))
}

fn calls_in(input: &str) -> Option<Vec<String>> {
    let input = input[input.find('[')?..].replace('\'', "\"");
    let mut values = serde_json::Deserializer::from_str(&input).into_iter::<Vec<String>>();
    let names = values.next()?.ok()?;
    let rest = &input[values.byte_offset()..];
    let has_arguments = rest.split_once('[')?.1.trim_start().starts_with('[');
    (has_arguments && names.first()?.starts_with(char::is_uppercase)).then_some(names)
}

fn answer_form(cases: &[Case]) -> AnswerForm {
    let answers = cases.iter().filter_map(|case| case.answer.as_ref()).take(ANSWERS);
    let starts = answers.filter_map(|answer| start_of(answer, ANSWER_BYTES));
    starts.map(|start| form_of(&start)).max().unwrap_or(AnswerForm::Unknown)
}
