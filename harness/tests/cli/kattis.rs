//! The parts of a Kattis package, other than its scores.

use crate::support::{SUM_SH, Site, has};

/// The line of `problem.yaml` that selects the newer format. Without it, a package is a legacy one.
pub const NEW: &str = "problem_format_version: 2025-09\n";

/// A root with a package, `p`, whose `problem.yaml` is `yaml`. It has one secret case and one
/// accepted submission. `files` add to those or replace them.
pub fn package(yaml: &str, files: &[(&str, &str)]) -> Site {
    let site = Site::new();
    let usual = [
        ("problem.yaml", yaml),
        ("data/secret/1.in", "1 2\n"),
        ("data/secret/1.ans", "3\n"),
        ("submissions/accepted/a.sh", SUM_SH),
    ];
    site.with_shell("time-limit = 30").files("problems/p", &usual).files("problems/p", files);
    site
}

#[test]
fn a_folder_forbids_other_failures_than_its_own() {
    // This gets WA on the first case, and RE on the second.
    let mixed = "read a b; [ $a = 1 ] && echo 0";
    let files = [
        ("data/secret/2.in", "2 2\n"),
        ("data/secret/2.ans", "4\n"),
        ("submissions/wrong_answer/w.sh", mixed),
        ("submissions/run_time_error/r.sh", mixed),
        ("submissions/brute_force/b.sh", mixed),
        ("submissions/rejected/x.sh", mixed),
    ];
    let ran =
        package(NEW, &files).json(&[]).exits(1).says("expected no RE, and case secret/2 has it");
    assert_eq!(ran.failing(), ["brute_force/b.sh", "run_time_error/r.sh", "wrong_answer/w.sh"]);
    assert_eq!(package("", &files).json(&[]).failing(), ["brute_force/b.sh", "wrong_answer/w.sh"]);
}

#[test]
fn submissions_yaml_adds_to_the_folders_and_changes_them() {
    let validator = "read got; read want < \"$2\"; [ $got = $want ] && exit 42; echo \"off by $((got - want))\" > \"$3judgemessage.txt\"; exit 43";
    for (yaml, code, says) in [
        (
            "wrong_answer/w.sh:\n  sample: {permitted: [AC]}\n  secret/*: {required: [WA], message: off by -3}",
            0,
            "",
        ),
        (
            "'*/{w,x}.sh':\n  secret: {permitted: [AC, TLE]}",
            1,
            "expected no WA in secret, and case secret/1 has it",
        ),
        (
            "wrong_answer:\n  sample: {required: [WA]}",
            1,
            "expected WA in sample, and no case has it",
        ),
        ("wrong_answer:\n  message: off by 1", 1, "expected the validator to say `off by 1`"),
        (
            "wrong_answer:\n  permitted: [AC, WA, RTE]\n  required: [RTE]",
            1,
            "expected RE or MLE or OLE",
        ),
        (
            "wrong_answer:\n  secret/2: {permitted: [AC]}",
            0,
            "`secret/2`, under wrong_answer/w.sh, matches no case",
        ),
        ("wrong_answer:\n  permitted: [OK]", 2, "`OK` is not a valid value"),
        ("wrong_answer/v.sh:\n  permited: [AC]", 0, "did you mean `permitted`?"),
        ("wrong_answer/v.sh:\n  authors: Me", 0, "it matches no submission"),
        ("other:\n  permitted: [AC]", 1, "other/o.txt"),
        ("other:\n  permitted: [RTE]\n  language: shell", 0, "RE  p other/o.txt"),
    ] {
        let yaml = yaml
            .replace("other:\n  permitted: [AC]", "other:\n  permitted: [AC]\n  language: shell");
        let files = [
            ("data/sample/1.in", "0 0\n"),
            ("data/sample/1.ans", "0\n"),
            ("output_validator/v.sh", validator),
            ("submissions/wrong_answer/w.sh", "echo 0"),
            ("submissions/other/o.txt", "exit 1"),
            ("submissions/submissions.yaml", &yaml),
        ];
        package(NEW, &files).run(&["--changed"]).exits(code).says(says);
    }
}

