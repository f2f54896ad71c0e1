//! Tells whether an imported problem is one that is there already, so that two are never merged.

use harness_base::disk::is_empty_file;
use harness_model::Problem;

use super::ImportedProblem;
use super::save::holds;

/// What is known of the problem that has a name already.
#[derive(Clone, Copy)]
pub enum Occupant<'a> {
    OnDisk(&'a Problem),
    /// An earlier problem of the same import.
    Imported(&'a ImportedProblem),
}

impl<'a> Occupant<'a> {
    fn title_and_url(self) -> [Option<&'a String>; 2] {
        match self {
            Self::OnDisk(Problem { title, url, .. })
            | Self::Imported(ImportedProblem { title, url, .. }) => [title.as_ref(), url.as_ref()],
        }
    }

    fn has_input(self, input: &str) -> bool {
        match self {
            Self::OnDisk(problem) => problem
                .cases
                .iter()
                .filter_map(|case| case.input.file())
                .any(|file| holds(file, input.as_bytes())),
            Self::Imported(problem) => problem.cases.iter().any(|(own, _)| own == input),
        }
    }

    fn has_cases(self) -> bool {
        match self {
            Self::OnDisk(problem) => {
                problem.cases.iter().any(|case| !case.input.file().is_some_and(is_empty_file))
            }
            Self::Imported(problem) => !problem.cases.is_empty(),
        }
    }

    /// The occupant's title, if the new problem has another. One link may serve a whole contest, and
    /// two versions of a problem may share their samples, so only this tells those apart.
    pub fn other_title(self, new: &ImportedProblem) -> Option<&'a String> {
        self.title_and_url()[0].filter(|&title| new.title.as_ref().is_some_and(|new| new != title))
    }

    pub fn is_same_as(self, new: &ImportedProblem) -> bool {
        let [title, url] = self.title_and_url();
        let shares_a_sample =
            || new.cases.iter().any(|(input, _)| !input.trim().is_empty() && self.has_input(input));
        self.other_title(new).is_none()
            && match (url, &new.url) {
                // One problem may have several links, as in a contest and in the archive.
                (Some(url), Some(new)) => url == new || shares_a_sample(),
                // The user has made a folder with the name that this link gives.
                (None, Some(_)) if title.is_none() => true,
                _ => !self.has_cases() || shares_a_sample(),
            }
    }
}
