//! Puts all the files of one crate together: each `mod name;` and each `include!` gives way to the
//! text of its file.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use harness_base::text::{Syntax, display_path, non_tokens, span_of, tokens};

use crate::bundle::edits::Edits;
use crate::bundle::files::{DEEPEST_NESTING, read_source};

/// The index of the token that closes the bracket at `open`, or of the last token if none does.
pub fn closing(words: &[&str], open: usize) -> usize {
    let mut depth = 0;
    let is_end = |word: &&str| {
        depth += i32::from(matches!(*word, "(" | "[" | "{"))
            - i32::from(matches!(*word, ")" | "]" | "}"));
        depth <= 0
    };
    words[open..].iter().position(is_end).map_or(words.len() - 1, |length| open + length)
}

/// The string literal that follows a token of `text`: its value, and its slice of the text. A raw
/// string is not read.
fn string_after<'a>(word: &str, text: &'a str) -> Option<(String, &'a str)> {
    let rest = text[span_of(word, text).end..].trim_start();
    let mut strings = serde_json::Deserializer::from_str(rest).into_iter::<String>();
    Some((strings.next()?.ok()?, &rest[..strings.byte_offset()]))
}

/// The index of the first token of the item whose keyword is at this index, with its attributes
/// and its visibility.
pub fn item_start(words: &[&str], keyword: usize) -> usize {
    let is_boundary = |&index: &usize| {
        matches!(words[index], ";" | "{" | "}") || words[..=index].ends_with(&["#", "!"])
    };
    match (0..keyword).rev().find(is_boundary) {
        Some(index) if words[index] == "!" => (closing(words, index + 1) + 1).min(keyword),
        boundary => boundary.map_or(0, |index| index + 1),
    }
}

/// Whether these attributes leave an item out of the build on a judge, as `#[cfg(test)]` does.
fn is_only_for_here(attributes: &[&str]) -> bool {
    let text = attributes.concat();
    ["#[cfg(test)]", "#[cfg(LOCAL)]", "#[cfg(not(ONLINE_JUDGE))]", "#[cfg(any())]"]
        .iter()
        .any(|attribute| text.contains(attribute))
}

/// The whole text of the crate whose root file has this path and text, when these features are
/// enabled.
pub fn expand(path: &Path, text: &str, features: &[String]) -> Result<String> {
    expand_file(features, path, text, path.with_file_name(""), 0)
}

/// Replaces each `feature = "name"` in a `cfg` by `all()`, which always holds, or by `any()`,
/// which never does. The judge knows no features.
fn with_features(text: &str, enabled: &[String]) -> String {
    let (words, mut edits) = (tokens(text, Syntax::Rust), Edits::new(text));
    for &[before, word, sign] in words.array_windows() {
        if matches!([before, word, sign], ["(" | ",", "feature", "="])
            && let Some((name, literal)) = string_after(sign, text)
        {
            edits
                .replace(&[word, literal], if enabled.contains(&name) { "all()" } else { "any()" });
        }
    }
    edits.apply()
}

