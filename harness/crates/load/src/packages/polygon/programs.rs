//! The sources of a Polygon package, and those of them that help to judge.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use harness_model::{Case, Data, Helper, HelperTest, Language, Role, Source, ValidatorArguments};
use roxmltree::Node;

use super::xml::{below, numbered, test_count, value};
use crate::packages::versions::{pinned, pypy, python_2};
use crate::packages::{ProblemDraft, roles};

const HELPERS: [(&[&str], Role); 3] = [
    (&["assets", "checker"], Role::Checker),
    (&["assets", "interactor"], Role::Interactor),
    (&["assets", "validators", "validator"], Role::Validator),
];
const ASSETS: [&str; 4] = ["checker", "interactor", "validators", "solutions"];

/// The name of the program that an element with a `<source>` stands for, and its source, or else
/// why that cannot be run.
pub fn program(
    draft: &mut ProblemDraft<'_>,
    node: Node<'_, '_>,
) -> Result<(String, Result<Source, String>)> {
    let (folder, element) = (draft.problem.folder.clone(), below(node, &["source"]).pop());
    let path = element
        .and_then(|source| source.attribute("path"))
        .context("a program has no <source path>")?;
    ensure!(folder.join(path).is_file(), "{path} is missing");
    let name = path.rsplit('/').next().unwrap_or(path).to_owned();
    let Some(mut file) = draft.root.source(&folder.join(path)) else {
        return Ok((name, Err("it is in no known language".to_owned())));
    };
    file.includes.insert(0, folder.join("files"));
    let kind = element.and_then(|source| source.attribute("type")).unwrap_or_default();
    match version_of(&file.language, kind) {
        Ok(language) => file.language = language,
        Err(wanted) => draft.warnings.push(format!(
            "{name} is for {wanted}, which is not installed, so it is run by {}",
            file.language.run[0]
        )),
    }
    Ok((name, Ok(Source::File(file))))
}

/// The language that a type such as `cpp.gcc13-64-winlibs-g++20` or `python.pypy3` stands for, or
/// else what is not installed.
fn version_of(language: &Arc<Language>, kind: &str) -> Result<Arc<Language>, &'static str> {
    let year = kind.rsplit_once("++").map(|(_, year)| year).filter(|year| year.len() == 2);
    match kind.split_once('.') {
        Some(("cpp", compiler)) if language.name == "cpp" => {
            let year = year.or(compiler.starts_with("ms2017").then_some("17"));
            Ok(year
                .map_or_else(|| language.clone(), |year| pinned(language, &format!("cpp{year}"))))
        }
        Some(("python", "2" | "pypy2")) if language.name == "python" => {
            python_2(language).ok_or("Python 2")
        }
        Some(("python", runtime)) if runtime.starts_with("pypy3") => pypy(language).ok_or("PyPy"),
        _ => Ok(language.clone()),
    }
}

/// The executable that a test's command begins with.
pub fn generator(
    draft: &mut ProblemDraft<'_>,
    problem: Node<'_, '_>,
    name: &str,
) -> Result<Option<Helper>> {
    let is_it = |node: &Node<'_, '_>| {
        let path = below(*node, &["source"])
            .pop()
            .and_then(|source| source.attribute("path"))
            .map(Path::new);
        path.is_some_and(|path| {
            path.file_stem().is_some_and(|stem| stem == name)
                && draft.problem.folder.join(path).is_file()
        })
    };
    let Some(node) =
        below(problem, &["files", "executables", "executable"]).into_iter().find(is_it)
    else {
        return Ok(None);
    };
    let (name, source) = program(draft, node)?;
    Ok(source.ok().map(|source| Helper { name, source }))
}

pub fn read_helpers(draft: &mut ProblemDraft<'_>, problem: Node<'_, '_>) -> Result<()> {
    for (path, role) in HELPERS {
        for node in below(problem, path) {
            let (name, source) = program(draft, node)?;
            let source = source.ok().with_context(|| format!("{name} is in no known language"))?;
            roles::assign(draft.problem, role, &name, source)?;
            below(node, &["testset"])
                .into_iter()
                .try_for_each(|set| read_own_tests(draft, set, role))?;
        }
    }
    draft.problem.helpers.answers_by_interaction = !draft.problem.helpers.checkers.is_empty();
    let assets = below(problem, &["assets"]).into_iter().flat_map(|assets| assets.children());
    for name in assets
        .filter(Node::is_element)
        .map(|node| node.tag_name().name())
        .filter(|name| !ASSETS.contains(name))
    {
        draft.warnings.push(format!("<{name}>, among the assets, is not read"));
    }
    Ok(())
}

/// The tests that a setter has written for a checker or a validator.
fn read_own_tests(draft: &mut ProblemDraft<'_>, set: Node<'_, '_>, role: Role) -> Result<()> {
    let problem = &mut *draft.problem;
    let count = test_count(set, |_| false)?;
    for (number, test) in (1..=count).zip(below(set, &["tests", "test"])) {
        let file = |pattern| {
            value(set, pattern)
                .map(|it| numbered(&problem.folder, it, number))
                .filter(|path| path.is_file())
        };
        let (input, output, answer) =
            (file("input-path-pattern"), file("output-path-pattern"), file("answer-path-pattern"));
        let is_valid = match test.attribute("verdict") {
            Some("ok" | "valid") => Some(true),
            Some("invalid" | "wrong-answer" | "presentation-error") => Some(false),
            _ => None,
        };
        let is_whole = role == Role::Validator || (output.is_some() && answer.is_some());
        let Some((input, is_valid)) = input.zip(is_valid).filter(|_| is_whole) else {
            draft.warnings.push(format!(
                "test {number} of the {} is not run, for its verdict or a missing file",
                role.name()
            ));
            continue;
        };
        let mut rules = problem.groups.rules(problem.layout.group).as_ref().clone();
        let named = ["testset", "group"]
            .into_iter()
            .filter_map(|name| Some([format!("--{name}"), test.attribute(name)?.to_owned()]));
        (rules.validator_args, rules.scoring) =
            (ValidatorArguments::ForAll(named.flatten().collect()), None);
        let group = problem.groups.add(problem.layout.group, "", rules);
        let case = Case {
            group,
            ..Case::new(number.to_string(), Data::File(input), answer.map(Data::File))
        };
        problem.helpers.tests.push(HelperTest { case, output, is_valid });
    }
    Ok(())
}
