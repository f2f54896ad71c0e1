//! Pairs up the items of two lists by bipartite matching. Sorting alone is not enough under a
//! tolerance, because closeness, unlike equality, is not transitive.

use std::cell::Cell;
use std::collections::VecDeque;
use std::io;

const MAX_STEPS: u64 = 30_000_000;

/// One part of the key by which items are sorted before they are paired. Numbers sort by value,
/// and come before all text.
#[derive(PartialEq, PartialOrd)]
pub enum SortKey<T> {
    Number(f64),
    Text(T),
}

/// Counts the search steps of one comparison, so that it can give up. The steps can grow as the
/// square of the number of items.
#[derive(Default)]
pub struct StepBudget(Cell<u64>);

impl StepBudget {
    fn is_spent(&self) -> bool {
        self.0.get() > MAX_STEPS
    }

    /// Fails if the budget ran out. The result of [`unmatched`] then means nothing.
    pub fn check(&self) -> io::Result<()> {
        if self.is_spent() {
            return Err(io::Error::other(format!(
                "pairing close numbers in any order takes more than the limit of {MAX_STEPS} steps; use a checker"
            )));
        }
        Ok(())
    }
}

/// Returns an item on the left that cannot be given a partner of its own, if there is one. `fits`
/// says whether a left and a right item may be paired.
///
/// Both sides should be sorted alike. Partners then lie at or near the same index, which is where
/// the search for an augmenting path looks first. `are_duplicates` says whether two left items are
/// equal, so that the search can skip the second.
pub fn unmatched(
    budget: &StepBudget,
    lefts: usize,
    rights: usize,
    fits: impl Fn(usize, usize) -> bool,
    are_duplicates: impl Fn(usize, usize) -> bool,
) -> Option<usize> {
    // The search takes 48 bytes an item, and is seldom needed.
    let first_misfit = (0..lefts).find(|&index| index >= rights || !fits(index, index))?;
    let fits_in_place = |index| {
        index < first_misfit || (index > first_misfit && index < lefts && fits(index, index))
    };
    // Asking about these again would double the work at each level of nested lists.
    let in_place = Vec::from_iter((0..rights).map(fits_in_place));
    let fits = |left: usize, right| if left == right { in_place[left] } else { fits(left, right) };
    let mut left_of = Vec::from_iter((0..rights).map(|index| in_place[index].then_some(index)));
    let mut right_of = left_of.clone();
    right_of.resize(lefts, None);
    // For each right item, this records which search last reached it, and from which left item.
    let mut reached = vec![(usize::MAX, 0); rights];

    for start in 0..lefts {
        if right_of[start].is_some() {
            continue;
        }
        let mut queue = VecDeque::from([start]);
        let mut last = None;
        let mut free = 'search: loop {
            let Some(left) = queue.pop_front() else { return Some(start) };
            if last.replace(left).is_some_and(|last| are_duplicates(last, left)) {
                continue;
            }
            for right in nearest_first(left, rights) {
                budget.0.update(|steps| steps + 1);
                if budget.is_spent() {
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
        // The search has found a free right item. Each left item on the path to it now takes the
        // right item that it reached, and gives up its former partner.
        while let Some(right) = free {
            let left = reached[right].1;
            left_of[right] = Some(left);
            free = right_of[left].replace(right);
        }
    }
    None
}

/// Yields the indices below `count`, starting with those nearest to `centre`.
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
        // Each side has two groups, and any two items of the same group fit. The first group has
        // one more item on the left than on the right, so no full pairing exists.
        let search = |size: usize| {
            let budget = StepBudget::default();
            let fits = |left, right| (left <= size) == (right < size);
            (unmatched(&budget, 2 * size, 2 * size, fits, |_, _| false), budget.check().is_ok())
        };
        assert_eq!(search(100), (Some(100), true));
        assert!(!search(100_000).1);
    }
}
