//! In a contest with file input and output, `A.cpp` opens `A.in` and `A.out` by name, and those are
//! also the files of its case.

use std::path::Path;

use harness_base::text::{name_of, read_small_file, span_of, tokens};
use harness_model::{Data, Problem, Source};
use harness_source::syntax_of;

/// Makes a case's files the problem's input and output files, if every solution opens them.
pub fn use_if_opened(problem: &mut Problem) {
    let if_opened = |data: Option<&Data>| {
        let name = name_of(data?.file().and_then(Path::file_name)?);
        problem.solutions.iter().all(|solution| opens(&solution.source, &name)).then_some(name)
    };
    // With any other name, the case is one of many, and no source is written for it alone.
    let mut named_as_source = problem.cases.iter().filter(|case| {
        problem.solutions.iter().any(|solution| {
            Path::new(&solution.name)
                .file_stem()
                .is_some_and(|stem| stem.eq_ignore_ascii_case(&case.name))
        })
    });
    let files = named_as_source
        .find_map(|case| Some((if_opened(Some(&case.input))?, if_opened(case.answer.as_ref()))));
    if let Some((input, output)) = files {
        (problem.input_file, problem.output_file) = (Some(input), output);
    }
}

/// Whether the name is a call's first argument, outside comments and conditional code.
fn opens(source: &Source, name: &str) -> bool {
    let Some((path, language)) = source.path().zip(source.language()) else { return false };
    let text = read_small_file(path).unwrap_or_default();
    tokens(&text, syntax_of(language)).into_iter().filter(|&token| token == "(").any(|token| {
        let (before, after) = text.split_at(span_of(token, &text).end);
        let argument =
            after.trim_start().strip_prefix(['"', '\'']).and_then(|rest| rest.strip_prefix(name));
        argument.is_some_and(|rest| rest.starts_with(['"', '\'']))
            && before.matches("#if").count() <= before.matches("#endif").count()
            && !before
                .lines()
                .rev()
                .take(2)
                .flat_map(|line| line.split(|c: char| !c.is_alphanumeric()))
                .any(|word| ["if", "else", "try"].contains(&word))
    })
}
