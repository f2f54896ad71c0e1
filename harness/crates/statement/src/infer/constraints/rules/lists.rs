//! The rules for how the elements of a list relate to each other: graphs, permutations, order and
//! distinct values.

use super::{Claim, is_made_of_nodes};
use crate::infer::constraints::Draft;
use crate::infer::constraints::relations::relate;
use crate::infer::fields::{FieldKind, Fields, ROOT, Sorting};
use crate::infer::formula::{FieldId, Formula};
use crate::infer::guess::{GraphClaims, as_parents, as_permutation, make_graph, note_chance_order};
use crate::infer::wording::{Lexeme, Meaning, Sentence, Term};

const NAMES_OF_PARENTS: [&str; 3] = ["parent", "parents", "par"];
/// The words of the sentences that describe an array of parents, besides its name.
const WORDS_ABOUT_PARENTS: &str = "n i for all is a valid tree represents the array";

/// LeetCode describes an array of parents in several sentences and in many ways. If the examples
/// are trees, each such sentence is taken to say so. Returns whether this is one.
pub(in super::super) fn apply_to_parents(sentence: &Sentence, draft: &mut Draft<'_>) -> bool {
    let fields = &draft.named.fields;
    let name_of = |id: FieldId| fields[id].name.clone().unwrap_or_default();
    let is_parents = |&&id: &&FieldId| NAMES_OF_PARENTS.contains(&name_of(id).as_str());
    let Some(&list) = fields[ROOT].children.iter().find(is_parents) else { return false };
    let name = name_of(list);
    let is_known = |lexeme: &Lexeme| match lexeme {
        Lexeme::Word(word) => {
            *word == name || WORDS_ABOUT_PARENTS.split(' ').any(|own| own == word)
        }
        _ => true,
    };
    if !sentence.lexemes.iter().all(is_known) || !sentence.lexemes.contains(&Lexeme::Word(name)) {
        return false;
    }
    draft.attempt(|named| {
        named.fields[list].facts.structure = Some(as_parents(&named.fields, list)?);
        note_chance_order(&mut named.fields[list]);
        Some(())
    })
}

/// "The graph is simple and connected", "the tree is a binary search tree".
pub(super) fn graph(claim: &mut Claim<'_>) -> Option<()> {
    let trees = claim.fields_where(|id| is_made_of_nodes(claim.fields, id));
    if !trees.is_empty() {
        claim.clause.take(Meaning::Tree);
        if claim.clause.take(Meaning::SearchTree) {
            for tree in claim.subjects()? {
                let node = claim.fields.element(tree)?;
                claim.fields[node].facts.order = Some(Sorting::Ascending);
            }
        }
        return Some(());
    }
    // "Each pair is listed at most once" is about pairs in either order.
    let clause = &mut *claim.clause;
    let is_of_pairs =
        clause.has_any(&[Meaning::Pair, Meaning::Graph]) && !clause.has(Meaning::Number);
    let are_pairs_distinct =
        is_of_pairs && clause.subjects.is_empty() && clause.take(Meaning::Distinct);
    let is_simple = clause.take(Meaning::Simple);
    let claims = GraphClaims {
        is_tree: clause.take(Meaning::Tree),
        is_connected: clause.take(Meaning::Connected),
        is_acyclic: clause.take(Meaning::Acyclic),
        has_no_loops: clause.take(Meaning::NoLoops) || is_simple,
        has_no_repeats: clause.take(Meaning::NoRepeatedEdges) || is_simple || are_pairs_distinct,
    };
    if claims == GraphClaims::default() {
        return Some(());
    }
    // A graph often has a name, such as `G`, which is no value.
    let is_edges = |id: FieldId| {
        claim.fields.element(id).is_some_and(|row| claim.fields[row].kind == FieldKind::Tuple)
    };
    let mut lists = claim.named_subjects()?;
    lists.retain(|&id| is_edges(id));
    if lists.is_empty() {
        lists.push(*claim.fields_where(is_edges).first()?);
    }
    for list in lists {
        if !make_graph(claim.fields, list, claims) {
            return None;
        }
    }
    Some(())
}

