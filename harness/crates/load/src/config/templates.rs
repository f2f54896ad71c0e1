//! The templates that new solutions start from.

use std::path::Path;

use anyhow::{Context, Result};
use harness_base::text::{display_path, read_small_file};
use harness_model::Language;
use harness_source::{BUILT_IN, BuiltInLanguage};

/// The names that a template may use, each as in `{{harness.title}}`.
const PLACEHOLDERS: [&str; 4] = ["name", "title", "url", "date"];

/// What a new solution starts as.
pub struct Template {
    /// The name of the new file, such as `main.cpp`.
    pub file_name: String,
    /// Its text, with the placeholders not filled in.
    pub text: String,
}

/// The template for this language. `root` is the folder that the language's own `template` is a path
/// from.
pub fn template_for(root: &Path, language: &Language) -> Result<Template> {
    Ok(Template { file_name: file_name_for(language), text: text_for(root, language)? })
}

fn built_in_for(language: &Language) -> Option<&'static BuiltInLanguage> {
    BUILT_IN.into_iter().find(|built_in| built_in.name == language.name)
}

fn file_name_for(language: &Language) -> String {
    if let Some(built_in) = built_in_for(language) {
        return built_in.template_name.to_owned();
    }
    let extension = language.extensions.first().unwrap_or(&language.name);
    format!("main.{extension}")
}

/// The template that the language's row names, or else the built-in one, or else an empty text.
fn text_for(root: &Path, language: &Language) -> Result<String> {
    if let Some(own_template) = &language.template {
        let path = root.join(own_template);
        return read_small_file(&path)
            .with_context(|| format!("cannot read the template {}", display_path(&path)));
    }
    match built_in_for(language) {
        Some(built_in) => Ok(built_in.template.to_owned()),
        None => Ok(String::new()),
    }
}

/// A part of a template's text.
pub enum TemplatePiece<'a> {
    /// Text that stands for itself. It may be empty.
    Text(&'a str),
    /// The name in a placeholder, such as `url` for `{{harness.url}}`.
    Placeholder(&'static str),
}

/// Splits a template into its placeholders and the text around them. So `# {{harness.url}}!` gives
/// the text `# `, the placeholder `url`, and the text `!`.
pub fn template_pieces(template: &str) -> Vec<TemplatePiece<'_>> {
    let mut pieces = Vec::new();
    let mut rest = template;
    while let Some(placeholder) = first_placeholder(rest) {
        pieces.push(TemplatePiece::Text(placeholder.before));
        pieces.push(TemplatePiece::Placeholder(placeholder.name));
        rest = placeholder.after;
    }
    pieces.push(TemplatePiece::Text(rest));
    pieces
}

/// A placeholder in a text, with all that stands before it and after it.
struct FoundPlaceholder<'a> {
    before: &'a str,
    name: &'static str,
    after: &'a str,
}

fn first_placeholder(text: &str) -> Option<FoundPlaceholder<'_>> {
    let found = PLACEHOLDERS.into_iter().filter_map(|name| find_placeholder(text, name));
    found.min_by_key(|placeholder| placeholder.before.len())
}

/// Finds the first `{{harness.NAME}}` that has this name.
fn find_placeholder<'a>(text: &'a str, name: &'static str) -> Option<FoundPlaceholder<'a>> {
    let written = ["{{harness.", name, "}}"].concat();
    let (before, after) = text.split_once(&written)?;
    Some(FoundPlaceholder { before, name, after })
}
