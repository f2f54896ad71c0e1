//! Finds the structure of a function's arguments, from its signature and its examples.

use serde_json::Value;

use super::constraints::Constraints;
use super::fields::{FieldKind, Fields, ROOT, Spread};
use super::formula::{FieldId, Formula};

/// Equally long arrays may be records, such as `[from, to, weight]`, if they have at most this many
/// elements. Longer ones are always lists.
const WIDEST_RECORD: usize = 6;
/// The cells of a grid lie in two lists.
const DEPTH_OF_A_CELL: usize = 2;
/// Once this many cells have been seen, all of one character, every cell is taken to be a
/// character.
const FEWEST_CELLS: usize = 4;
/// The digits after the point of a real parameter whose examples are all whole.
const DEFAULT_FRACTION_DIGITS: usize = 2;

/// A parameter of a pasted function, as far as its source tells.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Parameter {
    /// The name by which the constraints refer to the parameter.
    pub name: String,
    /// How many lists lie around its values: 2 for `int[][]`.
    pub depth: usize,
    /// The type within those lists, if it is known.
    pub base: Option<BaseType>,
}

/// The type of a parameter, without the lists around it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BaseType {
    /// An integer of any width.
    Integer,
    /// A floating-point number.
    Real,
    /// `true` or `false`.
    Boolean,
    /// A string of one character.
    Character,
    /// A string of any length.
    Text,
    /// A linked list of integers, written as an array.
    LinkedList,
    /// A binary tree of integers, written as an array in level order.
    BinaryTree,
}

impl Parameter {
    fn untyped(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    fn is_written_as_array(&self) -> bool {
        self.depth > 0 || matches!(self.base, Some(BaseType::LinkedList | BaseType::BinaryTree))
    }
}

/// Makes a parameter of each line of the first input, if some line is a JSON array. The arrays get
/// the `list_names` in turn, if there is exactly one for each.
pub(crate) fn of_json_lines(inputs: &[&str], list_names: &[&str]) -> Option<Vec<Parameter>> {
    let input = inputs.first()?;
    let arrays = input.lines().filter(|line| line.starts_with('[')).count();
    if arrays == 0 {
        return None;
    }
    let mut unused_names = if list_names.len() == arrays { list_names } else { &[] };
    let mut parameters = Vec::new();
    for line in input.lines() {
        let name = if line.starts_with('[') { unused_names.split_off_first() } else { None };
        parameters.push(Parameter::untyped(name.unwrap_or(&"x")));
    }
    Some(parameters)
}

/// The fields of inputs that have one JSON value a line. The constraints only tell which arrays are
/// records. The error says why the inputs have no common structure.
pub(crate) fn structure(
    inputs: &[&str],
    parameters: &[Parameter],
    constraints: &Constraints,
) -> Result<Fields, String> {
    let mut calls = Vec::new();
    for input in inputs {
        calls.push(parse_arguments(input).map_err(|error| error.to_string())?);
    }
    let argument_count = calls.first().map_or(parameters.len(), Vec::len);
    if calls.iter().any(|call| call.len() != argument_count) {
        return Err("the cases have different numbers of arguments".to_owned());
    }

    let is_json = true;
    let mut builder = FieldBuilder { fields: Fields::new(calls.len(), is_json), constraints };
    for index in 0..argument_count {
        let unnamed = Parameter::untyped(&format!("argument{}", index + 1));
        let parameter = parameters.get(index).unwrap_or(&unnamed);
        let values: Vec<&Value> = calls.iter().map(|call| &call[index]).collect();
        let Some(id) = builder.add(ROOT, &values, parameter) else {
            return Err(format!("the values of `{}` are not of one known type", parameter.name));
        };
        builder.fields[id].name = Some(parameter.name.clone());
    }
    Ok(builder.fields)
}

fn parse_arguments(input: &str) -> serde_json::Result<Vec<Value>> {
    input.lines().map(serde_json::from_str).collect()
}

/// Each of its methods adds the field for one place, such as `edges[i]`, from all the values that
/// were seen there. It returns `None` if those are not of one known type.
struct FieldBuilder<'a> {
    fields: Fields,
    constraints: &'a Constraints,
}

