//! Enforces `distinct` on a loop, by remembering what its rounds have held.
//!
//! A *round* is one pass through a `repeat`, or one element of a `list` or an `array`.

use std::collections::HashSet;

use crate::bindings::Bindings;
use crate::input::Value;
use crate::syntax::{DistinctKey, Rounds};

/// What the rounds of one loop have held so far.
#[derive(Default)]
pub(crate) struct SeenRounds {
    seen: HashSet<KeyValue>,
}

/// What one round held for one `distinct`.
#[derive(PartialEq, Eq, Hash)]
struct KeyValue {
    /// Which of the loop's `distinct`s this is for.
    key_index: usize,
    value: Value,
}

impl SeenRounds {
    /// Records a round that has just ended. If it repeats an earlier round under any `distinct`,
    /// records nothing and returns false.
    pub(crate) fn insert(
        &mut self,
        rounds: &Rounds,
        bindings: &Bindings<'_>,
        round: &Value,
    ) -> bool {
        let mut keys = Vec::with_capacity(rounds.distinct_keys.len());
        for (key_index, key) in rounds.distinct_keys.iter().enumerate() {
            keys.push(KeyValue { key_index, value: value_of(key, bindings, round) });
        }
        if keys.iter().any(|key| self.seen.contains(key)) {
            return false;
        }
        self.seen.extend(keys);
        true
    }
}

/// The part of a round that one `distinct` compares.
fn value_of(key: &DistinctKey, bindings: &Bindings<'_>, round: &Value) -> Value {
    match key {
        DistinctKey::WholeRound => round.clone(),
        DistinctKey::Values(expressions) => {
            let numbers = expressions.iter().filter_map(|expression| bindings.value(expression));
            Value::Numbers(numbers.collect())
        }
    }
}
