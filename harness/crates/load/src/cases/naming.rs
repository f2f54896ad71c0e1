//! The ways in which a file's name makes it an input or an answer.

use std::path::Path;

use harness_base::text::display_path;
use harness_model::{CasePart, FilePattern, Layout, Numbering};

use crate::files::Item;

/// A file that its place or its name makes the input or the answer of a case.
#[derive(Clone, Debug)]
pub struct FoundFile {
    pub case: String,
    pub part: CasePart,
    pub naming: Naming,
    pub file: Item,
}

/// The rule by which a file was found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Naming {
    /// The stem is the case's name, as in `in/x.txt` and `x.in`.
    Stem,
    /// The folder is the case's name, as in `x/input.txt`.
    Folder,
    /// `input1.txt` and `output1.txt`
    WordAndNumber,
    /// `01` and `01.a`
    Number,
    /// `in1.txt` and `ans1.txt`, as cf-tool has them.
    InAndNumber,
    /// `A_input0.txt` and `A_output0.txt`, as competitest has them for the source `A`.
    AfterSource,
    /// A form that new cases do not follow, such as `x.in.3` or a plain `in`.
    Other,
}

impl FoundFile {
    /// Whether this is a plain `input.txt` or `output.txt`, which may be left over from a run by
    /// hand.
    pub fn is_scratch_file(&self) -> bool {
        self.case == "input" && self.file.is_named(&["input.txt", "output.txt"])
    }

    /// Whether people also give such names to files that are no cases. Then it must not make an
    /// error of a folder that is in order without it.
    pub fn is_doubtful(&self) -> bool {
        matches!(self.naming, Naming::InAndNumber | Naming::AfterSource)
    }

    /// The stem of the source that the file is for, if its naming says so.
    pub fn source_stem(&self) -> Option<&str> {
        (self.naming == Naming::AfterSource).then(|| Some(self.file.name.rsplit_once('_')?.0))?
    }

    /// The warning for a file that is left out because its source is not there.
    pub fn as_stray(&self) -> String {
        format!("{} is named after no source, and was left out", display_path(&self.file.path))
    }

    /// The folders at the start of the case's name, with the last `/`.
    pub fn case_folders(&self) -> &str {
        self.case.rfind('/').map_or("", |slash| &self.case[..=slash])
    }

    pub fn folder(&self) -> &Path {
        self.file.path.parent().unwrap_or(&self.file.path)
    }
}

/// The layout in which new cases are named as this one is, if they can be.
pub fn layout_like(input: &FoundFile, answer: &FoundFile) -> Option<Layout> {
    let pattern = |found: &FoundFile| {
        let (folder, Item { name, .. }) = (found.folder(), &found.file);
        Some(match found.naming {
            Naming::Stem | Naming::Number => {
                FilePattern::new(folder, "", &name[found.file.stem().len()..])
            }
            Naming::Folder => FilePattern::new(folder.parent()?, "", &format!("/{name}")),
            Naming::WordAndNumber if found.part == CasePart::Input => {
                FilePattern::new(folder, "input", ".txt")
            }
            Naming::WordAndNumber => FilePattern::new(folder, "output", ".txt"),
            Naming::InAndNumber | Naming::AfterSource => {
                FilePattern::new(folder, without_number(found.file.stem()), ".txt")
            }
            Naming::Other => return None,
        })
    };
    let (word, numbering) = match input.naming {
        _ if input.naming != answer.naming => return None,
        Naming::WordAndNumber => ("input", Numbering::Digits(1)),
        Naming::Number => ("", Numbering::Digits(2)),
        Naming::InAndNumber | Naming::AfterSource => {
            (without_number(&input.case[input.case_folders().len()..]), Numbering::Digits(1))
        }
        _ => ("", Numbering::Named),
    };
    Some(Layout {
        case_prefix: format!("{}{word}", input.case_folders()),
        numbering,
        input: pattern(input)?,
        answer: pattern(answer)?,
        ..Layout::default()
    })
}

