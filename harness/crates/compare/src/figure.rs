//! Compares tokens, unless the answer is a drawn figure.

use std::io::{self, BufRead, BufReader, Read};

use memchr::memchr_iter;

use crate::bytes::is_space;
use crate::{Comparison, Mismatch, Mode};

/// A figure must show within this many bytes of the answer, so that the rest can be streamed.
const SEARCHED_BYTES: u64 = 64 << 10;

pub(crate) fn compare(
    output: &mut dyn Read,
    answer: &mut dyn Read,
    comparison: &Comparison,
) -> io::Result<Option<Mismatch>> {
    let mut start = Vec::new();
    answer.take(SEARCHED_BYTES).read_to_end(&mut start)?;
    let mut answer = start.as_slice().chain(answer);
    if !is_figure(&start) {
        return crate::compare(
            output,
            &mut answer,
            &Comparison { mode: Mode::Tokens, ..*comparison },
        );
    }
    let mut output = BufReader::new(output);
    // A sample is often trimmed when it is copied, and then its first line has lost its indentation.
    if !start.starts_with(b" ") {
        while output.fill_buf()?.starts_with(b" ") {
            output.consume(1);
        }
    }
    crate::compare(&mut output, &mut answer, &Comparison { mode: Mode::Lines, ..*comparison })
}

/// Whether a word has a space before it that begins its line, or two spaces.
fn is_figure(answer: &[u8]) -> bool {
    let has_word_at = |index: usize| answer.get(index).is_some_and(|&byte| !is_space(byte));
    memchr_iter(b' ', answer)
        .any(|at| matches!(answer[..at], [] | [.., b'\n' | b' ']) && has_word_at(at + 1))
}
