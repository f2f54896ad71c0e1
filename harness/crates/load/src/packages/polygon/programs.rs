//! Reads a program of a Polygon package. Every checker, generator or solution is an element with a
//! child such as `<source path="files/check.cpp" type="cpp.g++17"/>`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use harness_model::{Helper, Language, Source};
use roxmltree::Node;

use super::xml::{child, elements_at};
use crate::packages::ProblemDraft;
use crate::packages::versions::{pypy, python_2, with_version};

/// A checker, a generator or another program that `problem.xml` lists.
pub struct Program {
    /// The name of its file.
    pub name: String,
    pub path: PathBuf,
    /// `None` if the file is in no known language.
    pub source: Option<Source>,
}

/// Reads the program that an element stands for. It is an error if its file is missing. If the
/// runtime that its type asks for is not installed, it gets the usual one, with a warning.
pub fn read_program(draft: &mut ProblemDraft<'_>, element: Node<'_, '_>) -> Result<Program> {
    let relative_path =
        source_attribute(element, "path").context("a program has no <source path>")?;
    let path = draft.problem.folder.join(relative_path);
    ensure!(path.is_file(), "{relative_path} is missing");

    let name = relative_path.rsplit('/').next().unwrap_or(relative_path).to_owned();
    let Some(mut file) = draft.root.source_if_supported(&path) else {
        return Ok(Program { name, path, source: None });
    };
    // The package keeps its headers, such as `testlib.h`, in `files`.
    file.includes.insert(0, draft.problem.folder.join("files"));

    let source_type = source_attribute(element, "type").unwrap_or_default();
    match language_for_type(&file.language, source_type) {
        Ok(language) => file.language = language,
        Err(NotInstalled { runtime }) => {
            let usual_runtime = &file.language.run[0];
            draft.warnings.push(format!(
                "{name} is for {runtime}, which is not installed, so it is run by {usual_runtime}"
            ));
        }
    }
    Ok(Program { name, path, source: Some(Source::File(file)) })
}

/// An attribute of the element's `<source>`.
fn source_attribute<'a>(element: Node<'a, '_>, name: &str) -> Option<&'a str> {
    child(element, "source")?.attribute(name)
}

struct NotInstalled {
    runtime: &'static str,
}

/// The language with the standard or the runtime that a source's type names, such as
/// `cpp.gcc13-64-winlibs-g++20` or `python.pypy3`. Any other type leaves it as it is.
fn language_for_type(
    language: &Arc<Language>,
    source_type: &str,
) -> Result<Arc<Language>, NotInstalled> {
    match source_type.split_once('.') {
        Some(("cpp", compiler)) if language.name == "cpp" => match cpp_standard_of(compiler) {
            Some(year) => Ok(with_version(language, &format!("cpp{year}"))),
            None => Ok(language.clone()),
        },
        Some(("python", "2" | "pypy2")) if language.name == "python" => {
            python_2(language).ok_or(NotInstalled { runtime: "Python 2" })
        }
        Some(("python", runtime)) if runtime.starts_with("pypy3") => {
            pypy(language).ok_or(NotInstalled { runtime: "PyPy" })
        }
        _ => Ok(language.clone()),
    }
}

/// The year of the C++ standard that a compiler's name implies, such as `17` for `g++17`.
fn cpp_standard_of(compiler: &str) -> Option<&str> {
    if let Some((_, year)) = compiler.rsplit_once("++")
        && year.len() == 2
    {
        return Some(year);
    }
    // Microsoft's compiler has no `++NN` in its name. Its 2017 release is taken as C++17.
    if compiler.starts_with("ms2017") { Some("17") } else { None }
}

/// The generator that a test's command begins with: `gen 5 10` runs the `<executable>` whose source
/// has the stem `gen`. Returns `None` if the package has no such source in a known language.
pub fn find_generator(
    draft: &mut ProblemDraft<'_>,
    problem_xml: Node<'_, '_>,
    command_name: &str,
) -> Result<Option<Helper>> {
    for executable in elements_at(problem_xml, &["files", "executables", "executable"]) {
        let Some(path) = source_attribute(executable, "path") else {
            continue;
        };
        let has_the_name = Path::new(path).file_stem().is_some_and(|stem| stem == command_name);
        if has_the_name && draft.problem.folder.join(path).is_file() {
            let Program { name, source, .. } = read_program(draft, executable)?;
            return Ok(source.map(|source| Helper { name, source }));
        }
    }
    Ok(None)
}
