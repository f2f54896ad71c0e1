//! Puts a solution together with the grader that holds its entry point. The grader takes the place
//! that a driver has for a function-style source.

use std::path::Path;

use anyhow::Result;
use harness_base::text::{decoded, name_of};
use harness_model::{Grader, Language, SourceFile};
use harness_source::{DriverFiles, java_classes};

use super::stage::read;

pub fn files(solution: &SourceFile, grader: &Grader) -> Result<DriverFiles> {
    let language = &solution.language;
    let (mut first, mut own) =
        (copy_of(&grader.path, language)?, copy_of(&solution.path, language)?);
    own.0 = grader.imported_name.clone().unwrap_or(own.0);
    // The row may count on the name of its main source.
    if let Some(name) =
        language.copy_as.as_ref().filter(|name| !name.contains('{') && **name != own.0)
    {
        first.0.clone_from(name);
    }
    let main_class = language.uses("main-class").then(|| java_classes(&first.1).main);
    let (copy, mut files) = (Some(own.0.clone()), vec![first, own]);
    files.extend(companions(solution)?);
    let is_copy_included = grader.imported_name.is_some();
    Ok(DriverFiles { files, copy, is_copy_included, main_class, ..DriverFiles::default() })
}

/// Copies of a source's companions, to lie beside a grader or a driver.
pub fn companions(source: &SourceFile) -> Result<Vec<(String, String)>> {
    source.companions.iter().map(|path| copy_of(path, &source.language)).collect()
}

/// The name and the text of a copy.
fn copy_of(path: &Path, language: &Language) -> Result<(String, String)> {
    let text = String::from_utf8_lossy(&decoded(&read(path)?)?).into_owned();
    let public = language.uses("class").then(|| java_classes(&text).public).flatten();
    let own = || name_of(path.file_name().unwrap_or_default());
    Ok((public.map_or_else(own, |class| format!("{class}.java")), text))
}
