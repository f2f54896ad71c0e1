//! What a run prints about a failure.

use std::process::Command;

use crate::support::{ACTOR, Ran, Site};

const EVIDENCE: &str = "  input     log=thinking say=1 say=3
  diff      (- answer, + output)
            1
          - 2
          + 3
  stderr    thinking
  again     harness p --case edge";

#[test]
fn a_failure_shows_its_evidence() {
    let site = Site::new();
    site.case("p", "edge", "log=thinking say=1 say=3\n", "1\n2\n");
    site.run(&["--command", &ACTOR])
        .exits(1)
        .says("case edge: line 2, column 1: expected `2`, got `3`")
        .says(EVIDENCE);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn the_printed_command_shows_the_failure_again() {
    let site = Site::new();
    site.solved("it's $odd")
        .case("it's $odd", "-a b", "1", "2")
        .file("problems/it's $odd/bad.rs", "fn main() {}");
    let ran = site.run_in("..", &["--root", "root", "--time-limit", "3s"]).exits(1);
    let line = ran
        .stdout
        .lines()
        .filter_map(|line| line.strip_prefix("  again     harness"))
        .next_back()
        .unwrap();
    let mut shell = Command::new("bash");
    shell.args(["-c", &format!("\"$0\" {line} --format json"), env!("CARGO_BIN_EXE_harness")]);
    let again =
        Ran::of(shell.current_dir(site.path("..")).env("HARNESS_CACHE_DIR", site.cache())).exits(1);
    assert_eq!(again.verdicts(), ["sum.rs WA"]);
    assert_eq!(again.case_verdicts(), ["-a b WA"]);
    assert_eq!(again.problems()[0]["time_limit_ms"], 3000);
}

#[test]
fn output_stays_short_with_many_failures_or_a_huge_line() {
    let site = Site::new();
    for case in 0..1000 {
        site.case("many", &case.to_string(), "say=5", "4");
    }
    site.case("wide", "1", "flood-stderr=5 flood=50", "x".repeat(50 << 20) + "y");
    let ran = site
        .run(&["--command", &ACTOR, "--time-limit", "20s"])
        .exits(1)
        .says("0/1000")
        .says("column 52428801");
    assert!(ran.stdout.len() < 6000, "{}", ran.stdout);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn control_characters_never_pass_raw() {
    let site = Site::new();
    site.case("p\x1b[2J\u{9b}", "c\x07", "bytes log=x\n\x1b]0;title\x07", "\x1b[1m");
    for format in ["human", "json"] {
        let ran = site.run(&["--command", &ACTOR, "--format", format]).exits(1);
        assert!(!(ran.stdout + &ran.stderr).contains(|c: char| c.is_control() && c != '\n'));
    }
    let coloured = site.run(&["--command", &ACTOR, "--color", "always"]).says("\x1b[31m");
    coloured.never_says("\x1b[2J").never_says("\x07").never_says("\u{9b}");
}

#[test]
fn a_pass_near_a_limit_is_warned_of_on_stderr() {
    let ran = Site::new()
        .case("p", "1", "touch=90", "")
        .act(&["--memory-limit", "100", "--time-limit", "20s"])
        .exits(0);
    assert!(ran.stderr.contains("near the memory limit"), "{}", ran.stderr);
}
