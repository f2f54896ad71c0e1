//! Durations as the reports give them.

use std::time::Duration;

/// A duration in milliseconds, with the whole microseconds as its fraction.
pub fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}
