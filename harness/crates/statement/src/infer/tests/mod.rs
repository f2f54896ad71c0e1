//! Tests inference as a whole, from inputs and constraints to the text of a spec.

mod conditions;
mod counts;
mod doubts;
mod formats;
mod packages;
mod sentences;

use harness_base::testing::seeded;
use proptest::prelude::*;

use super::*;

/// In `inputs`, a `|` separates the inputs and a `/` their lines. `statement` has only constraints,
/// and may be empty.
fn evidence(inputs: &str, statement: &str) -> Evidence {
    let mut evidence = Evidence::default();
    for input in inputs.split('|') {
        evidence.inputs.push(input.replace('/', "\n") + "\n");
    }
    if !statement.is_empty() {
        evidence.statement = Some(StatementText {
            file_name: "constraints.txt".to_owned(),
            statement: Statement::read(statement, crate::Form::Constraints),
        });
    }
    evidence
}

/// The same for a statement whose section on the input is `text`, and which may have further ones.
fn described(inputs: &str, text: &str) -> Evidence {
    let statement =
        Statement::read(&format!("Input\n{text}\nOutput\nPrint it."), crate::Form::Text);
    let statement = Some(StatementText { file_name: "statement.txt".to_owned(), statement });
    Evidence { statement, ..evidence(inputs, "") }
}

/// Asserts that a statement gives this spec, and that all of it was understood.
#[track_caller]
fn assert_read(evidence: &Evidence, spec: &str) {
    let inferred = evidence.infer().unwrap();
    assert_eq!(spec_on_one_line(evidence), spec);
    assert_eq!(inferred.doubts(&evidence.inputs[0]), [""; 0], "{}", inferred.text);
}

/// Asserts that a sentence at the end of a section on the input is the only one that is not understood.
#[track_caller]
fn assert_listed(inputs: &str, text: &str, sentence: &str) {
    let inferred = described(inputs, &format!("{text}\n{sentence}")).infer().unwrap();
    assert_eq!(inferred.not_understood, [sentence], "{}", inferred.text);
}

/// The inferred spec without `approximate` and its comments, with ` / ` between its lines.
fn spec_on_one_line(evidence: &Evidence) -> String {
    let text = evidence.infer().unwrap().text;
    let mut lines = Vec::new();
    for line in text.lines().skip(1) {
        if !line.starts_with('#') {
            let code = line.split("  # guessed").next().unwrap();
            lines.push(code.trim());
        }
    }
    lines.join(" / ")
}

/// A parameter whose values of type `base` lie in `depth` lists.
fn parameter(name: &str, depth: usize, base: BaseType) -> Parameter {
    Parameter { name: name.to_owned(), depth, base: Some(base) }
}

