//! Takes cases from a problem's statement, which browser extensions such as LeetHub and BaekjoonHub
//! save beside a solution.

use harness_base::text::{display_path, read_small_file};
use harness_model::{Case, Data};
use harness_statement::AnswerRules;
use harness_statement::readme::{ExampleText, Readme, Unread};

use crate::files::{Item, Listing};

/// The usual names of a statement, in the order in which they are read.
pub const STATEMENT_NAMES: [&str; 3] = ["question.md", "README.md", "README.html"];

/// What a statement in a problem's folder gives to judge by.
pub struct SavedStatement {
    pub file: Item,
    /// Its examples, named `example-1` and so on.
    pub cases: Vec<Case>,
    /// What may be further examples, and could not be read.
    pub unread: Vec<Unread>,
    /// What it says of other answers than those of its examples, such as "in any order".
    pub rules: AnswerRules,
}

impl SavedStatement {
    /// Reads each statement in the folder. A statement has one of the usual names, or is named after
    /// a program, as `A.md` is after `A.py`. `parameters` is called only if the examples are in a
    /// table, whose columns may be in another order than the solution's parameters.
    pub fn read_all(
        listing: &Listing,
        is_program: &dyn Fn(&Item) -> bool,
        parameters: &dyn Fn() -> Vec<String>,
    ) -> Vec<Self> {
        let mut files: Vec<&Item> = Vec::new();
        for name in STATEMENT_NAMES {
            files.extend(listing.files().filter(|item| item.is_named(&[name])));
        }
        for item in listing.files() {
            if is_named_after_program(item, listing, is_program) && !item.is_named(&STATEMENT_NAMES)
            {
                files.push(item);
            }
        }
        files.into_iter().map(|file| Self::read(file, parameters)).collect()
    }

    fn read(file: &Item, parameters: impl Fn() -> Vec<String>) -> Self {
        let readme = match read_small_file(&file.path) {
            Ok(text) => Readme::read(&text, parameters),
            Err(error) => Readme {
                examples: Vec::new(),
                unread: vec![Unread {
                    reason: format!("it cannot be read: {error}"),
                    is_error: true,
                    is_whole_sample: false,
                }],
                rules: AnswerRules::default(),
            },
        };
        Self {
            file: file.clone(),
            cases: as_cases(readme.examples, file),
            unread: readme.unread,
            rules: readme.rules,
        }
    }
}

/// Whether the folder has a statement with examples, such as LeetHub's `README.md`.
pub fn has_statement_examples(listing: &Listing, is_program: &dyn Fn(&Item) -> bool) -> bool {
    let statements = SavedStatement::read_all(listing, is_program, &Vec::new);
    statements.iter().any(|statement| !statement.cases.is_empty())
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
