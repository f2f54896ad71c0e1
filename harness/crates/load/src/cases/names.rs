//! The ways in which a file's name makes it an input or an answer. Letter case never counts.

use harness_model::CasePart;

use super::Naming;
use crate::files::Item;

/// What a file's name says: which half of which case the file is, and by which rule.
pub struct NameMeaning {
    pub case: String,
    pub part: CasePart,
    pub naming: Naming,
}

/// Where a file lies. A bare number such as `01` names an input only in a folder of cases.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// In a folder such as `tests`, at any depth.
    InCaseFolder,
    Elsewhere,
}

/// What a file's name says, or `None` if no layout has such a name.
pub fn read_name(item: &Item, place: Place) -> Option<NameMeaning> {
    read_usual_name(item, place).or_else(|| read_doubtful_name(item))
}

/// What a folder or a plain file named `in`, `input`, `out` or `output` holds. It is `None` for any
/// other name.
pub fn part_named_by(item: &Item) -> Option<CasePart> {
    if item.is_named(&["in", "input"]) {
        Some(CasePart::Input)
    } else if item.is_named(&["out", "output"]) {
        Some(CasePart::Answer)
    } else {
        None
    }
}

/// Reads the names that are hardly ever given to anything but a case's file.
fn read_usual_name(item: &Item, place: Place) -> Option<NameMeaning> {
    if let Some(meaning) = read_bare_word(item) {
        return Some(meaning);
    }
    let name = DottedName::of(&item.name);
    if let Some(meaning) = name.read_part_extension() {
        return Some(meaning);
    }
    match name.pieces[..] {
        [stem] if name.ends_in_txt => read_word_and_number(stem),
        _ if place == Place::InCaseFolder => name.read_polygon_number(),
        _ => None,
    }
}

/// Reads `in` and `out`, or `input` and `output`, with no extension.
fn read_bare_word(item: &Item) -> Option<NameMeaning> {
    let part = part_named_by(item)?;
    if item.is_named(&["in", "out"]) {
        Some(NameMeaning { case: "in".to_owned(), part, naming: Naming::Other })
    } else {
        Some(NameMeaning { case: "input".to_owned(), part, naming: Naming::WordAndNumber })
    }
}

/// A file's name, split at its dots.
struct DottedName<'a> {
    /// The pieces between the dots, without a final `txt`.
    pieces: Vec<&'a str>,
    ends_in_txt: bool,
}

impl<'a> DottedName<'a> {
    fn of(name: &'a str) -> Self {
        let mut pieces: Vec<&str> = name.split('.').collect();
        let ends_in_txt = matches!(pieces[..], [_, .., last] if last.eq_ignore_ascii_case("txt"));
        if ends_in_txt {
            pieces.pop();
        }
        Self { pieces, ends_in_txt }
    }

    /// Reads `x.in` and `x.in.txt` as the input of `x`, and COCI's `x.in.3` as that of `x.3`. An
    /// answer has `out` or `ans` in place of `in`. Themis's `x.inp` is an input too. A name such as
    /// `x.in.bak` is no case's.
    fn read_part_extension(&self) -> Option<NameMeaning> {
        let (last, before_last) = self.pieces.split_last()?;
        let (second_last, stem) = before_last.split_last()?;
        let is_inp = last.eq_ignore_ascii_case("inp") && !self.ends_in_txt;
        let last_part = if is_inp { Some(CasePart::Input) } else { part_marked_by(last) };
        if let Some(part) = last_part {
            let naming = if self.ends_in_txt { Naming::Other } else { Naming::Stem };
            return Some(NameMeaning { case: before_last.join("."), part, naming });
        }
        if stem.is_empty() || !last.starts_with(|c: char| c.is_ascii_digit()) {
            return None;
        }
        let part = part_marked_by(second_last)?;
        let case = format!("{}.{last}", stem.join("."));
        Some(NameMeaning { case, part, naming: Naming::Other })
    }

    /// Reads Polygon's `01` as an input, and `01.a` as its answer.
    fn read_polygon_number(&self) -> Option<NameMeaning> {
        let (number, part) = match self.pieces[..] {
            [number] => (number, CasePart::Input),
            [number, "a" | "A"] => (number, CasePart::Answer),
            _ => return None,
        };
        if !is_number(number) {
            return None;
        }
        Some(NameMeaning { case: number.to_owned(), part, naming: Naming::Number })
    }
}

/// The part that the word `in`, `out` or `ans` stands for within a name.
fn part_marked_by(word: &str) -> Option<CasePart> {
    if word.eq_ignore_ascii_case("in") {
        Some(CasePart::Input)
    } else if word.eq_ignore_ascii_case("out") || word.eq_ignore_ascii_case("ans") {
        Some(CasePart::Answer)
    } else {
        None
    }
}

/// Reads the stem of `input.txt`, `input1.txt`, `input_1.txt` or `input-1.txt`, or the same with
/// `output`. The case is named after its input.
fn read_word_and_number(stem: &str) -> Option<NameMeaning> {
    let (rest, part) = match after_word(stem, "input") {
        Some(rest) => (rest, CasePart::Input),
        None => (after_word(stem, "output")?, CasePart::Answer),
    };
    if !rest.is_empty() && !is_number(rest.trim_start_matches(['_', '-'])) {
        return None;
    }
    Some(NameMeaning { case: format!("input{rest}"), part, naming: Naming::WordAndNumber })
}

/// Reads the names that people also give to other files: competitest's `A_input0.txt` and
/// `A_output0.txt`, cf-tool's `in1.txt` with `ans1.txt` or `out1.txt`, and atcoder-tools' `in_1.txt`
/// with `out_1.txt`.
fn read_doubtful_name(item: &Item) -> Option<NameMeaning> {
    let stem = item.stem();
    let words = without_number(stem);
    let number = &stem[words.len()..];
    if number.is_empty() || !item.has_extension("txt") {
        return None;
    }
    let Some((source, word)) = words.rsplit_once('_') else {
        let part = part_marked_by(words)?;
        return Some(NameMeaning { case: format!("in{number}"), part, naming: Naming::CfTool });
    };
    if word.is_empty() {
        let part = part_marked_by(source)?;
        let case = format!("in_{number}");
        return Some(NameMeaning { case, part, naming: Naming::AtcoderTools });
    }
    let part = match word.to_ascii_lowercase().as_str() {
        "input" => CasePart::Input,
        "output" => CasePart::Answer,
        _ => return None,
    };
    Some(NameMeaning { case: format!("{source}_input{number}"), part, naming: Naming::Competitest })
}

/// What follows `word` in a name that begins with it in any letter case: `_1` for `Input_1` and
/// `input`.
pub fn after_word<'a>(name: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = name.split_at_checked(word.len())?;
    if start.eq_ignore_ascii_case(word) { Some(rest) } else { None }
}

/// The name without the digits at its end: `sum` for `sum12`.
pub fn without_number(name: &str) -> &str {
    name.trim_end_matches(|c: char| c.is_ascii_digit())
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
