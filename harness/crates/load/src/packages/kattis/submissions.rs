//! Reads the `submissions` folder of a Kattis package, which has the package's own solutions.
//!
//! That takes two steps. [`Submissions::read`] adds the solutions to the problem. Once the cases
//! are known, [`Submissions::set_expectations`] says what each solution must get on them.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, bail};
use harness_base::text::display_path;
use harness_model::{
    Case, CaseSet, Expectation, GivenFile, Helper, Missing, Problem, Solution, SolutionToTime,
    Source, SourceFile, TimeInference,
};

use super::entry_point::try_start_at;
use super::package::KattisPackage;
use super::programs::{Program, read_program};
use super::requirements::{Requirement, expectation, misspelt_folder, overrules_tags};
use super::result_tag::ResultTag;
use super::submissions_file::SubmissionsFile;
use crate::files::{Item, Listing};
use crate::packages::ProblemDraft;
use crate::root::Root;

/// The submissions that have been added to the problem, and still lack their expectations.
#[derive(Default)]
pub struct Submissions {
    /// The path of `submissions`.
    folder: PathBuf,
    added: Vec<AddedSubmission>,
}

struct AddedSubmission {
    /// Its position among the problem's solutions.
    solution_index: usize,
    requirements: Vec<Requirement>,
}

impl Submissions {
    /// Adds each submission as a solution, named like `accepted/a.py`. One that cannot be run, or
    /// of which nothing is required, is left out with a warning.
    pub fn read(draft: &mut ProblemDraft<'_>, package: &KattisPackage) -> Result<Self> {
        let Some(top_folder) = draft.listing.folder("submissions") else {
            return Ok(Self::default());
        };
        let listing = Listing::read_failing_on_broken_folder_link(&top_folder.path)?;
        let mut reader = SubmissionReader {
            package,
            file: SubmissionsFile::read(&listing)?,
            added: Vec::new(),
            all_names: Vec::new(),
            left_out_by_reason: BTreeMap::new(),
            with_overruled_tag: Vec::new(),
            with_widening_tag: Vec::new(),
            with_score_tag: Vec::new(),
        };
        for item in listing.files() {
            if draft.root.is_source_in_any_language(item) {
                let advice = "move it into a folder such as `accepted`".to_owned();
                draft.missing.push(Missing::UnjudgedSolution { file: item.path.clone(), advice });
            }
        }
        for folder in listing.folders() {
            for item in package.list_allowed_names(folder, draft.warnings)?.items {
                reader.read_submission(draft, folder, &item)?;
            }
        }

        let place = display_path(&top_folder.path);
        for (why, names) in &reader.left_out_by_reason {
            draft.warnings.push(format!("{place}: left out, as {why}: {}", names.join(", ")));
        }
        reader.warn_of_unused_tags(&place, draft.warnings);
        reader.file.warn_of_unused_parts(&reader.all_names, draft.warnings);
        Ok(Self { folder: top_folder.path.clone(), added: reader.added })
    }

    /// Gives each submission its expectation. If nothing states a time limit, this also records the
    /// runs from which one is to be inferred.
    pub fn set_expectations(
        self,
        draft: &mut ProblemDraft<'_>,
        package: &KattisPackage,
    ) -> Result<()> {
        let place = display_path(&self.folder);
        let mut to_time = Vec::new();
        for AddedSubmission { solution_index, requirements } in self.added {
            let solution = draft.problem.solutions[solution_index].clone();
            for requirement in &requirements {
                check_requirement(draft, package, requirement, &solution.name, &place)?;
            }
            let timed_cases = cases_that_bound_the_time_limit(draft.problem, &requirements);
            if !timed_cases.is_empty() {
                to_time.push(SolutionToTime { solution, cases: timed_cases });
            }
            let expected = expectation(&requirements, draft.problem);
            draft.problem.solutions[solution_index].expected = expected;
        }

        if draft.effective_settings().time_limit.is_none() {
            let inference =
                TimeInference { solutions: to_time, resolution: package.time_resolution };
            draft.problem.time_inference = Some(Arc::new(inference));
        }
        Ok(())
    }
}

