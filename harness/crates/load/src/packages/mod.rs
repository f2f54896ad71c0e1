//! Reads a problem's programs and cases. There is one file or folder here for each tool's format,
//! and [`plain`] for a folder in no such format. Each fills in the same [`ProblemDraft`].

mod atcoder_tools;
pub mod cargo_compete;
pub mod cph;
mod draft;
pub mod flat;
mod kattis;
mod left_out;
mod library_checker;
mod plain;
mod polygon;
mod roles;
mod statement_cases;
mod statement_files;
mod subfolders;
mod testcase_ac;
mod unjudged_solutions;
mod unknown_languages;
mod unread_formats;
mod versions;

use anyhow::Result;

use crate::cases::EXAMPLE_FILES;
use crate::files::{Item, Listing};
pub use draft::ProblemDraft;
pub use roles::from_stem as role_from_stem;
pub use subfolders::{has_solution, is_problem_of_its_own};

/// How much of its folder a problem is.
#[derive(Default)]
pub enum Extent {
    #[default]
    WholeFolder,
    /// The files that are named after one source, such as `A.cpp` and `A.in`.
    Flat(Box<flat::FlatProblem>),
    /// One binary of a cargo-compete package, with its cases.
    CargoCompete(Box<cargo_compete::CompeteProblem>),
}

/// One of the problems that share a folder.
pub struct FolderPart {
    /// Its name within the folder, such as `A`.
    pub name: String,
    /// What it is read from in place of the folder's whole listing.
    pub listing: Listing,
    pub extent: Extent,
}

/// A format of packages that each take a whole folder.
struct PackageFormat {
    /// The name of the file by which such a package is recognised.
    marking_file: &'static str,
    /// Whether a file of that name is this format's, and not some other tool's.
    is_own_file: fn(&Item) -> bool,
    /// Reads the package, given that file.
    read: fn(&mut ProblemDraft<'_>, &Item) -> Result<()>,
}

/// The formats. A folder with the marking files of several is read as the first.
const PACKAGES: [PackageFormat; 4] = [
    PackageFormat {
        marking_file: "metadata.yaml",
        is_own_file: testcase_ac::is_own_metadata,
        read: testcase_ac::read,
    },
    PackageFormat { marking_file: "problem.yaml", is_own_file: |_| true, read: kattis::read },
    PackageFormat { marking_file: "problem.xml", is_own_file: |_| true, read: polygon::read },
    PackageFormat { marking_file: "info.toml", is_own_file: |_| true, read: library_checker::read },
];

/// The names of the files by which packages are recognised, such as `problem.yaml`.
pub fn marking_files() -> impl Iterator<Item = &'static str> {
    PACKAGES.iter().map(|format| format.marking_file)
}

/// Whether the folder has the marking file of some format, even of one that is not read.
pub fn is_package(listing: &Listing) -> bool {
    format_of(listing).is_some() || unread_formats::is_in_unread_format(listing)
}

/// The format of the package that a folder is, and the file that marks it.
fn format_of(listing: &Listing) -> Option<(&'static PackageFormat, &Item)> {
    for format in &PACKAGES {
        if let Some(file) = listing.file(format.marking_file)
            && (format.is_own_file)(file)
        {
            return Some((format, file));
        }
    }
    None
}

/// Whether the folder has a file that only a problem has, such as `problem.toml`, `examples.txt` or
/// a package's `problem.yaml`.
pub fn has_problem_file(listing: &Listing) -> bool {
    listing.file("input.spec").is_some()
        || EXAMPLE_FILES.iter().any(|file| listing.file(file.name).is_some())
        || has_settings_file(listing)
}

/// Whether the folder has a file with a whole problem's settings. Unlike an `input.spec`, such a file
/// never lies among the cases of another problem.
pub fn has_settings_file(listing: &Listing) -> bool {
    listing.file("problem.toml").is_some()
        || is_package(listing)
        || atcoder_tools::metadata_file(listing).is_some()
}

/// Fills in a problem's programs and cases, with whichever reader its folder calls for.
pub fn read(draft: &mut ProblemDraft<'_>, extent: &Extent) -> Result<()> {
    draft.check_roles_name_existing_files()?;
    match extent {
        Extent::WholeFolder => read_whole_folder(draft)?,
        Extent::Flat(problem) => flat::read(draft, problem)?,
        Extent::CargoCompete(problem) => cargo_compete::read(draft, problem)?,
    }
    unknown_languages::mark_incomplete_for_helpers(draft);
    unjudged_solutions::note_all(draft);
    Ok(())
}

fn read_whole_folder(draft: &mut ProblemDraft<'_>) -> Result<()> {
    draft.add_workspace_binary()?;
    if let Some((format, file)) = format_of(draft.listing) {
        draft.problem.is_package = true;
        return (format.read)(draft, file);
    }
    let Some(refusal) = unread_formats::refusal(draft.listing) else { return plain::read(draft) };
    draft.missing.push(refusal);
    // The folder is still read, for commands such as `try`. But its files were not laid out for
    // that, so an error in them would only hide the cause.
    plain::read(draft).ok();
    Ok(())
}
