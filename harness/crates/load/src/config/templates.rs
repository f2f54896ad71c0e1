//! What a new solution starts as.

use std::path::Path;

use anyhow::{Context, Result};
use harness_base::text::{display_path, read_small_file};
use harness_model::Language;

macro_rules! templates {
    ($($language:literal: $file:literal),*) => {
        [$(($language, $file, include_str!(concat!("../../templates/", $file)))),*]
    };
}

/// Each language, the name of a new solution in it, and what that starts as.
const TEMPLATES: [(&str, &str, &str); 11] = templates!("rust": "main.rs", "c": "main.c", "cpp": "main.cpp", "python": "main.py", "java": "Main.java", "javascript": "main.js", "go": "main.go", "kotlin": "main.kt", "csharp": "main.cs", "ruby": "main.rb", "typescript": "main.ts");

/// The name and the text of a new solution.
pub fn template(root: &Path, language: &Language) -> Result<(String, String)> {
    let built_in = TEMPLATES.iter().find(|(name, ..)| *name == language.name);
    let text = match language.template.as_ref().map(|template| root.join(template)) {
        Some(template) => read_small_file(&template)
            .with_context(|| format!("cannot read the template {}", display_path(&template)))?,
        None => built_in.map_or("", |&(.., text)| text).to_owned(),
    };
    let file = built_in.map_or_else(
        || format!("main.{}", language.extensions.first().unwrap_or(&language.name)),
        |&(_, file, _)| file.to_owned(),
    );
    Ok((file, text))
}

/// The text before each placeholder, with that placeholder's name. The last piece has none.
pub fn template_pieces(mut template: &str) -> Vec<(&str, Option<&'static str>)> {
    let mut pieces = Vec::new();
    loop {
        let find = |name| {
            let (before, after) = template.split_once(&format!("{{{{harness.{name}}}}}"))?;
            Some((before, name, after))
        };
        let first = ["name", "title", "url", "date"]
            .into_iter()
            .filter_map(find)
            .min_by_key(|(before, ..)| before.len());
        let Some((before, name, after)) = first else { break };
        pieces.push((before, Some(name)));
        template = after;
    }
    pieces.push((template, None));
    pieces
}
