//! Says what a spec has guessed, and which of those guesses an input relies on.
//!
//! A guess that only leaves inputs out, such as that a list is sorted, can hide a bug. It cannot
//! make an input illegal, unless the input breaks it. A guessed bound can, but only for a value
//! beyond all those in the samples.

use harness_base::text::{clip, visible};
use harness_spec::{Spec, Style};

use super::fields::{FieldKind, Fields, Guess, ROOT};
use super::formula::{FieldId, Formula};
use super::guess::complete_set_of_values;
use super::write::approximate_spec;

/// A value from the samples is clipped to this length.
const LONGEST_EXAMPLE: usize = 20;

/// What tells why an input may be illegal.
#[derive(Default)]
pub(super) struct Doubts {
    /// Those that every input has.
    general: Vec<String>,
    /// A spec with all that was stated, and with the guesses at their widest.
    widest: Option<Spec>,
    /// Specs that each keep one guess to what the samples show.
    tests: Vec<Test>,
}

struct Test {
    spec: Spec,
    /// The doubt about an input that the spec rejects.
    doubt: String,
}

/// The fields with their guesses made, in the two ways that the tests start from.
pub(super) struct Guessed<'a> {
    /// With the widest ranges, and with no pattern that may be chance.
    pub(super) widest: &'a Fields,
    /// With the widest ranges, and with each pattern of the samples that the spec keeps.
    pub(super) patterned: &'a Fields,
    /// Whether each sentence of the statement was understood.
    pub(super) is_all_understood: bool,
}

impl Doubts {
    pub(super) fn new(guessed: &Guessed<'_>) -> Self {
        let mut general = Vec::new();
        let fields = guessed.widest;
        let mut tests = Vec::new();
        for id in fields.ids() {
            for guess in &fields[id].guesses {
                match guess {
                    Guess::Form(_) | Guess::Alphabet => {
                        general.push(format!("guessed: {}", describe(fields, id, guess)))
                    }
                    Guess::Range { .. } if has_no_known_bound(fields, id, guess) => {
                        general.push(format!("{} has no stated bounds", quantity_name(fields, id)));
                    }
                    Guess::Range { .. } => tests.extend(range_tests(guessed, id, guess)),
                    Guess::Pattern(_) => {}
                }
            }
        }
        tests.extend(pattern_test(guessed));
        Self { general, widest: approximate_spec(fields), tests }
    }

    pub(super) fn of(&self, input: &str, style: Style) -> Vec<String> {
        let mut doubts = self.general.clone();
        let accepts = |spec: &Spec| spec.validate(input, style).is_ok();
        if !self.widest.as_ref().is_some_and(accepts) {
            doubts.push("it does not keep to the inferred spec".to_owned());
            return doubts;
        }
        for test in &self.tests {
            if !accepts(&test.spec) {
                doubts.push(test.doubt.clone());
            }
        }
        doubts
    }
}

/// Whether nothing is known of which values a field may have. A few that the samples have again
/// and again, such as 0 and 1, are known to be legal, and so are counts like theirs.
fn has_no_known_bound(fields: &Fields, id: FieldId, guess: &Guess) -> bool {
    let Guess::Range { seen, is_low_guessed: true, is_high_guessed: true } = *guess else {
        return false;
    };
    let span = seen.most - seen.least + 1;
    let has_all_values =
        complete_set_of_values(fields, id).is_some_and(|all| all.len() as i128 == span);
    // A list that has no count of its own may well take its length from another number.
    let is_loose_list = fields[id].is_list() && !fields.is_json;
    is_loose_list || (!has_all_values && !fields.is_size(id))
}

/// Tests for values below and above all those in the samples, where no bound was stated.
fn range_tests(guessed: &Guessed<'_>, id: FieldId, guess: &Guess) -> Vec<Test> {
    let &Guess::Range { seen, is_low_guessed, is_high_guessed } = guess else { return Vec::new() };
    let fields = guessed.widest;
    let subject = quantity_name(fields, id);
    let mut tests = Vec::new();
    let is_named_t = fields[id].name.as_ref().is_some_and(|name| name.eq_ignore_ascii_case("t"));
    let counts_cases = fields.counts_cases(id) || (is_named_t && fields.is_count(id));
    let may_be_one = counts_cases || (fields[id].has_length() && !is_high_guessed);
    if is_low_guessed && !may_be_one {
        let mut narrowed = fields.clone();
        narrowed[id].facts.lower_bounds.push(Formula::Number(seen.least));
        let doubt =
            format!("{subject} has no stated lower bound, and no sample goes below {}", seen.least);
        tests.extend(approximate_spec(&narrowed).map(|spec| Test { spec, doubt }));
    }
    // A statement that was understood, and gives only a lower bound, has left the upper one open.
    let is_left_open = guessed.is_all_understood && !is_low_guessed;
    if is_high_guessed && !is_left_open {
        // A decimal's values were rounded down.
        let most = seen.most + i128::from(matches!(fields[id].kind, FieldKind::Real(_)));
        let mut narrowed = fields.clone();
        narrowed[id].facts.upper_bounds.push(Formula::Number(most));
        let doubt = format!("{subject} has no stated upper bound, and no sample goes above {most}");
        tests.extend(approximate_spec(&narrowed).map(|spec| Test { spec, doubt }));
    }
    tests
}

