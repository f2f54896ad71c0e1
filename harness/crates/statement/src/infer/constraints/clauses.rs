//! Groups the phrases of a sentence by the values that they are about.
//!
//! Within a clause, the order of the words does not matter. That is why one set of rules serves
//! languages whose verbs come last.

use std::mem;

use crate::infer::names::NameTable;
use crate::infer::wording::{Meaning, Piece, Term};

/// What statements call their graph, unless a value has that name.
const NAME_OF_A_GRAPH: &str = "G";

#[derive(Clone, Default, PartialEq)]
pub(super) struct Clause {
    pub(super) mood: Mood,
    /// The names that it is about. With none, it is about the sentence's topic.
    pub(super) subjects: Vec<Term>,
    /// A rule removes the phrases that it accounts for.
    pub(super) phrases: Vec<Phrase>,
    /// Numbers and quoted words, as in "is either 0 or 1".
    pub(super) values: Vec<Term>,
    /// Whether it may say more than the rules can see, so that it is not understood whatever they take.
    pub(super) is_doubtful: bool,
    /// Whether it says how many elements are so, as "at least one S_i" and "exactly one i" do.
    pub(super) counts_elements: bool,
    /// Whether each subject has a sum of its own, as in "the sum of n and the sum of m".
    pub(super) has_separate_sums: bool,
    /// The number of unknown words before the first claim, and from there on.
    pub(super) unknown_before_claim: usize,
    pub(super) unknown_after_claim: usize,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Mood {
    #[default]
    Claim,
    /// It says what a value means, and may have a claim on the side: "— the years, in ascending order".
    Description,
    /// It describes something else than the value: "— the number of distinct colours".
    Aside,
    /// It allows something, or gives advice.
    Remark,
}

#[derive(Clone, PartialEq)]
pub(super) struct Phrase {
    pub(super) meaning: Meaning,
    pub(super) operands: Vec<Term>,
    /// The text that a bound counts, as the `o` of "at least k `o`s".
    pub(super) counted: Option<String>,
}

impl Clause {
    pub(super) fn has(&self, meaning: Meaning) -> bool {
        self.phrases.iter().any(|phrase| phrase.meaning == meaning)
    }

    pub(super) fn has_any(&self, meanings: &[Meaning]) -> bool {
        meanings.iter().any(|&meaning| self.has(meaning))
    }

    /// Removes the phrases with this meaning, and returns whether there were any.
    pub(super) fn take(&mut self, meaning: Meaning) -> bool {
        !self.take_all(|phrase| phrase.meaning == meaning).is_empty()
    }

    pub(super) fn take_all(&mut self, is_wanted: impl Fn(&Phrase) -> bool) -> Vec<Phrase> {
        self.phrases.extract_if(.., |phrase| is_wanted(phrase)).collect()
    }

    fn add(&mut self, meaning: Meaning, operands: Vec<Term>) {
        self.phrases.push(Phrase { meaning, operands, counted: None });
    }

    fn makes_a_claim(&self) -> bool {
        !self.values.is_empty() || self.phrases.iter().any(|phrase| phrase.meaning.is_claim())
    }
}

pub(super) fn split(pieces: &[Piece], names: &NameTable) -> Vec<Clause> {
    let mut splitter = Splitter {
        names,
        done: Vec::new(),
        clause: Clause::default(),
        phrases_before_pause: None,
        depth: 0,
        is_among_bounds: false,
        subjects_before_bracket: None,
    };
    let mut rest = pieces;
    while let Some(piece) = rest.split_off_first() {
        splitter.read(piece, &mut rest);
    }
    // In "c is greater than a and b", the `b` has become a subject of which nothing is said.
    let last = &mut splitter.clause;
    let is_bare_name =
        last.phrases.is_empty() && last.values.is_empty() && last.unknown_before_claim == 0;
    let follows_and = matches!(pieces, [.., before, Piece::Term(_)] if before.is(Meaning::And));
    last.is_doubtful |=
        follows_and && is_bare_name && !splitter.done.is_empty() && last.mood == Mood::Claim;
    splitter.done.push(splitter.clause);
    splitter.done
}

struct Splitter<'a> {
    names: &'a NameTable,
    done: Vec<Clause>,
    clause: Clause,
    /// How many phrases the clause had at the last comma or "and". If a new subject comes, those
    /// since then are about it, as in "n, and positive integers a and b".
    phrases_before_pause: Option<usize>,
    /// How many brackets are open.
    depth: usize,
    /// Whether the open bracket has had a bound. All else in it is then a rule too.
    is_among_bounds: bool,
    /// If that bracket has a subject of its own: those before it, which the words after it are about.
    subjects_before_bracket: Option<Vec<Term>>,
}

