//! Repairs an edited input so that it follows its spec again: lists are resized to their counts,
//! and numbers are clamped to their bounds.
//!
//! A *slot* is a variable's index in the spec's list of variables. A *round* is one pass through a
//! `repeat`, or one element of a `list` or an `array`.

use std::ops::Range;

use super::{EditFailed, EditResult};
use crate::bindings::Bindings;
use crate::expression::{Expression, Slot};
use crate::input::{Input, Value};
use crate::interval::Interval;
use crate::shapes::binary_tree::TreeNode;
use crate::shapes::graph::{Edge, Removal, largest_vertex};
use crate::shapes::parents;
use crate::syntax::{
    Bounds, GraphItem, GridItem, IntItem, IntsItem, Item, ItemGroup, ItemKind, Rounds, Spec,
    Statement,
};

/// A change to one count, which also says where the lists that depend on it lose or gain elements.
#[derive(Clone, Copy, Debug)]
pub(super) struct CountChange {
    /// The index of the count, among the input's counts in the order in which they appear.
    pub(super) count_index: usize,
    pub(super) direction: Direction,
    /// The index of the first element to remove, or of the element to copy.
    pub(super) at: usize,
    /// How far the count moves, which is also how many elements are removed or added.
    pub(super) length: usize,
    /// Whether to treat numbers whose upper bound uses the count as positions in the list, and
    /// lower them so that they still point to the same elements.
    pub(super) renumbers: bool,
    /// How far to lower the following count as well. Removing a vertex removes its edges, so the
    /// number of edges must fall with the number of vertices.
    pub(super) next_count_drop: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Direction {
    Shrink,
    Grow,
}

impl CountChange {
    /// Leaves every count as it is.
    pub(super) const NONE: Self = Self {
        count_index: 0,
        direction: Direction::Shrink,
        at: 0,
        length: 0,
        renumbers: false,
        next_count_drop: 0,
    };

    /// Removes a piece from the lists of a count, and renumbers the positions that point into them.
    pub(super) fn cut(count_index: usize, piece: Range<usize>) -> Self {
        Self { count_index, at: piece.start, length: piece.len(), renumbers: true, ..Self::NONE }
    }

    /// Raises a count by one, and copies the element at `at` in each of its lists.
    pub(super) fn copy(count_index: usize, at: usize) -> Self {
        Self { count_index, direction: Direction::Grow, at, length: 1, ..Self::NONE }
    }

    /// Where a position points once the elements are removed. One that pointed into the removed
    /// piece moves to its start.
    fn renumbered(self, position: i128) -> i128 {
        let start = self.at as i128;
        if position <= start {
            return position;
        }
        (position - self.length as i128).max(start)
    }
}

/// A count in an input.
#[derive(Clone, Copy)]
pub(super) struct FoundCount {
    pub(super) value: usize,
    /// How far the count lay above its lower bound before any change to it.
    pub(super) room_to_fall: usize,
}

/// Makes a change to a count, and repairs the whole input. Returns the input's counts in order.
///
/// It fails if the input cannot be repaired, for example because a list would have to grow, and may
/// then leave it half changed. After a success the input may still break a rule that spans several
/// values, so it must be validated.
pub(super) fn repair(
    spec: &Spec,
    input: &mut Input,
    change: CountChange,
) -> EditResult<Vec<FoundCount>> {
    let bindings = Bindings::new(spec);
    let mut repairer = Repairer {
        change,
        old_variables: bindings.variables.clone(),
        bindings,
        changed_slot: None,
        counts: Vec::new(),
    };
    repairer.block(&spec.statements, &mut input.values)?;
    Ok(repairer.counts)
}

/// Walks an input together with its spec. Each method repairs the value that it is given.
struct Repairer<'a> {
    change: CountChange,
    /// The value of each variable after the repair.
    bindings: Bindings<'a>,
    /// The value of each variable before the repair, by slot.
    old_variables: Vec<Interval>,
    /// The variable of the count that was changed, until that variable is bound again.
    changed_slot: Option<Slot>,
    /// The counts that have been met so far.
    counts: Vec<FoundCount>,
}

