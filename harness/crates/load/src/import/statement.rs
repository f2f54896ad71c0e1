//! Reads a statement, as it was copied or saved, as a problem to import.

use anyhow::{Result, bail, ensure};
use harness_statement::{Form, Statement};

use super::description::{ImportedProblem, ImportedSource, Sample, Setting};
use crate::problem::link_to_problem;

/// The problem that the text states. The text itself is kept as `statement.EXTENSION`.
pub fn read(text: &str, extension: &str) -> Result<ImportedProblem> {
    ensure!(!text.trim().is_empty(), "it is empty");
    let file_name = format!("statement.{extension}");
    let statement = Statement::read(text, Form::of_file(&file_name));
    if statement.examples.is_empty() && !statement.describes_input() {
        match statement.unread.first() {
            Some(unread) => bail!("it gives no sample, as {}", unread.reason),
            None => bail!(
                "it has no samples, and no heading such as `Input` or `Constraints`; copy the whole \
                 statement, from its title to its last sample"
            ),
        }
    }

    let mut problem = ImportedProblem {
        url: link_to_problem(&statement).map(str::to_owned),
        title: statement.title,
        time_limit: statement.time_limit,
        memory_limit: statement.memory_limit,
        statement: Some(ImportedSource { file_name, text: text.to_owned() }),
        ..ImportedProblem::default()
    };
    if problem.url.is_none()
        && let Some(site) = statement.site
    {
        problem.settings.push(Setting::text("site", site));
    }
    if let Some(name) = &statement.input_file {
        problem.settings.push(Setting::text("input-file", name));
    }
    if let Some(name) = &statement.output_file {
        problem.settings.push(Setting::text("output-file", name));
    }
    for unread in &statement.unread {
        problem.warnings.push(format!("a sample may be missing, as {}", unread.reason));
    }
    if statement.examples.is_empty() {
        problem.warnings.push("the statement has no samples".to_owned());
    }
    let examples = statement.examples.into_iter();
    let samples = examples.map(|example| Sample { input: example.input, answer: example.answer });
    if statement.is_interactive {
        problem.settings.push(Setting::skip_as_interactive());
        problem.dialogues = samples.collect();
    } else {
        problem.cases = samples.collect();
    }
    Ok(problem)
}
