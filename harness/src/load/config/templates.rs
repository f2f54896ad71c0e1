//! What a new solution starts as.

use std::path::Path;

use anyhow::{Context, Result};

use crate::model::Language;
use crate::text::{display_path, read_small_file};

macro_rules! templates {
    ($($language:literal: $file:literal),*) => {
        [$(($language, $file, include_str!(concat!("../../../templates/", $file)))),*]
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
