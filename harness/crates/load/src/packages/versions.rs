//! The version of a language that a package names for a source.

use std::process::Command;
use std::sync::{Arc, LazyLock};

use harness_model::Language;

const PYTHON_2: [&str; 2] = ["python2", "pypy2"];

/// The language with the standard or the runtime that a tag such as `cpp14`, `c99` or `pypy3`
/// names.
pub fn pinned(language: &Arc<Language>, tag: &str) -> Arc<Language> {
    let mut language = Language::clone(language);
    let year = tag.trim_start_matches(char::is_alphabetic);
    match &tag[..tag.len() - year.len()] {
        family @ ("cpp" | "c") if !year.is_empty() => {
            let standard = format!("-std=gnu{}{year}", if family == "cpp" { "++" } else { "" });
            language
                .compile
                .iter_mut()
                .filter(|word| word.starts_with("-std="))
                .for_each(|word| word.clone_from(&standard));
        }
        "pypy" if language.name == "python" && language.run[0] == "python3" => {
            language.run[0] = "pypy3".to_owned()
        }
        _ => {}
    }
    Arc::new(language)
}

/// A version manager has a shim on `PATH` even for what it has not installed, so the tool is asked.
fn is_installed(tool: &str) -> bool {
    Command::new(tool).arg("--version").output().is_ok_and(|ran| ran.status.success())
}

/// The row of Python, changed to run PyPy, if that is installed.
pub fn pypy(python: &Arc<Language>) -> Option<Arc<Language>> {
    static IS_INSTALLED: LazyLock<bool> = LazyLock::new(|| is_installed("pypy3"));
    IS_INSTALLED.then(|| pinned(python, "pypy3"))
}

/// The row of Python, changed to run Python 2, if that is installed.
pub fn python_2(python: &Language) -> Option<Arc<Language>> {
    static RUNTIME: LazyLock<Option<&str>> =
        LazyLock::new(|| PYTHON_2.into_iter().find(|tool| is_installed(tool)));
    let runtime = (*RUNTIME)?;
    // The row's syntax check is written in Python 3.
    let (compile, run) = (Vec::new(), vec![runtime.to_owned(), "{source}".to_owned()]);
    Some(Arc::new(Language { compile, run, run_is_self_contained: false, ..python.clone() }))
}
