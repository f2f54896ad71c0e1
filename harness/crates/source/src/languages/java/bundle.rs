//! Bundles Java: the classes of every other file follow the solution's own, all in no package.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Result;
use harness_model::SourceFile;

use super::header::{package_of, without_header};
use crate::bundle::files::{companions_of_same_kind, read_source};

struct JavaFile<'a> {
    path: &'a Path,
    text: String,
}

/// Puts the solution, whose text is given, together with its companions. The imports of all of them
/// come first, sorted and each once.
pub fn bundle(solution: &SourceFile, text: &str) -> Result<String> {
    let mut files = vec![JavaFile { path: &solution.path, text: text.to_owned() }];
    for path in companions_of_same_kind(solution) {
        files.push(JavaFile { path, text: read_source(path)? });
    }
    let packages: Vec<Vec<&str>> = files.iter().filter_map(|file| package_of(&file.text)).collect();
    if files.len() == 1 && packages.is_empty() {
        return Ok(text.to_owned());
    }

    let mut imports = BTreeSet::new();
    let mut bodies = Vec::new();
    for (index, file) in files.iter().enumerate() {
        let is_main = index == 0;
        let body = without_header(file.path, &file.text, &packages, is_main, &mut imports)?;
        bodies.push(body.trim().to_owned());
    }
    let imports: Vec<String> = imports.into_iter().collect();
    let whole = format!("{}\n\n{}\n", imports.join("\n"), bodies.join("\n\n"));
    Ok(whole.trim_start().to_owned())
}
