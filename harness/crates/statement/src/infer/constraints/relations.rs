//! Turns comparisons, such as those of `1 <= l <= r <= n`, into the bounds of fields. What cannot
//! be a bound becomes a condition, which a spec meets by drawing again.

use std::mem;

use crate::infer::fields::{FieldKind, Fields, ROOT};
use crate::infer::format::NamedFields;
use crate::infer::formula::{FieldId, Formula};
use crate::infer::guess::make_rectangular;
use crate::infer::names::NameTable;
use crate::infer::wording::{Chain, Term};

pub(super) fn apply(chain: &Chain, named: &mut NamedFields) -> Option<()> {
    // An equation may introduce a name that the other comparisons use.
    for (left, operator, right) in chain.comparisons() {
        if operator == "==" {
            name_a_length(left, right, named)?;
        }
    }
    let names = names_for(chain, named);
    for (left, operator, right) in chain.comparisons() {
        if !are_of_one_round(left, right, &names) {
            return None;
        }
        // The integers in `n / 2 <= k` and in `k < n / 2` are bounded by the half rounded up.
        let left = if operator == "<=" { rounded_up(left) } else { left.clone() };
        let right = if operator == "<" { rounded_up(right) } else { right.clone() };
        let lefts = names.resolve(&left, &named.fields)?;
        let rights = names.resolve(&right, &named.fields)?;
        for left in &lefts {
            for right in &rights {
                let is_meant = !are_in_different_queries(left, right, &named.fields)
                    && !has_nearer_partner(left, right, &rights, &named.fields)
                    && !has_nearer_partner(right, left, &lefts, &named.fields);
                if is_meant {
                    relate(left.clone(), operator, right.clone(), &mut named.fields)?;
                }
            }
        }
    }
    if !chain.operators.contains(&"!=") {
        add_implied_bounds(chain, &names, &mut named.fields)?;
    }
    Some(())
}

fn rounded_up(term: &Term) -> Term {
    let Term::Apply("/", operands) = term else { return term.clone() };
    let almost_one = operands[1].clone().with("-", Term::Number(1));
    operands[0].clone().with("+", almost_one).with("/", operands[1].clone())
}

/// The names, with a meaning for the `i` of a chain such as `1 <= P_i < i`.
pub(super) fn names_for(chain: &Chain, named: &NamedFields) -> NameTable {
    let elements = chain.mentions().filter(|mention| mention.subscripts == [Term::name("i")]);
    let mut ids =
        elements.filter_map(|mention| named.names.places(mention, &named.fields)).flatten();
    match ids.next().and_then(|id| named.fields.list_of(id)) {
        Some(list) => named.names.within(list),
        None => named.names.clone(),
    }
}

/// Whether two terms are about the same row. `a_i` and `b_j` are not. Nor are those of `ai < ai + 1`,
/// which a copy makes of `a_i < a_{i+1}`.
fn are_of_one_round(left: &Term, right: &Term, names: &NameTable) -> bool {
    let mut elements = [left.mentions(), right.mentions()].concat();
    elements.retain(|name| name.subscripts.first().is_some_and(|index| names.is_index(index)));
    for (place, element) in elements.iter().enumerate() {
        // The `x` of `A_x` is a part of its name.
        let is_own_name = names.knows_word(&element.spelling());
        let has_other_index = !is_own_name && element.subscripts[0] != elements[0].subscripts[0];
        if has_other_index || elements[..place].contains(element) {
            return false;
        }
    }
    true
}

/// Several forms of a query may use the same names, and each is compared only within its form.
fn are_in_different_queries(left: &Formula, right: &Formula, fields: &Fields) -> bool {
    let form_of = |formula: &Formula| {
        let scope = fields.scope(*formula.fields().last()?);
        if fields.parent_of(scope).kind == FieldKind::Tagged { Some(scope) } else { None }
    };
    form_of(left).zip(form_of(right)).is_some_and(|(left, right)| left != right)
}

/// Several lists of rows may use the same names too. Whether `other` is in another row than `own`,
/// while one of its `namesakes` is in the same row.
fn has_nearer_partner(
    own: &Formula,
    other: &Formula,
    namesakes: &[Formula],
    fields: &Fields,
) -> bool {
    let row_of = |formula: &Formula| Some(fields.scope(*formula.fields().last()?));
    let Some(row) = row_of(own).filter(|&row| row != ROOT) else { return false };
    let is_elsewhere =
        row_of(other).is_some_and(|other_row| !fields.ancestors(row).any(|id| id == other_row));
    is_elsewhere && namesakes.iter().any(|namesake| row_of(namesake) == Some(row))
}

