//! The cases that `generated-cases` adds, from the spec and from each generator.

use std::collections::HashMap;

use anyhow::{Result, bail};
use harness_model::{Case, Data, GeneratorCall, Problem};
use harness_spec::{Size, Spec};

pub fn add_generated_cases(problem: &mut Problem, count: u64) -> Result<()> {
    let group = problem.layout.group;
    let case = |name: &str, seed, input| Case {
        group,
        ..Case::new(format!("{name}/{seed}"), input, None)
    };
    if let Some(spec) = &problem.spec {
        let input = |seed| Data::FromSpec { seed, size: size_for_seed(spec, seed) };
        problem.cases.extend((0..count).map(|seed| case("spec", seed, input(seed))));
    }
    let generators = &problem.helpers.generators;
    for generator in generators {
        let shares_its_stem = generators
            .iter()
            .any(|other| other.name != generator.name && other.stem() == generator.stem());
        let name = if shares_its_stem { &generator.name } else { generator.stem() };
        let input = |seed| Data::FromGenerator {
            generator: generator.clone(),
            call: GeneratorCall::with_seed(seed),
        };
        problem.cases.extend((0..count).map(|seed| case(name, seed, input(seed))));
    }
    check_names_differ(&problem.cases)
}

/// The size grows from small to the largest over ten seeds, and then starts again.
fn size_for_seed(spec: &Spec, seed: u64) -> Size {
    let (largest, steps_left) = (spec.largest_size(), 9 - (seed % 10) as u32);
    if steps_left == 0 {
        Size::MAX
    } else {
        Size::UpTo((largest >> (largest.ilog2() * steps_left / 9)).max(2))
    }
}

fn check_names_differ(cases: &[Case]) -> Result<()> {
    // Stored files were checked against each other when they were paired.
    if cases.iter().all(|case| case.input.file().is_some()) {
        return Ok(());
    }
    let mut seen = HashMap::new();
    for case in cases {
        if let Some(first) = seen.insert(&case.name, case) {
            let [first, second] = [first, case].map(|case| case.input.origin());
            bail!("{first} and {second} are both the input of case `{}`", case.name);
        }
    }
    Ok(())
}
