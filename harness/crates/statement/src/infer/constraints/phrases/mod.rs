//! Applies a constraint that is written in words, such as "all values of nums are distinct".
//!
//! Each rule takes the keywords that it accounts for. A sentence is understood if none is left.

mod numbers;
mod text;

use super::lex::Lexeme;
use super::names::NameTable;
use super::relations;
use super::vocabulary::Sentence;
use crate::infer::fields::{FieldKind, Fields, ROOT, Sorting, Spread};
use crate::infer::formula::{FieldId, Formula};
use crate::infer::guess::{GraphClaims, as_parents, as_permutation, make_graph};

const OPENINGS: [&str; 3] =
    ["it is guaranteed that", "the input is generated such that", "the input is generated so that"];

pub fn apply(lexemes: &[Lexeme], fields: &mut Fields, names: &mut NameTable) -> Option<()> {
    if let Some(rest) = OPENINGS.iter().find_map(|opening| after(lexemes, opening)) {
        return relations::apply(rest, fields, names).or_else(|| apply(rest, fields, names));
    } else if apply_to_parents(lexemes, fields, names).is_some() {
        return Some(());
    }
    // What follows "i.e." says the same again.
    let again = lexemes.windows(3).position(|run| {
        *run == [Lexeme::Word("i".to_owned()), Lexeme::Symbol("."), Lexeme::Word("e".to_owned())]
    });
    let lexemes = &lexemes[..again.unwrap_or(lexemes.len())];
    let sentence = Sentence::read(lexemes, names)?;
    let subjects = sentence
        .subjects
        .iter()
        .map(|subject| names.places(subject, fields))
        .collect::<Option<Vec<_>>>()?
        .concat();
    let operands = sentence
        .operands
        .iter()
        .map(|term| names.resolve(term, fields)?.pop())
        .collect::<Option<_>>()?;
    let is_in_brackets = lexemes.array_windows().any(
        |pair| matches!(pair, [Lexeme::Symbol("(" | "["), Lexeme::Word(word)] if names.knows(word)),
    );
    let mut phrase = Phrase { sentence, subjects, operands, is_in_brackets, fields, names };
    let rules = [
        Phrase::nodes,
        Phrase::graph,
        Phrase::permutation,
        Phrase::leading_zeros,
        Phrase::order,
        Phrase::distinct,
        Phrase::arithmetic,
        Phrase::range,
        Phrase::alphabet,
    ];
    rules.iter().try_for_each(|rule| rule(&mut phrase))?;
    (phrase.sentence.keywords.is_empty()
        && phrase.sentence.values.is_empty()
        && phrase.operands.is_empty())
    .then_some(())
}

fn after<'a>(lexemes: &'a [Lexeme], words: &str) -> Option<&'a [Lexeme]> {
    let mut parser = super::terms::TermParser { rest: lexemes };
    words.split(' ').all(|word| parser.eat_word(word)).then_some(parser.rest)
}

/// Statements describe an array of parents in several lines and in many ways. If the examples are
/// trees, each such line is taken to say so.
fn apply_to_parents(lexemes: &[Lexeme], fields: &mut Fields, names: &NameTable) -> Option<()> {
    let list = *fields[ROOT].children.iter().find(|&&id| {
        fields[id].name.as_deref().is_some_and(|name| ["parent", "parents", "par"].contains(&name))
    })?;
    let is_known = |lexeme: &Lexeme| match lexeme {
        Lexeme::Word(word) => {
            Some(word) == fields[list].name.as_ref()
                || (word == "n" && names.knows(word))
                || "i for all is a valid tree represents the array"
                    .split(' ')
                    .any(|known| known == word)
        }
        _ => true,
    };
    (lexemes.iter().all(is_known) && lexemes.contains(&Lexeme::Word(fields[list].name.clone()?)))
        .then_some(())?;
    fields[list].facts.structure = Some(as_parents(fields, list)?);
    Some(())
}

/// Each rule returns `None` if its keywords are there but cannot be applied.
struct Phrase<'a> {
    sentence: Sentence,
    subjects: Vec<FieldId>,
    operands: Vec<Formula>,
    /// Whether the subjects stand together, as in "all (x, y) are distinct".
    is_in_brackets: bool,
    fields: &'a mut Fields,
    names: &'a mut NameTable,
}

