//! Names the values of an input whose format was found from the samples alone. This is the fallback
//! for constraints that come with no format, or with one that could not be read.
//!
//! The names are handed out in their order, so that as few bounds as possible are broken.

use super::Constraints;
use crate::infer::fields::{FieldKind, Fields, Guess, ROOT};
use crate::infer::format::NamedFields;
use crate::infer::formula::FieldId;
use crate::infer::names::NameTable;
use crate::infer::wording::{Chain, Mention, Piece, Section, Term};

/// The search takes at most this many steps, and fewer if each has many values to check.
const MOST_STEPS: usize = 3_000;
const MOST_CHECKED_VALUES: usize = 2_000_000;
/// A broken comparison costs 1, as the statement may simply be wrong about it.
const COST_OF_AN_UNUSED_NAME: usize = 2;
const MOST_NAMES: usize = 16;
/// Only these names are given to the number of test cases.
const NAMES_OF_A_CASE_COUNT: [&str; 4] = ["t", "T", "q", "Q"];

struct Name {
    mention: Mention,
    /// Whether it is used with an index, as `a_i` is.
    is_repeated: bool,
    /// Whether it comes from the format, whose names have the order of the input.
    is_in_order: bool,
}

impl Constraints {
    pub(super) fn name_by_order(&self, mut fields: Fields) -> NamedFields {
        let names = self.names_in_order();
        let value_count: usize = fields.ids().map(|id| fields[id].numbers.len().max(1)).sum();
        let mut search = Search {
            fields: &fields,
            names: &names,
            chains: self.wording.chains().collect(),
            chosen: Vec::new(),
            best: Vec::new(),
            best_cost: usize::MAX,
            has_rival: false,
            steps_left: MOST_STEPS.min(MOST_CHECKED_VALUES / value_count),
        };
        search.extend();
        let Search { best, has_rival, .. } = search;
        for (name, id) in names.iter().zip(&best) {
            if let Some(id) = *id {
                fields[id].name = Some(name.mention.spelling());
            }
        }
        if has_rival {
            fields[ROOT].guesses.push(Guess::Form("which value each name stands for"));
        }
        NamedFields { names: table(&names, &best), fields, introduced: Vec::new() }
    }

    /// The names of the format, and then the others in the order in which the sentences have them.
    /// Of those others, `n` is taken to come first.
    fn names_in_order(&self) -> Vec<Name> {
        let mut used: Vec<&Mention> = self.wording.chains().flat_map(Chain::mentions).collect();
        let rules =
            self.wording.sentences.iter().filter(|own| own.section != Section::Introduction);
        for piece in rules.flat_map(|sentence| &sentence.pieces) {
            if let Piece::Term(term) = piece {
                used.extend(term.mentions());
            }
        }
        used.sort_by_key(|mention| !mention.word.eq_ignore_ascii_case("n"));
        let has_index = |mention: &Mention| {
            mention.last.is_some() || !mention.positions().iter().all(Term::is_constant)
        };
        let repeated: Vec<&String> =
            used.iter().filter(|mention| has_index(mention)).map(|mention| &mention.word).collect();

        let mut names: Vec<Name> = Vec::new();
        let ordered = self.format.names();
        for mention in ordered.iter().chain(used.iter().copied()) {
            let is_in_order = ordered.contains(mention);
            let is_repeated = repeated.contains(&&mention.word);
            let subscripts = if is_repeated { Vec::new() } else { mention.subscripts.clone() };
            let mention = Mention { subscripts, ..Mention::of(&mention.word) };
            let is_index = ["i", "j"].contains(&mention.word.as_str());
            if !is_index && names.iter().all(|name| name.mention != mention) {
                names.push(Name { mention, is_repeated, is_in_order });
            }
        }
        names.truncate(MOST_NAMES);
        names
    }
}

fn table(names: &[Name], chosen: &[Option<FieldId>]) -> NameTable {
    let mut table = NameTable::default();
    for (name, id) in names.iter().zip(chosen) {
        if let Some(id) = *id {
            table.add_value(&name.mention, id);
        }
    }
    table
}

/// Looks for the first of the cheapest ways to give out the names.
struct Search<'a> {
    fields: &'a Fields,
    names: &'a [Name],
    chains: Vec<&'a Chain>,
    /// The field of each name so far.
    chosen: Vec<Option<FieldId>>,
    best: Vec<Option<FieldId>>,
    best_cost: usize,
    /// Whether another way may be as cheap as the best.
    has_rival: bool,
    steps_left: usize,
}

impl Search<'_> {
    fn extend(&mut self) {
        if self.steps_left == 0 && self.best_cost < usize::MAX {
            self.has_rival = true;
            return;
        }
        self.steps_left = self.steps_left.saturating_sub(1);
        let unused_names = self.chosen.iter().filter(|id| id.is_none()).count();
        let cost = COST_OF_AN_UNUSED_NAME * unused_names + self.broken_comparisons();
        if cost > self.best_cost || (cost == self.best_cost && self.has_rival) {
            return;
        }
        let Some(name) = self.names.get(self.chosen.len()) else {
            self.has_rival = cost == self.best_cost;
            if !self.has_rival {
                self.best.clone_from(&self.chosen);
                self.best_cost = cost;
            }
            return;
        };
        let mut ids = self.fields.leaves(ROOT);
        ids.retain(|&id| !self.chosen.contains(&Some(id)) && self.suits(name, id));
        for option in ids.into_iter().map(Some).chain([None]) {
            self.chosen.push(option);
            self.extend();
            self.chosen.pop();
        }
    }

    fn suits(&self, name: &Name, id: FieldId) -> bool {
        let fields = self.fields;
        let is_out_of_order = name.is_in_order && self.chosen.iter().any(|&other| other > Some(id));
        if is_out_of_order || fields[id].facts.choices.len() == 1 {
            return false;
        }
        if fields.counts_cases(id) {
            return NAMES_OF_A_CASE_COUNT.contains(&name.mention.word.as_str());
        }
        !name.is_repeated || fields.depth(id) > 0 || fields[id].kind == FieldKind::Text
    }

    /// How many comparisons the samples break, of those whose names all have a field by now.
    fn broken_comparisons(&self) -> usize {
        let table = table(self.names, &self.chosen);
        let comparisons = self.chains.iter().flat_map(|chain| chain.comparisons());
        comparisons.filter(|&comparison| self.is_broken(comparison, &table)).count()
    }

    fn is_broken(&self, comparison: (&Term, &'static str, &Term), table: &NameTable) -> bool {
        let (left, operator, right) = comparison;
        let is_ready = |term: &Term| {
            let is_simple = !matches!(term, Term::Apply("sum", _) | Term::Tuple(_) | Term::Dots);
            let has_field = |name: &&Mention| table.places(name, self.fields).is_some();
            is_simple && term.mentions().iter().all(has_field)
        };
        // `a_i < a_j` is about a list as a whole.
        let is_in_right =
            |own: &&Mention| right.mentions().iter().any(|other| other.word == own.word);
        if !is_ready(left) || !is_ready(right) || left.mentions().iter().any(is_in_right) {
            return false;
        }
        let Some(left) = table.resolve_one(left, self.fields) else { return true };
        let Some(right) = table.resolve_one(right, self.fields) else { return true };
        let condition = left.with(operator, right);
        let is_real = |&id: &FieldId| matches!(self.fields[id].kind, FieldKind::Real(_));
        !condition.fields().iter().any(is_real) && !self.fields.holds(&condition)
    }
}
