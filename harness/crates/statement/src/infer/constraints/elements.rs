//! Applies a chain of comparisons. Those that compare the elements of one list with each other, as
//! `A_i != A_j` and `A_1 < A_2 < ... < A_N` do, are read here. The rest go to [`relations`].

use super::conditions::offset;
use super::relations::{self, relate};
use super::{digits, rules};
use crate::infer::fields::{Fields, Sorting};
use crate::infer::format::NamedFields;
use crate::infer::formula::{FieldId, Formula};
use crate::infer::wording::{Chain, Mention, Term};

pub(super) fn apply(chain: &Chain, named: &mut NamedFields) -> Option<()> {
    if let Some(dots) = chain.groups.iter().position(|group| *group == [Term::Dots]) {
        return apply_sorted_chain(chain, dots, named);
    }
    if let [(left, operator, right)] = chain.comparisons()[..] {
        if operator == "=="
            && let Some(cell) = left.as_mention()
            && let Some(option) = option_of_matrix(cell, right, named)
        {
            return add_to_matrix(cell, option, named);
        }
        if are_elements_of_one_list(left, right, named) {
            return compare_elements(left, operator, right, named);
        }
        if let (Term::Tuple(lefts), "!=", Term::Tuple(rights)) = (left, operator, right) {
            return make_points_differ(lefts, rights, named);
        }
    }
    if bound_digits(chain, named).is_some() {
        return Some(());
    }
    digits::find_wide_integers(chain, named);
    relations::apply(chain, named)
}

/// Applies a comparison that holds for at least one element, such as `A_i >= 1`.
pub(super) fn apply_to_some(chain: &Chain, named: &mut NamedFields) -> Option<()> {
    let [(left, operator, right)] = chain.comparisons()[..] else { return None };
    let left = named.names.resolve_one(left, &named.fields)?;
    let right = named.names.resolve_one(right, &named.fields)?;
    relations::relate_some(left, operator, right, &mut named.fields)
}

/// The option of a spec's `grid` that says `A_{i,i} = 0` or `A_{i,j} = A_{j,i}`.
fn option_of_matrix(cell: &Mention, value: &Term, named: &NamedFields) -> Option<String> {
    let [row, column] = cell.positions().try_into().ok()?;
    if !named.names.is_index(&row) || !named.names.is_index(&column) {
        return None;
    }
    match value {
        Term::Number(number) if row == column => Some(format!("diagonal = {number}")),
        Term::Name(mirror) if mirror.word == cell.word && mirror.positions() == [column, row] => {
            Some("symmetric".to_owned())
        }
        _ => None,
    }
}

fn add_to_matrix(cell: &Mention, option: String, named: &mut NamedFields) -> Option<()> {
    let row = named.fields.list_of(element_field(cell, named)?)?;
    let matrix = named.fields.list_of(row)?;
    named.fields[matrix].facts.add_grid_option(option);
    Some(())
}

fn bound_digits(chain: &Chain, named: &mut NamedFields) -> Option<()> {
    let [lows, values, highs] = &chain.groups[..] else { return None };
    let Term::Number(low) = lows[0] else { return None };
    if named.fields.is_json || !chain.operators.iter().all(|operator| operator.starts_with('<')) {
        return None;
    }
    let low = low.saturating_add(i128::from(chain.operators[0] == "<"));
    for value in values {
        let mention = value.as_mention().filter(|name| !name.has_bars && !name.is_length)?;
        for id in named.names.places(mention, &named.fields)? {
            digits::bound(low, id, &highs[0], &mut named.fields)?;
        }
    }
    Some(())
}

/// The one field that a name stands for, whatever its subscripts are.
fn element_field(mention: &Mention, named: &NamedFields) -> Option<FieldId> {
    let any_index = |terms: &[Term]| vec![Term::name("i"); terms.len()];
    let any_element = Mention {
        subscripts: any_index(&mention.subscripts),
        indices: any_index(&mention.indices),
        ..Mention::of(&mention.word)
    };
    let [id] = named.names.places(&any_element, &named.fields)?[..] else { return None };
    Some(id)
}

/// Whether two terms are the same names with other indices, as `(x_i, y_i)` and `(x_j, y_j)` are.
fn are_elements_of_one_list(left: &Term, right: &Term, named: &NamedFields) -> bool {
    match (left, right) {
        (Term::Name(left), Term::Name(right)) => {
            let is_own_name = named.names.knows_word(&left.spelling()) && left.indices.is_empty();
            let has_index = |name: &Mention| !name.positions().iter().all(Term::is_constant);
            left.word == right.word && has_index(left) && has_index(right) && !is_own_name
        }
        (Term::Tuple(lefts), Term::Tuple(rights)) => {
            let mut pairs = lefts.iter().zip(rights);
            lefts.len() == rights.len()
                && pairs.all(|(left, right)| are_elements_of_one_list(left, right, named))
        }
        _ => false,
    }
}

