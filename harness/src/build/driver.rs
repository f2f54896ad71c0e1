//! Puts a function-style source together with its language's driver, from `drivers/`.

use anyhow::{Result, bail};

use crate::model::{Call, Callee, Dialect};
use crate::text::{Syntax, tokens};

/// How a driver's own messages begin.
pub const MARK: &str = "harness: ";
/// The usual imports. They share the first line, so that line numbers stay the user's.
const JAVA_IMPORTS: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*; import java.util.concurrent.*; import java.util.concurrent.atomic.*; import java.math.*; ";

macro_rules! embedded {
    ($folder:literal: $($name:literal),*) => {
        vec![$(($name.to_owned(), include_str!(concat!("../../drivers/", $folder, "/", $name)).to_owned())),*]
    };
}

/// A folder of files that make a whole program.
pub struct DriverFiles {
    /// Each name and text. The first is the program's main source.
    pub files: Vec<(String, String)>,
    /// Which of them is the copy of the user's source.
    pub copy: Option<String>,
    /// For a driver that learns what to call when it runs.
    pub arguments: Vec<String>,
}

pub fn files(dialect: Dialect, call: &Call, file_name: &str, source: &str) -> Result<DriverFiles> {
    let (class, callees) = match call {
        Call::Function(callee) => ("Solution", std::slice::from_ref(callee)),
        Call::Design { class, methods } => (class.as_str(), &methods[..]),
        Call::Unclear(why) => bail!("{why}"),
    };
    let is_design = matches!(call, Call::Design { .. });
    let list = |entry: &dyn Fn(&Callee) -> String| {
        callees.iter().map(entry).collect::<Vec<_>>().join(", ")
    };
    let arguments = [class]
        .into_iter()
        .chain(callees.iter().filter(|_| !is_design).map(|callee| callee.name.as_str()))
        .map(str::to_owned)
        .collect();
    let words = tokens(source, Syntax::C);
    let defines = |name: &str| {
        words.array_windows().any(|&[keyword, found, next]| {
            matches!(keyword, "struct" | "class")
                && found == name
                && matches!(next, "{" | "<" | "implements")
        })
    };

    Ok(match dialect {
        Dialect::Python => {
            DriverFiles { files: embedded!("python": "driver.py"), copy: None, arguments }
        }
        Dialect::Rust => {
            let calls = if is_design {
                format!(
                    "harness_driver::design({class}::new, vec![{}])",
                    list(&|Callee { name, .. }| format!(
                        "harness_driver::method({name:?}, {class}::{name})"
                    ))
                )
            } else {
                format!(
                    "harness_driver::call({})",
                    list(&|callee| format!("{class}::{}", callee.name))
                )
            };
            let copy = format!("user/{file_name}");
            let mut files = embedded!("rust": "main.rs", "harness_driver.rs", "harness_json.rs", "harness_nodes.rs");
            files.extend([
                ("calls.rs".to_owned(), calls),
                ("solution.rs".to_owned(), format!("include!({copy:?});")),
                (copy.clone(), without_inner_attributes(source)),
            ]);
            DriverFiles { files, copy: Some(copy), arguments: Vec::new() }
        }
        Dialect::Cpp => {
            let address = |Callee { name, overload }: &Callee| {
                overload.map_or_else(
                    || format!("&{class}::{name}"),
                    |count| format!("harness_driver::with_{count}(&{class}::{name})"),
                )
            };
            let calls = if is_design {
                format!(
                    "harness_driver::design<{class}>({{{}}});\n",
                    list(&|callee| format!("{{{:?}, {}}}", callee.name, address(callee)))
                )
            } else {
                format!("harness_driver::call<{class}>({});\n", list(&address))
            };
            let nodes = [("ListNode", "list"), ("TreeNode", "tree")]
                .into_iter()
                .filter(|(name, _)| !defines(name));
            let includes: String =
                nodes.map(|(_, kind)| format!("#include \"harness_{kind}_node.h\"\n")).collect();
            let name = file_name.replace(['"', '\\', '\n'], "_");
            let mut files = embedded!("cpp": "main.cpp", "harness_driver.h", "harness_json.h", "harness_list_node.h", "harness_tree_node.h");
            files.extend([
                ("calls.h".to_owned(), calls),
                ("solution.h".to_owned(), format!("{includes}#line 1 \"{name}\"\n{source}\n")),
            ]);
            DriverFiles { files, copy: None, arguments: Vec::new() }
        }
        Dialect::Java => {
            let mut files = embedded!("java": "HarnessDriver.java", "HarnessJson.java", "ListNode.java", "TreeNode.java", "Pair.java");
            files.retain(|(name, _)| !defines(name.trim_end_matches(".java")));
            let copy = format!(
                "user/{}",
                if file_name.is_ascii() && file_name.ends_with(".java") {
                    file_name
                } else {
                    "Solution.java"
                }
            );
            files.push((
                copy.clone(),
                format!("{JAVA_IMPORTS}{}", free_of_its_name(source, &words)),
            ));
            DriverFiles { files, copy: Some(copy), arguments }
        }
    })
}

/// `//!` and `#![…]` may only begin a file, and this one is included in another.
fn without_inner_attributes(source: &str) -> String {
    let fix = |line: &str| {
        if line.starts_with("//!") || line.starts_with("#![") {
            format!("// {line}")
        } else {
            line.to_owned()
        }
    };
    source.split_inclusive('\n').map(fix).collect()
}

/// Blanks the package and each `public` before a top-level class, which would tie the file to a
/// name and a folder.
fn free_of_its_name(source: &str, words: &[&str]) -> String {
    let mut text = source.to_owned();
    let (mut depth, mut in_package) = (0, words.first() == Some(&"package"));
    for &word in words {
        if in_package || (word == "public" && depth == 0) {
            let start = word.as_ptr() as usize - source.as_ptr() as usize;
            text.replace_range(start..start + word.len(), &" ".repeat(word.len()));
        }
        in_package &= word != ";";
        depth += i32::from(word == "{") - i32::from(word == "}");
    }
    text
}
