//! Pairs inputs with their answers.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Result, bail};
use harness_base::text::{Decoded, display_path, natural_order};
use harness_compare::{Comparison, Mode, compare};
use harness_model::{Case, CasePart, Data, Layout};

use super::naming::{FoundFile, Naming, layout_like};
use crate::files::Item;

pub struct StoredCases {
    /// In natural order.
    pub cases: Vec<Case>,
    /// The layout of the last case that has both its files, if there is such a case.
    pub layout: Option<Layout>,
}

/// Identical copies of a file in two folders count once. An input may lack its answer, but an answer with no input is an error. `folder` is where new
/// cases go if they cannot be named as these are.
pub fn pair(
    mut files: Vec<FoundFile>,
    folder: &Path,
    warnings: &mut Vec<String>,
) -> Result<StoredCases> {
    rename_worded_answers(&mut files);
    files.sort_by(|a, b| {
        natural_order(&a.case, &b.case)
            .then_with(|| (a.part, &a.file.path).cmp(&(b.part, &b.file.path)))
    });
    files.dedup_by(|later, first| {
        (&later.case, later.part) == (&first.case, first.part)
            && later.folder() != first.folder()
            && have_same_text(&later.file, &first.file)
    });
    if files.iter().any(FoundFile::is_doubtful) {
        files = without_doubtful_halves(&files, warnings);
    }
    let has_other_cases = files.iter().any(|found| !found.is_scratch_file());
    let (mut cases, mut last_whole) = (Vec::new(), None);
    for files in files.chunk_by(|a, b| a.case == b.case) {
        if let Some([first, second]) = files.array_windows().find(|[a, b]| a.part == b.part) {
            let part = if first.part == CasePart::Input { "input" } else { "answer" };
            bail!(
                "{} and {} are both the {part} of case `{}`",
                display_path(&first.file.path),
                display_path(&second.file.path),
                first.case
            );
        }
        last_whole = files.as_array().or(last_whole);
        let stored =
            |found: &FoundFile| found.file.usable_path().map(|path| Data::File(path.to_owned()));
        match files {
            [lone] if lone.is_scratch_file() && has_other_cases => {
                warnings.push(half_of_a_case(lone))
            }
            [lone] if lone.part == CasePart::Answer && is_executable(&lone.file) => {}
            [lone] if lone.part == CasePart::Answer => {
                bail!("{} is an answer with no input", display_path(lone.file.usable_path()?))
            }
            _ => cases.push(Case::new(
                files[0].case.clone(),
                stored(&files[0])?,
                files.get(1).map(stored).transpose()?,
            )),
        }
    }
    let layout = last_whole.map(|[input, answer]| {
        layout_like(input, answer).unwrap_or_else(|| Layout::one_folder(folder, ".out"))
    });
    Ok(StoredCases { cases, layout })
}

fn have_same_text(first: &Item, second: &Item) -> bool {
    let open = |item: &Item| Decoded::new(File::open(item.usable_path().ok()?).ok()?).ok();
    let exact = Comparison { mode: Mode::Exact, ..Comparison::default() };
    open(first).zip(open(second)).is_some_and(|(mut first, mut second)| {
        matches!(compare(&mut first, &mut second, &exact), Ok(None))
    })
}

/// Leaves out each doubtful file that would be an error, or would make other cases incomplete.
/// `files` is in order.
fn without_doubtful_halves(files: &[FoundFile], warnings: &mut Vec<String>) -> Vec<FoundFile> {
    let has_sure_case = files.iter().any(|found| {
        !found.is_doubtful() && (!found.is_scratch_file() || found.part == CasePart::Answer)
    });
    let mut kept = Vec::new();
    for case in files.chunk_by(|a, b| a.case == b.case) {
        let is_sure = case.iter().any(|found| !found.is_doubtful());
        let has = |part| case.iter().any(|found| found.part == part);
        // `out1.txt` may well be what some run printed.
        let is_answer = |found: &FoundFile| {
            found.part == CasePart::Answer && !found.file.name.to_lowercase().starts_with("out")
        };
        let is_usable = has(CasePart::Input) && (case.iter().any(is_answer) || !has_sure_case);
        for (index, found) in case.iter().enumerate() {
            // Beside `ans1.txt`, `out1.txt` is what some run printed.
            let is_second = index > 0
                && case[index - 1].part == found.part
                && found.naming == Naming::InAndNumber
                && case[index - 1].folder() == found.folder();
            if !found.is_doubtful() || (!is_sure && is_usable && !is_second) {
                kept.push(found.clone());
            } else if !is_sure && !is_usable && has(CasePart::Input) && has(CasePart::Answer) {
                warnings.extend((index == 0).then(|| {
                    format!(
                        "{} was left out, as there are other cases; name its answer with `ans`",
                        display_path(&found.file.path)
                    )
                }));
            } else if !is_sure && !is_second {
                warnings.push(half_of_a_case(found));
            }
        }
    }
    kept
}

fn half_of_a_case(found: &FoundFile) -> String {
    format!("{} is half of a case, and was left out", display_path(&found.file.path))
}

/// Gives `output/output00.txt` to the case of `input/input00.txt`, unless it has an input by
/// its own name.
fn rename_worded_answers(files: &mut [FoundFile]) {
    let key = |found: &FoundFile, word: &str| {
        let start = found.case.rfind('/').map_or(0, |slash| slash + 1);
        let (folder, name) = found.case.split_at(start);
        name.get(..word.len())
            .filter(|begins| begins.eq_ignore_ascii_case(word))
            .map(|_| (folder.to_owned(), name[word.len()..].to_owned()))
    };
    if !files.iter().any(|found| key(found, "output").is_some()) {
        return;
    }
    let inputs = || files.iter().filter(|found| found.part == CasePart::Input);
    let worded: HashMap<_, String> =
        inputs().filter_map(|found| Some((key(found, "input")?, found.case.clone()))).collect();
    let taken: HashSet<String> = inputs().map(|found| found.case.clone()).collect();
    for found in files
        .iter_mut()
        .filter(|found| found.part == CasePart::Answer && !taken.contains(&found.case))
    {
        if let Some(case) = key(found, "output").and_then(|key| worded.get(&key)) {
            found.case.clone_from(case);
        }
    }
}

/// Whether a file begins as an ELF, Mach-O or Windows program does. A compiler's `a.out` is no answer.
fn is_executable(file: &Item) -> bool {
    let mut mark = [0; 4];
    file.usable_path()
        .is_ok_and(|path| File::open(path).and_then(|mut file| file.read_exact(&mut mark)).is_ok())
        && matches!(&mark, b"\x7fELF" | b"\xcf\xfa\xed\xfe" | [b'M', b'Z', _, 0])
}