#[test]
fn the_structure_is_found_from_the_inputs_alone() {
    for (inputs, spec) in [
        ("5/3 -1 4 4 12|2/7 7", "n = int(1, 10) / ints(n, -1, 12)"),
        ("2/3/5 1 5/4/9 9 2 30", "t = int(1, 5) / repeat t { / n = int(1, 8) / ints(n, 1, 30) / }"),
        ("2 3/#.#/..#|3 2/../#./##", "n = int(1, 6), m = int(1, 6) / grid(n, m, \"#.\")"),
        ("3/0 4 7/4 0 2/7 2 0", "n = int(1, 6) / grid(n, n, int(0, 7), symmetric, diagonal = 0)"),
        ("abracadabra/quiz|wolf/hymn", "string(int(1, 11), \"a-z\") / string(int(1, 8), \"a-z\")"),
        ("5/2 4 1 5 3|4/4 2 3 1", "n = int(1, 10) / permutation(n)"),
        ("5/1 2/3 1/3 4/5 3", "n = int(2, 10) / tree(n)"),
        (
            "4 5/1 2 30/2 3 45/4 3 30/1 4 7/3 1 7/2 4",
            "n = int(2, 8), m = int(n - 1, min(20, n * (n - 1) / 2)) / graph(n, m, connected, weight = int(1, 45)) / int(1, n), int(1, n)",
        ),
        (
            "6 3/40 40 7 19 3 8/1 6/2 2/2 5",
            "n = int(1, 10), m = int(1, 6) / ints(n, 1, 40) / repeat m { / l = int(1, n), r = int(l, n) / distinct(l, r) / }",
        ),
        (
            "5/push 30/pop/push 12/push 30/pop",
            "n = int(1, 10) / repeat n { / either { \"pop\" } / or { \"push\", int(1, 30) } / }",
        ),
        ("12 18/35 14/12 18/0 0", "repeat int(1, 6) until \"0 0\" { int(1, 35), int(10, 18) }"),
        ("3/2 15 15/0/3 40 8 21", "n = int(1, 6) / repeat n { m = int(0, 6), ints(m, 1, 40) }"),
        ("3/14 2 -1/8 -1/5 30 5 9 -1", "n = int(1, 6) / repeat n { ints(int(1, 8), 1, 30), -1 }"),
        (
            "09:41/23:05|14:30/07:59",
            "join(int(0, 23, width = 2), \":\", int(0, 59, width = 2)) / join(int(0, 23, width = 2), \":\", int(0, 59, width = 2))",
        ),
        ("6/2 3 7 11 12 40|3/1 5 20", "n = int(1, 10) / ints(n, 1, 40, sorted, distinct)"),
        (
            "3 4/1 -1 1 1/-1 -1 1 1/1 1 1 -1",
            "n = int(1, 6), m = int(1, 8) / repeat n { list(m, -1 or 1) }",
        ),
    ] {
        assert_eq!(spec_on_one_line(&evidence(inputs, "")), spec);
    }
}

#[test]
fn constraints_give_the_bounds_in_each_notation() {
    for statement in [
        "1 ≤ N ≤ 2×10^5\n-10⁹ ≤ Aᵢ ≤ 10⁹",
        "1 <= N <= 200,000\n|A_i| <= 1e9",
        "- $1 \\leq N \\leq 2 \\times 10^{5}$\n- $-10^9 \\le A_{i} \\le 10^9$",
        "1 <= N <= 2 * 105\n-109 <= A[i] <= 109",
        "Input\nThe first line has N (1 ≤ N ≤ 200 000). The next has A_1, ..., A_N (-10^9 ≤ A_i ≤ 10^9).\nOutput\nPrint X (0 < X).",
    ] {
        let mut evidence = evidence("3/5 -2 5", statement);
        if statement.starts_with("Input") {
            evidence.statement.as_mut().unwrap().statement =
                Statement::read(statement, crate::Form::Text);
        }
        assert_eq!(
            spec_on_one_line(&evidence),
            "n = int(1, 2*10^5) / ints(n, -10^9, 10^9)",
            "{statement}"
        );
    }
    for (inputs, statement, spec) in [
        (
            "2/3/5 1 5/1/9",
            "1 ≤ t ≤ 10^4\n1 ≤ n ≤ 10^5\n0 ≤ a_i < 2^30\nThe sum of n over all test cases does not exceed 2·10^5.",
            "t = int(1, 10^4) / repeat t { / n = int(1, 10^5, total = 2*10^5) / ints(n, 0, 2^30 - 1) / }",
        ),
        (
            "4 2/1 3/2 2",
            "1 ≤ N, Q ≤ 1000\n1 ≤ L_i ≤ R_i ≤ N",
            "n = int(1, 1000), q = int(1, 1000) / repeat q { l = int(1, n), r = int(l, n) }",
        ),
        (
            "3 2/1 2/2 3",
            "2 ≤ N ≤ 100\n1 ≤ M ≤ 500\n1 ≤ u_i < v_i ≤ N\nThe graph is connected.",
            "n = int(2, 100), m = int(max(1, n - 1), min(500, n * (n - 1) / 2)) / graph(n, m, connected, multi, ordered)",
        ),
        (
            "3/aba",
            "1 ≤ N ≤ 50\nS is a string of length N consisting of lowercase English letters.",
            "n = int(1, 50) / string(n, \"a-z\")",
        ),
    ] {
        assert_eq!(spec_on_one_line(&evidence(inputs, statement)), spec);
    }
}

