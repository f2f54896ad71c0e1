//! A Polygon package that includes its tests.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use roxmltree::Node;

use super::{ProblemDraft, roles};
use crate::load::cases;
use crate::load::config::plain_file_name;
use crate::load::files::{Item, Listing};
use crate::model::Verdict::{Ac, Mle, Tle, Wa};
use crate::model::{
    Case, Data, Expectation, Helper, Missing, Mode, Role, Solution, Source, Verdict,
};
use crate::text::{display_path, read_small_file};
use crate::units::{parse_size, parse_time_limit};

const DEEPEST_NESTING: usize = 64;
const MOST_TESTS: usize = 100_000;
/// Solutions with any other tag, such as `do-not-run`, are left out.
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

pub fn read(draft: &mut ProblemDraft<'_>, file: &Item) -> Result<()> {
    let text = read_small_file(file.usable_path()?)
        .with_context(|| format!("cannot read {}", display_path(&file.path)))?;
    let mut read = || -> Result<()> {
        ensure!(
            nesting(&text) <= DEEPEST_NESTING,
            "it nests deeper than the limit of {DEEPEST_NESTING}"
        );
        let document = roxmltree::Document::parse(&text)?;
        let problem = document.root_element();
        let names = below(problem, &["names", "name"]);
        let name = names
            .iter()
            .find(|name| name.attribute("language") == Some("english"))
            .or(names.first());
        draft.problem.title = name.and_then(|name| name.attribute("value")).map(str::to_owned);
        draft.problem.url = problem.attribute("url").map(str::to_owned);
        read_tests(draft, problem)?;
        read_programs(draft, problem)
    };
    read().with_context(|| display_path(&file.path))?;
    // A file added among the package's tests would not be in its list, so new cases are saved in
    // `in/` and `out/`, and are read from there.
    let added = Listing::of(
        draft.listing.folders().filter(|item| cases::part_named_by(item).is_some()).cloned(),
    );
    let added = cases::find_files(&added, &|_| false)?;
    draft.problem.cases.extend(cases::pair(added, &draft.problem.folder, draft.warnings)?.cases);
    // `check.cpp` and `interactor.cpp` at the top are copies of the ones that were just read.
    draft.assign_sources(|item| {
        Some(roles::named_by(item.stem())).filter(|&role| {
            item.stem() != "check" && !matches!(role, Role::Checker | Role::Interactor)
        })
    })
}

/// How deeply elements nest. The parser recurses, so this is checked before parsing. A stray `<`
/// can only make the result larger.
fn nesting(xml: &str) -> usize {
    let step = |tag: &str| match tag.as_bytes() {
        [b'/', ..] => -1,
        [b'!' | b'?', ..] => 0,
        _ => isize::from(!tag.trim_end().ends_with("/>")),
    };
    xml.split('<')
        .skip(1)
        .fold((0usize, 0), |(depth, deepest), tag| {
            (depth.saturating_add_signed(step(tag)), deepest.max(depth))
        })
        .1
}

/// The elements at the end of a path of names.
fn below<'a, 'input>(node: Node<'a, 'input>, path: &[&str]) -> Vec<Node<'a, 'input>> {
    path.iter().fold(vec![node], |nodes, &name| {
        nodes.iter().flat_map(Node::children).filter(|child| child.has_tag_name(name)).collect()
    })
}

