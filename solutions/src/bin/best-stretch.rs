//! Best Stretch: the largest sum of one or more neighbours in a row.
//!
//! **Idea.** The best stretch that ends at a number is that number alone, or else the best stretch
//! that ends just before it, made one longer.
//!
//! **Complexity.** O(n) time and memory.

use std::error::Error;
use std::io;

/// `None` for an empty row.
fn best_stretch(numbers: &[i64]) -> Option<i64> {
    let best_ending_here = numbers.iter().scan(0, |before: &mut i64, &number| {
        *before = number.max(*before + number);
        Some(*before)
    });
    best_ending_here.max()
}

fn main() -> Result<(), Box<dyn Error>> {
    let input = io::read_to_string(io::stdin())?;
    let numbers: Vec<i64> =
        input.split_whitespace().skip(1).map(str::parse).collect::<Result<_, _>>()?;
    println!("{}", best_stretch(&numbers).ok_or("the row is empty")?);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stretch_may_cross_a_loss_and_is_never_empty() {
        assert_eq!(best_stretch(&[-5, 4, -1, 3, -9, 2]), Some(6));
        assert_eq!(best_stretch(&[-3, -2, -7]), Some(-2));
    }
}