/// "Each pair is given exactly once", of rows whose two values are said to differ.
pub(super) fn each_edge_once(claim: &mut Claim<'_>) -> Option<()> {
    let clause = &mut *claim.clause;
    let is_about_values = clause.has_any(&[Meaning::Number, Meaning::Between])
        || !clause.subjects.is_empty()
        || !clause.values.is_empty();
    // In "has exactly one edge", the noun comes last.
    let ends_in_once = clause.phrases.last().is_some_and(|last| last.meaning == Meaning::Once);
    if is_about_values || !ends_in_once {
        return None;
    }
    clause.take(Meaning::Once);
    // A noun that no table has may mean the vertices. Then no edge repeats either, but that is not all.
    clause.is_doubtful |= !clause.has_any(&[Meaning::Pair, Meaning::Graph]);
    let [from, to, ..] = *claim.topic else { return None };
    if !claim.fields.are_said_to_differ(from, to) {
        return None;
    }
    let list = claim.fields.list_of(from)?;
    let claims = GraphClaims { has_no_repeats: true, ..GraphClaims::default() };
    if make_graph(claim.fields, list, claims) { Some(()) } else { None }
}

/// "Is a permutation of 1, 2, ..., n". The samples show whether it counts from 0 or from 1.
pub(super) fn permutation(claim: &mut Claim<'_>) -> Option<()> {
    if !claim.clause.take(Meaning::Permutation) {
        return Some(());
    }
    claim.clause.take(Meaning::Between);
    claim.clause.values.retain(|value| matches!(value, Term::Quoted(_)));
    let mut lists = Vec::new();
    for id in claim.elements()? {
        lists.push(claim.fields.list_of(id)?);
    }
    for list in lists {
        claim.fields[list].facts.structure = Some(as_permutation(claim.fields, list)?);
    }
    Some(())
}

impl Claim<'_> {
    /// The lists of a test case that lie in no other.
    fn outer_lists(&self) -> Vec<FieldId> {
        let fields = &*self.fields;
        self.fields_where(|id| {
            let holds_values =
                fields.element(id).is_some_and(|own| fields[own].kind != FieldKind::Block);
            holds_values && !fields.is_within_a_case_list(id)
        })
    }

    /// The elements of the lists that the clause is about. If it names none and its topic is none,
    /// that is the only list that there is.
    fn elements(&self) -> Option<Vec<FieldId>> {
        let fields = &*self.fields;
        if self.clause.has(Meaning::Qualifier) {
            return None;
        }
        let mut subjects = self.subjects()?;
        let has_list =
            subjects.iter().any(|&id| fields[id].is_list() || fields.is_within_a_case_list(id));
        let is_free = self.clause.subjects.is_empty() && !self.is_description();
        if is_free
            && !has_list
            && let [list] = self.outer_lists()[..]
        {
            subjects = if fields.is_json { vec![list] } else { fields.leaves(list) };
        }
        let elements: Vec<FieldId> =
            subjects.into_iter().map(|id| fields.element(id).unwrap_or(id)).collect();
        if elements.is_empty() { None } else { Some(elements) }
    }
}

/// "Sorted", "in strictly increasing order".
pub(super) fn order(claim: &mut Claim<'_>) -> Option<()> {
    let is_descending = claim.clause.has(Meaning::Descending);
    let phrases = claim.clause.take_all(|phrase| phrase.meaning.is_order());
    if phrases.is_empty() {
        return Some(());
    }
    let order = if is_descending { Sorting::Descending } else { Sorting::Ascending };
    let is_strict = claim.clause.take(Meaning::Strictly);
    // "Increasing" may or may not allow equal values, so they are left out unless a sample has them.
    let may_be_strict = phrases.iter().all(|phrase| phrase.meaning == Meaning::Ascending);
    let ids = claim.elements()?;
    if claim.clause.subjects.is_empty() && ids.len() > 1 {
        return None;
    }
    for id in ids {
        let has_no_ties =
            claim.fields.number_runs(id).iter().all(|run| run.is_sorted_by(|a, b| a < b));
        let is_guessed_strict = may_be_strict && has_no_ties && !is_strict;
        make_sorted(id, order, is_strict || is_guessed_strict, claim.fields)?;
        if is_guessed_strict {
            claim.fields[id].note_guess("increasing means that no two are equal");
        }
    }
    Some(())
}

pub(in super::super) fn make_sorted(
    id: FieldId,
    order: Sorting,
    is_strict: bool,
    fields: &mut Fields,
) -> Option<()> {
    if !fields[id].is_integer() || !fields.is_within_a_case_list(id) {
        return None;
    }
    fields[id].facts.order = Some(order);
    fields[id].facts.is_distinct |= is_strict;
    Some(())
}

