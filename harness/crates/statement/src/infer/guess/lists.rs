//! Guesses what lists have in common: equal lengths, an order, a permutation or parents.

use std::collections::{BTreeSet, HashSet};

use super::{Boldness, KeptPatterns, grids};
use crate::infer::fields::{FieldKind, Fields, ROOT, Sorting, Spread, Structure};
use crate::infer::formula::{FieldId, Formula};

/// An order counts once it has held for this many pairs of neighbours.
const ORDERED_PAIRS: usize = 5;
/// Fewer values than this are distinct too often by chance.
const FEWEST_DISTINCT: usize = 3;

/// Ties a length that no count is known for to a number or a length that always equals it.
pub fn guess_length(fields: &mut Fields, id: FieldId) {
    let field = &fields[id];
    let Some((shortest, longest)) =
        field.seen().filter(|_| field.has_length() && field.facts.pattern.is_none())
    else {
        return;
    };
    let is_nested = fields.depth(id) > 0 && fields[fields.scope(id)].kind != FieldKind::Block;
    if field.facts.equals.is_some()
        || !field.facts.options.is_empty()
        || matches!(field.kind, FieldKind::List(Spread::Until(_)))
    {
        return;
    } else if field.has_upper_bound() {
        // Statements often bound the rows of a grid, and leave unsaid that they are equally long.
        if is_nested
            && field.is_list()
            && has_equal_rows(fields, id)
            && field.facts.highs.iter().all(|high| high.constant().is_some())
        {
            make_rectangular(fields, id);
            fields[id].guesses.push("rows of one length".to_owned());
        }
        return;
    }
    let is_alike = |other: &FieldId| {
        let is_peer = fields[*other].kind == field.kind
            && fields[*other].facts.equals.is_none()
            && fields[*other].facts.pattern.is_none()
            && fields[*other].facts.options.is_empty();
        is_peer
            && fields.scope(*other) == fields.scope(id)
            && fields[fields.scope(id)].kind == FieldKind::Block
    };
    let mut others: Vec<FieldId> =
        fields.visible(id).into_iter().filter(|&other| !fields.counts_cases(other)).collect();
    // A number that sizes nothing else yet is the likelier one.
    others.sort_by_key(|&other| fields.is_count(other));
    others.extend((0..id).filter(is_alike));
    let is_equal = |other: &FieldId| {
        longest > 1 && fields.holds(&Formula::Field(*other).with("==", Formula::Field(id)))
    };
    if let Some(other) = others.into_iter().find(is_equal) {
        fields[id].facts.equals = Some(Formula::Field(other));
    } else if shortest == longest
        && (field.numbers.len() >= 3
            || longest == 1 && field.numbers.len() > 1
            || (!fields.is_json && field.is_list()))
    {
        fields[id].facts.equals = Some(Formula::Number(longest));
        fields[id].guesses.push("always this long".to_owned());
    } else if is_nested && has_equal_rows(fields, id) {
        make_rectangular(fields, id);
        fields[id].guesses.push("rows of one length".to_owned());
    }
}

fn has_equal_rows(fields: &Fields, row: FieldId) -> bool {
    let runs = fields.runs(row, &fields[row].numbers);
    fields.depth(row) == 1
        && runs.iter().any(|run| run.len() > 1)
        && runs.iter().all(|run| run.iter().all(|length| *length == run[0]))
}

/// Gives all rows of an input one length, and returns the hidden field that holds it.
pub fn make_rectangular(fields: &mut Fields, row: FieldId) -> FieldId {
    let mut lengths =
        vec![fields[row].seen().map_or(1, |(shortest, _)| shortest); fields[ROOT].numbers.len()];
    for (mut occurrence, &length) in fields[row].numbers.iter().enumerate() {
        for owners in fields.ancestors(row).filter_map(|id| fields[id].owners.as_ref()) {
            occurrence = owners[occurrence];
        }
        lengths[occurrence] = length;
    }
    let hidden = fields.add(ROOT, FieldKind::Hidden, lengths);
    let facts = &mut fields[row].facts;
    let bounds = (
        std::mem::take(&mut facts.lows),
        std::mem::take(&mut facts.highs),
        std::mem::take(&mut facts.implied),
    );
    facts.equals = Some(Formula::Field(hidden));
    let facts = &mut fields[hidden].facts;
    (facts.lows, facts.highs, facts.implied) = bounds;
    hidden
}

