//! What a problem's stored cases tell about the function that they call.

use std::cell::OnceCell;
use std::io::Read;
use std::path::Path;

use harness_base::disk::open_without_waiting;
use harness_base::text::{Decoded, LARGEST_HELD};
use harness_model::{Case, Data};
use harness_statement::{AnswerForm, argument_names, is_call, to_json_lines};

/// Arguments, and the calls of a design problem, are looked for in this much of each input.
const SEARCHED_BYTES: u64 = 4 << 20;
/// This much of an input shows its form.
const FORM_BYTES: u64 = 512;
/// The form of the answers is read from this many of them.
const SAMPLED_ANSWERS: usize = 8;
/// This much of an answer shows its form.
const ANSWER_BYTES: u64 = 256;

/// A problem's cases. Their files are read only when [`facts`](Self::facts) is first called, since
/// most sources are plainly whole programs and never need them.
pub struct Examples<'a> {
    pub cases: &'a [Case],
    form: OnceCell<InputForm>,
    facts: OnceCell<ExampleFacts>,
}

impl<'a> Examples<'a> {
    pub fn new(cases: &'a [Case]) -> Self {
        Self { cases, form: OnceCell::new(), facts: OnceCell::new() }
    }

    pub fn facts(&self) -> &ExampleFacts {
        self.facts.get_or_init(|| ExampleFacts::of(self.cases))
    }

    /// What the inputs look like. This reads little, since it is asked for nearly every problem.
    pub fn form(&self) -> InputForm {
        *self.form.get_or_init(|| {
            // A statement's examples are held as text, and may come after stored cases in another form.
            let mut texts = self.cases.iter().filter_map(|case| case.input.text()).peekable();
            if texts.peek().is_some() && texts.all(is_call) {
                return InputForm::Calls;
            }
            let start = self.cases.first().and_then(|case| start_of(&case.input, FORM_BYTES));
            InputForm::of(&start.unwrap_or_default())
        })
    }
}

/// How a problem's inputs are written.
#[derive(Clone, Copy, PartialEq)]
pub enum InputForm {
    /// As a statement writes a call: `nums = [1,2], k = 3`, or the calls of a design problem.
    Calls,
    /// With an array or a quoted string on a line, as LeetCode stores a call's arguments.
    Arrays,
    /// With one number or the like on each line, which a function or a program could take.
    Values,
    /// In a way that only a program could take, such as `1 2`.
    Text,
}

impl InputForm {
    fn of(start: &str) -> Self {
        let lines = start.lines().map(str::trim);
        if is_call(start) {
            Self::Calls
        } else if lines.clone().any(|line| line.starts_with(['[', '"', '\''])) {
            Self::Arrays
        } else if lines.clone().any(|line| line.contains(' ') && !line.contains([',', '{'])) {
            Self::Text
        } else {
            Self::Values
        }
    }
}

/// What the cases show of the call. The facts about arguments come from one input, usually the
/// first.
pub struct ExampleFacts {
    /// The names of the arguments, if the input gives them.
    pub argument_names: Vec<String>,
    /// How many arguments the input has, if it can be read as arguments.
    pub argument_count: Option<usize>,
    /// The calls in each input of a design problem. The list ends at the first input of another
    /// kind.
    pub designs: Vec<DesignCalls>,
    pub answer_form: AnswerForm,
    /// Whether one of the first few answers has a number with a decimal point.
    pub has_real_answers: bool,
}

/// The array of names that an input of a design problem begins with, such as
/// `["MinStack","push","pop"]`.
pub struct DesignCalls {
    pub class: String,
    pub methods: Vec<String>,
}

impl ExampleFacts {
    /// Reads the cases' files, as far as that is needed.
    pub fn of(cases: &[Case]) -> Self {
        let input = sample_input(cases).unwrap_or_default();
        let argument_count = match to_json_lines(input.as_bytes()) {
            Ok(values) if !values.is_empty() => Some(values.lines().count()),
            _ => None,
        };
        Self {
            argument_names: if is_call(&input) { argument_names(&input) } else { Vec::new() },
            argument_count,
            designs: input_starts(cases).map_while(|input| design_calls(&input)).collect(),
            answer_form: answer_form(cases),
            has_real_answers: answer_starts(cases).any(|answer| has_decimal_point(&answer)),
        }
    }

