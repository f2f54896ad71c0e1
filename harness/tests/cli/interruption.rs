//! Signals, suspension and closed pipes. The benchmark measures how promptly they act.

use std::fs;
use std::io::Read;
use std::process::Stdio;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{ACTOR, INTERRUPTED, KILLED_BY_SIGNAL, Ran, Running, Site, eventually, names};
use crate::system::is_running;

/// How long a process is kept stopped. It is several times the time limits that go with it.
const SUSPENSION: Duration = Duration::from_millis(2500);

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux")]
fn suspending_the_harness_causes_no_timeout() {
    let site = Site::new();
    let started = site.path("started");
    let go = site.path("go");
    site.case(
        "p",
        "1",
        format!("pid={} await={} flood=3", started.display(), go.display()),
        "x".repeat(3 << 20),
    );
    let mut harness = Running::start(
        &site,
        site.command().args(["--no-sandbox", "--time-limit", "500ms", "--command", &ACTOR]),
    );
    eventually(|| started.exists());
    harness.signal(Signal::STOP);
    site.file("go", "x");
    std::thread::sleep(SUSPENSION);
    harness.signal(Signal::CONT);
    assert_eq!(harness.wait(), 0, "{}", harness.printed());
}

#[test]
fn an_interrupt_ends_a_build_and_prints_what_finished() {
    let site = Site::with_sums();
    let slow = "echo $$ > \"$HOME/started\"; exec sleep 100";
    let started = site.path("started");
    site.case("z", "1", "1", "1")
        .file("problems/z/a.sh", slow)
        .script("compiler", &format!("[ $1 = --version ] || {{ {slow}; }}"));
    // The first round interrupts a solution, and the second a compiler.
    for (arguments, says) in [
        (&["--no-sandbox", "-j", "1", "--time-limit", "60"][..], "AC  p a.sh"),
        (&["c"], "interrupted"),
    ] {
        let mut harness =
            Running::start(&site, site.command().env("HOME", &site.root).args(arguments));
        site.await_word("started");
        harness.signal(Signal::TERM);
        assert_eq!(harness.wait(), INTERRUPTED, "{}", harness.printed());
        assert!(harness.printed().contains(says), "{}", harness.printed());
        assert!(!is_running(site.read("started").trim()));
        assert!(site.is_temp_empty());

        // Set up the second round, with a problem whose build never ends.
        fs::remove_file(&started).unwrap();
        site.file("harness.toml", "[languages.c]\ncompile = './compiler {source}'")
            .case("c", "1", "1", "1")
            .file("problems/c/a.c", "");
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux")]
fn a_closed_pipe_ends_quietly_and_a_full_stdout_does_not() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert_eq!(Ran::of(Site::with_sums().command().stdout(writer).arg("--no-sandbox")).stderr, "");
    Site::with_sums().shell("$0 > /dev/full").exits(2).says("cannot write to stdout");
}

#[test]
fn no_solution_outlives_the_harness() {
    for (signal, code) in
        [(Signal::INT, INTERRUPTED), (Signal::TERM, INTERRUPTED), (Signal::KILL, KILLED_BY_SIGNAL)]
    {
        let site = Site::new();
        site.case("p", "1", format!("pid={} sleep=100000\n", site.path("pid").display()), "");
        let harness = site
            .command()
            .args(["--no-sandbox", "--time-limit", "60s", "--command", &ACTOR])
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        site.await_word("pid");
        kill_process(Pid::from_child(&harness), signal).unwrap();
        Ran::from(harness.wait_with_output().unwrap()).exits(code).never_says("AC");
        eventually(|| !is_running(&site.read("pid")));
        // Only a killed harness leaves temporary files behind, and the next run removes them.
        assert_eq!(site.is_temp_empty(), signal != Signal::KILL);
        site.case("p", "1", "say=1", "1").act(&[]).exits(0);
        assert!(site.is_temp_empty());
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux")]
fn standing_still_with_the_whole_machine_causes_no_timeout() {
    let site = Site::with_sums();
    let script = "echo $PPID > $HOME/supervisor; until [ -e $HOME/go ]; do sleep 0.1; done; echo 3";
    let mut command = site.file("problems/p/a.sh", script).command();
    command.env("HOME", &site.root).args(["--no-sandbox", "--case", "1", "--time-limit", "700ms"]);
    let mut harness = Running::start(&site, &mut command);
    let supervisor = Pid::from_raw(site.await_word("supervisor").parse().unwrap()).unwrap();
    kill_process(supervisor, Signal::STOP).unwrap();
    std::thread::sleep(SUSPENSION);
    kill_process(supervisor, Signal::CONT).unwrap();
    site.file("go", "");
    assert_eq!(harness.wait(), 0, "{}", harness.printed());
}

#[test]
fn what_finished_is_reported_even_behind_work_that_cannot_be_cut_short() {
    let site = Site::with_sums();
    // Reading this input of 512 GB would take minutes. It is a sparse file, so it takes no room.
    site.case("a", "1", "", "1").file("problems/a/a.sh", "");
    let input = fs::File::create(site.path("problems/a/in/1.txt")).unwrap();
    input.set_len(1 << 39).unwrap();
    site.case("z", "1", "1", "1")
        .file("problems/z/a.sh", "echo $$ > $HOME/started; exec sleep 100");
    let mut command = site.command();
    command.env("HOME", &site.root).stdout(Stdio::piped());
    let flags = ["--no-sandbox", "-j", "2", "--time-limit", "60", "--format", "json"];
    let harness = command.args(flags).spawn().unwrap();
    let sleeper = site.await_word("started");
    kill_process(Pid::from_child(&harness), Signal::INT).unwrap();
    let ran = Ran::from(harness.wait_with_output().unwrap()).exits(INTERRUPTED);
    let judged: Vec<_> =
        ran.problems().into_iter().filter(|problem| problem["skipped"].is_null()).collect();
    assert_eq!(names(&judged), ["p"]);
    assert_eq!(ran.case_verdicts(), ["1 AC", "2 AC"]);
    assert!(site.is_temp_empty());
    assert!(!is_running(&sleeper));
}

#[test]
fn an_interrupt_ends_a_write_that_nobody_reads() {
    let site = Site::new();
    let mut command = site.file("problems/p/input.spec", "ints(10^6, 0, 9)").command();
    let mut harness = command.arg("gen").stdout(Stdio::piped()).spawn().unwrap();
    let mut stdout = harness.stdout.take().unwrap();
    // One byte shows that the harness has begun to write. The rest is more than the pipe holds.
    stdout.read_exact(&mut [0]).unwrap();
    kill_process(Pid::from_child(&harness), Signal::TERM).unwrap();
    assert_eq!(harness.wait().unwrap().code(), Some(INTERRUPTED));
    assert!(site.is_temp_empty());
}

#[test]
fn an_interrupted_growth_gives_the_sizes_so_far() {
    let site = Site::new();
    let script = "read n; [ $n -lt 8 ] || { echo $$ > $HOME/started; exec sleep 100; }";
    site.with_shell("time-limit = 60")
        .files("problems/p", &[("input.spec", "n = int(1, 99)\nints(n, 1, 9)"), ("a.sh", script)]);
    let mut command = site.command();
    command.env("HOME", &site.root).args(["growth", "--no-sandbox", "--format", "json"]);
    let harness = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    site.await_word("started");
    kill_process(Pid::from_child(&harness), Signal::INT).unwrap();
    let report = Ran::from(harness.wait_with_output().unwrap()).exits(INTERRUPTED).document();
    assert_eq!(report["interrupted"], true, "{report}");
    assert!(report["solutions"][0]["points"][2]["size"].is_u64(), "{report}");
}

#[test]
fn a_run_clears_what_a_killed_import_left() {
    let site = Site::with_sums();
    site.file("problems/.harness-temporary-left/problem/1.in", "1").run(&[]).exits(0);
    assert_eq!(fs::read_dir(site.path("problems")).unwrap().count(), 1);
}

#[test]
fn an_interrupted_run_counts_the_cases_that_it_finished() {
    let site = Site::with_sums();
    let waits = "read a b; [ $a = 2 ] && echo $$ > \"$HOME/started\" && exec sleep 100; echo 3";
    site.file("problems/p/a.sh", waits);
    let arguments = ["--no-sandbox", "-j", "1", "--time-limit", "60", "--report", "r.json"];
    let mut harness = Running::start(&site, site.command().env("HOME", &site.root).args(arguments));
    site.await_word("started");
    harness.signal(Signal::INT);
    assert_eq!(harness.wait(), INTERRUPTED, "{}", harness.printed());
    assert!(harness.printed().contains("1 case,"), "{}", harness.printed());
    assert!(site.read("r.json").contains("\"finished_cases\": 1"));
}
