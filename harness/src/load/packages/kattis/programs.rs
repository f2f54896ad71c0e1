//! The programs of a Kattis package, each of which is a file or a folder.

use std::sync::Arc;

use anyhow::{Result, bail};

use crate::load::files::{Item, Listing};
use crate::load::packages::{ProblemDraft, roles};
use crate::model::Verdict::{Ac, Mle, Ole, Re, Tle, Wa};
use crate::model::{Expectation, Helper, Language, Role, Solution, Source, SourceFile, Verdict};
use crate::text::{display_path, read_small_file};

const SUBMISSIONS: [(&str, &[Verdict]); 6] = [
    ("accepted", &[Ac]),
    ("wrong_answer", &[Wa]),
    ("time_limit_exceeded", &[Tle]),
    ("run_time_error", &[Re, Mle, Ole]),
    ("brute_force", &[Tle, Re, Mle, Ole]),
    ("rejected", &Verdict::FAILURES),
];

/// `output_validator` is itself the program's folder; `output_validators` holds the program.
pub fn add_output_validator(draft: &mut ProblemDraft<'_>, folder: &Item, role: Role) -> Result<()> {
    let listing = Listing::read_intact(&folder.path)?;
    let whole = folder
        .is_named(&["output_validator"])
        .then(|| program(draft, folder))
        .transpose()?
        .flatten();
    let programs = match whole {
        Some(source) => vec![(folder.name.clone(), source)],
        None => programs_in(draft, &listing)?,
    };
    if programs.is_empty() {
        bail!("{} holds no program in a known language", display_path(&folder.path));
    }
    programs
        .into_iter()
        .try_for_each(|(name, source)| roles::assign(draft.problem, role, &name, source))
}

pub fn add_validators_and_submissions(draft: &mut ProblemDraft<'_>) -> Result<()> {
    for folder in draft
        .listing
        .folders()
        .filter(|item| item.is_named(&["input_validators", "input_format_validators"]))
    {
        for (name, source) in programs_in(draft, &Listing::read_intact(&folder.path)?)? {
            roles::assign(draft.problem, Role::Validator, &name, source)?;
        }
    }
    let Some(submissions) = draft.listing.folder("submissions") else { return Ok(()) };
    let mut left_out = Vec::new();
    for folder in Listing::read_intact(&submissions.path)?.folders() {
        let verdicts = SUBMISSIONS
            .iter()
            .find(|(name, _)| folder.is_named(&[name]))
            .map(|&(_, verdicts)| verdicts);
        for item in &Listing::read_intact(&folder.path)?.items {
            let name = format!("{}/{}", folder.name, item.name);
            let Some((verdicts, source)) = verdicts.zip(program(draft, item)?) else {
                left_out.push(name);
                continue;
            };
            if verdicts == [Ac] {
                draft
                    .problem
                    .helpers
                    .corrects
                    .push(Helper { name: name.clone(), source: source.clone() });
            }
            draft.problem.solutions.push(Solution {
                name,
                source,
                expected: Expectation(verdicts.to_vec()),
            });
        }
    }
    if !left_out.is_empty() {
        draft.warnings.push(format!(
            "{}: left out, for an unknown language or expectation: {}",
            display_path(&submissions.path),
            left_out.join(", ")
        ));
    }
    Ok(())
}

fn programs_in(draft: &ProblemDraft<'_>, listing: &Listing) -> Result<Vec<(String, Source)>> {
    listing
        .items
        .iter()
        .filter_map(|item| {
            program(draft, item).map(|source| Some((item.name.clone(), source?))).transpose()
        })
        .collect()
}

/// The program that a file or a folder is, if it is in a known language.
fn program(draft: &ProblemDraft<'_>, item: &Item) -> Result<Option<Source>> {
    if !item.is_folder() {
        return draft
            .root
            .source(&item.path)
            .map(|file| item.usable_path().map(|_| Source::File(file)))
            .transpose();
    }
    let listing = Listing::read_intact(&item.path)?;
    let sources: Vec<&Item> = listing.files().filter(|item| draft.root.is_source(item)).collect();
    let is_entry = |item: &&&Item| {
        read_small_file(&item.path).is_ok_and(|text| {
            ["main(", "main (", "__main__"].iter().any(|mark| text.contains(mark))
        })
    };
    let named = sources.iter().find(|item| {
        ["main", "__main__"].iter().any(|stem| item.stem().eq_ignore_ascii_case(stem))
    });
    let entry = match listing.file("build").or(listing.file("run")) {
        Some(script) => Some(draft.root.source_in(&script.path, Arc::new(scripts()))),
        None => named
            .or_else(|| sources.iter().find(is_entry))
            .or(sources.first())
            .and_then(|item| draft.root.source(&item.path)),
    };
    let Some(entry) = entry else { return Ok(None) };
    let files = listing
        .files()
        .map(|item| item.usable_path().map(ToOwned::to_owned))
        .collect::<Result<Vec<_>>>()?;
    Ok(Some(Source::File(SourceFile {
        companions: files.into_iter().filter(|file| *file != entry.path).collect(),
        ..entry
    })))
}

/// A folder with its own `build` and `run` scripts. It is built in a copy.
fn scripts() -> Language {
    let build = r#"cp -RL "$1/." "$2" && cd "$2" && chmod -R u+w . && if [ -f build ]; then chmod +x build && ./build; fi && chmod +x run"#;
    Language {
        name: "scripts".to_owned(),
        compile: ["sh", "-c", build, "sh", "{folder}", "{build}"].map(String::from).into(),
        run: vec!["{build}/run".to_owned()],
        ..Language::default()
    }
}