/// Notes the ends of a chain for the terms within it, as `1 <= l <= r <= n` has `n` for `l`.
fn add_implied_bounds(chain: &Chain, names: &NameTable, fields: &mut Fields) -> Option<()> {
    let last = chain.groups.len() - 1;
    let lowest = names.resolve(&chain.groups[0][0], fields)?.pop()?;
    let highest = names.resolve(&chain.groups[last][0], fields)?.pop()?;
    let strict_count = |operators: &[&str]| operators.iter().filter(|&&own| own == "<").count();
    for index in 1..last {
        let (before, after) = chain.operators.split_at(index);
        let low = lowest.clone().plus(strict_count(before) as i128);
        let high = highest.clone().plus(-(strict_count(after) as i128));
        for term in &chain.groups[index] {
            for id in names.resolve(term, fields)?.iter().filter_map(Formula::field) {
                if is_known_before(&low, id, fields) {
                    fields[id].facts.implied_lower_bound.get_or_insert(low.clone());
                }
                if is_known_before(&high, id, fields) {
                    fields[id].facts.implied_upper_bound.get_or_insert(high.clone());
                }
            }
        }
    }
    Some(())
}

pub(super) fn is_known_before(formula: &Formula, id: FieldId, fields: &Fields) -> bool {
    formula.fields().iter().all(|&other| other < id || fields.depth(other) < fields.depth(id))
}

/// In `n == nums.length` or `nums.length == 2 * n`, gives the new name `n` its meaning.
fn name_a_length(left: &Term, right: &Term, named: &mut NamedFields) -> Option<()> {
    let NamedFields { fields, names, .. } = named;
    let is_left_known = names.resolve(left, fields).is_some();
    let known = if is_left_known { left } else { right };
    let other = if is_left_known { right } else { left };
    if !fields.is_json || names.resolve(other, fields).is_some() {
        return Some(());
    }
    let name = other.mentions().into_iter().find(|mention| !names.knows(mention))?.spelling();
    let mut length = names.resolve(known, fields)?.first()?.field()?;
    if !fields[length].has_length() && fields[length].kind != FieldKind::Hidden {
        return None;
    }
    if fields.depth(length) > 0 {
        length = make_rectangular(fields, length);
    }
    if matches!(other, Term::Name(_)) {
        names.add(&name, length);
        fields[length].length_name = Some(name);
        return Some(());
    }
    let hidden = fields.add(ROOT, FieldKind::Hidden, []);
    names.add(&name, hidden);
    let formula = names.resolve_one(other, fields)?;
    let values = fields[length].numbers.iter().map(|&wanted| solve(&formula, wanted));
    fields[hidden].numbers = values.collect::<Option<_>>()?;
    fields[hidden].name = Some(name);
    Some(())
}

/// The value of a formula's only field at which the formula is `wanted`.
fn solve(formula: &Formula, wanted: i128) -> Option<i128> {
    (0..=2 * wanted + 2).find(|&value| formula.value(&|_| Some(value)) == Some(wanted))
}

/// Applies one comparison, whose operator is `<`, `<=`, `==` or `!=`.
pub(super) fn relate(
    left: Formula,
    operator: &'static str,
    right: Formula,
    fields: &mut Fields,
) -> Option<()> {
    let condition = left.clone().with(operator, right.clone());
    if let Some(truth) = condition.constant() {
        return if truth == 1 { Some(()) } else { None };
    }
    let is_bound = match operator {
        "==" => equate(&left, &right, fields).is_some(),
        "<" | "<=" => {
            let mut decimals = condition.fields();
            decimals.retain(|&id| matches!(fields[id].kind, FieldKind::Real(_)));
            for &id in &decimals {
                fields[id].facts.excludes_its_bounds |= operator == "<";
            }
            let is_strict = operator == "<" && decimals.is_empty();
            bound(&left, &right, i128::from(is_strict), fields).is_some()
        }
        _ => false,
    };
    if is_bound { Some(()) } else { add_condition(condition, fields) }
}

