//! Generates each kind of item.
//!
//! An item's *bias* says how its values are spread within their bounds, for example near zero. To
//! *charge* a count is to take that many values from the limit on the input's size.

use super::Generator;
use crate::bias::Bias;
use crate::error::{SpecPlace, SpecResult};
use crate::input::Value;
use crate::input_shape::{Pattern, make_distinct};
use crate::interval::Interval;
use crate::shapes::binary_tree::BinaryTreeForm;
use crate::shapes::grid::GridSize;
use crate::shapes::tree_form::TreeForm;
use crate::syntax::{
    GraphItem, GridItem, IntsItem, Item, ItemKind, Order, ParentsItem, PermutationItem, TextItem,
};

impl Generator<'_> {
    /// Generates one item, and binds its variable if it has one.
    pub(super) fn item(&mut self, item: &Item) -> SpecResult<Value> {
        let place = item.place;
        // Even an item that has no use for a bias chooses one. Leaving that draw out would change
        // what a seed generates.
        let bias = self.bias_of(item);
        let mut value = match &item.kind {
            ItemKind::Int(int) => {
                let number = self.int(item, int, bias)?;
                self.bindings.bind_integer(item, number);
                self.bindings.int_value(item, number)
            }
            ItemKind::Computed(expression) => {
                let number = self.evaluate(expression, place)?;
                self.bindings.bind_integer(item, number);
                Value::Fixed(number)
            }
            ItemKind::Real(real) => {
                let range = self.evaluate_bounds(&real.bounds, place)?;
                Value::Number(bias.draw(self.random, range))
            }
            ItemKind::Choice(words) => Value::Number(self.alternative(item, words.len()) as i128),
            ItemKind::Literal(_) => Value::NOTHING,
            ItemKind::Text(string) => self.string(item, string, bias)?,
            ItemKind::Ints(ints) => Value::Numbers(self.ints(item, ints, bias)?),
            ItemKind::Permutation(permutation) => self.permutation(item, permutation)?,
            ItemKind::Graph(graph) => self.graph(item, graph, bias)?,
            ItemKind::Parents(tree) => self.parents(item, tree)?,
            ItemKind::Grid(grid) => self.grid(grid, place, bias)?,
            ItemKind::BinaryTree(nodes) => self.binary_tree(item, nodes, bias)?,
            ItemKind::List(list) => {
                self.rounds(&list.rounds, |generator| generator.group(&list.element))?
            }
            ItemKind::Tuple(group) | ItemKind::Join(group) => self.group(group)?,
            ItemKind::Union(alternatives) => {
                let index = self.alternative(item, alternatives.len());
                let value = self.item(&alternatives[index])?;
                Value::Branch { index, values: vec![value] }
            }
        };
        self.bindings.bind_list(item, &mut value);
        Ok(value)
    }

    /// Some strings are made periodic or palindromic, because those often break string algorithms.
    fn string(&mut self, item: &Item, string: &TextItem, bias: Bias) -> SpecResult<Value> {
        let length = self.charge_count(&string.length, item.place)?;
        let alphabet = Interval::new(0, string.alphabet.len() as i128 - 1);
        let mut letters = self.draw_numbers(item, length, alphabet, bias);
        // The pattern is drawn even when it is not used, so that seeds keep their inputs.
        let pattern = self.random.below(12);
        if self.favours_edge_cases() {
            match pattern {
                1 => make_periodic(&mut letters, 2),
                2 => make_periodic(&mut letters, 3),
                3 => make_palindrome(&mut letters),
                _ => {}
            }
        }
        self.sometimes_write_words(string, &mut letters);
        Ok(Value::Numbers(letters))
    }

    fn draw_numbers(
        &mut self,
        item: &Item,
        count: usize,
        range: Interval,
        bias: Bias,
    ) -> Vec<i128> {
        match self.pattern_of(item) {
            Some(pattern) => self.shaped_list(item, pattern, count, range),
            None => (0..count).map(|_| bias.draw(self.random, range)).collect(),
        }
    }

    /// The item's pattern for a list of different numbers, unless chance alone is to decide them.
    fn shaped_distinct(&mut self, item: &Item, count: usize, range: Interval) -> Option<Vec<i128>> {
        let pattern = self.pattern_of(item).filter(|&pattern| pattern != Pattern::Random)?;
        let mut numbers = self.shaped_list(item, pattern, count, range);
        make_distinct(&mut numbers, range);
        Some(numbers)
    }

    fn ints(&mut self, item: &Item, ints: &IntsItem, bias: Bias) -> SpecResult<Vec<i128>> {
        let place = item.place;
        let count = self.charge_count(&ints.count, place)?;
        // An empty list is legal even if its bounds are not.
        let range =
            if count == 0 { Interval::ZERO } else { self.evaluate_bounds(&ints.bounds, place)? };
        if ints.rules.is_distinct && range.len() < count as i128 {
            return Err(place.error(format!(
                "there are no {count} distinct numbers from {} to {}",
                range.low, range.high
            )));
        }
        let mut numbers = if ints.rules.is_distinct {
            let shaped = self.shaped_distinct(item, count, range);
            shaped.unwrap_or_else(|| bias.draw_distinct(self.random, range, count))
        } else {
            self.draw_numbers(item, count, range, bias)
        };
        self.sometimes_sort(&mut numbers);
        ints.rules.order.sort(&mut numbers);
        Ok(numbers)
    }

    fn permutation(&mut self, item: &Item, permutation: &PermutationItem) -> SpecResult<Value> {
        let count = self.charge_count(&permutation.count, item.place)?;
        let range = Interval::new(permutation.smallest, permutation.smallest + count as i128 - 1);
        if let Some(numbers) = self.shaped_distinct(item, count, range) {
            return Ok(Value::Numbers(numbers));
        }
        let mut numbers: Vec<i128> = (permutation.smallest..).take(count).collect();
        self.random.shuffle(&mut numbers);
        self.sometimes_sort(&mut numbers);
        Ok(Value::Numbers(numbers))
    }

    /// Where edge cases are favoured, sorts one list in ten upwards and one in ten downwards.
    fn sometimes_sort(&mut self, numbers: &mut [i128]) {
        if !self.favours_edge_cases() {
            return;
        }
        let order = match self.random.below(10) {
            0 => Order::Ascending,
            1 => Order::Descending,
            _ => Order::Any,
        };
        order.sort(numbers);
    }

    fn choose_tree_form(&mut self, item: &Item) -> TreeForm {
        if let Some(pattern) = self.pattern_of(item) {
            return pattern.tree_form();
        }
        if self.favours_edge_cases() { TreeForm::choose(self.random) } else { TreeForm::Any }
    }

    fn graph(&mut self, item: &Item, graph: &GraphItem, bias: Bias) -> SpecResult<Value> {
        let place = item.place;
        let vertices = self.charge_count(&graph.vertices, place)?;
        let edge_count = self.charge_count(&graph.edges, place)?;
        if !graph.shape.is_possible(vertices, edge_count) {
            let message = format!("no such graph has {vertices} vertices and {edge_count} edges");
            return Err(place.error(message));
        }
        let form = self.choose_tree_form(item);
        let mut edges = graph.shape.generate(self.random, vertices, edge_count, form);
        // A graph with no edges is legal even if the bounds of its weights are not.
        if let Some(weight) = &graph.weight
            && edge_count > 0
        {
            let range = self.evaluate_bounds(weight, place)?;
            for edge in &mut edges {
                edge.weight = bias.draw(self.random, range);
            }
        }
        Ok(Value::Edges(edges))
    }

    fn parents(&mut self, item: &Item, tree: &ParentsItem) -> SpecResult<Value> {
        let place = item.place;
        let vertices = self.charge_count(&tree.vertices, place)?;
        if vertices == 0 {
            return Err(place.error("a tree needs a vertex"));
        }
        let form = self.choose_tree_form(item);
        Ok(Value::Parents(tree.generate(self.random, vertices, form)))
    }

    fn binary_tree(&mut self, item: &Item, nodes: &IntsItem, bias: Bias) -> SpecResult<Value> {
        let values = self.ints(item, nodes, bias)?;
        let form = match self.pattern_of(item) {
            Some(Pattern::Path) => BinaryTreeForm::RightChain,
            Some(Pattern::Star | Pattern::BalancedTree) => BinaryTreeForm::Balanced,
            _ if self.favours_edge_cases() => BinaryTreeForm::choose(self.random),
            _ => BinaryTreeForm::Any,
        };
        Ok(Value::Nodes(form.arrange(self.random, values)))
    }

    fn grid(&mut self, grid: &GridItem, place: SpecPlace, bias: Bias) -> SpecResult<Value> {
        let rows = self.charge_count(&grid.rows, place)?;
        let columns = self.charge_count(&grid.columns, place)?;
        self.charge(rows as i128 * columns as i128, place)?;
        let mut counts = Vec::new();
        for counted in &grid.counted {
            counts.push(self.charge_count(&counted.count, place)?);
        }
        let range = self.evaluate_bounds(&grid.bounds, place)?;
        match grid.generate(self.random, GridSize { rows, columns }, range, bias, &counts) {
            Some(cells) => Ok(Value::from_rows(cells)),
            None => Err(place.error(format!("no such grid has {rows} rows and {columns} columns"))),
        }
    }
}

/// Repeats the first `period` letters through the whole string.
fn make_periodic(letters: &mut [i128], period: usize) {
    for index in period..letters.len() {
        letters[index] = letters[index - period];
    }
}

/// Mirrors the first half of a string onto its second half.
fn make_palindrome(letters: &mut [i128]) {
    let length = letters.len();
    for index in 0..length / 2 {
        letters[length - 1 - index] = letters[index];
    }
}