/// A test for the patterns that all samples have, and that a bolder spec drops.
fn pattern_test(guessed: &Guessed<'_>) -> Option<Test> {
    let kept_anyway = patterns(guessed.widest);
    let mut dropped = patterns(guessed.patterned);
    dropped.retain(|pattern| !kept_anyway.contains(pattern));
    if dropped.is_empty() {
        return None;
    }
    let doubt = format!("it lacks something that all samples have ({})", dropped.join("; "));
    Some(Test { spec: approximate_spec(guessed.patterned)?, doubt })
}

fn patterns(fields: &Fields) -> Vec<String> {
    guesses_where(fields, |guess| matches!(guess, Guess::Pattern(_)))
}

/// The guesses about the input as a whole, which no line of a spec has in its comment.
pub(super) fn general_guesses(fields: &Fields) -> Vec<String> {
    fields[ROOT].guesses.iter().map(|guess| describe(fields, ROOT, guess)).collect()
}

/// Each guess that was made about some fields, in words.
pub(super) fn all_guesses(fields: &Fields) -> Vec<String> {
    guesses_where(fields, |_| true)
}

fn guesses_where(fields: &Fields, is_wanted: impl Fn(&Guess) -> bool) -> Vec<String> {
    let mut texts = Vec::new();
    for id in fields.ids() {
        for guess in fields[id].guesses.iter().filter(|guess| is_wanted(guess)) {
            let text = describe(fields, id, guess);
            if !texts.contains(&text) {
                texts.push(text);
            }
        }
    }
    texts
}

fn describe(fields: &Fields, id: FieldId, guess: &Guess) -> String {
    match guess {
        Guess::Range { is_low_guessed, is_high_guessed, .. } => {
            let facts = &fields[id].facts;
            let constant = |bounds: &[Formula]| match bounds.last() {
                Some(bound @ Formula::Number(_)) => bound.text(&|_| String::new()),
                _ => String::new(),
            };
            let low = constant(&facts.lower_bounds);
            let high = constant(&facts.upper_bounds);
            let subject = quantity_name(fields, id);
            match (is_low_guessed, is_high_guessed) {
                (true, true) => format!("{subject} is from {low} to {high}"),
                (true, false) => format!("{subject} is at least {low}"),
                (false, _) => format!("{subject} is at most {high}"),
            }
        }
        Guess::Alphabet => format!("the characters of {}", name(fields, id)),
        Guess::Form(words) | Guess::Pattern(words) if id == ROOT => (*words).to_owned(),
        Guess::Form(words) | Guess::Pattern(words) => format!("{}: {words}", name(fields, id)),
    }
}

fn quantity_name(fields: &Fields, id: FieldId) -> String {
    let name = name(fields, id);
    if fields[id].has_length() { format!("the length of {name}") } else { name }
}

/// What the statement calls a field, or else where it stands: "value 2 (such as `40`)".
fn name(fields: &Fields, id: FieldId) -> String {
    if let Some(name) = &fields[id].name {
        return format!("`{name}`");
    }
    if fields.is_json
        && let Some(argument) = fields.ancestors(id).find_map(|outer| fields[outer].name.as_ref())
    {
        return format!("`{argument}{}`", "[i]".repeat(fields.depth(id)));
    }
    let leaves = fields.leaves(id);
    let Some(place) = fields.leaves(ROOT).iter().position(|value| Some(value) == leaves.first())
    else {
        return "the length of a row".to_owned();
    };
    let first = &fields[leaves[0]];
    if leaves[0] != id {
        return format!("the group that begins with {}", name(fields, leaves[0]));
    }
    let example = first.words.first().cloned().or(first.numbers.first().map(i128::to_string));
    match example {
        Some(text) => {
            format!("value {} (such as `{}`)", place + 1, clip(&visible(&text), LONGEST_EXAMPLE))
        }
        None => format!("value {}", place + 1),
    }
}
