//! Reads blocks, lines and loops, and checks their conditions.

use super::{SpecValidator, ValidationResult};
use crate::bindings::SeenRounds;
use crate::expression::Interval;
use crate::input::{Notation, Value};
use crate::render;
use crate::syntax::{
    IntItem, ItemGroup, ItemKind, RepeatEnd, Rounds, SpecCondition, SpecItem, Statement,
};

/// The rounds of one loop that have been read.
pub(super) struct ReadRounds<'a> {
    rounds: &'a Rounds,
    done: usize,
    seen: SeenRounds,
    pub values: Vec<Value>,
}

impl SpecValidator<'_, '_> {
    pub(super) fn block(&mut self, statements: &[Statement]) -> ValidationResult<Vec<Value>> {
        let mut values: Vec<Value> = statements
            .iter()
            .map(|statement| self.statement(statement))
            .collect::<ValidationResult<_>>()?;
        for (statement, value) in statements.iter().zip(&mut values) {
            match statement {
                Statement::Line(group) if group.items.iter().any(|item| !item.is_printed) => {
                    self.end_group(group, value).and_then(|()| self.add_hidden_to_totals(group))?
                }
                Statement::Where(condition) => self.check(condition)?,
                _ => {}
            }
        }
        Ok(values)
    }

    fn statement(&mut self, statement: &Statement) -> ValidationResult<Value> {
        self.take_step()?;
        Ok(match statement {
            Statement::Line(group) => self.line(group)?,
            Statement::Blank => Value::Fixed(0),
            Statement::Where(condition) => self.check(condition).map(|()| Value::Fixed(0))?,
            Statement::Repeat { rounds, body, end } => self.repeat(rounds, body, end.as_ref())?,
            Statement::Either(branches) => {
                let (branch, values) =
                    self.first_that_fits(branches, |validator, branch| validator.block(branch))?;
                Value::Branch(branch, values)
            }
            Statement::If(condition, branches) => {
                // A condition on a `let` that is still unknown allows both branches.
                let (certainly, possibly) =
                    self.bindings.interval(&condition.holds).unwrap_or_default();
                let allowed = usize::from(possibly == 0)..=usize::from(certainly == 0);
                let first = *allowed.start();
                let (branch, values) = self
                    .first_that_fits(&branches[allowed], |validator, branch| {
                        validator.block(branch)
                    })?;
                Value::Branch(first + branch, values)
            }
        })
    }

    fn check(&mut self, condition: &SpecCondition) -> ValidationResult<()> {
        self.spec_line = condition.place.line;
        self.ensure(
            self.bindings.may_hold(&condition.holds),
            "the condition after `where` does not hold",
        )
    }

    /// The previous line's break is still unread, and the first item skips it. A line whose items
    /// are all empty therefore needs no line in the text.
    fn line(&mut self, group: &ItemGroup) -> ValidationResult<Value> {
        let mut line_has_text = false;
        let value = self.group(group, |validator, item| {
            let (start, has_own_lines) = (validator.offset, item.kind.has_own_lines());
            if has_own_lines && line_has_text {
                validator.end_line()?;
            }
            validator.begin_item(line_has_text, item);
            let begun_at = validator.offset;
            validator.words_to_leave = later_words(group, item);
            let value = validator.item(item, validator.notation)?;
            let is_empty = validator.offset == begun_at;
            validator.offset = if is_empty { start } else { validator.offset };
            // An item with lines of its own ends the current line even when it is empty.
            line_has_text = !has_own_lines && (line_has_text || !is_empty);
            Ok(value)
        })?;
        if line_has_text {
            self.end_line()?;
        }
        Ok(value)
    }

