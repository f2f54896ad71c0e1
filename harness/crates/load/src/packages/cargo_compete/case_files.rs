//! Finds the cases that a cargo-compete suite keeps in files of their own, outside its YAML file.
//!
//! A *suite* is the YAML file with one problem's cases and limits. Its `extend` list names further
//! cases.

use std::path::{Path, PathBuf};

use anyhow::Result;
use glob::{MatchOptions, Pattern};
use harness_base::disk::{is_ignored_name, user_caches};
use harness_base::text::display_path;
use harness_model::CasePart;
use percent_encoding::percent_decode_str;
use walkdir::WalkDir;

use crate::cases::{FoundFile, Naming};
use crate::files::{Item, Yaml};

/// Where cargo-compete suggests further cases, and where the harness saves new ones. For the suite
/// `testcases/a.yml` it is `testcases/a`.
pub fn usual_folder(suite: &Path) -> PathBuf {
    suite.with_extension("")
}

/// The files `in/*.txt` and `out/*.txt` of the [usual folder](usual_folder).
pub fn in_usual_folder(suite: &Path) -> Vec<FoundFile> {
    files_matching(&usual_folder(suite), &CasePatterns::usual())
}

/// The files that one entry of the suite's `extend` list adds. `url` is the problem's link.
pub fn of_extend_entry(
    entry: Yaml<'_>,
    suite: &Path,
    url: Option<&str>,
    warnings: &mut Vec<String>,
) -> Result<Vec<FoundFile>> {
    match required_text(entry, "type")?.as_str() {
        "Text" => of_text_entry(entry, suite, warnings),
        "SystemTestCases" => Ok(of_system_entry(entry, suite, url, warnings)),
        other => Err(entry.error(format!("the type `{other}` is not read"))),
    }
}

fn required_text<'a>(entry: Yaml<'a>, key: &'a str) -> Result<String> {
    entry.get(key).text().ok_or_else(|| entry.error(format!("an entry has no `{key}`")))
}

/// An entry of the type `Text` names a folder, and a pattern each for the inputs and the answers.
fn of_text_entry(
    entry: Yaml<'_>,
    suite: &Path,
    warnings: &mut Vec<String>,
) -> Result<Vec<FoundFile>> {
    let relative_folder = required_text(entry, "path")?;
    let input_pattern = required_text(entry, "in")?;
    let answer_pattern = required_text(entry, "out")?;

    // Collecting the components drops each `.` among them.
    let folder: PathBuf = suite.with_file_name(relative_folder).components().collect();
    // The usual folder gets no warning if it is missing. Every downloaded suite names it, and Git
    // drops it while it is empty.
    if !folder.is_dir() && folder != usual_folder(suite) {
        warnings.push(format!(
            "{}: `extend` names {}, which is not there",
            display_path(suite),
            display_path(&folder)
        ));
    }
    let patterns = CasePatterns {
        input: parse_pattern(&input_pattern).map_err(|why| entry.error(why))?,
        answer: parse_pattern(&answer_pattern).map_err(|why| entry.error(why))?,
    };
    Ok(files_matching(&folder, &patterns))
}

/// An entry of the type `SystemTestCases` stands for the judge's own cases. They are found only if
/// cargo-compete has downloaded them.
fn of_system_entry(
    entry: Yaml<'_>,
    suite: &Path,
    problem_url: Option<&str>,
    warnings: &mut Vec<String>,
) -> Vec<FoundFile> {
    let own_url = entry.get("problem").text();
    if let Some(url) = own_url.as_deref().or(problem_url)
        && let Some(folder) = download_folder(url)
    {
        return files_matching(&folder, &CasePatterns::usual());
    }
    warnings.push(format!(
        "{}: the judge's own cases are not on this machine; `cargo compete test` downloads them",
        display_path(suite)
    ));
    Vec::new()
}

/// The folder, in one of the user's caches, into which cargo-compete has downloaded the cases of
/// the problem at `url`.
fn download_folder(url: &str) -> Option<PathBuf> {
    let (_scheme, host_and_path) = url.split_once("://")?;
    let host_and_path = percent_decode_str(host_and_path).decode_utf8_lossy();

    let mut caches: Vec<PathBuf> = user_caches().into_iter().collect();
    if let Some(home) = std::env::home_dir() {
        caches.push(home.join(".cache"));
        caches.push(home.join("Library/Caches"));
    }
    caches
        .iter()
        .map(|cache| cache.join("cargo-compete/system-test-cases").join(&*host_and_path))
        .find(|folder| folder.is_dir())
}

/// Which files of a folder are inputs and which are answers. Each pattern begins with a slash,
/// which stands for that folder.
struct CasePatterns {
    input: Pattern,
    answer: Pattern,
}

impl CasePatterns {
    fn usual() -> Self {
        Self {
            input: Pattern::new("/in/*.txt").expect("the pattern is valid"),
            answer: Pattern::new("/out/*.txt").expect("the pattern is valid"),
        }
    }

    /// Whether a file, given by its path from the folder, is an input, an answer or neither.
    fn part_of(&self, relative_path: &Path) -> Option<CasePart> {
        let path = Path::new("/").join(relative_path);
        let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
        if self.input.matches_path_with(&path, options) {
            Some(CasePart::Input)
        } else if self.answer.matches_path_with(&path, options) {
            Some(CasePart::Answer)
        } else {
            None
        }
    }
}

/// Parses a suite's pattern into one that begins with a slash. As in `.gitignore`, a pattern that
/// has no slash matches at any depth.
fn parse_pattern(pattern: &str) -> Result<Pattern, String> {
    if pattern.contains('{') {
        return Err(format!("the braces in `{pattern}` are not read"));
    }
    let anchored = if pattern.contains('/') {
        format!("/{}", pattern.trim_start_matches('/'))
    } else {
        format!("/**/{pattern}")
    };
    Pattern::new(&anchored).map_err(|error| error.to_string())
}

/// The inputs and answers at any depth below a folder. Each belongs to the case that its stem
/// names.
fn files_matching(folder: &Path, patterns: &CasePatterns) -> Vec<FoundFile> {
    let mut found = Vec::new();
    for entry in WalkDir::new(folder).follow_links(true).into_iter().flatten() {
        if entry.file_type().is_dir() {
            continue;
        }
        let Ok(relative_path) = entry.path().strip_prefix(folder) else {
            continue;
        };
        let Some(part) = patterns.part_of(relative_path) else {
            continue;
        };
        let file = Item::file_at(entry.into_path());
        if !is_ignored_name(&file.name) {
            let case = file.stem().to_owned();
            found.push(FoundFile { case, part, naming: Naming::Stem, file });
        }
    }
    found
}
