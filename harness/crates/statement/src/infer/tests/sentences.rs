//! Tests that each sentence about the input is either applied or listed.

use super::{Evidence, assert_listed, assert_read, described, spec_on_one_line};
use crate::{Form, Statement};

/// A statement whose input is `N` and a list `A`, with one more constraint.
fn list_with(inputs: &str, constraint: &str) -> Evidence {
    described(
        inputs,
        &format!("N\nA_1 ... A_N\nConstraints\n1 ≤ N ≤ 9\n0 ≤ A_i ≤ 100\n{constraint}"),
    )
}

#[test]
fn a_sentence_about_a_list_becomes_a_rule() {
    for (constraint, rule) in [
        ("Each A_i equals 25, 50 or 100.", "list(n, 25 or 50 or 100)"),
        ("A is sorted in non-decreasing order.", "ints(n, 0, 100, sorted)"),
        (
            "A_i are pairwise distinct. In other words, none comes twice.",
            "ints(n, 0, 100, distinct)",
        ),
        ("A_i は相異なる", "ints(n, 0, 100, distinct)"),
        ("A_i는 서로 다르다.", "ints(n, 0, 100, distinct)"),
        ("A_i は 20 以上 60 未満の整数", "ints(n, 20, 59)"),
        ("A_i is a multiple of 25.", "list(n, int(0, 100, step = 25))"),
        ("A_i ≠ 0", "list(n, a = int(0, 100) where a != 0)"),
        ("A_1 ≠ 0", "list(n as i, a = int(0, 100) where i != 1 or a != 0)"),
        ("A_i ≠ A_{i+1}", "list(n, a = int(0, 100) where previous(a, a - 1) != a)"),
        ("A_i ≤ 50 or A_i = 99", "list(n, a = int(0, 100) where a <= 50 or a == 99)"),
        ("If N = 2, then A_i ≤ 50.", "list(n, a = int(0, 100) where not(n == 2) or a <= 50)"),
        ("A_i ≤ 1 000 / 20", "ints(n, 0, 50)"),
        ("A_i is between 20 and 60, or 0.", "list(n, a = int(0, 60) where a == 0 or 20 <= a)"),
        ("A_i < 101 / 2", "ints(n, 0, 50)"),
        ("At least one A_i is greater than 30.", "a = ints(n, 0, 100) / where 30 < max(a)"),
        ("A_1 + ... + A_N ≥ N", "a = ints(n, 0, 100) / where n <= sum(a)"),
        (
            "25 = A_1 < A_2 < ... < A_N",
            "a = ints(n, 25, 100, sorted, distinct) / where min(a) == 25",
        ),
    ] {
        assert_read(&list_with("2/25 50", constraint), &format!("n = int(1, 9) / {rule}"));
    }
}

#[test]
fn a_sentence_that_no_rule_covers_is_listed_and_narrows_nothing() {
    for constraint in [
        "A is a palindrome.",
        "A_i ≤ 50 if N is even.",
        "N or A_i is positive.",
        "The last element is positive.",
        "Adjacent elements are distinct.",
        "A_i is not a multiple of 7.",
        "A_i may be zero, but A_1 is positive.",
        "At least one A_i is a square.",
        "There are at most 60 odd values.",
        "Ai < Ai + 1",
        "A_i ≤ 50 for each i such that i is odd.",
        "Each value occurs exactly once in a block.",
        "A_i has at most 2 decimal places.",
        "答えは必ず存在する",
        "답이 항상 존재하는 경우만 주어진다.",
    ] {
        let evidence = list_with("2/25 50", constraint);
        assert_eq!(evidence.infer().unwrap().not_understood, [constraint]);
        assert_eq!(spec_on_one_line(&evidence), "n = int(1, 9) / ints(n, 0, 100)", "{constraint}");
    }
}

#[test]
fn prose_that_only_explains_is_not_listed() {
    let format = "The first line has n (1 ≤ n ≤ 9). The next line has n integers a_i (0 ≤ a_i ≤ 5)";
    for ending in [
        " — the number of distinct toys in each box.",
        ". If a_i = 0, the box is empty.",
        ". The boxes are numbered from 1 to n.",
        ". The numbers are not necessarily different.",
        ". Please do not use the %lld specifier.",
    ] {
        let evidence = described("2/1 2", &format!("{format}{ending}"));
        assert_read(&evidence, "n = int(1, 9) / ints(n, 0, 5)");
    }
    for sentence in ["The boxes come in chronological order.", "It is guaranteed that Ann can win."]
    {
        let evidence = described("2/1 2", &format!("{format}. {sentence}"));
        assert_eq!(evidence.infer().unwrap().not_understood, [sentence]);
    }
}

