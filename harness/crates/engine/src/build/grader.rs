//! Puts a solution together with its grader: a source from the problem's package that has `main` and
//! calls the solution, as at the IOI. The result is built in the same way as a driver's files.

use std::path::Path;

use anyhow::Result;
use harness_base::text::{decoded, name_of};
use harness_model::{Grader, Language, SourceFile, TextFile};
use harness_source::{DriverFiles, java_classes};

use super::stage;

/// A copy of a source file. It has the file's own name, except in Java, where it is named after its
/// public class.
fn copy_of(path: &Path, language: &Language) -> Result<TextFile> {
    let bytes = decoded(&stage::read(path)?)?;
    let text = String::from_utf8_lossy(&bytes).into_owned();
    if language.uses("class")
        && let Some(class) = java_classes(&text).public
    {
        return Ok(TextFile { name: format!("{class}.java"), text });
    }
    Ok(TextFile { name: name_of(path.file_name().unwrap_or_default()), text })
}

/// Copies of the grader, the solution and its companions, in that order.
pub fn files(solution: &SourceFile, grader: &Grader) -> Result<DriverFiles> {
    let language = &solution.language;
    let mut grader_copy = copy_of(&grader.path, language)?;
    let mut solution_copy = copy_of(&solution.path, language)?;
    if let Some(name) = &grader.imported_name {
        solution_copy.name = name.clone();
    }
    // The language's commands may count on a fixed name for the main source, such as `Main.kt`. The
    // grader gets that name, unless it has a placeholder or the solution's copy has it already.
    if let Some(name) = &language.copy_as
        && !name.contains('{')
        && *name != solution_copy.name
    {
        grader_copy.name = name.clone();
    }
    let main_class =
        if language.uses("main-class") { Some(java_classes(&grader_copy.text).main) } else { None };

    let solution_name = solution_copy.name.clone();
    let mut files = vec![grader_copy, solution_copy];
    files.extend(copies_of_companions(solution)?);
    Ok(DriverFiles {
        files,
        copy: Some(solution_name),
        is_copy_included: grader.imported_name.is_some(),
        main_class,
        ..DriverFiles::default()
    })
}

/// A copy of each of a source's companions, to lie beside a grader or a driver.
pub fn copies_of_companions(source: &SourceFile) -> Result<Vec<TextFile>> {
    source.companions.iter().map(|path| copy_of(path, &source.language)).collect()
}
