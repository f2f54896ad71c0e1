//! Finds the modules that a Python source imports.

use harness_base::text::{Syntax, span_of, tokens};

use crate::function::entry::indent_of;

/// The full name of every module that the text may import, with the packages above it. For `from
/// a.b import c`, these are `a`, `a.b` and `a.b.c`. `package` is the one that a relative import
/// starts from.
pub fn imports(text: &str, package: &str) -> Vec<String> {
    let words = tokens(text, Syntax::Python);
    let starts_a_line = |word: &str| indent_of(word, text).is_some();
    let mut names = Vec::new();
    for (at, &word) in words.iter().enumerate() {
        let starts_a_statement =
            at == 0 || starts_a_line(word) || matches!(words[at - 1], ";" | ":");
        if !matches!(word, "import" | "from") || !starts_a_statement || is_only_for_here(text, word)
        {
            continue;
        }
        let mut is_open = false;
        let goes_on = |&(index, word): &(usize, &&str)| {
            is_open = (is_open || *word == "(") && *word != ")";
            *word != ";" && (is_open || words[index - 1] == "\\" || !starts_a_line(word))
        };
        let rest = Vec::from_iter(
            words
                .iter()
                .enumerate()
                .skip(at + 1)
                .take_while(goes_on)
                .map(|(_, &word)| word)
                .filter(|word| !"()\\".contains(word)),
        );
        let (from, listed) = rest
            .iter()
            .position(|&word| word == "import")
            .map_or((&[][..], &rest[..]), |at| (&rest[..at], &rest[at + 1..]));
        let dots = from.iter().take_while(|&&word| word == ".").count();
        let mut base =
            Vec::from_iter(package.split('.').filter(|part| dots > 0 && !part.is_empty()));
        base.truncate(base.len().saturating_sub(dots.saturating_sub(1)));
        for item in listed.split(|&word| word == ",") {
            let own = from
                .iter()
                .chain(item.iter().take_while(|&&word| word != "as"))
                .filter(|&&word| word != ".");
            let parts = Vec::from_iter(base.iter().chain(own).copied());
            names.extend((1..=parts.len()).map(|count| parts[..count].join(".")));
        }
    }
    names
}

/// Whether the statement that begins at this token is under an `if` that tests `LOCAL`, which the
/// judge does not set.
fn is_only_for_here(text: &str, word: &str) -> bool {
    let start = span_of(word, text).start;
    let indent = |line: &str| line.len() - line.trim_start().len();
    let mut lines = text[..=start].lines().rev();
    let own = lines.next().unwrap_or_default();
    let head = if indent_of(word, text).is_some() {
        lines.find(|line| !line.trim().is_empty() && indent(line) < indent(own))
    } else {
        Some(own)
    };
    head.map(str::trim_start).is_some_and(|head| {
        head.starts_with("if ") && head.contains("LOCAL") && !head.contains("not ")
    })
}
