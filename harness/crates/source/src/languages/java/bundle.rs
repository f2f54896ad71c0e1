//! Java: the classes of every file follow the solution's own, in no package.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Result, bail};
use harness_base::text::{Syntax, display_path, tokens};
use harness_model::SourceFile;

use crate::bundle::edits::Edits;
use crate::bundle::read;

pub fn bundle(file: &SourceFile, text: &str) -> Result<String> {
    let mut sources = vec![(file.path.as_path(), text.to_owned())];
    for path in file.companions.iter().filter(|path| path.extension() == file.path.extension()) {
        sources.push((path, read(path)?));
    }
    let packages: Vec<Vec<&str>> =
        sources.iter().filter_map(|(_, text)| package_of(text)).collect();
    if sources.len() == 1 && packages.is_empty() {
        return Ok(text.to_owned());
    }
    let (mut imports, mut classes) = (BTreeSet::new(), Vec::new());
    for (index, (path, text)) in sources.iter().enumerate() {
        classes.push(
            without_header(path, text, &packages, index == 0, &mut imports)?.trim().to_owned(),
        );
    }
    Ok(format!("{}\n\n{}\n", Vec::from_iter(imports).join("\n"), classes.join("\n\n"))
        .trim_start()
        .to_owned())
}

/// The tokens of the package's name, with a last `.`.
fn package_of(text: &str) -> Option<Vec<&str>> {
    let words = tokens(text, Syntax::C);
    let name = words.strip_prefix(&["package"])?.iter().take_while(|&&word| word != ";");
    Some(name.copied().chain(["."]).collect())
}

/// Moves a file's imports to `imports`, and drops every mention of the packages that are bundled.
fn without_header(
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