impl Phrase<'_> {
    fn all(&self, test: impl Fn(FieldId) -> bool) -> Vec<FieldId> {
        self.fields.ids().filter(|&id| test(id)).collect()
    }

    /// The subjects, or else the only list that there is.
    fn subjects_or_list(&self) -> Option<Vec<FieldId>> {
        let lists = self.all(|id| self.fields[id].is_list() && self.fields.depth(id) == 0);
        Some(if self.subjects.is_empty() && lists.len() == 1 {
            lists
        } else {
            self.subjects.clone()
        })
        .filter(|subjects| !subjects.is_empty())
    }

    fn element_or_itself(&self, id: FieldId) -> FieldId {
        self.fields.element(id).unwrap_or(id)
    }

    fn innermost(&self, id: FieldId) -> Vec<FieldId> {
        self.fields
            .subtree(id)
            .into_iter()
            .filter(|&id| self.fields[id].children.is_empty())
            .collect()
    }

    /// "The number of nodes in the tree is…", "all nodes have…", "the tree is a search tree".
    fn nodes(&mut self) -> Option<()> {
        let lists = self.all(|id| {
            matches!(self.fields[id].kind, FieldKind::List(Spread::LinkedList | Spread::BinaryTree))
        });
        if lists.is_empty() {
            return Some(());
        }
        let is_search = self.sentence.take(&["search"]);
        self.sentence.take(&["tree", "binary"]);
        if self.subjects.is_empty() {
            self.subjects = lists;
        }
        for element in self
            .subjects
            .iter()
            .map(|&id| self.element_or_itself(id))
            .filter(|_| is_search)
            .collect::<Vec<_>>()
        {
            self.fields[element].facts.order = Some(Sorting::Ascending);
        }
        if self.sentence.take(&["nodes"]) && !self.operands.is_empty() {
            self.sentence.keywords.insert("length");
        }
        Some(())
    }

    fn graph(&mut self) -> Option<()> {
        let is_edges = |id: FieldId| {
            self.fields.element(id).is_some_and(|row| self.fields[row].kind == FieldKind::Tuple)
        };
        let named: Vec<FieldId> =
            self.subjects.iter().copied().filter(|&id| is_edges(id)).collect();
        let is_about_edges =
            named.iter().any(|&id| self.fields[id].name.as_deref() == Some("edges"))
                && self.sentence.has("duplicate");
        let claims = GraphClaims {
            is_tree: self.sentence.has("tree"),
            is_connected: self.sentence.has("connected"),
            is_acyclic: self.sentence.has("acyclic"),
        };
        if !(self.sentence.take(&["tree", "connected", "acyclic", "graph", "edge", "self"])
            || is_about_edges)
        {
            return Some(());
        }
        // "May not be connected" and "may have loops" allow more than a graph that is simple.
        (!(self.sentence.has("no") && claims.is_connected)).then_some(())?;
        self.sentence.take(&["no", "duplicate", "distinct", "range"]);
        let lists =
            if named.is_empty() { self.all(is_edges).into_iter().take(1).collect() } else { named };
        (!lists.is_empty()).then_some(())?;
        lists.into_iter().all(|list| make_graph(self.fields, list, claims)).then_some(())
    }

    fn permutation(&mut self) -> Option<()> {
        if self.sentence.take(&["permutation"]) {
            self.sentence.take(&["range"]);
            self.operands.clear();
            let list_of =
                |id| if self.fields[id].is_list() { Some(id) } else { self.fields.list_of(id) };
            let lists: Vec<FieldId> =
                self.subjects_or_list()?.into_iter().filter_map(list_of).collect();
            for &list in Some(&lists).filter(|lists| !lists.is_empty())? {
                self.fields[list].facts.structure = Some(as_permutation(self.fields, list)?);
            }
        }
        Some(())
    }

    fn order(&mut self) -> Option<()> {
        let order =
            if self.sentence.has("descending") { Sorting::Descending } else { Sorting::Ascending };
        if self.sentence.take(&["sorted", "ascending", "descending"]) {
            let is_strict = self.sentence.take(&["strictly"]);
            for subject in self.subjects_or_list()? {
                let id = Some(self.element_or_itself(subject)).filter(|&id| {
                    self.fields[id].is_integer() && self.fields[self.fields[id].parent].is_list()
                })?;
                self.fields[id].facts.order = Some(order);
                self.fields[id].facts.is_distinct |= is_strict;
            }
        }
        Some(())
    }

    fn distinct(&mut self) -> Option<()> {
        let denies_duplicates = self.sentence.has("duplicate")
            && self.sentence.take(&["no"])
            && self.sentence.take(&["duplicate"]);
        if !(self.sentence.take(&["distinct"]) || denies_duplicates) {
            return Some(());
        }
        let subjects = self.subjects_or_list()?;
        if let [first, _, ..] = subjects[..]
            && self.is_in_brackets
        {
            let list = self.fields.list_of(first)?;
            self.fields[list].facts.distinct_columns = subjects;
            return Some(());
        }
        if !self.fields.is_json && subjects.iter().any(|&other| other != subjects[0]) {
            // They differ from each other, which can be stated only of numbers in one block.
            let is_single = |&id: &FieldId| {
                self.fields[id].is_integer()
                    && self.fields[self.fields.scope(id)].kind == FieldKind::Block
            };
            subjects.iter().all(is_single).then_some(())?;
            for (index, &later) in subjects.iter().enumerate() {
                let differs = |&earlier| Formula::Field(earlier).with("!=", Formula::Field(later));
                self.fields.conditions.extend(subjects[..index].iter().map(differs));
            }
            return Some(());
        }
        let is_of_letters = self.sentence.is_about_characters;
        if is_of_letters && !self.sentence.has("lower") && !self.sentence.has("upper") {
            self.sentence.take(&["letters"]);
        }
        for subject in subjects {
            let id = self.element_or_itself(subject);
            match self.fields[id].kind {
                FieldKind::Text if is_of_letters || self.fields.depth(id) == 0 => {
                    self.fields[id].facts.has_distinct_letters = true
                }
                FieldKind::List(_) if id != subject && self.fields[id].facts.exact.is_some() => {
                    self.fields[subject].facts.grid_options = vec!["distinct".to_owned()]
                }
                _ if self.fields.depth(id) == 0 => return None,
                _ => self.fields[id].facts.is_distinct = true,
            }
        }
        Some(())
    }
}
