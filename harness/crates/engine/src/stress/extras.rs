//! The *extra inputs* that are tried besides each seed's own. They come from a spec or from a stored
//! input, and aim at what a plain random input seldom has. The seed decides them.
//!
//! The numbers below are rules of thumb.

use std::sync::Arc;

use harness_spec::{Constants, Flavour, Random, Size, Spec};

use super::constants::constants_of;
use super::shaped::Shapes;
use super::sizes::size_for;
use crate::prepare::{GeneratedInput, PreparedProblem, StructuredInput};

/// The *opening* comes before the input of seed 0. It has this many inputs with small values and
/// counts, up to these limits, and then some with values at their bounds.
const SMALL_OPENING_INPUTS: u64 = 96;
const LARGEST_OPENING_REACH: u64 = 6;
const LARGEST_OPENING_SIZE: u64 = 6;
const EDGE_OPENING_INPUTS: u64 = 12;
/// This many of its first inputs, which have the smallest values, are at an extreme too.
const SMALLEST_OPENING_INPUTS: u64 = 12;
pub const OPENING_INPUTS: usize = (SMALL_OPENING_INPUTS + EDGE_OPENING_INPUTS) as usize;

/// How many extra inputs each seed has. A generator knows the problem better, and so gets more of the time.
const EXTRAS_PER_SEED: u64 = 4;
const EXTRAS_BESIDE_A_GENERATOR: u64 = 1;
/// An input with more values than this is left to the seeds' own inputs, since it takes long to run.
const MOST_VALUES: usize = 20_000;

const SMALL_REACHES: [u64; 8] = [1, 1, 2, 2, 3, 4, 6, 10];
const SMALL_SIZES: [u64; 8] = [2, 3, 3, 4, 5, 6, 8, 10];
/// The sizes of the other inputs. Many bounds are 100 or 1000, and a count often equals its size.
const VARIED_SIZES: [u64; 16] = [1, 2, 3, 3, 4, 4, 5, 6, 8, 10, 15, 25, 50, 100, 200, 1000];

/// If a spec's largest size is at most this, one in so many of those inputs has it.
const LARGEST_FULL_SIZE: u64 = 5000;
const INPUTS_PER_FULL_SIZE: u64 = 12;
const MOST_SHAPE_MUTATIONS: u64 = 2;
/// The size of the new input whose values are blended into a stored one. Samples are about as large.
const DONOR_SIZE: Size = Size::Exactly(8);

/// A kind of extra input.
#[derive(Clone, Copy)]
enum Extra {
    /// All its values are small, so that many are equal.
    Small,
    /// All its values are at or next to their bounds.
    Edges,
    /// Its values are of any magnitude, round, alike, or near the programs' constants.
    Varied,
    /// A `Varied` input in which some values follow from others.
    Related,
    /// It has one of the shapes that hurt, or a mutation of that.
    Shaped,
    /// It comes from any of the inferred specs, which may assume less than the main one.
    Bolder,
    /// A stored input with a few values changed at random.
    MutatedStored,
    /// A stored input in which some values follow from others.
    RelatedStored,
    /// A stored input with one or two values of a new input in it.
    BlendedStored,
}

/// The extra inputs take these kinds in turn.
const KINDS: [Extra; 14] = [
    Extra::Small,
    Extra::Varied,
    Extra::Related,
    Extra::MutatedStored,
    Extra::Small,
    Extra::Varied,
    Extra::Related,
    Extra::Bolder,
    Extra::Edges,
    Extra::Varied,
    Extra::Related,
    Extra::RelatedStored,
    Extra::BlendedStored,
    Extra::Shaped,
];

/// Makes a problem's extra inputs. Each is made only when it is needed.
pub struct Extras<'a> {
    prepared: &'a PreparedProblem,
    /// The written spec, or else the inferred one and its bolder forms.
    specs: &'a [Arc<Spec>],
    constants: Constants,
    shapes: Option<Shapes<'a>>,
}

impl<'a> Extras<'a> {
    pub fn new(prepared: &'a PreparedProblem) -> Self {
        let specs = prepared.inputs().sources().specs();
        let constants =
            if specs.is_empty() { Constants::default() } else { constants_of(prepared.selected()) };
        Self {
            prepared,
            specs,
            constants,
            shapes: specs.first().map(|spec| Shapes::of_spec(prepared, spec)),
        }
    }

    /// The opening's input with this number.
    pub fn opening_input(&self, number: usize) -> Option<GeneratedInput> {
        let number = number as u64;
        if number == 0 {
            let smallest =
                self.generate(self.specs.first()?, 0, Size::OneCase(0), Flavour::Small(0));
            return self.named(smallest, 0);
        }
        let size = Size::UpTo(1 + number % LARGEST_OPENING_SIZE);
        let flavour = if number < SMALL_OPENING_INPUTS {
            Flavour::Small(1 + number * LARGEST_OPENING_REACH / SMALL_OPENING_INPUTS)
        } else {
            Flavour::Edges
        };
        self.named(self.generate(self.specs.first()?, number, size, flavour), 0)
    }

