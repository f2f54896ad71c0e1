//! The structure of an input as a tree of fields, each with all that was seen in its place and all
//! that is known or guessed about it.

use std::collections::BTreeSet;
use std::ops::{Index, IndexMut};
use std::rc::Rc;

use super::formula::{FieldId, Formula};

pub const ROOT: FieldId = 0;

#[derive(Clone, Debug, Default)]
pub struct Fields {
    all: Vec<Field>,
    /// What must hold besides the bounds of each field.
    pub conditions: Vec<Formula>,
    pub is_json: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Field {
    pub kind: FieldKind,
    pub parent: FieldId,
    pub children: Vec<FieldId>,
    /// For each occurrence, the index of the parent's occurrence that holds it. Only a list's
    /// element and a tagged line have these; any other field occurs once in each of its parent's.
    pub owners: Option<Rc<[usize]>>,
    /// For each occurrence, its value if it is a number, and else its length.
    pub numbers: Rc<[i128]>,
    /// For each occurrence of a string, its text.
    pub words: Rc<[String]>,
    pub name: Option<String>,
    /// What the constraints call its length, as `n == nums.length` does.
    pub length_name: Option<String>,
    /// Whether a blank line comes before each occurrence, the first line of an input aside.
    pub follows_blank: bool,
    pub facts: Facts,
    /// What was guessed about it, for a comment.
    pub guesses: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum FieldKind {
    Integer,
    /// An integer that is not in the input, such as the common length of some rows.
    Hidden,
    /// A decimal with this many digits after the point.
    Real(usize),
    Text,
    /// Its one child is the element.
    List(Spread),
    /// The items of one line, or a JSON array of unlike values.
    Tuple,
    /// Several lines, or the arguments of a call.
    #[default]
    Block,
    /// Each child is one kind of line, whose first word is its tag.
    Tagged,
}

/// How a list is laid out.
#[derive(Clone, Debug, PartialEq)]
pub enum Spread {
    /// On one line, or as a JSON array.
    Inline,
    Lines,
    /// As lines that end with this one, or else with the input.
    Until(Option<String>),
    LinkedList,
    BinaryTree,
}

/// The bounds and `equals` are those of a number's value, or else of a length.
#[derive(Clone, Debug, Default)]
pub struct Facts {
    pub lows: Vec<Formula>,
    pub highs: Vec<Formula>,
    /// The low and the high end of a chain such as `1 <= l <= r <= n`, which serve for want of others.
    pub implied: [Option<Formula>; 2],
    pub equals: Option<Formula>,
    pub total: Option<Formula>,
    /// The only values that it may have.
    pub options: Vec<String>,
    pub alphabet: BTreeSet<char>,
    /// A whole item of the spec, for a word such as `12:30`.
    pub pattern: Option<String>,
    pub has_distinct_letters: bool,
    pub has_no_leading_zero: bool,
    /// These two hold among its occurrences in one list.
    pub is_distinct: bool,
    pub order: Option<Sorting>,
    /// For a list: columns that are distinct together.
    pub key: Vec<FieldId>,
    pub structure: Option<Structure>,
    /// For a list of equally long rows: options of `grid`, as a spec writes them.
    pub grid_options: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sorting {
    Ascending,
    Descending,
}

/// What the numbers of a list form together. Each holds its options as a spec writes them.
#[derive(Clone, Debug)]
pub enum Structure {
    Permutation(Vec<String>),
    Parents { vertices: Formula, options: Vec<String> },
    Graph { vertices: Formula, is_tree: bool, options: Vec<String> },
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
    pub fn is_integer(&self) -> bool {
        matches!(self.kind, FieldKind::Integer | FieldKind::Hidden)
    }

    pub fn is_list(&self) -> bool {
        matches!(self.kind, FieldKind::List(_))
    }

    pub fn has_length(&self) -> bool {
        self.is_list() || self.kind == FieldKind::Text
    }

    /// Whether a constraint, or an earlier guess, has said how large it may be.
    pub fn has_upper_bound(&self) -> bool {
        let Facts { highs, implied, equals, options, .. } = &self.facts;
        !highs.is_empty() || implied[1].is_some() || equals.is_some() || !options.is_empty()
    }

    /// The smallest and the largest number that was seen.
    pub fn seen(&self) -> Option<(i128, i128)> {
        self.numbers.iter().copied().min().zip(self.numbers.iter().copied().max())
    }

    /// The formulas that its item in a spec is written with.
    pub fn formulas(&self) -> Vec<&Formula> {
        let Facts { lows, highs, equals, total, structure, .. } = &self.facts;
        let vertices = match structure {
            Some(Structure::Parents { vertices, .. } | Structure::Graph { vertices, .. }) => {
                Some(vertices)
            }
            _ => None,
        };
        let bounds = lows.iter().chain(highs).chain(total).filter(|_| equals.is_none());
        bounds.chain(equals).chain(vertices).collect()
    }
}

impl Fields {
    /// A tree that has only its root, which occurs once in each input.
    pub fn new(inputs: usize, is_json: bool) -> Self {
        let root = Field { numbers: vec![0; inputs].into(), ..Field::default() };
        Self { all: vec![root], conditions: Vec::new(), is_json }
    }

    pub fn ids(&self) -> std::ops::Range<FieldId> {
        0..self.all.len()
    }

    /// Adds a field. The element of a list gets its owners from the list's lengths.
    pub fn add(
        &mut self,
        parent: FieldId,
        kind: FieldKind,
        numbers: impl IntoIterator<Item = i128>,
    ) -> FieldId {
        let id = self.all.len();
        let lengths = self[parent].numbers.iter().enumerate();
        let owners = self[parent].is_list().then(|| {
            lengths
                .flat_map(|(owner, &length)| std::iter::repeat_n(owner, length as usize))
                .collect()
        });
        self.all.push(Field {
            kind,
            parent,
            owners,
            numbers: numbers.into_iter().collect(),
            ..Field::default()
        });
        if self[id].kind != FieldKind::Hidden {
            self[parent].children.push(id);
        }
        id
    }

    /// Adds a number or a string, whichever all these words are.
    pub fn add_words(&mut self, parent: FieldId, words: &[&str]) -> FieldId {
        if let Some(numbers) = words.iter().map(|word| integer(word)).collect::<Option<Vec<_>>>() {
            return self.add(parent, FieldKind::Integer, numbers);
        }
        match words.iter().map(|word| decimal(word)).collect::<Option<Vec<_>>>() {
            Some(decimals)
                if let Some(digits @ 1..) = decimals.iter().map(|(_, digits)| *digits).max() =>
            {
                self.add(
                    parent,
                    FieldKind::Real(digits),
                    decimals.into_iter().map(|(floor, _)| floor),
                )
            }
            _ => self.add_text(parent, words),
        }
    }

    pub fn add_text(&mut self, parent: FieldId, words: &[&str]) -> FieldId {
        let id = self.add(
            parent,
            FieldKind::Text,
            words.iter().map(|word| word.chars().count() as i128),
        );
        self[id].words = words.iter().map(|&word| word.to_owned()).collect();
        id
    }

    pub fn element(&self, list: FieldId) -> Option<FieldId> {
        self[list].children.first().copied().filter(|_| self[list].is_list())
    }

    /// The field, and then those that hold it, up to the root.
    pub fn ancestors(&self, id: FieldId) -> impl Iterator<Item = FieldId> {
        std::iter::successors(Some(id), |&id| (id != ROOT).then(|| self[id].parent))
    }

    /// The field and all that it holds.
    pub fn subtree(&self, id: FieldId) -> Vec<FieldId> {
        [id].into_iter()
            .chain(self[id].children.iter().flat_map(|&child| self.subtree(child)))
            .collect()
    }

    /// The element, tagged line or root in which a field occurs exactly once.
    pub fn scope(&self, id: FieldId) -> FieldId {
        self.ancestors(id).find(|&id| self[id].owners.is_some()).unwrap_or(ROOT)
    }

    /// How many lists and tags a field lies in.
    pub fn depth(&self, id: FieldId) -> usize {
        self.ancestors(id).filter(|&id| self[id].owners.is_some()).count()
    }

    /// The innermost list that a field lies in.
    pub fn list_of(&self, id: FieldId) -> Option<FieldId> {
        self.ancestors(id).skip(1).find(|&id| self[id].is_list())
    }

    /// The integers before a field that have one value wherever it occurs.
    pub fn visible(&self, id: FieldId) -> Vec<FieldId> {
        let is_in_scope = |other| self.ancestors(id).any(|above| above == self.scope(other));
        (0..id)
            .filter(|&other| self[other].kind == FieldKind::Integer && is_in_scope(other))
            .collect()
    }

    /// Whether the length of some list or string, or the size of some graph, depends on a field.
    pub fn is_count(&self, id: FieldId) -> bool {
        self.all.iter().filter(|field| field.has_length()).any(|field| {
            let graph = field
                .formulas()
                .pop()
                .filter(|_| matches!(field.facts.structure, Some(Structure::Graph { .. })));
            field.facts.equals.iter().chain(graph).any(|formula| formula.fields().contains(&id))
        })
    }

    /// Whether a field is the `t` of `t` test cases: it is all that comes before one list of blocks.
    pub fn counts_cases(&self, id: FieldId) -> bool {
        matches!(self[ROOT].children[..], [count, list] if count == id && !self.is_json
            && self.element(list).is_some_and(|element| self[element].kind == FieldKind::Block))
    }

    /// The value of a formula at each occurrence of a field.
    pub fn column(&self, formula: &Formula, at: FieldId) -> Option<Vec<i128>> {
        let number = |other: FieldId, mut occurrence: usize| {
            let (mut scope, wanted) = (self.scope(at), self.scope(other));
            while scope != wanted {
                occurrence = *self[scope].owners.as_ref()?.get(occurrence)?;
                scope = self.scope(self[scope].parent);
            }
            self[other].numbers.get(occurrence).copied()
        };
        (0..self[at].numbers.len())
            .map(|occurrence| formula.value(&|leaf| number(leaf.field()?, occurrence)))
            .collect()
    }

    /// Whether a condition holds wherever it can be worked out.
    pub fn holds(&self, condition: &Formula) -> bool {
        let deepest =
            condition.fields().into_iter().max_by_key(|&id| self.depth(id)).unwrap_or(ROOT);
        self.column(condition, deepest).is_some_and(|column| column.iter().all(|&holds| holds == 1))
    }

    /// Splits the values of a field by the occurrence of the list that directly holds them.
    pub fn runs<'v, T>(&self, id: FieldId, mut values: &'v [T]) -> Vec<&'v [T]> {
        let list = self[self.scope(id)].parent;
        let lengths = self[list].numbers.iter().filter(|_| self[list].is_list());
        lengths.filter_map(|&length| values.split_off(..length as usize)).collect()
    }
}

/// The value of an integer that is written in the one usual way, and is not a string of digits.
pub fn integer(word: &str) -> Option<i128> {
    let digits = word.strip_prefix('-').unwrap_or(word);
    let is_usual =
        digits.len() <= 19 && !digits.starts_with('+') && (word == "0" || !digits.starts_with('0'));
    word.parse().ok().filter(|_| is_usual)
}

/// A decimal rounded down, and how many digits follow its point.
fn decimal(word: &str) -> Option<(i128, usize)> {
    let (whole, fraction) = word.split_once('.').unwrap_or((word, ""));
    let is_decimal = fraction.len() <= 18
        && fraction.bytes().all(|byte| byte.is_ascii_digit())
        && !word.ends_with('.');
    let whole = if whole == "-0" { Some(0) } else { integer(whole) }.filter(|_| is_decimal)?;
    Some((
        whole - i128::from(word.starts_with('-') && fraction.contains(|digit| digit != '0')),
        fraction.len(),
    ))
}
