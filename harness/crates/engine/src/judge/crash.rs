//! Says why a program died, in its runtime's own words where it left any.

use harness_base::text::{clip, name_of, visible, visible_name, without_colours};
use harness_exec::{CrashKind, Ending, Outcome};
use harness_model::Source;

/// How to make a cause of the line in which a marker was found.
#[derive(Clone, Copy)]
enum Wording {
    Line,
    LineAndNext,
    /// From the marker on, with the next line.
    FromMarkerAndNext,
    /// What follows the file, the line and the method.
    AfterPlace,
    /// A sanitizer's name for the error, without its addresses.
    Sanitizer,
    Fixed(&'static str),
}

/// What runtimes print as they die. The first of these markers that is in stderr gives the cause.
const MARKERS: [(&str, Wording); 14] = [
    ("panicked at ", Wording::FromMarkerAndNext),
    ("has overflowed its stack", Wording::Fixed("stack overflow")),
    ("runtime error: ", Wording::Line),
    ("Error: attempt to", Wording::LineAndNext),
    ("Assertion ", Wording::Line),
    ("terminate called", Wording::LineAndNext),
    ("ERROR: AddressSanitizer: ", Wording::Sanitizer),
    ("Exception in thread ", Wording::Line),
    ("panic: ", Wording::Line),
    ("fatal error: ", Wording::Line),
    ("Error: ", Wording::Line),
    ("Unhandled Exception:", Wording::LineAndNext),
    // Ruby's line begins with the place, which it has quoted in two ways.
    (":in `", Wording::AfterPlace),
    (":in '", Wording::AfterPlace),
];

pub fn has_panicked(stderr: &str) -> bool {
    stderr.contains(" panicked at ")
}

/// The exit code or signal, the cause, and the line of the source if it is known.
pub fn describe(outcome: &Outcome, source: &Source) -> String {
    let ending = match outcome.ending {
        Ending::Exited(3) if cfg!(windows) => {
            "exit code 3 (which is also how C aborts here)".to_owned()
        }
        Ending::Exited(code) => format!("exit code {code}"),
        Ending::Crashed(crash) => {
            let meaning = match crash.kind {
                CrashKind::SegmentationFault | CrashKind::BusError => " (invalid memory access)",
                CrashKind::StackOverflow => " (stack overflow)",
                CrashKind::MissingLibrary => {
                    " (a DLL that it needs is not on PATH, or is another version; link it with -static)"
                }
                CrashKind::Arithmetic => " (integer division by zero, or overflow in it)",
                CrashKind::Killed => {
                    " (not by the harness; the system sends it when memory runs out)"
                }
                CrashKind::Aborted => " (abort)",
                CrashKind::Trap => " (a trap, such as a missing return)",
                CrashKind::FileTooLarge | CrashKind::Other => "",
            };
            format!("killed by {crash}{meaning}")
        }
    };
    let stderr = outcome.stderr.text();
    let Some(cause) = cause(&stderr).map(|cause| quote(&cause)) else { return ending };
    let file = source.path().and_then(|path| path.file_name()).map(name_of);
    match file.and_then(|file| place(&stderr, &file)).filter(|place| !cause.contains(place)) {
        Some(place) => format!("{ending}: {cause}, at {}", visible_name(&place)),
        None => format!("{ending}: {cause}"),
    }
}

fn cause(stderr: &str) -> Option<String> {
    let lines: Vec<&str> = stderr.lines().map(str::trim).collect();
    if stderr.contains("Traceback (most recent call last)") {
        return lines.iter().rfind(|line| !line.is_empty()).map(|&line| line.to_owned());
    }
    MARKERS.iter().find_map(|&(marker, wording)| {
        let index = lines.iter().position(|line| line.contains(marker))?;
        let from_marker = &lines[index][lines[index].find(marker)?..];
        let with_next = |line: &str| {
            lines.get(index + 1).map_or_else(|| line.to_owned(), |next| format!("{line} {next}"))
        };
        Some(match wording {
            Wording::Line => lines[index].to_owned(),
            Wording::LineAndNext => with_next(lines[index]),
            Wording::FromMarkerAndNext => with_next(from_marker),
            Wording::AfterPlace => from_marker.split_once("': ")?.1.to_owned(),
            Wording::Sanitizer => from_marker["ERROR: ".len()..].split(" on ").next()?.to_owned(),
            Wording::Fixed(cause) => cause.to_owned(),
        })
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
        // A failed assertion, as the C runtime of Windows words it.
        .or_else(|| stderr.match_indices(&format!("{file}, line ")).find_map(number))
        .map(|line| format!("{file}:{line}"))
}

/// A line of a program's stderr, fit for a message.
pub fn quote(line: &str) -> String {
    clip(&visible(without_colours(line.trim().as_bytes())), 200)
}

const REFUSED: [&str; 6] = [
    "Permission denied",
    "permission denied",
    "Operation not permitted",
    "AccessDeniedException",
    "EACCES",
    "EPERM",
];
pub const CONFINED: &str = "a program may write only in its working folder, and open no connection; --no-sandbox lifts that";

/// Whether a program's stderr suggests that confinement stopped it from doing something.
pub fn hit_confinement(outcome: &Outcome) -> bool {
    let stderr = outcome.stderr.text();
    outcome.was_confined && REFUSED.iter().any(|mark| stderr.contains(mark))
}
