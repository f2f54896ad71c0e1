//! What LeetCode defines for a solution: classes and hidden functions.

use FieldType::{Boolean, Integer, Integers, Link, Links};
use harness_model::{HiddenFunction, ObjectKind};

use super::outline::is_word;

#[derive(Clone, Copy, PartialEq)]
pub enum FieldType {
    Integer,
    Boolean,
    Integers,
    /// Another object of the same class, or none.
    Link,
    Links,
}

#[derive(Clone, Copy)]
pub struct ProvidedClass {
    pub name: &'static str,
    /// In the order of the constructor's parameters.
    pub fields: &'static [(&'static str, FieldType)],
    /// A class with methods is written out in each driver's `provided` file. The others are
    /// generated from their fields.
    pub has_methods: bool,
}

const VAL: (&str, FieldType) = ("val", Integer);
const NEXT: (&str, FieldType) = ("next", Link);
const PREV: (&str, FieldType) = ("prev", Link);
const LEFT: (&str, FieldType) = ("left", Link);
const RIGHT: (&str, FieldType) = ("right", Link);
const RANDOM: (&str, FieldType) = ("random", Link);

pub fn class_of(kind: ObjectKind) -> ProvidedClass {
    let plain = |name, fields| ProvidedClass { name, fields, has_methods: false };
    let with_methods = |name, fields| ProvidedClass { name, fields, has_methods: true };
    match kind {
        ObjectKind::List => plain("ListNode", &[VAL, NEXT]),
        ObjectKind::Tree => plain("TreeNode", &[VAL, LEFT, RIGHT]),
        ObjectKind::Graph => plain("Node", &[VAL, ("neighbors", Links)]),
        ObjectKind::NaryTree => plain("Node", &[VAL, ("children", Links)]),
        ObjectKind::QuadTree => plain(
            "Node",
            &[
                ("val", Boolean),
                ("isLeaf", Boolean),
                ("topLeft", Link),
                ("topRight", Link),
                ("bottomLeft", Link),
                ("bottomRight", Link),
            ],
        ),
        ObjectKind::RandomList => plain("Node", &[VAL, NEXT, RANDOM]),
        ObjectKind::RandomTree => plain("Node", &[VAL, LEFT, RIGHT, RANDOM]),
        ObjectKind::RandomTreeCopy => plain("NodeCopy", &[VAL, LEFT, RIGHT, RANDOM]),
        ObjectKind::NextTree => plain("Node", &[VAL, LEFT, RIGHT, NEXT]),
        ObjectKind::ParentTree => plain("Node", &[VAL, LEFT, RIGHT, ("parent", Link)]),
        ObjectKind::PlainTree => plain("Node", &[VAL, LEFT, RIGHT]),
        ObjectKind::MultilevelList => plain("Node", &[VAL, PREV, NEXT, ("child", Link)]),
        ObjectKind::DoublyLinkedList => plain("Node", &[VAL, PREV, NEXT]),
        ObjectKind::CircularList => plain("Node", &[VAL, NEXT]),
        ObjectKind::Employee => plain(
            "Employee",
            &[("id", Integer), ("importance", Integer), ("subordinates", Integers)],
        ),
        ObjectKind::Interval => plain("Interval", &[("start", Integer), ("end", Integer)]),
        ObjectKind::NestedInteger => with_methods(
            "NestedInteger",
            &[("isNumber", Boolean), ("number", Integer), ("items", Links)],
        ),
        ObjectKind::MountainArray => with_methods("MountainArray", &[]),
        ObjectKind::ArrayReader => with_methods("ArrayReader", &[]),
        ObjectKind::Iterator => with_methods("IntegerIterator", &[]),
    }
}

/// The methods of an object that answers from hidden data, in lower case. LeetCode has other classes
/// of the same names, with other methods.
pub fn api_methods(kind: ObjectKind) -> Option<&'static [&'static str]> {
    match kind {
        ObjectKind::MountainArray => Some(&["get", "length"]),
        ObjectKind::ArrayReader => Some(&["get", "length", "comparesub"]),
        _ => None,
    }
}

