//! Tests the rules for how often something occurs, and for sums over the test cases.

use super::{assert_listed, assert_read, described};

#[test]
fn a_count_in_each_row_is_kept_and_one_in_each_column_is_listed() {
    let text = "H W\nS_1\n⋮\nS_H\nConstraints\n1 ≤ H, W ≤ 9\n\
                S_i is a string of length W consisting of `o` and `x`.";
    let inputs = "2 2/ox/oo";
    let each_row = "For every i, there is at least one `o` in S_i.";
    let spec = "h = int(1, 9), w = int(1, 9) / \
                repeat h { / s = string(w, \"ox\") / where 1 <= count(s, \"o\") / }";
    assert_read(&described(inputs, &format!("{text}\n{each_row}")), spec);
    for sentence in [
        "For every j, there is at least one i such that the j-th character of S_i is `o`.",
        "There is at least one i such that S_i contains `o`.",
        "At least one S_i contains `o`.",
        "There is exactly one i such that S_i contains `x`.",
        "S_1, ..., S_H contain at least one `o`.",
    ] {
        assert_listed(inputs, text, sentence);
    }
}

#[test]
fn a_count_in_each_word_of_a_line_is_listed() {
    let text = "N\nS_1 ... S_N\nConstraints\n1 ≤ N ≤ 9\n\
                S_i is a string of length 2 consisting of `o` and `x`.";
    assert_read(&described("2/ox oo", text), "n = int(1, 9) / list(n, string(2, \"ox\"))");
    assert_listed("2/ox oo", text, "S_i contains at least one `o`.");
}

#[test]
fn a_count_may_be_over_several_strings() {
    let text = "S\nT\nConstraints\nS and T are strings of length 2 consisting of `o` and `x`.";
    let evidence = described("ox/oo", &format!("{text}\nS and T have at least 3 `o`s in total."));
    let spec = "s = string(2, \"ox\") / t = string(2, \"ox\") / \
                where 3 <= count(s, \"o\") + count(t, \"o\")";
    assert_read(&evidence, spec);
    assert_listed("ox/oo", text, "S and T have at least 1 `o`.");
}

#[test]
fn a_permutation_of_characters_has_each_of_them_once() {
    let evidence = described("ba", "S\nConstraints\nS is a permutation of `a` and `b`.");
    let spec = "s = string(2, \"ab\") / where count(s, \"a\") == 1 / where count(s, \"b\") == 1";
    assert_read(&evidence, spec);
    let evidence = described("b a", "S T\nConstraints\nS, T are a permutation of `a`, `b`.");
    let spec = "s = string(1, \"ab\"), t = string(1, \"ab\") / \
                where count(s, \"a\") + count(t, \"a\") == 1 / \
                where count(s, \"b\") + count(t, \"b\") == 1";
    assert_read(&evidence, spec);
    assert_listed("up on", "S T\nConstraints", "S, T are a permutation of `on`, `up`.");
}

#[test]
fn a_bound_may_hold_for_at_least_one_of_several_numbers() {
    let text = "The only line has integers a and b (0 ≤ a, b ≤ 9).";
    let spec = "a = int(0, 9), b = int(0, 9) where 0 < a or 0 < b";
    for sentence in [
        "At least one of those numbers is greater than zero.",
        "At least one of a and b is positive.",
    ] {
        assert_read(&described("0 4", &format!("{text} {sentence}")), spec);
    }
    assert_listed("0 4", text, "At least one of those numbers is a square.");
    assert_listed("0 4", text, "At least one of a + b and a is greater than 2.");
}

#[test]
fn sums_over_the_test_cases_are_kept() {
    let text = "The first line has t (1 ≤ t ≤ 9), the number of test cases. \
                The first line of each test case has n and m (1 ≤ n, m ≤ 50). \
                The next n lines have m integers a_{i,j} (0 ≤ a_{i,j} ≤ 1).";
    let inputs = "2/1 2/0 1/2 1/1/1";
    for (sentence, sizes) in [
        (
            "The sum of n * m over all test cases is at most 90.",
            "n = int(1, min(50, 90 / t)), m = int(1, min(50, 90 / t / n))",
        ),
        (
            "The sum of n and the sum of m over all test cases do not exceed 90.",
            "n = int(1, 50, total = 90), m = int(1, 50, total = 90)",
        ),
        ("The sum of n over all test cases is ≤ 90.", "n = int(1, 50, total = 90), m = int(1, 50)"),
    ] {
        let spec = format!("t = int(1, 9) / repeat t {{ / {sizes} / grid(n, m, int(0, 1)) / }}");
        assert_read(&described(inputs, &format!("{text} {sentence}")), &spec);
    }
    assert_listed(inputs, text, "The total sum of n and m over all test cases is at most 90.");
    assert_listed(inputs, text, "The sum of n^2 over all test cases is at most 90.");
}
