//! Picks out the sentences of a statement that are about the input, and reads each of them.

use std::collections::HashSet;

use super::bare::BareCharacters;
use super::chains::{COMPARISONS, Chain};
use super::lengths;
use super::lex::{Lexeme, Notation, lex};
use super::meaning::Meaning;
use super::numbers::flat_power;
use super::pieces::{self, Piece};
use super::terms::{MEMBERS, TermParser, split_flat_name};
use crate::{Statement, Superscripts};

/// A longer sentence is not read, and so is not understood.
const MOST_LEXEMES: usize = 600;
/// The English words of two letters. Any other word that short is a name.
const SHORT_WORDS: &str =
    "am an as at be by do go he if in is it me my nd no of on or rd so st th to up us ve we";
/// The commonest Swedish ones.
const SHORT_SWEDISH_WORDS: &str = "av de en om ut";
/// A block with one of these has a matrix whose subscripts have no comma.
const FIRST_CELLS: [&str; 2] = ["_{11}", "_{00}"];
/// These are no names even next to a comparison, as in "the sum is <= 9".
const VERBS_BEFORE_A_SIGN: [&str; 3] = ["is", "are", "be"];
/// Before one of these words, `a` is a name and not the article.
const WORDS_AFTER_A_NAME: &str =
    "and or is are has will does must consists consist contains denotes represents to of in";
/// Each sentence is tried on all inputs, so only this many are read.
const MOST_SENTENCES: usize = 80;
/// Outside the sections on the input, a sentence with one of these is a rule of the input.
const GUARANTEES: &str =
    "s guaranteed;are guaranteed;e guarantee ;may assume;generated such;보장;保証";
/// But one with any of these asks whether something is sure, which is the task.
const QUESTIONS: &str = "hether it is guaranteed;If it is guaranteed";
/// One with any of these may say what the input is: "You are given a connected graph".
const INTRODUCTIONS: &str = "are given;Given is;Given a;You have a;There is a;loops;주어;与えられ";
/// A full stop after one of these ends no sentence.
const ABBREVIATIONS: [&str; 4] = ["i.e", "i. e", "e.g", ".."];
/// A sentence that begins so belongs to the one before it.
const CONTINUATIONS: [&str; 3] = ["In other words", "That is,", "すなわち"];

type SentenceLexer<'a> = &'a dyn Fn(&str) -> Vec<Lexeme>;

/// What a statement says of the input.
#[derive(Default)]
pub(crate) struct Wording {
    /// Those of the section on the input come first.
    pub(crate) sentences: Vec<Sentence>,
    /// The blocks that show the format, as AtCoder has them. Each is a list of lines.
    pub(crate) blocks: Vec<Vec<Vec<Lexeme>>>,
    /// The forms of a query that the story lists, such as `0 l r x`.
    pub(crate) listed_forms: Vec<Vec<Lexeme>>,
    /// The text that tells the task, which may name or list things that the sentences rely on.
    pub(crate) story: Vec<Lexeme>,
    /// The bounds that were taken as they are written, but may be powers, as `105` may be 10^5.
    pub(crate) possible_powers: Vec<i128>,
}

pub(crate) struct Sentence {
    pub(crate) text: String,
    pub(crate) section: Section,
    pub(crate) lexemes: Vec<Lexeme>,
    /// There are none if the sentence is too long, or comes after too many others.
    pub(crate) pieces: Vec<Piece>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Section {
    Input,
    Constraints,
    /// A guarantee in the story, or in the section on the output.
    Guarantee,
    /// A sentence of the story that says what is given.
    Introduction,
}

impl Sentence {
    pub(crate) fn chains(&self) -> impl Iterator<Item = &Chain> {
        self.pieces.iter().filter_map(|piece| match piece {
            Piece::Chain(chain) => Some(chain),
            _ => None,
        })
    }

    pub(crate) fn has(&self, meaning: Meaning) -> bool {
        self.pieces.iter().any(|piece| piece.is(meaning))
    }
}

impl Wording {
    /// `parameters` are the names of a function's parameters, if the problem is function-style.
    pub(crate) fn read(
        statement: &Statement,
        inputs: &[String],
        parameters: Option<Vec<String>>,
    ) -> Self {
        let may_be_flat = statement.superscripts == Superscripts::Unknown;
        // Whoever has a function's constraints has copied them from LeetCode.
        let is_copy = parameters.is_some() && may_be_flat;
        let notation = Notation {
            has_flat_powers: statement.superscripts == Superscripts::Lost || is_copy,
            backticks_mark_code: parameters.is_some() || has_bounds_in_backticks(statement),
        };
        let bare = BareCharacters::of(inputs, statement);
        let lex_sentence = |text: &str| lex(&bare.quote_in(text), notation);
        let mut wording = Self { story: lex(&statement.story, notation), ..Self::default() };
        wording.listed_forms = statement.story.lines().filter_map(listed_form).collect();
        wording.add_input_section(&statement.input, &lex_sentence);
        for text in statement.constraints.lines().flat_map(split_into_sentences) {
            wording.add_sentence(text, Section::Constraints, &lex_sentence);
        }
        let other_lines = statement.story.lines().chain(statement.output.lines());
        for text in other_lines.flat_map(split_into_sentences) {
            let has_any = |phrases: &str| phrases.split(';').any(|phrase| text.contains(phrase));
            if has_any(GUARANTEES) && !has_any(QUESTIONS) {
                wording.add_sentence(text, Section::Guarantee, &lex_sentence);
            } else if has_any(INTRODUCTIONS) {
                wording.add_sentence(text, Section::Introduction, &lex_sentence);
            }
        }
        lengths::spell_out(&mut wording);
        wording.read_pieces(parameters.unwrap_or_default());
        if may_be_flat && !is_copy {
            wording.find_possible_powers();
        }
        wording
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.sentences.iter().all(|sentence| sentence.section == Section::Introduction)
            && self.blocks.is_empty()
    }

