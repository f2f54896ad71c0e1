//! What a phrase of a statement can mean, in any language.

/// In the tables of phrases, each `#` stands for a term, which becomes an operand, and each `*`
/// for any one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
    // Where values stand.
    /// A line that is told from the others, such as "the second line".
    NewLine,
    /// Any one of some repeated lines, such as "the i-th line".
    EachLine,
    /// "The line", which may be either of those.
    Line,
    /// "n lines".
    Lines,
    /// "You are given", "the input contains", "then follow".
    Gives,
    TestCases,
    /// "The number of".
    Amount,

    // What kind of values they are.
    Number,
    Pair,
    /// Something that takes several numbers, such as a point.
    Row,
    Text,
    Character,
    Letter,
    Digit,

    // What is claimed of them.
    AtMost,
    AtLeast,
    Below,
    Above,
    Between,
    Equals,
    Positive,
    NonNegative,
    NonZero,
    NonEmpty,
    Even,
    Odd,
    Prime,
    MultipleOf,
    Divides,
    OfLength,
    SameLength,
    Distinct,
    /// "No two segments coincide", which is `Distinct` and `Row` at once.
    DistinctRows,
    Sorted,
    Ascending,
    Descending,
    Strictly,
    Permutation,
    Lower,
    Upper,
    Binary,
    Printable,
    Space,
    Brackets,
    /// The name of a character, such as "underscore".
    Sign(char),
    NoLeadingZero,
    /// "At most 4 digits after the decimal point".
    Decimals,
    /// "Appears exactly once".
    Once,
    Tree,
    SearchTree,
    Connected,
    Acyclic,
    /// Both of the next two.
    Simple,
    NoLoops,
    NoRepeatedEdges,
    /// A property that no rule keeps, such as "coprime". Unlike "not", it is one wherever it stands.
    Property,
    /// "Separated by single spaces", which is a rule only within a string.
    Separated,

    // What a claim is about, if not the values themselves.
    Length,
    Sum,
    Magnitude,
    Nodes,
    Graph,
    AtLeastOne,
    /// A word that picks out some values, or something made of them: "adjacent", "the product".
    Qualifier,

    // How the parts of a sentence relate.
    And,
    Or,
    But,
    /// The condition follows.
    If,
    /// The condition has come before.
    Implies,
    /// A word that limits the input in a way that no rule reads, such as "not" or "exists".
    Restricts,
    Guarantee,
    /// What follows says what a value means, as after "denoting".
    Explains,
    /// What follows says the same again, as after "in other words".
    Restates,
    /// What follows allows something, and so sets no rule.
    Remark,
    /// The sentence is advice on programming, such as to use 64-bit integers.
    Advice,
    /// "The i-th", which sentences have that say what a value means.
    Ordinal,
    /// The word after a count in Korean and Japanese.
    Counter,
    /// A word that adds nothing, and may stand between a count and its noun: "space-separated".
    Spacing,
    /// Any other word that adds nothing.
    Filler,
}

impl Meaning {
    /// Whether the phrase names a kind of value.
    pub(crate) fn is_noun(self) -> bool {
        matches!(self, Self::Number | Self::Pair | Self::Text) || self.is_character()
    }

    pub(crate) fn is_character(self) -> bool {
        matches!(self, Self::Character | Self::Letter | Self::Digit)
    }

    /// Whether the phrase may stand between a count and its noun, as in "n distinct integers".
    pub(crate) fn is_adjective(self) -> bool {
        use Meaning::*;
        matches!(
            self,
            Positive
                | NonNegative
                | NonZero
                | NonEmpty
                | Even
                | Odd
                | Prime
                | Distinct
                | Sorted
                | Lower
                | Upper
                | Binary
        )
    }

    pub(crate) fn is_bound(self) -> bool {
        use Meaning::*;
        matches!(self, AtMost | AtLeast | Below | Above | Between)
    }

    /// Whether the phrase is hardly ever used but to set a rule.
    pub(crate) fn is_property(self) -> bool {
        matches!(self, Self::Even | Self::Odd | Self::Prime | Self::Property)
    }

    pub(crate) fn is_order(self) -> bool {
        matches!(self, Self::Sorted | Self::Ascending | Self::Descending)
    }

    /// Whether the phrase limits the input, so that its sentence is understood only if a rule
    /// accounts for it.
    pub(crate) fn is_claim(self) -> bool {
        use Meaning::*;
        let is_about_values = matches!(
            self,
            Equals
                | MultipleOf
                | Divides
                | OfLength
                | SameLength
                | NoLeadingZero
                | Decimals
                | Once
                | AtLeastOne
        );
        let is_alphabet = matches!(self, Printable | Space | Brackets);
        self.is_bound()
            || self.is_adjective()
            || self.is_structure()
            || is_about_values
            || is_alphabet
            || matches!(self, Restricts | Property)
    }

    /// Whether the phrase is a claim on how the values of a list relate to each other.
    pub(crate) fn is_structure(self) -> bool {
        use Meaning::*;
        matches!(
            self,
            Distinct
                | DistinctRows
                | Sorted
                | Ascending
                | Descending
                | Permutation
                | Tree
                | SearchTree
                | Connected
                | Acyclic
                | Simple
                | NoLoops
                | NoRepeatedEdges
        )
    }
}
