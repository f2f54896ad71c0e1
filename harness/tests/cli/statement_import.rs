//! A statement as a browser copies it: imported, lying in a folder, or in a source's comment.

use crate::support::{SUM_SH, Site, has};

const COPY: &str = "A. Two Purses\ntime limit per test3 seconds\nmemory limit per test512 megabytes\n\
    Add up the coins in two purses.\n\nInput\nThe only line has a\n and b\n (1≤a,b≤2⋅105\n).\n\n\
    Output\nPrint the sum of both.\n\nExamples\nInputCopy\n1 2\nOutputCopy\n3\nInputCopy\n5 5\nOutputCopy\n10\n";

#[test]
fn a_copied_statement_becomes_a_whole_problem() {
    let site = Site::new();
    site.with_shell("");
    site.pipe(&COPY.replace('\n', "\r\n"), &["import", "-", "--lang", "py"]).exits(0);
    assert_eq!(
        site.read("problems/a-two-purses/problem.toml"),
        "title = \"A. Two Purses\"\ntime-limit = \"3000ms\"\nmemory-limit = \"512MB\"\nsite = \"codeforces\"\n"
    );
    assert_eq!(site.read("problems/a-two-purses/statement.txt"), COPY);
    assert!(site.path("problems/a-two-purses/main.py").exists());

    site.file("problems/a-two-purses/a.sh", SUM_SH);
    let ran = site.json(&["--solution", "a.sh"]).exits(0);
    assert_eq!(ran.case_verdicts(), ["sample-1 AC", "sample-2 AC"]);
    site.run(&["infer", "a-two-purses"]).exits(0).says("2*10^5");
    site.pipe(COPY, &["import", "-"]).exits(0).says("nothing new");
}

#[test]
fn a_statement_is_added_to_a_problem_and_overwrites_nothing() {
    let site = Site::with_sums();
    site.file("problems/p/problem.toml", "title = \"Purses\"\n").file("copy.txt", COPY);
    site.run(&["import", "copy.txt", "--name", "p"]).exits(0).says("time-limit = \"3000ms\"");
    assert_eq!(site.json(&[]).exits(0).case_verdicts(), ["1 AC", "2 AC", "sample-1 AC"]);

    site.file("problems/p/statement.txt", "Mine.\n");
    site.run(&["import", "copy.txt", "--name", "p"]).exits(0).says("statement.txt differs");
    assert_eq!(site.read("problems/p/statement.txt"), "Mine.\n");
    assert_eq!(site.read("problems/p/problem.toml"), "title = \"Purses\"\n");
}

#[test]
fn a_saved_page_is_named_after_its_own_address() {
    let site = Site::new();
    site.file(
        "page.htm",
        "<!-- saved from url=(0034)https://www.acmicpc.net/problem/12 -->\n<html><body>\
         <a href=\"https://www.acmicpc.net/problem/13\">13</a><h2>예제 입력 1</h2><pre>1 2</pre>\
         <h2>예제 출력 1</h2><pre>3</pre></body></html>",
    );
    site.run(&["import", "page.htm"]).exits(0);
    assert!(site.path("problems/boj-12/statement.html").exists());
    assert_eq!(site.read("problems/boj-12/out/sample-1.txt"), "3\n");
}

#[test]
fn the_samples_of_an_interactive_statement_are_no_cases() {
    let site = Site::new();
    let text = COPY.replace("Add up", "This is an interactive problem. Add up");
    site.pipe(&text, &["import", "-", "--name", "p"]).exits(0);
    assert!(site.read("problems/p/problem.toml").contains("skip = "));
    assert!(!site.path("problems/p/in").exists());
}

#[test]
fn what_is_no_statement_is_refused() {
    let site = Site::new();
    site.file("notes.txt", "Buy some milk.").file("a.py", "print(1)  # Output");
    site.run(&["import", "notes.txt"]).exits(2).says("cannot import notes.txt: it has no samples");
    site.run(&["import", "a.py"]).exits(2).says("no statement in an opening comment");
    site.pipe("", &["import", "-"]).exits(2).says("standard input: it is empty");
    site.pipe("Input: 1\nOutput: 2\n", &["import", "-"]).exits(2).says("add --name");
    assert_eq!(site.path("problems").read_dir().unwrap().count(), 0);
}

#[test]
#[cfg_attr(target_os = "macos", ignore = "it would read the real clipboard")]
fn the_clipboard_is_read_with_the_desktops_tool() {
    let site = Site::new();
    site.file("copy.txt", COPY).script("bin/wl-paste", "cat copy.txt");
    let import = "PATH=$PWD/bin:$PATH WAYLAND_DISPLAY=w SSH_CONNECTION= \"$0\" import --clipboard";
    site.shell(&format!("SSH_TTY=t {import}")).exits(2).says("harness import -");
    site.shell(&format!("SSH_TTY= {import}")).exits(0).says("a-two-purses: added");
}

#[test]
fn a_statement_in_the_folder_gives_cases_and_only_raises_the_default_limits() {
    let site = Site::repository(&[("p/a.sh", SUM_SH), ("p/statement.txt", COPY)]);
    assert_eq!(site.json(&[]).exits(0).case_verdicts(), ["example-1 AC", "example-2 AC"]);
    site.run(&[]).says("512 MB from statement.txt").never_says("warning");
    site.file("p/problem.toml", "time-limit = 1\nmemory-limit = 256");
    site.run(&[]).exits(0).never_says("from statement.txt");

    let lower = COPY.replace("3 seconds", "0.5 seconds").replace("512", "64");
    site.file("p/problem.toml", "").file("p/statement.txt", lower);
    site.run(&[]).exits(0).never_says("from statement.txt");
}

#[test]
fn a_statement_is_read_from_a_sources_opening_comment() {
    if !has(&["python3"]) {
        return;
    }
    let code = "print(sum(map(int, input().split())))\n";
    let in_lines: String = COPY.lines().map(|line| format!("# {line}\n")).collect();
    for comment in [in_lines, format!("import sys\n\"\"\"\n{COPY}\"\"\"\n")] {
        let site = Site::new();
        site.with_shell("time-factor = 30").file("problems/p/a.py", format!("{comment}{code}"));
        assert_eq!(site.json(&[]).exits(0).case_verdicts(), ["example-1 AC", "example-2 AC"]);
        site.case("p", "1", "2 2", "4");
        assert_eq!(site.json(&[]).exits(0).case_verdicts(), ["1 AC"]);
        site.run(&["infer", "p"]).exits(0).says("2*10^5");

        site.run(&["import", "problems/p/a.py"]).exits(0);
        assert_eq!(site.read("problems/a-two-purses/statement.txt"), COPY);
        site.run(&["a-two-purses"]).exits(0);
    }
}
