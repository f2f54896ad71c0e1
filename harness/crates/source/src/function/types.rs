//! Reads a type as it is spelled in any of the languages, so that `vector<int>`, `List[int]` and
//! `[]int` all come out as integers in one list.

use harness_model::{ElementType, ValueType};

use super::node_kind::kind_named;
use crate::outline::Outline;
use crate::outline::spelling::is_word;

/// The words for a list, separated by spaces.
const LIST_WORDS: &str =
    "List list vector Vec Array IList ArrayList MutableList IEnumerable Sequence Iterable";
/// The words that change nothing of what a value looks like as JSON.
const IGNORED_WORDS: &str = "Optional Option Union Box Rc RefCell const struct mut unsigned signed \
    final readonly static null undefined";
/// The words for each type of element.
const ELEMENT_WORDS: [(ElementType, &str); 8] = [
    (
        ElementType::Integer,
        "int long short Int Integer integer Long i32 i64 u32 u64 usize int32 int64 uint32 uint64 \
         uint ulong size_t int32_t int64_t uint32_t uint64_t",
    ),
    (ElementType::Real, "float double Float Double f32 f64 float32 float64"),
    (ElementType::Number, "number Number"),
    (ElementType::Boolean, "bool boolean Boolean"),
    (ElementType::Character, "char Char Character character byte"),
    (ElementType::Text, "str string String"),
    (ElementType::Nothing, "void None Unit"),
    (ElementType::Any, "Any any auto"),
];
/// A chain of aliases is followed for at most this many steps, so that a cycle of them ends. The name
/// that is reached by then counts as an unknown type.
const DEEPEST_ALIAS: usize = 4;

/// Reads a type from its tokens, which `spelling` has with spaces between them. The outline has
/// the aliases, and tells which `Node` is meant.
pub fn read_type(spelling: &str, outline: &Outline<'_>) -> ValueType {
    let mut parts = TypeParts::default();
    parts.add_spelling(spelling, outline, DEEPEST_ALIAS);
    let TypeParts { mut elements, mut depth } = parts;

    let is_union_with_none = elements.len() > 1 && elements.contains(&ElementType::Nothing);
    let is_nullable =
        is_union_with_none || spelling.split(' ').any(|word| matches!(word, "Optional" | "null"));
    if is_nullable {
        elements.retain(|element| *element != ElementType::Nothing);
    }
    elements.dedup();

    // A class that no driver knows comes first, so that the call is refused and the message names it. A
    // node comes next, and stays a node even if it is nullable, since `null` is just an empty list or tree.
    let unknown = elements.iter().find(|element| matches!(element, ElementType::Other(_)));
    let object = elements.iter().find(|element| matches!(element, ElementType::Object(_)));
    let element = if let Some(class) = unknown.or(object) {
        class.clone()
    } else if elements.is_empty() {
        ElementType::Any
    } else if elements.len() == 1 && !is_nullable {
        elements[0].clone()
    } else {
        // This is a union, such as `int | str` or `Optional[List[int]]`. Which of its types are lists
        // is not known, so it accepts any value.
        depth = 0;
        ElementType::Any
    };
    ValueType { element, depth, spelling: spelling.to_owned() }
}

/// What the words of a type amount to.
#[derive(Default)]
struct TypeParts {
    /// Each type of element that is named, in order. `long long` names one twice.
    elements: Vec<ElementType>,
    /// How many lists are named.
    depth: usize,
}

impl TypeParts {
    fn add_spelling(&mut self, spelling: &str, outline: &Outline<'_>, aliases_left: usize) {
        // The empty words give the first and the last word a neighbour on each side.
        let mut words = vec![""];
        words.extend(spelling.split(' '));
        words.push("");
        for &[before, word, after] in words.array_windows() {
            let is_list =
                is_listed(LIST_WORDS, word) || (word == "[" && is_array_bracket(before, after));
            // This is the `std` of `std::string`, or the `typing` of `typing.List`.
            let is_qualifier = matches!(after, "." | ":");
            if is_list {
                self.depth += 1;
            } else if is_word(word) && !is_listed(IGNORED_WORDS, word) && !is_qualifier {
                self.add_name(word, outline, aliases_left);
            }
        }
    }

    /// Adds what one name stands for, such as `int`, `TreeNode` or an alias of the source's.
    fn add_name(&mut self, name: &str, outline: &Outline<'_>, aliases_left: usize) {
        if let Some(element) = element_named(name) {
            self.elements.push(element);
        } else if let Some(element) = name.strip_suffix("Array").and_then(element_named) {
            // Kotlin has `IntArray` and the like.
            self.depth += 1;
            self.elements.push(element);
        } else if let Some(kind) = kind_named(name, outline.text) {
            self.elements.push(ElementType::Object(kind));
        } else if aliases_left > 0
            && let Some(alias) = outline.aliases.iter().find(|alias| alias.name == name)
        {
            self.add_spelling(&alias.spelling, outline, aliases_left - 1);
        } else {
            self.elements.push(ElementType::Other(name.to_owned()));
        }
    }
}

/// Whether a word is one of those that `list` has between its spaces.
fn is_listed(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}

fn element_named(name: &str) -> Option<ElementType> {
    let (element, _) = ELEMENT_WORDS.iter().find(|(_, words)| is_listed(words, name))?;
    Some(element.clone())
}

/// Whether a `[` between these tokens makes an array, as in `int[]`, `[]int` and `&mut [i32]`. In
/// `List[int]` and `List[[int]]`, the first one only holds the arguments of the name before it.
fn is_array_bracket(before: &str, after: &str) -> bool {
    if !is_word(before) {
        return true;
    }
    after != "[" && (before == "mut" || !is_word(after))
}

#[cfg(test)]
mod tests {
    use harness_model::{Language, ObjectKind};

    use super::*;
    use crate::outline::spelling::spelled;

    #[test]
    fn every_language_spells_the_same_types() {
        let source = "using Tree = TreeNode*;\n#define LL long long\ntypedef int Row[3];\nint x = a.neighbors;";
        let cpp = Language { name: "cpp".to_owned(), ..Language::default() };
        let outline = Outline::of(&cpp, source).unwrap();
        let tree = ElementType::Object(ObjectKind::Tree);
        for (element, depth, spellings) in [
            (
                ElementType::Integer,
                2,
                &[
                    "const std::vector<vector<LL>>&",
                    "typing.List[Row]",
                    "[][]int",
                    "IList<int[]>",
                    "Array<IntArray>",
                    "&mut [Vec<i32>]",
                ][..],
            ),
            (tree.clone(), 0, &["Tree", "Option<Rc<RefCell<TreeNode>>>", "TreeNode | None"]),
            (tree, 1, &["(TreeNode | null)[]", "[TreeNode]", "List<TreeNode?>", "[]*TreeNode"]),
            (ElementType::Object(ObjectKind::Graph), 0, &["Optional['Node']", "_Node | null"]),
            (ElementType::Any, 0, &["", "int | str", "Optional[List[int]]"]),
            (ElementType::Nothing, 0, &["None", "void"]),
            (ElementType::Other("Map".into()), 0, &["Map<String, Integer>"]),
        ] {
            for spelling in spellings {
                let found = read_type(&spelled(spelling), &outline);
                assert_eq!((&found.element, found.depth), (&element, depth), "{spelling}");
            }
        }
    }
}
