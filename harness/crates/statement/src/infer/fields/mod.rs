//! The structure of an input as a tree of fields, each with all that was seen in its place and all
//! that is known or guessed about it.
//!
//! A field is a place in the format, and an *occurrence* is one value in that place. For the two
//! inputs `2 / 7 9` and `1 / 4`, the tree is:
//!
//! ```text
//! field          numbers    owners
//! Block          [0, 0]                the root occurs once in each input
//!   Integer      [2, 1]
//!   List         [2, 1]                its lengths
//!     Integer    [7, 9, 4]  [0, 0, 1]  7 and 9 are in the first list, and 4 in the second
//! ```

mod facts;

use std::ops::{Index, IndexMut, Range};
use std::sync::Arc;

use super::formula::{FieldId, Formula};
use super::numerals::{Decimal, decimal, integer};
pub(crate) use facts::{Facts, GraphOptions, Guess, ParentsOptions, SeenRange, Sorting, Structure};

/// The field that stands for a whole input. It is its own parent.
pub(crate) const ROOT: FieldId = 0;

/// The tree of fields, which is indexed by their ids.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fields {
    all: Vec<Field>,
    /// What must hold besides the bounds of each field.
    pub(crate) conditions: Vec<Formula>,
    /// What must hold of a whole test case, such as a bound on a sum.
    pub(crate) summary_conditions: Vec<Formula>,
    /// Whether an input is one JSON value a line, and not plain words.
    pub(crate) is_json: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Field {
    pub(crate) kind: FieldKind,
    pub(crate) parent: FieldId,
    pub(crate) children: Vec<FieldId>,
    /// For each occurrence, the index of the parent's occurrence that holds it. Only a list's
    /// element and a branch of a tagged line have these. Any other field occurs once in each
    /// occurrence of its parent.
    pub(crate) owners: Option<Arc<[usize]>>,
    /// For each occurrence, its value if it is a number, and its length if it is a list or a
    /// string. For any other field, only the number of entries matters.
    pub(crate) numbers: Arc<[i128]>,
    /// For each occurrence of a string, its text.
    pub(crate) words: Arc<[String]>,
    /// What the signature or the constraints call the field.
    pub(crate) name: Option<String>,
    /// What the constraints call its length, as `n == nums.length` does.
    pub(crate) length_name: Option<String>,
    /// Whether a blank line comes before each occurrence, the first line of an input aside.
    pub(crate) follows_blank: bool,
    pub(crate) facts: Facts,
    pub(crate) guesses: Vec<Guess>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum FieldKind {
    Integer,
    /// An integer that is not in the input, such as the common length of some rows.
    Hidden,
    /// A decimal with this many digits after the point. Its `numbers` are rounded down.
    Real(usize),
    Text,
    /// A list, whose one child is its element.
    List(Spread),
    /// The items of one line, or a JSON array of unlike values.
    Tuple,
    /// Several lines, or the arguments of a call.
    #[default]
    Block,
    /// A line of one of several kinds, such as a query. Each child is one kind, and begins with its
    /// tag.
    Tagged,
}

/// How a list is laid out.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Spread {
    /// On one line, or as a JSON array.
    Inline,
    /// As a known number of lines, or of blocks of lines.
    Lines,
    /// As lines that end with this sentinel, or with the input if there is none.
    Until(Option<String>),
    LinkedList,
    BinaryTree,
}

impl Index<FieldId> for Fields {
    type Output = Field;

    fn index(&self, id: FieldId) -> &Field {
        &self.all[id]
    }
}

impl IndexMut<FieldId> for Fields {
    fn index_mut(&mut self, id: FieldId) -> &mut Field {
        &mut self.all[id]
    }
}

impl Field {
    /// Whether the field is an integer, printed or hidden.
    pub(crate) fn is_integer(&self) -> bool {
        matches!(self.kind, FieldKind::Integer | FieldKind::Hidden)
    }

    pub(crate) fn is_list(&self) -> bool {
        matches!(self.kind, FieldKind::List(_))
    }

    /// Whether the field is a list or a string.
    pub(crate) fn has_length(&self) -> bool {
        self.is_list() || self.kind == FieldKind::Text
    }

    /// Whether the field is a list of the edges of a tree or a graph.
    pub(crate) fn is_graph(&self) -> bool {
        matches!(self.facts.structure, Some(Structure::Graph { .. }))
    }

    /// Whether a constraint, or an earlier guess, has said how large the field may be.
    pub(crate) fn has_upper_bound(&self) -> bool {
        let facts = &self.facts;
        !facts.upper_bounds.is_empty()
            || facts.implied_upper_bound.is_some()
            || facts.exact.is_some()
            || !facts.choices.is_empty()
    }