#[test]
fn a_rule_within_an_explanation_is_listed() {
    let format = "The first line has n (1 ≤ n ≤ 9). The next line has n integers a_i (0 ≤ a_i ≤ 5";
    for ending in [
        ") — the heights, not all zero.",
        ", n is a Fibonacci number).",
        ") — the heights, at least one of which is a power of two.",
        "). Each a_i is at most 5 and n.",
        ", each a Fibonacci number).",
        "). If n = 1, then a_i is odd.",
        "). The i-th number is coprime with the next.",
    ] {
        let inferred = described("2/1 2", &format!("{format}{ending}")).infer().unwrap();
        assert_eq!(inferred.not_understood.len(), 1, "{ending}");
    }
}

#[test]
fn a_graph_is_simple_only_as_far_as_the_statement_says() {
    let format = "The first line has n and m (2 ≤ n ≤ 9, 1 ≤ m ≤ 9). The next m lines have u_i and \
                  v_i (1 ≤ u_i, v_i ≤ n).";
    for (story, sentence, graph) in [
        ("", "The graph is connected.", "graph(n, m, connected, loops, multi)"),
        ("", "There are no loops.", "graph(n, m, multi)"),
        ("You are given a simple connected graph with n vertices.", "", "graph(n, m, connected)"),
    ] {
        let mut evidence = described("3 2/2 1/2 3", &format!("{format} {sentence}"));
        let text = format!("{story}\nInput\n{format} {sentence}\nOutput\nPrint it.");
        evidence.statement.as_mut().unwrap().statement = Statement::read(&text, Form::Text);
        let spec = spec_on_one_line(&evidence);
        assert!(spec.ends_with(graph), "{spec}");
    }
}

#[test]
fn a_grid_is_as_large_as_its_area_allows() {
    let text = "H W\nS_1\n⋮\nS_H\nConstraints\n1 ≤ H, W\nH × W ≤ 900\n\
                S_i is a string of length W consisting of `o` and `x`.";
    let spec = "h = int(1, 900), w = int(1, 900 / h) / grid(h, w, \"ox\")";
    let evidence = described("2 2/ox/oo", text);
    assert_read(&evidence, spec);
    assert_eq!(evidence.infer().unwrap().guesses(), [""; 0]);
}

#[test]
fn values_that_may_have_to_differ_across_columns_are_listed() {
    let text =
        "The first line has n (1 ≤ n ≤ 9). The next n lines have a_i and b_i (1 ≤ a_i, b_i ≤ 99).";
    let sentence = "All results are distinct.";
    let inferred = described("2/1 2/3 4", &format!("{text} {sentence}")).infer().unwrap();
    assert_eq!(inferred.not_understood, [sentence]);
}

#[test]
fn words_that_the_story_quotes_as_examples_are_not_the_only_ones() {
    let text =
        "For \"abba\" Ann wins. For \"hello\" she loses.\nInput\nOne word.\nOutput\nWho wins.";
    let mut evidence = described("abba|hello", "");
    evidence.statement.as_mut().unwrap().statement = Statement::read(text, Form::Text);
    assert_eq!(spec_on_one_line(&evidence), "string(int(1, 10), \"a-z\")");
}

#[test]
fn a_bound_on_a_sum_bounds_each_of_its_terms() {
    let text = "N\nS_1 ... S_N\nConstraints\n1 ≤ N ≤ 9\n1 ≤ |S_i|\n|S_1| + ... + |S_N| ≤ 500\n\
                S_i consists of lowercase letters.";
    let spec = "n = int(1, 9) / list(n, string(int(1, 500, total = 500), \"a-z\"))";
    assert_read(&described("2/ab c", text), spec);
}

#[test]
fn a_decimal_keeps_clear_of_strict_bounds() {
    let evidence = described("0.25", "r\nConstraints\n0 < r < 1");
    assert_read(&evidence, "real(0.01, 0.99, 2)");
}

