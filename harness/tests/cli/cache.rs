//! What is built again, and how the cache is kept within its limit. `cache_edits` covers edits.

use std::fs;

use crate::support::{INTERRUPTED, Ran, Running, SUM, SUM_SH, Site, eventually, has};

/// Settings of a language whose compiler does not say what it reads.
const PLAIN: &str = "compile = './compiler {source} {binary}'";
/// Settings of a language whose compiler is declared to read only the source.
const SELF_CONTAINED: &str = "compile = './compiler {source} {binary}'\nself-contained = true";

/// The length of a fingerprint in hexadecimal. The cache's other files have shorter names.
const FINGERPRINT_DIGITS: usize = 32;

/// The names of the cache's entries and notes.
fn stored(site: &Site) -> Vec<String> {
    fs::read_dir(site.cache())
        .unwrap()
        .map(|item| item.unwrap().file_name().into_string().unwrap())
        .filter(|name| name.len() >= FINGERPRINT_DIGITS)
        .collect()
}

/// A root in which `.copy` is a language, with the settings in `row`. Its compiler copies the
/// source, runs the shell command `then`, and logs the source's path in the file `calls`.
fn with_compiler(settings: &str, row: &str, then: &str) -> Site {
    let site = Site::with_own_cache();
    let log = site.path("calls");
    site.file(
        "harness.toml",
        format!("{settings}\n[languages.copy]\nextensions = ['copy']\nrun = '{{binary}}'\n{row}"),
    )
    .script(
        "compiler",
        &format!("[ $1 = --version ] && exit\ncp $1 $2; {then}\necho $1 >> {log:?}"),
    )
    .file("calls", "");
    site
}

/// Runs `doctor` where it finds no tool but `sh`, so that it builds no templates into the cache.
fn doctor(site: &Site) -> Ran {
    site.script(".bin/sh", "exec /bin/sh \"$@\"");
    Ran::of(site.command().env("PATH", site.path(".bin")).arg("doctor"))
}

