//! Nodes as they pass between the harness and a driver: as numbered rows of fields, in which
//! `{"@":3}` stands for node 3.

use std::fmt::Write;

use harness_model::ObjectKind;
use serde_json::Value;

use super::heap::{FieldValue, Heap, Node};
use crate::function::classes::{FieldType, class_of};

/// The key of the JSON object that stands for a node.
const NUMBER_KEY: &str = "@";
/// A row that a driver writes has the node's number and its class before the fields.
const CELLS_BEFORE_FIELDS: usize = 2;
const UNREADABLE_ROW: &str = "a node of the result has a value that JSON cannot hold";

/// The JSON that stands for a node, or `null` for none.
pub fn reference(node: Option<usize>) -> String {
    match node {
        Some(number) => format!("{{\"{NUMBER_KEY}\":{number}}}"),
        None => "null".to_owned(),
    }
}

/// The JSON array that stands for a list of nodes.
pub fn reference_list(nodes: &[usize]) -> String {
    let references: Vec<String> = nodes.iter().map(|&node| reference(Some(node))).collect();
    format!("[{}]", references.join(","))
}

/// The node that a value stands for, if it is a reference to one that the heap has.
pub fn referenced_node(heap: &Heap, value: &Value) -> Option<usize> {
    let number = value.get(NUMBER_KEY)?.as_u64()? as usize;
    if number < heap.len() { Some(number) } else { None }
}

/// The three lines of a driver's input that give the classes, each node's index among those
/// classes, and the fields of every node.
pub fn node_lines(heap: &Heap, classes: &[ObjectKind]) -> String {
    let descriptions: Vec<String> = classes.iter().map(|&kind| describe_class(kind)).collect();
    let class_indices: Value = heap.nodes.iter().map(|node| class_index(node, classes)).collect();
    let mut text = format!("{}\n{class_indices}\n", descriptions.join("\t"));

    let all_fields = heap.nodes.iter().flat_map(|node| &node.fields);
    for (index, field) in all_fields.enumerate() {
        if index > 0 {
            text.push('\t');
        }
        match field {
            // Writing to a string cannot fail.
            FieldValue::Plain(value) => _ = write!(text, "{value}"),
            FieldValue::Link(link) => text += &reference(*link),
            FieldValue::Links(links) => text += &reference_list(links),
        }
    }
    text + "\n"
}

/// A class's name and its fields, such as `ListNode val next`.
fn describe_class(kind: ObjectKind) -> String {
    let class = class_of(kind);
    let mut description = class.name.to_owned();
    for field in class.fields {
        description.push(' ');
        description.push_str(field.name);
    }
    description
}

/// Where a node's class is among `classes`. A driver knows a class only by its name.
fn class_index(node: &Node, classes: &[ObjectKind]) -> Option<usize> {
    let name = class_of(node.kind).name;
    classes.iter().position(|&kind| class_of(kind).name == name)
}

/// Takes in the nodes that a driver has written after a call, both new and changed ones. `rows` is
/// `[[number,"Class",field,…],…]`. The error says what is wrong with the solution's result.
pub fn update_heap(heap: &mut Heap, rows: &str, classes: &[ObjectKind]) -> Result<(), String> {
    let rows: Vec<Vec<Value>> = serde_json::from_str(rows).map_err(|_| UNREADABLE_ROW)?;

    // A row may refer to a new node whose own row comes later, so room is made for all of them
    // first.
    let numbers = rows.iter().filter_map(|row| node_number(row));
    let new_count = numbers.filter(|&number| number >= heap.len()).count();
    // The kind does not matter, since each placeholder is replaced below.
    let placeholder = Node { kind: ObjectKind::Iterator, fields: Vec::new() };
    heap.nodes.resize(heap.len() + new_count, placeholder);

    for row in &rows {
        let number = node_number(row).filter(|&number| number < heap.len());
        let number = number.ok_or(UNREADABLE_ROW)?;
        heap.nodes[number] = read_node(heap, row, classes)?;
    }
    Ok(())
}

fn node_number(row: &[Value]) -> Option<usize> {
    Some(row.first()?.as_u64()? as usize)
}

fn read_node(heap: &Heap, row: &[Value], classes: &[ObjectKind]) -> Result<Node, String> {
    let class_name = row.get(1).ok_or(UNREADABLE_ROW)?;
    let kind = classes.iter().find(|&&kind| class_name == class_of(kind).name);
    let kind = *kind.ok_or(UNREADABLE_ROW)?;

    let mut fields = Vec::new();
    for (index, field) in class_of(kind).fields.iter().enumerate() {
        let cell = row.get(CELLS_BEFORE_FIELDS + index).unwrap_or(&Value::Null);
        let Some(value) = read_field(heap, cell, field.field_type) else {
            return Err(format!("a node's `{}` holds something that is not a node", field.name));
        };
        fields.push(value);
    }
    Ok(Node { kind, fields })
}

/// Returns `None` if a field that is meant for nodes holds something else.
fn read_field(heap: &Heap, cell: &Value, field_type: FieldType) -> Option<FieldValue> {
    let value = match field_type {
        FieldType::Link if cell.is_null() => FieldValue::Link(None),
        FieldType::Link => FieldValue::Link(Some(referenced_node(heap, cell)?)),
        FieldType::Links if cell.is_null() => FieldValue::Links(Vec::new()),
        FieldType::Links => {
            let links = cell.as_array()?.iter().map(|link| referenced_node(heap, link));
            FieldValue::Links(links.collect::<Option<_>>()?)
        }
        _ => FieldValue::Plain(cell.clone()),
    };
    Some(value)
}