#[test]
fn a_case_may_have_arguments_and_files_and_constants_are_filled_in() {
    let site = package(
        &format!("{NEW}constants:\n  most: 7\n  name: {{value: x, file: data.txt}}"),
        &[
            (
                "data/secret/test_group.yaml",
                "args: ['{{most}}']\ninput_validator_args: {v: [first], w.sh: [other]}",
            ),
            ("data/secret/1.files/deep/data.txt", "5"),
            ("data/secret/1.ans", "7 5 x"),
            ("data/secret/2.in", "\n"),
            ("data/secret/2.yaml", "args: [two words]"),
            ("data/secret/2.ans", "two words x"),
            ("input_validators/v/run", "#!/bin/sh\n./check.sh \"$@\""),
            (
                "input_validators/v/check.sh",
                "[ $1 = first ] && [ \"$2\" != {{most}} -o -f deep/data.txt ] && exit 42",
            ),
            ("input_validators/w.sh", "[ $1 = other ] && exit 42"),
            ("submissions/accepted/a.sh", "echo \"$1\" $(cat deep/{{name.file}}) {{name}}"),
        ],
    );
    site.shell("chmod +x problems/p/input_validators/v/check.sh").exits(0);
    site.run(&["--changed"]).exits(0).says("2/2");
    site.file("problems/p/data/secret/1.files/deep/data.txt", "6")
        .run(&["--changed"])
        .exits(1)
        .says("got `6`");
}

#[test]
fn included_files_go_with_every_submission_also_one_from_elsewhere() {
    let site = package(
        NEW,
        &[
            ("include/default/words.txt", "3"),
            ("include/default/main.sh", ". ./a.sh; answer"),
            ("submissions/accepted/a.sh", "answer() { cat words.txt; }"),
            ("include/pyton3/lib.py", ""),
        ],
    );
    site.run(&[]).exits(0).says("include/pyton3 is not read");
    site.file("elsewhere/a.sh", "answer() { echo $(($(cat words.txt) + 1)); }")
        .run(&["--solution", "elsewhere/a.sh"])
        .exits(1)
        .says("got `4`");
    if has(&["g++", "javac"]) {
        let files = [
            (
                "include/cpp/grader.cpp",
                "#include <cstdio>\nint answer();\nint main() { printf(\"%d\", answer()); }",
            ),
            (
                "include/java/Main.java",
                "public class Main { public static void main(String[] a) { System.out.print(new Solution().answer()); } }",
            ),
            (
                "submissions/accepted/b.C",
                "template <int N> int is() { return N; }\nint answer() { return is<3>(); }",
            ),
            ("submissions/accepted/c.java", "public class Solution { int answer() { return 3; } }"),
            ("submissions/accepted/d.cpp", "int answer() { return }"),
        ];
        let ran = package(NEW, &files).json(&[]).says("problems/p/submissions/accepted/d.cpp:1");
        assert_eq!(ran.failing(), ["accepted/d.cpp"]);
    }
}

#[test]
fn a_program_may_have_subfolders_and_the_formats_own_extensions() {
    if has(&["g++", "python3"]) {
        let files = [
            (
                "submissions/accepted/c/main.cpp",
                "#include <cstdio>\n#include \"lib/e.h\"\nint main() { printf(\"%d\", e()); }",
            ),
            ("submissions/accepted/c/lib/e.h", "int e();"),
            ("submissions/accepted/c/lib/e.cpp", "int e() { return 3; }"),
            ("submissions/accepted/p.py3", "print(3)"),
            ("submissions/accepted/q/main.py", "print(0)"),
            ("submissions/accepted/q/start.py", "print(3)"),
            ("submissions/accepted/old.py", "#!/usr/bin/env python2\nprint 3"),
            ("submissions/submissions.yaml", "accepted/q:\n  entrypoint: start.py"),
        ];
        package(NEW, &files)
            .run(&[])
            .exits(0)
            .says("accepted/c ")
            .says("AC  p accepted/p.py3")
            .says("AC  p accepted/q")
            .says("old.py");
    }
}

