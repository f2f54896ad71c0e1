//! Puts a solution together with the grader that holds its entry point. The grader takes the place
//! that a driver has for a function-style source.

use std::path::Path;

use anyhow::Result;
use harness_base::text::{decoded, name_of};
use harness_model::{Grader, Language, SourceFile};
use harness_source::{DriverFiles, java_classes};

use super::stage;

/// A copy of a source file, which is yet to be written.
struct FileCopy {
    name: String,
    text: String,
}

impl FileCopy {
    /// The copy has the file's own name, except in Java, where it is named after its public class.
    fn of(path: &Path, language: &Language) -> Result<Self> {
        let bytes = decoded(&stage::read(path)?)?;
        let text = String::from_utf8_lossy(&bytes).into_owned();
        if language.uses("class")
            && let Some(class) = java_classes(&text).public
        {
            return Ok(Self { name: format!("{class}.java"), text });
        }
        Ok(Self { name: name_of(path.file_name().unwrap_or_default()), text })
    }
}

/// Copies of the grader, the solution and its companions, in that order.
pub fn files(solution: &SourceFile, grader: &Grader) -> Result<DriverFiles> {
    let language = &solution.language;
    let mut grader_copy = FileCopy::of(&grader.path, language)?;
    let mut solution_copy = FileCopy::of(&solution.path, language)?;
    if let Some(name) = &grader.imported_name {
        solution_copy.name = name.clone();
    }
    // The row may count on a fixed name for its main source, such as `Main.kt`.
    if let Some(name) = &language.copy_as
        && !name.contains('{')
        && *name != solution_copy.name
    {
        grader_copy.name = name.clone();
    }
    let main_class =
        if language.uses("main-class") { Some(java_classes(&grader_copy.text).main) } else { None };

    let solution_name = solution_copy.name.clone();
    let mut files =
        vec![(grader_copy.name, grader_copy.text), (solution_copy.name, solution_copy.text)];
    files.extend(copies_of_companions(solution)?);
    Ok(DriverFiles {
        files,
        copy: Some(solution_name),
        is_copy_included: grader.imported_name.is_some(),
        main_class,
        ..DriverFiles::default()
    })
}

/// The name and the text of a copy of each of a source's companions, to lie beside a grader or a driver.
pub fn copies_of_companions(source: &SourceFile) -> Result<Vec<(String, String)>> {
    let mut copies = Vec::new();
    for path in &source.companions {
        let copy = FileCopy::of(path, &source.language)?;
        copies.push((copy.name, copy.text));
    }
    Ok(copies)
}
