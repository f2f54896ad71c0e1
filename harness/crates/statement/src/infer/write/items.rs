//! Writes each kind of field as an item.

use super::{SpecWriter, alphabet_text, quoted};
use crate::infer::fields::{FieldKind, Sorting, Spread, Structure};
use crate::infer::formula::{FieldId, Formula};

/// `name(arguments…, options…)`
fn call<const N: usize>(
    name: &str,
    arguments: [String; N],
    options: impl IntoIterator<Item = String>,
) -> String {
    format!("{name}({})", Vec::from_iter(arguments.into_iter().chain(options)).join(", "))
}

fn words<const N: usize>(options: [(bool, &str); N]) -> Vec<String> {
    options.into_iter().filter(|(has, _)| *has).map(|(_, word)| word.to_owned()).collect()
}

impl SpecWriter<'_> {
    /// `low, high`
    fn bounds(&mut self, id: FieldId) -> String {
        self.note_guesses(id);
        let facts = &self.fields[id].facts;
        let tightest = |function, bounds: &[Formula]| {
            let (constants, others): (Vec<_>, Vec<_>) =
                bounds.iter().cloned().partition(|bound| bound.constant().is_some());
            let mut all = Vec::from_iter(constants.into_iter().reduce(|a, b| a.with(function, b)));
            others
                .into_iter()
                .for_each(|bound| all.extend(Some(bound).filter(|bound| !all.contains(bound))));
            self.text(&if all.len() == 1 { all.remove(0) } else { Formula::Apply(function, all) })
        };
        format!("{}, {}", tightest("max", &facts.lows), tightest("min", &facts.highs))
    }

    /// The item that draws an integer's value, or a length.
    pub(super) fn quantity(&mut self, id: FieldId) -> String {
        let facts = &self.fields[id].facts;
        if let Some(formula) = &facts.equals {
            self.note_guesses(id);
            self.text(formula)
        } else if self.fields[id].is_integer() && !facts.options.is_empty() {
            facts.options.join(" or ")
        } else {
            let total = facts.total.as_ref().map(|total| format!("total = {}", self.text(total)));
            call("int", [self.bounds(id)], total)
        }
    }

    pub(super) fn length(&mut self, id: FieldId) -> String {
        if self.hoisted.contains(&id) { self.text(&Formula::Field(id)) } else { self.quantity(id) }
    }

    /// Whether an integer needs nothing but its bounds, so that `ints` or `grid` can draw it.
    fn is_plain(&self, id: FieldId) -> bool {
        let facts = &self.fields[id].facts;
        self.fields[id].is_integer()
            && self.names.get(id).is_none()
            && facts.options.is_empty()
            && facts.equals.is_none()
            && facts.total.is_none()
    }

    /// Whether a list of lines is written as one item, and not as a `repeat`.
    pub(super) fn is_one_item(&self, list: FieldId) -> bool {
        let (field, element) = (&self.fields[list], self.fields[list].children[0]);
        field.kind == FieldKind::List(Spread::Lines)
            && !self.fields[element].follows_blank
            && (field.facts.structure.is_some()
                || self.is_plain(element)
                || self.grid_cell(list).is_some())
    }

    /// The field that holds the cells, if a list is best written as a `grid`.
    fn grid_cell(&self, list: FieldId) -> Option<FieldId> {
        let row = self.fields[list].children[0];
        let length = self.fields[row]
            .facts
            .equals
            .as_ref()
            .filter(|_| !self.fields[row].facts.is_distinct)?;
        let cell = self.fields.element(row).unwrap_or(row);
        let facts = &self.fields[cell].facts;
        let is_letters = self.fields[cell].kind == FieldKind::Text
            && !facts.alphabet.is_empty()
            && !facts.alphabet.contains(&' ')
            && !facts.has_distinct_letters
            && (cell == row || facts.equals == Some(Formula::Number(1)));
        let has_options = !self.fields[list].facts.grid_options.is_empty();
        let is_numbers = cell != row
            && self.is_plain(cell)
            && (has_options || (facts.order.is_none() && !facts.is_distinct));
        let is_even = length.leaves().iter().all(|leaf| leaf.field().is_some());
        let is_inline =
            matches!(self.fields[row].kind, FieldKind::List(Spread::Inline) | FieldKind::Text)
                && self.fields[row].facts.structure.is_none();
        (is_even && is_inline && (is_letters || is_numbers)).then_some(cell)
    }

    pub(super) fn item(&mut self, id: FieldId) -> String {
        let field = &self.fields[id];
        match &field.kind {
            FieldKind::Integer if self.hoisted.contains(&id) => self.text(&Formula::Field(id)),
            FieldKind::Integer => {
                let item = self.quantity(id);
                self.declared.insert(id);
                self.names.get(id).map_or_else(|| item.clone(), |name| format!("{name} = {item}"))
            }
            FieldKind::Real(digits) => call("real", [self.bounds(id), digits.to_string()], []),
            FieldKind::Text => self.string(id),
            FieldKind::List(spread) => self.list(id, spread),
            _ => {
                let items: Vec<String> =
                    field.children.iter().map(|&child| self.item(child)).collect();
                format!("[{}{}]", items.join(", "), self.own_conditions(id))
            }
        }
    }

    fn string(&mut self, id: FieldId) -> String {
        let facts = &self.fields[id].facts;
        let alphabet = alphabet_text(&facts.alphabet);
        let item = match (&facts.pattern, &facts.options[..]) {
            (Some(pattern), _) => pattern.clone(),
            (_, [word]) => quoted(word),
            (_, options @ [_, ..]) => call("choice", [], options.iter().map(|word| quoted(word))),
            _ if facts.has_distinct_letters => format!(
                "list({}, string(1, {alphabet}), distinct, separator = \"\")",
                self.length(id)
            ),
            _ if facts.has_no_leading_zero => {
                let mut first = facts.alphabet.clone();
                first.remove(&'0');
                let length = self.length(id);
                let rest = if self.hoisted.contains(&id) || facts.equals.is_some() {
                    format!("{length} - 1")
                } else {
                    format!("int(0, {})", self.text(&facts.highs[0].clone().plus(-1)))
                };
                let zero = if self.fields[id].words.iter().any(|word| word == "0") {
                    " or join(0)"
                } else {
                    ""
                };
                format!(
                    "join(string(1, {}), string({rest}, {alphabet})){zero}",
                    alphabet_text(&first)
                )
            }
            _ => call("string", [self.length(id), alphabet], []),
        };
        self.note_guesses(id);
        item
    }

    fn list(&mut self, id: FieldId, spread: &Spread) -> String {
        let (field, element) = (&self.fields[id], self.fields[id].children[0]);
        let (facts, lines) =
            (&self.fields[element].facts, words([(*spread == Spread::Lines, "lines")]));
        if let Some(structure) = &field.facts.structure {
            return self.structure(id, structure, lines);
        }
        let length = self.length(id);
        self.note_guesses(id);
        if *spread == Spread::BinaryTree {
            let options = words([
                (facts.order.is_some(), "search"),
                (facts.is_distinct && facts.order.is_none(), "distinct"),
            ]);
            call("binary_tree", [length, self.bounds(element)], options)
        } else if self.is_plain(element) {
            let order = facts.order.map(|order| order == Sorting::Ascending);
            let options = words([
                (order == Some(true), "sorted"),
                (order == Some(false), "descending"),
                (facts.is_distinct, "distinct"),
            ]);
            call("ints", [length, self.bounds(element)], options.into_iter().chain(lines))
        } else if let Some(cell) = self.grid_cell(id) {
            let columns = self.length(element);
            let is_letters = self.fields[cell].kind == FieldKind::Text;
            let cells = if is_letters {
                alphabet_text(&self.fields[cell].facts.alphabet)
            } else {
                call("int", [self.bounds(cell)], [])
            };
            self.note_guesses(cell);
            let options = field
                .facts
                .grid_options
                .iter()
                .cloned()
                .chain(words([(is_letters && cell != element, "spaced")]));
            call("grid", [length, columns, cells], options)
        } else {
            let item = self.item(element) + &self.own_conditions(element);
            let options = words([(facts.is_distinct, "distinct")]).into_iter().chain(self.keys(id));
            call(if self.fields.is_json { "array" } else { "list" }, [length, item], options)
        }
    }

    fn structure(&mut self, id: FieldId, structure: &Structure, lines: Vec<String>) -> String {
        let item = match structure {
            Structure::Permutation(options) => {
                call("permutation", [self.length(id)], options.iter().cloned().chain(lines))
            }
            Structure::Parents { vertices, options } => {
                call("parents", [self.text(vertices)], options.iter().cloned().chain(lines))
            }
            Structure::Graph { vertices, is_tree, options } => {
                let weight =
                    self.fields[self.fields[id].children[0]].children.get(2).map(|&weight| {
                        match &self.fields[weight].facts.options[..] {
                            [first, .., last] => format!("weight = int({first}, {last})"),
                            _ => format!("weight = int({})", self.bounds(weight)),
                        }
                    });
                let options = options.iter().cloned().chain(weight);
                if *is_tree {
                    call("tree", [self.text(vertices)], options)
                } else {
                    call("graph", [self.text(vertices), self.length(id)], options)
                }
            }
        };
        self.note_guesses(id);
        item
    }
}
