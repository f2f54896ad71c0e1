//! Reads a format from blocks that show it, as AtCoder's do:
//!
//! ```text
//! N M
//! A_1 A_2 ... A_N
//! u_1 v_1
//! ⋮
//! u_M v_M
//! ```
//!
//! Each `...` is folded together with the names on both sides of it into one repeat, the innermost
//! first.

use super::variants::is_counted_by;
use super::{Extent, Part, Repeat, Value, values_mut, varying_place};
use crate::infer::wording::{Lexeme, Mention, Term, TermParser};

/// A block with more items than this is no format.
const MOST_ITEMS: usize = 200;
/// A repeated name that is longer than this, such as `query_i`, stands for a later block.
const LONGEST_NAME_OF_A_VALUE: usize = 3;

#[derive(Clone)]
enum Item {
    Dots { is_vertical: bool },
    Part(Box<Element>),
}

/// A part, with the name and subscripts that tell which others it forms a sequence with.
#[derive(Clone)]
struct Element {
    part: Part,
    word: String,
    /// The subscripts that have not been folded yet.
    subscripts: Vec<Term>,
}

/// The first block is the whole input. Later ones give the form of a test case or of a query. If
/// there are none, a query has the forms that the story lists.
pub(super) fn read(blocks: &[Vec<Vec<Lexeme>>], listed_forms: &[Vec<Lexeme>]) -> Option<Vec<Part>> {
    let (first, later) = blocks.split_first()?;
    let mut parts = read_lines(first)?;
    let later_parts = read_later_lines(&later.concat());
    match (placeholder(&mut parts), later_parts) {
        (Some(repeat), Some(body)) => repeat.body = body,
        (Some(repeat), None) => {
            let unknown = Part::Value(Value { extent: Extent::UnknownLine, ..Value::default() });
            repeat.body = read_listed_forms(listed_forms).unwrap_or(vec![unknown]);
        }
        (None, Some(rest)) => parts.extend(rest),
        (None, None) => {}
    }
    Some(parts)
}

/// The repeat of a name such as `case_i`, which stands for other values.
fn placeholder(parts: &mut [Part]) -> Option<&mut Repeat> {
    for part in parts {
        if let Part::Repeat(repeat) = part
            && let Some(Value { name: Some(name), .. }) = repeat.only_value()
            && name.word.len() > LONGEST_NAME_OF_A_VALUE
        {
            return Some(repeat);
        }
    }
    None
}

fn read_listed_forms(lines: &[Vec<Lexeme>]) -> Option<Vec<Part>> {
    let mut parts = read_later_lines(lines)?;
    // The `x_i` of the i-th query is the `x` of any query, but `x_1` is a value of its own.
    for value in values_mut(&mut parts) {
        if let Some(name) = &mut value.name
            && name.subscripts == [Term::name("i")]
        {
            name.subscripts.clear();
        }
    }
    Some(parts)
}

/// Reads lines that each begin with a literal as the forms of a query, and others as one format.
fn read_later_lines(lines: &[Vec<Lexeme>]) -> Option<Vec<Part>> {
    let mut forms = Vec::new();
    for line in lines {
        match read_lines(std::slice::from_ref(line)) {
            Some(form) if matches!(form.first(), Some(Part::Literal(_))) => forms.push(form),
            _ => return read_lines(lines),
        }
    }
    if forms.is_empty() { None } else { Some(vec![Part::OneOf(forms)]) }
}

fn read_lines(lines: &[Vec<Lexeme>]) -> Option<Vec<Part>> {
    let mut items = Vec::new();
    for line in lines {
        items.extend(items_of(line)?);
    }
    if items.len() > MOST_ITEMS {
        return None;
    }
    items.dedup_by(|next, item| matches!((item, next), (Item::Dots { .. }, Item::Dots { .. })));
    while fold_innermost_dots(&mut items) {}
    parts_of(&items)
}

fn items_of(line: &[Lexeme]) -> Option<Vec<Item>> {
    if line.iter().all(|lexeme| matches!(lexeme, Lexeme::Symbol("..." | ":" | "."))) {
        return Some(vec![Item::Dots { is_vertical: true }]);
    }
    let mut parser = TermParser::of_formulas(line);
    let mut items = Vec::new();
    while !parser.rest.is_empty() {
        if let Some(name) = parser.attempt(TermParser::name) {
            items.push(value_item(name));
            continue;
        }
        items.push(match parser.rest.split_off_first()? {
            Lexeme::Symbol("...") => Item::Dots { is_vertical: false },
            Lexeme::Number(number) => literal_item(number.to_string()),
            Lexeme::Quoted(text) => literal_item(text.clone()),
            Lexeme::Symbol(sign @ ("+" | "-")) => literal_item((*sign).to_owned()),
            _ => return None,
        });
    }
    Some(items)
}

