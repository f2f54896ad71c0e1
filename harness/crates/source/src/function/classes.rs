//! What LeetCode defines for a solution: classes such as `ListNode`, and hidden functions such as
//! `isBadVersion`.

use harness_model::{HiddenFunction, ObjectKind};

/// A class that LeetCode defines, and that a driver must therefore provide.
#[derive(Clone, Copy)]
pub struct ProvidedClass {
    pub name: &'static str,
    /// In the order of the constructor's parameters.
    pub fields: &'static [Field],
    /// A class with methods is written out in each driver's `provided` file. The others are
    /// generated from their fields.
    pub has_methods: bool,
}

#[derive(Clone, Copy)]
pub struct Field {
    pub name: &'static str,
    pub field_type: FieldType,
}

#[derive(Clone, Copy, PartialEq)]
pub enum FieldType {
    Integer,
    Boolean,
    /// A list of integers.
    Integers,
    /// Another object of the same class, or none.
    Link,
    /// A list of objects of the same class.
    Links,
}

/// The fields for the children of a node of a binary tree, in the order of its notation.
pub const SIDES: [&str; 2] = ["left", "right"];
/// The fields for the children of a node of a quad tree, in the order of its notation.
pub const QUADRANTS: [&str; 4] = ["topLeft", "topRight", "bottomLeft", "bottomRight"];

const fn field(name: &'static str, field_type: FieldType) -> Field {
    Field { name, field_type }
}

const VAL: Field = field("val", FieldType::Integer);
const NEXT: Field = field("next", FieldType::Link);
const PREV: Field = field("prev", FieldType::Link);
const LEFT: Field = field("left", FieldType::Link);
const RIGHT: Field = field("right", FieldType::Link);
const RANDOM: Field = field("random", FieldType::Link);
const PARENT: Field = field("parent", FieldType::Link);
const CHILD: Field = field("child", FieldType::Link);
const CHILDREN: Field = field("children", FieldType::Links);
const NEIGHBORS: Field = field("neighbors", FieldType::Links);

const QUAD_TREE_FIELDS: &[Field] = &[
    field("val", FieldType::Boolean),
    field("isLeaf", FieldType::Boolean),
    field("topLeft", FieldType::Link),
    field("topRight", FieldType::Link),
    field("bottomLeft", FieldType::Link),
    field("bottomRight", FieldType::Link),
];
const EMPLOYEE_FIELDS: &[Field] = &[
    field("id", FieldType::Integer),
    field("importance", FieldType::Integer),
    field("subordinates", FieldType::Integers),
];
const INTERVAL_FIELDS: &[Field] =
    &[field("start", FieldType::Integer), field("end", FieldType::Integer)];
const NESTED_INTEGER_FIELDS: &[Field] = &[
    field("isNumber", FieldType::Boolean),
    field("number", FieldType::Integer),
    field("items", FieldType::Links),
];

/// The name and the fields of the class for a kind of object.
pub fn class_of(kind: ObjectKind) -> ProvidedClass {
    let plain = |name, fields| ProvidedClass { name, fields, has_methods: false };
    let with_methods = |name, fields| ProvidedClass { name, fields, has_methods: true };
    match kind {
        ObjectKind::List => plain("ListNode", &[VAL, NEXT]),
        ObjectKind::Tree => plain("TreeNode", &[VAL, LEFT, RIGHT]),
        ObjectKind::Graph => plain("Node", &[VAL, NEIGHBORS]),
        ObjectKind::NaryTree => plain("Node", &[VAL, CHILDREN]),
        ObjectKind::QuadTree => plain("Node", QUAD_TREE_FIELDS),
        ObjectKind::RandomList => plain("Node", &[VAL, NEXT, RANDOM]),
        ObjectKind::RandomTree => plain("Node", &[VAL, LEFT, RIGHT, RANDOM]),
        ObjectKind::RandomTreeCopy => plain("NodeCopy", &[VAL, LEFT, RIGHT, RANDOM]),
        ObjectKind::NextTree => plain("Node", &[VAL, LEFT, RIGHT, NEXT]),
        ObjectKind::ParentTree => plain("Node", &[VAL, LEFT, RIGHT, PARENT]),
        ObjectKind::PlainTree => plain("Node", &[VAL, LEFT, RIGHT]),
        ObjectKind::MultilevelList => plain("Node", &[VAL, PREV, NEXT, CHILD]),
        ObjectKind::DoublyLinkedList => plain("Node", &[VAL, PREV, NEXT]),
        ObjectKind::CircularList => plain("Node", &[VAL, NEXT]),
        ObjectKind::Employee => plain("Employee", EMPLOYEE_FIELDS),
        ObjectKind::Interval => plain("Interval", INTERVAL_FIELDS),
        ObjectKind::NestedInteger => with_methods("NestedInteger", NESTED_INTEGER_FIELDS),
        ObjectKind::MountainArray => with_methods("MountainArray", &[]),
        ObjectKind::ArrayReader => with_methods("ArrayReader", &[]),
        ObjectKind::Iterator => with_methods("IntegerIterator", &[]),
    }
}

/// The methods, in lower case, that the drivers implement for a class such as `ArrayReader`, which
/// hides an array. Some LeetCode problems have a class of the same name with other methods.
pub fn api_methods(kind: ObjectKind) -> Option<&'static [&'static str]> {
    match kind {
        ObjectKind::MountainArray => Some(&["get", "length"]),
        ObjectKind::ArrayReader => Some(&["get", "length", "comparesub"]),
        _ => None,
    }
}

/// A function that LeetCode defines, and that answers from a hidden part of the input.
pub struct ProvidedFunction {
    pub function: HiddenFunction,
    pub name: &'static str,
    /// The class from which a solution inherits the function in Java, Kotlin and C#.
    pub base_class: &'static str,
}

pub const HIDDEN_FUNCTIONS: [ProvidedFunction; 4] = [
    ProvidedFunction { function: HiddenFunction::Guess, name: "guess", base_class: "GuessGame" },
    ProvidedFunction {
        function: HiddenFunction::IsBadVersion,
        name: "isBadVersion",
        base_class: "VersionControl",
    },
    ProvidedFunction { function: HiddenFunction::Knows, name: "knows", base_class: "Relation" },
    ProvidedFunction { function: HiddenFunction::Read4, name: "read4", base_class: "Reader4" },
];

/// Whether a hidden function has this name, in any letter case.
pub fn is_hidden_function(name: &str) -> bool {
    HIDDEN_FUNCTIONS.iter().any(|provided| provided.name.eq_ignore_ascii_case(name))
}
