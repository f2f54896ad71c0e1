//! The *shapes* of input that make programs slow or overflow: sorted lists, paths, the most test cases.
//!
//! A shape gives each item of a spec a pattern, and so makes an input of any size. Changing a few values
//! of a large input hardly changes a program's time, so it is the shape that gets mutated. Only a search
//! uses shapes, so they may change.

mod collisions;
mod pattern;
mod roles;

use std::collections::{BTreeMap, BTreeSet};

pub(crate) use pattern::{Pattern, Place, make_distinct};
use roles::{Part, Role, form_count, parts_of};

use crate::generate::{Flavour, MAX_VALUES, Size};
use crate::input::free_numbers;
use crate::random::Random;
use crate::syntax::Spec;

/// A shape that has a name of its own. A role that it does not list has its usual pattern.
struct Preset {
    name: &'static str,
    patterns: &'static [(&'static [Role], Pattern)],
}

const LISTS: &[Role] = &[Role::Numbers, Role::Symbols];
const SINGLES: &[Role] = &[Role::Single];
const NUMBERS: &[Role] = &[Role::Numbers, Role::Single];
const COUNTS: &[Role] = &[Role::FirstCount, Role::LaterCount];
const VALUES: &[Role] = &[Role::Numbers, Role::Symbols, Role::Single, Role::Graph];

/// The most telling come first, since a slow program has time for only a few.
const PRESETS: &[Preset] = &[
    Preset { name: "random values", patterns: &[] },
    Preset { name: "equal values, all at their highest", patterns: &[(VALUES, Pattern::Highest)] },
    Preset { name: "the most test cases", patterns: &[(&[Role::Cases], Pattern::Highest)] },
    Preset {
        name: "the longest ranges",
        patterns: &[
            (&[Role::RangeStart], Pattern::NearLowest),
            (&[Role::RangeEnd], Pattern::NearHighest),
        ],
    },
    Preset { name: "a path", patterns: &[(&[Role::Graph], Pattern::Path)] },
    Preset { name: "a star", patterns: &[(&[Role::Graph], Pattern::Star)] },
    Preset {
        name: "consecutive values",
        patterns: &[(LISTS, Pattern::Consecutive), (SINGLES, Pattern::Highest)],
    },
    Preset { name: "reversed values", patterns: &[(LISTS, Pattern::Falling)] },
    Preset { name: "sorted values", patterns: &[(LISTS, Pattern::Rising)] },
    Preset {
        name: "equal values, all at their lowest",
        patterns: &[(LISTS, Pattern::Lowest), (SINGLES, Pattern::Highest)],
    },
    Preset {
        name: "keys that collide in GCC's hash tables",
        patterns: &[(&[Role::Numbers], Pattern::GccCollisions)],
    },
    Preset {
        name: "keys that collide in Python's dict",
        patterns: &[(&[Role::Numbers], Pattern::PythonDictCollisions)],
    },
    Preset {
        name: "keys that collide in Python's set",
        patterns: &[(&[Role::Numbers], Pattern::PythonSetCollisions)],
    },
    Preset { name: "large primes", patterns: &[(NUMBERS, Pattern::Prime)] },
    Preset { name: "low and high values by turns", patterns: &[(LISTS, Pattern::Alternating)] },
    Preset {
        name: "the first count at its lowest",
        patterns: &[(&[Role::FirstCount], Pattern::Lowest), (SINGLES, Pattern::Highest)],
    },
    Preset {
        name: "the first count at the square root of its bound",
        patterns: &[(&[Role::FirstCount], Pattern::Root)],
    },
    Preset {
        name: "the most test cases, each of the least size",
        patterns: &[(&[Role::Cases], Pattern::Highest), (COUNTS, Pattern::Lowest)],
    },
    Preset { name: "only two different values", patterns: &[(LISTS, Pattern::TwoValues)] },
    Preset { name: "squares of primes", patterns: &[(SINGLES, Pattern::PrimeSquare)] },
    Preset { name: "numbers with many divisors", patterns: &[(NUMBERS, Pattern::ManyDivisors)] },
];

impl Preset {
    fn pattern_for(&self, role: Role) -> Pattern {
        let listed = self.patterns.iter().find(|(roles, _)| roles.contains(&role));
        listed.map_or(usual_pattern(role), |&(_, pattern)| pattern)
    }

    /// Whether the spec has a part that the preset is named for. The first of its patterns says which.
    fn suits(&self, parts: &[Part]) -> bool {
        let Some(&(roles, _)) = self.patterns.first() else { return true };
        parts.iter().any(|part| roles.contains(&part.role))
    }
}

/// One test case, which is as large as it can be.
fn usual_pattern(role: Role) -> Pattern {
    match role {
        Role::Cases => Pattern::Lowest,
        Role::FirstCount | Role::LaterCount => Pattern::Highest,
        _ => Pattern::Random,
    }
}

