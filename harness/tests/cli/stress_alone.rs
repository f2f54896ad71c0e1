//! `stress` and `growth` with no reference: the checked build, test cases apart and together, and the
//! slowest input.

use serde_json::{Value, json};

use crate::support::{Site, has};

const LIST: &str = "n = int(1, 1000)\nints(n, 1, 10^9)";
const TEST_CASES: &str = "t = int(1, 50)\nrepeat t {\nn = int(1, 9)\nints(n, 1, 9)\n}";

/// A problem with generous limits, and these files.
fn problem(files: &[(&str, &str)]) -> Site {
    let site = Site::new();
    site.with_shell("").files("problems/p", &[("problem.toml", "time-limit = 20")]);
    site.files("problems/p", files);
    site
}

fn search(site: &Site, code: i32) -> Value {
    site.json(&["stress", "--runs", "60", "--no-save"]).exits(code).document()
}

fn has_sanitizers() -> bool {
    cfg!(target_os = "linux") && has(&["gcc"])
}

/// A C program that reads a list into `a`, and goes on with `body` on line 5.
fn c_program(body: &str) -> String {
    let start = "int n; scanf(\"%d\", &n); for (int i = 0; i < n; i++) scanf(\"%d\", a + i);";
    format!("#include <stdio.h>\nint a[1000];\nint main(void) {{\n{start}\n{body}\n}}\n")
}

fn message_of(report: &Value) -> &str {
    report["failure"]["message"].as_str().unwrap()
}

#[test]
fn an_overflow_is_found_with_its_line_and_shown_again_from_the_saved_case() {
    if !has_sanitizers() {
        return;
    }
    let source = c_program("int s = 0; for (int i = 0; i < n; i++) s += a[i]; printf(\"%d\", s);");
    let site = problem(&[("input.spec", LIST), ("a.c", &source)]);
    let report = search(&site, 1);
    assert_eq!(report["failure"]["found_by"], "checked-build", "{report:#}");
    assert_eq!(report["failure"]["verdict"], "RE");
    assert!(message_of(&report).starts_with("an integer overflows at a.c:5, `int s = 0;"));
    assert!(report["failure"]["input"].as_str().unwrap().starts_with("3\n"), "{report:#}");

    site.run(&["stress", "--runs", "60", "--no-checked-build"])
        .exits(0)
        .says("a wrong idea cannot be seen; add a brute force");
    site.run(&["stress", "--runs", "60", "--save"]).exits(1).says("stress p --case stress-1");
    site.run(&["stress", "p", "--case", "stress-1", "--no-save"]).exits(1).says("overflows");
    site.run(&["--debug"]).says("signed integer overflow");
}

#[test]
fn a_hash_that_wraps_is_a_warning_and_hides_no_later_finding() {
    if !has_sanitizers() {
        return;
    }
    let hash = "int h = 7; for (int i = 0; i < n; i++) h = h * 1000003 + a[i];\n";
    let right = c_program(&format!("{hash}printf(\"%d\", h == 5);"));
    let report = search(&problem(&[("input.spec", LIST), ("a.c", &right)]), 0);
    assert!(
        report["warnings"][0].as_str().unwrap().ends_with("may be meant to wrap"),
        "{report:#}"
    );

    let wrong = c_program(&format!("{hash}printf(\"%d\", h == 5 || a[n > 3 ? -1 : 0] == 1);"));
    let report = search(&problem(&[("input.spec", LIST), ("a.c", &wrong)]), 1);
    assert!(message_of(&report).starts_with("an index is out of bounds at a.c:6"), "{report:#}");
}

#[test]
fn a_finding_is_a_warning_where_a_reference_confirms_the_output() {
    if !has_sanitizers() {
        return;
    }
    let source = c_program("int thrice = a[0] * 3; printf(\"%d\", n + (thrice == 1 && n < 0));");
    let brute = ("brute.sh", "read n; echo $n");
    let report = search(&problem(&[("input.spec", LIST), ("a.c", &source), brute]), 0);
    let warning = report["warnings"][0].as_str().unwrap();
    assert!(warning.starts_with("an integer overflows at a.c:5"), "{warning}");
    assert!(warning.ends_with("the output is right all the same"), "{warning}");
}

#[test]
fn memory_that_was_never_set_makes_the_two_builds_differ() {
    if !has_sanitizers() {
        return;
    }
    let body = "int *sums = malloc(4 * n); sums[0] += n; printf(\"%d\", sums[a[0] < 0]);";
    let source = format!("#include <stdlib.h>\n{}", c_program(body));
    let report = search(&problem(&[("input.spec", LIST), ("a.c", &source)]), 1);
    assert!(message_of(&report).contains("memory that was never set"), "{report:#}");
}

