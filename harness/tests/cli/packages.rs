//! The folders of testcase.ac, Kattis, Polygon and Library Checker, judged as they are.

use crate::support::{SUM_SH, Site, has, names};
use crate::system::symlink;

/// The time limit in milliseconds and the memory limit in MB of a solution in a JSON report.
fn limits_of(solution: &serde_json::Value) -> (u64, u64) {
    let time_ms = solution["time_limit_ms"].as_u64().unwrap();
    let memory_mb = solution["memory_limit_kib"].as_u64().unwrap() / 1024;
    (time_ms, memory_mb)
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_testcase_ac_folder_is_an_offline_judge() {
    let site = Site::new();
    site.with_shell("")
        .file("problems/boj/1001/metadata.yaml", "[")
        .file("mine.sh", "read a b; echo $((a == 57 ? 0 : a + b))");
    let metadata = "title: \"합\"\nexternalLink: https://example.com/1000\ntimeLimitMs: 2000\nmemoryLimitMb: 128";
    site.files(
        "problems/boj/1000",
        &[
            ("metadata.yaml", metadata),
            ("correctBasic.sh", SUM_SH),
            ("rejected_small.sh", "read a b; echo $((a > 90 ? 0 : a + b))"),
            ("generator_random.sh", "echo $1 1"),
            ("singlegen_1.sh", "echo 7 7"),
            ("singlegen_1.sh.out", "14"),
            ("sample_1.in", "1 2"),
            ("testcase_2.in.txt", "2 2"),
            ("testcase_2.out.txt", "4"),
            ("testcase_3.txt", "3 2"),
        ],
    );
    symlink("1000", site.path("problems/boj/2000"));
    let ran = site.json(&["boj/2000"]).exits(0);
    let problem = &ran.problems()[0];
    assert_eq!(problem["title"], "합");
    assert_eq!(problem["time_limit_ms"], 2000);
    assert_eq!(problem["memory_limit_kib"], 128 << 10);
    let cases = ran.cases();
    assert_eq!(
        names(&cases)[..5],
        ["sample_1", "testcase_2", "testcase_3", "singlegen_1", "generator_random/0"]
    );
    let has_stored_answer: Vec<bool> =
        cases[..4].iter().map(|case| case["answer_from"].is_null()).collect();
    assert_eq!(has_stored_answer, [false, true, false, true]);
    // The right solution runs on 4 + 100 cases. The rejected one stops at its first failure, seed 91.
    assert_eq!(cases.len(), 104 + 96);
    site.run(&["boj/1000", "--solution", "mine.sh"])
        .exits(1)
        .says("103/104")
        .says("case generator_random/57");
    site.run(&["boj/1001"]).exits(2).says("cannot read problems/boj/1001/metadata.yaml");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn testcase_ac_has_its_own_comparison_and_kinds_of_problem() {
    let site = Site::new();
    let solutions = [
        ("correct.sh", "echo ' *'; echo 1"),
        ("joined.sh", "echo ' * 1'"),
        ("rejected.sh", "echo '* 1'"),
    ];
    site.with_shell("")
        .files("problems/a", &solutions)
        .file("problems/a/metadata.yaml", "outputOnly: true");
    assert_eq!(site.json(&[]).exits(0).case_verdicts(), ["empty AC", "empty AC", "empty WA"]);
    site.file("problems/a/metadata.yaml", "outputOnly: true\nisSpecialJudge: true")
        .run(&[])
        .exits(2)
        .says("no checker");
}

#[test]
fn generators_with_one_stem_keep_their_extensions() {
    let site = Site::new();
    site.files(
        "problems/a",
        &[("metadata.yaml", ""), ("generator.py", ""), ("generator.cpp", ""), ("correct.c", "")],
    );
    assert_eq!(site.json(&["list"]).exits(0).problems()[0]["cases"][100], "generator.py/0");
}

#[test]
fn testcase_ac_may_pin_a_language_standard() {
    if has(&["g++"]) {
        let source = "#include <cstdio>\nint main() { printf(\"%ld\", __cplusplus / 100); }";
        let files = [
            ("metadata.yaml", "codes:\n  correct.cpp: cpp14"),
            ("1.in", ""),
            ("1.out", "2014"),
            ("correct.cpp", source),
            ("rejected.cpp", source),
        ];
        Site::new().files("problems/a", &files).run(&[]).exits(0);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn the_kattis_default_comparison_follows_its_flags() {
    for (flags, output, answer, is_right) in [
        ("", "HELLO\x0b  world", "hello\nworld\n", true),
        ("case_sensitive", "Hello", "hello", false),
        ("space_change_sensitive", "A  b", "a  b", true),
        ("space_change_sensitive", "a b\n", "a b", false),
        ("space_change_sensitive float_tolerance 0.1", "1.05 x\n", "1 x\n", true),
        ("float_absolute_tolerance 0.5", "101", "100", false),
        ("float_relative_tolerance 0.5", "101", "100", true),
        ("float_relative_tolerance 0.5", "0.1", "0", false),
        ("float_tolerance 0.5", "0", "inf", false),
        ("", "1.0", "1", false),
    ] {
        let site = Site::new();
        site.with_shell("tolerance = 9")
            .file("problems/p/problem.yaml", format!("validator_flags: {flags}"));
        site.files(
            "problems/p",
            &[
                ("data/secret/1.in", ""),
                ("data/secret/1.ans", answer),
                ("a.sh", &format!("printf '{output}'")),
            ],
        );
        site.run(&[]).exits(if is_right { 0 } else { 1 });
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_legacy_kattis_package_gives_limits_order_and_expectations() {
    let site = Site::new();
    site.with_shell("").files(
        "problems/p",
        &[
            ("problem.yaml", "name: Sum"),
            (".timelimit", "0.4\n"),
            ("data/sample/1.in", "1 2"),
            ("data/sample/1.ans", "3"),
            ("data/secret/testdata.yaml", "output_validator_flags: float_tolerance 0.1"),
            ("data/secret/g/10.in", "5 5"),
            ("data/secret/g/10.ans", "10.5"),
            ("data/secret/g/2.in", "0 0"),
            ("data/secret/g/2.ans", "0"),
            ("data/invalid_input/x.in", "x"),
            ("output_validators/unused.sh", "exit 43"),
            ("input_format_validators/check.sh", "grep -q x && exit 43; exit 42"),
            ("submissions/accepted/a.sh", SUM_SH),
            ("submissions/accepted/a.unknown", ""),
            ("submissions/run_time_error/b.sh", "exit 1"),
            ("submissions/time_limit_exceeded/c.sh", "sleep 100"),
            ("submissions/wrong_answer/d.sh", "echo 3"),
        ],
    );
    let ran = site
        .json(&[])
        .exits(0)
        .says("left out, as no language has its extension: accepted/a.unknown");
    assert_eq!(
        ran.verdicts(),
        [
            "accepted/a.sh AC",
            "run_time_error/b.sh RE",
            "time_limit_exceeded/c.sh TLE",
            "wrong_answer/d.sh WA"
        ]
    );
    assert_eq!(names(&ran.cases())[..3], ["sample/1", "secret/g/10", "secret/g/2"]);
    let problem = &ran.problems()[0];
    assert_eq!(problem["time_limit_ms"], 400);
    assert_eq!(problem["memory_limit_kib"], 2048 << 10);
    site.file("problems/p/problem.toml", "tolerance = 'none'")
        .run(&["--solution", "accepted/a.sh"])
        .exits(1);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_2025_package_may_have_programs_that_are_folders() {
    if !has(&["gcc"]) {
        return;
    }
    let site = Site::new();
    let settings =
        "problem_format_version: 2025-09\nname: {en: Sum}\nlimits: {time_limit: 2.5, memory: 64}";
    let code = "#include <stdlib.h>\nint code(char *text) { return atoi(text); }";
    // The validator exits with the last of `output_validator_args`. The code 42 accepts the output.
    let entry = "int code(char *);\nint main(int count, char **args) { return code(args[5]); }";
    let build = "#!/bin/sh\nprintf '#!/bin/sh\\necho 3' > run";
    site.with_shell("").files(
        "problems/p",
        &[
            ("problem.yaml", settings),
            ("data/secret/test_group.yaml", "output_validator_args: [mode, 42]"),
            ("data/secret/1.in", "1 2"),
            ("data/secret/1.ans", "anything"),
            ("output_validator/code.c", code),
            ("output_validator/entry.c", entry),
            ("submissions/accepted/scripted/build", build),
        ],
    );
    assert_eq!(site.json(&[]).exits(0).problems()[0]["time_limit_ms"], 2500);
    assert!(!site.path("problems/p/submissions/accepted/scripted/run").exists());
    site.file("problems/p/data/secret/1.yaml", "output_validator_args: [mode, 43]")
        .run(&[])
        .exits(1);
    site.file("problems/p/output_validator/code.c", "int code(char *text) { return 42; }")
        .run(&[])
        .exits(0);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn kattis_packages_may_be_interactive_but_must_take_programs() {
    for (yaml, code, says) in [
        ("validation: custom interactive", 0, ""),
        ("problem_format_version: 2023-07-draft\ntype: [pass-fail, interactive]", 0, ""),
        ("problem_format_version: 2025-09-draft\ntype: interactive", 0, ""),
        ("type: submit-answer", 2, "`submit-answer` problems are not supported"),
        ("problem_format_version: 2099-01", 2, "`2099-01` is not supported"),
        ("validator_flags: float_tolerence 1", 2, "did you mean `float_tolerance`?"),
    ] {
        let interactor = "echo 1 2; read sum; [ $sum = 3 ] && exit 42";
        let files = [
            ("problem.yaml", yaml),
            ("data/secret/1.in", ""),
            ("output_validators/talk/talk.sh", interactor),
            ("submissions/accepted/a.sh", SUM_SH),
        ];
        Site::new().with_shell("").files("problems/p", &files).run(&[]).exits(code).says(says);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_polygon_package_needs_its_tests() {
    let xml = r#"<?xml version="1.0" encoding="utf-8"?>
<problem><names><name language="english" value="Sum &amp; more"/></names>
<judging input-file="" output-file=""><testset name="tests">
  <time-limit>1500</time-limit><memory-limit>67108864</memory-limit><test-count>2</test-count>
  <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
</testset></judging>
<assets><checker><source path="files/check.sh"/></checker><solutions>
  <solution tag="main"><source path="solutions/main.sh"/></solution>
  <solution tag="Wrong-Answer"><source path="solutions/wa.sh"/></solution>
  <solution tag="do-not-run"><source path="solutions/gone.sh"/></solution>
</solutions></assets></problem>"#;
    let check = r#"[ $(cat "$2") -eq $(cat "$3") ]"#;
    let files = [("check.sh", check), ("tests/01", "1 2\r\n"), ("tests/01.a", "03\r\n")];
    let site = Site::new();
    site.with_shell("")
        .files("problems/p", &files)
        .files("problems/bare", &files)
        .file("problems/bare/a.sh", SUM_SH);
    site.files(
        "problems/p",
        &[
            ("problem.xml", xml),
            ("files/check.sh", check),
            ("solutions/main.sh", SUM_SH),
            ("solutions/wa.sh", "echo 3"),
        ],
    );
    site.run(&[]).exits(2).says("problems/p/tests/02 is missing");
    let ran = site.file("problems/p/tests/02", "2 2").json(&[]).exits(0).says("Sum & more");
    assert_eq!(ran.verdicts(), ["a.sh AC", "main.sh AC", "wa.sh WA"]);
    let package = &ran.problems()[1];
    assert_eq!(package["time_limit_ms"], 1500);
    assert_eq!(package["memory_limit_kib"], 65536);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_library_checker_folder_works_with_or_without_its_generated_tests() {
    if !has(&["g++"]) {
        return;
    }
    let info = "title = 'Echo'\ntimelimit = 2.0\n[[tests]]\nname = 'example.in'\nnumber = 1\n[[tests]]\nname = 'max.cpp'\nnumber = 2
        [[solutions]]\nname = 'wa.sh'\nexpect = 'WA'\n[[solutions]]\nname = 'func.cpp'\nfunction = true\n[params]\nN_MAX = 1_000";
    let generator = "#include \"extra.h\"\n#include \"../params.h\"\nint main(int, char **args) { printf(\"%lld\\n\", N_MAX + *args[1] - '0'); }";
    let correct = "#include <cstdio>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\", n); }";
    let site = Site::new();
    site.with_shell("").file("common/extra.h", "#include <cstdio>").files(
        "problems/sample/echo",
        &[
            ("info.toml", info),
            ("gen/example_00.in", "1"),
            ("gen/max.cpp", generator),
            ("sol/correct.cpp", correct),
            ("sol/wa.sh", "read n; echo $((n > 1000 ? 0 : n))"),
        ],
    );
    assert_eq!(
        site.json(&[]).exits(0).case_verdicts()[3..],
        ["example_00 AC", "max_00 AC", "max_01 WA"]
    );
    site.files("problems/sample/echo", &[("in/max_00.in", "2000"), ("out/max_00.out", "2000")]);
    assert_eq!(
        site.json(&[]).exits(0).case_verdicts(),
        ["max_00 AC", "example_00 AC", "max_01 AC", "max_00 WA"]
    );
}

#[test]
fn testcase_ac_gives_each_language_that_sites_limits_and_defines() {
    if !has(&["gcc", "python3"]) {
        return;
    }
    let site = Site::new();
    let files = [
        ("metadata.yaml", "memoryLimitMb: 128"),
        ("1.in", ""),
        ("1.out", "1"),
        ("correct.c", "#include <stdio.h>\nint main() { printf(\"%d\", BOJ); }"),
        ("correct.py", "print(1)"),
    ];
    site.files("problems/boj/1", &files).files("problems/koi/1", &files);
    let limits = |flags: &[&str]| -> Vec<_> {
        site.json(flags).exits(0).solutions().iter().map(limits_of).collect()
    };
    assert_eq!(limits(&[]), [(2000, 128), (8000, 288), (2000, 128), (2000, 128)]);
    assert_eq!(limits(&["boj", "--time-limit", "5"]), [(5000, 128), (5000, 288)]);
    site.file("harness.toml", "[languages.python]\ntime-factor = 2");
    assert_eq!(limits(&["boj"])[1], (4000, 288));
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_package_below_a_folder_of_cases_is_a_problem_of_its_own() {
    let package = [
        ("problem.yaml", "limits: {time_limit: 1}"),
        ("data/secret/1.in", "x"),
        ("data/secret/1.ans", "x"),
        ("submissions/accepted/echo.sh", "cat"),
    ];
    let site = Site::repository(&[]);
    site.files("p/test/all/one", &package).files("p/test/two", &package);
    let packages = ["p/test/all/one accepted/echo.sh AC", "p/test/two accepted/echo.sh AC"];
    assert_eq!(site.json(&[]).exits(0).rows(), packages);

    site.files("p", &[("a.sh", SUM_SH), ("test/1.in", "1 2"), ("test/1.out", "3")]);
    let ran = site.json(&[]).exits(0);
    assert_eq!(ran.rows(), ["p a.sh AC", packages[0], packages[1]]);
    assert_eq!(ran.cases().len(), 3);
    assert_eq!(site.json(&["p/test/two"]).exits(0).rows(), [packages[1]]);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_task_of_pisek_or_rbx_is_refused_until_it_has_a_problem_toml() {
    for (tool, file, text) in [
        ("pisek", "config", "[task]\nversion=v3\n\n[test01]\npoints=5"),
        ("rbx", "problem.rbx.yml", "name: p"),
    ] {
        let site = Site::repository(&[]);
        site.files("p", &[(file, text), ("a.sh", SUM_SH), ("1.in", "1 2"), ("1.out", "3")]);
        site.files("p/sols", &[("b.sh", SUM_SH), ("1.in", "1 2"), ("1.out", "3")]);
        let cause = format!("p/{file} shows that this is a task for {tool}");
        assert!(site.json(&[]).exits(2).says(&cause).cases().is_empty());

        site.file("p/2.out", "an answer with no input").run(&[]).exits(2).says(&cause);
        site.files("p", &[("2.in", "2 2"), ("2.out", "4"), ("problem.toml", "")]);
        assert_eq!(site.json(&[]).exits(0).rows(), ["p a.sh AC"]);
    }
    let site = Site::with_sums();
    site.file("problems/p/config", "[core]\n[task]").run(&[]).exits(0);
}
