//! Measures `stress`, against starting its programs afresh for each input.

use std::path::Path;

use crate::fixtures::{CPP_SUM, Fixtures, SOLUTION, python};
use crate::floor::run_floor;
use crate::measure::{json_report, median_times, run_expecting};
use crate::table::Target::AtMost;
use crate::table::print_row;

const JAVA_SUM: &str = "public class Main { public static void main(String[] words) { java.util.Scanner in = new java.util.Scanner(System.in); System.out.println(in.nextLong() + in.nextLong()); } }";
const KOTLIN_SUM: &str =
    "fun main() { println(readLine()!!.split(\" \").map { it.toLong() }.sum()) }";
const JAVASCRIPT_SUM: &str = "const [a, b] = require('fs').readFileSync(0, 'utf8').split(' ').map(Number); console.log(a + b);";
const PYTHON_SUM: &str = "print(sum(map(int, input().split())))";

/// A solution that adds two numbers.
struct Solution<'a> {
    language: &'a str,
    file_name: &'a str,
    text: &'a str,
    /// The program and arguments with which the baseline starts it.
    command: &'a [&'a Path],
}

/// The brute force that a solution is compared with.
#[derive(Clone, Copy)]
enum Brute {
    /// The baseline starts the solution twice for each input.
    CopyOfSolution,
    /// The baseline leaves the brute force out.
    InRust,
}

/// How a search is measured.
struct Plan {
    brute: Brute,
    /// The value of `--runs`.
    runs: &'static str,
    rounds: usize,
    /// The largest ratio that meets the target.
    max_ratio: f64,
}

const CPP_PLAN: Plan =
    Plan { brute: Brute::CopyOfSolution, runs: "2000", rounds: 5, max_ratio: 0.4 };
const RUST_PLAN: Plan = Plan { max_ratio: 1.0 / 0.7, ..CPP_PLAN };

/// For JavaScript, Java and Kotlin.
const SLOW_START_PLAN: Plan =
    Plan { brute: Brute::InRust, runs: "200", rounds: 1, max_ratio: 0.15 };
const PYTHON_PLAN: Plan = Plan { brute: Brute::CopyOfSolution, max_ratio: 0.2, ..SLOW_START_PLAN };

/// A solution for the Java virtual machine, and how the baseline builds it.
struct JvmSolution {
    language: &'static str,
    file_name: &'static str,
    text: &'static str,
    compiler: &'static str,
    compiler_flags: &'static [&'static str],
    /// The folder or jar that the compiler writes.
    class_path: &'static str,
    main_class: &'static str,
}

const JVM_SOLUTIONS: [JvmSolution; 2] = [
    JvmSolution {
        language: "Java",
        file_name: "Main.java",
        text: JAVA_SUM,
        compiler: "javac",
        compiler_flags: &[],
        class_path: "classes",
        main_class: "Main",
    },
    JvmSolution {
        language: "Kotlin",
        file_name: "Main.kt",
        text: KOTLIN_SUM,
        compiler: "kotlinc",
        compiler_flags: &["-include-runtime"],
        class_path: "main.jar",
        main_class: "MainKt",
    },
];

/// Prints a row for C++, for Rust, and for each other language that is installed.
pub fn in_each_language(fixtures: &Fixtures) {
    let cpp_program = fixtures.cpp_program();
    let command: &[&Path] = &[&cpp_program];
    let solution = Solution { language: "C++", file_name: "main.cpp", text: CPP_SUM, command };
    time_search(fixtures, &solution, &CPP_PLAN);

    let command: &[&Path] = &[&fixtures.program];
    let solution = Solution { language: "Rust", file_name: "main.rs", text: SOLUTION, command };
    time_search(fixtures, &solution, &RUST_PLAN);

    if let Some(python) = python() {
        time_python(fixtures, &python);
    }
    if let Ok(node) = which::which("node") {
        time_javascript(fixtures, &node);
    }
    if let Ok(java) = which::which("java") {
        for solution in &JVM_SOLUTIONS {
            time_on_jvm(fixtures, &java, solution);
        }
    }
}

