//! Reads the items of one line of the spec, with the spaces and line breaks around them.
//!
//! A line's break is left unread, and the first item of the next line skips it. A line whose items
//! are all empty therefore needs no line in the text.

use super::{ValidationResult, Validator};
use crate::input::Value;
use crate::notation::Notation;
use crate::syntax::{Item, ItemGroup, ItemKind};

/// Where on a line the next item stands.
#[derive(Clone, Copy, PartialEq)]
enum LinePosition {
    Start,
    AfterText,
}

impl Validator<'_, '_> {
    pub(super) fn line(&mut self, group: &ItemGroup) -> ValidationResult<Value> {
        let mut position = LinePosition::Start;
        let value = self.group(group, |validator, item| {
            validator.words_after_list = count_words_after(item, group);
            validator.item_on_line(item, &mut position)
        })?;
        if position == LinePosition::AfterText {
            self.expect_line_end()?;
        }
        Ok(value)
    }

    /// Reads an item with the separator before it, and updates `position`.
    fn item_on_line(
        &mut self,
        item: &Item,
        position: &mut LinePosition,
    ) -> ValidationResult<Value> {
        let before_separator = self.offset;
        let has_own_lines = item.kind.has_own_lines();
        if has_own_lines && *position == LinePosition::AfterText {
            self.expect_line_end()?;
        }
        self.skip_separator(item, *position);
        let before_item = self.offset;
        let value = self.item(item, self.notation)?;

        let is_empty = self.offset == before_item;
        if is_empty {
            self.offset = before_separator;
        }
        if has_own_lines {
            // Such an item ends the current line even when it is empty.
            *position = LinePosition::Start;
        } else if !is_empty {
            *position = LinePosition::AfterText;
        }
        Ok(value)
    }

    fn skip_separator(&mut self, item: &Item, position: LinePosition) {
        if self.notation.for_item(&item.kind) == Notation::Json {
            self.skip_while(|c| c.is_whitespace() || c == ',');
            self.skip_argument_name();
        } else if may_begin_with_a_space(item) {
            match position {
                LinePosition::Start => self.skip_while(|c| c == '\n'),
                LinePosition::AfterText => _ = self.eat(" "),
            }
        } else {
            match position {
                LinePosition::Start => self.skip_whitespace(),
                LinePosition::AfterText => self.skip_spaces(),
            }
        }
    }

    /// Skips the name that a JSON value may have before it, as in `grid = [[1]]`.
    fn skip_argument_name(&mut self) {
        let after_name = self.rest().trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
        if let Some(value) = after_name.trim_start().strip_prefix('=') {
            self.skip_to(value.trim_start());
        }
    }
}

fn may_begin_with_a_space(item: &Item) -> bool {
    matches!(&item.kind, ItemKind::Text(string) if string.alphabet.contains(&' '))
}

/// If `item` is a list, how many of the items right after it are sure to be one word each. In
/// `ints(int(0, 9), 0, 4), 0, "end"`, the list must leave the last two words of its line.
fn count_words_after(item: &Item, group: &ItemGroup) -> usize {
    let is_list = matches!(
        item.kind,
        ItemKind::Ints(_) | ItemKind::Permutation(_) | ItemKind::List(_) | ItemKind::Parents(_)
    );
    if !is_list {
        return 0;
    }
    let later_items = group.items.iter().skip_while(|other| other.id != item.id).skip(1);
    later_items.filter(|other| other.is_printed).take_while(|other| is_one_word(other)).count()
}

fn is_one_word(item: &Item) -> bool {
    matches!(
        item.kind,
        ItemKind::Int(_)
            | ItemKind::Computed(_)
            | ItemKind::Real(_)
            | ItemKind::Literal(_)
            | ItemKind::Choice(_)
    )
}
