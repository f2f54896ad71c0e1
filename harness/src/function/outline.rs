//! The classes of a source, their methods, and which method calls which. Types are left to the
//! language itself.

#[derive(Default)]
pub struct Outline<'a> {
    pub has_entry_point: bool,
    pub classes: Vec<&'a str>,
    pub methods: Vec<Method<'a>>,
}

pub struct Method<'a> {
    /// Empty for a function outside any class.
    pub class: &'a str,
    pub name: &'a str,
    pub is_public: bool,
    pub parameters: usize,
    /// The tokens of its body.
    pub body: Vec<&'a str>,
}

impl Method<'_> {
    pub fn calls(&self, name: &str) -> bool {
        self.body.array_windows().any(|&[before, word, after]| {
            word == name && (after == "(" || before == "." || before == ":")
        })
    }
}
