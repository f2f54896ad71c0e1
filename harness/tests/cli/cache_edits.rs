//! The cache changes only the time. Random edits are made to a root, and after each the results
//! must be those of a run with an empty cache.
//!
//! `HARNESS_TEST_EDITS` and `HARNESS_TEST_SEED` choose a longer or a different series.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::Path;
use std::time::{Duration, SystemTime};

use crate::support::{Ran, Site, has};
use crate::system::{set_mode, symlink};

/// A file that the test may edit.
struct Slot {
    /// The problem whose results depend on the file.
    problem: &'static str,
    path: &'static str,
    /// The file's content, in which `@` stands for a digit and `ROOT` for the root's path. A
    /// problem passes while the digit is 0 in every file that it uses.
    text: &'static str,
    /// Whether the file starts out absent and, once it exists, is found before another one.
    is_shadow: bool,
}

const fn file(problem: &'static str, path: &'static str, text: &'static str) -> Slot {
    Slot { problem, path, text, is_shadow: false }
}

const fn shadow(problem: &'static str, path: &'static str, text: &'static str) -> Slot {
    Slot { problem, path, text, is_shadow: true }
}

/// For each problem, the files that its results depend on, in as many ways as possible.
#[rustfmt::skip]
const SLOTS: &[Slot] = &[
    file("c", "problems/c/a.c", "#include <stdio.h>\n#include \"n.h\"\n#include <e.h>\nint main() { printf(\"%d\", @ + N + E + FLAG + TOOL); }"),
    file("c", "../second/n.h", "#include \"deep/m.h\"\n#define N (@ + M)"),
    file("c", "../second/deep/m.h", "#define M @"),
    shadow("c", "../first/n.h", "#define N @"),
    shadow("c", "problems/c/n.h", "#define N @"),
    file("c", "harness.toml", "time-limit = 60\n[languages.c]\ncompile = './tools/gcc -DFLAG=@ -IROOT/../first -IROOT/../second {source} -o {binary}'"),
    file("c", "tools/gcc", "#!/bin/sh\nexec gcc -DTOOL=@ $*"),
    file("c", "../CPATH", "ROOT/../cpath@"),
    file("c", "problems/c/out/1.txt", "@"),
    file("rust", "problems/rust/a.rs", "mod m { pub mod n; } fn main() { println!(\"{}\", @ + m::n::N + include!(\"../../../rust.txt\")) }"),
    file("rust", "problems/rust/m/n.rs", "pub const N: u8 = @;"),
    shadow("rust", "problems/rust/m/n/mod.rs", "pub const N: u8 = @;"),
    file("rust", "../rust.txt", "@"),
    file("cargo", "solutions/src/bin/cargo.rs", "fn main() { println!(\"{}\", @ + solutions::N + env!(\"B\").parse::<u8>().unwrap()) }"),
    file("cargo", "solutions/src/lib.rs", "mod m; pub const N: u8 = @ + m::M;"),
    file("cargo", "solutions/src/m.rs", "pub const M: u8 = @;"),
    file("cargo", "solutions/build.rs", "fn main() { println!(\"cargo:rustc-env=B=@\\ncargo:rerun-if-changed=build.rs\") }"),
    file("python", "problems/python/a.py", "import sys\nsys.path.append('ROOT/../python')\nimport n\nprint(@ + n.N + int(input()))"),
    file("python", "../python/n.py", "from deep import m\nN = @ + m.M"),
    file("python", "../python/deep/m.py", "M = @ + int(open('ROOT/../python/data').read())"),
    file("python", "../python/data", "@"),
    shadow("python", "problems/python/n.py", "N = @"),
    shadow("python", "../python/n/__init__.py", "N = @"),
    file("python", "problems/python/in/1.txt", "@"),
    file("node", "problems/node/a.js", "console.log(@ + require('n') + require('../../../m'))"),
    file("node", "../node_modules/n/index.js", "module.exports = @"),
    shadow("node", "problems/node/node_modules/n.js", "module.exports = @"),
    file("node", "../m.json", "@"),
    shadow("node", "../m.js", "module.exports = @"),
    file("helpers", "problems/helpers/brute.py", "from lib import b\nprint(@ + b.N)"),
    file("helpers", "problems/helpers/lib/b.py", "N = @"),
    file("helpers", "problems/helpers/singlegen.py", "from lib import g\nprint(@ + g.N)"),
    file("helpers", "problems/helpers/lib/g.py", "N = @"),
    file("helpers", "problems/helpers/checker.py", "import sys\nfrom lib import c\nwords = [open(f).read().strip() for f in sys.argv[2:]]\nsys.exit(int(words[0] != words[1] or @ + c.N > 0))"),
    file("helpers", "problems/helpers/lib/c.py", "N = @"),
    file("java", "problems/java/A.java", "class A { public static void main(String[] a) { System.out.println(@); } }"),
    file("go", "problems/go/a.go", "package main\nimport \"os\"\nfunc main() { os.Stdout.WriteString(\"@\") }"),
];

