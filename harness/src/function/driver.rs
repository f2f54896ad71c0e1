//! What every language's driver is given, and what it gives back.

use crate::model::Callee;
use crate::text::{Syntax, tokens};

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
pub(super) use embedded;

/// A function-style source, and what to call in it.
pub struct PastedSource<'a> {
    pub file_name: &'a str,
    pub text: &'a str,
    /// Empty for a function outside any class.
    pub class: &'a str,
    /// The one method of `Solution`, or all that a design problem's cases may call.
    pub methods: &'a [Callee],
    pub is_design: bool,
}

impl PastedSource<'_> {
    /// Describes each method, with commas between them.
    pub fn list_methods(&self, describe: impl Fn(&Callee) -> String) -> String {
        self.methods.iter().map(describe).collect::<Vec<_>>().join(", ")
    }

    /// The class's name, and then the method's. A design problem has no method here, as its cases
    /// name them.
    pub fn names_to_call(&self) -> Vec<String> {
        let methods =
            self.methods.iter().filter(|_| !self.is_design).map(|method| method.name.clone());
        [self.class.to_owned()].into_iter().chain(methods).collect()
    }

    /// Whether a source in a C-like language has its own definition of a type such as `ListNode`.
    pub fn defines(&self, name: &str) -> bool {
        tokens(self.text, Syntax::C).array_windows().any(|&[keyword, found, next]| {
            matches!(keyword, "struct" | "class")
                && found == name
                && matches!(next, "{" | "<" | "implements")
        })
    }
}

/// A folder of files that make a whole program.
#[derive(Default, Hash)]
pub struct DriverFiles {
    /// Each file's name and text. The first is the program's main source.
    pub files: Vec<(String, String)>,
    /// The name of the file that is a copy of the user's source, if one is.
    pub copy: Option<String>,
    /// Arguments for a driver that learns what to call when it runs.
    pub arguments: Vec<String>,
    /// The value of `{main-class}`, in a language that has one.
    pub main_class: Option<String>,
}
