//! How a `<testset>` numbers its tests: how many there are, and which file has which number.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use roxmltree::Node;

use super::xml::{child_text, elements_at};

/// A larger `<test-count>` is an error, and the search for stored tests stops at this number. The
/// limit is a rule of thumb.
const MOST_TESTS: usize = 100_000;

/// How many tests a `<testset>` has. Without a `<test-count>`, it has as many as it lists or as are
/// stored, whichever is more. `is_stored` is asked about the numbers 1, 2 and so on.
pub fn test_count(testset: Node<'_, '_>, is_stored: impl Fn(usize) -> bool) -> Result<usize> {
    let Some(text) = child_text(testset, "test-count") else {
        let stored = (1..=MOST_TESTS).take_while(|&number| is_stored(number)).count();
        let listed = elements_at(testset, &["tests", "test"]).len();
        return Ok(stored.max(listed));
    };
    match text.parse() {
        Ok(count) if count <= MOST_TESTS => Ok(count),
        _ => bail!("<test-count>: `{text}` is not a number up to {MOST_TESTS}"),
    }
}

/// The path in `folder` that a pattern gives for a test's number: `tests/%02d.a` gives `tests/07.a`
/// for 7. A pattern with no place for the number is the path as it stands.
pub fn numbered_path(folder: &Path, pattern: &str, number: usize) -> PathBuf {
    if let Some((before, rest)) = pattern.split_once('%')
        && let Some((width, after)) = rest.split_once('d')
    {
        let width = usize::from(width.parse::<u8>().unwrap_or(0));
        return folder.join(format!("{before}{number:0width$}{after}"));
    }
    folder.join(pattern)
}
