//! Fills in the placeholders of a command, such as `{source}`.

use std::ffi::OsString;

use harness_model::{Language, WordPart};

/// The values of a command's placeholders. A value stays within its word, whatever it holds: it is never
/// split at spaces, or searched for more placeholders.
#[derive(Clone, Debug, Default)]
pub struct Placeholders(Vec<Placeholder>);

#[derive(Clone, Debug)]
struct Placeholder {
    /// The name between the braces.
    name: &'static str,
    values: Vec<OsString>,
}

impl Placeholders {
    /// Gives a placeholder this value, in place of any earlier one.
    #[must_use]
    pub fn with(self, name: &'static str, value: impl Into<OsString>) -> Self {
        self.with_list(name, [value])
    }

    /// Gives a placeholder any number of values. A word that is nothing but the placeholder becomes a
    /// word for each of them. Within a longer word, only the first is used.
    #[must_use]
    pub(super) fn with_list(
        mut self,
        name: &'static str,
        values: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Self {
        let values = values.into_iter().map(Into::into).collect();
        self.0.push(Placeholder { name, values });
        self
    }

    /// The words with their placeholders replaced. A placeholder that has no value is left out.
    pub fn fill<'a>(&self, words: impl IntoIterator<Item = &'a String>) -> Vec<OsString> {
        let mut filled = Vec::new();
        for word in words {
            match Language::parts(word).as_slice() {
                [WordPart::Text(""), WordPart::Placeholder(name), WordPart::Text("")] => {
                    filled.extend_from_slice(self.values_of(name));
                }
                parts => filled.push(self.join_parts(parts)),
            }
        }
        filled
    }

    /// Makes one word of these texts and placeholders.
    fn join_parts(&self, parts: &[WordPart<'_>]) -> OsString {
        let mut word = OsString::new();
        for part in parts {
            match part {
                WordPart::Text(text) => word.push(text),
                WordPart::Placeholder(name) => {
                    if let Some(value) = self.values_of(name).first() {
                        word.push(value);
                    }
                }
            }
        }
        word
    }

    /// The values that a placeholder was last given.
    fn values_of(&self, name: &str) -> &[OsString] {
        match self.0.iter().rfind(|placeholder| placeholder.name == name) {
            Some(placeholder) => &placeholder.values,
            None => &[],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_not_read_again_and_lists_spread() {
        let words = ["-o{binary}", "{source}", "{x} {} {A}", "{includes}", "{companions}"]
            .map(String::from);
        let values = Placeholders::default()
            .with("source", "a {binary}; $b")
            .with("binary", "out")
            .with_list("includes", ["-Ia", "-Ib"]);
        assert_eq!(values.fill(&words), ["-oout", "a {binary}; $b", "{x} {} {A}", "-Ia", "-Ib"]);
    }
}
