//! Rewrites a text's formulas in ASCII, whether they are in LaTeX or in Unicode.

use unicode_normalization::UnicodeNormalization;

/// Stands for a command that is not known, so that its formula is not understood.
const UNKNOWN: &str = "\u{fffd}";
/// Stands for `\frac`, whose two operands follow it.
pub(super) const FRACTION: &str = "⅟";
const RAISED_DIGITS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/// Each spelling in ASCII, and the commands that it replaces.
const COMMANDS: [(&str, &str); 23] = [
    (" floor(", "lfloor"),
    ("l", "ell"),
    ("<=", "le leq leqq leqslant"),
    (">=", "ge geq geqq geqslant"),
    ("!=", "ne neq"),
    ("<", "lt"),
    (">", "gt"),
    ("*", "times cdot"),
    ("/", "div"),
    ("%", "bmod %"),
    ("...", "dots ldots cdots vdots dotsc dotsb"),
    ("|", "vert lvert rvert mid |"),
    ("(", "lbrace {"),
    (")", "rbrace rfloor }"),
    (" sum ", "sum Sigma"),
    (" min ", "min"),
    (" max ", "max"),
    (" gcd ", "gcd"),
    (" in ", "in"),
    (" implies ", "implies Rightarrow"),
    (FRACTION, "frac dfrac tfrac"),
    (" ", "quad qquad , ; : ! \\ ( )"),
    (
        "",
        "left right displaystyle limits mathrm mathit mathbf text textrm textbf operatorname rm it",
    ),
];
/// The commands whose first argument is only about looks.
const COMMANDS_WITH_A_STYLE: [&str; 4] = ["hspace", "color", "textcolor", "phantom"];
/// The commands whose argument is text as the input has it.
const TYPEWRITER_COMMANDS: [&str; 2] = ["texttt", "mathtt"];

/// Each spelling in ASCII, and the characters that it replaces.
const SIGNS: [(&str, &str); 16] = [
    (" implies ", "⟹⇒"),
    ("<=", "≤≦⩽"),
    (">=", "≥≧⩾"),
    ("!=", "≠"),
    ("*", "×·⋅∙∗"),
    ("-", "−–"),
    ("...", "⋯⋮"),
    ("|", "∣"),
    (" floor(", "⌊"),
    (")", "⌋"),
    (" sum ", "∑Σ"),
    (" in ", "∈"),
    ("'", "‘’"),
    ("\"", "“”«»「」"),
    (",", "、・"),
    ("", "$\u{200b}。"),
];

/// The text with `<=` for `\le` and `≤`, `10^9` for `10⁹`, and so on. Braces stay.
pub(super) fn in_ascii(text: &str) -> String {
    let text: String = with_powers_marked(text).replace("{,}", ",").nfkc().collect();
    let mut ascii = String::new();
    let mut rest = text.as_str();
    while let Some(first) = rest.chars().next() {
        rest = &rest[first.len_utf8()..];
        if first == '\\' {
            rest = push_command(rest, &mut ascii);
        } else if let Some((spelling, _)) = SIGNS.iter().find(|(_, signs)| signs.contains(first)) {
            ascii += spelling;
        } else {
            ascii.push(first);
        }
    }
    ascii
}

/// Puts a `^` before raised digits, which normalisation turns into plain ones.
fn with_powers_marked(text: &str) -> String {
    let mut marked = String::new();
    let mut was_raised = false;
    for character in text.chars() {
        let is_raised = RAISED_DIGITS.contains(character);
        if is_raised && !was_raised {
            marked.push('^');
        }
        marked.push(character);
        was_raised = is_raised;
    }
    marked
}

/// Appends what a command stands for. `text` begins after its backslash, and what follows the
/// command is returned.
fn push_command<'t>(text: &'t str, ascii: &mut String) -> &'t str {
    let mut length = text.bytes().take_while(u8::is_ascii_alphabetic).count();
    if length == 0 {
        length = text.chars().next().map_or(0, char::len_utf8);
    }
    let (name, rest) = text.split_at(length);
    let argument = rest.strip_prefix('{').and_then(|inner| inner.split_once('}'));

    if let Some((_, after)) = argument
        && COMMANDS_WITH_A_STYLE.contains(&name)
    {
        return after;
    }
    if let Some((inner, after)) = argument
        && TYPEWRITER_COMMANDS.contains(&name)
    {
        *ascii += &format!("\"{}\"", inner.replace('\\', ""));
        return after;
    }
    let known = COMMANDS.iter().find(|(_, names)| names.split(' ').any(|known| known == name));
    match known {
        Some((spelling, _)) => *ascii += spelling,
        None if name.trim().is_empty() => ascii.push(' '),
        None => *ascii += UNKNOWN,
    }
    rest
}
