//! Measures `stress`, against starting its programs afresh for each input.

use std::path::{Path, PathBuf};

use crate::fixtures::{CPP_SUM, Fixtures, SOLUTION, python};
use crate::measure::Target::AtMost;
use crate::measure::{median_times, print_row, run_expecting, run_floor};

const JAVA_SUM: &str = "public class Main { public static void main(String[] words) { java.util.Scanner in = new java.util.Scanner(System.in); System.out.println(in.nextLong() + in.nextLong()); } }";
const KOTLIN_SUM: &str =
    "fun main() { println(readLine()!!.split(\" \").map { it.toLong() }.sum()) }";
const JAVASCRIPT_SUM: &str = "const [a, b] = require('fs').readFileSync(0, 'utf8').split(' ').map(Number); console.log(a + b);";
const PYTHON_SUM: &str = "print(sum(map(int, input().split())))";

struct Search<'a> {
    language: &'a str,
    /// The solution's name and text.
    source: (&'a str, &'a str),
    /// What starts it afresh.
    command: &'a [&'a Path],
    /// Whether the brute force is a copy of it. If not, it is in Rust, and the baseline leaves it out.
    is_own_brute: bool,
    runs: &'a str,
    rounds: usize,
    most: f64,
}

impl Search<'_> {
    fn measure(&self, fixtures: &Fixtures) {
        let (root, (name, text)) = (&format!("stress-{}", self.language), self.source);
        let input = fixtures.write_sum_cases(root, 1).remove(0);
        fixtures.write(&format!("{root}/input.spec"), "int(0, 1000), int(0, 1000)");
        let extension = fixtures
            .write(&format!("{root}/{name}"), text)
            .extension()
            .expect("one")
            .display()
            .to_string();
        let (extension, brute) =
            if self.is_own_brute { (&*extension, text) } else { ("rs", SOLUTION) };
        fixtures.write(&format!("{root}/brute.{extension}"), brute);

        let arguments = ["stress", "--runs", self.runs, "--format=json"];
        let output = fixtures.harness(root, &arguments).output().expect("it starts");
        let report: serde_json::Value = serde_json::from_slice(&output.stdout).expect("a report");
        let count = |field: &str| report[field].as_u64().expect("a count") as usize;
        let starts = (count("runs") + count("extra_inputs")) * (1 + usize::from(self.is_own_brute));
        let inputs = vec![input; starts];
        let baseline = if self.is_own_brute {
            "the floor for two programs an input"
        } else {
            "starting it for each input"
        };
        print_row(
            &format!("`stress` on {}, {} runs, against {baseline}", self.language, self.runs),
            median_times(
                self.rounds,
                [&mut || fixtures.judge(root, &arguments, 0), &mut || {
                    run_floor(self.command, &inputs)
                }],
            ),
            "ms",
            AtMost(self.most),
        );
    }
}

fn installed(tool: &str) -> Option<PathBuf> {
    which::which(tool).ok()
}

pub fn in_each_language(fixtures: &Fixtures) {
    let cpp = fixtures.cpp_program();
    let compiled = Search {
        language: "C++",
        source: ("main.cpp", CPP_SUM),
        command: &[&cpp],
        is_own_brute: true,
        runs: "2000",
        rounds: 5,
        most: 0.4,
    };
    compiled.measure(fixtures);
    Search {
        language: "Rust",
        source: ("main.rs", SOLUTION),
        command: &[&fixtures.program],
        most: 1.0 / 0.7,
        ..compiled
    }
    .measure(fixtures);

    let slow_to_start =
        Search { is_own_brute: false, runs: "200", rounds: 1, most: 0.15, ..compiled };
    if let Some(python) = python() {
        let (source, script) = (("main.py", PYTHON_SUM), fixtures.write("sum.py", PYTHON_SUM));
        fixtures.use_python("stress-Python", &python);
        Search {
            language: "Python",
            source,
            command: &[&python, &script],
            is_own_brute: true,
            most: 0.2,
            ..slow_to_start
        }
        .measure(fixtures);
    }
    if let Some(node) = installed("node") {
        let (source, script) =
            (("main.js", JAVASCRIPT_SUM), fixtures.write("sum.js", JAVASCRIPT_SUM));
        Search { language: "JavaScript", source, command: &[&node, &script], ..slow_to_start }
            .measure(fixtures);
    }
    let Some(java) = installed("java") else { return };
    // These two options only make the baseline start sooner.
    let java = [&*java, "-XX:+UseSerialGC".as_ref(), "-XX:-UsePerfData".as_ref(), "-cp".as_ref()];
    for (language, source, compile, products, class) in [
        ("Java", ("Main.java", JAVA_SUM), &["javac", "Main.java", "-d"][..], "classes", "Main"),
        (
            "Kotlin",
            ("Main.kt", KOTLIN_SUM),
            &["kotlinc", "Main.kt", "-include-runtime", "-d"],
            "main.jar",
            "MainKt",
        ),
    ] {
        let Some(compiler) = installed(compile[0]) else { continue };
        fixtures.write(source.0, source.1);
        run_expecting(fixtures.command(compiler, "", &compile[1..]).arg(products), 0);
        let products = fixtures.path(products);
        let command = &[&java[..], &[&products, class.as_ref()]].concat();
        Search { language, source, command, ..slow_to_start }.measure(fixtures);
    }
}
