//! Splits source code into words and punctuation, without its comments and literals.
//! That is enough to find a class or an entry point; it is not a parser.

use std::ops::Range;

/// A family of languages that write their comments and literals alike.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Syntax {
    /// C, C++ and Java. Preprocessor lines are left out.
    C,
    /// Rust, which has raw strings and lifetimes.
    Rust,
    /// Python and Ruby.
    Python,
    /// JavaScript, TypeScript and Go, which have strings in backticks.
    JavaScript,
}

/// The words and the punctuation marks of a source, in order. For `f(1); // g` in C they are `f`,
/// `(`, `1`, `)` and `;`. Each is a slice of `source`, so [`span_of`] can give its position.
pub fn tokens(source: &str, syntax: Syntax) -> Vec<&str> {
    pieces(source, syntax, true)
}

/// What [`tokens`] leaves out: comments, literals and preprocessor lines.
pub fn non_tokens(source: &str, syntax: Syntax) -> Vec<&str> {
    pieces(source, syntax, false)
}

/// The range of bytes that `piece` takes in `source`. It must be a slice of that very string, and
/// not a copy.
pub fn span_of(piece: &str, source: &str) -> Range<usize> {
    let start = piece.as_ptr() as usize - source.as_ptr() as usize;
    start..start + piece.len()
}

fn pieces(source: &str, syntax: Syntax, wants_tokens: bool) -> Vec<&str> {
    let mut pieces = Vec::new();
    let mut rest = source.trim_start();
    while let Some(first) = rest.chars().next() {
        let is_word = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
        // A number may hold C++'s digit separator.
        let goes_on = |c: char| is_word(c) || (c == '\'' && first.is_ascii_digit());
        let (length, is_token) = match skipped(rest, syntax) {
            Some(length) => (length, false),
            None if is_word(first) => (rest.find(|c| !goes_on(c)).unwrap_or(rest.len()), true),
            None => (first.len_utf8(), true),
        };
        pieces.extend((is_token == wants_tokens).then(|| &rest[..length]));
        rest = rest[length..].trim_start();
    }
    pieces
}

/// The length of the comment or literal that `text` begins with.
fn skipped(text: &str, syntax: Syntax) -> Option<usize> {
    let through = |start: usize, end: &str| {
        Some(text[start..].find(end).map_or(text.len(), |at| start + at + end.len()))
    };
    match (syntax, text.as_bytes()) {
        (Syntax::Python, [b'#', ..])
        | (Syntax::C | Syntax::Rust | Syntax::JavaScript, [b'/', b'/', ..]) => through(1, "\n"),
        (Syntax::C, [b'#', ..]) => Some(quoted(text, 1, "\n")),
        (Syntax::C | Syntax::Rust | Syntax::JavaScript, [b'/', b'*', ..]) => through(2, "*/"),
        (Syntax::JavaScript, [b'`', ..]) => Some(quoted(text, 1, "`")),
        // A quote that is not closed on its line lies in a regular expression.
        (Syntax::JavaScript, [b'"' | b'\'', ..]) => {
            Some(quoted(text, 1, &text[..1])).filter(|&end| !text[..end].contains('\n'))
        }
        (Syntax::C, [b'R', b'"', ..]) => {
            text.find('(').and_then(|open| through(open, &format!("){}\"", &text[2..open])))
        }
        (Syntax::Rust, [b'r', b'"' | b'#', ..]) => {
            let hashes = text[1..].bytes().take_while(|&byte| byte == b'#').count();
            text[1 + hashes..]
                .starts_with('"')
                .then(|| through(2 + hashes, &format!("\"{}", &text[1..=hashes])))?
        }
        (Syntax::C | Syntax::Python, [b'"', b'"', b'"', ..])
        | (Syntax::Python, [b'\'', b'\'', b'\'', ..]) => Some(quoted(text, 3, &text[..3])),
        // A lifetime has no closing quote.
        (Syntax::Rust, [b'\'', second, ..])
            if *second != b'\\' && text.chars().nth(2) != Some('\'') =>
        {
            None
        }
        (_, [b'"' | b'\'', ..]) => Some(quoted(text, 1, &text[..1])),
        _ => None,
    }
}

/// The length through the first `end` that no backslash escapes.
fn quoted(text: &str, start: usize, end: &str) -> usize {
    let mut characters = text[start..].char_indices();
    while let Some((at, c)) = characters.next() {
        if c == '\\' {
            characters.next();
        } else if text[start + at..].starts_with(end) {
            return start + at + end.len();
        }
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_literals_hide_their_words() {
        for (syntax, source, expected) in [
            (
                Syntax::C,
                "#define A \\\n b\n/* c */ d(1'000, '\"', \"e\\\"\", R\"x(f\")x\"); // g",
                "d ( 1'000 , , , ) ;",
            ),
            (
                Syntax::Rust,
                "fn a<'b>(c: '\\'', r#\"d\"e\"#, '가') {}",
                "fn a < ' b > ( c : , , ) { }",
            ),
            (Syntax::Python, "a = '''b\n'c''' // d # e\n\"f", "a = / / d"),
        ] {
            assert_eq!(tokens(source, syntax).join(" "), expected);
        }
    }
}