#[test]
fn a_rule_that_a_spec_cannot_keep_is_listed() {
    let evidence = described(
        "3 2/1 2 5/2 3 6",
        "N M\nu_1 v_1 w_1\n⋮\nu_M v_M w_M\nConstraints\n2 ≤ N, M ≤ 9\n1 ≤ u_i, v_i ≤ N\n1 ≤ w_i ≤ 99\n\
         w_i ≠ w_j\nThe graph is connected.",
    );
    assert_eq!(evidence.infer().unwrap().not_understood, ["The graph is connected."]);
}

#[test]
fn strings_keep_to_what_the_statement_lists() {
    for (inputs, constraint, spec) in [
        (
            "rock",
            "S is `rock`, `paper` or `scissors`.",
            "choice(\"rock\", \"paper\", \"scissors\")",
        ),
        ("L?|RR", "S is a string of length 2 consisting of L, R, and ?.", "string(2, \"LR?\")"),
        ("101", "S is a string of length 3 consisting of 0 and 1.", "string(3, \"01\")"),
        ("12", "1 ≤ S < 10^{100}", "join(string(1, \"1-9\"), string(int(0, 99), \"0-9\"))"),
        ("ab", "S は英小文字からなる長さ 1 以上 5 以下の文字列", "string(int(1, 5), \"a-z\")"),
        (
            "xoo",
            "S is a string of length 3 consisting of `o` and `x`.\nS has at least 2 `o`s.",
            "s = string(3, \"ox\") / where 2 <= count(s, \"o\")",
        ),
    ] {
        assert_read(&described(inputs, &format!("S\nConstraints\n{constraint}")), spec);
    }
    let in_passing = "The only line has \"up\" if the lift rises, and \"down\" if it sinks.";
    assert_read(&described("up", in_passing), "choice(\"down\", \"up\")");
}

#[test]
fn words_that_the_samples_repeat_stay_those_words() {
    let evidence = super::evidence("5/XL/S/M/XL/S", "");
    assert_eq!(
        spec_on_one_line(&evidence),
        "n = int(1, 10) / repeat n { choice(\"M\", \"S\", \"XL\") }"
    );
}

#[test]
fn a_pair_that_is_given_once_is_an_edge_that_does_not_repeat() {
    let format = "The first line has m (0 ≤ m ≤ 6). The next m lines have a_i and b_i \
                  (1 ≤ a_i, b_i ≤ 4, a_i ≠ b_i).";
    let inputs = "2/2 1/2 3";
    let spec = "m = int(0, 6) / graph(4, m)";
    assert_read(
        &described(inputs, &format!("{format} Each pair is described exactly once.")),
        spec,
    );
    // The samples could not tell a friendship from a friend.
    let vague = "Each friendship occurs exactly once.";
    assert_listed(inputs, format, vague);
    assert_eq!(spec_on_one_line(&described(inputs, &format!("{format} {vague}"))), spec);
    assert_listed(inputs, format, "Each integer from 1 to 4 occurs exactly once.");
    assert_listed(inputs, format, "The graph has exactly one edge.");
}

#[test]
fn edges_that_differ_only_in_their_weights_stay_distinct_rows() {
    let text = "N M\nu_1 v_1 w_1\n⋮\nu_M v_M w_M\nConstraints\n2 ≤ N, M ≤ 9\n1 ≤ u_i, v_i ≤ N\n\
                1 ≤ w_i ≤ 9\n(u_i, v_i, w_i) ≠ (u_j, v_j, w_j)";
    let inputs = "2 2/1 2 5/1 2 6";
    for refuted in ["There are no multiple edges.", "G is connected."] {
        assert_listed(inputs, text, refuted);
        let spec = spec_on_one_line(&described(inputs, &format!("{text}\n{refuted}")));
        assert!(spec.contains("distinct(u, v, w)"), "{spec}");
    }
}

#[test]
fn a_graph_may_be_called_by_its_name() {
    let text = "N M\nu_1 v_1\n⋮\nu_M v_M\nConstraints\n2 ≤ N, M ≤ 9\n\
                1 ≤ u_i, v_i ≤ N (i = 1, 2, ..., M)";
    let evidence = described("3 2/2 1/2 3", &format!("{text}\nG is simple and connected."));
    assert_eq!(evidence.infer().unwrap().not_understood, [""; 0]);
    assert!(spec_on_one_line(&evidence).ends_with("graph(n, m, connected)"));
    assert_listed("3 2/2 1/2 3", text, "G is bipartite.");
}

