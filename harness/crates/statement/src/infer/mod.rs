//! Works out an approximate `input.spec` from a problem's inputs and its constraints. Nothing here
//! does I/O.
//!
//! ```text
//! inputs -> Fields ------------> Fields ------> Fields ------> text
//!      lines or arguments  constraints     guess          write
//! ```
//!
//! The spec language has the last word: a structure or a constraint is kept only if the spec that it
//! leads to parses, and accepts every input.

mod arguments;
mod constraints;
mod fields;
mod formula;
mod guess;
mod lines;
#[cfg(test)]
mod tests;
mod write;

use std::collections::HashSet;

pub use arguments::{BaseType, Parameter};
use constraints::Constraints;
use fields::Fields;
use guess::{Boldness, KeptPatterns};
use harness_base::text::{clip, counted, visible};
use harness_spec::{Size, Spec, Style};

/// An inferred spec is widened until this many seeds give enough different inputs.
const VARIETY_SEEDS: u64 = 30;
const ENOUGH_VARIETY: usize = 14;
const MOST_WIDENINGS: u32 = 6;
/// The values that one of those inputs may have.
const VARIETY_VALUES: usize = 100_000;
/// How much wider than the inferred spec each of its bolder forms is.
const BOLDER_BY: [u32; 4] = [0, 3, 9, 24];

/// What is known of a problem's input.
#[derive(Default)]
pub struct Evidence {
    /// In function style, each has one JSON value a line.
    pub inputs: Vec<String>,
    /// How many more inputs the problem has, which are too large or cannot be read.
    pub unread_inputs: usize,
    pub statement: Option<StatementText>,
    /// The parameters of the function to call, if the problem is function-style.
    pub parameters: Option<Vec<Parameter>>,
}

/// Plain text that may have constraints in it.
pub struct StatementText {
    pub file_name: String,
    pub text: String,
    /// Whether it has nothing else, and so needs no heading.
    pub is_all_constraints: bool,
}

pub fn has_constraints(statement: &StatementText) -> bool {
    !Constraints::find(statement).lines().is_empty()
}

pub struct InferredSpec {
    pub text: String,
    pub spec: Spec,
    /// The constraints that the spec does not reflect.
    pub not_understood: Vec<String>,
    /// What the spec was written from, before any guess.
    fields: Fields,
}

impl Evidence {
    fn style(&self) -> Style {
        if self.parameters.is_some() { Style::Arguments } else { Style::Plain }
    }

    /// The error says why there is no spec.
    pub fn infer(&self) -> Result<InferredSpec, String> {
        let inputs: Vec<&str> = self.inputs.iter().map(String::as_str).collect();
        let constraints = self.statement.as_ref().map(Constraints::find).unwrap_or_default();
        let record_width = |place: &str, width| constraints.record_width(place, width);
        let mut structures: Box<dyn Iterator<Item = Fields>> = match &self.parameters {
            Some(parameters) if parameters.is_empty() && inputs.is_empty() => {
                return Err("it has no stored input, and its source does not tell the parameters"
                    .to_owned());
            }
            Some(parameters) => {
                Box::new([arguments::structure(&inputs, parameters, &record_width)?].into_iter())
            }
            None if inputs.iter().all(|input| input.trim().is_empty()) => {
                let why = if self.unread_inputs > 0 {
                    "its stored inputs are too large to learn from, so add a small one"
                } else {
                    "it has no stored input to learn from"
                };
                return Err(why.to_owned());
            }
            None => {
                // A program with a `main` of its own may still read LeetCode's notation.
                let as_json = arguments::of_json_lines(&inputs, &constraints.list_names())
                    .and_then(|parameters| {
                        arguments::structure(&inputs, &parameters, &record_width).ok()
                    });
                Box::new(
                    as_json
                        .into_iter()
                        .chain(std::iter::once_with(|| lines::structures(&inputs)).flatten()),
                )
            }
        };
        structures
            .find_map(|fields| self.refine(fields, &constraints))
            .ok_or_else(|| "no spec was found that fits every stored input".to_owned())
    }

