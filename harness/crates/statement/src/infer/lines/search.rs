//! Lists the shapes that all inputs fit, by iterative deepening on their size.
//!
//! A line adds 1 to the size of a shape. A `Rows` adds the size of its body and 1 to 3 more, by how
//! unusual its count is. The body of a `Rows` is sought on its first round in each input, and then
//! tried on all rounds.
//!
//! A `Rows` is a part of a shape that repeats a body of lines, and a *round* is one pass through
//! that body.

use std::cell::Cell;

use super::candidates::{self, RowsCandidate};
use super::sentinel::is_sentinel;
use super::shape::{LineReader, RowCount, ShapePart, TextLine};
use super::{cost, gather};

/// The search stops after this many steps, and gives what it has found, so that inference ends soon
/// on any input. A step is about the work of reading one line. The next constants are rough
/// estimates of how many steps other work counts for.
const MOST_STEPS: usize = 3_000_000;
const STEPS_TO_LIST_CANDIDATES: usize = 150;
const STEPS_TO_COPY_A_READER: usize = 2;
const STEPS_TO_COST_A_WORD: usize = 2;
const STEPS_TO_COST_A_LINE: usize = 8;
const STEPS_TO_COST_A_PART: usize = 60;

/// No shape of a larger size than this is sought.
const LARGEST_SIZE: usize = 14;
/// A shape is expected to cost at least this much for each unit of its size. The search stops
/// before a size at which that would already be more than the cost of a shape that it has found.
const USUAL_COST_OF_A_PART: f64 = 5.0;

struct FoundShape {
    parts: Vec<ShapePart>,
    cost: f64,
}

