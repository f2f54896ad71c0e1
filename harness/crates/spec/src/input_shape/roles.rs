//! What each item of a spec is for, which decides the pattern that a shape gives it.

use crate::expression::Slot;
use crate::syntax::{Item, ItemGroup, ItemKind, Rounds, Spec, Statement};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    /// The number of test cases.
    Cases,
    /// The first count of a test case, and any later one.
    FirstCount,
    LaterCount,
    /// A number that a test case has once.
    Single,
    /// A list of numbers, or a number in each round of a loop.
    Numbers,
    /// The `l` and the `r` of `l = int(1, n), r = int(l, n)`, in a loop.
    RangeStart,
    RangeEnd,
    /// A string, a permutation or a grid, whose values are too narrow to be keys or primes.
    Symbols,
    /// A `choice` or an `or`.
    Alternatives,
    Graph,
}

/// An item that a shape can vary.
#[derive(Clone, Debug)]
pub(super) struct Part {
    pub(super) id: usize,
    pub(super) role: Role,
    /// What a shape's name calls it.
    pub(super) label: String,
    slot: Option<Slot>,
}

/// The parts of a spec, in order.
pub(super) fn parts_of(spec: &Spec) -> Vec<Part> {
    let mut walk = Walk { spec, parts: Vec::new(), is_in_loop: false };
    walk.block(&spec.statements);
    walk.parts
}

/// How many branches the largest `either` among these statements has, in any loop.
pub(super) fn form_count(statements: &[Statement]) -> usize {
    let count_in = |statement: &Statement| match statement {
        Statement::Either(branches) => branches.len(),
        Statement::Repeat(repeat) => form_count(&repeat.body),
        _ => 0,
    };
    statements.iter().map(count_in).max().unwrap_or(0)
}

struct Walk<'a> {
    spec: &'a Spec,
    parts: Vec<Part>,
    /// The loop over the test cases does not count.
    is_in_loop: bool,
}

impl Walk<'_> {
    fn block(&mut self, statements: &[Statement]) {
        for statement in statements {
            match statement {
                Statement::Line(group) => self.group(group),
                Statement::Repeat(repeat) => {
                    self.within(&repeat.rounds, |walk| walk.block(&repeat.body));
                }
                Statement::Either(branches) => branches.iter().for_each(|body| self.block(body)),
                Statement::If { branches, .. } => branches.iter().for_each(|body| self.block(body)),
                Statement::Blank | Statement::Where(_) => {}
            }
        }
    }

    fn within(&mut self, rounds: &Rounds, walk_body: impl FnOnce(&mut Self)) {
        let was_in_loop = self.is_in_loop;
        let count_slots = rounds.count.slots();
        let repeats_cases = count_slots.iter().any(|&slot| self.spec.variables[slot].counts_cases);
        self.is_in_loop |= !repeats_cases;
        walk_body(self);
        self.is_in_loop = was_in_loop;
    }

    fn group(&mut self, group: &ItemGroup) {
        for item in &group.items {
            self.item(item);
        }
    }

    fn item(&mut self, item: &Item) {
        let role = match &item.kind {
            ItemKind::Int(int) => self.role_of_number(item, &int.bounds.low.slots()),
            ItemKind::Real(_) => self.role_of_number(item, &[]),
            ItemKind::Ints(_) => Role::Numbers,
            ItemKind::Text(_) | ItemKind::Permutation(_) | ItemKind::Grid(_) => Role::Symbols,
            ItemKind::Graph(_) | ItemKind::Parents(_) | ItemKind::BinaryTree(_) => Role::Graph,
            ItemKind::Choice(_) => Role::Alternatives,
            ItemKind::Union(alternatives) => {
                alternatives.iter().for_each(|alternative| self.item(alternative));
                Role::Alternatives
            }
            ItemKind::List(list) => {
                return self.within(&list.rounds, |walk| walk.group(&list.element));
            }
            ItemKind::Tuple(group) | ItemKind::Join(group) => return self.group(group),
            ItemKind::Computed(_) | ItemKind::Literal(_) => return,
        };
        self.parts.push(Part { id: item.id, role, label: self.label_of(item), slot: item.slot });
    }

    /// `lower_slots` are the variables in the number's lower bound.
    fn role_of_number(&mut self, item: &Item, lower_slots: &[Slot]) -> Role {
        let variable = item.slot.map(|slot| &self.spec.variables[slot]);
        if variable.is_some_and(|variable| variable.counts_cases) {
            return Role::Cases;
        }
        if variable.is_some_and(|variable| variable.is_count) {
            let is_first = self.parts.iter().all(|part| part.role != Role::FirstCount);
            return if is_first { Role::FirstCount } else { Role::LaterCount };
        }
        if !self.is_in_loop {
            return Role::Single;
        }
        let is_start = |part: &&mut Part| {
            part.role == Role::Numbers && part.slot.is_some_and(|slot| lower_slots.contains(&slot))
        };
        let Some(start) = self.parts.iter_mut().find(is_start) else { return Role::Numbers };
        start.role = Role::RangeStart;
        Role::RangeEnd
    }

    fn label_of(&self, item: &Item) -> String {
        let name = item.slot.map_or("", |slot| &self.spec.variables[slot].name);
        if !name.is_empty() {
            return format!("`{name}`");
        }
        let noun = match item.kind {
            ItemKind::Text(_) => "string",
            ItemKind::Grid(_) => "grid",
            ItemKind::Permutation(_) => "permutation",
            ItemKind::Ints(_) => "list",
            ItemKind::Graph(_) => "graph",
            ItemKind::Parents(_) | ItemKind::BinaryTree(_) => "tree",
            _ => "value",
        };
        format!("the {noun} on line {} of the spec", item.place.line)
    }
}
