//! The one reader of statements: Markdown, HTML, LaTeX, a saved page, and the text that a browser copies.
//!
//! | Module | Its part |
//! |---|---|
//! | `latex`, `latex_source`, `task_template` | turn the statement of a package into HTML or Markdown |
//! | `markdown`, `html` | turn markup into the pieces that a browser shows |
//! | `copy` | finds the samples in a browser's copy, and mends its formulas |
//! | `page`, `examples`, `samples` | write the pieces as plain lines, and find the samples in those |
//! | `paragraphs` | writes the pieces, or the mended copy, as prose with formulas |
//! | `header`, `sections` | take the title and the limits from that prose, and sort the rest by its headings |

mod copy;
pub mod examples;
mod formulas;
mod header;
mod html;
mod latex;
mod latex_source;
mod links;
mod markdown;
#[cfg(test)]
mod package_tests;
pub(crate) mod page;
mod paragraphs;
mod samples;
mod sections;
mod superscripts;
mod task_template;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::time::Duration;

use harness_base::units::Bytes;

use crate::answer_rules::AnswerRules;
use crate::arguments::is_call;
use copy::Copied;
use html::Piece;
use page::Page;
use paragraphs::Paragraph;
use samples::Samples;
pub use samples::{ExampleText, Unread};
use sections::Section;
pub use superscripts::Superscripts;

/// The words by which a statement says that a solution talks with the judge, in lower case.
const INTERACTIVE: [&str; 5] = [
    "this is an interactive problem",
    "this is an interactive task",
    "this problem is interactive",
    "インタラクティブな問題",
    "인터랙티브 문제",
];

/// How a statement is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// Markdown or HTML, which may be a whole saved page. The text itself tells which.
    Markup,
    /// LaTeX, as a Kattis or Polygon package has it.
    Latex,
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
        } else if name.ends_with(".tex") {
            Self::Latex
        } else {
            Self::Markup
        }
    }
}

/// The extension that suits a statement which has no file name: `html`, `md` or `txt`.
pub fn extension_for(text: &str) -> &'static str {
    if !markdown::has_markup(text) || !markdown::has_boxes(text) && Copied::read(text).is_some() {
        "txt"
    } else if is_html(text) {
        "html"
    } else {
        "md"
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
    /// The address that a saved page gives as its own.
    pub link: Option<String>,
    /// Every link that it has. One of them may lead to the problem's page.
    pub links: Vec<String>,
    /// The name of the site whose way of stating the title and the limits it has.
    pub site: Option<&'static str>,
    /// The time limit for one test.
    pub time_limit: Option<Duration>,
    /// The memory limit for one test.
    pub memory_limit: Option<Bytes>,
    /// The file that a solution must read in place of stdin, if one is named under the limits.
    pub input_file: Option<String>,
    /// The file that it must write in place of stdout.
    pub output_file: Option<String>,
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
    /// The examples that could be read.
    pub examples: Vec<ExampleText>,
    /// What may be further examples, and could not be read.
    pub unread: Vec<Unread>,
    /// Whether it says that a program talks with the judge, so that its samples are dialogues.
    pub is_interactive: bool,
    /// What it says of other answers than those of its examples.
    pub rules: AnswerRules,
}

impl Statement {
    /// Reads a statement. What the text does not have is left empty.
    pub fn read(text: &str, form: Form) -> Self {
        Self::read_for(text, form, Vec::new)
    }

    /// Like [`read`](Self::read). If the examples are in a table, `parameters` is called for the names of
    /// a solution's, which may be in another order than the table's columns.
    pub fn read_for(text: &str, form: Form, parameters: impl Fn() -> Vec<String>) -> Self {
        let text = &tidied(text, form);
        let layout = Layout::of(text, form);
        let mut statement =
            Self { link: links::own_address(text), links: links::all(text), ..Self::default() };

        let mut paragraphs = layout.paragraphs(text);
        header::take(&mut statement, &mut paragraphs);
        let is_all_constraints =
            form == Form::Constraints && !sections::has_constraints_heading(&paragraphs);
        let first = if is_all_constraints { Section::Constraints } else { Section::Story };
        sections::fill(&mut statement, &paragraphs, first);
        statement.superscripts = if layout.has_html(text) {
            Superscripts::Kept
        } else {
            Superscripts::of(&statement, &paragraphs)
        };

        statement.rules = match &layout {
            Layout::Markup { page, .. } => AnswerRules::of(&statement, &page.text),
            Layout::Copied(_) | Layout::Typed => AnswerRules::of(&statement, text),
        };
        Samples { examples: statement.examples, unread: statement.unread } =
            layout.samples(text, parameters);
        statement.is_interactive = statement.says_it_is_interactive();
        statement
    }

