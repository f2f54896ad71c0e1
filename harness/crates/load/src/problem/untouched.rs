//! Tells a source that nobody has begun to write from one that is wrong.

use std::path::Path;

use glob::Pattern;
use harness_base::text::read_small_file;
use harness_model::{Language, Source};
use harness_source::is_blank;

use crate::config::{TemplatePiece, template_for, template_pieces};
use crate::packages::cargo_compete::CompeteConfig;
use crate::root::Root;

/// What a source holds that nobody has begun to write.
#[derive(Clone, Copy, PartialEq)]
pub enum Untouched {
    /// No code, or only a judge's empty methods. Such a source need not compile.
    Blank,
    /// A whole program to start from: the harness's, another tool's, or a file such as `template.cpp` in
    /// the source's folder or above it.
    Template,
}

impl Untouched {
    /// `None` if somebody has begun to write the source.
    pub fn of(root: &Root, source: &Source) -> Option<Self> {
        let path = source.path()?;
        let language = source.language()?;
        let text = read_small_file(path).ok()?;
        if is_blank(language, &text) {
            return Some(Self::Blank);
        }
        let is_template = is_oj_prepare_template(&text)
            || is_harness_template(root, language, &text)
            || is_cargo_compete_template(source, &text)
            || is_copy_of_template_file(root, path, &text);
        if is_template { Some(Self::Template) } else { None }
    }
}

/// Whether nobody has begun to write a source.
pub fn is_untouched(root: &Root, source: &Source) -> bool {
    Untouched::of(root, source).is_some()
}

/// Whether this is what oj-prepare writes: a program that reads the input, and calls a `solve` that
/// has only a comment in it.
fn is_oj_prepare_template(text: &str) -> bool {
    let lines: Vec<&str> = text.lines().map(str::trim).collect();
    let has_empty_solve = lines.array_windows().any(|&[head, body, end]| {
        let is_empty_in_python = body == "pass  # TODO: edit here" && end.is_empty();
        let is_empty_in_cpp = body == "// TODO: edit here" && end == "}";
        head.contains(" solve(") && (is_empty_in_python || is_empty_in_cpp)
    });
    // One mention of `solve` defines it, and another calls it.
    has_empty_solve && text.matches("solve(").count() > 1
}

/// Whether this is what `harness new` writes in that language.
fn is_harness_template(root: &Root, language: &Language, text: &str) -> bool {
    match template_for(&root.folder, language) {
        Ok(template) => is_made_from(text, &template.text),
        Err(_) => false,
    }
}

/// Whether the source is a Cargo binary that still has the template of its `compete.toml`.
fn is_cargo_compete_template(source: &Source, text: &str) -> bool {
    let Some(binary) = source.workspace_binary() else { return false };
    let Ok(config) = CompeteConfig::find(&binary.folder, None) else { return false };
    config.template().is_some_and(|template| is_made_from(text, template))
}

/// Whether the source at `path` is a copy of a `template.EXT` in its own folder, or in one above it
/// within the root.
fn is_copy_of_template_file(root: &Root, path: &Path, text: &str) -> bool {
    let extension = path.extension().unwrap_or_default();
    let folders = path.ancestors().skip(1).take_while(|folder| folder.starts_with(&root.folder));
    for folder in folders {
        let template_file = folder.join("template").with_extension(extension);
        if template_file != path
            && let Ok(template) = read_small_file(&template_file)
            && is_made_from(text, &template)
        {
            return true;
        }
    }
    false
}

/// Whether `text` is `template` with nothing changed but its spacing. A placeholder such as
/// `{{harness.title}}` stands for any text within its line.
fn is_made_from(text: &str, template: &str) -> bool {
    if without_whitespace(text) == without_whitespace(template) {
        return true;
    }
    let lines = non_blank_lines(text);
    let template_lines = non_blank_lines(template);
    lines.len() == template_lines.len()
        && lines.iter().zip(&template_lines).all(|(line, template)| line_fits(line, template))
}

/// Whether a line fits one line of a template, which is read as a glob with `*` for each placeholder.
fn line_fits(line: &str, template_line: &str) -> bool {
    let mut glob = String::new();
    for piece in template_pieces(template_line) {
        match piece {
            TemplatePiece::Text(fixed) => glob += &Pattern::escape(&without_whitespace(fixed)),
            // Placeholders in a row share one `*`, since `**` means something else in a glob. A `*` of
            // the template's own is written `[*]`, so it does not count here.
            TemplatePiece::Placeholder(_) if glob.ends_with('*') => {}
            TemplatePiece::Placeholder(_) => glob.push('*'),
        }
    }
    Pattern::new(&glob).is_ok_and(|pattern| pattern.matches(&without_whitespace(line)))
}

fn non_blank_lines(text: &str) -> Vec<&str> {
    text.lines().filter(|line| !line.trim().is_empty()).collect()
}

fn without_whitespace(text: &str) -> String {
    text.split_whitespace().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_number_of_placeholders_may_stand_in_a_row() {
        let template = "# {{harness.name}} {{harness.title}} {{harness.date}}\npass\n";
        assert!(is_made_from("# sum A + B 2030-01-02\npass\n", template));
        assert!(!is_made_from("# sum A + B 2030-01-02\nprint(3)\n", template));

        for count in 1..=6 {
            let template = format!("/* {} */", "{{harness.title}}".repeat(count));
            assert!(is_made_from("/* A + B */", &template), "{template}");
            assert!(!is_made_from("/* A + B */ int x;", &template), "{template}");
            // The template's own `*` stands only for itself.
            assert!(!is_made_from("/ A + B /", &template), "{template}");
        }
    }
}
