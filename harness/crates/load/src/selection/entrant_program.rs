//! Makes a whole program of an entrant's source: with the files that it uses, and with none that
//! would get in its way.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use harness_base::units::Bytes;
use harness_model::{SourceFile, TidyCopy};
use harness_source::{
    Link, Mentions, first_misread_line, hides_python_module, reads_input, recoded,
};

use super::entrant_files::{EntrantFile, ScannedSource};
use super::file_names::without_copy_marks;
use super::handed_in::HandedIn;
use crate::problem::{libraries_among, must_be_built_with};

/// A copy of an entrant's folder has at most this much of the files that are no sources.
const MOST_COPIED_DATA: Bytes = Bytes::from_mb(8);

/// An entrant's source among the entrant's other files.
struct Program<'a> {
    handed_in: &'a HandedIn,
    main: &'a EntrantFile,
    source: &'a ScannedSource,
    /// The sources and the headers that it uses, and how.
    libraries: BTreeMap<PathBuf, Link>,
}

/// Gives a source its companions, and a tidy copy if it needs one. It must be known already whether
/// the source has a grader or is function-style.
pub fn complete_program(file: &mut SourceFile, handed_in: &HandedIn) {
    let Some(program) = Program::of(file, handed_in) else { return };
    for (library, &link) in &program.libraries {
        if must_be_built_with(file, library, link) {
            file.companions.push(library.clone());
        }
    }
    file.tidy_copy = program.tidy_copy(file).map(Arc::new);
}

/// Says where a source, or one that it uses, has text in an unknown encoding outside its comments.
pub fn encoding_doubt(file: &SourceFile, handed_in: &HandedIn) -> Option<String> {
    let program = Program::of(file, handed_in)?;
    for part in &handed_in.files {
        let path = &part.item.path;
        if (*path == file.path || program.libraries.contains_key(path))
            && let Some(source) = part.source()
            && let Some(line) = first_misread_line(&file.language, &source.content)
        {
            let name = &part.shown_name;
            return Some(format!(
                "the encoding of {name} is not UTF-8, so the text in line {line} may be misread"
            ));
        }
    }
    None
}

impl<'a> Program<'a> {
    fn of(file: &SourceFile, handed_in: &'a HandedIn) -> Option<Self> {
        let main = handed_in.files.iter().find(|own| own.item.path == file.path)?;
        let source = main.source()?;
        let mut program = Self { handed_in, main, source, libraries: BTreeMap::new() };
        program.libraries = program.find_libraries();
        Some(program)
    }

    fn find_libraries(&self) -> BTreeMap<PathBuf, Link> {
        // A header may include another, whose source must then be compiled too.
        let mut headers = Vec::new();
        for file in self.other_files().filter(|file| self.is_own_header(file)) {
            let language = self.source.file.language.clone();
            headers.push(Mentions::of(&SourceFile::new(&file.item.path, language)));
        }
        let mut candidates: Vec<&Mentions> = headers.iter().collect();
        let problems_files = self.handed_in.problems_files();
        for file in self.other_files() {
            let is_problems = problems_files.iter().any(|other| other.item.path == file.item.path);
            if let Some(source) = file.source()
                && self.may_be_library(file, source, is_problems)
            {
                candidates.push(&source.mentions);
            }
        }
        // Other folders hold other programs, whose files may have the same names as this one's.
        let uses = |user: &Mentions, other: &Mentions| {
            let is_in_reach =
                user.looks_in_folder_of(other) || self.source.mentions.looks_in_folder_of(other);
            if is_in_reach { user.uses(other) } else { None }
        };
        let libraries = libraries_among(&self.source.mentions, &candidates, uses);
        let mut links = BTreeMap::new();
        candidates.retain(|candidate| libraries.contains_key(candidate.path.as_path()));
        for library in &candidates {
            // A `stack.cpp` that `stack.h` includes must not be compiled a second time.
            let is_included = self.is_c_or_cpp()
                && candidates.iter().any(|user| user.uses(library) == Some(Link::Imported));
            let link = if is_included { Link::Imported } else { libraries[library.path.as_path()] };
            links.insert(library.path.clone(), link);
        }
        links
    }

