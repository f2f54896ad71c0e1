//! Tests the ways of writing that the statements of packages have.

use super::{Evidence, StatementText, described, evidence, spec_on_one_line};
use crate::{Form, Statement};

/// The spec for a statement whose format is a block.
fn spec_of(inputs: &str, story: &str, block: &str, constraints: &str) -> String {
    let text = format!(
        "## Statement\n{story}\n## Constraints\n{constraints}\n## Input\n```\n{block}\n```\n"
    );
    let statement = Statement::read(&text, Form::Markup);
    let statement = Some(StatementText { file_name: "task.md".to_owned(), statement });
    spec_on_one_line(&Evidence { statement, ..evidence(inputs, "") })
}

#[test]
fn a_query_has_the_forms_that_the_story_lists() {
    let story = "- `0 $x_i$`: Add it.\n- `$t_i$ = 1 $k$` : Print one.";
    let spec = spec_of("2/0 5/1 2", story, "Q\nQuery_1\n:\nQuery_Q", "1 ≤ Q, k ≤ 50, 0 ≤ x ≤ 7");
    assert_eq!(
        spec,
        "q = int(1, 50) / repeat q { / either { \"0\", x = int(0, 7) } / or { \"1\", k = int(1, 50) } / }"
    );
}

#[test]
fn rounds_with_no_subscripts_take_the_count_that_is_left() {
    let spec = spec_of(
        "2 2/3 4/5 6/7 1",
        "",
        "Q N\nc_1 ... c_N\na b\n:\na b",
        "1 ≤ N, a, b, c_i ≤ 9, 1 ≤ Q ≤ 50",
    );
    assert_eq!(
        spec,
        "q = int(1, 50), n = int(1, 9) / ints(n, 1, 9) / repeat q { a = int(1, 9), b = int(1, 9) }"
    );
    let block = "T\nN\nc_1 ... c_N\nN\nc_1 ... c_N\n:";
    let spec = spec_of("2/1/4/2/5 6", "", block, "1 ≤ T ≤ 50, 1 ≤ N, c_i ≤ 9");
    assert_eq!(spec, "t = int(1, 50) / repeat t { / n = int(1, 9) / ints(n, 1, 9) / }");
}

#[test]
fn the_subscripts_of_a_matrix_need_no_comma() {
    let block = "M N\na_{11} ... a_{1M}\n:\na_{N1} ... a_{NM}";
    let spec = spec_of("2 2/1 2/3 5", "", block, "1 ≤ N ≤ 9, 1 ≤ M ≤ 50, 0 ≤ a_{ij} ≤ 7");
    assert_eq!(spec, "m = int(1, 50), n = int(1, 9) / grid(n, m, int(0, 7))");
}

#[test]
fn the_story_may_name_the_length_of_a_string() {
    for story in ["Take a string S of length N. Sort it.", "Take a length N string S. Sort it."] {
        let spec = spec_of("abc", story, "S", "- 1 ≤ N ≤ 500\n- S consists of lowercase letters.");
        assert_eq!(spec, "string(int(1, 500), \"a-z\")");
    }
}

#[test]
fn names_that_two_lists_share_are_compared_within_a_row() {
    let block = "N Q\nl_1 r_1\n:\nl_N r_N\nl_1 r_1\n:\nl_Q r_Q";
    let spec = spec_of("1 1/5 6/1 2", "", block, "- 1 ≤ N, Q ≤ 9\n- 0 ≤ l_i < r_i ≤ 50");
    assert_eq!(
        spec,
        "n = int(1, 9), q = int(1, 9) / repeat n { l = int(0, 49), r = int(l + 1, 50) } / \
         repeat q { l2 = int(0, 49), r2 = int(l2 + 1, 50) }"
    );
}

#[test]
fn a_positive_product_bounds_its_factors() {
    let spec = spec_of("2 30", "", "A B", "1 ≤ A × B ≤ 500");
    assert_eq!(spec, "a = int(1, 500), b = int(1, 500 / a)");
}

#[test]
fn a_number_of_twenty_digits_is_an_integer_if_it_has_bounds() {
    let spec = spec_of("18000000000000000000", "", "A", "0 ≤ A < 2^{64}");
    assert_eq!(spec, "a = int(0, 2^64 - 1)");
}

#[test]
fn swedish_words_are_no_names() {
    let text = "Första raden har en av siffrorna: $N$ ($1 \\le N \\le 500$).";
    assert_eq!(spec_on_one_line(&described("7", text)), "n = int(1, 500)");
}
