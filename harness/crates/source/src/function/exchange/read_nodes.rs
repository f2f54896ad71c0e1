//! Makes nodes from the notations that LeetCode has for them. An error says what is wrong with the
//! notation.
//!
//! Most notations are arrays in which `null` is no node. Their nodes are added first, in order, as
//! a list of `Option<usize>`, and are then linked.

use std::collections::VecDeque;

use harness_model::ObjectKind;
use serde_json::Value;

use super::heap::Heap;
use super::unfit::expected;
use crate::function::classes::{QUADRANTS, SIDES, class_of};

const NO_PARENT: &str = "the tree has a value with no parent";

/// A place in a tree that the next item of its notation fills.
enum Slot {
    Root,
    Child { parent: usize, field: &'static str },
}

impl Heap {
    /// Adds the nodes of one list, tree or the like. Returns the first, or `None` if it is empty.
    pub fn read_structure(
        &mut self,
        kind: ObjectKind,
        notation: &Value,
    ) -> Result<Option<usize>, String> {
        match kind {
            ObjectKind::NestedInteger => self.read_nested_integer(notation).map(Some),
            ObjectKind::Graph => self.read_graph(as_array(notation)?),
            ObjectKind::Employee | ObjectKind::Interval => {
                self.read_record(kind, notation).map(Some)
            }
            _ => self.read_list_or_tree(kind, as_array(notation)?),
        }
    }

    fn read_list_or_tree(
        &mut self,
        kind: ObjectKind,
        items: &[Value],
    ) -> Result<Option<usize>, String> {
        use ObjectKind::*;
        let mut nodes = Vec::with_capacity(items.len());
        for item in items {
            nodes.push(self.add_item(kind, item)?);
        }
        match kind {
            List | RandomList | DoublyLinkedList | CircularList | MultilevelList => {
                self.link_list(kind, &nodes)?;
            }
            Tree | PlainTree | NextTree | ParentTree | RandomTree | RandomTreeCopy => {
                self.link_tree(&nodes, &SIDES)?;
            }
            QuadTree => self.link_tree(&nodes, &QUADRANTS)?,
            NaryTree => self.link_nary_tree(&nodes)?,
            _ => {}
        }
        if has_random_links(kind) {
            self.link_random(&nodes, items)?;
        }
        Ok(nodes.first().copied().flatten())
    }

    /// Adds the node for one item of a notation, with no links yet. The item `null` is no node.
    fn add_item(&mut self, kind: ObjectKind, item: &Value) -> Result<Option<usize>, String> {
        if item.is_null() {
            return Ok(None);
        }
        let values = if kind == ObjectKind::QuadTree {
            let [is_leaf, value] = as_pair(item)?;
            // The class has `val` before `isLeaf`, unlike the notation.
            vec![is_set(value).into(), is_set(is_leaf).into()]
        } else if has_random_links(kind) {
            let [value, _random_index] = as_pair(item)?;
            vec![value.clone()]
        } else if item.is_array() {
            return Err(expected("a node's value", &item.to_string()));
        } else {
            vec![item.clone()]
        };
        Ok(Some(self.add(kind, &values)))
    }

    /// Links each node to the next, and back where the class has `prev`.
    ///
    /// Only a multilevel list may have `null`s. The first `null` ends a level. After `k` of them in a
    /// row, the next level hangs from the `k`th node of that level. In `[1,2,null,null,3]`, 3 is the
    /// child of 2.
    fn link_list(&mut self, kind: ObjectKind, nodes: &[Option<usize>]) -> Result<(), String> {
        let mut level: Vec<usize> = Vec::new();
        let mut null_count = 0;
        for &node in nodes {
            let Some(node) = node else {
                if kind != ObjectKind::MultilevelList {
                    return Err(expected("a node's value", "null"));
                }
                null_count += 1;
                continue;
            };
            if null_count > 0 {
                let parent =
                    *level.get(null_count - 1).ok_or("the list has a level with no parent")?;
                self.add_link(parent, "child", node);
                level.clear();
                null_count = 0;
            } else if let Some(&last) = level.last() {
                self.add_link(last, "next", node);
                self.add_link(node, "prev", last);
            }
            level.push(node);
        }
        if kind == ObjectKind::CircularList
            && let Some(&last) = level.last()
        {
            self.add_link(last, "next", level[0]);
        }
        Ok(())
    }

