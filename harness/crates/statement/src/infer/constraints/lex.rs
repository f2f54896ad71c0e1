//! Splits a constraint into words, numbers and signs, whether it is in LaTeX, Unicode or ASCII.

use unicode_normalization::UnicodeNormalization;

#[derive(Clone, Debug, PartialEq)]
pub enum Lexeme {
    Word(String),
    Number(i128),
    /// What stood in quotes.
    Quoted(String),
    Symbol(&'static str),
    Unknown,
}

/// Longer spellings come before those that they begin with.
const SPELLINGS: [(&str, &str); 46] = [
    ("\\left", ""),
    ("\\right", ""),
    ("\\leqslant", "<="),
    ("\\leqq", "<="),
    ("\\leq", "<="),
    ("\\le", "<="),
    ("\\geqslant", ">="),
    ("\\geqq", ">="),
    ("\\geq", ">="),
    ("\\ge", ">="),
    ("\\neq", "!="),
    ("\\ne", "!="),
    ("\\lt", "<"),
    ("\\gt", ">"),
    ("\\times", "*"),
    ("\\cdots", "..."),
    ("\\cdot", "*"),
    ("\\ldots", "..."),
    ("\\dots", "..."),
    ("\\sum", " sum "),
    ("\\displaystyle", ""),
    ("\\mathrm", ""),
    ("\\text", ""),
    ("\\lvert", "|"),
    ("\\rvert", "|"),
    ("\\vert", "|"),
    ("\\quad", " "),
    ("{,}", ","),
    ("\\,", ","),
    ("\\ ", " "),
    ("\\(", ""),
    ("\\)", ""),
    ("$", ""),
    ("`", "'"),
    ("≤", "<="),
    ("≦", "<="),
    ("⩽", "<="),
    ("≥", ">="),
    ("≠", "!="),
    ("×", "*"),
    ("·", "*"),
    ("⋅", "*"),
    ("−", "-"),
    ("–", "-"),
    ("∑", " sum "),
    ("Σ", " sum "),
];
const SYMBOLS: [&str; 23] = [
    "...", "<=", ">=", "==", "!=", "<", ">", "+", "-", "*", "/", "%", "^", "(", ")", "[", "]", ",",
    ".", "|", ";", ":", "=",
];

/// With `has_flat_powers`, `105` is read as 10^5 and `231` as 2^31, as a browser copies them.
pub fn lex(text: &str, has_flat_powers: bool) -> Vec<Lexeme> {
    let text = normalised(text);
    let (mut lexemes, mut rest) = (Vec::new(), text.trim_start());
    while let Some(first) = rest.chars().next() {
        let end = |goes_on: &dyn Fn(char) -> bool| rest.find(|c| !goes_on(c)).unwrap_or(rest.len());
        let follows_a_word = text[..text.len() - rest.len()].ends_with(char::is_alphanumeric);
        let (lexeme, length) = match first {
            '\'' if follows_a_word => (None, 1 + usize::from(rest[1..].starts_with('s'))),
            '\'' | '"'
                if let Some(inner) =
                    rest[1..].char_indices().skip(1).find(|(_, c)| *c == first) =>
            {
                let length = inner.0 + 2;
                (
                    Some(Lexeme::Quoted(rest[1..=inner.0].to_owned())),
                    length + usize::from(rest[length..].starts_with('s')),
                )
            }
            '0'..='9' => number(rest, has_flat_powers),
            _ if first.is_alphabetic() => {
                let length = end(&|c| {
                    c.is_ascii_alphanumeric() == first.is_ascii() && c.is_alphanumeric() || c == '_'
                });
                (Some(Lexeme::Word(rest[..length].to_owned())), length)
            }
            _ => match SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol)) {
                Some(&"=") => (Some(Lexeme::Symbol("==")), 1),
                Some(symbol) => (Some(Lexeme::Symbol(symbol)), symbol.len()),
                None => (Some(Lexeme::Unknown), first.len_utf8()),
            },
        };
        lexemes.extend(lexeme);
        rest = rest[length..].trim_start();
    }
    lexemes.pop_if(|last| *last == Lexeme::Symbol("."));
    lexemes
}

