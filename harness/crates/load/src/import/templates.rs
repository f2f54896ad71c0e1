//! The text of the files that a new problem starts with: a solution, a README and `problem.toml`.
//!
//! A title, a link or a sample comes from a web page, so each is escaped for the file that it is in.

use std::path::Path;

use anyhow::{Result, bail};
use harness_base::text::{suggest, visible};
use harness_base::today;
use harness_model::Language;

use super::description::{ImportedProblem, ImportedSource, Setting};
use super::usual_language::usual_language;
use crate::config::{TemplatePiece, template_for, template_pieces};
use crate::root::Root;

const DEFAULT_LANGUAGE: &str = "rust";

/// JavaScript ends a line, and so a `//` comment, at these too.
const UNICODE_LINE_BREAKS: [char; 2] = ['\u{2028}', '\u{2029}'];

/// The characters that would be markup in a Markdown heading.
const MARKDOWN_PUNCTUATION: &str = "\\`*_[]<>&";

/// The language that `wanted` is the name or the extension of. With `None`, it is the root's default: the
/// one that is set, or else the one that its solutions are in, or else Rust.
pub fn find_language<'a>(root: &'a Root, wanted: Option<&str>) -> Result<&'a Language> {
    let wanted = wanted.or(root.config.default_language.as_deref());
    // A Cargo workspace keeps its solutions outside its problems' folders.
    if wanted.is_none()
        && !root.takes_binaries()
        && let Some(language) = usual_language(root)
    {
        return Ok(language);
    }
    let wanted = wanted.unwrap_or(DEFAULT_LANGUAGE);
    let languages = &root.config.languages;
    if let Some(language) = languages.named(wanted) {
        return Ok(language);
    }
    if let Some(language) = languages.of(Path::new(&format!("main.{wanted}"))) {
        return Ok(language);
    }
    let advice = suggest(wanted, languages.all().iter().map(|known| known.name.as_str()));
    bail!("there is no language `{wanted}`{advice}")
}

/// The language's template, with each placeholder such as `{{harness.title}}` filled in.
pub fn solution(
    root: &Root,
    language: &Language,
    problem_name: &str,
    imported: &ImportedProblem,
) -> Result<ImportedSource> {
    let template = template_for(&root.folder, language)?;
    let mut text = String::new();
    for piece in template_pieces(&template.text) {
        match piece {
            TemplatePiece::Text(fixed) => text += fixed,
            TemplatePiece::Placeholder(name) => {
                text += &placeholder_value(name, problem_name, imported)
            }
        }
    }
    Ok(ImportedSource { file_name: template.file_name, text })
}

/// What `{{harness.PLACEHOLDER}}` stands for.
fn placeholder_value(placeholder: &str, problem_name: &str, imported: &ImportedProblem) -> String {
    match placeholder {
        "name" => safe_in_comment(problem_name),
        "title" => safe_in_comment(imported.title.as_deref().unwrap_or(problem_name)),
        "url" => safe_in_comment(imported.url.as_deref().unwrap_or_default()),
        // The only other placeholder is `date`.
        _ => today(),
    }
}

/// Changes whatever could end the comment that a text is put in, and so turn the rest into code:
/// line breaks, backslashes, the marks of a block comment, and the quotes of a Python docstring.
fn safe_in_comment(text: &str) -> String {
    text.replace(|c: char| c.is_control() || UNICODE_LINE_BREAKS.contains(&c), " ")
        .replace('\\', "/")
        .replace("*/", "* /")
        .replace("/*", "/ *")
        .replace("\"\"", "\" \" ")
        .replace("''", "' ' ")
}

/// A README with the problem's title, its link, and the sample dialogues of an interactive problem.
pub fn readme(problem_name: &str, imported: &ImportedProblem) -> String {
    let title = imported.title.as_deref().unwrap_or(problem_name);
    let mut readme = format!("# {}\n", escape_markdown(title));
    if let Some(url) = &imported.url
        && can_be_autolink(url)
    {
        readme += &format!("\n<{url}>\n");
    }
    for (index, dialogue) in imported.dialogues.iter().enumerate() {
        readme += &format!("\n## Sample dialogue {}\n", index + 1);
        readme += &dialogue_side("judge", &dialogue.input);
        readme += &dialogue_side("solution", dialogue.answer.as_deref().unwrap_or_default());
    }
    readme
}

/// The text on one line, such that Markdown shows it as it is.
fn escape_markdown(text: &str) -> String {
    let mut escaped = String::new();
    for character in visible(text).chars() {
        if MARKDOWN_PUNCTUATION.contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

/// Whether a link can be written between `<` and `>` in Markdown.
fn can_be_autolink(url: &str) -> bool {
    !url.contains(|c: char| c.is_whitespace() || c.is_control() || c == '<' || c == '>')
}

/// A sentence that names the speaker, and then what it prints as a Markdown code block.
fn dialogue_side(speaker: &str, printed: &str) -> String {
    let mut side = format!("\nThe {speaker} prints:\n\n");
    for line in printed.lines() {
        side += &format!("    {}\n", visible(line));
    }
    side
}

/// A `problem.toml` with all that is known of the problem.
pub fn problem_file(imported: &ImportedProblem) -> String {
    let mut settings = Vec::new();
    if let Some(title) = &imported.title {
        settings.push(Setting::text("title", title));
    }
    if let Some(url) = &imported.url {
        settings.push(Setting::text("url", url));
    }
    if let Some(time) = imported.time_limit {
        settings.push(Setting::text("time-limit", &format!("{}ms", time.as_millis())));
    }
    if let Some(memory) = imported.memory_limit {
        settings.push(Setting::text("memory-limit", &format!("{}MB", memory.mb())));
    }
    settings.extend_from_slice(&imported.settings);
    settings.iter().map(|setting| format!("{} = {}\n", setting.key, setting.value)).collect()
}
