//! Applies the `[expect]` table of `problem.toml`, which says what verdict or score a solution
//! should get.

use anyhow::{Result, bail, ensure};
use harness_base::text::suggest;
use harness_model::{Condition, Solution};

use crate::config::Expected;

/// Gives each line's expectation to the solution that the line names. It is an error if there is no
/// such solution, or if a score is expected in a problem that has no scores.
pub fn set_expectations(
    solutions: &mut [Solution],
    lines: &[Expected],
    has_scores: bool,
) -> Result<()> {
    for line in lines {
        let name = &line.solution;
        let place = &line.place;
        let expects_score = matches!(line.expectation.conditions[..], [Condition::Score(..)]);
        ensure!(
            has_scores || !expects_score,
            "{place}: `[expect]` gives `{name}` a score, and the problem has no `[[subtask]]`"
        );
        let Some(solution) = solutions.iter_mut().find(|solution| solution.name == *name) else {
            let advice = suggest(name, solutions.iter().map(|solution| solution.name.as_str()));
            bail!("{place}: `[expect]` names `{name}`, which is not a solution here{advice}");
        };
        solution.expected = line.expectation.clone();
    }
    Ok(())
}
