//! Reads a type as it is spelled in any of the languages.

use harness_model::{ElementType, ValueType};

use super::classes::kind_named;
use super::outline::is_word;
use super::parameters::spelled;

const LISTS: &str =
    "List list vector Vec Array IList ArrayList MutableList IEnumerable Sequence Iterable";
/// These add nothing to what a value looks like as JSON.
const WRAPPERS: &str = "Optional Option Union Box Rc RefCell const struct mut unsigned signed final \
    readonly static null undefined";
const ELEMENTS: [(ElementType, &str); 8] = [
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
/// An alias may name another, but only this many times over.
const DEEPEST_ALIAS: usize = 4;

/// `source` is searched for aliases, and tells which `Node` is meant.
pub fn read_type(spelling: &str, source: &str) -> ValueType {
    let (mut elements, mut depth) = (Vec::new(), 0);
    gather(spelling, source, DEEPEST_ALIAS, &mut elements, &mut depth);
    let words = Vec::from_iter(spelling.split(' '));
    let is_nullable = words.iter().any(|word| matches!(*word, "Optional" | "null"))
        || (elements.len() > 1 && elements.contains(&ElementType::Nothing));
    if is_nullable {
        elements.retain(|element| *element != ElementType::Nothing);
    }
    elements.dedup();
    let object = elements.iter().find(|element| matches!(element, ElementType::Object(_)));
    let other = elements.iter().find(|element| matches!(element, ElementType::Other(_)));
    let element = match (other.or(object), &elements[..]) {
        (Some(element), _) => element.clone(),
        (None, [only]) if !is_nullable => only.clone(),
        _ => {
            // Which of a union's types are lists is not known.
            depth = if elements.is_empty() { depth } else { 0 };
            ElementType::Any
        }
    };
    ValueType { element, depth, spelling: spelling.to_owned() }
}

fn gather(
    spelling: &str,
    source: &str,
    aliases_left: usize,
    elements: &mut Vec<ElementType>,
    depth: &mut usize,
) {
    let is_in = |words: &str, word: &str| words.split_whitespace().any(|known| known == word);
    let element_named = |word: &str| {
        ELEMENTS.iter().find(|(_, words)| is_in(words, word)).map(|(element, _)| element.clone())
    };
    let words = Vec::from_iter([""].into_iter().chain(spelling.split(' ')).chain([""]));
    for &[before, word, after] in words.array_windows() {
        // After a name, a bracket with something in it holds that name's arguments.
        let is_array = word == "[" && (!is_word(after) || !is_word(before) || before == "mut");
        let is_array = is_array && !(after == "[" && is_word(before));
        if is_array || is_in(LISTS, word) {
            *depth += 1;
        } else if !is_word(word) || is_in(WRAPPERS, word) || matches!(after, "." | ":") {
        } else if let Some(element) = element_named(word) {
            elements.push(element);
        } else if let Some(element) = word.strip_suffix("Array").and_then(element_named) {
            *depth += 1;
            elements.push(element);
        } else if let Some(kind) = kind_named(word, source) {
            elements.push(ElementType::Object(kind));
        } else if let Some(meaning) = alias(word, source).filter(|_| aliases_left > 0) {
            gather(&meaning, source, aliases_left - 1, elements, depth);
        } else {
            elements.push(ElementType::Other(word.to_owned()));
        }
    }
}

/// What `using`, `typedef`, `type`, `#define` or an assignment makes the word stand for.
fn alias(word: &str, source: &str) -> Option<String> {
    source.split(['\n', ';']).filter(|line| line.contains(word)).find_map(|line| {
        let spelling = spelled(line.trim_start().trim_start_matches('#'));
        let words = Vec::from_iter(spelling.split(' '));
        let start = words.iter().rposition(|word| matches!(*word, "using" | "typedef" | "type"));
        match &words[start.unwrap_or(0)..] {
            ["using" | "type" | "typealias", name, "=", meaning @ ..]
            | ["typedef", meaning @ .., name]
            | ["define", name, meaning @ ..]
            | [name, "=", meaning @ ..]
            | [name, ":", "TypeAlias", "=", meaning @ ..]
                if *name == word && !meaning.contains(&"}") =>
            {
                Some(meaning.join(" "))
            }
            _ => None,
        }
    })
}

#[cfg(test)]
mod tests {
    use harness_model::ObjectKind;

    use super::*;

    #[test]
    fn every_language_spells_the_same_types() {
        let source = "using Tree = TreeNode*;\n#define LL long long\nRow = List[int]\na.neighbors";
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
                let found = read_type(&spelled(spelling), source);
                assert_eq!((&found.element, found.depth), (&element, depth), "{spelling}");
            }
        }
    }
}
