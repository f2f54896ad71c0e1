//! `input.spec`: its parser, generator, validator and shrinker.

use harness_base::testing::halves;

use crate::{Size, Spec, Style};

/// Keeps each run short.
const MOST_VALUES: usize = 500;
const MOST_EDITS: usize = 8;

/// The bytes are a spec, and then an input to check against it.
///
/// `are_arguments` tells whether a text can be read as the arguments of a call. That reader lies in a
/// crate above this one.
pub fn spec(data: &[u8], are_arguments: fn(&[u8]) -> bool) {
    let [source, text] = halves(data).map(String::from_utf8_lossy);
    let spec = match Spec::parse(&source) {
        Ok(spec) => spec,
        Err(error) => {
            return assert!((1..=source.lines().count().max(1)).contains(&error.place.line));
        }
    };
    // The validator does not backtrack, so it may refuse a generated input that has two readings.
    // That takes a choice, a count that is not printed, or words with no space between them.
    let has_inline_count = ["(int(", ",int(", "repeatint("]
        .iter()
        .any(|start| source.replace([' ', '\t'], "").contains(start));
    let may_be_ambiguous = has_inline_count
        || ["either", "or", "let", "join", "separator"].iter().any(|word| source.contains(word));
    for style in [Style::Plain, Style::Arguments] {
        if let Err(why) = spec.validate(&text, style) {
            assert!(why.starts_with("line "), "{why}");
        }
        for size in [Size::UpTo(3), Size::Exactly(4), Size::Typical(2)] {
            let Ok(input) = spec.generate_within(text.len() as u64, size, MOST_VALUES) else {
                continue;
            };
            let made = spec.render(&input, style);
            let verdict = spec.validate(&made, style);
            assert!(verdict.is_ok() || may_be_ambiguous, "{style:?}: {made:?}: {verdict:?}");
            assert!(style == Style::Plain || are_arguments(made.as_bytes()), "{made:?}");
            let edits = spec.edits(&input);
            for edit in edits.iter().step_by(1 + edits.len() / MOST_EDITS) {
                let smaller = spec.apply(&input, edit, style);
                assert!(smaller.is_none_or(|(smaller, _)| smaller != input));
            }
        }
    }
}

#[test]
fn every_seed_holds() {
    harness_base::testing::replay_seeds("spec", |data| {
        spec(data, |text| harness_statement::one_per_line(text).is_ok());
    });
}
