//! Finds the row of the language table for a file of a Kattis package. The format has its own
//! *codes* for languages, such as `python3` and `cppgmp`, and a few extensions of its own.
//!
//! A *row* is the harness's own entry for one language, such as `python` or `cpp`.

use std::path::Path;
use std::sync::Arc;

use harness_base::text::read_small_file;
use harness_model::Language;

use crate::packages::versions::python_2;
use crate::root::Root;

/// The name of the row that serves one of the format's codes. Most codes are a row's name already.
pub fn row_name_for(code: &str) -> &str {
    match code {
        "python3" | "python3numpy" => "python",
        "cgmp" => "c",
        "cppgmp" => "cpp",
        "javaalgs4" => "java",
        other => other,
    }
}

/// The language of a source, or the reason why it has none that can be run. `chosen_code` is the
/// language that `submissions.yaml` names for it, which wins over its extension.
pub fn language_of(
    root: &Root,
    path: &Path,
    chosen_code: Option<&str>,
) -> Result<Arc<Language>, String> {
    let languages = &root.config.languages;
    let Some(code) = chosen_code.or_else(|| code_by_special_extension(path)) else {
        let language = languages.of(path).cloned();
        return language.ok_or_else(|| "no language has its extension".to_owned());
    };

    // A row that the user has named after the code wins over the one that usually serves it.
    if let Some(row) = languages.named(code).or(languages.named(row_name_for(code))) {
        let is_capital_c = path.extension().is_some_and(|extension| extension == "C");
        return Ok(if is_capital_c { with_c_extension(row) } else { row.clone() });
    }
    if code == "python2" {
        let language = languages.named("python").and_then(|python| python_2(python));
        return language.ok_or_else(|| "Python 2 is not installed".to_owned());
    }
    Err(format!("the harness has no row for `{code}`"))
}

/// The language's code, for a file whose extension means something else to the format than to the
/// language table.
fn code_by_special_extension(path: &Path) -> Option<&'static str> {
    match path.extension()?.to_str()? {
        "C" => Some("cpp"),
        "py3" => Some("python3"),
        "py2" => Some("python2"),
        "py" if has_python_2_shebang(path) => Some("python2"),
        _ => None,
    }
}

fn has_python_2_shebang(path: &Path) -> bool {
    let text = read_small_file(path).unwrap_or_default();
    let first_line = text.lines().next().unwrap_or_default();
    first_line.starts_with("#!") && first_line.contains("python2")
}

/// A copy of the row that also takes `.C` files, which are C++ in this format. The extension is
/// added as `c`, because a row's extensions are kept in lower case and match in any letter case.
fn with_c_extension(row: &Language) -> Arc<Language> {
    let mut language = row.clone();
    language.extensions.push("c".to_owned());
    Arc::new(language)
}
