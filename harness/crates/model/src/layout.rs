//! How a problem's cases lie on disk, so that a new one can be put beside them.

use std::path::{Path, PathBuf};

use super::GroupId;

/// Recorded when the problem is read. A case that is saved by it is found by the next run, under
/// the name that [`place`](Self::place) gave and in the same group.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    /// The group of every new input, whether it is saved or only generated.
    pub group: GroupId,
    /// What comes before the key in a case's name.
    pub case_prefix: String,
    pub numbering: Numbering,
    pub input: FilePattern,
    pub answer: FilePattern,
}

/// The *key* is the part of a file's path that differs from case to case.
#[derive(Clone, Copy, Debug, Default)]
pub enum Numbering {
    /// Any name will do, so the key is like `stress-1`.
    #[default]
    Named,
    /// The key must be a number, of at least this many digits.
    Digits(usize),
}

/// The path `folder/{before}{key}{after}`.
#[derive(Clone, Debug, Default)]
pub struct FilePattern {
    pub folder: PathBuf,
    pub before: String,
    pub after: String,
}

impl FilePattern {
    pub fn new(folder: &Path, before: &str, after: &str) -> Self {
        Self { folder: folder.to_owned(), before: before.to_owned(), after: after.to_owned() }
    }
}

impl Layout {
    /// `in/NAME.txt` with `out/NAME.txt`.
    pub fn two_folders(folder: &Path) -> Self {
        let [input, answer] =
            ["in", "out"].map(|half| FilePattern::new(&folder.join(half), "", ".txt"));
        Self { input, answer, ..Self::default() }
    }

    /// `NAME.in`, with an answer beside it that has this ending.
    pub fn one_folder(folder: &Path, answer_ending: &str) -> Self {
        let [input, answer] =
            [".in", answer_ending].map(|after| FilePattern::new(folder, "", after));
        Self { input, answer, ..Self::default() }
    }

    /// The same layout for cases whose names begin with `folder/`, or with no folder if that is empty.
    pub fn in_folder(&self, folder: &str) -> Self {
        let (folders, word) =
            self.case_prefix.split_at(self.case_prefix.rfind('/').map_or(0, |slash| slash + 1));
        let moved = |pattern: &FilePattern| {
            let depth =
                if pattern.folder.ends_with(folders) { folders.matches('/').count() } else { 0 };
            let top = pattern.folder.ancestors().nth(depth).unwrap_or(&pattern.folder);
            FilePattern { folder: top.join(folder), ..pattern.clone() }
        };
        let case_prefix =
            if folder.is_empty() { word.to_owned() } else { format!("{folder}/{word}") };
        Self { case_prefix, input: moved(&self.input), answer: moved(&self.answer), ..self.clone() }
    }

    /// The files to suggest to a user who has no case yet.
    pub fn first_files(&self) -> [PathBuf; 2] {
        Self { numbering: Numbering::Digits(1), ..self.clone() }.place("", 1).1
    }

    /// The name of a new case, and the paths of its input and its answer.
    pub fn place(&self, stem: &str, number: usize) -> (String, [PathBuf; 2]) {
        self.place_of(&match self.numbering {
            Numbering::Named => format!("{stem}-{number}"),
            Numbering::Digits(width) => format!("{number:0width$}"),
        })
    }

    /// The same for a case with exactly this name, if the layout lets a case have one.
    pub fn place_named(&self, name: &str) -> Option<(String, [PathBuf; 2])> {
        matches!(self.numbering, Numbering::Named).then(|| self.place_of(name))
    }

    fn place_of(&self, key: &str) -> (String, [PathBuf; 2]) {
        let path = |FilePattern { folder, before, after }: &FilePattern| {
            folder.join(format!("{before}{key}{after}"))
        };
        (format!("{}{key}", self.case_prefix), [&self.input, &self.answer].map(path))
    }
}
