//! Works out which field each name in the constraints stands for.
//!
//! A function's arguments have names, and the statement names their parts. Plain inputs have none,
//! so there the names are matched to the fields such that the most constraints hold.

use std::collections::HashMap;

use super::lex::Lexeme;
use super::relations::{Chain, apply_chain, chains};
use super::terms::{Mention, Term, TermParser};
use crate::infer::fields::{FieldKind, Fields, ROOT, Spread};
use crate::infer::formula::{FieldId, Formula};

/// The search for the best match stops after so many steps.
const MOST_STEPS: usize = 20_000;
const MOST_NAMES: usize = 16;
/// The usual names of counts.
const COUNT_NAMES: [&str; 6] = ["n", "m", "t", "q", "h", "w"];

#[derive(Clone, Default)]
pub struct NameTable {
    fields: HashMap<String, Vec<FieldId>>,
}

/// A name without its subscript, and whether it had one: `A_i`, `Ai` and `A_1` give `A`.
fn stem(word: &str) -> (&str, bool) {
    let short = match word.rsplit_once('_') {
        Some((stem, subscript)) if subscript.len() <= 2 => stem,
        _ => word.strip_suffix("ij").or(word.strip_suffix(['i', 'j'])).unwrap_or(word),
    };
    if short.is_empty() { (word, false) } else { (short, short != word) }
}

impl NameTable {
    pub fn new(fields: &mut Fields, lines: &[&[Lexeme]], prose: &[Lexeme]) -> Self {
        let mut names = Self::default();
        if fields.is_json {
            names.name_arguments(fields, lines, prose);
        } else {
            names = NameMatcher::best(fields, lines, prose);
            for (word, id) in names.fields.iter().map(|(word, ids)| (word, ids[0])) {
                fields[id].name = Some(word.to_lowercase()).filter(|name| name.is_ascii());
            }
        }
        names
    }

    pub fn add(&mut self, word: &str, id: FieldId) {
        self.fields.entry(word.to_owned()).or_default().push(id);
    }

    fn find(&self, word: &str) -> Option<&Vec<FieldId>> {
        self.fields.get(word).or_else(|| self.fields.get(stem(word).0))
    }

    pub fn knows(&self, word: &str) -> bool {
        self.find(word).is_some()
    }

    /// The fields that a name with its indices stands for.
    pub fn places(&self, mention: &Mention, fields: &Fields) -> Option<Vec<FieldId>> {
        let mut places = self.find(&mention.word)?.clone();
        for index in mention.indices.iter().filter(|_| fields.is_json) {
            let inner = |&id: &FieldId| match (&fields[id].kind, index) {
                (FieldKind::Tuple, Some(column)) => Some(vec![*fields[id].children.get(*column)?]),
                (FieldKind::Tuple, None) | (FieldKind::List(_), None) => {
                    Some(fields[id].children.clone())
                }
                // The first row stands for all of them.
                (FieldKind::List(_), Some(0)) if mention.is_length => {
                    Some(fields[id].children.clone())
                }
                (FieldKind::Text, None) => Some(vec![id]),
                _ => None,
            };
            places = places.iter().map(inner).collect::<Option<Vec<_>>>()?.concat();
        }
        Some(places)
    }

    /// A field, or the formula that it is known to equal.
    pub fn settled(&self, formula: &Formula, fields: &Fields) -> Formula {
        let equal = formula.field().and_then(|id| fields[id].facts.equals.as_ref());
        equal.map_or_else(|| formula.clone(), |equal| self.settled(equal, fields))
    }

    /// The formulas that a term stands for. There are several if a name stands for several fields.
    pub fn resolve(&self, term: &Term, fields: &Fields) -> Option<Vec<Formula>> {
        match term {
            Term::Number(number) => Some(vec![Formula::Number(*number)]),
            Term::Apply("sum", operands) if let [Term::Name(mention)] = &operands[..] => {
                let innermost =
                    |id| fields.subtree(id).pop().filter(|_| !mention.is_length).unwrap_or(id);
                Some(
                    self.places(mention, fields)?
                        .into_iter()
                        .map(|id| Formula::Apply("sum", vec![Formula::Field(innermost(id))]))
                        .collect(),
                )
            }
            Term::Apply(operator, operands) => {
                let [left, right] = [operands.first()?, operands.get(1)?]
                    .map(|operand| self.resolve(operand, fields));
                let (left, right) = (left?, right.filter(|right| right.len() == 1)?);
                Some(left.into_iter().map(|left| left.with(operator, right[0].clone())).collect())
            }
            // A copied `n²` has become `n2`.
            Term::Name(Mention { word, .. })
                if !self.knows(word)
                    && let Some(base) = word.strip_suffix('2') =>
            {
                let base = Term::Name(Mention { word: base.to_owned(), ..Mention::default() });
                self.resolve(&Term::Apply("*", vec![base.clone(), base]), fields)
            }
            Term::Name(mention) => {
                let is_alias = mention.indices.is_empty()
                    && fields.is_json
                    && fields[ROOT]
                        .children
                        .iter()
                        .all(|&id| fields[id].name.as_ref() != Some(&mention.word));
                let formula = |id: FieldId| {
                    let (field, own) = (&fields[id], self.settled(&Formula::Field(id), fields));
                    match field.kind {
                        FieldKind::Tuple => mention
                            .is_length
                            .then_some(Formula::Number(field.children.len() as i128)),
                        _ if field.has_length() => {
                            (mention.is_length || mention.has_bars || is_alias).then_some(own)
                        }
                        _ if mention.has_bars => Some(Formula::Apply("abs", vec![own])),
                        _ => (!mention.is_length).then_some(own),
                    }
                };
                self.places(mention, fields)?.into_iter().map(formula).collect()
            }
        }
    }