impl FieldBuilder<'_> {
    /// The values decide the field's type. The declared type decides if there are none.
    fn add(&mut self, parent: FieldId, values: &[&Value], declared: &Parameter) -> Option<FieldId> {
        let is_array;
        let is_boolean;
        let is_string;
        if let Some(first) = values.first() {
            is_array = first.is_array();
            is_boolean = values.iter().all(|value| value.is_boolean());
            is_string = values.iter().all(|value| value.is_string());
        } else {
            is_array = declared.is_written_as_array();
            is_boolean = declared.base == Some(BaseType::Boolean);
            is_string = matches!(declared.base, Some(BaseType::Text | BaseType::Character));
        }
        if is_array {
            return self.add_array(parent, values, declared);
        }

        let texts: Vec<String> = values.iter().map(|value| unquoted_text(value)).collect();
        let words: Vec<&str> = texts.iter().map(String::as_str).collect();
        if is_boolean {
            Some(self.add_boolean(parent, &words))
        } else if is_string {
            Some(self.add_string(parent, &words, declared))
        } else if values.iter().all(|value| value.is_number()) {
            self.add_number(parent, &words, declared)
        } else {
            None
        }
    }

    fn add_boolean(&mut self, parent: FieldId, words: &[&str]) -> FieldId {
        let id = self.fields.add_text(parent, words);
        self.fields[id].facts.choices = vec!["false".to_owned(), "true".to_owned()];
        id
    }

    fn add_string(&mut self, parent: FieldId, words: &[&str], declared: &Parameter) -> FieldId {
        let id = self.fields.add_text(parent, words);
        let is_grid_cell = self.fields.depth(id) == DEPTH_OF_A_CELL
            && words.len() >= FEWEST_CELLS
            && words.iter().all(|word| word.len() == 1);
        if declared.base == Some(BaseType::Character) || is_grid_cell {
            self.fields[id].facts.exact = Some(Formula::Number(1));
        }
        id
    }

    fn add_number(
        &mut self,
        parent: FieldId,
        words: &[&str],
        declared: &Parameter,
    ) -> Option<FieldId> {
        let id = self.fields.add_words(parent, words);
        let field = &mut self.fields[id];
        // A number such as `1e9` is valid JSON, but is read as neither an integer nor a decimal.
        if field.kind == FieldKind::Text {
            return None;
        }
        if declared.base == Some(BaseType::Real) && field.is_integer() {
            field.kind = FieldKind::Real(DEFAULT_FRACTION_DIGITS);
        }
        Some(id)
    }

    /// Adds a record or a list, and the fields within it.
    fn add_array(
        &mut self,
        parent: FieldId,
        values: &[&Value],
        declared: &Parameter,
    ) -> Option<FieldId> {
        let mut arrays: Vec<&[Value]> = Vec::new();
        for value in values {
            arrays.push(value.as_array()?);
        }
        let spread = spread_of(&arrays, declared);
        let element = Parameter {
            name: format!("{}[i]", declared.name),
            depth: declared.depth.saturating_sub(1),
            base: if spread == Spread::Inline { declared.base } else { Some(BaseType::Integer) },
        };
        if spread == Spread::Inline
            && let Some(width) = self.record_width(&arrays, &declared.name)
        {
            return self.add_record(parent, &arrays, width, &element);
        }
        self.add_list(parent, &arrays, spread, &element)
    }

    /// The number of columns, if the constraints take the arrays at this place for records, and the
    /// arrays agree.
    fn record_width(&self, arrays: &[&[Value]], place: &str) -> Option<usize> {
        let seen_width = common_length(arrays);
        let width = self.constraints.record_width(place, seen_width)?;
        let arrays_agree = arrays.is_empty() || seen_width == Some(width);
        (arrays_agree && (1..=WIDEST_RECORD).contains(&width)).then_some(width)
    }

    fn add_record(
        &mut self,
        parent: FieldId,
        records: &[&[Value]],
        width: usize,
        element: &Parameter,
    ) -> Option<FieldId> {
        let id = self.fields.add(parent, FieldKind::Tuple, records.iter().map(|_| width as i128));
        for column in 0..width {
            let values: Vec<&Value> = records.iter().map(|record| &record[column]).collect();
            self.add(id, &values, element)?;
        }
        Some(id)
    }

    fn add_list(
        &mut self,
        parent: FieldId,
        arrays: &[&[Value]],
        spread: Spread,
        element: &Parameter,
    ) -> Option<FieldId> {
        let is_tree = spread == Spread::BinaryTree;
        let mut values: Vec<&Value> = Vec::new();
        let mut lengths = Vec::new();
        for array in arrays {
            let start = values.len();
            // In a tree, `null` stands for a missing child, and is no node.
            values.extend(array.iter().filter(|value| !(is_tree && value.is_null())));
            lengths.push((values.len() - start) as i128);
        }
        let list = self.fields.add(parent, FieldKind::List(spread), lengths);
        let element_id = self.add(list, &values, element)?;
        if is_tree && !self.fields[element_id].is_integer() {
            return None;
        }
        Some(list)
    }
}

/// Whether arrays stand for a linked list, a binary tree or plain arrays. With no declared type, a
/// `null` or the parameter's name tells.
fn spread_of(arrays: &[&[Value]], declared: &Parameter) -> Spread {
    let has_nulls = arrays.iter().any(|array| array.iter().any(Value::is_null));
    match declared.base {
        Some(BaseType::LinkedList) if declared.depth == 0 => Spread::LinkedList,
        Some(BaseType::BinaryTree) if declared.depth == 0 => Spread::BinaryTree,
        None if has_nulls || declared.name.starts_with("root") => Spread::BinaryTree,
        None if declared.name.starts_with("head") => Spread::LinkedList,
        _ => Spread::Inline,
    }
}

/// The length that all the arrays have, if there are any.
fn common_length(arrays: &[&[Value]]) -> Option<usize> {
    let length = arrays.first()?.len();
    arrays.iter().all(|array| array.len() == length).then_some(length)
}

/// The content of a string, or the JSON text of any other value.
fn unquoted_text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}
