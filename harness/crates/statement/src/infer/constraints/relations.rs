//! Applies chains of comparisons, such as `1 <= l <= r <= n`.

use super::lex::Lexeme;
use super::names::NameTable;
use super::terms::{Term, TermParser};
use crate::infer::fields::{FieldKind, Fields, ROOT};
use crate::infer::formula::{FieldId, Formula};
use crate::infer::guess::make_rectangular;

/// Groups of terms with a comparison between each two. It never has `>` or `>=`.
pub struct Chain {
    pub groups: Vec<Vec<Term>>,
    pub operators: Vec<&'static str>,
}

/// The chains in a line, if it has nothing else.
pub fn chains(lexemes: &[Lexeme]) -> Option<Vec<Chain>> {
    let mut parser = TermParser { rest: lexemes };
    let (mut chains, mut chain) = (Vec::new(), Chain { groups: Vec::new(), operators: Vec::new() });
    loop {
        let mut group = vec![parser.term()?];
        while parser.eat(",") | parser.eat_word("and") {
            group.extend(if parser.eat("...") { None } else { Some(parser.term()?) });
        }
        let operator =
            ["<=", "<", ">=", ">", "==", "!="].into_iter().find(|operator| parser.eat(operator));
        // The comma in `k <= n, 1 <= m` or in `v <= n, u != v` begins another chain.
        let begins_another = group.len() > 1
            && !chain.operators.is_empty()
            && operator.is_some_and(|operator| {
                operator == "!=" || group.iter().any(|term| term.mentions().is_empty())
            });
        let next = group.pop_if(|_| begins_another);
        chain.groups.push(group);
        if next.is_some() || operator.is_none() {
            chains.push(
                std::mem::replace(
                    &mut chain,
                    Chain {
                        groups: Vec::from_iter(next.map(|term| vec![term])),
                        operators: Vec::new(),
                    },
                )
                .ascending()?,
            );
        }
        match operator {
            Some(operator) => chain.operators.push(operator),
            None => return is_about_indices(parser).then_some(chains),
        }
    }
}

/// Whether the rest of a line is empty, or only says which indices it is for.
fn is_about_indices(mut parser: TermParser<'_>) -> bool {
    let has_index = parser
        .rest
        .iter()
        .any(|lexeme| matches!(lexeme, Lexeme::Word(word) if word == "i" || word == "j"));
    parser.rest.is_empty() || (has_index && (parser.eat("(") || parser.eat_word("for")))
}

impl Chain {
    fn ascending(mut self) -> Option<Self> {
        if self.operators.iter().any(|operator| operator.starts_with('>')) {
            self.groups.reverse();
            let flipped = |operator: &&'static str| match *operator {
                ">" => Some("<"),
                ">=" => Some("<="),
                "==" => Some("=="),
                _ => None,
            };
            self.operators = self.operators.iter().rev().map(flipped).collect::<Option<_>>()?;
        }
        (!self.operators.is_empty()).then_some(self)
    }
}

pub fn apply(lexemes: &[Lexeme], fields: &mut Fields, names: &mut NameTable) -> Option<()> {
    if names.is_record_line(lexemes) {
        return Some(());
    }
    chains(lexemes)?.iter().try_for_each(|chain| apply_chain(chain, fields, names))
}

pub fn apply_chain(chain: &Chain, fields: &mut Fields, names: &mut NameTable) -> Option<()> {
    for (index, _) in chain.operators.iter().enumerate().filter(|(_, operator)| **operator == "==")
    {
        let (left, right) = (&chain.groups[index], &chain.groups[index + 1]);
        for (left, right) in
            left.iter().flat_map(|left| right.iter().map(move |right| (left, right)))
        {
            equate(left, right, fields, names)?;
        }
    }
    let resolve = |group: &Vec<Term>| {
        group
            .iter()
            .map(|term| names.resolve(term, fields))
            .collect::<Option<Vec<_>>>()
            .map(|all| all.concat())
    };
    let groups: Vec<Vec<Formula>> = chain.groups.iter().map(resolve).collect::<Option<_>>()?;
    for (index, &operator) in
        chain.operators.iter().enumerate().filter(|(_, operator)| **operator != "==")
    {
        for (left, right) in groups[index]
            .iter()
            .flat_map(|left| groups[index + 1].iter().map(move |right| (left, right)))
        {
            relate(left.clone(), operator, right.clone(), fields)?;
        }
    }
    if !chain.operators.contains(&"!=") {
        let strict = |operators: &[&str]| {
            operators.iter().filter(|&&operator| operator == "<").count() as i128
        };
        for (index, id) in (1..groups.len() - 1).flat_map(|index| {
            groups[index].iter().filter_map(move |each| Some((index, each.field()?)))
        }) {
            let (before, after) = chain.operators.split_at(index);
            let ends = [
                groups[0][0].clone().plus(strict(before)),
                groups[groups.len() - 1][0].clone().plus(-strict(after)),
            ];
            let [low, high] = ends.map(|end| {
                Some(end).filter(|end| {
                    end.fields()
                        .iter()
                        .all(|&other| fields.depth(other) < fields.depth(id) || other < id)
                })
            });
            let facts = &mut fields[id].facts;
            facts.implied_lower_bound = facts.implied_lower_bound.take().or(low);
            facts.implied_upper_bound = facts.implied_upper_bound.take().or(high);
        }
    }
    Some(())
}

