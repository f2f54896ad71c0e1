//! The statement that LeetHub, BaekjoonHub and their like save beside a solution.

use harness_base::text::{display_path, read_small_file};
use harness_model::{Case, Data};
use harness_statement::AnswerRules;
use harness_statement::readme::Readme;

use crate::files::{Item, Listing};

const NAMES: [&str; 3] = ["question.md", "README.md", "README.html"];

pub struct SavedStatement {
    /// Its examples, or else why it has none.
    pub cases: Result<Vec<Case>, String>,
    pub rules: AnswerRules,
}

impl SavedStatement {
    /// The first statement in the folder that has examples, or else the first of all. It may also
    /// be named after a source.
    pub fn find(listing: &Listing, is_program: &dyn Fn(&Item) -> bool) -> Option<Self> {
        let source = || {
            listing
                .files()
                .find(|item| is_program(item))
                .and_then(|item| read_small_file(&item.path).ok())
                .unwrap_or_default()
        };
        let named = NAMES.iter().filter_map(|name| listing.file(name));
        let is_a_sources = |item: &&Item| {
            item.has_extension("md")
                && listing.files().any(|other| other.stem() == item.stem() && is_program(other))
        };
        let mut all =
            named.chain(listing.files().filter(is_a_sources)).map(|file| Self::read(file, source));
        let first = all.next()?;
        Some(if first.cases.is_ok() {
            first
        } else {
            all.find(|other| other.cases.is_ok()).unwrap_or(first)
        })
    }

    fn read(file: &Item, source: impl Fn() -> String) -> Self {
        let unused = |why: &str| format!("{} gives none, as {why}", file.name);
        let Readme { examples, rules } = match read_small_file(&file.path) {
            Ok(text) => Readme::read(&text, source),
            Err(error) => {
                return Self {
                    cases: Err(unused(&error.to_string())),
                    rules: AnswerRules::default(),
                };
            }
        };
        let case = |(number, (input, answer)): (usize, (String, Option<String>))| {
            let data = |text| Data::Text {
                text,
                origin: format!("{}, example {number}", display_path(&file.path)),
            };
            Case::new(format!("example-{number}"), data(input), answer.map(data))
        };
        let cases = examples.map(|examples| (1..).zip(examples).map(case).collect());
        Self { cases: cases.map_err(unused), rules }
    }
}
