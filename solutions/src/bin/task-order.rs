//! Task Order: arrange tasks so that each comes after those that it waits for.
//!
//! **Idea.** Each rule is an edge, and the answer is a topological order. That comes from the shared
//! library, so `harness bundle task-order` makes the file to submit.
//!
//! **Complexity.** O(tasks + rules) time and memory.

use std::error::Error;
use std::io;

use library::graph::topological_order;
use library::print_list;

fn main() -> Result<(), Box<dyn Error>> {
    let input = io::read_to_string(io::stdin())?;
    let numbers: Vec<usize> = input.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
    let rules: Vec<(usize, usize)> =
        numbers[2..].chunks(2).map(|rule| (rule[0], rule[1])).collect();
    match topological_order(numbers[0], &rules) {
        Some(order) => print_list!(order),
        None => println!("-1"),
    }
    Ok(())
}
