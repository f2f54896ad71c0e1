//! The verdict for each way in which a program can behave. The program is the actor, which follows a
//! script such as `burn=500 say=4`.
//!
//! That a program was stopped promptly is asserted on what it got to use, never on the test's own clock.

use std::fs;

use serde_json::Value;

use crate::support::{ACTOR, Ran, Site};
use crate::system::is_running;

/// Judges the actor on one case, whose input is `script` and whose answer is `4`. Asserts the verdict,
/// and returns the case from the JSON report.
#[track_caller]
fn gets_with(script: &str, flags: &[&str], verdict: &str) -> Value {
    let code = if verdict == "AC" { 0 } else { 1 };
    let ran = Site::new().case("p", "1", format!("{script}\n"), "4\n").act(flags).exits(code);
    let case = ran.cases().remove(0);
    assert_eq!(case["verdict"], verdict, "{script}: {case:#}");
    case
}

/// Like [`gets_with`], under the default limits.
#[track_caller]
fn gets(script: &str, verdict: &str) -> Value {
    gets_with(script, &[], verdict)
}

/// Like [`gets`], with a generous time limit. Page faults can be slow on a virtual machine, and time is
/// not what these tests are about.
#[track_caller]
fn gets_unhurried(script: &str, verdict: &str) -> Value {
    gets_with(script, &["--time-limit", "20s"], verdict)
}

fn memory_mb(case: &Value) -> u64 {
    case["memory_kib"].as_u64().unwrap() / 1024
}

fn cpu_ms(case: &Value) -> f64 {
    case["cpu_ms"].as_f64().unwrap()
}

fn message(case: &Value) -> &str {
    case["message"].as_str().unwrap()
}

#[test]
fn a_spinner_is_stopped_soon_after_the_limit() {
    let case = gets("burn=20000 say=4", "TLE");
    assert!((1000.0..2500.0).contains(&cpu_ms(&case)));
}

#[test]
fn a_sleeper_is_stopped_at_the_wall_limit() {
    let case = gets("sleep=60000 say=4", "TLE");
    let wall_ms = case["wall_ms"].as_f64().unwrap();
    assert!((3000.0..50_000.0).contains(&wall_ms), "{case}");
    assert!(cpu_ms(&case) < 200.0, "{case}");
}