/// Applies a comparison between a list's element and something else, for at least one element.
pub(super) fn relate_some(
    left: Formula,
    operator: &'static str,
    right: Formula,
    fields: &mut Fields,
) -> Option<()> {
    // In a grid, it may be about each row.
    let is_in_one_list = |&id: &FieldId| fields.depth(id) == fields.depth(fields.case_of(id)) + 1;
    let element = |side: &Formula| side.field().filter(is_in_one_list);
    match (element(&left), operator, element(&right)) {
        (Some(id), "<" | "<=", None) => {
            relate(Formula::summary("min", id), operator, right, fields)
        }
        (None, "<" | "<=", Some(id)) => relate(left, operator, Formula::summary("max", id), fields),
        (Some(id), "==", None) => {
            let count = Formula::count(id, right.constant()?.to_string());
            relate(Formula::Number(1), "<=", count, fields)
        }
        _ => None,
    }
}

/// Adds a condition. The `sum` of a field in it is that within one test case.
pub(super) fn add_condition(condition: Formula, fields: &mut Fields) -> Option<()> {
    let condition = with_summaries(condition, fields)?;
    let has_summary = condition.has_summary();
    let conditions =
        if has_summary { &mut fields.summary_conditions } else { &mut fields.conditions };
    if !conditions.contains(&condition) {
        conditions.push(condition);
    }
    Some(())
}

fn with_summaries(formula: Formula, fields: &Fields) -> Option<Formula> {
    let Formula::Apply(operator, operands) = formula else { return Some(formula) };
    if operator == "sum" {
        let field = operands[0].field()?;
        let is_summable = fields[field].is_integer() && fields.is_within_a_case_list(field);
        return if is_summable { Some(Formula::summary("sum", field)) } else { None };
    }
    let operands = operands.into_iter().map(|operand| with_summaries(operand, fields));
    Some(Formula::Apply(operator, operands.collect::<Option<_>>()?))
}

/// Gives the later field of an equation its exact value. Returns `None` if that cannot be done.
fn equate(left: &Formula, right: &Formula, fields: &mut Fields) -> Option<()> {
    if left == right {
        return Some(());
    }
    // A length is given by a number, and not a number by a length.
    let rank = |&id: &FieldId| (fields[id].has_length(), fields.depth(id), id);
    let target = [left.fields(), right.fields()].concat().into_iter().max_by_key(rank)?;
    let Isolated { other: value, .. } = isolate(target, left, right)?;

    let facts = &mut fields[target].facts;
    let lower_bounds = mem::take(&mut facts.lower_bounds);
    let upper_bounds = mem::take(&mut facts.upper_bounds);
    facts.exact = Some(value.clone());
    for low in lower_bounds {
        relate(low, "<=", value.clone(), fields)?;
    }
    for high in upper_bounds {
        relate(value.clone(), "<=", high, fields)?;
    }
    Some(())
}

/// A comparison that has one field alone on a side.
struct Isolated {
    is_on_the_left: bool,
    other: Formula,
}

/// Moves sums and differences across a comparison until a field stands alone. Returns `None` if the
/// field occurs twice, or within anything else.
fn isolate(id: FieldId, left: &Formula, right: &Formula) -> Option<Isolated> {
    let all_leaves = [left.leaves(), right.leaves()].concat();
    let occurrences = all_leaves.iter().filter(|leaf| leaf.field() == Some(id)).count();
    if occurrences != 1 || left.has_summary() || right.has_summary() {
        return None;
    }
    let mut is_on_the_left = left.fields().contains(&id);
    let mut own = if is_on_the_left { left } else { right };
    let mut other = if is_on_the_left { right.clone() } else { left.clone() };
    while own.field() != Some(id) {
        let Formula::Apply(operator @ ("+" | "-"), operands) = own else { return None };
        let [first, second] = &operands[..] else { return None };
        if first.fields().contains(&id) {
            let opposite = if *operator == "+" { "-" } else { "+" };
            other = other.combined(opposite, second.clone());
            own = first;
        } else if *operator == "+" {
            other = other.combined("-", first.clone());
            own = second;
        } else {
            other = first.clone().combined("-", other);
            is_on_the_left = !is_on_the_left;
            own = second;
        }
    }
    Some(Isolated { is_on_the_left, other })
}

