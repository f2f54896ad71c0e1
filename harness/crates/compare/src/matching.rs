//! Pairs up the items of two lists by bipartite matching. Sorting alone is not enough under a
//! tolerance, because closeness, unlike equality, is not transitive.
//!
//! The two lists are called left and right, and an item is known here only by its index.

use std::cell::Cell;
use std::cmp::Ordering;
use std::collections::VecDeque;
use std::io;

/// The most steps that the searches of one comparison may take, where a step looks at one pair of a
/// left and a right item. Past it, the comparison fails with an error that advises a checker. The
/// value is a rule of thumb.
const MAX_STEPS: u64 = 30_000_000;

/// One part of the key by which items are sorted before they are paired. Numbers sort by value,
/// and come before all text.
#[derive(PartialEq, PartialOrd)]
pub(crate) enum SortKey<T> {
    Number(f64),
    Text(T),
}

/// Counts the search steps of one comparison, so that it can give up. The steps can grow as the
/// square of the number of items.
#[derive(Default)]
pub(crate) struct StepBudget {
    steps: Cell<u64>,
}

impl StepBudget {
    fn is_spent(&self) -> bool {
        self.steps.get() > MAX_STEPS
    }

    /// Fails if the budget ran out. The result of [`find_unmatched`] then means nothing.
    pub(crate) fn fail_if_spent(&self) -> io::Result<()> {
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
pub(crate) fn find_unmatched(
    budget: &StepBudget,
    left_count: usize,
    right_count: usize,
    fits: impl Fn(usize, usize) -> bool,
    are_duplicates: impl Fn(usize, usize) -> bool,
) -> Option<usize> {
    let is_misfit = |index: usize| index >= right_count || !fits(index, index);
    #[allow(clippy::question_mark, reason = "a `?` would hide that this `None` is a success")]
    let Some(first_misfit) = (0..left_count).position(is_misfit) else {
        // Every left item fits the right item at its own index, so none is unmatched. This is the
        // usual case, and returning here saves the memory of a `Matching`'s three tables.
        return None;
    };

    // The result of `fits(i, i)` is stored, so that it is computed only once. For JSON arrays within
    // arrays, `fits` calls this function again for the inner ones. Two calls for the same pair at
    // every level would make the time exponential in the depth.
    let fits_in_place: Vec<bool> = (0..right_count)
        .map(|index| match index.cmp(&first_misfit) {
            Ordering::Less => true,
            Ordering::Equal => false,
            Ordering::Greater => index < left_count && fits(index, index),
        })
        .collect();
    let remembered_fits =
        |left: usize, right| if left == right { fits_in_place[left] } else { fits(left, right) };

    let mut matching = Matching::in_place(left_count, &fits_in_place);
    for left in 0..left_count {
        if matching.right_of[left].is_some() {
            continue;
        }
        match matching.find_free_right(left, budget, remembered_fits, &are_duplicates) {
            Some(right) => matching.augment(right),
            None => return Some(left),
        }
    }
    None
}

/// The pairs that have been made so far.
struct Matching {
    /// The partner of each right item.
    left_of: Vec<Option<usize>>,
    /// The partner of each left item.
    right_of: Vec<Option<usize>>,
    /// For each right item, the last search that reached it, and from where.
    visits: Vec<Visit>,
}

#[derive(Clone, Copy)]
struct Visit {
    /// The left item for which the search was made.
    search_start: usize,
    /// The left item from which that search came to the right item.
    from_left: usize,
}

impl Visit {
    const NEVER: Self = Self { search_start: usize::MAX, from_left: 0 };
}

impl Matching {
    /// Pairs the two items at each index where they fit. `fits_in_place` has an entry for each
    /// right item.
    fn in_place(left_count: usize, fits_in_place: &[bool]) -> Self {
        let right_count = fits_in_place.len();
        let mut left_of = vec![None; right_count];
        let mut right_of = vec![None; left_count];
        for (index, &fits) in fits_in_place.iter().enumerate() {
            if fits {
                left_of[index] = Some(index);
                right_of[index] = Some(index);
            }
        }
        Self { left_of, right_of, visits: vec![Visit::NEVER; right_count] }
    }

    /// Searches breadth first from a left item with no partner for a right item with none. From a
    /// right item that is taken, the search goes on with its partner, which might move elsewhere.
    /// Returns `None` if there is no such path, or if the budget runs out.
    fn find_free_right(
        &mut self,
        start: usize,
        budget: &StepBudget,
        fits: impl Fn(usize, usize) -> bool,
        are_duplicates: impl Fn(usize, usize) -> bool,
    ) -> Option<usize> {
        let mut queue = VecDeque::from([start]);
        let mut previous = None;
        while let Some(left) = queue.pop_front() {
            let repeats_previous = previous.is_some_and(|previous| are_duplicates(previous, left));
            previous = Some(left);
            if repeats_previous {
                continue;
            }
            for right in nearest_first(left, self.left_of.len()) {
                budget.steps.update(|steps| steps + 1);
                if budget.is_spent() {
                    return None;
                }
                if self.visits[right].search_start == start || !fits(left, right) {
                    continue;
                }
                self.visits[right] = Visit { search_start: start, from_left: left };
                match self.left_of[right] {
                    Some(partner) => queue.push_back(partner),
                    None => return Some(right),
                }
            }
        }
        None
    }

    /// Follows the last search's path back from the free right item that it found. Each left item
    /// on the path takes the right item that it reached, and gives up its former partner.
    fn augment(&mut self, free_right: usize) {
        let mut unpaired = Some(free_right);
        while let Some(right) = unpaired {
            let left = self.visits[right].from_left;
            unpaired = self.right_of[left];
            self.left_of[right] = Some(left);
            self.right_of[left] = Some(right);
        }
    }
}

/// Yields the indices below `count`, starting with those nearest to `centre`. For a centre of 5
/// they are 5, 4, 6, 3, 7 and so on.
fn nearest_first(centre: usize, count: usize) -> impl Iterator<Item = usize> {
    (0..=count.max(centre))
        .flat_map(move |distance| {
            let above = Some(centre + distance);
            let below = centre.checked_sub(distance + 1);
            [above, below]
        })
        .flatten()
        .filter(move |&index| index < count)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each side has two groups, and any two items of the same group fit. The first group has one
    /// more item on the left than on the right, so no full pairing exists.
    fn search_uneven_groups(size: usize, budget: &StepBudget) -> Option<usize> {
        let fits = |left, right| (left <= size) == (right < size);
        find_unmatched(budget, 2 * size, 2 * size, fits, |_, _| false)
    }

    #[test]
    fn a_search_that_would_take_too_long_says_so() {
        let budget = StepBudget::default();
        assert_eq!(search_uneven_groups(100, &budget), Some(100));
        assert!(budget.fail_if_spent().is_ok());

        let budget = StepBudget::default();
        search_uneven_groups(100_000, &budget);
        assert!(budget.fail_if_spent().is_err());
    }
}
