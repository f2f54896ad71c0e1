//! The languages that have a driver, one folder each.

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
use harness_model::{Call, Language};

use crate::function::driver::{DriverFiles, PastedSource};
use crate::function::entry::syntax_of;
use crate::function::marked::marked_part;
use crate::function::outline::Outline;
use crate::function::refusal::unknown_api;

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

/// A script's driver loads the source where it lies, unless this file is beside the driver.
const MARKED_PART: &str = "marked";

/// How far a source's types can be trusted.
#[derive(Clone, Copy, PartialEq)]
pub enum Typing {
    /// The driver has them from the compiler, so it may know a type that the harness does not.
    Compiled,
    /// The harness alone sees them.
    Annotated,
    /// They stand in comments, which are often wrong, so they only tell where the nodes are.
    Commented,
}

pub struct FunctionLanguage {
    /// This is the driver of whichever row of the language table has this extension.
    extension: &'static str,
    pub outline: fn(&str) -> Outline<'_>,
    driver: fn(&PastedSource<'_>) -> Result<DriverFiles>,
    pub typing: Typing,
    /// Whether LeetCode's solutions in it are functions, and not methods.
    pub has_free_functions: bool,
    /// Whether its driver can call a function outside any class.
    pub can_call_functions: bool,
    /// Whether a source with no entry point still does something when it is run.
    pub is_script: fn(&str) -> bool,
}

impl FunctionLanguage {
    const fn new(
        extension: &'static str,
        outline: fn(&str) -> Outline<'_>,
        driver: fn(&PastedSource<'_>) -> Result<DriverFiles>,
    ) -> Self {
        Self {
            extension,
            outline,
            driver,
            typing: Typing::Compiled,
            has_free_functions: false,
            can_call_functions: true,
            is_script: |_| false,
        }
    }

    pub fn of(language: &Language) -> Option<Self> {
        ALL.into_iter().find(|known| language.has_extension(known.extension))
    }
}

/// Puts a function-style source together with its language's driver.
pub fn driver_files(
    language: &Language,
    call: &Call,
    file_name: &str,
    text: &str,
) -> Result<DriverFiles> {
    let target = match call {
        Call::Known(target) => target,
        Call::NoDriver => bail!("its language has no driver"),
        Call::Unclear(why) => bail!("{why}"),
    };
    let driver = FunctionLanguage::of(language).context("its language has no driver")?.driver;
    let marked = marked_part(text);
    let (text, syntax) = (marked.as_deref().unwrap_or(text), syntax_of(language));
    let source = PastedSource { file_name, text, tokens: &tokens(text, syntax), target };
    if let Some(why) = unknown_api(&source, syntax) {
        bail!("{why}");
    }
    let mut driver = driver(&source)?;
    driver.files.extend(
        marked.filter(|_| language.runs_its_source()).map(|part| (MARKED_PART.to_owned(), part)),
    );
    Ok(driver)
}
