//! The fields that each name of a statement stands for, and the formulas that a term then means.

use std::collections::HashMap;

use super::fields::{FieldKind, Fields, ROOT};
use super::formula::{FieldId, Formula};
use super::wording::{Mention, Term};

/// These are indices even where a value has the same name.
const USUAL_INDICES: [&str; 2] = ["i", "j"];

#[derive(Clone, Default)]
pub(crate) struct NameTable {
    /// A name may stand for several fields, as `x` does for `x_1` and `x_2`.
    fields: HashMap<String, Vec<FieldId>>,
    /// The subscript of each list's first element, where the format gives it.
    first_indices: HashMap<FieldId, i128>,
    /// What `i` stands for in the comparison at hand.
    index: Option<Formula>,
}

impl NameTable {
    pub(crate) fn add(&mut self, name: &str, id: FieldId) {
        let ids = self.fields.entry(name.to_owned()).or_default();
        if !ids.contains(&id) {
            ids.push(id);
        }
    }

    /// Adds a value such as `x_1`, for which `x_i` then stands too.
    pub(crate) fn add_value(&mut self, name: &Mention, id: FieldId) {
        self.add(&name.spelling(), id);
        if !name.subscripts.is_empty() {
            self.add(&format!("{}_", name.word), id);
        }
    }

    pub(crate) fn set_first_index(&mut self, list: FieldId, index: i128) {
        self.first_indices.insert(list, index);
    }

    /// The table in which `i` is the subscript of an element of this list, if that is known.
    pub(crate) fn within(&self, list: FieldId) -> Self {
        let first = self.first_indices.get(&list);
        let index = first.map(|first| Formula::Index(list).plus(first - 1));
        Self { index, ..self.clone() }
    }

    pub(crate) fn knows_word(&self, word: &str) -> bool {
        self.fields.contains_key(word)
    }

    pub(crate) fn knows(&self, mention: &Mention) -> bool {
        self.knows_word(&mention.spelling()) || self.family(&mention.word).is_some()
    }

    /// The fields of a name with any subscript. A copy has `starti` for `start_i`.
    fn family(&self, word: &str) -> Option<&Vec<FieldId>> {
        let long_stem = word.strip_suffix(['i', 'j']).filter(|stem| stem.len() > 1);
        let numbered = self.fields.get(&format!("{word}_"));
        self.fields.get(word).or(numbered).or_else(|| self.fields.get(long_stem?))
    }

    /// Whether a subscript stands for any element, as `i` does and `1`, `n` and `i + 1` do not.
    pub(crate) fn is_index(&self, term: &Term) -> bool {
        term.as_word().is_some_and(|word| {
            USUAL_INDICES.contains(&word) || (word.len() == 1 && !self.knows_word(word))
        })
    }

    /// The fields that a name with its subscripts and indices stands for. It is `None` for a single
    /// element of a list, such as `a_1`.
    pub(crate) fn places(&self, mention: &Mention, fields: &Fields) -> Option<Vec<FieldId>> {
        let is_any_element = mention.subscripts.iter().all(|subscript| self.is_index(subscript));
        let own = self.fields.get(&mention.spelling());
        let mut places = match own {
            Some(own) if mention.last.is_none() => own.clone(),
            _ if is_any_element || mention.last.is_some() => self.family(&mention.word)?.clone(),
            _ => return None,
        };
        for index in &mention.indices {
            let mut inner = Vec::new();
            for id in places {
                inner.extend(self.fields_at_index(id, index, mention, fields)?);
            }
            places = inner;
        }
        Some(places)
    }

    fn fields_at_index(
        &self,
        id: FieldId,
        index: &Term,
        mention: &Mention,
        fields: &Fields,
    ) -> Option<Vec<FieldId>> {
        let children = &fields[id].children;
        match (&fields[id].kind, index) {
            (FieldKind::Tuple, &Term::Number(column)) => {
                Some(vec![*children.get(usize::try_from(column).ok()?)?])
            }
            // In `grid[0].length`, the first row stands for all of them.
            (FieldKind::List(_), Term::Number(0)) if mention.is_length => Some(children.clone()),
            _ if !self.is_index(index) && index.as_word() != Some("k") => None,
            (FieldKind::Tuple | FieldKind::List(_), _) => Some(children.clone()),
            (FieldKind::Text, _) => Some(vec![id]),
            // The names of a plain input stand for its values, and not for its lists.
            _ if !fields.is_json => Some(vec![id]),
            _ => None,
        }
    }