/// Applies `left + gap <= right` as a bound. Returns `None` if it cannot be one.
fn bound(left: &Formula, right: &Formula, gap: i128, fields: &mut Fields) -> Option<()> {
    let limit = right.clone().plus(-gap);
    match (left, right) {
        (Formula::Apply("sum", operands), _) => {
            fields[operands[0].field()?].facts.total = Some(limit)
        }
        (Formula::Apply("abs", operands), _) if operands[0].field().is_some() => {
            relate(Formula::Number(0).with("-", limit.clone()), "<=", operands[0].clone(), fields)?;
            relate(operands[0].clone(), "<=", limit, fields)?;
        }
        (Formula::Number(low), _) if holds_anyway(low.saturating_add(gap), right, fields) => {}
        (Formula::Number(1), Formula::Apply("*", _)) if gap == 0 => make_positive(right, fields)?,
        (Formula::Apply("*", _), Formula::Number(_)) => bound_product(left, limit, fields)?,
        _ => {
            let id = field_to_bound(left, right, fields)?;
            let Isolated { is_on_the_left, other } = isolate(id, left, right)?;
            let facts = &mut fields[id].facts;
            if is_on_the_left {
                facts.upper_bounds.push(other.plus(-gap));
            } else {
                facts.lower_bounds.push(other.plus(gap));
            }
        }
    }
    Some(())
}

/// Whether `low <= formula` needs no rule, as with `0 <= |x|`, or `1 <= m * n` for two sizes.
fn holds_anyway(low: i128, formula: &Formula, fields: &Fields) -> bool {
    match formula {
        Formula::Apply("abs", _) => low <= 0,
        Formula::Apply("sum" | "*", _) => {
            low <= 1 && formula.fields().iter().all(|&id| fields.is_size(id))
        }
        _ => false,
    }
}

/// Applies `1 <= m * n` by making each factor positive. Returns `None` if one may be negative.
fn make_positive(product: &Formula, fields: &mut Fields) -> Option<()> {
    let factors = factors_of(product)?;
    for &id in &factors {
        let mut lows = fields[id].facts.lower_bounds.iter().filter_map(Formula::constant);
        if lows.any(|low| low < 0) || fields[id].numbers.iter().any(|&number| number < 0) {
            return None;
        }
    }
    for id in factors {
        fields[id].facts.lower_bounds.push(Formula::Number(1));
    }
    Some(())
}

/// Applies `m * n <= limit` for sizes or positive numbers, by bounding each by the earlier ones.
fn bound_product(product: &Formula, limit: Formula, fields: &mut Fields) -> Option<()> {
    let mut factors = factors_of(product)?;
    factors.sort_unstable();
    let is_positive = |&id: &FieldId| {
        let mut lows = fields[id].facts.lower_bounds.iter().filter_map(Formula::constant);
        fields.is_size(id) || lows.any(|low| low >= 1)
    };
    let has_square = factors.array_windows().any(|[first, second]| first == second);
    if has_square || !factors.iter().all(is_positive) {
        return None;
    }
    fields[factors[0]].facts.implied_upper_bound.get_or_insert(limit.clone());
    let mut room = limit;
    for &[earlier, later] in factors.array_windows() {
        room = room.with("/", Formula::Field(earlier));
        fields[later].facts.upper_bounds.push(room.clone());
    }
    Some(())
}

/// The fields of a formula that is nothing but their product.
fn factors_of(formula: &Formula) -> Option<Vec<FieldId>> {
    let Formula::Apply("*", operands) = formula else { return Some(vec![formula.field()?]) };
    Some([factors_of(&operands[0])?, factors_of(&operands[1])?].concat())
}

/// The field that `left <= right` bounds: the last of the most deeply nested ones. But a size is
/// not bounded from below by another number, or no input could be small.
fn field_to_bound(left: &Formula, right: &Formula, fields: &Fields) -> Option<FieldId> {
    let all = [left.fields(), right.fields()].concat();
    let last = all.into_iter().max_by_key(|&id| (fields.depth(id), id))?;
    if let Some(smaller) = left.field()
        && fields.depth(smaller) == fields.depth(last)
        && fields.is_size(last)
        && (right.field() == Some(last) || fields[last].has_length())
    {
        return Some(smaller);
    }
    // A hidden length is drawn before the values that are printed.
    if fields[last].kind == FieldKind::Hidden {
        return left.field().or(right.field());
    }
    Some(last)
}