/// A way to change a file.
#[derive(Clone, Copy, Debug)]
enum Edit {
    Write,
    /// The file keeps its size and its time of modification.
    WriteKeepingTime,
    /// A file that was modified long ago is renamed over it.
    MoveOlderFileIn,
    /// It becomes a symbolic link to a file that was modified long ago.
    LinkToOlderFile,
    Delete,
}

const WAYS_TO_SAVE: [Edit; 4] =
    [Edit::Write, Edit::WriteKeepingTime, Edit::MoveOlderFileIn, Edit::LinkToOlderFile];

/// How many of the latest edits a failure lists.
const EDITS_SHOWN: usize = 20;

/// A seeded source of random numbers.
struct Random(u64);

impl Random {
    /// The next number, which is in `0..bound`.
    fn below(&mut self, bound: usize) -> usize {
        self.0 = xxhash_rust::xxh3::xxh3_64(&self.0.to_le_bytes());
        (self.0 % bound as u64) as usize
    }
}

/// Changes a slot's file, so that it has `digit` for each `@` unless it is deleted. `step` names
/// the spare file that some edits need.
fn apply(site: &Site, slot: &Slot, edit: Edit, digit: usize, step: usize) {
    let path = site.path(slot.path);
    let text =
        slot.text.replace('@', &digit.to_string()).replace("ROOT", site.root.to_str().unwrap());
    let write = |path: &Path, modified: Option<SystemTime>| {
        site.file(path, &text);
        set_mode(path, 0o755);
        if let Some(modified) = modified {
            File::open(path).unwrap().set_modified(modified).unwrap();
        }
    };
    let long_ago = Some(SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000));
    let spare = site.path(format!("../spare/{step}"));
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    match edit {
        Edit::Write => write(&path, None),
        Edit::WriteKeepingTime => {
            let modified = path.metadata().and_then(|old| old.modified()).ok();
            write(&path, modified);
        }
        Edit::MoveOlderFileIn => {
            write(&spare, long_ago);
            fs::rename(&spare, &path).unwrap();
        }
        Edit::LinkToOlderFile => {
            write(&spare, long_ago);
            _ = fs::remove_file(&path);
            symlink(&spare, &path);
        }
        Edit::Delete => _ = fs::remove_file(&path),
    }
}

/// A root in which every problem passes.
fn lay_out() -> Site {
    let site = Site::with_own_cache();
    for problem in ["c", "rust", "cargo", "python", "node", "java", "go"] {
        site.case(problem, "1", "0", "0");
    }
    site.file("Cargo.toml", "[workspace]\nmembers = ['solutions']\nresolver = '2'")
        .file("solutions/Cargo.toml", "[package]\nname = 'solutions'\nversion = '0.1.0'")
        .file("problems/helpers/in/1.txt", "0")
        .file("problems/helpers/a.py", "print(input())");
    for digit in 0..3 {
        site.file(format!("../cpath{digit}/e.h"), format!("#define E {digit}"));
    }
    for slot in SLOTS.iter().filter(|slot| !slot.is_shadow) {
        apply(&site, slot, Edit::Write, 0, 0);
    }
    site
}

