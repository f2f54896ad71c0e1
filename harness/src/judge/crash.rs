//! Says why a program died, in its runtime's own words where it left any.

use crate::exec::{Ending, Outcome, signal_name};
use crate::model::Source;
use crate::text::{clip, name_of, visible};

/// What the decisive line holds, and whether the next line completes it. The first that occurs wins.
const CAUSES: [(&str, bool); 11] = [
    ("panicked at ", true),
    ("has overflowed its stack", false),
    ("runtime error: ", false),
    ("Error: attempt to", true),
    ("Assertion ", false),
    ("terminate called", true),
    ("ERROR: AddressSanitizer: ", false),
    ("Exception in thread ", false),
    ("panic: ", false),
    ("fatal error: ", false),
    ("Error: ", false),
];

pub fn has_panicked(stderr: &str) -> bool {
    stderr.contains(" panicked at ")
}

/// The exit code or signal, the cause, and the line of the source if it is known.
pub fn describe(outcome: &Outcome, source: &Source) -> String {
    let ending = match outcome.ending {
        Ending::Exited(code) => format!("exit code {code}"),
        Ending::Signalled(signal) => {
            let meaning = match signal {
                libc::SIGSEGV | libc::SIGBUS => " (invalid memory access)",
                libc::SIGFPE => " (integer division by zero, or overflow in it)",
                libc::SIGKILL => " (not by the harness; the system sends it when memory runs out)",
                libc::SIGABRT => " (abort)",
                libc::SIGILL | libc::SIGTRAP => " (a trap, such as a missing return)",
                _ => "",
            };
            format!("killed by {}{meaning}", signal_name(signal))
        }
    };
    let stderr = outcome.stderr.text();
    let Some(cause) = cause(&stderr).map(|cause| quote(&cause)) else { return ending };
    let file = source.path().and_then(|path| path.file_name()).map(name_of);
    match file.and_then(|file| place(&stderr, &file)).filter(|place| !cause.contains(place)) {
        Some(place) => format!("{ending}: {cause}, at {}", visible(place)),
        None => format!("{ending}: {cause}"),
    }
}

fn cause(stderr: &str) -> Option<String> {
    let lines: Vec<&str> = stderr.lines().map(str::trim).collect();
    if stderr.contains("Traceback (most recent call last)") {
        return lines.iter().rfind(|line| !line.is_empty()).map(|&line| line.to_owned());
    }
    CAUSES.iter().find_map(|&(mark, goes_on)| {
        let index = lines.iter().position(|line| line.contains(mark))?;
        let from_mark = &lines[index][lines[index].find(mark)?..];
        let line = match mark {
            "panicked at " => from_mark,
            "has overflowed its stack" => "stack overflow",
            "ERROR: AddressSanitizer: " => from_mark["ERROR: ".len()..].split(" on ").next()?,
            _ => lines[index],
        };
        Some(
            lines
                .get(index + 1)
                .filter(|_| goes_on)
                .map_or_else(|| line.to_owned(), |next| format!("{line} {next}")),
        )
    })
}

/// The innermost line of `file` in a stack trace. Python alone lists that one last.
fn place(stderr: &str, file: &str) -> Option<String> {
    let number = |(at, mark): (usize, &str)| {
        let rest = &stderr[at + mark.len()..];
        Some(&rest[..rest.bytes().take_while(u8::is_ascii_digit).count()])
            .filter(|digits| !digits.is_empty())
    };
    let in_python = stderr.rmatch_indices(&format!("{file}\", line ")).find_map(number);
    in_python
        .or_else(|| stderr.match_indices(&format!("{file}:")).find_map(number))
        .map(|line| format!("{file}:{line}"))
}

/// A line of a program's stderr, fit for a message.
pub fn quote(line: &str) -> String {
    clip(&visible(line.trim()), 200)
}
