//! The syntax tree of a spec. A spec is a list of statements, a statement that is a line holds
//! items, and an item's bounds and counts are expressions.

use crate::error::SpecPlace;
use crate::expression::{Expression, Slot};

/// A parsed `input.spec`.
#[derive(Debug)]
pub struct Spec {
    /// Whether the spec is only a guess at the constraints, so that an input that it accepts may
    /// still be illegal.
    pub is_approximate: bool,
    /// Whether the spec begins with `json`, which makes its items JSON values in every style.
    pub(crate) is_json: bool,
    pub(crate) statements: Vec<Statement>,
    /// Every variable in the spec. A variable's index in this list is called its slot.
    pub(crate) variables: Vec<Variable>,
    /// The number of items in the spec. Their ids run from 0 to one less than this.
    pub(crate) item_count: usize,
}

/// An integer or a list with a name, such as the `n` of `n = int(1, 9)`. The parser also makes
/// variables with no name, for what a loop or an expression has to remember.
#[derive(Debug, Default)]
pub(crate) struct Variable {
    pub(crate) name: String,
    /// Whether the variable is used in a count or a length. A `Size` caps only such variables.
    pub(crate) is_count: bool,
    /// Whether the variable is the number of test cases: it is the spec's first count, and it
    /// repeats a block that declares counts of its own.
    pub(crate) counts_cases: bool,
    /// The largest value that the variable's bounds and its `total` allow.
    pub(crate) largest: i128,
    /// What the spec asks about the variable's values, such as `sum(x)`.
    pub(crate) aggregates: Vec<AggregateUse>,
}

/// One use of an aggregate in the spec, with the unnamed variable that holds its result.
#[derive(Debug)]
pub(crate) struct AggregateUse {
    pub(crate) aggregate: Aggregate,
    pub(crate) result: Slot,
}

/// A number that sums up a list, or the values that a variable has had in the rounds of its loop.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Aggregate {
    Sum,
    Min,
    Max,
    /// The latest value, which `previous` reads.
    Last,
    /// How often this value occurs. In text, a value is an index into the alphabet.
    Count(i128),
}

/// One line of a spec, or one construct that holds blocks of lines.
#[derive(Debug)]
pub(crate) enum Statement {
    /// A line of items. No item of a `let` line is printed.
    Line(ItemGroup),
    Blank,
    /// A condition on the whole block that it stands in.
    Where(Condition),
    Repeat(Repeat),
    /// `either { … } or { … }`, with the statements of each branch.
    Either(Vec<Vec<Statement>>),
    /// `if condition { … } else { … }`.
    If {
        condition: Condition,
        /// The blocks at [`THEN_BRANCH`] and [`ELSE_BRANCH`]. The second may be empty.
        branches: [Vec<Statement>; 2],
    },
}

/// The index of the block that an `if` takes when its condition holds.
pub(crate) const THEN_BRANCH: usize = 0;
/// The index of the block that an `if` takes when its condition does not hold.
pub(crate) const ELSE_BRANCH: usize = 1;

/// What follows `where` or `if`.
#[derive(Debug)]
pub(crate) struct Condition {
    pub(crate) expression: Expression,
    pub(crate) place: SpecPlace,
}

/// `repeat n { … }`
#[derive(Debug)]
pub(crate) struct Repeat {
    pub(crate) rounds: Rounds,
    pub(crate) body: Vec<Statement>,
    pub(crate) until: Option<Until>,
}

impl Repeat {
    /// The line that follows the last round, if the loop has one.
    pub(crate) fn sentinel(&self) -> Option<&str> {
        match &self.until {
            Some(Until::Sentinel(line)) => Some(line),
            Some(Until::EndOfInput) | None => None,
        }
    }
}

/// What follows the last round of a `repeat … until`.
#[derive(Debug)]
pub(crate) enum Until {
    /// A line with this text, as in `until "0 0"`.
    Sentinel(String),
    EndOfInput,
}

/// The loop of a `repeat`, an `array` or a `list`. Each pass through it is called a round.
#[derive(Debug)]
pub(crate) struct Rounds {
    pub(crate) count: Expression,
    pub(crate) place: SpecPlace,
    /// The variable that holds the number of the current round, from 1.
    pub(crate) counter: Slot,
    /// The variables that every round binds.
    pub(crate) declared: Vec<Slot>,
    /// What must differ between any two rounds, with one key for each `distinct`.
    pub(crate) distinct_keys: Vec<DistinctKey>,
}

/// What one `distinct` compares between the rounds of a loop.
#[derive(Debug)]
pub(crate) enum DistinctKey {
    WholeRound,
    /// `distinct(x, y)`: these values, taken together.
    Values(Vec<Expression>),
}

