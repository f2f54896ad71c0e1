//! The `.prob` file in which CPH keeps a source's problem. It is what Competitive Companion sends,
//! with a few more fields.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use harness_base::text::{display_path, name_of, read_file_up_to, read_small_file, typed_name};
use harness_base::units::{Bytes, parse_size, parse_time_limit};
use harness_model::{Case, Data, Missing, Protocol, Role, Source};
use serde::Deserialize;

use super::{ProblemDraft, roles};
use crate::config::{Settings, plain_file_name};

pub const FOLDER: &str = ".cph";
const LARGEST_FILE: Bytes = Bytes::from_mb(64);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CompanionProblem {
    pub name: Option<String>,
    url: Option<String>,
    #[serde(default)]
    pub interactive: bool,
    /// In milliseconds, and in MB.
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    tests: Vec<CompanionTest>,
    input: Option<CompanionStream>,
    output: Option<CompanionStream>,
    /// Only CPH has these two paths, which are often those of another machine.
    src_path: Option<String>,
    custom_checker_path: Option<String>,
}

#[derive(Deserialize)]
struct CompanionTest {
    /// The time at which CPH added it.
    id: Option<f64>,
    #[serde(default)]
    input: String,
    output: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct CompanionStream {
    r#type: String,
    file_name: Option<String>,
}

impl CompanionProblem {
    pub fn read(path: &Path) -> Result<Self> {
        let read =
            || -> Result<Self> { Ok(serde_json::from_str(&read_file_up_to(path, LARGEST_FILE)?)?) };
        read().with_context(|| format!("cannot read {}", display_path(path)))
    }

    /// For a problem of the user's own, CPH has the source's path in place of a link.
    pub fn url(&self) -> Option<String> {
        self.url.clone().filter(|url| url.starts_with("https://") || url.starts_with("http://"))
    }

    pub fn limits(&self) -> Result<Settings> {
        // Zero stands for a limit that the page did not give.
        let known = |limit: Option<f64>| limit.filter(|&limit| limit > 0.0);
        let time = known(self.time_limit).map(|ms| parse_time_limit(&format!("{ms}ms")));
        let memory = known(self.memory_limit).map(|mb| parse_size(&mb.to_string()));
        Ok(Settings {
            time_limit: time.transpose().map_err(|why| anyhow!("timeLimit: {why}"))?,
            memory_limit: memory.transpose().map_err(|why| anyhow!("memoryLimit: {why}"))?,
            ..Settings::default()
        })
    }

    /// The files in which the judge gives the input and takes the output, if it uses any.
    pub fn file_names(&self) -> Result<[Option<String>; 2]> {
        let name = |stream: &Option<CompanionStream>| {
            let name = stream
                .as_ref()
                .filter(|stream| stream.r#type == "file")
                .and_then(|stream| stream.file_name.as_ref());
            name.map(|name| plain_file_name(name).map_err(|why| anyhow!(why))).transpose()
        };
        Ok([name(&self.input)?, name(&self.output)?])
    }

    /// Each test's number, input and answer. In CPH a box that was never filled in is blank.
    pub fn tests(
        &self,
        is_from_cph: bool,
    ) -> impl Iterator<Item = (usize, String, Option<String>)> {
        let is_blank = move |text: &str| is_from_cph && text.trim().is_empty();
        (1..).zip(&self.tests).filter_map(move |(number, test)| {
            let answer = test.output.clone().filter(|output| !is_blank(output));
            (answer.is_some() || !is_blank(&test.input))
                .then(|| (number, test.input.clone(), answer))
        })
    }

    /// The source, given the path of this file.
    pub fn source(&self, file: &Path) -> Option<PathBuf> {
        let beside = source_name(file).map(|name| sources_folder(file).join(name));
        beside.filter(|path| path.is_file()).or_else(|| self.find(self.src_path.as_ref()?, file))
    }

    pub fn checker_path(&self) -> Option<&str> {
        self.custom_checker_path.as_deref().map(str::trim).filter(|path| !path.is_empty())
    }

    /// Finds the file that a path from CPH means, after the folder may have been moved.
    pub fn find(&self, written: &str, file: &Path) -> Option<PathBuf> {
        let parts = |path: &str| Vec::from_iter(path.split(['/', '\\']).map(str::to_owned));
        let (wanted, source) =
            (parts(written), parts(self.src_path.as_deref().unwrap_or_default()));
        let (folder, old_folder) = (sources_folder(file), &source[..source.len() - 1]);
        let shared = old_folder.iter().zip(&wanted).take_while(|(a, b)| a == b).count();
        let above = folder.ancestors().nth(old_folder.len() - shared).filter(|_| shared > 0);
        let moved = above.map(|above| above.join(wanted[shared..].join("/")));
        let candidates =
            moved.into_iter().chain([folder.join(written), folder.join(wanted.last()?)]);
        candidates.into_iter().find(|path| path.is_file())
    }
}

fn sources_folder(file: &Path) -> &Path {
    let folder = file.parent().unwrap_or(file);
    folder.parent().filter(|_| folder.ends_with(FOLDER)).unwrap_or(folder)
}

/// `.A.cpp_<hash of its path>.prob` is the file of `A.cpp`.
fn source_name(file: &Path) -> Option<String> {
    let name = name_of(file.file_name()?);
    Some(name.strip_prefix('.')?.strip_suffix(".prob")?.rsplit_once('_')?.0.to_owned())
}

/// The files in a `.cph` folder, by the [typed name](typed_name) of their source.
pub fn files_in(folder: &Path) -> HashMap<String, Vec<PathBuf>> {
    let mut files: HashMap<String, Vec<PathBuf>> = HashMap::new();
    for path in folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()) {
        if let Some(source) = source_name(&path) {
            files.entry(typed_name(&source)).or_default().push(path);
        }
    }
    files
}

/// A source has one file for each path at which it has lain. This is the one that CPH would use
/// here, or else the one with the newest test.
pub fn current<'a>(files: &'a [PathBuf], source: &Path) -> Option<&'a PathBuf> {
    let rank = |file: &&PathBuf| {
        let problem = CompanionProblem::read(file).ok()?;
        let newest = problem.tests.iter().filter_map(|test| test.id).fold(0.0, f64::max);
        Some((
            problem.src_path.is_some_and(|path| Path::new(&path) == source),
            newest as u64,
            problem.tests.len(),
        ))
    };
    if let [only] = files {
        Some(only)
    } else {
        // One that cannot be read may be the newest, so it is chosen and reported.
        files.iter().max_by_key(|file| (rank(file).is_none(), rank(file), *file))
    }
}

