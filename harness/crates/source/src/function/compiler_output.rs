//! Reads what a compiler said about a source and its driver, so that the solution is not blamed for
//! the harness's own part.

use harness_model::{Call, CallTarget, ElementType, Signature};

use super::classes::class_of;
use super::driver::{DRIVER_MARK, DriverFiles};
use crate::outline::spelling::words_in;

/// What the compilers, and Python, say of a name that they do not know.
const UNKNOWN_NAME_PHRASES: [&str; 12] = [
    "not been declared",
    "undeclared identifier",
    "not declared",
    "not name a type",
    "unknown type",
    "symbol:",
    "undefined:",
    // This matches both `unresolved` and `Unresolved`.
    "nresolved",
    "cannot find",
    "could not be found",
    "Cannot find name",
    "is not defined",
];

/// If a build failed because the harness does not support something, says what that is. Returns
/// `None` if the errors are the source's own.
///
/// `said` is the compiler's output, and `file_name` is the name of the user's source.
pub fn reason_if_unsupported(said: &str, call: &Call, file_name: &str) -> Option<String> {
    if let Some(why) = drivers_own_error(said) {
        return Some(why.to_owned());
    }
    let Call::Known(target) = call else { return None };
    let is_unknown = |name: &str| reports_unknown_name(said, name, file_name);

    if let Some(name) = class_names_in(target).into_iter().find(|name| is_unknown(name)) {
        return Some(format!("the type `{name}` is not supported"));
    }
    if is_about_the_source(said, file_name) {
        return None;
    }
    let first_error = said.lines().find_map(|line| Some(&line[line.find("error")?..]))?;
    Some(format!("the driver cannot call it: {}", first_error.trim()))
}

/// The message of an error that a driver has made the compiler give, such as for a type that it
/// cannot read.
fn drivers_own_error(said: &str) -> Option<&str> {
    let mut errors = said.lines().filter(|line| line.starts_with("error"));
    let (_, message) = errors.find_map(|line| line.split_once(DRIVER_MARK))?;
    Some(message)
}

/// The names of the classes in the target's signatures, whether the harness knows them or not.
fn class_names_in(target: &CallTarget) -> Vec<&str> {
    let mut names = Vec::new();
    for declared in target.signatures().flat_map(Signature::types) {
        match &declared.element {
            ElementType::Other(name) if name.starts_with(char::is_uppercase) => {
                names.push(name.as_str());
            }
            ElementType::Object(kind) => names.push(class_of(*kind).name),
            _ => {}
        }
    }
    names
}

/// Whether the compiler said that it does not know this name.
pub fn reports_unknown_name(said: &str, name: &str, file_name: &str) -> bool {
    for line in said.lines() {
        if !UNKNOWN_NAME_PHRASES.iter().any(|phrase| line.contains(phrase)) {
            continue;
        }
        // The name is looked for only after the source's path and before any "did you mean", since a
        // folder or a suggestion may have the same name. Python writes that with a capital letter.
        let before_suggestion = line.split("id you mean").next().unwrap_or(line);
        let after_path = before_suggestion.rsplit(file_name).next().unwrap_or(line);
        if words_in(after_path).any(|word| word == name) {
            return true;
        }
    }
    false
}

/// Whether the compiler names the source or its copy, or the linker cannot find a function.
fn is_about_the_source(said: &str, file_name: &str) -> bool {
    let stem = match file_name.rsplit_once('.') {
        Some((stem, _extension)) => stem,
        None => file_name,
    };
    // The copy is `Solution.java` or the like if the source's own name would not do.
    let names_source = said.contains(stem) || said.contains("Solution.");
    // The second is how the linker of macOS says it.
    names_source || said.contains("undefined reference") || said.contains("Undefined symbols")
}

/// A compiler's output without the traces of the driver: the lines that say which of the driver's
/// files included the source, and the preamble before the source's first line.
pub fn in_users_terms(said: &str, driver: &DriverFiles) -> String {
    let preamble = driver.preamble;
    let preamble_as_spaces = " ".repeat(preamble.len());
    let mut text = String::new();
    let mut follows_first_line = false;
    for line in said.split_inclusive('\n') {
        if is_include_trace_of(driver, line) {
            continue;
        }
        let quotes_first_line = !preamble.is_empty() && line.starts_with(preamble);
        // The line after a quoted one points at a column of it, so it must be shortened alike.
        let points_at_first_line = follows_first_line && line.starts_with(&preamble_as_spaces);
        if quotes_first_line || points_at_first_line {
            text += &line[preamble.len()..];
        } else {
            text += line;
        }
        follows_first_line = quotes_first_line;
    }
    text
}

/// Whether this is a line such as `In file included from main.cpp:3:`, about a file of the driver.
fn is_include_trace_of(driver: &DriverFiles, line: &str) -> bool {
    let is_trace =
        line.starts_with("In file included from ") || line.trim_start().starts_with("from ");
    is_trace && driver.files.iter().any(|file| line.contains(&format!("{}:", file.name)))
}
