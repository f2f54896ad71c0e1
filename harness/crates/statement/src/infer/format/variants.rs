//! Lists the readings of a format that a statement leaves open. The samples decide between them.

use super::{Extent, Format, Part, Repeat, Value};
use crate::infer::wording::{Meaning, Mention, Term};

/// Each open question doubles the readings, up to this many.
const MOST_READINGS: usize = 64;

/// The readings of a format, the likeliest first.
pub(super) fn readings(format: &Format) -> Vec<Vec<Part>> {
    if format.parts.is_empty() {
        return Vec::new();
    }
    let mut readings = Vec::new();
    for reading in readings_of_all(&format.parts) {
        // Samples that all have one test case fit both readings.
        match as_test_cases(&reading) {
            Some(cases) if format.has_test_cases => readings.extend([cases, reading]),
            Some(cases) => readings.extend([reading, cases]),
            None => readings.push(reading),
        }
    }
    readings
}

/// Each combination of the readings of some parts.
fn readings_of_all(parts: &[Part]) -> Vec<Vec<Part>> {
    let mut readings: Vec<Vec<Part>> = vec![Vec::new()];
    for part in parts {
        let mut longer = Vec::new();
        for choice in readings_of(part) {
            for reading in &readings {
                longer.push([reading, std::slice::from_ref(&choice)].concat());
            }
        }
        longer.truncate(MOST_READINGS);
        readings = longer;
    }
    readings
}

fn readings_of(part: &Part) -> Vec<Part> {
    let mut readings = Vec::new();
    match part {
        Part::Repeat(repeat) => {
            for body in readings_of_all(&repeat.body) {
                readings.push(Part::Repeat(Repeat { body, ..repeat.clone() }));
            }
            readings.extend(as_one_word(repeat));
            readings.extend(as_one_list(repeat));
        }
        Part::Value(value) if value.extent == Extent::Word => {
            readings.push(part.clone());
            readings.extend(as_rest_of_line(value));
        }
        _ => readings.push(part.clone()),
    }
    readings
}

/// `S_1 ... S_N` may have no spaces.
fn as_one_word(repeat: &Repeat) -> Option<Part> {
    let extent = Extent::Characters(repeat.count.clone()?);
    Some(Part::Value(Value { extent, ..repeat.only_value()?.clone() }))
}

/// "The next n lines contain n integers" may mean one on each line.
fn as_one_list(rows: &Repeat) -> Option<Part> {
    let [Part::Repeat(list)] = &rows.body[..] else { return None };
    Some(Part::Repeat(Repeat { body: list.body.clone(), ..rows.clone() }))
}

/// A string may have spaces. A noun with no name and no count may be all that is said of a line.
fn as_rest_of_line(value: &Value) -> Option<Part> {
    let extent = if value.noun.is_some_and(|noun| noun == Meaning::Text || noun.is_character()) {
        Extent::Text
    } else if value.name.is_none() {
        Extent::UnknownLine
    } else {
        return None;
    };
    Some(Part::Value(Value { extent, ..value.clone() }))
}

/// The first value may count test cases, of which the rest of the format describes one.
fn as_test_cases(parts: &[Part]) -> Option<Vec<Part>> {
    let [first @ Part::Value(Value { name: Some(name), .. }), case @ ..] = parts else {
        return None;
    };
    if case.is_empty() || case.iter().any(|part| is_counted_by(part, name)) {
        return None;
    }
    let mut cases = Repeat::new(Some(Term::Name(name.clone())), case.to_vec());
    cases.is_vertical = true;
    Some(vec![first.clone(), Part::Repeat(cases)])
}

pub(super) fn is_counted_by(part: &Part, name: &Mention) -> bool {
    let count = match part {
        Part::Repeat(Repeat { count: Some(count), .. }) => count,
        Part::Value(Value { extent: Extent::Characters(count), .. }) => count,
        _ => return false,
    };
    count.mentions().iter().any(|mention| mention.word == name.word)
}
