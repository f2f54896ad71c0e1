//! What must hold for every spec, seed and size, tried on many random ones.

use harness_base::testing::seeded;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::specs::all_specs;
use super::{generated, parsed, verdict};
use crate::{Constants, Flavour, MAX_VALUES, Size, Spec, Style};

fn small_size() -> impl Strategy<Value = Size> {
    (0..12u64, 0..4).prop_map(|(number, kind)| match kind {
        0 => Size::UpTo(number),
        1 => Size::Exactly(number),
        2 => Size::Typical(number),
        _ => Size::Tiny(number),
    })
}

/// Replaces `removed` characters of a text, from some position on, with `noise`.
fn mangled(text: &str, at: Index, removed: usize, noise: &str) -> String {
    let start = at.index(text.chars().count() + 1);
    let before: String = text.chars().take(start).collect();
    let after: String = text.chars().skip(start + removed).collect();
    format!("{before}{noise}{after}")
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn whatever_is_generated_shrunk_or_mutated_is_valid(
        source in select(all_specs()),
        seed: u64,
        size in small_size(),
        style in select(vec![Style::Plain, Style::Arguments]),
        picks in prop::collection::vec(any::<Index>(), 6),
    ) {
        let spec = parsed(source);
        let mut input = spec.generate(seed, size).unwrap();
        for pick in picks {
            let text = spec.render(&input, style);
            prop_assert_eq!(spec.validate(&text, style), Ok(()), "{}", text);
            if style == Style::Arguments {
                prop_assert!(harness_statement::to_json_lines(text.as_bytes()).is_ok());
            }
            let read = spec.read(&text, style).unwrap();
            prop_assert_eq!(&spec.render(&read, style), &text);

            // One step in three mutates the input, and the others try to shrink it.
            let result = match pick.index(3) {
                0 => spec.mutate(&read, seed, style),
                _ => spec.apply(&read, pick.get(&spec.edits(&read)), style),
            };
            if let Some(edited) = result {
                input = edited.values;
            }
        }
    }

    #[test]
    fn every_flavour_and_every_relation_gives_a_valid_input(
        source in select(all_specs()),
        seed: u64,
        size in small_size(),
        flavour: Index,
    ) {
        let spec = parsed(source);
        let constants = Constants { numbers: vec![7, 1 << 62], words: vec!["ab".to_owned()] };
        let flavours = [Flavour::Small(2), Flavour::Edges, Flavour::Varied(&constants)];
        let input = spec.generate_with(seed, size, *flavour.get(&flavours), MAX_VALUES).unwrap();
        let text = spec.render(&input, Style::Plain);
        prop_assert_eq!(spec.validate(&text, Style::Plain), Ok(()), "{}", text);
        if let Some(related) = spec.relate(&input, seed, &constants, Style::Plain) {
            prop_assert_eq!(spec.validate(&related.text, Style::Plain), Ok(()), "{}", related.text);
        }
    }

    #[test]
    fn no_text_makes_a_spec_or_its_validator_panic(
        source in select(all_specs()),
        at: Index,
        noise in "[-0-9a-z ,(){}^/\"\n\\[\\]가]{0,3}",
        removed in 0..3usize,
    ) {
        let input = generated(source, 1, Size::UpTo(4));
        if let Err(why) = verdict(source, &mangled(&input, at, removed, &noise)) {
            prop_assert!(why.starts_with("line "));
        }
        match Spec::parse(&mangled(source, at, removed, &noise)) {
            // The verdict may be either, as long as there is one.
            Ok(spec) => _ = spec.validate(&input, Style::Plain),
            Err(error) => prop_assert!(error.place.line >= 1 && error.place.column >= 1),
        }
    }
}
