//! Reads the constraints of a statement, and applies them to the fields that they are about.

mod lex;
mod matching;
mod names;
mod phrases;
mod records;
mod relations;
mod section;
mod signature;
mod subscripts;
mod terms;
mod vocabulary;

use super::StatementText;
use super::fields::Fields;
use lex::{Lexeme, lex};

/// Each line is tried on all inputs, so only this many are read.
const MOST_LINES: usize = 60;

#[derive(Default)]
pub struct Constraints {
    lines: Vec<ConstraintLine>,
    /// The text that introduces the input's names, which the constraints may rely on.
    prose: Vec<Lexeme>,
}

struct ConstraintLine {
    text: String,
    lexemes: Vec<Lexeme>,
}

impl Constraints {
    pub fn find(statement: &StatementText) -> Self {
        let parts = section::split(&statement.statement);
        // A statement that was copied from a page has lost its superscripts.
        let has_flat_powers = statement.statement.superscripts != crate::Superscripts::Kept;
        let line = |text: String| ConstraintLine {
            lexemes: subscripts::rewrite(lex(&text, has_flat_powers)),
            text,
        };
        let lines = parts.constraint_lines.into_iter().map(line).collect();
        let prose_has_flat_powers = false;
        Self { lines, prose: lex(&parts.prose, prose_has_flat_powers) }
    }

    pub fn lines(&self) -> Vec<String> {
        self.lines.iter().map(|line| line.text.clone()).collect()
    }

    /// The names that have an index or a length, in the order in which they first do.
    pub fn list_names(&self) -> Vec<&str> {
        let mut names = Vec::new();
        for pair in self.lines.iter().flat_map(|line| line.lexemes.array_windows()) {
            if let [Lexeme::Word(name), Lexeme::Symbol("[" | ".")] = pair
                && !names.contains(&name.as_str())
            {
                names.push(name);
            }
        }
        names
    }

    /// How many unlike values the arrays at a place such as `edges[i]` hold, if they are records.
    /// `seen` is their common length in the examples.
    pub fn record_width(&self, place: &str, seen: Option<usize>) -> Option<usize> {
        let all = self.lines.iter().map(|line| &line.lexemes[..]).chain([&self.prose[..]]);
        match records::record_width(all, place, seen) {
            None if self.lines.is_empty() && place.ends_with(']') => {
                seen.filter(|width| (2..=3).contains(width))
            }
            width => width,
        }
    }

    /// Applies each line after which `fits` still holds, and returns the others too.
    pub fn apply(&self, fields: &Fields, fits: &dyn Fn(&Fields) -> bool) -> (Fields, Vec<String>) {
        let lines = &self.lines[..self.lines.len().min(MOST_LINES)];
        let mut fields = fields.clone();
        let lexemes: Vec<&[Lexeme]> = lines.iter().map(|line| &line.lexemes[..]).collect();
        let name_fields = if fields.is_json { signature::names } else { matching::names };
        let mut names = name_fields(&mut fields, &lexemes, &self.prose);
        // Equations introduce names, and phrases such as "a valid tree" build on the bounds. A line
        // that fails may still depend on a later one, so it gets a second try.
        let mut left: Vec<usize> = (0..lines.len()).collect();
        left.sort_by_key(|&index| {
            (
                relations::chains(lexemes[index]).is_none(),
                !lexemes[index].contains(&Lexeme::Symbol("==")),
            )
        });
        for _ in 0..2 {
            left.retain(|&index| {
                let (mut new_fields, mut new_names) = (fields.clone(), names.clone());
                let mut parts = lexemes[index].split(|lexeme| *lexeme == Lexeme::Symbol(";"));
                let is_understood = parts.all(|part| {
                    relations::apply(part, &mut new_fields, &mut new_names)
                        .or_else(|| phrases::apply(part, &mut new_fields, &mut new_names))
                        .is_some()
                }) && fits(&new_fields);
                if is_understood {
                    (fields, names) = (new_fields, new_names);
                }
                !is_understood
            });
        }
        left.sort_unstable();
        left.extend(lines.len()..self.lines.len());
        (fields, left.into_iter().map(|index| self.lines[index].text.clone()).collect())
    }
}
