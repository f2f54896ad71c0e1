//! Reads the checker, the interactor and the validators of a Polygon package, and the tests that
//! the setter has written for them.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use harness_model::{Case, Data, GroupId, HelperTest, Problem, Role};
use roxmltree::Node;

use super::groups::validator_arguments;
use super::numbering::{numbered_path, test_count};
use super::programs::{Program, read_program};
use super::xml::{child_text, elements_at};
use crate::packages::{ProblemDraft, roles};

/// Where `problem.xml` lists the helpers of each role.
const HELPER_ELEMENTS: [(&[&str], Role); 3] = [
    (&["assets", "checker"], Role::Checker),
    (&["assets", "interactor"], Role::Interactor),
    (&["assets", "validators", "validator"], Role::Validator),
];
/// The children of `<assets>` that are read.
const KNOWN_ASSETS: [&str; 4] = ["checker", "interactor", "validators", "solutions"];

pub fn read(draft: &mut ProblemDraft<'_>, problem_xml: Node<'_, '_>) -> Result<()> {
    for (path, role) in HELPER_ELEMENTS {
        for element in elements_at(problem_xml, path) {
            read_helper(draft, element, role)?;
        }
    }
    // This matters only in an interactive problem with a checker. The checker then compares what
    // the interactor writes for a solution with what it writes for the main solution.
    draft.problem.helpers.answers_by_interaction = !draft.problem.helpers.checkers.is_empty();
    warn_of_unknown_assets(draft, problem_xml);
    Ok(())
}

fn read_helper(draft: &mut ProblemDraft<'_>, element: Node<'_, '_>, role: Role) -> Result<()> {
    let Program { name, source, .. } = read_program(draft, element)?;
    let Some(source) = source else {
        bail!("{name} is in no known language");
    };
    roles::add_program(draft.problem, role, &name, source)?;
    for testset in elements_at(element, &["testset"]) {
        read_helper_tests(draft, testset, role)?;
    }
    Ok(())
}

fn warn_of_unknown_assets(draft: &mut ProblemDraft<'_>, problem_xml: Node<'_, '_>) {
    for assets in elements_at(problem_xml, &["assets"]) {
        for asset in assets.children().filter(Node::is_element) {
            let name = asset.tag_name().name();
            if !KNOWN_ASSETS.contains(&name) {
                draft.warnings.push(format!("<{name}>, among the assets, is not read"));
            }
        }
    }
}

/// Reads the `<testset>` that tests a helper of this role. A test that lacks a file, or has an
/// unknown verdict, is left out with a warning.
fn read_helper_tests(
    draft: &mut ProblemDraft<'_>,
    testset: Node<'_, '_>,
    role: Role,
) -> Result<()> {
    // Stored files are not counted as tests, because only a `<test>` element gives a verdict.
    let count = test_count(testset, |_| false)?;
    let elements = elements_at(testset, &["tests", "test"]);
    for (number, element) in (1..=count).zip(elements) {
        match read_helper_test(&draft.problem.folder, testset, element, number, role) {
            Some(mut test) => {
                test.case.group = add_group_for(draft.problem, element);
                draft.problem.helpers.tests.push(test);
            }
            None => draft.warnings.push(format!(
                "test {number} of the {} is not run, for its verdict or a missing file",
                role.name()
            )),
        }
    }
    Ok(())
}

/// The test that a `<test>` stands for, or `None` if it cannot be run. A validator's test needs
/// only an input, and any other needs an output and an answer too.
fn read_helper_test(
    folder: &Path,
    testset: Node<'_, '_>,
    element: Node<'_, '_>,
    number: usize,
    role: Role,
) -> Option<HelperTest> {
    let is_valid = match element.attribute("verdict")? {
        "ok" | "valid" => true,
        "invalid" | "wrong-answer" | "presentation-error" => false,
        _ => return None,
    };
    let input = stored_file(folder, testset, "input-path-pattern", number)?;
    let output = stored_file(folder, testset, "output-path-pattern", number);
    let answer = stored_file(folder, testset, "answer-path-pattern", number);
    if role != Role::Validator && (output.is_none() || answer.is_none()) {
        return None;
    }
    let case = Case::new(number.to_string(), Data::File(input), answer.map(Data::File));
    Some(HelperTest { case, output, is_valid })
}

/// The file that one of the testset's patterns gives for a test's number, if that file exists.
fn stored_file(
    folder: &Path,
    testset: Node<'_, '_>,
    pattern_tag: &str,
    number: usize,
) -> Option<PathBuf> {
    let pattern = child_text(testset, pattern_tag)?;
    let path = numbered_path(folder, pattern, number);
    if path.is_file() { Some(path) } else { None }
}

/// Adds a nameless group for one helper's `<test>`. The group is not scored, and gives validators
/// the testset and the group that the test names.
fn add_group_for(problem: &mut Problem, test: Node<'_, '_>) -> GroupId {
    let parent = problem.layout.group;
    let mut rules = problem.groups.rules(parent).as_ref().clone();
    rules.validator_args = validator_arguments(test.attribute("testset"), test.attribute("group"));
    rules.scoring = None;
    problem.groups.add(parent, "", rules)
}
