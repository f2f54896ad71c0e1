//! Reads the `metadata.json` that atcoder-tools writes into a problem's folder. It names the samples,
//! and gives the time limit and the allowed error. The folder is otherwise a plain one.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use harness_base::text::{display_path, read_small_file};
use harness_base::units::parse_time_limit;
use harness_compare::Tolerance;
use harness_model::{CasePart, FilePattern, Layout, Missing, Numbering, Role};
use serde::Deserialize;

use super::ProblemDraft;
use crate::cases::{FoundFile, Naming};
use crate::files::{Item, Listing};

/// Many tools have a `metadata.json`, so it counts only if its text has one of these keys. The text
/// is not parsed for that, so that a damaged file is reported and not passed over.
const OWN_KEYS: [&str; 2] = ["\"code_filename\"", "\"sample_in_pattern\""];

/// The parts of the file that bear on a verdict, and the problem's place on AtCoder.
#[derive(Deserialize)]
struct Keys {
    sample_in_pattern: String,
    sample_out_pattern: String,
    /// Some early versions have the other name.
    #[serde(alias = "judge_type")]
    judge: Option<Judge>,
    #[serde(alias = "timeout")]
    timeout_ms: Option<f64>,
    problem: Option<Task>,
}

#[derive(Deserialize)]
struct Judge {
    judge_type: JudgeType,
    /// Only a decimal judge has this, and the allowed error `diff`.
    error_type: Option<ErrorType>,
    diff: Option<f64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum JudgeType {
    Normal,
    Decimal,
    /// There are several right answers.
    Multisolution,
    Interactive,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum ErrorType {
    Absolute,
    Relative,
    AbsoluteOrRelative,
}

#[derive(Deserialize)]
struct Task {
    contest: Contest,
    problem_id: String,
}

#[derive(Deserialize)]
struct Contest {
    contest_id: String,
}

/// How a folder's samples are named.
pub struct SampleNames {
    input: FilePattern,
    answer: FilePattern,
}

/// The folder's `metadata.json`, if it has one that is atcoder-tools'.
pub fn metadata_file(listing: &Listing) -> Option<&Item> {
    let file = listing.file("metadata.json")?;
    let text = read_small_file(&file.path).ok()?;
    if OWN_KEYS.iter().any(|key| text.contains(key)) { Some(file) } else { None }
}

/// Gives the problem the settings of its `metadata.json`, if it has one, and returns how that names
/// the samples. Call this once the problem has its programs.
pub fn read(draft: &mut ProblemDraft<'_>) -> Result<Option<SampleNames>> {
    let Some(file) = metadata_file(draft.listing) else { return Ok(None) };
    read_file(draft, &file.path).with_context(|| display_path(&file.path))
}

fn read_file(draft: &mut ProblemDraft<'_>, path: &Path) -> Result<Option<SampleNames>> {
    let keys: Keys = serde_json::from_str(&read_small_file(path)?)?;
    if let Some(milliseconds) = keys.timeout_ms {
        let limit = parse_time_limit(&format!("{milliseconds}ms"));
        draft.package_settings.time_limit =
            Some(limit.map_err(|why| anyhow!("timeout_ms: {why}"))?);
    }
    if let Some(judge) = &keys.judge {
        apply_judge(draft, judge, path)?;
    }
    if let Some(Task { contest: Contest { contest_id }, problem_id }) = &keys.problem {
        let url = format!("https://atcoder.jp/contests/{contest_id}/tasks/{problem_id}");
        draft.problem.url = Some(url);
    }
    SampleNames::new(&keys, &draft.problem.folder)
}

fn apply_judge(draft: &mut ProblemDraft<'_>, judge: &Judge, file: &Path) -> Result<()> {
    match judge.judge_type {
        JudgeType::Decimal => draft.package_settings.tolerance = Some(Some(tolerance_of(judge)?)),
        JudgeType::Multisolution if !draft.can_accept_other_answers() => {
            let package_file = file.to_owned();
            draft.missing.push(Missing::OutputValidator { role: Role::Checker, package_file });
        }
        JudgeType::Interactive if draft.problem.kind.interactor().is_none() => {
            draft.missing.push(Missing::Interactor { file: file.to_owned() });
        }
        JudgeType::Normal | JudgeType::Multisolution | JudgeType::Interactive => {}
    }
    Ok(())
}

fn tolerance_of(judge: &Judge) -> Result<Tolerance> {
    let error_type = judge.error_type.as_ref().context("a decimal judge needs an `error_type`")?;
    let diff = judge.diff.context("a decimal judge needs a `diff`")?;
    ensure!(diff >= 0.0, "diff: `{diff}` is no tolerance");
    Ok(match error_type {
        ErrorType::Absolute => Tolerance { absolute: diff, relative: 0.0 },
        ErrorType::Relative => Tolerance { absolute: 0.0, relative: diff },
        ErrorType::AbsoluteOrRelative => Tolerance { absolute: diff, relative: diff },
    })
}

impl SampleNames {
    /// Returns `None` for patterns such as `test/*.in`, which are left to the usual layouts.
    fn new(keys: &Keys, folder: &Path) -> Result<Option<Self>> {
        let input = &keys.sample_in_pattern;
        let answer = &keys.sample_out_pattern;
        ensure!(input != answer, "the inputs and the answers both have the pattern `{input}`");
        if input.contains('/') || answer.contains('/') {
            return Ok(None);
        }
        let input = parse_pattern(input, folder).context("sample_in_pattern")?;
        let answer = parse_pattern(answer, folder).context("sample_out_pattern")?;
        Ok(Some(Self { input, answer }))
    }

    /// Makes cases of the files that match, whatever the usual layouts took them for. `files`
    /// are those that a layout names, and `unnamed` the others.
    pub fn claim_files(
        &self,
        draft: &ProblemDraft<'_>,
        files: &mut Vec<FoundFile>,
        unnamed: &mut Vec<Item>,
    ) {
        for file in draft.listing.files() {
            let Some((part, key)) = self.read_name(&file.name) else { continue };
            if draft.root.is_source_in_any_language(file) {
                continue;
            }
            files.retain(|found| found.file.path != file.path);
            unnamed.retain(|other| other.path != file.path);
            let case = format!("{}{key}", self.input.before);
            files.push(FoundFile { case, part, naming: Naming::Words, file: file.clone() });
        }
    }

    /// Which half of a case the name is, and what the star stands for in it. If both patterns match,
    /// as `*.txt` and `*_out.txt` may, the closer one counts.
    fn read_name<'a>(&self, name: &'a str) -> Option<(CasePart, &'a str)> {
        let as_input = key_in(name, &self.input).map(|key| (CasePart::Input, key));
        let as_answer = key_in(name, &self.answer).map(|key| (CasePart::Answer, key));
        as_input.into_iter().chain(as_answer).min_by_key(|(_, key)| key.len())
    }

    /// The layout in which atcoder-tools finds new cases too.
    pub fn into_layout(self) -> Layout {
        Layout {
            case_prefix: self.input.before.clone(),
            numbering: Numbering::Digits(1),
            input: self.input,
            answer: self.answer,
            ..Layout::default()
        }
    }
}

fn parse_pattern(pattern: &str, folder: &Path) -> Result<FilePattern> {
    let pieces: Vec<&str> = pattern.split('*').collect();
    let [before, after] = pieces[..] else {
        bail!("`{pattern}` must have one `*`, as `in_*.txt` has");
    };
    Ok(FilePattern::new(folder, before, after))
}

/// What the star stands for, if the name matches. atcoder-tools needs a digit there, so
/// `out_format.txt` is no answer.
fn key_in<'a>(name: &'a str, pattern: &FilePattern) -> Option<&'a str> {
    let key = name.strip_prefix(&pattern.before)?.strip_suffix(&pattern.after)?;
    if key.contains(|c: char| c.is_ascii_digit()) { Some(key) } else { None }
}