    /// Whether a line only names the parts of a record, which has been taken in already.
    pub fn is_record_line(&self, lexemes: &[Lexeme]) -> bool {
        record_at(lexemes).is_some_and(|(_, parts, rest)| {
            rest.is_empty() && parts.iter().all(|part| self.knows(part))
        })
    }

    /// An `n` that nothing introduces is the length of the only argument that has one.
    fn size_of_the_only_list(&self, fields: &Fields) -> Option<(String, Mention)> {
        let mut sized = fields[ROOT].children.iter().filter(|&&id| fields[id].has_length());
        let word = fields[*sized.next()?].name.clone()?;
        (sized.next().is_none() && !self.knows("n"))
            .then(|| ("n".to_owned(), Mention { word, ..Mention::default() }))
    }

    fn name_arguments(&mut self, fields: &mut Fields, lines: &[&[Lexeme]], prose: &[Lexeme]) {
        for id in fields[ROOT].children.clone() {
            self.add(fields[id].name.as_deref().unwrap_or_default(), id);
        }
        for list in fields.ids().filter(|&id| {
            matches!(fields[id].kind, FieldKind::List(Spread::LinkedList | Spread::BinaryTree))
        }) {
            ["Node", "node"].iter().for_each(|word| self.add(word, fields[list].children[0]));
        }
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
                let short = stem(part).0;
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
                        .equals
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
}

/// Reads `edges[i] = [u, v]` from the start of some text, and returns the text that is left too.
fn record_at(lexemes: &[Lexeme]) -> Option<(Mention, Vec<String>, &[Lexeme])> {
    let [Lexeme::Word(word), rest @ ..] = lexemes else { return None };
    let mut parser = TermParser { rest };
    let (mention, mut parts) = (parser.mention(word), Vec::new());
    (parser.eat("==") && (parser.eat("[") || parser.eat("("))).then_some(())?;
    while parts.is_empty() || parser.eat(",") {
        let Lexeme::Word(part) = parser.rest.split_off_first()? else { return None };
        parts.push(part.clone());
    }
    (parser.eat("]") || parser.eat(")")).then_some((mention, parts, parser.rest))
}

/// The width of the records at a place, if the text names their parts, or gives that as their length.
pub fn record_width<'a>(
    texts: impl Iterator<Item = &'a [Lexeme]>,
    place: &str,
    seen: Option<usize>,
) -> Option<usize> {
    let is_place = |mention: &Mention, extra: usize| {
        mention.word.clone() + &"[i]".repeat(mention.indices.len().saturating_sub(extra)) == place
    };
    texts.flat_map(|lexemes| (0..lexemes.len()).map(|start| &lexemes[start..])).find_map(|suffix| {
        let [Lexeme::Word(word), rest @ ..] = suffix else { return None };
        let mut parser = TermParser { rest };
        let mention = parser.mention(word);
        match (record_at(suffix), parser.rest) {
            (Some((_, parts, _)), _) if is_place(&mention, 0) => Some(parts.len()),
            (_, [Lexeme::Symbol("=="), Lexeme::Number(width @ 2..=4), ..])
                if mention.is_length && is_place(&mention, 0) && place.ends_with(']') =>
            {
                Some(*width as usize)
            }
            (_, [Lexeme::Symbol("<=" | "<"), ..])
                if matches!(mention.indices.last(), Some(Some(_))) && is_place(&mention, 1) =>
            {
                seen
            }
            _ => None,
        }
    })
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
            stem(word).0.len() == 1
                && !["a", "i", "j", "I"].contains(&word.as_str())
                && word.is_ascii()
        };
        let mut names: Vec<(String, bool)> = Vec::new();
        for (word, has_index) in
            in_chains.chain(in_phrases.iter().filter(is_name).map(|word| (word.as_str(), false)))
        {
            let (short, has_subscript) =
                if word.len() <= 3 || word.contains('_') { stem(word) } else { (word, false) };
            match names.iter_mut().find(|(known, _)| known == short) {
                Some((_, is_indexed)) => *is_indexed |= has_index || has_subscript,
                None => names.push((short.to_owned(), has_index || has_subscript)),
            }
        }
        names.truncate(MOST_NAMES);
        // In prose, a lone `a` is the article.
        let prose: Vec<String> = words(prose).into_iter().filter(|word| word != "a").collect();
        names.sort_by_key(|(name, _)| {
            prose.iter().position(|word| stem(word).0 == name).unwrap_or(usize::MAX)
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
        let hope = score + (MATCH + 3) * (self.names.len() - chosen.len()) as i64;
        self.steps_left = self.steps_left.saturating_sub(
            1 + fields.ids().map(|id| fields[id].numbers.len()).sum::<usize>() / 100,
        );
        if hope <= self.best.0
            || (self.steps_left == 0 && self.best.0 > 0)
            || self.is_contradicted(&table)
        {
            return;
        }
        let Some((name, is_indexed)) = self.names.get(chosen.len()).cloned() else {
            return self.best = (score, table);
        };
        let is_free = |id: &FieldId| {
            *id != ROOT
                && fields[*id].children.is_empty()
                && fields[*id].facts.options.is_empty()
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

    /// Whether the inputs break some comparison whose names all have a field.
    fn is_contradicted(&self, table: &NameTable) -> bool {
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
        self.chains.iter().any(|chain| {
            chain.groups.array_windows().zip(&chain.operators).any(|([lefts, rights], operator)| {
                lefts.iter().any(|left| rights.iter().any(|right| breaks(left, operator, right)))
            })
        })
    }
}
