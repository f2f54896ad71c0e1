//! No case takes the place of another: a statement's examples, stored cases, and answers that a
//! program may have written itself.

use crate::support::{SUM_SH, Site, has};

/// Subtracts, and so is right only if the second number is 0.
const WRONG_SH: &str = "read a b; echo $((a - b))";
const OWN_OUTPUT: &str = "may be a program's own output";

fn readme(input: &str, answer: &str) -> String {
    format!("## Sample Input\n```\n{input}\n```\n## Sample Output\n```\n{answer}\n```\n")
}

/// A problem `p` with this solution, the example `1 2` in its README, and these further files.
fn sums(solution: &str, files: &[(&str, &str)]) -> Site {
    let site = Site::repository(&[("p/a.sh", solution), ("p/README.md", &readme("1 2", "3"))]);
    site.files("p", files);
    site
}

#[test]
fn the_examples_are_judged_beside_every_other_kind_of_case() {
    let generated =
        [("gen.sh", "echo 5 0"), ("brute.sh", SUM_SH), ("problem.toml", "generated-cases = 1")];
    let subtask = "[[subtask]]\nname = 's'\npoints = 1";
    for (files, other) in [
        (&[("1.in", "5 0"), ("1.out", "5")][..], "1 AC"),
        (&[("testcases.txt", "input:\n5 0\noutput:\n5")], "testcase-1 AC"),
        (&[("in1.txt", "5 0"), ("out1.txt", "5")], "in1 AC"),
        (&[(".tc/a_input0.txt", "5 0"), (".tc/a_output0.txt", "5")], "a_input0 AC"),
        (&generated, "gen/0 AC"),
        (&[("in/s/1.txt", "5 0"), ("out/s/1.txt", "5"), ("problem.toml", subtask)], "s/1 AC"),
    ] {
        let site = sums(WRONG_SH, files);
        assert_eq!(site.json(&[]).exits(1).case_verdicts(), ["example-1 WA", other]);
    }
}

#[test]
fn an_example_whose_name_is_taken_gets_another() {
    let site = sums(
        WRONG_SH,
        &[
            ("example-1.in", "5 0"),
            ("example-1.out", "5"),
            ("examples.txt", "Input: 6 0\nOutput: 6"),
        ],
    );
    assert_eq!(
        site.json(&[]).exits(1).case_verdicts(),
        ["example-1-3 WA", "example-1-2 AC", "example-1 AC"]
    );
}

#[test]
fn an_example_that_is_stored_is_judged_once_unless_the_answers_differ() {
    let site = sums(SUM_SH, &[("1.in", "1 2 \r\n\r\n")]);
    assert_eq!(site.json(&[]).exits(0).case_verdicts(), ["1 AC"]);
    site.file("p/a.sh", WRONG_SH).run(&[]).exits(1).says("expected `3`");
    site.file("p/1.out", "3 ");
    assert_eq!(site.json(&[]).exits(1).case_verdicts(), ["1 WA"]);
    site.file("p/1.out", "-1");
    site.run(&[]).exits(2).says("1.out contradicts");
    site.file("p/problem.toml", "several-answers = true");
    assert_eq!(site.json(&[]).exits(2).case_verdicts(), ["example-1 JE", "1 AC"]);
}

#[test]
fn a_subtask_keeps_the_example_that_it_names() {
    let subtask = "[[subtask]]\nname = 's'\npoints = 1\ncases = ['example-*']";
    let site = sums(SUM_SH, &[("1.in", "1 2"), ("1.out", "3"), ("problem.toml", subtask)]);
    assert_eq!(site.json(&[]).exits(0).case_verdicts(), ["1 AC", "example-1 AC"]);
}

#[test]
fn the_examples_are_no_cases_if_turned_off_or_of_an_interactive_problem() {
    let stored = [("1.in", "5 0"), ("1.out", "5")];
    let site = sums(WRONG_SH, &stored);
    site.files(
        "p",
        &[("problem.toml", "examples = false"), ("examples.txt", "Input: 2 2\nOutput: 4")],
    );
    assert_eq!(site.json(&[]).exits(0).case_verdicts(), ["1 AC"]);

    let site = sums(WRONG_SH, &[("interactor.sh", "echo 5 0; read x")]);
    site.run(&[]).exits(2).says("are dialogues");
    assert_eq!(site.files("p", &stored).json(&[]).exits(0).case_verdicts(), ["1 AC"]);
}