/// The shapes that all the inputs fit, the most plausible first.
pub(super) fn shapes_by_cost(inputs: &[Vec<TextLine<'_>>]) -> Vec<Vec<ShapePart>> {
    let search =
        ShapeSearch { steps_left: Cell::new(MOST_STEPS), has_sentinel: end_with_sentinel(inputs) };
    let mut found: Vec<FoundShape> = Vec::new();
    for size in 1..=LARGEST_SIZE {
        let usual_cost = USUAL_COST_OF_A_PART * size as f64;
        if found.iter().any(|shape| shape.cost < usual_cost) {
            break;
        }
        found.extend(search.shapes_of_size(size, inputs));
    }
    found.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    found.into_iter().map(|shape| shape.parts).collect()
}

/// Whether all inputs end with the same line, such as `0 0`, that looks like a mark of the end.
fn end_with_sentinel(inputs: &[Vec<TextLine<'_>>]) -> bool {
    if inputs.iter().any(Vec::is_empty) {
        return false;
    }
    let last_lines = inputs.iter().filter_map(|lines| lines.last());
    is_sentinel(last_lines.map(|line| line.words.join(" ")))
}

/// Where the search stands after some parts of a block. A block is a shape or the body of a `Rows`.
#[derive(Clone, Copy)]
struct SearchState<'s, 't> {
    /// A reader for each input that gets this far.
    readers: &'s [LineReader<'t>],
    /// For each enclosing `Rows`, the position of its round's number among the readers' values.
    round_positions: &'s [usize],
    /// How much larger the block may still become.
    size_left: usize,
}

/// Is called with each block that fits, and with the state after it.
type OnBlock<'f, 't> = &'f mut dyn FnMut(&[ShapePart], SearchState<'_, 't>);

struct ShapeSearch {
    steps_left: Cell<usize>,
    has_sentinel: bool,
}

impl ShapeSearch {
    /// Uses up some steps, and returns whether any are left.
    fn spend(&self, steps: usize) -> bool {
        self.steps_left.set(self.steps_left.get().saturating_sub(steps));
        self.steps_left.get() > 0
    }

    /// The shapes of exactly this size that read every input to its end.
    fn shapes_of_size(&self, size: usize, inputs: &[Vec<TextLine<'_>>]) -> Vec<FoundShape> {
        let mut steps_to_cost = STEPS_TO_COST_A_PART * size;
        for line in inputs.iter().flatten() {
            steps_to_cost += STEPS_TO_COST_A_LINE + STEPS_TO_COST_A_WORD * line.words.len();
        }
        let readers: Vec<LineReader<'_>> =
            inputs.iter().map(|lines| LineReader::new(lines)).collect();
        let start = SearchState { readers: &readers, round_positions: &[], size_left: size };

        let mut found = Vec::new();
        self.extend(&mut Vec::new(), start, &mut |shape, end| {
            let is_whole =
                end.size_left == 0 && end.readers.iter().all(|reader| reader.rest.is_empty());
            if is_whole
                && self.spend(steps_to_cost)
                && let Some(fields) = gather::fields(shape, inputs)
            {
                found.push(FoundShape { parts: shape.to_vec(), cost: cost::of(&fields) });
            }
        });
        found
    }

    /// Reports every longer block that begins with `block` and fits.
    fn extend<'t>(
        &self,
        block: &mut Vec<ShapePart>,
        state: SearchState<'_, 't>,
        report: OnBlock<'_, 't>,
    ) {
        if state.size_left == 0 || state.readers.is_empty() {
            return;
        }
        if !self.spend(STEPS_TO_LIST_CANDIDATES) {
            return;
        }
        for line in candidates::lines(state.readers, state.round_positions) {
            self.extend_with_part(block, line, 1, state, report);
        }
        for rows in candidates::rows(state.readers, state.round_positions, self.has_sentinel) {
            // The body needs room for at least one line.
            if rows.size < state.size_left {
                self.extend_with_rows(block, &rows, state, report);
            }
        }
    }

    /// If `part` fits next, reports the block that ends with it, and every longer one.
    fn extend_with_part<'t>(
        &self,
        block: &mut Vec<ShapePart>,
        part: ShapePart,
        size: usize,
        state: SearchState<'_, 't>,
        report: OnBlock<'_, 't>,
    ) {
        let Some(readers) = self.readers_after(&part, state.readers) else { return };
        let after = SearchState { readers: &readers, size_left: state.size_left - size, ..state };
        block.push(part);
        report(block, after);
        self.extend(block, after, report);
        block.pop();
    }

    /// Seeks the bodies that fit the first round of these rows, and extends the block with each.
    fn extend_with_rows<'t>(
        &self,
        block: &mut Vec<ShapePart>,
        rows: &RowsCandidate,
        state: SearchState<'_, 't>,
        report: OnBlock<'_, 't>,
    ) {
        let readers = readers_in_first_round(&rows.count, state.readers);
        let mut round_positions = state.round_positions.to_vec();
        round_positions.push(state.readers[0].values.len());
        let largest_body = match &rows.count {
            // A constant count was proposed as the number of equally wide lines that come next, so
            // the body must be a single line.
            RowCount::Counted(count) if count.is_constant() => 1,
            _ => state.size_left - rows.size,
        };
        let body_start = SearchState {
            readers: &readers,
            round_positions: &round_positions,
            size_left: largest_body,
        };
        self.extend(&mut Vec::new(), body_start, &mut |body, body_end| {
            let part = ShapePart::Rows { count: rows.count.clone(), body: body.to_vec() };
            let body_size = largest_body - body_end.size_left;
            self.extend_with_part(block, part, rows.size + body_size, state, report);
        });
    }

    /// Reads a part with a copy of each reader. Returns `None` if an input does not fit, or if the
    /// steps run out.
    fn readers_after<'t>(
        &self,
        part: &ShapePart,
        readers: &[LineReader<'t>],
    ) -> Option<Vec<LineReader<'t>>> {
        let mut advanced = Vec::new();
        for before in readers {
            let mut reader = before.clone();
            let fits = reader.read(part, None);
            // The lines that were read cost steps whether or not the part fits.
            let lines_read = before.rest.len() - reader.rest.len();
            let has_steps_left = self.spend(STEPS_TO_COPY_A_READER + lines_read);
            if !fits || !has_steps_left {
                return None;
            }
            advanced.push(reader);
        }
        Some(advanced)
    }
}

/// Copies of the readers whose input has at least one round here, each at the start of round 1.
fn readers_in_first_round<'t>(count: &RowCount, readers: &[LineReader<'t>]) -> Vec<LineReader<'t>> {
    let mut in_first_round = Vec::new();
    for reader in readers {
        let has_rounds = match count {
            RowCount::Counted(count) => reader.count(count).is_some_and(|rounds| rounds > 0),
            RowCount::UntilSentinel => reader.rest.len() > 1,
            RowCount::UntilEnd => !reader.rest.is_empty(),
        };
        if has_rounds {
            let mut reader = reader.clone();
            reader.values.push(Some(1));
            in_first_round.push(reader);
        }
    }
    in_first_round
}
