//! Tells which of LeetCode's classes a name stands for. Many different ones are named `Node`, and
//! only the fields that a source mentions tell them apart.

use harness_model::ObjectKind;

use crate::outline::spelling::words_in;

/// Each kind of `Node`, with the fields, in lower case, that tell it from the kinds below it here.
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

/// The kind of object that a word in a type stands for. `source` tells which `Node` is meant.
pub fn kind_named(word: &str, source: &str) -> Option<ObjectKind> {
    match word {
        "ListNode" => Some(ObjectKind::List),
        "TreeNode" => Some(ObjectKind::Tree),
        "Node" | "_Node" => kind_of_node(source),
        "NodeCopy" => Some(ObjectKind::RandomTreeCopy),
        "NestedInteger" => Some(ObjectKind::NestedInteger),
        "Employee" => Some(ObjectKind::Employee),
        "Interval" => Some(ObjectKind::Interval),
        "MountainArray" => Some(ObjectKind::MountainArray),
        "ArrayReader" => Some(ObjectKind::ArrayReader),
        "Iterator" | "IEnumerator" => Some(ObjectKind::Iterator),
        _ => None,
    }
}

/// The kind of object that `Node` stands for in a source, if anything shows it.
pub fn kind_of_node(source: &str) -> Option<ObjectKind> {
    let mentioned = possible_fields(source);
    for (kind, telling_fields) in NODES {
        if telling_fields.iter().all(|field| mentioned.iter().any(|word| word == field)) {
            return Some(kind);
        }
    }
    // A solution can build a quad tree with its constructor alone, and never name a field.
    if source.to_lowercase().contains("leaf") { Some(ObjectKind::QuadTree) } else { None }
}

/// The words that may be fields of `Node`, in lower case: each word after a `.` or a `->`, and
/// every word of the class's definition. Comments count, since a template has that definition in
/// one.
fn possible_fields(source: &str) -> Vec<String> {
    let mut fields = Vec::new();
    let mut is_in_definition = false;
    for line in source.lines() {
        let words: Vec<&str> = words_in(line).collect();
        is_in_definition = is_in_node_definition(line, &words, is_in_definition);
        if is_in_definition {
            fields.extend(words.iter().map(|word| word.to_lowercase()));
        }
        for (start, operator) in line.match_indices('.').chain(line.match_indices("->")) {
            let rest = &line[start + operator.len()..];
            let end = rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len());
            fields.push(rest[..end].to_lowercase());
        }
    }
    fields
}

/// Whether a line with these words belongs to the definition of `Node`, given whether the line
/// before it did. The definition lasts until something else is declared, or a block comment ends,
/// or a `/**` begins another.
fn is_in_node_definition(line: &str, words: &[&str], was_in_definition: bool) -> bool {
    if line.contains("/**") {
        return false;
    }
    for &[keyword, name] in words.array_windows() {
        if matches!(keyword, "class" | "type" | "function") {
            return matches!(name, "Node" | "_Node");
        }
    }
    // With a bracket, the line more likely declares a C function that takes a `struct Node`.
    let is_c_struct = line.contains("struct Node") && !line.contains('(');
    is_c_struct || (was_in_definition && !line.contains("*/"))
}