    /// The inputs that come after the seed's own.
    pub fn of_seed(&self, seed: u64) -> impl Iterator<Item = GeneratedInput> {
        let has_generator = !self.prepared.inputs().sources().generators.is_empty();
        let count = if has_generator { EXTRAS_BESIDE_A_GENERATOR } else { EXTRAS_PER_SEED };
        let first = seed.wrapping_mul(count);
        (0..count)
            .filter_map(move |index| self.named(self.extra_input(first.wrapping_add(index)), seed))
    }

    /// Names the seed of the search as the input's origin, in place of the one that it was drawn with.
    fn named(&self, input: Option<GeneratedInput>, seed: u64) -> Option<GeneratedInput> {
        let spec = self.prepared.inputs().name_of_spec();
        let origin = format!("{spec}, seed {seed} (an extra input)");
        Some(GeneratedInput { origin, ..input? })
    }

    /// The extra input with this number, counted over all the seeds.
    fn extra_input(&self, number: u64) -> Option<GeneratedInput> {
        // The number is inverted, so that these draws are independent of those of a seed's own input.
        let mut random = Random::new(!number);
        let spec = pick(&mut random, self.specs)?;
        let seed = random.below(u64::MAX);
        let small_size = Size::UpTo(*pick(&mut random, &SMALL_SIZES)?);
        let varied_size = varied_size(&mut random, spec)?;
        let varied = || self.generate(spec, seed, varied_size, Flavour::Varied(&self.constants));
        let reader = &self.prepared.reader;
        let kind_count = KINDS.len() as u64;
        match KINDS[(number % kind_count) as usize] {
            Extra::Small => {
                let reach = *pick(&mut random, &SMALL_REACHES)?;
                self.generate(spec, seed, small_size, Flavour::Small(reach))
            }
            Extra::Edges => self.generate(spec, seed, varied_size, Flavour::Edges),
            Extra::Varied => varied(),
            Extra::Related => self.related(&varied()?.structure?, !seed),
            Extra::Bolder => {
                let size = size_for(number / kind_count, spec.largest_size());
                self.generate(spec, seed, size, Flavour::Usual)
            }
            Extra::Shaped => self.shaped(&mut random, varied_size),
            Extra::MutatedStored => reader.mutation(reader.stored_structures(), seed),
            Extra::BlendedStored => {
                let original = pick(&mut random, reader.stored_structures())?;
                let flavours = [Flavour::Usual, Flavour::Varied(&self.constants)];
                self.blended(original, seed, *pick(&mut random, &flavours)?)
            }
            Extra::RelatedStored => {
                self.related(pick(&mut random, reader.stored_structures())?, seed)
            }
        }
    }

    fn generate(
        &self,
        spec: &Arc<Spec>,
        seed: u64,
        size: Size,
        flavour: Flavour<'_>,
    ) -> Option<GeneratedInput> {
        self.prepared.inputs().run_spec_with(spec, seed, size, flavour, MOST_VALUES).ok()
    }

    fn shaped(&self, random: &mut Random, size: Size) -> Option<GeneratedInput> {
        let shapes = self.shapes.as_ref()?;
        let mut shape = pick(random, &shapes.presets)?.clone();
        let seed = random.below(u64::MAX);
        for _ in 0..random.below(MOST_SHAPE_MUTATIONS + 1) {
            shape = shapes.mutations_of(&shape, random.below(u64::MAX)).pop()?;
        }
        self.generate(self.specs.first()?, seed, size, Flavour::Shaped(&shape))
    }

    fn blended(
        &self,
        original: &StructuredInput,
        seed: u64,
        flavour: Flavour<'_>,
    ) -> Option<GeneratedInput> {
        let StructuredInput { spec, values } = original;
        let donor = spec.generate_with(seed, DONOR_SIZE, flavour, MOST_VALUES).ok()?;
        let blended = spec.blend(values, &donor, !seed, self.prepared.selected().style())?;
        Some(GeneratedInput::from_spec(spec, blended.values, blended.text, String::new()))
    }

    fn related(&self, original: &StructuredInput, seed: u64) -> Option<GeneratedInput> {
        let StructuredInput { spec, values } = original;
        let style = self.prepared.selected().style();
        let related = spec.relate(values, seed, &self.constants, style)?;
        Some(GeneratedInput::from_spec(spec, related.values, related.text, String::new()))
    }
}

/// Whether the opening's input with this number is one of the smallest, or has its values at their bounds.
pub fn is_extreme_in_opening(number: usize) -> bool {
    !(SMALLEST_OPENING_INPUTS..SMALL_OPENING_INPUTS).contains(&(number as u64))
}

/// Now and then every count is at its upper bound, if that leaves the input short enough.
fn varied_size(random: &mut Random, spec: &Spec) -> Option<Size> {
    let largest = spec.largest_size();
    if largest <= LARGEST_FULL_SIZE && random.below(INPUTS_PER_FULL_SIZE) == 0 {
        return Some(Size::OneCase(largest));
    }
    Some(Size::UpTo(*pick(random, &VARIED_SIZES)?))
}

fn pick<'a, T>(random: &mut Random, options: &'a [T]) -> Option<&'a T> {
    options.get(random.below(options.len() as u64) as usize)
}
