//! The scores of solutions and their subtasks, as every format words them.

use harness_base::text::visible_name;
use harness_model::{GroupResult, Points, SolutionResult};

/// The score, or `?` if it could not be worked out.
pub(crate) fn show_score(score: Option<Points>) -> String {
    match score {
        Some(score) => score.to_string(),
        None => "?".to_owned(),
    }
}

/// Such as `20/100`, or `20` if there is no known maximum.
fn out_of(score: Option<Points>, max_score: Option<Points>) -> String {
    let score = show_score(score);
    match max_score {
        Some(max_score) => format!("{score}/{max_score}"),
        None => score,
    }
}

/// Such as `20/100 points`, if the solution has a score.
pub(crate) fn total_score(solution: &SolutionResult) -> Option<String> {
    let score = solution.score?;
    Some(format!("{} points", out_of(Some(score), solution.max_score)))
}

/// A group's name without `secret/`. A Kattis package has all its subtasks in that folder, so the
/// prefix tells nothing.
pub(crate) fn subtask_name(group: &str) -> String {
    visible_name(group.strip_prefix("secret/").unwrap_or(group))
}

/// Such as `20/20`, or `0/80 (needs small)` if another group decides it.
pub(crate) fn subtask_score(group: &GroupResult) -> String {
    let points = out_of(group.score, group.max_score);
    if let Some(needed) = &group.blocked_by {
        format!("{points} (needs {})", subtask_name(needed))
    } else if group.score.is_none() {
        format!("{points} (needs a group that was not run)")
    } else {
        points
    }
}

/// Such as `small AC 20/20`.
pub(crate) fn describe_subtask(group: &GroupResult) -> String {
    format!("{} {} {}", subtask_name(&group.name), group.verdict, subtask_score(group))
}

/// Such as `20/100 points: small AC 20/20, large TLE 0/80`. Either half may be absent.
pub(crate) fn scores_in_one_line(solution: &SolutionResult) -> Option<String> {
    let total = total_score(solution);
    if solution.groups.is_empty() {
        return total;
    }
    let subtasks: Vec<String> = solution.groups.iter().map(describe_subtask).collect();
    let subtasks = subtasks.join(", ");
    match total {
        Some(total) => Some(format!("{total}: {subtasks}")),
        None => Some(subtasks),
    }
}
