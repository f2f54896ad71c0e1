//! Decides which of an entrant's files is the source for each problem.
//!
//! A problem's *candidates* are the sources that may be for it. The best of them is taken, unless
//! another is as good and differs. A *library* is a source that is only a part of another.

use std::collections::BTreeMap;
use std::path::PathBuf;

use harness_model::SourceFile;

use super::entrant_files::{EntrantFile, Kind, ScannedSource, list_files};
use super::file_names::{Claim, FileNames, Fit, is_usual_name};
use crate::files::Item;
use crate::root::Root;

/// Files of these kinds may hold an entrant's work, so passing one over is worth a note.
const PACKED_EXTENSIONS: [&str; 7] = ["zip", "7z", "rar", "tar", "gz", "tgz", "ipynb"];
/// The files that stand for their folder as a module, in Python and in Rust.
const FOLDER_MODULES: [&str; 2] = ["__init__.py", "mod.rs"];
/// Of the files that are for no problem, this many are named in the notes.
const MOST_NOTES: usize = 10;

/// What is in one entrant's folder.
#[derive(Default)]
pub struct HandedIn {
    pub folder: PathBuf,
    pub files: Vec<EntrantFile>,
    /// For each problem's name, its candidates, as indices in `files`.
    candidates: BTreeMap<String, Vec<usize>>,
    /// What is wrong with the folder, or with files in it that are for no one problem.
    pub notes: Vec<String>,
}

impl HandedIn {
    /// Reads an entrant's folder. `set_problems` are all the problems that there is work to do for,
    /// whether or not they are being graded.
    pub fn read(root: &Root, entrant: &Item, names: &FileNames, set_problems: &[&str]) -> Self {
        let mut handed_in = Self { folder: entrant.path.clone(), ..Self::default() };
        if entrant.is_link {
            handed_in.notes.push("the folder is a link, and was not read".to_owned());
            return handed_in;
        }
        handed_in.files = list_files(root, &entrant.path, names, &mut handed_in.notes);
        let mut unmatched = handed_in.find_candidates();
        handed_in.guess_last_problem(&mut unmatched, set_problems);
        handed_in.note_unmatched(&unmatched);
        handed_in
    }

    /// Records each source under the problem that it is for, and returns those that are for none.
    fn find_candidates(&mut self) -> Vec<usize> {
        let mut unmatched = Vec::new();
        for (index, file) in self.files.iter().enumerate() {
            if !file.is_source() || self.is_library(file) || self.is_compiled_typescript(file) {
                continue;
            }
            match file.claim.as_ref().map(|claim| &claim.problems[..]) {
                Some([problem]) => self.candidates.entry(problem.clone()).or_default().push(index),
                _ => unmatched.push(index),
            }
        }
        unmatched
    }

    /// Whether a source is only a part of another that uses it. A file that tests a solution uses that
    /// too, so the better a source's name fits a problem, the more it takes to make it a library.
    fn is_library(&self, file: &EntrantFile) -> bool {
        let Some(source) = file.source() else { return false };
        if file.item.is_named(&FOLDER_MODULES) {
            return true;
        }
        let mut users = self.files.iter().filter(|user| uses(user, source));
        let is_main = |user: &EntrantFile| is_usual_name(user.stem());
        match (fit_of(file), source.mentions.has_entry_point()) {
            (Fit::Guessed, false) => users.next().is_some(),
            (Fit::Guessed, true) | (Fit::MainInFolder | Fit::Named, false) => users.any(is_main),
            (Fit::MainInFolder | Fit::Named, true) | (Fit::Exact, _) => false,
        }
    }

    /// Whether this is a `sum.js` beside a `sum.ts`.
    fn is_compiled_typescript(&self, file: &EntrantFile) -> bool {
        let original = file.item.path.with_extension("ts");
        file.item.has_extension("js") && self.files.iter().any(|other| other.item.path == original)
    }

