//! `submissions/`: the package's own solutions, and what each of them must get.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, bail};
use harness_base::text::{display_path, suggest};
use harness_model::{Expectation, Helper, Solution, Source, TimeInference};

use super::metadata::KattisPackage;
use super::programs::{ProgramChoices, program, start_at};
use super::requirements::{self, Requirement, expectation, matches};
use crate::files::{Listing, Yaml, YamlFile};
use crate::packages::ProblemDraft;

const KEYS_OF_PROGRAMS: [&str; 4] = ["language", "entrypoint", "authors", "model_solution"];

/// The submissions that have been added to the problem, before its cases are known.
#[derive(Default)]
pub struct Submissions {
    folder: PathBuf,
    /// Each one's index among the problem's solutions, with all that is required of it.
    requirements: Vec<(usize, Vec<Requirement>)>,
}

impl Submissions {
    pub fn read(draft: &mut ProblemDraft<'_>, package: &KattisPackage) -> Result<Self> {
        let Some(folder) = draft.listing.folder("submissions") else { return Ok(Self::default()) };
        let listing = Listing::read_intact(&folder.path)?;
        let yaml = listing
            .file("submissions.yaml")
            .map(|file| YamlFile::read(file.usable_path()?))
            .transpose()?;
        let patterns = yaml.as_ref().map(|yaml| yaml.whole().entries()).unwrap_or_default();
        let mut submissions = Self { folder: folder.path.clone(), requirements: Vec::new() };
        let (mut names, mut left_out) = (Vec::new(), BTreeMap::<String, Vec<String>>::new());
        for item in listing.files().filter(|item| draft.root.is_code(item)) {
            left_out
                .entry("it lies in no folder such as `accepted`".to_owned())
                .or_default()
                .push(item.name.clone());
        }
        for folder in listing.folders() {
            for item in &package.list(draft, folder)?.items {
                let name = format!("{}/{}", folder.name, item.name);
                let own = Vec::from_iter(
                    patterns.iter().copied().filter(|keys| matches(keys.key(), &name)),
                );
                let last = |key| own.iter().rev().find_map(|keys| keys.get(key).text());
                let choices =
                    ProgramChoices { language: last("language"), entry_point: last("entrypoint") };
                let required = requirements_of(&folder.name, &own, package)?;
                let file = match program(draft.root, package, item, &choices)? {
                    Ok(_) if required.is_empty() => {
                        Err("nothing says what it is to get".to_owned())
                    }
                    found => found,
                };
                match file {
                    Ok(mut file) => {
                        file.runs_among_its_files = !file.companions.is_empty();
                        let mut source = Source::File(file);
                        draft.problem.include_files_in(&mut source);
                        if let (Source::File(file), Some(wanted)) =
                            (&mut source, &choices.entry_point)
                            && !start_at(file, wanted)
                        {
                            draft.warnings.push(format!(
                                "{} has no entry point `{wanted}`, so its usual one is used",
                                display_path(&item.path)
                            ));
                        }
                        if folder.is_named(&["accepted"]) {
                            let corrects = &mut draft.problem.helpers.corrects;
                            let is_model =
                                own.iter().any(|keys| keys.get("model_solution").is_true());
                            corrects.insert(
                                if is_model { 0 } else { corrects.len() },
                                Helper { name: name.clone(), source: source.clone() },
                            );
                        }
                        submissions.requirements.push((draft.problem.solutions.len(), required));
                        draft.problem.solutions.push(Solution {
                            name: name.clone(),
                            source,
                            expected: Expectation::default(),
                        });
                    }
                    Err(why) => left_out.entry(why).or_default().push(name.clone()),
                }
                names.push(name);
            }
        }
        for (why, names) in left_out {
            draft.warnings.push(format!(
                "{}: left out, as {why}: {}",
                display_path(&folder.path),
                names.join(", ")
            ));
        }
        for keys in patterns {
            if !names.iter().any(|name| matches(keys.key(), name)) {
                let nearest = suggest(keys.key(), names.iter().map(String::as_str));
                draft.warnings.push(keys.remark(format!("it matches no submission{nearest}")));
            }
            let scopes = scopes_in(keys);
            let known = [
                &requirements::KEYS[..],
                &KEYS_OF_PROGRAMS,
                &Vec::from_iter(scopes.iter().map(|it| it.key())),
            ]
            .concat();
            draft.warnings.extend(keys.unknown_keys(&known));
            draft
                .warnings
                .extend(scopes.iter().flat_map(|scope| scope.unknown_keys(&requirements::KEYS)));
        }
        Ok(submissions)
    }

