//! Keeps the harness's own part out of what a solution is blamed for.

use harness_base::text::{Syntax, non_tokens};
use harness_model::{Call, ElementType, Signature};

use super::classes::{api_methods, class_of, is_hidden_function};
use super::driver::{DRIVER_MARK, DriverFiles, PastedSource};
use super::outline::{fold_name, is_word};

/// What the compilers say of a name that they do not know.
const UNKNOWN_NAME: [&str; 11] = [
    "not been declared",
    "not declared",
    "not name a type",
    "unknown type",
    "symbol:",
    "undefined:",
    "nresolved",
    "cannot find",
    "could not be found",
    "Cannot find name",
    "no required module",
];
/// Words of the libraries that LeetCode has installed beside each language's own.
const LIBRARIES: [(&str, &str); 5] = [
    (
        "Go's `gods`",
        "gods redblacktree treemap treeset priorityqueue binaryheap arraystack linkedliststack arrayqueue linkedlistqueue doublylinkedlist avltree hashset",
    ),
    ("C's `uthash`", "UT_hash_handle"),
    ("Rust's `rand`", "rand"),
    ("Rust's `itertools`", "itertools"),
    ("Rust's `regex`", "regex"),
];

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| is_word(word))
}

/// Why the source cannot be run, if it needs something of LeetCode's that no driver has.
pub fn unknown_api(source: &PastedSource<'_>, syntax: Syntax) -> Option<String> {
    let tokens = source.tokens;
    if let Some(class) =
        source.passed_classes().find(|it| it.has_methods && source.defines(it.name))
    {
        return Some(format!(
            "it defines `{}` itself, so the harness cannot make one; remove that definition",
            class.name
        ));
    }
    for parameter in source.target.signatures().flat_map(|signature| &signature.parameters) {
        let Some((kind, known)) =
            parameter.value_type.object().and_then(|kind| Some((kind, api_methods(kind)?)))
        else {
            continue;
        };
        let mut used = tokens.array_windows().filter(|[owner, dot, _, bracket]| {
            *owner == parameter.name && *dot == "." && *bracket == "("
        });
        if let Some([_, _, method, _]) =
            used.find(|[_, _, method, _]| !known.contains(&&*fold_name(method)))
        {
            return Some(format!("the API `{}.{method}` is not supported", class_of(kind).name));
        }
    }
    // A template's comment announces a hidden function as "the name API".
    let comments = non_tokens(source.text, syntax).into_iter().filter(|it| it.contains("API"));
    let announced = comments.flat_map(|comment| {
        let words = Vec::from_iter(words(comment));
        Vec::from_iter(
            words.array_windows().filter(|[_, next]| *next == "API").map(|[name, _]| *name),
        )
    });
    let is_called = |name: &&str| {
        let mut uses = tokens
            .array_windows()
            .filter(|[_, word, next]| word == name && *next == "(")
            .peekable();
        uses.peek().is_some()
            && uses.all(|[before, ..]| {
                !matches!(*before, "def" | "fn" | "fun" | "func" | "function" | "int" | ".")
            })
    };
    let name = announced.filter(|name| !is_hidden_function(name)).find(is_called)?;
    Some(format!("the API `{name}` is not supported"))
}

/// What is not supported, if that is why a compiler said this. `file_name` is the source's.
pub fn unsupported_in(said: &str, call: &Call, file_name: &str) -> Option<String> {
    let errors = || said.lines().filter(|line| line.contains("error"));
    if let Some((_, why)) = errors()
        .filter(|line| line.starts_with("error"))
        .find_map(|line| line.split_once(DRIVER_MARK))
    {
        return Some(why.to_owned());
    }
    let Call::Known(target) = call else { return None };
    let is_unknown = |name: &str| {
        let mut complaints =
            said.lines().filter(|line| UNKNOWN_NAME.iter().any(|it| line.contains(it)));
        // A suggestion or a folder's name is not what the compiler missed.
        complaints.any(|line| {
            words(
                line.split("did you mean")
                    .next()
                    .unwrap_or(line)
                    .rsplit(file_name)
                    .next()
                    .unwrap_or(line),
            )
            .any(|word| word == name)
        })
    };
    let mut names =
        target.signatures().flat_map(Signature::types).filter_map(|it| match &it.element {
            ElementType::Other(name) => {
                Some(name.as_str()).filter(|it| it.starts_with(char::is_uppercase))
            }
            ElementType::Object(kind) => Some(class_of(*kind).name),
            _ => None,
        });
    if let Some(name) = names.find(|name| is_unknown(name)) {
        return Some(format!("the type `{name}` is not supported"));
    }
    let is_its = |library: &str| match library.split('\'').next() {
        Some("Go") => file_name.ends_with(".go"),
        Some("Rust") => file_name.ends_with(".rs"),
        _ => true,
    };
    if let Some((library, _)) = LIBRARIES
        .iter()
        .find(|(library, words)| is_its(library) && words.split(' ').any(is_unknown))
    {
        return Some(format!(
            "it uses {library}, a library that LeetCode has and the harness does not"
        ));
    }
    let stem = file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem);
    let is_of_the_source =
        said.contains(stem) || said.contains("Solution.") || said.contains("undefined reference");
    let error = errors().next().filter(|_| !is_of_the_source)?;
    Some(format!("the driver cannot call it: {}", error[error.find("error")?..].trim()))
}

/// A compiler's words, without those that are about the driver's files.
pub fn in_users_terms(said: &str, driver: &DriverFiles) -> String {
    let is_drivers = |line: &str| {
        let is_include =
            line.starts_with("In file included from ") || line.trim_start().starts_with("from ");
        is_include && driver.files.iter().any(|(name, _)| line.contains(&format!("{name}:")))
    };
    let (mut text, mut is_after_preamble) = (String::new(), false);
    for line in said.split_inclusive('\n').filter(|line| !is_drivers(line)) {
        let quoted = line.strip_prefix(driver.preamble).filter(|_| !driver.preamble.is_empty());
        // The line after a quoted one points at a column of it.
        let pointer =
            line.strip_prefix(&" ".repeat(driver.preamble.len())).filter(|_| is_after_preamble);
        text += quoted.or(pointer).unwrap_or(line);
        is_after_preamble = quoted.is_some();
    }
    text
}
