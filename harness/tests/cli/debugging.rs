//! What a run shows of a solution's own output, and the flags for debugging.

use serde_json::json;

use crate::support::{Site, has, names};

/// A root with one problem, `p`, that has the script `source` and one case with this answer.
fn printing(source: &str, answer: &str) -> Site {
    let site = Site::new();
    site.with_shell("").case("p", "1", "", answer).file("problems/p/a.sh", source);
    site
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_pass_shows_what_it_printed_when_that_is_asked_for() {
    let site = printing("echo trace >&2; echo 3", "3");
    site.run(&[]).exits(0).never_says("trace");
    site.run(&["--case", "1"]).exits(0).says("AC  p a.sh, case 1\n  stderr    trace\n");
    site.run(&["-v", "--changed"]).exits(0).says("output    3\n  stderr    trace\n");
    let details = &site.json(&["--verbose"]).cases()[0]["details"];
    assert_eq!(details["output"], json!(["3"]));
    assert_eq!(details["stderr"], json!(["trace"]));
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn verbose_explains_every_failure() {
    let site = printing("echo 4", "3");
    for number in 2..=25 {
        site.case("p", &number.to_string(), "", "3");
    }
    assert_eq!(site.run(&["-v"]).exits(1).stdout.matches("  output    4").count(), 25);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_crash_shows_the_end_of_what_came_before_it() {
    let site = printing("seq 100000; echo reached; kill -SEGV $$", "3");
    let details = &site.json(&[]).exits(1).cases()[0]["details"];
    assert_eq!(
        details["output"].as_array().unwrap().last_chunk(),
        Some(&[json!("100000"), json!("reached")])
    );
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn colours_in_stderr_are_dropped_and_other_sequences_are_shown() {
    let ran = printing(r"printf '\033[1;33mx = 1\033[0m\n\033[2A\rforged\n' >&2", "3")
        .run(&["--color=always"])
        .exits(1);
    ran.says("x = 1\n").says(r"\x1b[2A\rforged").never_says("[1;33m").never_says("\x1b[2A");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn slight_differences_name_the_flags_that_allow_them() {
    for (output, answer, flags) in [
        ("yes", "YES", "--ignore-case"),
        ("2.5 0.33333", "2.500 0.333333333", "--tolerance 1e-5"),
        ("no 1.0000001", "NO 1", "--ignore-case --tolerance 1e-7"),
    ] {
        let site = printing(&format!("echo {output}"), answer);
        site.run(&[]).exits(1).says(&format!("pass {flags},"));
        let arguments: Vec<&str> = flags.split(' ').collect();
        site.run(&arguments).exits(0);
    }
    for (output, answer) in [("1000000008", "1000000007"), ("1.5", "1.9"), ("1.0 x", "1.00 y")] {
        printing(&format!("echo {output}"), answer).run(&[]).exits(1).never_says("--tolerance");
    }
    let site = printing("echo 1", "1");
    site.run(&["--tolerance", "1e6"]).says("--tolerance: a tolerance of 1000000");
    site.file("problems/p/checker.sh", "cmp $2 $3")
        .run(&["--ignore-case"])
        .says("do not apply to a checker");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn one_wrong_line_among_equal_ones_is_shown_in_its_place() {
    for lines in [5, 100] {
        let site = printing(
            &format!("echo YES; echo NO; yes YES | head -{}", lines - 2),
            &"YES\n".repeat(lines),
        );
        site.run(&[]).exits(1).says("    YES\n          - YES\n          + NO\n            YES\n");
    }
    printing("seq 9 | grep -v 2", "1\n2\n3\n4\n5\n6\n7\n8\n9")
        .run(&[])
        .exits(1)
        .says("- 2\n            3\n");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_case_is_chosen_by_a_pattern_unless_one_has_that_very_name() {
    let site = printing("true", "");
    for case in ["small/1", "small/2", "s*"] {
        site.case("p", case, "1", "");
    }
    assert_eq!(names(&site.json(&["--case", "small/*"]).exits(0).cases()), ["small/1", "small/2"]);
    assert_eq!(names(&site.json(&["--case", "s*"]).exits(0).cases()), ["s*"]);
    site.run(&["--case", "large/*"]).exits(2).says("no case is named `large/*`");
}

#[test]
fn the_compilers_warnings_about_the_source_come_with_a_failure() {
    if !has(&["gcc"]) {
        return;
    }
    let site = Site::with_own_cache();
    let source =
        "#include <stdio.h>\n#include \"lib.h\"\nint main() { int spare; printf(\"%d\", N); }";
    site.case("p", "1", "", "1")
        .file("problems/p/a.c", source)
        .file("problems/p/lib.h", "static int in_header;");
    site.file("harness.toml", "[languages.c]\nflags = '-Wall -DN=1'")
        .run(&[])
        .exits(0)
        .never_says("spare");
    site.case("p", "1", "", "2")
        .run(&[])
        .exits(1)
        .says("compiler  a.c:3:18: warning: unused variable")
        .never_says("in_header");
    site.file("harness.toml", "[languages.python]\nflags = '-O'")
        .run(&[])
        .exits(2)
        .says("`flags` are for a compiler");
}

#[test]
fn local_is_defined_in_place_of_online_judge() {
    if !has(&["gcc", "python3"]) {
        return;
    }
    let site = Site::new();
    let rust = "fn main() { println!(\"{}\", option_env!(\"LOCAL\").is_some() && option_env!(\"ONLINE_JUDGE\").is_none()) }";
    let c = "#include <stdio.h>\nint main() {\n#if defined(LOCAL) && !defined(ONLINE_JUDGE)\nputs(\"true\");\n#endif\n}";
    let python =
        "import os\nprint(str('LOCAL' in os.environ and 'ONLINE_JUDGE' not in os.environ).lower())";
    site.case("p", "1", "", "true")
        .file("Cargo.toml", "[package]\nname = 'x'\nversion = '0.1.0'")
        .file("src/bin/p.rs", rust);
    site.files(
        "problems/p",
        &[
            ("a.c", c),
            ("a.py", python),
            ("a.rs", "fn main() { println!(\"{}\", cfg!(LOCAL) && !cfg!(ONLINE_JUDGE)) }"),
            ("b.rs", rust),
        ],
    );
    assert_eq!(site.json(&["--local"]).exits(0).cases().len(), 5);
    assert_eq!(site.json(&["--changed"]).exits(1).case_verdicts(), ["1 WA"; 5]);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_template_gets_the_problems_facts_as_text_and_an_interactive_problem_its_dialogue() {
    let site = Site::new();
    let template = "# {{harness.name}}|{{harness.title}}|{{harness.url}}|{{ harness.name }}{{x}}\n# {{harness.date}}\necho 0";
    site.with_shell("default-language = 'shell'").file("t.sh", template);
    site.file("harness.toml", site.read("harness.toml") + "\ntemplate = 't.sh'");
    let problem = json!({
        "name": "A\necho */ {{harness.url}}",
        "url": "https://example.com/7",
        "interactive": true,
        "tests": [{"input": "<\n=", "output": "? 5\n? 2"}],
    });
    site.file("a.json", problem.to_string()).run(&["import", "a.json"]).exits(0);
    let source = site.read("problems/example-7/main.sh");
    let lines: Vec<&str> = source.lines().collect();
    assert_eq!(
        lines[0],
        "# example-7|A echo * / {{harness.url}}|https://example.com/7|{{ harness.name }}{{x}}"
    );
    assert_eq!(lines[1].replace(char::is_numeric, "0"), "# 0000-00-00");
    assert!(
        site.read("problems/example-7/README.md")
            .contains("    <\n    =\n\nThe solution prints:\n\n    ? 5\n    ? 2\n")
    );

    site.run(&["new", "b"]).exits(0);
    site.case("b", "1", "1", "1").run(&["b"]).exits(1).says("unsolved");
}