    /// Skips the separators before an item. A JSON value may also have a name before it, as in
    /// `grid = [[1]]`.
    fn begin_item(&mut self, line_has_text: bool, item: &SpecItem) {
        if self.notation == Notation::Json || item.kind.is_always_json() {
            self.skip(|c| c.is_whitespace() || c == ',');
            let after_name = self
                .rest()
                .trim_start_matches(|c: char| c.is_alphanumeric() || c == '_')
                .trim_start();
            self.offset = after_name
                .strip_prefix('=')
                .map_or(self.offset, |value| self.text.len() - value.trim_start().len());
        } else if matches!(&item.kind, ItemKind::Text { alphabet, .. } if alphabet.contains(&' ')) {
            _ = self.eat(if line_has_text { " " } else { "\n" });
            self.skip(|c| !line_has_text && c == '\n');
        } else {
            self.skip_spaces(!line_has_text);
        }
    }

    /// Calls `read` for each item of a group that is printed.
    pub(super) fn group(
        &mut self,
        group: &ItemGroup,
        mut read: impl FnMut(&mut Self, &SpecItem) -> ValidationResult<Value>,
    ) -> ValidationResult<Value> {
        let values = group
            .items
            .iter()
            .map(|item| if item.is_printed { read(self, item) } else { self.hidden(item) });
        let mut value = Value::List(values.collect::<ValidationResult<_>>()?);
        self.end_group(group, &mut value).map(|()| value)
    }

    /// Gives an item that is not printed its whole range.
    fn hidden(&mut self, item: &SpecItem) -> ValidationResult<Value> {
        self.spec_line = item.place.line;
        let (slot, range) = self.whole_range(item)?;
        self.bindings.variables[slot] = range;
        Ok(Value::Fixed(0))
    }

    fn whole_range(&self, item: &SpecItem) -> ValidationResult<(usize, Interval)> {
        match (&item.kind, item.slot) {
            (ItemKind::Int(int), Some(slot)) => Ok((slot, self.bounds(&int.bounds)?)),
            (ItemKind::Computed(expression), Some(slot)) => Ok((slot, self.interval(expression)?)),
            (ItemKind::Union(alternatives), _) => {
                alternatives.iter().try_fold((0, (i128::MAX, i128::MIN)), |(_, all), each| {
                    self.whole_range(each)
                        .map(|(slot, own)| (slot, (all.0.min(own.0), all.1.max(own.1))))
                })
            }
            _ => self.fail("only an integer can be hidden"),
        }
    }

    /// Fills in the items that are not printed, as far as they are known by now, and checks the
    /// group's condition. For a `let` this is done again at the end of its block.
    fn end_group(&mut self, group: &ItemGroup, value: &mut Value) -> ValidationResult<()> {
        for (item, value) in
            group.items.iter().zip(value.parts_mut()).filter(|(item, _)| !item.is_printed)
        {
            self.spec_line = item.place.line;
            *value = self.hidden_value(item)?;
        }
        group.condition.as_ref().map_or(Ok(()), |condition| self.check(condition))
    }

    /// Called once for a group, when no more will be learnt of its items that are not printed.
    pub(super) fn add_hidden_to_totals(&mut self, group: &ItemGroup) -> ValidationResult<()> {
        for item in group.items.iter().filter(|item| !item.is_printed) {
            if let (ItemKind::Int(int @ IntItem { total: Some(_), .. }), Some(slot)) =
                (&item.kind, item.slot)
            {
                let least = self.bindings.variables[slot].0;
                self.spec_line = item.place.line;
                self.bindings.totals[item.id] = self.bindings.totals[item.id].saturating_add(least);
                self.check_total(item, int, || format!("a count of {least}"))?;
            }
        }
        Ok(())
    }

    /// A `let` that is still unknown counts as its largest value, which allows the most.
    fn hidden_value(&mut self, item: &SpecItem) -> ValidationResult<Value> {
        let (slot, (first, last)) = self.whole_range(item)?;
        let (low, high) = self.bindings.variables[slot];
        match &item.kind {
            ItemKind::Union(alternatives) => {
                let (chosen, value) = self.first_that_fits(alternatives, Self::hidden_value)?;
                Ok(Value::Branch(chosen, vec![value]))
            }
            _ if low == high && (low < first || low > last) => {
                self.fail(format!("a count cannot be {low}"))
            }
            ItemKind::Int(int) => {
                if low == high {
                    self.check_step(int, low)?;
                }
                Ok(if self.bindings.is_count(item) {
                    Value::Count(high)
                } else {
                    Value::Number(high)
                })
            }
            _ => Ok(Value::Fixed(high)),
        }
    }

