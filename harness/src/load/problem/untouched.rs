//! Tells a source that nobody has begun to write from one that is wrong.

use std::path::Path;

use crate::function::{is_stub, syntax_of};
use crate::load::config::template;
use crate::load::packages::cargo_compete::CompeteConfig;
use crate::load::root::Root;
use crate::model::Source;
use crate::text::{read_small_file, tokens};

/// Whether the source is empty, or is still a template.
pub fn is_untouched(root: &Root, source: &Source) -> bool {
    let Some((path, language)) = source.path().zip(source.language()) else { return false };
    let Ok(text) = read_small_file(path) else { return false };
    let is_same = |template: &str| template.split_whitespace().eq(text.split_whitespace());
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
