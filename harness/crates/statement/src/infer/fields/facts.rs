//! What the constraints say, or a guess supposes, about one field of an input.

use std::collections::BTreeSet;
use std::fmt;

use crate::infer::formula::{FieldId, Formula};

/// What is known of a field. For a number, the bounds, `exact` and `total` are about its value. For
/// a list or a string, they are about its length.
#[derive(Clone, Debug, Default)]
pub(crate) struct Facts {
    /// Inclusive lower bounds, all of which hold.
    pub(crate) lower_bounds: Vec<Formula>,
    /// Inclusive upper bounds, all of which hold.
    pub(crate) upper_bounds: Vec<Formula>,
    /// A lower bound that only follows from a chain, as the 1 of `1 <= l <= r <= n` does for `r`.
    /// It is used only if `lower_bounds` stays empty.
    pub(crate) implied_lower_bound: Option<Formula>,
    /// The same for an upper bound, such as that `n` for `l`. It is used only if `upper_bounds`
    /// stays empty.
    pub(crate) implied_upper_bound: Option<Formula>,
    /// The exact value or length, which makes the bounds needless.
    pub(crate) exact: Option<Formula>,
    /// An upper bound on the sum over the whole input.
    pub(crate) total: Option<Formula>,
    /// For a decimal: whether it lies strictly between its bounds.
    pub(crate) excludes_its_bounds: bool,
    /// The distance between the values that the field may have, from its lower bound on.
    pub(crate) step: Option<i128>,
    /// The only values that the field may have. If this is empty, it may have any.
    pub(crate) choices: Vec<String>,
    /// The characters that a string may have. If this is empty, they are not known yet.
    pub(crate) alphabet: BTreeSet<char>,
    /// For words that share a form, such as `12:30`: the spec's item that makes such a word, as it is written.
    pub(crate) word_pattern: Option<String>,
    /// Whether no character occurs twice in one string.
    pub(crate) has_distinct_letters: bool,
    pub(crate) has_no_leading_zero: bool,
    /// Whether the field's values within one list all differ.
    pub(crate) is_distinct: bool,
    /// How the field's values within one list are sorted.
    pub(crate) order: Option<Sorting>,
    /// For a list: columns whose values, taken together, differ from row to row.
    pub(crate) distinct_columns: Vec<FieldId>,
    /// For a list: what its numbers form together.
    pub(crate) structure: Option<Structure>,
    /// For a list of equally long rows: options of `grid`, as a spec writes them.
    pub(crate) grid_options: Vec<String>,
}

impl Facts {
    pub(crate) fn add_grid_option(&mut self, option: String) {
        if !self.grid_options.contains(&option) {
            self.grid_options.push(option);
        }
    }

    /// Whether an exact formula, a pattern or a list of choices decides the value or the length, so
    /// that the spec does not draw it from a range.
    pub(crate) fn leave_no_range(&self) -> bool {
        self.exact.is_some() || self.word_pattern.is_some() || !self.choices.is_empty()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Sorting {
    Ascending,
    Descending,
}

/// What the numbers of a list form together. `vertices` is the number of vertices.
#[derive(Clone, Debug)]
pub(crate) enum Structure {
    Permutation {
        counts_from_zero: bool,
    },
    /// A tree, given as the parent of each vertex.
    Parents {
        vertices: Formula,
        options: ParentsOptions,
    },
    /// A tree or a graph, given as its edges.
    Graph {
        vertices: Formula,
        is_tree: bool,
        options: GraphOptions,
    },
}

/// The options of a spec's `parents`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ParentsOptions {
    /// Whether each parent has a smaller number than its child.
    pub(crate) is_ordered: bool,
    /// What stands in place of the root's parent. With `None`, the root is left out of the list.
    pub(crate) root_mark: Option<i128>,
    /// Whether the root may be another vertex than the first.
    pub(crate) is_rooted_anywhere: bool,
    pub(crate) counts_from_zero: bool,
}

/// The options of a spec's `graph` or `tree`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GraphOptions {
    /// A tree is connected and acyclic anyway, so it has neither option.
    pub(crate) is_connected: bool,
    pub(crate) is_acyclic: bool,
    pub(crate) is_directed: bool,
    pub(crate) has_loops: bool,
    pub(crate) has_repeated_edges: bool,
    /// Whether each edge names its smaller end first.
    pub(crate) is_ordered: bool,
    pub(crate) counts_from_zero: bool,
}

/// The smallest and the largest of a field's values or lengths in the inputs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SeenRange {
    pub(crate) least: i128,
    pub(crate) most: i128,
}

impl SeenRange {
    /// Whether only one value or length was seen.
    pub(crate) fn is_single(self) -> bool {
        self.least == self.most
    }
}

impl fmt::Display for SeenRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_single() {
            write!(f, "{}", self.least)
        } else {
            write!(f, "{} to {}", self.least, self.most)
        }
    }
}

/// Something that was guessed about a field, which the spec lists in a comment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Guess {
    /// One or both bounds of a number or a length were guessed from what was seen.
    Range { seen: SeenRange, is_low_guessed: bool, is_high_guessed: bool },
    /// The characters of a string, which may then be put together in ways that are illegal.
    Alphabet,
    /// What kind of thing the field is, such as a time of day. Any input may be illegal for it.
    Form(&'static str),
    /// Something that held in all samples, and is taken for a rule. It only leaves inputs out.
    Pattern(&'static str),
}