#[test]
fn the_checked_build_gives_the_line_of_a_silent_crash() {
    if !has_sanitizers() {
        return;
    }
    let source = c_program("int *volatile none = 0; printf(\"%d\", n > 2 ? *none : 0);");
    let report = search(&problem(&[("input.spec", LIST), ("a.c", &source)]), 1);
    assert_eq!(report["failure"]["found_by"], "crash", "{report:#}");
    assert!(
        report["failure"]["details"]["hint"].as_str().unwrap().contains(" at a.c:5"),
        "{report:#}"
    );
}

#[test]
fn a_program_that_draws_random_numbers_is_not_blamed_for_differing() {
    if !has_sanitizers() {
        return;
    }
    let body = "printf(\"%d\", fgetc(fopen(\"/dev/urandom\", \"r\")) % 16);";
    search(&problem(&[("input.spec", LIST), ("a.c", &c_program(body))]), 0);
}

#[test]
fn a_design_problem_is_checked_for_state_on_its_examples() {
    if !has(&["python3"]) {
        return;
    }
    let class = "class Bag:\n    items = []\n    def add(self, x: int) -> int:\n        \
        self.items.append(x)\n        return len(self.items)\n";
    let examples = "Input\n[\"Bag\",\"add\"]\n[[],[5]]\nOutput\n[null,1]\n";
    let site = problem(&[("solution.py", class), ("examples.txt", examples)]);
    assert_eq!(search(&site, 1)["failure"]["found_by"], "isolation");
    site.file(
        "problems/p/solution.py",
        class.replace("items = []", "def __init__(self): self.items = []"),
    );
    site.run(&["stress"]).exits(2).says("nothing to make inputs with");
}

#[test]
fn rust_has_its_overflows_checked() {
    let source = "fn main() {\nlet text = std::io::read_to_string(std::io::stdin()).unwrap();\n\
        let n: u32 = text.trim().parse().unwrap();\nprintln!(\"{}\", n - 1);\n}";
    let report = search(&problem(&[("input.spec", "int(0, 100)"), ("a.rs", source)]), 1);
    assert!(message_of(&report).starts_with("an integer overflows at a.rs:4"), "{report:#}");
    assert_eq!(report["failure"]["input"], "0\n");
}

/// Prints the number of different values in each test case, after `prefix`. `reset` begins each.
fn counting_script(reset: &str, prefix: &str) -> String {
    format!(
        "seen = set()\nfor k in range(1, int(input()) + 1):\n    {reset}\n    input()\n    \
         seen |= set(input().split())\n    print(f'{prefix}{{len(seen)}}')\n"
    )
}

#[test]
fn a_set_that_is_not_cleared_is_found_and_a_cases_number_is_not_blamed() {
    if !has(&["python3"]) {
        return;
    }
    for (prefix, answer) in [("", "1\n2\n"), ("Case #{k}: ", "Case #1: 1\nCase #2: 2\n")] {
        let with_reset = |reset: &str| {
            problem(&[
                ("input.spec", TEST_CASES),
                ("in/1.txt", "2\n1\n5\n2\n5 6\n"),
                ("out/1.txt", answer),
                ("a.py", &counting_script(reset, prefix)),
            ])
        };
        let report = search(&with_reset("seen = set()"), 0);
        assert!(report["split_inputs"].as_u64().unwrap() > 10, "{report:#}");

        let report = search(&with_reset("pass"), 1);
        assert_eq!(report["failure"]["found_by"], "isolation", "{report:#}");
        assert_eq!(report["failure"]["doubts"], json!([]), "{report:#}");
        assert!(report["failure"]["input"].as_str().unwrap().starts_with("2\n"), "{report:#}");
    }
}

#[test]
fn rows_that_depend_on_each_other_and_several_right_answers_are_not_blamed() {
    if !has(&["python3"]) {
        return;
    }
    let source = counting_script("pass", "");
    let running_count = [("in/1.txt", "2\n1\n5\n1\n6\n"), ("out/1.txt", "1\n2\n")];
    let site = problem(&[("input.spec", TEST_CASES), ("a.py", &source)]);
    site.files("problems/p", &running_count);
    assert_eq!(search(&site, 0)["split_inputs"], 0);

    let several = ("problem.toml", "time-limit = 20\nseveral-answers = true");
    let site = problem(&[("input.spec", TEST_CASES), ("a.py", &source), several]);
    assert_eq!(search(&site, 0)["split_inputs"], 0);
}