    pub(crate) fn describes_a_format(&self) -> bool {
        !self.blocks.is_empty() || self.sentences.iter().any(|own| own.section == Section::Input)
    }

    pub(crate) fn chains(&self) -> impl Iterator<Item = &Chain> {
        let rules =
            self.sentences.iter().filter(|sentence| sentence.section != Section::Introduction);
        rules.flat_map(Sentence::chains)
    }

    /// The story, and then the sentences about the input.
    pub(crate) fn all_lexemes(&self) -> impl Iterator<Item = &Lexeme> {
        self.story.iter().chain(self.sentences.iter().flat_map(|sentence| &sentence.lexemes))
    }

    pub(crate) fn has_any_word(&self, words: &[&str]) -> bool {
        let is_wanted = |lexeme: &Lexeme| match lexeme {
            Lexeme::Word(word) => words.iter().any(|wanted| wanted.eq_ignore_ascii_case(word)),
            _ => false,
        };
        self.all_lexemes().any(is_wanted)
    }

    fn add_input_section(&mut self, section: &str, lex_sentence: SentenceLexer<'_>) {
        let mut was_in_block = false;
        let has_joined_subscripts = FIRST_CELLS.iter().any(|cell| section.contains(cell));
        for line in section.lines() {
            let spelled =
                if has_joined_subscripts { with_subscripts_parted(line) } else { line.to_owned() };
            // A block has no bounds, so its numbers are no powers.
            let lexemes = lex(&spelled, Notation::default());
            if lexemes.is_empty() {
                continue;
            }
            let is_in_block = is_line_of_a_block(&lexemes, line.starts_with('\t'));
            if !is_in_block {
                for text in split_into_sentences(line) {
                    self.add_sentence(text, Section::Input, lex_sentence);
                }
            } else if was_in_block && let Some(block) = self.blocks.last_mut() {
                block.push(lexemes);
            } else {
                self.blocks.push(vec![lexemes]);
            }
            was_in_block = is_in_block;
        }
    }

    fn add_sentence(&mut self, text: &str, section: Section, lex_sentence: SentenceLexer<'_>) {
        if text.contains(char::is_alphanumeric) {
            let lexemes = lex_sentence(text);
            let text = text.trim().to_owned();
            self.sentences.push(Sentence { text, section, lexemes, pieces: Vec::new() });
        }
    }

    fn read_pieces(&mut self, parameters: Vec<String>) {
        let mut names: HashSet<String> = parameters.into_iter().collect();
        for sentence in &self.sentences {
            add_sure_names(&sentence.lexemes, &mut names);
        }
        let is_name = |word: &str, next: &[Lexeme]| is_name(word, next, &names);
        for sentence in self.sentences.iter_mut().take(MOST_SENTENCES) {
            if sentence.lexemes.len() <= MOST_LEXEMES {
                sentence.pieces = pieces::read(TermParser::new(&sentence.lexemes, &is_name));
            }
        }
    }

