//! Python's bundles: the modules that go in, and the lines that do not.

use std::fs;

use crate::bundling::problem;
use crate::support::{Ran, Site, has};

/// Runs the file `bundle.py` as a judge would: near the top of the disk, with `n` as its input.
const JUDGE: &str = "import io, sys
sys.stdin = io.StringIO(sys.argv[1])
exec(compile(open('bundle.py', 'rb').read(), 'Main.py', 'exec'), {'__name__': '__main__', '__file__': '/judge/Main.py'})";

/// What the bundle of `p` prints for this input, once the folder `library` has gone.
#[track_caller]
fn output_on_judge(site: &Site, flags: &[&str], input: &str) -> String {
    site.run(&[&["bundle", "p", "-o", "bundle.py"], flags].concat()).exits(0);
    let library = site.path("library");
    let moved = site.path("moved");
    fs::create_dir_all(&library).unwrap();
    fs::rename(&library, &moved).unwrap();
    let python = if cfg!(windows) { "python" } else { "python3" };
    let ran = Ran::of(site.command_of(python).args(["-I", "-c", JUDGE, input])).exits(0);
    fs::rename(&moved, &library).unwrap();
    ran.stdout.trim().to_owned()
}

/// A problem whose one case has the input 1 and the answer 3, beside a library with `triple.py`.
fn problem_with_library(script: &str) -> Site {
    let site = problem(&[("a.py", script)]);
    site.case("p", "1", "1", "3").file("library/triple.py", "def triple(n): return 3 * n");
    site
}

#[test]
fn a_module_is_found_however_the_path_is_extended() {
    if !has(&["python3"]) {
        return;
    }
    for lines in [
        "sys.path.append(str(Path(__file__).resolve().parents[2] / 'library'))",
        "ROOT = Path(__file__).parents[2]\nFOLDER = os.path.join(ROOT, 'lib' + 'rary')\nsys.path[:0] = [FOLDER]",
        "import site\nsite.addsitedir(os.path.dirname(__file__) + '/../../library')",
        "top = Path(__file__)\nwhile not (top / 'library').is_dir():\n    top = top.parent\nsys.path += [str(top / 'library')]",
        "def extend():\n    root = Path(__file__).parents[2]\n    sys.path.append(f'{root}/library')\nextend()",
        "import paths",
    ] {
        // The one case never imports the module.
        let site = problem_with_library(&format!(
            "import os, sys\nfrom pathlib import Path\n{lines}\nn = int(input())\n\
             if n > 1:\n    from triple import triple\n    print(triple(n))\nelse:\n    print(3)"
        ));
        let paths = "import pathlib, sys\nROOT = pathlib.Path(__file__).parents[2]\nsys.path.append(str(ROOT / 'library'))";
        site.file("problems/p/paths.py", paths)
            .file("problems/p/problem.toml", "[roles]\n'paths.py' = 'library'");
        assert_eq!(output_on_judge(&site, &[], "5"), "15", "{lines}");
        assert_eq!(output_on_judge(&site, &["--no-judge"], "5"), "15", "{lines}");
    }
}

#[test]
fn a_library_outside_the_root_goes_in_and_its_path_does_not() {
    if !has(&["python3", "pypy3"]) {
        return;
    }
    let site = problem(&[]);
    let library = site.temp().join("far-away");
    site.file(library.join("three.py"), "V = 3");
    let script = format!(
        "import sys\nFAR = {library:?}\nsys.path.append(FAR)\nimport three\nprint(three.V)"
    );
    site.file("problems/p/a.py", script);
    site.run(&["bundle"]).exits(0).says("V = 3").never_says("far-away");

    site.file("problems/p/a.py", "import three\nprint(three.V)");
    let row = format!("run = 'pypy3 {{source}}'\nenv = ['PYTHONPATH={}']", library.display());
    site.file("harness.toml", format!("time-factor = 30\n[languages.python]\n{row}"));
    site.run(&["bundle"]).exits(0).says("V = 3");
}

#[test]
fn a_computed_name_and_a_package_that_extends_its_own_path_are_followed() {
    if !has(&["python3"]) {
        return;
    }
    let package = "import os\n__path__.append(os.path.join(os.path.dirname(__file__), 'inner'))";
    let site = problem(&[
        ("a.py", "import importlib\nprint(importlib.import_module('li' + 'b.v').V)"),
        ("lib/__init__.py", package),
        ("lib/inner/v.py", "V = 3"),
    ]);
    assert_eq!(output_on_judge(&site, &[], ""), "3");
}