/// "Are distinct", of the numbers in a grid. Only if the samples refute that is it about each row.
pub(super) fn distinct_cells(claim: &mut Claim<'_>) -> Option<()> {
    let [element] = claim.elements()?[..] else { return None };
    let fields = &mut *claim.fields;
    let row = if fields[element].is_list() { element } else { fields[element].parent };
    // A function's `grid[i]` is one row, and its `grid` or `grid[i][j]` is all cells.
    let mut mentions = claim.clause.subjects.iter().flat_map(Term::mentions);
    let is_whole_grid = !fields.is_json || mentions.all(|name| name.indices.len() != 1);
    if is_whole_grid
        && fields[row].is_list()
        && fields.parent_of(row).is_list()
        && claim.clause.take(Meaning::Distinct)
    {
        let grid = fields[row].parent;
        fields[grid].facts.add_grid_option("distinct".to_owned());
    }
    Some(())
}

/// "Are distinct", of the elements of a list, of its rows, of letters, or of a few single numbers.
pub(super) fn distinct(claim: &mut Claim<'_>) -> Option<()> {
    if !claim.clause.take(Meaning::Distinct) {
        return Some(());
    }
    let ids = claim.elements()?;
    let is_of_letters = claim.clause.has_any(&[Meaning::Character, Meaning::Letter]);
    let is_tuple = claim.clause.subjects.iter().any(|subject| matches!(subject, Term::Tuple(_)));
    let is_of_rows =
        is_tuple || claim.clause.has(Meaning::Pair) || claim.clause.subjects.is_empty();
    // The values of several lists or columns may have to differ all together, which is not kept.
    let is_of_any_list = claim.clause.subjects.is_empty()
        && !claim.is_description()
        && claim.outer_lists().len() > 1;
    let is_of_several = ids.len() > 1 && claim.fields.is_within_a_case_list(ids[0]) && !is_tuple;
    // "Two distinct integers u and v" are those of one row, and "all points are distinct" are rows.
    let is_scope_clear = if claim.clause.subjects.is_empty() {
        claim.clause.has_any(&[Meaning::Row, Meaning::Pair]) && !claim.clause.has(Meaning::Number)
    } else {
        claim.clause.has(Meaning::Number)
    };
    let is_of_all_columns = is_of_several && !is_scope_clear;
    claim.clause.is_doubtful |= is_of_any_list || is_of_all_columns;
    let fields = &mut *claim.fields;
    if ids.len() > 1 && is_of_rows && fields.is_within_a_case_list(ids[0]) {
        return make_rows_distinct(&ids, fields);
    }
    if ids.len() > 1 && !fields.is_json {
        return make_numbers_differ(&ids, fields);
    }
    for id in ids {
        let is_argument = fields.is_json && fields.depth(id) == 0;
        if fields[id].kind == FieldKind::Text && (is_of_letters || is_argument) {
            fields[id].facts.has_distinct_letters = true;
        } else {
            make_distinct(id, fields)?;
        }
    }
    Some(())
}

pub(in super::super) fn make_distinct(id: FieldId, fields: &mut Fields) -> Option<()> {
    if !fields.is_within_a_case_list(id) {
        return None;
    }
    fields[id].facts.is_distinct = true;
    Some(())
}

/// Makes some columns of one list differ from row to row, when they are taken together.
pub(in super::super) fn make_rows_distinct(columns: &[FieldId], fields: &mut Fields) -> Option<()> {
    let row = fields[columns[0]].parent;
    let is_column = |&id: &FieldId| fields[id].parent == row && fields[id].is_integer();
    if !columns.iter().all(is_column) || !fields.parent_of(row).is_list() {
        return None;
    }
    let list = fields[row].parent;
    fields[list].facts.distinct_columns = columns.to_vec();
    Some(())
}

fn make_numbers_differ(ids: &[FieldId], fields: &mut Fields) -> Option<()> {
    let is_beside_first =
        |&id: &FieldId| fields[id].is_integer() && fields.scope(id) == fields.scope(ids[0]);
    if !ids.iter().all(is_beside_first) {
        return None;
    }
    for (index, &later) in ids.iter().enumerate() {
        for &earlier in &ids[..index] {
            relate(Formula::Field(earlier), "!=", Formula::Field(later), fields)?;
        }
    }
    Some(())
}
