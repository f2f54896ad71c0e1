//! The lines of a source that are meant for the preprocessor.

use harness_base::text::{Syntax, non_tokens, tokens};

/// One such line. All its fields are slices of the source.
pub struct Directive<'a> {
    /// The whole line, from its `#`.
    pub line: &'a str,
    /// Such as `include` or `ifdef`.
    pub keyword: &'a str,
    /// The rest of the line, trimmed.
    pub argument: &'a str,
}

impl<'a> Directive<'a> {
    /// Every directive of a text, in order.
    pub fn all_in(text: &'a str) -> Vec<Self> {
        let lines = non_tokens(text, Syntax::C).into_iter().filter(|piece| piece.starts_with('#'));
        lines.map(Self::parse).collect()
    }

    fn parse(line: &'a str) -> Self {
        let rest = line[1..].trim_start();
        let end = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
        Self { line, keyword: &rest[..end], argument: rest[end..].trim() }
    }

    /// The first token of the argument, such as the name that a `#define` defines.
    pub fn first_word(&self) -> &'a str {
        tokens(self.argument, Syntax::C).first().copied().unwrap_or_default()
    }

    pub fn is_pragma_once(&self) -> bool {
        self.keyword == "pragma" && self.first_word() == "once"
    }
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
