//! Tells whether a Kattis package's own tools have yet to generate some of its tests. The harness
//! does not run those tools, and must not pass a submission on only a part of the tests.

use anyhow::Result;
use harness_base::text::{counted, display_path};
use harness_model::{Missing, Problem};

use crate::files::{Item, Listing, Yaml, YamlFile};
use crate::packages::ProblemDraft;

/// An entry of `generators.yaml` that has one of these keys makes a case.
const CASE_KEYS: [&str; 3] = ["generate", "copy", "in"];

/// Marks the problem as incomplete if it has fewer tests than `generators.yaml` lists, or if it has
/// generators and only samples. With only samples and no generators, it gets a warning.
pub fn note_ungenerated_tests(draft: &mut ProblemDraft<'_>) -> Result<()> {
    let generators_folder = draft.listing.folder("generators");
    let generators = list_or_empty(generators_folder)?;
    let data = list_or_empty(draft.listing.folder("data"))?;
    let data_path = display_path(&draft.problem.folder.join("data"));

    let generators_yaml = generators.file("generators.yaml");
    if let Some(file) = generators_yaml
        && let Some(Shortfall { group, stored, listed }) = first_shortfall(draft.problem, file)?
    {
        let cause = format!("{data_path}/{group} has {stored} of its {}", counted(listed, "test"));
        draft.missing.push(Missing::UngeneratedTests { generators: file.path.clone(), cause });
        return Ok(());
    }

    let has_only_samples =
        stored_count(draft.problem, "secret") == 0 && stored_count(draft.problem, "sample") > 0;
    if !has_only_samples {
        return Ok(());
    }
    let cause = format!("{data_path}/secret has no tests");
    let script_in_data = data.files().find(|item| item.name.starts_with("gen"));
    if let Some(item) = generators_yaml.or(generators_folder).or(script_in_data) {
        draft.missing.push(Missing::UngeneratedTests { generators: item.path.clone(), cause });
    } else {
        draft.warnings.push(format!("{cause}, so only the samples are judged"));
    }
    Ok(())
}

fn list_or_empty(folder: Option<&Item>) -> Result<Listing> {
    match folder {
        Some(folder) => Listing::read(&folder.path),
        None => Ok(Listing::default()),
    }
}

/// A group that has fewer cases on disk than `generators.yaml` lists.
struct Shortfall {
    /// `sample` or `secret`.
    group: String,
    stored: usize,
    listed: usize,
}

fn first_shortfall(problem: &Problem, generators_yaml: &Item) -> Result<Option<Shortfall>> {
    let yaml = YamlFile::read(generators_yaml.regular_file_path()?)?;
    for entry in entries_of(yaml.get("data")) {
        let group = entry.key();
        if group != "sample" && group != "secret" {
            continue;
        }
        let stored = stored_count(problem, group);
        let listed = listed_count(entry);
        if stored < listed {
            return Ok(Some(Shortfall { group: group.to_owned(), stored, listed }));
        }
    }
    Ok(None)
}

/// How many of the problem's cases lie at any depth in this folder of `data`.
fn stored_count(problem: &Problem, folder: &str) -> usize {
    let top_folders = problem.cases.iter().filter_map(|case| case.name.split('/').next());
    top_folders.filter(|top| top.eq_ignore_ascii_case(folder)).count()
}

/// The cases and subfolders under a `data` key of `generators.yaml`. Its value is a mapping, or a
/// list of mappings if the cases are to be numbered.
fn entries_of(data: Yaml<'_>) -> Vec<Yaml<'_>> {
    if data.is_mapping() {
        data.entries()
    } else {
        data.elements().into_iter().flat_map(Yaml::entries).collect()
    }
}

/// The least number of cases that an entry of `generators.yaml` stands for.
fn listed_count(entry: Yaml<'_>) -> usize {
    // An entry with `data` is a folder.
    let data = entry.get("data");
    if data.is_present() {
        let counts = entries_of(data).into_iter().map(listed_count);
        return counts.fold(0, usize::saturating_add);
    }
    // An entry that is only a text is the command that generates its case.
    let is_case = entry.text().is_some() || CASE_KEYS.iter().any(|key| entry.get(key).is_present());
    if !is_case {
        return 0;
    }
    // `count` repeats the case. It is a number, or a list with an element for each copy.
    let count = entry.get("count");
    if let Some(text) = count.text()
        && let Ok(number) = text.parse()
    {
        return number;
    }
    count.elements().len().max(1)
}
