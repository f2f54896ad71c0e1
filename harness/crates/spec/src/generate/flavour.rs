//! The ways of drawing values that a search uses besides the usual one.
//!
//! Users keep the seeds of [`Flavour::Usual`], so it must never change. The others may.

use super::Generator;
use crate::bias::Bias;
use crate::constants::Constants;
use crate::input_shape::InputShape;
use crate::interval::Interval;
use crate::special::SpecialValues;
use crate::syntax::TextItem;

/// In a `Varied` input, this many items in ten take the bias of the item before them, so that their
/// values are alike.
const TENTHS_WITH_THE_LATEST_BIAS: u64 = 6;
/// An input of at most this size may hold up to `MOST_SMALL_CASES` test cases, since one run
/// then tries them all. A larger one holds up to `MOST_LARGE_CASES`.
const LARGEST_SMALL_CASE: u64 = 8;
const MOST_SMALL_CASES: i128 = 20;
const MOST_LARGE_CASES: i128 = 2;
/// How far a value may lie from the constant that it is drawn around.
const REACHES_AROUND_A_CONSTANT: [i128; 4] = [0, 1, 1, 3];

/// How the values of an input are chosen. Its [`Size`](super::Size) decides only the counts.
#[derive(Clone, Copy)]
pub enum Flavour<'a> {
    /// As [`Spec::generate`](crate::Spec::generate) chooses them.
    Usual,
    /// Every value lies within this distance of zero, or of its bound that is nearest to zero.
    Small(u64),
    /// Every value is a bound or zero, or lies next to one.
    Edges,
    /// Values are of any magnitude, round, alike, or near these constants.
    Varied(&'a Constants),
    /// Each item follows a pattern. So do the counts, for which the size is only a cap.
    Shaped(&'a InputShape),
}

impl Generator<'_> {
    /// Chooses the bias for one item.
    pub(super) fn choose_bias(&mut self) -> Bias {
        let Flavour::Varied(constants) = self.flavour else { return Bias::choose(self.random) };
        if let Some(latest) = self.latest_bias
            && self.random.below(10) < TENTHS_WITH_THE_LATEST_BIAS
        {
            return latest;
        }
        let bias = match self.random.below(10) {
            0 | 1 => Bias::choose(self.random),
            2 if !constants.numbers.is_empty() => Bias::Special(SpecialValues::Around {
                centre: self.random.pick(&constants.numbers),
                reach: self.random.pick(&REACHES_AROUND_A_CONSTANT),
            }),
            _ => Bias::Special(SpecialValues::choose(self.random)),
        };
        self.latest_bias = Some(bias);
        bias
    }

    /// The number of test cases in a `Small` or `Varied` input.
    pub(super) fn draw_case_count_for_search(&mut self, range: Interval) -> i128 {
        let is_small = self.size.number() <= LARGEST_SMALL_CASE;
        let most = if is_small { MOST_SMALL_CASES } else { MOST_LARGE_CASES };
        self.random.within(Interval::new(range.low, range.nearest_to(most)))
    }

    /// In a `Varied` input, sometimes writes the constants' words over parts of a string.
    pub(super) fn sometimes_write_words(&mut self, string: &TextItem, letters: &mut [i128]) {
        let Flavour::Varied(constants) = self.flavour else { return };
        let words = constants.words_in(&string.alphabet);
        if words.is_empty() || self.random.one_in(2) {
            return;
        }
        // Either words fill the string, or most of its own letters stay between them.
        let longest_gap = self.random.pick(&[0, 1, letters.len()]);
        let mut place = self.random.index(longest_gap + 1);
        while place < letters.len() {
            let word = &words[self.random.index(words.len())];
            // A word that breaks off catches a program that loses its place after a partial match.
            let is_whole = !self.random.one_in(4);
            let length = if is_whole { word.len() } else { 1 + self.random.index(word.len()) };
            for (letter, &written) in letters[place..].iter_mut().zip(&word[..length]) {
                *letter = written;
            }
            place += length + self.random.index(longest_gap + 1);
        }
    }
}
