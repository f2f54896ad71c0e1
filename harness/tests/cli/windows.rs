//! What is particular to Windows.

use std::fs::{self, File};
use std::os::windows::fs::OpenOptionsExt;
use std::path::PathBuf;

use walkdir::WalkDir;

use crate::import::{companion, zip};
use crate::portable::{ODD_FOLDER, PLENTY, c, sum};
use crate::support::{ACTOR, Ran, Running, Site, has, names, skip};

/// A problem with one case and a right solution in C, with a cache of its own.
fn with_sum() -> Site {
    let site = Site::with_own_cache();
    site.case("p", "1", "1 2\n", "3\n").file("problems/p/a.c", sum());
    site
}

#[test]
fn a_crash_is_named_and_a_missing_dll_is_not_the_solutions_fault() {
    let site = Site::new();
    site.case("p", "1", "segfault", "").case("p", "2", "abort", "");
    // In hexadecimal these exit codes are C0000094, C00000FD and C0000135, which are named below.
    site.case("p", "3", "exit=3221225620", "").case("p", "4", "exit=3221225725", "");
    site.case("p", "5", "exit=3221225781", "");
    let ran = site
        .act(&[PLENTY])
        .says("killed by STATUS_ACCESS_VIOLATION (invalid memory access)")
        .says("STATUS_INTEGER_DIVIDE_BY_ZERO (integer division by zero")
        .says("STATUS_STACK_OVERFLOW (stack overflow)")
        .says("look for endless recursion")
        .says("could not be started: killed by STATUS_DLL_NOT_FOUND");
    assert_eq!(ran.case_verdicts(), ["1 RE", "2 RE", "3 RE", "4 RE", "5 JE"]);
}

#[test]
fn the_lack_of_confinement_is_said() {
    let site = Site::new();
    site.case("p", "1", "say=4", "4");
    let ran = site.act(&[PLENTY]).exits(0);
    assert!(ran.standing_warning.contains("there is no confinement on Windows"));
    assert_eq!(site.act(&[PLENTY, "--no-sandbox"]).exits(0).standing_warning, "");
}