    /// Whether the text has an example. This is quicker than reading all of it.
    pub fn has_examples(text: &str, form: Form) -> bool {
        let text = &tidied(text, form);
        !Layout::of(text, form).samples(text, Vec::new).examples.is_empty()
    }

    /// LeetCode uses the same words for a function that calls a hidden one, and its examples are cases.
    fn says_it_is_interactive(&self) -> bool {
        let story = self.story.to_lowercase();
        INTERACTIVE.iter().any(|words| story.contains(words))
            && !self.examples.iter().any(|example| is_call(&example.input))
    }

    /// Whether it has an input section or constraints, so that a spec can be inferred from it.
    pub fn describes_input(&self) -> bool {
        !self.input.is_empty() || !self.constraints.is_empty()
    }
}

/// What shows where the parts of a statement begin and end.
enum Layout {
    Markup {
        pieces: Vec<Piece>,
        page: Page,
    },
    /// The headings of a site's page, which a browser has copied.
    Copied(Copied),
    /// Headings in any style.
    Typed,
}

impl Layout {
    fn of(text: &str, form: Form) -> Self {
        // The text is HTML by now.
        if form == Form::Latex {
            return Self::of_html(text);
        }
        // A copy may have been pasted into a README.
        let may_be_copy = form != Form::Markup || !markdown::has_boxes(text);
        if may_be_copy && let Some(copied) = Copied::read(text) {
            return Self::Copied(copied);
        }
        if form != Form::Markup {
            return Self::Typed;
        }
        // HTML is not passed through the Markdown parser, which would take the stars of an example such
        // as `p = "a*b*"` for emphasis.
        if is_html(text) { Self::of_html(text) } else { Self::of_html(&markdown::to_html(text)) }
    }

    fn of_html(html: &str) -> Self {
        let pieces = html::pieces(html);
        Self::Markup { page: Page::of(&pieces), pieces }
    }

    fn has_html(&self, text: &str) -> bool {
        matches!(self, Self::Markup { .. }) && text.contains("</p>")
    }

    fn paragraphs(&self, text: &str) -> Vec<Paragraph> {
        // Markdown drops the spaces at the ends of lines, by which pasted formulas are mended.
        let is_pasted =
            !markdown::has_markup(text) || copy::has_split_scripts(text) && !self.has_html(text);
        match self {
            Self::Markup { pieces, .. } if !is_pasted => paragraphs::of_pieces(pieces),
            Self::Markup { .. } | Self::Typed => paragraphs::of_plain_text(text),
            Self::Copied(copied) => paragraphs::of_plain_text(&copied.prose),
        }
    }

    fn samples(self, text: &str, parameters: impl Fn() -> Vec<String>) -> Samples {
        match self {
            Self::Markup { page, .. } => Samples::of_page(&page, parameters),
            Self::Copied(copied) => Samples::of_boxes(copied.examples),
            Self::Typed => Samples::of_typed_text(text),
        }
    }
}

/// Whether the markup begins with a tag, and has no fence or title of Markdown.
fn is_html(markup: &str) -> bool {
    let markup = markup.trim_start();
    let is_whole_page = markup.ends_with(
        "</html>
",
    ) || markup.ends_with("</html>");
    markup.starts_with('<') && (is_whole_page || !markdown::has_markdown_lines(markup))
}

/// The text without what would mislead each of the later steps. That of a package becomes HTML or Markdown.
fn tidied(text: &str, form: Form) -> Cow<'_, str> {
    if form == Form::Latex {
        return Cow::Owned(latex::to_html(text));
    }
    if form == Form::Markup && task_template::is_template(text) {
        return Cow::Owned(task_template::to_markdown(text));
    }
    let text = if form == Form::Markup { markdown::without_front_matter(text) } else { text };
    // In a copy, a space at the end of a line joins it to the next. That cannot hold for every line.
    if text.lines().all(|line| line.is_empty() || line.ends_with(' ')) {
        return Cow::Owned(english_part(&text.replace(" \n", "\n")).into_owned());
    }
    english_part(text)
}

/// The text without its Japanese statement, if an English one follows that, as on AtCoder.
fn english_part(text: &str) -> Cow<'_, str> {
    let start_of_line = |heading: &str| {
        let start = text.find(&format!("{heading}\n"))?;
        let line_start = text[..start].rfind('\n').map_or(0, |end| end + 1);
        text[line_start..start].trim_matches(['#', ' ']).is_empty().then_some(line_start)
    };
    if let Some(japanese) = start_of_line("問題文")
        && let Some(english) = start_of_line("Problem Statement")
        && japanese < english
    {
        return Cow::Owned(format!("{}{}", &text[..japanese], &text[english..]));
    }
    Cow::Borrowed(text)
}
