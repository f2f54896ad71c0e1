//! Lists the shapes that all inputs fit, by iterative deepening on the number of parts.
//!
//! The body of a `Rows` is sought on its first round in each input, and then tried on all rounds.

use std::cell::Cell;

use super::shape::{LineReader, RowCount, ShapePart, TextLine, WIDEST_TUPLE, sentinel};
use crate::infer::fields::integer;
use crate::infer::formula::Formula;

/// The search stops after reading about this many lines, and gives what it has found.
const MOST_STEPS: usize = 3_000_000;
/// Working out the cost of a shape is taken for this many steps a part, besides those for its words.
const STEPS_TO_COST_A_PART: usize = 60;
const STEPS_TO_LIST_PARTS: usize = 150;
const MOST_PARTS: usize = 14;
const DEEPEST_ROWS: usize = 3;
/// A count is sought among this many of the latest values.
const RECENT_VALUES: usize = 10;
/// Shapes with more parts are not tried once their parts alone, at this cost, rule them out.
const USUAL_COST_OF_A_PART: f64 = 5.0;

/// Returns the shapes in the order of their cost.
pub fn shapes(
    inputs: &[Vec<TextLine<'_>>],
    cost: &dyn Fn(&[ShapePart]) -> Option<f64>,
) -> Vec<Vec<ShapePart>> {
    let readers: Vec<LineReader<'_>> = inputs.iter().map(|lines| LineReader::new(lines)).collect();
    let has_sentinel =
        sentinel(inputs.iter().map(|lines| Some(lines.last()?.words.join(" ")))).is_some();
    let search = ShapeSearch { steps_left: Cell::new(MOST_STEPS), has_sentinel };
    let words: usize = inputs.iter().flatten().map(|line| 4 + line.words.len()).sum();
    let mut found: Vec<(f64, Vec<ShapePart>)> = Vec::new();
    for size in 1..=MOST_PARTS {
        if found.iter().any(|(cost, _)| *cost < USUAL_COST_OF_A_PART * size as f64) {
            break;
        }
        search.extend(&mut Vec::new(), &readers, (size, &[]), &mut |shape, readers, left| {
            if left == 0
                && readers.iter().all(|reader| reader.rest.is_empty())
                && search.spend(2 * words + STEPS_TO_COST_A_PART * size)
            {
                found.extend(cost(shape).map(|cost| (cost, shape.to_vec())));
            }
        });
    }
    found.sort_by(|a, b| a.0.total_cmp(&b.0));
    found.into_iter().map(|(_, shape)| shape).collect()
}

/// Is given a block, the readers after it, and how many more parts are allowed.
type OnBlock<'f, 't> = &'f mut dyn FnMut(&[ShapePart], &[LineReader<'t>], usize);

struct ShapeSearch {
    steps_left: Cell<usize>,
    has_sentinel: bool,
}

impl ShapeSearch {
    fn spend(&self, steps: usize) -> bool {
        self.steps_left.set(self.steps_left.get().saturating_sub(steps));
        self.steps_left.get() > 0
    }

    /// Reports every longer block that begins with `block` and fits. `indices` are the positions of
    /// the enclosing rounds among the readers' values.
    fn extend<'t>(
        &self,
        block: &mut Vec<ShapePart>,
        readers: &[LineReader<'t>],
        (allowed, indices): (usize, &[usize]),
        report: OnBlock<'_, 't>,
    ) {
        if allowed == 0 || readers.is_empty() || !self.spend(STEPS_TO_LIST_PARTS) {
            return;
        }
        let mut go_on = |part: ShapePart, left: usize| {
            let read = |reader: &LineReader<'t>| {
                let mut after = reader.clone();
                let fits = after.read(&part, None);
                fits.and(self.spend(2 + reader.rest.len() - after.rest.len()).then_some(after))
            };
            let Some(after) = readers.iter().map(read).collect::<Option<Vec<_>>>() else { return };
            block.push(part);
            report(block, &after, left);
            self.extend(block, &after, (left, indices), report);
            block.pop();
        };
        lines(readers, indices).into_iter().for_each(|line| go_on(line, allowed - 1));
        for (count, size) in
            self.row_counts(readers, indices).into_iter().filter(|(_, size)| *size < allowed)
        {
            let has_rounds = |reader: &&LineReader<'t>| match &count {
                RowCount::Counted(count) => reader.count(count) > Some(0),
                RowCount::UntilSentinel => reader.rest.len() > 1,
                RowCount::UntilEnd => !reader.rest.is_empty(),
            };
            let mut first_rounds: Vec<LineReader<'t>> =
                readers.iter().filter(has_rounds).cloned().collect();
            first_rounds.iter_mut().for_each(|reader| reader.values.push(Some(1)));
            let indices = [indices, &[readers[0].values.len()]].concat();
            let is_constant =
                matches!(&count, RowCount::Counted(count) if count.constant().is_some());
            let most = if is_constant { 1 } else { allowed - size };
            self.extend(&mut Vec::new(), &first_rounds, (most, &indices), &mut |body, _, left| {
                go_on(
                    ShapePart::Rows(count.clone(), body.to_vec()),
                    allowed - size - (most - left),
                );
            });
        }
    }

    /// Each way to count the next rows, with the number of parts that it is taken for.
    fn row_counts(&self, readers: &[LineReader<'_>], indices: &[usize]) -> Vec<(RowCount, usize)> {
        if indices.len() == DEEPEST_ROWS {
            return Vec::new();
        }
        let fits = |(count, _): &(Formula, usize)| {
            readers
                .iter()
                .all(|reader| reader.count(count).is_some_and(|count| count <= reader.rest.len()))
                && readers.iter().any(|reader| reader.count(count) > Some(0))
        };
        let width = |line: &TextLine<'_>| line.words.len();
        let first = readers[0].rest;
        let alike = first.iter().take_while(|line| width(line) == width(&first[0])).count();
        let constant = (alike >= 3).then_some((Formula::Number(alike as i128), 1));
        let counted = counts(&readers[0], indices)
            .into_iter()
            .filter(|(count, _)| !has_index(count))
            .chain(constant);
        let mut all: Vec<_> =
            counted.filter(fits).map(|(count, size)| (RowCount::Counted(count), size)).collect();
        if indices.is_empty() {
            all.extend(self.has_sentinel.then_some((RowCount::UntilSentinel, 1)));
            all.push((RowCount::UntilEnd, 1));
        }
        all
    }
}

