//! What every language is given to assemble a driver from, and what it gives back.
//!
//! A *driver* is the code that makes a function-style source a whole program. Each language has a
//! `provided` file in its `embedded` folder, with classes and functions that LeetCode would
//! define.

use harness_base::text::span_of;
use harness_model::{CallTarget, ObjectKind, TextFile};

use super::classes::{HIDDEN_FUNCTIONS, ProvidedClass, class_of};

/// How a driver's own messages begin.
pub const DRIVER_MARK: &str = "harness: ";
/// A driver exits with this when a case does not fit the method's parameters.
pub const BAD_CASE_EXIT_CODE: i32 = 65;
/// A driver exits with this when it does not know one of the method's types.
pub const UNSUPPORTED_EXIT_CODE: i32 = 66;

/// A section of a `provided` file begins with a comment such as `// == knows ==`, which has this
/// before and after its names.
const SECTION_MARK: &str = " ==";
/// Every source gets these classes, as it does on LeetCode.
const ALWAYS_PROVIDED: [ObjectKind; 2] = [ObjectKind::List, ObjectKind::Tree];
/// These characters cannot stand in a file's name where that is written between quotes.
pub const UNQUOTABLE: [char; 3] = ['"', '\\', '\n'];

/// The text of a file in a language's `embedded` folder, as in `embedded_text!("c": "main.c")`.
macro_rules! embedded_text {
    ($language:literal: $name:literal) => {
        include_str!(concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/src/languages/",
            $language,
            "/embedded/",
            $name
        ))
    };
}
pub(crate) use embedded_text;

/// A [`TextFile`] for each of several such files, as in `embedded_files!("c": "main.c", "calls.h")`.
macro_rules! embedded_files {
    ($language:literal: $($name:literal),*) => {
        vec![$(harness_model::TextFile::new(
            $name,
            $crate::function::driver::embedded_text!($language: $name).to_owned(),
        )),*]
    };
}
pub(crate) use embedded_files;

/// A folder of files that make a whole program.
#[derive(Default, Hash)]
pub struct DriverFiles {
    /// The first is the program's main source.
    pub files: Vec<TextFile>,
    /// The name of the file that is a copy of the user's source, if one is.
    pub copy: Option<String>,
    /// Whether another of the files includes that copy, which must then not be compiled a second
    /// time.
    pub is_copy_included: bool,
    /// Arguments for a driver that learns what to call when it runs.
    pub arguments: Vec<String>,
    /// The value of `{main-class}`, in a language that has one.
    pub main_class: Option<String>,
    /// What the copy has before the user's first line, which no message is to show.
    pub preamble: &'static str,
    /// A word of the compiler's usual command, and then a word to try in its place first, such as a
    /// later edition.
    pub preferred_flag: Option<[&'static str; 2]>,
}

/// A function-style source, and what to call in it.
pub struct PastedSource<'a> {
    pub file_name: &'a str,
    pub text: &'a str,
    /// The tokens of `text`, as slices of it.
    pub tokens: &'a [&'a str],
    pub target: &'a CallTarget,
}

impl PastedSource<'_> {
    /// Whether the source has its own definition of a type such as `ListNode`.
    pub fn defines(&self, type_name: &str) -> bool {
        let mut triples = self.tokens.array_windows();
        triples.any(|&[keyword, name, next]| name == type_name && is_definition(keyword, next))
    }

    /// The classes whose objects pass between the harness and the driver.
    pub fn passed_classes(&self) -> impl Iterator<Item = ProvidedClass> {
        self.target.objects.iter().map(|&kind| class_of(kind))
    }

    /// The classes that the driver must generate from their fields: `ListNode`, `TreeNode` and
    /// those that are passed, unless the source or the `provided` file defines them.
    pub fn missing_classes(&self) -> impl Iterator<Item = ProvidedClass> {
        let mut kinds = ALWAYS_PROVIDED.to_vec();
        kinds.extend(self.target.objects.iter().filter(|kind| !ALWAYS_PROVIDED.contains(kind)));
        let classes = kinds.into_iter().map(class_of);
        classes.filter(|class| !class.has_methods && !self.defines(class.name))
    }

    /// The name of the hidden function that the source relies on, such as `isBadVersion`.
    pub fn hidden_function(&self) -> Option<&'static str> {
        let function = self.target.hidden_function?;
        let provided = HIDDEN_FUNCTIONS.iter().find(|provided| provided.function == function)?;
        Some(provided.name)
    }

    /// All that LeetCode would define for the source: the sections that it needs of a `provided`
    /// file, and then each missing class as `define_class` writes it.
    pub fn provided_code(
        &self,
        provided_file: &str,
        define_class: fn(ProvidedClass) -> String,
    ) -> String {
        let mut code = self.needed_sections(provided_file);
        code.extend(self.missing_classes().map(define_class));
        code
    }

    /// The start of a `provided` file, and those of its sections that the source needs.
    pub fn needed_sections(&self, provided_file: &str) -> String {
        let mut kept = String::new();
        let mut is_needed = true;
        for line in provided_file.split_inclusive('\n') {
            if let Some(names) = section_heading(line) {
                is_needed = names.split_whitespace().any(|name| self.needs_section(name));
            }
            if is_needed {
                kept += line;
            }
        }
        kept
    }

    /// A section is named after a hidden function or, with a capital letter, after a class in it.
    fn needs_section(&self, name: &str) -> bool {
        if name.starts_with(char::is_lowercase) {
            return self.hidden_function() == Some(name);
        }
        let is_passed = self.passed_classes().any(|class| class.name == name);
        (is_passed || self.tokens.contains(&name)) && !self.defines(name)
    }

    /// The file name for a copy of the source: its own, unless a compiler might refuse that.
    pub fn copy_name(&self, extension: &str) -> String {
        let name = self.file_name;
        let is_usable = name.ends_with(&format!(".{extension}"))
            && name.is_ascii()
            && !name.contains(UNQUOTABLE);
        if is_usable { name.to_owned() } else { format!("Solution.{extension}") }
    }

    /// The text with spaces in the place of these slices of it, so that lines and columns stay.
    pub fn with_blanked(&self, pieces: &[&str]) -> String {
        let mut text = self.text.to_owned();
        for piece in pieces {
            text.replace_range(span_of(piece, self.text), &" ".repeat(piece.len()));
        }
        text
    }

    /// The slice of the text that names the source's package, up to a `;` or the end of its line.
    /// A copy must do without it, because it would tie the copy to a folder.
    pub fn package_line(&self) -> Option<&str> {
        let ["package", ..] = self.tokens else { return None };
        let start = span_of(self.tokens[0], self.text).start;
        let statement = self.text[start..].split_inclusive(';').next()?;
        statement.lines().next()
    }
}

/// Whether a type's name is being defined, going by the tokens before and after it. In C,
/// `struct ListNode* head` only uses one, and in C++ `class ListNode;` only announces one.
fn is_definition(keyword: &str, next: &str) -> bool {
    match keyword {
        "struct" | "union" => matches!(next, "{" | "<" | ":" | "("),
        "class" | "type" | "interface" | "enum" | "record" | "function" => {
            !matches!(next, ";" | "*")
        }
        _ => false,
    }
}

/// The names between the marks, if this line begins a section of a `provided` file.
fn section_heading(line: &str) -> Option<&str> {
    let without_end = line.trim_end().strip_suffix(SECTION_MARK)?;
    let (_comment_sign, names) = without_end.split_once(SECTION_MARK)?;
    Some(names)
}