    /// The range of the field's values or lengths, or `None` if it never occurs.
    pub(crate) fn seen_range(&self) -> Option<SeenRange> {
        let least = *self.numbers.iter().min()?;
        let most = *self.numbers.iter().max()?;
        Some(SeenRange { least, most })
    }

    /// Records a pattern of the samples that is taken for a rule, in the words of the spec's comment.
    pub(crate) fn note_guess(&mut self, words: &'static str) {
        self.guesses.push(Guess::Pattern(words));
    }

    /// The formulas that fix or bound the field's value or length.
    pub(crate) fn bounding_formulas(&self) -> Vec<&Formula> {
        let facts = &self.facts;
        if let Some(exact) = &facts.exact {
            return vec![exact];
        }
        let mut formulas: Vec<&Formula> =
            facts.lower_bounds.iter().chain(&facts.upper_bounds).collect();
        if let Some(total) = &facts.total {
            formulas.push(total);
        }
        formulas
    }

    /// All the formulas that the field's item in a spec is written with.
    pub(crate) fn formulas(&self) -> Vec<&Formula> {
        let mut formulas = self.bounding_formulas();
        if let Some(Structure::Parents { vertices, .. } | Structure::Graph { vertices, .. }) =
            &self.facts.structure
        {
            formulas.push(vertices);
        }
        formulas
    }

    /// Whether this field's exact length, or its number of vertices as a graph, depends on `count`.
    fn is_sized_by(&self, count: FieldId) -> bool {
        if let Some(length) = &self.facts.exact
            && length.fields().contains(&count)
        {
            return true;
        }
        match &self.facts.structure {
            Some(Structure::Graph { vertices, .. }) => vertices.fields().contains(&count),
            _ => false,
        }
    }
}

/// Building the tree.
impl Fields {
    /// A tree that has only its root, which occurs once in each input.
    pub(crate) fn new(inputs: usize, is_json: bool) -> Self {
        let root = Field { numbers: vec![0; inputs].into(), ..Field::default() };
        Self { all: vec![root], is_json, ..Self::default() }
    }

    /// The id that the next field to be added will get.
    pub(crate) fn next_id(&self) -> FieldId {
        self.all.len()
    }

    /// Adds a field with one of `numbers` for each occurrence. A hidden field is nobody's child.
    pub(crate) fn add(
        &mut self,
        parent: FieldId,
        kind: FieldKind,
        numbers: impl IntoIterator<Item = i128>,
    ) -> FieldId {
        let id = self.next_id();
        if kind != FieldKind::Hidden {
            self[parent].children.push(id);
        }
        let is_element = self[parent].is_list();
        let owners = is_element.then(|| owners_of_elements(&self[parent].numbers));
        let numbers = numbers.into_iter().collect();
        self.all.push(Field { kind, parent, owners, numbers, ..Field::default() });
        id
    }

    /// Adds a tuple, a block or a tagged line, none of which has a value of its own.
    pub(crate) fn add_group(
        &mut self,
        parent: FieldId,
        kind: FieldKind,
        occurrences: usize,
    ) -> FieldId {
        self.add(parent, kind, std::iter::repeat_n(0, occurrences))
    }

    /// Adds an integer, a decimal or a string: the first of these that all the words are.
    pub(crate) fn add_words(&mut self, parent: FieldId, words: &[&str]) -> FieldId {
        let integers: Option<Vec<i128>> = words.iter().map(|word| integer(word)).collect();
        if let Some(integers) = integers {
            return self.add(parent, FieldKind::Integer, integers);
        }
        let decimals: Option<Vec<Decimal>> = words.iter().map(|word| decimal(word)).collect();
        if let Some(decimals) = decimals {
            let digits = decimals.iter().map(|decimal| decimal.fraction_digits).max().unwrap_or(0);
            if digits > 0 {
                let floors = decimals.iter().map(|decimal| decimal.floor);
                return self.add(parent, FieldKind::Real(digits), floors);
            }
        }
        self.add_text(parent, words)
    }

    /// Adds a string, whatever the words look like.
    pub(crate) fn add_text(&mut self, parent: FieldId, words: &[&str]) -> FieldId {
        let lengths = words.iter().map(|word| word.chars().count() as i128);
        let id = self.add(parent, FieldKind::Text, lengths);
        self[id].words = words.iter().map(|&word| word.to_owned()).collect();
        id
    }

