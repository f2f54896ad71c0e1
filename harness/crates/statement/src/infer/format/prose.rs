//! Reads a format from sentences such as "the second line contains n integers a_1, ..., a_n".
//!
//! A count and a noun, such as "two integers", add values with no names yet. Each new name goes to
//! the first such value of its line, or else adds one. "n lines" begins *rows*, which take all
//! values until another line is spoken of.

use std::collections::HashSet;
use std::mem;

use super::{Extent, Format, Part, Repeat, Value, values_mut, varying_place};
use crate::infer::wording::{Chain, Meaning, Mention, Piece, Section, Sentence, Term};

/// More values than this on a line, such as "100 integers", are a list.
const MOST_SEPARATE_VALUES: i128 = 12;
const INDEX_NAMES: [&str; 2] = ["i", "j"];

pub(super) fn read(sentences: &[Sentence]) -> Format {
    let mut reader = ProseReader {
        bounded_values: bounded_names(sentences, |name| !is_repeated(name)),
        bounded_lists: bounded_names(sentences, is_repeated),
        ..ProseReader::default()
    };
    for (index, sentence) in sentences.iter().enumerate() {
        if sentence.section == Section::Input {
            reader.read_sentence(index, sentence);
        }
    }
    reader.end_rows();
    reader.format
}

/// The wanted names among those that some comparison has.
fn bounded_names(sentences: &[Sentence], is_wanted: fn(&Mention) -> bool) -> HashSet<String> {
    let mentions = sentences.iter().flat_map(Sentence::chains).flat_map(Chain::mentions);
    let wanted = mentions.filter(|mention| is_wanted(mention));
    wanted.map(|mention| name_of_value(mention).spelling()).collect()
}

/// `a` for `a_i` and for `a_1, ..., a_n`, but `x_1` for `x_1`.
fn name_of_value(mention: &Mention) -> Mention {
    if is_repeated(mention) {
        Mention::of(&mention.word)
    } else {
        Mention { subscripts: mention.subscripts.clone(), ..Mention::of(&mention.word) }
    }
}

/// Whether a name stands for many values.
fn is_repeated(mention: &Mention) -> bool {
    let is_index = |index: &Mention| INDEX_NAMES.contains(&index.word.as_str());
    let positions = mention.positions();
    mention.last.is_some() || positions.iter().flat_map(Term::mentions).any(is_index)
}

/// Whether the number of a line is like `n + 2`, and not like `i` or `i + 1`.
fn is_fixed(number: &Term) -> bool {
    let has_index = number.mentions().iter().any(|name| INDEX_NAMES.contains(&name.word.as_str()));
    !has_index && number.as_word().is_none()
}

#[derive(Default)]
struct ProseReader {
    format: Format,
    /// The names of single values, and those of lists, that some comparison has.
    bounded_values: HashSet<String>,
    bounded_lists: HashSet<String>,
    /// The spelling of each name that a value has by now.
    named: HashSet<String>,
    /// The rows that are being described.
    rows: Option<Repeat>,
    /// The values of the line that is being described.
    line: Vec<Part>,
    /// The sentence that has spoken of this line, which must then hold something.
    announced_in: Option<usize>,
    /// Whether the rows were announced as holding the test cases, which may take several lines each.
    are_rows_test_cases: bool,
    /// The index of the sentence at hand.
    sentence: usize,
    /// Whether the words at hand say what a value means, as those after a dash do.
    is_describing: bool,
}

impl ProseReader {
    fn read_sentence(&mut self, index: usize, sentence: &Sentence) {
        self.sentence = index;
        self.is_describing = false;
        let is_placing = self.places_values(sentence);
        if is_placing {
            self.format.sentences.push(index);
        }
        let lines = [Meaning::NewLine, Meaning::EachLine, Meaning::Lines];
        let names_a_line = lines.into_iter().any(|meaning| sentence.has(meaning));
        // "Each test case is an integer n" begins a line without saying so.
        let begins_test_case = sentence.has(Meaning::TestCases) && !names_a_line;
        if is_placing && begins_test_case && !self.line.is_empty() {
            self.end_rows();
        }
        let mut depth = 0usize;
        for piece in &sentence.pieces {
            match piece {
                Piece::Open => depth += 1,
                Piece::Close => depth = depth.saturating_sub(1),
                Piece::Chain(chain) => chain.mentions().for_each(|name| self.name_a_value(name)),
                _ if is_placing && depth == 0 => self.read_piece(piece),
                Piece::Term(Term::Name(name)) => self.name_a_value(name),
                _ => {}
            }
        }
        if sentence.has(Meaning::Lines) {
            self.are_rows_test_cases = sentence.has(Meaning::TestCases);
        }
    }

