//! The one reader of statements: Markdown, HTML, a saved page, and the text that a browser copies.
//!
//! 1. `markdown` turns Markdown into HTML, and `html` turns HTML into the pieces that a browser shows.
//! 2. `page` writes those pieces as plain lines, in which the examples are found.
//! 3. `paragraphs` writes them as prose with formulas, which `sections` sorts by its headings.

mod formulas;
mod html;
mod markdown;
pub(crate) mod page;
mod paragraphs;
mod sections;
mod superscripts;

use std::time::Duration;

use harness_base::units::Bytes;

use sections::Section;
pub use superscripts::Superscripts;

/// How a statement is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// Markdown or HTML, which may be a whole saved page. The text itself tells which.
    Markup,
    /// Plain text, as typed or as a browser copies it.
    Text,
    /// Plain text that is all constraints, unless it has a heading for them.
    Constraints,
}

impl Form {
    /// The form that a file's name suggests.
    pub fn of_file(name: &str) -> Self {
        let name = name.to_lowercase();
        if name == "constraints.txt" {
            Self::Constraints
        } else if name.ends_with(".txt") {
            Self::Text
        } else {
            Self::Markup
        }
    }
}

/// What a statement says.
///
/// Each section has one paragraph, list item or line of a block on each of its lines, and has no
/// headings, bullets or samples. A line that stood in a block, as AtCoder's format does, begins with a
/// tab. LaTeX is between single `$`, code is between backticks, and raised and lowered text is written
/// `^{5}` and `_{i}`.
#[derive(Clone, Debug, Default)]
pub struct Statement {
    /// The problem's title.
    pub title: Option<String>,
    /// The address of the problem's page.
    pub link: Option<String>,
    /// The time limit for one test.
    pub time_limit: Option<Duration>,
    /// The memory limit for one test.
    pub memory_limit: Option<Bytes>,
    /// The task itself.
    pub story: String,
    /// The description of the input.
    pub input: String,
    /// The constraints that have a section of their own. Those of a subtask are left out.
    pub constraints: String,
    /// The description of the output.
    pub output: String,
    /// Notes, hints and the explanations of the samples.
    pub notes: String,
    /// Whether `105` may stand for a power of ten.
    pub superscripts: Superscripts,
}

impl Statement {
    /// Reads a statement. What the text does not have is left empty.
    pub fn read(text: &str, form: Form) -> Self {
        let paragraphs = match form {
            Form::Markup => paragraphs::of_pieces(&pieces_of_markup(text)),
            Form::Text | Form::Constraints => paragraphs::of_plain_text(text),
        };
        let first = if form == Form::Constraints && !sections::has_constraints_heading(&paragraphs)
        {
            Section::Constraints
        } else {
            Section::Story
        };
        let mut statement = Self::default();
        sections::fill(&mut statement, &paragraphs, first);
        statement.superscripts = Superscripts::of(&paragraphs);
        statement
    }

    /// Whether it has an input section or constraints, so that a spec can be inferred from it.
    pub fn describes_input(&self) -> bool {
        !self.input.is_empty() || !self.constraints.is_empty()
    }
}

/// Reads the markup as HTML if it begins with a tag and has no fence or title of Markdown, and else as
/// Markdown.
fn pieces_of_markup(markup: &str) -> Vec<html::Piece> {
    // HTML is not passed through the Markdown parser, which would take the stars of an example such as
    // `p = "a*b*"` for emphasis.
    let escaped = markdown::with_pre_elements_escaped(markup);
    if markup.trim_start().starts_with('<') && !markdown::has_markdown_lines(&escaped) {
        html::pieces(markup)
    } else {
        html::pieces(&markdown::to_html(&escaped))
    }
}
