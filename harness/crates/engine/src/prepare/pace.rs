//! How long to wait for a reference, and which inputs to spare it, by how it has done so far.
//!
//! A brute force is too slow on large inputs, and may hang on a small one. Neither may stop a search from
//! comparing other inputs. So each timeout shortens the wait for the next, and after a timeout on an input
//! that is larger than any answered one, ever fewer inputs of that bulk are tried. One answer reopens them.
//!
//! The numbers below are rules of thumb.

use std::time::Duration;

use crate::deadline::Deadline;

/// Only this many of an input's first bytes are searched for its largest number.
const SCANNED_BYTES: usize = 4096;
/// A reference that has answered nothing yet may be slow to start, so it gets at least this long.
const LEAST_FIRST_PATIENCE: Duration = Duration::from_secs(1);
/// After that it gets at least this long, and this many times as long as its quickest answer took.
const LEAST_PATIENCE: Duration = Duration::from_millis(30);
const PATIENCE_PER_QUICKEST: u32 = 3;
/// A first run is often slow, so this many ordinary runs are timed before any warm one.
const TIMED_ANSWERS: u32 = 3;
/// Between two tries, up to 2 to this power inputs that seem too large are passed over.
const LARGEST_SKIP_POWER: usize = 8;

/// The time that a search can spare for each of its references.
#[derive(Clone, Copy)]
pub struct TimeBudget {
    /// How much may be spent on runs that give no answer, before each gets only the least time.
    pub for_timeouts: Duration,
    /// When the command must end.
    pub deadline: Deadline,
}

/// How much work an input may be. Its length alone does not tell: `20` is short, and has 20! permutations.
#[derive(Clone, Copy)]
pub(super) struct Bulk {
    length: usize,
    largest_number: u64,
}

impl Bulk {
    pub fn of(text: &[u8]) -> Self {
        let mut largest_number = 0;
        let mut number: u64 = 0;
        for &byte in text.iter().take(SCANNED_BYTES) {
            if byte.is_ascii_digit() {
                number = number.saturating_mul(10).saturating_add(u64::from(byte - b'0'));
                largest_number = largest_number.max(number);
            } else {
                number = 0;
            }
        }
        Self { length: text.len(), largest_number }
    }

    fn is_within(self, other: Self) -> bool {
        self.length <= other.length && self.largest_number <= other.largest_number
    }
}

/// What has been learnt of one reference's speed.
#[derive(Default)]
pub(super) struct Pace {
    /// The largest inputs that it has answered. None of them is within another.
    answered: Vec<Bulk>,
    /// The inputs that it was too slow for, of those that are within no answered one.
    too_large: Vec<Bulk>,
    /// How many more inputs that seem too large are passed over before one is tried.
    skips_left: usize,
    /// The time of all the runs that gave no answer.
    lost: Duration,
    /// The shortest time of an ordinary run that gave an answer.
    quickest: Option<Duration>,
    /// How many such runs there have been.
    timed_answers: u32,
}

impl Pace {
    pub fn seems_too_large(&self, bulk: Bulk) -> bool {
        self.too_large.iter().any(|slow| slow.is_within(bulk))
    }

    /// Whether an answer is to be expected, and ordinary runs have shown how long one takes.
    pub fn suits_a_warm_run(&self, bulk: Bulk) -> bool {
        self.timed_answers >= TIMED_ANSWERS && !self.seems_too_large(bulk)
    }

    /// Whether the reference is to be run on an input. An input that is not counts as passed over.
    pub fn admits(&mut self, bulk: Bulk) -> bool {
        if self.skips_left == 0 || !self.seems_too_large(bulk) {
            return true;
        }
        self.skips_left -= 1;
        false
    }

    /// How long the next run may take: half of what is left of the budget.
    pub fn patience(&self, budget: TimeBudget) -> Duration {
        let mut patience = budget.for_timeouts.saturating_sub(self.lost) / 2;
        if let Some(time_left) = budget.deadline.time_left() {
            patience = patience.min(time_left);
        }
        let least = match self.quickest {
            Some(quickest) => LEAST_PATIENCE.max(quickest * PATIENCE_PER_QUICKEST),
            None => LEAST_FIRST_PATIENCE,
        };
        patience.max(least)
    }

    pub fn note_time_of_answer(&mut self, time: Duration) {
        self.timed_answers = self.timed_answers.saturating_add(1);
        self.quickest = Some(self.quickest.map_or(time, |quickest| quickest.min(time)));
    }

    pub fn note_lost_time(&mut self, time: Duration) {
        self.lost += time;
    }

    pub fn note_answered(&mut self, bulk: Bulk) {
        if self.has_answered_as_large(bulk) {
            return;
        }
        self.answered.retain(|earlier| !earlier.is_within(bulk));
        self.answered.push(bulk);
        self.too_large.retain(|slow| !slow.is_within(bulk));
    }

    pub fn note_too_slow(&mut self, bulk: Bulk) {
        if self.has_answered_as_large(bulk) {
            return;
        }
        self.skips_left = (1 << self.too_large.len().min(LARGEST_SKIP_POWER)) - 1;
        self.too_large.push(bulk);
    }

    fn has_answered_as_large(&self, bulk: Bulk) -> bool {
        self.answered.iter().any(|&answered| bulk.is_within(answered))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many of a thousand inputs of this text are tried, if each of those is too slow.
    fn timeouts_on(pace: &mut Pace, text: &[u8]) -> usize {
        let mut timeouts = 0;
        for _ in 0..1000 {
            if pace.admits(Bulk::of(text)) {
                pace.note_too_slow(Bulk::of(text));
                timeouts += 1;
            }
        }
        timeouts
    }

    #[test]
    fn inputs_that_seem_too_large_are_tried_ever_more_seldom_until_one_is_answered() {
        let mut pace = Pace::default();
        assert_eq!(timeouts_on(&mut pace, b"20 3\n"), 11);
        assert!(!pace.admits(Bulk::of(b"30 3\n")));
        assert!(pace.admits(Bulk::of(b"1 2 3 4 5 6\n")));

        pace.note_answered(Bulk::of(b"40 10\n"));
        assert!(pace.admits(Bulk::of(b"50 30\n")));
        assert_eq!(timeouts_on(&mut pace, b"20 3\n"), 1000);
    }

    #[test]
    fn the_wait_shrinks_with_the_budget_but_always_allows_for_starting() {
        let budget =
            TimeBudget { for_timeouts: Duration::from_secs(4), deadline: Deadline::after(None) };
        let mut pace = Pace::default();
        assert_eq!(pace.patience(budget), Duration::from_secs(2));
        pace.note_lost_time(Duration::from_secs(5));
        assert_eq!(pace.patience(budget), LEAST_FIRST_PATIENCE);
        pace.note_time_of_answer(Duration::from_millis(100));
        assert_eq!(pace.patience(budget), Duration::from_millis(300));
    }
}
