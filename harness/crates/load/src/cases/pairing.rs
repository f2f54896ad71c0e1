//! Pairs inputs with their answers.

use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Result, bail};
use harness_base::text::{Decoded, display_path, natural_order};
use harness_compare::{Comparison, Mode, compare};
use harness_model::{Case, CasePart, Data, Layout};

use super::names::after_word;
use super::{CaseFiles, FoundFile, Naming, Surroundings, doubtful, layout_like};
use crate::files::Item;

/// The cases that a problem keeps as files.
pub struct StoredCases {
    /// The cases, in the natural order of their names.
    pub cases: Vec<Case>,
    /// The layout of the last case that has both its files, if there is such a case.
    pub layout: Option<Layout>,
}

/// Makes cases of the files that were found.
///
/// An input may lack its answer, but an answer with no input is an error. So are two inputs or two
/// answers for one case, unless they are identical copies in two folders. `folder` is where new
/// cases go if they cannot be named as these are.
pub fn pair(
    files: Vec<FoundFile>,
    folder: &Path,
    warnings: &mut Vec<String>,
) -> Result<StoredCases> {
    pair_among(files, Surroundings::default(), folder, warnings)
}

/// Like [`pair`], for a problem that has more than these files.
pub fn pair_among(
    mut files: Vec<FoundFile>,
    surroundings: Surroundings,
    folder: &Path,
    warnings: &mut Vec<String>,
) -> Result<StoredCases> {
    give_answers_to_inputs(&mut files);
    files.sort_by(by_case_part_and_path);
    files.dedup_by(|later, earlier| is_copy(later, earlier));
    let files = doubtful::without_unusable(files, surroundings, warnings);

    let mut cases = Vec::new();
    let mut last_whole_case = None;
    for files_of_case in files.chunk_by(|a, b| a.case == b.case) {
        check_one_file_for_each_part(files_of_case)?;
        if let [input, answer] = files_of_case {
            let mut case = Case::new(input.case.clone(), data_of(input)?, Some(data_of(answer)?));
            case.answer_may_be_output = answer.may_be_own_output();
            let is_best_pattern = last_whole_case.is_none() || !case.answer_may_be_output;
            if is_best_pattern && answer.naming != Naming::Words {
                last_whole_case = Some(CaseFiles { input, answer });
            }
            cases.push(case);
            continue;
        }
        let lone = &files_of_case[0];
        if lone.part == CasePart::Input {
            cases.push(Case::new(lone.case.clone(), data_of(lone)?, None));
        } else if !is_executable(&lone.file) {
            bail!("{} is an answer with no input", display_path(lone.file.regular_file_path()?));
        }
    }
    let layout = last_whole_case
        .map(|example| layout_like(example).unwrap_or_else(|| Layout::one_folder(folder, ".out")));
    Ok(StoredCases { cases, layout })
}

/// Gives each answer that has no input to an input of nearly its name. HackerRank's
/// `output/output00.txt` is the answer of the case `input00`, and `sum.out` is that of `SUM.INP`,
/// since Windows ignores letter case.
fn give_answers_to_inputs(files: &mut [FoundFile]) {
    let inputs = || files.iter().filter(|found| found.part == CasePart::Input);
    let cases_with_input: HashSet<&str> = inputs().map(|input| input.case.as_str()).collect();
    let is_lone = |found: &FoundFile| {
        !cases_with_input.contains(found.case.as_str()) && !is_executable(&found.file)
    };
    let lone_answers: Vec<usize> =
        (0..files.len()).filter(|&index| is_lone(&files[index])).collect();
    if lone_answers.is_empty() {
        return;
    }
    let case_by_loose_name: HashMap<String, String> =
        inputs().map(|input| (input.case.to_lowercase(), input.case.clone())).collect();
    for index in lone_answers {
        let answer = &mut files[index];
        let mut loose_names = vec![answer.case.to_lowercase()];
        if let Some(rest) = after_word(answer.case_base_name(), "output") {
            loose_names.push(format!("{}input{rest}", answer.case_folders()).to_lowercase());
        }
        if let Some(case) = loose_names.iter().find_map(|name| case_by_loose_name.get(name)) {
            answer.case.clone_from(case);
        }
    }
}

/// Orders files by the names of their cases, and each input before its answer.
fn by_case_part_and_path(a: &FoundFile, b: &FoundFile) -> Ordering {
    natural_order(&a.case, &b.case)
        .then(a.part.cmp(&b.part))
        .then_with(|| a.file.path.cmp(&b.file.path))
}

/// Whether two files in different folders are the same half of one case, and have the same text.
fn is_copy(first: &FoundFile, second: &FoundFile) -> bool {
    first.case == second.case
        && first.part == second.part
        && first.folder() != second.folder()
        && have_same_text(&first.file, &second.file)
}

/// Whether two files are equal once they are decoded. One that cannot be read equals no other.
pub fn have_same_text(first: &Item, second: &Item) -> bool {
    let Ok(mut first) = open_as_text(first) else { return false };
    let Ok(mut second) = open_as_text(second) else { return false };
    let exact = Comparison { mode: Mode::Exact, ..Comparison::default() };
    compare(&mut first, &mut second, &exact).is_ok_and(|mismatch| mismatch.is_none())
}

fn open_as_text(item: &Item) -> Result<Decoded<File>> {
    let file = File::open(item.regular_file_path()?)?;
    Ok(Decoded::new(file))
}

/// Fails if a case has two inputs or two answers. The files must be sorted by their part.
fn check_one_file_for_each_part(files_of_case: &[FoundFile]) -> Result<()> {
    for [first, second] in files_of_case.array_windows() {
        if first.part == second.part {
            let part = if first.part == CasePart::Input { "input" } else { "answer" };
            bail!(
                "{} and {} are both the {part} of case `{}`",
                display_path(&first.file.path),
                display_path(&second.file.path),
                first.case
            );
        }
    }
    Ok(())
}

/// The file as a case's input or answer. Anything but a regular file is an error.
fn data_of(found: &FoundFile) -> Result<Data> {
    Ok(Data::File(found.file.regular_file_path()?.to_owned()))
}

/// Whether the file is a compiled program. A compiler's `a.out` is named like an answer, and is
/// none.
pub fn is_executable(item: &Item) -> bool {
    const ELF: [u8; 4] = *b"\x7fELF";
    const MACH_O: [u8; 4] = *b"\xcf\xfa\xed\xfe";
    match first_four_bytes(item) {
        Ok(ELF | MACH_O) => true,
        // A Windows program begins with `MZ`. The zero byte tells it from a text that begins so
        // too.
        Ok([b'M', b'Z', _, 0]) => true,
        _ => false,
    }
}

fn first_four_bytes(item: &Item) -> Result<[u8; 4]> {
    let mut bytes = [0; 4];
    File::open(item.regular_file_path()?)?.read_exact(&mut bytes)?;
    Ok(bytes)
}
