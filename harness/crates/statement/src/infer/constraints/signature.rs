//! Gives meanings to the names in a function's constraints. Its arguments have names, and the
//! statement names their parts and their lengths.

use super::lex::Lexeme;
use super::names::{NameTable, stem};
use super::records::record_at;
use super::relations::{Chain, apply_chain, chains};
use super::terms::{Mention, Term};
use crate::infer::fields::{FieldKind, Fields, ROOT, Spread};
use crate::infer::formula::Formula;

pub fn names(fields: &mut Fields, lines: &[&[Lexeme]], prose: &[Lexeme]) -> NameTable {
    let mut names = NameTable::default();
    names.name_arguments(fields);
    names.name_columns(fields, lines, prose);
    names.name_lengths(fields, lines, prose);
    names
}

impl NameTable {
    fn name_arguments(&mut self, fields: &Fields) {
        for id in fields[ROOT].children.clone() {
            self.add(fields[id].name.as_deref().unwrap_or_default(), id);
        }
        for list in fields.ids().filter(|&id| {
            matches!(fields[id].kind, FieldKind::List(Spread::LinkedList | Spread::BinaryTree))
        }) {
            ["Node", "node"].iter().for_each(|word| self.add(word, fields[list].children[0]));
        }
    }

    fn name_columns(&mut self, fields: &mut Fields, lines: &[&[Lexeme]], prose: &[Lexeme]) {
        let suffixes = lines
            .iter()
            .chain([&prose])
            .flat_map(|lexemes| (0..lexemes.len()).map(|start| &lexemes[start..]));
        for (mention, parts, _) in suffixes.filter_map(record_at) {
            let Some([record]) =
                self.places(&mention, fields).and_then(|places| <[_; 1]>::try_from(places).ok())
            else {
                continue;
            };
            let columns = fields[record].children.clone();
            for (part, id) in parts
                .iter()
                .zip(columns)
                .filter(|_| {
                    fields[record].kind == FieldKind::Tuple
                        && fields[record].children.len() == parts.len()
                })
                .collect::<Vec<_>>()
            {
                let short = stem(part);
                for word in [part.as_str(), short] {
                    let is_taken = self.fields.get(word).is_some_and(|ids| {
                        ids.contains(&id)
                            || (word != part && ids.iter().any(|&other| fields.depth(other) == 0))
                    });
                    if !is_taken {
                        self.add(word, id);
                    }
                }
                fields[id].name = Some(short.to_owned()).filter(|name| name.is_ascii());
            }
        }
    }

    fn name_lengths(&mut self, fields: &mut Fields, lines: &[&[Lexeme]], prose: &[Lexeme]) {
        // What the constraints define themselves need not be looked for in the story.
        let all_chains: Vec<Chain> =
            lines.iter().filter_map(|line| chains(line)).flatten().collect();
        let mentions = |chain: &Chain, word: &str| {
            chain
                .groups
                .iter()
                .flatten()
                .flat_map(Term::mentions)
                .any(|mention| mention.word == word)
        };
        let is_defined = |word: &str| {
            all_chains.iter().any(|chain| chain.operators.contains(&"==") && mentions(chain, word))
        };
        let mut sizes = sizes_in_prose(prose, fields);
        sizes.extend(self.size_of_the_only_list(fields).filter(|(word, _)| {
            sizes.iter().all(|(other, _)| other != word)
                && all_chains.iter().any(|chain| mentions(chain, word))
        }));
        for (word, place) in sizes.into_iter().filter(|(word, _)| !is_defined(word)) {
            let length = Term::Name(Mention { is_length: true, ..place });
            let chain = Chain {
                groups: vec![
                    vec![length],
                    vec![Term::Name(Mention { word: word.clone(), ..Mention::default() })],
                ],
                operators: vec!["=="],
            };
            let (mut new_fields, mut new_names) = (fields.clone(), self.clone());
            let is_true = |fields: &Fields| {
                fields.ids().all(|id| {
                    fields[id]
                        .facts
                        .exact
                        .clone()
                        .is_none_or(|value| fields.holds(&value.with("==", Formula::Field(id))))
                })
            };
            if apply_chain(&chain, &mut new_fields, &mut new_names).is_some()
                && is_true(&new_fields)
            {
                (*fields, *self) = (new_fields, new_names);
            }
        }
    }

    /// An `n` that nothing introduces is the length of the only argument that has one.
    fn size_of_the_only_list(&self, fields: &Fields) -> Option<(String, Mention)> {
        let mut sized = fields[ROOT].children.iter().filter(|&&id| fields[id].has_length());
        let word = fields[*sized.next()?].name.clone()?;
        (sized.next().is_none() && !self.knows("n"))
            .then(|| ("n".to_owned(), Mention { word, ..Mention::default() }))
    }
}

/// The names that a story gives to lengths, as in "an array of length n" or "an m x n grid", each
/// with an argument that it may be the length of.
fn sizes_in_prose(prose: &[Lexeme], fields: &Fields) -> Vec<(String, Mention)> {
    let word = |index: usize| {
        if let Some(Lexeme::Word(word)) = prose.get(index) { word.as_str() } else { "" }
    };
    let sized: Vec<&str> = fields[ROOT]
        .children
        .iter()
        .filter(|&&id| fields[id].has_length())
        .filter_map(|&id| fields[id].name.as_deref())
        .collect();
    let mut found = Vec::new();
    for &name in &sized {
        let at = |depth: usize| Mention {
            word: name.to_owned(),
            indices: vec![None; depth],
            ..Mention::default()
        };
        for index in (0..prose.len()).filter(|&index| {
            word(index).len() == 1 && !["a", "i", "x", "A", "I"].contains(&word(index))
        }) {
            let is_near = (index.saturating_sub(9)..index + 9).any(|other| word(other) == name);
            if is_near
                && (word(index + 1) == "x" || prose.get(index + 1) == Some(&Lexeme::Symbol("*")))
                && word(index + 2).len() == 1
            {
                found
                    .extend([(word(index).to_owned(), at(0)), (word(index + 2).to_owned(), at(1))]);
            } else if is_near
                && ["length", "size"].contains(&word(index.saturating_sub(1)))
                && word(index + 1) != "x"
            {
                found.push((word(index).to_owned(), at(0)));
            }
        }
    }
    found
}
