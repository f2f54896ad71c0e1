//! What is particular to a language, in one folder each. `README.md` says what a folder holds.

pub mod c;
pub(crate) mod cpp;
mod csharp;
mod go;
pub mod java;
mod javascript;
mod kotlin;
pub mod python;
mod ruby;
pub mod rust;
mod typescript;

use anyhow::Result;
use harness_model::{Language, SourceFile};

use crate::bundle::ObservedReads;
use crate::function::driver::{DriverFiles, PastedSource};
use crate::outline::Grammar;

/// The built-in languages, in the order in which the harness lists them.
pub static BUILT_IN: [&BuiltInLanguage; 11] = [
    &rust::LANGUAGE,
    &c::LANGUAGE,
    &cpp::LANGUAGE,
    &python::LANGUAGE,
    &java::LANGUAGE,
    &javascript::LANGUAGE,
    &go::LANGUAGE,
    &kotlin::LANGUAGE,
    &csharp::LANGUAGE,
    &ruby::LANGUAGE,
    &typescript::LANGUAGE,
];

/// A language that the harness knows with no settings.
pub struct BuiltInLanguage {
    /// The name of its row, and of its folder.
    pub name: &'static str,
    /// A row of the user's that has one of these extensions is in this language too.
    pub(crate) extensions: &'static [&'static str],
    /// How it is built and run, as a row of `[languages]` in `harness.toml`.
    pub row: &'static str,
    /// What Windows changes in that row.
    pub windows_row: &'static str,
    /// The name that a new solution gets.
    pub template_name: &'static str,
    /// The text that a new solution starts with.
    pub template: &'static str,
    pub(crate) grammar: &'static Grammar,
    pub(crate) linking: Linking,
    pub(crate) encoding: SourceEncoding,
    /// What begins a comment that ends with its line.
    pub(crate) comment_sign: &'static str,
    /// With none, only a source that needs no other file can be bundled.
    pub(crate) bundler: Option<Bundler>,
    /// With none, a pasted solution in it cannot be judged.
    pub(crate) driver: Option<Driver>,
}

impl BuiltInLanguage {
    /// The language that a row's sources are written in. A row of the user's, such as one for PyPy,
    /// is in a built-in language only if it has one of that language's extensions.
    pub fn of(row: &Language) -> Option<&'static Self> {
        let mut all = BUILT_IN.into_iter();
        let by_name = all.clone().find(|built_in| row.name == built_in.name);
        by_name.or_else(|| all.rfind(|built_in| row.has_any_extension(built_in.extensions)))
    }
}

/// How the sources of one program get at each other.
#[derive(Clone, Copy)]
pub enum Linking {
    /// One imports another, on a line with one of these words, and the tools find it.
    Modules(&'static [&'static str]),
    /// The same, but a source is compiled in a copy, where its modules must lie too.
    CopiedModules(&'static [&'static str]),
    /// One includes another, or that one's header.
    Headers,
    /// They are compiled together, and see each other's names with no import.
    Names,
}

/// How a language's tools read the bytes of a source.
#[derive(Clone, Copy, PartialEq)]
pub enum SourceEncoding {
    /// They pass the bytes of a string on as they are.
    Bytes,
    /// They take it for UTF-8.
    Utf8,
    /// They take it for UTF-8, unless a comment at its top names another encoding.
    Declared,
}

/// How a language's files are put together as one.
pub struct Bundler {
    /// Gives the whole text, from the solution's own and from what its runs were seen to read.
    pub bundle: fn(&SourceFile, &str, &ObservedReads) -> Result<String>,
    /// Gives the source to run, to see where a script looks for its modules.
    pub probe: fn(&SourceFile) -> SourceFile,
}

impl Bundler {
    const fn new(bundle: fn(&SourceFile, &str, &ObservedReads) -> Result<String>) -> Self {
        Self { bundle, probe: SourceFile::clone }
    }

    pub fn of(row: &Language) -> Option<&'static Self> {
        BuiltInLanguage::of(row)?.bundler.as_ref()
    }
}

/// How far a source's types can be trusted.
#[derive(Clone, Copy, PartialEq)]
pub enum Typing {
    /// The driver has them from the compiler, so it may know a type that the harness does not.
    Compiled,
    /// They are annotations, which the harness sees and the driver does not.
    Annotated,
    /// They stand in comments, which are often wrong, so they only tell where the nodes are.
    Commented,
}

/// How a language's function-style sources are driven.
pub struct Driver {
    /// Gives the files that make a source a whole program.
    pub assemble: fn(&PastedSource<'_>) -> Result<DriverFiles>,
    pub typing: Typing,
    /// Whether LeetCode's solutions in it are functions, and not methods.
    pub has_free_functions: bool,
    /// Whether it can call a function outside any class.
    pub can_call_functions: bool,
}

impl Driver {
    /// That of a compiled language whose solutions are methods. It can call functions too.
    const fn new(assemble: fn(&PastedSource<'_>) -> Result<DriverFiles>) -> Self {
        Self {
            assemble,
            typing: Typing::Compiled,
            has_free_functions: false,
            can_call_functions: true,
        }
    }

    /// Returns `None` for a language that has no driver.
    pub fn of(row: &Language) -> Option<&'static Self> {
        BuiltInLanguage::of(row)?.driver.as_ref()
    }
}
