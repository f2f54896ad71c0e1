//! Gives meanings to the names in the constraints of a plain input. Its fields have no names, so
//! the two are matched such that the most constraints hold.

use super::lex::Lexeme;
use super::names::{NameTable, stem};
use super::relations::{Chain, chains};
use super::terms::Term;
use crate::infer::fields::{FieldKind, Fields, ROOT};
use crate::infer::formula::{FieldId, Formula};

/// The search for the best match stops after so many steps.
const MOST_STEPS: usize = 20_000;
const MOST_NAMES: usize = 16;
/// The usual names of counts.
const COUNT_NAMES: [&str; 6] = ["n", "m", "t", "q", "h", "w"];

pub fn names(fields: &mut Fields, lines: &[&[Lexeme]], prose: &[Lexeme]) -> NameTable {
    let names = NameMatcher::best(fields, lines, prose);
    for (word, id) in names.fields.iter().map(|(word, ids)| (word, ids[0])) {
        fields[id].name = Some(word.to_lowercase()).filter(|name| name.is_ascii());
    }
    names
}

/// Searches for the match of names to fields that explains the most.
struct NameMatcher<'a> {
    fields: &'a Fields,
    chains: Vec<Chain>,
    /// In the order in which the statement introduces them, each with whether it has a subscript.
    names: Vec<(String, bool)>,
    best: (i64, NameTable),
    steps_left: usize,
}

