//! Gives meanings to the names in a function's constraints. Its arguments have names, and the
//! statement names their parts and their lengths.

use super::{Constraints, relations};
use crate::infer::fields::{FieldKind, Fields, ROOT, Spread};
use crate::infer::format::NamedFields;
use crate::infer::formula::{FieldId, Formula};
use crate::infer::names::NameTable;
use crate::infer::wording::{Chain, Lexeme, Mention, Term};

/// The name of a length stands within this many words of its argument's name.
const NEAR: usize = 9;
/// These letters are articles, indices or the sign in "m x n", and name no length.
const NO_LENGTHS: [&str; 5] = ["a", "i", "x", "A", "I"];

/// A name that the story gives to the length of an argument, or of its rows.
struct NamedLength {
    name: String,
    place: Mention,
}

impl Constraints {
    pub(super) fn name_arguments(&self, fields: Fields) -> NamedFields {
        let mut names = NameTable::default();
        for &id in &fields[ROOT].children {
            names.add(fields[id].name.as_deref().unwrap_or_default(), id);
        }
        for id in fields.ids() {
            if matches!(fields[id].kind, FieldKind::List(Spread::LinkedList | Spread::BinaryTree)) {
                names.add("Node", fields.list_element(id));
                names.add("node", fields.list_element(id));
            }
        }
        let mut named = NamedFields { fields, names, introduced: Vec::new() };
        self.name_columns(&mut named);
        self.name_lengths(&mut named);
        named
    }

    /// In `edges[i] = [ui, vi]`, the first column is called both `ui` and `u`.
    fn name_columns(&self, named: &mut NamedFields) {
        let NamedFields { fields, names, .. } = named;
        for record in self.records() {
            let places = names.places(&record.place, fields).unwrap_or_default();
            let [tuple] = places[..] else { continue };
            let columns = fields[tuple].children.clone();
            if fields[tuple].kind != FieldKind::Tuple || columns.len() != record.parts.len() {
                continue;
            }
            for (part, column) in record.parts.iter().zip(columns) {
                let spelling = part.spelling();
                let stem = spelling.strip_suffix(['i', 'j']).filter(|stem| !stem.is_empty());
                let stem = stem.unwrap_or(&spelling);
                names.add(&spelling, column);
                if !fields[ROOT].children.iter().any(|&id| fields[id].name.as_deref() == Some(stem))
                {
                    names.add(stem, column);
                }
                fields[column].name = Some(stem.to_owned());
            }
        }
    }

    /// Takes the names of lengths from the story, unless the constraints define them.
    fn name_lengths(&self, named: &mut NamedFields) {
        let sized = sized_arguments(&named.fields);
        let mut lengths: Vec<NamedLength> =
            sized.iter().flat_map(|argument| lengths_in(&self.wording.story, argument)).collect();
        // An `n` that nothing introduces is the length of the only argument that has one.
        if let [argument] = &sized[..]
            && !named.names.knows_word("n")
            && lengths.iter().all(|length| length.name != "n")
            && self.wording.chains().any(|chain| mentions(chain, "n"))
        {
            lengths.push(NamedLength { name: "n".to_owned(), place: Mention::of(argument) });
        }
        for NamedLength { name, place } in lengths {
            let mut equations =
                self.wording.chains().filter(|chain| chain.operators.contains(&"=="));
            let is_defined = equations.any(|chain| mentions(chain, &name));
            // A length with bounds of its own is not that of another argument.
            let mut bounded = self.wording.chains().flat_map(Chain::mentions);
            let has_own_bounds = bounded.any(|own| own.is_length && own.spelling() == place.word);
            if is_defined || (has_own_bounds && named.names.knows_word(&name)) {
                continue;
            }
            let length = Term::Name(Mention { is_length: true, ..place });
            let equation = Chain::of_pair(length, "==", Term::name(&name));
            let mut changed = named.clone();
            if relations::apply(&equation, &mut changed).is_some() && are_exact(&changed.fields) {
                *named = changed;
            }
        }
    }
}

fn mentions(chain: &Chain, word: &str) -> bool {
    chain.mentions().any(|mention| mention.word == word)
}

/// The names of the arguments that are lists or strings.
fn sized_arguments(fields: &Fields) -> Vec<String> {
    let sized = fields[ROOT].children.iter().filter(|&&id| fields[id].has_length());
    sized.filter_map(|&id| fields[id].name.clone()).collect()
}

/// Whether each field that has an exact value has that value in the examples.
fn are_exact(fields: &Fields) -> bool {
    let is_exact = |id: FieldId| match fields[id].facts.exact.clone() {
        Some(value) => fields.holds(&value.with("==", Formula::Field(id))),
        None => true,
    };
    fields.ids().all(is_exact)
}

/// The names that a story may give to an argument's lengths, as in "an array of length n" or "an
/// m x n grid".
fn lengths_in(story: &[Lexeme], argument: &str) -> Vec<NamedLength> {
    let word = |index: usize| match story.get(index) {
        Some(Lexeme::Word(word)) => word.as_str(),
        Some(Lexeme::Symbol("*")) => "x",
        _ => "",
    };
    let at_depth = |index: usize, depth: usize| NamedLength {
        name: word(index).to_owned(),
        place: Mention { indices: vec![Term::name("i"); depth], ..Mention::of(argument) },
    };
    let mut lengths = Vec::new();
    for index in 1..story.len() {
        let is_near =
            (index.saturating_sub(NEAR)..index + NEAR).any(|other| word(other) == argument);
        if word(index).len() != 1 || NO_LENGTHS.contains(&word(index)) || !is_near {
            continue;
        }
        if word(index + 1) == "x" && word(index + 2).len() == 1 {
            lengths.push(at_depth(index, 0));
            lengths.push(at_depth(index + 2, 1));
        } else if ["length", "size"].contains(&word(index - 1)) {
            lengths.push(at_depth(index, 0));
        }
    }
    lengths
}