    /// If just one problem has no candidate, gives it the sources that name no problem. Where there
    /// are other problems, only a name such as `main.py` is taken to mean this one.
    fn guess_last_problem(&mut self, unmatched: &mut Vec<usize>, set_problems: &[&str]) {
        let mut open = set_problems.iter().filter(|&&name| !self.candidates.contains_key(name));
        let Some(&problem) = open.next() else { return };
        if open.next().is_some() {
            return;
        }
        let is_meant = |index: &mut usize| {
            let file = &self.files[*index];
            file.claim.is_none()
                && (set_problems.len() == 1 || is_usual_name(file.stem()))
                && !self.uses_a_candidate(file)
        };
        let meant: Vec<usize> = unmatched.extract_if(.., is_meant).collect();
        if !meant.is_empty() {
            self.candidates.insert(problem.to_owned(), meant);
        }
    }

    /// Whether a source uses one that is for some problem, which suggests that it is for that one too.
    fn uses_a_candidate(&self, user: &EntrantFile) -> bool {
        let indices = self.candidates.values().flatten();
        let mut candidates = indices.filter_map(|&index| self.files[index].source());
        candidates.any(|candidate| uses(user, candidate))
    }

    /// Adds a note for each file that may be work, and is for no one problem.
    fn note_unmatched(&mut self, unmatched: &[usize]) {
        let mut notes = Vec::new();
        for (index, file) in self.files.iter().enumerate() {
            let is_work = if file.is_source() {
                unmatched.contains(&index) && !self.is_used(file)
            } else {
                self.may_hold_work(file)
            };
            if !is_work {
                continue;
            }
            let name = &file.shown_name;
            match file.claim.as_ref().map(|claim| &claim.problems[..]) {
                // The problem's own message names this file.
                Some([_]) => {}
                Some([first, second, ..]) => notes.push(format!(
                    "{name} may be for {first} or for {second}, so it was not judged"
                )),
                _ if file.item.is_folder() => notes.push(format!("{name} was not searched")),
                _ => notes.push(format!("{name} is named after no problem")),
            }
        }
        if notes.len() > MOST_NOTES {
            let more = notes.len() - MOST_NOTES;
            notes.truncate(MOST_NOTES);
            notes.push(format!("the same goes for {more} more"));
        }
        self.notes.extend(notes);
    }

    /// Whether another source uses this one.
    fn is_used(&self, file: &EntrantFile) -> bool {
        file.source().is_some_and(|source| self.files.iter().any(|user| uses(user, source)))
    }

    /// Whether something that is no source may be the entrant's work. If no source is, anything may.
    fn may_hold_work(&self, file: &EntrantFile) -> bool {
        let is_packed = PACKED_EXTENSIONS.iter().any(|ending| file.item.has_extension(ending));
        is_packed || file.item.is_link || self.candidates.is_empty()
    }

    /// Whether any file has this problem's very name, be it a usable source or not.
    pub fn has_file_named_after(&self, problem: &str) -> bool {
        self.claiming(problem).any(|file| fit_of(file) >= Fit::Named)
    }

    /// The files whose paths fit this problem, and perhaps others too.
    fn claiming<'a>(&'a self, problem: &'a str) -> impl Iterator<Item = &'a EntrantFile> {
        let fits = move |claim: &Claim| claim.problems.iter().any(|name| name == problem);
        self.files.iter().filter(move |file| file.claim.as_ref().is_some_and(fits))
    }

    /// The files that are taken for some problem, or would be if they had no rival.
    pub fn problems_files(&self) -> Vec<&EntrantFile> {
        self.candidates.keys().flat_map(|problem| self.best_candidates(problem)).collect()
    }

    fn candidates_for(&self, problem: &str) -> Vec<&EntrantFile> {
        let indices = self.candidates.get(problem).into_iter().flatten();
        indices.map(|&index| &self.files[index]).collect()
    }

