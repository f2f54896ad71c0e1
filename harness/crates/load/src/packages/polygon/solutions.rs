//! The solutions of a Polygon package: their tags, and the files that are built with them.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, ensure};
use glob::Pattern;
use harness_base::text::read_small_file;
use harness_model::Verdict::{self, Ac, Mle, Tle, Wa};
use harness_model::{
    Assembly, CaseSet, Condition, Expectation, GivenFile, Helper, IncludedFiles, Language, Problem,
    Solution,
};
use harness_source::has_entry_point;
use roxmltree::Node;

use super::programs::program;
use super::xml::below;
use crate::packages::ProblemDraft;

/// Each tag forbids every failure that it does not list.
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

fn verdicts_of(tag: &str) -> Option<&'static [Verdict]> {
    TAGS.iter().find(|(own, _)| own.eq_ignore_ascii_case(tag)).map(|&(_, verdicts)| verdicts)
}

pub fn read(draft: &mut ProblemDraft<'_>, problem: Node<'_, '_>) -> Result<()> {
    read_resources(draft, problem)?;
    for node in below(problem, &["assets", "solutions", "solution"]) {
        let tag = node.attribute("tag").unwrap_or_default();
        let Some(verdicts) = verdicts_of(tag) else {
            let why =
                if tag == "failed" { ", as it is meant to make the checker fail" } else { "" };
            draft.warnings.extend(
                (!tag.eq_ignore_ascii_case("do-not-run"))
                    .then(|| format!("a solution with the tag `{tag}` was left out{why}")),
            );
            continue;
        };
        let (name, mut source) = match program(draft, node)? {
            (name, Ok(source)) => (name, source),
            (name, Err(why)) => {
                draft.warnings.push(format!("{name} was left out, as {why}"));
                continue;
            }
        };
        draft.problem.include_files_in(&mut source);
        if tag.eq_ignore_ascii_case("main") {
            draft
                .problem
                .helpers
                .corrects
                .push(Helper { name: name.clone(), source: source.clone() });
        }
        let mut expected = Expectation::of(verdicts).with_no_other_failures();
        for extra in below(node, &["extra-tags", "extra-tag"]) {
            match conditions_for_group(draft.problem, extra) {
                Some(conditions) => expected.conditions.extend(conditions),
                None => draft.warnings.push(format!(
                    "an extra tag of {name} is not read, as it names no known tag and group"
                )),
            }
        }
        draft.problem.solutions.push(Solution { name, source, expected });
    }
    Ok(())
}

/// What an `<extra-tag>` asks of one group.
fn conditions_for_group(problem: &Problem, extra: Node<'_, '_>) -> Option<Vec<Condition>> {
    let (verdicts, name) = (verdicts_of(extra.attribute("tag")?)?, extra.attribute("group")?);
    let (group, _) = problem.groups.named().find(|(_, own)| own == name)?;
    let own = problem.cases.iter().filter(|case| problem.groups.holds(group, case));
    let cases = CaseSet::new(&format!("group {name}"), own.map(|case| &case.name));
    Some(match verdicts.contains(&Ac) {
        true => vec![Condition::Only(cases, verdicts.to_vec())],
        false => vec![
            Condition::Only(cases.clone(), [&[Ac], verdicts].concat()),
            Condition::Some(cases, verdicts.to_vec()),
        ],
    })
}

/// A resource that is marked for solutions, such as a grader, is added to each in its languages.
fn read_resources(draft: &mut ProblemDraft<'_>, problem: Node<'_, '_>) -> Result<()> {
    let is_for_solutions = |file: &Node<'_, '_>| {
        below(*file, &["assets", "asset"])
            .iter()
            .any(|asset| asset.attribute("name") == Some("solution"))
    };
    let resources = Vec::from_iter(
        below(problem, &["files", "resources", "file"]).into_iter().filter(is_for_solutions),
    );
    let languages = &draft.root.config.languages;
    for language in languages.all() {
        let mut assembly = Assembly::default();
        for resource in resources
            .iter()
            .filter(|file| is_for(language, file.attribute("for-types").unwrap_or("*")))
        {
            let written = resource.attribute("path").unwrap_or_default();
            let (path, name) = (
                draft.problem.folder.join(written),
                Path::new(Path::new(written).file_name().unwrap_or_default()),
            );
            ensure!(path.is_file(), "{written} is missing");
            let is_main = resource.attribute("main") == Some("true")
                || read_small_file(&path).is_ok_and(|text| has_entry_point(language, &text));
            if is_main && languages.of(&path) == Some(language) {
                assembly.entry = Some(name.to_owned());
                assembly.imported_name = language
                    .runs_its_source()
                    .then(|| Path::new("solution").with_extension(&language.extensions[0]));
            }
            assembly.added.push(GivenFile { name: name.to_owned(), path });
        }
        if !assembly.added.is_empty() {
            draft.problem.included.push(IncludedFiles {
                language: language.name.clone(),
                assembly: Arc::new(assembly),
            });
        }
    }
    Ok(())
}

/// `types` are patterns such as `cpp.*;java*`. Only their first part, which is the language, counts.
fn is_for(language: &Language, types: &str) -> bool {
    types.split([';', ',']).any(|pattern| {
        let family = pattern
            .trim()
            .split('.')
            .next()
            .unwrap_or_default()
            .trim_end_matches(|c: char| c.is_ascii_digit());
        let is_match = Pattern::new(family).is_ok_and(|pattern| pattern.matches(&language.name));
        is_match
            && (language.name != "javascript"
                || !family.starts_with("java")
                || family == "javascript")
    })
}
