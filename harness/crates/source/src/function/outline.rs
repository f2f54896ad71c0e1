//! The classes of a source, their methods, and which method calls which.

#[derive(Default)]
pub struct Outline<'a> {
    pub has_entry_point: bool,
    pub classes: Vec<&'a str>,
    pub methods: Vec<Method<'a>>,
}

/// The fields are those of a [`Signature`](harness_model::Signature), with types still as they are
/// spelled.
#[derive(Clone, Default)]
pub struct Method<'a> {
    /// Empty for a function outside any class.
    pub class: &'a str,
    pub name: &'a str,
    pub symbol: &'a str,
    pub is_public: bool,
    pub is_constructor: bool,
    pub has_receiver: bool,
    pub is_variadic: bool,
    pub is_curried: bool,
    pub parameters: Vec<SpelledParameter<'a>>,
    /// Empty if the source does not say.
    pub result: String,
    /// The tokens of its body.
    pub body: Vec<&'a str>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SpelledParameter<'a> {
    pub name: &'a str,
    /// The type's tokens, with spaces between them. Empty if the source does not say.
    pub spelling: String,
    pub is_optional: bool,
}

impl<'a> Method<'a> {
    pub fn new(class: &'a str, name: &'a str) -> Self {
        Self { class, name, symbol: name, is_public: true, ..Self::default() }
    }

    /// A free function may also be passed by its bare name, as a comparator is.
    pub fn calls(&self, other: &Method<'_>) -> bool {
        self.body.array_windows().any(|&[before, word, after]| {
            let is_passed = other.class.is_empty() && before == "," && after == ")";
            word == other.symbol && (after == "(" || before == "." || before == ":" || is_passed)
        })
    }
}

/// Makes `closedIsland` and `closed_island` the same.
pub fn fold_name(name: &str) -> String {
    name.replace('_', "").to_lowercase()
}

pub fn capitalised(name: &str) -> String {
    let mut characters = name.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

pub fn is_word(token: &str) -> bool {
    token.starts_with(|c: char| c.is_alphabetic() || c == '_' || c == '$')
}

/// Splits tokens that begin with a bracket into those through its partner, and the rest.
pub fn split_group<'t, 'a>(tokens: &'t [&'a str]) -> (&'t [&'a str], &'t [&'a str]) {
    let mut depth = 0;
    let end = tokens.iter().position(|&token| {
        depth += nesting(token);
        depth <= 0
    });
    tokens.split_at(end.map_or(tokens.len(), |end| end + 1))
}

/// 1 for an opening bracket, and -1 for a closing one.
pub fn nesting(token: &str) -> i32 {
    i32::from(matches!(token, "{" | "(" | "[")) - i32::from(matches!(token, "}" | ")" | "]"))
}