/// What is gathered while the submissions are read, one after another.
struct SubmissionReader<'a> {
    package: &'a KattisPackage,
    file: SubmissionsFile,
    added: Vec<AddedSubmission>,
    /// The name of every submission in a folder, whether it was added or left out.
    all_names: Vec<String>,
    /// The names of the submissions that were left out. Those with one reason share a warning.
    left_out_by_reason: BTreeMap<String, Vec<String>>,
    /// The names of the submissions whose tag lists other verdicts than their folder, which wins.
    with_overruled_tag: Vec<String>,
    /// The names of the submissions whose tag adds other failures to their folder's.
    with_widening_tag: Vec<String>,
    /// The names of the submissions whose tag states a score.
    with_score_tag: Vec<String>,
}

impl SubmissionReader<'_> {
    fn leave_out(&mut self, name: String, why: &str) {
        self.left_out_by_reason.entry(why.to_owned()).or_default().push(name);
    }

    /// `place` is the path of `submissions`.
    fn warn_of_unused_tags(&self, place: &str, warnings: &mut Vec<String>) {
        if !self.with_overruled_tag.is_empty() {
            warnings.push(format!(
                "{place}: `@EXPECTED_RESULTS@` counts only in a folder such as `mixed`, as in \
                 DOMjudge, so the folder decides for {}",
                self.with_overruled_tag.join(", ")
            ));
        }
        if !self.with_widening_tag.is_empty() {
            warnings.push(format!(
                "{place}: `@EXPECTED_RESULTS@` is followed, but DOMjudge would go by the folder; \
                 move these to a folder such as `mixed`: {}",
                self.with_widening_tag.join(", ")
            ));
        }
        if !self.with_score_tag.is_empty() {
            warnings.push(format!(
                "{place}: the number in `@EXPECTED_SCORE@` is not checked, as DOMjudge has its own \
                 rules for scores: {}",
                self.with_score_tag.join(", ")
            ));
        }
    }

    /// Adds or leaves out the submission `item`, which lies in a `folder` such as `accepted`.
    fn read_submission(
        &mut self,
        draft: &mut ProblemDraft<'_>,
        folder: &Item,
        item: &Item,
    ) -> Result<()> {
        let name = format!("{}/{}", folder.name, item.name);
        self.all_names.push(name.clone());
        if draft.root.is_source_saved_as_text(item) {
            let advice = format!("name it {}", item.stem());
            draft.missing.push(Missing::UnjudgedSolution { file: item.path.clone(), advice });
            return Ok(());
        }
        let choices = self.file.entries_for(&name).program_choices();
        let file = match read_program(draft.root, self.package, item, &choices)? {
            Program::Runnable(file) => *file,
            Program::NotRunnable { why } => {
                self.leave_out(name, &why);
                if let Some(source) = source_with_no_row(draft.root, item) {
                    draft.note_solution_with_no_row(&source);
                }
                return Ok(());
            }
        };
        let of_folder = match self.requirement_of_folder_and_tag(&name, folder, &file) {
            Ok(requirement) => requirement,
            Err(advice) => {
                draft.missing.push(Missing::UnjudgedSolution { file: item.path.clone(), advice });
                return Ok(());
            }
        };
        let entries = self.file.entries_for(&name);
        let requirements = entries.requirements(&folder.name, of_folder)?;
        if requirements.is_empty() {
            match misspelt_folder(&folder.name) {
                Some(meant) => {
                    let advice = format!("name its folder `{meant}`");
                    draft
                        .missing
                        .push(Missing::UnjudgedSolution { file: item.path.clone(), advice });
                }
                None => self.leave_out(name, "nothing says what it is to get"),
            }
            return Ok(());
        }
        let source = complete_source(draft, item, file, choices.entry_point.as_deref());

        // An accepted submission also supplies missing answers, and a model solution is preferred.
        if folder.is_named(&["accepted"]) {
            let reference = Helper { name: name.clone(), source: source.clone() };
            if entries.is_model_solution() {
                draft.problem.helpers.corrects.insert(0, reference);
            } else {
                draft.problem.helpers.corrects.push(reference);
            }
        }
        let solution_index = draft.problem.solutions.len();
        draft.problem.solutions.push(Solution { name, source, expected: Expectation::default() });
        self.added.push(AddedSubmission { solution_index, requirements });
        Ok(())
    }

    /// What is required of the submission `name` by its folder, and by a tag in its source such as
    /// `@EXPECTED_RESULTS@: CORRECT`. The error says why the tag cannot be read.
    fn requirement_of_folder_and_tag(
        &mut self,
        name: &str,
        folder: &Item,
        source: &SourceFile,
    ) -> Result<Requirement, String> {
        let is_legacy = self.package.is_legacy;
        let of_folder = Requirement::of_folder(&folder.name, is_legacy);
        let tag = ResultTag::read(source);
        if tag.as_ref().is_ok_and(|tag| tag.has_score) {
            self.with_score_tag.push(name.to_owned());
        }
        if overrules_tags(&folder.name) {
            match tag {
                Ok(tag) if of_folder.asks_for_all(&tag.verdicts) => {}
                // The submission must still fail, so the package proves no less.
                Ok(tag) if of_folder.is_widened_by(&tag.verdicts) => {
                    self.with_widening_tag.push(name.to_owned());
                    return Ok(Requirement::of_tag(&tag.verdicts, is_legacy));
                }
                _ => self.with_overruled_tag.push(name.to_owned()),
            }
            return Ok(of_folder);
        }
        let verdicts = tag?.verdicts;
        Ok(if verdicts.is_empty() { of_folder } else { Requirement::of_tag(&verdicts, is_legacy) })
    }
}

