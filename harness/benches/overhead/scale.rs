//! Large repositories, and how the cost grows.

use std::process::Command;

use crate::measure::Target::AtMost;
use crate::measure::{finish, gnu_time, race, row};
use crate::site::Site;

fn problems(site: &Site, root: &str, count: usize, cases: usize) {
    (0..count).for_each(|problem| _ = site.sums(&format!("{root}/problems/{problem}"), cases));
}

pub fn many_problems(site: &Site) {
    problems(site, "many", 2000, 25);
    problems(site, "alone", 1, 25);
    let mut find = site.command("find", "many", &["."]);
    row(
        "`list` on 2,000 problems of 25 cases, against `find`",
        race(5, [&mut || site.judge("many", &["list"], 0), &mut || finish(&mut find, 0)]),
        "ms",
        AtMost(4.0),
    );
    row(
        "one of them, against a root of its own",
        race(21, [&mut || site.judge("many", &["1000"], 0), &mut || site.judge("alone", &[], 0)]),
        "ms",
        AtMost(3.0),
    );
    let started = std::time::Instant::now();
    site.judge("many", &[], 0);
    let full_ms = started.elapsed().as_secs_f64() * 1000.0;
    let [ms] = race(1, [&mut || site.judge("many", &["--changed"], 0)]);
    row("`--changed` on them, against the full run", [ms, full_ms], "ms", AtMost(0.1));
}

pub fn ten_times(site: &Site) {
    for (root, factor) in [("small", 1), ("large", 10)] {
        site.sums(&format!("{root}-cases"), 200 * factor);
        problems(site, &format!("{root}-problems"), 40 * factor, 5);
        site.flood(&format!("{root}-output"), 400 * factor, true, |answer| answer);
    }
    for what in ["cases", "problems", "output"] {
        let [large, small] = ["large", "small"].map(|size| format!("{size}-{what}"));
        row(
            &format!("ten times the {what}"),
            race(3, [&mut || site.judge(&large, &[], 0), &mut || site.judge(&small, &[], 0)]),
            "ms",
            AtMost(12.0),
        );
    }
    row(
        "… memory at 200 MB of output, against 20 MB",
        ["large-output", "small-output"].map(|root| gnu_time(&site.harness(root, &[]))[1]),
        "MB",
        AtMost(1.1),
    );
}

/// The binary that `cargo run -p harness` starts, without Cargo's own check that it is fresh.
pub fn dev_profile(site: &Site) {
    let built = Command::new(env!("CARGO"))
        .args(["build", "--quiet", "-p", "harness", "--message-format=json"])
        .env_remove("CARGO_MANIFEST_DIR")
        .output()
        .expect("Cargo");
    let messages = serde_json::Deserializer::from_slice(&built.stdout)
        .into_iter::<serde_json::Value>()
        .flatten();
    let binary = messages
        .filter_map(|message| message["executable"].as_str().map(str::to_owned))
        .last()
        .expect("a binary");
    site.sums("tiny", 1000);
    site.flood("lines", 1000, true, |answer| answer);
    for (work, root, rounds) in [("1,000 tiny cases", "tiny", 5), ("50 MB of output", "lines", 21)]
    {
        let mut dev = site.command(&binary, root, &[]);
        row(
            &format!("the dev build against release, on {work}"),
            race(rounds, [&mut || finish(&mut dev, 0), &mut || site.judge(root, &[], 0)]),
            "ms",
            AtMost(1.2),
        );
    }
}
