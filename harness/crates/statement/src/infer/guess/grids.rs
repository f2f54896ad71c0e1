//! Looks in a grid for symmetry, a fixed diagonal or border, and cells that occur exactly once.

use std::collections::BTreeSet;

use super::Boldness;
use crate::infer::fields::Fields;
use crate::infer::formula::FieldId;
use crate::infer::write::quoted;

pub fn guess(fields: &mut Fields, list: FieldId, boldness: Boldness) {
    let row = fields[list].children[0];
    let cell = fields.element(row);
    let rows: Vec<Vec<String>> = match cell {
        Some(cell) if fields[cell].is_integer() => fields
            .runs(cell, &fields[cell].numbers)
            .iter()
            .map(|run| run.iter().map(i128::to_string).collect())
            .collect(),
        Some(cell) if fields[cell].words.iter().all(|word| word.len() == 1) => {
            fields.runs(cell, &fields[cell].words).iter().map(|run| run.to_vec()).collect()
        }
        Some(_) => return,
        None => {
            fields[row].words.iter().map(|word| word.chars().map(String::from).collect()).collect()
        }
    };
    let grids = fields.runs(row, &rows);
    let is_even = fields[row]
        .facts
        .equals
        .as_ref()
        .is_some_and(|length| length.leaves().iter().all(|leaf| leaf.field().is_some()));
    let is_stated =
        cell.is_some_and(|cell| fields[cell].has_upper_bound() && fields[cell].is_integer());
    if !is_even
        || is_stated
        || rows.is_empty()
        || fields[row].facts.pattern.is_some()
        || !fields[list].facts.grid_options.is_empty()
        || rows.iter().flatten().any(|cell| cell == " ")
    {
        return;
    }
    let is_text = cell.is_none_or(|cell| !fields[cell].is_integer());
    let literal = |value: &String| if is_text { quoted(value) } else { value.clone() };
    let cells = || {
        grids.iter().flat_map(|&grid| {
            grid.iter().enumerate().flat_map(move |(y, row)| {
                row.iter().enumerate().map(move |(x, value)| (grid, y, x, value))
            })
        })
    };
    let largest = grids
        .iter()
        .map(|grid| grid.len().min(grid.first().map_or(0, Vec::len)))
        .max()
        .unwrap_or(0);
    let is_square = fields[row].facts.equals == fields[list].facts.equals && largest >= 3;
    let (corner, mut options) = (cells().next().map(|(.., value)| value), Vec::new());
    let has_diagonal = is_square && cells().all(|(_, y, x, value)| y != x || Some(value) == corner);
    if has_diagonal && cells().all(|(grid, y, x, value)| grid[x][y] == *value) {
        options.push("symmetric".to_owned());
    }
    options.extend(
        corner
            .filter(|&corner| {
                has_diagonal && (corner == "0" || !options.is_empty() || rows.len() >= 8)
            })
            .map(|corner| format!("diagonal = {}", literal(corner))),
    );
    let is_on_border = |grid: &[Vec<String>], y: usize, x: usize| {
        y == 0 || x == 0 || y + 1 == grid.len() || x + 1 == grid[y].len()
    };
    if largest >= 4
        && options.is_empty()
        && !boldness.doubts_patterns()
        && cells().all(|(grid, y, x, value)| !is_on_border(grid, y, x) || Some(value) == corner)
    {
        options.extend(corner.map(|corner| format!("border = {}", literal(corner))));
    }
    let values: BTreeSet<&String> = rows.iter().flatten().collect();
    let occurs_once = |value: &&&String| {
        grids.iter().all(|grid| grid.iter().flatten().filter(|cell| cell == *value).count() == 1)
    };
    let once: Vec<&&String> = values.iter().filter(occurs_once).collect();
    if values.len() <= 7
        && cells().count() >= 3 * values.len()
        && once.len() < values.len()
        && !options.iter().any(|option| option == "symmetric")
    {
        options.extend(once.iter().map(|value| format!("exactly({}, 1)", literal(value))));
    }
    if !options.is_empty() {
        fields[list].guesses.push("the options of the grid".to_owned());
        fields[list].facts.grid_options = options;
    }
}