    /// Takes an integer for a string of digits.
    pub(crate) fn make_text(&mut self, id: FieldId) {
        let field = &mut self[id];
        if field.kind == FieldKind::Integer {
            field.kind = FieldKind::Text;
            // That bound was for the value, and would now be taken for one of the length.
            field.facts.implied_lower_bound = None;
            field.words = field.numbers.iter().map(i128::to_string).collect();
            field.numbers = field.words.iter().map(|word| word.len() as i128).collect();
        }
    }
}

/// For each element of lists with these lengths, the index of its list: `[2, 1]` gives `[0, 0, 1]`.
fn owners_of_elements(lengths: &[i128]) -> Arc<[usize]> {
    let mut owners = Vec::new();
    for (list, &length) in lengths.iter().enumerate() {
        owners.extend(std::iter::repeat_n(list, length as usize));
    }
    owners.into()
}

/// Finding one's way in the tree.
impl Fields {
    pub(crate) fn ids(&self) -> Range<FieldId> {
        0..self.all.len()
    }

    pub(crate) fn parent_of(&self, id: FieldId) -> &Field {
        &self[self[id].parent]
    }

    /// The element of a field, if that is a list.
    pub(crate) fn element(&self, id: FieldId) -> Option<FieldId> {
        if self[id].is_list() { self[id].children.first().copied() } else { None }
    }

    /// The element of a field that is known to be a list.
    pub(crate) fn list_element(&self, list: FieldId) -> FieldId {
        self[list].children[0]
    }

    /// The field, and then those that hold it, up to the root.
    pub(crate) fn ancestors(&self, id: FieldId) -> impl Iterator<Item = FieldId> {
        std::iter::successors(Some(id), |&id| (id != ROOT).then(|| self[id].parent))
    }

    /// The field and all that it holds, in the order of the input.
    pub(crate) fn subtree(&self, id: FieldId) -> Vec<FieldId> {
        let mut ids = vec![id];
        for &child in &self[id].children {
            ids.extend(self.subtree(child));
        }
        ids
    }

    /// The single values that a field holds or is, in the order of the input.
    pub(crate) fn leaves(&self, id: FieldId) -> Vec<FieldId> {
        let mut ids = self.subtree(id);
        ids.retain(|&inner| self[inner].children.is_empty() && inner != ROOT);
        ids
    }

    /// The block that a field lies in: a test case, or else the whole input.
    pub(crate) fn case_of(&self, id: FieldId) -> FieldId {
        self.ancestors(id).find(|&outer| self[outer].kind == FieldKind::Block).unwrap_or(ROOT)
    }

    /// Whether a field occurs many times within one test case.
    pub(crate) fn is_within_a_case_list(&self, id: FieldId) -> bool {
        self.depth(id) > self.depth(self.case_of(id))
    }

    /// A field's *scope*: the nearest list element, branch of a tagged line or root around it, in
    /// each occurrence of which the field occurs exactly once. It may be the field itself.
    pub(crate) fn scope(&self, id: FieldId) -> FieldId {
        self.ancestors(id).find(|&ancestor| self[ancestor].owners.is_some()).unwrap_or(ROOT)
    }

    /// How many lists and tags a field lies in.
    pub(crate) fn depth(&self, id: FieldId) -> usize {
        self.ancestors(id).filter(|&ancestor| self[ancestor].owners.is_some()).count()
    }

    /// The innermost list that a field lies in.
    pub(crate) fn list_of(&self, id: FieldId) -> Option<FieldId> {
        self.ancestors(id).skip(1).find(|&ancestor| self[ancestor].is_list())
    }

    /// The earlier integers that a field's bounds could name, because each has one value wherever
    /// the field occurs.
    pub(crate) fn earlier_integers_in_scope(&self, id: FieldId) -> Vec<FieldId> {
        let is_in_scope = |other| self.ancestors(id).any(|ancestor| ancestor == self.scope(other));
        (0..id)
            .filter(|&other| self[other].kind == FieldKind::Integer && is_in_scope(other))
            .collect()
    }

    /// The earlier integers in scope that could size or bound a field: all but the number of test
    /// cases.
    pub(crate) fn size_candidates(&self, id: FieldId) -> Vec<FieldId> {
        let mut sizes = self.earlier_integers_in_scope(id);
        sizes.retain(|&other| !self.counts_cases(other));
        sizes
    }

    /// Whether the length of some list or string, or the size of some graph, depends on a field.
    pub(crate) fn is_count(&self, id: FieldId) -> bool {
        self.all.iter().any(|field| field.has_length() && field.is_sized_by(id))
    }