fn compare_elements(
    left: &Term,
    operator: &str,
    right: &Term,
    named: &mut NamedFields,
) -> Option<()> {
    let left_positions = left.mentions()[0].positions();
    let right_positions = right.mentions()[0].positions();
    let (left_index, outer) = left_positions.split_last()?;
    let (right_index, right_outer) = right_positions.split_last()?;
    if outer != right_outer {
        return None;
    }
    let mut ids = Vec::new();
    for mention in left.mentions() {
        ids.push(element_field(mention, named)?);
    }
    let are_any_two = named.names.is_index(left_index) && named.names.is_index(right_index);
    let fields = &mut named.fields;
    match (operator, &ids[..]) {
        ("!=", &[id]) if are_any_two => rules::make_distinct(id, fields),
        ("!=", _) if are_any_two => rules::make_rows_distinct(&ids, fields),
        ("<" | "<=", &[id]) => {
            // Of any two elements, `j` is the later one.
            let is_ascending = if are_any_two {
                *right_index == Term::name("j")
            } else {
                offset(left.mentions()[0])? < offset(right.mentions()[0])?
            };
            let order = if is_ascending { Sorting::Ascending } else { Sorting::Descending };
            rules::make_sorted(id, order, operator == "<", fields)
        }
        _ => None,
    }
}

/// Applies `(a, b) != (c, d)` as `|a - c| + |b - d| != 0`.
fn make_points_differ(lefts: &[Term], rights: &[Term], named: &mut NamedFields) -> Option<()> {
    let gap = |(left, right): (&Term, &Term)| {
        Term::Apply("abs", vec![left.clone().with("-", right.clone())])
    };
    let distance = lefts.iter().zip(rights).map(gap).reduce(|sum, gap| sum.with("+", gap))?;
    relations::apply(&Chain::of_pair(distance, "!=", Term::Number(0)), named)
}

/// Applies a chain such as `0 = A_1 < A_2 < ... < A_N <= L`. `dots` is the index of its dots.
fn apply_sorted_chain(chain: &Chain, dots: usize, named: &mut NamedFields) -> Option<()> {
    let element = chain.groups.get(dots.checked_sub(1)?)?[0].as_mention()?;
    let is_element = |group: &Vec<Term>| match &group[..] {
        [Term::Name(name)] => name.word == element.word && !name.positions().is_empty(),
        _ => false,
    };
    let first = chain.groups.iter().position(is_element)?;
    let last = chain.groups.iter().rposition(is_element)?.max(dots);
    let link = chain.operators[first];
    if !link.starts_with('<') || chain.operators[first..last].iter().any(|&own| own != link) {
        return None;
    }
    let id = element_field(element, named)?;
    // A chain with `>` has been reversed, so that it begins with the last element.
    let begins_with_first = chain.groups[first][0].as_mention()?.positions().last()?.is_constant();
    let order = if begins_with_first { Sorting::Ascending } else { Sorting::Descending };
    rules::make_sorted(id, order, link == "<", &mut named.fields)?;

    let any_element = Mention { subscripts: vec![Term::name("i")], ..Mention::of(&element.word) };
    let mut bounds = chain.clone();
    bounds.groups.splice(first..=last, [vec![Term::Name(any_element)]]);
    bounds.operators.drain(first..last);
    if first > 0 && bounds.operators[first - 1] == "==" {
        bounds.operators[first - 1] = "<=";
        fix_end(id, "min", &bounds.groups[first - 1][0], named)?;
    }
    if bounds.operators.get(first) == Some(&"==") {
        bounds.operators[first] = "<=";
        fix_end(id, "max", &bounds.groups[first + 1][0], named)?;
    }
    if bounds.operators.is_empty() { Some(()) } else { relations::apply(&bounds, named) }
}

/// Makes the `min` or `max` of a list equal to a term.
fn fix_end(
    id: FieldId,
    function: &'static str,
    value: &Term,
    named: &mut NamedFields,
) -> Option<()> {
    let value = named.names.resolve_one(value, &named.fields)?;
    let fields: &mut Fields = &mut named.fields;
    relate(Formula::summary(function, id), "==", value, fields)
}