#[test]
fn a_module_that_an_import_hook_finds_goes_in() {
    if !has(&["python3"]) {
        return;
    }
    let site = problem_with_library("");
    let script = format!(
        "import importlib.util as util, sys\nclass Hook:\n    def find_spec(name, *_):\n        \
         if name == 'triple':\n            return util.spec_from_file_location(name, {:?})\n\
         sys.meta_path.append(Hook)\nfrom triple import triple\nprint(triple(int(input())))",
        site.path("library/triple.py")
    );
    site.file("problems/p/a.py", script);
    assert_eq!(output_on_judge(&site, &[], "5"), "15");
}

#[test]
fn a_syntax_error_is_not_taken_for_a_missing_module() {
    if !has(&["python3"]) {
        return;
    }
    let site = problem(&[("a.py", "import sys\nsys.path.append('a')\nimport triple\nprint(3")]);
    site.run(&["bundle", "--no-judge"]).exits(1).says("SyntaxError");
}

#[test]
fn a_standard_module_is_not_replaced_by_one_that_python_finds_later() {
    if !has(&["python3"]) {
        return;
    }
    let site = problem_with_library(
        "import os, sys\nsys.path.append(os.path.dirname(__file__) + '/../../library')\n\
         if input() == '1':\n    print(3)\nelse:\n    import fractions\n    print(fractions.Fraction(2, 4))",
    );
    site.file("library/fractions.py", "Fraction = max");
    assert_eq!(output_on_judge(&site, &[], "2"), "1/2");
}

#[test]
fn only_local_itself_leaves_a_module_out() {
    if !has(&["python3"]) {
        return;
    }
    let script = "import os\nLOCAL = 'LOCAL' in os.environ\nLOCAL_LIMIT = 1\nn = int(input())\n\
        if LOCAL:\n    if n:\n        from lib import debug\n\
        elif n > LOCAL_LIMIT:\n    from lib import large\n    print(large.V)\nelse:\n    print(3)\n\
        if not LOCAL:\n    pass\nelse:\n    import lib.debug";
    let site = problem_with_library(script);
    site.files("problems/p/lib", &[("debug.py", "SECRET = 1"), ("large.py", "V = 7")]);
    assert_eq!(output_on_judge(&site, &[], "2"), "7");
    assert!(!site.read("bundle.py").contains("SECRET"));
}

#[test]
fn a_module_in_a_folder_that_no_run_added_is_an_error() {
    if !has(&["python3"]) {
        return;
    }
    let site = problem_with_library(
        "import os, sys\nif input() != '1':\n    \
         sys.path.append(os.path.dirname(__file__) + '/../../library')\n    import triple\nprint(3)",
    );
    assert_eq!(site.run(&["bundle"]).exits(2).says("it may import `triple`").stdout, "");
    site.case("p", "2", "2", "3");
    assert_eq!(output_on_judge(&site, &[], "2"), "3");
}

#[test]
fn a_script_that_goes_up_from_its_file_for_another_reason_runs_on_the_judge() {
    if !has(&["python3"]) {
        return;
    }
    let script = "from pathlib import Path\nLOG = Path(__file__).resolve().parents[2] / 'log'\nprint(len(LOG.name))";
    assert_eq!(output_on_judge(&problem(&[("a.py", script)]), &[], ""), "3");
}

#[test]
fn each_file_keeps_its_own_encoding() {
    if !has(&["python3"]) {
        return;
    }
    // Each has the Cyrillic letter U+0416, in its own way.
    let script =
        b"#!/usr/bin/env python3\n# coding: cp1251\n\"\"\"Doc.\"\"\"\nfrom lib import koi, utf\n\
        print(['\xc6', koi.V, utf.V].count('\\u0416') if __doc__ == 'Doc.' else 0)";
    let site = problem(&[("lib/utf.py", "V = '\u{416}'")]);
    site.file("problems/p/a.py", script)
        .file("problems/p/lib/koi.py", b"# coding: koi8-r\nV = '\xf6'");
    assert_eq!(output_on_judge(&site, &[], ""), "3");
}

#[test]
fn a_pasted_class_brings_its_modules() {
    if !has(&["python3"]) {
        return;
    }
    let class = "import sys\nsys.path.append(LIBRARY)\n\
        class Solution:\n    def scale(self, n: int) -> int:\n        if n == 1:\n            return 3\n        \
        from triple import triple\n        return triple(n)";
    let site = problem_with_library("");
    site.file("problems/p/a.py", class.replace("LIBRARY", &format!("{:?}", site.path("library"))));
    site.run(&["bundle"]).exits(0).says("return 3 * n").never_says("harness_driver");
    site.run(&["bundle", "--no-judge"]).exits(0).says("return 3 * n");
}
