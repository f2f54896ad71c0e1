//! Recognises a problem with file input and output. There `barn.cpp` opens `barn.in` and `barn.out` by
//! name, and those are also the files of a case.

use std::path::Path;

use harness_base::text::{has_piece, name_of, read_small_file};
use harness_model::{Data, Problem, Solution};
use harness_source::{OpenedFile, opened_files};

/// The ending of an input for the judge Themis, whose problems always use files.
const THEMIS_EXTENSION: &str = "inp";

/// Switches the problem to file input if every solution always opens a case's input by its name. If they all
/// open the case's answer too, that file is judged in place of their standard output.
pub fn use_file_io_if_solutions_do(problem: &mut Problem) {
    let mut cases = problem.cases.iter();
    let Some(case) = cases.find(|case| is_named_for_problem(problem, &case.input)) else { return };
    let opened: Vec<Vec<OpenedFile>> = problem
        .solutions
        .iter()
        .map(|solution| files_opened_by(solution, &case.input).unwrap_or_default())
        .collect();
    let mut always_opened = opened.clone();
    for files in &mut always_opened {
        files.retain(|file| file.is_certain);
    }
    let Some(input_file) = name_if_all_open(&always_opened, &case.input) else { return };
    // A program may well write its result in each branch of an `if`.
    problem.output_file = case.answer.as_ref().and_then(|answer| name_if_all_open(&opened, answer));
    problem.input_file = Some(input_file);
}

/// Whether an input has the stem of a solution or of the problem's folder, in any letter case. A source
/// that opens `input.txt` or `A_1.in` was only left that way after a test, and would fail on its judge.
fn is_named_for_problem(problem: &Problem, input: &Data) -> bool {
    let Some(file) = input.file() else { return false };
    let stem = file.file_stem().unwrap_or_default();
    let mut solution_stems =
        problem.solutions.iter().filter_map(|solution| Path::new(&solution.name).file_stem());
    solution_stems.any(|name| name.eq_ignore_ascii_case(stem))
        || problem.folder.file_name().is_some_and(|name| name.eq_ignore_ascii_case(stem))
        || file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(THEMIS_EXTENSION))
}

/// Returns `None`, and parses nothing, unless a string in the source ends as the input's name does.
fn files_opened_by(solution: &Solution, input: &Data) -> Option<Vec<OpenedFile>> {
    let text = read_small_file(solution.source.path()?).ok()?;
    let extension = name_of(input.file()?.extension()?);
    let mut endings = Vec::new();
    for quote in ['"', '\'', '`'] {
        endings.push(format!(".{}{quote}", extension.to_lowercase()));
        endings.push(format!(".{}{quote}", extension.to_uppercase()));
    }
    if !endings.iter().any(|ending| has_piece(&text, ending)) {
        return None;
    }
    Some(opened_files(solution.source.language()?, &text))
}

/// The name by which every solution opens the file of an input or an answer. Its letter case
/// may differ from the file's, as that does not matter on Windows.
fn name_if_all_open(opened: &[Vec<OpenedFile>], data: &Data) -> Option<String> {
    let name = name_of(data.file()?.file_name()?);
    let is_it = |file: &&OpenedFile| file.path.eq_ignore_ascii_case(&name);
    let path = &opened.first()?.iter().find(is_it)?.path;
    let opens_it =
        |files: &Vec<OpenedFile>| files.iter().filter(is_it).any(|file| file.path == *path);
    if opened.iter().all(opens_it) { Some(path.clone()) } else { None }
}
