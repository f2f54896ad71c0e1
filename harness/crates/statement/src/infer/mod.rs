//! Works out an approximate `input.spec` from a problem's inputs and its constraints.
//!
//! The steps pass a tree of [`Fields`] along:
//!
//! 1. [`wording`] reads the statement's sentences.
//! 2. [`mod@format`] finds the fields of plain inputs from those sentences. Where it cannot, [`lines`]
//!    finds them from the inputs alone. [`arguments`] finds those of a function's arguments.
//! 3. [`constraints`] adds the bounds and rules that the statement gives.
//! 4. [`guess`] fills in the rest from the values that were seen, and [`doubts`] tells of that.
//! 5. [`mod@write`] prints the fields as a spec.
//!
//! The spec language has the last word: a structure or a constraint is kept only if the spec that
//! it leads to parses, and accepts every input.

mod arguments;
mod constraints;
mod doubts;
mod fields;
mod format;
mod formula;
mod guess;
mod lines;
mod names;
mod numerals;
#[cfg(test)]
mod tests;
mod wording;
mod write;

use std::collections::HashSet;

pub use arguments::{BaseType, Parameter};
use harness_base::text::{clip, counted, visible};
use harness_spec::{Size, Spec, Style};

use crate::Statement;
use constraints::Constraints;
use doubts::{Doubts, Guessed};
use fields::{Fields, Guess, ROOT};
use format::NamedFields;
use guess::{Boldness, KeptPatterns};

/// A spec's variety is the number of different inputs that it gives for this many seeds.
const VARIETY_SEEDS: u64 = 30;
/// The size of those inputs.
const VARIETY_SIZE: Size = Size::UpTo(10);
/// The most values that one of those inputs may have.
const VARIETY_VALUES: usize = 100_000;
/// The guessed ranges of an inferred spec are widened until it has this much variety, by at most
/// `MOST_WIDENINGS` steps along 1, 2, 5, 10, 20… Both numbers are rules of thumb.
const ENOUGH_VARIETY: usize = 14;
const MOST_WIDENINGS: u32 = 6;
/// By how many steps each bolder form of a spec widens the guessed ranges.
const BOLDER_BY: [u32; 4] = [0, 3, 9, 24];
/// The ranges of the boldest form.
const WIDEST: u32 = BOLDER_BY[BOLDER_BY.len() - 1];
/// A sentence that was not understood is clipped to this length.
const LONGEST_LISTED_SENTENCE: usize = 300;
/// If a statement has one of these words, a pattern of the samples may be a rule that it gives only
/// in passing.
const WORDS_FOR_PATTERNS: [&str; 4] = ["permutation", "parent", "directed", "symmetric"];

/// What is known of a problem's input.
#[derive(Default)]
pub struct Evidence {
    /// The stored inputs. In function style, each has one JSON value a line.
    pub inputs: Vec<String>,
    /// How many more inputs the problem has, which are too large or cannot be read.
    pub unread_inputs: usize,
    /// The text that has the problem's constraints, if there is one.
    pub statement: Option<StatementText>,
    /// The parameters of the function to call, if the problem is function-style.
    pub parameters: Option<Vec<Parameter>>,
}

/// A statement that describes the input.
pub struct StatementText {
    /// The name of the file that the text came from, for the header of the spec.
    pub file_name: String,
    /// What the file says.
    pub statement: Statement,
}

/// An approximate spec that accepts every input that it was inferred from.
pub struct InferredSpec {
    /// The spec as a file holds it, with a comment on each guess.
    pub text: String,
    /// The same spec, parsed.
    pub spec: Spec,
    /// The sentences about the input that the spec does not wholly reflect.
    pub not_understood: Vec<String>,
    /// What the spec was written from, before any guess.
    fields: Fields,
    boldness: Boldness,
    style: Style,
    guesses: Vec<String>,
    doubts: Doubts,
}

impl InferredSpec {
    /// Each bound or rule of the spec that the statement did not give.
    pub fn guesses(&self) -> Vec<String> {
        self.guesses.clone()
    }

