//! Gives a problem the limits that its statement states, where no setting gives one.

use harness_base::units::show_duration;
use harness_model::Problem;

use crate::cases::SavedStatement;
use crate::config::Settings;

/// A stated limit only ever raises the default, so that a solution which passes without the statement
/// also passes with it. For the same reason nothing changes if a solution is expected to fail.
pub fn raise_to_stated_limits(
    problem: &mut Problem,
    statements: &[SavedStatement],
    settings: Settings,
) {
    if problem.solutions.iter().any(|solution| solution.expected.allows_failing()) {
        return;
    }
    let states_limit = |saved: &&SavedStatement| {
        saved.statement.time_limit.is_some() || saved.statement.memory_limit.is_some()
    };
    let Some(saved) = statements.iter().find(states_limit) else { return };
    let mut raised = Vec::new();
    if settings.time_limit.is_none()
        && let Some(time) = saved.statement.time_limit
        && time > problem.limits.time
    {
        problem.limits.time = time;
        raised.push(show_duration(time));
    }
    if settings.memory_limit.is_none()
        && let Some(memory) = saved.statement.memory_limit
        && memory > problem.limits.memory
    {
        problem.limits.memory = memory;
        raised.push(memory.to_string());
    }
    if !raised.is_empty() {
        problem.notes.push(format!("{} from {}", raised.join(" and "), saved.file.name));
    }
}
