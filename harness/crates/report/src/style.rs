//! Colours and columns. Text is always painted, and the console drops the colours where they are
//! not wanted.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

pub(crate) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(crate) const NOTICE: Style = AnsiColor::Yellow.on_default().bold();
pub(crate) const FAINT: Style = Style::new().dimmed();
pub(crate) const STRONG: Style = Style::new().bold();
pub(crate) const GREEN: Style = AnsiColor::Green.on_default();
pub(crate) const RED: Style = AnsiColor::Red.on_default();

/// A text that is wider than this sticks out of its column, so that it does not widen every row.
const WIDEST_COLUMN: usize = 64;

/// Wraps a text in the escape sequences that turn a style on and off.
pub(crate) fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

pub(crate) fn strip_colours(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}

/// Adds spaces on the right, up to a width on screen. A Korean letter takes two cells there.
pub(crate) fn pad(text: &str, width: usize) -> String {
    let padding = " ".repeat(width.saturating_sub(text.width()));
    format!("{text}{padding}")
}

/// The width on screen of the widest of these texts, apart from those over [`WIDEST_COLUMN`].
pub(crate) fn column_width(texts: impl IntoIterator<Item = impl AsRef<str>>) -> usize {
    let widths = texts.into_iter().map(|text| text.as_ref().width());
    widths.filter(|&width| width <= WIDEST_COLUMN).max().unwrap_or(0)
}
