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
    /// Whether the spec is only a guess at the constraints, and so vouches for no input.
    pub is_approximate: bool,
    /// Whether its items are JSON values in every style.
    pub(super) is_json: bool,
    pub(super) statements: Vec<Statement>,
    /// Every variable in the spec. A variable's index in this list is called its slot.
    pub(super) variables: Vec<Variable>,
    /// The number of items in the spec. Their ids run from 0 to one less than this.
    pub(super) item_count: usize,
}

/// An integer or a list with a name, such as the `n` of `n = int(1, 9)`. The parser also makes
/// variables with no name, for what a loop or an expression has to remember.
#[derive(Debug, Default)]
pub struct Variable {
    pub name: String,
    /// Whether the variable is used in a count or a length. A `Size` caps only such variables.
    pub is_count: bool,
    /// Whether the variable is the number of test cases: it is the spec's first count, and it
    /// repeats a block that declares counts of its own.
    pub counts_cases: bool,
    /// The largest value that the variable's bounds and its `total` allow.
    pub largest: i128,
    /// What the spec asks about the variable's values, each with the slot that holds the answer.
    pub aggregates: Vec<(Aggregate, usize)>,
}

/// A number that sums up a list, or the values that a variable has had in the rounds of its loop.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aggregate {
    Sum,
    Min,
    Max,
    Last,
    /// How often this value occurs. In text, a value is an index into the alphabet.
    Count(i128),
}

/// One line of a spec, or one construct that holds blocks of lines.
#[derive(Debug)]
pub enum Statement {
    /// A line of items. No item of a `let` line is printed.
    Line(ItemGroup),
    Blank,
    /// A condition on the whole block that it stands in.
    Where(SpecCondition),
    Repeat {
        rounds: Rounds,
        body: Vec<Statement>,
        end: Option<RepeatEnd>,
    },
    /// `either { … } or { … }`, with the statements of each branch.
    Either(Vec<Vec<Statement>>),
    /// `if condition { … } else { … }`. The second block may be empty.
    If(SpecCondition, [Vec<Statement>; 2]),
}

#[derive(Debug)]
pub struct SpecCondition {
    pub holds: Expression,
    pub place: SpecPlace,
}

/// What follows the last round of a `repeat … until`.
#[derive(Debug)]
pub enum RepeatEnd {
    Sentinel(String),
    EndOfInput,
}

/// The loop of a `repeat`, an `array` or a `list`.
#[derive(Debug)]
pub struct Rounds {
    pub count: Expression,
    pub place: SpecPlace,
    /// The slot that holds the number of the round, from 1.
    pub index: usize,
    /// The slots of the variables that every round binds.
    pub declared: Vec<usize>,
    /// What must differ between any two rounds.
    pub keys: Vec<RoundKey>,
}

#[derive(Debug)]
pub enum RoundKey {
    Everything,
    Values(Vec<Expression>),
}

/// The items of a line, of a tuple or of one element of a list, and the condition on them.
#[derive(Debug)]
pub struct ItemGroup {
    pub items: Vec<SpecItem>,
    pub condition: Option<SpecCondition>,
}

/// One of the comma-separated parts of a line, such as `int(1, n)`.
#[derive(Debug)]
pub struct SpecItem {
    /// The index of the item in tables that have an entry for every item.
    pub id: usize,
    pub place: SpecPlace,
    /// The slot of the variable that the item binds, if the item has a name.
    pub slot: Option<usize>,
    /// False for a `let`, and for an `int` that stands in the place of a count.
    pub is_printed: bool,
    pub kind: ItemKind,
}

impl SpecItem {
    pub fn is_named_integer(&self) -> bool {
        match &self.kind {
            ItemKind::Union(alternatives) => alternatives.iter().all(Self::is_named_integer),
            kind => self.slot.is_some() && matches!(kind, ItemKind::Int(_) | ItemKind::Computed(_)),
        }
    }
}

