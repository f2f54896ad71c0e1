//! Says why a program died, in its runtime's own words where it left any.

use harness_base::text::{clip, name_of, visible, visible_name, without_colours};
use harness_exec::{CrashKind, Ending, Outcome};
use harness_model::{Missing, Source};
use harness_source::{LackedLibrary, lacked_library};

/// How to make a cause of the line in which a marker was found.
#[derive(Clone, Copy)]
enum Wording {
    Line,
    LineAndNext,
    /// From the marker's first word on.
    FromMarker,
    /// From the marker on, with the next line.
    FromMarkerAndNext,
    /// What follows the file, the line and the method, as in `main.rb:3:in 'solve': CAUSE`.
    AfterPlace,
    /// A sanitizer's name for the error, without its addresses.
    Sanitizer,
    /// These words, whatever the line says.
    Fixed(&'static str),
}

/// What runtimes print as they die. The first of these markers that is in stderr gives the cause.
const MARKERS: &[(&str, Wording)] = &[
    ("panicked at ", Wording::FromMarkerAndNext),
    ("has overflowed its stack", Wording::Fixed("stack overflow")),
    ("runtime error: ", Wording::Line),
    ("Error: attempt to", Wording::LineAndNext),
    ("Assertion ", Wording::Line),
    ("terminate called", Wording::LineAndNext),
    // These three are libc++'s. Its versions word a failed check of a container in two ways.
    ("libc++abi: terminating", Wording::Line),
    ("libc++ Hardening", Wording::FromMarker),
    (": assertion ", Wording::FromMarker),
    ("ERROR: AddressSanitizer: ", Wording::Sanitizer),
    ("Exception in thread ", Wording::Line),
    ("panic: ", Wording::Line),
    ("fatal error: ", Wording::Line),
    ("Error: ", Wording::Line),
    ("Error [ERR_", Wording::Line),
    ("Unhandled Exception:", Wording::LineAndNext),
    // Ruby's line begins with the place. Its versions quote the method's name in two ways.
    (":in `", Wording::AfterPlace),
    (":in '", Wording::AfterPlace),
];

const SANITIZERS_ABORT: &str = "AddressSanitizer: ABRT";

/// Python begins a traceback with this, and ends it with the exception.
const PYTHON_TRACEBACK: &str = "Traceback (most recent call last)";

/// On Windows, C's `abort` exits with this code.
const WINDOWS_ABORT_CODE: i32 = 3;

/// How many characters of a line of stderr a message quotes.
const QUOTE_WIDTH: usize = 200;

/// How runtimes say that the system has refused them something.
const REFUSAL_MARKERS: [&str; 6] = [
    "Permission denied",
    "permission denied",
    "Operation not permitted",
    "AccessDeniedException",
    "EACCES",
    "EPERM",
];

/// How the loaders of glibc, musl and macOS say that a library is missing, or is another version.
const LOADER_MARKERS: [&str; 6] = [
    ": error while loading shared libraries: ",
    ": symbol lookup error: ",
    "' not found (required by ",
    "Error loading shared library ",
    "Library not loaded: ",
    "]: Symbol not found: ",
];

/// How C's library, Go and Windows say that a file is not there.
const MISSING_FILE_MARKERS: [&str; 3] =
    ["No such file", "no such file or directory", "cannot find the file specified"];

/// What to tell the user when [`hit_confinement`] is true.
pub(super) const CONFINEMENT_HINT: &str = "a program may write only in its working folder, and open no connection; --no-sandbox lifts that";

/// Whether a program's stderr suggests that confinement stopped it from doing something.
pub(super) fn hit_confinement(outcome: &Outcome) -> bool {
    let stderr = outcome.stderr.text();
    outcome.was_confined && REFUSAL_MARKERS.iter().any(|marker| stderr.contains(marker))
}

/// What the loader said, if it could not give a program the libraries that it needs.
pub(super) fn loader_failure(outcome: &Outcome) -> Option<String> {
    if outcome.crashed_with(CrashKind::MissingLibrary) {
        return Some(describe_ending(outcome.ending));
    }
    if outcome.succeeded() || outcome.stopped.is_some() {
        return None;
    }
    // Only the first line can be from before the program began. A later one may be of its own.
    let stderr = outcome.stderr.text();
    let line = stderr.lines().next()?;
    if !LOADER_MARKERS.iter().any(|marker| line.contains(marker)) {
        return None;
    }
    // glibc begins with the program's path, which is a long one in the cache.
    let cause = match line.split_once(": ") {
        Some((program, cause)) if program.starts_with('/') => cause,
        _ => line,
    };
    Some(quote(cause))
}

/// The module that a script died for lack of, if it is one that sites have.
pub(super) fn lacked_module(outcome: &Outcome, source: &Source) -> Option<Missing> {
    let Source::File(file) = source else { return None };
    if outcome.succeeded() || outcome.stopped.is_some() || file.language.runtime().is_none() {
        return None;
    }
    // Only the cause counts, since a script may catch a failed import and die of something else.
    let cause = find_cause(&outcome.stderr.text())?;
    let file_name = name_of(file.path.file_name()?);
    let pasted_name = file.call.as_ref().map(|_| file_name.as_str());
    let LackedLibrary { title, advice, .. } = lacked_library(&file.language, &cause, pasted_name)?;
    Some(Missing::SiteFeature { source: file.path.clone(), feature: title, advice })
}

/// Whether a thread of the program died of an exception. Python and Java still exit with 0 after that.
pub(super) fn has_lost_a_thread(outcome: &Outcome) -> bool {
    outcome.stderr.text().lines().any(|line| line.starts_with("Exception in thread "))
}

/// Whether this is the stderr of a Rust program that panicked.
pub(super) fn has_panicked(stderr: &str) -> bool {
    stderr.contains(" panicked at ")
}

/// Whether this stderr has a Python traceback.
pub(super) fn has_traceback(stderr: &str) -> bool {
    stderr.contains(PYTHON_TRACEBACK)
}

/// Whether this stderr says that a file could not be found.
pub(super) fn lacks_a_file(stderr: &str) -> bool {
    MISSING_FILE_MARKERS.iter().any(|marker| stderr.contains(marker))
}

/// The lines of stderr that add something to `cause`. If a runtime has said why the program died, its
/// stack trace is left out, which is the lines that are indented.
pub(super) fn lines_beside_cause<'a>(stderr: &'a str, cause: &str) -> Vec<&'a str> {
    let may_have_trace = find_cause(stderr).is_some();
    let is_left_out = |line: &str| {
        let is_of_trace =
            line.starts_with([' ', '\t']) || has_traceback(line) || has_panicked(line);
        may_have_trace && (is_of_trace || cause.contains(line.trim()))
    };
    stderr.lines().filter(|line| !is_left_out(line)).collect()
}

