//! Short excerpts to show beside a failure.

use std::io::Read;

use super::files::CaseFile;
use crate::exec::Capture;
use crate::text::{clip, visible, visible_lines};

const INPUT_LINES: usize = 10;
const INPUT_WIDTH: usize = 90;
const INPUT_BYTES: u64 = 4096;
const STDERR_LINES: usize = 10;
const STDERR_WIDTH: usize = 160;

pub fn beginning(input: CaseFile<'_>) -> Vec<String> {
    let Ok((reader, size)) = input.reader() else { return Vec::new() };
    let mut bytes = Vec::new();
    _ = reader.take(INPUT_BYTES).read_to_end(&mut bytes);
    let all = lines(&bytes);
    let mut shown: Vec<String> =
        all.iter().take(INPUT_LINES).map(|line| clip(&visible(line), INPUT_WIDTH)).collect();
    if all.len() > INPUT_LINES || bytes.len() as u64 == INPUT_BYTES {
        shown.push(format!("… ({size} in all)"));
    }
    shown
}

pub fn ending(stderr: &Capture) -> Vec<String> {
    let bytes = stderr.bytes();
    let all = lines(bytes.trim_ascii_end());
    let skipped = all.len().saturating_sub(STDERR_LINES);
    let kept = all[skipped..]
        .iter()
        .map(|line| clip(&visible_lines(line).replace('\t', "    "), STDERR_WIDTH));
    (skipped > 0)
        .then(|| "…".to_owned())
        .into_iter()
        .chain(kept)
        .skip_while(String::is_empty)
        .collect()
}

fn lines(bytes: &[u8]) -> Vec<&[u8]> {
    bytes
        .split_inclusive(|&byte| byte == b'\n')
        .map(|line| line.strip_suffix(b"\n").unwrap_or(line))
        .collect()
}