/// The class that a word in a type stands for. `source` tells which `Node` is meant.
pub fn kind_named(word: &str, source: &str) -> Option<ObjectKind> {
    Some(match word {
        "ListNode" => ObjectKind::List,
        "TreeNode" => ObjectKind::Tree,
        "Node" | "_Node" => return kind_of_node(source),
        "NodeCopy" => ObjectKind::RandomTreeCopy,
        "NestedInteger" => ObjectKind::NestedInteger,
        "Employee" => ObjectKind::Employee,
        "Interval" => ObjectKind::Interval,
        "MountainArray" => ObjectKind::MountainArray,
        "ArrayReader" => ObjectKind::ArrayReader,
        "Iterator" | "IEnumerator" => ObjectKind::Iterator,
        _ => return None,
    })
}

/// Each kind of `Node`, with the fields that tell it from those below it.
const NODES: [(ObjectKind, &[&str]); 11] = [
    (ObjectKind::QuadTree, &["topleft"]),
    (ObjectKind::Graph, &["neighbors"]),
    (ObjectKind::NaryTree, &["children"]),
    (ObjectKind::RandomTree, &["random", "left"]),
    (ObjectKind::RandomList, &["random"]),
    (ObjectKind::MultilevelList, &["child", "next"]),
    (ObjectKind::NextTree, &["next", "left"]),
    (ObjectKind::ParentTree, &["parent"]),
    (ObjectKind::DoublyLinkedList, &["prev", "next"]),
    (ObjectKind::PlainTree, &["left"]),
    (ObjectKind::CircularList, &["next"]),
];

/// A field counts if the code reads it, or if the template's comment declares it.
pub fn kind_of_node(source: &str) -> Option<ObjectKind> {
    let mut fields = Vec::new();
    let mut is_in_definition = false;
    for line in source.lines() {
        let words = Vec::from_iter(line.split(|c: char| !c.is_alphanumeric() && c != '_'));
        let words = Vec::from_iter(words.into_iter().filter(|word| is_word(word)));
        let declared = words.array_windows().find_map(|&[keyword, name]| {
            matches!(keyword, "class" | "type" | "function").then_some(name)
        });
        let is_c_struct = line.contains("struct Node") && !line.contains('(');
        is_in_definition = match declared {
            Some(name) => matches!(name, "Node" | "_Node"),
            None => is_c_struct || (is_in_definition && !line.contains("*/")),
        } && !line.contains("/**");
        if is_in_definition {
            fields.extend(words.iter().map(|word| word.to_lowercase()));
        }
        for (at, mark) in line.match_indices('.').chain(line.match_indices("->")) {
            let rest = &line[at + mark.len()..];
            fields.extend(rest.split(|c: char| !c.is_alphanumeric()).next().map(str::to_lowercase));
        }
    }
    let has = |field: &&str| fields.iter().any(|found| found == field);
    let by_fields = NODES.iter().find(|(_, signs)| signs.iter().all(has)).map(|(kind, _)| *kind);
    // A solution can build a quad tree with its constructor alone.
    by_fields.or_else(|| source.to_lowercase().contains("leaf").then_some(ObjectKind::QuadTree))
}

/// Each hidden function's name, and the class from which a solution inherits it in Java, Kotlin and
/// C#.
pub const HIDDEN_FUNCTIONS: [(HiddenFunction, &str, &str); 4] = [
    (HiddenFunction::Guess, "guess", "GuessGame"),
    (HiddenFunction::IsBadVersion, "isBadVersion", "VersionControl"),
    (HiddenFunction::Knows, "knows", "Relation"),
    (HiddenFunction::Read4, "read4", "Reader4"),
];

pub fn is_hidden_function(name: &str) -> bool {
    HIDDEN_FUNCTIONS.iter().any(|(_, known, _)| known.eq_ignore_ascii_case(name))
}
