//! The JSON of a `.prob` file. It is what the browser extension Competitive Companion sends, with a
//! few more fields that CPH adds.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use harness_base::text::{display_path, read_file_up_to};
use harness_base::units::{Bytes, parse_size, parse_time_limit};
use harness_model::Site;
use serde::Deserialize;

use super::paths::{source_folder, source_name};
use crate::config::{Settings, plain_file_name};

/// A larger `.prob` file is an error, since the whole of it is held in memory.
const LARGEST_FILE: Bytes = Bytes::from_mb(64);

/// A problem as Competitive Companion sends it, or as CPH stores it.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CompanionProblem {
    /// The problem's title.
    pub name: Option<String>,
    url: Option<String>,
    /// Whether a solution talks to an interactor.
    #[serde(default)]
    pub interactive: bool,
    /// In milliseconds. Zero means that the problem's page gave no limit.
    time_limit: Option<f64>,
    /// In MB. Zero means that the problem's page gave no limit.
    memory_limit: Option<f64>,
    tests: Vec<CompanionTest>,
    input: Option<CompanionStream>,
    output: Option<CompanionStream>,
    /// The source's path when CPH wrote the file, which was often on another machine.
    src_path: Option<String>,
    /// The checker's path at that time. Like `src_path`, only CPH has it.
    custom_checker_path: Option<String>,
}

#[derive(Deserialize)]
struct CompanionTest {
    /// The time at which CPH added the test.
    id: Option<f64>,
    #[serde(default)]
    input: String,
    output: Option<String>,
}

/// How the judge gives a solution its input, or takes its output.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct CompanionStream {
    /// Such as `stdin`, `stdout` or `file`.
    r#type: String,
    file_name: Option<String>,
}

/// The tool that wrote the JSON. It matters because only in CPH does a blank output mean no answer.
#[derive(Clone, Copy, PartialEq)]
pub enum WrittenBy {
    CompetitiveCompanion,
    Cph,
}

/// One of a problem's tests.
pub struct NumberedTest {
    /// Its place in the file, from 1. Tests that are left out are counted too.
    pub number: usize,
    pub input: String,
    pub answer: Option<String>,
}

impl CompanionProblem {
    /// Reads a `.prob` file.
    pub fn read(prob_file: &Path) -> Result<Self> {
        let cannot_read = || format!("cannot read {}", display_path(prob_file));
        let text = read_file_up_to(prob_file, LARGEST_FILE).with_context(cannot_read)?;
        serde_json::from_str(&text).with_context(cannot_read)
    }

    /// The link to the problem, if it has one. For a problem of the user's own, CPH stores the
    /// source's path in this field, which is no link.
    pub fn url(&self) -> Option<String> {
        self.url.clone().filter(|url| url.starts_with("https://") || url.starts_with("http://"))
    }

    /// Settings that hold the time limit and the memory limit, where those are known.
    pub fn limits(&self) -> Result<Settings> {
        let mut limits = Settings::default();
        let site = self.url.as_deref().and_then(Site::of_link);
        if let Some(time) = site.and_then(|site| site.imported_time_limit) {
            limits.time_limit = Some(time);
        } else if let Some(milliseconds) = self.time_limit
            && milliseconds > 0.0
        {
            let time = parse_time_limit(&format!("{milliseconds}ms"));
            limits.time_limit = Some(time.map_err(|why| anyhow!("timeLimit: {why}"))?);
        }
        if let Some(megabytes) = self.memory_limit
            && megabytes > 0.0
        {
            let memory = parse_size(&megabytes.to_string());
            limits.memory_limit = Some(memory.map_err(|why| anyhow!("memoryLimit: {why}"))?);
        }
        Ok(limits)
    }

    /// The name of the file that the judge puts the input in, or `None` if it uses stdin.
    pub fn input_file(&self) -> Result<Option<String>> {
        file_name_of(self.input.as_ref())
    }

    /// The name of the file that the judge takes the output from, or `None` if it uses stdout.
    pub fn output_file(&self) -> Result<Option<String>> {
        // A pattern stands for an input that the contestant downloads, as on Hacker Cup. The output's
        // name is then only that of the file to upload.
        if self.input.as_ref().is_some_and(|input| input.r#type == "regex") {
            return Ok(None);
        }
        file_name_of(self.output.as_ref())
    }

    /// The problem's tests, as the tool that wrote them means them.
    ///
    /// CPH stores a box that the user never filled in as blank text. So in its files, a blank output
    /// is no answer, and a test that is wholly blank is left out.
    pub fn tests(&self, written_by: WrittenBy) -> impl Iterator<Item = NumberedTest> {
        let is_unfilled = move |text: &str| written_by == WrittenBy::Cph && text.trim().is_empty();
        self.tests.iter().enumerate().filter_map(move |(index, test)| {
            let answer = test.output.clone().filter(|output| !is_unfilled(output));
            if answer.is_none() && is_unfilled(&test.input) {
                return None;
            }
            Some(NumberedTest { number: index + 1, input: test.input.clone(), answer })
        })
    }

