//! Tells whether one source uses another, from its imports and the names in it.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use harness_base::text::{has_word, lines_with_any, name_of, read_small_file};
use harness_model::{Language, SourceFile};

use crate::languages::{BuiltInLanguage, Linking};
use crate::outline::spelling::{is_word, words_in};
use crate::outline::{Outline, Start};

/// The endings of the headers of C and C++.
const HEADER_ENDINGS: [&str; 3] = [".h", ".hpp", ".hh"];

/// How a source gets at another file that it uses.
#[derive(Clone, Copy, PartialEq)]
pub enum Link {
    /// The language's own tools find the file.
    Imported,
    /// The compiler must be given the file.
    Compiled,
}

/// What one source imports, declares and names. The source is parsed only once a question cannot be
/// answered from its words alone.
pub struct Mentions {
    /// Where the source lies.
    pub path: PathBuf,
    /// The source's row of the language table.
    pub language: Arc<Language>,
    /// A source in a language that is not built in uses no other.
    linking: Option<Linking>,
    text: String,
    /// The lines that may name another file.
    naming_lines: String,
    facts: OnceCell<Facts>,
}

/// What is kept of a source's outline.
#[derive(Default)]
struct Facts {
    has_entry_point: bool,
    /// The names of the modules that it imports, and the last part of each imported path.
    imports: HashSet<String>,
    /// The names of the folders that it may import from, as `util` in `import util.Words` and `..` in
    /// `#include "../a.h"`.
    folders: HashSet<String>,
    /// The names that other files see with no import.
    globals: HashSet<String>,
    /// All its names, if it sees other files with no import.
    words: HashSet<String>,
}

impl Mentions {
    /// Reads a source from the disk. One that cannot be read mentions nothing.
    pub fn of(SourceFile { path, language, .. }: &SourceFile) -> Self {
        // A source that cannot be read is reported when it is built.
        let text = read_small_file(path).unwrap_or_default();
        let linking = BuiltInLanguage::of(language).map(|built_in| built_in.linking);
        let naming_lines = match linking {
            Some(linking) => lines_that_may_name_files(&text, linking),
            None => String::new(),
        };
        Self {
            path: path.clone(),
            language: language.clone(),
            linking,
            text,
            naming_lines,
            facts: OnceCell::new(),
        }
    }

    fn facts(&self) -> &Facts {
        self.facts.get_or_init(|| match (Outline::of(&self.language, &self.text), self.linking) {
            (Some(outline), Some(linking)) => Facts::of(&outline, linking),
            _ => Facts::default(),
        })
    }

    /// Whether running the source is known to do something.
    pub fn has_entry_point(&self) -> bool {
        self.facts().has_entry_point
    }

    /// Whether it may use a file or a folder with this stem. That can be told without reading the
    /// other file, which [`uses`](Self::uses) cannot.
    pub fn may_use(&self, stem: &str) -> bool {
        if self.sees_files_without_imports() {
            // A single letter is more likely a variable than a class.
            return stem.len() > 1
                && has_word(&self.text, stem)
                && self.facts().words.contains(stem);
        }
        has_word(&self.naming_lines, stem)
            && self
                .facts()
                .imports
                .iter()
                .any(|name| name == stem || stem_of(name.as_ref()) == stem)
    }

    /// Whether another source lies beside this one, or in a folder that this one imports from.
    pub fn looks_in_folder_of(&self, other: &Self) -> bool {
        let Some(folder) = other.path.parent() else { return false };
        let folder_name = name_of(folder.file_name().unwrap_or_default());
        let is_above = self.path.starts_with(folder);
        self.path.parent() == Some(folder)
            || self.facts().folders.contains(&folder_name)
            || (is_above && self.facts().folders.contains(".."))
    }

    /// Whether it sees what the files beside it declare with no import, as in Java, Kotlin, C# and Go.
    pub fn sees_files_without_imports(&self) -> bool {
        matches!(self.linking, Some(Linking::Names))
    }

    /// How this source gets at another in its language, or `None` if it does not use that one.
    pub fn uses(&self, other: &Self) -> Option<Link> {
        if self.path == other.path || self.language.name != other.language.name {
            return None;
        }
        let file_name = name_of(other.path.file_name()?);
        let stem = stem_of(&other.path);
        let imports =
            |name: &str| has_word(&self.naming_lines, &stem) && self.facts().imports.contains(name);
        match self.linking? {
            Linking::Names if self.needs_declarations_of(other) => Some(Link::Compiled),
            Linking::Modules(_) if imports(&file_name) || imports(&stem) => Some(Link::Imported),
            // Such a module is imported by the name that it has once it is compiled.
            Linking::CopiedModules(_) if self.may_use(&stem) => Some(Link::Compiled),
            Linking::Headers if imports(&file_name) => Some(Link::Imported),
            // A source that includes `graph.h` must be compiled together with `graph.cpp`.
            Linking::Headers
                if HEADER_ENDINGS.iter().any(|ending| imports(&format!("{stem}{ending}"))) =>
            {
                Some(Link::Compiled)
            }
            _ => None,
        }
    }

    /// Whether this source names something that the other declares. Two sources that declare the
    /// same name cannot be parts of one program.
    fn needs_declarations_of(&self, other: &Self) -> bool {
        let declared = &other.facts().globals;
        !declared.is_disjoint(&self.facts().words) && declared.is_disjoint(&self.facts().globals)
    }
}

impl Facts {
    fn of(outline: &Outline<'_>, linking: Linking) -> Self {
        let mut facts =
            Self { has_entry_point: outline.start == Start::EntryPoint, ..Self::default() };
        for import in &outline.imports {
            let mut parts = import.path.rsplit(['/', '\\']).map(str::to_owned);
            facts.imports.extend(parts.next());
            facts.folders.extend(parts);
            // Any part of a name such as `a.b`, and whatever is taken from it, may be a file or a folder.
            if !import.statement.contains(['"', '\'', '<']) {
                for word in words_in(import.path).chain(import.names.iter().copied()) {
                    facts.imports.insert(word.to_owned());
                    facts.folders.insert(word.to_owned());
                }
            }
        }
        if !matches!(linking, Linking::Names) {
            return facts;
        }
        facts.globals.extend(outline.globals.iter().map(|&name| name.to_owned()));
        let words = outline.tokens.iter().filter(|token| is_word(token));
        facts.words.extend(words.map(|&word| word.to_owned()));
        // A class may be named with its package, as in `util.Words`.
        for &[package, dot, class] in outline.tokens.array_windows() {
            let is_lower_case = package.starts_with(char::is_lowercase);
            if is_lower_case && dot == "." && class.starts_with(char::is_uppercase) {
                facts.folders.insert(package.to_owned());
            }
        }
        facts
    }
}

/// The lines that have a word which imports, be it in a comment.
fn lines_that_may_name_files(text: &str, linking: Linking) -> String {
    let words = match linking {
        Linking::Modules(words) | Linking::CopiedModules(words) => words,
        Linking::Headers => &["include"],
        Linking::Names => &[],
    };
    lines_with_any(text, words)
}

fn stem_of(path: &Path) -> String {
    name_of(path.file_stem().unwrap_or_default())
}
