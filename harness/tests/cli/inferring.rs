//! `infer`, and the commands that infer a spec when there is none.

use crate::stress::failure;
use crate::support::{SUM_SH, Site, has};

/// A sum that is wrong when the two numbers are equal.
const WRONG_ON_EQUAL: &str = "read a b; echo $((a == b ? 0 : a + b))";

/// A problem of sums, `p`, with two samples, a brute force, a solution that is [`WRONG_ON_EQUAL`],
/// and these files.
fn with_samples(files: &[(&str, &str)]) -> Site {
    let site = Site::new();
    site.with_shell("")
        .case("p", "1", "30 7", "37")
        .case("p", "2", "2 11", "13")
        .files("problems/p", &[("a.sh", WRONG_ON_EQUAL), ("brute.sh", SUM_SH)])
        .files("problems/p", files);
    site
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn infer_prints_a_spec_and_saves_it_once() {
    let site =
        with_samples(&[("constraints.txt", "1 ≤ A, B ≤ 1000\nThe answer is a perfect number.")]);
    let printed = site
        .run(&["infer"])
        .exits(0)
        .says("# Not understood: The answer is a perfect number.")
        .stdout;
    assert!(printed.starts_with("approximate\n"), "{printed}");
    assert!(printed.ends_with("\na = int(1, 1000), b = int(1, 1000)\n"), "{printed}");
    assert!(!site.path("problems/p/input.spec").exists());
    site.run(&["infer", "p", "--save"]).exits(0).says("saved problems/p/input.spec");
    assert_eq!(site.read("problems/p/input.spec"), printed);
    site.file("problems/p/input.spec", "int(1, 99), int(1, 99)")
        .run(&["infer", "--save"])
        .exits(2)
        .says("never overwritten");
    assert_eq!(site.read("problems/p/input.spec"), "int(1, 99), int(1, 99)");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn constraints_are_read_from_a_readme_and_however_they_are_saved() {
    let utf16: Vec<u8> =
        "\u{feff}2 ≤ A, B ≤ 10⁴\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let markdown = b"# Sum\n\nIt is 1 < 2.\n\n## Constraints\n\n- $2 \\le A, B \\le 10^4$\n\n## Output\n\n0 < X";
    let html = b"<p><strong>Constraints:</strong></p><ul><li><code>2 &lt;= a, b &lt;= 10<sup>4</sup></code></li></ul>";
    for (file, content) in
        [("constraints.txt", &utf16[..]), ("README.md", markdown), ("README.md", html)]
    {
        let site = with_samples(&[]);
        site.file(format!("problems/p/{file}"), content);
        site.run(&["infer"])
            .exits(0)
            .says("a = int(2, 10^4), b = int(2, 10^4)")
            .never_says("Not understood");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_brute_force_beside_the_samples_is_enough() {
    let site = with_samples(&[]);
    let found = failure(&site, &["-j", "1"]);
    assert_eq!(found["input"], "1 1\n", "{found:#}");
    assert_eq!(found["validated"], false, "{found:#}");
    assert!(found["saved"].is_null(), "{found:#}");
    assert_eq!(failure(&site, &["-j", "5"]), found);
    site.run(&["stress"])
        .exits(1)
        .says("inferred from 2 stored inputs")
        .says("this input may be illegal")
        .never_says("saved  ");
    assert_eq!(site.run(&["gen"]).exits(0).stdout.split_whitespace().count(), 2);
    site.run(&["growth"]).exits(0);
    assert_eq!(failure(&site, &["--save"])["saved"], "stress-1");
}

#[test]
fn a_program_that_reads_json_itself_gets_json() {
    let site = Site::new();
    site.files(
        "problems/p",
        &[("in/1.txt", "[[1,0,1,1],[0,0,1,1]]"), ("in/2.txt", "grid = [[1],\n [0]]")],
    );
    site.run(&["infer"]).exits(0).says("\njson\n").says("grid(n, m, int(0, 1))");
    let generated = site.run(&["gen"]).exits(0).stdout;
    serde_json::from_str::<Vec<Vec<u8>>>(&generated).unwrap();
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_flat_folder_gets_a_spec_beside_its_source() {
    let site = Site::new();
    site.with_shell("").files(
        "problems/round",
        &[
            ("A.sh", SUM_SH),
            ("A.in", "1 2"),
            ("A.out", "3"),
            ("B.sh", "cat"),
            ("B.in", "x"),
            ("B.out", "x"),
        ],
    );
    site.run(&["infer", "round/A", "--save"]).exits(0).says("saved problems/round/A.spec");
}

#[test]
fn a_pasted_class_is_stressed_by_its_signature_and_constraints() {
    if !has(&["python3"]) {
        return;
    }
    let class = |body| {
        format!(
            "class Solution:\n    def depth(self, root: Optional[TreeNode]) -> int:\n        return {body} if root else 0"
        )
    };
    let examples = "Input: root = [3,9,20,7]\nOutput: 3\n\nConstraints:\n\nThe number of nodes in the tree is in the range [0, 104].\n-100 <= Node.val <= 100";
    let site = Site::new();
    site.files(
        "problems/p",
        &[
            ("examples.txt", examples),
            ("a.py", &class("1 + self.depth(root.left)")),
            ("brute.py", &class("1 + max(self.depth(root.left), self.depth(root.right))")),
        ],
    );
    site.run(&["infer"]).exits(0).says("let n = int(0, 10^4)\nbinary_tree(n, -100, 100)");
    assert_eq!(failure(&site, &["--time-limit", "20s"])["input"], "[0,null,0]\n");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn what_cannot_be_inferred_says_why() {
    let site = Site::new();
    site.with_shell("")
        .file("problems/p/a.sh", SUM_SH)
        .run(&["infer"])
        .exits(2)
        .says("no stored input to learn from");
    site.file("problems/p/in/1.txt", "1 ".repeat(3 << 20))
        .run(&["infer"])
        .exits(2)
        .says("too large to learn from");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_counterexample_has_doubts_only_if_the_statement_was_not_all_understood() {
    let statement = "Input\nThe only line has two integers a and b (5 ≤ b ≤ 40, 2 ≤ a ≤ 30).";
    let guarantee = "It is guaranteed that a + b is lucky.";
    for (ending, doubts) in
        [("", vec![]), (guarantee, vec![format!("not understood: {guarantee}")])]
    {
        let text = format!("{statement} {ending}\nOutput\nPrint their sum.\n");
        let found = failure(&with_samples(&[("statement.txt", &text)]), &[]);
        assert_eq!(found["input"], "5 5\n", "{found:#}");
        assert_eq!(found["doubts"], serde_json::json!(doubts));
    }
}
