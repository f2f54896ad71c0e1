//! The outline of a source: its classes, their methods, and which method calls which. Also the
//! small tools for names and tokens that outlining needs in every language.

/// What a source declares. The names and tokens are slices of the source.
#[derive(Default)]
pub struct Outline<'a> {
    /// Whether it has a `main`, or whatever else marks a whole program in its language.
    pub has_entry_point: bool,
    pub classes: Vec<&'a str>,
    /// The methods of all its classes, and its free functions.
    pub methods: Vec<Method<'a>>,
}

/// A method or a free function. Unlike in a `Signature`, its types are still as the source spells
/// them.
#[derive(Clone, Default)]
pub struct Method<'a> {
    /// Empty for a function outside any class.
    pub class: &'a str,
    /// The name that a case would call it by.
    pub name: &'a str,
    /// The name in the source. In C, that of a method begins with its class.
    pub symbol: &'a str,
    pub is_public: bool,
    pub is_constructor: bool,
    /// Whether its declaration has a parameter for the object, such as `&self`.
    pub has_receiver: bool,
    /// Whether it takes any number of arguments.
    pub is_variadic: bool,
    /// Whether the source's function takes a hidden function, and returns the one described here.
    pub is_curried: bool,
    pub parameters: Vec<SpelledParameter<'a>>,
    /// The tokens of the result's type, with spaces between them. Empty if the source does not
    /// say.
    pub result: String,
    /// The tokens of its body.
    pub body: Vec<&'a str>,
}

/// A parameter, with its type as the source spells it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SpelledParameter<'a> {
    pub name: &'a str,
    /// The type's tokens, with spaces between them. Empty if the source does not say.
    pub spelling: String,
    pub is_optional: bool,
}

impl<'a> Method<'a> {
    /// A public method with no parameters and no body.
    pub fn new(class: &'a str, name: &'a str) -> Self {
        Self { class, name, symbol: name, is_public: true, ..Self::default() }
    }

    /// Whether this method's body seems to call the other, or to pass it on as one passes a
    /// comparator.
    pub fn calls(&self, other: &Method<'_>) -> bool {
        self.body.array_windows().any(|&[before, word, after]| {
            let is_passed = other.class.is_empty() && before == "," && after == ")";
            word == other.symbol && (after == "(" || before == "." || before == ":" || is_passed)
        })
    }
}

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

/// Whether a token is a name or a keyword, and not a number or a sign.
pub fn is_word(token: &str) -> bool {
    token.starts_with(|c: char| c.is_alphabetic() || c == '_' || c == '$')
}

/// The names and keywords in any text, be it a comment or a compiler's message.
pub fn words_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| is_word(word))
}

/// Splits tokens after the bracket that closes the first one. If the first token is no opening
/// bracket, it is split off alone.
pub fn split_group<'t, 'a>(tokens: &'t [&'a str]) -> (&'t [&'a str], &'t [&'a str]) {
    let mut depth = 0;
    let end = tokens.iter().position(|&token| {
        depth += nesting(token);
        depth <= 0
    });
    tokens.split_at(end.map_or(tokens.len(), |end| end + 1))
}

/// How a token changes the depth of brackets: 1 for an opening one, -1 for a closing one, or else
/// 0.
pub fn nesting(token: &str) -> i32 {
    match token {
        "{" | "(" | "[" => 1,
        "}" | ")" | "]" => -1,
        _ => 0,
    }
}