/// The items of a line, of a tuple, of a `join` or of one element of a list, and the condition on
/// them.
#[derive(Debug)]
pub(crate) struct ItemGroup {
    pub(crate) items: Vec<Item>,
    pub(crate) condition: Option<Condition>,
}

/// One of the comma-separated parts of a line, such as `int(1, n)`.
#[derive(Debug)]
pub(crate) struct Item {
    /// The index of the item in tables that have an entry for every item.
    pub(crate) id: usize,
    pub(crate) place: SpecPlace,
    /// The variable that the item binds, if it binds one.
    pub(crate) slot: Option<Slot>,
    /// False for a `let`, and for an `int` that stands in the place of a count. Such an item is
    /// called hidden.
    pub(crate) is_printed: bool,
    pub(crate) kind: ItemKind,
}

impl Item {
    pub(crate) fn is_named_integer(&self) -> bool {
        match &self.kind {
            ItemKind::Union(alternatives) => alternatives.iter().all(Self::is_named_integer),
            ItemKind::Int(_) | ItemKind::Computed(_) => self.slot.is_some(),
            _ => false,
        }
    }
}

/// What an item produces, with the arguments that the spec gave it.
#[derive(Debug)]
pub(crate) enum ItemKind {
    Int(IntItem),
    /// An expression, whose value is printed.
    Computed(Expression),
    Real(RealItem),
    /// One of these words.
    Choice(Vec<String>),
    /// Exactly this text.
    Literal(String),
    Text(TextItem),
    Ints(IntsItem),
    Permutation(PermutationItem),
    Graph(GraphItem),
    Parents(ParentsItem),
    Grid(GridItem),
    /// The values of a `binary_tree`, from left to right. Those of a search tree are ascending.
    BinaryTree(IntsItem),
    List(ListItem),
    /// `[a, b]`, a JSON array of unlike items.
    Tuple(ItemGroup),
    /// `join(a, b)`, items with no space between them.
    Join(ItemGroup),
    /// `a or b`, one of these items.
    Union(Vec<Item>),
}

impl ItemKind {
    /// Whether the item takes whole lines in plain text.
    pub(crate) fn has_own_lines(&self) -> bool {
        match self {
            Self::Graph(_) | Self::Grid(_) => true,
            Self::Ints(ints) => ints.has_lines,
            Self::Permutation(permutation) => permutation.has_lines,
            Self::Parents(parents) => parents.has_lines,
            Self::List(list) => list.form == ListForm::Lines,
            _ => false,
        }
    }

    /// Whether the item is JSON even in plain text.
    pub(crate) fn is_always_json(&self) -> bool {
        match self {
            Self::Tuple(_) | Self::BinaryTree(_) => true,
            Self::List(list) => list.form == ListForm::Array,
            _ => false,
        }
    }
}

/// The range of a number. Both ends are included.
#[derive(Debug)]
pub(crate) struct Bounds {
    pub(crate) low: Expression,
    pub(crate) high: Expression,
}

/// `int(low, high)`
#[derive(Debug)]
pub(crate) struct IntItem {
    pub(crate) bounds: Bounds,
    /// Limits the sum of this item's values over the whole input.
    pub(crate) total: Option<Expression>,
    /// The values are this far apart, starting at the lower bound.
    pub(crate) step: Option<Expression>,
    pub(crate) format: NumberFormat,
    pub(crate) drift: Option<Drift>,
}

/// How an integer is written. At most one of the two fields is above zero.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NumberFormat {
    /// The number is padded with zeros to this many characters.
    pub(crate) width: usize,
    /// This many of the number's last digits are written after a decimal point.
    pub(crate) decimals: u32,
}

impl NumberFormat {
    /// No padding and no decimal point.
    pub(crate) const INTEGER: Self = Self { width: 0, decimals: 0 };
}

/// The way in which a number moves from round to round, if one of its bounds uses `previous`.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Drift {
    Up,
    Down,
}

/// `real(low, high, digits)`
#[derive(Debug)]
pub(crate) struct RealItem {
    /// The bounds are scaled to integers: with two decimals, 1.5 is stored as 150.
    pub(crate) bounds: Bounds,
    pub(crate) format: NumberFormat,
}

/// `string(length, alphabet)`
#[derive(Debug)]
pub(crate) struct TextItem {
    pub(crate) length: Expression,
    pub(crate) alphabet: Vec<char>,
}

/// `ints(count, low, high)`
#[derive(Debug)]
pub(crate) struct IntsItem {
    pub(crate) count: Expression,
    pub(crate) bounds: Bounds,
    pub(crate) rules: ListRules,
    /// Whether each number has a line of its own.
    pub(crate) has_lines: bool,
}

/// What the numbers of a list must obey beside their bounds.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ListRules {
    pub(crate) order: Order,
    pub(crate) is_distinct: bool,
}

