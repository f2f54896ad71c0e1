//! What the validator accepts, and what it says of an input that it refuses.

use super::specs::{JSON_GRID, LATER_CONSTRUCTS, QUERIES, TEST_CASES, UNTIL_SENTINEL};
use super::{parsed, verdict};
use crate::Style;

#[track_caller]
fn assert_refused(source: &str, input: &str, error_start: &str) {
    let error = verdict(source, input).unwrap_err();
    assert!(error.starts_with(error_start), "{source}: {error}");
}

/// The words of a text, without the spaces that the examples have inside their JSON arrays.
fn words(text: &str) -> Vec<String> {
    let compact = text.replace(", \"", ",\"").replace("0, 1", "0,1");
    compact.split_whitespace().map(str::to_owned).collect()
}

#[test]
fn each_construct_accepts_its_example_and_writes_it_back() {
    for construct in LATER_CONSTRUCTS {
        let spec = parsed(construct.spec);
        let input = match spec.read(construct.legal, Style::Plain) {
            Ok(input) => input,
            Err(why) => panic!("{}: {why}", construct.spec),
        };
        let written = spec.render(&input, Style::Plain);
        assert_eq!(words(&written), words(construct.legal));
    }
}

#[test]
fn each_construct_refuses_what_breaks_it() {
    for construct in LATER_CONSTRUCTS {
        for illegal in construct.illegal {
            assert_refused(construct.spec, illegal.input, illegal.error);
        }
    }
}

#[test]
fn an_illegal_input_is_refused_with_its_line_and_the_broken_rule() {
    assert_refused(
        TEST_CASES,
        "1\n2 3\n5 5\n",
        "line 2: k = 3 is above the upper bound 2 (input.spec, line 4)",
    );
    assert_refused(
        TEST_CASES,
        "1\n2 1\n5\n5\n",
        "line 3: expected an integer, found the end of the line",
    );
    assert_refused(TEST_CASES, "1\n1 1\n5 5\n", "line 3: expected the end of the line, found `5`");
    assert_refused(
        TEST_CASES,
        "1\n1 1\n5\n6\n",
        "line 4: expected the end of the input, found `6`",
    );
    assert_refused(JSON_GRID, "[[0,1],[1]]", "line 1: expected 2 elements, found 1");
    assert_refused(
        JSON_GRID,
        "[]",
        "line 1: there are 0 elements, which does not fit a count from 1 to 100",
    );
    assert_refused(
        "repeat 2 { n = int(1, 9, total = 9) }",
        "5\n5\n",
        "line 2: n = 5 takes the total to 10, above 9",
    );
    assert_refused("tree(4)", "1 2\n2 1\n3 4\n", "line 2: the edge closes a cycle");
    assert_refused(
        "graph(4, 3, connected)",
        "1 2\n2 3\n3 1\n",
        "line 3: the graph is not connected",
    );
    assert_refused("graph(2, 2, directed, acyclic)", "1 2\n2 1\n", "line 2: the graph has a cycle");
    assert_refused("permutation(3)", "1 3 3", "line 1: 3 is there twice");
    assert_refused("ints(2, 0, 9, sorted)", "2 1", "line 1: 1 comes after 2, which is not sorted");
    assert_refused("string(2, \"#O\")", "#0", "line 1: `0` is not in the alphabet");
    assert_refused("real(0, 1, 2)", "1.01", "line 1: 1.01 is above the upper bound 1");
    assert_refused(QUERIES, "1\n1 10\n", "line 2: 10 is above the upper bound 9");
}

#[test]
fn an_input_that_leaves_a_let_no_value_is_refused_at_abs() {
    let source = "n = int(0, 9)\nlet k = int(2, n)\nint(0, abs(k))";
    assert_refused(source, "0\n0\n", "line 2: the spec's expression has no value here");
}

#[test]
fn a_huge_number_of_empty_rounds_is_not_read_one_by_one() {
    assert_eq!(verdict("repeat 10^18 { ints(0, 1, 1) }", ""), Ok(()));
}

#[test]
fn a_json_value_may_have_a_name_and_span_lines() {
    assert_eq!(verdict(JSON_GRID, "grid = [[0, 1],\n [1, 0]]\n\n"), Ok(()));
}

#[test]
fn a_total_holds_for_a_count_that_is_not_printed() {
    for source in [
        "repeat 2 { string(int(1, 3, total = 4), \"a\") }",
        "repeat 2 {\nlet n = int(1, 3, total = 4)\nstring(n, \"a\")\n}",
        "list(2, string(int(1, 3, total = 4), \"a\"), lines)",
    ] {
        assert_eq!(verdict(source, "aaa\na\n"), Ok(()));
        let error = verdict(source, "aaa\naa\n").unwrap_err();
        assert!(error.contains("a count of 2 takes the total to 5, above 4"));
    }
}

#[test]
fn an_input_of_test_cases_is_split_and_put_together_again() {
    let text = "3\n1 1\n5\n2 1\n6 7\n1 1\n8\n";
    let counted = parsed(TEST_CASES).test_cases(text, Style::Plain).unwrap();
    assert_eq!(counted.text_with(|index| index != 1), "2\n1 1\n5\n1 1\n8\n");
    assert!(counted.are_certain);

    let ended = parsed(UNTIL_SENTINEL).test_cases("0 1\n1 1\n0 0\n", Style::Plain).unwrap();
    assert_eq!(ended.text_with(|index| index == 1), "1 1\n0 0\n");
    assert!(!ended.are_certain);
}