/// The list as a permutation, if every one that was seen is one.
pub fn as_permutation(fields: &Fields, list: FieldId) -> Option<Structure> {
    let element = fields.element(list).filter(|&element| fields[element].is_integer())?;
    let first = fields[element].seen().map_or(1, |(least, _)| least);
    let is_permutation = |run: &&[i128]| {
        BTreeSet::from_iter(run.iter().copied()).into_iter().eq((first..).take(run.len()))
    };
    let fits = (0..=1).contains(&first)
        && fields.runs(element, &fields[element].numbers).iter().all(is_permutation);
    fits.then(|| {
        Structure::Permutation(Vec::from_iter((first == 0).then(|| "from = 0".to_owned())))
    })
}

/// The list as the parents of a tree's vertices, if every one that was seen can be read so.
pub fn as_parents(fields: &Fields, list: FieldId) -> Option<Structure> {
    let element = fields.element(list).filter(|&element| fields[element].is_integer())?;
    let (runs, (least, _)) =
        (fields.runs(element, &fields[element].numbers), fields[element].seen()?);
    let length = fields[list].facts.equals.clone().unwrap_or(Formula::Field(list));
    let omits_root = length.clone().plus(1).field().is_some();
    let (mark, first) = match least {
        0 | 1 if omits_root => (None, least),
        -1 => (Some(-1), i128::from(!fields[element].numbers.contains(&0))),
        0 => (Some(0), 1),
        _ => return None,
    };
    let trees: Vec<Vec<Option<usize>>> = runs
        .iter()
        .map(|run| {
            let parents = run
                .iter()
                .map(|&parent| (Some(parent) != mark).then_some((parent - first) as usize));
            omits_root
                .then_some(None)
                .filter(|_| mark.is_none())
                .into_iter()
                .chain(parents)
                .collect()
        })
        .collect();
    let is_tree = |tree: &Vec<Option<usize>>| {
        let reaches_root = |vertex| {
            std::iter::successors(Some(vertex), |&vertex: &usize| {
                tree.get(vertex).copied().unwrap_or(Some(vertex))
            })
            .nth(tree.len())
            .is_none()
        };
        tree.iter().filter(|parent| parent.is_none()).count() == 1
            && (0..tree.len().min(200)).all(reaches_root)
    };
    let is_ordered = trees
        .iter()
        .all(|tree| tree.iter().enumerate().all(|(vertex, parent)| *parent < Some(vertex)));
    let options = [
        is_ordered.then(|| "ordered".to_owned()),
        mark.map(|mark| format!("root = {mark}")),
        trees.iter().any(|tree| tree.first() != Some(&None)).then(|| "anywhere".to_owned()),
        (first == 0).then(|| "from = 0".to_owned()),
    ];
    let vertices = length.plus(mark.is_none().into());
    trees
        .iter()
        .all(is_tree)
        .then(|| Structure::Parents { vertices, options: options.into_iter().flatten().collect() })
}

