//! `harness submit`, with a script in the place of the user's tool.

use crate::support::{SUM_SH, Site};

/// A link that would be mangled if it were split, given to a shell or searched for placeholders.
const URL: &str = "https://example.com/a b;$(x){file}";

/// A solved problem, and a submit command that writes its first argument and the source to `sent`.
fn contest() -> Site {
    let site = Site::with_sums();
    site.with_shell("submit-command = 'tools/send --to={url} {file}'")
        .file("problems/p/problem.toml", format!("url = '{URL}'"));
    site.script(
        "tools/send",
        &format!("{{ echo \"$1\"; cat \"$2\"; }} > {}", site.path("sent").display()),
    );
    site
}

#[test]
fn the_bundle_and_the_link_reach_the_command_as_words() {
    let site = contest();
    site.run_in("problems/p", &["submit"]).exits(0);
    assert!(site.read("sent").starts_with(&format!("--to={URL}\n{SUM_SH}\n")));
    site.script("tools/send", "exit 7").run(&["submit", "p"]).exits(2).says("tools/send` failed");
}

#[test]
fn nothing_is_sent_unless_every_case_passed() {
    for (file, text, code, says) in [
        ("problems/p/out/2.txt", "5", 1, "expected `5`, got `4`"),
        ("problems/p/in/3.txt", "1 1", 2, "no answer for problems/p/in/3.txt"),
        ("problems/p/problem.toml", "url = 'x'\nskip = 'later'", 2, "cannot be judged: later"),
        ("problems/p/problem.toml", "", 2, "has no link for `{url}`"),
        ("harness.toml", "submit-command = 'oj submit {link}'", 2, "unknown placeholder `{link}`"),
    ] {
        let site = contest();
        site.file(file, text).run(&["submit"]).exits(code).says(says);
        assert!(!site.path("sent").exists());
    }
    let site = contest();
    site.files("problems/q", &[("a.sh", SUM_SH), ("problem.toml", "url = 'x'")])
        .run(&["submit", "q"])
        .exits(2)
        .says("no cases");
    site.with_shell("").run(&["submit", "p"]).exits(2).says("submit-command =");
}
