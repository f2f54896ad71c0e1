//! Works out from a stored case how new cases are to be named.

use harness_model::{CasePart, FilePattern, Layout, Numbering};

use super::names::without_number;
use super::{CaseFiles, FoundFile, Naming};

/// The layout in which new cases are named as the example is. It is `None` if the example's two
/// files follow different rules, or a rule that new cases cannot follow.
pub fn layout_like(example: CaseFiles<'_>) -> Option<Layout> {
    let CaseFiles { input, answer } = example;
    if input.naming != answer.naming {
        return None;
    }
    Some(Layout {
        case_prefix: format!("{}{}", input.case_folders(), word_before_number(input)),
        numbering: numbering_of(input.naming),
        input: pattern_like(input)?,
        answer: pattern_like(answer)?,
        ..Layout::default()
    })
}

/// The text before the number in the names of cases like this input's: `in` for the case `in1`. It
/// is empty if the naming has no such text.
fn word_before_number(input: &FoundFile) -> &str {
    match input.naming {
        Naming::WordAndNumber => "input",
        Naming::CfTool | Naming::AtcoderTools | Naming::Competitest => {
            without_number(input.case_base_name())
        }
        Naming::Stem | Naming::Folder | Naming::Number | Naming::Words | Naming::Other => "",
    }
}

fn numbering_of(naming: Naming) -> Numbering {
    match naming {
        Naming::WordAndNumber | Naming::CfTool | Naming::AtcoderTools | Naming::Competitest => {
            Numbering::Digits(1)
        }
        // Polygon's first test is `01`.
        Naming::Number => Numbering::Digits(2),
        Naming::Stem | Naming::Folder | Naming::Words | Naming::Other => Numbering::Named,
    }
}

/// The file's path, with a gap for the part that differs from case to case: `tests/….in` for
/// `tests/1.in`, and `tests/…/input.txt` for `tests/1/input.txt`.
fn pattern_like(found: &FoundFile) -> Option<FilePattern> {
    let folder = found.folder();
    let name = &found.file.name;
    let stem = found.file.stem();
    let pattern = match found.naming {
        Naming::Stem | Naming::Number => {
            let dot_and_extension = &name[stem.len()..];
            FilePattern::new(folder, "", dot_and_extension)
        }
        Naming::Folder => FilePattern::new(folder.parent()?, "", &format!("/{name}")),
        Naming::WordAndNumber => match found.part {
            CasePart::Input => FilePattern::new(folder, "input", ".txt"),
            CasePart::Answer => FilePattern::new(folder, "output", ".txt"),
        },
        // A new answer named like `out2.txt` would be taken for what a run may have printed.
        Naming::CfTool if found.part == CasePart::Answer => FilePattern::new(folder, "ans", ".txt"),
        Naming::CfTool | Naming::AtcoderTools | Naming::Competitest => {
            FilePattern::new(folder, without_number(stem), ".txt")
        }
        Naming::Words | Naming::Other => return None,
    };
    Some(pattern)
}