#[test]
fn a_pasted_class_that_keeps_state_between_cases_is_found() {
    if !has(&["python3"]) {
        return;
    }
    let class = |values: &str| {
        format!(
            "class Solution:\n    kept = []\n    def inorder(self, root: Optional[TreeNode]) -> List[int]:\n        \
             values = {values}\n        def walk(node):\n            if node:\n                \
             walk(node.left); values.append(node.val); walk(node.right)\n        walk(root)\n        return values\n"
        )
    };
    let examples = ("examples.txt", "Input: root = [1,null,2]\nOutput: [1,2]\n");
    search(&problem(&[("solution.py", &class("[]")), examples]), 0);

    let report = search(&problem(&[("solution.py", &class("self.kept")), examples]), 1);
    assert_eq!(report["failure"]["found_by"], "isolation", "{report:#}");
    assert!(report["failure"]["earlier_input"].as_str().unwrap().contains("[1,null,2]"));
}

/// Never ends if it is given 1000 or more values that fall.
const HANGS_ON_REVERSED: &str = "read n; read a; set -- $a
[ $n -ge 1000 ] && [ $1 -gt $2 ] && [ $(($1 - $2)) = $(($2 - $3)) ] && sleep 30; exit 0";

#[test]
fn the_shape_that_is_too_slow_is_named_by_stress_and_by_growth() {
    let spec = "n = int(3, 1000)\nints(n, 1, 10^6)";
    let site = problem(&[("input.spec", spec), ("a.sh", HANGS_ON_REVERSED)]);
    let limit = "--time-limit=500ms";
    let report = site.json(&["stress", "--runs=100", "--no-save", limit]).exits(1).document();
    assert_eq!(report["failure"]["found_by"], "limit", "{report:#}");
    assert_eq!(report["failure"]["shape"], "reversed values", "{report:#}");

    let report = site.json(&["growth", "--save", limit]).exits(0).document();
    assert_eq!(report["solutions"][0]["shape"], "reversed values", "{report:#}");
    assert_eq!(report["solutions"][0]["limit_breaks_at"], 1000, "{report:#}");
    assert_eq!(report["saved"], "slow-1", "{report:#}");
    assert!(site.read("problems/p/in/slow-1.txt").starts_with("1000\n1000000 999000 "));
}

const SAMPLE: [(&str, &str); 2] = [("in/1.txt", "4\n3 9 4 20\n"), ("out/1.txt", "4\n")];
const CRASHES_FROM_3000: &str = "read n; echo $n; [ $n -lt 3000 ]";

#[test]
fn growth_goes_past_a_guessed_bound_and_clears_nothing() {
    let site = problem(&SAMPLE);
    site.file("problems/p/a.sh", CRASHES_FROM_3000);
    site.run(&["growth"])
        .exits(0)
        .says("the largest legal size is not known")
        .says("RE at size")
        .never_says("within the limit");
}

#[test]
fn a_validator_tells_how_far_a_guessed_bound_goes() {
    let site = problem(&SAMPLE);
    site.file("problems/p/a.sh", CRASHES_FROM_3000);
    site.file("problems/p/validator.sh", "read n; [ $n -le 2000 ]");
    let report = site.json(&["growth"]).exits(0).document();
    assert_eq!(report["solutions"][0]["largest_size"], 2000, "{report:#}");
    assert_eq!(report["solutions"][0]["is_bound_known"], true, "{report:#}");

    site.file("problems/p/validator.sh", "read n; [ $n -le 5000 ]");
    let report = search(&site, 1);
    assert!(report["failure"]["input"].as_str().unwrap().starts_with("3000\n"), "{report:#}");
    assert_eq!(report["failure"]["doubts"], json!([]));
}

#[test]
fn a_query_that_the_validator_refuses_at_random_is_left_out_of_the_large_inputs() {
    let spec = "approximate\nq = int(1, 9000)\nrepeat q { either { \"push\" } or { \"pop\" } or { \"top\" } }";
    let validator = "awk '/push/ { n++ } /pop/ && n-- == 0 { exit 1 }'";
    let crashes_when_deep = "[ $(grep -c push) -lt 4000 ]";
    let site =
        problem(&[("input.spec", spec), ("validator.sh", validator), ("a.sh", crashes_when_deep)]);
    let report = site.json(&["stress", "--runs=4", "--no-save"]).exits(1).document();
    assert_eq!(report["failure"]["shape"], "random values, but no query of form 2", "{report:#}");
}

#[test]
fn gen_saves_inputs_that_have_no_answer_yet() {
    let site = problem(&[("input.spec", LIST), ("a.sh", "echo 1")]);
    site.run(&["gen", "--save", "2"]).exits(0).says("there is no answer yet");
    assert!(site.read("problems/p/in/gen-2.txt").starts_with("1000\n"));
    assert!(!site.path("problems/p/out/gen-2.txt").exists());
    site.run(&[]).exits(2);
}
