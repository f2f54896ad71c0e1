//! Pairs up two lists when closeness, unlike equality, is not transitive.

use std::cell::Cell;
use std::collections::VecDeque;
use std::io;

const MOST_STEPS: u64 = 30_000_000;

/// The work that one comparison has put into searching, which can grow as the square of its size.
#[derive(Default)]
pub struct Effort(Cell<u64>);

impl Effort {
    fn is_spent(&self) -> bool {
        self.0.get() > MOST_STEPS
    }

    /// Fails if a search was given up, so that what it said means nothing.
    pub fn check(&self) -> io::Result<()> {
        if self.is_spent() {
            return Err(io::Error::other(format!(
                "pairing close numbers in any order takes more than the limit of {MOST_STEPS} steps; use a checker"
            )));
        }
        Ok(())
    }
}

/// An item on the left that cannot be given a partner of its own, if there is one.
///
/// Both sides should be sorted alike. Partners then lie at or near the same index, which is
/// where the search for an augmenting path looks first. `are_twins` tells equal items on the
/// left, of which only one need be searched from.
pub fn unmatched(
    effort: &Effort,
    lefts: usize,
    rights: usize,
    fits: impl Fn(usize, usize) -> bool,
    are_twins: impl Fn(usize, usize) -> bool,
) -> Option<usize> {
    let mut left_of: Vec<Option<usize>> =
        (0..rights).map(|index| (index < lefts && fits(index, index)).then_some(index)).collect();
    let mut right_of = left_of.clone();
    right_of.resize(lefts, None);
    // For each right item: the search that last reached it, and from which left item.
    let mut reached = vec![(usize::MAX, 0); rights];

    for start in 0..lefts {
        if right_of[start].is_some() {
            continue;
        }
        let mut queue = VecDeque::from([start]);
        let mut last = None;
        let mut free = 'search: loop {
            let Some(left) = queue.pop_front() else { return Some(start) };
            if last.replace(left).is_some_and(|last| are_twins(last, left)) {
                continue;
            }
            for right in nearest_first(left, rights) {
                effort.0.update(|steps| steps + 1);
                if effort.is_spent() {
                    return Some(start);
                }
                if reached[right].0 != start && fits(left, right) {
                    reached[right] = (start, left);
                    match left_of[right] {
                        Some(owner) => queue.push_back(owner),
                        None => break 'search Some(right),
                    }
                }
            }
        };
        while let Some(right) = free {
            let left = reached[right].1;
            left_of[right] = Some(left);
            free = right_of[left].replace(right);
        }
    }
    None
}

fn nearest_first(centre: usize, count: usize) -> impl Iterator<Item = usize> {
    (0..=count.max(centre))
        .flat_map(move |distance| [Some(centre + distance), centre.checked_sub(distance + 1)])
        .flatten()
        .filter(move |&index| index < count)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_that_would_take_too_long_says_so() {
        // Two groups in which everything fits, and the left's first group is larger by one.
        let search = |size: usize| {
            let effort = Effort::default();
            let fits = |left, right| (left <= size) == (right < size);
            (unmatched(&effort, 2 * size, 2 * size, fits, |_, _| false), effort.check().is_ok())
        };
        assert_eq!(search(100), (Some(100), true));
        assert!(!search(100_000).1);
    }
}
