//! What a source declares and imports. The names and tokens are slices of the source.

/// A class, a struct or the like that the source defines.
pub struct TypeDefinition<'a> {
    pub name: &'a str,
    /// Whether it is derived from another, which may bring an entry point with it.
    pub has_base: bool,
}

/// A name that stands for a type, as `Row` does after `using Row = vector<int>`.
pub struct Alias<'a> {
    pub name: &'a str,
    /// The type's tokens, with spaces between them.
    pub spelling: String,
}

/// A module, a package or a file that the source asks for.
pub struct Import<'a> {
    /// The whole statement, directive or call.
    pub statement: &'a str,
    /// What is imported from, as it is written and without quotes: `a/b.h`, `.a.b` or `java.util`.
    pub path: &'a str,
    /// The names that are taken from there, as `c` is in Python's `from a.b import c`.
    pub names: Vec<&'a str>,
    /// Whether the way it is written shows that it is a file of the user's.
    pub is_local: bool,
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

    /// Adds a parameter that a call must give.
    pub fn add_parameter(&mut self, name: &'a str, spelling: String) {
        self.parameters.push(SpelledParameter { name, spelling, is_optional: false });
    }

    /// Whether this method's body seems to call the other, or to pass it on as one passes a
    /// comparator.
    pub fn calls(&self, other: &Method<'_>) -> bool {
        self.body.array_windows().any(|&[before, word, after]| {
            let is_passed = other.class.is_empty() && before == "," && after == ")";
            word == other.symbol && (after == "(" || matches!(before, "." | "::") || is_passed)
        })
    }
}
