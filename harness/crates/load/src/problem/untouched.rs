//! Tells a source that nobody has begun to write from one that is wrong.

use std::path::Path;

use glob::Pattern;
use harness_base::text::{read_small_file, tokens};
use harness_model::Source;
use harness_source::{is_stub, syntax_of};

use crate::config::{template, template_pieces};
use crate::packages::cargo_compete::CompeteConfig;
use crate::root::Root;

/// Whether the source is empty, or is still a template.
pub fn is_untouched(root: &Root, source: &Source) -> bool {
    let Some((path, language)) = source.path().zip(source.language()) else { return false };
    let Ok(text) = read_small_file(path) else { return false };
    let is_same = |template: &str| is_made_from(&text, template);
    let is_cargo_competes = |folder: &Path| {
        CompeteConfig::find(folder, None).is_ok_and(|config| config.template().is_some_and(is_same))
    };
    let is_kept_in = |folder: &Path| {
        let kept = folder.join("template").with_extension(path.extension().unwrap_or_default());
        kept != path && read_small_file(&kept).is_ok_and(|kept| is_same(&kept))
    };
    let words = tokens(&text, syntax_of(language));
    words.is_empty()
        || is_stub(language, &text)
        || is_from_oj_prepare(&text, &words)
        || template(&root.folder, language).is_ok_and(|(_, template)| is_same(&template))
        || source.workspace_binary().is_some_and(|binary| is_cargo_competes(&binary.folder))
        || path
            .ancestors()
            .skip(1)
            .take_while(|folder| folder.starts_with(&root.folder))
            .any(is_kept_in)
}

/// Spacing does not count, and a placeholder stands for any text within its line.
fn is_made_from(text: &str, template: &str) -> bool {
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    let is_like = |(line, pattern): (&str, &str)| {
        let pieces = template_pieces(pattern)
            .into_iter()
            .map(|(piece, _)| Pattern::escape(&squeezed(piece)));
        let pieces = Vec::from_iter(pieces).join("*").replace("**", "*");
        Pattern::new(&pieces).is_ok_and(|pattern| pattern.matches(&squeezed(line)))
    };
    let [lines, patterns] = [text, template]
        .map(|text| Vec::from_iter(text.lines().filter(|line| !line.trim().is_empty())));
    squeezed(text) == squeezed(template)
        || (lines.len() == patterns.len() && lines.into_iter().zip(patterns).all(is_like))
}

/// Its template reads the input and calls a `solve` that has only a comment in it.
fn is_from_oj_prepare(text: &str, words: &[&str]) -> bool {
    let lines: Vec<&str> = text.lines().map(str::trim).collect();
    let is_empty_body = |&[head, body, end]: &[&str; 3]| {
        head.contains(" solve(")
            && matches!([body, end], ["pass  # TODO: edit here", ""] | ["// TODO: edit here", "}"])
    };
    lines.array_windows().any(is_empty_body)
        && words.iter().filter(|&&word| word == "solve").count() > 1
}
