//! Faults of the machine, odd folders and oversized files: the right verdict or a clear error.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::{Command, Stdio};
use std::time::Duration;

use rustix::process::Signal;

use crate::support::{ACTOR, Ran, Running, SUM_SH, Site, eventually, has, skip};

fn sums() -> Site {
    let site = Site::with_own_cache();
    site.with_shell("")
        .case("p", "1", "1 2", "3")
        .case("p", "2", "2 2", "4")
        .file("problems/p/a.sh", SUM_SH);
    site
}

/// Runs a shell command in which `$0` is the harness.
fn in_shell(site: &Site, line: &str) -> Ran {
    let mut shell = Command::new("bash");
    shell
        .args(["-c", line, env!("CARGO_BIN_EXE_harness")])
        .current_dir(&site.root)
        .env_remove("CARGO_PKG_NAME");
    Ran::of(shell.env("HARNESS_CACHE_DIR", site.cache()).env("TMPDIR", site.temp()))
}

#[test]
fn suspending_the_harness_causes_no_timeout() {
    let site = Site::new();
    let (started, go) = (site.path("started"), site.path("go"));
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
    std::thread::sleep(Duration::from_millis(2500));
    harness.signal(Signal::CONT);
    assert_eq!(harness.wait(), 0, "{}", harness.printed());
}

#[test]
fn an_interrupt_ends_a_build_and_prints_what_finished() {
    let site = sums();
    let (slow, started) = ("echo $$ > \"$HOME/started\"; exec sleep 100", site.path("started"));
    site.case("z", "1", "1", "1")
        .file("problems/z/a.sh", slow)
        .script("compiler", &format!("[ $1 = --version ] || {{ {slow}; }}"));
    for (arguments, says) in [
        (&["--no-sandbox", "-j", "1", "--time-limit", "60"][..], "AC  p a.sh"),
        (&["c"], "interrupted"),
    ] {
        let mut harness =
            Running::start(&site, site.command().env("HOME", &site.root).args(arguments));
        eventually(|| fs::read(&started).is_ok_and(|pid| !pid.is_empty()));
        harness.signal(Signal::TERM);
        assert!(harness.wait() == 130 && harness.printed().contains(says), "{}", harness.printed());
        assert!(
            !crate::support::is_running(site.read("started").trim())
                && fs::read_dir(site.temp()).unwrap().count() == 0
        );
        fs::remove_file(&started).unwrap();
        site.file("harness.toml", "[languages.c]\ncompile = './compiler {source}'")
            .case("c", "1", "1", "1")
            .file("problems/c/a.c", "");
    }
}

#[test]
fn a_closed_pipe_ends_quietly_and_a_full_stdout_does_not() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert_eq!(Ran::of(sums().command().stdout(writer).arg("--no-sandbox")).stderr, "");
    in_shell(&sums(), "$0 > /dev/full").exits(2).says("cannot write to stdout");
}

#[test]
fn too_few_descriptors_never_give_a_wrong_verdict() {
    let site = sums();
    let codes: Vec<i32> = (5..48)
        .map(|limit| {
            in_shell(&site, &format!("ulimit -n {limit}; $0 -j 2")).never_says("panicked").code
        })
        .collect();
    assert!(
        codes.iter().all(|code| [0, 2].contains(code)) && codes.contains(&0) && codes.contains(&2),
        "{codes:?}"
    );
}

#[test]
fn a_full_disk_is_not_the_solutions_fault() {
    let site = sums();
    site.file("problems/p/a.sh", format!("head -c 2000000 /dev/zero > notes || exit 1; {SUM_SH}"));
    let on_small_disk = |folder: &str| {
        in_shell(
            &site,
            &format!(
                "mkdir -p {folder}; unshare -rm sh -c 'mount -t tmpfs -o size=64k none {folder} && echo mounted && \"$0\"' $0"
            ),
        )
    };
    if !has(&["unshare"]) || !on_small_disk("$TMPDIR").stdout.contains("mounted") {
        return skip("this user cannot mount a small disk");
    }
    on_small_disk("$TMPDIR").exits(2).says("is full").never_says(" RE ");
    site.file("problems/p/b.rs", "fn main() {}");
    on_small_disk("$HARNESS_CACHE_DIR").exits(2).says("JE  p b.rs").never_says(" CE ");
}

#[test]
fn a_killed_supervisor_or_a_vanished_file_is_a_judge_error() {
    for (script, says, verdicts) in [
        (
            "read a b; [ $a = 2 ] || { kill -9 $PPID; sleep 1; }; echo 4".to_owned(),
            "the supervisor process was killed",
            ["1 JE", "2 AC"],
        ),
        (
            format!("rm $HOME/problems/p/in/2.txt; {SUM_SH}"),
            "cannot read problems/p/in/2.txt",
            ["1 AC", "2 JE"],
        ),
        (format!("rm $0; {SUM_SH}"), "a.sh vanished during the run", ["1 AC", "2 JE"]),
    ] {
        let site = sums();
        let ran =
            Ran::of(site.file("problems/p/a.sh", script).command().env("HOME", &site.root).args([
                "--no-sandbox",
                "-j",
                "1",
                "--format",
                "json",
            ]));
        assert_eq!(ran.exits(2).says(says).case_verdicts(), verdicts);
    }
}

