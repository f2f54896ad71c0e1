//! Interactive problems, in which a solution talks to an interactor.

use serde_json::Value;

use crate::support::{ACTOR, Site};

/// An interactor that sends the number in the case's input, and accepts only its double.
const DOUBLER: &str = r#"read secret < "$1"; echo $secret; read reply; echo "$reply" > "$2"
[ "$reply" = $((secret * 2)) ] || { echo "not double" >&2; exit 1; }"#;
/// A solution that [`DOUBLER`] accepts.
const SOLVER: &str = "read n; echo $((n * 2))";

/// A root with tight limits and one interactive problem, `p`, whose only input is 21.
fn site(interactor: &str, solution: &str) -> Site {
    let site = Site::new();
    site.with_shell(
        "time-limit = '300ms'\nmemory-limit = 32\noutput-limit = 1\nhelper-time-limit = 1",
    );
    site.files(
        "problems/p",
        &[("in/1.txt", "21"), ("interactor.sh", interactor), ("a.sh", solution)],
    );
    site
}

/// Asserts that the solution gets this verdict from the interactor, and returns the case's result.
#[track_caller]
fn gets(interactor: &str, solution: &str, verdict: &str) -> Value {
    let case = site(interactor, solution).json(&[]).cases().remove(0);
    assert_eq!(case["verdict"], verdict, "{case:#}");
    case
}

#[test]
fn the_interactor_decides_and_a_failure_shows_the_dialogue() {
    gets(DOUBLER, SOLVER, "AC");
    site(DOUBLER, "read n; echo 41")
        .run(&[])
        .exits(1)
        .says("case 1: interactor: not double")
        .says("dialogue  < 21\n            > 41\n");
}

#[test]
fn a_rejection_while_the_solution_runs_is_wa_whatever_it_does_next() {
    for next in ["read more || exit 1", "sleep 100"] {
        gets(DOUBLER, &format!("read n; echo 41; {next}"), "WA");
    }
}

#[test]
fn the_solutions_failure_is_not_hidden_by_the_interactors_reaction() {
    gets(DOUBLER, "exit 3", "RE");
    gets(DOUBLER, "exec >&-; sleep 0.2; exit 3", "RE");
    gets(DOUBLER, &format!("{SOLVER}; exit 3"), "RE");
    gets(DOUBLER, "", "WA");
}

#[test]
fn every_limit_holds() {
    gets(DOUBLER, &format!("{SOLVER}; exec {} burn=20000", *ACTOR), "TLE");
    gets(DOUBLER, &format!("exec {} hold=40 sleep=20000", *ACTOR), "MLE");
    gets("cat > /dev/null", &format!("exec {} flood=100", *ACTOR), "OLE");
}

#[test]
fn both_sides_waiting_is_tle_with_a_hint() {
    for interactor in [DOUBLER, "echo 21; read reply || kill -ABRT $$"] {
        let case = gets(interactor, "read n; read more", "TLE");
        assert!(case["details"]["hint"].as_str().unwrap().contains("flush"));
    }
}

#[test]
fn an_interactor_that_crashes_or_hangs_is_a_judge_error() {
    for interactor in
        ["kill -SEGV $$", "exit 3", "sleep 100", &format!("exec {} burn=20000", *ACTOR)]
    {
        gets(interactor, SOLVER, "JE");
    }
}

#[test]
fn a_checker_reads_what_the_interactor_wrote() {
    let site = site(DOUBLER, SOLVER);
    site.file("problems/p/checker.sh", r#"echo "saw $(cat "$2")" >&2; exit 1"#)
        .run(&[])
        .exits(1)
        .says("checker: saw 42");
}

#[test]
fn a_kattis_interactor_is_called_like_its_checker() {
    let interactor = r#"cat "$1"; read reply; [ $reply = $(cat "$2") ] && exit 42; echo no > "$3"judgemessage.txt; exit 43"#;
    let site = site(interactor, SOLVER);
    site.files(
        "problems/p",
        &[("problem.toml", "checker-protocol = 'kattis'"), ("out/1.txt", "42")],
    )
    .run(&[])
    .exits(0);
    site.file("problems/p/out/1.txt", "1").run(&[]).exits(1).says("interactor: no");
}

#[test]
fn more_than_a_pipe_holds_passes_both_ways_and_the_transcript_stays_short() {
    let site = site(
        "seq 100000; [ $(wc -l) = 100000 ] && exit 1; exit 3",
        "sed 100000q > lines; cat lines",
    );
    let case = site.json(&["--time-limit", "20s"]).exits(1).cases().remove(0);
    let transcript = case["details"]["transcript"].as_array().unwrap();
    assert!(transcript.len() < 20, "{case:#}");
    assert_eq!(transcript[0], "< 1", "{case:#}");
    assert_eq!(transcript.last().unwrap(), "> 100000", "{case:#}");
}

#[test]
fn the_solution_sees_the_end_of_input_when_the_interactor_closes_its_output() {
    let interactor = "echo 1; echo 2; exec >&-; read sum; [ $sum = 3 ]";
    gets(interactor, "sum=0; while read n; do sum=$((sum + n)); done; echo $sum", "AC");
}

#[test]
fn a_slow_interactor_does_not_make_the_solution_time_out() {
    let site = site(&format!("sleep 3; {DOUBLER}"), SOLVER);
    site.with_shell("time-limit = '300ms'\nhelper-time-limit = 20").run(&[]).exits(0);
    site.file("problems/p/interactor.sh", "echo 1; sleep 3; exec >&-; read n; [ $n = 1 ]");
    site.file("problems/p/a.sh", "echo $(cat)").run(&[]).exits(0);
    site.file("problems/p/interactor.sh", format!("sleep 3; {DOUBLER}"));
    site.file("problems/p/a.sh", "sleep 100");
    assert_eq!(site.json(&[]).case_verdicts(), ["1 TLE"]);
}
