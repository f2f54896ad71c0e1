//! What a finished command printed, and ways to read its JSON.

use std::process::{Command, Output};

use serde_json::Value;

use super::KILLED_BY_SIGNAL;

/// A command that has ended. The methods that assert something return it, so that they can be
/// chained: `ran.exits(1).says("WA")`.
pub struct Ran {
    /// The exit code, or [`KILLED_BY_SIGNAL`].
    pub code: i32,
    pub stdout: String,
    /// What it printed on stderr, apart from `standing_warning`.
    pub stderr: String,
    /// The warning that every run gives on a system where programs cannot be confined. It is kept
    /// apart so that tests see the same `stderr` on every system.
    #[cfg_attr(unix, allow(dead_code))]
    pub standing_warning: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).expect("the harness prints only UTF-8");
        let (standing_warning, stderr) =
            text(output.stderr).split_inclusive('\n').partition(|line| is_standing_warning(line));
        Self {
            code: output.status.code().unwrap_or(KILLED_BY_SIGNAL),
            stdout: text(output.stdout),
            stderr,
            standing_warning,
        }
    }
}

fn is_standing_warning(line: &str) -> bool {
    !cfg!(target_os = "linux") && line.ends_with("silences this\n")
}

impl Ran {
    /// Runs the command, and waits for it to end.
    pub fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    /// Asserts that it ended with this exit code.
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "\n{}{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that it printed this text, on stdout or on stderr.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(
            self.stdout.contains(text) || self.stderr.contains(text),
            "no `{text}` in:\n{}{}",
            self.stdout,
            self.stderr
        );
        self
    }

    /// Asserts that it printed this text on neither stream.
    #[track_caller]
    pub fn never_says(self, text: &str) -> Self {
        assert!(
            !self.stdout.contains(text) && !self.stderr.contains(text),
            "`{text}` in:\n{}{}",
            self.stdout,
            self.stderr
        );
        self
    }

    /// Its stdout as JSON. The test fails if stdout is anything else.
    #[track_caller]
    pub fn document(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|error| panic!("{error}:\n{}{}", self.stdout, self.stderr))
    }

    /// The problems in the JSON report.
    pub fn problems(&self) -> Vec<Value> {
        self.document()["problems"].as_array().unwrap().clone()
    }

    /// The solutions of every problem, in the report's order.
    pub fn solutions(&self) -> Vec<Value> {
        children(&self.problems(), "solutions")
    }

    /// The cases of every solution, in the report's order.
    pub fn cases(&self) -> Vec<Value> {
        children(&self.solutions(), "cases")
    }

    /// Each solution's name and verdict, such as `a.sh AC`.
    pub fn verdicts(&self) -> Vec<String> {
        self.solutions().iter().map(name_and_verdict).collect()
    }

    /// Each solution's problem, name and verdict, such as `p a.sh AC`.
    pub fn rows(&self) -> Vec<String> {
        let mut rows = Vec::new();
        for problem in self.problems() {
            let name = name_of(&problem);
            for solution in problem["solutions"].as_array().unwrap() {
                rows.push(format!("{name} {}", name_and_verdict(solution)));
            }
        }
        rows
    }

    /// Each solution's score and those of its groups, such as
    /// `a.sh 20/100, small AC 20, large WA 0`.
    pub fn scores(&self) -> Vec<String> {
        self.solutions().iter().map(describe_scores).collect()
    }

    /// The names of the solutions that did not get what was expected of them.
    pub fn failing(&self) -> Vec<String> {
        let mut solutions = self.solutions();
        solutions.retain(|solution| solution["ok"] == false);
        names(&solutions)
    }

    /// Each case's name and verdict, such as `1 AC`.
    pub fn case_verdicts(&self) -> Vec<String> {
        self.cases().iter().map(name_and_verdict).collect()
    }

    /// For each case, whether its result came from the cache.
    pub fn reused(&self) -> Vec<bool> {
        self.cases().iter().map(|case| case["cached"] == true).collect()
    }
}

/// Joins the arrays that the parents have under `key`.
fn children(parents: &[Value], key: &str) -> Vec<Value> {
    parents.iter().flat_map(|parent| parent[key].as_array().unwrap().clone()).collect()
}

fn name_of(value: &Value) -> &str {
    value["name"].as_str().unwrap()
}

fn name_and_verdict(result: &Value) -> String {
    let name = name_of(result);
    format!("{name} {}", result["verdict"].as_str().unwrap())
}

/// One item of [`Ran::scores`].
fn describe_scores(solution: &Value) -> String {
    let mut text = format!("{} {}/{}", name_of(solution), solution["score"], solution["max_score"]);
    if let Some(groups) = solution["groups"].as_array() {
        for group in groups {
            let label = name_and_verdict(group);
            text += &format!(", {label} {}", group["score"]);
        }
    }
    text
}

/// The `name` of each problem, solution, group or case.
pub fn names(values: &[Value]) -> Vec<String> {
    values.iter().map(|value| name_of(value).to_owned()).collect()
}