#[test]
fn a_submission_is_a_whole_program_that_starts_where_it_is_told() {
    if has(&["python3", "javac"]) {
        let main = |class: &str, number| {
            format!(
                "class {class} {{ public static void main(String[] a) {{ System.out.print({number}); }} }}"
            )
        };
        let files = [
            ("data/secret/1.in", "3\n"),
            ("include/python3/driver.py", "import own"),
            ("include/python3/main.py", "print(0)"),
            ("include/python3numpy/driver.py", "print(0)"),
            ("submissions/accepted/own.py", "print(3) if __name__ == 'own' else None"),
            ("submissions/accepted/a.sh", "echo 3"),
            ("submissions/accepted/Main.java", &(main("Main", 0) + &main("Other", 3))),
            (
                "submissions/accepted/Solution.java",
                "class Solution { public int f(int x) { return x; } }",
            ),
            (
                "submissions/submissions.yaml",
                "accepted/own.py: {entrypoint: driver.py}\naccepted/Main.java: {entrypoint: Other}",
            ),
        ];
        assert_eq!(package(NEW, &files).json(&[]).failing(), ["accepted/Solution.java"]);
    }
}

#[test]
fn every_output_validator_must_accept_unless_a_group_names_one() {
    let files =
        [("output_validators/a.sh", "exit 42"), ("output_validators/b.sh", "echo no >&2; exit 43")];
    let site = package("validation: custom", &files);
    site.run(&[]).exits(1).says("checker: no");
    site.file("problems/p/data/testdata.yaml", "output_validator_flags: {name: a}")
        .run(&[])
        .exits(0);
    site.file("problems/p/data/testdata.yaml", "output_validator_flags: {name: c}")
        .run(&[])
        .exits(2)
        .says("is named `c`");
    site.file("problems/p/data/testdata.yaml", "")
        .file("problems/p/output_validators/c.hs", "")
        .run(&[])
        .exits(2)
        .says("c.hs is not run");
}

#[test]
fn a_validator_may_ask_for_further_passes() {
    // The first pass encodes the input, and the second must give it back.
    let validator = "read got; if [ -f \"$3seen\" ]; then [ \"$got\" = \"$(cat \"$3seen\")\" ] && exit 42; exit 43; fi
        cp \"$1\" \"$3seen\"; echo \"decode $got\" > \"$3nextpass.in\"; exit 42";
    let files = [
        ("output_validator/v.sh", validator),
        ("data/secret/2.in", "4 5\n"),
        (
            "submissions/accepted/a.sh",
            "read a b; if [ $a = decode ]; then echo $b | tr _ ' '; else echo ${a}_$b; fi",
        ),
        ("submissions/wrong_answer/w.sh", "read a b; [ -f kept ] && cat kept; echo $a $b > kept"),
    ];
    let site = package(&format!("{NEW}type: multi-pass"), &files);
    site.json(&[]).exits(0).says("in pass 2: the checker rejected it");
    site.file("problems/p/output_validator/v.sh", "echo 1 > \"$3nextpass.in\"; exit 42")
        .run(&[])
        .exits(2)
        .says("more than the 2 passes");
    site.file("problems/p/output_validator/v.sh", "echo 1 > \"$3nextpass.in\"; exit 43")
        .run(&[])
        .exits(2)
        .says("rejected pass 1, and asked for another");

    let interactor = "cat \"$1\"; read sum; echo $sum >> \"$3sums\"; [ $sum -lt 9 ] && echo $sum $sum > \"$3nextpass.in\"
        [ $sum -lt 9 ] || [ \"$(echo $(cat \"$3sums\"))\" = '3 6 12' ] || exit 43; exit 42";
    let yaml = format!("{NEW}type: [multi-pass, interactive]\nlimits: {{validation_passes: 3}}");
    package(&yaml, &[("output_validator/v.sh", interactor)]).run(&[]).exits(0);
}

#[test]
fn the_validators_are_held_to_the_invalid_and_valid_folders() {
    let validator = ("input_validators/v.sh", "grep -q '^[0-9] [0-9]$' && exit 42");
    // The input, the answer and the output of a case `x` in this folder of `data`.
    let with_output = |folder: &str, output: &'static str| {
        [("in", "1 2\n"), ("ans", "3\n"), ("out", output)]
            .map(|(end, text)| (format!("data/{folder}/x.{end}"), text))
    };
    for (files, code, says) in [
        (vec![("data/invalid_input/x.in".to_owned(), "1 2\r\n")], 0, ""),
        (
            vec![("data/invalid_input/x.in".to_owned(), "1 2\n")],
            2,
            "x.in is meant to be an invalid input, and is accepted",
        ),
        (with_output("invalid_output", "4").into(), 0, ""),
        (
            with_output("invalid_output", " 3").into(),
            2,
            "x.out is meant to be an invalid output, and is accepted",
        ),
        (with_output("valid_output", " 3").into(), 0, ""),
        (
            with_output("valid_output", "4").into(),
            2,
            "x.out is meant to be a valid output, and is rejected",
        ),
        (with_output("sample", "4").into(), 2, "sample/x.out is meant to be a valid output"),
        (with_output("valid_output", "3")[..2].into(), 2, "needs `x.ans` and `x.out`"),
    ] {
        let site = package(NEW, &[validator]);
        for (name, text) in files {
            site.file(format!("problems/p/{name}"), text);
        }
        site.run(&[]).exits(code).says(says);
    }
}

