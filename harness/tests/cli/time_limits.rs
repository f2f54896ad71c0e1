//! `--headroom`, and the time limit that is inferred for a package. The solutions burn CPU time, which
//! does not depend on the machine's load.

use crate::support::{ACTOR, Site};

/// A shell command that uses so much CPU time, and then prints `ok`.
fn burning(ms: u32) -> String {
    format!("echo burn={ms} say=ok | {}", *ACTOR)
}

#[test]
fn headroom_gives_the_limits_between_the_accepted_and_the_too_slow() {
    let site = Site::new();
    site.with_shell("").case("p", "1", "", "ok").case("p", "2", "x", "ok");
    let slow = format!("read x; if [ \"$x\" ]; then {}; else {}; fi", burning(1300), burning(700));
    let settings = "time-limit = '500ms'\n[expect]\nslow.sh = 'TLE'\nendless.sh = 'TLE'";
    site.files(
        "problems/p",
        &[
            ("a.sh", &burning(100)),
            ("slow.sh", &slow),
            ("endless.sh", &burning(60_000)),
            ("problem.toml", settings),
        ],
    );
    let ran = site.json(&["--headroom", "--report", "r.json"]).exits(0);
    let headroom = &ran.problems()[0]["headroom"];
    let accepted = &headroom["slowest_accepted"];
    let too_slow = &headroom["fastest_too_slow"];
    assert_eq!(accepted["solution"], "a.sh");
    assert_eq!(too_slow["solution"], "slow.sh");
    assert_eq!(too_slow["case"], "2");
    assert!(too_slow["cpu_ms"].as_f64().unwrap() >= 1300.0);
    assert_eq!(too_slow["stopped"], false);
    assert_eq!(headroom["limits"]["from_ms"], accepted["cpu_ms"]);
    assert_eq!(headroom["limits"]["to_ms"], too_slow["cpu_ms"]);
    let accepted_ms = accepted["cpu_ms"].as_f64().unwrap();
    let lowest_safe_ms = headroom["safe_limits"]["from_ms"].as_f64().unwrap();
    assert!((lowest_safe_ms - 2.0 * accepted_ms).abs() < 1e-6);
    site.run(&["merge", "r.json"])
        .says("fastest too slow: 1.")
        .says("(slow.sh, case 2)")
        .says("separate them");
    site.run(&["--headroom", "--solution", "endless.sh"]).says("fastest too slow: over 2 s");
}

#[test]
fn under_a_sum_each_case_bounds_the_limit() {
    let site = Site::new();
    for (case, ms) in [("s/1", "1"), ("s/2", "700"), ("s/3", "1300")] {
        site.case("p", case, ms, "ok");
    }
    let settings = "time-limit = '500ms'\n[[subtask]]\nname = 's'\npoints = 3\nscoring = 'sum'\n[expect]\na.sh = 1";
    let solution = format!("read ms; echo burn=$ms say=ok | {}", *ACTOR);
    site.with_shell("").files("problems/p", &[("a.sh", &solution), ("problem.toml", settings)]);
    let ran = site.json(&["--headroom"]).exits(0);
    let headroom = &ran.problems()[0]["headroom"];
    assert_eq!(headroom["slowest_accepted"]["case"], "s/1");
    assert_eq!(headroom["fastest_too_slow"]["case"], "s/2");
}

#[test]
fn a_missing_time_limit_is_inferred_from_the_submissions_that_must_be_fast() {
    let site = Site::with_own_cache();
    let settings = "problem_format_version: 2025-09\nlimits:\n  time_multipliers: {ac_to_time_limit: 3}\n  time_resolution: 2.5";
    let submissions =
        "accepted:\n  use_for_time_limit: false\naccepted/a.sh:\n  use_for_time_limit: lower";
    site.with_shell("").files(
        "problems/p",
        &[
            ("problem.yaml", settings),
            ("data/secret/1.in", ""),
            ("data/secret/1.ans", "ok"),
            ("submissions/accepted/a.sh", &burning(1100)),
            ("submissions/accepted/unused.sh", &burning(1900)),
            ("submissions/submissions.yaml", submissions),
        ],
    );
    site.file("mine.sh", burning(1)).run(&["list"]).says("inferred when it is judged");
    let limit_ms = |flags: &[&str]| {
        let ran = site.json(&[&["--solution", "mine.sh"], flags].concat()).exits(0);
        ran.problems()[0]["time_limit_ms"].clone()
    };
    assert_eq!(limit_ms(&[]), 5000);
    assert_eq!(limit_ms(&["--time-limit", "2s"]), 2000);
    site.run(&["--solution", "mine.sh"])
        .says("a time limit of 5 s, inferred as 3 times the")
        .says("of accepted/a.sh");
    site.file("problems/p/problem.yaml", "name: legacy")
        .file("problems/p/submissions/accepted/a.sh", "if")
        .file("problems/p/submissions/accepted/unused.sh", "if");
    site.run(&["--solution", "mine.sh"]).exits(0).says("1 s, which is a guess");
}