    /// Whether a sentence says where values stand. One such as "each query is two integers a and b"
    /// does so only if nothing is known of its line yet.
    fn places_values(&self, sentence: &Sentence) -> bool {
        let first_word = sentence.pieces.iter().find(|piece| !piece.is(Meaning::Filler));
        let is_rule =
            first_word.is_some_and(|piece| piece.is(Meaning::If) || piece.is(Meaning::Guarantee));
        if is_rule || sentence.has(Meaning::Advice) {
            return false;
        }
        let has_new_name = sentence.pieces.iter().any(|piece| match piece {
            Piece::Term(Term::Name(name)) => self.is_new(name),
            _ => false,
        });
        let has_count = sentence.pieces.iter().any(|piece| matches!(piece, Piece::Count(..)));
        let is_line_empty = self.line.is_empty();
        if sentence.has(Meaning::NewLine) || sentence.has(Meaning::Lines) {
            true
        } else if sentence.has(Meaning::TestCases) && !sentence.has(Meaning::Sum) {
            has_new_name || has_count || sentence.has(Meaning::Text)
        } else if sentence.has(Meaning::Gives) || sentence.has(Meaning::EachLine) {
            has_new_name || is_line_empty
        } else {
            is_line_empty && (has_new_name || has_count || sentence.has(Meaning::Line))
        }
    }

    fn read_piece(&mut self, piece: &Piece) {
        match piece {
            Piece::Phrase(Meaning::Lines, count) => self.begin_rows(&count[0]),
            Piece::Phrase(Meaning::NewLine, _) => self.begin_line(),
            Piece::Phrase(Meaning::EachLine, number) if number.iter().any(is_fixed) => {
                self.begin_line()
            }
            Piece::Phrase(Meaning::EachLine, _) => self.is_describing = false,
            Piece::Phrase(Meaning::Explains | Meaning::If, _) => self.is_describing = true,
            // In "integers n and k: the number of ...", the description begins with no dash.
            Piece::Phrase(Meaning::Amount, _) if !self.line.is_empty() => self.is_describing = true,
            Piece::Phrase(noun, _) if noun.is_noun() || *noun == Meaning::Amount => {
                self.read_noun(*noun);
            }
            Piece::Count(count, noun) => self.read_count(count, *noun),
            Piece::Term(Term::Name(name)) => self.read_name(name),
            _ => {}
        }
    }

    fn begin_line(&mut self) {
        // In "the input has two lines. The first line ...", and in "the next 2t lines have the test
        // cases. The first line ...", the rows only sum up the lines that follow.
        let is_summary = |rows: &Repeat| {
            self.are_rows_test_cases || rows.count.as_ref().is_some_and(Term::is_constant)
        };
        if self.line.is_empty() && self.rows.as_ref().is_some_and(is_summary) {
            self.rows = None;
            self.announced_in = None;
        }
        self.end_rows();
        self.announced_in = Some(self.sentence);
        self.is_describing = false;
    }

    fn begin_rows(&mut self, count: &Term) {
        self.is_describing = false;
        let are_same_rows =
            self.rows.as_ref().is_some_and(|rows| rows.count.as_ref() == Some(count));
        if are_same_rows && self.line.is_empty() {
            return;
        }
        // "From the second line, n lines ..." announces no line before the rows.
        if self.rows.is_none() {
            self.announced_in = None;
        }
        self.end_rows();
        let mut rows = Repeat::new(Some(count.clone()), Vec::new());
        rows.is_vertical = true;
        self.rows = Some(rows);
        self.announced_in = Some(self.sentence);
    }

    /// Ends the line that is being described, and the rows that it stands for.
    fn end_rows(&mut self) {
        let sentence = self.announced_in.take();
        if self.line.is_empty() && sentence.is_some() {
            let value = Value { extent: Extent::UnknownLine, sentence, ..Value::default() };
            self.line.push(Part::Value(value));
        }
        let line = mem::take(&mut self.line);
        match self.rows.take() {
            Some(rows) => self.format.parts.push(Part::Repeat(Repeat { body: line, ..rows })),
            None => self.format.parts.extend(line),
        }
    }

    fn new_value(&self, noun: Option<Meaning>) -> Value {
        Value { noun, sentence: Some(self.sentence), ..Value::default() }
    }

    /// A noun with no count adds a value only to a line that has none, as in "contains a string".
    fn read_noun(&mut self, noun: Meaning) {
        if self.line.is_empty() && !self.is_describing {
            self.read_count(&Term::Number(if noun == Meaning::Pair { 2 } else { 1 }), noun);
        }
    }

    fn read_count(&mut self, count: &Term, noun: Meaning) {
        let is_of_new_names = count.mentions().iter().any(|name| self.is_new(name));
        if is_of_new_names && let Term::Name(name) = count {
            return self.read_name(name);
        }
        // In "a string of n letters", the count is the string's length.
        let is_length = match self.line.last() {
            None | Some(Part::Value(Value { noun: Some(Meaning::Number), .. })) => false,
            Some(_) => noun.is_character(),
        };
        if self.is_describing || is_length {
            return;
        }
        // Korean may give the count after the name.
        if let Some(Part::Repeat(list @ Repeat { count: None, .. })) = self.line.last_mut() {
            list.count = Some(count.clone());
            return;
        }
        // "A sequence of n integers" is one thing, and so is "n lines contain numbers, two integers each".
        if self.line.iter().all(is_unnamed) {
            self.line.clear();
        }
        // After a name, "two integers" counts those before it, or those whose names will follow.
        if count.is_constant() && noun == Meaning::Number && !self.line.is_empty() {
            return;
        }
        let value = Part::Value(self.new_value(Some(noun)));
        match *count {
            Term::Number(1) => self.line.push(value),
            Term::Number(count @ 2..=MOST_SEPARATE_VALUES) if !noun.is_character() => {
                self.line.extend(vec![value; count as usize]);
            }
            _ => {
                let body = if noun == Meaning::Pair { vec![value; 2] } else { vec![value] };
                self.line.push(Part::Repeat(Repeat::new(Some(count.clone()), body)));
            }
        }
    }

