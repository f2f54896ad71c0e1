//! Reads the `.prob` file in which the editor extension CPH keeps a source's problem.

mod paths;
mod prob_file;

use std::path::Path;

use anyhow::{Context, Result};
use harness_base::text::{display_path, name_of, read_small_file};
use harness_model::{Case, Data, Missing, Problem, Protocol, Role, Source};

use super::{ProblemDraft, roles};
pub use paths::{FOLDER, files_in};
use prob_file::NumberedTest;
pub use prob_file::{CompanionProblem, WrittenBy, choose_prob_file};

/// Adds what one `.prob` file says to its problem. A problem with several sources has a file for
/// each, and this is called once for every file.
pub fn read(draft: &mut ProblemDraft<'_>, prob_file: &Path) -> Result<()> {
    let cph = CompanionProblem::read(prob_file)?;
    let place = display_path(prob_file);

    let limits = cph.limits().with_context(|| place.clone())?;
    draft.package_settings = draft.package_settings.or(limits);
    draft.problem.title = cph.name.clone();
    draft.problem.url = cph.url();
    set_file_names(draft.problem, &cph).with_context(|| place.clone())?;

    // An interactive problem's samples are dialogues and not inputs, so they make no cases.
    if !cph.interactive {
        add_tests(&mut draft.problem.cases, &cph, &place);
    } else if draft.problem.kind.interactor().is_none() {
        draft.missing.push(Missing::Interactor { file: prob_file.to_owned() });
    }
    // This is shown only if the problem ends up with no cases.
    draft.problem.unused_files.push(format!("{place} has no test"));
    add_checker(draft, &cph, prob_file)
}

/// Gives the problem the judge's input and output files. CPH itself uses the standard streams, so a
/// solution may not have been written for files. The output is therefore taken from a file only if
/// some solution mentions that file.
fn set_file_names(problem: &mut Problem, cph: &CompanionProblem) -> Result<()> {
    let input_file = cph.input_file()?;
    let output_file = cph.output_file()?;
    problem.input_file = input_file;
    if let Some(name) = &output_file
        && !some_solution_mentions(problem, name)
    {
        return Ok(());
    }
    problem.output_file = output_file;
    Ok(())
}

/// Whether a solution has a string that begins with the file's name up to its first dot. For
/// `milk.out`, both `"milk.out"` and `setIO("milk")` count.
fn some_solution_mentions(problem: &Problem, file_name: &str) -> bool {
    let stem = file_name.split('.').next().unwrap_or_default();
    let double_quoted = format!("\"{stem}");
    let single_quoted = format!("'{stem}");
    for solution in &problem.solutions {
        if let Some(path) = solution.source.path()
            && let Ok(text) = read_small_file(path)
            && (text.contains(&double_quoted) || text.contains(&single_quoted))
        {
            return true;
        }
    }
    false
}

/// Adds the file's tests as the cases `test-1`, `test-2` and so on. `place` is the file's path, for
/// messages.
fn add_tests(cases: &mut Vec<Case>, cph: &CompanionProblem, place: &str) {
    // An earlier `.prob` file, for another source of this problem, may have added cases already.
    // Then a test that it had too is skipped, and a new test gets the first free name.
    let follows_another_file = cases.iter().any(|case| case.input.text().is_some());
    for NumberedTest { number, input, answer } in cph.tests(WrittenBy::Cph) {
        let name = if !follows_another_file {
            format!("test-{number}")
        } else if has_same_test(cases, &input, answer.as_deref()) {
            continue;
        } else {
            first_free_name(cases, number)
        };
        let to_data = |text| Data::Text { text, origin: format!("{place}, test {number}") };
        cases.push(Case::new(name, to_data(input), answer.map(to_data)));
    }
}

fn has_same_test(cases: &[Case], input: &str, answer: Option<&str>) -> bool {
    cases.iter().any(|case| {
        case.input.text() == Some(input) && case.answer.as_ref().and_then(Data::text) == answer
    })
}

/// The first name `test-N` that no case has, counting up from `number`.
fn first_free_name(cases: &[Case], mut number: usize) -> String {
    loop {
        let name = format!("test-{number}");
        if cases.iter().all(|case| case.name != name) {
            return name;
        }
        number += 1;
    }
}

/// Adds the checker that the file names, if it names one. The problem is incomplete if that checker
/// cannot be found, or is in no known language.
fn add_checker(
    draft: &mut ProblemDraft<'_>,
    cph: &CompanionProblem,
    prob_file: &Path,
) -> Result<()> {
    let Some(recorded_path) = cph.checker_path() else {
        return Ok(());
    };
    let path = cph.find_recorded_file(recorded_path, prob_file);
    let Some(checker) = path.and_then(|path| draft.root.source_if_supported(&path)) else {
        draft.missing.push(Missing::CphChecker {
            file: prob_file.to_owned(),
            path: recorded_path.to_owned(),
        });
        return Ok(());
    };
    draft.package_settings.protocol = Some(Protocol::Cph);
    draft.package_settings.needs_answers = Some(false);
    let name = name_of(checker.path.file_name().unwrap_or_default());
    roles::add_program(draft.problem, Role::Checker, &name, Source::File(checker))
}
