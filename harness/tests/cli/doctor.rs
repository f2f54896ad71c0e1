//! What `doctor` finds out by trying each language's template.

use crate::support::{Site, has};

#[test]
fn a_language_is_ok_only_if_its_template_passes() {
    if !has(&["gcc", "python3"]) {
        return;
    }
    let site = Site::new();
    for (rows, finding) in [
        ("[languages.c]\nflags = '-include absent.h'", "its template does not compile:"),
        ("[languages.c]\nrun = 'false {binary}'", "its template gets RE:"),
        ("[languages.c]\nrun = 'echo {binary}'", "its template gets WA:"),
    ] {
        site.file("harness.toml", rows);
        site.run(&["doctor"]).exits(0).says("--  c  ").says(finding).says("ok  python");
    }
    site.with_shell("");
    let report = site.run(&["doctor"]).exits(0);
    report.says("ok  c  ").says("no program was tried, because it has no built-in template");
}
