//! Writes nodes in LeetCode's notations. An error says what is wrong with the solution's result.
//!
//! Links that a notation does not show, such as `prev` and `parent`, are checked here, since no
//! comparison would see them.
//!
//! A *place* is one item of a notation: a node, or `None` where the notation has `null`.

use std::collections::{HashMap, HashSet};

use harness_model::ObjectKind;
use serde_json::{Value, json};

use super::heap::Heap;
use super::read_nodes::is_set;
use crate::function::classes::{QUADRANTS, SIDES, class_of};

const CYCLE: &str = "the result has a cycle";
/// A tree is taken to have a cycle once its notation has this many places more than its nodes account
/// for. Meeting a node twice proves no cycle, because a tree may use one subtree in several places.
/// The value is a rule of thumb.
const MOST_SHARED_PLACES: usize = 2_000_000;
/// A nested integer that is deeper than this is taken to hold itself.
const DEEPEST_NESTING: usize = 128;
/// What follows each level of a tree whose nodes have `next`.
const END_OF_LEVEL: &str = "#";

/// Where a chain of nodes ends.
#[derive(Clone, Copy, PartialEq)]
enum Shape {
    /// The last node leads nowhere.
    Open,
    /// The last node leads back to the first.
    Ring,
}

impl Heap {
    /// The notation of the list, the tree or the like that begins at this node.
    pub fn write_structure(&self, first: usize) -> Result<Value, String> {
        use ObjectKind::*;
        let notation = match self.kind(first) {
            List => self.values_of(&self.chain(first, "next", Shape::Open)?),
            CircularList => self.values_of(&self.chain(first, "next", Shape::Ring)?),
            DoublyLinkedList | MultilevelList => {
                self.values_of(&self.two_way_chain(first, "next", "prev", Shape::Open)?)
            }
            PlainTree if self.is_tree_made_a_ring(first) => {
                self.values_of(&self.two_way_chain(first, "right", "left", Shape::Ring)?)
            }
            Tree | PlainTree => self.values_or_nulls(&self.level_order(first, &SIDES)?),
            ParentTree => {
                let places = self.level_order(first, &SIDES)?;
                self.check_parents(first, &places)?;
                self.values_or_nulls(&places)
            }
            NaryTree => self.values_or_nulls(&self.nary_level_order(first)?),
            NextTree => self.write_levels_by_next(first)?,
            RandomList => {
                let nodes = self.chain(first, "next", Shape::Open)?;
                let places: Vec<Option<usize>> = nodes.into_iter().map(Some).collect();
                self.write_with_random(&places)?
            }
            RandomTree | RandomTreeCopy => {
                self.write_with_random(&self.level_order(first, &SIDES)?)?
            }
            QuadTree => self.write_quad_tree(first)?,
            Graph => self.write_graph(first)?,
            NestedInteger => self.write_nested_integer(first, 0)?,
            Employee | Interval | MountainArray | ArrayReader | Iterator => {
                self.write_record(first)
            }
        };
        Ok(notation)
    }

    fn val(&self, node: usize) -> Value {
        self.value(node, "val").clone()
    }

    /// An array of the nodes' values.
    fn values_of(&self, nodes: &[usize]) -> Value {
        nodes.iter().map(|&node| self.val(node)).collect()
    }

    /// An array of the nodes' values, with `null` at each place that has no node.
    fn values_or_nulls(&self, places: &[Option<usize>]) -> Value {
        places.iter().map(|place| place.map(|node| self.val(node))).collect()
    }

    /// The message that this field of a node leads to the wrong place.
    fn wrong_link(&self, node: usize, field: &str) -> String {
        format!("the node with the value {} has a wrong `{field}`", self.value(node, "val"))
    }

    /// The nodes that are met by following the field `forward` from `first`.
    fn chain(&self, first: usize, forward: &str, shape: Shape) -> Result<Vec<usize>, String> {
        let mut nodes = Vec::new();
        let mut node = first;
        while nodes.len() < self.len() {
            nodes.push(node);
            match self.link(node, forward) {
                Some(next) if shape == Shape::Ring && next == first => return Ok(nodes),
                Some(next) => node = next,
                None if shape == Shape::Open => return Ok(nodes),
                None => {
                    return Err("the result's last node does not lead back to its first".to_owned());
                }
            }
        }
        Err(CYCLE.to_owned())
    }

