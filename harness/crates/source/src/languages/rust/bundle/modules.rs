//! Puts all the files of one crate together: each `mod name;` and each `include!` gives way to the
//! text of its file.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use harness_base::text::{display_path, span_of};

use super::items::{closing, item_start, leaves};
use crate::bundle::edits::Edits;
use crate::bundle::files::{DEEPEST_NESTING, read_source};
use crate::outline::Outline;

/// These attributes leave an item out of the build on a judge.
const ONLY_FOR_HERE: [&str; 4] =
    ["#[cfg(test)]", "#[cfg(LOCAL)]", "#[cfg(not(ONLINE_JUDGE))]", "#[cfg(any())]"];

/// Whether the tokens before an item's keyword have one of those attributes.
fn is_only_for_here(head: &[&str]) -> bool {
    let text = head.concat();
    ONLY_FOR_HERE.iter().any(|attribute| text.contains(attribute))
}

/// The whole text of the crate whose root file has this path and text, when these features are
/// enabled.
pub fn expand(path: &Path, text: &str, features: &[String]) -> Result<String> {
    CrateFile { features, path, folder: path.with_file_name(""), depth: 0 }.expand(text)
}

/// Replaces each `feature = "name"` in a `cfg` by `all()`, which always holds, or by `any()`,
/// which never does. The judge knows no features.
fn with_features(text: &str, enabled: &[String]) -> String {
    if !text.contains("feature") {
        return text.to_owned();
    }
    let leaves = leaves(text);
    let mut edits = Edits::new(text);
    for &[before, word, sign, value] in leaves.tokens.array_windows() {
        if matches!([before, word, sign], ["(" | ",", "feature", "="])
            && let Some(name) = leaves.literal(value)
        {
            let is_enabled = enabled.iter().any(|feature| feature == name.content);
            edits.replace(&[word, value], if is_enabled { "all()" } else { "any()" });
        }
    }
    edits.apply()
}

/// One file of a crate.
struct CrateFile<'a> {
    features: &'a [String],
    path: &'a Path,
    /// Where its own modules lie.
    folder: PathBuf,
    /// How many files it lies within.
    depth: usize,
}

/// A module that is written out in its parent's file.
struct InlineModule<'a> {
    name: &'a str,
    /// The index of its closing brace.
    end: usize,
}

