//! A Kattis or ICPC package: <https://www.kattis.com/problem-package-format/>.
//! Old and new names are accepted in every version.

mod generators;
mod group_file;
mod groups;
mod included;
mod metadata;
mod programs;
mod requirements;
mod scoring;
mod submissions;
mod validators;

use anyhow::Result;
use harness_base::text::{display_path, suggest};

use super::{ProblemDraft, roles};
use crate::cases::part_named_by;
use crate::files::Item;
use metadata::KattisPackage;
use submissions::Submissions;

const USED_FOLDERS: [&str; 9] = [
    "data",
    "submissions",
    "include",
    "generators",
    "graders",
    "input_validators",
    "input_format_validators",
    "output_validator",
    "output_validators",
];
/// These have no bearing on a verdict.
const OTHER_FOLDERS: [&str; 6] = [
    "statement",
    "problem_statement",
    "attachments",
    "solution",
    "input_visualizer",
    "output_visualizer",
];
const UNUSED_FOLDERS: [(&str, &str); 2] = [
    ("static_validator", "is not run, so it rejects no submission and gives no points"),
    ("answer_validators", "is not run, so the answers are not checked"),
];

pub fn read(draft: &mut ProblemDraft<'_>, file: &Item) -> Result<()> {
    let package = KattisPackage::read(draft, file.usable_path()?)?;
    draft.listing.check_folders(|_| true)?;
    included::read(draft, &package)?;
    validators::read(draft, &package)?;
    let submissions = Submissions::read(draft, &package)?;
    draft.assign_loose_sources(|item| Some(roles::named_by(item.stem())))?;
    groups::read(draft, &package)?;
    generators::note_ungenerated_tests(draft)?;
    warn_of_folders(draft);
    submissions.set_expectations(draft, &package)
}

fn warn_of_folders(draft: &mut ProblemDraft<'_>) {
    let known = [&USED_FOLDERS[..], &OTHER_FOLDERS].concat();
    for folder in draft.listing.folders().filter(|item| !item.is_named(&known)) {
        let why = match UNUSED_FOLDERS.iter().find(|(name, _)| folder.is_named(&[name])) {
            Some((_, why)) => (*why).to_owned(),
            None if part_named_by(folder).is_some() => {
                "is not read, as this format's cases are in `data`".to_owned()
            }
            None => {
                let nearest = suggest(&folder.name, known.iter().copied());
                format!(
                    "is not read, as the format has no such folder{}",
                    if nearest.ends_with('?') { &nearest } else { "" }
                )
            }
        };
        draft.warnings.push(format!("{} {why}", display_path(&folder.path)));
    }
}