    /// Like [`chain`](Self::chain), but each node's `backward` must also lead to the node before
    /// it, and none may have a `child` left.
    fn two_way_chain(
        &self,
        first: usize,
        forward: &str,
        backward: &str,
        shape: Shape,
    ) -> Result<Vec<usize>, String> {
        let nodes = self.chain(first, forward, shape)?;
        let mut previous = match shape {
            Shape::Open => None,
            Shape::Ring => nodes.last().copied(),
        };
        for &node in &nodes {
            if self.link(node, backward) != previous {
                return Err(self.wrong_link(node, backward));
            }
            if self.link(node, "child").is_some() {
                return Err(self.wrong_link(node, "child"));
            }
            previous = Some(node);
        }
        Ok(nodes)
    }

    /// Whether a solution has turned a tree into a ring, with `left` and `right` as its two ways.
    fn is_tree_made_a_ring(&self, first: usize) -> bool {
        self.link(first, "left").is_some_and(|last| self.link(last, "right") == Some(first))
    }

    /// The places of a tree in level order. A missing child is `None`, but not at the very end.
    fn level_order(
        &self,
        root: usize,
        child_fields: &[&str],
    ) -> Result<Vec<Option<usize>>, String> {
        self.breadth_first(vec![Some(root)], |node, places| {
            for field in child_fields {
                places.push(self.link(node, field));
            }
        })
    }

    /// The nodes of an n-ary tree in level order, with `None` before the children of each node.
    fn nary_level_order(&self, root: usize) -> Result<Vec<Option<usize>>, String> {
        self.breadth_first(vec![Some(root), None], |node, places| {
            for &child in self.links(node, "children") {
                places.push(Some(child));
            }
            places.push(None);
        })
    }

    /// Extends `places` by calling `push_children` for each node in it, the new ones included. Then
    /// drops the empty places at the end.
    fn breadth_first(
        &self,
        mut places: Vec<Option<usize>>,
        push_children: impl Fn(usize, &mut Vec<Option<usize>>),
    ) -> Result<Vec<Option<usize>>, String> {
        // Each node accounts for at most four places, as in a quad tree.
        let most_places = MOST_SHARED_PLACES + QUADRANTS.len() * self.len();
        let mut index = 0;
        while index < places.len() {
            if places.len() > most_places {
                return Err(CYCLE.to_owned());
            }
            if let Some(node) = places[index] {
                push_children(node, &mut places);
            }
            index += 1;
        }
        while places.last() == Some(&None) {
            places.pop();
        }
        Ok(places)
    }

    /// Checks that the root has no `parent`, and that every other node's leads to the node above
    /// it.
    fn check_parents(&self, root: usize, places: &[Option<usize>]) -> Result<(), String> {
        if self.link(root, "parent").is_some() {
            return Err(self.wrong_link(root, "parent"));
        }
        for &node in places.iter().flatten() {
            for side in SIDES {
                if let Some(child) = self.link(node, side)
                    && self.link(child, "parent") != Some(node)
                {
                    return Err(self.wrong_link(child, "parent"));
                }
            }
        }
        Ok(())
    }

    /// Writes each level of a tree by following `next` from its leftmost node, as in
    /// `[1,"#",2,3,"#"]`.
    fn write_levels_by_next(&self, root: usize) -> Result<Value, String> {
        // This fails on a cycle, on which the loop below would never end.
        self.level_order(root, &SIDES)?;

        let mut values = Vec::new();
        let mut level = vec![root];
        while let Some(&leftmost) = level.first() {
            let linked = self.chain(leftmost, "next", Shape::Open)?;
            // Nodes are compared here, because equal values would hide a link to the wrong one.
            let first_wrong = linked.iter().zip(&level).position(|(got, wanted)| got != wanted);
            if let Some(index) = first_wrong {
                return Err(self.wrong_link(linked[index - 1], "next"));
            }
            values.extend(linked.iter().map(|&node| self.val(node)));
            values.push(END_OF_LEVEL.into());
            level = self.level_below(&level);
        }
        Ok(values.into())
    }