#[test]
fn what_is_not_read_is_warned_of() {
    for (yaml, file, says) in [
        (
            "limits: {memroy: 64}",
            ("data/secret/1.desc", ""),
            "the unknown key `memroy` is not read; did you mean `memory`?",
        ),
        ("limits: {code: 64}", ("data/secret/1.desc", ""), "`code`: it is not used"),
        ("type: scorng", ("data/secret/1.desc", ""), "did you mean `scoring`?"),
        ("languages: [cpp]", ("data/secret/1.desc", ""), "`languages`: it is not used"),
        ("", ("input_validators/v.ctd", ""), "v.ctd is not run"),
        ("", ("static_validator/v.sh", ""), "static_validator is not run"),
        ("", ("input_validator/v.sh", ""), "did you mean `input_validators`?"),
        ("", ("output_validators/v.sh", ""), "does not say `validation: custom`"),
        ("", ("graders/g.sh", "exit 1"), "g.sh is not used"),
        ("", ("data/secert/1.in", ""), "data/secert is not read"),
        ("", ("data/secret/2.yaml", ""), "there is no case `2`"),
        ("", ("data/testdata.yaml", "accept_score: 5"), "the problem's type is not `scoring`"),
        (
            "",
            ("data/secret/testdata.yaml", "input_validator_flag: x"),
            "did you mean `input_validator_flags`?",
        ),
        ("", ("data/secret/1.in", "1 2\r\n"), "data/secret/1.in had to be cleaned"),
        (
            NEW,
            ("data/secret/1 copy.in", ""),
            "1 copy.in is not read, as the format does not allow its name",
        ),
        (
            "",
            ("submissions/slow/a.sh", ""),
            "left out, as nothing says what it is to get: slow/a.sh",
        ),
    ] {
        package(yaml, &[file]).run(&[]).exits(0).says("warning: ").says(says);
    }
    package("uuid: 1\nlicense: cc0", &[("statement/problem.en.md", "")])
        .run(&[])
        .exits(0)
        .never_says("warning: problems");
}

#[test]
fn tests_that_are_yet_to_be_generated_make_a_package_incomplete() {
    let list = "data:\n  secret:\n    data:\n      - a: gen.py 1\n      - more:\n          data:\n            b: {generate: gen.py 2, count: 2}";
    let site = package(NEW, &[("generators/generators.yaml", list)]);
    site.run(&[]).exits(2).says("data/secret has 1 of its 3 tests").says("`bt generate`");
    site.file(
        "problems/p/generators/generators.yaml",
        "data:\n  secret:\n    data:\n      '1': gen.py",
    )
    .run(&[])
    .exits(0);
    std::fs::rename(site.path("problems/p/data/secret"), site.path("problems/p/data/sample"))
        .unwrap();
    site.file("problems/p/generators/generators.yaml", "")
        .run(&[])
        .exits(2)
        .says("data/secret has no tests");
    std::fs::remove_dir_all(site.path("problems/p/generators")).unwrap();
    site.run(&[]).exits(0).says("only the samples are judged");
}

