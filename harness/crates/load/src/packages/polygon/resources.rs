//! Reads the resources of a Polygon package that are built with every solution, such as a grader
//! and its header.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use glob::Pattern;
use harness_base::text::read_small_file;
use harness_model::{Assembly, GivenFile, IncludedFiles, Language};
use harness_source::has_entry_point;
use roxmltree::Node;

use super::xml::elements_at;
use crate::packages::ProblemDraft;

/// Records, for each language, the files that are to be added to a solution in it.
pub fn read(draft: &mut ProblemDraft<'_>, problem_xml: Node<'_, '_>) -> Result<()> {
    let mut resources = elements_at(problem_xml, &["files", "resources", "file"]);
    resources.retain(|&resource| is_for_solutions(resource));

    for language in draft.root.config.languages.all() {
        let assembly = assembly_for(draft, language, &resources)?;
        if !assembly.added.is_empty() {
            draft.problem.included.push(IncludedFiles {
                language: language.name.clone(),
                assembly: Arc::new(assembly),
            });
        }
    }
    Ok(())
}

fn is_for_solutions(resource: Node<'_, '_>) -> bool {
    let assets = elements_at(resource, &["assets", "asset"]);
    assets.iter().any(|asset| asset.attribute("name") == Some("solution"))
}

/// The resources that are for this language, and which of them is the grader, if any is. The grader
/// is the file in that language that has the entry point.
fn assembly_for(
    draft: &ProblemDraft<'_>,
    language: &Arc<Language>,
    resources: &[Node<'_, '_>],
) -> Result<Assembly> {
    let mut assembly = Assembly::default();
    for &resource in resources {
        if !is_for_language(resource, language) {
            continue;
        }
        let relative_path = resource.attribute("path").unwrap_or_default();
        let path = draft.problem.folder.join(relative_path);
        ensure!(path.is_file(), "{relative_path} is missing");
        let name = PathBuf::from(Path::new(relative_path).file_name().unwrap_or_default());

        let is_in_language = draft.root.config.languages.of(&path) == Some(language);
        if is_in_language && has_main(resource, &path, language) {
            assembly.entry = Some(name.clone());
            // A grader that is a script imports the solution under a fixed name.
            if language.runs_its_source() {
                let extension = &language.extensions[0];
                assembly.imported_name = Some(Path::new("solution").with_extension(extension));
            }
        }
        assembly.added.push(GivenFile { name, path });
    }
    Ok(assembly)
}

/// Whether a resource is marked as the main file, or its text at `path` has an entry point.
fn has_main(resource: Node<'_, '_>, path: &Path, language: &Language) -> bool {
    resource.attribute("main") == Some("true")
        || read_small_file(path).is_ok_and(|text| has_entry_point(language, &text))
}

/// Whether the resource's `for-types`, a list of patterns such as `cpp.*;java*`, covers a language.
fn is_for_language(resource: Node<'_, '_>, language: &Language) -> bool {
    let patterns = resource.attribute("for-types").unwrap_or("*");
    patterns.split([';', ',']).any(|pattern| pattern_covers(pattern.trim(), language))
}

/// Only the pattern's language counts, and not its compiler or version: `cpp.g++17` is read as
/// `cpp`, and `java11` as `java`.
fn pattern_covers(pattern: &str, language: &Language) -> bool {
    let before_dot = pattern.split('.').next().unwrap_or_default();
    let family = before_dot.trim_end_matches(|c: char| c.is_ascii_digit());
    // A pattern such as `java*` means the versions of Java, though it matches `javascript` too.
    if language.name == "javascript" && family.starts_with("java") {
        return family == "javascript";
    }
    Pattern::new(family).is_ok_and(|pattern| pattern.matches(&language.name))
}