/// What an item produces, with the arguments that the spec gave it.
#[derive(Debug)]
pub enum ItemKind {
    Int(IntItem),
    /// An expression, whose value is printed.
    Computed(Expression),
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
        shape: ListShape,
    },
    /// `first` is the smallest of its numbers.
    Permutation {
        count: Expression,
        first: i128,
        has_lines: bool,
    },
    /// A `graph` or a `tree`. A tree is stored as a connected, acyclic graph with one edge fewer
    /// than it has vertices.
    Graph {
        vertices: Expression,
        edges: Expression,
        shape: GraphShape,
        weight: Option<Bounds>,
    },
    Parents {
        vertices: Expression,
        shape: ParentsShape,
    },
    Grid(GridItem),
    /// A sorted shape makes it a search tree.
    BinaryTree {
        nodes: Expression,
        bounds: Bounds,
        shape: ListShape,
    },
    List {
        rounds: Rounds,
        element: ItemGroup,
        form: ListForm,
    },
    /// `[a, b]`, a JSON array of unlike items.
    Tuple(ItemGroup),
    Join(ItemGroup),
    /// `a or b`
    Union(Vec<SpecItem>),
}

impl ItemKind {
    /// Whether the item takes whole lines in plain text.
    pub fn has_own_lines(&self) -> bool {
        match self {
            Self::Graph { .. } | Self::Grid(_) => true,
            Self::Ints { shape, .. } => shape.has_lines,
            Self::Permutation { has_lines, .. } => *has_lines,
            Self::Parents { shape, .. } => shape.has_lines,
            Self::List { form, .. } => *form == ListForm::Lines,
            _ => false,
        }
    }

    /// Whether the item is JSON even in plain text.
    pub fn is_always_json(&self) -> bool {
        matches!(
            self,
            Self::List { form: ListForm::Array, .. } | Self::Tuple(_) | Self::BinaryTree { .. }
        )
    }
}

#[derive(Debug)]
pub struct IntItem {
    pub bounds: Bounds,
    /// Limits the sum of this item's values over the whole input.
    pub total: Option<Expression>,
    /// The values are this far apart, starting at the lower bound.
    pub step: Option<Expression>,
    /// The number is padded with zeros to this many characters.
    pub width: usize,
    /// This many of the number's last digits are written after a decimal point.
    pub decimals: u32,
    pub drift: Option<Drift>,
}

/// The way in which a number moves from round to round, if one of its bounds uses `previous`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Drift {
    Up,
    Down,
}

/// The options of `ints`.
#[derive(Clone, Copy, Debug, Default)]
pub struct ListShape {
    pub is_sorted: bool,
    pub is_descending: bool,
    pub is_distinct: bool,
    pub has_lines: bool,
}

impl ListShape {
    /// Puts numbers in the order that the shape demands, if it demands one.
    pub fn sort(self, numbers: &mut [i128]) {
        if self.is_descending {
            numbers.sort_unstable_by(|a, b| b.cmp(a));
        } else if self.is_sorted {
            numbers.sort_unstable();
        }
    }
}

/// How the elements of a list are set apart.
#[derive(Debug, PartialEq)]
pub enum ListForm {
    Array,
    Spaces,
    Lines,
    Separator(String),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct ParentsShape {
    /// Whether every parent is smaller than its child.
    pub is_ordered: bool,
    /// What is printed as the parent of the root. With `None`, the root is left out.
    pub root_mark: Option<i128>,
    /// Whether the root may be any vertex, and not only the first.
    pub is_root_anywhere: bool,
    pub counts_from_zero: bool,
    pub has_lines: bool,
}

/// A cell holds a number, or the index of a character in the alphabet.
#[derive(Debug)]
pub struct GridItem {
    pub rows: Expression,
    pub columns: Expression,
    /// Empty in a grid of numbers. It ends with the characters that only the options name.
    pub alphabet: Vec<char>,
    /// The range of the cells that no option decides.
    pub bounds: Bounds,
    /// Values that occur a given number of times.
    pub counted: Vec<(i128, Expression)>,
    pub border: Option<i128>,
    pub diagonal: Option<i128>,
    pub is_symmetric: bool,
    pub is_distinct: bool,
    pub is_spaced: bool,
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
    /// Whether the smaller end of each edge comes first.
    pub is_ordered: bool,
    pub counts_from_zero: bool,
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
