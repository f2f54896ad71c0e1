//! A moment by which some work is to end.

use std::time::{Duration, Instant};

/// The moment after which no more work begins, if there is one.
#[derive(Clone, Copy)]
pub struct Deadline(Option<Instant>);

impl Deadline {
    /// The deadline that is this long from now, if a time is given.
    pub fn after(time: Option<Duration>) -> Self {
        Self(time.map(|time| Instant::now() + time))
    }

    pub fn time_left(self) -> Option<Duration> {
        self.0.map(|moment| moment.saturating_duration_since(Instant::now()))
    }

    pub fn has_passed(self) -> bool {
        !self.leaves(Duration::ZERO)
    }

    /// Whether more than this much time is left.
    pub fn leaves(self, time: Duration) -> bool {
        self.time_left().is_none_or(|left| left > time)
    }

    /// This deadline, or `time` from now if that is sooner.
    pub fn within(self, time: Duration) -> Self {
        Self::after(Some(self.time_left().map_or(time, |left| left.min(time))))
    }

    pub fn postponed(self, time: Duration) -> Self {
        Self(self.0.map(|moment| moment + time))
    }

    /// The moment at which this share of the time that is left has passed.
    pub fn share(self, share: f64) -> Self {
        Self::after(self.time_left().map(|left| left.mul_f64(share)))
    }
}
