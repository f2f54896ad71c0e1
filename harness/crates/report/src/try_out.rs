//! The last lines of `harness try`, which runs a solution with no answer to judge it by.

use harness_base::text::{clip, visible_message};
use harness_base::units::show_duration;
use harness_exec::Usage;
use harness_model::{RunFailure, TryOutResult, Verdict};

use crate::evidence::field;
use crate::style::{BAD, FAINT, paint};

/// How many characters of a compiler's output are shown.
const LONGEST_COMPILER_OUTPUT: usize = 8000;

/// The run's time and memory, with its verdict if it failed. The compiler's `warnings` are shown
/// only with a failure.
pub fn ending(result: &TryOutResult, warnings: &[String]) -> String {
    let figures = paint(FAINT, time_and_memory(&result.usage));
    let hint = field("hint", result.hint.as_slice());
    match &result.failure {
        Some(RunFailure { verdict, cause }) => {
            let verdict = paint(BAD, verdict);
            let warnings = field("compiler", warnings);
            format!("{verdict}  {cause}  {figures}\n{hint}{warnings}")
        }
        None => format!("{figures}\n{hint}"),
    }
}

fn time_and_memory(usage: &Usage) -> String {
    if usage.lacks_cpu_time {
        format!("{} of wall time, {}", show_duration(usage.wall), usage.memory)
    } else {
        format!("{}, {}", show_duration(usage.cpu), usage.memory)
    }
}

/// Says that a solution does not compile, and shows the start of the compiler's output.
pub fn compile_error(solution: &str, compiler_output: &str) -> String {
    let excerpt = clip(compiler_output.trim_end(), LONGEST_COMPILER_OUTPUT);
    let message = visible_message(&format!("{solution} does not compile:\n{excerpt}"));
    format!("{}  {message}\n", paint(BAD, Verdict::Ce))
}
