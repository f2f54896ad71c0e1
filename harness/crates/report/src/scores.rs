//! Scores and headroom, as every format words them.

use std::time::Duration;

use harness_base::text::visible_name;
use harness_base::units::show_duration;
use harness_model::{GroupResult, Headroom, LimitRange, Points, SolutionResult, TimedCase};

/// `20/100`, or `20` if there is no known maximum.
pub fn out_of(score: Option<Points>, most: Option<Points>) -> String {
    let score = score.map_or_else(|| "?".to_owned(), |score| score.to_string());
    most.map_or_else(|| score.clone(), |most| format!("{score}/{most}"))
}

pub fn total(solution: &SolutionResult) -> Option<String> {
    solution.score.map(|_| format!("{} points", out_of(solution.score, solution.max_score)))
}

/// A Kattis package has all its subtasks in this folder, so it tells nothing.
pub fn short_name(group: &str) -> String {
    visible_name(group.strip_prefix("secret/").unwrap_or(group))
}

/// The subtask's name, and what follows its verdict.
pub fn subtask(group: &GroupResult) -> [String; 2] {
    let remark = match (&group.blocked_by, group.score) {
        (Some(need), _) => format!(" (needs {})", short_name(need)),
        (None, None) => " (needs a group that was not run)".to_owned(),
        (None, Some(_)) => String::new(),
    };
    [short_name(&group.name), out_of(group.score, group.max_score) + &remark]
}

/// Such as `20/100 points: small AC 20/20, large TLE 0/80`.
pub fn in_one_line(solution: &SolutionResult) -> Option<String> {
    let describe = |group: &GroupResult| {
        let [name, points] = subtask(group);
        format!("{name} {} {points}", group.verdict)
    };
    let groups = Some(Vec::from_iter(solution.groups.iter().map(describe)).join(", "))
        .filter(|it| !it.is_empty());
    total(solution).into_iter().chain(groups).reduce(|total, groups| format!("{total}: {groups}"))
}

pub fn headroom_lines(headroom: &Headroom) -> Vec<String> {
    let time =
        |ms: f64| show_duration(Duration::try_from_secs_f64(ms / 1000.0).unwrap_or_default());
    let timed = |what: &str, timed: &Option<TimedCase>, none: &str| match timed {
        Some(TimedCase { solution, case, cpu_ms, stopped }) => format!(
            "{what}: {}{} ({}, case {})",
            if *stopped { "over " } else { "" },
            time(*cpu_ms),
            visible_name(solution),
            visible_name(case)
        ),
        None => format!("{what}: none, as no solution {none}"),
    };
    let range = |range: LimitRange| match range.to_ms {
        Some(to_ms) => format!("from {} to {}", time(range.from_ms), time(to_ms)),
        None => format!("from {} up", time(range.from_ms)),
    };
    let Headroom { slowest_accepted, fastest_too_slow, margins, limits, safe_limits } = headroom;
    let margins = format!("margins of {}× and {}×", margins.above_accepted, margins.below_too_slow);
    let conclusion = match (limits.map(range), safe_limits.map(range)) {
        (Some(all), Some(safe)) => {
            Some(format!("limits {all} separate them, and {safe} with {margins}"))
        }
        (Some(all), None) => Some(format!("limits {all} separate them, but none with {margins}")),
        (None, _) if slowest_accepted.as_ref().is_some_and(|it| it.stopped) => {
            Some("an accepted solution was stopped, so raise --time-limit to measure it".to_owned())
        }
        (None, _) => slowest_accepted.as_ref().map(|_| "no limit separates them".to_owned()),
    };
    let times = [
        timed("slowest accepted", slowest_accepted, "is meant to pass"),
        timed("fastest too slow", fastest_too_slow, "is meant to time out"),
    ];
    times.into_iter().chain(conclusion).collect()
}
