//! Tests the rules that hold only in some cases, and the bounds that follow from them.

use super::{assert_listed, assert_read, described, spec_on_one_line};

const LIST: &str = "N\nA_1 ... A_N\nConstraints\n1 ≤ N ≤ 99";
const QUERIES: &str = "N Q\nT_1 X_1 C_1\n⋮\nT_Q X_Q C_Q\nConstraints\n1 ≤ N, Q ≤ 99\n1 ≤ T_i ≤ 2\n\
     C_i is `a` or `b`.";

#[test]
fn a_choice_of_ranges_gives_the_bounds() {
    let text = format!("{LIST}\n1 ≤ A_i ≤ N or A_i = -1");
    let spec = "n = int(1, 99) / list(n, a = int(-1, n) where 1 <= a and a <= n or a == -1)";
    assert_read(&described("2/2 -1", &text), spec);
}

#[test]
fn a_premise_gives_no_bounds() {
    let evidence = described("2/2 3", &format!("{LIST}\nIf 1 ≤ A_i ≤ 50, then N ≤ 70."));
    let doubts = evidence.infer().unwrap().doubts(&evidence.inputs[0]);
    assert_eq!(doubts, ["`A` has no stated bounds"]);
}

#[test]
fn a_condition_may_use_the_index() {
    let text = format!("{LIST}\n0 ≤ A_i ≤ N\nA_i ≤ i if A_i ≠ N.");
    let spec = "n = int(1, 99) / list(n as i, a = int(0, n) where not(a != n) or a <= i)";
    assert_read(&described("2/2 1", &text), spec);
}

#[test]
fn each_kind_of_row_has_its_own_range() {
    let text = format!(
        "{QUERIES}\n1 ≤ X_i ≤ N for each i such that T_i = 1.\nT_i = 2 なる i に対して X_i = 0"
    );
    let spec = "n = int(1, 99), q = int(1, 99) / \
                repeat q { t = int(1, 2), x = int(0, n), choice(\"a\", \"b\") \
                where (not(t == 1) or 1 <= x and x <= n) and (not(t == 2) or x == 0) }";
    assert_read(&described("3 2/1 3 b/2 0 a", &text), spec);
}

#[test]
fn a_conclusion_that_is_kept_in_part_is_listed() {
    let text = format!("{QUERIES}\n0 ≤ X_i ≤ N");
    let sentence = "If T_i = 2, then X_i = 0 and C_i = `a`.";
    let inputs = "3 2/1 3 b/2 0 a";
    assert_listed(inputs, &text, sentence);
    let spec = spec_on_one_line(&described(inputs, &format!("{text}\n{sentence}")));
    assert!(spec.contains("where not(t == 2) or x == 0"), "{spec}");
}

#[test]
fn a_number_that_equals_a_sum_has_the_range_of_that_sum() {
    let text = "N L\nA_1 ... A_N\nConstraints\n1 ≤ N ≤ 99\n1 ≤ A_i ≤ 3\nL = A_1 + ... + A_N";
    let spec = "n = int(1, 99), l = int(n, 3 * n) / a = ints(n, 1, 3) / where l == sum(a)";
    assert_read(&described("2 4/1 3", text), spec);
}
