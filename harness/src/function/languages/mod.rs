//! The languages that have a driver, one file each.

mod cpp;
mod java;
mod javascript;
mod python;
mod rust;

use anyhow::{Context, Result, bail};

use super::driver::{DriverFiles, PastedSource};
use super::marked::marked_part;
use super::outline::Outline;
use crate::model::{Call, Language};

pub const ALL: [FunctionLanguage; 5] =
    [rust::RUST, cpp::CPP, python::PYTHON, java::JAVA, javascript::JAVASCRIPT];

/// A script's driver loads the source where it lies, unless this file is beside the driver.
const MARKED_PART: &str = "marked";

pub struct FunctionLanguage {
    /// This is the driver of whichever row of the language table has this extension.
    extension: &'static str,
    pub outline: fn(&str) -> Outline<'_>,
    driver: fn(&PastedSource<'_>) -> DriverFiles,
    /// Whether LeetCode's solutions in it are functions, and not methods.
    pub has_free_functions: bool,
    /// Whether a source with no entry point still does something when it is run.
    pub(super) is_script: fn(&str) -> bool,
}

impl FunctionLanguage {
    const fn new(
        extension: &'static str,
        outline: fn(&str) -> Outline<'_>,
        driver: fn(&PastedSource<'_>) -> DriverFiles,
    ) -> Self {
        Self { extension, outline, driver, has_free_functions: false, is_script: |_| false }
    }
    pub(super) fn of(language: &Language) -> Option<Self> {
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
    let (class, methods, is_design) = match call {
        Call::Function(method) => ("Solution", std::slice::from_ref(method), false),
        Call::Free(function) => ("", std::slice::from_ref(function), false),
        Call::NoDriver => bail!("its language has no driver"),
        Call::Design { class, methods } => (class.as_str(), &methods[..], true),
        Call::Unclear(why) => bail!("{why}"),
    };
    let driver = FunctionLanguage::of(language).context("its language has no driver")?.driver;
    let marked = marked_part(text);
    let text = marked.as_deref().unwrap_or(text);
    let mut driver = driver(&PastedSource { file_name, text, class, methods, is_design });
    driver.files.extend(
        marked.filter(|_| language.runs_its_source()).map(|part| (MARKED_PART.to_owned(), part)),
    );
    Ok(driver)
}