/// A file of the submission `item` that is in a well-known language with no row, such as `a.hs`.
fn source_with_no_row(root: &Root, item: &Item) -> Option<PathBuf> {
    let mut paths = vec![item.path.clone()];
    paths.extend(GivenFile::all_in(&item.path).into_iter().map(|file| file.path));
    paths.into_iter().find(|path| root.config.languages.is_unsupported_source(path))
}

/// The source of the submission `item`, with the files that the package's `include` folder adds to
/// it, and with the entry point that `submissions.yaml` names.
fn complete_source(
    draft: &mut ProblemDraft<'_>,
    item: &Item,
    mut file: SourceFile,
    entry_point: Option<&str>,
) -> Source {
    file.runs_among_its_files = !file.companions.is_empty();
    let mut source = Source::File(file);
    draft.problem.include_files_in(&mut source);

    if let Some(entry_point) = entry_point
        && let Source::File(file) = &mut source
    {
        let is_found = try_start_at(file, entry_point);
        if !is_found {
            draft.warnings.push(format!(
                "{} has no entry point `{entry_point}`, so its usual one is used",
                display_path(&item.path)
            ));
        }
    }
    source
}

/// Reports a requirement of the submission `name` that does not fit the problem, because it is
/// about a score that does not exist, or its scope matches nothing. `place` is the path of
/// `submissions`.
fn check_requirement(
    draft: &mut ProblemDraft<'_>,
    package: &KattisPackage,
    requirement: &Requirement,
    name: &str,
    place: &str,
) -> Result<()> {
    if requirement.is_about_scores() && !package.is_scored() {
        // This is no error, since the submission can still be run for its verdict.
        draft.warnings.push(format!(
            "{place}: {name} is expected to have a score, and the problem's type is not `scoring`"
        ));
        return Ok(());
    }
    let Some(scope) = &requirement.scope else {
        return Ok(());
    };
    // An incomplete problem may lack the very cases that the scope is about.
    if !draft.missing.is_empty() {
        return Ok(());
    }

    let subject = format!("{place}/submissions.yaml: `{scope}`, under {name},");
    let cases = requirement.cases(draft.problem);
    if !draft.problem.cases.iter().any(|case| cases.has(&case.name)) {
        draft.warnings.push(format!("{subject} matches no case"));
    }
    if requirement.states_a_score() && requirement.scored_groups(draft.problem).is_empty() {
        bail!("{subject} has a `score`, and matches no group that is scored");
    }
    Ok(())
}

/// The cases on which a submission with these requirements must be fast enough.
fn cases_that_bound_the_time_limit(problem: &Problem, requirements: &[Requirement]) -> Vec<Case> {
    let sets: Vec<CaseSet> = requirements
        .iter()
        .filter(|requirement| requirement.bounds_the_time_limit())
        .map(|requirement| requirement.cases(problem))
        .collect();
    let is_timed = |case: &Case| sets.iter().any(|set| set.has(&case.name));
    problem.cases.iter().filter(|case| is_timed(case)).cloned().collect()
}
