//! From the facts of a run to a verdict.

use super::crash;
use crate::exec::{Ending, Outcome, Stop};
use crate::model::{Limits, Source, Verdict};
use crate::units::{Bytes, show_duration};

/// The verdict and its cause, if the run failed whatever it printed. Limits come before the
/// exit status, because a kill at the limit looks like a crash.
pub fn failure(outcome: &Outcome, limits: &Limits, source: &Source) -> Option<(Verdict, String)> {
    let Outcome { usage, stopped, ending, .. } = *outcome;
    let output_limit = limits.output_for(Bytes(0));
    let used = if stopped.is_some() { "stopped at" } else { "used" };
    let ran_out_of_memory =
        || {
            let stderr = outcome.stderr.text();
            source.language()?.out_of_memory.iter().find_map(|marker| {
                stderr.lines().find(|line| line.contains(marker)).map(crash::quote)
            })
        };

    if usage.cpu > limits.time {
        Some((
            Verdict::Tle,
            format!(
                "{used} {} of CPU time; the limit is {}",
                show_duration(usage.cpu),
                show_duration(limits.time)
            ),
        ))
    } else if stopped == Some(Stop::Wall) {
        Some((
            Verdict::Tle,
            format!(
                "still running after {}, with only {} of CPU time",
                show_duration(usage.wall),
                show_duration(usage.cpu)
            ),
        ))
    } else if usage.memory > limits.memory {
        Some((
            Verdict::Mle,
            format!("{used} {} of memory; the limit is {}", usage.memory, limits.memory),
        ))
    } else if let Some(line) = (!outcome.succeeded()).then(ran_out_of_memory).flatten() {
        Some((Verdict::Mle, format!("ran out of memory: {line}")))
    } else if outcome.output > output_limit || ending == Ending::Signalled(libc::SIGXFSZ) {
        Some((Verdict::Ole, format!("wrote more than the limit of {output_limit}")))
    } else if ending != Ending::Exited(0) {
        Some((Verdict::Re, crash::describe(outcome, source)))
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::exec::{Capture, Usage};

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
            ending: Ending::Signalled(libc::SIGKILL),
            stopped: None,
            usage,
            output: Bytes(output.0 + 1),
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