impl CrateFile<'_> {
    /// The file's text, with the files that it declares or includes put in.
    fn expand(&self, text: &str) -> Result<String> {
        ensure!(self.depth < DEEPEST_NESTING, "{} is part of itself", display_path(self.path));
        let text = with_features(text, self.features);
        let leaves = leaves(&text);
        let tokens = &leaves.tokens;
        let mut edits = Edits::new(&text);
        let mut open_modules: Vec<InlineModule<'_>> = Vec::new();
        for at in 0..tokens.len() {
            open_modules.retain(|module| module.end > at);
            match tokens[at..] {
                ["mod", name, "{", ..] => {
                    open_modules.push(InlineModule { name, end: closing(tokens, at + 2) });
                }
                ["mod", _, ";", ..] => {
                    self.put_in_module(&leaves, at, &open_modules, &mut edits)?
                }
                ["include" | "include_str" | "include_bytes", "!", "(", ..] => {
                    self.put_in_included(&leaves, at, &mut edits)?;
                }
                _ => {}
            }
        }
        Ok(edits.apply())
    }

    /// The expanded text of another file, whose own modules lie in `folder`.
    fn expand_inner(&self, path: &Path, folder: PathBuf) -> Result<String> {
        let inner = CrateFile { features: self.features, path, folder, depth: self.depth + 1 };
        inner.expand(&read_source(path)?)
    }

    /// Gives a body to the `mod name;` whose keyword is at this index.
    fn put_in_module(
        &self,
        leaves: &Outline<'_>,
        at: usize,
        open_modules: &[InlineModule<'_>],
        edits: &mut Edits<'_>,
    ) -> Result<()> {
        let tokens = &leaves.tokens;
        let start = item_start(tokens, at);
        if is_only_for_here(&tokens[start..at]) {
            edits.replace(&tokens[start..=at + 2], "");
            return Ok(());
        }
        let name = tokens[at + 1];
        let mut folder = self.folder.clone();
        folder.extend(open_modules.iter().map(|module| module.name));

        let mut attributes = tokens[start..at].array_windows();
        let body = if let Some(attribute) =
            attributes.find(|it| matches!(it, ["#", "[", "path", "=", _, "]"]))
            && let Some(written) = leaves.literal(attribute[4])
        {
            edits.replace(attribute, "");
            let file = if open_modules.is_empty() {
                self.path.with_file_name(written.content)
            } else {
                folder.join(written.content)
            };
            self.expand_inner(&file, file.with_file_name(""))?
        } else {
            let files = [folder.join(format!("{name}.rs")), folder.join(name).join("mod.rs")];
            let file = files.iter().find(|file| file.is_file()).with_context(|| {
                format!("{} has `mod {name};`, whose file was not found", display_path(self.path))
            })?;
            self.expand_inner(file, folder.join(name))?
        };
        edits.replace(&[tokens[at + 2]], format!(" {{\n{body}}}"));
        Ok(())
    }

    /// Replaces the `include!`, `include_str!` or `include_bytes!` that begins at this index.
    fn put_in_included(
        &self,
        leaves: &Outline<'_>,
        at: usize,
        edits: &mut Edits<'_>,
    ) -> Result<()> {
        let tokens = &leaves.tokens;
        let kind = tokens[at];
        let mut end = closing(tokens, at + 2);
        if kind == "include_str" && tokens[..at].ends_with(&["doc", "="]) {
            edits.replace(&tokens[at..=end], "\"\"");
            return Ok(());
        }
        let written =
            tokens.get(at + 3).and_then(|token| leaves.literal(token)).with_context(|| {
                format!("{} has an `{kind}!` of a path that is computed", display_path(self.path))
            })?;
        let file = self.path.with_file_name(written.content);
        let cannot_read = || format!("cannot read {}", display_path(&file));
        let is_item = tokens.get(end + 1) == Some(&";")
            && matches!(tokens[..at], [] | [.., ";" | "{" | "}" | "]"]);

        let replacement = match kind {
            "include_str" => format!("{:?}", fs::read_to_string(&file).with_context(cannot_read)?),
            "include_bytes" => {
                format!("b\"{}\"", fs::read(&file).with_context(cannot_read)?.escape_ascii())
            }
            _ if is_item => {
                end += 1;
                self.expand_inner(&file, file.with_file_name(""))?
            }
            _ => format!("({})", self.expand_inner(&file, file.with_file_name(""))?),
        };
        edits.replace(&tokens[at..=end], replacement);
        Ok(())
    }
}

/// A library's text without its tests and its doc comments, since judges limit the size of a
/// source.
pub fn without_tests_and_documentation(text: &str) -> String {
    let Outline { tokens, comments, .. } = leaves(text);
    let mut edits = Edits::new(text);
    for at in 0..tokens.len() {
        let brace = match tokens[at..] {
            ["mod", _, "{", ..] => at + 2,
            ["fn", _, "(", ")", "{", ..] => at + 4,
            _ => continue,
        };
        let start = item_start(&tokens, at);
        let head = &tokens[start..at];
        if is_only_for_here(head) || head.starts_with(&["#", "[", "test", "]"]) {
            edits.replace(&tokens[start..=closing(&tokens, brace)], "");
        }
    }
    // The node of a doc comment has its newline in it.
    for comment in comments.iter().filter(|it| it.starts_with("///") || it.starts_with("//!")) {
        let span = span_of(comment, text);
        let line_start = text[..span.start].trim_end_matches([' ', '\t']).len();
        let is_whole_line = line_start == 0 || text[..line_start].ends_with('\n');
        edits.replace(&[&text[line_start..span.end]], if is_whole_line { "" } else { "\n" });
    }
    edits.apply()
}
