//! Adds the cases that the setting `generated-cases` asks for.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Result, bail};
use harness_model::{Case, Data, GeneratorCall, GroupId, Helper, Problem};
use harness_spec::{Size, Spec};

/// The size of a spec's inputs grows over this many seeds, and then starts again.
const SEEDS_IN_A_CYCLE: u32 = 10;
/// The first seeds of a cycle get at least this size.
const SMALLEST_SIZE: u64 = 2;

/// Adds `count` cases from the problem's spec, and as many from each of its generators. They are
/// named after their seeds, as in `spec/0` and `gen/0`. Nothing is generated until they are run.
///
/// It is an error if two of the problem's cases then have the same name.
pub fn add_generated_cases(problem: &mut Problem, count: u64) -> Result<()> {
    let group = problem.layout.group;
    if let Some(spec) = &problem.spec {
        for seed in 0..count {
            let input = Data::FromSpec { seed, size: size_for_seed(spec, seed) };
            problem.cases.push(generated_case("spec", seed, input, group));
        }
    }
    for generator in &problem.helpers.generators {
        let name = short_name(generator, &problem.helpers.generators);
        for seed in 0..count {
            let call = GeneratorCall::with_seed(seed);
            let input = Data::FromGenerator { generator: generator.clone(), call };
            problem.cases.push(generated_case(name, seed, input, group));
        }
    }
    check_names_differ(&problem.cases)
}

fn generated_case(generator_name: &str, seed: u64, input: Data, group: GroupId) -> Case {
    Case { group, ..Case::new(format!("{generator_name}/{seed}"), input, None) }
}

/// A generator's stem, or its whole name if another has that stem, as `gen.py` and `gen.cpp` do.
fn short_name<'a>(generator: &'a Helper, all: &[Arc<Helper>]) -> &'a str {
    let shares_its_stem =
        all.iter().any(|other| other.name != generator.name && other.stem() == generator.stem());
    if shares_its_stem { &generator.name } else { generator.stem() }
}

/// The size of a seed's input. Within a cycle it grows by about the same factor at each seed, and
/// the cycle's last seed has the largest size that the spec allows. If that is 512, the sizes are
/// 2, 2, 4, 8 and so on.
fn size_for_seed(spec: &Spec, seed: u64) -> Size {
    let last_step = SEEDS_IN_A_CYCLE - 1;
    let step = (seed % u64::from(SEEDS_IN_A_CYCLE)) as u32;
    if step == last_step {
        return Size::MAX;
    }
    let largest = spec.largest_size();
    let halvings = largest.ilog2() * (last_step - step) / last_step;
    Size::UpTo((largest >> halvings).max(SMALLEST_SIZE))
}

fn check_names_differ(cases: &[Case]) -> Result<()> {
    // If every case is a stored file, pairing the files has already checked the names.
    if cases.iter().all(|case| case.input.file().is_some()) {
        return Ok(());
    }
    let mut cases_by_name = HashMap::new();
    for case in cases {
        if let Some(earlier) = cases_by_name.insert(&case.name, case) {
            bail!(
                "{} and {} are both the input of case `{}`",
                earlier.input.origin(),
                case.input.origin(),
                case.name
            );
        }
    }
    Ok(())
}
