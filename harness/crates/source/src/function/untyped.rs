//! Guesses which parameters with no declared type are lists, trees or other objects of LeetCode's.
//! It goes by their names, and by what the source does with them.
//!
//! A name's *stem* is that name in lower case, without underscores and final digits: the stem of
//! both `headA` and `head_a` is `heada`, and that of `list1` is `list`.

use harness_model::{ElementType, ObjectKind, Signature};

use super::node_kind::kind_of_node;
use crate::outline::Outline;

/// The stems that LeetCode uses for nothing but trees.
const TREE_STEMS: [&str; 6] = ["root", "subroot", "tree", "original", "cloned", "quadtree"];
/// The stems that LeetCode uses for nothing but linked lists.
const LIST_STEMS: [&str; 4] = ["head", "heada", "headb", "lists"];
/// The stems that are nodes only if the name has a number, as in `l1` and `t2`.
const NUMBERED_STEMS: [&str; 3] = ["l", "list", "t"];
/// The stems that are nodes only if another parameter is a tree, or the source has LeetCode's
/// "Definition for …" comment.
const NODE_STEMS: [&str; 5] = ["p", "q", "u", "node", "leaf"];
/// The one stem that stands for a list of linked lists.
const LIST_OF_LISTS: &str = "lists";
/// The fields of LeetCode's nodes.
const NODE_FIELDS: [&str; 10] = [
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

/// The type that a parameter is taken to have.
#[derive(Clone, Copy)]
struct Guess {
    kind: ObjectKind,
    /// How many lists lie around the objects.
    depth: usize,
}

/// An object that is no node. A parameter is one if it has the stem and the source uses the member.
struct OtherObject {
    stem: &'static str,
    member: &'static str,
    guess: Guess,
}

const OTHER_OBJECTS: [OtherObject; 5] = [
    OtherObject {
        stem: "nestedlist",
        member: "isInteger",
        guess: Guess { kind: ObjectKind::NestedInteger, depth: 1 },
    },
    OtherObject {
        stem: "employees",
        member: "subordinates",
        guess: Guess { kind: ObjectKind::Employee, depth: 1 },
    },
    OtherObject {
        stem: "mountainarr",
        member: "get",
        guess: Guess { kind: ObjectKind::MountainArray, depth: 0 },
    },
    OtherObject {
        stem: "reader",
        member: "get",
        guess: Guess { kind: ObjectKind::ArrayReader, depth: 0 },
    },
    OtherObject {
        stem: "iterator",
        member: "hasNext",
        guess: Guess { kind: ObjectKind::Iterator, depth: 0 },
    },
];

/// Gives a type to each parameter that has none and seems to be an object.
pub fn guess_node_parameters(signature: &mut Signature, outline: &Outline<'_>) {
    let source = outline.text;
    let names = || signature.parameters.iter().map(|parameter| parameter.name.as_str());
    let guesser = Guesser {
        source,
        tokens: &outline.tokens,
        has_template: source.contains("Definition for"),
        has_tree_parameter: names().any(|name| TREE_STEMS.contains(&stem_of(name).as_str())),
        has_cloned_parameter: names().any(|name| name == "cloned"),
    };
    for parameter in &mut signature.parameters {
        if parameter.value_type.spelling.is_empty()
            && let Some(guess) = guesser.guess(&parameter.name)
        {
            parameter.value_type.element = ElementType::Object(guess.kind);
            parameter.value_type.depth = guess.depth;
        }
    }
}

/// Whether a token comes before the name of a member.
fn is_dot(token: &str) -> bool {
    matches!(token, "." | "?.")
}

fn stem_of(name: &str) -> String {
    name.trim_end_matches(char::is_numeric).replace('_', "").to_lowercase()
}

/// The evidence about one signature.
struct Guesser<'a> {
    source: &'a str,
    tokens: &'a [&'a str],
    /// Whether the source still has the template's comment, such as "Definition for a Node".
    has_template: bool,
    has_tree_parameter: bool,
    has_cloned_parameter: bool,
}

