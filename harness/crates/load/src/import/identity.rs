//! Tells whether an imported problem is one that is there already, so that two are never merged.

use harness_base::disk::is_empty_file;
use harness_model::{Case, Problem};

use super::description::ImportedProblem;
use super::save::file_has_text;

/// The problem that already has a name which an imported one could get.
#[derive(Clone, Copy)]
pub enum Occupant<'a> {
    OnDisk(&'a Problem),
    /// An earlier problem of the same import.
    Imported(&'a ImportedProblem),
}

impl<'a> Occupant<'a> {
    /// Whether `new` is this very problem, so that it may be added to the same folder.
    pub fn is_same_as(self, new: &ImportedProblem) -> bool {
        if self.conflicting_title(new).is_some() {
            return false;
        }
        if let Some(new_url) = &new.url {
            match self.url() {
                // One problem may have several links, as in a contest and in the archive.
                Some(url) => return url == new_url || self.shares_a_sample_with(new),
                // A problem with neither a link nor a title is a folder that the user has made for
                // this one, since it has the name that the link gives.
                None if self.title().is_none() => return true,
                None => {}
            }
        }
        !self.has_cases() || self.shares_a_sample_with(new)
    }

    /// The occupant's title, if both problems have a title and the two differ. They are then
    /// different problems even if all else agrees: one link may serve a whole contest, and two
    /// versions of a problem may share their samples.
    pub fn conflicting_title(self, new: &ImportedProblem) -> Option<&'a str> {
        let title = self.title()?;
        let new_title = new.title.as_deref()?;
        if title == new_title { None } else { Some(title) }
    }

    fn title(self) -> Option<&'a str> {
        match self {
            Self::OnDisk(problem) => problem.title.as_deref(),
            Self::Imported(problem) => problem.title.as_deref(),
        }
    }

    fn url(self) -> Option<&'a str> {
        match self {
            Self::OnDisk(problem) => problem.url.as_deref(),
            Self::Imported(problem) => problem.url.as_deref(),
        }
    }

    /// Whether it has a case, other than an empty one such as `harness new` makes.
    fn has_cases(self) -> bool {
        match self {
            Self::OnDisk(problem) => problem.cases.iter().any(|case| !has_empty_input_file(case)),
            Self::Imported(problem) => !problem.cases.is_empty(),
        }
    }

    /// Whether it has any of the new problem's inputs. A blank input proves nothing.
    pub fn shares_a_sample_with(self, new: &ImportedProblem) -> bool {
        new.cases.iter().any(|case| !case.input.trim().is_empty() && self.has_input(&case.input))
    }

    fn has_input(self, input: &str) -> bool {
        match self {
            Self::OnDisk(problem) => {
                let mut files = problem.cases.iter().filter_map(|case| case.input.file());
                files.any(|file| file_has_text(file, input.as_bytes()))
            }
            Self::Imported(problem) => problem.cases.iter().any(|case| case.input == input),
        }
    }
}

fn has_empty_input_file(case: &Case) -> bool {
    case.input.file().is_some_and(is_empty_file)
}
