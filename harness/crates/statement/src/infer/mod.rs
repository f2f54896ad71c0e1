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
//! The spec language has the last word, in [`fitting`]: a structure or a constraint is kept only if the spec that
//! it leads to parses, and accepts every input.

mod arguments;
mod constraints;
mod doubts;
mod fields;
mod fitting;
mod format;
mod formula;
mod guess;
mod lines;
mod names;
mod numerals;
mod open_bounds;
#[cfg(test)]
mod tests;
mod wording;
mod write;

use std::collections::HashSet;

pub use arguments::{BaseType, Parameter};
use harness_base::text::{clip, counted, visible};
use harness_spec::{Spec, Style};
pub use open_bounds::{GuessedBound, Quantity};

use crate::Statement;
use constraints::{Bounded, Constraints};
use doubts::{Doubts, Guessed};
use fields::{Fields, Guess, ROOT};
use format::NamedFields;
use guess::{Boldness, KeptPatterns, guessed};
use wording::Wording;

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
        let bounded = self.apply_constraints(structure, constraints);

        // What the samples happen to be is no rule if the statement has given all the rules.
        let fields = &bounded.fields;
        let has_all_rules = bounded.is_all_understood()
            && !wording.has_any_word(&WORDS_FOR_PATTERNS)
            && !has_unbounded_value(fields);
        let patterns = if has_all_rules { KeptPatterns::None } else { KeptPatterns::All };
        let fit = self
            .usable_fit(fields, patterns)
            .or_else(|| self.usable_fit(fields, KeptPatterns::All))?;
        let boldness = self.widen_for_variety(fields, &fit);
        self.write_up(bounded, boldness, wording)
    }

    fn apply_constraints(&self, structure: NamedFields, constraints: &Constraints) -> Bounded {
        let fits = |fields: &Fields| self.first_fit(fields, KeptPatterns::All).is_some();
        let is_usable = |fields: &Fields| self.usable_fit(fields, KeptPatterns::All).is_some();
        let bounded = constraints.apply(structure.clone(), &fits);
        if is_usable(&bounded.fields) {
            return bounded;
        }
        // Generating after each constraint is slow, so it is done only to find one that is too hard.
        constraints.apply(structure, &is_usable)
    }

    /// Writes the spec, with its guesses and what tells of an input's doubts.
    fn write_up(
        &self,
        bounded: Bounded,
        boldness: Boldness,
        wording: &Wording,
    ) -> Option<InferredSpec> {
        let is_all_understood = bounded.is_all_understood();
        let Bounded { fields, unread } = bounded;
        let not_understood: Vec<String> =
            unread.iter().map(|text| clip(&visible(text), LONGEST_LISTED_SENTENCE)).collect();
        let as_written: Vec<String> =
            wording.possible_powers.iter().map(|&number| wording::as_written(number)).collect();

        let general_guesses = [doubts::general_guesses(&fields), as_written.clone()].concat();
        let header = self.spec_header(&not_understood, &general_guesses);
        let text = header + &self.spec_body(&fields, boldness)?;
        let spec = Spec::parse(&text).ok()?;

        let guesses = [doubts::all_guesses(&guessed(&fields, boldness)), as_written].concat();
        let doubts = Doubts::new(&Guessed {
            widest: &guessed(&fields, Boldness { wider_by: WIDEST, patterns: KeptPatterns::None }),
            patterned: &guessed(&fields, Boldness { wider_by: WIDEST, ..boldness }),
            is_all_understood,
        });
        let style = self.style();
        Some(InferredSpec { text, spec, not_understood, fields, boldness, style, guesses, doubts })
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
}

/// Whether the statement gives neither bound of some number or length.
fn has_unbounded_value(fields: &Fields) -> bool {
    let fields = guessed(fields, Boldness { wider_by: 0, patterns: KeptPatterns::None });
    let mut guesses = fields.ids().flat_map(|id| &fields[id].guesses);
    guesses.any(|guess| {
        matches!(guess, Guess::Range { is_low_guessed: true, is_high_guessed: true, .. })
    })
}
