//! JavaScript: the driver loads the source where it lies, and reads the types from its JSDoc.

use super::FunctionLanguage;
use crate::function::driver::{DriverFiles, PastedSource, embedded};
use crate::function::entry::reads_stdin;
use crate::function::outline::{Method, Outline};
use crate::text::{Syntax, tokens};

pub const JAVASCRIPT: FunctionLanguage =
    FunctionLanguage { has_free_functions: true, ..FunctionLanguage::new("js", outline, driver) };

fn outline(source: &str) -> Outline<'_> {
    let tokens = tokens(source, Syntax::JavaScript);
    let acts = ["console", "stdout", "exports", "export"].iter().any(|word| tokens.contains(word));
    let mut outline =
        Outline { has_entry_point: acts || reads_stdin(&tokens), ..Outline::default() };
    let (mut depth, mut class, mut is_in_function) = (0, None, false);
    for (index, &token) in tokens.iter().enumerate() {
        let declared = match (depth, class, &tokens[index..]) {
            (0, _, ["class", name, ..]) => {
                outline.classes.push(name);
                (class, is_in_function) = (Some(*name), false);
                None
            }
            (0, _, ["function", name, "(", ..]) if !tokens[..index].ends_with(&["="]) => {
                Some(("", *name))
            }
            (0, _, [name, "=", value @ ..]) if is_function(value) => match tokens[..index] {
                [.., class, ".", "prototype", "."] => Some((class, *name)),
                _ => Some(("", *name)),
            },
            // What follows a function, such as a call to try it, is no part of it.
            (0, _, ["console" | "var" | "let" | "const", ..]) => {
                is_in_function = false;
                None
            }
            (1, Some(class), [name, "(", ..]) if *name != "constructor" => Some((class, *name)),
            _ => None,
        };
        match declared {
            // By custom, a function with such a name is a constructor.
            Some(("", name)) if name.starts_with(char::is_uppercase) => {
                outline.classes.push(name);
                is_in_function = false;
            }
            Some((class, name)) => {
                outline.methods.push(Method {
                    class,
                    name,
                    is_public: true,
                    parameters: 0,
                    body: Vec::new(),
                });
                is_in_function = true;
            }
            None => outline
                .methods
                .last_mut()
                .filter(|_| is_in_function)
                .into_iter()
                .for_each(|last| last.body.push(token)),
        }
        depth += i32::from(matches!(token, "{" | "(" | "["))
            - i32::from(matches!(token, "}" | ")" | "]"));
        class = class.filter(|_| depth > 0 || token != "}");
    }
    outline
}

fn is_function(value: &[&str]) -> bool {
    match value {
        ["function", ..] | [_, "=", ">", ..] => true,
        ["(", rest @ ..] => rest
            .iter()
            .position(|&word| word == ")")
            .is_some_and(|end| rest[end + 1..].starts_with(&["=", ">"])),
        _ => false,
    }
}

fn driver(source: &PastedSource<'_>) -> DriverFiles {
    DriverFiles {
        files: embedded!("javascript": "driver.cjs"),
        arguments: source.names_to_call(),
        ..DriverFiles::default()
    }
}
