//! Measures what a driver adds to a pasted solution. A driver is the code that the harness puts
//! around a LeetCode class, to read its arguments and print its result.

use std::path::Path;

use crate::fixtures::{Fixtures, python};
use crate::floor::run_floor;
use crate::measure::{median_times, medians_in_turns};
use crate::table::Target::AtMost;
use crate::table::print_row;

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

/// Two solutions in one language, which both count the integers of an array.
struct Counters {
    language: &'static str,
    file_name: &'static str,
    /// A class, which needs a driver.
    class: &'static str,
    /// A whole program, which reads the input itself.
    program: &'static str,
    /// How that program reads, in the words of the row's name.
    program_reads_by: &'static str,
}

const PYTHON_COUNTERS: Counters = Counters {
    language: "Python",
    file_name: "a.py",
    class: PYTHON_CLASS,
    program: PYTHON_PROGRAM,
    program_reads_by: "`json.loads`",
};

const JAVA_COUNTERS: Counters = Counters {
    language: "Java",
    file_name: "a.java",
    class: JAVA_CLASS,
    program: JAVA_PROGRAM,
    program_reads_by: "a loop over the bytes",
};

/// Measures the drivers of Python and Java, where those are installed.
pub fn against_whole_programs(fixtures: &Fixtures) {
    if let Some(python) = python() {
        for root in ["pasted", "Python-class", "Python-program"] {
            fixtures.use_python(root, &python);
        }
        time_python_on_tiny_cases(fixtures, &python);
        time_large_array(fixtures, &PYTHON_COUNTERS);
    }
    if which::which("javac").is_ok() {
        time_large_array(fixtures, &JAVA_COUNTERS);
    }
}

/// Measures what it costs to start the Python driver.
fn time_python_on_tiny_cases(fixtures: &Fixtures, python: &Path) {
    fixtures.write("pasted/a.py", PYTHON_CLASS);
    let mut inputs = Vec::new();
    for case in 0..100 {
        fixtures.write(&format!("pasted/out/{case}.txt"), "2\n");
        inputs.push(fixtures.write(&format!("pasted/in/{case}.txt"), format!("[{case},1]\n")));
    }
    let empty_script = fixtures.write("empty.py", "");

    let rounds = 5;
    let times = median_times(
        rounds,
        || fixtures.judge("pasted", &[], 0),
        || run_floor(&[python, &empty_script], &inputs),
    );
    let work = "a pasted Python class on 100 tiny cases, against the floor on an empty script";
    print_row(work, times, "ms", AtMost(1.5));
}

/// Compares the CPU time that the harness reports for the class, and for the whole program.
fn time_large_array(fixtures: &Fixtures, counters: &Counters) {
    let Counters { language, file_name, program_reads_by, .. } = counters;
    // The primes scatter the values up to 10^9.
    let values: Vec<String> =
        (0..1_000_000u64).map(|n| (n * 7919 * 7919 % 1_000_000_007).to_string()).collect();
    let class_root = format!("{language}-class");
    let program_root = format!("{language}-program");
    for (root, source) in [(&class_root, counters.class), (&program_root, counters.program)] {
        fixtures.write(&format!("{root}/{file_name}"), source);
        fixtures.write(&format!("{root}/in/0.txt"), format!("[{}]\n", values.join(",")));
        fixtures.write(&format!("{root}/out/0.txt"), "1000000\n");
    }

    let rounds = 11;
    let times = medians_in_turns(
        rounds,
        || reported_cpu_ms(fixtures, &class_root),
        || reported_cpu_ms(fixtures, &program_root),
    );
    let work = format!("10^6 integers in the {language} driver, against {program_reads_by}");
    print_row(&work, times, "ms", AtMost(1.5));
}

/// Judges a problem of one case, which must pass.
fn reported_cpu_ms(fixtures: &Fixtures, root: &str) -> f64 {
    let cases = fixtures.judged_cases(root, &["--time-limit", "20s"]);
    assert_eq!(cases[0]["verdict"], "AC");
    cases[0]["cpu_ms"].as_f64().expect("a time")
}
