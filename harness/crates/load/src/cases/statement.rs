//! Reads the statements in a problem's folder, and takes cases from them. The user may have put one
//! there, or `import`, or a browser extension such as LeetHub.

use std::mem;

use harness_base::text::{display_path, read_small_file};
use harness_model::{Case, Data, Source};
use harness_source::StatementComment;
use harness_statement::{ExampleText, Form, Statement, Unread};

use crate::files::{Item, Listing};

/// The usual names of a statement, in the order in which they are read.
pub const STATEMENT_NAMES: [&str; 6] =
    ["statement.md", "statement.txt", "statement.html", "question.md", "README.md", "README.html"];

/// A statement in a problem's folder.
pub struct SavedStatement {
    pub file: Item,
    /// Its examples, named `example-1` and so on.
    pub cases: Vec<Case>,
    /// All else that it says.
    pub statement: Statement,
}

impl SavedStatement {
    /// Reads each statement in the folder. `parameters` is called only if the examples are in a table,
    /// whose columns may be in another order than the solution's parameters.
    pub fn read_all(
        listing: &Listing,
        is_program: &dyn Fn(&Item) -> bool,
        parameters: &dyn Fn() -> Vec<String>,
    ) -> Vec<Self> {
        let files = statement_files(listing, is_program);
        files.into_iter().map(|file| Self::read(file, parameters)).collect()
    }

    /// Reads the statement in the opening comment of a source in the folder, if it has one.
    pub fn read_comment(listing: &Listing, source: &Source) -> Option<Self> {
        let path = source.path()?;
        let file = listing.files().find(|item| item.path == path)?;
        let comment = StatementComment::of(source)?;
        Some(Self::new(file, comment.statement))
    }

    fn read(file: &Item, parameters: impl Fn() -> Vec<String>) -> Self {
        let statement = match read_small_file(&file.path) {
            Ok(text) => Statement::read_for(&text, Form::of_file(&file.name), parameters),
            Err(error) => {
                let reason = format!("it cannot be read: {error}");
                let unread = Unread { reason, is_error: true, is_whole_sample: false };
                Statement { unread: vec![unread], ..Statement::default() }
            }
        };
        Self::new(file, statement)
    }

    fn new(file: &Item, mut statement: Statement) -> Self {
        let cases = as_cases(mem::take(&mut statement.examples), file);
        Self { file: file.clone(), cases, statement }
    }
}

/// Whether the folder has a statement with examples, such as LeetHub's `README.md`.
pub fn has_statement_examples(listing: &Listing, is_program: &dyn Fn(&Item) -> bool) -> bool {
    statement_files(listing, is_program).into_iter().any(|file| {
        let form = Form::of_file(&file.name);
        read_small_file(&file.path).is_ok_and(|text| Statement::has_examples(&text, form))
    })
}

/// The files that have one of the usual names, and then those that are named after a program, as `A.md`
/// is after `A.py`.
pub fn statement_files<'l>(
    listing: &'l Listing,
    is_program: &dyn Fn(&Item) -> bool,
) -> Vec<&'l Item> {
    let mut files: Vec<&Item> = Vec::new();
    for name in STATEMENT_NAMES {
        files.extend(listing.files().filter(|item| item.is_named(&[name])));
    }
    for item in listing.files() {
        if is_named_after_program(item, listing, is_program) && !item.is_named(&STATEMENT_NAMES) {
            files.push(item);
        }
    }
    files
}

/// Whether the item is a Markdown file with the stem of a program beside it.
fn is_named_after_program(
    item: &Item,
    listing: &Listing,
    is_program: &dyn Fn(&Item) -> bool,
) -> bool {
    item.has_extension("md")
        && listing.files().any(|other| other.stem() == item.stem() && is_program(other))
}

/// A statement's examples as the cases `example-1`, `example-2` and so on.
fn as_cases(examples: Vec<ExampleText>, statement: &Item) -> Vec<Case> {
    let shown_path = display_path(&statement.path);
    let mut cases = Vec::new();
    for (number, ExampleText { input, answer }) in (1..).zip(examples) {
        let to_data = |text| Data::Text { text, origin: format!("{shown_path}, example {number}") };
        cases.push(Case::new(format!("example-{number}"), to_data(input), answer.map(to_data)));
    }
    cases
}
