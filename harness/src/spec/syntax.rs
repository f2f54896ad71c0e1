//! The syntax tree of a spec, and the error that points into a spec's text.

use std::fmt;

use super::expression::Expression;

/// A line and a column in a spec's text. Both count from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SpecPlace {
    pub line: usize,
    pub column: usize,
}

impl SpecPlace {
    pub fn error(self, message: impl Into<String>) -> SpecError {
        SpecError { place: self, message: message.into() }
    }
}

/// A mistake in a spec. It is shown as `line:column: message`.
#[derive(Clone, Debug, PartialEq)]
pub struct SpecError {
    pub place: SpecPlace,
    pub message: String,
}

pub type SpecResult<T> = Result<T, SpecError>;

impl fmt::Display for SpecError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.place.line, self.place.column, self.message)
    }
}

/// A parsed `input.spec`.
#[derive(Debug)]
pub struct Spec {
    pub(super) statements: Vec<Statement>,
    /// Every variable in the spec. A variable's index in this list is called its slot.
    pub(super) variables: Vec<Variable>,
    /// The number of items in the spec. Their ids run from 0 to one less than this.
    pub(super) item_count: usize,
}

/// An integer with a name, such as the `n` of `n = int(1, 9)`.
#[derive(Debug)]
pub struct Variable {
    pub name: String,
    /// Whether the variable is used in a count or a length. A `Size` caps only such variables.
    pub is_count: bool,
    /// Whether the variable is the number of test cases: it is the spec's first count, and it
    /// repeats a block that declares counts of its own.
    pub counts_cases: bool,
    /// The largest value that the variable's bounds and its `total` allow.
    pub largest: i128,
}

/// One line of a spec, or one construct that holds blocks of lines.
#[derive(Debug)]
pub enum Statement {
    /// A line of items. `is_printed` is false for a `let` line.
    Line { items: Vec<SpecItem>, is_printed: bool },
    /// `repeat count { body }`
    Repeat { count: Expression, body: Vec<Statement>, place: SpecPlace },
    /// `either { … } or { … }`, with the statements of each branch.
    Either(Vec<Vec<Statement>>),
}

/// One of the comma-separated parts of a line, such as `int(1, n)`.
#[derive(Debug)]
pub struct SpecItem {
    /// The index of the item in tables that have an entry for every item.
    pub id: usize,
    pub place: SpecPlace,
    /// The slot of the variable that the item binds, if the item has a name.
    pub slot: Option<usize>,
    pub kind: ItemKind,
}

/// What an item produces, with the arguments that the spec gave it.
#[derive(Debug)]
pub enum ItemKind {
    /// `total` limits the sum of this item's values over the whole input.
    Int {
        bounds: Bounds,
        total: Option<Expression>,
    },
    /// The bounds are scaled to integers: with two digits, 1.5 is stored as 150.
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
    /// A `graph` or a `tree`. A tree is stored as a connected, acyclic graph with one edge fewer
    /// than it has vertices.
    Graph {
        vertices: Expression,
        edges: Expression,
        shape: GraphShape,
        weight: Option<Bounds>,
    },
    Array {
        count: Expression,
        element: Box<SpecItem>,
    },
}

/// The range of a number. Both ends are included.
#[derive(Clone, Debug)]
pub struct Bounds {
    pub low: Expression,
    pub high: Expression,
}

/// The options of a `graph` or a `tree`.
#[derive(Clone, Copy, Debug, Default)]
pub struct GraphShape {
    pub is_connected: bool,
    pub is_directed: bool,
    pub is_acyclic: bool,
    /// Whether an edge may join a vertex to itself.
    pub has_loops: bool,
    /// Whether the same edge may occur more than once.
    pub has_parallel_edges: bool,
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