    fn find_possible_powers(&mut self) {
        for lexeme in self.sentences.iter().flat_map(|sentence| &sentence.lexemes) {
            if let Lexeme::Number(number) = lexeme
                && flat_power(*number).is_some()
                && !self.possible_powers.contains(number)
            {
                self.possible_powers.push(*number);
            }
        }
    }
}

/// The line with `a_{1,N}` for `a_{1N}`.
fn with_subscripts_parted(line: &str) -> String {
    let mut parted = String::new();
    for part in line.split_inclusive("_{") {
        if let [row, column, b'}', ..] = part.as_bytes()
            && row.is_ascii_alphanumeric()
            && column.is_ascii_alphanumeric()
        {
            parted += &format!("{},{}", &part[..1], &part[1..]);
        } else {
            parted += part;
        }
    }
    parted
}

/// The code that begins a line such as `` `0 l r`: Print the sum ``.
fn listed_form(line: &str) -> Option<Vec<Lexeme>> {
    let (code, after) = line.strip_prefix('`')?.split_once('`')?;
    if !after.trim_start().starts_with([':', '：']) {
        return None;
    }
    // In `t_i = 0 u v`, the input has only the number.
    let form = code.split_once('=').map_or(code, |(_, form)| form);
    Some(lex(form, Notation::default()))
}

/// Whether the statement writes its bounds as code, as in `` `1 <= n <= 9` ``.
fn has_bounds_in_backticks(statement: &Statement) -> bool {
    let is_bound =
        |code: &str| code.contains(['<', '≤']) && code.contains(|c: char| c.is_ascii_digit());
    let mut lines = statement.input.lines().chain(statement.constraints.lines());
    lines.any(|line| line.split('`').skip(1).step_by(2).any(is_bound))
}

/// Splits a paragraph at its full stops, but not at those in quotes or in brackets.
fn split_into_sentences(paragraph: &str) -> Vec<&str> {
    let has_balanced_brackets = paragraph.matches('(').count() == paragraph.matches(')').count();
    let mut sentences = Vec::new();
    let mut start = 0;
    let mut depth = 0;
    for (offset, character) in paragraph.char_indices() {
        match character {
            '(' if has_balanced_brackets => depth += 1,
            ')' if has_balanced_brackets => depth -= 1,
            _ => {}
        }
        let end = offset + character.len_utf8();
        let before = &paragraph[..offset];
        let after = &paragraph[end..];
        let is_full_stop = character == '.'
            && after.starts_with(char::is_whitespace)
            && !(is_initial(before) && after.trim_start().starts_with(char::is_lowercase))
            && !ABBREVIATIONS.iter().any(|abbreviation| before.ends_with(abbreviation));
        let goes_on = CONTINUATIONS.iter().any(|start| after.trim_start().starts_with(start));
        if (is_full_stop || character == '。') && depth <= 0 && !goes_on {
            sentences.push(&paragraph[start..end]);
            start = end;
        }
    }
    sentences.push(&paragraph[start..]);
    sentences
}

/// Whether a text ends in a single letter, which a dot may follow within a sentence, as in "i. e.".
fn is_initial(text: &str) -> bool {
    let last_word = text.rsplit([' ', '.']).next().unwrap_or_default();
    last_word.len() == 1
}

/// Whether a line shows a part of the format, as `A_1 A_2 ... A_N` does. A copy has no markup that
/// `is_marked` could go by, so there a line counts if it has nothing but names.
fn is_line_of_a_block(lexemes: &[Lexeme], is_marked: bool) -> bool {
    for (index, lexeme) in lexemes.iter().enumerate() {
        let fits = match lexeme {
            Lexeme::Word(word) => {
                is_marked || is_name(word, &lexemes[index + 1..], &HashSet::new())
            }
            Lexeme::Symbol(symbol) => !COMPARISONS.contains(symbol),
            _ => true,
        };
        if !fits {
            return false;
        }
    }
    true
}

/// Adds the words that are sure to be names: those next to a comparison, as in `low <= high`, and
/// those that have a length, as in `name.length` and `|name|`.
fn add_sure_names(lexemes: &[Lexeme], names: &mut HashSet<String>) {
    for run in lexemes.array_windows() {
        if let [Lexeme::Symbol("|"), Lexeme::Word(word), Lexeme::Symbol("|")] = run {
            names.insert(word.clone());
        }
        if let [Lexeme::Word(word), Lexeme::Symbol("."), Lexeme::Word(member)] = run
            && MEMBERS.contains(&member.as_str())
        {
            names.insert(word.clone());
        }
    }
    for pair in lexemes.array_windows() {
        if let [Lexeme::Word(word), Lexeme::Symbol(sign)]
        | [Lexeme::Symbol(sign), Lexeme::Word(word)] = pair
            && COMPARISONS.contains(sign)
            && word.is_ascii()
            && !VERBS_BEFORE_A_SIGN.contains(&word.as_str())
        {
            names.insert(word.clone());
        }
    }
}

/// Whether a word is a name, and not a word of the language. `next` is what follows it.
fn is_name(word: &str, next: &[Lexeme], known: &HashSet<String>) -> bool {
    if !word.is_ascii() {
        return false;
    }
    match next {
        [Lexeme::Symbol("_"), ..] | [Lexeme::Symbol("["), _, Lexeme::Symbol("]"), ..] => {
            return true;
        }
        [Lexeme::Word(next_word), after @ ..] if word == "a" || word == "A" => {
            let is_before_name =
                !next_word.is_ascii() || is_name(next_word, after, &HashSet::new());
            return is_before_name || WORDS_AFTER_A_NAME.split(' ').any(|own| own == next_word);
        }
        [Lexeme::Number(_), ..] if word == "a" => return false,
        _ => {}
    }
    let mut short_words = SHORT_WORDS.split(' ').chain(SHORT_SWEDISH_WORDS.split(' '));
    let is_short_word = short_words.any(|short| short.eq_ignore_ascii_case(word));
    let is_short_name = word.len() == 1 || (word.len() == 2 && !is_short_word);
    is_short_name || known.contains(word) || split_flat_name(word).is_some()
}
