//! `stress`, `gen` and `growth` take a case as `run` does, in every package format.

use crate::stress::{PAIR, WRONG_SUM};
use crate::support::{SUM_SH, Site, has};

/// A problem with these files, and a spec of two numbers.
fn package(files: &[(&str, &str)]) -> Site {
    let site = Site::new();
    site.with_shell("").file("problems/p/input.spec", PAIR).files("problems/p", files);
    site
}

/// Asserts that `stress` and `run` agree on two solutions. Both pass the script `right`, which is right
/// only by the package's own rules. The counterexample to a wrong solution is saved at the path `saved`,
/// and `run` then fails it under the name that `stress` gave, with the same message.
#[track_caller]
fn agrees_with_run(site: &Site, right: &str, saved: &str) {
    let flags = ["--solution", "right.sh", "--generated-cases", "5"];
    site.file("right.sh", right).run(&flags).exits(0);
    let passed =
        site.json(&["stress", "--solution", "right.sh", "--runs", "30"]).exits(0).document();
    assert_eq!(passed["checked"], 30);

    site.file("wrong.sh", WRONG_SUM);
    let failed =
        site.json(&["stress", "--solution", "wrong.sh", "--runs", "600"]).exits(1).document();
    assert_eq!(site.read(&format!("problems/p/{saved}")), "21 0\n");
    let case = failed["failure"]["saved"].as_str().unwrap();
    let again = site.json(&["--solution", "wrong.sh", "--case", case]).exits(1);
    assert_eq!(again.cases()[0]["message"], failed["failure"]["message"]);
}

#[test]
fn a_kattis_validator_gets_its_flags_and_its_groups_arguments() {
    let within = r#"[ "$4 $6" = "slack group" ] || exit 43
        read got; off=$((got - $(cat "$2"))); [ ${off#-} -le $5 ] && exit 42 || exit 43"#;
    let site = package(&[
        ("problem.yaml", "validation: custom\nvalidator_flags: slack 1"),
        ("data/secret/testdata.yaml", "output_validator_flags: group\ninput_validator_flags: ok"),
        ("data/secret/g/1.in", "1 2"),
        ("data/secret/g/1.ans", "3"),
        ("output_validators/within.sh", within),
        ("input_validators/check.sh", r#"[ "$1" = ok ] && exit 42"#),
        ("submissions/accepted/a.sh", SUM_SH),
    ]);
    agrees_with_run(&site, "read a b; echo $((a + b + 1))", "data/secret/g/stress-1.in");
    site.run(&["gen", "--save", "1"]).exits(0).says("data/secret/g/gen-1.in");

    // A group with arguments of its own is no place for just any input.
    site.file("problems/p/data/secret/g/testdata.yaml", "input_validator_flags: small");
    site.run(&["gen", "--save", "1", "--seed", "9"]).exits(0).says("data/secret/gen-1.in");
}

#[test]
fn the_kattis_default_comparison_follows_the_group_and_needs_no_stored_case() {
    let site = package(&[
        ("problem.yaml", "problem_format_version: 2025-09"),
        ("data/secret/test_group.yaml", "output_validator_args: [float_absolute_tolerance, 0.5]"),
        ("submissions/accepted/a.sh", SUM_SH),
    ]);
    let near = "read a b; echo $((a + b)).25";
    agrees_with_run(&site, near, "data/secret/stress-1.in");
    if has(&["python3"]) {
        site.file("near.py", "print(sum(map(int, input().split())) + 0.25)");
        site.run(&["stress", "--solution", "near.py", "--runs", "9", "--time-limit", "20"])
            .exits(0);
    }
}

#[test]
fn a_polygon_package_is_stressed_with_its_checker() {
    let xml = r#"<problem><judging><testset name="tests"><test-count>1</test-count></testset></judging>
        <assets><checker><source path="files/check.sh"/></checker>
        <solutions><solution tag="main"><source path="solutions/main.sh"/></solution></solutions>
        </assets></problem>"#;
    let site = package(&[
        ("problem.xml", xml),
        ("tests/01", "1 2"),
        ("tests/01.a", "3"),
        ("files/check.sh", r#"[ $(cat "$2") -eq $(cat "$3") ]"#),
        ("solutions/main.sh", SUM_SH),
    ]);
    agrees_with_run(&site, "read a b; echo 0$((a + b))", "in/stress-1.txt");
    // The search needs none of the package's tests, and still tests the file that is named.
    std::fs::remove_file(site.path("problems/p/tests/01")).unwrap();
    site.run(&["stress", "--solution", "wrong.sh", "--runs", "600"]).exits(1);
}

#[test]
fn a_testcase_ac_folder_is_stressed_with_its_comparison() {
    let site = package(&[
        ("metadata.yaml", ""),
        ("correct.sh", r#"read a b; echo $((a + b)); [ $a -le 99 ] || echo large"#),
    ]);
    agrees_with_run(
        &site,
        "read a b; echo $((a + b)) $([ $a -le 99 ] || echo large)",
        "stress-1.in",
    );
}

#[test]
fn a_library_checker_folder_is_stressed_with_its_checker() {
    if !has(&["g++"]) {
        return;
    }
    let sum = "#include <cstdio>\nint main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\", a + b); }";
    let checker = "#include <cstdio>\nint read(char *path) { int n = -1; fscanf(fopen(path, \"r\"), \"%d\", &n); return n; }
        int main(int, char **args) { return read(args[2]) != read(args[3]); }";
    let site = package(&[
        ("info.toml", "[[tests]]\nname = 'example.in'"),
        ("gen/example_00.in", "1 2"),
        ("sol/correct.cpp", sum),
        ("checker.cpp", checker),
    ]);
    agrees_with_run(&site, "read a b; echo 0$((a + b))", "in/stress-1.txt");
}

#[test]
fn a_helper_that_cannot_be_built_stops_every_command_that_would_use_it() {
    // The last column is the exit code of `gen --save` and of `growth`, which use no checker.
    for (file, content, says, code) in [
        ("checker.unknown", "?", "no language has its extension", 0),
        ("metadata.yaml", "isSpecialJudge: true", "and no checker", 0),
        ("problem.yaml", "validation: custom", "asks for an output validator", 0),
        ("validator.unknown", "?", "no language has its extension", 2),
        ("interactor.unknown", "?", "no language has its extension", 2),
    ] {
        let site = package(&[("a.sh", WRONG_SUM), ("brute.sh", SUM_SH), (file, content)]);
        site.run(&["--generated-cases", "1"]).exits(2).says(says);
        site.run(&["stress", "--runs", "600"]).exits(2).says(says).never_says("saved");
        site.run(&["gen"]).exits(0);
        site.run(&["gen", "--save", "1"]).exits(code);
        site.run(&["growth"]).exits(code);
    }
}

#[test]
fn a_saved_case_is_found_again_wherever_the_only_case_lies() {
    for (input, answer) in [
        ("tests/input.txt", "tests/output.txt"),
        ("tests/a/input", "tests/a/output"),
        ("tests/a/b/in", "tests/a/b/out"),
        ("x.in", "x.out.txt"),
    ] {
        let site =
            package(&[("a.sh", WRONG_SUM), ("brute.sh", SUM_SH), (input, "1 2"), (answer, "3")]);
        let found = site.json(&["stress", "--runs", "600"]).exits(1).document();
        let case = found["failure"]["saved"].as_str().unwrap();
        site.run(&["--case", case]).exits(1).says("expected `21`").never_says("from brute");
    }
}
