//! Writes nodes in LeetCode's notations. Links that a notation does not show are checked here, since
//! no comparison would see them.

use std::collections::{HashMap, HashSet};

use harness_model::ObjectKind;
use serde_json::{Value, json};

use super::heap::Heap;
use super::read_nodes::{QUADRANTS, SIDES};
use crate::function::classes::class_of;

const CYCLE: &str = "the result has a cycle";
/// A tree may use one subtree in several places, so it may have more places than there are nodes.
const MOST_SHARED_PLACES: usize = 2_000_000;
const DEEPEST_NESTING: usize = 128;
const END_OF_LEVEL: &str = "#";

/// The error says what is wrong with the result.
type Written<T> = Result<T, String>;

impl Heap {
    pub fn write(&self, first: usize) -> Written<Value> {
        use ObjectKind::*;
        let value = |node: usize| self.value(node, "val").clone();
        let values =
            |nodes: Vec<Option<usize>>| nodes.into_iter().map(|node| node.map(value)).collect();
        let is_ring =
            || self.link(first, "left").and_then(|last| self.link(last, "right")) == Some(first);
        Ok(match self.kind(first) {
            List => values(self.chain(first, "next", None)?),
            CircularList => values(self.chain(first, "next", Some(first))?),
            DoublyLinkedList | MultilevelList => {
                values(self.both_ways(first, ["next", "prev"], None)?)
            }
            PlainTree if is_ring() => {
                values(self.both_ways(first, ["right", "left"], Some(first))?)
            }
            Tree | PlainTree => values(self.level_order(first, &SIDES)?),
            ParentTree => values(self.with_parents(self.level_order(first, &SIDES)?)?),
            NextTree => self.levels_by_next(first)?,
            RandomList => self.with_random(self.chain(first, "next", None)?)?,
            RandomTree | RandomTreeCopy => self.with_random(self.level_order(first, &SIDES)?)?,
            QuadTree => {
                let is_set =
                    |node, field| *self.value(node, field) == true || *self.value(node, field) == 1;
                // A node that is no leaf may have either value, so all are given the same.
                let pair =
                    |node| [is_set(node, "isLeaf"), is_set(node, "val") || !is_set(node, "isLeaf")];
                let nodes = self.level_order(first, &QUADRANTS)?;
                nodes
                    .into_iter()
                    .map(|node| node.map(|node| pair(node).map(u8::from).to_vec()))
                    .collect()
            }
            NaryTree => values(self.groups(first)?),
            Graph => self.adjacency(first)?,
            NestedInteger => self.nested(first, 0)?,
            kind => class_of(kind)
                .fields
                .iter()
                .map(|(field, _)| self.value(first, field).clone())
                .collect(),
        })
    }

    fn chain(&self, first: usize, next: &str, end: Option<usize>) -> Written<Vec<Option<usize>>> {
        let (mut nodes, mut node) = (Vec::new(), first);
        while nodes.len() < self.len() {
            nodes.push(Some(node));
            match self.link(node, next) {
                following if following == end => return Ok(nodes),
                Some(following) => node = following,
                None => {
                    return Err("the result's last node does not lead back to its first".to_owned());
                }
            }
        }
        Err(CYCLE.to_owned())
    }

    fn wrong_link(&self, node: usize, field: &str) -> String {
        format!("the node with the value {} has a wrong `{field}`", self.value(node, "val"))
    }

    fn both_ways(
        &self,
        first: usize,
        [next, back]: [&str; 2],
        end: Option<usize>,
    ) -> Written<Vec<Option<usize>>> {
        let nodes = self.chain(first, next, end)?;
        let mut before = end.and(nodes[nodes.len() - 1]);
        for &node in nodes.iter().flatten() {
            for (field, wanted) in [(back, before), ("child", None)] {
                if self.link(node, field) != wanted {
                    return Err(self.wrong_link(node, field));
                }
            }
            before = Some(node);
        }
        Ok(nodes)
    }

