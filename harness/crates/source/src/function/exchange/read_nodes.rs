//! Makes nodes from the notations that LeetCode has for them.

use std::collections::VecDeque;

use harness_model::ObjectKind;
use serde_json::Value;

use super::fit::expected;
use super::heap::Heap;
use crate::function::classes::class_of;

pub const QUADRANTS: [&str; 4] = ["topLeft", "topRight", "bottomLeft", "bottomRight"];
pub const SIDES: [&str; 2] = ["left", "right"];
const NO_PARENT: &str = "the tree has a value with no parent";

type Built<T> = Result<T, String>;

fn array(value: &Value) -> Built<&[Value]> {
    value.as_array().map(Vec::as_slice).ok_or_else(|| expected("an array", &value.to_string()))
}

impl Heap {
    /// Returns the first node, or `None` for an empty structure.
    pub fn read(&mut self, kind: ObjectKind, value: &Value) -> Built<Option<usize>> {
        use ObjectKind::*;
        if kind == NestedInteger {
            return self.nested_integer(value).map(Some);
        }
        let items = array(value)?;
        let nodes = match kind {
            Graph => self.graph(items)?,
            Employee | Interval if items.len() == class_of(kind).fields.len() => {
                vec![Some(self.add(kind, items))]
            }
            Employee | Interval => {
                return Err(expected(
                    &format!("the fields of an `{}`", class_of(kind).name),
                    &value.to_string(),
                ));
            }
            _ => items.iter().map(|item| self.node(kind, item)).collect::<Built<_>>()?,
        };
        match kind {
            List | RandomList | DoublyLinkedList | CircularList | MultilevelList => {
                self.join_list(kind, &nodes)?
            }
            Tree | PlainTree | NextTree | ParentTree | RandomTree | RandomTreeCopy => {
                self.join_tree(&nodes, &SIDES)?
            }
            QuadTree => self.join_tree(&nodes, &QUADRANTS)?,
            NaryTree => self.join_groups(&nodes)?,
            _ => {}
        }
        if matches!(kind, RandomList | RandomTree | RandomTreeCopy) {
            for (node, item) in nodes.iter().zip(items).filter(|(_, item)| !item[1].is_null()) {
                let other = item[1].as_u64().and_then(|index| *nodes.get(index as usize)?);
                let (node, other) = node
                    .zip(other)
                    .ok_or_else(|| expected("a node's index", &item[1].to_string()))?;
                self.join(node, "random", other);
            }
        }
        Ok(nodes.first().copied().flatten())
    }

    fn node(&mut self, kind: ObjectKind, item: &Value) -> Built<Option<usize>> {
        use ObjectKind::*;
        let is_set = |value: &Value| Value::from(*value == 1 || *value == true);
        let values = match (kind, item.as_array().map(Vec::as_slice)) {
            _ if item.is_null() => return Ok(None),
            (QuadTree, Some([is_leaf, value])) => vec![is_set(value), is_set(is_leaf)],
            (RandomList | RandomTree | RandomTreeCopy, Some([value, _])) => vec![value.clone()],
            (QuadTree | RandomList | RandomTree | RandomTreeCopy, _) => {
                return Err(expected("a pair", &item.to_string()));
            }
            (_, None) => vec![item.clone()],
            (_, Some(_)) => return Err(expected("a node's value", &item.to_string())),
        };
        Ok(Some(self.add(kind, &values)))
    }

    /// In a multilevel list, a `null` ends a level, and each further one moves the next level's
    /// parent along by a node.
    fn join_list(&mut self, kind: ObjectKind, nodes: &[Option<usize>]) -> Built<()> {
        let (mut level, mut gap): (Vec<usize>, usize) = (Vec::new(), 0);
        for &node in nodes {
            let Some(node) = node else {
                gap += 1;
                if kind == ObjectKind::MultilevelList {
                    continue;
                }
                return Err(expected("a node's value", "null"));
            };
            if gap > 0 {
                self.join(
                    *level.get(gap - 1).ok_or("the list has a level with no parent")?,
                    "child",
                    node,
                );
                (level, gap) = (Vec::new(), 0);
            } else if let Some(&last) = level.last() {
                self.join(last, "next", node);
                self.join(node, "prev", last);
            }
            level.push(node);
        }
        if let (ObjectKind::CircularList, Some(&first), Some(&last)) =
            (kind, level.first(), level.last())
        {
            self.join(last, "next", first);
        }
        Ok(())
    }

    fn join_tree(&mut self, nodes: &[Option<usize>], sides: &[&'static str]) -> Built<()> {
        let mut places = VecDeque::from([None]);
        for &node in nodes {
            let place = places.pop_front();
            let Some(node) = node else { continue };
            if let Some((parent, side)) = place.ok_or(NO_PARENT)? {
                self.join(parent, side, node);
                self.join(node, "parent", parent);
            }
            places.extend(sides.iter().map(|&side| Some((node, side))));
        }
        Ok(())
    }

    /// A `null` stands before the children of each node.
    fn join_groups(&mut self, nodes: &[Option<usize>]) -> Built<()> {
        let (mut parents, mut parent) = (VecDeque::new(), None);
        for (index, &node) in nodes.iter().enumerate() {
            match node {
                None => parent = parents.pop_front(),
                Some(node) if index > 0 => self.join(parent.ok_or(NO_PARENT)?, "children", node),
                Some(_) => {}
            }
            parents.extend(node);
        }
        Ok(())
    }

    /// The nodes' values count from 1.
    fn graph(&mut self, lists: &[Value]) -> Built<Vec<Option<usize>>> {
        let nodes = Vec::from_iter(
            (1..=lists.len()).map(|value| self.add(ObjectKind::Graph, &[value.into()])),
        );
        for (&node, list) in nodes.iter().zip(lists) {
            for value in array(list)? {
                let other =
                    value.as_u64().and_then(|value| nodes.get((value as usize).checked_sub(1)?));
                self.join(
                    node,
                    "neighbors",
                    *other.ok_or_else(|| expected("a node's value", &value.to_string()))?,
                );
            }
        }
        Ok(nodes.into_iter().map(Some).collect())
    }

    /// The items come before their list, since C++ copies them into it.
    fn nested_integer(&mut self, value: &Value) -> Built<usize> {
        if value.is_i64() {
            return Ok(self.add(ObjectKind::NestedInteger, &[true.into(), value.clone()]));
        }
        let items: Vec<usize> =
            array(value)?.iter().map(|item| self.nested_integer(item)).collect::<Built<_>>()?;
        let list = self.add(ObjectKind::NestedInteger, &[false.into(), 0.into()]);
        items.into_iter().for_each(|item| self.join(list, "items", item));
        Ok(list)
    }
}