fn time_python(fixtures: &Fixtures, python: &Path) {
    let script = fixtures.write("sum.py", PYTHON_SUM);
    fixtures.use_python("stress-Python", python);
    let solution = Solution {
        language: "Python",
        file_name: "main.py",
        text: PYTHON_SUM,
        command: &[python, &script],
    };
    time_search(fixtures, &solution, &PYTHON_PLAN);
}

fn time_javascript(fixtures: &Fixtures, node: &Path) {
    let script = fixtures.write("sum.js", JAVASCRIPT_SUM);
    let solution = Solution {
        language: "JavaScript",
        file_name: "main.js",
        text: JAVASCRIPT_SUM,
        command: &[node, &script],
    };
    time_search(fixtures, &solution, &SLOW_START_PLAN);
}

/// Measures nothing if the solution's compiler is not installed.
fn time_on_jvm(fixtures: &Fixtures, java: &Path, jvm: &JvmSolution) {
    let Ok(compiler) = which::which(jvm.compiler) else { return };
    fixtures.write(jvm.file_name, jvm.text);
    let mut compile = fixtures.command(compiler, "", &[jvm.file_name]);
    compile.args(jvm.compiler_flags).args(["-d", jvm.class_path]);
    run_expecting(&mut compile, 0);

    let class_path = fixtures.path(jvm.class_path);
    let command = &[
        java,
        // These two options only make the baseline start sooner.
        Path::new("-XX:+UseSerialGC"),
        Path::new("-XX:-UsePerfData"),
        Path::new("-cp"),
        &class_path,
        Path::new(jvm.main_class),
    ];
    let solution =
        Solution { language: jvm.language, file_name: jvm.file_name, text: jvm.text, command };
    time_search(fixtures, &solution, &SLOW_START_PLAN);
}

/// Times `stress` on a solution that is right, and prints the row.
fn time_search(fixtures: &Fixtures, solution: &Solution, plan: &Plan) {
    let root = format!("stress-{}", solution.language);
    let input = fixtures.write_sum_cases(&root, 1).remove(0);
    fixtures.write(&format!("{root}/input.spec"), "int(0, 1000), int(0, 1000)");
    fixtures.write(&format!("{root}/{}", solution.file_name), solution.text);
    write_brute(fixtures, &root, solution, plan.brute);

    let arguments = ["stress", "--runs", plan.runs, "--format=json"];
    let input_count = count_searched_inputs(fixtures, &root, &arguments);
    let (starts_per_input, baseline) = match plan.brute {
        Brute::CopyOfSolution => (2, "the floor for two programs an input"),
        Brute::InRust => (1, "starting it for each input"),
    };
    let floor_inputs = vec![input; input_count * starts_per_input];

    let times = median_times(
        plan.rounds,
        || fixtures.judge(&root, &arguments, 0),
        || run_floor(solution.command, &floor_inputs),
    );
    let work = format!("`stress` on {}, {} runs, against {baseline}", solution.language, plan.runs);
    print_row(&work, times, "ms", AtMost(plan.max_ratio));
}

fn write_brute(fixtures: &Fixtures, root: &str, solution: &Solution, brute: Brute) {
    match brute {
        Brute::CopyOfSolution => {
            let (_, extension) = solution.file_name.rsplit_once('.').expect("an extension");
            fixtures.write(&format!("{root}/brute.{extension}"), solution.text);
        }
        Brute::InRust => {
            fixtures.write(&format!("{root}/brute.rs"), SOLUTION);
        }
    }
}

/// Runs the search once to learn how many inputs it tries, since it adds extra ones to `--runs`.
fn count_searched_inputs(fixtures: &Fixtures, root: &str, arguments: &[&str]) -> usize {
    let report = json_report(&mut fixtures.harness(root, arguments));
    report["distinct_inputs"].as_u64().expect("a count") as usize
}