pub fn guess_structure(fields: &mut Fields, list: FieldId, boldness: Boldness) {
    let element = fields[list].children[0];
    if fields[list].facts.structure.is_some()
        || fields[list].kind == FieldKind::List(Spread::BinaryTree)
    {
        return;
    } else if fields[element].has_length() {
        return grids::guess(fields, list, boldness);
    }
    let is_stated = |id: FieldId| fields[id].has_upper_bound();
    let runs = fields.runs(element, &fields[element].numbers);
    let longest = runs.iter().map(|run| run.len()).max().unwrap_or(0);
    let is_shuffled = runs.iter().any(|run| !run.is_sorted() && !run.iter().rev().is_sorted());
    let is_indexed = !is_stated(element)
        || fields[element].facts.highs.iter().any(|high| high.constant().is_none());
    let is_named_parent = fields[list].name.as_ref().is_some_and(|name| name.starts_with("par"));
    let has_root = fields[element].numbers.contains(&-1)
        || fields[list]
            .facts
            .equals
            .as_ref()
            .is_some_and(|length| length.clone().plus(1).field().is_some());
    let structure = match as_permutation(fields, list) {
        Some(permutation)
            if longest >= 4 && is_shuffled && is_indexed && !boldness.doubts_patterns() =>
        {
            Some((permutation, "a permutation"))
        }
        _ if is_named_parent || (longest >= 4 && has_root && is_indexed) => {
            as_parents(fields, list).map(|parents| (parents, "the parents in a tree"))
        }
        _ => None,
    };
    if let Some((structure, guess)) = structure {
        fields[list].facts.structure = Some(structure);
        return fields[list].guesses.push(guess.to_owned());
    }
    if boldness.doubts_patterns() {
        return;
    }
    let columns = match fields[element].kind {
        FieldKind::Tuple => fields[element].children.clone(),
        _ => vec![element],
    };
    let is_open = |id: FieldId| fields[id].is_integer() && !is_stated(id) && !fields.is_count(id);
    if !columns.iter().take(2).all(|&id| is_open(id)) {
        return;
    }
    // Only a row's first column is likely to be its key.
    guess_order(fields, columns[0], boldness.patterns);
    if let [x, y] = columns[..]
        && boldness.patterns == KeptPatterns::All
        && !fields[x].facts.is_distinct
        && fields[list].facts.key.is_empty()
    {
        let points = Vec::from_iter(fields[x].numbers.iter().zip(fields[y].numbers.iter()));
        if points.len() >= FEWEST_DISTINCT && fields.runs(x, &points).into_iter().all(are_distinct)
        {
            fields[list].facts.key = columns;
            fields[list].guesses.push("distinct rows".to_owned());
        }
    }
}

fn are_distinct<T: Eq + std::hash::Hash>(values: &[T]) -> bool {
    HashSet::<&T>::from_iter(values).len() == values.len()
}

fn guess_order(fields: &mut Fields, id: FieldId, patterns: KeptPatterns) {
    let runs = fields.runs(id, &fields[id].numbers);
    let Some((least, most)) = fields[id].seen() else { return };
    let steps = || runs.iter().flat_map(|run| run.array_windows().map(|[a, b]| b - a));
    // People write 1, 2, 3 as an example of any list, so only uneven steps are evidence.
    let is_evidence = steps().filter(|&step| step != 0).count() >= ORDERED_PAIRS
        && steps().any(|step| step.abs() > 1)
        && fields[fields[id].parent].is_list();
    let order = match (steps().all(|step| step >= 0), steps().all(|step| step <= 0)) {
        (true, _) if is_evidence => Some(Sorting::Ascending),
        (_, true) if is_evidence => Some(Sorting::Descending),
        _ => None,
    };
    let expected_repeats: f64 = runs
        .iter()
        .map(|run| {
            (run.len() * run.len().saturating_sub(1)) as f64 / 2.0 / (most - least + 1) as f64
        })
        .sum();
    let is_plausible = patterns == KeptPatterns::All && steps().count() + 1 >= FEWEST_DISTINCT;
    let is_distinct = (expected_repeats >= 2.5 || order.is_some() || is_plausible)
        && steps().any(|step| step != 1)
        && runs.iter().copied().all(are_distinct);
    let field = &mut fields[id];
    field.guesses.extend(
        order
            .map(|_| "sorted".to_owned())
            .into_iter()
            .chain(is_distinct.then(|| "distinct".to_owned())),
    );
    field.facts.order = field.facts.order.or(order);
    field.facts.is_distinct |= is_distinct;
}