/// The patterns that a mutation may give to a part.
fn patterns_for(role: Role) -> &'static [Pattern] {
    use Pattern::*;
    match role {
        Role::Cases | Role::FirstCount | Role::LaterCount => &[Highest, Lowest, Root, Middle],
        Role::Single => &[Random, Highest, Lowest, Middle, Root, Prime, PrimeSquare, ManyDivisors],
        Role::Numbers => &[
            Random,
            Highest,
            Lowest,
            NearHighest,
            NearLowest,
            Rising,
            Falling,
            Consecutive,
            Alternating,
            TwoValues,
            Prime,
            ManyDivisors,
            GccCollisions,
            PythonDictCollisions,
            PythonSetCollisions,
        ],
        Role::RangeStart | Role::RangeEnd => &[Random, Highest, Lowest, Middle, Rising, Falling],
        Role::Symbols | Role::Alternatives => &[
            Random,
            Highest,
            Lowest,
            NearHighest,
            NearLowest,
            Rising,
            Falling,
            Consecutive,
            Alternating,
            TwoValues,
        ],
        Role::Graph => &[Random, Path, Star, BalancedTree],
    }
}

/// A way to fill an input. It has a meaning only together with the [`Spec`] that it came from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct InputShape {
    /// An index into `PRESETS`.
    preset: usize,
    /// The pattern of each item, by its id.
    patterns: BTreeMap<usize, Pattern>,
    /// The branches of an `either`, such as the forms of a query, that are never taken, counted from 0.
    omitted_forms: BTreeSet<usize>,
}

impl InputShape {
    /// This many of a spec's first shapes have random values, or the highest.
    pub const RANDOM_AND_HIGHEST: usize = 2;

    fn new(preset: usize, patterns: BTreeMap<usize, Pattern>) -> Self {
        Self { preset, patterns, omitted_forms: BTreeSet::new() }
    }

    /// The same shape, in which no `either` takes the branches with these indices.
    pub fn without_forms(&self, forms: &BTreeSet<usize>) -> Self {
        Self { omitted_forms: &self.omitted_forms | forms, ..self.clone() }
    }

    /// The branches that an `either` of this many may take. If all are omitted, that is the first.
    pub(crate) fn forms_among(&self, count: usize) -> Vec<usize> {
        let forms: Vec<usize> =
            (0..count).filter(|form| !self.omitted_forms.contains(form)).collect();
        if forms.is_empty() { vec![0] } else { forms }
    }

    pub(crate) fn pattern_of(&self, item_id: usize) -> Option<Pattern> {
        self.patterns.get(&item_id).copied()
    }
}

impl Spec {
    /// The shapes that have a name and differ for this spec, the most telling first. The first of all is
    /// one random test case.
    pub fn shapes(&self) -> Vec<InputShape> {
        let parts = parts_of(self);
        let mut shapes: Vec<InputShape> = Vec::new();
        for (index, preset) in PRESETS.iter().enumerate() {
            let patterns: BTreeMap<usize, Pattern> =
                parts.iter().map(|part| (part.id, preset.pattern_for(part.role))).collect();
            let is_new = shapes.iter().all(|shape| shape.patterns != patterns);
            if is_new && preset.suits(&parts) {
                shapes.push(InputShape::new(index, patterns));
            }
        }
        shapes
    }

    /// How many branches its largest `either` has, such as the forms of a query.
    pub fn form_count(&self) -> usize {
        form_count(&self.statements)
    }

    /// The size beyond which shaped inputs change no further. With no count, it is the largest value.
    pub fn largest_shaped_size(&self) -> u64 {
        if self.has_counts() {
            return self.largest_size();
        }
        let patterns = parts_of(self).iter().map(|part| (part.id, Pattern::Highest)).collect();
        let highest = InputShape::new(0, patterns);
        let made = self.generate_with(0, Size::MAX, Flavour::Shaped(&highest), MAX_VALUES);
        let Ok(mut input) = made else { return 1 };
        let largest = free_numbers(&mut input.values).into_iter().map(|number| *number).max();
        largest.unwrap_or(1).clamp(1, u64::MAX.into()) as u64
    }

    /// Every shape that differs from this one in the pattern of one item or by one form, in an order that the seed decides.
    pub fn mutations_of(&self, shape: &InputShape, seed: u64) -> Vec<InputShape> {
        let mut mutations = Vec::new();
        for part in parts_of(self) {
            for &pattern in patterns_for(part.role) {
                if shape.pattern_of(part.id) != Some(pattern) {
                    let mut mutation = shape.clone();
                    mutation.patterns.insert(part.id, pattern);
                    mutations.push(mutation);
                }
            }
        }
        let forms = shape.forms_among(self.form_count());
        if forms.len() > 1 {
            mutations
                .extend(forms.iter().map(|&form| shape.without_forms(&BTreeSet::from([form]))));
        }
        Random::new(seed).shuffle(&mut mutations);
        mutations
    }

    /// Such as "sorted values", or "sorted values, but `k` at its lowest" for a mutation.
    pub fn name_of_shape(&self, shape: &InputShape) -> String {
        let preset = &PRESETS[shape.preset];
        let mut changes = Vec::new();
        for part in parts_of(self) {
            if let Some(pattern) = shape.pattern_of(part.id)
                && pattern != preset.pattern_for(part.role)
            {
                changes.push(format!("{} {}", part.label, pattern.words()));
            }
        }
        for form in &shape.omitted_forms {
            changes.push(format!("no query of form {}", form + 1));
        }
        if changes.is_empty() {
            return preset.name.to_owned();
        }
        format!("{}, but {}", preset.name, changes.join(" and "))
    }
}