#[test]
fn paths_may_be_typed_with_backslashes_and_in_any_case() {
    let site = Site::new();
    site.case(ODD_FOLDER, "1", "say=4", "4").case("other", "1", "", "");
    fs::create_dir(site.path("my tools")).unwrap();
    fs::copy(&*ACTOR, site.path(r"my tools\actor.exe")).unwrap();
    let name = ODD_FOLDER.replace('/', r"\");
    let command = r#"--command="my tools\actor""#;
    let whole = site.path("PROBLEMS").join(&name).display().to_string();
    for filter in [&name, &format!(r".\problems\{name}\"), &whole] {
        assert_eq!(names(&site.json(&[filter, command, PLENTY]).exits(0).problems()), [ODD_FOLDER]);
    }
    let arguments = ["list", "--format=json"];
    site.file("harness.toml", "");
    let inside = site.run_in(&format!("PROBLEMS/{}", ODD_FOLDER.to_lowercase()), &arguments);
    assert_eq!(names(&inside.problems()), [ODD_FOLDER]);

    site.case(ODD_FOLDER, "1", "say=5", "4");
    site.run(&[&name, command, PLENTY])
        .exits(1)
        .says(&format!("harness \"{ODD_FOLDER}\" --case 1"));
    site.run(&["new", r"boj\1000"]).exits(0).says("judge it with: harness boj/1000");
}

#[test]
fn a_folder_in_another_case_is_not_taken_for_the_problems_folder() {
    let site = Site::new();
    fs::remove_dir(site.path("problems")).unwrap();
    site.files("Problems/p", &[("1.in", "1"), ("1.out", "1"), ("a.py", "print(1)")]);
    assert_eq!(names(&site.json(&["list"]).problems()), ["Problems/p"]);
}

#[test]
fn a_name_that_windows_forbids_is_refused_or_avoided() {
    let site = Site::new();
    site.run(&["new", "boj/con"])
        .exits(2)
        .says("`con` cannot be a name on Windows, because CON is a device");
    site.run(&["new", "why?"]).exits(2).says("it has `?`");
    for entry in ["aux.in", "1.in:hidden"] {
        zip(&site, &[("1.in", "1"), ("1.out", "1"), (entry, "2")]);
        site.run(&["import", "My Tests.zip"])
            .exits(2)
            .says(&format!("`{entry}` cannot be a name on Windows"));
    }
    assert!(fs::read_dir(site.path("problems")).unwrap().next().is_none());

    let titled = companion("", &[("1", "1")]).replace(r#"합 \"A\" <b>"#, "Nul");
    site.file("p.json", titled).run(&["import", "p.json"]).exits(0).says("problems/nul-2/");
    site.run(&["nul-2", "--report", "nul.json"]).exits(2).says("NUL is a device");
}

#[test]
fn a_batch_file_can_be_a_compiler_and_its_arguments_stay_text() {
    let site = Site::new();
    let row = r"[languages.text]
        extensions = ['text']
        compile = 'tools\compile {source} {binary}'
        run = '{binary} say=4'";
    site.file("harness.toml", row)
        .file("tools/compile.cmd", format!("@copy \"{}\" %2\r\n", *ACTOR));
    site.case("a & b", "1", "", "4").file("problems/a & b/a.text", "x");
    site.run(&[PLENTY]).exits(0);
    site.case("%OS%", "1", "", "4").file("problems/%OS%/a.text", "x");
    site.run(&["%OS%"]).exits(2).says("a batch file cannot be given");
}

#[test]
fn python_is_found_through_the_launcher_and_the_stores_stub_is_passed_over() {
    if !has(&["python3"]) {
        return;
    }
    let site = Site::with_own_cache();
    site.case("p", "1", "", "4").file("problems/p/a.py", "print(4)");
    site.files("store", &[("python.exe", ""), ("python3.exe", "")]);
    let run = || Ran::of(site.command().env("PATH", site.path("store")).arg(PLENTY));
    run().exits(2).says("the `python` that opens the Store is not one");

    // Like the launcher, this passes its arguments on.
    site.file("store/py.bat", format!("@\"{}\" %*\r\n", which::which("python").unwrap().display()));
    run().exits(0);
}

/// The programs in the cache.
fn built_programs(site: &Site) -> Vec<PathBuf> {
    let files = WalkDir::new(site.cache()).into_iter().map(|file| file.unwrap().into_path());
    files.filter(|file| file.ends_with("program.exe")).collect()
}

#[test]
fn a_cache_entry_that_another_program_holds_is_done_without() {
    if !has(&["gcc"]) {
        return;
    }
    let site = with_sum();
    site.run(&[PLENTY]).exits(0);
    let [program] = &built_programs(&site)[..] else { panic!("one program was built") };
    let held = File::options().read(true).share_mode(0).open(program).unwrap();
    site.run(&[PLENTY]).exits(0);
    drop(held);
    site.run(&[PLENTY]).exits(0);
    site.run(&["doctor", "--clear-cache"]).exits(0);
    assert_eq!(built_programs(&site), Vec::<PathBuf>::new());
}

#[test]
fn a_file_that_a_scanner_holds_for_a_moment_is_waited_for() {
    let site = Site::new();
    let started = site.path("started").display().to_string();
    let go = site.path("go").display().to_string();
    site.case("p", "1", format!("litter pid={started} await={go} say=4"), "4")
        .case("p", "2", "files", "0");
    let mut harness =
        Running::start(&site, site.command().args([PLENTY, "-j1", "--command", &ACTOR]));
    site.await_word("started");
    let mut files = WalkDir::new(site.temp()).into_iter().map(|file| file.unwrap().into_path());
    let litter = files.find(|file| file.ends_with("litter")).unwrap();
    let held = File::options().read(true).share_mode(0).open(litter).unwrap();
    site.file("go", "x");
    std::thread::sleep(std::time::Duration::from_millis(150));
    drop(held);
    assert_eq!(harness.wait(), 0, "{}", harness.printed());
}

#[test]
fn a_bundle_reaches_the_clipboard_in_unicode() {
    if std::env::var_os("HARNESS_TEST_CLIPBOARD").is_none() {
        skip("it would overwrite the clipboard; HARNESS_TEST_CLIPBOARD allows that");
        return;
    }
    let site = with_sum();
    site.file("problems/p/a.c", c("/* 불 끄기 */ puts(\"3\");"));
    let mut harness =
        Running::start(&site, site.command().args(["bundle", "p", "--copy", "--time-factor=60"]));
    assert_eq!(harness.wait(), 0, "{}", harness.printed());
    assert!(clipboard_win::get_clipboard_string().unwrap().contains("불 끄기"));
}