/// One file's text, with the files that it declares or includes put in. `folder` is where its own
/// modules lie, and `depth` counts the files that it lies within.
fn expand_file(
    features: &[String],
    path: &Path,
    text: &str,
    folder: PathBuf,
    depth: usize,
) -> Result<String> {
    ensure!(depth < DEEPEST_NESTING, "{} is part of itself", display_path(path));
    let text = &with_features(text, features);
    let (words, mut edits) = (tokens(text, Syntax::Rust), Edits::new(text));
    // Each module that is written out in this file and is open here: its last token, and its name.
    let mut inline: Vec<(usize, &str)> = Vec::new();
    for at in 0..words.len() {
        inline.retain(|&(end, _)| end > at);
        let here = || inline.iter().fold(folder.clone(), |folder, (_, name)| folder.join(name));
        match words[at..] {
            ["mod", name, "{", ..] => inline.push((closing(&words, at + 2), name)),
            ["mod", name, end @ ";", ..] => {
                let start = item_start(&words, at);
                if is_only_for_here(&words[start..at]) {
                    edits.replace(&words[start..=at + 2], "");
                    continue;
                }
                let attribute =
                    (start..at).find(|&index| words[index..].starts_with(&["#", "[", "path", "="]));
                let given = attribute
                    .and_then(|index| Some((index, string_after(words[index + 3], text)?.0)));
                let (file, below) = match given {
                    Some((index, written)) => {
                        edits.replace(&words[index..=index + 4], "");
                        let file = if inline.is_empty() {
                            path.with_file_name(written)
                        } else {
                            here().join(written)
                        };
                        (file.clone(), file.with_file_name(""))
                    }
                    None => {
                        let files =
                            [here().join(format!("{name}.rs")), here().join(name).join("mod.rs")];
                        let file = files.into_iter().find(|file| file.is_file());
                        (
                            file.with_context(|| {
                                format!(
                                    "{} has `mod {name};`, whose file was not found",
                                    display_path(path)
                                )
                            })?,
                            here().join(name),
                        )
                    }
                };
                let inner = read_source(&file)?;
                edits.replace(
                    &[end],
                    format!(" {{\n{}}}", expand_file(features, &file, &inner, below, depth + 1)?),
                );
            }
            [kind @ ("include" | "include_str" | "include_bytes"), "!", open @ "(", ..] => {
                let written = string_after(open, text).with_context(|| {
                    format!("{} has an `{kind}!` of a path that is computed", display_path(path))
                })?;
                let (file, mut end) = (path.with_file_name(written.0), closing(&words, at + 2));
                let is_item = words.get(end + 1) == Some(&";")
                    && (at == 0 || matches!(words[at - 1], ";" | "{" | "}" | "]"));
                end += usize::from(is_item);
                let replacement = match kind {
                    "include_str" if words[..at].ends_with(&["doc", "="]) => "\"\"".to_owned(),
                    "include_str" => format!(
                        "{:?}",
                        std::fs::read_to_string(&file)
                            .with_context(|| format!("cannot read {}", display_path(&file)))?
                    ),
                    "include_bytes" => format!(
                        "b\"{}\"",
                        std::fs::read(&file)
                            .with_context(|| format!("cannot read {}", display_path(&file)))?
                            .escape_ascii()
                    ),
                    _ => {
                        let inner = read_source(&file)?;
                        let inner = expand_file(
                            features,
                            &file,
                            &inner,
                            file.with_file_name(""),
                            depth + 1,
                        )?;
                        if is_item { inner } else { format!("({inner})") }
                    }
                };
                edits.replace(&words[at..=end], replacement);
            }
            _ => {}
        }
    }
    Ok(edits.apply())
}

/// A library's text without its tests and its doc comments, since judges limit the size of a
/// source.
pub fn without_tests_and_documentation(text: &str) -> String {
    let (words, mut edits) = (tokens(text, Syntax::Rust), Edits::new(text));
    for at in (0..words.len())
        .filter(|&at| matches!(words[at..], ["mod", _, "{", ..] | ["fn", _, "(", ")", "{", ..]))
    {
        let start = item_start(&words, at);
        if is_only_for_here(&words[start..at])
            || words[start..at].starts_with(&["#", "[", "test", "]"])
        {
            edits.replace(
                &words[start..=closing(&words, at + if words[at] == "mod" { 2 } else { 4 })],
                "",
            );
        }
    }
    for comment in non_tokens(text, Syntax::Rust)
        .into_iter()
        .filter(|piece| piece.starts_with("///") || piece.starts_with("//!"))
    {
        let span = span_of(comment, text);
        let line_start = text[..span.start].trim_end_matches([' ', '\t']).len();
        let is_whole_line = line_start == 0 || text[..line_start].ends_with('\n');
        edits.replace(&[&text[line_start..span.end]], if is_whole_line { "" } else { "\n" });
    }
    edits.apply()
}
