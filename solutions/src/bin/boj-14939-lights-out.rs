//! BOJ 14939, Lights Out: <https://www.acmicpc.net/problem/14939>
//!
//! Pressing a bulb toggles it and its four neighbours. Find the fewest presses that turn a
//! 10x10 board dark.
//!
//! **Idea.** Presses commute and a second press undoes the first, so a solution is a set of
//! cells. Trying all 2^100 sets is hopeless, but the first row decides the rest: once a row's
//! presses are fixed, only the cell directly below a lit bulb can still turn it off. So try each
//! first row, chase the lights down, and keep the attempts that leave the last row dark.
//!
//! With a row as a bit mask, the presses `p` toggle `p ^ p << 1 ^ p >> 1` in their own row and
//! `p` in the rows above and below, so each step of the chase is a few instructions.
//!
//! **Complexity.** O(2^columns x rows) time, about 10,000 steps here, and O(1) extra memory.

use std::io;

/// Bit `c` stands for column `c`.
type Row = u32;

/// The fewest presses that turn every bulb off, or `None` when no set of presses does.
fn fewest_presses(board: &[Row], columns: usize) -> Option<u32> {
    let full: Row = (1 << columns) - 1;
    (0..=full).filter_map(|first| chase(board, full, first)).min()
}

/// Presses `first` in the top row and whatever that forces below. Gives the number of presses
/// if the board ends dark.
fn chase(board: &[Row], full: Row, first: Row) -> Option<u32> {
    let (mut above, mut pressed, mut count) = (0, first, 0);
    for &row in board {
        count += pressed.count_ones();
        let still_lit = (row ^ above ^ pressed ^ (pressed << 1) ^ (pressed >> 1)) & full;
        (above, pressed) = (pressed, still_lit);
    }
    // What is left to press would lie below the board.
    (pressed == 0).then_some(count)
}

fn parse_row(text: &str) -> Row {
    text.bytes().rfold(0, |row, bulb| (row << 1) | Row::from(bulb == b'O'))
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let board: Vec<Row> = input.split_whitespace().map(parse_row).collect();
    match fewest_presses(&board, 10) {
        Some(presses) => println!("{presses}"),
        None => println!("-1"),
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn press(board: &mut [Row], size: usize, cell: usize) {
        let (row, column) = (cell / size, cell % size);
        for (r, bulbs) in board.iter_mut().enumerate() {
            for c in (0..size).filter(|&c| r.abs_diff(row) + c.abs_diff(column) <= 1) {
                *bulbs ^= 1 << c;
            }
        }
    }

    fn pack(board: &[Row], size: usize) -> usize {
        board.iter().rfold(0, |all, &row| (all << size) | row as usize)
    }

    fn unpack(bits: usize, size: usize) -> Vec<Row> {
        (0..size).map(|row| (bits >> (row * size)) as Row & ((1 << size) - 1)).collect()
    }

    /// Tries every set of presses on a dark board, and so knows the answer for every board.
    fn brute_force(size: usize) -> Vec<Option<u8>> {
        let effect_of = |cell| {
            let mut board = vec![0; size];
            press(&mut board, size, cell);
            pack(&board, size)
        };
        let effects: Vec<usize> = (0..size * size).map(effect_of).collect();
        let mut best = vec![None; 1 << effects.len()];
        best[0] = Some(0);
        let mut board = 0;
        // In Gray code order, each set differs from the last by one press.
        for step in 1..best.len() {
            board ^= effects[step.trailing_zeros() as usize];
            let presses = (step ^ (step >> 1)).count_ones() as u8;
            best[board] = Some(presses.min(best[board].unwrap_or(presses)));
        }
        best
    }

    #[test]
    fn agrees_with_brute_force_up_to_5x5() {
        for (size, stride) in [(1, 1), (2, 1), (3, 1), (4, 1), (5, 1009)] {
            for (bits, best) in brute_force(size).into_iter().enumerate().step_by(stride) {
                let board = unpack(bits, size);
                assert_eq!(fewest_presses(&board, size), best.map(u32::from), "{board:?}");
            }
        }
    }

    #[test]
    fn a_lone_corner_cannot_be_turned_off_on_4x4_5x5_or_9x9() {
        for size in [4, 5, 9] {
            let mut board = vec![0; size];
            board[0] = 1;
            assert_eq!(fewest_presses(&board, size), None, "{size}");
        }
    }

    #[test]
    fn picks_the_smallest_of_several_solutions() {
        // Found by Gaussian elimination over GF(2), trying the whole null space.
        for (size, presses) in [(4, 4), (5, 15), (9, 25), (10, 44)] {
            let lit = vec![(1 << size) - 1; size];
            assert_eq!(fewest_presses(&lit, size), Some(presses), "{size}");
        }
    }

    #[test]
    fn distinct_presses_on_10x10_are_the_only_way_back() {
        let mut board = vec![0; 10];
        for count in 1..=100 {
            press(&mut board, 10, count * 37 % 100);
            assert_eq!(fewest_presses(&board, 10), Some(count as u32));
        }
    }

    #[test]
    fn reads_the_first_column_as_the_lowest_bit() {
        assert_eq!(parse_row("OO#O######"), 0b1011);
    }
}
