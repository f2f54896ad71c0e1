//! Reads a problem's programs and cases: one file or folder for each tool's format, and one for a
//! plain folder. Each fills in the same [`ProblemDraft`].

pub mod cargo_compete;
pub mod cms;
pub mod cph;
mod draft;
pub mod flat;
mod kattis;
mod library_checker;
mod plain;
mod polygon;
mod roles;
mod testcase_ac;
mod versions;

use anyhow::Result;

use super::files::{Item, Listing};
pub use draft::ProblemDraft;
pub use roles::named_by as role_named_by;

/// How much of its folder a problem is.
#[derive(Default)]
pub enum Extent {
    #[default]
    WholeFolder,
    Flat(Box<flat::FlatProblem>),
    CargoCompete(Box<cargo_compete::CompeteProblem>),
}

/// Reads a package, given the file that marks it.
type PackageReader = fn(&mut ProblemDraft<'_>, &Item) -> Result<()>;

/// The file that marks each format, and its reader.
const PACKAGES: [(&str, PackageReader); 4] = [
    ("metadata.yaml", testcase_ac::read),
    ("problem.yaml", kattis::read),
    ("problem.xml", polygon::read),
    ("info.toml", library_checker::read),
];

pub fn marking_files() -> impl Iterator<Item = &'static str> {
    PACKAGES.into_iter().map(|(file, _)| file)
}

pub fn is_package(listing: &Listing) -> bool {
    PACKAGES.iter().any(|(file, _)| listing.file(file).is_some())
}

pub fn read(draft: &mut ProblemDraft<'_>, extent: &Extent) -> Result<()> {
    draft.check_given_roles()?;
    match extent {
        Extent::Flat(problem) => flat::read(draft, problem)?,
        Extent::CargoCompete(problem) => cargo_compete::read(draft, problem)?,
        Extent::WholeFolder => {
            draft.add_workspace_binary()?;
            match PACKAGES.iter().find_map(|(file, read)| Some((draft.listing.file(file)?, read))) {
                Some((file, read)) => read(draft, file)?,
                None => plain::read(draft)?,
            }
        }
    }
    draft.note_helpers_in_no_language();
    draft.note_sources_in_no_language();
    Ok(())
}