    fn refine(&self, plain: Fields, constraints: &Constraints) -> Option<InferredSpec> {
        let possible = |fields: &Fields| {
            self.boldness_that_fits(fields).filter(|(_, spec)| spec.check_possible().is_ok())
        };
        let (mut fields, mut not_understood) =
            constraints.apply(&plain, &|fields| self.boldness_that_fits(fields).is_some());
        if possible(&fields).is_none() {
            (fields, not_understood) = (plain, constraints.lines());
        }
        let not_understood: Vec<String> =
            not_understood.iter().map(|line| clip(&visible(line), 200)).collect();
        let (mut boldness, spec) = possible(&fields)?;
        let mut variety = self.variety(&spec);
        for wider_by in 1..=MOST_WIDENINGS {
            let wider = Boldness { wider_by, ..boldness };
            let spec =
                (variety < ENOUGH_VARIETY).then(|| self.fitting_spec(&fields, wider)).flatten();
            if let Some(more) = spec.map(|spec| self.variety(&spec)).filter(|&more| more > variety)
            {
                (variety, boldness) = (more, wider);
            }
        }
        let text = self.header(&not_understood) + &self.written(&fields, boldness);
        Some(InferredSpec { spec: Spec::parse(&text).ok()?, text, not_understood, fields })
    }

    fn written(&self, fields: &Fields, boldness: Boldness) -> String {
        let mut fields = fields.clone();
        guess::complete(&mut fields, boldness);
        let heading = if fields.is_json && self.style() == Style::Plain { "json\n" } else { "" };
        heading.to_owned() + &write::spec_text(&fields)
    }

    /// The most cautious guess that fits, and its spec.
    fn boldness_that_fits(&self, fields: &Fields) -> Option<(Boldness, Spec)> {
        let guesses = [KeptPatterns::All, KeptPatterns::Likely, KeptPatterns::None]
            .map(|patterns| Boldness { wider_by: 0, patterns });
        guesses
            .into_iter()
            .find_map(|boldness| Some((boldness, self.fitting_spec(fields, boldness)?)))
    }

    fn fitting_spec(&self, fields: &Fields, boldness: Boldness) -> Option<Spec> {
        let spec = Spec::parse(&format!("approximate\n{}", self.written(fields, boldness))).ok();
        spec.filter(|spec| {
            self.inputs.iter().all(|input| spec.validate(input, self.style()).is_ok())
        })
    }

    fn variety(&self, spec: &Spec) -> usize {
        let inputs = (0..VARIETY_SEEDS)
            .filter_map(|seed| spec.generate_within(seed, Size::UpTo(10), VARIETY_VALUES).ok());
        inputs.collect::<HashSet<_>>().len()
    }

    /// What the spec is inferred from, as in "2 stored inputs and the constraints in README.md".
    pub fn describe(&self) -> String {
        let inputs = match (self.inputs.len(), self.unread_inputs) {
            (0, _) => "the signature".to_owned(),
            (read, 0) => counted(read, "stored input"),
            (read, unread) => format!("the smallest {read} of {} stored inputs", read + unread),
        };
        let statement = self
            .statement
            .as_ref()
            .map(|statement| format!(" and the constraints in {}", visible(&statement.file_name)));
        inputs + &statement.unwrap_or_default()
    }

    fn header(&self, not_understood: &[String]) -> String {
        let listed: String =
            not_understood.iter().map(|line| format!("# Not understood: {line}\n")).collect();
        format!(
            "approximate\n# Inferred from {}.\n# Once it is exact, remove the first line, and it will validate inputs too.\n{listed}",
            self.describe()
        )
    }

    /// Forms of the spec that assume less. The first only lets values be equal. The others reach ever
    /// further and make many illegal inputs, so they are of use only if `can_validate`.
    pub fn bolder_specs(&self, inferred: &InferredSpec, can_validate: bool) -> Vec<Spec> {
        let wider = BOLDER_BY.map(|wider_by| Boldness { wider_by, patterns: KeptPatterns::None });
        let bolder = [Boldness { wider_by: 0, patterns: KeptPatterns::Likely }]
            .into_iter()
            .chain(wider.into_iter().filter(|_| can_validate));
        let mut texts = HashSet::from([self.written(&inferred.fields, Boldness::default())]);
        let distinct =
            bolder.filter(|&boldness| texts.insert(self.written(&inferred.fields, boldness)));
        distinct.filter_map(|boldness| self.fitting_spec(&inferred.fields, boldness)).collect()
    }
}