#[test]
fn subscripts_and_subtasks_are_read_as_they_are_meant() {
    let plain = "n = int(1, 100) / ints(n, 1, 10^9)";
    for (line, is_understood, spec) in [
        ("A_i ≠ A_j (i ≠ j)", true, "n = int(1, 100) / ints(n, 1, 10^9, distinct)"),
        ("$A_i \\le A_{i+1}$", true, "n = int(1, 100) / ints(n, 1, 10^9, sorted)"),
        (
            "2 ≤ A_1 < A_2 < \\ldots < A_N ≤ 50",
            true,
            "n = int(1, 100) / ints(n, 2, 50, sorted, distinct)",
        ),
        ("Subtask 1 (10 points)\nN ≤ 10", true, plain),
        ("For 30% of tests:\nN ≤ 10", true, plain),
        ("A_1 ≤ 5", false, plain),
        ("A_N ≤ 50", false, plain),
        ("A_i > A_{i+1}", false, plain),
        ("N ≥ 20", false, plain),
    ] {
        let evidence = evidence("3/2 3 5", &format!("1≤N≤100\n1≤A_i≤10^9\n{line}"));
        assert_eq!(evidence.infer().unwrap().not_understood.is_empty(), is_understood, "{line}");
        assert_eq!(spec_on_one_line(&evidence), spec, "{line}");
    }
    for (inputs, statement, spec) in [
        (
            "2/1 5/1 6",
            "1 ≤ N ≤ 9\n0 ≤ x_i, y_i ≤ 9\n(x_i, y_i) ≠ (x_j, y_j) if i ≠ j",
            "n = int(1, 9) / repeat n { / x = int(0, 9), y = int(0, 9) / distinct(x, y) / }",
        ),
        ("4 70", "0 ≤ x_1 ≤ 9\n10 ≤ x_2 ≤ 99", "x1 = int(0, 9), x2 = int(10, 99)"),
        ("4 7", "1 ≤ A, B ≤ 9\nA and B are distinct.", "a = int(1, 9), b = int(1, 9) where a != b"),
    ] {
        assert_eq!(spec_on_one_line(&evidence(inputs, statement)), spec);
    }
}

#[test]
fn a_bound_on_one_element_does_not_fix_a_lists_length() {
    let parameters = Some(vec![Parameter { name: "a".to_owned(), ..Parameter::default() }]);
    let evidence = Evidence {
        parameters,
        ..evidence("[1,2,3]", "1 <= a.length <= 99\n0 <= a[i] <= 99\na[0] <= 5")
    };
    assert_eq!(evidence.infer().unwrap().not_understood, ["a[0] <= 5"]);
    assert_eq!(spec_on_one_line(&evidence), "let n = int(1, 99) / ints(n, 0, 99)");
}

#[test]
fn a_constraint_that_is_unknown_or_untrue_is_listed_and_not_applied() {
    let evidence = evidence("3/5 20 5", "1 ≤ N ≤ 100\nThe answer always exists.\n1 ≤ A_i ≤ 9");
    let inferred = evidence.infer().unwrap();
    assert_eq!(inferred.not_understood, ["The answer always exists.", "1 ≤ A_i ≤ 9"]);
    assert!(inferred.text.contains("# Not understood: The answer always exists.\n"));
    assert_eq!(spec_on_one_line(&evidence), "n = int(1, 100) / ints(n, 1, 20)");
}

