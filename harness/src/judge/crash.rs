//! Says why a program died, and what to try next.

use crate::exec::{Ending, Outcome, Stop, signal_name};
use crate::model::Verdict;
use crate::text::{clip, visible};

/// The exit code or signal, and the runtime's own last words if it left any.
pub fn describe(outcome: &Outcome) -> String {
    let ending = match outcome.ending {
        Ending::Exited(code) => format!("exit code {code}"),
        Ending::Signalled(signal) => {
            let meaning = match signal {
                libc::SIGSEGV | libc::SIGBUS => " (invalid memory access)",
                libc::SIGFPE => " (integer division by zero, or overflow in it)",
                libc::SIGABRT => " (abort)",
                libc::SIGILL | libc::SIGTRAP => " (a trap, such as a missing return)",
                _ => "",
            };
            format!("killed by {}{meaning}", signal_name(signal))
        }
    };
    match cause(&outcome.stderr.text()) {
        Some(cause) => format!("{ending}: {}", quote(&cause)),
        None => ending,
    }
}

fn cause(stderr: &str) -> Option<String> {
    let lines: Vec<&str> = stderr.lines().collect();
    if let Some(index) = lines.iter().position(|line| line.contains(" panicked at ")) {
        let (_, place) = lines[index].split_once(" panicked at ")?;
        return Some(format!("panicked at {place} {}", lines.get(index + 1).unwrap_or(&"")));
    }
    lines
        .iter()
        .any(|line| line.contains("has overflowed its stack"))
        .then(|| "stack overflow".to_owned())
}

/// A line of a program's stderr, fit for a message.
pub fn quote(line: &str) -> String {
    clip(&visible(line.trim()), 200)
}

pub fn hint(verdict: Verdict, outcome: &Outcome) -> Option<String> {
    (verdict == Verdict::Tle && outcome.stopped == Some(Stop::Wall))
        .then(|| "the program was idle: look for a sleep or a deadlock".to_owned())
}
