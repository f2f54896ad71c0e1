//! The cost of judging, against the floor.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::measure::Target::{self, AtMost};
use crate::measure::{finish, floor, gnu_time, race, row};
use crate::peers;
use crate::site::{SOURCE, Site};

fn against_floor(
    site: &Site,
    work: &str,
    root: &str,
    inputs: &[PathBuf],
    rounds: usize,
    most: f64,
) -> [f64; 2] {
    let times =
        race(rounds, [&mut || site.judge(root, &[], 0), &mut || floor(&[&site.program], inputs)]);
    row(&format!("{work}, against the floor"), times, "ms", AtMost(most));
    times
}

fn compare_peers(site: &Site, root: &str, floor_ms: f64) {
    for (name, mut command) in peers::installed(site, root) {
        // The first run builds. A peer's exit code is shown, since a mere warning may set it.
        let mut code = None;
        let [ms] = race(1, [&mut || code = command.output().expect("it starts").status.code()]);
        let remark =
            if code == Some(0) { String::new() } else { format!(", exit {}", code.unwrap_or(-1)) };
        row(
            &format!("… {name}, in {:.0} MB{remark}", gnu_time(&command)[1]),
            [ms, floor_ms],
            "ms",
            Target::None,
        );
    }
}

pub fn tiny_cases(site: &Site) {
    let inputs = site.sums("tiny", 1000);
    let [_, floor_ms] = against_floor(site, "1,000 tiny cases", "tiny", &inputs, 7, 1.2);
    site.compile(&site.path("program.rs"), &site.path("static"), &["-Ctarget-feature=+crt-static"]);
    let times = race(
        3,
        [&mut || site.judge("tiny", &["--command", "../static"], 0), &mut || {
            floor(&[&site.program], &inputs)
        }],
    );
    row("… with the solution linked statically", times, "ms", Target::None);
    compare_peers(site, "tiny", floor_ms);
}

pub fn large_output(site: &Site) {
    let inputs = site.flood("lines", 1000, true, |answer| answer);
    let [_, floor_ms] =
        against_floor(site, "one case that prints 50 MB", "lines", &inputs, 21, 1.5);
    row(
        "… its peak memory, against 32 MB",
        [gnu_time(&site.harness("lines", &[]))[1], 32.0],
        "MB",
        AtMost(1.0),
    );
    compare_peers(site, "lines", floor_ms);

    site.flood("all-differ", 1000, true, |answer| answer.replace('x', "y"));
    site.flood("line", 1000, false, |answer| answer);
    site.flood("end-differs", 1000, false, |answer| answer + "y");
    for (work, wrong, right) in [
        ("200,000 lines that all differ", "all-differ", "lines"),
        ("a 50 MB line that differs at its end", "end-differs", "line"),
    ] {
        row(
            &format!("{work}, against the same accepted"),
            race(11, [&mut || site.judge(wrong, &[], 1), &mut || site.judge(right, &[], 0)]),
            "ms",
            AtMost(2.0),
        );
    }
}

pub fn huge_case(site: &Site) {
    let (root, arguments) = (site.huge(), ["--command", "cat"]);
    site.judge(root, &arguments, 0);
    let memory = gnu_time(&site.harness(root, &arguments))[1];
    row(
        "peak memory for a 500 MB input and answer, against 32 MB",
        [memory, 32.0],
        "MB",
        AtMost(1.0),
    );
}

pub fn single_case(site: &Site) {
    let inputs = site.sums("one", 1);
    let [loose_ms, _] =
        against_floor(site, "one tiny case, already built", "one", &inputs, 101, 6.0);
    for (name, mut command) in
        peers::installed(site, "one").into_iter().filter(|(name, _)| *name == "cargo-compete")
    {
        row(
            &format!("… against {name}"),
            race(11, [&mut || site.judge("one", &[], 0), &mut || finish(&mut command, 0)]),
            "ms",
            AtMost(0.25),
        );
    }

    site.sums("workspace/problems/one", 1);
    std::fs::remove_file(site.path("workspace/problems/one/main.rs")).expect("a file");
    site.write("workspace/Cargo.toml", "[package]\nname = 'solutions'\nedition = '2021'");
    site.write("workspace/src/bin/one.rs", SOURCE);
    let mut cargo =
        site.command(env!("CARGO"), "workspace", &["build", "--release", "--bin", "one"]);
    let [ours, no_op] =
        race(31, [&mut || site.judge("workspace", &[], 0), &mut || finish(&mut cargo, 0)]);
    row(
        "… as a workspace binary, against Cargo's no-op build plus that",
        [ours, no_op + loose_ms],
        "ms",
        AtMost(1.0),
    );
}

pub fn cpp_edit(site: &Site) {
    site.write("cpp/in", "3 1 2");
    site.write("cpp/out", "1");
    let mut edits = 0..;
    let mut edit_and_judge = || {
        let body = "std::vector<int> v(3); for (int& x : v) std::cin >> x; std::sort(v.begin(), v.end()); std::cout << v[0];";
        site.write(
            "cpp/main.cpp",
            format!("#include <bits/stdc++.h>\nint main() {{ {body} }} // {:?}\n", edits.next()),
        );
        site.judge("cpp", &[], 0);
    };
    let mut plain = site.command("g++", "cpp", &["-O2", "main.cpp", "-o", "../plain"]);
    row(
        "C++ from an edit to its verdict, against `g++ -O2`",
        race(3, [&mut edit_and_judge, &mut || finish(&mut plain, 0)]),
        "ms",
        AtMost(1.0 / 2.5),
    );
}

pub fn stress(site: &Site) {
    let spec = "int(0, 1000), int(0, 1000)";
    let input = site.sums("stress", 1).remove(0);
    site.write("stress/input.spec", spec);
    site.write("stress/brute.rs", SOURCE);
    let inputs = vec![input.clone(); 2000];
    let times = race(
        5,
        [&mut || site.judge("stress", &["stress", "--runs", "1000"], 0), &mut || {
            floor(&[&site.program], &inputs)
        }],
    );
    row("`stress`, 1,000 runs, against the floor for 2,000", times, "ms", AtMost(1.0 / 0.7));

    let Ok(found) =
        Command::new("python3").args(["-c", "import sys; print(end=sys.executable)"]).output()
    else {
        return;
    };
    let (python, sum) =
        (String::from_utf8(found.stdout).expect("a path"), "print(sum(map(int, input().split())))");
    site.write("python/input.spec", spec);
    site.write("python/brute.py", sum);
    let (script, inputs) = (site.write("python/main.py", sum), vec![input; 400]);
    let times = race(
        1,
        [&mut || site.judge("python", &["stress", "--runs", "200"], 0), &mut || {
            floor(&[Path::new(&python), &script], &inputs)
        }],
    );
    row(
        "`stress` on Python, 200 runs, against starting it 400 times",
        times,
        "ms",
        AtMost(1.0 / 5.0),
    );
}
