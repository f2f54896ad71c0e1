//! What is particular to a language, in one folder each.
//!
//! A folder has the language's [`FunctionLanguage`], which says how to outline a source and how to
//! assemble its driver, and a `bundle` if several of its files can be put together as one.

pub mod c;
mod cpp;
mod csharp;
mod go;
pub mod java;
mod javascript;
mod kotlin;
pub mod python;
pub mod rust;
mod typescript;

use anyhow::{Context, Result, bail};
use harness_base::text::tokens;
use harness_model::{Call, Language, TextFile};

use crate::function::driver::{DriverFiles, PastedSource};
use crate::function::entry::syntax_of;
use crate::function::marked::marked_part;
use crate::function::outline::Outline;
use crate::function::refusal::reason_to_refuse;

/// A language that the harness knows with no settings.
pub struct BuiltInLanguage {
    /// The name of its row, and of its folder.
    pub name: &'static str,
    /// How it is built and run, as a row of `[languages]` in `harness.toml`.
    pub row: &'static str,
    /// What Windows changes in that row.
    pub windows_row: &'static str,
    /// The name that a new solution gets.
    pub template_name: &'static str,
    /// The text that a new solution starts with.
    pub template: &'static str,
}

/// Takes a language's row and template from its folder.
macro_rules! built_in {
    ($name:literal, $template_name:literal) => {
        BuiltInLanguage {
            name: $name,
            row: include_str!(concat!($name, "/row.toml")),
            windows_row: include_str!(concat!($name, "/windows.toml")),
            template_name: $template_name,
            template: include_str!(concat!($name, "/template/", $template_name)),
        }
    };
}

/// The built-in languages, in the order in which the harness lists them.
pub static BUILT_IN: [BuiltInLanguage; 11] = [
    built_in!("rust", "main.rs"),
    built_in!("c", "main.c"),
    built_in!("cpp", "main.cpp"),
    built_in!("python", "main.py"),
    built_in!("java", "Main.java"),
    built_in!("javascript", "main.js"),
    built_in!("go", "main.go"),
    built_in!("kotlin", "main.kt"),
    built_in!("csharp", "main.cs"),
    built_in!("ruby", "main.rb"),
    built_in!("typescript", "main.ts"),
];

/// The languages that have a driver.
pub const ALL: [FunctionLanguage; 10] = [
    rust::RUST,
    cpp::CPP,
    python::PYTHON,
    java::JAVA,
    javascript::JAVASCRIPT,
    typescript::TYPESCRIPT,
    go::GO,
    csharp::CSHARP,
    kotlin::KOTLIN,
    c::C,
];

/// A script's driver loads the source where it lies, unless a file of this name is beside the
/// driver. That file then holds the part of the source that is to be judged.
const MARKED_PART_FILE: &str = "marked";
const NO_DRIVER: &str = "its language has no driver";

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

/// How function-style sources are read and driven in one language.
pub struct FunctionLanguage {
    /// This applies to whichever row of the language table has this extension.
    extension: &'static str,
    /// Finds the classes and the methods of a source.
    pub outline: fn(&str) -> Outline<'_>,
    /// Gives the files that make a source a whole program.
    assemble_driver: fn(&PastedSource<'_>) -> Result<DriverFiles>,
    pub typing: Typing,
    /// Whether LeetCode's solutions in it are functions, and not methods.
    pub has_free_functions: bool,
    /// Whether its driver can call a function outside any class.
    pub can_call_functions: bool,
    /// Tells whether a source with no entry point still does something when it is run.
    pub is_script: fn(&str) -> bool,
}

impl FunctionLanguage {
    /// A compiled language whose solutions are methods, and whose driver can call functions too.
    const fn new(
        extension: &'static str,
        outline: fn(&str) -> Outline<'_>,
        assemble_driver: fn(&PastedSource<'_>) -> Result<DriverFiles>,
    ) -> Self {
        Self {
            extension,
            outline,
            assemble_driver,
            typing: Typing::Compiled,
            has_free_functions: false,
            can_call_functions: true,
            is_script: |_| false,
        }
    }

    /// Returns `None` for a language that has no driver.
    pub fn of(language: &Language) -> Option<Self> {
        ALL.into_iter().find(|known| language.has_extension(known.extension))
    }
}

/// Puts a function-style source, with this file name and text, together with its language's driver.
/// The error says why no driver can call the source.
pub fn driver_files(
    language: &Language,
    call: &Call,
    file_name: &str,
    text: &str,
) -> Result<DriverFiles> {
    let target = match call {
        Call::Known(target) => target,
        Call::NoDriver => bail!(NO_DRIVER),
        Call::Unclear(why) => bail!("{why}"),
    };
    let function_language = FunctionLanguage::of(language).context(NO_DRIVER)?;
    let marked = marked_part(text);
    let text = marked.as_deref().unwrap_or(text);
    let syntax = syntax_of(language);
    let source = PastedSource { file_name, text, tokens: &tokens(text, syntax), target };
    if let Some(why) = reason_to_refuse(&source, syntax) {
        bail!("{why}");
    }

    let mut driver = (function_language.assemble_driver)(&source)?;
    if let Some(part) = marked
        && language.runs_its_source()
    {
        driver.files.push(TextFile::new(MARKED_PART_FILE, part));
    }
    Ok(driver)
}
