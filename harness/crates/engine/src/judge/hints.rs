//! What to try next, for the failures that have a usual cause.

use harness_base::text::{read_small_file, visible};
use harness_exec::{CrashKind, Ending, Outcome, Stop, hard_limits};
use harness_model::{TaskKind, Verdict};

use super::Judge;
use super::crash::{CONFINED, hit_confinement};
use crate::build::too_new;
use crate::runnable::Runnable;

const MISSING_FILE: [&str; 5] = [
    "No such file or directory",
    "no such file or directory",
    "FileNotFound",
    "NoSuchFile",
    "kind: NotFound",
];

pub fn hint(
    verdict: Verdict,
    outcome: &Outcome,
    judge: &Judge,
    solution: &Runnable,
) -> Option<String> {
    let stderr = outcome.stderr.text();
    let lacks_file =
        verdict == Verdict::Re && MISSING_FILE.iter().any(|mark| stderr.contains(mark));
    // C's `freopen` fails silently, which shows only as a run with no output.
    let is_silent =
        matches!(verdict, Verdict::Wa | Verdict::Re) && outcome.output.0 == 0 && stderr.is_empty();
    let source = || solution.source.path().and_then(|path| read_small_file(path).ok());
    if (lacks_file || is_silent) && matches!(judge.task, TaskKind::Batch) {
        let source = source().unwrap_or_default();
        let named = |set: &Option<String>, marks: [&str; 2]| {
            file_named_in(&source, marks).filter(|_| set.is_none())
        };
        let input = named(&judge.conventions.input_file, ["input.txt", ".in"]).or_else(|| {
            (lacks_file && judge.conventions.input_file.is_none()).then(|| "input.txt".to_owned())
        });
        let settings = [
            ("input-file", input),
            ("output-file", named(&judge.conventions.output_file, ["output.txt", ".out"])),
        ];
        let settings: Vec<String> = settings
            .into_iter()
            .filter_map(|(key, name)| Some(format!("`{key} = \"{}\"`", visible(name?))))
            .collect();
        if !settings.is_empty() {
            return Some(format!(
                "a judge uses stdin and stdout; if this solution is to use files, set {} in problem.toml",
                settings.join(" and ")
            ));
        }
    }
    if verdict == Verdict::Re
        && let Some(hint) = solution.language().and_then(|language| too_new(language, &stderr))
    {
        return Some(hint);
    }
    let hint = match (verdict, outcome.stopped, outcome.ending) {
        (Verdict::Tle, Some(Stop::Wall), _)
            if matches!(judge.task, TaskKind::Interactive { .. }) =>
        {
            "both sides were waiting: flush stdout after each line"
        }
        (Verdict::Tle, Some(Stop::Wall), _) => {
            "the program was idle: look for a sleep or a deadlock"
        }
        (Verdict::Re, ..) if hit_confinement(outcome) => CONFINED,
        (Verdict::Re, ..)
            if outcome.crashed_with(CrashKind::SegmentationFault)
                && let Some(most) =
                    hard_limits().stack.filter(|&most| most < solution.limits.memory) =>
        {
            return Some(format!(
                "this shell limits the stack to {most} (ulimit -s); if that is not it, try --debug"
            ));
        }
        (Verdict::Re, ..)
            if outcome.crashed_with(CrashKind::StackOverflow)
                || (cfg!(windows) && stderr.contains("Maximum call stack size")) =>
        {
            if solution.language().is_some_and(|language| language.runtime().is_some()) {
                "on Windows this runtime has only a few MB of stack, so a judge may well allow this depth"
            } else {
                "look for endless recursion, or a huge array inside a function"
            }
        }
        (Verdict::Re, ..) if stderr.contains("RecursionError") => {
            "Python stops at 1,000 calls, as on the judge: raise it with sys.setrecursionlimit"
        }
        (Verdict::Re, _, Ending::Crashed(_))
            if stderr.is_empty()
                && solution.language().is_some_and(|language| !language.debug_flags.is_empty()) =>
        {
            if cfg!(windows) {
                "`try --gdb` finds the line, and --debug traps at undefined behaviour such as an overflow"
            } else {
                "run it with --debug to find the line"
            }
        }
        _ => return None,
    };
    Some(hint.to_owned())
}

/// The first quoted file name with one of these endings.
fn file_named_in(source: &str, endings: [&str; 2]) -> Option<String> {
    let is_name = |text: &&str| {
        endings.iter().any(|ending| text.ends_with(ending))
            && text.chars().all(|c| c.is_alphanumeric() || "._-/".contains(c))
    };
    source
        .split(['"', '\''])
        .find(is_name)
        .map(|path| path.rsplit('/').next().unwrap_or(path).to_owned())
}
