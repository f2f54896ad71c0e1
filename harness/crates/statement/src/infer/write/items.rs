//! Writes numbers, strings and tuples as the items of a spec.

use super::{SpecWriter, alphabet_text, quoted};
use crate::infer::fields::{FieldKind, Sorting};
use crate::infer::formula::{FieldId, Formula};

impl SpecWriter<'_> {
    /// The item that draws a field of any kind.
    pub(super) fn item(&mut self, id: FieldId) -> String {
        let item = self.unnamed_item(id);
        match self.names.of_whole(id) {
            Some(name) => format!("{name} = {item}"),
            None => item,
        }
    }

    fn unnamed_item(&mut self, id: FieldId) -> String {
        match &self.fields[id].kind {
            FieldKind::Integer => self.integer_item(id),
            FieldKind::Real(digits) => self.real_item(id, *digits),
            FieldKind::Text => {
                let item = self.string_item(id);
                self.comment_on_guesses(id);
                item
            }
            FieldKind::List(spread) => self.list_item(id, spread),
            // Only a tuple gets here, which is a JSON array of unlike values. The other kinds are
            // never items within a line.
            FieldKind::Tuple | FieldKind::Block | FieldKind::Tagged | FieldKind::Hidden => {
                let items = self.tuple_items(id);
                format!("[{items}{}]", self.take_where_clause(id))
            }
        }
    }

    /// The items of a tuple, with commas between them.
    pub(super) fn tuple_items(&mut self, tuple: FieldId) -> String {
        let mut items = Vec::new();
        for &child in &self.fields[tuple].children {
            items.push(self.item(child));
        }
        items.join(", ")
    }

    /// `int(1, 9)` or `n = int(1, 9)`, or just `n` if a `let` has drawn the integer.
    fn integer_item(&mut self, id: FieldId) -> String {
        if self.declared_by_let.contains(&id) {
            return self.name(id);
        }
        let quantity = self.quantity(id);
        self.declared.insert(id);
        match self.names.of_field(id) {
            Some(name) => format!("{name} = {quantity}"),
            None => quantity,
        }
    }

    fn real_item(&mut self, id: FieldId, digits: usize) -> String {
        let mut bounds = self.bounds(id);
        let facts = &self.fields[id].facts;
        if facts.excludes_its_bounds
            && let Some(low) = tightest("max", &facts.lower_bounds).constant()
            && let Some(high) = tightest("min", &facts.upper_bounds).constant()
        {
            bounds =
                format!("{}, {}", next_decimal(low, 1, digits), next_decimal(high, -1, digits));
        }
        format!("real({bounds}, {digits})")
    }

    /// The length of a list or a string: its name if a `let` has drawn it, and else what draws it.
    pub(super) fn length(&mut self, id: FieldId) -> String {
        if self.declared_by_let.contains(&id) { self.name(id) } else { self.quantity(id) }
    }

    /// What draws an integer's value or a length: a formula, `-1 or 1`, or an `int`.
    pub(super) fn quantity(&mut self, id: FieldId) -> String {
        let field = &self.fields[id];
        if let Some(formula) = &field.facts.exact {
            self.comment_on_guesses(id);
            return self.formula_text(formula);
        }
        if field.is_integer() && !field.facts.choices.is_empty() {
            return field.facts.choices.join(" or ");
        }
        let mut arguments = self.bounds(id);
        if let Some(total) = &field.facts.total {
            arguments += &format!(", total = {}", self.formula_text(total));
        }
        if let Some(step) = field.facts.step {
            arguments += &format!(", step = {step}");
        }
        format!("int({arguments})")
    }

    /// The two arguments `low, high`.
    pub(super) fn bounds(&mut self, id: FieldId) -> String {
        self.comment_on_guesses(id);
        let facts = &self.fields[id].facts;
        let mut low = tightest("max", &facts.lower_bounds);
        let mut high = tightest("min", &facts.upper_bounds);
        // Only `ints` can sort, so any other sorted value is bounded by the one before it.
        if self.names.of_field(id).is_some() {
            let gap = i128::from(facts.is_distinct);
            match facts.order {
                Some(Sorting::Ascending) => low = after_previous(id, "max", low, gap),
                Some(Sorting::Descending) => high = after_previous(id, "min", high, -gap),
                None => {}
            }
        }
        format!("{}, {}", self.formula_text(&low), self.formula_text(&high))
    }

    fn string_item(&mut self, id: FieldId) -> String {
        let facts = &self.fields[id].facts;
        if let Some(pattern) = &facts.word_pattern {
            return pattern.clone();
        }
        if let [only_word] = &facts.choices[..] {
            return quoted(only_word);
        }
        if !facts.choices.is_empty() {
            let words: Vec<String> = facts.choices.iter().map(|word| quoted(word)).collect();
            return format!("choice({})", words.join(", "));
        }
        let length = self.length(id);
        let alphabet = alphabet_text(&facts.alphabet);
        if facts.has_distinct_letters {
            format!("list({length}, string(1, {alphabet}), distinct, separator = \"\")")
        } else if facts.has_no_leading_zero {
            self.digits_with_no_leading_zero(id, &length)
        } else {
            format!("string({length}, {alphabet})")
        }
    }

    /// Joins a first digit that is not 0 with the rest. A lone `0` is allowed if one was seen.
    fn digits_with_no_leading_zero(&self, id: FieldId, length: &str) -> String {
        let field = &self.fields[id];
        let mut first_digits = field.facts.alphabet.clone();
        first_digits.remove(&'0');
        let first = format!("string(1, {})", alphabet_text(&first_digits));

        let is_length_known = self.declared_by_let.contains(&id) || field.facts.exact.is_some();
        let rest_length = if is_length_known {
            format!("{length} - 1")
        } else {
            let longest_rest = field.facts.upper_bounds[0].clone().plus(-1);
            format!("int(0, {})", self.formula_text(&longest_rest))
        };
        let rest = format!("string({rest_length}, {})", alphabet_text(&field.facts.alphabet));

        if field.words.iter().any(|word| word == "0") {
            format!("join({first}, {rest}) or join(0)")
        } else {
            format!("join({first}, {rest})")
        }
    }
}

