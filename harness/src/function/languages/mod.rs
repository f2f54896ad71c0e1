//! The languages that have a driver, one file each.

mod cpp;
mod java;
mod python;
mod rust;

use anyhow::{Context, Result, bail};

use super::driver::{DriverFiles, PastedSource};
use super::outline::Outline;
use crate::model::{Call, Language};

pub const ALL: [FunctionLanguage; 4] = [rust::RUST, cpp::CPP, python::PYTHON, java::JAVA];

pub struct FunctionLanguage {
    /// This is the driver of whichever row of the language table has this extension.
    extension: &'static str,
    pub outline: fn(&str) -> Outline<'_>,
    driver: fn(&PastedSource<'_>) -> DriverFiles,
}

impl FunctionLanguage {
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
        Call::Design { class, methods } => (class.as_str(), &methods[..], true),
        Call::Unclear(why) => bail!("{why}"),
    };
    let language = FunctionLanguage::of(language).context("its language has no driver")?;
    Ok((language.driver)(&PastedSource { file_name, text, class, methods, is_design }))
}
