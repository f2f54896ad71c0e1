//! Tests the reading of formats, from blocks and from prose.

use super::{assert_read, described, spec_on_one_line};

#[test]
fn a_block_names_each_value_and_gives_its_count() {
    for (inputs, block, constraints, spec) in [
        (
            "2/1 2 3 4 5 6 7 8 9 1 2 3 4 5",
            "N\nA_1 A_2 ... A_{7N}",
            "1 ≤ N ≤ 9\n1 ≤ A_i ≤ 9",
            "n = int(1, 9) / ints(7 * n, 1, 9)",
        ),
        (
            "2/1 2 3 4",
            "N\nA_0 \\ldots A_{2^N-1}",
            "1 ≤ N ≤ 9\n1 ≤ A_i ≤ 9",
            "n = int(1, 9) / ints(2^n, 1, 9)",
        ),
        // The samples alone would not tell which number is `K`, nor which is the count.
        (
            "2 2/5 6",
            "K N\nA_1 ... A_N",
            "1 ≤ N ≤ 50\n1 ≤ K ≤ 7\n1 ≤ A_i ≤ 9",
            "k = int(1, 7), n = int(1, 50) / ints(n, 1, 9)",
        ),
        (
            "2 3/#.#/...",
            "H W\nC_{1,1}C_{1,2}...C_{1,W}\n⋮\nC_{H,1}C_{H,2}...C_{H,W}",
            "1 ≤ H, W ≤ 9\nC_{i,j} is `#` or `.`.",
            "h = int(1, 9), w = int(1, 9) / grid(h, w, \"#.\")",
        ),
        (
            "2/1 4/2 5 6",
            "N\nL_1 A_{1,1} ... A_{1,L_1}\n⋮\nL_N A_{N,1} ... A_{N,L_N}",
            "1 ≤ N ≤ 9\n1 ≤ L_i ≤ 3\n0 ≤ A_{i,j} ≤ 7",
            "n = int(1, 9) / repeat n { l = int(1, 3), ints(l, 0, 7) }",
        ),
        (
            "1/2/01",
            "T\ncase_1\n⋮\ncase_T\nEach case is given in the following format:\nN\nS",
            "1 ≤ T ≤ 9\n1 ≤ N ≤ 50\nS is a string of length N consisting of `0` and `1`.",
            "t = int(1, 9) / repeat t { / n = int(1, 50) / string(n, \"01\") / }",
        ),
        // No sample has the third form.
        (
            "2/1 5/2",
            "Q\nquery_1\n⋮\nquery_Q\nEach query is in the following format:\n1 x\n2\n3 x y",
            "1 ≤ Q ≤ 9\n1 ≤ x ≤ y ≤ 8",
            "q = int(1, 9) / repeat q { / either { \"1\", x = int(1, 8) } / or { \"2\" } / \
             or { \"3\", x2 = int(1, 8), y = int(x2, 8) } / }",
        ),
    ] {
        assert_read(&described(inputs, &format!("{block}\nConstraints\n{constraints}")), spec);
    }
}

#[test]
fn prose_names_each_value_and_gives_its_count() {
    for (inputs, text, spec) in [
        (
            "3 3/4 5 6",
            "The first line has two integers k and n (1 ≤ n ≤ 50, 0 ≤ k ≤ 7) — the budget, and the \
             length of a.\nThe next line has n integers a_1, a_2, ..., a_n (1 ≤ a_i ≤ 9).",
            "k = int(0, 7), n = int(1, 50) / ints(n, 1, 9)",
        ),
        (
            "2/1 2/3 3",
            "The first line has an integer n (1 ≤ n ≤ 9). Then n lines follow. The i-th line has \
             integers l_i and r_i (1 ≤ l_i ≤ r_i ≤ 99).",
            "n = int(1, 9) / repeat n { l = int(1, 99), r = int(l, 99) }",
        ),
        (
            "1/2/7 8",
            "Each test has multiple test cases. The first line has t (1 ≤ t ≤ 100). The next 2t lines \
             describe the test cases.\nThe first line of a test case has n (1 ≤ n ≤ 10^5). The second \
             line has n integers, each at most 9 by absolute value.\nThe sum of n over all test cases \
             does not exceed 2.5·10^5.",
            "t = int(1, 100) / repeat t { / n = int(1, 10^5, total = 250000) / ints(n, -9, 9) / }",
        ),
        (
            "2//1 2//3 4",
            "The first line has t (1 ≤ t ≤ 9). Each test case is two integers a and b (1 ≤ a, b ≤ 9).",
            "t = int(1, 9) / repeat t { / blank / a = int(1, 9), b = int(1, 9) / }",
        ),
        (
            "2 5/1 2/3 3",
            "The first line has integers n and w (1 ≤ n ≤ 9, 1 ≤ w ≤ 50). The next n lines each have \
             two integers — the width w_i and the height h_i (1 ≤ w_i, h_i ≤ 7). All points are distinct.",
            "n = int(1, 9), w = int(1, 50) / repeat n { / wi = int(1, 7), h = int(1, 7) / distinct(wi, h) / }",
        ),
        (
            "abc",
            "The only line has a non-empty string of lowercase letters. Its length is at most 20.",
            "string(int(1, 20), \"a-z\")",
        ),
        (
            "2 3/5/9",
            "첫째 줄에 짐의 개수 N과 한도 K가 주어진다. (1 ≤ N ≤ 100, 1 ≤ K ≤ 7) 둘째 줄부터 N개의 줄에 \
             서로 다른 정수가 주어진다. 각 정수는 1,000보다 작거나 같은 자연수이다.",
            "n = int(1, 100), k = int(1, 7) / ints(n, 1, 1000, distinct, lines)",
        ),
    ] {
        assert_read(&described(inputs, text), spec);
    }
}

#[test]
fn a_format_that_the_samples_refute_is_replaced_and_is_a_doubt() {
    let evidence = described(
        "2/4 5 6|3/1 2 3 4",
        "The first line has n (1 ≤ n ≤ 9). The next line has n integers a_i (1 ≤ a_i ≤ 7).",
    );
    assert_eq!(spec_on_one_line(&evidence), "n = int(1, 9) / ints(n + 1, 1, 7)");
    let doubts = evidence.infer().unwrap().doubts("1\n1 1\n");
    assert_eq!(doubts, ["guessed: the format, as the statement's could not be read"]);
}

#[test]
fn with_no_statement_a_count_may_still_be_a_power_of_two() {
    let evidence = super::evidence("1/5 5|2/7 7 1 2|3/1 1 2 9 4 5 6 7", "");
    assert_eq!(spec_on_one_line(&evidence), "n = int(1, 6) / ints(2^n, 1, 9)");
}
