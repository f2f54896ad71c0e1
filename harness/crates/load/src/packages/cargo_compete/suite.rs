//! The YAML file in which cargo-compete keeps one problem's cases.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use glob::{MatchOptions, Pattern};
use harness_base::text::display_path;
use harness_base::units::parse_time_limit;
use harness_compare::{Mode, Tolerance};
use harness_model::{Case, CasePart, Data};
use walkdir::WalkDir;

use crate::cases::{self, FoundFile, Naming};
use crate::config::Settings;
use crate::files::{Item, Yaml, YamlFile, is_ignored_name};

const USUAL_PATTERNS: [&str; 2] = ["/in/*.txt", "/out/*.txt"];

/// How an output is judged.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Matching {
    #[default]
    Lines,
    Exact,
    SplitWhitespace,
    Float(Tolerance),
    /// A command for Bash.
    Checker(String),
}

impl Matching {
    fn read(value: Yaml<'_>) -> Result<Option<Self>> {
        // An error that is left out is 0, so one kind must not stand in for the other.
        let error = |key| -> Result<f64> {
            let parse = |text: &str| {
                text.parse()
                    .ok()
                    .filter(|error| *error >= 0.0)
                    .ok_or(format!("`{text}` is no tolerance"))
            };
            Ok(value.get("Float").get(key).parsed(parse)?.unwrap_or_default())
        };
        Ok(Some(match (value.text().as_deref(), value.get("Checker").get("cmd").text()) {
            _ if !value.is_present() => return Ok(None),
            (Some("Lines"), _) => Self::Lines,
            (Some("Exact"), _) => Self::Exact,
            (Some("SplitWhitespace"), _) => Self::SplitWhitespace,
            (_, Some(command)) => Self::Checker(command),
            _ if value.get("Float").is_present() => Self::Float(Tolerance {
                absolute: error("absolute_error")?,
                relative: error("relative_error")?,
            }),
            _ => {
                return Err(value
                    .error("expected `Lines`, `Exact`, `SplitWhitespace`, `Float` or `Checker`"));
            }
        }))
    }

    pub(super) fn settings(&self) -> Settings {
        let none = Settings::default();
        match self {
            Self::Lines => none,
            Self::Exact => Settings { mode: Some(Mode::Exact), ..none },
            Self::SplitWhitespace => Settings { mode: Some(Mode::Tokens), ..none },
            Self::Float(tolerance) => Settings { tolerance: Some(Some(*tolerance)), ..none },
            Self::Checker(_) => Settings { needs_answers: Some(false), ..none },
        }
    }
}

#[derive(Default)]
pub struct Suite {
    pub is_interactive: bool,
    pub time_limit: Option<Duration>,
    pub matching: Matching,
    /// Each with its own `match`, if it has one.
    pub cases: Vec<(Case, Option<Matching>)>,
}

/// Where cargo-compete suggests further cases, and where new ones are saved.
pub(super) fn case_folder(suite: &Path) -> PathBuf {
    suite.with_extension("")
}

impl Suite {
    /// `url` is the problem's link. A file that is not there is an empty suite.
    pub fn read(path: &Path, url: Option<&str>, warnings: &mut Vec<String>) -> Result<Self> {
        let file = path.symlink_metadata().is_ok().then(|| YamlFile::read(path)).transpose()?;
        let list = |key| file.iter().flat_map(move |file| file.get(key).elements());
        let (mut suite, place) = (Self::default(), display_path(path));
        if let Some(file) = &file {
            suite.is_interactive = file.get("type").text().as_deref() == Some("Interactive");
            // A time is written in parts, as in `2s 500ms`.
            suite.time_limit = file
                .get("timelimit")
                .parsed(|text| text.split_whitespace().map(parse_time_limit).sum())?;
            suite.matching = Matching::read(file.get("match"))?.unwrap_or_default();
        }
        if list("cases").chain(list("extend")).any(|entry| entry.get("timelimit").is_present()) {
            warnings.push(format!(
                "{place}: a case's own `timelimit` is not used; the problem's holds for all"
            ));
        }

        let (mut files, mut matchings) = (Vec::new(), HashMap::new());
        for entry in list("extend") {
            let (found, matching) =
                (extension(entry, path, url, warnings)?, Matching::read(entry.get("match"))?);
            matchings.extend(
                found.iter().filter_map(|found| Some((found.case.clone(), matching.clone()?))),
            );
            files.extend(found);
        }
        let known: HashSet<PathBuf> = files.iter().map(|found| found.file.path.clone()).collect();
        let saved = files_matching(
            &case_folder(path),
            &USUAL_PATTERNS.map(Pattern::new).map(Result::unwrap_or_default),
        );
        files.extend(saved.into_iter().filter(|found| !known.contains(&found.file.path)));
        let stored = cases::pair(files, path, warnings)?.cases;

        let mut names: HashSet<String> = stored.iter().map(|case| case.name.clone()).collect();
        for (number, entry) in (1..).zip(list("cases")) {
            let data = |text| Data::Text { text, origin: format!("{place}, case {number}") };
            let input = entry
                .get("in")
                .text()
                .ok_or_else(|| entry.error(format!("case {number} has no `in`")))?;
            let own = entry.get("name").text().filter(|name| !names.contains(name));
            let name = own.unwrap_or_else(|| format!("case-{number}"));
            names.insert(name.clone());
            let case = Case::new(name, data(input), entry.get("out").text().map(data));
            suite.cases.push((case, Matching::read(entry.get("match"))?));
        }
        suite.cases.extend(
            stored
                .into_iter()
                .map(|case| (matchings.remove(&case.name), case))
                .map(|(matching, case)| (case, matching)),
        );
        Ok(suite)
    }
}

