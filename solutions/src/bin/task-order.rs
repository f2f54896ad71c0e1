//! Task Order: arrange tasks so that each comes after those that it waits for.
//!
//! **Idea.** A task that waits for nothing can go next, and doing it may free others. Count what
//! each task still waits for, and let the order itself be the queue of free tasks. If the queue
//! runs dry early, the remaining tasks wait for each other in a cycle.
//!
//! **Complexity.** O(tasks + rules) time and memory.

use std::error::Error;
use std::io;

/// Tasks count from 1, and `(a, b)` puts `a` before `b`.
fn order(tasks: usize, rules: &[(usize, usize)]) -> Option<Vec<usize>> {
    let mut followers = vec![Vec::new(); tasks + 1];
    let mut waits_for = vec![0; tasks + 1];
    for &(before, after) in rules {
        followers[before].push(after);
        waits_for[after] += 1;
    }
    let mut order: Vec<usize> = (1..=tasks).filter(|&task| waits_for[task] == 0).collect();
    for done in 0..tasks {
        for &task in &followers[*order.get(done)?] {
            waits_for[task] -= 1;
            if waits_for[task] == 0 {
                order.push(task);
            }
        }
    }
    Some(order)
}

fn main() -> Result<(), Box<dyn Error>> {
    let input = io::read_to_string(io::stdin())?;
    let numbers: Vec<usize> = input.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
    let rules: Vec<(usize, usize)> =
        numbers[2..].chunks(2).map(|rule| (rule[0], rule[1])).collect();
    match order(numbers[0], &rules) {
        Some(order) => {
            println!("{}", order.iter().map(usize::to_string).collect::<Vec<_>>().join(" "))
        }
        None => println!("-1"),
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_trying_every_order_of_four_tasks() {
        let pairs: Vec<(usize, usize)> =
            (0..16).map(|i| (i / 4 + 1, i % 4 + 1)).filter(|(a, b)| a != b).collect();
        for chosen in 0..1 << pairs.len() {
            let rules: Vec<_> =
                (0..pairs.len()).filter(|i| (chosen >> i) & 1 == 1).map(|i| pairs[i]).collect();
            let obeys = |order: &[usize]| {
                let place = |task| order.iter().position(|&other| other == task);
                (1..=4).all(|task| place(task).is_some())
                    && rules.iter().all(|&(a, b)| place(a) < place(b))
            };
            let exists = (0..256)
                .any(|code: usize| obeys(&[0, 2, 4, 6].map(|shift| (code >> shift) % 4 + 1)));
            assert_eq!(
                order(4, &rules).map(|order| obeys(&order)),
                exists.then_some(true),
                "{rules:?}"
            );
        }
    }
}
