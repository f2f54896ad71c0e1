//! Decides which shapes to try in search of the slowest input: each that has a name, and then mutations of
//! the slowest so far, until none of those is slower.
//!
//! The numbers below are rules of thumb.

use std::collections::HashSet;

use harness_spec::InputShape;

use super::shaped::Shapes;
use super::trial::RunTime;

/// This many mutations are tried before the climb moves on to the slowest of them.
const MUTATIONS_PER_STEP: usize = 4;
/// A run is slower than another only if it takes this many times as long, and this share of the time limit
/// on top. Less than that is noise.
const SLOWER_FACTOR: f64 = 1.25;
const SLOWER_SHARE: f64 = 0.005;

/// The slowest run so far.
pub struct Summit {
    pub shape: InputShape,
    pub time: RunTime,
    pub input_bytes: usize,
}

#[derive(Default)]
pub struct Climb {
    tried: HashSet<InputShape>,
    pub summit: Option<Summit>,
}

impl Climb {
    /// The shapes to try next. There are none when the climb is over.
    pub fn next_step(&mut self, shapes: &Shapes<'_>) -> Vec<InputShape> {
        let mut next = Vec::new();
        if self.tried.is_empty() {
            next.clone_from(&shapes.presets);
        } else if let Some(summit) = &self.summit {
            next = shapes.mutations_of(&summit.shape, 0);
            next.retain(|shape| !self.tried.contains(shape));
            next.truncate(MUTATIONS_PER_STEP);
        }
        self.tried.extend(next.iter().cloned());
        next
    }

    /// Takes this run as the summit, if it is clearly slower than the one before.
    pub fn offer(&mut self, new: Summit) {
        let is_slower = |summit: &Summit| {
            new.time.share_of_limit > summit.time.share_of_limit * SLOWER_FACTOR + SLOWER_SHARE
        };
        if self.summit.as_ref().is_none_or(is_slower) {
            self.summit = Some(new);
        }
    }
}