/// The files that one entry of `extend` adds.
fn extension(
    entry: Yaml<'_>,
    suite: &Path,
    url: Option<&str>,
    warnings: &mut Vec<String>,
) -> Result<Vec<FoundFile>> {
    let text =
        |key| entry.get(key).text().ok_or_else(|| entry.error(format!("an entry has no `{key}`")));
    let (folder, patterns): (PathBuf, _) = match text("type")?.as_str() {
        "Text" => (
            suite.with_file_name(text("path")?).components().collect(),
            [text("in")?, text("out")?],
        ),
        "SystemTestCases" => {
            let url = entry.get("problem").text().or(url.map(str::to_owned));
            let Some(folder) =
                url.and_then(|url| downloaded_cases(&url)).filter(|folder| folder.is_dir())
            else {
                let place = display_path(suite);
                warnings.push(format!("{place}: the judge's own cases are not on this machine; `cargo compete test` downloads them"));
                return Ok(Vec::new());
            };
            (folder, USUAL_PATTERNS.map(str::to_owned))
        }
        other => return Err(entry.error(format!("the type `{other}` is not read"))),
    };
    // Every download names the usual folder, which Git drops while it is empty.
    if !folder.is_dir() && folder != case_folder(suite) {
        warnings.push(format!(
            "{}: `extend` names {}, which is not there",
            display_path(suite),
            display_path(&folder)
        ));
    }
    let [input, answer] = patterns.map(|pattern| -> Result<Pattern> {
        ensure!(
            !pattern.contains('{'),
            entry.error(format!("the braces in `{pattern}` are not read"))
        );
        // As in `.gitignore`, a pattern with no slash matches at any depth.
        let anchored = if pattern.contains('/') {
            format!("/{}", pattern.trim_start_matches('/'))
        } else {
            format!("/**/{pattern}")
        };
        Pattern::new(&anchored).map_err(|error| entry.error(error))
    });
    Ok(files_matching(&folder, &[input?, answer?]))
}

fn downloaded_cases(url: &str) -> Option<PathBuf> {
    let home = |below: &str| Some(std::env::home_dir()?.join(below));
    let caches = harness_base::disk::user_caches()
        .into_iter()
        .chain(home(".cache"))
        .chain(home("Library/Caches"));
    let below = percent_encoding::percent_decode_str(url.split_once("://")?.1).decode_utf8_lossy();
    caches
        .map(|cache| cache.join("cargo-compete/system-test-cases").join(&*below))
        .find(|folder| folder.is_dir())
}

/// The patterns are those of the inputs and of the answers, from the folder, with a leading slash.
fn files_matching(folder: &Path, patterns: &[Pattern; 2]) -> Vec<FoundFile> {
    let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
    let found = |path: PathBuf| {
        let below = Path::new("/").join(path.strip_prefix(folder).ok()?);
        let mut parts = [CasePart::Input, CasePart::Answer].into_iter().zip(patterns);
        let (part, _) = parts.find(|(_, pattern)| pattern.matches_path_with(&below, options))?;
        let file = Some(Item::file_at(path)).filter(|file| !is_ignored_name(&file.name))?;
        Some(FoundFile { case: file.stem().to_owned(), part, naming: Naming::Stem, file })
    };
    let files = WalkDir::new(folder)
        .follow_links(true)
        .into_iter()
        .flatten()
        .filter(|entry| !entry.file_type().is_dir());
    files.filter_map(|entry| found(entry.into_path())).collect()
}
