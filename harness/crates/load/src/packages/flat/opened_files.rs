//! Recognises a contest with file input and output. There `A.cpp` opens `A.in` and `A.out` by name,
//! and those are also the files of its case.

use std::path::Path;

use harness_base::text::{name_of, read_small_file, span_of, tokens};
use harness_model::{Case, Data, Problem, Source};
use harness_source::syntax_of;

const QUOTES: [char; 2] = ['"', '\''];
/// A call may not always be made if one of these words comes shortly before it.
const CONDITION_WORDS: [&str; 3] = ["if", "else", "try"];
/// `CONDITION_WORDS` are looked for in the call's own line and in the one above it.
const LINES_SEARCHED_FOR_CONDITION: usize = 2;

/// Switches the problem to file input if it has a case named like a solution, such as `A.in`, and
/// every solution opens that file by name. If they all open the case's `A.out` too, that file is
/// judged in place of their standard output.
pub fn use_file_io_if_solutions_do(problem: &mut Problem) {
    for case in &problem.cases {
        // Only a case such as `A.in` for `A.cpp` counts. A case such as `A_1.in` is one of many,
        // and no source is written for it alone.
        if !is_named_as_a_solution(problem, case) {
            continue;
        }
        let Some(input_file) = name_if_all_open(problem, &case.input) else { continue };
        problem.input_file = Some(input_file);
        problem.output_file = match &case.answer {
            Some(answer) => name_if_all_open(problem, answer),
            None => None,
        };
        return;
    }
}

/// Whether the case's name is the stem of a solution, in any letter case.
fn is_named_as_a_solution(problem: &Problem, case: &Case) -> bool {
    let mut stems =
        problem.solutions.iter().filter_map(|solution| Path::new(&solution.name).file_stem());
    stems.any(|stem| stem.eq_ignore_ascii_case(&case.name))
}

/// The name of the file that holds an input or an answer, if every solution opens it by that name.
fn name_if_all_open(problem: &Problem, data: &Data) -> Option<String> {
    let name = name_of(data.file()?.file_name()?);
    let all_open = problem.solutions.iter().all(|solution| opens(&solution.source, &name));
    if all_open { Some(name) } else { None }
}

/// Whether the source has a call such as `freopen("A.in", …)`, with the file's name as its first
/// argument. A call in a comment or in conditional code does not count.
fn opens(source: &Source, file_name: &str) -> bool {
    let Some(path) = source.path() else { return false };
    let Some(language) = source.language() else { return false };
    let text = read_small_file(path).unwrap_or_default();
    // Comments and strings have no tokens.
    for token in tokens(&text, syntax_of(language)) {
        if token != "(" {
            continue;
        }
        let (before_arguments, arguments) = text.split_at(span_of(token, &text).end);
        if begins_with_quoted(arguments, file_name) && !ends_in_conditional_code(before_arguments) {
            return true;
        }
    }
    false
}

/// Whether the text begins with the name in quotes, after any whitespace.
fn begins_with_quoted(text: &str, name: &str) -> bool {
    let Some(after_quote) = text.trim_start().strip_prefix(QUOTES) else { return false };
    after_quote.strip_prefix(name).is_some_and(|after_name| after_name.starts_with(QUOTES))
}

/// Whether a call at the end of `code`, which is the start of a source, may not always run. That is
/// so within an open `#ifdef LOCAL`, and just after an `if`, an `else` or a `try`.
fn ends_in_conditional_code(code: &str) -> bool {
    if code.matches("#if").count() > code.matches("#endif").count() {
        return true;
    }
    let last_lines = code.lines().rev().take(LINES_SEARCHED_FOR_CONDITION);
    let mut words = last_lines.flat_map(|line| line.split(|c: char| !c.is_alphanumeric()));
    words.any(|word| CONDITION_WORDS.contains(&word))
}
