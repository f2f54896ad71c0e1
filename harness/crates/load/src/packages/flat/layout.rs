//! Works out how the new cases of a flat folder's problem are to be named. Each name must have the
//! problem's stem in it, or the next run would not give the case to that problem.
//!
//! A *flat* folder is one in which each source is a problem of its own, as with `A.cpp`, `A.in`,
//! `B.cpp` and `B.in`.

use std::collections::HashMap;
use std::path::Path;

use harness_model::{CasePart, FilePattern, Layout, Numbering};

use crate::cases::{self, CaseFiles, FoundFile, Naming};

/// The layout for the new cases of the source with this stem.
///
/// It follows the first whole case among the source's `own_files`, or else `folder_example`, which
/// is a case of another source. If that gives none, it is competitest's layout in `folder`.
pub fn for_stem(
    stem: &str,
    folder: &Path,
    own_files: &[FoundFile],
    folder_example: Option<CaseFiles<'_>>,
) -> Layout {
    let layout = match first_whole_case(own_files) {
        // The case is like `tests/A/1.in`, so any new one beside it is the source's too.
        Some(own) if own.input.case.starts_with(&format!("{stem}/")) => cases::layout_like(own),
        Some(own) => with_stem_in_names(stem, own),
        None => folder_example.and_then(|example| with_stem_in_names(stem, example)),
    };
    layout.unwrap_or_else(|| competitest(stem, folder))
}

/// The first input among the files that has its answer there too, with that answer.
pub fn first_whole_case(files: &[FoundFile]) -> Option<CaseFiles<'_>> {
    let answers_by_case: HashMap<&str, &FoundFile> = files
        .iter()
        .filter(|found| found.part == CasePart::Answer)
        .map(|answer| (answer.case.as_str(), answer))
        .collect();
    for input in files.iter().filter(|found| found.part == CasePart::Input) {
        if let Some(answer) = answers_by_case.get(input.case.as_str()) {
            return Some(CaseFiles { input, answer });
        }
    }
    None
}

/// A layout like the example's, in which each file's name begins with the stem. For the stem `B`,
/// the example `A.in` gives `B_1.in`, and `A_input0.txt` gives `B_input1.txt`. It is `None` for an
/// example in any other layout.
fn with_stem_in_names(stem: &str, example: CaseFiles<'_>) -> Option<Layout> {
    let input = example.input;
    match input.naming {
        Naming::Competitest => {
            let mut layout = competitest(stem, input.folder());
            layout.case_prefix.insert_str(0, input.case_folders());
            Some(layout)
        }
        Naming::Stem if input.case_folders().is_empty() => {
            let mut layout = cases::layout_like(example)?;
            let prefix = format!("{stem}_");
            layout.input.before = prefix.clone();
            layout.answer.before = prefix.clone();
            layout.case_prefix = prefix;
            layout.numbering = Numbering::Digits(1);
            Some(layout)
        }
        _ => None,
    }
}

/// The layout of the Neovim plugin competitest in `folder`: `A_input1.txt` with `A_output1.txt` for
/// the stem `A`. It is the default, because such a name ties a case to its source beyond doubt.
pub fn competitest(stem: &str, folder: &Path) -> Layout {
    Layout {
        case_prefix: format!("{stem}_input"),
        numbering: Numbering::Digits(1),
        input: FilePattern::new(folder, &format!("{stem}_input"), ".txt"),
        answer: FilePattern::new(folder, &format!("{stem}_output"), ".txt"),
        ..Layout::default()
    }
}
