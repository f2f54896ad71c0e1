//! Tells whether a script does anything when it is run. It has no `main` to go by.
//!
//! A library may well have code at its top level, such as a loop that fills a table. What makes a
//! program is that this code writes something, itself or through the script's own definitions.

use std::collections::HashMap;

use super::tree::Node;
use super::{Outline, Start, phrase};
use crate::function::SOLUTION_CLASS;

/// A script's top level, sorted into what runs at once and what only defines a name.
#[derive(Default)]
pub struct TopLevel<'a> {
    /// The tokens of all the statements that run.
    statements: Vec<&'a str>,
    /// The tokens of each function and class, by its name.
    definitions: HashMap<&'a str, Vec<&'a str>>,
}

impl<'a> TopLevel<'a> {
    pub fn add_statement(&mut self, outline: &Outline<'a>, statement: Node<'_>) {
        self.statements.extend(outline.tokens_in(statement.byte_range()));
    }

    pub fn add_definition(&mut self, outline: &Outline<'a>, name: &'a str, definition: Node<'_>) {
        let tokens = outline.tokens_in(definition.byte_range());
        self.definitions.entry(name).or_default().extend(tokens);
    }

    /// What happens when the script is run.
    pub fn start(mut self, outline: &Outline<'_>) -> Start {
        // Whatever is handed the `Solution` class, such as a runner from a library, will call it.
        if self.statements.contains(&SOLUTION_CLASS) {
            return Start::EntryPoint;
        }
        let has_statements = !self.statements.is_empty();
        let mut reached = vec![self.statements];
        while let Some(tokens) = reached.pop() {
            if phrase::has_any(outline.grammar.entry_points, &tokens) {
                return Start::EntryPoint;
            }
            reached.extend(tokens.iter().filter_map(|name| self.definitions.remove(name)));
        }
        if has_statements || outline.has_errors { Start::Unknown } else { Start::Nothing }
    }
}
