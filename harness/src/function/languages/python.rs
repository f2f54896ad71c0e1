//! Python: the driver loads the source where it lies, and reads the types from its annotations.

use super::FunctionLanguage;
use crate::function::driver::{DriverFiles, PastedSource, embedded};
use crate::function::entry::{acts_at_top_level, indent_of};
use crate::function::outline::{Method, Outline};
use crate::text::{Syntax, tokens};

pub const PYTHON: FunctionLanguage = FunctionLanguage {
    is_script: acts_at_top_level,
    ..FunctionLanguage::new("py", outline, driver)
};

fn outline(source: &str) -> Outline<'_> {
    let tokens = tokens(source, Syntax::Python);
    let mut outline = Outline { has_entry_point: reads_stdin(&tokens), ..Outline::default() };
    let (mut class, mut method_indent, mut in_method) = (None, None, false);
    for (index, &token) in tokens.iter().enumerate() {
        match (indent_of(token, source), token, tokens.get(index + 1), class) {
            (Some(0), "class", Some(&name), _) => {
                outline.classes.push(name);
                (class, method_indent, in_method) = (Some(name), None, false);
            }
            (Some(0), "def", Some(&name), _) => {
                outline.methods.push(Method {
                    class: "",
                    name,
                    is_public: true,
                    parameters: 0,
                    body: Vec::new(),
                });
                (class, in_method) = (None, true);
            }
            (Some(0), _, _, _) if token.starts_with(char::is_alphabetic) => {
                (class, in_method) = (None, false)
            }
            (Some(indent), "def", Some(&name), Some(class))
                if indent <= *method_indent.get_or_insert(indent) =>
            {
                let is_public = !name.starts_with('_');
                outline.methods.push(Method {
                    class,
                    name,
                    is_public,
                    parameters: 0,
                    body: Vec::new(),
                });
                in_method = true;
            }
            _ if in_method && let Some(method) = outline.methods.last_mut() => {
                method.body.push(token)
            }
            _ => {}
        }
    }
    outline
}

/// A script has no `main` to go by, but it must read its input.
fn reads_stdin(tokens: &[&str]) -> bool {
    tokens.contains(&"stdin")
        || tokens.array_windows().any(|&[a, b, c]| {
            [a, b, c] == ["open", "(", "0"] || (b == "input" && c == "(" && a != "." && a != "def")
        })
}

fn driver(source: &PastedSource<'_>) -> DriverFiles {
    DriverFiles {
        files: embedded!("python": "driver.py"),
        arguments: source.names_to_call(),
        ..DriverFiles::default()
    }
}
