//! A spec as it was parsed.

use std::fmt;

use super::expression::Expression;

/// Both count from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Place {
    pub line: usize,
    pub column: usize,
}

impl Place {
    pub fn error(self, message: impl Into<String>) -> SpecError {
        SpecError { place: self, message: message.into() }
    }
}

/// Shown as `line:column: message`.
#[derive(Clone, Debug, PartialEq)]
pub struct SpecError {
    pub place: Place,
    pub message: String,
}

impl fmt::Display for SpecError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.place.line, self.place.column, self.message)
    }
}

#[derive(Debug)]
pub struct Spec {
    pub(super) statements: Vec<Statement>,
    /// By slot.
    pub(super) variables: Vec<Variable>,
    /// Each item has an id below this.
    pub(super) items: usize,
}

#[derive(Debug)]
pub struct Variable {
    pub name: String,
    /// Whether it is used in a count or a length, so that a size caps it.
    pub is_count: bool,
    /// Whether it counts whole test cases, each with counts of its own.
    pub counts_cases: bool,
    /// The most that it can ever be.
    pub largest: i128,
}

#[derive(Debug)]
pub enum Statement {
    /// A `let` line is not printed.
    Line {
        items: Vec<Item>,
        is_printed: bool,
    },
    Repeat {
        count: Expression,
        body: Vec<Statement>,
        place: Place,
    },
    Either(Vec<Vec<Statement>>),
}

#[derive(Debug)]
pub struct Item {
    pub id: usize,
    pub place: Place,
    /// The variable that it binds.
    pub slot: Option<usize>,
    pub kind: Kind,
}

#[derive(Debug)]
pub enum Kind {
    Int {
        bounds: Bounds,
        total: Option<Expression>,
    },
    /// The bounds are in units of the last digit.
    Real {
        bounds: Bounds,
        digits: u32,
    },
    Choice(Vec<String>),
    Literal(String),
    Text {
        length: Expression,
        alphabet: Vec<char>,
    },
    Ints {
        count: Expression,
        bounds: Bounds,
        is_sorted: bool,
        is_distinct: bool,
    },
    Permutation(Expression),
    /// A tree is a connected graph with one edge fewer than it has vertices.
    Graph {
        vertices: Expression,
        edges: Expression,
        shape: Shape,
        weight: Option<Bounds>,
    },
    Array {
        count: Expression,
        element: Box<Item>,
    },
}

/// Both ends are included.
#[derive(Clone, Debug)]
pub struct Bounds {
    pub low: Expression,
    pub high: Expression,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Shape {
    pub is_connected: bool,
    pub is_directed: bool,
    pub is_acyclic: bool,
    pub has_loops: bool,
    pub has_repeats: bool,
}

impl Spec {
    /// The size beyond which inputs grow no further.
    pub fn largest_size(&self) -> u64 {
        let largest = self
            .variables
            .iter()
            .filter(|variable| variable.is_count)
            .map(|variable| variable.largest)
            .max();
        largest.unwrap_or(1).clamp(1, i128::from(u32::MAX)) as u64
    }
}
