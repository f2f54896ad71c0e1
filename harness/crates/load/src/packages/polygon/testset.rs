//! The limits and the tests of a Polygon package.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use harness_base::units::{parse_size, parse_time_limit};
use harness_compare::Mode;
use harness_model::{Case, Data, GeneratorCall, Helper, Missing};
use roxmltree::Node;

use super::groups::put_in_groups;
use super::programs::generator;
use super::xml::{below, numbered, test_count, value};
use crate::config::plain_file_name;
use crate::packages::ProblemDraft;

pub fn read(draft: &mut ProblemDraft<'_>, problem: Node<'_, '_>) -> Result<()> {
    let judging = below(problem, &["judging"]).pop().context("there is no <judging>")?;
    ensure!(
        judging.attribute("run-count").is_none_or(|count| count == "1"),
        "problems that are run twice are not supported"
    );
    let named_file = |attribute, stream| {
        judging
            .attribute(attribute)
            .filter(|name| !name.is_empty() && *name != stream)
            .map(plain_file_name)
            .transpose()
    };
    draft.problem.input_file = named_file("input-file", "stdin").map_err(|cause| anyhow!(cause))?;
    draft.problem.output_file =
        named_file("output-file", "stdout").map_err(|cause| anyhow!(cause))?;

    let sets = below(judging, &["testset"]);
    let set = *sets
        .iter()
        .find(|set| set.attribute("name") == Some("tests"))
        .or(sets.first())
        .context("there is no <testset>")?;
    for other in sets.iter().filter(|other| **other != set) {
        draft.warnings.push(format!(
            "the testset `{}` is not judged",
            other.attribute("name").unwrap_or_default()
        ));
    }
    draft.settings.time_limit = value(set, "time-limit")
        .map(|ms| parse_time_limit(&format!("{ms}ms")))
        .transpose()
        .map_err(|cause| anyhow!("<time-limit>: {cause}"))?;
    draft.settings.memory_limit = value(set, "memory-limit")
        .map(|bytes| parse_size(&format!("{bytes}B")))
        .transpose()
        .map_err(|cause| anyhow!("<memory-limit>: {cause}"))?;
    draft.settings.mode = Some(Mode::Tokens);
    draft.problem.cases = read_cases(draft, problem, set)?;
    put_in_groups(draft, judging, set)
}

fn read_cases(
    draft: &mut ProblemDraft<'_>,
    problem: Node<'_, '_>,
    set: Node<'_, '_>,
) -> Result<Vec<Case>> {
    let folder = draft.problem.folder.clone();
    let input = |number| {
        numbered(&folder, value(set, "input-path-pattern").unwrap_or("tests/%02d"), number)
    };
    let answer = |number| {
        numbered(&folder, value(set, "answer-path-pattern").unwrap_or("tests/%02d.a"), number)
    };
    let tests = below(set, &["tests", "test"]);
    let (mut cases, mut generators) = (Vec::new(), HashMap::<&str, Option<Arc<Helper>>>::new());
    for number in 1..=test_count(set, |number| input(number).exists())? {
        let (test, input) = (tests.get(number - 1), input(number));
        let command = test
            .and_then(|test| test.attribute("cmd"))
            .filter(|_| !input.exists())
            .unwrap_or_default();
        let (name, arguments) = command.trim().split_once(' ').unwrap_or((command.trim(), ""));
        if !name.is_empty() && !generators.contains_key(name) {
            generators.insert(name, generator(draft, problem, name)?.map(Arc::new));
        }
        let data = match generators.get(name).cloned().flatten() {
            Some(generator) => {
                let arguments = shlex::split(arguments).with_context(|| {
                    format!("the command of test {number} has a quote that is not closed")
                })?;
                let file = test
                    .and_then(|test| test.attribute("from-file"))
                    .map(plain_file_name)
                    .transpose();
                Data::FromGenerator {
                    generator,
                    call: GeneratorCall { arguments, file: file.map_err(|cause| anyhow!(cause))? },
                }
            }
            None if input.exists() => Data::File(input),
            None => {
                draft.missing.push(Missing::PackagedTest { input });
                break;
            }
        };
        let answer = Some(answer(number)).filter(|answer| answer.exists());
        cases.push(Case::new(format!("{number:02}"), data, answer.map(Data::File)));
    }
    Ok(cases)
}