    /// Why an input may be illegal: each sentence that was not understood, and each guess that the
    /// input relies on. There is no doubt if the list is empty.
    pub fn doubts(&self, input: &str) -> Vec<String> {
        let sentences = self.not_understood.iter();
        let mut doubts: Vec<String> =
            sentences.map(|sentence| format!("not understood: {sentence}")).collect();
        doubts.extend(self.doubts.of(input, self.style));
        doubts
    }
}

/// A spec that accepts every input, and how boldly it was guessed.
struct FittingSpec {
    spec: Spec,
    boldness: Boldness,
}

impl Evidence {
    /// Infers a spec that accepts every input. The error says why there is none.
    pub fn infer(&self) -> Result<InferredSpec, String> {
        let inputs: Vec<&str> = self.inputs.iter().map(String::as_str).collect();
        let constraints = match &self.statement {
            Some(statement) => {
                Constraints::read(&statement.statement, &self.inputs, self.parameter_names())
            }
            None => Constraints::default(),
        };
        let inferred = match &self.parameters {
            Some(parameters) => {
                if parameters.is_empty() && inputs.is_empty() {
                    let why = "it has no stored input, and its source does not tell the parameters";
                    return Err(why.to_owned());
                }
                let structure = arguments::structure(&inputs, parameters, &constraints)?;
                self.spec_for_structure(constraints.name(structure), &constraints)
            }
            None => {
                if inputs.iter().all(|input| input.trim().is_empty()) {
                    return Err(self.why_there_are_no_inputs().to_owned());
                }
                self.spec_for_plain_inputs(&inputs, &constraints)
            }
        };
        inferred.ok_or_else(|| "no spec was found that fits every stored input".to_owned())
    }

    /// Forms of the spec that assume less. They drop the patterns that the samples may have by
    /// chance, first the weakest and then all. If `can_validate`, that is, if the problem has a
    /// validator, further ones have ever wider ranges, which make many illegal inputs.
    pub fn bolder_specs(&self, inferred: &InferredSpec, can_validate: bool) -> Vec<Spec> {
        let mut levels = Vec::new();
        if inferred.boldness.patterns == KeptPatterns::All {
            levels.push(Boldness { patterns: KeptPatterns::Likely, ..inferred.boldness });
        }
        levels.push(Boldness { patterns: KeptPatterns::None, ..inferred.boldness });
        if can_validate {
            for wider_by in BOLDER_BY {
                levels.push(Boldness { wider_by, patterns: KeptPatterns::None });
            }
        }
        let fields = &inferred.fields;
        let mut known_bodies = HashSet::from([self.spec_body(fields, inferred.boldness)]);
        let mut specs = Vec::new();
        for boldness in levels {
            let is_new = known_bodies.insert(self.spec_body(fields, boldness));
            if is_new && let Some(spec) = self.spec_if_it_fits(fields, boldness) {
                specs.push(spec);
            }
        }
        specs
    }

    /// What the spec is inferred from, as in "2 stored inputs and the constraints in README.md".
    pub fn describe(&self) -> String {
        let read = self.inputs.len();
        let inputs = if read == 0 {
            "the signature".to_owned()
        } else if self.unread_inputs == 0 {
            counted(read, "stored input")
        } else {
            format!("the smallest {read} of {} stored inputs", read + self.unread_inputs)
        };
        match &self.statement {
            Some(statement) => {
                format!("{inputs} and the constraints in {}", visible(&statement.file_name))
            }
            None => inputs,
        }
    }

    fn parameter_names(&self) -> Option<Vec<String>> {
        let parameters = self.parameters.as_ref()?;
        Some(parameters.iter().map(|parameter| parameter.name.clone()).collect())
    }

    fn style(&self) -> Style {
        if self.parameters.is_some() { Style::Arguments } else { Style::Plain }
    }

