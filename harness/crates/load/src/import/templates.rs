//! The files that a new problem starts with.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use harness_base::text::{suggest, visible};
use harness_base::today;
use harness_base::toml_file::quote;

use super::ImportedProblem;
use crate::Root;

/// A solution's path and its text.
pub fn solution(
    root: &Root,
    problem: &str,
    folder: &Path,
    language: Option<&str>,
    description: &ImportedProblem,
) -> Result<(PathBuf, String)> {
    let (asked, languages) =
        (language.unwrap_or(&root.config.default_language), &root.config.languages);
    let language = languages
        .named(asked)
        .or_else(|| languages.of(Path::new(&format!("main.{asked}"))))
        .with_context(|| {
            let names = languages.all().iter().map(|known| known.name.as_str());
            format!("there is no language `{asked}`{}", suggest(asked, names))
        })?;
    let (file, text) = crate::template(&root.folder, language)?;
    let value = |placeholder| match placeholder {
        Some("name") => as_comment(problem),
        Some("title") => as_comment(description.title.as_deref().unwrap_or(problem)),
        Some("url") => as_comment(description.url.as_deref().unwrap_or_default()),
        Some(_) => today(),
        None => String::new(),
    };
    let text = crate::template_pieces(&text)
        .into_iter()
        .map(|(piece, placeholder)| piece.to_owned() + &value(placeholder))
        .collect();
    let in_workspace = root.place_for_binary(problem).filter(|_| language.name == "rust");
    Ok((in_workspace.unwrap_or_else(|| folder.join(file)), text))
}

/// A page's text must not end the comment that it is put in, and so become code.
fn as_comment(text: &str) -> String {
    let on_one_line = text
        .replace(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'), " ")
        .replace('\\', "/");
    let endings = [("*/", "* /"), ("/*", "/ *"), ("\"\"", "\" \" "), ("''", "' ' ")];
    endings.into_iter().fold(on_one_line, |text, (ending, harmless)| text.replace(ending, harmless))
}

pub fn readme(problem: &str, description: &ImportedProblem) -> String {
    let block = |who: &str, text: &str| {
        let lines: String = text.lines().map(|line| format!("    {}\n", visible(line))).collect();
        format!("\nThe {who} prints:\n\n{lines}")
    };
    let dialogues = (1..).zip(&description.dialogues).map(|(number, (judge, solution))| {
        format!(
            "\n## Sample dialogue {number}\n{}{}",
            block("judge", judge),
            block("solution", solution.as_deref().unwrap_or_default())
        )
    });
    heading(problem, description) + &dialogues.collect::<String>()
}

fn heading(problem: &str, description: &ImportedProblem) -> String {
    let title: String = visible(description.title.as_deref().unwrap_or(problem))
        .chars()
        .flat_map(|c| "\\`*_[]<>&".contains(c).then_some('\\').into_iter().chain([c]))
        .collect();
    let is_unsafe = |c: char| c.is_whitespace() || c.is_control() || "<>".contains(c);
    match description.url.as_ref().filter(|url| !url.contains(is_unsafe)) {
        Some(url) => format!("# {title}\n\n<{url}>\n"),
        None => format!("# {title}\n"),
    }
}

pub fn problem_file(description: &ImportedProblem) -> String {
    let known = [
        ("title", description.title.as_deref().map(quote)),
        ("url", description.url.as_deref().map(quote)),
        (
            "time-limit",
            description.time_limit.map(|time| quote(&format!("{}ms", time.as_millis()))),
        ),
        (
            "memory-limit",
            description.memory_limit.map(|memory| quote(&format!("{}MB", memory.mb()))),
        ),
    ];
    let lines = known
        .into_iter()
        .filter_map(|(key, value)| Some((key, value?)))
        .chain(description.settings.iter().cloned());
    lines.map(|(key, value)| format!("{key} = {value}\n")).collect()
}
