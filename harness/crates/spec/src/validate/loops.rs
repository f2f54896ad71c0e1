//! Reads the rounds of a `repeat`, a `list` or an `array`.
//!
//! A *round* is one pass through a `repeat`, or one element of a `list` or an `array`.

use super::{ValidationResult, Validator};
use crate::distinct::SeenRounds;
use crate::input::Value;
use crate::notation::{Layout, Notation, first_line_is};
use crate::syntax::{Item, ListForm, ListItem, Repeat, Rounds};

/// What has been read of one loop.
struct LoopProgress<'r> {
    rounds: &'r Rounds,
    rounds_done: usize,
    seen: SeenRounds,
    /// The value of each round. It stays empty unless the validator keeps rounds.
    values: Vec<Value>,
}

impl Validator<'_, '_> {
    pub(super) fn repeat(&mut self, repeat: &Repeat) -> ValidationResult<Value> {
        self.spec_line = repeat.rounds.place.line;
        let sentinel = repeat.sentinel().map(|line| self.notation.spell_word(line));
        let sentinel = sentinel.as_deref();
        // Only an outermost `repeat` records where its rounds begin. It takes the list out of the
        // validator meanwhile, so that inner loops find none to add to.
        let mut offsets = self.round_offsets.take();
        let mut progress = self.begin_loop(&repeat.rounds);

        let has_more = |validator: &mut Self, done| validator.has_round(repeat, sentinel, done);
        self.read_counted(&repeat.rounds.count, "lines", has_more, |validator| {
            if validator.is_at_sentinel(sentinel) {
                return Err(validator.violation("the last line comes too early"));
            }
            if let Some(offsets) = &mut offsets {
                offsets.push(validator.offset);
            }
            validator.round(&mut progress, |validator| validator.repeat_body(repeat))
        })?;

        if let Some(offsets) = &mut offsets {
            offsets.push(self.offset);
        }
        self.round_offsets = offsets;
        if let Some(sentinel) = sentinel {
            self.expect_sentinel(sentinel)?;
        }
        Ok(Value::List(progress.values))
    }

    fn repeat_body(&mut self, repeat: &Repeat) -> ValidationResult<Value> {
        self.block(&repeat.body).map(Value::List)
    }

    /// Whether a `repeat` whose count is unknown has another round after the first `done`.
    fn has_round(&mut self, repeat: &Repeat, sentinel: Option<&str>, done: usize) -> bool {
        if repeat.until.is_some() {
            return !self.is_at_sentinel(sentinel) && !self.is_at_end_of_input();
        }
        self.can_read_round(&repeat.rounds, done, |validator| validator.repeat_body(repeat))
    }

    fn is_at_sentinel(&self, sentinel: Option<&str>) -> bool {
        sentinel.is_some_and(|line| first_line_is(self.rest(), line))
    }

    /// Reads the line that ends a `repeat … until "…"`.
    fn expect_sentinel(&mut self, sentinel: &str) -> ValidationResult<()> {
        self.skip_whitespace();
        if !first_line_is(self.rest(), sentinel) {
            return Err(self.expected(format!("the line `{sentinel}`")));
        }
        self.skip_while(|c| c != '\n');
        Ok(())
    }

    /// Reads a `list` or an `array`.
    pub(super) fn list_item(
        &mut self,
        item: &Item,
        list: &ListItem,
        layout: Layout,
        notation: Notation,
    ) -> ValidationResult<Value> {
        if let ListForm::Separator(separator) = &list.form {
            return self.as_one_word(notation, |validator| {
                validator.keeping_rounds(|validator| validator.separated_list(list, separator))
            });
        }
        // The aggregates of a list with a name, such as `sum(a)`, are worked out from its values.
        if item.slot.is_some() {
            return self
                .keeping_rounds(|validator| validator.laid_out_list(list, layout, notation));
        }
        self.laid_out_list(list, layout, notation)
    }

    /// Reads a list whose elements are set apart by spaces or line breaks, or form a JSON array.
    fn laid_out_list(
        &mut self,
        list: &ListItem,
        layout: Layout,
        notation: Notation,
    ) -> ValidationResult<Value> {
        let mut progress = self.begin_loop(&list.rounds);
        self.read_list(&list.rounds.count, layout, |validator| {
            validator
                .round(&mut progress, |validator| validator.adjacent_items(&list.element, notation))
        })?;
        Ok(Value::List(progress.values))
    }

    /// Reads a list whose elements have only `separator` between them, such as `1.20.0.255`.
    fn separated_list(&mut self, list: &ListItem, separator: &str) -> ValidationResult<Value> {
        let rounds = &list.rounds;
        let read_element = |validator: &mut Self| {
            if validator.bindings.rounds_done(rounds) > 0 {
                validator.expect(separator)?;
            }
            validator.adjacent_items(&list.element, Notation::Joined)
        };
        let mut progress = self.begin_loop(rounds);
        self.read_counted(
            &rounds.count,
            "elements",
            |validator, done| validator.can_read_round(rounds, done, read_element),
            |validator| validator.round(&mut progress, read_element),
        )?;
        Ok(Value::List(progress.values))
    }

    fn begin_loop<'r>(&mut self, rounds: &'r Rounds) -> LoopProgress<'r> {
        self.bindings.begin_loop(rounds);
        LoopProgress { rounds, rounds_done: 0, seen: SeenRounds::default(), values: Vec::new() }
    }

    /// Whether `read` could read the round after the first `done`. What it reads is undone.
    fn can_read_round(
        &mut self,
        rounds: &Rounds,
        done: usize,
        read: impl FnOnce(&mut Self) -> ValidationResult<Value>,
    ) -> bool {
        self.can_read(|validator| {
            validator.bindings.begin_round(rounds, done);
            read(validator)
        })
    }

    /// Reads a loop's next round by calling `read`, and checks any `distinct` of the loop.
    fn round(
        &mut self,
        progress: &mut LoopProgress<'_>,
        read: impl FnOnce(&mut Self) -> ValidationResult<Value>,
    ) -> ValidationResult<()> {
        let rounds = progress.rounds;
        self.take_step()?;
        self.bindings.begin_round(rounds, progress.rounds_done);
        // Under `distinct`, a round may be compared as a whole with the earlier ones, so the loops
        // within it must keep their values.
        let must_differ = !rounds.distinct_keys.is_empty();
        let value = if must_differ { self.keeping_rounds(read)? } else { read(self)? };
        if must_differ && !progress.seen.insert(rounds, &self.bindings, &value) {
            self.spec_line = rounds.place.line;
            return Err(self.violation("this repeats an earlier one, but they must be distinct"));
        }
        self.bindings.end_round(rounds);
        progress.rounds_done += 1;
        if self.keeps_rounds {
            progress.values.push(value);
        }
        Ok(())
    }

    /// Calls `read`, and has the loops that it reads keep the values of their rounds.
    fn keeping_rounds<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let kept_rounds = self.keeps_rounds;
        self.keeps_rounds = true;
        let result = read(self);
        self.keeps_rounds = kept_rounds;
        result
    }
}