    /// The candidates that no other is plainly better than. An exact path is better than any other.
    /// Apart from that, names are compared only within one folder: nothing says whether `old/sum.py`
    /// or `sum (1).py` is meant.
    fn best_candidates(&self, problem: &str) -> Vec<&EntrantFile> {
        let all = self.candidates_for(problem);
        let is_better = |one: &EntrantFile, other: &EntrantFile| {
            let is_comparable = fit_of(one) == Fit::Exact || one.folder() == other.folder();
            is_comparable && fit_of(one) > fit_of(other)
        };
        let mut best = all.clone();
        best.retain(|file| !all.iter().any(|other| is_better(other, file)));
        // A file that does nothing is no rival of a program, unless its name says so.
        if best.iter().any(|file| has_entry_point(file)) {
            best.retain(|file| fit_of(file) > Fit::Guessed || !is_inert(file));
        }
        best
    }

    /// The entrant's one source for a problem, or `None` if no file seems to be for it. An error is
    /// the reason why none of the files that do is taken.
    pub fn source_for(&self, problem: &str) -> Result<Option<SourceFile>, String> {
        let best = self.best_candidates(problem);
        let Some(first) = best.first() else {
            return match self.claiming(problem).next() {
                Some(file) => Err(why_no_candidate(file)),
                None => Ok(None),
            };
        };
        if let Some(rival) = best[1..].iter().find(|other| !are_the_same(first, other)) {
            return Err(format!(
                "{} and {} are both for this problem, so neither was judged",
                first.shown_name, rival.shown_name
            ));
        }
        match &first.kind {
            Kind::Source(source) => Ok(Some(source.file.clone())),
            Kind::RefusedSource(why) => Err(why.clone()),
            Kind::Other => Ok(None),
        }
    }

    /// Says which file was taken for a problem, if that was a guess or another was passed over.
    pub fn notes_about(&self, problem: &str) -> Option<String> {
        let Ok(Some(source)) = self.source_for(problem) else { return None };
        let mut others = self.candidates_for(problem);
        let position = others.iter().position(|file| file.item.path == source.path)?;
        let taken = others.remove(position);
        others.retain(|other| !are_the_same(taken, other) && !self.is_used(other));

        let note = format!("{} was taken for {problem}", taken.shown_name);
        if !others.is_empty() {
            let names: Vec<&str> = others.iter().map(|file| file.shown_name.as_str()).collect();
            return Some(format!("{note}, and not {}", names.join(" or ")));
        }
        if fit_of(taken) == Fit::Guessed { Some(note) } else { None }
    }
}

fn fit_of(file: &EntrantFile) -> Fit {
    match &file.claim {
        Some(claim) => claim.fit,
        None => Fit::Guessed,
    }
}

fn uses(user: &EntrantFile, other: &ScannedSource) -> bool {
    user.source().is_some_and(|user| user.mentions.uses(&other.mentions).is_some())
}

fn has_entry_point(file: &EntrantFile) -> bool {
    file.source().is_some_and(|source| source.mentions.has_entry_point())
}

/// Whether a source was read, and running it would do nothing.
fn is_inert(file: &EntrantFile) -> bool {
    file.source().is_some_and(|source| !source.mentions.has_entry_point())
}

/// Whether two files are sources with one language and one content.
fn are_the_same(one: &EntrantFile, other: &EntrantFile) -> bool {
    let Some(one) = one.source() else { return false };
    let Some(other) = other.source() else { return false };
    one.file.language == other.file.language && one.content == other.content
}

/// Why a file whose path fits a problem is no candidate for it.
fn why_no_candidate(file: &EntrantFile) -> String {
    let name = &file.shown_name;
    if file.claim.as_ref().is_some_and(|claim| claim.problems.len() > 1) {
        format!(
            "{name} may be for another problem too; name it in full, or give `grade` a filter for the problems that are meant"
        )
    } else if file.is_source() {
        format!("{name} is only a part of another program")
    } else {
        format!("{name} is not a source file")
    }
}
