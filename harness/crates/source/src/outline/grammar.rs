//! What a language tells the outline about itself.

use super::Outline;
use super::phrase::Phrase;

/// A language's parser, the kinds of its nodes, and the words of its library.
pub struct Grammar {
    pub parser: fn() -> tree_sitter::Language,
    /// Makes the whole outline of a source.
    pub outline: fn(&str) -> Outline<'_>,
    /// The kinds of nodes that are strings, characters or regular expressions.
    pub literals: &'static [&'static str],
    /// The kinds of nodes that hold code within a string.
    pub interpolations: &'static [&'static str],
    /// The kinds of nodes whose code may not run, apart from their `condition`.
    pub branches: &'static [&'static str],
    /// What shows an entry point. In a compiled language, each phrase has the word `main` or `Main`.
    /// In a script, they write to stdout, and count only if its top level leads to them.
    pub entry_points: &'static [Phrase],
    /// What reads the standard input.
    pub input: &'static [Phrase],
    /// What has one of the `input` phrases in it, and reads nothing.
    pub not_input: &'static [Phrase],
    /// How the path begins by which a framework for unit tests is imported.
    pub test_frameworks: &'static [&'static str],
    pub files: FileWords,
}

/// How a language's library opens files. Each of these takes the path first.
pub struct FileWords {
    /// These are also common as types or variables, so only a call counts.
    pub opening_calls: &'static [Phrase],
    /// These also count with no call, since they are then passed on or renamed.
    pub opening_functions: &'static [Phrase],
    /// These only write.
    pub writing_calls: &'static [Phrase],
    /// These start a program, look into a folder or hide which function is called. What is then read
    /// cannot be told from their arguments.
    pub untraceable: &'static [Phrase],
    /// How an argument begins that is the standard input, where a path could stand.
    pub standard_input: &'static [Phrase],
    /// The list of a program's own arguments, in which a checker gets its files.
    pub arguments: &'static [Phrase],
}

impl FileWords {
    pub const NONE: Self = Self {
        opening_calls: &[],
        opening_functions: &[],
        writing_calls: &[],
        untraceable: &[],
        standard_input: &[],
        arguments: &[],
    };
}
