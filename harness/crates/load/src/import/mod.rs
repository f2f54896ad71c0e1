//! Adds problems and cases to the user's folders. It never changes or removes a file that is there.
//!
//! - [`Destination::create`] makes a new problem from the templates.
//! - [`import_file`] makes one of a statement or of another tool's file, [`import_statement`] of a
//!   pasted text, and [`import_json`] of what a [`Listener`] receives from the browser.
//! - [`CaseSaver`] adds cases to a problem, for `stress`, `gen` and `try`.

mod archive;
mod cargo_compete;
mod companion;
mod description;
mod destination;
mod http;
mod identity;
mod listen;
mod name;
mod placement;
mod result;
mod save;
mod statement;
mod templates;
mod unpack;
mod usual_language;

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use harness_base::disk::NewFiles;
use harness_base::text::{display_path, name_of, read_file_up_to, read_small_file};
use harness_base::units::Bytes;
use harness_source::StatementComment;
use harness_statement::extension_for;

use crate::root::Root;
use description::{ImportedProblem, ImportedSource};
pub use destination::Destination;
pub use listen::Listener;
pub use name::sibling_at_link;
pub use result::ImportResult;
pub use save::{CaseSaver, SavedCase};

/// The most that is read of a JSON file, a request's body or a case's file.
const LARGEST_TEXT: Bytes = Bytes::from_mb(64);

/// How imported problems are to be made.
#[derive(Clone, Debug, Default)]
pub struct ImportOptions {
    /// The problem's name, in place of the one that its link or its file would give.
    pub name: Option<String>,
    /// The name or the extension of the starting solution's language, in place of the default.
    pub language: Option<String>,
}

/// Imports the problems in a statement, a source, or a `.json`, `.prob`, `.yml` or `.zip` file, and
/// returns what was added to each. After an error, nothing has been added.
pub fn import_file(root: &Root, path: &Path, options: &ImportOptions) -> Result<Vec<ImportResult>> {
    import_by_extension(root, path, options)
        .with_context(|| format!("cannot import {}", display_path(path)))
}

/// Imports the JSON that Competitive Companion sends, which is one problem or an array of them.
pub fn import_json(root: &Root, body: &[u8], options: &ImportOptions) -> Result<Vec<ImportResult>> {
    let problems = companion::parse_json(body)?;
    add_problems(root, &problems, "problem", options)
}

/// Imports a statement that has no file, such as one from the clipboard. The text itself tells its form.
pub fn import_statement(
    root: &Root,
    text: &str,
    options: &ImportOptions,
) -> Result<Vec<ImportResult>> {
    let problem = statement::read(text, extension_for(text))?;
    ensure!(
        options.name.is_some() || problem.title.is_some() || problem.url.is_some(),
        "it has no title or link to name the problem after; add --name NAME"
    );
    add_problems(root, &[problem], "problem", options)
}

fn import_by_extension(
    root: &Root,
    path: &Path,
    options: &ImportOptions,
) -> Result<Vec<ImportResult>> {
    let stem = name_of(path.file_stem().unwrap_or_default());
    let extension = name_of(path.extension().unwrap_or_default()).to_lowercase();
    match extension.as_str() {
        "zip" => {
            let name = options.name.clone().unwrap_or_else(|| name::slug(&stem));
            let destination = Destination::new(root, &name)?;
            let result = archive::import_zip(&destination, path, options.language.as_deref())?;
            Ok(vec![result])
        }
        "prob" => {
            let problem = companion::read_prob_file(path)?;
            add_problems(root, &[problem], &stem, options)
        }
        "json" => {
            let text = read_file_up_to(path, LARGEST_TEXT)?;
            let problems = companion::parse_json(text.as_bytes())?;
            add_problems(root, &problems, &stem, options)
        }
        "yml" | "yaml" => {
            let problem = cargo_compete::read_suite(path)?;
            let title = cargo_compete::title_of_suite(path, &stem);
            add_problems(root, &[problem], &title, options)
        }
        "txt" | "md" | "markdown" | "html" | "htm" => {
            let text = read_small_file(path)?;
            let extension = match extension.as_str() {
                "txt" => extension_for(&text),
                "md" | "markdown" => "md",
                _ => "html",
            };
            add_problems(root, &[statement::read(&text, extension)?], &stem, options)
        }
        _ => add_problems(root, &[read_commented_source(root, path)?], &stem, options),
    }
}

/// The problem that a source states in its opening comment, with that source as its solution.
fn read_commented_source(root: &Root, path: &Path) -> Result<ImportedProblem> {
    let Some(language) = root.config.languages.of(path) else {
        bail!(
            "expected a statement as .txt, .md or .html, a source that opens with one, a .json from \
             Competitive Companion, a .zip, a CPH .prob or a cargo-compete .yml"
        );
    };
    let text = read_small_file(path)?;
    let comment = StatementComment::find(language, &text)
        .context("it has no statement in an opening comment")?;
    let mut problem = statement::read(&comment.text, "txt")?;
    let file_name = name_of(path.file_name().unwrap_or_default());
    problem.solution = Some(ImportedSource { file_name, text });
    Ok(problem)
}

/// Writes all the problems, or after an error none. One that has no title is named as if it had
/// `default_title`.
fn add_problems(
    root: &Root,
    problems: &[ImportedProblem],
    default_title: &str,
    options: &ImportOptions,
) -> Result<Vec<ImportResult>> {
    ensure!(
        options.name.is_none() || problems.len() == 1,
        "--name is for one problem, and there are {}",
        problems.len()
    );
    // All are placed before any is written, as the first problem in an empty folder makes it a root.
    let placements = placement::place_all(root, problems, options.name.as_deref(), default_title)?;
    let language = options.language.as_deref();
    NewFiles::all_or_none(|new_files| {
        let mut results = Vec::new();
        for placement in &placements {
            results.push(placement.destination.add(new_files, placement.problem, language)?);
        }
        Ok(results)
    })
}
