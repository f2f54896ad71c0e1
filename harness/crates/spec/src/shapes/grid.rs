//! Generates and checks the cells of a `grid`.
//!
//! A cell is called fixed if `border` or `diagonal` decides its value, and free otherwise. A value
//! is called counted if an `exactly` says how many free cells have it.

use std::collections::HashSet;

use harness_base::text::visible;

use crate::bias::Bias;
use crate::interval::Interval;
use crate::random::Random;
use crate::syntax::GridItem;

#[derive(Clone, Copy)]
pub(crate) struct GridSize {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
}

impl GridSize {
    fn of(cells: &[Vec<i128>]) -> Self {
        Self { rows: cells.len(), columns: cells.first().map_or(0, Vec::len) }
    }

    fn is_square(self) -> bool {
        self.rows == self.columns
    }

    /// Every position in the grid, row by row.
    fn positions(self) -> impl Iterator<Item = Position> {
        (0..self.rows)
            .flat_map(move |row| (0..self.columns).map(move |column| Position { row, column }))
    }

    fn has_on_border(self, position: Position) -> bool {
        let Position { row, column } = position;
        row == 0 || column == 0 || row + 1 == self.rows || column + 1 == self.columns
    }
}

/// Where a cell is. Both numbers count from 0.
#[derive(Clone, Copy)]
struct Position {
    row: usize,
    column: usize,
}

/// A way in which a grid breaks its options.
pub(crate) struct GridViolation {
    /// The index of the first row that breaks them.
    pub(crate) row: usize,
    pub(crate) message: String,
}

impl GridItem {
    /// The value of a fixed cell, or `None` for a free one. The diagonal wins over the border.
    fn fixed_value(&self, position: Position, size: GridSize) -> Option<i128> {
        if position.row == position.column && self.diagonal.is_some() {
            self.diagonal
        } else if size.has_on_border(position) {
            self.border
        } else {
            None
        }
    }

    pub(crate) fn is_counted(&self, value: i128) -> bool {
        self.counted.iter().any(|counted| counted.value == value)
    }

    /// Generates the rows of a grid. Its free cells lie in `range`, except for the counted values,
    /// and `counts` says how often each of those occurs. Returns `None` if no such grid exists.
    pub(crate) fn generate(
        &self,
        random: &mut Random,
        size: GridSize,
        range: Interval,
        bias: Bias,
        counts: &[usize],
    ) -> Option<Vec<Vec<i128>>> {
        if self.is_symmetric && !size.is_square() {
            return None;
        }
        let mut free: Vec<Position> = size
            .positions()
            .filter(|&position| self.fixed_value(position, size).is_none())
            .collect();
        let values = self.draw_values(random, free.len(), range, bias, counts)?;
        // The counted values come first in the list, so they must be scattered.
        if !self.counted.is_empty() {
            random.shuffle(&mut free);
        }
        let mut cells = vec![vec![0; size.columns]; size.rows];
        for (position, value) in free.into_iter().zip(values) {
            cells[position.row][position.column] = value;
        }
        self.impose_options(&mut cells);
        Some(cells)
    }

    /// Returns a value for each free cell: the counted values, and then random ones from `range`.
    /// Returns `None` if there are too many counted values, or too few others to draw from.
    fn draw_values(
        &self,
        random: &mut Random,
        free_cells: usize,
        range: Interval,
        bias: Bias,
        counts: &[usize],
    ) -> Option<Vec<i128>> {
        // The parser does not allow `distinct` together with `exactly`.
        if self.is_distinct {
            if range.len() < free_cells as i128 {
                return None;
            }
            return Some(bias.draw_distinct(random, range, free_cells));
        }
        let mut values = Vec::new();
        for (counted, &count) in self.counted.iter().zip(counts) {
            values.extend(std::iter::repeat_n(counted.value, count));
        }
        if values.len() > free_cells {
            return None;
        }
        while values.len() < free_cells {
            let drawn = bias.draw(random, range);
            values.push(self.first_uncounted_from(drawn, range)?);
        }
        Some(values)
    }

    /// The first value from `start` on that is not counted, wrapping round at the end of the range.
    fn first_uncounted_from(&self, start: i128, range: Interval) -> Option<i128> {
        let mut candidates = (start..=range.high).chain(range.low..start);
        candidates.find(|&value| !self.is_counted(value))
    }

    /// Sets the border and the diagonal, and mirrors the upper half of a symmetric grid.
    pub(crate) fn impose_options(&self, cells: &mut [Vec<i128>]) {
        let size = GridSize::of(cells);
        for position in size.positions() {
            let Position { row, column } = position;
            // An edit may have left the grid with more rows than columns.
            let has_mirror_above = column < row && row < size.columns;
            if let Some(value) = self.fixed_value(position, size) {
                cells[row][column] = value;
            } else if self.is_symmetric && has_mirror_above {
                cells[row][column] = cells[column][row];
            }
        }
    }

    /// Checks every option but `exactly`, and that the other free cells lie in `range`. Returns how
    /// often each counted value occurs, for the caller to compare with its count.
    pub(crate) fn check(
        &self,
        cells: &[Vec<i128>],
        range: Interval,
    ) -> Result<Vec<usize>, GridViolation> {
        let size = GridSize::of(cells);
        if self.is_symmetric && !size.is_square() {
            return Err(GridViolation { row: 0, message: "the grid is not square".to_owned() });
        }
        let mut counts = vec![0; self.counted.len()];
        let mut seen = HashSet::new();
        for (row, values) in cells.iter().enumerate() {
            for (column, &value) in values.iter().enumerate() {
                let position = Position { row, column };
                let counted_index = self.counted.iter().position(|counted| counted.value == value);
                if let Some(fixed) = self.fixed_value(position, size) {
                    if value != fixed {
                        let fault = format!("should be {}", self.describe(fixed));
                        return Err(self.violation(position, value, &fault));
                    }
                } else if let Some(index) = counted_index {
                    counts[index] += 1;
                } else if !range.contains(value) {
                    return Err(self.violation(position, value, "is not allowed"));
                } else if self.is_symmetric && value != cells[column][row] {
                    return Err(self.violation(position, value, "breaks the symmetry"));
                } else if self.is_distinct && !seen.insert(value) {
                    return Err(self.violation(position, value, "is there twice"));
                }
            }
        }
        Ok(counts)
    }

    fn violation(&self, position: Position, value: i128, fault: &str) -> GridViolation {
        let message = format!("{} in column {} {fault}", self.describe(value), position.column + 1);
        GridViolation { row: position.row, message }
    }

    /// Shows a cell's value in a message: as its character, if the grid has an alphabet.
    pub(crate) fn describe(&self, value: i128) -> String {
        match self.alphabet.get(value as usize) {
            Some(character) => format!("`{}`", visible(character.to_string())),
            None => value.to_string(),
        }
    }
}
