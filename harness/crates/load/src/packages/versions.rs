//! Adapts a language's *row*, which says how it is built and run, to the standard or the runtime
//! that a package names for a source.

use std::process::Command;
use std::sync::{Arc, LazyLock};

use harness_model::Language;

/// The commands that run Python 2, in order of preference.
const PYTHON_2_RUNTIMES: [&str; 2] = ["python2", "pypy2"];

/// A copy of the language, with the standard or the runtime that a tag such as `cpp14`, `c99` or
/// `pypy3` names. Any other tag changes nothing.
pub fn with_version(language: &Arc<Language>, tag: &str) -> Arc<Language> {
    let mut language = Language::clone(language);
    let family_length = tag.find(|c: char| !c.is_alphabetic()).unwrap_or(tag.len());
    let (family, version) = tag.split_at(family_length);
    match family {
        "cpp" if !version.is_empty() => set_standard(&mut language, &format!("gnu++{version}")),
        "c" if !version.is_empty() => set_standard(&mut language, &format!("gnu{version}")),
        "pypy" if language.name == "python" && language.run[0] == "python3" => {
            language.run[0] = "pypy3".to_owned();
        }
        _ => {}
    }
    Arc::new(language)
}

/// Replaces the value of each `-std=` flag of the compile command.
fn set_standard(language: &mut Language, standard: &str) {
    for word in &mut language.compile {
        if word.starts_with("-std=") {
            *word = format!("-std={standard}");
        }
    }
}

/// The row of Python, changed to run PyPy, or `None` if PyPy is not installed.
pub fn pypy(python: &Arc<Language>) -> Option<Arc<Language>> {
    static IS_INSTALLED: LazyLock<bool> = LazyLock::new(|| is_installed("pypy3"));
    if *IS_INSTALLED { Some(with_version(python, "pypy3")) } else { None }
}

/// The row of Python, changed to run Python 2, or `None` if Python 2 is not installed.
pub fn python_2(python: &Language) -> Option<Arc<Language>> {
    static RUNTIME: LazyLock<Option<&str>> =
        LazyLock::new(|| PYTHON_2_RUNTIMES.into_iter().find(|tool| is_installed(tool)));
    let runtime = (*RUNTIME)?;
    Some(Arc::new(Language {
        // The row's compile command is a syntax check that is written in Python 3.
        compile: Vec::new(),
        run: vec![runtime.to_owned(), "{source}".to_owned()],
        run_is_self_contained: false,
        ..python.clone()
    }))
}

/// Whether `TOOL --version` succeeds. Searching `PATH` would not do, because a version manager puts
/// a shim there even for what it has not installed.
fn is_installed(tool: &str) -> bool {
    let output = Command::new(tool).arg("--version").output();
    output.is_ok_and(|output| output.status.success())
}
