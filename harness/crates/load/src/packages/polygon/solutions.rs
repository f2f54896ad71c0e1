//! Reads the solutions of a Polygon package, and the tags that say what each of them must get.

use anyhow::Result;
use harness_model::Verdict::{self, Ac, Mle, Tle, Wa};
use harness_model::{CaseSet, Condition, Expectation, Helper, Problem, Solution};
use roxmltree::Node;

use super::programs::{Program, read_program};
use super::xml::elements_at;
use crate::packages::ProblemDraft;

/// Each tag, with the verdicts that meet it. A tag forbids every failure that it does not list.
const TAGS: [(&str, &[Verdict]); 9] = [
    ("main", &[Ac]),
    ("accepted", &[Ac]),
    ("wrong-answer", &[Wa]),
    ("presentation-error", &[Wa]),
    ("time-limit-exceeded", &[Tle]),
    ("memory-limit-exceeded", &[Mle]),
    ("time-limit-exceeded-or-accepted", &[Ac, Tle]),
    ("time-limit-exceeded-or-memory-limit-exceeded", &[Tle, Mle]),
    ("rejected", &Verdict::FAILURES),
];

fn verdicts_of_tag(tag: &str) -> Option<&'static [Verdict]> {
    let (_, verdicts) = TAGS.iter().find(|(known, _)| known.eq_ignore_ascii_case(tag))?;
    Some(verdicts)
}

pub fn read(draft: &mut ProblemDraft<'_>, problem_xml: Node<'_, '_>) -> Result<()> {
    for element in elements_at(problem_xml, &["assets", "solutions", "solution"]) {
        read_solution(draft, element)?;
    }
    Ok(())
}

/// Adds one `<solution>`, unless its tag or its language is unknown. The one with the tag `main`
/// also supplies the answers that the package lacks.
fn read_solution(draft: &mut ProblemDraft<'_>, element: Node<'_, '_>) -> Result<()> {
    let tag = element.attribute("tag").unwrap_or_default();
    if tag.eq_ignore_ascii_case("do-not-run") {
        return Ok(());
    }
    let Some(verdicts) = verdicts_of_tag(tag) else {
        let why = if tag == "failed" { ", as it is meant to make the checker fail" } else { "" };
        draft.warnings.push(format!("a solution with the tag `{tag}` was left out{why}"));
        return Ok(());
    };
    let Program { name, path, source } = read_program(draft, element)?;
    let Some(mut source) = source else {
        draft.warnings.push(format!("{name} was left out, as it is in no known language"));
        draft.note_solution_with_no_row(&path);
        return Ok(());
    };
    draft.problem.include_files_in(&mut source);
    if tag.eq_ignore_ascii_case("main") {
        let reference = Helper { name: name.clone(), source: source.clone() };
        draft.problem.helpers.corrects.push(reference);
    }

    let mut expected = Expectation::of(verdicts).with_no_other_failures();
    for extra_tag in elements_at(element, &["extra-tags", "extra-tag"]) {
        match conditions_of_extra_tag(draft.problem, extra_tag) {
            Some(conditions) => expected.conditions.extend(conditions),
            None => draft.warnings.push(format!(
                "an extra tag of {name} is not read, as it names no known tag and group"
            )),
        }
    }
    draft.problem.solutions.push(Solution { name, source, expected });
    Ok(())
}

/// What an `<extra-tag>` asks of a solution on one group of tests. Returns `None` if the tag or the
/// group is unknown.
fn conditions_of_extra_tag(problem: &Problem, extra_tag: Node<'_, '_>) -> Option<Vec<Condition>> {
    let verdicts = verdicts_of_tag(extra_tag.attribute("tag")?)?;
    let group_name = extra_tag.attribute("group")?;
    let group = problem.groups.named().find(|group| group.name == group_name)?;
    let in_group = problem.cases.iter().filter(|case| problem.groups.holds(group.id, case));
    let cases = CaseSet::new(&format!("group {group_name}"), in_group.map(|case| &case.name));

    if verdicts.contains(&Ac) {
        return Some(vec![Condition::Only(cases, verdicts.to_vec())]);
    }
    // Some case of the group must fail as the tag says, and the others may pass.
    let permitted = [&[Ac], verdicts].concat();
    Some(vec![Condition::Only(cases.clone(), permitted), Condition::Some(cases, verdicts.to_vec())])
}