#[test]
fn each_source_keeps_its_own_statement_when_cases_are_added() {
    let site = Site::repository(&[
        ("A.sh", WRONG_SH),
        ("A.md", &readme("1 2", "3")),
        ("B.sh", "cat"),
        ("B.md", &readme("x", "x")),
        ("A.in", "5 0"),
        ("A.out", "5"),
        ("input.txt", "1 2"),
        ("output.txt", "-1"),
    ]);
    assert_eq!(site.json(&[]).exits(1).case_verdicts(), ["example-1 WA", "A AC", "example-1 AC"]);
    site.file("A.toml", "examples = false").run(&[]).exits(0);
}

#[test]
fn a_stored_case_does_not_hide_competitests_subfolder() {
    let site = Site::repository(&[
        ("a.sh", WRONG_SH),
        ("a_input0.txt", "5 0"),
        ("a_output0.txt", "5"),
        ("tc/a_input0.txt", "1 2"),
        ("tc/a_output0.txt", "3"),
    ]);
    assert_eq!(site.json(&[]).exits(1).case_verdicts(), ["a_input0 AC", "tc/a_input0 WA"]);
}

#[test]
fn an_unclear_sample_gives_no_pass_even_beside_stored_cases() {
    let unclear = "```\nInput:\n2 2\nOutput:\n4\nNote:\n5\n```";
    let site = sums(
        SUM_SH,
        &[(
            "README.md",
            &(readme("1 2", "3") + unclear)
                .replace("\nInput", "\nSample Input")
                .replace("\nOutput", "\nSample Output"),
        )],
    );
    site.run(&[]).exits(2).says("README.md gives none, as the line `Note:` may be a heading");
    site.files("p", &[("1.in", "5 0"), ("1.out", "5")]);
    let ran = site.json(&[]).exits(2).says("README.md is not judged: the line `Note:`");
    assert_eq!(ran.case_verdicts(), ["example-1 AC", "1 AC"]);
    site.file("p/examples.txt", unclear.trim_matches(['`', '\n']))
        .run(&[])
        .exits(2)
        .says("examples.txt:5: this line may be a heading");
}

#[test]
fn a_whole_program_is_not_blamed_for_a_functions_examples() {
    let statement = "Input: a = 1, b = 2\n\nOutput: 3";
    let site = sums(SUM_SH, &[("README.md", statement), ("1.in", "1 2"), ("1.out", "3")]);
    let ran = site.json(&[]).exits(0).says("are a function's arguments");
    assert_eq!(ran.case_verdicts(), ["1 AC"]);
}

#[test]
fn leetgos_copy_of_an_example_is_judged_once() {
    if !has(&["python3"]) {
        return;
    }
    let site = Site::repository(&[
        ("a.py", "class Solution:\n    def f(self, a: List[int], b: int) -> int: return a[0] + b"),
        (
            "question.md",
            "Input: a = [1, 9], b = 2\n\nOutput: 3\n\nInput: a = [4], b = 4\n\nOutput: 8",
        ),
        ("testcases.txt", "input:\n[1,9]\n2\noutput:\n3\n"),
    ]);
    assert_eq!(site.json(&[]).exits(0).case_verdicts(), ["example-2 AC", "testcase-1 AC"]);
}

#[test]
fn a_programs_own_output_displaces_nothing_and_every_format_says_what_it_may_be() {
    let site = sums(WRONG_SH, &[("output.txt", "-1")]);
    site.run(&[]).exits(1).says("output.txt is half of a case");
    site.file("p/input.txt", "2 3");
    assert_eq!(site.json(&[]).exits(1).case_verdicts(), ["example-1 WA", "input AC"]);
    for format in ["human", "json", "junit", "markdown"] {
        site.run(&["--format", format]).exits(1).says("s own output");
    }
    // The example bears this one out.
    site.files("p", &[("input.txt", "1 2"), ("output.txt", "3"), ("a.sh", SUM_SH)])
        .run(&[])
        .exits(0)
        .never_says(OWN_OUTPUT);
}

