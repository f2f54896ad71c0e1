//! The lines of a source that are meant for the preprocessor.

use std::ops::Range;

use harness_base::text::span_of;

use crate::outline::Outline;
use crate::outline::spelling::words_in;

/// One such line. All its fields are slices of the source.
pub struct Directive<'a> {
    /// The whole line, from its `#` through its newline. It may go on over several lines.
    pub line: &'a str,
    /// Such as `include` or `ifdef`.
    pub keyword: &'a str,
    /// The rest of the line, trimmed.
    pub argument: &'a str,
}

impl<'a> Directive<'a> {
    /// Every directive of a source, in order, given the [`leaves`](Outline::leaves) of all its text.
    ///
    /// The tree has nodes for directives only where they stand between whole declarations or
    /// statements, so it is asked only where a `#` cannot begin one.
    pub fn all_in(leaves: &Outline<'a>) -> Vec<Self> {
        let text = leaves.text;
        let enclosures = enclosures(leaves);
        let mut directives = Vec::new();
        let mut start = 0;
        while start < text.len() {
            let end = end_of_logical_line(text, start, &enclosures);
            let line = text[start..end].trim_start();
            if line.starts_with('#') {
                directives.push(Self::parse(line));
            }
            start = end;
        }
        directives
    }

    fn parse(line: &'a str) -> Self {
        let rest = line[1..].trim_start();
        let end = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
        Self { line, keyword: &rest[..end], argument: rest[end..].trim() }
    }

    /// The first name in the argument, such as the one that a `#define` defines.
    pub fn first_word(&self) -> &'a str {
        words_in(self.argument).next().unwrap_or_default()
    }

    /// Whether this is an `#if` of some kind, an `#elif` or an `#else`.
    pub fn begins_branch(&self) -> bool {
        self.keyword.starts_with("if") || self.keyword.starts_with("el")
    }

    /// What a `#define` puts in the place of its name and its parameters.
    pub fn macro_body(&self) -> &'a str {
        let after_name = self.argument.strip_prefix(self.first_word()).unwrap_or_default();
        match after_name.split_once(')') {
            Some((_, body)) if after_name.starts_with('(') => body,
            _ => after_name,
        }
    }

    /// The name between the quotes or the angle brackets of an `#include`.
    pub fn included_name(&self) -> Option<&'a str> {
        self.argument.strip_prefix(['"', '<'])?.split(['"', '>']).next()
    }

    pub fn is_pragma_once(&self) -> bool {
        self.keyword == "pragma" && self.first_word() == "once"
    }
}

/// Where the block comments and the raw strings lie, in order. A newline in one ends no line.
fn enclosures(leaves: &Outline<'_>) -> Vec<Range<usize>> {
    let mut pieces = leaves.comments.clone();
    pieces.retain(|comment| comment.starts_with("/*"));
    for literal in &leaves.literals {
        if literal.token.split('"').next().is_some_and(|prefix| prefix.ends_with('R')) {
            pieces.push(literal.token);
        }
    }
    let mut spans: Vec<Range<usize>> =
        pieces.iter().map(|piece| span_of(piece, leaves.text)).collect();
    spans.sort_by_key(|span| span.start);
    spans
}

/// The position after the first newline from `start` on that is neither escaped nor enclosed.
fn end_of_logical_line(text: &str, start: usize, enclosures: &[Range<usize>]) -> usize {
    let mut end = start;
    for line in text[start..].split_inclusive('\n') {
        end += line.len();
        let next = enclosures.partition_point(|span| span.end < end);
        let is_enclosed = enclosures.get(next).is_some_and(|span| span.start < end);
        if !is_enclosed && !line.trim_end().ends_with('\\') {
            break;
        }
    }
    end
}

/// Whether a file with these directives has an include guard: all of them lie within an `#ifndef`
/// of a macro that the file then defines.
pub fn has_guard(directives: &[Directive<'_>]) -> bool {
    let directives: Vec<&Directive<'_>> =
        directives.iter().filter(|directive| !directive.is_pragma_once()).collect();
    let [test, definition, inner @ .., _endif] = directives.as_slice() else { return false };
    test.keyword == "ifndef"
        && definition.keyword == "define"
        && test.first_word() == definition.first_word()
        && stay_in_one_branch(inner)
}

/// Whether none of these directives ends the branch that they begin in, by `#endif`, `#else` or
/// `#elif`.
fn stay_in_one_branch(directives: &[&Directive<'_>]) -> bool {
    let mut depth = 0;
    for directive in directives {
        let keyword = directive.keyword;
        if keyword.starts_with("if") {
            depth += 1;
        } else if depth == 0 && (keyword == "endif" || keyword.starts_with("el")) {
            return false;
        } else if keyword == "endif" {
            depth -= 1;
        }
    }
    true
}