impl<'a> NameMatcher<'a> {
    fn best(fields: &'a Fields, lines: &[&[Lexeme]], prose: &[Lexeme]) -> NameTable {
        let parts =
            || lines.iter().flat_map(|line| line.split(|lexeme| *lexeme == Lexeme::Symbol(";")));
        let chains: Vec<Chain> = parts().filter_map(chains).flatten().collect();
        let in_chains =
            chains.iter().flat_map(|chain| chain.groups.iter().flatten().flat_map(Term::mentions));
        let in_chains =
            in_chains.map(|mention| (mention.word.as_str(), !mention.indices.is_empty()));
        let words =
            |lexemes: &'_ [Lexeme]| -> Vec<String> {
                lexemes
                    .iter()
                    .filter_map(|lexeme| {
                        if let Lexeme::Word(word) = lexeme { Some(word.clone()) } else { None }
                    })
                    .collect()
            };
        let in_phrases: Vec<String> = parts()
            .filter(|part| super::relations::chains(part).is_none())
            .flat_map(words)
            .collect();
        let is_name = |word: &&String| {
            stem(word).len() == 1
                && !["a", "i", "j", "I"].contains(&word.as_str())
                && word.is_ascii()
        };
        let mut names: Vec<(String, bool)> = Vec::new();
        for (word, has_index) in
            in_chains.chain(in_phrases.iter().filter(is_name).map(|word| (word.as_str(), false)))
        {
            let short = if word.len() <= 3 || word.contains('_') { stem(word) } else { word };
            let has_subscript = short != word;
            match names.iter_mut().find(|(known, _)| known == short) {
                Some((_, is_indexed)) => *is_indexed |= has_index || has_subscript,
                None => names.push((short.to_owned(), has_index || has_subscript)),
            }
        }
        names.truncate(MOST_NAMES);
        // In prose, a lone `a` is the article.
        let prose: Vec<String> = words(prose).into_iter().filter(|word| word != "a").collect();
        names.sort_by_key(|(name, _)| {
            prose
                .iter()
                .position(|word| stem(word) == name || word.replace('_', "") == *name)
                .unwrap_or(usize::MAX)
        });
        let mut matcher =
            Self { fields, chains, names, best: (0, NameTable::default()), steps_left: MOST_STEPS };
        matcher.extend(&mut Vec::new(), 0);
        matcher.best.1
    }

    fn table(&self, chosen: &[Option<FieldId>]) -> NameTable {
        let pairs = self
            .names
            .iter()
            .zip(chosen)
            .filter_map(|((name, _), id)| Some((name.clone(), vec![(*id)?])));
        NameTable { fields: pairs.collect() }
    }

    fn extend(&mut self, chosen: &mut Vec<Option<FieldId>>, score: i64) {
        const MATCH: i64 = 20;
        let (fields, table) = (self.fields, self.table(chosen));
        // A chain that the inputs break speaks against a match, but may just be wrong or misread.
        let total = score - (MATCH - 5) * self.broken_chains(&table) as i64;
        let hope = total + (MATCH + 3) * (self.names.len() - chosen.len()) as i64;
        self.steps_left = self.steps_left.saturating_sub(
            1 + fields.ids().map(|id| fields[id].numbers.len()).sum::<usize>() / 100,
        );
        if hope <= self.best.0 || (self.steps_left == 0 && self.best.0 > 0) {
            return;
        }
        let Some((name, is_indexed)) = self.names.get(chosen.len()).cloned() else {
            return self.best = (total, table);
        };
        let is_free = |id: &FieldId| {
            *id != ROOT
                && fields[*id].children.is_empty()
                && fields[*id].facts.choices.is_empty()
                && !chosen.contains(&Some(*id))
        };
        let gain = |id: FieldId| {
            let is_repeated = fields
                .list_of(id)
                .is_some_and(|list| fields[fields[list].children[0]].kind != FieldKind::Block);
            let is_count_name = COUNT_NAMES.contains(&name.to_lowercase().as_str()) && !is_indexed;
            let is_text_name = name.eq_ignore_ascii_case("s");
            let inversions = chosen.iter().flatten().filter(|&&other| other > id).count() as i64;
            let count = if fields.is_count(id) { if is_count_name { 3 } else { -3 } } else { 0 };
            let misplaced = [
                (is_indexed && !is_repeated, 12),
                (!is_indexed && is_repeated, 2),
                (is_text_name != (fields[id].kind == FieldKind::Text), 2),
                (fields.counts_cases(id) && !["t", "T", "q"].contains(&name.as_str()), 4),
            ];
            MATCH + count
                - 2 * inversions
                - misplaced.iter().filter(|(is_so, _)| *is_so).map(|(_, cost)| cost).sum::<i64>()
        };
        let mut options: Vec<(i64, Option<FieldId>)> = fields
            .ids()
            .filter(is_free)
            .map(|id| (gain(id), Some(id)))
            .chain([(0, None)])
            .collect();
        options.sort_by_key(|(gain, _)| -gain);
        for (gain, id) in options {
            chosen.push(id);
            self.extend(chosen, score + gain);
            chosen.pop();
        }
    }

    /// How many chains have a comparison that the inputs break, and whose names all have a field.
    fn broken_chains(&self, table: &NameTable) -> usize {
        let breaks = |left: &Term, operator: &'static str, right: &Term| {
            let is_known = [left, right]
                .iter()
                .flat_map(|term| term.mentions())
                .all(|mention| table.knows(&mention.word));
            let sides = table.resolve(left, self.fields).zip(table.resolve(right, self.fields));
            let is_sum = [left, right].iter().any(|term| matches!(term, Term::Apply("sum", _)));
            let has_reals = |formula: &Formula| {
                formula
                    .fields()
                    .iter()
                    .any(|&id| matches!(self.fields[id].kind, FieldKind::Real(_)))
            };
            is_known
                && !is_sum
                && sides.is_none_or(|(left, right)| {
                    let condition = left[0].clone().with(operator, right[0].clone());
                    !has_reals(&condition) && !self.fields.holds(&condition)
                })
        };
        self.chains
            .iter()
            .filter(|chain| {
                chain.groups.array_windows().zip(&chain.operators).any(
                    |([lefts, rights], operator)| {
                        lefts
                            .iter()
                            .any(|left| rights.iter().any(|right| breaks(left, operator, right)))
                    },
                )
            })
            .count()
    }
}
