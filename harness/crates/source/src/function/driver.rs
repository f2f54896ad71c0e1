//! What every language's driver is given, and what it gives back.

use harness_model::{CallTarget, ObjectKind};

use super::classes::{HIDDEN_FUNCTIONS, ProvidedClass, class_of};

/// How a driver's own messages begin.
pub const DRIVER_MARK: &str = "harness: ";
/// A driver exits with this when a case does not fit the method's parameters.
pub const BAD_CASE_EXIT_CODE: i32 = 65;
/// A driver exits with this when it does not know one of the method's types.
pub const UNSUPPORTED_EXIT_CODE: i32 = 66;

/// The names and texts of files in a folder of `drivers`, built into the harness.
macro_rules! embedded {
    ($folder:literal: $($name:literal),*) => {
        vec![$((
            $name.to_owned(),
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/drivers/", $folder, "/", $name)).to_owned(),
        )),*]
    };
}
pub(crate) use embedded;

/// The text of one such file.
macro_rules! embedded_text {
    ($path:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/drivers/", $path))
    };
}
pub(crate) use embedded_text;

/// In a `provided` file, a comment of a name between two of these begins a section.
const SECTION_MARK: &str = " ==";

/// A function-style source, and what to call in it.
pub struct PastedSource<'a> {
    pub file_name: &'a str,
    pub text: &'a str,
    pub tokens: &'a [&'a str],
    pub target: &'a CallTarget,
}

impl PastedSource<'_> {
    /// Whether the source has its own definition of a type such as `ListNode`.
    pub fn defines(&self, name: &str) -> bool {
        self.tokens.array_windows().any(|&[keyword, found, next]| {
            found == name
                && match keyword {
                    "struct" | "union" => matches!(next, "{" | "<" | ":" | "("),
                    "class" | "type" | "interface" | "enum" | "record" | "function" => {
                        !matches!(next, ";" | "*")
                    }
                    _ => false,
                }
        })
    }

    /// The classes whose objects pass between the harness and the driver.
    pub fn passed_classes(&self) -> impl Iterator<Item = ProvidedClass> {
        self.target.objects.iter().map(|&kind| class_of(kind))
    }

    /// The classes that are to be generated from their fields.
    pub fn missing_classes(&self) -> impl Iterator<Item = ProvidedClass> {
        let always = [ObjectKind::List, ObjectKind::Tree];
        let others = self.target.objects.iter().filter(move |kind| !always.contains(kind));
        let classes = always.into_iter().chain(others.copied()).map(class_of);
        classes.filter(|class| !class.has_methods && !self.defines(class.name))
    }

    pub fn hidden_function(&self) -> Option<&'static str> {
        let known =
            HIDDEN_FUNCTIONS.iter().find(|(it, ..)| Some(*it) == self.target.hidden_function);
        known.map(|(_, name, _)| *name)
    }

    /// The start of a `provided` file, and those of its sections that the source needs. A section is
    /// named after a hidden function, or after the classes in it.
    pub fn provided(&self, file: &str) -> String {
        let is_needed = |name: &str| {
            if name.starts_with(char::is_lowercase) {
                return self.hidden_function() == Some(name);
            }
            let is_passed = self.passed_classes().any(|class| class.name == name);
            (is_passed || self.tokens.contains(&name)) && !self.defines(name)
        };
        let mut is_kept = true;
        let lines = file.split_inclusive('\n').filter(|line| {
            let heading = line
                .trim_end()
                .strip_suffix(SECTION_MARK)
                .and_then(|it| it.split_once(SECTION_MARK));
            is_kept = heading.map_or(is_kept, |(_, names)| names.split_whitespace().any(is_needed));
            is_kept
        });
        lines.collect()
    }

    /// The name for a copy of the source: its own, unless a compiler might refuse that.
    pub fn copy_name(&self, extension: &str) -> String {
        let is_plain = |stem: &&str| stem.is_ascii() && !stem.contains(['"', '\\', '\n']);
        let stem = self.file_name.strip_suffix(extension).and_then(|it| it.strip_suffix('.'));
        format!("{}.{extension}", stem.filter(is_plain).unwrap_or("Solution"))
    }

    /// The text with spaces in the place of these slices of it, so that lines and columns stay.
    pub fn without<'t>(&self, pieces: impl IntoIterator<Item = &'t str>) -> String {
        let mut text = self.text.to_owned();
        for piece in pieces {
            text.replace_range(
                harness_base::text::span_of(piece, self.text),
                &" ".repeat(piece.len()),
            );
        }
        text
    }

    /// The line that names the source's package, which would tie the source to a folder.
    pub fn package_line(&self) -> Option<&str> {
        let keyword = self.tokens.first().filter(|&&word| word == "package")?;
        let rest = &self.text[harness_base::text::span_of(keyword, self.text).start..];
        rest.split_inclusive(';').next()?.lines().next()
    }

    /// The lines with which C or C++ includes the copy of the source.
    pub fn as_included(&self) -> String {
        format!("#define main unused_main\n#include \"{}\"\n#undef main\n", self.included_name())
    }

    /// A driver of these files, and of the copy that one of them includes.
    pub fn included_in(&self, mut files: Vec<(String, String)>) -> DriverFiles {
        let copy = self.included_name();
        files.push((copy.clone(), self.text.to_owned()));
        DriverFiles { files, copy: Some(copy), is_copy_included: true, ..DriverFiles::default() }
    }

    fn included_name(&self) -> String {
        format!("user/{}", self.file_name.replace(['"', '\\', '\n'], "_"))
    }
}

/// A folder of files that make a whole program.
#[derive(Default, Hash)]
pub struct DriverFiles {
    /// Each file's name and text. The first is the program's main source.
    pub files: Vec<(String, String)>,
    /// The name of the file that is a copy of the user's source, if one is.
    pub copy: Option<String>,
    /// Whether another of the files includes that copy, which must then not be compiled a second time.
    pub is_copy_included: bool,
    /// Arguments for a driver that learns what to call when it runs.
    pub arguments: Vec<String>,
    /// The value of `{main-class}`, in a language that has one.
    pub main_class: Option<String>,
    /// What the copy has before the user's first line, which no message is to show.
    pub preamble: &'static str,
    /// A word of the compiler's command, and one to try in its place first.
    pub preferred_flag: Option<[&'static str; 2]>,
}