/// Runs one problem, with everything that is kept between runs in the folder `kept`.
fn run(site: &Site, problem: &str, kept: &str, flags: &[&str]) -> Ran {
    Ran::of(
        site.command()
            .env("HARNESS_CACHE_DIR", site.path(kept).join("cache"))
            .env("CARGO_TARGET_DIR", site.path(kept).join("target"))
            .env("CPATH", fs::read_to_string(site.path("../CPATH")).unwrap_or_default())
            .args([problem, "--format=json", "--time-limit=60"])
            .args(flags),
    )
}

/// What a run must report, whatever is in the cache.
#[derive(Debug, PartialEq)]
struct Outcome {
    exit_code: i32,
    verdicts: Vec<String>,
    /// Each case's verdict or, for a wrong answer, its message and its diff.
    cases: Vec<String>,
}

fn outcome(ran: &Ran) -> Outcome {
    let cases = ran.cases().into_iter().map(|case| match case["verdict"].as_str() {
        Some("WA") => format!("{} {}", case["message"], case["details"]["diff"]),
        _ => case["verdict"].to_string(),
    });
    Outcome { exit_code: ran.code, verdicts: ran.verdicts(), cases: cases.collect() }
}

/// The number in an environment variable, or `default` if that is not set.
fn setting(variable: &str, default: usize) -> usize {
    match std::env::var(variable) {
        Ok(number) => number.parse().unwrap(),
        Err(_) => default,
    }
}

#[test]
fn after_any_edit_the_results_are_those_of_an_empty_cache() {
    if !has(&["gcc", "python3", "node", "javac", "go"]) {
        return;
    }
    let edits = setting("HARNESS_TEST_EDITS", 60);
    let seed = setting("HARNESS_TEST_SEED", 14939);
    let site = lay_out();
    let mut random = Random(seed as u64);
    // The indices of the slots that differ from how they began, the oldest edit first.
    let mut spoilt = Vec::new();
    let mut history = Vec::new();
    // The kinds of result that came up. A series that lacks one of them proves too little.
    let mut seen = BTreeSet::new();
    let mut cached_problems = BTreeSet::new();
    for step in 0..edits {
        // Only a pass can be reused, so earlier edits are often undone.
        let undoes = random.below(spoilt.len() + 1) > 0;
        let index = if undoes { spoilt[0] } else { random.below(SLOTS.len()) };
        let slot = &SLOTS[index];
        // Before a problem's first edit, the cache gets a pass that could go stale.
        if cached_problems.insert(slot.problem) {
            run(&site, slot.problem, "../kept", &[]).exits(0);
        }
        let deletes = if undoes { slot.is_shadow } else { random.below(6) == 0 };
        let edit =
            if deletes { Edit::Delete } else { WAYS_TO_SAVE[random.below(WAYS_TO_SAVE.len())] };
        let digit = if undoes { 0 } else { 1 + random.below(2) };
        spoilt.retain(|&other| other != index);
        if !undoes {
            spoilt.push(index);
        }
        apply(&site, slot, edit, digit, step);
        history.push(format!("{edit:?} {} with {digit}", slot.path));
        // The harness always reads a file again if it has only just changed. That would hide other
        // faults, so half of the edits are left to age.
        let pause_ms = [0, 70][random.below(2)];
        std::thread::sleep(Duration::from_millis(pause_ms));

        // Either kind of run may be the first to meet the edit.
        let mut flag_sets: [&[&str]; 2] = [&[], &["--changed"]];
        flag_sets.rotate_left(random.below(2));
        let mut cached_runs = Vec::new();
        for flags in flag_sets {
            cached_runs.push(run(&site, slot.problem, "../kept", flags));
        }
        let expected = outcome(&run(&site, slot.problem, "../empty", &[]));
        _ = fs::remove_dir_all(site.path("../empty"));
        for (ran, flags) in cached_runs.iter().zip(flag_sets) {
            let recent = &history[history.len().saturating_sub(EDITS_SHOWN)..];
            assert_eq!(outcome(ran), expected, "{flags:?}, edit {step}, seed {seed}: {recent:#?}");
            let is_reused = ran.reused().contains(&true);
            seen.insert(if is_reused { "reused".to_owned() } else { format!("exit {}", ran.code) });
        }
    }
    assert!(["reused", "exit 0", "exit 1"].iter().all(|kind| seen.contains(*kind)), "{seen:?}");
}
