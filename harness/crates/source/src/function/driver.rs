//! What every language is given to assemble a driver from, and what it gives back.
//!
//! A *driver* is the code that makes a function-style source a whole program. Each language has a
//! `provided` file in its `embedded` folder, with classes and functions that LeetCode would
//! define.

use anyhow::{Context, Result, bail};
use harness_base::text::span_of;
use harness_model::{Call, CallTarget, Language, ObjectKind, TextFile};

use super::classes::{HIDDEN_FUNCTIONS, ProvidedClass, class_of};
use super::marked::marked_part;
use super::refusal::reason_to_refuse;
use crate::languages::Driver;
use crate::outline::Outline;

/// How a driver's own messages begin.
pub const DRIVER_MARK: &str = "harness: ";
/// A driver exits with this when a case does not fit the method's parameters.
pub const BAD_CASE_EXIT_CODE: i32 = 65;
/// A driver exits with this when it does not know one of the method's types.
pub const UNSUPPORTED_EXIT_CODE: i32 = 66;

/// A script's driver loads the source where it lies, unless a file of this name is beside the
/// driver. That file then holds the part of the source that is to be judged.
const MARKED_PART_FILE: &str = "marked";
/// What a copy has in the place of `main`.
const UNUSED_MAIN: &str = "ma_n";
const NO_DRIVER: &str = "its language has no driver";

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
}

/// Puts a function-style source, with this file name and text, together with its language's driver.
/// The error says why no driver can call the source.
pub fn driver_files(
    language: &Language,
    call: &Call,
    file_name: &str,
    text: &str,
) -> Result<DriverFiles> {
    let target = match call {
        Call::Known(target) => target,
        Call::NoDriver => bail!(NO_DRIVER),
        Call::Unclear(why) => bail!("{why}"),
    };
    let driver = Driver::of(language).context(NO_DRIVER)?;
    let marked = marked_part(text);
    let outline = Outline::of(language, marked.as_deref().unwrap_or(text)).context(NO_DRIVER)?;
    let source = PastedSource { file_name, outline, target };
    if let Some(why) = reason_to_refuse(&source) {
        bail!("{why}");
    }

    let mut files = (driver.assemble)(&source)?;
    if let Some(part) = &marked
        && language.runs_its_source()
    {
        files.files.push(TextFile::new(MARKED_PART_FILE, part.clone()));
        files.copy = Some(MARKED_PART_FILE.to_owned());
    }
    Ok(files)
}

/// A function-style source, and what to call in it.
pub struct PastedSource<'a> {
    pub file_name: &'a str,
    pub outline: Outline<'a>,
    pub target: &'a CallTarget,
}

impl PastedSource<'_> {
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
        classes.filter(|class| !class.has_methods && !self.outline.defines(class.name))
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
        (is_passed || self.outline.tokens.contains(&name)) && !self.outline.defines(name)
    }

    /// The file name for a copy of the source: its own, unless a compiler might refuse that.
    pub fn copy_name(&self, extension: &str) -> String {
        let name = self.file_name;
        let is_usable = name.ends_with(&format!(".{extension}"))
            && name.is_ascii()
            && !name.contains(UNQUOTABLE);
        if is_usable { name.to_owned() } else { format!("Solution.{extension}") }
    }

    /// The text for a copy that is built with a driver. It has spaces in the place of its package,
    /// which would tie it to a folder, and of these other slices. Its `main` has another name of the
    /// same length, since the driver has the only entry point. So lines and columns stay the user's.
    pub fn text_to_copy(&self, blanked: &[&str]) -> String {
        let source = self.outline.text;
        let mut text = source.to_owned();
        for piece in blanked.iter().chain(&self.outline.package) {
            text.replace_range(span_of(piece, source), &spaces_for(piece));
        }
        for name in self.outline.entry_point_names() {
            text.replace_range(span_of(name, source), UNUSED_MAIN);
        }
        text
    }
}

/// As many bytes of white space as the text has, with its newlines.
fn spaces_for(text: &str) -> String {
    text.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect()
}

/// The names between the marks, if this line begins a section of a `provided` file.
fn section_heading(line: &str) -> Option<&str> {
    let without_end = line.trim_end().strip_suffix(SECTION_MARK)?;
    let (_comment_sign, names) = without_end.split_once(SECTION_MARK)?;
    Some(names)
}