    /// The class that the first input constructs, if this is a design problem.
    pub fn design_class(&self) -> Option<&str> {
        Some(&self.designs.first()?.class)
    }
}

/// The start of each input, up to the first that is not stored or cannot be read.
fn input_starts(cases: &[Case]) -> impl Iterator<Item = String> {
    cases.iter().map_while(|case| start_of(&case.input, SEARCHED_BYTES))
}

/// The input whose arguments are counted, which is usually the first. If that is longer than
/// [`SEARCHED_BYTES`] and has an array or a string that may have been cut short, the first shorter
/// input is taken. If there is none, the first input is read again with a larger limit.
fn sample_input(cases: &[Case]) -> Option<String> {
    let is_whole = |input: &str| (input.len() as u64) < SEARCHED_BYTES;
    let first = input_starts(cases).next()?;
    if is_whole(&first) || !first.contains(['[', '"']) {
        return Some(first);
    }
    match input_starts(cases).find(|input| is_whole(input)) {
        Some(smaller) => Some(smaller),
        None => start_of(&cases[0].input, LARGEST_HELD.0),
    }
}

/// At most this many bytes of stored data, with plain spaces in place of no-break ones. Returns
/// `None` for data that is yet to be generated, or that cannot be read.
fn start_of(data: &Data, most_bytes: u64) -> Option<String> {
    let start = match data {
        Data::File(path) => start_of_file(path, most_bytes)?,
        Data::Text { text, .. } => text.bytes().take(most_bytes as usize).collect(),
        Data::FromSpec { .. } | Data::FromGenerator { .. } => return None,
    };
    Some(String::from_utf8_lossy(&start).replace('\u{a0}', " "))
}

/// Returns `None` unless this is a regular file that can be opened.
fn start_of_file(path: &Path, most_bytes: u64) -> Option<Vec<u8>> {
    let file = open_without_waiting(path).ok()?;
    if !file.metadata().ok()?.is_file() {
        return None;
    }
    let mut start = Vec::new();
    // After an error, what has been read so far will do.
    _ = Decoded::new(file).take(most_bytes).read_to_end(&mut start);
    Some(start)
}

/// The calls in an input of a design problem: an array of names, the first with a capital letter,
/// which is followed by an array of arrays. Returns `None` for any other input.
fn design_calls(input: &str) -> Option<DesignCalls> {
    let json = input[input.find('[')?..].replace('\'', "\"");
    let mut values = serde_json::Deserializer::from_str(&json).into_iter::<Vec<String>>();
    let mut names = values.next()?.ok()?.into_iter();
    let class = names.next()?;

    let (_, in_next_array) = json[values.byte_offset()..].split_once('[')?;
    let has_argument_lists = in_next_array.trim_start().starts_with('[');
    if !has_argument_lists || !class.starts_with(char::is_uppercase) {
        return None;
    }
    Some(DesignCalls { class, methods: names.collect() })
}

/// The form of the first few answers. Where they differ, the greatest in the order of
/// [`AnswerForm`] counts.
fn answer_form(cases: &[Case]) -> AnswerForm {
    answer_starts(cases).map(|start| AnswerForm::of(&start)).max().unwrap_or(AnswerForm::Unknown)
}

/// The start of each of the first few answers.
fn answer_starts(cases: &[Case]) -> impl Iterator<Item = String> {
    let answers = cases.iter().filter_map(|case| case.answer.as_ref()).take(SAMPLED_ANSWERS);
    answers.filter_map(|answer| start_of(answer, ANSWER_BYTES))
}

/// Whether an answer has a point before a digit, outside its strings.
fn has_decimal_point(answer: &str) -> bool {
    let outside_strings = answer.split(['"', '\'']).step_by(2);
    let mut after_points = outside_strings.flat_map(|text| text.split('.').skip(1));
    after_points.any(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}
