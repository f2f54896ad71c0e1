//! Short excerpts to show beside a failure.

use std::io::Read;

use harness_base::text::{clip, visible, visible_lines, without_colours};
use harness_exec::Capture;

use crate::files::CaseFile;

const INPUT_LINES: usize = 10;
const INPUT_WIDTH: usize = 90;
const INPUT_BYTES: u64 = 4096;
const STDERR_LINES: usize = 10;
const TRACE_LINES: usize = 20;
const STDERR_WIDTH: usize = 160;

pub fn beginning(input: CaseFile<'_>) -> Vec<String> {
    let Ok((reader, size)) = input.reader() else { return Vec::new() };
    let mut bytes = Vec::new();
    _ = reader.take(INPUT_BYTES).read_to_end(&mut bytes);
    first_lines(&bytes, &format!("… ({size} in all)"))
}

/// `ellipsis` is the last line, if there is more than is shown.
pub fn first_lines(bytes: &[u8], ellipsis: &str) -> Vec<String> {
    let bytes = &bytes[..bytes.len().min(INPUT_BYTES as usize)];
    let all = lines(bytes);
    let mut excerpt_lines: Vec<String> =
        all.iter().take(INPUT_LINES).map(|line| clip(&visible(line), INPUT_WIDTH)).collect();
    if all.len() > INPUT_LINES || bytes.len() as u64 == INPUT_BYTES {
        excerpt_lines.push(ellipsis.to_owned());
    }
    excerpt_lines
}

pub fn ending(stderr: &Capture) -> Vec<String> {
    // A stack trace or a sanitizer's report matters most at its top.
    let text = stderr.text();
    let is_trace =
        ["stack backtrace:", "    #0 ", "\n\tat "].iter().any(|mark| text.contains(mark));
    if is_trace { excerpt(stderr, TRACE_LINES, 2) } else { excerpt(stderr, 0, STDERR_LINES) }
}

/// As much as is worth reading, for a user who has asked to see it.
pub fn in_full(printed: &Capture) -> Vec<String> {
    excerpt(printed, 100, 100)
}

pub fn both_ends(transcript: &Capture) -> Vec<String> {
    excerpt(transcript, 4, 12)
}

fn excerpt(capture: &Capture, first: usize, last: usize) -> Vec<String> {
    let bytes = without_colours(&capture.bytes());
    let mut kept = lines(bytes.trim_ascii_end());
    if kept.len() > first + last + 1 {
        kept.splice(first..kept.len() - last, ["…".as_bytes()]);
    }
    kept.iter()
        .map(|line| clip(&visible_lines(line).replace('\t', "    "), STDERR_WIDTH))
        .skip_while(String::is_empty)
        .collect()
}

fn lines(bytes: &[u8]) -> Vec<&[u8]> {
    bytes
        .split_inclusive(|&byte| byte == b'\n')
        .map(|line| line.strip_suffix(b"\n").unwrap_or(line))
        .collect()
}