    /// Lists the root, and then what `below` gives for each node in turn.
    fn breadth_first<I: Iterator<Item = Option<usize>>>(
        &self,
        start: Vec<Option<usize>>,
        below: impl Fn(usize) -> I,
    ) -> Written<Vec<Option<usize>>> {
        let (mut nodes, mut index) = (start, 0);
        while let Some(&node) = nodes.get(index) {
            if nodes.len() > MOST_SHARED_PLACES + QUADRANTS.len() * self.len() {
                return Err(CYCLE.to_owned());
            }
            nodes.extend(node.into_iter().flat_map(&below));
            index += 1;
        }
        while nodes.pop_if(|node| node.is_none()).is_some() {}
        Ok(nodes)
    }

    fn level_order(&self, root: usize, sides: &[&str]) -> Written<Vec<Option<usize>>> {
        self.breadth_first(vec![Some(root)], |node| {
            sides.iter().map(move |side| self.link(node, side))
        })
    }

    fn groups(&self, root: usize) -> Written<Vec<Option<usize>>> {
        self.breadth_first(vec![Some(root), None], |node| {
            self.links(node, "children").iter().copied().map(Some).chain([None])
        })
    }

    fn with_parents(&self, nodes: Vec<Option<usize>>) -> Written<Vec<Option<usize>>> {
        let children = nodes
            .iter()
            .flatten()
            .flat_map(|&node| SIDES.map(|side| (self.link(node, side), Some(node))));
        for (child, parent) in [(nodes[0], None)].into_iter().chain(children) {
            if let Some(child) = child.filter(|&child| self.link(child, "parent") != parent) {
                return Err(self.wrong_link(child, "parent"));
            }
        }
        Ok(nodes)
    }

    fn levels_by_next(&self, root: usize) -> Written<Value> {
        self.level_order(root, &SIDES)?;
        let (mut level, mut values) = (vec![root], Vec::new());
        while let Some(&first) = level.first() {
            let linked = Vec::from_iter(self.chain(first, "next", None)?.into_iter().flatten());
            // Equal values would hide a link to the wrong node.
            if let Some(at) = linked.iter().zip(&level).position(|(got, wanted)| got != wanted) {
                return Err(self.wrong_link(linked[at - 1], "next"));
            }
            values.extend(linked.iter().map(|&node| self.value(node, "val").clone()));
            values.push(END_OF_LEVEL.into());
            level = level
                .iter()
                .flat_map(|&node| SIDES.map(|side| self.link(node, side)))
                .flatten()
                .collect();
        }
        Ok(values.into())
    }

    fn with_random(&self, nodes: Vec<Option<usize>>) -> Written<Value> {
        let indices: HashMap<Option<usize>, usize> = nodes.iter().copied().zip(0..).collect();
        let pair = |node: usize| {
            let index = self.link(node, "random").map(|other| {
                indices.get(&Some(other)).ok_or_else(|| self.wrong_link(node, "random"))
            });
            Ok(json!([self.value(node, "val"), index.transpose()?]))
        };
        nodes.iter().map(|node| node.map_or(Ok(Value::Null), pair)).collect()
    }

    fn adjacency(&self, first: usize) -> Written<Value> {
        let (mut nodes, mut seen, mut index) = (vec![first], HashSet::from([first]), 0);
        while let Some(&node) = nodes.get(index) {
            nodes.extend(self.links(node, "neighbors").iter().filter(|&&other| seen.insert(other)));
            index += 1;
        }
        let value = |&node: &usize| self.value(node, "val").clone();
        nodes.sort_by_key(|node| value(node).as_i64());
        if value(&first) != 1
            || nodes.iter().zip(1..).any(|(node, wanted): (_, u64)| value(node) != wanted)
        {
            return Err(
                "the values of the graph's nodes are not 1, 2 and so on, from the one returned"
                    .to_owned(),
            );
        }
        Ok(nodes
            .iter()
            .map(|&node| Value::from_iter(self.links(node, "neighbors").iter().map(value)))
            .collect())
    }

    fn nested(&self, node: usize, depth: usize) -> Written<Value> {
        if depth > DEEPEST_NESTING {
            return Err(CYCLE.to_owned());
        }
        if *self.value(node, "isNumber") == true {
            return Ok(self.value(node, "number").clone());
        }
        self.links(node, "items").iter().map(|&item| self.nested(item, depth + 1)).collect()
    }
}
