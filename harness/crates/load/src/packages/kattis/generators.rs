//! Tells whether a package's own tools have yet to make some of its tests.

use anyhow::Result;
use harness_base::text::{counted, display_path};
use harness_model::Missing;

use crate::files::{Listing, Yaml, YamlFile};
use crate::packages::ProblemDraft;

pub fn note_ungenerated_tests(draft: &mut ProblemDraft<'_>) -> Result<()> {
    let listing_of =
        |name| draft.listing.folder(name).map(|folder| Listing::read(&folder.path)).transpose();
    let (generators, data) =
        (listing_of("generators")?.unwrap_or_default(), listing_of("data")?.unwrap_or_default());
    let data_folder = display_path(&draft.problem.folder.join("data"));
    let stored = |group: &str| {
        let is_in_it =
            |name: &str| name.split('/').next().is_some_and(|top| top.eq_ignore_ascii_case(group));
        draft.problem.cases.iter().filter(|case| is_in_it(&case.name)).count()
    };
    let list = generators.file("generators.yaml");
    if let Some(file) = list {
        let yaml = YamlFile::read(file.usable_path()?)?;
        for group in members(yaml.get("data"))
            .into_iter()
            .filter(|it| ["sample", "secret"].contains(&it.key()))
        {
            let (listed, stored) = (count_cases(group), stored(group.key()));
            if stored < listed {
                let cause = format!(
                    "{data_folder}/{} has {stored} of its {}",
                    group.key(),
                    counted(listed, "test")
                );
                draft
                    .missing
                    .push(Missing::UngeneratedTests { generators: file.path.clone(), cause });
                return Ok(());
            }
        }
    }
    if stored("secret") == 0 && stored("sample") > 0 {
        let cause = format!("{data_folder}/secret has no tests");
        let script = data.files().find(|item| item.name.starts_with("gen"));
        match list.or(draft.listing.folder("generators")).or(script) {
            Some(maker) => draft
                .missing
                .push(Missing::UngeneratedTests { generators: maker.path.clone(), cause }),
            None => draft.warnings.push(format!("{cause}, so only the samples are judged")),
        }
    }
    Ok(())
}

/// `data` is a mapping, or a list of mappings whose cases are then numbered.
fn members(data: Yaml<'_>) -> Vec<Yaml<'_>> {
    if data.is_mapping() {
        data.entries()
    } else {
        data.elements().into_iter().flat_map(Yaml::entries).collect()
    }
}

/// The least number of cases that an entry stands for.
fn count_cases(entry: Yaml<'_>) -> usize {
    if entry.get("data").is_present() {
        return members(entry.get("data"))
            .into_iter()
            .map(count_cases)
            .fold(0, usize::saturating_add);
    }
    let is_case = entry.text().is_some()
        || ["generate", "copy", "in"].iter().any(|key| entry.get(key).is_present());
    let count = entry.get("count");
    let copies =
        count.text().and_then(|count| count.parse().ok()).unwrap_or(count.elements().len().max(1));
    if is_case { copies } else { 0 }
}
