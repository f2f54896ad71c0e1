//! Guess the Number: find a hidden number from 1 to n, told only "higher" or "lower".
//!
//! **Idea.** Guess the middle of what is still possible. Each wrong guess leaves at most half,
//! so 30 guesses cover 2^30 - 1 numbers. Rust's stdout flushes at each newline, which an
//! interactive solution depends on; a `BufWriter` would need `flush`.
//!
//! **Complexity.** O(log n) guesses.

use std::cmp::Ordering;
use std::error::Error;
use std::io;

/// `ask` tells how the hidden number compares with a guess.
fn search(largest: u32, mut ask: impl FnMut(u32) -> Ordering) {
    let (mut low, mut high) = (1, largest);
    while low <= high {
        let guess = low + (high - low) / 2;
        match ask(guess) {
            Ordering::Less => high = guess - 1,
            Ordering::Greater => low = guess + 1,
            Ordering::Equal => return,
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut lines = io::stdin().lines().map_while(Result::ok);
    search(lines.next().ok_or("no input")?.trim().parse()?, |guess| {
        println!("{guess}");
        match lines.next().as_deref().map(str::trim) {
            Some("lower") => Ordering::Less,
            Some("higher") => Ordering::Greater,
            _ => Ordering::Equal,
        }
    });
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_every_number_in_the_fewest_guesses_that_can_be_promised() {
        for largest in 1..=300u32 {
            for hidden in 1..=largest {
                let mut guesses = Vec::new();
                search(largest, |guess| {
                    guesses.push(guess);
                    hidden.cmp(&guess)
                });
                assert_eq!(guesses.last(), Some(&hidden));
                assert!(guesses.len() as u32 <= largest.ilog2() + 1);
            }
        }
    }
}
