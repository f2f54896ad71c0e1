//! The fuzz target for comparing an output with its answer.

use std::io;

use harness_base::testing::{ChunkedReader, halves};
use harness_base::text::visible;

use crate::cursor::MAX_BUFFER;
use crate::{Comparison, Mismatch, Mode, Order, Tolerance, naive};

const MODES: [Mode; 6] =
    [Mode::Lines, Mode::Tokens, Mode::Json, Mode::LinesOrSpaces, Mode::Spaced, Mode::Exact];
const ORDERS: [Order; 4] = [Order::Fixed, Order::Any, Order::AnyNested, Order::AnyInner];
const TOLERANCES: [Option<f64>; 4] = [None, Some(0.0), Some(1e-6), Some(0.5)];
const CHUNK_SIZES: [usize; 8] = [1, 2, 3, 4, 5, 6, 7, 8];
/// With `any-order` the naive comparison takes factorial time, so it is skipped for an output of
/// more bytes than this.
const LONGEST_NAIVE_ANY_ORDER: usize = 14;
/// Padding the texts is slow, so it is done only if the fourth byte of the input is at least this.
const LEAST_BYTE_FOR_PADDING: u8 = 0xf0;

/// Compares two texts in several ways, and panics if the results break a rule.
///
/// The first four bytes choose the mode, the case and order, the tolerance, and the size of a read.
/// Then come an output, a line of `---`, and the answer.
pub fn compare(data: &[u8]) {
    let Some((header, texts)) = data.split_first_chunk() else {
        return;
    };
    let [mode_byte, rules_byte, tolerance_byte, reads_byte] = *header;
    let [output, answer] = halves(texts);
    let comparison = Comparison {
        mode: choose(&MODES, mode_byte),
        ignore_case: rules_byte % 2 == 1,
        order: choose(&ORDERS, rules_byte / 2),
        tolerance: choose(&TOLERANCES, tolerance_byte).map(Tolerance::either),
        ..Comparison::default()
    };

    let result = compare_whole(output, answer, &comparison);
    let chunked = compare_in_chunks(output, answer, &comparison, choose(&CHUNK_SIZES, reads_byte));
    assert_eq!(chunked, result, "the result depends on the size of the reads");
    assert_eq!(
        compare_whole(answer, answer, &comparison),
        Ok(None),
        "an answer differs from itself"
    );
    let Ok(mismatch) = result else {
        assert_eq!(comparison.mode, Mode::Json, "only a JSON answer can be malformed");
        return;
    };
    if let Some(mismatch) = &mismatch {
        check_safe_to_print(mismatch);
    }
    if let Some(naively_matches) = naive_verdict(output, answer, comparison) {
        assert_eq!(mismatch.is_none(), naively_matches);
    }
    if reads_byte >= LEAST_BYTE_FOR_PADDING
        && comparison.order == Order::Fixed
        && comparison.mode != Mode::Json
    {
        // With this much padding, the end of the cursors' buffers falls somewhere in the texts.
        let padding = MAX_BUFFER - usize::from(reads_byte - LEAST_BYTE_FOR_PADDING);
        assert_eq!(
            matches_after_padding(output, answer, &comparison, padding),
            matches_after_padding(output, answer, &comparison, 1),
            "the result depends on where the buffer ends"
        );
    }
}

/// The choice that a byte of the fuzzer's input stands for.
fn choose<T: Copy>(choices: &[T], byte: u8) -> T {
    choices[usize::from(byte) % choices.len()]
}

/// The result of a comparison, in a form that has `==`.
type Outcome = Result<Option<Mismatch>, io::ErrorKind>;

fn compare_whole(output: &[u8], answer: &[u8], comparison: &Comparison) -> Outcome {
    compare_in_chunks(output, answer, comparison, usize::MAX)
}

/// The answer comes in chunks of about half the size, so that the two sides split differently.
fn compare_in_chunks(
    output: &[u8],
    answer: &[u8],
    comparison: &Comparison,
    chunk_size: usize,
) -> Outcome {
    let mut output = ChunkedReader::new(output, chunk_size);
    let mut answer = ChunkedReader::new(answer, chunk_size / 2 + 1);
    crate::compare(&mut output, &mut answer, comparison).map_err(|error| error.kind())
}

fn check_safe_to_print(mismatch: &Mismatch) {
    assert_eq!(visible(&mismatch.message), mismatch.message, "it is not safe to print");
    for line in &mismatch.diff {
        assert_eq!(visible(&line.text), line.text, "it is not safe to print");
    }
}

/// Whether the texts match by the naive comparison, or `None` if that cannot handle them.
fn naive_verdict(output: &[u8], answer: &[u8], comparison: Comparison) -> Option<bool> {
    if !matches!(comparison.mode, Mode::Lines | Mode::Tokens) {
        return None;
    }
    if comparison.order != Order::Fixed && output.len() > LONGEST_NAIVE_ANY_ORDER {
        return None;
    }
    let output = str::from_utf8(output).ok()?;
    let answer = str::from_utf8(answer).ok()?;
    Some(naive::matches(output, answer, comparison))
}

/// Whether the texts match when the same line, of `padding` bytes, is put before both.
fn matches_after_padding(
    output: &[u8],
    answer: &[u8],
    comparison: &Comparison,
    padding: usize,
) -> Result<bool, io::ErrorKind> {
    let first_line = "x".repeat(padding) + "\n";
    let output = [first_line.as_bytes(), output].concat();
    let answer = [first_line.as_bytes(), answer].concat();
    let mismatch = compare_whole(&output, &answer, comparison)?;
    Ok(mismatch.is_none())
}

#[test]
fn every_seed_holds() {
    harness_base::testing::replay_seeds("compare", compare);
}