#[test]
fn a_signature_and_its_constraints_give_the_whole_spec() {
    use BaseType::*;
    for (parameters, inputs, statement, spec) in [
        (
            vec![parameter("nums", 1, Integer), parameter("k", 0, Integer)],
            "[1,3]/2",
            "1 <= k <= nums.length <= 105\n-104 <= nums[i] <= 104\nnums is sorted in strictly increasing order.",
            "let n = int(1, 10^5) / ints(n, -10^4, 10^4, sorted, distinct) / k = int(1, n)",
        ),
        (
            vec![parameter("grid", 2, Character)],
            "[[\"1\",\"0\"]]",
            "m == grid.length\nn == grid[0].length\n1 <= m, n <= 300\ngrid[i][j] is '0' or '1'.",
            "let m = int(1, 300) / let n = int(1, 300) / grid(m, n, \"01\", spaced)",
        ),
        (
            vec![parameter("root", 0, BinaryTree)],
            "[2,1,null]",
            "The number of nodes in the tree is in the range [0, 100].\n0 <= Node.val <= 1000\nroot is a binary search tree.",
            "let n = int(0, 100) / binary_tree(n, 0, 1000, search)",
        ),
        (
            vec![parameter("head", 0, LinkedList), parameter("k", 0, Integer)],
            "[4,4]/1",
            "1 <= k <= n <= 500\n0 <= Node.val <= 9",
            "let n = int(1, 500) / ints(n, 0, 9) / k = int(1, n)",
        ),
        (
            vec![parameter("n", 0, Integer), parameter("edges", 2, Integer)],
            "3/[[0,1],[2,1]]",
            "2 <= n <= 50\nedges.length == n - 1\nedges[i] = [u, v]\n0 <= u, v < n\nedges represents a valid tree.",
            "n = int(2, 50) / tree(n, from = 0)",
        ),
        (
            vec![parameter("words", 1, Text)],
            "[\"ab\",\"c\"]",
            "1 <= words.length <= 20\n1 <= words[i].length <= 8\nwords[i] consists of lowercase English letters.\nAll the strings of words are unique.",
            "let n = int(1, 20) / array(n, string(int(1, 8), \"a-z\"), distinct)",
        ),
    ] {
        let evidence = Evidence { parameters: Some(parameters), ..evidence(inputs, statement) };
        assert_eq!(evidence.infer().unwrap().not_understood, [""; 0]);
        assert_eq!(spec_on_one_line(&evidence), spec);
    }
}

#[test]
fn bolder_specs_allow_equal_values_and_with_a_validator_reach_further() {
    let evidence = evidence("4/30 7 41 12", "");
    let inferred = evidence.infer().unwrap();
    let without_validator = evidence.bolder_specs(&inferred, false);
    let with_validator = evidence.bolder_specs(&inferred, true);

    let equal_values = "2\n7 7";
    assert!(inferred.spec.validate(equal_values, Style::Plain).is_err());
    assert!(any_accepts(&without_validator, equal_values));

    let large_value = "1\n1000000";
    assert!(!any_accepts(&without_validator, large_value));
    assert!(any_accepts(&with_validator, large_value));
}

fn any_accepts(specs: &[Spec], input: &str) -> bool {
    specs.iter().any(|spec| spec.validate(input, Style::Plain).is_ok())
}

proptest! {
    #![proptest_config(seeded(40))]

    /// The fuzz target asserts that whatever is inferred accepts the input.
    #[test]
    fn any_input_and_constraints_are_safe(
        constraints in r"((1|n|a|k|a\[i\]|a_i|s|\.length|10\^9|sum of|distinct|tree|\||,|\(|\)|-|\*|≤|<|==|→|\n) ?){0,20}",
        input in r"(([0-4]|-1|17|ab|#\.|0\.5|\[1,2\]) ?){1,4}(\n(([0-4]|-1|17|ab) ){1,3}){0,5}",
    ) {
        crate::fuzz::infer(format!("{constraints}\n---\n{input}").as_bytes());
    }
}
