//! Finds and removes the `package` and `import` statements of a Java source.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Result, bail};
use harness_base::text::{Syntax, display_path, tokens};

use crate::bundle::edits::Edits;

/// The tokens of the name of the source's package with a final `.`, such as `a . b .` for
/// `package a.b;`.
pub fn package_of(text: &str) -> Option<Vec<&str>> {
    let words = tokens(text, Syntax::C);
    let name = words.strip_prefix(&["package"])?.iter().take_while(|&&word| word != ";");
    Some(name.copied().chain(["."]).collect())
}

/// Returns a file's text without its `package` and `import` statements, and without any mention
/// of the `packages` that are bundled. Its imports of other packages are added to `imports`.
/// Unless the file is the solution's own, which `is_main` tells, its classes lose their `public`.
pub fn without_header(
    path: &Path,
    text: &str,
    packages: &[Vec<&str>],
    is_main: bool,
    imports: &mut BTreeSet<String>,
) -> Result<String> {
    let (words, mut edits, mut depth) = (tokens(text, Syntax::C), Edits::new(text), 0);
    let package_at = |at: usize| {
        packages.iter().filter(|package| words[at..].starts_with(package)).map(Vec::len).max()
    };
    for (at, &word) in words.iter().enumerate() {
        depth += i32::from(word == "{") - i32::from(word == "}");
        match word {
            "package" | "import" if depth == 0 => {
                let end = words[at..]
                    .iter()
                    .position(|&word| word == ";")
                    .map_or(at, |length| at + length);
                let statement = &words[at..=end];
                let start = (at + 1 + usize::from(statement.get(1) == Some(&"static"))).min(end);
                let line =
                    format!("{} {}", words[at..start].join(" "), words[start..=end].concat());
                match package_at(start) {
                    // Java cannot import from a class that is in no package.
                    Some(length) if word == "import" && end - start > length + 1 => {
                        bail!(
                            "{} has `{line}`; write the class's name before its members instead",
                            display_path(path)
                        )
                    }
                    None if word == "import" => _ = imports.insert(line),
                    _ => {}
                }
                edits.replace(statement, "");
            }
            // Only one class of a file may be public.
            "public" if depth == 0 && !is_main => edits.replace(&[word], ""),
            _ if at > 0
                && words[at - 1] != "."
                && let Some(length) = package_at(at) =>
            {
                let is_class =
                    words.get(at + length).is_some_and(|next| next.starts_with(char::is_uppercase));
                edits.replace(if is_class { &words[at..at + length] } else { &[] }, "");
            }
            _ => {}
        }
    }
    Ok(edits.apply())
}