    /// The name that a value gets. A list keeps its subscript if a single value has its letter, as
    /// with `w` and `w_i`.
    fn name_for(&self, mention: &Mention) -> Mention {
        if is_repeated(mention) && self.bounded_values.contains(&mention.word) {
            return Mention { subscripts: vec![Term::name("i")], ..Mention::of(&mention.word) };
        }
        name_of_value(mention)
    }

    fn is_new(&self, mention: &Mention) -> bool {
        let name = self.name_for(mention).spelling();
        let is_of_a_list = !mention.positions().is_empty()
            && self.named.contains(&mention.word)
            && !self.bounded_values.contains(&mention.word);
        let is_of_scalars = is_repeated(mention) && self.named.contains(&format!("{name}1"));
        !self.named.contains(&name) && !is_of_a_list && !is_of_scalars
    }

    fn is_bounded(&self, mention: &Mention) -> bool {
        let bounded = if is_repeated(mention) { &self.bounded_lists } else { &self.bounded_values };
        bounded.contains(&name_of_value(mention).spelling())
    }

    /// Reads a name that stands on its own in a sentence that places values.
    fn read_name(&mut self, mention: &Mention) {
        let name = self.name_for(mention);
        if !self.is_new(mention) {
            // In "two integers a and b: a is the ...", the description begins with no dash.
            self.is_describing |= !self.line.is_empty();
            return;
        }
        // In "integers n, m, i, j", these are values. Anywhere else they are indices.
        let is_index = INDEX_NAMES.contains(&name.word.as_str())
            && (self.is_describing || self.line.len() == 1 || !self.has_unnamed_value());
        let fills_a_place =
            mention.last.is_some() || (is_repeated(mention) && self.has_unnamed_value());
        let is_aside = self.is_describing && !self.is_bounded(mention) && !fills_a_place;
        // "The array a" comes before its elements are given.
        let is_whole_list = !is_repeated(mention)
            && self.bounded_lists.contains(&name.word)
            && !self.is_bounded(mention)
            && !self.has_unnamed_value();
        if is_index || is_aside || is_whole_list {
            return;
        }
        if let Some(repeat) = self.repeat_for(mention) {
            self.line.retain(|part| !is_unnamed(part));
            self.line.push(Part::Repeat(repeat));
        } else if !self.has_unnamed_value() {
            self.line.push(Part::Value(self.new_value(None)));
        }
        self.give_name(name);
    }

    /// The list that a name such as `a_1, ..., a_n` adds, unless a count has added it already.
    fn repeat_for(&mut self, mention: &Mention) -> Option<Repeat> {
        let first = mention.positions();
        let body = vec![Part::Value(self.new_value(None))];
        let has_unnamed_list = matches!(self.line.last(), Some(Part::Repeat(list)) if list.body.iter().any(is_unnamed));
        if let Some(last) = &mention.last {
            let place = varying_place(&first, last)?;
            let repeat = Repeat::over_subscripts(&first[place], &last[place], body)?;
            if has_unnamed_list && let Some(Part::Repeat(list)) = self.line.last_mut() {
                list.first_index = repeat.first_index;
                return None;
            }
            return Some(repeat);
        }
        let has_more_subscripts_than_rows = first.len() > usize::from(self.rows.is_some());
        let is_list = is_repeated(mention) && has_more_subscripts_than_rows;
        if is_list && !has_unnamed_list { Some(Repeat::new(None, body)) } else { None }
    }

    fn has_unnamed_value(&mut self) -> bool {
        values_mut(&mut self.line).iter().any(|value| value.name.is_none())
    }

    /// Reads a name in a bound or in a later sentence. It adds no value, but may name one.
    fn name_a_value(&mut self, mention: &Mention) {
        let name = self.name_for(mention);
        let is_index = INDEX_NAMES.contains(&name.word.as_str());
        if self.is_new(mention) && !is_index && self.is_bounded(mention) {
            self.give_name(name);
        }
    }

    /// Gives a name to the first value of the line that has none.
    fn give_name(&mut self, name: Mention) {
        let mut values = values_mut(&mut self.line);
        if let Some(value) = values.iter_mut().find(|value| value.name.is_none()) {
            self.named.insert(name.spelling());
            value.name = Some(name);
        }
    }
}

fn is_unnamed(part: &Part) -> bool {
    matches!(part, Part::Value(Value { name: None, .. }))
}
