//! A problem is judged by the rules of the site that it links to.

use serde_json::json;

use crate::support::{Site, has};

const CODEFORCES: &str = "https://codeforces.com/contest/1/problem/A";
const BOJ: &str = "https://www.acmicpc.net/problem/1000";
const ATCODER: &str = "https://atcoder.jp/contests/abc1/tasks/abc1_a";

/// A root whose problem `p` has this link, one case with this answer, and a script that prints `output`.
fn printing(url: &str, answer: &str, output: &str) -> Site {
    let site = Site::new();
    site.file("problems/p/problem.toml", format!("url = '{url}'\n"))
        .file("problems/p/a.py", format!("print({output:?})"))
        .case("p", "1", "0", answer);
    site
}

fn time_limit(site: &Site, flags: &[&str]) -> u64 {
    site.json(flags).exits(0).solutions()[0]["time_limit_ms"].as_u64().unwrap()
}

#[test]
fn each_site_compares_in_its_own_way() {
    if !has(&["python3"]) {
        return;
    }
    for (url, answer, output, code) in [
        (CODEFORCES, "1 2 3", "1\n2\n\n 3", 0),
        (CODEFORCES, "1 2  \n3", "1 2 3", 0),
        (CODEFORCES, "YES", "yes", 1),
        (CODEFORCES, " *\n***", "*\n***", 1),
        (CODEFORCES, "*\n***\n *", " *\n***\n *", 0),
        (CODEFORCES, "*   *", "* *", 1),
        (CODEFORCES, " *\n***", " * \n***", 0),
        (ATCODER, "1\n2", "1 2", 0),
        (BOJ, "1\n2", "1 2", 0),
        (BOJ, "1 2", " 1 2", 1),
        ("https://open.kattis.com/problems/a", "YES 1", "yes\n1", 0),
        ("https://www.luogu.com.cn/problem/P1", "1 2", "1\n2", 1),
        ("https://notcodeforces.com/contest/1/problem/A", "1 2", "1\n2", 1),
    ] {
        printing(url, answer, output).run(&[]).exits(code);
    }
}

#[test]
fn the_users_settings_win_over_the_sites() {
    if !has(&["python3"]) {
        return;
    }
    let site = printing(CODEFORCES, "1 2\n3 4", "1\n2\n3\n4");
    site.run(&[]).exits(0).says("with the rules of Codeforces");
    assert_eq!(site.json(&[]).problems()[0]["site"], "codeforces");
    site.run(&["--compare", "lines"]).exits(1).says("--compare lines");
    for setting in ["compare = 'lines'", "site = 'none'", "site = 'luogu'", "any-order = true"] {
        site.file("harness.toml", setting).run(&[]).exits(1);
        site.run(&["--compare", "tokens"]).exits(0);
    }
    site.file("harness.toml", "site = 'none'");
    assert!(site.json(&["list"]).problems()[0]["site"].is_null());
    site.file("harness.toml", "site = 'codeforce'").run(&[]).exits(2).says("codeforces");
}

#[test]
fn a_site_adds_to_the_statements_limit_and_not_to_a_flags() {
    if !has(&["python3"]) {
        return;
    }
    let site = printing(BOJ, "1", "1");
    assert_eq!(time_limit(&site, &[]), 5000);
    assert_eq!(time_limit(&site, &["--time-limit", "3s"]), 3000);
    site.file("problems/p/problem.toml", format!("url = '{BOJ}'\ntime-limit = 2"));
    assert_eq!(time_limit(&site, &[]), 8000);
    site.file("other.py", "print(1)");
    assert_eq!(time_limit(&site, &["--solution", "other.py"]), 8000);
    site.file("harness.toml", "site = 'none'");
    assert_eq!(time_limit(&site, &[]), 2000);
}

#[test]
fn the_link_may_come_from_a_readme_or_from_cph() {
    let prob = json!({"name": "A", "url": CODEFORCES, "tests": [{"input": "1", "output": "1"}]});
    let site = Site::repository(&[
        ("cph/A.py", "print(1)"),
        ("cph/.cph/.A.py_0123456789abcdef0123456789abcdef.prob", &prob.to_string()),
    ]);
    for (name, readme) in [
        ("one", format!("[the problem]({BOJ}), and <https://codeforces.com/blog/entry/1>")),
        ("two", format!("{BOJ} is like {CODEFORCES}")),
    ] {
        site.files(
            name,
            &[("a.py", "print(1)"), ("1.in", "1"), ("1.out", "1"), ("README.md", &readme)],
        );
    }
    let problems = site.json(&["list"]).exits(0).problems();
    let sites: Vec<_> = problems.iter().map(|problem| problem["site"].as_str()).collect();
    assert_eq!(sites, [Some("codeforces"), Some("boj"), None]);
}

#[test]
fn atcoder_lifts_limits_of_python_and_of_the_compiler() {
    let site = printing(ATCODER, "5001", "");
    if has(&["python3"]) {
        site.file("problems/p/a.py", "print(len(str(10 ** 5000)))").run(&[]).exits(0);
        site.run(&["bundle", "p"]).exits(0);
    }
    if has(&["g++"]) {
        let source = "#include <cstdio>\n#ifndef ATCODER\n#error\n#endif\n\
                      constexpr int count(int n) { return n ? count(n - 1) + 1 : 0; }\n\
                      int main() { constexpr int n = count(600); printf(\"%d\", n + 4401); }";
        site.file("problems/p/b.cpp", source).run(&["--solution", "b.cpp"]).exits(0);
    }
}

#[test]
fn an_import_is_in_the_folders_language_and_has_the_sites_streams_and_limit() {
    if !has(&["python3"]) {
        return;
    }
    let request = |url: &str| {
        json!({
            "name": "Sum", "url": url, "timeLimit": 4000, "tests": [{"input": "1", "output": "1"}],
            "input": {"type": "regex", "pattern": "sum_.*input[.]txt"},
            "output": {"type": "file", "fileName": "sum_output.txt"},
        })
    };
    let requests = json!([
        request("https://www.facebook.com/codingcompetitions/hacker-cup/2030/round-1/problems/A"),
        request("https://usaco.org/index.php?page=viewproblem2&cpid=1"),
    ]);
    let site = Site::new();
    site.case("old", "1", "1", "1")
        .files(
            "problems/old",
            &[("a.py", ""), ("b.py", ""), ("c.rb", ""), ("gen.rb", ""), ("brute.rb", "")],
        )
        .file("new.json", requests.to_string());
    site.run(&["import", "new.json"]).exits(0);
    for name in ["hacker-cup-2030-round-1-a", "usaco-1"] {
        assert!(site.path(format!("problems/{name}/main.py")).exists());
        site.file(format!("problems/{name}/main.py"), "print(input())");
        assert_eq!(time_limit(&site, &[name]), 4000);
    }
    site.file("harness.toml", "default-language = 'c'")
        .run(&["new", "next"])
        .exits(0)
        .says("main.c");
}