fn has_index(formula: &Formula) -> bool {
    formula.leaves().iter().any(|leaf| matches!(leaf, Formula::Index(_)))
}

/// The parts that the next line of the first reader could be.
fn lines(readers: &[LineReader<'_>], indices: &[usize]) -> Vec<ShapePart> {
    let Some(reader) = readers.iter().find(|reader| !reader.rest.is_empty()) else {
        return Vec::new();
    };
    let width = reader.rest[0].words.len();
    let mut parts = vec![ShapePart::Line(width, None)];
    // Outside rows, a short line that is equally wide in all inputs is no count with its list.
    let is_regular = readers
        .iter()
        .all(|reader| reader.rest.first().is_some_and(|line| line.words.len() == width));
    let most_fixed = match is_regular && indices.is_empty() {
        true if width <= 3 => 0,
        true => 1,
        false => width.min(3),
    };
    for fixed in 0..=most_fixed {
        let mut after = reader.clone();
        after.values.extend(reader.rest[0].words[..fixed].iter().map(|word| integer(word)));
        let fits = |(count, size): &(Formula, usize)| {
            let is_own = count.fields().iter().any(|&position| position >= reader.values.len());
            let length = after.count(count);
            (fixed == 0 || (is_own && !has_index(count) && (*size == 1 || !is_regular)))
                && (length == Some(width - fixed)
                    || (fixed == 0 && length == Some(0) && count.field().is_some()))
        };
        let mut lengths: Vec<_> = counts(&after, indices).into_iter().filter(fits).collect();
        // With small numbers some odd formula always fits, so those serve only where no plain one does.
        let plainest = lengths.iter().map(|(_, size)| *size).min();
        lengths.retain(|(count, size)| Some(*size) == plainest || has_index(count));
        parts.extend(lengths.into_iter().map(|(length, _)| ShapePart::Line(fixed, Some(length))));
    }
    if !is_regular
        || !indices.is_empty()
        || (width > WIDEST_TUPLE / 2 && reader.rest[0].text.contains(char::is_alphabetic))
    {
        parts.push(ShapePart::Free);
    }
    parts
}

/// The formulas that a count could be, each with a measure of how unusual it is.
fn counts(reader: &LineReader<'_>, indices: &[usize]) -> Vec<(Formula, usize)> {
    let usable = (0..reader.values.len())
        .filter(|position| !indices.contains(position) && reader.values[*position] >= Some(0));
    let recent: Vec<usize> = usable.rev().take(RECENT_VALUES).collect();
    let (two, index) =
        (Formula::Number(2), indices.last().map(|&position| Formula::Index(position)));
    let mut all = Vec::from_iter(index.clone().map(|index| (index, 1)));
    for &position in recent.iter().rev() {
        let n = || Formula::Field(position);
        all.extend([
            (n(), 1),
            (n().plus(-1), 1),
            (n().plus(1), 2),
            (two.clone().with("*", n()), 2),
        ]);
        all.extend([(n().with("*", n()), 3), (two.clone().with("^", n()), 3)]);
        all.extend(
            index
                .iter()
                .flat_map(|i| [0, 1].map(|extra| (n().with("-", i.clone()).plus(extra), 2))),
        );
        if recent.contains(&(position + 1)) {
            all.extend(
                ["+", "*"].map(|operator| (n().with(operator, Formula::Field(position + 1)), 3)),
            );
        }
    }
    all
}
