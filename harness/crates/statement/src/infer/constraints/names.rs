//! The field that each name in the constraints stands for, and the formula that a term then means.

use std::collections::HashMap;

use super::terms::{Mention, Term};
use crate::infer::fields::{FieldKind, Fields, ROOT};
use crate::infer::formula::{FieldId, Formula};

#[derive(Clone, Default)]
pub struct NameTable {
    pub fields: HashMap<String, Vec<FieldId>>,
}

/// A name without its subscript: `A_i`, `Ai` and `A_1` give `A`.
pub fn stem(word: &str) -> &str {
    let short = match word.rsplit_once('_') {
        Some((stem, subscript)) if subscript.len() <= 2 => stem,
        _ => word.strip_suffix("ij").or(word.strip_suffix(['i', 'j'])).unwrap_or(word),
    };
    if short.is_empty() { word } else { short }
}

impl NameTable {
    pub fn add(&mut self, word: &str, id: FieldId) {
        self.fields.entry(word.to_owned()).or_default().push(id);
    }

    fn find(&self, word: &str) -> Option<&Vec<FieldId>> {
        self.fields.get(word).or_else(|| self.fields.get(stem(word)))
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
        let equal = formula.field().and_then(|id| fields[id].facts.exact.as_ref());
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
}
