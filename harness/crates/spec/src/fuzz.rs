//! The fuzz target for the parser, the generator, the validator and the shrinker.

use harness_base::testing::halves;

use crate::{Input, Size, Spec, Style};

/// The most values that one generated input may have, which keeps each run short.
const MAX_VALUES: usize = 500;
/// About how many edits are tried on each input, for the same reason.
const MAX_EDITS: usize = 8;
const SIZES: [Size; 3] = [Size::UpTo(3), Size::Exactly(4), Size::Typical(2)];

/// Takes the bytes as a spec, a line of `---`, and an input to check against the spec. Panics if an
/// error lacks its line, if a generated input is not legal, or if an edit changes nothing.
///
/// `are_arguments` tells whether a text can be read as the arguments of a call. The caller supplies
/// it, because that reader lies in a crate that depends on this one.
pub fn spec(data: &[u8], are_arguments: fn(&[u8]) -> bool) {
    let [source, text] = halves(data);
    let source = String::from_utf8_lossy(source);
    let text = String::from_utf8_lossy(text);
    let spec = match Spec::parse(&source) {
        Ok(spec) => spec,
        Err(error) => {
            let last_line = source.lines().count().max(1);
            assert!((1..=last_line).contains(&error.place.line));
            return;
        }
    };

    let may_be_ambiguous = may_be_ambiguous(&source);
    let seed = text.len() as u64;
    for style in [Style::Plain, Style::Arguments] {
        if let Err(why) = spec.validate(&text, style) {
            assert!(why.starts_with("line "), "{why}");
        }
        for size in SIZES {
            let Ok(input) = spec.generate_within(seed, size, MAX_VALUES) else { continue };
            let made = spec.render(&input, style);
            let verdict = spec.validate(&made, style);
            assert!(verdict.is_ok() || may_be_ambiguous, "{style:?}: {made:?}: {verdict:?}");
            assert!(style == Style::Plain || are_arguments(made.as_bytes()), "{made:?}");
            assert_edits_change(&spec, &input, style);
        }
    }
}

/// Whether the spec's text suggests that an input could have two readings. The validator does not
/// backtrack, so it may refuse such an input although the generator made it. Two readings take a
/// choice, a count that is not printed, or words with no space between them.
fn may_be_ambiguous(source: &str) -> bool {
    const AMBIGUOUS_WORDS: [&str; 5] = ["either", "or", "let", "join", "separator"];
    const INLINE_COUNTS: [&str; 3] = ["(int(", ",int(", "repeatint("];
    let without_spaces = source.replace([' ', '\t'], "");
    AMBIGUOUS_WORDS.iter().any(|word| source.contains(word))
        || INLINE_COUNTS.iter().any(|start| without_spaces.contains(start))
}

/// Tries a sample of the input's edits, and asserts that none succeeds without changing it.
fn assert_edits_change(spec: &Spec, input: &Input, style: Style) {
    let edits = spec.edits(input);
    let stride = 1 + edits.len() / MAX_EDITS;
    for edit in edits.iter().step_by(stride) {
        if let Some(smaller) = spec.apply(input, edit, style) {
            assert!(smaller.values != *input);
        }
    }
}

#[test]
fn every_seed_holds() {
    harness_base::testing::replay_seeds("spec", |data| {
        spec(data, |text| harness_statement::to_json_lines(text).is_ok());
    });
}
