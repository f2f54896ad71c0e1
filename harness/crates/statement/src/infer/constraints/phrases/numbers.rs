//! The rules for how large a value or a length is, and what divides it.

use super::Phrase;
use crate::infer::constraints::relations::relate;
use crate::infer::formula::{FieldId, Formula};
use crate::infer::guess::make_rectangular;

impl Phrase<'_> {
    /// The value or the length of each subject. A list stands for its elements, unless its length is
    /// asked for.
    fn quantities(&mut self, means_length: bool) -> Option<Vec<Formula>> {
        let means_length = means_length
            || self.sentence.subjects.iter().any(|subject| subject.is_length || subject.has_bars);
        let is_alias = |id: FieldId| {
            self.fields.is_json
                && self
                    .sentence
                    .subjects
                    .iter()
                    .all(|subject| self.fields[id].name.as_ref() != Some(&subject.word))
                && !self.sentence.subjects.is_empty()
        };
        let is_sized = |id: FieldId| {
            self.fields[id].has_length()
                && (means_length || (is_alias(id) && self.fields.depth(id) == 0))
        };
        let ids: Vec<FieldId> = self
            .subjects
            .iter()
            .flat_map(|&id| if is_sized(id) { vec![id] } else { self.innermost(id) })
            .collect();
        let is_meant = |&id: &FieldId| is_sized(id) || !self.fields[id].has_length();
        (!ids.is_empty() && ids.iter().all(is_meant)).then(|| {
            ids.into_iter().map(|id| self.names.settled(&Formula::Field(id), self.fields)).collect()
        })
    }

    pub(super) fn arithmetic(&mut self) -> Option<()> {
        let (is_odd, is_prime, divides) =
            (self.sentence.has("odd"), self.sentence.has("prime"), self.sentence.has("divides"));
        if !self.sentence.take(&["even", "odd", "prime", "divisible", "divides"]) {
            return Some(());
        }
        let (other, means_length) =
            (self.operands.pop().unwrap_or(Formula::Number(2)), self.sentence.take(&["length"]));
        for own in self.quantities(means_length)? {
            let (dividend, divisor) =
                if divides { (other.clone(), own.clone()) } else { (own.clone(), other.clone()) };
            self.fields.conditions.push(match is_prime {
                true => Formula::Apply("prime", vec![own]),
                false => dividend.with("%", divisor).with("==", Formula::Number(is_odd.into())),
            });
        }
        Some(())
    }

    pub(super) fn range(&mut self) -> Option<()> {
        if self.sentence.has("same")
            && self.sentence.take(&["length"])
            && self.sentence.take(&["same"])
        {
            let [row] = self.subjects[..] else { return None };
            return Some(self.element_or_itself(row))
                .filter(|&row| self.fields[row].has_length())
                .map(|row| _ = make_rectangular(self.fields, row));
        } else if self.operands.is_empty() {
            return Some(());
        }
        let (means_length, is_sum) =
            (self.sentence.take(&["length"]), self.sentence.take(&["sum"]));
        let (is_at_most, is_at_least) =
            (self.sentence.take(&["most"]), self.sentence.take(&["least"]));
        self.sentence.take(if is_at_most { &["no", "range"] } else { &["range"] });
        let operands = std::mem::take(&mut self.operands);
        for own in self.quantities(means_length)? {
            let own = if is_sum { Formula::Apply("sum", vec![own]) } else { own };
            match &operands[..] {
                [low, high] => relate(low.clone(), "<=", own.clone(), self.fields).and(relate(
                    own,
                    "<=",
                    high.clone(),
                    self.fields,
                ))?,
                [high] if is_at_most => relate(own, "<=", high.clone(), self.fields)?,
                [low] if is_at_least => relate(low.clone(), "<=", own, self.fields)?,
                [length] if own == *length => {}
                [length] if means_length => {
                    self.fields[own.field()?].facts.exact = Some(length.clone())
                }
                _ => return None,
            }
        }
        Some(())
    }
}