fn normalised(text: &str) -> String {
    let mut marked = String::new();
    let mut is_raised = false;
    for character in text.chars().filter(|&c| c != '\u{200b}') {
        let was_raised = std::mem::replace(&mut is_raised, "⁰¹²³⁴⁵⁶⁷⁸⁹".contains(character));
        marked.extend((is_raised && !was_raised).then_some('^').into_iter().chain([character]));
    }
    let is_code = text.contains("`'")
        || text.contains("<=")
        || text.contains("` consist")
        || text.starts_with('`');
    let marked = if is_code { marked.replace('`', "") } else { marked };
    let spelled = SPELLINGS.iter().fold(marked, |text, (from, to)| text.replace(from, to));
    let mut text: String =
        spelled.nfkc().collect::<String>().replace(['‘', '’'], "'").replace(['“', '”'], "\"");
    // A subscript becomes part of its name. `h` and `j` stand for the indices next to `i`.
    while let Some(start) = text.find("_{") {
        let end = text[start..].find('}').map_or(text.len(), |end| start + end + 1);
        let subscript = match text[start + 2..end].replace([' ', '}'], "").as_str() {
            "i+1" => "_j".to_owned(),
            "i-1" => "_h".to_owned(),
            short if short.len() == 1 && short != "{" => format!("_{short}"),
            _ => "_i".to_owned(),
        };
        text.replace_range(start..end, &subscript);
    }
    let text = text.replace("\\frac{", "{{").replace("\\min", "min").replace("\\max", "max");
    let (mut plain, mut is_quoted) = (String::new(), false);
    for (at, character) in text.char_indices() {
        is_quoted ^= character == '\'' || character == '"';
        match character {
            '{' if is_quoted => plain.push('{'),
            '}' if is_quoted => plain.push('}'),
            '{' if text[..at].ends_with('}') => plain.push_str(")/("),
            '{' => plain.push('('),
            '}' => plain.push(')'),
            other => plain.push(other),
        }
    }
    plain
}

/// Reads a number such as `1,000`, `200 000`, `2e5` or `1.0`, and returns it with its length.
fn number(text: &str, has_flat_powers: bool) -> (Option<Lexeme>, usize) {
    let digits_from = |start: usize| text[start..].bytes().take_while(u8::is_ascii_digit).count();
    let (mut length, is_grouped) = (digits_from(0), digits_from(0) <= 3 && !text.starts_with('0'));
    while is_grouped
        && text[length..].starts_with([',', ' '])
        && digits_from(length + 1) == 3
        && (text[length..].starts_with(',') && !text[length + 4..].starts_with(']')
            || text[length + 1..].starts_with("000"))
    {
        length += 4;
    }
    let mut value = text[..length].replace([',', ' '], "").parse::<i128>().ok();
    match (
        text[length..].chars().next(),
        text.get(length + 1..).map_or(0, |_| digits_from(length + 1)),
    ) {
        (Some('.'), digits @ 1..) => {
            value =
                value.filter(|_| text[length + 1..][..digits].bytes().all(|digit| digit == b'0'));
            length += 1 + digits;
        }
        (Some('e'), digits @ 1..) => {
            let power = text[length + 1..][..digits]
                .parse()
                .ok()
                .and_then(|zeros| 10i128.checked_pow(zeros));
            value = value.zip(power).and_then(|(value, power)| value.checked_mul(power));
            length += 1 + digits;
        }
        _ => {}
    }
    let value = value.map(|value| match value {
        103..=109 if has_flat_powers => 10i128.pow(value as u32 - 100),
        1010..=1018 if has_flat_powers => 10i128.pow(value as u32 - 1000),
        215 | 216 | 229..=232 | 253 | 263 if has_flat_powers => 1 << (value - 200),
        _ => value,
    });
    (Some(value.map_or(Lexeme::Unknown, Lexeme::Number)), length)
}