    /// Whether another source becomes a part of this program if the program uses it. `is_problems`
    /// means that it is the entrant's file for some problem.
    fn may_be_library(&self, file: &EntrantFile, other: &ScannedSource, is_problems: bool) -> bool {
        let language = &other.file.language;
        if self.is_spare_copy(file) {
            return false;
        }
        if hides_python_module(&file.item.name) {
            return !is_problems
                && !reads_input(language, &String::from_utf8_lossy(&other.content));
        }
        if language.runs_its_source() {
            return true;
        }
        // The `Queue` that one problem's source names is not the one in another problem's.
        if is_problems && other.mentions.sees_files_without_imports() {
            return false;
        }
        // In Java, any class may have a `main` that tests it.
        let is_named_class =
            language.has_extension("java") && self.source.mentions.may_use(file.stem());
        !other.mentions.has_entry_point() || is_named_class
    }

    /// Whether this is a file such as `Words (1).java`, beside a `Words.java`.
    fn is_spare_copy(&self, file: &EntrantFile) -> bool {
        let original = without_copy_marks(file.stem());
        let is_original = |other: &EntrantFile| other.stem().to_lowercase() == original;
        !is_original(file)
            && self.other_files().any(|other| other.folder() == file.folder() && is_original(other))
    }

    /// The entrant's other files that can be read.
    fn other_files(&self) -> impl Iterator<Item = &'a EntrantFile> {
        let own_path: &Path = &self.main.item.path;
        let files = self.handed_in.files.iter();
        files.filter(move |file| file.size.is_ok() && file.item.path != own_path)
    }

    fn is_c_or_cpp(&self) -> bool {
        self.source.file.language.has_any_extension(&["c", "cpp"])
    }

    fn is_own_header(&self, file: &EntrantFile) -> bool {
        file.is_header() && self.is_c_or_cpp()
    }

    /// The copy that `file` is to be built in, or `None` if it can be built where it lies.
    fn tidy_copy(&self, file: &SourceFile) -> Option<TidyCopy> {
        let mut source_name = self.main.source_name.clone();
        // On a judge, `random.py` can import the standard `random`.
        if hides_python_module(&source_name) {
            source_name.insert_str(0, "own-");
        }
        let mut is_needed = source_name != self.main.item.name || self.source.needs_recoding;

        let folder = self.handed_in.folder.clone();
        let mut copy = TidyCopy { folder, source_name, ..TidyCopy::default() };
        let mut others = Vec::new();
        for other in self.other_files() {
            if self.hides_standard_module(file, other) {
                is_needed = true;
            } else if let Some(needs_recoding) = self.recoding_of(other) {
                is_needed |= needs_recoding;
                copy.other_sources.push(other.item.path.clone());
            } else {
                others.push(other);
            }
        }
        if !is_needed {
            return None;
        }
        copy.other_files = data_to_copy(&others);
        Some(copy)
    }

    /// Whether a file beside the source would be found in place of a standard module or header,
    /// although the program does not mean it.
    fn hides_standard_module(&self, file: &SourceFile, other: &EntrantFile) -> bool {
        if other.folder() != self.main.folder() || self.libraries.contains_key(&other.item.path) {
            return false;
        }
        if file.language.has_extension("py") {
            return hides_python_module(&other.item.name);
        }
        // Such a source has its folder searched for headers, where `<queue>` would find the program
        // that the entrant compiled from `queue.cpp`.
        let is_folder_searched =
            file.grader.is_some() || file.call.is_some() || file.assembly.is_some();
        self.is_c_or_cpp() && is_folder_searched && other.item.path.extension().is_none()
    }

    /// Whether a source or a header in the program's language needs recoding. `None` for any other file.
    fn recoding_of(&self, other: &EntrantFile) -> Option<bool> {
        let language = &self.source.file.language;
        if self.is_own_header(other) {
            let content = fs::read(&other.item.path).ok()?;
            return Some(recoded(language, &content).is_some());
        }
        let source = other.source()?;
        if source.file.language == *language { Some(source.needs_recoding) } else { None }
    }
}

/// As many of these files as can be opened and fit in the limit. A program may read one beside its source.
fn data_to_copy(files: &[&EntrantFile]) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    let mut total = 0;
    for file in files {
        if let Ok(size) = file.size
            && total + size.0 <= MOST_COPIED_DATA.0
            && fs::File::open(&file.item.path).is_ok()
        {
            total += size.0;
            paths.push(file.item.path.clone());
        }
    }
    paths
}
