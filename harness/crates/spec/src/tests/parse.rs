//! The errors for mistakes in a spec.

use crate::Spec;

/// Asserts that parsing a spec, or else generating a first input from it, fails with this error.
#[track_caller]
fn assert_spec_error(source: &str, expected: &str) {
    let result = Spec::parse(source).and_then(|spec| spec.check_possible());
    assert_eq!(result.unwrap_err().to_string(), expected);
}

#[test]
fn a_bad_spec_is_an_error_with_its_line_and_column() {
    assert_spec_error(
        "n = int(1, 9)\nitns(n, 1, 2)",
        "2:1: `itns` is not an item; did you mean `ints`?",
    );
    assert_spec_error("int(1, 10**9)", "1:11: a power is written with `^`, as in `10^9`");
    assert_spec_error(
        "int(1, 2), \" \"",
        "1:12: the string is blank; items are already printed with spaces",
    );
    assert_spec_error("string(1, \"a\u{a0}\")", "1:11: a string cannot hold `\\u{a0}`");
    assert_spec_error("int(9, 1)", "1:5: nothing is at least 9 and at most 1");
    assert_spec_error("int(1, 2", "1:9: expected `)`, found the end of the line");
    assert_spec_error(
        "int(1, 10^50)",
        "1:8: this divides by zero, has a negative power, or goes beyond the limit of 10^37",
    );
    assert_spec_error("repeat 2 {\nint(1, 2)", "2:10: expected `}`, found the end of the file");
    assert_spec_error("string(1, \"z-a\")", "1:11: the range `z-a` runs backwards");
    assert_spec_error(
        &format!("int({}", "(".repeat(99)),
        "1:38: this nests deeper than the limit of 32",
    );
    assert_spec_error("", "1:1: the spec is empty");
    assert_spec_error("a = int(1, 9) where a = 9", "1:23: a comparison is written `==` or `!=`");
    assert_spec_error(
        "a = int(1, 9) where a",
        "1:22: expected a comparison, such as `<` or `!=`, found the end of the line",
    );
    assert_spec_error(
        "int(1, 2)\napproximate",
        "2:1: `approximate` must be the first line of the spec",
    );
    assert_spec_error(
        "list(2, tree(3))",
        "1:9: this takes lines of its own, so put it in a `repeat` or an `either` instead",
    );
}

#[test]
fn a_name_that_cannot_be_used_here_is_an_error() {
    assert_spec_error(
        "n = int(1, 9)\nints(m, 1, 2)",
        "2:6: `m` has no value here; the choices are `n`",
    );
    assert_spec_error(
        "repeat 2 { k = int(1, 2) }\nint(1, k)",
        "2:8: `k` has no value here; it has many, so use `sum(k)`, `min(k)` or `max(k)`",
    );
    assert_spec_error(
        "a = ints(2, 1, 9)\nint(1, a)",
        "2:8: `a` has no value here; it has many, so use `sum(a)`, `min(a)` or `max(a)`",
    );
    assert_spec_error("x = int(previous(x, 0), 9)", "1:9: `previous` needs a loop around it");
    assert_spec_error(
        "repeat 2 { int(previous(y, 0), 9) }",
        "1:16: this loop does not give `y` a value in every round",
    );
    assert_spec_error(
        "s = string(2, \"ab\")\nsum(s)",
        "2:5: this is text, so only `count` applies to it",
    );
    assert_spec_error(
        "s = string(2, \"ab\")\ncount(s, \"c\")",
        "2:10: this character is not in the alphabet",
    );
}

#[test]
fn a_spec_that_no_input_can_meet_is_an_error() {
    assert_spec_error(
        "ints(5, 1, 3, distinct)",
        "1:1: there are no 5 distinct numbers from 1 to 3",
    );
    assert_spec_error("graph(3, 1, connected)", "1:1: no such graph has 3 vertices and 1 edges");
    assert_spec_error(
        "repeat 5 { int(1, 9, total = 4) }",
        "1:12: the values cannot each be at least 1 and sum to at most 4",
    );
    assert_spec_error(
        "ints(10^12, 0, 1)",
        "1:1: the input would have more than the limit of 30000000 values; is a `total` missing?",
    );
    assert_spec_error(
        "a = int(1, 9) where a > 9",
        "1:15: no values were found that meet this condition",
    );
    assert_spec_error("repeat 3 distinct { int(0, 1) }", "1:1: too few distinct values were found");
    assert_spec_error(
        "grid(1, 1, \"a\", exactly(\"b\", 2))",
        "1:1: no such grid has 1 rows and 1 columns",
    );
}