    fn repeat(
        &mut self,
        rounds: &Rounds,
        body: &[Statement],
        end: Option<&RepeatEnd>,
    ) -> ValidationResult<Value> {
        self.spec_line = rounds.place.line;
        // Only the outermost loop records its offsets.
        let mut offsets = self.round_offsets.take();
        let mut read = self.begin_loop(rounds);
        let sentinel = match end {
            Some(RepeatEnd::Sentinel(sentinel)) => Some(render::word(sentinel, self.notation)),
            _ => None,
        };
        let is_at_sentinel = |validator: &Self| {
            sentinel.as_ref().is_some_and(|line| render::first_line_is(validator.rest(), line))
        };
        self.read_counted(
            &rounds.count,
            "lines",
            |validator, done| match end {
                Some(_) => !is_at_sentinel(validator) && !validator.rest().trim_start().is_empty(),
                None => validator.can_read(|validator| {
                    validator.bindings.begin_round(rounds, done);
                    validator.block(body)
                }),
            },
            |validator| {
                validator.ensure(!is_at_sentinel(validator), "the last line comes too early")?;
                offsets.iter_mut().for_each(|offsets| offsets.push(validator.offset));
                validator.round(&mut read, |validator| validator.block(body).map(Value::List))
            },
        )?;
        offsets.iter_mut().for_each(|offsets| offsets.push(self.offset));
        self.round_offsets = offsets;
        if let Some(sentinel) = &sentinel {
            self.skip(char::is_whitespace);
            if !is_at_sentinel(self) {
                return self.expected(format!("the line `{sentinel}`"));
            }
            self.skip(|c| c != '\n');
        }
        Ok(Value::List(read.values))
    }

    pub(super) fn begin_loop<'r>(&mut self, rounds: &'r Rounds) -> ReadRounds<'r> {
        self.bindings.begin_loop(rounds);
        ReadRounds { rounds, done: 0, seen: SeenRounds::default(), values: Vec::new() }
    }

    pub(super) fn round(
        &mut self,
        so_far: &mut ReadRounds<'_>,
        read: impl FnOnce(&mut Self) -> ValidationResult<Value>,
    ) -> ValidationResult<()> {
        let (rounds, keeps_rounds) = (so_far.rounds, self.keeps_rounds);
        self.take_step()?;
        self.bindings.begin_round(rounds, so_far.done);
        // Rounds that must differ are compared whole, with the rounds of their own loops.
        self.keeps_rounds |= !rounds.keys.is_empty();
        let value = read(self);
        self.keeps_rounds = keeps_rounds;
        let value = value?;
        if !so_far.seen.insert(rounds, &self.bindings, &value) {
            self.spec_line = rounds.place.line;
            return self.fail("this repeats an earlier one, but they must be distinct");
        }
        self.bindings.end_round(rounds);
        so_far.done += 1;
        so_far.values.extend(keeps_rounds.then_some(value));
        Ok(())
    }
}

/// How many of the items after one are sure to be a single word of its line.
fn later_words(group: &ItemGroup, item: &SpecItem) -> usize {
    if !matches!(
        item.kind,
        ItemKind::Ints { .. }
            | ItemKind::Permutation { .. }
            | ItemKind::List { .. }
            | ItemKind::Parents { .. }
    ) {
        return 0;
    }
    let later = group.items.iter().skip_while(|other| other.id != item.id).skip(1);
    let is_a_word = |other: &&SpecItem| {
        matches!(
            other.kind,
            ItemKind::Int(_)
                | ItemKind::Computed(_)
                | ItemKind::Real { .. }
                | ItemKind::Literal(_)
                | ItemKind::Choice(_)
        )
    };
    later.filter(|other| other.is_printed).take_while(is_a_word).count()
}