#[test]
fn all_threads_and_children_share_the_time_limit() {
    for script in ["burn=1500", "burn=1050", "burn-twice=700", "burn=700 wait-for=burn=700"] {
        gets(&format!("{script} say=4"), "TLE");
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux")]
fn a_child_that_is_never_waited_for_still_counts() {
    let case = gets_with("child=setsid+burn=20000 sleep=60000", &["--time-limit", "300ms"], "TLE");
    assert!(message(&case).contains("CPU time; the limit"), "{case}");
}

#[test]
fn more_jobs_than_cores_cause_no_timeout() {
    let site = Site::new();
    for case in 1..=8 {
        site.case("p", &case.to_string(), "burn=700 say=4\n", "4\n");
    }
    let cases = site.act(&["-j", "8"]).exits(0).cases();
    assert_eq!(cases.len(), 8);
    assert!(cases.iter().all(|case| (700.0..1000.0).contains(&cpu_ms(case))));
}

#[test]
fn a_timeout_in_company_is_run_again_alone() {
    let site = Site::new();
    site.case("p", "1", "burn=20000\n", "4\n").case("p", "2", "burn=20000\n", "4\n");
    let ran = site.act(&["-j", "2", "--time-limit", "500ms"]).exits(1);
    assert_eq!(ran.cases().iter().filter(|case| case["rerun"] == true).count(), 1);
    assert_eq!(ran.case_verdicts(), ["1 TLE", "2 TLE"]);
}

#[test]
fn sleeping_is_not_cpu_time() {
    assert!(cpu_ms(&gets("sleep=1500 say=4", "AC")) < 200.0);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux")]
fn memory_over_the_limit_is_mle_however_briefly() {
    assert!(memory_mb(&gets_unhurried("touch=300 say=4", "MLE")) >= 256);
    assert!(memory_mb(&gets_with("touch=7 say=4", &["--memory-limit", "6MB"], "MLE")) >= 6);
    assert!(memory_mb(&gets_unhurried("grow say=4", "MLE")) < 1500);
    gets_unhurried("recurse=1000 say=4", "MLE");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux")]
fn memory_under_the_limit_is_reported_truly() {
    assert!((200..210).contains(&memory_mb(&gets_unhurried("touch=200 say=4", "AC"))));
    assert!((100..110).contains(&memory_mb(&gets_unhurried("recurse=100 say=4", "AC"))));
    assert!(memory_mb(&gets("reserve=1024 say=4", "AC")) < 10);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux")]
fn processes_share_the_memory_limit_but_shared_pages_count_once() {
    gets_unhurried("hold=150 wait-for=hold=150+sleep=20000 say=4", "MLE");
    let ran = Site::new()
        .case("p", "1", "hold=150 fork sleep=300\n", "")
        .act(&["--time-limit", "20s"])
        .exits(0);
    assert!((150..200).contains(&memory_mb(&ran.cases()[0])));
}

#[test]
fn a_large_comparison_does_not_inflate_the_next_run() {
    let site = Site::new();
    site.case("p", "1", "flood=50\n", "x".repeat(50 << 20)).case("p", "2", "say=4\n", "4\n");
    // In any order, the harness itself holds the 50 MB line.
    site.file("problems/p/problem.toml", "any-order = true");
    assert!(memory_mb(&site.act(&["-j", "1", "--time-limit", "20s"]).exits(0).cases()[1]) < 10);
}

#[test]
fn endless_output_is_ole() {
    assert_eq!(message(&gets_unhurried("flood=4000", "OLE")), "wrote more than the limit of 64 MB");
}

#[test]
fn the_output_limit_is_exact_and_grows_with_the_answer() {
    let site = Site::new();
    site.case("p", "1", "say=123\n", "123\n")
        .case("p", "2", "say=1234\n", "1234\n")
        .file("problems/p/problem.toml", "output-limit = '4B'");
    assert_eq!(site.act(&[]).case_verdicts(), ["1 AC", "2 OLE"]);
    Site::new()
        .case("p", "1", "flood=70\n", "x".repeat(70 << 20))
        .act(&["--time-limit", "20s"])
        .exits(0);
}

#[test]
fn stderr_is_never_judged() {
    gets_unhurried("flood-stderr=100 say=4", "AC");
}

#[test]
fn input_need_not_be_read() {
    Site::new()
        .case("p", "1", "1\n".repeat(5 << 20), "4\n")
        .json(&["--command", &format!("{} say=4", *ACTOR)])
        .exits(0);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_crash_is_re_and_is_named() {
    assert_eq!(message(&gets("say=4 exit=3", "RE")), "exit code 3, after the right answer");
    assert!(message(&gets("segfault", "RE")).contains("SIGSEGV"));
    assert!(message(&gets("abort", "RE")).contains("SIGABRT"));
    let panicked = gets("panic", "RE");
    assert!(message(&panicked).contains("panicked at"));
    assert!(message(&panicked).ends_with("the plan failed"));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux")]
fn a_child_that_holds_stdout_is_ended_at_once() {
    for detach in ["", "setsid+"] {
        let site = Site::new();
        let pid = site.path("pid").display().to_string();
        site.case(
            "p",
            "1",
            format!("child={detach}pid={pid}+sleep=60000 await={pid} say=4\n"),
            "4\n",
        );
        site.act(&["--time-limit", "20s", "--no-sandbox"]).exits(0);
        assert!(!is_running(&site.read("pid")));
    }
}

#[test]
fn wrong_output_is_wa() {
    for script in ["bytes", "sleep=0", "say=4 say=4", "say=_4", "say=5"] {
        gets(script, "WA");
    }
    gets("say=4__ say= say=", "AC");
    let site = Site::new();
    site.case("p", "1", "say=nan\n", "4\n")
        .case("p", "2", "say=4.0000001\n", "4\n")
        .file("problems/p/problem.toml", "tolerance = 1e-6");
    assert_eq!(site.act(&[]).case_verdicts(), ["1 WA", "2 AC"]);
}

#[test]
fn each_run_starts_in_an_empty_folder_with_a_minimal_environment() {
    let site = Site::new();
    site.case("p", "1", "files litter\n", "0\n").case(
        "p",
        "2",
        "files env=SECRET env=ONLINE_JUDGE\n",
        "0\nunset\n1\n",
    );
    Ran::of(site.command().env("SECRET", "x").args(["-j", "1", "--command", &ACTOR])).exits(0);
    assert_eq!(fs::read_dir(site.temp()).unwrap().count(), 0);
    assert_eq!(fs::read_dir(site.path("problems/p")).unwrap().count(), 2);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_program_that_cannot_start_is_a_judge_error() {
    let site = Site::new();
    site.case("p", "1", "", "").script("broken", "").file("broken", "#!/no/such/interpreter\n");
    assert_eq!(
        site.json(&["--command", "./broken"]).exits(2).says("cannot run").case_verdicts(),
        ["1 JE"]
    );
    site.run(&["--command", "no-such-program"])
        .exits(2)
        .says("there is no program `no-such-program`");
}