fn without_number(name: &str) -> &str {
    name.trim_end_matches(|c: char| c.is_ascii_digit())
}

/// What a folder or a plain file named `in`, `input`, `out` or `output` holds.
pub fn part_named_by(item: &Item) -> Option<CasePart> {
    if item.is_named(&["in", "input"]) {
        Some(CasePart::Input)
    } else {
        item.is_named(&["out", "output"]).then_some(CasePart::Answer)
    }
}

/// The case that a file belongs to by its name alone.
pub fn read_name(item: &Item, is_in_case_folder: bool) -> Option<(String, CasePart, Naming)> {
    read_usual_name(item, is_in_case_folder).or_else(|| read_doubtful_name(item))
}

fn read_doubtful_name(item: &Item) -> Option<(String, CasePart, Naming)> {
    let (start, number) = item.stem().split_at(without_number(item.stem()).len());
    (item.has_extension("txt") && !number.is_empty()).then_some(())?;
    let (source, word) = start.rsplit_once('_').unwrap_or(("", start));
    let of_source = |part| Some((format!("{source}_input{number}"), part, Naming::AfterSource));
    let numbered = |part| Some((format!("in{number}"), part, Naming::InAndNumber));
    match (word.to_ascii_lowercase().as_str(), word == start) {
        ("input", false) => of_source(CasePart::Input),
        ("output", false) => of_source(CasePart::Answer),
        ("in", true) => numbered(CasePart::Input),
        ("ans" | "out", true) => numbered(CasePart::Answer),
        _ => None,
    }
}

fn read_usual_name(item: &Item, is_in_case_folder: bool) -> Option<(String, CasePart, Naming)> {
    match part_named_by(item) {
        Some(part) if item.is_named(&["in", "out"]) => {
            return Some(("in".to_owned(), part, Naming::Other));
        }
        Some(part) => return Some(("input".to_owned(), part, Naming::WordAndNumber)),
        None => {}
    }
    let mut pieces: Vec<&str> = item.name.split('.').collect();
    let is_txt =
        pieces.len() > 1 && pieces.pop_if(|last| last.eq_ignore_ascii_case("txt")).is_some();
    let is_number =
        |piece: &str| !piece.is_empty() && piece.bytes().all(|byte| byte.is_ascii_digit());
    let part_in = |piece: &str| match piece.to_ascii_lowercase().as_str() {
        "in" => Some(CasePart::Input),
        "out" | "ans" => Some(CasePart::Answer),
        _ => None,
    };
    // `x.in`, `x.in.txt` and `x.in.3`, but not `x.in.bak`.
    let marked =
        (1..pieces.len()).rev().take(2).find_map(|index| Some((index, part_in(pieces[index])?)));
    if let Some((index, part)) = marked.filter(|&(index, _)| {
        pieces.get(index + 1).is_none_or(|after| after.starts_with(|c: char| c.is_ascii_digit()))
    }) {
        pieces.remove(index);
        let naming = if index == pieces.len() && !is_txt { Naming::Stem } else { Naming::Other };
        return Some((pieces.join("."), part, naming));
    }
    match pieces[..] {
        [stem] if is_txt => {
            let after = |word: &str| {
                stem.get(..word.len())
                    .filter(|start| start.eq_ignore_ascii_case(word))
                    .map(|_| &stem[word.len()..])
            };
            let (rest, part) = after("input")
                .map(|rest| (rest, CasePart::Input))
                .or(after("output").map(|rest| (rest, CasePart::Answer)))?;
            (rest.is_empty() || is_number(rest.trim_start_matches(['_', '-'])))
                .then(|| (format!("input{rest}"), part, Naming::WordAndNumber))
        }
        [number] if is_in_case_folder && is_number(number) => {
            Some((number.to_owned(), CasePart::Input, Naming::Number))
        }
        [number, "a" | "A"] if is_in_case_folder && is_number(number) => {
            Some((number.to_owned(), CasePart::Answer, Naming::Number))
        }
        _ => None,
    }
}