#[test]
fn spaces_around_the_alternatives_of_a_pattern_do_not_count() {
    let yaml = "'accepted/{ a, b }.sh':\n  'secret/{ 1, 2 }': {required: [WA]}";
    let site = package(NEW, &[("submissions/submissions.yaml", yaml)]);
    site.run(&[]).exits(1).says("expected WA in secret/{ 1, 2 }").never_says("matches no");
    site.file("problems/p/submissions/submissions.yaml", yaml.replace("WA", "AC"));
    site.run(&[]).exits(0);
}

#[test]
fn a_tag_says_what_a_submission_is_to_get() {
    // This gets WA on the first case, and RE on the second.
    let mixed = "read a b; [ $a = 1 ] && echo 0";
    let second_case = [("data/secret/2.in", "2 2\n"), ("data/secret/2.ans", "4\n")];
    for (folder, tag, code, exit_code, says) in [
        ("mixed", "@EXPECTED_RESULTS@: CORRECT, WRONG-ANSWER", SUM_SH, 0, ""),
        ("mixed", "@EXPECTED_RESULTS@: CORRECT, WRONG-ANSWER", "echo 0", 0, ""),
        ("mixed", "@EXPECTED_RESULTS@: CORRECT, WRONG-ANSWER", mixed, 1, "expected no RE"),
        ("mixed", "/* @expected_results@:  no-output ,run_time_error */", mixed, 0, ""),
        (
            "run_time_error",
            "@EXPECTED_RESULTS@: RUN-ERROR, WRONG-ANSWER",
            "echo 0",
            0,
            "would go by",
        ),
        ("wrong_answer", "@EXPECTED_RESULTS@: CORRECT, WRONG-ANSWER", SUM_SH, 1, "folder decides"),
        ("mixed", "@EXPECTED_SCORE@: TIMELIMIT", SUM_SH, 1, "expected TLE"),
        ("accepted", "@EXPECTED_SCORE@: 60", SUM_SH, 0, "is not checked"),
        ("rejected", "@EXPECTED_RESULTS@: ACCEPTED,RUN-ERROR", SUM_SH, 0, ""),
        (
            "accepted",
            "@EXPECTED_RESULTS@: CORRECT, WRONG-ANSWER",
            "echo 0",
            1,
            "the folder decides",
        ),
        ("mixed", "@EXPECTED_RESULTS@: CHECK-MANUALLY", mixed, 0, "nothing says what it is to get"),
        ("mixed", "@EXPECTED_RESULTS@: CORECT", SUM_SH, 2, "has `CORECT`, which is no verdict"),
        ("mixed", "@EXPECTED_RESULTS@: CORRECT\n# @EXPECTED_SCORE@: TIMELIMIT", SUM_SH, 2, "two"),
    ] {
        let site = package("", &second_case);
        site.file(format!("problems/p/submissions/{folder}/t.sh"), format!("# {tag}\n{code}"));
        site.run(&[]).exits(exit_code).says(&format!("{folder}/t.sh")).says(says);
    }
}

#[test]
fn a_tag_may_allow_a_compile_error_and_lie_in_any_file() {
    if !has(&["gcc"]) {
        return;
    }
    for verdicts in ["COMPILER-ERROR", "CORRECT, COMPILER-ERROR"] {
        let tag = format!("@EXPECTED_RESULTS@: {verdicts}");
        let files =
            [("submissions/mixed/t/t.c", "int main( {"), ("submissions/mixed/t/t.txt", &tag)];
        let ran = package("", &files).json(&[]).exits(0);
        assert_eq!(ran.verdicts(), ["accepted/a.sh AC", "mixed/t CE"]);
    }
}