/// Adds what one such file says to its problem.
pub fn read(draft: &mut ProblemDraft<'_>, file: &Path) -> Result<()> {
    let (cph, place) = (CompanionProblem::read(file)?, display_path(file));
    draft.settings = draft.settings.or(cph.limits().context(place.clone())?);
    (draft.problem.title, draft.problem.url) = (cph.name.clone(), cph.url());

    // CPH itself uses the standard streams, so a solution may not have been written for files.
    let [input_file, output_file] = cph.file_names().context(place.clone())?;
    let mut sources = draft
        .problem
        .solutions
        .iter()
        .filter_map(|solution| read_small_file(solution.source.path()?).ok());
    let stem = output_file.as_ref().and_then(|name| name.split('.').next());
    if stem.is_none_or(|stem| {
        sources
            .any(|text| text.contains(&format!("\"{stem}")) || text.contains(&format!("'{stem}")))
    }) {
        draft.problem.output_file = output_file;
    }
    draft.problem.input_file = input_file;

    let cases = &mut draft.problem.cases;
    let earlier = cases.iter().filter(|case| case.input.text().is_some()).count();
    // An interactive problem's samples are dialogues, not inputs.
    for (number, input, answer) in cph.tests(true).filter(|_| !cph.interactive) {
        let data = |text| Data::Text { text, origin: format!("{place}, test {number}") };
        // Another source of the problem may have brought the same test.
        let is_same = |case: &Case| {
            case.input.text() == Some(&input)
                && case.answer.as_ref().and_then(Data::text) == answer.as_deref()
        };
        if earlier == 0 || !cases.iter().any(is_same) {
            let mut names = (number..).map(|number| format!("test-{number}"));
            let name =
                names.find(|name| earlier == 0 || cases.iter().all(|case| case.name != *name));
            cases.push(Case::new(name.unwrap_or_default(), data(input), answer.map(data)));
        }
    }
    draft.problem.unused_files.push(format!("{place} has no test"));
    if cph.interactive && draft.problem.kind.interactor().is_none() {
        draft.missing.push(Missing::Interactor { file: file.to_owned() });
    }

    let Some(written) = cph.checker_path() else { return Ok(()) };
    let Some(checker) = cph.find(written, file).and_then(|path| draft.root.source(&path)) else {
        draft.missing.push(Missing::CphChecker { file: file.to_owned(), path: written.to_owned() });
        return Ok(());
    };
    (draft.settings.protocol, draft.settings.needs_answers) = (Some(Protocol::Cph), Some(false));
    let name = name_of(checker.path.file_name().unwrap_or_default());
    roles::assign(draft.problem, Role::Checker, &name, Source::File(checker))
}
