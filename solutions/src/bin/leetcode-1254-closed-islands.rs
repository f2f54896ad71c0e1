//! LeetCode 1254, Number of Closed Islands:
//! <https://leetcode.com/problems/number-of-closed-islands/>
//!
//! In a grid where 0 is land and 1 is water, count the 4-connected islands that do not touch
//! the border.
//!
//! **Idea.** Scan the grid, and at each piece of land flood its whole island, noting whether any
//! of it lay on the border. The flood must go on after it meets the border: stopping early would
//! leave the rest of an open island to be counted later as a closed one. An explicit stack keeps
//! a 100x100 spiral from recursing 5,000 calls deep.
//!
//! **Complexity.** O(rows x columns) time and memory, as each cell is flooded at most once.
//!
//! The `impl Solution` block can be pasted into LeetCode as it is.

use std::io;

struct Solution;

impl Solution {
    const LAND: i32 = 0;
    const WATER: i32 = 1;

    pub fn closed_island(mut grid: Vec<Vec<i32>>) -> i32 {
        let mut closed = 0;
        for row in 0..grid.len() {
            for column in 0..grid[row].len() {
                if grid[row][column] == Self::LAND && Self::flood(&mut grid, row, column) {
                    closed += 1;
                }
            }
        }
        closed
    }

    /// Turns the island at this cell into water, and tells whether it was closed.
    fn flood(grid: &mut [Vec<i32>], row: usize, column: usize) -> bool {
        let mut closed = true;
        let mut pending = vec![(row, column)];
        grid[row][column] = Self::WATER;
        while let Some((r, c)) = pending.pop() {
            // A step up or left of the grid wraps to an index that `get_mut` refuses.
            let (up, left) = (r.wrapping_sub(1), c.wrapping_sub(1));
            for (r, c) in [(up, c), (r + 1, c), (r, left), (r, c + 1)] {
                match grid.get_mut(r).and_then(|cells| cells.get_mut(c)) {
                    None => closed = false,
                    Some(cell) if *cell == Self::LAND => {
                        *cell = Self::WATER;
                        pending.push((r, c));
                    }
                    Some(_) => {}
                }
            }
        }
        closed
    }
}

/// Reads `[[0,1],[1,0]]`, with or without `grid = ` and spaces.
fn parse_grid(text: &str) -> Vec<Vec<i32>> {
    let cells = |row: &str| -> Vec<i32> {
        let digits = row.bytes().filter(u8::is_ascii_digit);
        digits.map(|digit| i32::from(digit - b'0')).collect()
    };
    let rows = text.split(']').map(cells);
    rows.filter(|row| !row.is_empty()).collect()
}

fn main() -> io::Result<()> {
    let grid = parse_grid(&io::read_to_string(io::stdin())?);
    println!("{}", Solution::closed_island(grid));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Spreads the smallest label between neighbouring land until nothing changes. Border land
    /// starts at 0, so each closed island is left with one cell that kept its own label.
    fn brute_force(grid: &[Vec<i32>]) -> i32 {
        let (rows, columns) = (grid.len(), grid[0].len());
        let land: Vec<(usize, usize)> = (0..rows * columns)
            .map(|cell| (cell / columns, cell % columns))
            .filter(|&(r, c)| grid[r][c] == 0)
            .collect();
        let inner = |(r, c)| r > 0 && c > 0 && r + 1 < rows && c + 1 < columns;
        let mut labels: Vec<usize> =
            (0..land.len()).map(|i| if inner(land[i]) { i + 1 } else { 0 }).collect();
        loop {
            let before = labels.clone();
            for (i, a) in land.iter().enumerate() {
                for (j, b) in land.iter().enumerate() {
                    if a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1 {
                        labels[i] = labels[i].min(labels[j]);
                    }
                }
            }
            if labels == before {
                return (0..land.len()).filter(|&i| labels[i] == i + 1).count() as i32;
            }
        }
    }

    fn grid_of(bits: u64, rows: usize, columns: usize) -> Vec<Vec<i32>> {
        let cell = |r, c| ((bits >> (r * columns + c)) & 1) as i32;
        (0..rows).map(|r| (0..columns).map(|c| cell(r, c)).collect()).collect()
    }

    fn check(grid: Vec<Vec<i32>>) {
        let expected = brute_force(&grid);
        assert_eq!(Solution::closed_island(grid.clone()), expected, "{grid:?}");
    }

    #[test]
    fn agrees_with_brute_force_on_every_small_grid() {
        for (rows, columns) in [(1, 1), (1, 5), (5, 1), (2, 4), (3, 5), (4, 4)] {
            for bits in 0..1 << (rows * columns) {
                check(grid_of(bits, rows, columns));
            }
        }
    }

    #[test]
    fn agrees_with_brute_force_on_scattered_8x8_grids() {
        let mut bits: u64 = 1254;
        for _ in 0..2000 {
            bits ^= bits << 13;
            bits ^= bits >> 7;
            bits ^= bits << 17;
            check(grid_of(bits, 8, 8));
        }
    }

    #[test]
    fn reads_each_spelling_of_a_grid() {
        for text in ["[[0,1],[1,0]]", "grid = [[0,1],[1,0]]\n", "grid=[ [0, 1] ,\n  [1, 0] ]"] {
            assert_eq!(parse_grid(text), [[0, 1], [1, 0]], "{text}");
        }
    }
}
