//! The score table of `grade`. This is its JSON too: add fields, and change none.

use serde::Serialize;

use super::{GroupResult, Points, Verdict};

#[derive(Clone, Debug, Default, Serialize)]
pub struct GradeReport {
    pub problems: Vec<GradedProblem>,
    pub entrants: Vec<EntrantResult>,
    pub errors: Vec<String>,
    pub interrupted: bool,
    /// Whether the entrants' programs were kept from reading the cases and each other's files.
    pub isolated: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct GradedProblem {
    pub name: String,
    pub max_score: Option<Points>,
    /// Why nobody could be judged on it.
    pub error: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct EntrantResult {
    pub name: String,
    pub total: Points,
    /// One for each problem, in their order.
    pub results: Vec<Grade>,
    /// What was wrong with the entrant's folder, or with files there that are for no problem.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Grade {
    pub problem: String,
    /// The source's path, from the entrant's folder.
    pub file: Option<String>,
    /// `None` if there is no source to judge.
    pub verdict: Option<Verdict>,
    /// `None` if the source could not be judged.
    pub score: Option<Points>,
    pub groups: Vec<GroupResult>,
    /// The cause of the first failure, or why the file was not taken.
    pub message: Option<String>,
}

/// Something that the table's numbers do not show, and that a teacher may have to look into.
pub struct Remark<'a> {
    pub kind: RemarkKind,
    pub subject: String,
    pub message: &'a str,
}

#[derive(Clone, Copy, PartialEq)]
pub enum RemarkKind {
    ProblemError,
    JudgeError,
    Note,
}

impl GradeReport {
    pub fn remarks(&self) -> Vec<Remark<'_>> {
        let mut all = Vec::new();
        let mut add = |kind, subject, message| all.push(Remark { kind, subject, message });
        for GradedProblem { name, error, .. } in &self.problems {
            error.iter().for_each(|error| add(RemarkKind::ProblemError, name.clone(), error));
        }
        for EntrantResult { name, notes, results, .. } in &self.entrants {
            notes.iter().for_each(|note| add(RemarkKind::Note, name.clone(), note));
            for Grade { problem, verdict, score, message, .. } in results {
                let subject = format!("{name} {problem}");
                match (verdict, score, message) {
                    (_, None, Some(message)) => add(RemarkKind::JudgeError, subject, message),
                    (None, _, Some(message)) => add(RemarkKind::Note, subject, message),
                    _ => {}
                }
            }
        }
        all
    }
    pub fn is_complete(&self) -> bool {
        let mut grades = self.entrants.iter().flat_map(|entrant| &entrant.results);
        self.errors.is_empty()
            && self.problems.iter().all(|problem| problem.error.is_none())
            && grades.all(|grade| grade.score.is_some())
    }
}
