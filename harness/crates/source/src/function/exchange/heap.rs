//! The nodes of a case's lists, trees and graphs. Each is known by its number, counted from 0.

use harness_model::ObjectKind;
use serde_json::Value;

use crate::function::classes::{FieldType, class_of};

/// What one field of a node holds.
#[derive(Clone, PartialEq)]
pub enum FieldValue {
    /// Anything but nodes, such as a node's `val`.
    Plain(Value),
    /// Another node, or none.
    Link(Option<usize>),
    Links(Vec<usize>),
}

#[derive(Clone, PartialEq)]
pub struct Node {
    pub kind: ObjectKind,
    /// In the order in which the node's class lists them.
    pub fields: Vec<FieldValue>,
}

/// The harness's copy of the objects that a driver holds.
#[derive(Clone, Default)]
pub struct Heap {
    /// A node's number is its index here.
    pub nodes: Vec<Node>,
}

impl Heap {
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    /// Adds a node with no links, and returns its number. `values` are those of its plain fields.
    pub fn add(&mut self, kind: ObjectKind, values: &[Value]) -> usize {
        let class = class_of(kind);
        let mut values = values.iter().cloned();
        let mut fields = Vec::with_capacity(class.fields.len());
        for field in class.fields {
            fields.push(match field.field_type {
                FieldType::Link => FieldValue::Link(None),
                FieldType::Links => FieldValue::Links(Vec::new()),
                _ => FieldValue::Plain(values.next().unwrap_or_default()),
            });
        }
        self.nodes.push(Node { kind, fields });
        self.nodes.len() - 1
    }

    pub fn kind(&self, node: usize) -> ObjectKind {
        self.nodes[node].kind
    }

    fn field_index(&self, node: usize, name: &str) -> Option<usize> {
        class_of(self.kind(node)).fields.iter().position(|field| field.name == name)
    }

    fn field(&self, node: usize, name: &str) -> Option<&FieldValue> {
        let index = self.field_index(node, name)?;
        Some(&self.nodes[node].fields[index])
    }

    /// The value of a plain field, or `null` if the node has no such field.
    pub fn value(&self, node: usize, name: &str) -> &Value {
        match self.field(node, name) {
            Some(FieldValue::Plain(value)) => value,
            _ => &Value::Null,
        }
    }

    /// The node that a field such as `next` leads to, if there is such a field and it leads
    /// anywhere.
    pub fn link(&self, node: usize, name: &str) -> Option<usize> {
        match self.field(node, name) {
            Some(FieldValue::Link(link)) => *link,
            _ => None,
        }
    }

    /// The nodes in a field such as `children`. There are none if the node has no such field.
    pub fn links(&self, node: usize, name: &str) -> &[usize] {
        match self.field(node, name) {
            Some(FieldValue::Links(links)) => links,
            _ => &[],
        }
    }

    /// Points a field of `node` at `other`, or adds `other` to the field if that is a list. It does
    /// nothing if the node has no such field.
    pub fn add_link(&mut self, node: usize, name: &str, other: usize) {
        let Some(index) = self.field_index(node, name) else { return };
        match &mut self.nodes[node].fields[index] {
            FieldValue::Links(links) => links.push(other),
            field => *field = FieldValue::Link(Some(other)),
        }
    }

    /// Whether links lead from `start` to any node that an earlier state of the heap already had.
    pub fn reaches_node_of(&self, start: usize, earlier: &Self) -> bool {
        let mut pending = vec![start];
        let mut is_seen = vec![false; self.len()];
        while let Some(node) = pending.pop() {
            if node < earlier.len() {
                return true;
            }
            if is_seen[node] {
                continue;
            }
            is_seen[node] = true;
            for field in &self.nodes[node].fields {
                match field {
                    FieldValue::Link(Some(other)) => pending.push(*other),
                    FieldValue::Links(others) => pending.extend(others),
                    FieldValue::Link(None) | FieldValue::Plain(_) => {}
                }
            }
        }
        false
    }

    /// Whether every node of an earlier state of the heap is still as it was.
    pub fn has_kept_nodes_of(&self, earlier: &Self) -> bool {
        self.nodes.starts_with(&earlier.nodes)
    }
}
