//! A package's statement gives the bounds of an inferred spec, and nothing else.

use crate::support::{SUM_SH, Site};

/// A statement in LaTeX whose two numbers go up to `bound`.
fn latex(input_heading: &str, bound: &str) -> String {
    format!("{input_heading}\nThe line has integers $a$ and $b$ ($1 \\le a, b \\le {bound}$).\n")
}

fn kattis_package(settings: &str) -> Site {
    let site = Site::new();
    site.with_shell("").files(
        "problems/p",
        &[
            ("problem.yaml", settings),
            ("data/sample/1.in", "1 2\n"),
            ("data/sample/1.ans", "3\n"),
            ("submissions/accepted/a.sh", SUM_SH),
        ],
    );
    site
}

#[test]
fn a_kattis_statement_is_read_in_english_if_it_has_that() {
    let site = kattis_package("name: Sum");
    site.file("problems/p/problem_statement/problem.da.tex", latex("\\section*{Input}", "70"));
    site.run(&["infer"]).exits(0).says("a = int(1, 70)");
    site.file("problems/p/problem_statement/problem.en.tex", latex("\\section*{Input}", "80"));
    site.run(&["infer"]).exits(0).says("a = int(1, 80)").says("problem.en.tex");
    site.file("problems/p/constraints.txt", "1 <= a, b <= 60");
    site.run(&["infer"]).exits(0).says("a = int(1, 60)");
}

#[test]
fn a_kattis_statement_has_the_packages_constants() {
    let site = kattis_package("problem_format_version: 2025-09\nconstants:\n  most: 70");
    for bound in ["{{most}}", "\\constant{most}"] {
        site.file("problems/p/statement/problem.en.tex", latex("\\section*{Input}", bound));
        site.run(&["infer"]).exits(0).says("a = int(1, 70)");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn a_packages_statement_gives_no_cases() {
    let site = kattis_package("limits:\n  time_limit: 5");
    let statement =
        "## Input\nTwo numbers.\n## Sample Input\n```\n4 4\n```\n## Sample Output\n```\n9\n```\n";
    site.file("problems/p/statement/problem.en.md", statement);
    assert_eq!(site.json(&[]).exits(0).cases().len(), 1);
}

#[test]
fn a_polygon_statement_is_read() {
    let xml = r#"<problem><judging><testset name="tests">
        <time-limit>1000</time-limit><memory-limit>268435456</memory-limit><test-count>1</test-count>
        <input-path-pattern>tests/%02d</input-path-pattern>
        <answer-path-pattern>tests/%02d.a</answer-path-pattern>
        <tests><test method="manual"/></tests></testset></judging></problem>"#;
    let site = Site::new();
    site.files("problems/p", &[("problem.xml", xml), ("tests/01", "1 2\n"), ("tests/01.a", "3\n")]);
    site.file("problems/p/statements/chinese/problem.tex", latex("\\InputFile", "70"));
    site.file("problems/p/statements/english/problem.tex", latex("\\InputFile", "80"));
    site.run(&["infer"]).exits(0).says("a = int(1, 80)");
}

#[test]
fn a_library_checker_statement_has_the_packages_params() {
    let task = "## @{keyword.constraints}\n- $1 \\le A, B \\le @{param.MOST}$\n\n\
        ## @{keyword.input}\n```\n$A$ $B$\n```\n";
    let site = Site::new();
    site.files(
        "problems/p",
        &[
            ("info.toml", "[params]\nMOST = 7_000"),
            ("task.md", task),
            ("in/example_00.in", "1 2\n"),
            ("out/example_00.out", "3\n"),
        ],
    );
    site.run(&["infer"]).exits(0).says("a = int(1, 7000), b = int(1, 7000)");
}