    /// Whether a field is a count, a list or a string.
    pub(crate) fn is_size(&self, id: FieldId) -> bool {
        self[id].has_length() || self.is_count(id)
    }

    /// A field, or the formula that it is known to equal.
    pub(crate) fn settled(&self, id: FieldId) -> Formula {
        match &self[id].facts.exact {
            Some(Formula::Field(other)) => self.settled(*other),
            Some(formula) => formula.clone(),
            None => Formula::Field(id),
        }
    }

    /// Whether a field is the `t` of `t` test cases: it is all that comes before one list of
    /// blocks.
    pub(crate) fn counts_cases(&self, id: FieldId) -> bool {
        let [count, cases] = self[ROOT].children[..] else { return false };
        count == id
            && !self.is_json
            && self.element(cases).is_some_and(|case| self[case].kind == FieldKind::Block)
    }

    /// Whether the constraints have `first != second`.
    pub(crate) fn are_said_to_differ(&self, first: FieldId, second: FieldId) -> bool {
        self.conditions.contains(&Formula::Field(first).with("!=", Formula::Field(second)))
    }

    /// The formula for a list's exact length, such as `n - 1`. If there is none, it is
    /// `Formula::Field(list)`, which stands for whatever length the list has.
    pub(crate) fn length_formula(&self, list: FieldId) -> Formula {
        self[list].facts.exact.clone().unwrap_or(Formula::Field(list))
    }
}

/// Looking at the values that were seen.
impl Fields {
    /// The value of a formula at each occurrence of the field `at`. Returns `None` if it cannot be
    /// worked out at one of them, as when it uses an index or a field that is out of scope there.
    pub(crate) fn values_at(&self, formula: &Formula, at: FieldId) -> Option<Vec<i128>> {
        let mut column = Vec::new();
        for occurrence in 0..self[at].numbers.len() {
            let leaf_value = |leaf: &Formula| self.number_seen_from(at, occurrence, leaf.field()?);
            column.push(formula.value(&leaf_value)?);
        }
        Some(column)
    }

    /// The number of the field `wanted` that is in force at one occurrence of the field `at`.
    fn number_seen_from(
        &self,
        at: FieldId,
        mut occurrence: usize,
        wanted: FieldId,
    ) -> Option<i128> {
        let wanted_scope = self.scope(wanted);
        let mut scope = self.scope(at);
        while scope != wanted_scope {
            let owners = self[scope].owners.as_ref()?;
            occurrence = *owners.get(occurrence)?;
            scope = self.scope(self[scope].parent);
        }
        self[wanted].numbers.get(occurrence).copied()
    }

    /// Whether the integer `count` has these values, one at each occurrence of the field `at`.
    pub(crate) fn has_values_at(&self, count: FieldId, at: FieldId, values: &[i128]) -> bool {
        self.values_at(&Formula::Field(count), at).is_some_and(|column| column == values)
    }

    /// Whether a condition can be worked out, and is true, at each occurrence of its innermost
    /// field.
    pub(crate) fn holds(&self, condition: &Formula) -> bool {
        let innermost = condition.fields().into_iter().max_by_key(|&id| self.depth(id));
        let Some(truths) = self.values_at(condition, innermost.unwrap_or(ROOT)) else {
            return false;
        };
        truths.iter().all(|&truth| truth == 1)
    }

    /// Whether a comparison of two fields, such as `left <= right`, holds in all inputs.
    pub(crate) fn always_holds(
        &self,
        left: FieldId,
        operator: &'static str,
        right: FieldId,
    ) -> bool {
        self.holds(&Formula::Field(left).with(operator, Formula::Field(right)))
    }

    /// Splits `values`, which has an entry for each occurrence of a field, into one *run* for each
    /// occurrence of the list that directly holds the field. Without such a list, there are no
    /// runs.
    pub(crate) fn runs<'v, T>(&self, id: FieldId, values: &'v [T]) -> Vec<&'v [T]> {
        let list = self.parent_of(self.scope(id));
        if !list.is_list() {
            return Vec::new();
        }
        let mut runs = Vec::new();
        let mut rest = values;
        for &length in list.numbers.iter() {
            if let Some(run) = rest.split_off(..length as usize) {
                runs.push(run);
            }
        }
        runs
    }

    /// A field's own numbers, in one run for each occurrence of the list that directly holds it.
    pub(crate) fn number_runs(&self, id: FieldId) -> Vec<&[i128]> {
        self.runs(id, &self[id].numbers)
    }
}