    fn why_there_are_no_inputs(&self) -> &'static str {
        if self.unread_inputs > 0 {
            "its stored inputs are too large to learn from, so add a small one"
        } else {
            "it has no stored input to learn from"
        }
    }

    /// Takes the structure that the statement gives. If the inputs do not have it, this tries those
    /// that they may have, likeliest first, until one gives a spec.
    fn spec_for_plain_inputs(
        &self,
        inputs: &[&str],
        constraints: &Constraints,
    ) -> Option<InferredSpec> {
        let to_spec = |named: NamedFields| self.spec_for_structure(named, constraints);
        // A program with a `main` of its own may still read LeetCode's notation.
        if let Some(parameters) = arguments::of_json_lines(inputs, &constraints.list_names())
            && let Ok(structure) = arguments::structure(inputs, &parameters, constraints)
            && let Some(inferred) = to_spec(constraints.name(structure))
        {
            return Some(inferred);
        }
        if let Some(inferred) = constraints.format.try_readings(inputs, to_spec) {
            return Some(inferred);
        }
        lines::try_structures(inputs, |mut structure| {
            if constraints.wording.describes_a_format() {
                let guess = Guess::Form("the format, as the statement's could not be read");
                structure[ROOT].guesses.push(guess);
            }
            to_spec(constraints.name(structure))
        })
    }

    /// Bounds a structure by the constraints and by guesses. Returns `None` if no spec with that
    /// structure both accepts the inputs and can generate one.
    fn spec_for_structure(
        &self,
        mut structure: NamedFields,
        constraints: &Constraints,
    ) -> Option<InferredSpec> {
        let wording = &constraints.wording;
        if wording.is_empty() {
            let guess = Guess::Form("all rules of the input, as no statement gives any");
            structure.fields[ROOT].guesses.push(guess);
        }
        self.first_fit(&structure.fields, KeptPatterns::All)?;

        let fits = |fields: &Fields| self.first_fit(fields, KeptPatterns::All).is_some();
        let is_usable = |fields: &Fields| self.usable_fit(fields, KeptPatterns::All).is_some();
        let (mut fields, mut unread) = constraints.apply(structure.clone(), &fits);
        // Generating after each constraint is slow, so it is done only to find one that is too hard.
        if !is_usable(&fields) {
            (fields, unread) = constraints.apply(structure, &is_usable);
        }

        // What the samples happen to be is no rule if the statement has given all the rules.
        let is_all_understood = unread.is_empty() && fields[ROOT].guesses.is_empty();
        let may_have_more_rules = !is_all_understood
            || wording.has_any_word(&WORDS_FOR_PATTERNS)
            || has_unbounded_value(&fields);
        let patterns = if may_have_more_rules { KeptPatterns::All } else { KeptPatterns::None };
        let fit = self
            .usable_fit(&fields, patterns)
            .or_else(|| self.usable_fit(&fields, KeptPatterns::All))?;
        let boldness = self.widen_for_variety(&fields, &fit);

        let not_understood: Vec<String> =
            unread.iter().map(|text| clip(&visible(text), LONGEST_LISTED_SENTENCE)).collect();
        let as_written: Vec<String> =
            wording.possible_powers.iter().map(|&number| wording::as_written(number)).collect();
        let general_guesses = [doubts::general_guesses(&fields), as_written.clone()].concat();
        let header = self.spec_header(&not_understood, &general_guesses);
        let text = header + &self.spec_body(&fields, boldness)?;
        let spec = Spec::parse(&text).ok()?;

        let mut guesses = doubts::all_guesses(&guessed(&fields, boldness));
        guesses.extend(as_written);
        let doubts = Doubts::new(&Guessed {
            widest: &guessed(&fields, Boldness { wider_by: WIDEST, patterns: KeptPatterns::None }),
            patterned: &guessed(&fields, Boldness { wider_by: WIDEST, ..boldness }),
            is_all_understood,
        });
        let style = self.style();
        Some(InferredSpec { text, spec, not_understood, fields, boldness, style, guesses, doubts })
    }

    /// The first fitting spec, provided that it can generate inputs too.
    fn usable_fit(&self, fields: &Fields, most_patterns: KeptPatterns) -> Option<FittingSpec> {
        self.first_fit(fields, most_patterns).filter(|fit| fit.spec.check_possible().is_ok())
    }

    /// Of the specs that accept every input, the one that keeps the most of the patterns in them, up
    /// to `most_patterns`.
    fn first_fit(&self, fields: &Fields, most_patterns: KeptPatterns) -> Option<FittingSpec> {
        let levels = [KeptPatterns::All, KeptPatterns::Likely, KeptPatterns::None];
        for patterns in levels.into_iter().skip_while(|&level| level != most_patterns) {
            let boldness = Boldness { wider_by: 0, patterns };
            if let Some(spec) = self.spec_if_it_fits(fields, boldness) {
                return Some(FittingSpec { spec, boldness });
            }
        }
        None
    }

    /// Widens the guessed ranges until the spec gives enough different inputs. A wider spec is
    /// taken only if it gives more of them.
    fn widen_for_variety(&self, fields: &Fields, narrowest: &FittingSpec) -> Boldness {
        let mut best = narrowest.boldness;
        let mut best_variety = variety(&narrowest.spec);
        for wider_by in 1..=MOST_WIDENINGS {
            if best_variety >= ENOUGH_VARIETY {
                break;
            }
            let wider = Boldness { wider_by, ..best };
            let Some(spec) = self.spec_if_it_fits(fields, wider) else { continue };
            let wider_variety = variety(&spec);
            if wider_variety > best_variety {
                best = wider;
                best_variety = wider_variety;
            }
        }
        best
    }

    /// The spec that is guessed this boldly, if it parses and accepts every input.
    fn spec_if_it_fits(&self, fields: &Fields, boldness: Boldness) -> Option<Spec> {
        let text = format!("approximate\n{}", self.spec_body(fields, boldness)?);
        let spec = Spec::parse(&text).ok()?;
        let fits = self.inputs.iter().all(|input| spec.validate(input, self.style()).is_ok());
        fits.then_some(spec)
    }

    /// The line `approximate`, and the comments that say what the spec is based on.
    fn spec_header(&self, not_understood: &[String], guesses: &[String]) -> String {
        let mut header = format!("approximate\n# Inferred from {}.\n", self.describe());
        header += "# Once it is exact, remove the first line, and it will validate inputs too.\n";
        for line in not_understood {
            header += &format!("# Not understood: {line}\n");
        }
        for guess in guesses {
            header += &format!("# guessed: {guess}\n");
        }
        header
    }

    /// Guesses what the fields leave open, and writes them as the lines after the header.
    fn spec_body(&self, fields: &Fields, boldness: Boldness) -> Option<String> {
        let body = write::spec_text(&guessed(fields, boldness))?;
        // The line `json` is needed only for a program that reads JSON from its standard input. A
        // function's arguments are JSON without it.
        let is_json_input = fields.is_json && self.style() == Style::Plain;
        Some(if is_json_input { format!("json\n{body}") } else { body })
    }
}

/// The fields, with a guess for all that they leave open.
fn guessed(fields: &Fields, boldness: Boldness) -> Fields {
    let mut fields = fields.clone();
    guess::complete(&mut fields, boldness);
    fields
}

/// Whether the statement gives neither bound of some number or length.
fn has_unbounded_value(fields: &Fields) -> bool {
    let fields = guessed(fields, Boldness { wider_by: 0, patterns: KeptPatterns::None });
    let mut guesses = fields.ids().flat_map(|id| &fields[id].guesses);
    guesses.any(|guess| {
        matches!(guess, Guess::Range { is_low_guessed: true, is_high_guessed: true, .. })
    })
}

/// How many different inputs a spec gives for the first few seeds.
fn variety(spec: &Spec) -> usize {
    let mut inputs = HashSet::new();
    for seed in 0..VARIETY_SEEDS {
        if let Ok(input) = spec.generate_within(seed, VARIETY_SIZE, VARIETY_VALUES) {
            inputs.insert(input);
        }
    }
    inputs.len()
}
