//! The manual's examples, taken from its own pages.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::subtasks;
use crate::support::{SUM, Site, has};

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// The page's code blocks in one language. An empty `language` gives the blocks that name none.
fn blocks(page: &str, language: &str) -> Vec<String> {
    let text = fs::read_to_string(in_repository(page)).unwrap();
    // Every second piece lies between an opening fence and a closing one.
    let fenced = text.split("```").skip(1).step_by(2);
    let found: Vec<String> = fenced
        .filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'))
        .map(str::to_owned)
        .collect();
    assert!(!found.is_empty(), "{page} has no `{language}` block");
    found
}

/// The path of each field in a JSON value, such as `.problems.name`. In a list of objects, the first
/// stands for all.
fn field_paths(value: &Value, path: &str) -> Vec<String> {
    match value {
        Value::Object(fields) => fields
            .iter()
            .flat_map(|(key, field)| field_paths(field, &format!("{path}.{key}")))
            .collect(),
        Value::Array(list) if list.first().is_some_and(Value::is_object) => {
            field_paths(&list[0], path)
        }
        _ => vec![path.to_owned()],
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn the_example_of_subtasks_gives_its_score() {
    let settings = blocks("docs/scores.md", "toml")[0].replace(".cpp", ".sh");
    let site = subtasks::sums(&settings, "echo 0");
    site.file("problems/p/quadratic.sh", "read a b; echo $((a < 9 ? a + b : 0))");
    let ran = site.json(&["--solution", "quadratic.sh"]).exits(0);
    assert_eq!(ran.scores(), ["quadratic.sh 20/100, small AC 20, large WA 0"]);
}

#[test]
fn every_configuration_example_is_accepted() {
    for page in ["docs/configuration.md", "docs/languages.md", "docs/daily.md", "docs/importing.md"]
    {
        for block in blocks(page, "toml") {
            let file =
                if block.contains("title =") { "problems/p/problem.toml" } else { "harness.toml" };
            let site = Site::new();
            site.solved("p").file("lib/a.h", "").file(file, &block);
            site.run(&["list"]).exits(0);
        }
    }
}

#[test]
fn every_example_spec_generates() {
    for spec in blocks("docs/spec.md", "") {
        let site = Site::new();
        site.file("problems/p/input.spec", spec);
        let input = site.run(&["gen", "--size", "max"]).exits(0).stdout;
        assert!(input.len() > 10_000);
    }
}

#[test]
fn the_worked_example_of_stress_prints_what_the_manual_shows() {
    if !has(&["python3", "g++"]) {
        return;
    }
    let site = Site::new();
    let solution = "#include <cstdio>\nint main() { long long x, best = 0, run = 0; scanf(\"%*d\");
        while (scanf(\"%lld\", &x) == 1) { run = (run > 0 ? run : 0) + x; if (run > best) best = run; } printf(\"%lld\", best); }";
    site.files(
        "problems/max-subarray",
        &[
            ("in/1.txt", "5\n3 4 -2 12 7\n"),
            ("brute.py", &blocks("docs/stress.md", "python")[0]),
            ("main.cpp", solution),
        ],
    );
    let transcript = &blocks("docs/stress.md", "")[0];
    let (command, shown) = transcript.split_once('\n').unwrap();
    // The first two words are the prompt and the harness's name.
    let arguments: Vec<&str> = command.split(' ').skip(2).collect();
    let (before_doubts, after_doubts) = shown.split_once("  ...\n").unwrap();
    site.run(&arguments).exits(1).says(before_doubts).says(after_doubts);
}

#[test]
fn the_statement_in_the_manual_gives_the_spec_that_it_shows() {
    let texts = blocks("docs/infer.md", "text");
    let site = Site::new();
    site.file("problems/p/in/1.txt", "3 1\n7 2 9\n1 2\n")
        .file("problems/p/statement.txt", &texts[0]);
    assert_eq!(site.run(&["infer"]).exits(0).stdout, texts[1]);
}

#[test]
fn the_example_of_infer_prints_what_the_manual_shows() {
    let plain = blocks("docs/infer.md", "");
    let sample = &plain[0];
    let shown = &plain[1];
    let ran = Site::new().file("problems/p/in/1.txt", sample).run(&["infer"]).exits(0);
    assert_eq!(&ran.stdout, shown);
}

#[test]
fn the_json_example_has_the_fields_of_a_real_report() {
    let mut real =
        Site::new().case("a", "1", "2 2", "3").file("problems/a/main.rs", SUM).json(&[]).document();
    // Only some machines have this one.
    real["problems"][0]["solutions"][0]["cases"][0].as_object_mut().unwrap().remove("wall_judged");
    let example: Value = serde_json::from_str(&blocks("docs/commands.md", "json")[0]).unwrap();
    assert_eq!(field_paths(&example, ""), field_paths(&real, ""));
}

#[test]
fn the_manual_names_every_flag() {
    let pages = fs::read_dir(in_repository("docs")).unwrap();
    let manual: String =
        pages.map(|page| fs::read_to_string(page.unwrap().path()).unwrap()).collect();
    for command in [
        "run", "try", "bundle", "submit", "list", "new", "import", "stress", "gen", "growth",
        "merge", "infer",
    ] {
        let help = Site::new().run(&[command, "--help"]).exits(0).stdout;
        let words = help.split(|c: char| c != '-' && !c.is_ascii_lowercase());
        for flag in words.filter(|word| word.starts_with("--") && *word != "--help") {
            assert!(manual.contains(flag), "{command} {flag}");
        }
    }
}