impl Splitter<'_> {
    /// Reads a piece, and perhaps the one after it.
    fn read(&mut self, piece: &Piece, rest: &mut &[Piece]) {
        match piece {
            Piece::Term(Term::Dots) => skip_end_of_sequence(rest),
            // "One `R`" counts a character.
            Piece::Term(count @ Term::Number(_)) if is_at_quote(rest) => {
                self.read_bound(Meaning::Equals, std::slice::from_ref(count), rest);
            }
            Piece::Term(term) => self.read_term(term),
            Piece::Count(count, noun) => self.read_count(count, *noun, rest),
            Piece::Phrase(meaning, operands) => self.read_phrase(*meaning, operands, rest),
            Piece::Pause => self.phrases_before_pause = Some(self.clause.phrases.len()),
            Piece::Stop => self.begin_clause(self.clause.mood, Vec::new()),
            Piece::Unknown => self.count_unknown_word(),
            Piece::Chain(_) if self.depth == 0 && !self.clause.subjects.is_empty() => {
                self.begin_clause(self.clause.mood, Vec::new());
            }
            Piece::Chain(_) => self.is_among_bounds = self.depth > 0,
            Piece::Open => self.depth += 1,
            Piece::Close => {
                self.depth = self.depth.saturating_sub(1);
                self.is_among_bounds = false;
                if let Some(subjects) = self.subjects_before_bracket.take() {
                    self.begin_clause(self.clause.mood, subjects);
                }
            }
        }
    }

    fn begin_clause(&mut self, mood: Mood, subjects: Vec<Term>) {
        let next = Clause { mood, subjects, ..Clause::default() };
        self.done.push(mem::replace(&mut self.clause, next));
        self.phrases_before_pause = None;
    }

    fn count_unknown_word(&mut self) {
        self.clause.is_doubtful |= self.is_among_bounds;
        if self.clause.makes_a_claim() {
            self.clause.unknown_after_claim += 1;
        } else {
            self.clause.unknown_before_claim += 1;
        }
    }

    fn read_term(&mut self, term: &Term) {
        match term {
            Term::Tuple(terms) if terms[0].is_constant() => {
                self.clause.values.extend_from_slice(terms)
            }
            _ if term.is_constant() => self.clause.values.push(term.clone()),
            _ if term.mentions().iter().all(|mention| self.names.knows(mention)) => {
                self.add_subject(term);
            }
            _ if matches!(term.as_word(), Some("i" | "j")) => {}
            _ if term.as_word() == Some(NAME_OF_A_GRAPH) => {
                self.clause.add(Meaning::Graph, Vec::new())
            }
            _ => self.count_unknown_word(),
        }
    }

    fn add_subject(&mut self, subject: &Term) {
        let has_subject = !self.clause.subjects.is_empty();
        let pause = if has_subject { self.phrases_before_pause } else { None };
        let kept = pause.unwrap_or(self.clause.phrases.len());
        let has_words_since_pause = kept < self.clause.phrases.len();
        let is_complete = self.clause.makes_a_claim() && pause.is_none();
        let has_predicate =
            self.clause.phrases[..kept].iter().any(|phrase| !phrase.operands.is_empty());
        let begins_clause = has_words_since_pause || is_complete || has_predicate;
        // In "n and k (1 <= n <= 9, n is odd)", the claim is not about `k`.
        let is_first_in_bracket = self.is_among_bounds && self.subjects_before_bracket.is_none();
        if is_first_in_bracket {
            self.subjects_before_bracket = Some(self.clause.subjects.clone());
        }
        if has_words_since_pause && self.is_at_second_sum() {
            self.clause.has_separate_sums = true;
        } else if has_subject && (begins_clause || is_first_in_bracket) {
            let moved = self.clause.phrases.split_off(kept);
            self.begin_clause(self.clause.mood, Vec::new());
            self.clause.phrases = moved;
        }
        self.phrases_before_pause = None;
        self.clause.subjects.push(subject.clone());
    }

    /// Whether the words so far are "the sum of n and the sum of", so that one claim follows for both.
    fn is_at_second_sum(&self) -> bool {
        let [.., first, second] = &self.clause.phrases[..] else { return false };
        first.meaning == Meaning::Sum
            && second.meaning == Meaning::Sum
            && !self.clause.makes_a_claim()
    }

    /// "n letters" gives a length. The count of any other noun is the format's business.
    fn read_count(&mut self, count: &Term, noun: Meaning, rest: &mut &[Piece]) {
        if noun.is_character() {
            self.clause.add(Meaning::OfLength, vec![count.clone()]);
            skip_unit(rest);
        }
    }

    fn read_phrase(&mut self, meaning: Meaning, operands: &[Term], rest: &mut &[Piece]) {
        let mood = self.clause.mood;
        match meaning {
            Meaning::Filler | Meaning::Counter | Meaning::Spacing => {}
            // This is the "upper" of "the upper half".
            Meaning::Lower | Meaning::Upper if rest.first() == Some(&Piece::Unknown) => {}
            Meaning::And => self.phrases_before_pause = Some(self.clause.phrases.len()),
            // "A or B is even" and "one of A and B is even" are not about both.
            Meaning::Or if self.is_before_subject(rest) || self.is_after_subjects() => {
                self.clause.add(Meaning::Qualifier, Vec::new())
            }
            // A "not" after a comma leaves standing what came before.
            Meaning::Restricts
                if self.clause.makes_a_claim() && self.phrases_before_pause.is_some() =>
            {
                self.begin_clause(mood, self.clause.subjects.clone());
                self.clause.add(meaning, Vec::new());
            }
            Meaning::DistinctRows => {
                self.clause.add(Meaning::Distinct, Vec::new());
                self.clause.add(Meaning::Row, Vec::new());
            }
            Meaning::But if mood == Mood::Remark => self.begin_clause(Mood::Claim, Vec::new()),
            Meaning::NewLine | Meaning::EachLine | Meaning::Lines => {
                // In Korean, the line may be named in the middle of the clause.
                if mood != Mood::Claim || !self.clause.subjects.is_empty() {
                    self.begin_clause(Mood::Claim, Vec::new());
                }
            }
            Meaning::Explains if mood == Mood::Claim => {
                self.begin_clause(Mood::Description, self.clause.subjects.clone());
            }
            Meaning::Amount if mood == Mood::Description => {
                self.begin_clause(Mood::Aside, Vec::new())
            }
            Meaning::AtLeastOne | Meaning::Once => {
                self.clause.counts_elements |= !operands.is_empty() || is_at_name(rest);
                self.clause.add(meaning, operands.to_vec());
            }
            Meaning::Remark => self.begin_clause(Mood::Remark, Vec::new()),
            Meaning::Equals if operands[0].is_constant() && !self.clause.has(Meaning::Sum) => {
                self.read_term(&operands[0])
            }
            _ if meaning.is_bound() => self.read_bound(meaning, operands, rest),
            _ => self.clause.add(meaning, operands.to_vec()),
        }
    }

    fn is_before_subject(&self, rest: &[Piece]) -> bool {
        matches!(rest.first(), Some(Piece::Term(Term::Name(name))) if self.names.knows(name))
    }

    /// Whether several names have come, and nothing else yet. Japanese has its "one of" there.
    fn is_after_subjects(&self) -> bool {
        self.clause.subjects.len() > 1 && !self.clause.makes_a_claim()
    }

    /// What follows a bound tells what it is on: "at most 9 letters", "at least k `o`s".
    fn read_bound(&mut self, meaning: Meaning, operands: &[Term], rest: &mut &[Piece]) {
        let mut bound = Phrase { meaning, operands: operands.to_vec(), counted: None };
        match rest.first() {
            Some(Piece::Term(Term::Quoted(text))) => {
                bound.counted = Some(text.clone());
                *rest = &rest[1..];
            }
            // "At least n empty seats" is no bound on any value.
            Some(Piece::Unknown | Piece::Term(_)) => bound.meaning = Meaning::Restricts,
            _ => skip_unit(rest),
        }
        self.clause.phrases.push(bound);
    }
}

fn is_at_name(rest: &[Piece]) -> bool {
    let next = rest.iter().find(|piece| !piece.is(Meaning::Filler));
    matches!(next, Some(Piece::Term(Term::Name(_))))
}

fn is_at_quote(rest: &[Piece]) -> bool {
    matches!(rest.first(), Some(Piece::Term(Term::Quoted(_))))
}

/// Skips the `, n` of `1, ..., n`, which is no subject.
fn skip_end_of_sequence(rest: &mut &[Piece]) {
    if let [Piece::Pause, Piece::Term(_), after @ ..] | [Piece::Term(_), after @ ..] = *rest {
        *rest = after;
    }
}

/// Skips the "letters" of "at most 9 letters", which does not say that all letters may occur.
fn skip_unit(rest: &mut &[Piece]) {
    if rest.first().is_some_and(|next| next.is(Meaning::Letter)) {
        *rest = &rest[1..];
    }
}
