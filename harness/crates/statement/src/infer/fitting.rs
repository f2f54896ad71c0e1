//! Finds how boldly the fields can be guessed, so that their spec still accepts every input.

use std::collections::HashSet;

use harness_spec::{Size, Spec};

use super::fields::Fields;
use super::guess::{Boldness, KeptPatterns, guessed};
use super::{Evidence, write};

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

/// A spec that accepts every input, and how boldly it was guessed.
pub(super) struct FittingSpec {
    spec: Spec,
    pub(super) boldness: Boldness,
}

impl Evidence {
    /// The first fitting spec, provided that it can generate inputs too.
    pub(super) fn usable_fit(
        &self,
        fields: &Fields,
        most_patterns: KeptPatterns,
    ) -> Option<FittingSpec> {
        self.first_fit(fields, most_patterns).filter(|fit| fit.spec.check_possible().is_ok())
    }

    /// Of the specs that accept every input, the one that keeps the most of the patterns in them, up
    /// to `most_patterns`.
    pub(super) fn first_fit(
        &self,
        fields: &Fields,
        most_patterns: KeptPatterns,
    ) -> Option<FittingSpec> {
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
    pub(super) fn widen_for_variety(&self, fields: &Fields, narrowest: &FittingSpec) -> Boldness {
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
    pub(super) fn spec_if_it_fits(&self, fields: &Fields, boldness: Boldness) -> Option<Spec> {
        let text = format!("approximate\n{}", self.spec_body(fields, boldness)?);
        let spec = Spec::parse(&text).ok()?;
        let fits = self.inputs.iter().all(|input| spec.validate(input, self.style()).is_ok());
        fits.then_some(spec)
    }

    /// Guesses what the fields leave open, and writes them as the lines after the header.
    pub(super) fn spec_body(&self, fields: &Fields, boldness: Boldness) -> Option<String> {
        write::spec_body(&guessed(fields, boldness), self.style())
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