    /// Also says what the time limit is to be inferred from, if nothing states one.
    pub fn set_expectations(
        self,
        draft: &mut ProblemDraft<'_>,
        package: &KattisPackage,
    ) -> Result<()> {
        let (place, mut runs) = (display_path(&self.folder), Vec::new());
        for (index, requirements) in &self.requirements {
            let problem = &*draft.problem;
            let name = &problem.solutions[*index].name;
            for requirement in requirements {
                let cases = requirement.cases(problem);
                if requirement.needs_scores() && !package.is_scored() {
                    // Nothing can be expected of its score, so it is run for its verdict alone.
                    draft.warnings.push(format!("{place}: {name} is expected to have a score, and the problem's type is not `scoring`"));
                } else if let Some(scope) = &requirement.scope {
                    if !problem.cases.iter().any(|case| cases.has(&case.name))
                        && draft.missing.is_empty()
                    {
                        draft.warnings.push(format!(
                            "{place}/submissions.yaml: `{scope}`, under {name}, matches no case"
                        ));
                    }
                    if requirement.has_score()
                        && requirement.groups(problem).is_empty()
                        && draft.missing.is_empty()
                    {
                        bail!(
                            "{place}/submissions.yaml: `{scope}`, under {name}, has a `score`, and matches no group that is scored"
                        );
                    }
                }
            }
            let timed = Vec::from_iter(
                requirements.iter().filter(|it| it.bounds_the_limit()).map(|it| it.cases(problem)),
            );
            let cases = Vec::from_iter(
                problem
                    .cases
                    .iter()
                    .filter(|case| timed.iter().any(|set| set.has(&case.name)))
                    .cloned(),
            );
            runs.extend((!cases.is_empty()).then(|| (problem.solutions[*index].clone(), cases)));
            draft.problem.solutions[*index].expected = expectation(requirements, problem);
        }
        if draft.resolve(draft.settings).time_limit.is_none() {
            draft.problem.time_inference =
                Some(Arc::new(TimeInference { runs, resolution: package.time_resolution }));
            draft.problem.notes.push(TimeInference::NOTE.to_owned());
        }
        Ok(())
    }
}

/// The keys of a mapping that are patterns for groups or cases.
fn scopes_in(keys: Yaml<'_>) -> Vec<Yaml<'_>> {
    keys.entries()
        .into_iter()
        .filter(|entry| entry.is_mapping() && entry.key() != "authors")
        .collect()
}

/// `patterns` are the entries of `submissions.yaml` that match the submission. The one that is just
/// its folder's name changes what that folder requires, and the others add to it.
fn requirements_of(
    folder: &str,
    patterns: &[Yaml<'_>],
    package: &KattisPackage,
) -> Result<Vec<Requirement>> {
    let mut all = vec![Requirement::of_folder(folder, package.is_legacy).unwrap_or_default()];
    for &keys in patterns {
        if keys.key() == folder {
            all[0] = all[0].clone().with_keys(keys)?;
        } else {
            all.push(Requirement::default().with_keys(keys)?);
        }
        for scope in scopes_in(keys) {
            let mut requirement = Requirement::default().with_keys(scope)?;
            requirement.scope = Some(scope.key().to_owned());
            all.push(requirement);
        }
    }
    all.retain(|requirement| !requirement.says_nothing());
    Ok(all)
}
