//! A file that has been recognised as the input or the answer of a case.

use std::path::Path;

use harness_base::text::display_path;
use harness_model::CasePart;

use super::names::after_word;
use crate::files::Item;

/// A file that its place or its name makes the input or the answer of a case.
#[derive(Clone, Debug)]
pub struct FoundFile {
    /// The name of the case, such as `1` or `large/3`.
    pub case: String,
    pub part: CasePart,
    pub naming: Naming,
    pub file: Item,
}

/// The rule by which a file was recognised.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Naming {
    /// The file's stem is the case's name, as in `in/x.txt` and `x.in`.
    Stem,
    /// The folder's name is the case's name, as in `tests/x/input.txt`.
    Folder,
    /// `input1.txt` and `output1.txt`, or the same with no number.
    WordAndNumber,
    /// `01` and `01.a`, as Polygon has them.
    Number,
    /// `in1.txt` and `ans1.txt`, as the Codeforces client cf-tool has them.
    CfTool,
    /// `in_1.txt` and `out_1.txt`, as atcoder-tools has them.
    AtcoderTools,
    /// `A_input0.txt` and `A_output0.txt`, as the Neovim plugin competitest has them for `A.cpp`.
    Competitest,
    /// Two paths that differ only in the words for an input and an answer, as `inputs/1.txt` and
    /// `expected/1.txt` do. New cases are named as the problem's other cases are.
    Words,
    /// A form that new cases do not follow, such as `x.in.3` or a plain `in`.
    Other,
}

/// Both files of one case.
#[derive(Clone, Copy)]
pub struct CaseFiles<'a> {
    pub input: &'a FoundFile,
    pub answer: &'a FoundFile,
}

impl FoundFile {
    /// Whether this is a plain `input.txt` or `output.txt`, which may be left over from a run by
    /// hand.
    pub fn is_scratch_file(&self) -> bool {
        self.case == "input" && self.file.is_named(&["input.txt", "output.txt"])
    }

    /// Whether the name is like `in1.txt` or `A_input0.txt`, which people also give to files that
    /// are no cases. Such a file must not make an error of a folder that is in order without it.
    pub fn has_doubtful_name(&self) -> bool {
        matches!(self.naming, Naming::CfTool | Naming::AtcoderTools | Naming::Competitest)
    }

    /// Whether it is a scratch file or has a doubtful name.
    pub fn may_be_no_case(&self) -> bool {
        self.is_scratch_file() || self.has_doubtful_name()
    }

    /// Whether this answer has a name that people give to what a run prints, such as `output.txt`,
    /// `out.txt` or cf-tool's `out1.txt`.
    pub fn may_be_own_output(&self) -> bool {
        match self.naming {
            Naming::WordAndNumber => self.case == "input",
            Naming::CfTool => self.is_named_as_output(),
            Naming::Words => self.file.is_named(&["out.txt", "output.txt", "stdout.txt"]),
            _ => false,
        }
    }

    /// Whether it is marked with `out`, as `1.out` and `out1.txt` are.
    pub fn is_named_as_output(&self) -> bool {
        self.is_marked_with("out")
    }

    /// Whether it is marked with `ans`, as `1.ans` and `ans1.txt` are.
    pub fn is_named_as_answer(&self) -> bool {
        self.is_marked_with("ans")
    }

    fn is_marked_with(&self, word: &str) -> bool {
        match self.naming {
            Naming::CfTool | Naming::AtcoderTools => after_word(&self.file.name, word).is_some(),
            _ => self.file.has_extension(word),
        }
    }

    /// Whether one of `files` is the other half of this file's case.
    pub fn has_other_half_in(&self, files: &[FoundFile]) -> bool {
        files.iter().any(|other| other.case == self.case && other.part != self.part)
    }

    /// The stem of the source that competitest keeps this file for: `A` for `A_input0.txt`. It is
    /// `None` under any other naming.
    pub fn competitest_source_stem(&self) -> Option<&str> {
        if self.naming != Naming::Competitest {
            return None;
        }
        let (stem, _) = self.file.name.rsplit_once('_')?;
        Some(stem)
    }

    /// The warning for a file that is left out because no source has its name.
    pub fn stray_warning(&self) -> String {
        format!("{} is named after no source, and was left out", display_path(&self.file.path))
    }

    /// The warning for a file that is left out because its case has no other half.
    pub fn half_case_warning(&self) -> String {
        format!("{} is half of a case, and was left out", display_path(&self.file.path))
    }

    /// The folders at the start of the case's name: `large/` for `large/3`, and nothing for `3`.
    pub fn case_folders(&self) -> &str {
        match self.case.rfind('/') {
            Some(slash) => &self.case[..=slash],
            None => "",
        }
    }

    /// The case's name without its folders: `3` for `large/3`.
    pub fn case_base_name(&self) -> &str {
        &self.case[self.case_folders().len()..]
    }

    /// The folder that the file lies in.
    pub fn folder(&self) -> &Path {
        self.file.path.parent().unwrap_or(&self.file.path)
    }
}
