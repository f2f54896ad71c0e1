//! Takes cases from a problem's statement, which browser extensions such as LeetHub and BaekjoonHub
//! save beside a solution.

use harness_base::text::{display_path, read_small_file};
use harness_model::{Case, Data};
use harness_statement::AnswerRules;
use harness_statement::readme::{ExampleText, Readme};

use crate::files::{Item, Listing};

/// The usual names of a statement, in the order in which they are tried.
const USUAL_NAMES: [&str; 3] = ["question.md", "README.md", "README.html"];

/// What a statement in a problem's folder gives to judge by.
pub struct SavedStatement {
    /// Its examples as cases, or else a sentence that says why it has none.
    pub cases: Result<Vec<Case>, String>,
    /// What it says of other answers than those of its examples, such as "in any order".
    pub rules: AnswerRules,
}

impl SavedStatement {
    /// Reads the first statement in the folder that has examples, or else the first of all. A
    /// statement has one of the usual names, or is named after a program, as `A.md` is after
    /// `A.py`.
    pub fn find(listing: &Listing, is_program: &dyn Fn(&Item) -> bool) -> Option<Self> {
        let with_usual_name = USUAL_NAMES.iter().filter_map(|name| listing.file(name));
        let named_after_program =
            listing.files().filter(|item| is_named_after_program(item, listing, is_program));
        let mut first_without_examples = None;
        for file in with_usual_name.chain(named_after_program) {
            let statement = Self::read(file, || text_of_first_program(listing, is_program));
            if statement.cases.is_ok() {
                return Some(statement);
            }
            if first_without_examples.is_none() {
                first_without_examples = Some(statement);
            }
        }
        first_without_examples
    }

    /// Reads one statement. `solution_text` is called only if the examples are in a table, whose
    /// columns may be in another order than the solution's parameters.
    fn read(file: &Item, solution_text: impl Fn() -> String) -> Self {
        let readme = match read_small_file(&file.path) {
            Ok(text) => Readme::read(&text, solution_text),
            Err(error) => {
                let reason = reason_for_no_cases(file, &error.to_string());
                return Self { cases: Err(reason), rules: AnswerRules::default() };
            }
        };
        let cases = match readme.examples {
            Ok(examples) => Ok(as_cases(examples, file)),
            Err(cause) => Err(reason_for_no_cases(file, cause)),
        };
        Self { cases, rules: readme.rules }
    }
}

/// Whether the folder has a statement with examples, such as LeetHub's `README.md`.
pub fn has_statement_examples(listing: &Listing, is_program: &dyn Fn(&Item) -> bool) -> bool {
    SavedStatement::find(listing, is_program).is_some_and(|statement| statement.cases.is_ok())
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

/// The text of the folder's first program. It is empty if there is none, or if that cannot be read.
fn text_of_first_program(listing: &Listing, is_program: &dyn Fn(&Item) -> bool) -> String {
    match listing.files().find(|item| is_program(item)) {
        Some(program) => read_small_file(&program.path).unwrap_or_default(),
        None => String::new(),
    }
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

fn reason_for_no_cases(statement: &Item, cause: &str) -> String {
    format!("{} gives none, as {cause}", statement.name)
}
