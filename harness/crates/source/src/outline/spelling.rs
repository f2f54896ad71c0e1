//! Names, and types as a source spells them.

/// A name in lower case and without underscores, which makes `closedIsland` and `closed_island`
/// the same.
pub fn fold_name(name: &str) -> String {
    name.replace('_', "").to_lowercase()
}

/// The name with its first letter in upper case.
pub fn capitalised(name: &str) -> String {
    let mut characters = name.chars();
    let Some(first) = characters.next() else { return String::new() };
    format!("{}{}", first.to_uppercase(), characters.as_str())
}

/// Whether a token is a name or a keyword, and not a number, a sign or a string such as `r"a"`.
pub fn is_word(token: &str) -> bool {
    token.starts_with(|c: char| !c.is_numeric()) && token.chars().all(is_in_name)
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_' || character == '$'
}

/// The names and keywords in any text, be it a comment or a compiler's message.
pub fn words_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| is_word(word))
}

/// A type's names and single signs with spaces between them, and without quotes: `List['Node']` gives
/// `List [ Node ]`. A type may come from a comment or a string, of which a tree tells nothing.
pub fn spelled(text: &str) -> String {
    let mut spaced = String::new();
    for character in text.chars() {
        match character {
            '\'' | '"' => spaced.push(' '),
            _ if is_in_name(character) => spaced.push(character),
            _ => spaced.extend([' ', character, ' ']),
        }
    }
    spaced.split_whitespace().collect::<Vec<&str>>().join(" ")
}
