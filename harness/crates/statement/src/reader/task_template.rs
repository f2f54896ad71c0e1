//! Turns Library Checker's `task.md`, a template with marks such as `@{keyword.input}`, into Markdown.

/// The mark of a heading, such as `@{keyword.input}`. Its name is the heading in English.
const KEYWORD: &str = "@{keyword.";
const ENGLISH: &str = "@{lang.en}";
const END_OF_LANGUAGES: &str = "@{lang.end}";
const ANY_LANGUAGE: &str = "@{lang.";
/// This stands for a sample, which the package has as a file.
const EXAMPLE: &str = "@{example.";

pub(super) fn is_template(text: &str) -> bool {
    text.lines().any(|line| line.starts_with('#') && line.contains(KEYWORD))
}

/// The statement in English, or in whatever it has if it has no English.
pub(super) fn to_markdown(template: &str) -> String {
    let has_english = template.contains(ENGLISH);
    let mut markdown = String::new();
    let mut is_shown = true;
    for line in template.lines() {
        let trimmed = line.trim();
        if trimmed.starts_with(ANY_LANGUAGE) {
            is_shown = !has_english || trimmed == ENGLISH || trimmed == END_OF_LANGUAGES;
        } else if let Some((marks, keyword)) = line.split_once(KEYWORD) {
            markdown += &format!("{marks}{}\n", keyword.trim_end().trim_end_matches('}'));
        } else if is_shown && !trimmed.starts_with(EXAMPLE) {
            // The site's Markdown reaches into formulas, so some authors escape their subscripts.
            markdown += &line.replace("\\_", "_");
            markdown.push('\n');
        }
    }
    markdown
}
