//! Looks in a grid for symmetry, a fixed diagonal or border, and cells that occur exactly once.
//!
//! The thresholds here are rules of thumb.

use std::collections::BTreeSet;

use crate::infer::fields::Fields;
use crate::infer::formula::FieldId;
use crate::infer::write::quoted;

/// A diagonal or symmetry counts only if some grid has this many rows and columns.
const SMALLEST_SIDE_FOR_DIAGONAL: usize = 3;
/// A border counts only if some grid has this many rows and columns.
const SMALLEST_SIDE_FOR_BORDER: usize = 4;
/// A diagonal that is not 0, in grids that are not symmetric, counts once it has held in this many
/// rows.
const FEWEST_ROWS_FOR_ANY_DIAGONAL: usize = 8;
/// A value that occurs once in each grid is a mark, like the start of a maze, only if the grids
/// have few different values, and several cells for each.
const MOST_VALUES_BESIDE_MARKS: usize = 7;
const FEWEST_CELLS_PER_VALUE: usize = 3;

/// The text of each cell in a row.
type Row = Vec<String>;

/// Guesses the options of `grid` for a list whose elements are lists or strings.
pub(super) fn guess_options(fields: &mut Fields, list: FieldId) {
    let row = fields.list_element(list);
    if !is_open_to_guesses(fields, list, row) {
        return;
    }
    let Some(rows) = rows_of_cells(fields, row) else { return };
    // A spec's `grid` cannot hold a space.
    if rows.iter().flatten().any(|cell| cell == " ") {
        return;
    }
    let seen = SeenGrids {
        grids: fields.runs(row, &rows),
        rows: &rows,
        are_square: fields[row].facts.exact == fields[list].facts.exact,
        has_integers: fields.element(row).is_some_and(|cell| fields[cell].is_integer()),
    };
    let options = seen.options();
    if !options.is_empty() {
        fields[list].facts.grid_options = options;
        fields[list].note_guess("the options of the grid");
    }
}

/// Whether the rows have one known length, and nothing else has settled what is in them.
fn is_open_to_guesses(fields: &Fields, list: FieldId, row: FieldId) -> bool {
    let row_facts = &fields[row].facts;
    let is_rectangular = row_facts.exact.as_ref().is_some_and(|length| !length.has_index());
    let has_bounded_integers = fields
        .element(row)
        .is_some_and(|cell| fields[cell].is_integer() && fields[cell].has_upper_bound());
    is_rectangular
        && !has_bounded_integers
        && row_facts.word_pattern.is_none()
        && fields[list].facts.grid_options.is_empty()
}

/// Every row that was seen. Returns `None` if the cells are words of several characters.
fn rows_of_cells(fields: &Fields, row: FieldId) -> Option<Vec<Row>> {
    let mut rows: Vec<Row> = Vec::new();
    match fields.element(row) {
        None => {
            for word in fields[row].words.iter() {
                rows.push(word.chars().map(String::from).collect());
            }
        }
        Some(cell) if fields[cell].is_integer() => {
            for numbers in fields.number_runs(cell) {
                rows.push(numbers.iter().map(i128::to_string).collect());
            }
        }
        Some(cell) if fields[cell].words.iter().all(|word| word.len() == 1) => {
            for letters in fields.runs(cell, &fields[cell].words) {
                rows.push(letters.to_vec());
            }
        }
        Some(_) => return None,
    }
    Some(rows)
}

/// All the grids that were seen in one place of the inputs.
struct SeenGrids<'r> {
    grids: Vec<&'r [Row]>,
    /// The rows of all the grids together.
    rows: &'r [Row],
    /// Whether the same formula gives the number of rows and of columns.
    are_square: bool,
    has_integers: bool,
}

struct Cell<'r> {
    grid: &'r [Row],
    y: usize,
    x: usize,
    value: &'r str,
}

impl Cell<'_> {
    fn is_on_diagonal(&self) -> bool {
        self.y == self.x
    }

    fn is_on_border(&self) -> bool {
        let is_in_outer_row = self.y == 0 || self.y + 1 == self.grid.len();
        let is_in_outer_column = self.x == 0 || self.x + 1 == self.grid[self.y].len();
        is_in_outer_row || is_in_outer_column
    }

    /// Whether the cell across the diagonal has the same value. The grid must be square.
    fn equals_its_mirror(&self) -> bool {
        self.grid[self.x][self.y] == self.value
    }
}

/// The cells of one grid, row by row.
fn cells_of(grid: &[Row]) -> impl Iterator<Item = Cell<'_>> {
    grid.iter().enumerate().flat_map(move |(y, row)| {
        row.iter().enumerate().map(move |(x, value)| Cell { grid, y, x, value })
    })
}

impl<'r> SeenGrids<'r> {
    /// The options that hold of all the grids, as a spec writes them.
    fn options(&self) -> Vec<String> {
        // A fixed diagonal or border must have the value of the first grid's top left corner.
        let Some(corner) = self.cells().next() else { return Vec::new() };
        let corner = corner.value;
        let side = self.side_of_largest_square();

        let has_fixed_diagonal = self.are_square
            && side >= SMALLEST_SIDE_FOR_DIAGONAL
            && self.cells().filter(Cell::is_on_diagonal).all(|cell| cell.value == corner);
        let diagonal = format!("diagonal = {}", self.literal(corner));
        if has_fixed_diagonal && self.cells().all(|cell| cell.equals_its_mirror()) {
            return vec!["symmetric".to_owned(), diagonal];
        }

        let mut options = Vec::new();
        if has_fixed_diagonal && (corner == "0" || self.rows.len() >= FEWEST_ROWS_FOR_ANY_DIAGONAL)
        {
            options.push(diagonal);
        } else if side >= SMALLEST_SIDE_FOR_BORDER
            && self.cells().filter(Cell::is_on_border).all(|cell| cell.value == corner)
        {
            options.push(format!("border = {}", self.literal(corner)));
        }
        for mark in self.marks() {
            options.push(format!("exactly({}, 1)", self.literal(mark)));
        }
        options
    }

    fn cells(&self) -> impl Iterator<Item = Cell<'r>> {
        self.grids.iter().flat_map(|grid| cells_of(grid))
    }

    /// The side of the largest square that fits in one of the grids.
    fn side_of_largest_square(&self) -> usize {
        let mut side = 0;
        for grid in &self.grids {
            let width = grid.first().map_or(0, Vec::len);
            side = side.max(width.min(grid.len()));
        }
        side
    }

    /// The values that occur exactly once in each grid, unless that is likely to be chance.
    fn marks(&self) -> Vec<&'r str> {
        let values: BTreeSet<&str> = self.rows.iter().flatten().map(String::as_str).collect();
        if values.len() > MOST_VALUES_BESIDE_MARKS
            || self.cells().count() < FEWEST_CELLS_PER_VALUE * values.len()
        {
            return Vec::new();
        }
        let marks: Vec<&str> =
            values.iter().copied().filter(|value| self.occurs_once_in_each(value)).collect();
        // Some value must be left to fill the other cells.
        if marks.len() < values.len() { marks } else { Vec::new() }
    }

    fn occurs_once_in_each(&self, value: &str) -> bool {
        self.grids.iter().all(|grid| cells_of(grid).filter(|cell| cell.value == value).count() == 1)
    }

    /// A cell's value as a spec writes it.
    fn literal(&self, value: &str) -> String {
        if self.has_integers { value.to_owned() } else { quoted(value) }
    }
}
