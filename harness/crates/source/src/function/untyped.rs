//! Finds the lists and trees among parameters that have no type.

use harness_model::{ElementType, ObjectKind, Signature};

use super::classes::kind_of_node;

/// These names are used for nothing but nodes.
const TREES: [&str; 6] = ["root", "subroot", "tree", "original", "cloned", "quadtree"];
const LISTS: [&str; 4] = ["head", "heada", "headb", "lists"];
/// These are nodes beside a root, or else if the source reads their fields.
const NODES_OF_A_TREE: [&str; 5] = ["p", "q", "u", "node", "leaf"];
const FIELDS: [&str; 10] = [
    "val",
    "next",
    "left",
    "right",
    "children",
    "neighbors",
    "random",
    "parent",
    "child",
    "isLeaf",
];
const OTHER_OBJECTS: [(&str, ObjectKind, usize, &str); 5] = [
    ("nestedlist", ObjectKind::NestedInteger, 1, "isInteger"),
    ("employees", ObjectKind::Employee, 1, "subordinates"),
    ("mountainarr", ObjectKind::MountainArray, 0, "get"),
    ("reader", ObjectKind::ArrayReader, 0, "get"),
    ("iterator", ObjectKind::Iterator, 0, "hasNext"),
];

/// `tokens` are those of `source`.
pub fn guess_objects(signature: &mut Signature, source: &str, tokens: &[&str]) {
    let reads = |field: &str| tokens.array_windows().any(|pair| *pair == [".", field]);
    let has_template = source.contains("Definition for");
    let uses_nodes = has_template || FIELDS.iter().any(|field| reads(field));
    let stem_of =
        |name: &str| name.trim_end_matches(char::is_numeric).replace('_', "").to_lowercase();
    let has_root = signature.parameters.iter().any(|it| TREES.contains(&&*stem_of(&it.name)));
    let has_copy = signature.parameters.iter().any(|it| it.name == "cloned");
    for parameter in &mut signature.parameters {
        let (name, value_type) = (&parameter.name, &mut parameter.value_type);
        let stem = stem_of(name);
        let has_fields = tokens.array_windows().any(|&[before, owner, dot, field]| {
            before != "." && owner == name && dot == "." && FIELDS.contains(&field)
        });
        // A list of values is indexed, measured or looped over, and a node is not.
        let is_indexed = stem != "lists"
            && tokens.array_windows().any(|&[first, second, word, after]| {
                word == name
                    && second != "."
                    && (after == "["
                        || [first, second] == ["len", "("]
                        || [second, after] == ["in", ":"])
            });
        let is_numbered = stem.len() < name.len() && matches!(&*stem, "l" | "list" | "t");
        let is_named = TREES.contains(&&*stem)
            || LISTS.contains(&&*stem)
            || is_numbered
            || (NODES_OF_A_TREE.contains(&&*stem) && (has_root || has_template))
            || (has_copy && stem == "target");
        let other = OTHER_OBJECTS.iter().find(|(known, .., used)| *known == stem && reads(used));
        let (kind, depth) = match other {
            _ if !value_type.spelling.is_empty() => continue,
            Some(&(_, kind, depth, _)) => (kind, depth),
            None if has_fields || (is_named && uses_nodes && !is_indexed) => {
                (node_kind(&stem, source, &reads), usize::from(stem == "lists"))
            }
            None => continue,
        };
        (value_type.element, value_type.depth) = (ElementType::Object(kind), depth);
    }
}

fn node_kind(stem: &str, source: &str, reads: &dyn Fn(&str) -> bool) -> ObjectKind {
    let names =
        |class: &str| source.split(|c: char| !c.is_alphanumeric()).any(|word| word == class);
    let is_list = LISTS.contains(&stem) || matches!(stem, "l" | "list");
    let is_tree = !is_list && (TREES.contains(&stem) || reads("left") || names("TreeNode"));
    let usual = if is_tree { ObjectKind::Tree } else { ObjectKind::List };
    if names(if is_tree { "TreeNode" } else { "ListNode" }) {
        return usual;
    }
    // With no class named, only a field that the usual classes lack shows that it is a `Node`.
    match kind_of_node(source) {
        Some(kind) if names("Node") => kind,
        Some(ObjectKind::PlainTree | ObjectKind::CircularList) | None => usual,
        Some(ObjectKind::NextTree) if !is_tree => usual,
        Some(ObjectKind::QuadTree) if !reads("isLeaf") => usual,
        Some(kind) => kind,
    }
}
