//! What a driver adds to a pasted solution.

use crate::fixtures::{Fixtures, python};
use crate::measure::Target::AtMost;
use crate::measure::{median, median_times, print_row, run_floor};

const PYTHON_CLASS: &str =
    "class Solution:\n    def size(self, nums: List[int]) -> int:\n        return len(nums)\n";
const PYTHON_PROGRAM: &str = "import json, sys\nprint(len(json.loads(sys.stdin.read())))\n";
const JAVA_CLASS: &str = "class Solution { public int size(int[] nums) { return nums.length; } }";
const JAVA_PROGRAM: &str =
    "public class Main { public static void main(String[] words) throws Exception {
    int[] nums = new int[1000000];
    int count = 0;
    for (byte next : System.in.readAllBytes()) {
        if (next == ',' || next == ']') count++;
        else if (next >= '0' && next <= '9') nums[count] = nums[count] * 10 + next - '0';
    }
    System.out.println(count);
} }";

pub fn against_whole_programs(fixtures: &Fixtures) {
    if let Some(python) = python() {
        let roots = ["pasted", "Python-class", "Python-program"];
        roots.iter().for_each(|root| fixtures.use_python(root, &python));
        fixtures.write("pasted/a.py", PYTHON_CLASS);
        let case = |case| {
            fixtures.write(&format!("pasted/out/{case}.txt"), "2\n");
            fixtures.write(&format!("pasted/in/{case}.txt"), format!("[{case},1]\n"))
        };
        let (inputs, empty) = (Vec::from_iter((0..100).map(case)), fixtures.write("empty.py", ""));
        print_row(
            "a pasted Python class on 100 tiny cases, against the floor on an empty script",
            median_times(
                5,
                [&mut || fixtures.judge("pasted", &[], 0), &mut || {
                    run_floor(&[&python, &empty], &inputs)
                }],
            ),
            "ms",
            AtMost(1.5),
        );
        reading(fixtures, "Python", "a.py", [PYTHON_CLASS, PYTHON_PROGRAM], "`json.loads`");
    }
    if which::which("javac").is_ok() {
        reading(fixtures, "Java", "a.java", [JAVA_CLASS, JAVA_PROGRAM], "a loop over the bytes");
    }
}

/// Compares the CPU time that the harness reports for a class, and for a program that reads the input itself.
fn reading(fixtures: &Fixtures, language: &str, name: &str, sources: [&str; 2], baseline: &str) {
    let values =
        Vec::from_iter((0..1_000_000u64).map(|n| (n * 7919 * 7919 % 1_000_000_007).to_string()));
    let roots = ["class", "program"].map(|kind| format!("{language}-{kind}"));
    for (root, source) in roots.iter().zip(sources) {
        fixtures.write(&format!("{root}/{name}"), source);
        fixtures.write(&format!("{root}/in/0.txt"), format!("[{}]\n", values.join(",")));
        fixtures.write(&format!("{root}/out/0.txt"), "1000000\n");
    }
    let time = |root: &String| {
        let case = fixtures.cases(root, &["--time-limit", "20s"]).remove(0);
        assert_eq!(case["verdict"], "AC");
        case["cpu_ms"].as_f64().expect("a time")
    };
    let rounds = Vec::from_iter((0..11).map(|_| roots.each_ref().map(time)));
    print_row(
        &format!("10^6 integers in the {language} driver, against {baseline}"),
        [0, 1].map(|side| median(rounds.iter().map(|times| times[side]).collect())),
        "ms",
        AtMost(1.5),
    );
}
