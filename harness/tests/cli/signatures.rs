//! The one table of signatures that every language with a driver must pass.
//!
//! `fixtures/signatures` has a file for each language, with a source under each `--- name`. Most types
//! are the methods of one design problem, since some compilers take ten seconds for a source.

use crate::support::{Site, has};

/// Each row has a method of the class `Shelf`, its arguments, and its result.
const METHODS: [(&str, &str, &str); 19] = [
    ("stored", "", "[5,6]"),
    ("add", "2147483647, -1", "2147483646"),
    ("negate", "4294967296000", "-4294967296000"),
    ("divide", "1, 3e0", "0.33333"),
    ("swapped", "[true,false]", "[false,true]"),
    ("following", r#""\"""#, r##""#""##),
    ("shout", r#""a\\\"\n\t\u0001\u00e9가\ud83c\udf88,]""#, r#""a\\\"\n\t\u0001é가🎈,]!""#),
    ("rows", "[[1,-2],[],[3]]", "[[1,-2],[],[3]]"),
    ("second", r#"[["a","b"],["c",""]]"#, r#"["c",""]"#),
    ("tail", "[1,2,3]", "[2,3]"),
    ("lists", "[[1,2],[]]", "[[],[1,2]]"),
    ("graft", "[1,null,2,3,4,null,5]", "[7,2,null,3,4,null,5]"),
    ("isLeft", "[1,2,3], 2", "true"),
    ("wrap", "[4,[5,[]]]", "[[5,[]],4]"),
    ("peak", "[1,9,2]", "12"),
    ("beyond", "[3,8]", "2147483646"),
    ("adopt", "[1,null,3,2,null,5]", "[9,null,1,null,3,2,null,5]"),
    ("lead", "[[1,5,[2,3]],[2,3,[]]]", "8"),
    ("drain", "[4,5]", "9"),
];

/// Each row has the name of a source, and the examples that it must pass.
const PROBLEMS: [(&str, &str); 9] = [
    ("in-place", "Input: b = [[\"X\",\"O\"]]\nOutput: [[\"X\",\"X\"]]"),
    ("graph", "Input: adjList = [[2],[1]]\nOutput: [[2],[1]]\nInput: adjList = []\nOutput: []"),
    ("quad-tree", "Input: n = 1\nOutput: [[0,1],[1,1],[1,0],[1,1],[1,0]]"),
    ("codec", "Input: url = \"a\\\"b\"\nOutput: \"a\\\"b\""),
    ("iterator", "Input: v = [3,4]\nOutput: [3,4]\nInput: v = []\nOutput: []"),
    (
        "guess",
        "Input: n = 10, pick = 6\nOutput: -1\nInput: n = 1, pick = 6\nOutput: 1\nInput: n = 6, pick = 6\nOutput: 0",
    ),
    ("bad-version", "Input: n = 4, bad = 4\nOutput: true\nInput: n = 3, bad = 4\nOutput: false"),
    (
        "knows",
        "Input: graph = [[1,1],[0,1]]\nOutput: true\nInput: graph = [[1,0],[1,1]]\nOutput: false",
    ),
    (
        "read4",
        "Input: file = \"abc\", n = 4\nOutput: 3\nInput: file = \"abcdef\", n = 4\nOutput: 4",
    ),
];

/// One example for each method that is offered: it makes a `Shelf`, calls `put`, and then the method.
fn shelf_examples(not_offered: &[&str]) -> String {
    let mut examples = String::new();
    for (name, arguments, result) in METHODS {
        if !not_offered.contains(&name) {
            examples += &format!(
                "Input\n[\"Shelf\",\"put\",\"{name}\"]\n[[[5],\"],\"],[6],[{arguments}]]\nOutput\n[null,null,{result}]\n"
            );
        }
    }
    examples
}

/// The source under the line `--- name` in a language's file.
fn source_named<'a>(sources: &'a str, name: &str) -> &'a str {
    let heading = format!("{name}\n");
    sources.split("--- ").find_map(|part| part.strip_prefix(&heading)).expect(name)
}

/// Asserts that a language's sources pass every example, if `tool` is installed. `not_offered` are the
/// methods and problems whose types LeetCode does not have in the language.
fn all_pass(tool: &str, extension: &str, not_offered: &[&str]) {
    if !has(&[tool]) {
        return;
    }
    let path = format!("{}/tests/fixtures/signatures/{extension}.txt", env!("CARGO_MANIFEST_DIR"));
    let sources = std::fs::read_to_string(path).unwrap();
    let shelf = shelf_examples(not_offered);
    let mut problems = PROBLEMS.to_vec();
    problems.push(("shelf", &shelf));

    let site = Site::new();
    let mut example_count = 0;
    for (name, examples) in problems {
        if not_offered.contains(&name) {
            continue;
        }
        let source = source_named(&sources, name);
        let files = [("examples.txt", examples), (&format!("a.{extension}"), source)];
        site.files(&format!("problems/{name}"), &files);
        example_count += examples.matches("Input").count();
    }
    assert_eq!(site.json(&["--time-limit", "30s"]).exits(0).cases().len(), example_count);
}

#[test]
fn rust() {
    all_pass("rustc", "rs", &["adopt", "lead", "drain", "graph", "quad-tree"]);
}

#[test]
fn cpp() {
    all_pass("g++", "cpp", &[]);
}

#[test]
fn c() {
    all_pass("gcc", "c", &[]);
}

#[test]
fn python() {
    all_pass("python3", "py", &[]);
}

#[test]
fn java() {
    all_pass("javac", "java", &[]);
}

#[test]
fn kotlin() {
    all_pass("kotlinc", "kt", &[]);
}

#[test]
fn csharp() {
    all_pass("mcs", "cs", &[]);
}

#[test]
fn go() {
    all_pass("go", "go", &[]);
}

#[test]
fn javascript() {
    all_pass("node", "js", &[]);
}

#[test]
fn typescript() {
    all_pass("tsc", "ts", &[]);
}