impl Repairer<'_> {
    fn block(&mut self, statements: &[Statement], values: &mut [Value]) -> EditResult<()> {
        for (statement, value) in statements.iter().zip(values) {
            self.statement(statement, value)?;
        }
        Ok(())
    }

    fn statement(&mut self, statement: &Statement, value: &mut Value) -> EditResult<()> {
        match (statement, value) {
            (Statement::Line(group), value) => self.group(group, value),
            (Statement::Repeat(repeat), Value::List(values)) => {
                self.rounds(&repeat.rounds, values, |repairer, round| {
                    repairer.block(&repeat.body, round.parts_mut())
                })
            }
            (Statement::Either(branches), Value::Branch { index, values }) => {
                self.block(&branches[*index], values)
            }
            (Statement::If { branches, .. }, Value::Branch { index, values }) => {
                self.block(&branches[*index], values)
            }
            _ => Ok(()),
        }
    }

    fn group(&mut self, group: &ItemGroup, values: &mut Value) -> EditResult<()> {
        for (item, value) in group.items.iter().zip(values.parts_mut()) {
            self.item(item, value)?;
        }
        Ok(())
    }

    /// Resizes a loop to its count, and calls `repair_round` for each round that is left.
    fn rounds(
        &mut self,
        rounds: &Rounds,
        values: &mut Vec<Value>,
        repair_round: impl Fn(&mut Self, &mut Value) -> EditResult<()>,
    ) -> EditResult<()> {
        self.resize(values, &rounds.count)?;
        self.bindings.begin_loop(rounds);
        for (done, value) in values.iter_mut().enumerate() {
            self.bindings.begin_round(rounds, done);
            repair_round(self, value)?;
            self.bindings.end_round(rounds);
        }
        Ok(())
    }

    fn item(&mut self, item: &Item, value: &mut Value) -> EditResult<()> {
        match (&item.kind, &mut *value) {
            (ItemKind::Int(int), Value::Number(number) | Value::Count(number)) => {
                self.int(item, int, number)?;
            }
            (ItemKind::Computed(expression), Value::Fixed(number)) => {
                self.remember_old_value(item, *number);
                *number = self.evaluate(expression)?;
                self.bindings.bind_integer(item, *number);
            }
            (ItemKind::Real(real), Value::Number(number)) => self.clamp([number], &real.bounds)?,
            (ItemKind::Choice(words), Value::Number(index)) => clamp_index(index, words.len()),
            (ItemKind::Text(string), Value::Numbers(letters)) => {
                self.resize(letters, &string.length)?;
                for letter in letters {
                    clamp_index(letter, string.alphabet.len());
                }
            }
            (ItemKind::Ints(ints), Value::Numbers(numbers)) => {
                self.resize(numbers, &ints.count)?;
                self.clamp_and_sort(numbers, ints)?;
            }
            (ItemKind::Permutation(permutation), Value::Numbers(numbers)) => {
                self.resize(numbers, &permutation.count)?;
                make_permutation(numbers, permutation.smallest);
            }
            (ItemKind::Graph(graph), Value::Edges(edges)) => self.graph(graph, edges)?,
            (ItemKind::Parents(tree), Value::Parents(parents)) => {
                let wanted = self.evaluate_count(&tree.vertices)?;
                let removed = self.range_to_remove(parents.len(), wanted)?;
                parents::remove_vertices(parents, removed);
            }
            (ItemKind::Grid(grid), Value::List(rows)) => self.grid(grid, rows)?,
            (ItemKind::BinaryTree(ints), Value::Nodes(nodes)) => self.binary_tree(ints, nodes)?,
            (ItemKind::List(list), Value::List(elements)) => {
                self.rounds(&list.rounds, elements, |repairer, element| {
                    repairer.group(&list.element, element)
                })?;
            }
            (ItemKind::Tuple(group) | ItemKind::Join(group), values) => {
                self.group(group, values)?
            }
            (ItemKind::Union(alternatives), Value::Branch { index, values }) => {
                *index = self.best_alternative(alternatives, *index, &values[0]);
                self.item(&alternatives[*index], &mut values[0])?;
            }
            _ => {}
        }
        self.bindings.bind_list(item, value);
        Ok(())
    }

    /// Moves an `int` within its bounds and onto its `step`, and binds its variable. If it is a
    /// count that the change names, the change is made here.
    fn int(&mut self, item: &Item, int: &IntItem, number: &mut i128) -> EditResult<()> {
        self.remember_old_value(item, *number);
        if self.changed_slot == item.slot {
            self.changed_slot = None;
        }
        let is_count = self.bindings.is_count(item);
        let follows_changed_count = is_count && self.counts.len() == self.change.count_index + 1;
        if follows_changed_count {
            *number -= self.change.next_count_drop as i128;
        }
        self.clamp([&mut *number], &int.bounds)?;
        let range = self.evaluate_bounds(&int.bounds)?;
        if is_count {
            self.change_and_record_count(item, number, range)?;
        }
        if let Some(step) = &int.step {
            let step = self.evaluate(step)?;
            let excess = (*number - range.low).checked_rem(step).ok_or(EditFailed)?;
            *number -= excess;
        }
        self.bindings.bind_integer(item, *number);
        Ok(())
    }

    /// Adds a count to the list of counts, after changing it if it is the one to change. Fails if
    /// the change takes it out of its range.
    fn change_and_record_count(
        &mut self,
        item: &Item,
        count: &mut i128,
        range: Interval,
    ) -> EditResult<()> {
        let room_to_fall = *count - range.low;
        if self.counts.len() == self.change.count_index && self.change.length > 0 {
            match self.change.direction {
                Direction::Shrink => *count -= self.change.length as i128,
                Direction::Grow => *count += self.change.length as i128,
            }
            if !range.contains(*count) {
                return Err(EditFailed);
            }
            self.changed_slot = item.slot;
        }
        self.counts.push(FoundCount {
            value: usize::try_from(*count).unwrap_or(0),
            room_to_fall: usize::try_from(room_to_fall).unwrap_or(0),
        });
        Ok(())
    }

    fn remember_old_value(&mut self, item: &Item, number: i128) {
        if let Some(slot) = item.slot {
            self.old_variables[slot] = Interval::single(number);
        }
    }

    /// The alternative of an `or` that an edited value belongs to. The number of an `int` moves to
    /// the first `int` that holds it, and anything else stays with the `current` alternative.
    fn best_alternative(&self, alternatives: &[Item], current: usize, value: &Value) -> usize {
        if let ItemKind::Int(_) = alternatives[current].kind
            && let Value::Number(number) = *value
            && let Some(index) = alternatives.iter().position(|item| self.int_holds(item, number))
        {
            return index;
        }
        current
    }

    /// Whether an item is an `int` whose bounds hold a number.
    fn int_holds(&self, item: &Item, number: i128) -> bool {
        let ItemKind::Int(int) = &item.kind else { return false };
        self.bindings.range(&int.bounds).is_some_and(|range| range.contains(number))
    }

    fn graph(&self, graph: &GraphItem, edges: &mut Vec<Edge>) -> EditResult<()> {
        self.remove_surplus_vertices(graph, edges)?;
        graph.shape.order_ends(edges);
        self.resize(edges, &graph.edges)?;
        if let Some(bounds) = &graph.weight {
            self.clamp(edges.iter_mut().map(|edge| &mut edge.weight), bounds)?;
        }
        Ok(())
    }

    /// Removes as many vertices as the graph's number of vertices has fallen.
    fn remove_surplus_vertices(&self, graph: &GraphItem, edges: &mut Vec<Edge>) -> EditResult<()> {
        let old_range = graph.vertices.interval(&self.old_variables).ok_or(EditFailed)?;
        let old_count = to_count(old_range.low)?.max(largest_vertex(edges));
        let new_count = self.evaluate_count(&graph.vertices)?;
        if new_count >= old_count {
            return Ok(());
        }
        let indices = self.range_to_remove(old_count, new_count)?;
        let vertices = indices.start + 1..indices.end + 1;
        // The edges of a removed vertex are either dropped or moved to a neighbour. Only moving
        // them keeps a graph connected. For any other graph `renumbers` picks between the two,
        // because the shrinker tries each cut with both of its values, and so tries both ways.
        let may_drop_edges = self.change.renumbers && !graph.shape.is_connected;
        let removal = if may_drop_edges { Removal::DropEdges } else { Removal::Merge };
        *edges = graph.shape.remove_vertices(old_count, edges, vertices, removal);
        Ok(())
    }

    fn grid(&self, grid: &GridItem, rows: &mut Vec<Value>) -> EditResult<()> {
        self.resize(rows, &grid.rows)?;
        let mut cells = Vec::new();
        for row in rows.drain(..) {
            let Value::Numbers(mut row) = row else { return Err(EditFailed) };
            self.resize(&mut row, &grid.columns)?;
            // A value that `exactly` counts may lie outside the bounds of the other cells.
            let uncounted = row.iter_mut().filter(|cell| !grid.is_counted(**cell));
            self.clamp(uncounted, &grid.bounds)?;
            cells.push(row);
        }
        grid.impose_options(&mut cells);
        rows.extend(cells.into_iter().map(Value::Numbers));
        Ok(())
    }

    fn binary_tree(&self, ints: &IntsItem, nodes: &mut Vec<TreeNode>) -> EditResult<()> {
        self.resize(nodes, &ints.count)?;
        let mut values: Vec<i128> = nodes.iter().map(|node| node.value).collect();
        self.clamp_and_sort(&mut values, ints)?;
        for (node, value) in nodes.iter_mut().zip(values) {
            node.value = value;
        }
        Ok(())
    }

    fn evaluate(&self, expression: &Expression) -> EditResult<i128> {
        self.bindings.value(expression).ok_or(EditFailed)
    }

    fn evaluate_count(&self, count: &Expression) -> EditResult<usize> {
        to_count(self.evaluate(count)?)
    }

    fn evaluate_bounds(&self, bounds: &Bounds) -> EditResult<Interval> {
        self.bindings.range(bounds).ok_or(EditFailed)
    }

    /// Gives a list as many elements as its count says. It may grow only if the change is one that
    /// copies an element, and then to at most twice its length.
    fn resize<T: Clone>(&self, list: &mut Vec<T>, count: &Expression) -> EditResult<()> {
        let wanted = self.evaluate_count(count)?;
        let may_grow = self.change.direction == Direction::Grow && wanted <= 2 * list.len();
        if may_grow && wanted > list.len() {
            let at = self.change.at.min(list.len() - 1);
            let copies = vec![list[at].clone(); wanted - list.len()];
            list.splice(at..at, copies);
        }
        list.drain(self.range_to_remove(list.len(), wanted)?);
        Ok(())
    }

    /// Returns the range to remove from a list of `length` elements so that `wanted` are left. The
    /// range starts as near to the change as it can. Fails if the list is too short.
    fn range_to_remove(&self, length: usize, wanted: usize) -> EditResult<Range<usize>> {
        let surplus = length.checked_sub(wanted).ok_or(EditFailed)?;
        let start = self.change.at.min(wanted);
        Ok(start..start + surplus)
    }

    /// Moves numbers within their bounds, after renumbering them if they are positions. Fails if
    /// there are numbers and the bounds leave no value for them.
    fn clamp<'n>(
        &self,
        numbers: impl IntoIterator<Item = &'n mut i128>,
        bounds: &Bounds,
    ) -> EditResult<()> {
        let range = self.evaluate_bounds(bounds)?;
        let are_positions = self.change.renumbers && self.uses_changed_count(&bounds.high);
        for number in numbers {
            if range.is_empty() {
                return Err(EditFailed);
            }
            if are_positions {
                *number = self.change.renumbered(*number);
            }
            *number = range.nearest_to(*number);
        }
        Ok(())
    }

    fn uses_changed_count(&self, expression: &Expression) -> bool {
        self.changed_slot.is_some_and(|slot| expression.slots().contains(&slot))
    }

    fn clamp_and_sort(&self, numbers: &mut [i128], ints: &IntsItem) -> EditResult<()> {
        self.clamp(numbers.iter_mut(), &ints.bounds)?;
        ints.rules.order.sort(numbers);
        Ok(())
    }
}

fn to_count(number: i128) -> EditResult<usize> {
    usize::try_from(number).map_err(|_| EditFailed)
}

/// Makes a number a valid index into a list of `length` elements.
fn clamp_index(index: &mut i128, length: usize) {
    *index = (*index).clamp(0, length as i128 - 1);
}

/// Replaces each number with its rank, counted from `smallest`. Equal numbers keep their order.
fn make_permutation(numbers: &mut [i128], smallest: i128) {
    let mut by_value: Vec<&mut i128> = numbers.iter_mut().collect();
    by_value.sort();
    for (number, rank) in by_value.into_iter().zip(smallest..) {
        *number = rank;
    }
}