#[test]
fn a_matrix_has_the_diagonal_and_the_symmetry_that_are_stated() {
    let text =
        "N\nA_{1,1} ... A_{1,N}\n⋮\nA_{N,1} ... A_{N,N}\nConstraints\n1 ≤ N ≤ 9\n0 ≤ A_{i,j} ≤ 5";
    let inputs = "2/0 0/0 0";
    let evidence = described(inputs, &format!("{text}\nA_{{i,i}} = 0\nA_{{i,j}} = A_{{j,i}}"));
    assert_read(&evidence, "n = int(1, 9) / grid(n, n, int(0, 5), diagonal = 0, symmetric)");
    assert_listed(inputs, text, "A_{i,j} + A_{j,i} ≤ 5");
    assert_listed(inputs, text, "A_{i,j} = -A_{j,i}");
}

#[test]
fn a_decimal_has_as_many_digits_as_are_allowed() {
    let text = "The only line has two real numbers x and y (0 ≤ x, y ≤ 5).";
    let sentence = "Each of x and y has at most 4 digits after the decimal point.";
    let evidence = described("0.25 1.5", &format!("{text} {sentence}"));
    assert_read(&evidence, "real(0, 5, 4), real(0, 5, 4)");
    assert_listed("0.25 1.5", text, "Each of x and y has at most 90 decimal places.");
    assert_listed("0.25 1.5", text, "Each of x and y has at most 1 digit after the decimal point.");
}

#[test]
fn a_claim_among_the_bounds_is_about_its_own_subject() {
    let text = "The only line has integers n and k (1 ≤ n ≤ 9, n is odd, 1 ≤ k ≤ 9).";
    assert_read(&described("3 5", text), "n = int(1, 9), k = int(1, 9) where n % 2 == 1");
    let evidence = described("3 5", &text.replace(").", "), all distinct."));
    assert_read(&evidence, "n = int(1, 9), k = int(1, 9) where n % 2 == 1 and n != k");
}

#[test]
fn a_magnitude_with_no_name_bounds_the_values_that_lack_bounds() {
    let text = "The only line has integers x, y and k (1 ≤ k ≤ 99). \
                Each coordinate is at most 9 in absolute value.";
    assert_read(&described("1 -2 50", text), "x = int(-9, 9), y = int(-9, 9), k = int(1, 99)");
}

#[test]
fn prose_may_leave_out_the_word_line_and_the_name_of_a_list() {
    let text = "The first line has n (1 ≤ n ≤ 9). \
                The second contains n distinct integers, each from 1 to 10^9.";
    assert_read(&described("2/7 3", text), "n = int(1, 9) / ints(n, 1, 10^9, distinct)");
}

#[test]
fn a_note_on_the_bars_is_no_rule() {
    let text = "S\nConstraints\nS consists of lowercase letters.";
    let bound = "1 ≤ |S| ≤ 9 (|X| denotes the length of a string X.)";
    assert_read(&described("ab", &format!("{text}\n{bound}")), "string(int(1, 9), \"a-z\")");
    assert_listed("ab", text, "1 ≤ |S| ≤ 9 (|X| denotes the number of vowels in X.)");
}

#[test]
fn a_question_about_what_is_guaranteed_is_no_guarantee() {
    let text = "Tell whether it is guaranteed that Ann wins. It is guaranteed that Bob can move.\n\
                Input\nThe only line has n (1 ≤ n ≤ 9).\nOutput\nIf it is guaranteed, print 1.";
    let mut evidence = described("3", "");
    evidence.statement.as_mut().unwrap().statement = Statement::read(text, Form::Text);
    assert_eq!(evidence.infer().unwrap().not_understood, ["It is guaranteed that Bob can move."]);
}

#[test]
fn a_long_number_that_may_be_zero_still_has_a_digit() {
    let text =
        "The first line contains a non-negative integer a. It contains no more than 1000 digits.";
    let spec = spec_on_one_line(&described("0012\n", text));
    assert!(spec.contains("string(int(1, 1000), \"0-9\")"), "{spec}");
}
