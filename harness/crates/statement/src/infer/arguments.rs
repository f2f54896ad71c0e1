//! Finds the structure of a function's arguments, from its signature and its examples.

use serde_json::Value;

use super::fields::{FieldKind, Fields, ROOT, Spread};
use super::formula::FieldId;

/// Rows that are all this short, and equally long, may be records such as `[from, to, weight]`.
const WIDEST_RECORD: usize = 6;

/// A parameter of a pasted function, as far as its source tells.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Parameter {
    pub name: String,
    /// How many lists lie around its values.
    pub depth: usize,
    pub base: Option<BaseType>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BaseType {
    Integer,
    Real,
    Boolean,
    Character,
    Text,
    LinkedList,
    BinaryTree,
}

/// Says whether the arrays at a place such as `edges[i]` are records, and how wide. It is given
/// their common length, if they have one.
pub type RecordWidth<'a> = &'a dyn Fn(&str, Option<usize>) -> Option<usize>;

/// The parameters that plain inputs stand for, if some line is an array. The arrays get these names,
/// if there is one for each.
pub fn of_json_lines(inputs: &[&str], names: &[&str]) -> Option<Vec<Parameter>> {
    let are_arrays = Vec::from_iter(inputs.first()?.lines().map(|line| line.starts_with('[')));
    let arrays = are_arrays.iter().filter(|&&is_array| is_array).count();
    let mut names = names.iter().filter(|_| names.len() == arrays);
    let parameter = |is_array: bool| {
        let name = if is_array { names.next().copied() } else { None };
        Parameter { name: name.unwrap_or("x").to_owned(), ..Parameter::default() }
    };
    (arrays > 0).then(|| are_arrays.into_iter().map(parameter).collect())
}

/// Each input has one JSON value a line. The error says why they have no common structure.
pub fn structure(
    inputs: &[&str],
    parameters: &[Parameter],
    record_width: RecordWidth<'_>,
) -> Result<Fields, String> {
    let parse =
        |input: &&str| input.lines().map(serde_json::from_str).collect::<Result<Vec<Value>, _>>();
    let calls: Vec<Vec<Value>> =
        inputs.iter().map(parse).collect::<Result<_, _>>().map_err(|error| error.to_string())?;
    let count = calls.first().map_or(parameters.len(), Vec::len);
    if calls.iter().any(|call| call.len() != count) {
        return Err("the cases have different numbers of arguments".to_owned());
    }
    let mut builder = ArgumentFields { fields: Fields::new(calls.len(), true), record_width };
    for index in 0..count {
        let unnamed = Parameter { name: format!("argument{}", index + 1), ..Parameter::default() };
        let parameter = parameters.get(index).unwrap_or(&unnamed);
        let values: Vec<&Value> = calls.iter().map(|call| &call[index]).collect();
        let id = builder.add(ROOT, &values, parameter).ok_or_else(|| {
            format!("the values of `{}` are not of one known type", parameter.name)
        })?;
        builder.fields[id].name = Some(parameter.name.clone());
    }
    Ok(builder.fields)
}

struct ArgumentFields<'a> {
    fields: Fields,
    record_width: RecordWidth<'a>,
}

impl ArgumentFields<'_> {
    fn add(&mut self, parent: FieldId, values: &[&Value], declared: &Parameter) -> Option<FieldId> {
        let is_nodes = matches!(declared.base, Some(BaseType::LinkedList | BaseType::BinaryTree));
        if values.first().map_or(declared.depth > 0 || is_nodes, |value| value.is_array()) {
            let arrays: Vec<&Vec<Value>> =
                values.iter().map(|value| value.as_array()).collect::<Option<_>>()?;
            return self.arrays(parent, &arrays, declared);
        }
        let is_all = |test: fn(&Value) -> bool, bases: &[BaseType]| {
            values.iter().all(|value| test(value))
                && (!values.is_empty() || declared.base.is_some_and(|base| bases.contains(&base)))
        };
        let texts: Vec<String> = values
            .iter()
            .map(|value| value.as_str().map_or_else(|| value.to_string(), str::to_owned))
            .collect();
        let words: Vec<&str> = texts.iter().map(String::as_str).collect();
        if is_all(Value::is_boolean, &[BaseType::Boolean]) {
            let id = self.fields.add_text(parent, &words);
            self.fields[id].facts.options = vec!["false".to_owned(), "true".to_owned()];
            Some(id)
        } else if is_all(Value::is_string, &[BaseType::Text, BaseType::Character]) {
            let id = self.fields.add_text(parent, &words);
            let is_cell = self.fields.depth(id) == 2
                && words.len() > 3
                && words.iter().all(|word| word.len() == 1);
            if declared.base == Some(BaseType::Character) || is_cell {
                self.fields[id].facts.equals = Some(super::formula::Formula::Number(1));
            }
            Some(id)
        } else {
            values.iter().all(|value| value.is_number()).then_some(())?;
            let id = self.fields.add_words(parent, &words);
            if declared.base == Some(BaseType::Real) && self.fields[id].is_integer() {
                self.fields[id].kind = FieldKind::Real(2);
            }
            Some(id).filter(|&id| !self.fields[id].has_length())
        }
    }

    fn arrays(
        &mut self,
        parent: FieldId,
        arrays: &[&Vec<Value>],
        declared: &Parameter,
    ) -> Option<FieldId> {
        let has_nulls = arrays.iter().copied().flatten().any(Value::is_null);
        let spread = match declared.base.filter(|_| declared.depth == 0) {
            Some(BaseType::LinkedList) => Spread::LinkedList,
            Some(BaseType::BinaryTree) => Spread::BinaryTree,
            None if declared.base.is_none() && (has_nulls || declared.name.starts_with("root")) => {
                Spread::BinaryTree
            }
            None if declared.base.is_none() && declared.name.starts_with("head") => {
                Spread::LinkedList
            }
            _ => Spread::Inline,
        };
        let inner = Parameter {
            name: format!("{}[i]", declared.name),
            depth: declared.depth.saturating_sub(1),
            base: if spread == Spread::Inline { declared.base } else { Some(BaseType::Integer) },
        };
        let width = arrays
            .first()
            .map(|array| array.len())
            .filter(|&width| arrays.iter().all(|array| array.len() == width));
        let record = (self.record_width)(&declared.name, width).filter(|&record| {
            spread == Spread::Inline
                && (1..=WIDEST_RECORD).contains(&record)
                && (arrays.is_empty() || width == Some(record))
        });
        if let Some(width) = record {
            let id =
                self.fields.add(parent, FieldKind::Tuple, arrays.iter().map(|_| width as i128));
            for column in 0..width {
                self.add(id, &Vec::from_iter(arrays.iter().map(|array| &array[column])), &inner)?;
            }
            return Some(id);
        }
        let is_kept = |value: &&Value| spread != Spread::BinaryTree || !value.is_null();
        let elements: Vec<&Value> = arrays.iter().copied().flatten().filter(is_kept).collect();
        let lengths: Vec<i128> =
            arrays.iter().map(|array| array.iter().filter(is_kept).count() as i128).collect();
        let is_tree = spread == Spread::BinaryTree;
        let id = self.fields.add(parent, FieldKind::List(spread), lengths);
        self.add(id, &elements, &inner)
            .filter(|&element| !is_tree || self.fields[element].is_integer())
            .map(|_| id)
    }
}