    /// Links nodes that are in level order, such as `[1,null,2]`. Each node has these fields for
    /// its children.
    fn link_tree(
        &mut self,
        nodes: &[Option<usize>],
        child_fields: &[&'static str],
    ) -> Result<(), String> {
        let mut open_slots = VecDeque::from([Slot::Root]);
        for &node in nodes {
            let slot = open_slots.pop_front();
            let Some(node) = node else { continue };
            if let Slot::Child { parent, field } = slot.ok_or(NO_PARENT)? {
                self.add_link(parent, field, node);
                self.add_link(node, "parent", parent);
            }
            for &field in child_fields {
                open_slots.push_back(Slot::Child { parent: node, field });
            }
        }
        Ok(())
    }

    /// Links nodes that are in level order with a `null` before the children of each node. In
    /// `[1,null,2,3,null,4]`, 2 and 3 are the children of 1, and 4 is the child of 2.
    fn link_nary_tree(&mut self, nodes: &[Option<usize>]) -> Result<(), String> {
        let mut later_parents = VecDeque::new();
        let mut parent = None;
        for (index, &node) in nodes.iter().enumerate() {
            let Some(node) = node else {
                parent = later_parents.pop_front();
                continue;
            };
            if index > 0 {
                self.add_link(parent.ok_or(NO_PARENT)?, "children", node);
            }
            later_parents.push_back(node);
        }
        Ok(())
    }

    /// Sets each node's `random`. Its item is `[value, index]`, with an index into `nodes` or
    /// `null`.
    fn link_random(&mut self, nodes: &[Option<usize>], items: &[Value]) -> Result<(), String> {
        for (&node, item) in nodes.iter().zip(items) {
            let Some(node) = node else { continue };
            let index = &item[1];
            if index.is_null() {
                continue;
            }
            let Some(&Some(other)) = index.as_u64().and_then(|index| nodes.get(index as usize))
            else {
                return Err(expected("a node's index", &index.to_string()));
            };
            self.add_link(node, "random", other);
        }
        Ok(())
    }

    /// Reads a graph from each node's list of neighbours. The nodes have the values 1, 2 and so on.
    fn read_graph(&mut self, neighbour_lists: &[Value]) -> Result<Option<usize>, String> {
        let mut nodes = Vec::with_capacity(neighbour_lists.len());
        for value in 1..=neighbour_lists.len() {
            nodes.push(self.add(ObjectKind::Graph, &[value.into()]));
        }
        let node_with_value = |value: &Value| {
            let index = (value.as_u64()? as usize).checked_sub(1)?;
            nodes.get(index).copied()
        };
        for (&node, neighbours) in nodes.iter().zip(neighbour_lists) {
            for value in as_array(neighbours)? {
                let Some(neighbour) = node_with_value(value) else {
                    return Err(expected("a node's value", &value.to_string()));
                };
                self.add_link(node, "neighbors", neighbour);
            }
        }
        Ok(nodes.first().copied())
    }

    /// Reads an object with no links from an array of its fields, such as `[1,3]` for an
    /// `Interval`.
    fn read_record(&mut self, kind: ObjectKind, notation: &Value) -> Result<usize, String> {
        let class = class_of(kind);
        let values = as_array(notation)?;
        if values.len() != class.fields.len() {
            let wanted = format!("the fields of an `{}`", class.name);
            return Err(expected(&wanted, &notation.to_string()));
        }
        Ok(self.add(kind, values))
    }

    /// Reads an integer, or an array of nested integers. The items get their numbers before their
    /// list does, because C++ copies them into it.
    fn read_nested_integer(&mut self, notation: &Value) -> Result<usize, String> {
        // The plain fields are `isNumber` and `number`.
        if notation.is_i64() {
            return Ok(self.add(ObjectKind::NestedInteger, &[true.into(), notation.clone()]));
        }
        let mut items = Vec::new();
        for item in as_array(notation)? {
            items.push(self.read_nested_integer(item)?);
        }
        let list = self.add(ObjectKind::NestedInteger, &[false.into(), 0.into()]);
        for item in items {
            self.add_link(list, "items", item);
        }
        Ok(list)
    }
}

/// Whether a flag of a quad tree is set. It may be written as a number or as a boolean.
pub fn is_set(flag: &Value) -> bool {
    *flag == 1 || *flag == true
}

fn has_random_links(kind: ObjectKind) -> bool {
    matches!(kind, ObjectKind::RandomList | ObjectKind::RandomTree | ObjectKind::RandomTreeCopy)
}

fn as_array(value: &Value) -> Result<&[Value], String> {
    match value {
        Value::Array(items) => Ok(items),
        _ => Err(expected("an array", &value.to_string())),
    }
}

fn as_pair(value: &Value) -> Result<[&Value; 2], String> {
    match value.as_array().map(Vec::as_slice) {
        Some([first, second]) => Ok([first, second]),
        _ => Err(expected("a pair", &value.to_string())),
    }
}