    /// The formula for a count, in which each name is the latest value that has it.
    pub(crate) fn latest_formula(&self, term: &Term) -> Option<Formula> {
        match term {
            Term::Number(number) => Some(Formula::Number(*number)),
            Term::Name(name) => {
                let ids = self.fields.get(&name.spelling()).or(self.fields.get(&name.word))?;
                Some(Formula::Field(*ids.last()?))
            }
            Term::Apply(operator, terms) => match &terms[..] {
                [left, right] => {
                    Some(self.latest_formula(left)?.combined(operator, self.latest_formula(right)?))
                }
                _ => None,
            },
            _ => None,
        }
    }

    /// The formula for a term that stands for only one.
    pub(crate) fn resolve_one(&self, term: &Term, fields: &Fields) -> Option<Formula> {
        let [formula] = self.resolve(term, fields)?.try_into().ok()?;
        Some(formula)
    }

    /// The formulas that a term stands for. There are several if a name stands for several fields.
    pub(crate) fn resolve(&self, term: &Term, fields: &Fields) -> Option<Vec<Formula>> {
        let mut formulas = Vec::new();
        match term {
            Term::Number(number) => formulas.push(Formula::Number(*number)),
            Term::Name(mention) if !self.knows(mention) => {
                formulas.push(self.resolve_unknown(mention, fields)?);
            }
            // A copy has `n2` for the square of `n`.
            Term::Name(mention) if self.is_flat_square(mention, fields) => {
                let base = Term::name(&mention.word);
                return self.resolve(&base.clone().with("*", base), fields);
            }
            Term::Name(mention) => {
                for id in self.places(mention, fields)? {
                    formulas.push(quantity(mention, id, fields)?);
                }
            }
            Term::Apply("sum", operands) if let Term::Apply("+", parts) = &operands[0] => {
                let sums = parts.iter().map(|part| Term::Apply("sum", vec![part.clone()]));
                return self.resolve(&Term::Apply("+", sums.collect()), fields);
            }
            Term::Apply("sum", operands) => {
                let mention = operands[0].as_mention()?;
                for id in self.places(mention, fields)? {
                    let summed = if mention.is_length { id } else { *fields.leaves(id).last()? };
                    formulas.push(Formula::Apply("sum", vec![Formula::Field(summed)]));
                }
            }
            Term::Apply("abs", operands) => {
                formulas.push(Formula::apply("abs", vec![self.resolve_one(&operands[0], fields)?]));
            }
            Term::Apply(operator, operands) => {
                let right = self.resolve_one(&operands[1], fields)?;
                for left in self.resolve(&operands[0], fields)? {
                    formulas.push(left.combined(operator, right.clone()));
                }
            }
            Term::Quoted(_) | Term::Tuple(_) | Term::Dots => return None,
        }
        Some(formulas)
    }

    fn is_flat_square(&self, mention: &Mention, fields: &Fields) -> bool {
        let is_one_number = |&id: &FieldId| !fields.parent_of(id).is_list();
        mention.subscripts == [Term::Number(2)]
            && !self.knows_word(&mention.spelling())
            && self.fields.get(&mention.word).is_some_and(|ids| ids.iter().all(is_one_number))
    }

    /// A word that names no value may be the index `i`, or a product such as `HW`.
    fn resolve_unknown(&self, mention: &Mention, fields: &Fields) -> Option<Formula> {
        let spelling = mention.spelling();
        if spelling == "i" {
            return self.index.clone();
        }
        let (first, second) = spelling.split_at_checked(1)?;
        if !self.knows_word(first) || !self.knows_word(second) {
            return None;
        }
        self.resolve_one(&Term::name(first).with("*", Term::name(second)), fields)
    }
}

/// The value, length or magnitude of a field that a mention of it means.
fn quantity(mention: &Mention, id: FieldId, fields: &Fields) -> Option<Formula> {
    let field = &fields[id];
    let own = fields.settled(id);
    if field.kind == FieldKind::Tuple {
        let width = Formula::Number(field.children.len() as i128);
        return if mention.is_length { Some(width) } else { None };
    }
    if field.has_length() {
        let means_length = mention.is_length || mention.has_bars || is_alias(mention, fields);
        return if means_length { Some(own) } else { None };
    }
    if mention.has_bars {
        return Some(Formula::Apply("abs", vec![own]));
    }
    if mention.is_length { None } else { Some(own) }
}

/// Whether a name is one that the constraints gave to a length, as `n == nums.length` does.
pub(crate) fn is_alias(mention: &Mention, fields: &Fields) -> bool {
    let spelling = Some(mention.spelling());
    let is_argument = fields[ROOT].children.iter().any(|&id| fields[id].name == spelling);
    fields.is_json && mention.indices.is_empty() && !is_argument
}