fn read_tests(draft: &mut ProblemDraft<'_>, problem: Node<'_, '_>) -> Result<()> {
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
    let value = |name| below(set, &[name]).pop().and_then(|node| node.text()).map(str::trim);
    draft.settings.time_limit = value("time-limit")
        .map(|ms| parse_time_limit(&format!("{ms}ms")))
        .transpose()
        .map_err(|cause| anyhow!("<time-limit>: {cause}"))?;
    draft.settings.memory_limit = value("memory-limit")
        .map(|bytes| parse_size(&format!("{bytes}B")))
        .transpose()
        .map_err(|cause| anyhow!("<memory-limit>: {cause}"))?;
    draft.settings.mode = Some(Mode::Tokens);

    let path = |pattern, number| numbered(&draft.problem.folder, pattern, number);
    let (inputs, answers) = (
        value("input-path-pattern").unwrap_or("tests/%02d"),
        value("answer-path-pattern").unwrap_or("tests/%02d.a"),
    );
    let count = match value("test-count") {
        Some(count) => {
            count.parse().ok().filter(|&count| count <= MOST_TESTS).with_context(|| {
                format!("<test-count>: `{count}` is not a number up to {MOST_TESTS}")
            })?
        }
        None => (1..=MOST_TESTS).take_while(|&number| path(inputs, number).exists()).count(),
    };
    let mut cases = Vec::new();
    for number in 1..=count {
        let input = path(inputs, number);
        if !input.exists() {
            draft.missing.push(Missing::PackagedTest { input });
            break;
        }
        let answer = Some(path(answers, number)).filter(|answer| answer.exists());
        cases.push(Case::new(format!("{number:02}"), Data::File(input), answer.map(Data::File)));
    }
    draft.problem.cases = cases;
    Ok(())
}

/// Fills in a pattern such as `tests/%02d.a`.
fn numbered(folder: &Path, pattern: &str, number: usize) -> PathBuf {
    let parts =
        pattern.split_once('%').and_then(|(before, rest)| Some((before, rest.split_once('d')?)));
    folder.join(parts.map_or_else(
        || pattern.to_owned(),
        |(before, (width, after))| {
            format!(
                "{before}{number:0width$}{after}",
                width = width.parse::<u8>().map_or(0, usize::from)
            )
        },
    ))
}

fn read_programs(draft: &mut ProblemDraft<'_>, problem: Node<'_, '_>) -> Result<()> {
    let (root, folder) = (draft.root, draft.problem.folder.clone());
    let program = |node: Node<'_, '_>| -> Result<(String, Option<Source>)> {
        let path = below(node, &["source"])
            .pop()
            .and_then(|source| source.attribute("path"))
            .context("a program has no <source path>")?;
        ensure!(folder.join(path).is_file(), "{path} is missing");
        let file = root.source(&folder.join(path)).map(|mut file| {
            file.includes.insert(0, folder.join("files"));
            Source::File(file)
        });
        Ok((path.rsplit('/').next().unwrap_or(path).to_owned(), file))
    };
    for (path, role) in [
        (&["assets", "checker"][..], Role::Checker),
        (&["assets", "interactor"], Role::Interactor),
        (&["assets", "validators", "validator"], Role::Validator),
    ] {
        for node in below(problem, path) {
            let (name, source) = program(node)?;
            roles::assign(
                draft.problem,
                role,
                &name,
                source.with_context(|| format!("{name} is in no known language"))?,
            )?;
        }
    }
    for node in below(problem, &["assets", "solutions", "solution"]) {
        let written = node.attribute("tag").unwrap_or_default();
        let Some(&(tag, verdicts)) = TAGS.iter().find(|(tag, _)| tag.eq_ignore_ascii_case(written))
        else {
            if !written.eq_ignore_ascii_case("do-not-run") {
                let place = display_path(&folder);
                draft
                    .warnings
                    .push(format!("{place}: a solution with the tag `{written}` was left out"));
            }
            continue;
        };
        match program(node)? {
            (name, None) => draft.warnings.push(format!(
                "{}: {name} is in no known language, and was left out",
                display_path(&folder)
            )),
            (name, Some(source)) => {
                draft.problem.helpers.corrects.extend(
                    (tag == "main").then(|| Helper { name: name.clone(), source: source.clone() }),
                );
                draft.problem.solutions.push(Solution {
                    name,
                    source,
                    expected: Expectation(verdicts.to_vec()),
                });
            }
        }
    }
    Ok(())
}
