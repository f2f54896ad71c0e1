//! Fills in a command's placeholders. A value stays within its word, whatever it holds.

use std::ffi::{OsStr, OsString};

use harness_model::{Language, WordPart};

#[derive(Clone, Debug, Default)]
pub struct Placeholders(Vec<(&'static str, Vec<OsString>)>);

impl Placeholders {
    /// Replaces any earlier value.
    #[must_use]
    pub fn with(self, name: &'static str, value: impl Into<OsString>) -> Self {
        self.with_list(name, [value])
    }

    /// A word that is nothing but this placeholder becomes a word for each value.
    #[must_use]
    pub fn with_list(
        mut self,
        name: &'static str,
        values: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Self {
        self.0.push((name, values.into_iter().map(Into::into).collect()));
        self
    }

    fn get(&self, name: &str) -> &[OsString] {
        self.0.iter().rfind(|(known, _)| *known == name).map_or(&[], |(_, values)| values)
    }

    pub fn fill<'a>(&self, words: impl IntoIterator<Item = &'a String>) -> Vec<OsString> {
        let text_of = |part: &WordPart<'a>| match *part {
            WordPart::Text(text) => OsStr::new(text),
            WordPart::Placeholder(name) => {
                self.get(name).first().map_or(OsStr::new(""), OsString::as_os_str)
            }
        };
        let fill = |word: &'a String| match &Language::parts(word)[..] {
            [WordPart::Text(""), WordPart::Placeholder(name), WordPart::Text("")] => {
                self.get(name).to_vec()
            }
            parts => vec![parts.iter().map(text_of).collect()],
        };
        words.into_iter().flat_map(fill).collect()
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
