//! Follows the `#if`s of a source, to tell whether the judge's compiler reads a line.
//!
//! Each answer here is an `Option<bool>`, which is `None` where it depends on the judge's compiler.

use std::collections::HashMap;

use super::condition::evaluate;
use crate::outline::spelling::words_in;

/// One `#if`, as far as it has been read.
#[derive(Clone, Copy)]
struct OpenIf {
    /// Whether the current branch is taken.
    is_taken: Option<bool>,
    /// Whether the current branch or an earlier one is taken.
    has_been_taken: Option<bool>,
}

/// The state of the judge's preprocessor at some line, as far as it can be known.
pub struct Branches {
    /// The `#if`s around the line, outermost first.
    open: Vec<OpenIf>,
    /// Whether `LOCAL` and `ONLINE_JUDGE` are defined. Nothing is known of any other macro.
    macros: HashMap<&'static str, Option<bool>>,
}

impl Branches {
    /// The state before the first line: a judge defines `ONLINE_JUDGE`, and not `LOCAL`.
    pub fn on_a_judge() -> Self {
        let macros = HashMap::from([("LOCAL", Some(false)), ("ONLINE_JUDGE", Some(true))]);
        Self { open: Vec::new(), macros }
    }

    /// Whether the judge's compiler reads the current line.
    pub fn is_reached(&self) -> Option<bool> {
        if self.open.iter().any(|open| open.is_taken == Some(false)) {
            Some(false)
        } else if self.open.iter().all(|open| open.is_taken == Some(true)) {
            Some(true)
        } else {
            None
        }
    }

    /// Whether the condition of a directive such as `#ifdef LOCAL` or `#else` holds at the current line.
    pub fn holds(&self, keyword: &str, condition: &str) -> Option<bool> {
        let is_defined = |name: &str| *self.macros.get(name)?;
        match keyword {
            "else" => Some(true),
            "ifdef" | "elifdef" => is_defined(words_in(condition).next()?),
            "ifndef" | "elifndef" => Some(!is_defined(words_in(condition).next()?)?),
            _ => evaluate(condition, &is_defined),
        }
    }

    /// Enters the branch that such a directive begins, given whether its condition holds.
    pub fn begin_branch(&mut self, keyword: &str, holds: Option<bool>) {
        if keyword.starts_with("if") {
            self.begin_if(holds);
        } else {
            self.begin_alternative(holds);
        }
    }

    /// How many `#if`s are open.
    pub fn depth(&self) -> usize {
        self.open.len()
    }

    /// Enters an `#if`, `#ifdef` or `#ifndef`, given whether its condition holds.
    fn begin_if(&mut self, holds: Option<bool>) {
        self.open.push(OpenIf { is_taken: holds, has_been_taken: holds });
    }

    /// Goes on to an `#elif` or an `#else`, given whether its own condition holds.
    fn begin_alternative(&mut self, holds: Option<bool>) {
        let Some(earlier) = self.open.pop() else {
            self.begin_if(holds);
            return;
        };
        self.open.push(match earlier.has_been_taken {
            Some(true) => OpenIf { is_taken: Some(false), has_been_taken: Some(true) },
            Some(false) => OpenIf { is_taken: holds, has_been_taken: holds },
            // Either this branch or an earlier one is taken, but it is not known which.
            None if holds == Some(true) => OpenIf { is_taken: None, has_been_taken: Some(true) },
            None => OpenIf { is_taken: holds, has_been_taken: None },
        });
    }

    /// Leaves the innermost `#if`, unless only `depth` of them are open.
    pub fn end_if_above(&mut self, depth: usize) {
        if self.open.len() > depth {
            self.open.pop();
        }
    }

    /// Leaves every `#if` but the outermost `depth`.
    pub fn end_all_above(&mut self, depth: usize) {
        self.open.truncate(depth);
    }

    /// Takes note of a `#define` or an `#undef` at the current line, if it is about `LOCAL` or
    /// `ONLINE_JUDGE`.
    pub fn set_defined(&mut self, name: &str, is_defined: bool) {
        let new_state = match self.is_reached() {
            Some(false) => return,
            Some(true) => Some(is_defined),
            None => None,
        };
        if let Some(state) = self.macros.get_mut(name) {
            *state = new_state;
        }
    }
}