    /// Finds the source of this problem, which was read from `prob_file`. It is looked for by that
    /// file's name, and then by the path that CPH recorded.
    pub fn source(&self, prob_file: &Path) -> Option<PathBuf> {
        if let Some(name) = source_name(prob_file) {
            let path = source_folder(prob_file).join(name);
            if path.is_file() {
                return Some(path);
            }
        }
        self.find_recorded_file(self.src_path.as_ref()?, prob_file)
    }

    /// The checker's path as CPH recorded it, if the problem has a checker.
    pub fn checker_path(&self) -> Option<&str> {
        let path = self.custom_checker_path.as_deref()?.trim();
        if path.is_empty() { None } else { Some(path) }
    }

    /// Finds the file that a path recorded in `prob_file` means, though the folder may since have
    /// been moved. The first of these that exists is returned:
    ///
    /// 1. the path that lies to the source as `recorded` did when it was recorded;
    /// 2. `recorded` itself, from the source's folder if it is relative;
    /// 3. the file of that name beside the source.
    pub fn find_recorded_file(&self, recorded: &str, prob_file: &Path) -> Option<PathBuf> {
        let folder = source_folder(prob_file);
        let parts = path_parts(recorded);
        if let Some(moved) = self.moved_with_source(&parts, folder)
            && moved.is_file()
        {
            return Some(moved);
        }
        let as_recorded = folder.join(recorded);
        if as_recorded.is_file() {
            return Some(as_recorded);
        }
        let beside_source = folder.join(parts.last()?);
        if beside_source.is_file() { Some(beside_source) } else { None }
    }

    /// Where a recorded path would be if it had moved with the source to `new_folder`. If the
    /// source was `/a/b/A.cpp` and is in `/x/y`, then `/a/lib/check.py` gives `/x/lib/check.py`.
    fn moved_with_source(&self, recorded: &[&str], new_folder: &Path) -> Option<PathBuf> {
        let old_source = path_parts(self.src_path.as_deref()?);
        let (_, old_folder) = old_source.split_last()?;
        let shared_parts = old_folder.iter().zip(recorded).take_while(|(a, b)| a == b).count();
        if shared_parts == 0 {
            return None;
        }
        let levels_up = old_folder.len() - shared_parts;
        let shared_folder = new_folder.ancestors().nth(levels_up)?;
        Some(shared_folder.join(recorded[shared_parts..].join("/")))
    }
}

/// The name of a stream's file, or `None` if it is no file. A name with a folder in it is an error.
fn file_name_of(stream: Option<&CompanionStream>) -> Result<Option<String>> {
    if let Some(stream) = stream
        && stream.r#type == "file"
        && let Some(name) = &stream.file_name
    {
        let name = plain_file_name(name).map_err(|why| anyhow!(why))?;
        return Ok(Some(name));
    }
    Ok(None)
}

/// Splits a path that may come from Unix or from Windows.
fn path_parts(path: &str) -> Vec<&str> {
    path.split(['/', '\\']).collect()
}

/// Chooses among the `.prob` files of a source, which has one for each path at which it has lain.
/// The choice is the one that CPH would use at the present path, or else the one with the newest
/// test.
pub fn choose_prob_file<'a>(prob_files: &'a [PathBuf], source: &Path) -> Option<&'a PathBuf> {
    if let [only] = prob_files {
        return Some(only);
    }
    // The path breaks a tie, so that the order of the files does not matter.
    prob_files.iter().max_by_key(|&file| (Rank::of(file, source), file))
}

/// How likely a `.prob` file is to be its source's current one. A later variant ranks higher, and
/// an earlier field counts for more.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Readable {
        is_for_present_path: bool,
        newest_test_time: u64,
        test_count: usize,
    },
    /// A file that cannot be read ranks highest, so that its error is reported. It may be the
    /// newest.
    Unreadable,
}

impl Rank {
    fn of(prob_file: &Path, source: &Path) -> Self {
        let Ok(problem) = CompanionProblem::read(prob_file) else {
            return Self::Unreadable;
        };
        let newest_test_time = problem.tests.iter().filter_map(|test| test.id).fold(0.0, f64::max);
        Self::Readable {
            is_for_present_path: problem.src_path.is_some_and(|path| Path::new(&path) == source),
            newest_test_time: newest_test_time as u64,
            test_count: problem.tests.len(),
        }
    }
}