#[test]
fn scratch_files_do_not_hide_the_statements_below_them() {
    let site = sums(WRONG_SH, &[]);
    site.files(".", &[("main.sh", WRONG_SH), ("input.txt", "1 2"), ("output.txt", "-1")]);
    assert_eq!(site.json(&[]).exits(1).case_verdicts(), ["input AC", "example-1 WA"]);
}

#[test]
fn a_pass_on_what_may_be_its_own_output_is_not_enough_to_submit() {
    for (input, answer, comment, settings) in [
        ("input.txt", "output.txt", "", ""),
        ("in1.txt", "out1.txt", "", ""),
        ("milk.in", "milk.out", "# freopen(\"milk.out\", \"w\", stdout)", ""),
        ("milk.in", "milk.out", "# name = 'milk'; open(name + '.out', 'w')", ""),
        ("milk.in", "milk.out", "exec > milk.out", "output-file = 'milk.out'"),
    ] {
        let site = Site::new();
        site.with_shell("submit-command = 'echo sent {file}'");
        let source = format!("{comment}\n{SUM_SH}");
        let files =
            [("a.sh", source.as_str()), (input, "1 2"), (answer, "3"), ("problem.toml", settings)];
        site.files("problems/p", &files).run(&[]).exits(0).says(&format!("{OWN_OUTPUT}: {answer}"));
        site.run(&["submit", "p"]).exits(2).says("may be the program's own output");
        site.files("problems/p", &[("1.in", "2 2"), ("1.out", "4")]).run(&["submit", "p"]).exits(0);
    }
}

#[test]
fn an_answer_wins_over_an_output_beside_it() {
    let site =
        Site::repository(&[("a.sh", WRONG_SH), ("1.in", "1 2"), ("1.out", "-1"), ("1.ans", "3")]);
    site.run(&[]).exits(1).says("1.out is taken for a program's output").says("expected `3`");
}

#[test]
fn a_new_case_is_saved_even_if_a_scratch_file_has_its_input() {
    let site = Site::repository(&[
        ("p/a.sh", WRONG_SH),
        ("p/brute.sh", SUM_SH),
        ("p/gen.sh", "echo 1 2"),
        ("p/input.txt", "1 2\n"),
        ("p/output.txt", "-1"),
    ]);
    site.run(&["gen", "p", "--save", "1"]).exits(0);
    site.run(&[]).exits(1).says("expected `3`");
}

#[test]
fn half_a_case_is_judged_if_a_reference_can_answer_it() {
    let site = Site::repository(&[
        ("a.sh", WRONG_SH),
        ("1.in", "5 0"),
        ("1.out", "5"),
        ("input.txt", "1 2"),
    ]);
    site.run(&[]).exits(0).says("half of a case");
    site.file("brute.sh", SUM_SH);
    assert_eq!(site.json(&[]).exits(1).case_verdicts(), ["1 AC", "input WA"]);
}

#[test]
fn an_old_output_for_the_samples_input_blames_nobody() {
    let site = Site::repository(&[
        ("main.sh", SUM_SH),
        ("in/1.txt", "1 2\n"),
        ("out/1.txt", "3\n"),
        ("input.txt", "1 2"),
        ("output.txt", "-1"),
    ]);
    let ran = site.json(&[]).exits(0).says("output.txt taken for a program's own output");
    assert_eq!(ran.case_verdicts(), ["1 AC"]);

    let by_hand = Site::repository(&[
        ("main.sh", WRONG_SH),
        ("in1.txt", "1 2"),
        ("out1.txt", "3"),
        ("2.in", "1 2"),
        ("2.out", "-1"),
    ]);
    assert_eq!(by_hand.json(&[]).exits(1).case_verdicts(), ["2 AC", "in1 WA"]);

    let ran = site.file("input.txt", "5 6").json(&[]).exits(1).says("what an earlier run printed");
    assert_eq!(ran.case_verdicts(), ["1 AC", "input WA"]);
}