/// The decimal with so many digits that lies one `step` of its last digit from an integer.
fn next_decimal(integer: i128, step: i128, digits: usize) -> String {
    let unit = 10i128.pow(digits as u32);
    let scaled = integer.saturating_mul(unit).saturating_add(step);
    let sign = if scaled < 0 { "-" } else { "" };
    format!("{sign}{}.{:0digits$}", (scaled / unit).abs(), (scaled % unit).abs())
}

/// The bound of a value that lies `gap` beyond its previous one, and within `bound`.
fn after_previous(id: FieldId, function: &'static str, bound: Formula, gap: i128) -> Formula {
    let previous = Formula::Apply("previous", vec![Formula::Field(id), bound.clone().plus(-gap)]);
    let beyond = previous.plus(gap);
    if bound.is_constant() { beyond } else { bound.with(function, beyond) }
}

/// Combines bounds with `function`, which is `min` or `max`. The constants are folded into one,
/// which comes first, and repeats are dropped. If one bound is left, it needs no function.
fn tightest(function: &'static str, bounds: &[Formula]) -> Formula {
    let mut operands = Vec::new();
    let constants = bounds.iter().filter(|bound| bound.is_constant()).cloned();
    if let Some(constant) = constants.reduce(|a, b| a.with(function, b)) {
        operands.push(constant);
    }
    for bound in bounds {
        if !bound.is_constant() && !operands.contains(bound) {
            operands.push(bound.clone());
        }
    }
    if operands.len() == 1 { operands.remove(0) } else { Formula::Apply(function, operands) }
}
