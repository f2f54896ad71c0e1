//! Generates and checks the cells of a `grid`.

use std::collections::HashSet;

use harness_base::text::visible;

use super::expression::Interval;
use super::random::{Bias, Random};
use super::syntax::GridItem;

pub type Cells = Vec<Vec<i128>>;

impl GridItem {
    /// The value that `border` or `diagonal` gives a cell, in a grid of this height and width.
    fn fixed(
        &self,
        (row, column): (usize, usize),
        (rows, columns): (usize, usize),
    ) -> Option<i128> {
        let is_on_border = row == 0 || column == 0 || row + 1 == rows || column + 1 == columns;
        self.diagonal.filter(|_| row == column).or(self.border.filter(|_| is_on_border))
    }

    pub fn is_counted(&self, value: i128) -> bool {
        self.counted.iter().any(|(counted, _)| *counted == value)
    }

    /// `counts` says how often each counted value occurs. Returns `None` if the cells do not fit.
    pub fn generate(
        &self,
        random: &mut Random,
        size @ (rows, columns): (usize, usize),
        (range, bias): (Interval, Bias),
        counts: &[usize],
    ) -> Option<Cells> {
        let mut free: Vec<(usize, usize)> = (0..rows)
            .flat_map(|row| (0..columns).map(move |column| (row, column)))
            .filter(|&cell| self.fixed(cell, size).is_none())
            .collect();
        let counted = self.counted.iter().zip(counts);
        let mut values: Vec<i128> =
            counted.flat_map(|((value, _), &count)| std::iter::repeat_n(*value, count)).collect();
        let others = free.len().checked_sub(values.len())?;
        (!self.is_symmetric || rows == columns).then_some(())?;
        if self.is_distinct {
            (others as i128 <= range.1 - range.0 + 1).then_some(())?;
            values = random.distinct(others, range, bias);
        }
        while values.len() < free.len() {
            let drawn = random.draw(range, bias);
            values.push(
                (drawn..=range.1).chain(range.0..drawn).find(|&value| !self.is_counted(value))?,
            );
        }
        if !self.counted.is_empty() {
            random.shuffle(&mut free);
        }
        let mut cells = vec![vec![0; columns]; rows];
        free.into_iter().zip(values).for_each(|((row, column), value)| cells[row][column] = value);
        self.impose_options(&mut cells);
        Some(cells)
    }

    /// Sets the border and the diagonal, and mirrors the upper half of a symmetric grid.
    pub fn impose_options(&self, cells: &mut Cells) {
        let size = size_of(cells);
        for (row, column) in
            (0..size.0).flat_map(|row| (0..size.1).map(move |column| (row, column)))
        {
            if let Some(value) = self.fixed((row, column), size) {
                cells[row][column] = value;
            } else if self.is_symmetric && column < row && row < size.1 {
                cells[row][column] = cells[column][row];
            }
        }
    }

    /// Returns how often each counted value occurs, or else the first row that breaks a rule, and
    /// that rule.
    pub fn check(&self, cells: &Cells, range: Interval) -> Result<Vec<usize>, (usize, String)> {
        let (size, mut counts, mut seen) =
            (size_of(cells), vec![0; self.counted.len()], HashSet::new());
        if self.is_symmetric && size.0 != size.1 {
            return Err((0, "the grid is not square".to_owned()));
        }
        for (row, values) in cells.iter().enumerate() {
            for (column, &value) in values.iter().enumerate() {
                let counted = self.counted.iter().position(|(counted, _)| *counted == value);
                let why = match (self.fixed((row, column), size), counted) {
                    (Some(fixed), _) if fixed == value => continue,
                    (Some(fixed), _) => format!("should be {}", self.describe(fixed)),
                    (None, Some(index)) => {
                        counts[index] += 1;
                        continue;
                    }
                    _ if value < range.0 || value > range.1 => "is not allowed".to_owned(),
                    _ if self.is_symmetric && value != cells[column][row] => {
                        "breaks the symmetry".to_owned()
                    }
                    _ if self.is_distinct && !seen.insert(value) => "is there twice".to_owned(),
                    _ => continue,
                };
                return Err((
                    row,
                    format!("{} in column {} {why}", self.describe(value), column + 1),
                ));
            }
        }
        Ok(counts)
    }

    /// A cell's value, for a message.
    pub fn describe(&self, value: i128) -> String {
        match self.alphabet.get(value as usize) {
            Some(character) => format!("`{}`", visible(character.to_string())),
            None => value.to_string(),
        }
    }
}

fn size_of(cells: &Cells) -> (usize, usize) {
    (cells.len(), cells.first().map_or(0, Vec::len))
}
