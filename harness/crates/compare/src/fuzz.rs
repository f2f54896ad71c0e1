//! The comparers.

use harness_base::testing::{ChunkedReader, halves};
use harness_base::text::visible;

use crate::{Comparison, Mode, Order, Tolerance, naive};

const MODES: [Mode; 6] =
    [Mode::Lines, Mode::Tokens, Mode::Json, Mode::LinesOrSpaces, Mode::Spaced, Mode::Exact];
/// With `any-order` the naive comparison takes factorial time, so it is given only this many bytes.
const MOST_FOR_EVERY_PAIRING: usize = 14;

/// Four bytes choose the mode, the rules, the tolerance and the size of a read. Then come an output
/// and its answer.
pub fn compare(data: &[u8]) {
    let Some((&[mode, rules, error, step], texts)) = data.split_first_chunk() else { return };
    let [output, answer] = halves(texts);
    let comparison = Comparison {
        mode: MODES[usize::from(mode) % MODES.len()],
        ignore_case: rules & 1 == 1,
        order: [Order::Fixed, Order::Any, Order::AnyNested, Order::AnyInner]
            [usize::from(rules >> 1 & 3)],
        tolerance: [None, Some(0.0), Some(1e-6), Some(0.5)][usize::from(error % 4)]
            .map(Tolerance::either),
        ..Comparison::default()
    };
    let check = |output: &[u8], answer: &[u8], step: usize| {
        crate::compare(
            &mut ChunkedReader::new(output, step),
            &mut ChunkedReader::new(answer, step / 2 + 1),
            &comparison,
        )
        .map_err(|error| error.kind())
    };

    let whole = check(output, answer, usize::MAX);
    assert_eq!(check(output, answer, 1 + usize::from(step % 8)), whole, "it depends on the reads");
    assert_eq!(check(answer, answer, usize::MAX), Ok(None), "an answer differs from itself");
    let Ok(mismatch) = whole else { return assert_eq!(comparison.mode, Mode::Json) };
    if let Some(mismatch) = &mismatch {
        for line in mismatch.diff.iter().map(|line| &line.text).chain([&mismatch.message]) {
            assert_eq!(visible(line), *line, "it is not safe to print");
        }
    }
    if let (Ok(output), Ok(answer), Mode::Lines | Mode::Tokens) =
        (str::from_utf8(output), str::from_utf8(answer), comparison.mode)
        && (comparison.order == Order::Fixed || output.len() <= MOST_FOR_EVERY_PAIRING)
    {
        assert_eq!(mismatch.is_none(), naive::matches(output, answer, comparison));
    }
    if step >= 0xf0 && comparison.order == Order::Fixed && comparison.mode != Mode::Json {
        // The end of the first buffer then falls somewhere in the texts.
        let after = |length: usize| {
            let padded = |text: &[u8]| [&vec![b'x'; length][..], b"\n", text].concat();
            check(&padded(output), &padded(answer), usize::MAX).map(|found| found.is_none())
        };
        assert_eq!(after((64 << 10) - usize::from(step & 15)), after(1), "it depends on the place");
    }
}

#[test]
fn every_seed_holds() {
    harness_base::testing::replay_seeds("compare", compare);
}