/// Applies `left == right`, which may give a length its name.
fn equate(left: &Term, right: &Term, fields: &mut Fields, names: &mut NameTable) -> Option<()> {
    let (known, other) =
        if names.resolve(left, fields).is_some() { (left, right) } else { (right, left) };
    for formula in names.resolve(known, fields)? {
        if names.resolve(other, fields).is_none() {
            introduce(other, formula.field()?, fields, names)?;
        }
        for other in names.resolve(other, fields)? {
            let rank = |formula: &Formula| {
                formula.field().map(|id| (fields[id].has_length(), fields.depth(id), id))
            };
            let formula = names.settled(&formula, fields);
            let (target, value) =
                if rank(&formula) > rank(&other) { (formula, other) } else { (other, formula) };
            match target.field() {
                _ if target == value => {}
                Some(id) if !value.fields().contains(&id) => {
                    let facts = &mut fields[id].facts;
                    let bounds = (
                        std::mem::take(&mut facts.lower_bounds),
                        std::mem::take(&mut facts.upper_bounds),
                    );
                    facts.exact = Some(value.clone());
                    bounds
                        .0
                        .into_iter()
                        .try_for_each(|low| relate(low, "<=", value.clone(), fields))?;
                    bounds
                        .1
                        .into_iter()
                        .try_for_each(|high| relate(value.clone(), "<=", high, fields))?;
                }
                _ => relate(target, "==", value, fields)?,
            }
        }
    }
    Some(())
}

/// Gives a meaning to the one unknown name in a term that equals a length.
fn introduce(
    term: &Term,
    length: FieldId,
    fields: &mut Fields,
    names: &mut NameTable,
) -> Option<()> {
    let word = &term.mentions().into_iter().find(|mention| !names.knows(&mention.word))?.word;
    let length = match fields.depth(length) {
        _ if !fields.is_json
            || (!fields[length].has_length() && fields[length].kind != FieldKind::Hidden) =>
        {
            return None;
        }
        0 => length,
        _ => make_rectangular(fields, length),
    };
    if matches!(term, Term::Name(_)) {
        names.add(word, length);
        fields[length].length_name = Some(word.clone()).filter(|word| word.is_ascii());
        return Some(());
    }
    let hidden = fields.add(ROOT, FieldKind::Hidden, []);
    names.add(word, hidden);
    let formula = names.resolve(term, fields)?.pop()?;
    let solve = |&wanted: &i128| {
        (0..=2 * wanted + 2).find(|&value| {
            formula.value(&|leaf| (*leaf == Formula::Field(hidden)).then_some(value))
                == Some(wanted)
        })
    };
    fields[hidden].numbers = fields[length].numbers.iter().map(solve).collect::<Option<_>>()?;
    fields[hidden].name = Some(word.clone());
    Some(())
}

/// Applies one comparison: as a bound of a field if it can be one, and else as a condition.
pub fn relate(
    left: Formula,
    operator: &'static str,
    right: Formula,
    fields: &mut Fields,
) -> Option<()> {
    let condition = left.clone().with(operator, right.clone());
    if let Some(holds) = condition.constant() {
        return (holds == 1).then_some(());
    }
    let all = condition.fields();
    let is_ordering = operator.starts_with('<');
    let gap = i128::from(
        operator == "<" && !all.iter().any(|&id| matches!(fields[id].kind, FieldKind::Real(_))),
    );
    let deepest = all.iter().map(|&id| fields.depth(id)).max()?;
    let subject = |side: &Formula, other: &Formula| {
        side.field().filter(|&id| {
            is_ordering && fields.depth(id) == deepest && !other.fields().contains(&id)
        })
    };
    let is_size = |id: FieldId| fields[id].has_length() || fields.is_count(id);
    match (subject(&left, &right), subject(&right, &left), &left, &right) {
        // Of two plain numbers the later is bounded by the earlier, but a size is never bounded from below.
        (Some(smaller), Some(larger), ..) if larger > smaller && !is_size(larger) => {
            fields[larger].facts.lower_bounds.push(left.plus(gap))
        }
        (Some(smaller), ..) => fields[smaller].facts.upper_bounds.push(right.plus(-gap)),
        (_, Some(larger), ..) => fields[larger].facts.lower_bounds.push(left.plus(gap)),
        (_, _, Formula::Apply("sum", operands), _) if is_ordering => {
            fields[operands[0].field()?].facts.total = Some(right.plus(-gap))
        }
        (_, _, Formula::Number(..=0), Formula::Apply("sum", _)) => {}
        (_, _, Formula::Apply("abs", operands), _) if is_ordering => {
            let limit = right.plus(-gap);
            relate(Formula::Number(0).with("-", limit.clone()), "<=", operands[0].clone(), fields)?;
            relate(operands[0].clone(), "<=", limit, fields)?;
        }
        (_, _, Formula::Number(..=0), Formula::Apply("abs", _)) => {}
        (_, _, Formula::Number(..=1), Formula::Apply("*", _))
            if is_ordering && all.iter().all(|&id| is_size(id)) => {}
        (_, _, Formula::Apply("*", factors), Formula::Number(_))
            if is_ordering
                && all.len() == 2
                && all[0] != all[1]
                && factors.iter().all(|factor| factor.field().is_some_and(is_size)) =>
        {
            let (first, second) = (all[0].min(all[1]), all[0].max(all[1]));
            let limit = right.plus(-gap);
            fields[first].facts.implied_upper_bound.get_or_insert(limit.clone());
            fields[second].facts.upper_bounds.push(limit.with("/", Formula::Field(first)));
        }
        _ => {
            (!condition.text(&|_| String::new()).contains("sum")).then_some(())?;
            fields.conditions.push(condition)
        }
    }
    Some(())
}