/// The exit code or signal, then the cause and the line of the source if those are known. For example:
/// `exit code 1: ZeroDivisionError: division by zero, at main.py:3`.
pub(super) fn describe(outcome: &Outcome, source: &Source) -> String {
    if let Some(cause) = loader_failure(outcome) {
        return cause;
    }
    if let Some(missing) = lacked_module(outcome, source) {
        return missing.to_string();
    }
    let ending = describe_ending(outcome.ending);
    let stderr = outcome.stderr.text();
    let Some(cause) = find_cause(&stderr) else { return ending };
    let cause = quote(&cause);
    match find_place(&stderr, source) {
        Some(place) if !cause.contains(&place) => {
            format!("{ending}: {cause}, at {}", visible_name(&place))
        }
        _ => format!("{ending}: {cause}"),
    }
}

/// A line of a program's stderr, fit for a message.
pub(super) fn quote(line: &str) -> String {
    let plain = without_colours(line.trim().as_bytes());
    clip(&visible(plain), QUOTE_WIDTH)
}

fn describe_ending(ending: Ending) -> String {
    match ending {
        Ending::Exited(code) if cfg!(windows) && code == WINDOWS_ABORT_CODE => {
            format!("exit code {code} (which is also how C aborts here)")
        }
        Ending::Exited(code) => format!("exit code {code}"),
        Ending::Crashed(crash) => match usual_meaning(crash.kind) {
            Some(meaning) => format!("killed by {crash} ({meaning})"),
            None => format!("killed by {crash}"),
        },
    }
}

fn usual_meaning(kind: CrashKind) -> Option<&'static str> {
    match kind {
        CrashKind::SegmentationFault | CrashKind::BusError => Some("invalid memory access"),
        CrashKind::StackOverflow => Some("stack overflow"),
        CrashKind::MissingLibrary => {
            Some("a DLL that it needs is not on PATH, or is another version; link it with -static")
        }
        CrashKind::Arithmetic => Some("integer division by zero, or overflow in it"),
        CrashKind::Killed => Some("not by the harness"),
        CrashKind::Aborted => Some("abort"),
        CrashKind::Trap => Some("a trap, such as a missing return"),
        CrashKind::FileTooLarge | CrashKind::Other => None,
    }
}