fn value_item(name: Mention) -> Item {
    let word = name.word.clone();
    let subscripts = name.positions();
    let part = Part::Value(Value { name: Some(name), ..Value::default() });
    Item::Part(Box::new(Element { part, word, subscripts }))
}

fn literal_item(text: String) -> Item {
    let part = Part::Literal(text.clone());
    Item::Part(Box::new(Element { part, word: text, subscripts: Vec::new() }))
}

/// Folds the dots whose rounds have the fewest items. Returns whether there were any to fold.
fn fold_innermost_dots(items: &mut Vec<Item>) -> bool {
    for width in 1..=items.len() / 2 {
        for dots in width..items.len() - width {
            if fold(items, dots, width).is_some() {
                return true;
            }
        }
    }
    for width in 1..=items.len() / 2 {
        for dots in width..items.len() {
            if fold_equal_rounds(items, dots, width).is_some() {
                return true;
            }
        }
    }
    false
}

/// Folds rounds that have no subscripts to count them by, as in `a b ⋮ a b` and `a b a b ⋮`. Their
/// count is the latest value before them that counts nothing else.
fn fold_equal_rounds(items: &mut Vec<Item>, dots: usize, width: usize) -> Option<()> {
    let Item::Dots { is_vertical } = items[dots] else { return None };
    let body = parts_of(&items[dots - width..dots])?;
    let is_round = |start: usize| {
        items.get(start..start + width).and_then(parts_of).is_some_and(|round| round == body)
    };
    let mut start = dots - width;
    while start >= width && is_round(start - width) {
        start -= width;
    }
    let mut end = dots + 1;
    while is_round(end) {
        end += width;
    }
    let is_shown_once = end - start == width + 1;
    if is_shown_once {
        return None;
    }

    let count = unused_count(&parts_of(&items[..start])?)?;
    let repeat = Repeat { is_vertical, ..Repeat::new(Some(count), body) };
    let folded =
        Element { part: Part::Repeat(repeat), word: String::new(), subscripts: Vec::new() };
    items.splice(start..end, [Item::Part(Box::new(folded))]);
    Some(())
}

/// The last of these parts that is a value, and counts none of them.
fn unused_count(parts: &[Part]) -> Option<Term> {
    for part in parts.iter().rev() {
        if let Part::Value(Value { name: Some(name), .. }) = part
            && !parts.iter().any(|other| is_counted_by(other, name))
        {
            return Some(Term::Name(name.clone()));
        }
    }
    None
}

/// The parts of some items, unless there are dots among them.
fn parts_of(items: &[Item]) -> Option<Vec<Part>> {
    Some(elements(items)?.iter().map(|element| element.part.clone()).collect())
}

/// Replaces the dots at this index and the rounds around them, each of `width` items, by a repeat.
fn fold(items: &mut Vec<Item>, dots: usize, width: usize) -> Option<()> {
    let Item::Dots { is_vertical } = items[dots] else { return None };
    let round_at = |start: usize| elements(items.get(start..start + width)?);
    let before = round_at(dots - width)?;
    let place = place_of_the_round(&before, &round_at(dots + 1)?)?;
    let is_round = |start: usize| {
        round_at(start).is_some_and(|round| place_of_the_round(&before, &round) == Some(place))
    };
    let mut start = dots - width;
    while start >= width && is_round(start - width) {
        start -= width;
    }
    let mut end = dots + 1 + width;
    while is_round(end) {
        end += width;
    }

    let first = round_at(start)?;
    let last = round_at(end - width)?;
    let body = first.iter().map(|element| without_subscripts(&element.part)).collect();
    let mut subscripts = first[0].subscripts.clone();
    let first_subscript = subscripts.remove(place);
    let mut repeat = Repeat::over_subscripts(&first_subscript, &last[0].subscripts[place], body)?;
    repeat.is_vertical = is_vertical;
    let folded = Element { part: Part::Repeat(repeat), word: first[0].word.clone(), subscripts };
    items.splice(start..end, [Item::Part(Box::new(folded))]);
    Some(())
}

/// The items as elements, unless there are dots among them.
fn elements(items: &[Item]) -> Option<Vec<&Element>> {
    let mut elements = Vec::new();
    for item in items {
        let Item::Part(element) = item else { return None };
        elements.push(&**element);
    }
    Some(elements)
}

/// If these are two rounds of one repeat: which subscript of their first elements numbers them.
fn place_of_the_round(round: &[&Element], other: &[&Element]) -> Option<usize> {
    for (own, others) in round.iter().zip(other) {
        if own.word != others.word {
            return None;
        }
        varying_place(&own.subscripts, &others.subscripts)?;
    }
    varying_place(&round[0].subscripts, &other[0].subscripts)
}

/// In a repeat, a name stands for the value of any round.
fn without_subscripts(part: &Part) -> Part {
    let mut part = part.clone();
    if let Part::Value(Value { name: Some(name), .. }) = &mut part {
        *name = Mention::of(&name.word);
    }
    part
}
