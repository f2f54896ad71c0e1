//! From the facts of a run to a verdict.

use harness_base::units::{Bytes, show_duration};
use harness_exec::{CrashKind, DEEPEST_FOLDER, Ending, MOST_FILES, Outcome, ProcessLimits, Stop};
use harness_model::{Limits, Source, Verdict};

use super::crash;
use crate::runnable::{MOST_TASKS, Runnable};

/// The verdict and its cause, if a program's run under these limits broke one or crashed. The output is
/// not compared here.
pub fn failure_of(
    program: &Runnable,
    outcome: &Outcome,
    process_limits: &ProcessLimits,
) -> Option<(Verdict, String)> {
    let limits = Limits { output: Some(process_limits.output), ..program.limits };
    let (verdict, cause) = failure(outcome, &limits, &program.source)?;
    // A helper's failure is reported without details, so the hint goes in its message.
    if program.is_helper && crash::hit_confinement(outcome) {
        return Some((verdict, format!("{cause} ({})", crash::CONFINED)));
    }
    Some((verdict, cause))
}

/// The verdict and its cause, if the run broke a limit or crashed. Limits come before the exit
/// status, because a kill at the limit looks like a crash.
pub fn failure(outcome: &Outcome, limits: &Limits, source: &Source) -> Option<(Verdict, String)> {
    let Outcome { usage, stopped, ending, .. } = *outcome;
    let output_limit = limits.output_for(Bytes(0));
    let used = if stopped.is_some() { "stopped at" } else { "used" };
    if usage.cpu > limits.time {
        let [cpu, time_limit] = [usage.cpu, limits.time].map(show_duration);
        let clock = if usage.lacks_cpu_time { "wall" } else { "CPU" };
        Some((Verdict::Tle, format!("{used} {cpu} of {clock} time; the limit is {time_limit}")))
    } else if stopped == Some(Stop::Wall) {
        let [wall, cpu] = [usage.wall, usage.cpu].map(show_duration);
        Some((Verdict::Tle, format!("still running after {wall}, with only {cpu} of CPU time")))
    } else if usage.memory > limits.memory {
        let (memory, limit) = (usage.memory, limits.memory);
        Some((Verdict::Mle, format!("{used} {memory} of memory; the limit is {limit}")))
    } else if let Some(line) = out_of_memory(outcome, source) {
        Some((Verdict::Mle, format!("ran out of memory: {line}")))
    } else if outcome.made_too_many_files {
        let made = format!("{MOST_FILES} files, or {DEEPEST_FOLDER} levels of folders");
        Some((Verdict::Ole, format!("made more than the limit of {made}")))
    } else if outcome.output > output_limit || outcome.crashed_with(CrashKind::FileTooLarge) {
        Some((Verdict::Ole, format!("wrote more than the limit of {output_limit}")))
    } else if stopped == Some(Stop::Tasks) {
        Some((
            Verdict::Re,
            format!("had more than the limit of {MOST_TASKS} processes and threads"),
        ))
    } else if ending != Ending::Exited(0) {
        Some((Verdict::Re, crash::describe(outcome, source)))
    } else {
        None
    }
}

/// The line in which a runtime that died says that it lacked memory.
fn out_of_memory(outcome: &Outcome, source: &Source) -> Option<String> {
    let markers = &source.language().filter(|_| !outcome.succeeded())?.out_of_memory;
    let stderr = outcome.stderr.text();
    markers
        .iter()
        .find_map(|mark| stderr.lines().find(|line| line.contains(mark)))
        .map(crash::quote)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use harness_exec::{Capture, Crash, Usage};

    use super::*;

    fn verdict(outcome: &Outcome) -> Option<Verdict> {
        failure(outcome, &Limits::default(), &Source::Command(Vec::new()))
            .map(|(verdict, _)| verdict)
    }

    #[test]
    fn the_first_broken_limit_wins_and_the_limit_itself_is_allowed() {
        let (time, memory, output) =
            (Duration::from_secs(1), Bytes::from_mb(256), Bytes::from_mb(64));
        let usage = Usage {
            cpu: time + Duration::from_micros(1),
            memory: Bytes(memory.0 + 1),
            ..Usage::default()
        };
        let mut outcome = Outcome {
            ending: Ending::Crashed(Crash { kind: CrashKind::Killed, code: 9, name: None }),
            stopped: None,
            usage,
            output: Bytes(output.0 + 1),
            made_too_many_files: false,
            was_confined: true,
            stdout: Capture::default(),
            stderr: Capture::default(),
        };
        assert_eq!(verdict(&outcome), Some(Verdict::Tle));
        outcome.usage.cpu = time;
        assert_eq!(verdict(&outcome), Some(Verdict::Mle));
        outcome.usage.memory = memory;
        assert_eq!(verdict(&outcome), Some(Verdict::Ole));
        outcome.output = output;
        assert_eq!(verdict(&outcome), Some(Verdict::Re));
        outcome.ending = Ending::Exited(0);
        assert_eq!(verdict(&outcome), None);
        outcome.stopped = Some(Stop::Wall);
        assert_eq!(verdict(&outcome), Some(Verdict::Tle));
    }
}
