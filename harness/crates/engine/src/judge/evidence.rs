//! Short excerpts to show beside a failure. Each is a list of lines that are safe to print.

use std::io::Read;

use harness_base::text::{clip, visible, visible_lines, without_colours};
use harness_exec::Capture;

use crate::files::CaseFile;

/// The beginning of a file is shown as at most this many lines, from at most this many bytes.
const BEGINNING_LINES: usize = 10;
const BEGINNING_BYTES: usize = 4096;

/// A line of a file is clipped to this many characters.
const FILE_LINE_WIDTH: usize = 90;

/// A line that a program printed is clipped to this many characters.
const PRINTED_LINE_WIDTH: usize = 160;

/// What marks a Rust backtrace, a sanitizer's report and a JVM's stack trace.
const TRACE_MARKERS: [&str; 3] = ["stack backtrace:", "    #0 ", "\n\tat "];

/// How many lines to show from each end of what a program printed.
#[derive(Clone, Copy)]
struct Ends {
    first: usize,
    last: usize,
}

const LAST_LINES: Ends = Ends { first: 0, last: 10 };
const TOP_OF_TRACE: Ends = Ends { first: 20, last: 2 };
const ENDS_OF_TRANSCRIPT: Ends = Ends { first: 4, last: 12 };
const NEARLY_ALL: Ends = Ends { first: 100, last: 100 };

/// The first lines of a file, and then its size if there is more. A file that cannot be opened gives none.
pub(super) fn beginning(file: CaseFile<'_>) -> Vec<String> {
    let Ok(reader) = file.reader() else { return Vec::new() };
    let size = reader.size_on_disk;
    let mut start = Vec::new();
    // After an error, what has been read so far is still worth showing.
    _ = reader.take(BEGINNING_BYTES as u64).read_to_end(&mut start);
    first_lines(&start, &format!("… ({size} in all)"))
}

/// The first lines of a text. `ellipsis` is added as the last line, if there is more than is shown.
pub(crate) fn first_lines(text: &[u8], ellipsis: &str) -> Vec<String> {
    let start = &text[..text.len().min(BEGINNING_BYTES)];
    let lines = split_lines(start);
    let mut shown: Vec<String> = lines
        .iter()
        .take(BEGINNING_LINES)
        .map(|line| clip(&visible(line), FILE_LINE_WIDTH))
        .collect();
    let has_more = lines.len() > BEGINNING_LINES || start.len() == BEGINNING_BYTES;
    if has_more {
        shown.push(ellipsis.to_owned());
    }
    shown
}

/// The last lines that a program printed. Of a stack trace or a sanitizer's report it is mostly the first
/// lines, because those matter most.
pub(super) fn ending(printed: &Capture) -> Vec<String> {
    let text = printed.text();
    let is_trace = TRACE_MARKERS.iter().any(|marker| text.contains(marker));
    let ends = if is_trace { TOP_OF_TRACE } else { LAST_LINES };
    excerpt(printed, ends)
}

/// As much as is worth reading, for a user who has asked to see it.
pub(super) fn in_full(printed: &Capture) -> Vec<String> {
    excerpt(printed, NEARLY_ALL)
}

/// How a talk with an interactor began, and how it ended.
pub(super) fn both_ends(transcript: &Capture) -> Vec<String> {
    excerpt(transcript, ENDS_OF_TRANSCRIPT)
}

/// The first and the last lines, with `…` for those between. Blank lines at either end are left out.
fn excerpt(printed: &Capture, ends: Ends) -> Vec<String> {
    let text = without_colours(&printed.bytes());
    let mut lines = split_lines(text.trim_ascii_end());
    // An ellipsis in place of a single line would save nothing.
    if lines.len() > ends.first + ends.last + 1 {
        let middle = ends.first..lines.len() - ends.last;
        lines.splice(middle, ["…".as_bytes()]);
    }
    lines.into_iter().map(show_printed_line).skip_while(String::is_empty).collect()
}

fn show_printed_line(line: &[u8]) -> String {
    let without_tabs = visible_lines(line).replace('\t', "    ");
    clip(&without_tabs, PRINTED_LINE_WIDTH)
}

/// The lines of a text, without their newlines.
fn split_lines(text: &[u8]) -> Vec<&[u8]> {
    text.split_inclusive(|&byte| byte == b'\n')
        .map(|line| line.strip_suffix(b"\n").unwrap_or(line))
        .collect()
}