/// The words in which a runtime says why it died.
fn find_cause(stderr: &str) -> Option<String> {
    let lines: Vec<&str> = stderr.lines().map(str::trim).collect();
    if has_traceback(stderr) {
        let &exception = lines.iter().rfind(|line| !line.is_empty())?;
        return Some(exception.to_owned());
    }
    MARKERS.iter().find_map(|&(marker, wording)| cause_at_marker(&lines, marker, wording))
}

/// One report in a program's stderr.
pub(super) struct Cause {
    pub words: String,
    /// Its lines, up to the next report.
    pub trace: String,
}

/// Every report of a runtime in this stderr, in order. A sanitizer makes several if it is told to go on.
pub(super) fn all_causes(stderr: &str) -> Vec<Cause> {
    let lines: Vec<&str> = stderr.lines().map(str::trim).collect();
    let mut causes: Vec<Cause> = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let marked = MARKERS.iter().find(|(marker, _)| line.contains(marker));
        // The stack of an abort belongs to the failed check that came before it.
        if let Some(&(marker, wording)) = marked
            && !line.contains(SANITIZERS_ABORT)
            && let Some(words) = cause_at_marker(&lines[index..], marker, wording)
        {
            causes.push(Cause { words, trace: String::new() });
        }
        if let Some(cause) = causes.last_mut() {
            cause.trace += line;
            cause.trace += "\n";
        }
    }
    causes
}

/// The number of the innermost line of the source that a stack trace names.
pub(super) fn find_line(trace: &str, source: &Source) -> Option<usize> {
    let file = name_of(source.path()?.file_name()?);
    innermost_line_number(trace, &file)?.parse().ok()
}

/// The cause that the first line with this marker gives, if there is such a line and it has the right form.
fn cause_at_marker(lines: &[&str], marker: &str, wording: Wording) -> Option<String> {
    let index = lines.iter().position(|line| line.contains(marker))?;
    let line = lines[index];
    let next_line = lines.get(index + 1).copied();
    let from_marker = &line[line.find(marker)?..];
    let cause = match wording {
        Wording::Line => line.to_owned(),
        Wording::LineAndNext => join_lines(line, next_line),
        Wording::FromMarker => from_marker.trim_start_matches(": ").to_owned(),
        Wording::FromMarkerAndNext => join_lines(from_marker, next_line),
        Wording::AfterPlace => {
            let (_place, cause) = from_marker.split_once("': ")?;
            cause.to_owned()
        }
        Wording::Sanitizer => {
            // As in `ERROR: AddressSanitizer: heap-buffer-overflow on address 0x…`.
            let report = from_marker.strip_prefix("ERROR: ")?;
            report.split(" on ").next()?.to_owned()
        }
        Wording::Fixed(cause) => cause.to_owned(),
    };
    Some(cause)
}

fn join_lines(line: &str, next_line: Option<&str>) -> String {
    match next_line {
        Some(next_line) => format!("{line} {next_line}"),
        None => line.to_owned(),
    }
}

/// The innermost line of the source that a stack trace names, as in `main.py:3`.
fn find_place(stderr: &str, source: &Source) -> Option<String> {
    let file = name_of(source.path()?.file_name()?);
    let line = find_line(stderr, source)?;
    Some(format!("{file}:{line}"))
}

fn innermost_line_number<'a>(stderr: &'a str, file: &str) -> Option<&'a str> {
    // Python alone lists the innermost call last.
    if let Some(number) = numbers_after(stderr, &format!("{file}\", line ")).last() {
        return Some(number);
    }
    if let Some(number) = numbers_after(stderr, &format!("{file}:")).first() {
        return Some(number);
    }
    // This is a failed assertion, as the C runtime of Windows words it.
    numbers_after(stderr, &format!("{file}, line ")).first().copied()
}

/// Each number in the text that comes straight after `prefix`, in order.
fn numbers_after<'a>(text: &'a str, prefix: &str) -> Vec<&'a str> {
    let mut numbers = Vec::new();
    for (start, _) in text.match_indices(prefix) {
        let rest = &text[start + prefix.len()..];
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        if digits > 0 {
            numbers.push(&rest[..digits]);
        }
    }
    numbers
}
