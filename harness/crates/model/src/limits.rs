//! What a program may use on one case.

use std::time::Duration;

use harness_base::units::Bytes;

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub struct Limits {
    /// The limit on CPU time.
    pub time: Duration,
    pub memory: Bytes,
    /// `None` leaves it to depend on the answer's size.
    pub output: Option<Bytes>,
}

impl Default for Limits {
    fn default() -> Self {
        Self { time: Duration::from_secs(1), memory: Bytes::from_mb(256), output: None }
    }
}

impl Limits {
    /// The limits under `--debug`, which are larger because sanitizers and checked containers cost
    /// more.
    pub fn relaxed(self) -> Self {
        Self {
            time: self.time * 10,
            memory: Bytes(self.memory.0 * 4 + Bytes::from_mb(512).0),
            ..self
        }
    }

    pub fn wall(&self) -> Duration {
        self.time * 2 + Duration::from_secs(1)
    }

    pub fn output_for(&self, answer: Bytes) -> Bytes {
        self.output.unwrap_or(Bytes::from_mb(64).max(Bytes(answer.0.saturating_mul(2))))
    }
}
