//! Java: the driver is compiled beside a copy of the source, and finds the method by reflection.

use super::FunctionLanguage;
use crate::function::braced::BracedLanguage;
use crate::function::driver::{DriverFiles, PastedSource, embedded};
use crate::function::outline::Outline;
use crate::text::{Syntax, tokens};

pub const JAVA: FunctionLanguage = FunctionLanguage::new("java", outline, driver);

/// The usual imports. They share the source's first line, so that line numbers stay the user's.
const IMPORTS: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*; import java.util.concurrent.*; import java.util.concurrent.atomic.*; import java.math.*; ";

fn outline(source: &str) -> Outline<'_> {
    let language = BracedLanguage {
        syntax: Syntax::C,
        class_keywords: &["class"],
        main_is_a_method: true,
        is_public: |words, _| words.contains(&"public"),
    };
    Outline::of_braced(source, &language)
}

fn driver(source: &PastedSource<'_>) -> DriverFiles {
    let mut files = embedded!("java": "HarnessDriver.java", "HarnessJson.java", "ListNode.java", "TreeNode.java", "Pair.java");
    files.retain(|(name, _)| !source.defines(name.trim_end_matches(".java")));
    let is_usable_name = source.file_name.is_ascii() && source.file_name.ends_with(".java");
    let copy = format!("user/{}", if is_usable_name { source.file_name } else { "Solution.java" });
    files.push((copy.clone(), format!("{IMPORTS}{}", without_package_and_public(source.text))));
    DriverFiles {
        files,
        copy: Some(copy),
        arguments: source.names_to_call(),
        main_class: Some("HarnessDriver".to_owned()),
    }
}

/// Blanks the package and each `public` before a top-level class, which would tie the file to a
/// name and a folder.
fn without_package_and_public(source: &str) -> String {
    let (words, mut text) = (tokens(source, Syntax::C), source.to_owned());
    let (mut depth, mut in_package) = (0, words.first() == Some(&"package"));
    for word in words {
        if in_package || (word == "public" && depth == 0) {
            let start = word.as_ptr() as usize - source.as_ptr() as usize;
            text.replace_range(start..start + word.len(), &" ".repeat(word.len()));
        }
        in_package &= word != ";";
        depth += i32::from(word == "{") - i32::from(word == "}");
    }
    text
}
