//! Several cases in one file, pasted from a statement or kept by leetgo.

use anyhow::{Context, Result, anyhow};
use harness_base::text::{display_path, read_file_up_to};
use harness_base::units::Bytes;
use harness_model::{Case, Data};
use harness_statement::examples::{self, Block};
use harness_statement::{AnswerRules, answer_rules};

use crate::files::Listing;

/// Each file's name, and the word that its cases are named after.
pub const EXAMPLE_FILES: [(&str, &str); 2] =
    [("examples.txt", "example"), ("testcases.txt", "testcase")];
const LARGEST_FILE: Bytes = Bytes::from_mb(64);

/// Also returns what the statement around the examples says of other answers.
pub fn read_examples(listing: &Listing) -> Result<(Vec<Case>, AnswerRules)> {
    let (mut cases, mut rules) = (Vec::new(), AnswerRules::default());
    for (item, noun) in
        EXAMPLE_FILES.iter().filter_map(|&(name, noun)| Some((listing.file(name)?, noun)))
    {
        let file = display_path(&item.path);
        let text = read_file_up_to(item.usable_path()?, LARGEST_FILE)
            .with_context(|| format!("cannot read {file}"))?;
        let examples = examples::parse(&text).map_err(|error| anyhow!("{file}:{error}"))?;
        if noun == "example" {
            rules = answer_rules(&text);
        }
        let data = |block: Block| Data::Text {
            text: block.text,
            origin: format!("{file}:{}", block.line),
        };
        cases.extend((1..).zip(examples).map(|(number, (input, answer))| {
            Case::new(format!("{noun}-{number}"), data(input), answer.map(data))
        }));
    }
    Ok((cases, rules))
}
