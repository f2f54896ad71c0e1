//! What to try next, for the failures that have a usual cause.

use std::path::Path;

use harness_base::text::{read_small_file, visible};
use harness_exec::{CrashKind, Ending, Outcome, Stop, hard_limits};
use harness_model::{Source, Verdict};
use harness_source::{OpenedFile, may_be_pasted_class, opened_files, uses_windows_format};

use super::Judge;
use super::conventions::Conventions;
use super::crash::{CONFINEMENT_HINT, hit_confinement};
use crate::build::too_new;
use crate::runnable::Runnable;

/// How runtimes say that a file is not there.
const MISSING_FILE_MARKERS: [&str; 5] = [
    "No such file or directory",
    "no such file or directory",
    "FileNotFound",
    "NoSuchFile",
    "kind: NotFound",
];

const USUAL_INPUT_FILE: &str = "input.txt";

/// Advice for the author of a solution whose run got this verdict, if there is any to give.
pub(super) fn hint(
    verdict: Verdict,
    outcome: &Outcome,
    judge: &Judge,
    solution: &Runnable,
) -> Option<String> {
    let stderr = outcome.stderr.text();
    if !judge.is_interactive()
        && let Some(hint) = file_hint(verdict, outcome, &stderr, &judge.conventions, solution)
    {
        return Some(hint);
    }
    if matches!(verdict, Verdict::Wa | Verdict::Re | Verdict::Tle)
        && let Some(hint) = format_hint(solution)
    {
        return Some(hint);
    }
    match verdict {
        // In an interactive problem, this hint depends on what the interactor was doing.
        Verdict::Tle if outcome.stopped == Some(Stop::Wall) && !judge.is_interactive() => {
            Some("the program was idle: look for a sleep or a deadlock".to_owned())
        }
        Verdict::Wa => pasted_class_hint(solution),
        Verdict::Re => crash_hint(outcome, &stderr, solution),
        _ => None,
    }
}

/// The hint for `%I64d`, which glibc takes for an `int` that is 64 columns wide.
fn format_hint(solution: &Runnable) -> Option<String> {
    let text = read_small_file(solution.source.path()?).ok()?;
    let language = solution.language()?;
    if cfg!(windows) || language.has_windows_formats || !uses_windows_format(language, &text) {
        return None;
    }
    Some("`%I64d` reads and writes 64 bits only on Windows; `%lld` does so everywhere".to_owned())
}

/// The hint for a class whose own test was run, because its cases could be a program's too.
fn pasted_class_hint(solution: &Runnable) -> Option<String> {
    let text = read_small_file(solution.source.path()?).ok()?;
    if solution.source.is_function_style() || !may_be_pasted_class(solution.language()?, &text) {
        return None;
    }
    let hint = "it was run as a program, and seems to read no input; to have a method of `Solution` \
                called, set `function` in problem.toml to its name";
    Some(hint.to_owned())
}

/// The hint for a solution that seems to use files, in a problem that is not set up for those.
fn file_hint(
    verdict: Verdict,
    outcome: &Outcome,
    stderr: &str,
    conventions: &Conventions,
    solution: &Runnable,
) -> Option<String> {
    if verdict == Verdict::Ac {
        return None;
    }
    let lacks_file =
        verdict == Verdict::Re && MISSING_FILE_MARKERS.iter().any(|marker| stderr.contains(marker));
    let is_silent =
        matches!(verdict, Verdict::Wa | Verdict::Re) && outcome.output.0 == 0 && stderr.is_empty();
    let mut files = files_opened_by(solution);
    // A file that is opened only under some condition counts if the run shows that it was.
    let has_input_file = conventions.input_file.is_some();
    files.retain(|file| {
        file.is_certain || lacks_file || is_silent || (file.is_output && has_input_file)
    });
    let input = files.iter().find(|file| !file.is_output && !is_there(file, conventions, solution));
    let output = files.iter().find(|file| file.is_output);

    let mut settings = Vec::new();
    match (input, &conventions.input_file) {
        (Some(file), Some(given)) => {
            return Some(format!(
                "it opens {}, but its input is in {}",
                visible(&file.path),
                visible(given)
            ));
        }
        (Some(file), None) => settings.push(setting("input-file", &file.path)),
        (None, None) if lacks_file => settings.push(setting("input-file", USUAL_INPUT_FILE)),
        (None, _) => {}
    }
    if let Some(file) = output
        && conventions.output_file.is_none()
    {
        settings.push(setting("output-file", &file.path));
    }
    if settings.is_empty() {
        return None;
    }
    Some(format!(
        "a judge uses stdin and stdout; if this solution is to use files, set {} in problem.toml",
        settings.join(" and ")
    ))
}

