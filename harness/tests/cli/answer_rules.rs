//! What a statement says of other answers holds for whole programs.

use crate::support::Site;

const SEVERAL: &str = "If there are several pairs, print any. If there is no pair, print -1.";

/// A problem `p` with this output section, one stored case, and a script that prints `output`.
fn printing(output_section: &str, answer: &str, output: &str) -> Site {
    let site = Site::new();
    let readme = format!("Split n.\n\n## Output\n\n{output_section}\n");
    site.with_shell("time-factor = 30")
        .file("problems/p/README.md", readme)
        .file("problems/p/a.sh", format!("echo '{output}'"))
        .case("p", "1", "3\n", answer);
    site
}

/// A problem with several answers, whose brute force splits n from 2 to 9 as `1` and the rest.
fn searching(solution: &str) -> Site {
    let site = printing(SEVERAL, "1 2", "");
    site.file("problems/p/input.spec", "int(2, 9)\n")
        .file("problems/p/brute.sh", "read n; echo 1 $((n - 1))")
        .file("problems/p/a.sh", format!("read n; {solution}"));
    site
}

#[test]
fn a_stated_error_applies_to_real_numbers_unless_a_setting_decides() {
    let stated = "An absolute or relative error of $10^{-6}$ is accepted.";
    let site = printing(stated, "0.3333333 2", "0.33333333 2.0");
    site.run(&[]).exits(0).says("an absolute or relative error of 1e-6, as the statement allows");
    site.run(&["--compare", "exact"]).exits(1);
    site.file("problems/p/problem.toml", "tolerance = 'none'");
    site.run(&[]).exits(1).never_says("as the statement allows");

    printing(stated, "0.3333", "0.3334").run(&[]).exits(1);
    let counting = printing(stated, "5000000", "5000001");
    counting.run(&[]).exits(1);
    counting.file("problems/p/problem.toml", "any-order = true").run(&[]).exits(1);
    counting.run(&["--tolerance", "1e-6"]).exits(0);
}

#[test]
fn a_stated_freedom_of_case_applies_unless_a_setting_decides() {
    let site = printing("You may print the word in any case.", "YES", "yes");
    site.run(&[]).exits(0).says("any letter case, as the statement allows");
    site.file("problems/p/problem.toml", "site = 'codeforces'").run(&[]).exits(0);
    site.file("problems/p/problem.toml", "ignore-case = false").run(&[]).exits(1);
}

#[test]
fn a_users_notes_set_no_rule() {
    let site = printing("", "0.5", "0.5001");
    site.file("problems/p/README.md", "I think that answers within 1e-3 are accepted. Print any.");
    site.run(&[]).exits(1);
}

#[test]
fn an_output_that_may_be_another_right_answer_is_not_judged() {
    let site = printing(SEVERAL, "1 2", "2 1");
    let ran = site.json(&[]).exits(2);
    assert_eq!(ran.problems()[0]["missing"], "checker");
    assert_eq!(ran.case_verdicts(), ["1 JE"]);
    site.run(&[])
        .says("output    2 1")
        .says("answer    1 2")
        .says("add checker.py")
        .says("`several-answers = false`");

    site.file("problems/p/problem.toml", "several-answers = false").run(&[]).exits(1);
    site.file("problems/p/problem.toml", "several-answers = 3")
        .run(&[])
        .exits(2)
        .says("problem.toml:1");
    site.file("problems/p/problem.toml", "")
        .file("problems/p/checker.sh", "read a b < $2; [ \"$a $b\" = '2 1' -o \"$a $b\" = '1 2' ]");
    site.run(&[]).exits(0);

    printing(SEVERAL, "1 2", "1 2").run(&[]).exits(0);
    let unstated = printing("If there are several, print the smallest.", "1 2", "2 1");
    unstated.run(&[]).exits(1);
    unstated.file("problems/p/problem.toml", "several-answers = true").run(&[]).exits(2);
}

#[test]
fn the_word_for_no_answer_on_one_side_is_a_wrong_answer() {
    printing(SEVERAL, "1 2", "-1").run(&[]).exits(1).never_says("checker");
    printing(SEVERAL, "-1", "1 2").run(&[]).exits(1);
    printing(SEVERAL, "1 2", "-1 4").run(&[]).exits(2);
}

#[test]
fn a_free_order_needs_a_checker_unless_a_setting_decides() {
    let site = printing("Print the two numbers in any order.", "1\n2", "2\n1");
    site.run(&[]).exits(2).says("a checker is needed");
    site.file("problems/p/problem.toml", "any-order = true").run(&[]).exits(0);
    site.file("problems/p/a.sh", "echo 2; echo 2").run(&[]).exits(1);
}

#[test]
fn allow_incomplete_skips_what_needs_a_checker_and_hides_no_failure() {
    let site = printing(SEVERAL, "1 2", "2 1");
    site.case("q", "1", "0", "1").file("problems/q/a.sh", "echo 1");
    site.run(&["--allow-incomplete"]).exits(0).says("SKIP");
    site.case("p", "2", "1\n", "-1");
    site.run(&["--allow-incomplete"]).exits(1).says("case 2");
}

#[test]
fn a_pass_is_not_reused_once_the_statement_has_withdrawn_its_error() {
    let site = printing("An error of 1e-3 is accepted.", "0.5", "0.5001");
    site.run(&["--changed"]).exits(0);
    site.file("problems/p/README.md", "## Output\n\nPrint the share.\n");
    site.run(&["--changed"]).exits(1);
}

#[test]
fn a_search_goes_on_past_outputs_that_need_a_checker() {
    let stress = ["stress", "p", "--runs", "40", "--no-save"];
    let differing = "if [ $n -gt 5 ]; then echo $((n - 1)) 1; else echo 1 $((n - 1)); fi";
    let site = searching(differing);
    site.run(&stress).exits(0).says("could not be judged").says("add checker.py");
    assert!(site.json(&stress).document()["need_checker"].as_u64().unwrap() > 0);

    searching(&format!("[ $n = 9 ] && exit 3; {differing}")).run(&stress).exits(1).says("RE");
    let giving_up = format!("[ $n = 9 ] && echo -1 && exit; {differing}");
    searching(&giving_up).run(&stress).exits(1).says("WA");
    searching("echo $n 0").run(&stress).exits(2).says("next to nothing was compared");
}

#[test]
fn a_stored_answer_that_contradicts_the_example_blames_no_solution() {
    let sample = "Print it.\n\n## Sample Input\n\n```\n3\n```\n\n## Sample Output\n\n```\n0.5\n```";
    let site = printing(sample, "7", "0.5");
    let ran = site.json(&[]).exits(2);
    assert_eq!(ran.problems()[0]["missing"], "answers");
    site.run(&[]).says("1.txt contradicts").says("README.md, example 1").never_says("WA");

    site.file("problems/p/out/1.txt", "0.50").run(&["--tolerance", "1e-6"]).exits(0);
}
