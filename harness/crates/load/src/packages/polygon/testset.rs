//! Reads the `<judging>` element of a Polygon package, which has its limits and its tests.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use harness_base::units::{parse_size, parse_time_limit};
use harness_compare::Mode;
use harness_model::{Case, Data, GeneratorCall, Helper, Missing};
use roxmltree::Node;

use super::groups;
use super::numbering::{numbered_path, test_count};
use super::programs::find_generator;
use super::xml::{child, child_text, elements_at};
use crate::config::plain_file_name;
use crate::packages::ProblemDraft;

const DEFAULT_INPUT_PATTERN: &str = "tests/%02d";
const DEFAULT_ANSWER_PATTERN: &str = "tests/%02d.a";

/// Gives the problem its input and output files, its limits, its cases and their groups.
pub fn read(draft: &mut ProblemDraft<'_>, problem_xml: Node<'_, '_>) -> Result<()> {
    let judging = child(problem_xml, "judging").context("there is no <judging>")?;
    ensure!(
        judging.attribute("run-count").is_none_or(|count| count == "1"),
        "problems that are run twice are not supported"
    );
    draft.problem.input_file = file_in_place_of("stdin", judging.attribute("input-file"))?;
    draft.problem.output_file = file_in_place_of("stdout", judging.attribute("output-file"))?;

    let testset = choose_testset(judging, draft.warnings)?;
    read_limits(draft, testset)?;
    draft.package_settings.mode = Some(Mode::Tokens);
    draft.problem.cases = read_cases(draft, problem_xml, testset)?;
    groups::read(draft, judging, testset)
}

/// The file that a solution must use in place of a standard stream. There is none if the attribute
/// is absent or empty, or names the stream itself.
fn file_in_place_of(stream: &str, attribute: Option<&str>) -> Result<Option<String>> {
    let name = attribute.unwrap_or_default();
    if name.is_empty() || name == stream {
        return Ok(None);
    }
    let name = plain_file_name(name).map_err(|cause| anyhow!(cause))?;
    Ok(Some(name))
}

/// The testset that is named `tests`, or else the first. Each of the others gets a warning.
fn choose_testset<'a, 'input>(
    judging: Node<'a, 'input>,
    warnings: &mut Vec<String>,
) -> Result<Node<'a, 'input>> {
    let testsets = elements_at(judging, &["testset"]);
    let named_tests = testsets.iter().find(|testset| testset.attribute("name") == Some("tests"));
    let chosen = *named_tests.or(testsets.first()).context("there is no <testset>")?;
    for testset in testsets {
        if testset != chosen {
            let name = testset.attribute("name").unwrap_or_default();
            warnings.push(format!("the testset `{name}` is not judged"));
        }
    }
    Ok(chosen)
}

fn read_limits(draft: &mut ProblemDraft<'_>, testset: Node<'_, '_>) -> Result<()> {
    if let Some(milliseconds) = child_text(testset, "time-limit") {
        let limit = parse_time_limit(&format!("{milliseconds}ms"))
            .map_err(|cause| anyhow!("<time-limit>: {cause}"))?;
        draft.package_settings.time_limit = Some(limit);
    }
    if let Some(bytes) = child_text(testset, "memory-limit") {
        let limit =
            parse_size(&format!("{bytes}B")).map_err(|cause| anyhow!("<memory-limit>: {cause}"))?;
        draft.package_settings.memory_limit = Some(limit);
    }
    Ok(())
}

/// The testset's tests, as the cases `01`, `02` and so on. An input that the package lacks is made
/// by the test's command. If it cannot be, the problem is incomplete, and the later tests are not
/// read.
fn read_cases(
    draft: &mut ProblemDraft<'_>,
    problem_xml: Node<'_, '_>,
    testset: Node<'_, '_>,
) -> Result<Vec<Case>> {
    let paths = TestPaths {
        folder: draft.problem.folder.clone(),
        input_pattern: child_text(testset, "input-path-pattern").unwrap_or(DEFAULT_INPUT_PATTERN),
        answer_pattern: child_text(testset, "answer-path-pattern")
            .unwrap_or(DEFAULT_ANSWER_PATTERN),
    };
    let count = test_count(testset, |number| paths.input(number).exists())?;
    let elements = elements_at(testset, &["tests", "test"]);
    let mut generators = Generators { problem_xml, by_name: HashMap::new() };

    let mut cases = Vec::new();
    for number in 1..=count {
        let input_path = paths.input(number);
        let input = if input_path.exists() {
            Data::File(input_path)
        } else if let Some(&element) = elements.get(number - 1)
            && let Some(generated) = generators.input_of(draft, element, number)?
        {
            generated
        } else {
            draft.missing.push(Missing::PackagedTest { input: input_path });
            break;
        };
        let answer_path = paths.answer(number);
        let answer = if answer_path.exists() { Some(Data::File(answer_path)) } else { None };
        cases.push(Case::new(format!("{number:02}"), input, answer));
    }
    Ok(cases)
}

/// Where a testset's files lie, whether or not they exist.
struct TestPaths<'a> {
    folder: PathBuf,
    input_pattern: &'a str,
    answer_pattern: &'a str,
}

impl TestPaths<'_> {
    fn input(&self, number: usize) -> PathBuf {
        numbered_path(&self.folder, self.input_pattern, number)
    }

    fn answer(&self, number: usize) -> PathBuf {
        numbered_path(&self.folder, self.answer_pattern, number)
    }
}

/// The generators that tests have named so far. Each is read once, and its tests share it.
struct Generators<'a, 'input> {
    problem_xml: Node<'a, 'input>,
    by_name: HashMap<String, Arc<Helper>>,
}

impl Generators<'_, '_> {
    /// The input that a `<test>` makes by its command, such as `gen 5 10`. Returns `None` if it has
    /// no command, or if that names no generator that can be run.
    fn input_of(
        &mut self,
        draft: &mut ProblemDraft<'_>,
        test: Node<'_, '_>,
        number: usize,
    ) -> Result<Option<Data>> {
        let command = test.attribute("cmd").unwrap_or_default().trim();
        if command.is_empty() {
            return Ok(None);
        }
        let (name, arguments) = command.split_once(' ').unwrap_or((command, ""));
        let Some(generator) = self.named(draft, name)? else {
            return Ok(None);
        };
        let arguments = shlex::split(arguments).with_context(|| {
            format!("the command of test {number} has a quote that is not closed")
        })?;
        // With `from-file`, the generator writes the input to that file, and does not print it.
        let file = match test.attribute("from-file") {
            Some(name) => Some(plain_file_name(name).map_err(|cause| anyhow!(cause))?),
            None => None,
        };
        Ok(Some(Data::FromGenerator { generator, call: GeneratorCall { arguments, file } }))
    }

    fn named(&mut self, draft: &mut ProblemDraft<'_>, name: &str) -> Result<Option<Arc<Helper>>> {
        if !self.by_name.contains_key(name)
            && let Some(generator) = find_generator(draft, self.problem_xml, name)?
        {
            self.by_name.insert(name.to_owned(), Arc::new(generator));
        }
        Ok(self.by_name.get(name).cloned())
    }
}