impl Guesser<'_> {
    /// The type of the parameter with this name, if it seems to be an object.
    fn guess(&self, name: &str) -> Option<Guess> {
        let stem = stem_of(name);
        for other in &OTHER_OBJECTS {
            if other.stem == stem && self.uses_member(other.member) {
                return Some(other.guess);
            }
        }
        if !self.is_node(name, &stem) {
            return None;
        }
        let depth = if stem == LIST_OF_LISTS { 1 } else { 0 };
        Some(Guess { kind: self.node_kind(&stem), depth })
    }

    /// Whether a parameter is a node, or a list of nodes. Its name alone is enough only in a source
    /// that has to do with nodes, and that does not use the parameter as an array.
    fn is_node(&self, name: &str, stem: &str) -> bool {
        if self.reads_node_field_of(name) {
            return true;
        }
        let uses_nodes =
            self.has_template || NODE_FIELDS.iter().any(|field| self.uses_member(field));
        uses_nodes
            && self.is_named_like_node(name, stem)
            && (stem == LIST_OF_LISTS || !self.is_used_as_array(name))
    }

    fn is_named_like_node(&self, name: &str, stem: &str) -> bool {
        // The stem is shorter than the name if digits or underscores were removed.
        let is_numbered = stem.len() < name.len();
        TREE_STEMS.contains(&stem)
            || LIST_STEMS.contains(&stem)
            || (NUMBERED_STEMS.contains(&stem) && is_numbered)
            || (NODE_STEMS.contains(&stem) && (self.has_tree_parameter || self.has_template))
            || (stem == "target" && self.has_cloned_parameter)
    }

    /// Whether the source has `.member` anywhere.
    fn uses_member(&self, member: &str) -> bool {
        self.tokens.array_windows().any(|&[dot, name]| is_dot(dot) && name == member)
    }

    /// Whether the source has `name.left`, `name.val` or the like.
    fn reads_node_field_of(&self, name: &str) -> bool {
        self.tokens.array_windows().any(|&[before, owner, dot, field]| {
            !is_dot(before) && owner == name && is_dot(dot) && NODE_FIELDS.contains(&field)
        })
    }

    /// Whether the source has `name[…]`, `len(name)` or `for … in name:`, which no node allows.
    fn is_used_as_array(&self, name: &str) -> bool {
        self.tokens.array_windows().any(|&[two_before, before, word, after]| {
            if word != name || is_dot(before) {
                return false;
            }
            let is_indexed = after == "[";
            let is_measured = two_before == "len" && before == "(";
            let is_looped_over = before == "in" && after == ":";
            is_indexed || is_measured || is_looped_over
        })
    }

    /// Whether the source names a class, be it only in a comment.
    fn names_class(&self, class: &str) -> bool {
        self.source.split(|c: char| !c.is_alphanumeric()).any(|word| word == class)
    }

    /// The kind of a parameter that is known to be a node.
    fn node_kind(&self, stem: &str) -> ObjectKind {
        let is_list = LIST_STEMS.contains(&stem) || matches!(stem, "l" | "list");
        let is_tree = !is_list
            && (TREE_STEMS.contains(&stem)
                || self.uses_member("left")
                || self.names_class("TreeNode"));
        let usual_kind = if is_tree { ObjectKind::Tree } else { ObjectKind::List };
        let usual_class = if is_tree { "TreeNode" } else { "ListNode" };
        if self.names_class(usual_class) {
            return usual_kind;
        }
        let Some(kind) = kind_of_node(self.source) else { return usual_kind };
        if self.names_class("Node") {
            return kind;
        }
        // The source names no class, so `kind` comes from the fields that it uses. That counts only
        // if `TreeNode` or `ListNode` lacks one of them: `left` or `next` alone proves nothing.
        match kind {
            ObjectKind::PlainTree | ObjectKind::CircularList => usual_kind,
            ObjectKind::NextTree if !is_tree => usual_kind,
            ObjectKind::QuadTree if !self.uses_member("isLeaf") => usual_kind,
            _ => kind,
        }
    }
}