/// The order of a list of numbers. Equal neighbours fit every order.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Order {
    #[default]
    Any,
    Ascending,
    Descending,
}

impl Order {
    pub(crate) fn sort(self, numbers: &mut [i128]) {
        match self {
            Self::Any => {}
            Self::Ascending => numbers.sort_unstable(),
            Self::Descending => numbers.sort_unstable_by(|a, b| b.cmp(a)),
        }
    }

    /// Whether `later` may follow `earlier` in a list.
    pub(crate) fn allows(self, earlier: i128, later: i128) -> bool {
        match self {
            Self::Any => true,
            Self::Ascending => earlier <= later,
            Self::Descending => earlier >= later,
        }
    }
}

/// `permutation(count)`
#[derive(Debug)]
pub(crate) struct PermutationItem {
    pub(crate) count: Expression,
    /// The smallest of its numbers, which is 0 or 1.
    pub(crate) smallest: i128,
    /// Whether each number has a line of its own.
    pub(crate) has_lines: bool,
}

/// `list(count, item)` or `array(count, item)`
#[derive(Debug)]
pub(crate) struct ListItem {
    pub(crate) rounds: Rounds,
    /// The one printed item of an element, after any hidden counts that it needs.
    pub(crate) element: ItemGroup,
    pub(crate) form: ListForm,
}

/// How the elements of a list are set apart.
#[derive(Debug, PartialEq)]
pub(crate) enum ListForm {
    Array,
    Spaces,
    Lines,
    Separator(String),
}

/// `graph(vertices, edges)` or `tree(vertices)`. A tree is stored as a connected, acyclic graph
/// with one edge fewer than it has vertices.
#[derive(Debug)]
pub(crate) struct GraphItem {
    pub(crate) vertices: Expression,
    pub(crate) edges: Expression,
    pub(crate) shape: GraphShape,
    pub(crate) numbering: Numbering,
    pub(crate) weight: Option<Bounds>,
}

/// The options of a `graph` or a `tree` that say which edges it may have.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct GraphShape {
    pub(crate) is_connected: bool,
    pub(crate) is_directed: bool,
    pub(crate) is_acyclic: bool,
    /// Whether an edge may join a vertex to itself.
    pub(crate) has_loops: bool,
    /// Whether the same edge may occur more than once.
    pub(crate) has_parallel_edges: bool,
    /// Whether the smaller end of each edge comes first.
    pub(crate) is_ordered: bool,
}

/// How the vertices are labelled in an input's text. Inside this crate they always count from 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Numbering {
    FromZero,
    FromOne,
}

impl Numbering {
    /// The number that stands for a vertex in the text.
    pub(crate) fn label_of(self, vertex: i128) -> i128 {
        match self {
            Self::FromZero => vertex - 1,
            Self::FromOne => vertex,
        }
    }

    /// The vertex that a number in the text stands for.
    pub(crate) fn vertex_of(self, label: i128) -> i128 {
        match self {
            Self::FromZero => label + 1,
            Self::FromOne => label,
        }
    }
}

/// `parents(vertices)`, a tree that is written as the parent of each vertex.
#[derive(Debug)]
pub(crate) struct ParentsItem {
    pub(crate) vertices: Expression,
    /// Whether every parent is smaller than its child.
    pub(crate) is_ordered: bool,
    /// What is printed as the parent of the root. With `None`, the root is left out.
    pub(crate) root_mark: Option<i128>,
    /// Whether the root may be any vertex, and not only the first.
    pub(crate) is_root_anywhere: bool,
    pub(crate) numbering: Numbering,
    /// Whether each parent has a line of its own.
    pub(crate) has_lines: bool,
}

/// `grid(rows, columns, …)`. A cell holds a number, or the index of a character in the alphabet.
#[derive(Debug)]
pub(crate) struct GridItem {
    pub(crate) rows: Expression,
    pub(crate) columns: Expression,
    /// Empty in a grid of numbers. It ends with the characters that only the options name.
    pub(crate) alphabet: Vec<char>,
    /// The range of the cells that no option decides.
    pub(crate) bounds: Bounds,
    pub(crate) counted: Vec<CountedValue>,
    /// The value of every cell on the border.
    pub(crate) border: Option<i128>,
    /// The value of every cell on the main diagonal.
    pub(crate) diagonal: Option<i128>,
    pub(crate) is_symmetric: bool,
    pub(crate) is_distinct: bool,
    /// Whether the characters of a row have spaces between them.
    pub(crate) is_spaced: bool,
}

/// `exactly("S", 1)`: a value that occurs a given number of times in a grid.
#[derive(Debug)]
pub(crate) struct CountedValue {
    pub(crate) value: i128,
    pub(crate) count: Expression,
}