/// The files that the solution's own source opens by name.
fn files_opened_by(solution: &Runnable) -> Vec<OpenedFile> {
    let Some(path) = solution.source.path() else { return Vec::new() };
    let Some(language) = solution.language() else { return Vec::new() };
    opened_files(language, &read_small_file(path).unwrap_or_default())
}

/// Whether a run finds the file that its source opens.
fn is_there(file: &OpenedFile, conventions: &Conventions, solution: &Runnable) -> bool {
    let path = Path::new(file.path.strip_prefix("./").unwrap_or(&file.path));
    if path.is_absolute() {
        return path.exists();
    }
    let is_among_own_files = match &*solution.source {
        Source::File(own) => own.runs_among_its_files && own.path.with_file_name(path).exists(),
        _ => false,
    };
    is_among_own_files || conventions.input_file.as_deref().map(Path::new) == Some(path)
}

/// A line of `problem.toml`, quoted for a message. It has the file's name without any folders.
fn setting(key: &str, path: &str) -> String {
    let file_name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    format!("`{key} = \"{}\"`", visible(file_name))
}

/// The hint for an RE. The more specific causes are tried first.
fn crash_hint(outcome: &Outcome, stderr: &str, solution: &Runnable) -> Option<String> {
    let language = solution.language();
    // The source may use a feature that is newer than the installed runtime.
    if let Some(language) = language
        && let Some(hint) = too_new(language, stderr)
    {
        return Some(hint);
    }
    if hit_confinement(outcome) {
        return Some(CONFINEMENT_HINT.to_owned());
    }
    if let Some(hint) = stack_hint(outcome, stderr, solution) {
        return Some(hint);
    }
    let died_silently = matches!(outcome.ending, Ending::Crashed(_)) && stderr.is_empty();
    let has_debug_build = language.is_some_and(|language| !language.debug_flags.is_empty());
    if !died_silently || !has_debug_build {
        return None;
    }
    let hint = if cfg!(windows) {
        "`try --gdb` finds the line, and --debug traps at undefined behaviour such as an overflow"
    } else {
        "run it with --debug to find the line"
    };
    Some(hint.to_owned())
}

/// The hint for a crash that may come from too deep a recursion.
fn stack_hint(outcome: &Outcome, stderr: &str, solution: &Runnable) -> Option<String> {
    if outcome.crashed_with(CrashKind::SegmentationFault)
        && let Some(most) = hard_limits().stack
        && most < solution.limits.memory
    {
        return Some(format!(
            "this shell limits the stack to {most} (ulimit -s); if that is not it, try --debug"
        ));
    }
    // Only Windows tells a stack overflow from other crashes. The words are Node's.
    let has_overflowed = outcome.crashed_with(CrashKind::StackOverflow)
        || (cfg!(windows) && stderr.contains("Maximum call stack size"));
    let has_runtime = solution.language().is_some_and(|language| language.runtime().is_some());
    let hint = if has_overflowed && has_runtime {
        "on Windows this runtime has only a few MB of stack, so a judge may well allow this depth"
    } else if has_overflowed {
        "look for endless recursion, or a huge array inside a function"
    } else if stderr.contains("RecursionError") {
        "Python stops at 1,000 calls, as on the judge: raise it with sys.setrecursionlimit"
    } else {
        return None;
    };
    Some(hint.to_owned())
}