/// How many times the compiler of [`with_compiler`] has run.
fn builds(site: &Site) -> usize {
    site.read("calls").lines().count()
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_custom_compilers_build_is_reused_only_if_it_is_known_what_it_reads() {
    let reports = "compile = './compiler {source} {binary} {deps}'";
    for (row, then, expected_builds) in
        [(PLAIN, "", 2), (SELF_CONTAINED, "", 1), (reports, "echo \"x: $1\" > $3", 1)]
    {
        let site = with_compiler("", row, then);
        site.case("p", "1", "1 2", "3").script("problems/p/a.copy", SUM_SH).run(&[]).exits(0);
        let is_reused = site.json(&["--changed"]).exits(0).reused()[0];
        assert_eq!(builds(&site), expected_builds, "{row}");
        // Nothing can tell which files a program in a language of the user's own opens.
        assert_eq!(is_reused, row == SELF_CONTAINED, "{row}");
        let report = doctor(&site).stdout;
        assert_eq!(report.contains("again on every run"), !is_reused);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_file_that_is_saved_during_a_build_is_not_taken_for_what_was_built() {
    // The compiler appends the file `end` to the binary, reports that it read it, and changes it.
    let save = "cat $(dirname $1)/end >> $2; echo \"x: $1 $(dirname $1)/end\" > $3; echo 'echo 4' > $(dirname $1)/end";
    let site = with_compiler("", "compile = './compiler {source} {binary} {deps}'", save);
    site.case("p", "1", "", "3")
        .script("problems/p/a.copy", "true")
        .file("problems/p/end", "echo 3");
    site.run(&[]).exits(0);
    site.run(&["--changed"]).exits(1).says("got `4`");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn an_entry_with_other_content_of_the_same_length_is_not_trusted() {
    let site = with_compiler("", SELF_CONTAINED, "");
    site.case("p", "1", "", "3").script("problems/p/a.copy", "echo 3").run(&[]).exits(0);
    for name in stored(&site) {
        // An entry is a folder. A note is a file, and is left as it is.
        let Ok(files) = fs::read_dir(site.cache().join(name)) else {
            continue;
        };
        for file in files {
            let path = file.unwrap().path();
            let text = fs::read_to_string(&path).unwrap();
            fs::write(&path, text.replace("echo 3", "echo 4")).unwrap();
        }
    }
    site.run(&[]).exits(0);
    assert_eq!(builds(&site), 2);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn what_was_unused_for_longest_is_pruned() {
    let site = with_compiler("cache-limit = '2560KB'", SELF_CONTAINED, "");
    // Each build takes 1 MB, so the cache has room for two of the three.
    for name in ["a", "b", "c"] {
        let padding = format!("echo 3 #{}", name.repeat(1 << 20));
        site.case(name, "1", "", "3").script(&format!("problems/{name}/x.copy"), &padding);
    }
    let mut counts = Vec::new();
    for problem in ["a", "b", "a", "c", "a", "c", "b"] {
        site.run(&[problem]).exits(0);
        counts.push(builds(&site));
    }
    assert_eq!(counts, [1, 2, 2, 3, 3, 3, 4]);
    doctor(&site).says("used, of a limit of 2.5 MB");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn nothing_is_removed_while_another_harness_uses_the_cache() {
    let site = with_compiler("cache-limit = '1KB'\ntime-limit = 60", SELF_CONTAINED, "");
    let waits = format!("until [ -e {:?} ]; do sleep 0.02; done; echo 3", site.path("go"));
    site.case("slow", "1", "", "3")
        .case("slow", "2", "", "3")
        .script("problems/slow/x.copy", &waits);
    site.case("quick", "1", "", "3").script("problems/quick/x.copy", "echo 3");
    fs::create_dir_all(site.cache()).unwrap();
    fs::write(site.cache().join("mine.txt"), "").unwrap();

    let mut slow = Running::start(&site, site.command().args(["slow", "-j", "1"]));
    eventually(|| builds(&site) == 1);
    site.run(&["quick"]).exits(0);
    site.run(&["doctor", "--clear-cache"]).exits(2).says("another harness is using");
    assert!(!stored(&site).is_empty());
    site.file("go", "");
    assert_eq!(slow.wait(), 0, "{}", slow.printed());
    assert!(stored(&site).is_empty());
    assert!(site.cache().join("mine.txt").exists());
}

#[test]
fn the_cache_can_be_cleared() {
    let site = Site::with_own_cache();
    site.case("p", "1", "1 2", "3").file("problems/p/a.rs", SUM).run(&[]).exits(0);
    assert!(!stored(&site).is_empty());
    site.run(&["doctor", "--clear-cache"]).exits(0).says("removed ");
    assert!(stored(&site).is_empty());
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_script_that_may_load_unseen_code_is_never_reused() {
    if !has(&["python3", "node"]) {
        return;
    }
    let site = Site::with_own_cache();
    let files = [
        ("a.py", "print(3)"),
        ("b.py", "import subprocess\nprint(3)"),
        ("c.mjs", "import fs from 'node:fs'; console.log(3)"),
        ("d.mjs", "import n from './lib/n.mjs'; console.log(n)"),
        ("e.sh", "echo 3"),
        ("f.py", "import os\nos.system('echo 3')"),
        ("lib/n.mjs", "export default 3"),
    ];
    site.with_shell("time-limit = 60").case("p", "1", "", "3").files("problems/p", &files);
    site.run(&[]).exits(0);
    let reused = site.json(&["--changed"]).exits(0).reused();
    assert_eq!(reused, [true, false, true, false, false, false]);
    doctor(&site).says("again on every run");
}

#[test]
fn each_way_for_a_script_to_read_a_file_is_seen() {
    if !has(&["python3", "node"]) {
        return;
    }
    let site = Site::with_own_cache();
    let data = site.path("data");
    let flag = site.path("flag");
    for (name, source) in [
        ("a.py", format!("import os\nos.write(1, os.read(os.open({data:?}, os.O_RDONLY), 9))")),
        ("b.py", format!("import pathlib\nprint(pathlib.Path({data:?}).read_text())")),
        ("c.js", format!("require('fs').promises.readFile({data:?}, 'utf8').then(console.log)")),
        ("d.js", format!("require('fs').createReadStream({data:?}).pipe(process.stdout)")),
        ("e.py", format!("import os\nprint(3 + os.path.exists({flag:?}))")),
        ("f.js", format!("console.log(3 + require('fs').existsSync({flag:?}))")),
    ] {
        site.file(format!("problems/p/{name}"), source);
    }
    site.file("harness.toml", "time-limit = 60").case("p", "1", "", "3").file("data", "3");
    site.run(&[]).exits(0);
    assert!(site.json(&["--changed"]).cases().iter().all(|case| case["cached"] == true));
    let ran = site.file("data", "4").file("flag", "").json(&["--changed"]);
    assert_eq!(ran.case_verdicts(), ["1 WA"; 6]);
}

#[test]
fn a_compiled_program_that_opens_a_file_is_run_again() {
    let site = Site::with_own_cache();
    let reads = |path: String| {
        format!("fn main() {{ print!(\"{{}}\", std::fs::read_to_string({path}).unwrap()) }}")
    };
    site.file("Cargo.toml", "[package]\nname = 'solutions'\nversion = '0.1.0'")
        .file("src/bin/p.rs", reads("concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/data\")".into()))
        .case("p", "1", "", "3")
        .file("problems/q/brute.rs", reads(format!("{:?}", site.path("data"))))
        .files("problems/q", &[("in/1.txt", "1 2"), ("a.rs", SUM)]);
    site.file("data", "3").run(&[]).exits(0);
    assert_eq!(site.file("data", "4").json(&["--changed"]).verdicts(), ["p WA", "a.rs WA"]);
}

#[test]
fn a_reference_that_works_out_a_files_path_answers_again() {
    let site = Site::with_own_cache();
    let reads = "fn main() { let path = std::env::var(\"TABLE\").unwrap();
        print!(\"{}\", std::fs::read_to_string(path).unwrap()) }";
    let row = format!("[languages.rust]\nenv = ['TABLE={}']", site.path("table").display());
    site.file("harness.toml", row)
        .files("problems/p", &[("in/1.txt", "1 2"), ("brute.rs", reads), ("a.rs", SUM)]);
    site.file("table", "3").run(&[]).exits(0);
    assert_eq!(site.file("table", "4").json(&[]).verdicts(), ["a.rs WA"]);
}

#[test]
fn watching_follows_a_module_of_a_script_that_is_never_reused() {
    if !has(&["node"]) {
        return;
    }
    let site = Site::with_own_cache();
    site.case("p", "1", "", "1")
        .file("problems/p/a.mjs", "import n from '../../../n.mjs'; console.log(n)")
        .file("../n.mjs", "export default 1");
    let harness = Running::start(&site, site.command().args(["--watch", "--time-limit=60"]));
    eventually(|| harness.printed().contains("watching"));
    site.file("../n.mjs", "export default 2");
    eventually(|| harness.printed().contains("got `2`"));
}

#[test]
fn watching_follows_the_same_dependencies() {
    if !has(&["gcc"]) {
        return;
    }
    let site = Site::with_own_cache();
    let source = "#include <stdio.h>\n#include \"../../../lib/n.hh\"\nint main() { puts(N); }";
    site.case("4913", "1", "", "1")
        .file("problems/4913/a.c", source)
        .file("../lib/n.hh", "#define N \"1\"");
    let mut harness = Running::start(&site, site.command().args(["--watch", "--time-limit=60"]));
    // Waits until a run has printed `sign` and the harness is watching again.
    let await_run = |sign: &str| {
        eventually(|| {
            harness.printed().split_once(sign).is_some_and(|(_, rest)| rest.contains("watching"))
        })
    };
    await_run("1 problem passed");
    site.file("../lib/n.hh", "#define N \"2\"");
    await_run("got `2`");
    site.file("problems/4913/a.c", source.replace("(N)", "(\"3\")"));
    await_run("got `3`");
    harness.interrupt();
    assert_eq!(harness.wait(), INTERRUPTED);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_failure_stands_when_another_harness_uses_the_same_build_meanwhile() {
    let site = with_compiler("time-limit = 60", SELF_CONTAINED, "");
    let started = site.path("started");
    let go = site.path("go");
    let waits = format!(
        "read word && echo 1 > {started:?} && until [ -e {go:?} ]; do sleep 0.02; done; echo 3"
    );
    site.case("p", "quick", "", "3")
        .case("p", "slow", "wait\n", "4")
        .script("problems/p/a.copy", &waits);
    let mut slow = Running::start(&site, site.command().args(["--case=slow", "--no-sandbox"]));
    site.await_word("started");
    site.run(&["--case=quick"]).exits(0);
    site.file("go", "");
    assert_eq!(slow.wait(), 1, "{}", slow.printed());
    assert_eq!(builds(&site), 1, "{}", slow.printed());
}