#[test]
fn a_truncated_cache_is_made_again_and_two_harnesses_may_share_one() {
    let site = Site::with_own_cache();
    site.with_shell("generated-cases = 3")
        .solved("p")
        .files("problems/p", &[("gen.sh", "echo $1 10"), ("brute.sh", SUM_SH)]);
    let both = [(); 2].map(|()| site.command().stdout(Stdio::piped()).spawn().unwrap());
    both.into_iter()
        .for_each(|harness| _ = Ran::from(harness.wait_with_output().unwrap()).exits(0));
    for files in ["! -name .manifest", ""] {
        in_shell(
            &site,
            &format!(
                "find $HARNESS_CACHE_DIR -type f {files} -exec truncate -s 1 {{}} + && $0 --changed"
            ),
        )
        .exits(0)
        .never_says("reused");
    }
}

#[test]
fn a_read_only_root_is_judged_and_an_unreadable_file_is_named() {
    let site = sums();
    // In a user namespace with no mapping, even root has only an ordinary user's rights.
    let harness = if rustix::process::geteuid().is_root() { "unshare -U $0" } else { "$0" };
    if in_shell(&site, &format!("{harness} --version")).code != 0 {
        return skip("root's rights cannot be dropped here");
    }
    in_shell(&site, &format!("chmod -R a-w . && {harness}; code=$?; chmod -R u+w .; exit $code"))
        .exits(0);
    fs::set_permissions(site.path("problems/p/out/2.txt"), fs::Permissions::from_mode(0o000))
        .unwrap();
    in_shell(&site, harness).exits(2).says("cannot read problems/p/out/2.txt: Permission denied");
}

#[test]
fn pipes_and_broken_links_in_place_of_files_are_named() {
    for file in ["in/1.txt", "out/1.txt", "problem.toml", "b.sh", "input.spec"] {
        for (make, says) in [
            ("mkfifo", "is not a regular file"),
            ("ln -s nowhere", "is a broken link"),
            ("ln -s \"$PWD/$path\"", "is a broken link"),
        ] {
            in_shell(&sums(), &format!("path=problems/p/{file}; rm -f $path; {make} $path; $0"))
                .exits(2)
                .says(&format!("problems/p/{file} {says}"));
        }
    }
    let site = sums();
    symlink("nowhere", site.path("problems/p/notes")).unwrap();
    site.run(&[]).exits(0);
}

#[test]
fn the_command_to_run_again_works_for_any_name() {
    for name in [
        &b"it's \"x\""[..],
        b"$HOME `id` !",
        b"two\nlines",
        b"-dash",
        b"bad\xff\xfe",
        b"back\\slash*",
        b"list",
    ] {
        let site = Site::new();
        let (name, problems) = (OsStr::from_bytes(name), site.path("problems"));
        let named = |folder: &str, extension: &str| {
            problems.join(name).join(folder).join([name, extension.as_ref()].join(OsStr::new(".")))
        };
        site.with_shell("")
            .file(named("in", "txt"), "1")
            .file(named("out", "txt"), "2")
            .file(named("", "sh"), "echo 1")
            .file(named("", "ok.sh"), "echo 2");
        site.file(problems.join(name).join("in/0"), "")
            .file(problems.join(name).join("out/0"), "1")
            .file(problems.join(name).join("ok.sh"), "read n; echo $((n + 1))");
        let printed = site.run(&[]).exits(1).stdout;
        let line = printed
            .lines()
            .filter_map(|line| line.strip_prefix("  again     harness"))
            .find(|line| !line.contains("ok.sh"))
            .unwrap();
        let ran = in_shell(&site, &format!("\"$0\" {line}")).exits(1);
        assert!(
            ran.stdout.contains("expected `2`, got `1`")
                && ran.stdout.contains("1 of 1 problem failed, 1 case"),
            "{}",
            ran.stdout
        );
    }
}

#[test]
fn a_file_past_a_stated_limit_is_refused_within_a_cap_on_memory_and_time() {
    let aliases: String =
        (1..40).map(|level| format!("a{level}: &a{level} [*a{0}, *a{0}]\n", level - 1)).collect();
    for (file, content, says) in [
        ("problem.toml", "#".repeat(5 << 20), "larger than the limit of 4.0 MB"),
        ("problem.toml", format!("a = {}", "[".repeat(100_000)), "recurs"),
        (
            "problem.yaml",
            format!("a0: &a0 x\n{aliases}"),
            "expands to more than the limit of 16 MB",
        ),
        (
            "problem.yaml",
            format!("a:\n{}x", "- ".repeat(100_000)),
            "nests deeper than the limit of 64",
        ),
        ("problem.xml", "<a>".repeat(100_000), "nests deeper than the limit of 64"),
        ("input.spec", "repeat 1 {\n".repeat(100_000), "nests deeper than the limit of 32"),
        (
            "input.spec",
            format!("int(1, {})", "1+".repeat(100_000)),
            "more than the limit of 1000 tokens",
        ),
        ("input.spec", "ints(10^12, 0, 1)".to_owned(), "more than the limit of 30000000 values"),
        ("problem.toml", "generated-cases = 999999999".to_owned(), "up to 100000"),
    ] {
        in_shell(sums().file(format!("problems/p/{file}"), content), "ulimit -d 400000 -t 20; $0")
            .exits(2)
            .says(file)
            .says(says);
    }
    let site = sums();
    site.files(
        "problems/p",
        &[("problem.toml", "compare = 'json'"), ("out/1.txt", &"[".repeat(100_000))],
    );
    in_shell(&site, "ulimit -d 400000 -t 20; $0").exits(2).says("recursion limit");
}

#[test]
fn large_cases_pass_through_in_bounded_memory() {
    let site = Site::new();
    site.case("p", "1", "1234567\r\n".repeat(8 << 20), "1234567\n".repeat(8 << 20));
    in_shell(&site, "ulimit -d 40000; $0 -j 1 --time-limit 30 --command cat").exits(0);
}
