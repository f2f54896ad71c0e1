//! Recognises the packages whose formats are not read, so that the user is told what to do instead.
//! Judging one as a plain folder would silently drop its limits, its checker and its subtasks.

use harness_base::text::{display_path, read_small_file};
use harness_model::{Missing, Protocol};

use super::ProblemDraft;
use crate::files::{Item, Listing, YamlFile};

/// Other tools have a `task.yaml` too, so it counts as CMS's only if it has one of these keys.
const CMS_KEYS: [&str; 5] = ["time_limit", "memory_limit", "timeout", "memlimit", "n_input"];
/// Where a CMS task keeps its checker.
const CMS_CHECKER_FOLDERS: [&str; 2] = ["check", "cor"];
/// How the headings of pisek's sections begin, besides `[task]`. Examples are `[tests]`, `[test01]`
/// and `[solution_slow]`.
const PISEK_SECTIONS: [&str; 2] = ["[test", "[solution"];

/// A format that is recognised, and not read.
struct UnreadFormat {
    /// The tool that has this format.
    tool: &'static str,
    /// The name of the file by which such a package is recognised.
    marking_file: &'static str,
    /// Whether a file of that name is this format's, and not some other tool's.
    is_own_file: fn(&Item) -> bool,
}

const CMS: UnreadFormat =
    UnreadFormat { tool: "CMS", marking_file: "task.yaml", is_own_file: is_cms_task };

const UNREAD_FORMATS: [UnreadFormat; 3] = [
    CMS,
    UnreadFormat { tool: "pisek", marking_file: "config", is_own_file: is_pisek_config },
    UnreadFormat { tool: "rbx", marking_file: "problem.rbx.yml", is_own_file: |_| true },
];

impl UnreadFormat {
    /// The folder's marking file, if it has one that is this format's.
    fn file_in<'a>(&self, listing: &'a Listing) -> Option<&'a Item> {
        listing.file(self.marking_file).filter(|file| (self.is_own_file)(file))
    }
}

fn is_cms_task(file: &Item) -> bool {
    let Ok(yaml) = file.regular_file_path().and_then(YamlFile::read) else { return false };
    CMS_KEYS.iter().any(|key| yaml.get(key).is_present())
}

fn is_pisek_config(file: &Item) -> bool {
    let text = read_small_file(&file.path).unwrap_or_default();
    let has_section = |start: &str| text.lines().any(|line| line.trim_start().starts_with(start));
    has_section("[task]") && PISEK_SECTIONS.into_iter().any(has_section)
}

/// Whether the folder is a package in one of these formats.
pub fn is_in_unread_format(listing: &Listing) -> bool {
    UNREAD_FORMATS.iter().any(|format| format.file_in(listing).is_some())
}

/// Why the folder is not judged, if it is such a package. With a `problem.toml` it is judged, since
/// the user has then said how.
pub fn refusal(listing: &Listing) -> Option<Missing> {
    if listing.file("problem.toml").is_some() {
        return None;
    }
    UNREAD_FORMATS.iter().find_map(|format| {
        let file = format.file_in(listing)?;
        Some(Missing::UnreadFormat { tool: format.tool, file: file.path.clone() })
    })
}

/// Has the checker of a CMS task called as CMS calls it. If the user has written a `problem.toml`
/// for the task and given it no checker, the task's own gets a warning.
pub fn follow_cms_conventions(draft: &mut ProblemDraft<'_>) {
    if CMS.file_in(draft.listing).is_none() {
        return;
    }
    draft.package_settings.protocol = Some(Protocol::Cms);
    if draft.listing.file("problem.toml").is_none() {
        return;
    }
    if !draft.problem.helpers.checkers.is_empty() || draft.problem.kind.interactor().is_some() {
        return;
    }
    for folder in draft.listing.folders() {
        if folder.is_named(&CMS_CHECKER_FOLDERS) {
            let path = display_path(&folder.path);
            draft.warnings.push(format!(
                "{path} is not read; put the source of its checker beside problem.toml, named like checker.cpp"
            ));
        }
    }
}