    /// The children of the nodes of one level of a binary tree, from left to right.
    fn level_below(&self, level: &[usize]) -> Vec<usize> {
        let mut children = Vec::new();
        for &node in level {
            children.extend(SIDES.iter().filter_map(|side| self.link(node, side)));
        }
        children
    }

    /// Writes each node as `[value, index]`, where the index is the place of its `random`, or
    /// `null`.
    fn write_with_random(&self, places: &[Option<usize>]) -> Result<Value, String> {
        let mut index_of = HashMap::with_capacity(places.len());
        for (index, &place) in places.iter().enumerate() {
            if let Some(node) = place {
                index_of.insert(node, index);
            }
        }
        let mut items = Vec::with_capacity(places.len());
        for &place in places {
            let Some(node) = place else {
                items.push(Value::Null);
                continue;
            };
            let random_index = match self.link(node, "random") {
                Some(other) => {
                    Some(index_of.get(&other).ok_or_else(|| self.wrong_link(node, "random"))?)
                }
                None => None,
            };
            items.push(json!([self.value(node, "val"), random_index]));
        }
        Ok(items.into())
    }

    /// Writes a quad tree in level order, with each node as `[isLeaf, val]` in ones and zeros.
    fn write_quad_tree(&self, root: usize) -> Result<Value, String> {
        let write_node = |node: usize| {
            let is_leaf = is_set(self.value(node, "isLeaf"));
            // A node that is no leaf may have either value, so all such nodes are given 1.
            let value = !is_leaf || is_set(self.value(node, "val"));
            vec![u8::from(is_leaf), u8::from(value)]
        };
        let places = self.level_order(root, &QUADRANTS)?;
        Ok(places.iter().map(|place| place.map(write_node)).collect())
    }

    /// Writes a graph as the values of each node's neighbours, in the order of the nodes' own
    /// values.
    fn write_graph(&self, first: usize) -> Result<Value, String> {
        let mut nodes = self.reachable_in_graph(first);
        nodes.sort_by_key(|&node| self.value(node, "val").as_i64());
        let counts_from_one =
            nodes.iter().zip(1u64..).all(|(&node, wanted)| *self.value(node, "val") == wanted);
        if *self.value(first, "val") != 1 || !counts_from_one {
            let why =
                "the values of the graph's nodes are not 1, 2 and so on, from the one returned";
            return Err(why.to_owned());
        }
        Ok(nodes.iter().map(|&node| self.values_of(self.links(node, "neighbors"))).collect())
    }

    /// Every node that `neighbors` leads to from `first`, which is included.
    fn reachable_in_graph(&self, first: usize) -> Vec<usize> {
        let mut nodes = vec![first];
        let mut seen = HashSet::from([first]);
        let mut index = 0;
        while let Some(&node) = nodes.get(index) {
            for &neighbour in self.links(node, "neighbors") {
                if seen.insert(neighbour) {
                    nodes.push(neighbour);
                }
            }
            index += 1;
        }
        nodes
    }

    /// Writes a nested integer that lies within `depth` lists.
    fn write_nested_integer(&self, node: usize, depth: usize) -> Result<Value, String> {
        if depth > DEEPEST_NESTING {
            return Err(CYCLE.to_owned());
        }
        if *self.value(node, "isNumber") == true {
            return Ok(self.value(node, "number").clone());
        }
        let items = self.links(node, "items");
        items.iter().map(|&item| self.write_nested_integer(item, depth + 1)).collect()
    }

    /// Writes an object with no links as an array of its fields.
    fn write_record(&self, node: usize) -> Value {
        let fields = class_of(self.kind(node)).fields;
        fields.iter().map(|field| self.value(node, field.name).clone()).collect()
    }
}
