//! Works out an approximate `input.spec` from a problem's inputs and its constraints.
//!
//! The steps pass a tree of [`Fields`] along:
//!
//! 1. [`lines`] finds the fields of plain inputs, and [`arguments`] those of a function's
//!    arguments.
//! 2. [`constraints`] adds the bounds and rules that the statement gives.
//! 3. [`guess`] fills in the rest from the values that were seen.
//! 4. [`mod@write`] prints the fields as a spec.
//!
//! The spec language has the last word: a structure or a constraint is kept only if the spec that
//! it leads to parses, and accepts every input.

mod arguments;
mod constraints;
mod fields;
mod formula;
mod guess;
mod lines;
mod numerals;
#[cfg(test)]
mod tests;
mod write;

use std::collections::HashSet;

pub use arguments::{BaseType, Parameter};
use harness_base::text::{clip, counted, visible};
use harness_spec::{Size, Spec, Style};

use crate::Statement;
use constraints::Constraints;
use fields::Fields;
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
/// A constraint that was not understood is clipped to this length.
const LONGEST_LISTED_CONSTRAINT: usize = 200;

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
    /// The constraints that the spec does not reflect.
    pub not_understood: Vec<String>,
    /// What the spec was written from, before any guess.
    fields: Fields,
}

impl InferredSpec {
    /// Each bound or rule of the spec that the statement did not give.
    pub fn guesses(&self) -> Vec<String> {
        let comments = self.text.lines().filter_map(|line| line.split_once("# guessed: "));
        comments.map(|(_, guess)| guess.to_owned()).collect()
    }

    /// Why an input may be illegal. There is no doubt if the list is empty.
    pub fn doubts(&self, _input: &str) -> Vec<String> {
        let mut doubts = self.not_understood.clone();
        doubts.extend(self.guesses());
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
            Some(statement) => Constraints::find(statement),
            None => Constraints::default(),
        };
        let inferred = match &self.parameters {
            Some(parameters) => {
                if parameters.is_empty() && inputs.is_empty() {
                    let why = "it has no stored input, and its source does not tell the parameters";
                    return Err(why.to_owned());
                }
                let structure = arguments::structure(&inputs, parameters, &constraints)?;
                self.spec_for_structure(structure, &constraints)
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

    /// Forms of the spec that assume less. The first only drops weak guesses that values are
    /// distinct. The others drop the patterns of the samples and have ever wider ranges. Those make
    /// many illegal inputs, so they are given only if `can_validate`, that is, if the problem has a
    /// validator.
    pub fn bolder_specs(&self, inferred: &InferredSpec, can_validate: bool) -> Vec<Spec> {
        let mut levels = vec![Boldness { wider_by: 0, patterns: KeptPatterns::Likely }];
        if can_validate {
            for wider_by in BOLDER_BY {
                levels.push(Boldness { wider_by, patterns: KeptPatterns::None });
            }
        }
        let fields = &inferred.fields;
        let mut known_bodies = HashSet::from([self.spec_body(fields, Boldness::default())]);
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

    /// Tries the structures that the inputs may have, likeliest first, until one gives a spec.
    fn spec_for_plain_inputs(
        &self,
        inputs: &[&str],
        constraints: &Constraints,
    ) -> Option<InferredSpec> {
        // A program with a `main` of its own may still read LeetCode's notation.
        if let Some(parameters) = arguments::of_json_lines(inputs, &constraints.list_names())
            && let Ok(structure) = arguments::structure(inputs, &parameters, constraints)
            && let Some(inferred) = self.spec_for_structure(structure, constraints)
        {
            return Some(inferred);
        }
        lines::try_structures(inputs, |structure| self.spec_for_structure(structure, constraints))
    }

    /// Bounds a structure by the constraints and by guesses. Returns `None` if no spec with that
    /// structure both accepts the inputs and can generate one.
    fn spec_for_structure(
        &self,
        structure: Fields,
        constraints: &Constraints,
    ) -> Option<InferredSpec> {
        let fits = |fields: &Fields| self.most_cautious_fit(fields).is_some();
        let (mut fields, mut ignored_lines) = constraints.apply(&structure, &fits);
        // If the constraints together leave no usable spec, they are all dropped and listed as not
        // understood.
        if self.usable_fit(&fields).is_none() {
            fields = structure;
            ignored_lines = constraints.lines();
        }
        let fit = self.usable_fit(&fields)?;
        let boldness = self.widen_for_variety(&fields, &fit);

        let not_understood: Vec<String> = ignored_lines
            .iter()
            .map(|line| clip(&visible(line), LONGEST_LISTED_CONSTRAINT))
            .collect();
        let text = self.spec_header(&not_understood) + &self.spec_body(&fields, boldness);
        let spec = Spec::parse(&text).ok()?;
        Some(InferredSpec { text, spec, not_understood, fields })
    }

    /// The most cautious spec that accepts every input, provided that it can generate inputs too.
    fn usable_fit(&self, fields: &Fields) -> Option<FittingSpec> {
        self.most_cautious_fit(fields).filter(|fit| fit.spec.check_possible().is_ok())
    }

    /// Of the specs that accept every input, the one that keeps the most of the patterns in them.
    fn most_cautious_fit(&self, fields: &Fields) -> Option<FittingSpec> {
        for patterns in [KeptPatterns::All, KeptPatterns::Likely, KeptPatterns::None] {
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
        let text = format!("approximate\n{}", self.spec_body(fields, boldness));
        let spec = Spec::parse(&text).ok()?;
        let fits = self.inputs.iter().all(|input| spec.validate(input, self.style()).is_ok());
        fits.then_some(spec)
    }

    /// The line `approximate`, and the comments that say what the spec is based on.
    fn spec_header(&self, not_understood: &[String]) -> String {
        let mut header = format!("approximate\n# Inferred from {}.\n", self.describe());
        header += "# Once it is exact, remove the first line, and it will validate inputs too.\n";
        for line in not_understood {
            header += &format!("# Not understood: {line}\n");
        }
        header
    }

    /// Guesses what the fields leave open, and writes them as the lines after the header.
    fn spec_body(&self, fields: &Fields, boldness: Boldness) -> String {
        let mut fields = fields.clone();
        guess::complete(&mut fields, boldness);
        let body = write::spec_text(&fields);
        // The line `json` is needed only for a program that reads JSON from its standard input. A
        // function's arguments are JSON without it.
        if fields.is_json && self.style() == Style::Plain { format!("json\n{body}") } else { body }
    }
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
