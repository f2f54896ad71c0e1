//! How checkers, interactors and validators are called, and what their exit codes mean.

use std::ffi::OsString;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use harness_base::disk;
use harness_base::text::{clip, visible};
use harness_exec::{Capture, Ending, Outcome, ProgramOutput};
use harness_model::{CheckerScale, Protocol, Verdict};

use super::judgement::Decision;
use super::verdict::failure_of;
use super::{CaseFiles, Conventions, InputKind, award, crash};
use crate::files::{self, CaseFile};
use crate::runnable::Runnable;
use crate::workers::Worker;

const KATTIS_ACCEPTED: i32 = 42;
const KATTIS_REJECTED: i32 = 43;
const TESTLIB_REJECTED: [i32; 4] = [1, 2, 4, 8];
const TESTLIB_FAILED: i32 = 3;
const TESTLIB_POINTS: i32 = 7;
const LONGEST_MESSAGE: u64 = 4096;
const LONGEST_FEEDBACK: u64 = 1 << 20;

/// The paths of a case's input and answer, decoded. A missing answer is an empty file.
pub fn case_paths(
    conventions: &Conventions,
    worker: &Worker,
    case: CaseFiles<'_>,
) -> Result<[PathBuf; 2]> {
    let (_, input) = case.open_input(worker, conventions.is_function_style)?;
    let temp_file = worker.temp_file("answer");
    let answer = match case.answer_file() {
        Some(answer) => answer.for_program(&temp_file)?.1,
        None => files::write(&mut io::empty(), &temp_file).map(|()| temp_file)?,
    };
    Ok([as_argument(input, worker, "input")?, as_argument(answer, worker, "answer")?])
}

/// The file itself, or a copy of it under this name if some programs could not open it.
fn as_argument(file: PathBuf, worker: &Worker, name: &str) -> Result<PathBuf> {
    let copy = worker.temp_file(name);
    if disk::suits_every_program(&file) || file == copy {
        return Ok(file);
    }
    files::copy(&file, &copy).map(|_| copy)
}

/// `INPUT ANSWER FEEDBACK_DIR/ [flags]`, for a checker and an interactor alike.
pub fn kattis_arguments(
    [input, answer]: [PathBuf; 2],
    feedback: &Path,
    case: CaseFiles<'_>,
) -> Vec<OsString> {
    let flags = case.rules.checker_args.iter().map(OsString::from);
    [input, answer, feedback.join("")].into_iter().map(OsString::from).chain(flags).collect()
}

pub fn check(
    conventions: &Conventions,
    checker: &Runnable,
    worker: &mut Worker,
    case: CaseFiles<'_>,
    output: &Path,
) -> Result<Decision> {
    check_with_stdin(conventions, checker, worker, case, output, output)
}

/// Whether the checker accepts an output that cannot be right.
pub fn accepts_nonsense(
    conventions: &Conventions,
    checker: &Runnable,
    worker: &mut Worker,
    case: CaseFiles<'_>,
) -> Result<bool> {
    let output = worker.temp_file("output");
    files::write_file(b"~ no answer to any problem looks like this ~\n", &output)?;
    // A solution that was taken for a checker reads only stdin, and would crash on such words.
    let stdin = if conventions.protocol == Protocol::Kattis { &output } else { case.input };
    let decision = check_with_stdin(conventions, checker, worker, case, &output, stdin)?;
    Ok(decision.verdict == Verdict::Ac && decision.award.is_none())
}

fn check_with_stdin(
    conventions: &Conventions,
    checker: &Runnable,
    worker: &mut Worker,
    case: CaseFiles<'_>,
    output: &Path,
    stdin: &Path,
) -> Result<Decision> {
    let protocol = conventions.protocol;
    let [input, answer] = case_paths(conventions, worker, case)?;
    let runner = &mut worker.helper_runner;
    let arguments = match protocol {
        Protocol::Testlib => vec![input.into(), output.into(), answer.into()],
        Protocol::Cph => vec![input.into(), output.into()],
        Protocol::Boj => vec![input.into(), answer.into(), output.into()],
        Protocol::Kattis => kattis_arguments([input, answer], runner.folder(), case),
    };
    let (stdin, _) = CaseFile { path: stdin, is_text: false }.open()?;
    if case.input_kind == InputKind::NextPass {
        runner.keep_folder();
    }
    let outcome = runner
        .start(&checker.command.with_args(arguments), &checker.process_limits, &stdin)?
        .finish()?;
    let message = helper_message(runner.folder(), &outcome, &outcome.stdout);
    let decision = decide_from_exit("checker", checker, protocol, &outcome, &message);
    Ok(with_feedback(decision, protocol, runner.folder(), case))
}

/// The start of a file that a helper has left in its folder.
fn read_left(path: &Path, most: u64) -> Option<Vec<u8>> {
    fs::symlink_metadata(path).ok().filter(fs::Metadata::is_file)?;
    let mut written = Vec::new();
    fs::File::open(path)
        .and_then(|file| ProgramOutput::new(file).take(most).read_to_end(&mut written))
        .ok()?;
    Some(written)
}

/// Adds the score and the message that a Kattis validator has left in its feedback folder.
pub fn with_feedback(
    decision: Decision,
    protocol: Protocol,
    folder: &Path,
    case: CaseFiles<'_>,
) -> Decision {
    if protocol != Protocol::Kattis || decision.verdict == Verdict::Je {
        return decision;
    }
    let read = |name: &Path| {
        read_left(&folder.join(name), LONGEST_FEEDBACK)
            .map(|it| String::from_utf8_lossy(&it).into_owned())
    };
    let feedback = read("judgemessage.txt".as_ref()).unwrap_or_default();
    let scoring = case.rules.scoring.filter(|scoring| scoring.scale != CheckerScale::Ignored);
    match scoring.map_or(Ok(None), |_| award::of_kattis(read)) {
        Ok(award) => Decision { award, feedback, ..decision },
        Err(why) => Decision::new(Verdict::Je, format!("the output validator failed: {why}")),
    }
}

/// A helper's message: its feedback file, else its stderr, else its stdout.
pub fn helper_message(feedback: &Path, outcome: &Outcome, stdout: &Capture) -> String {
    let written = ["judgeerror.txt", "judgemessage.txt", "teammessage.txt"]
        .into_iter()
        .filter_map(|name| read_left(&feedback.join(name), LONGEST_MESSAGE));
    let message = written
        .chain([outcome.stderr.bytes(), stdout.bytes()])
        .find(|text| !text.trim_ascii().is_empty())
        .unwrap_or_default();
    let lines: Vec<String> = message
        .trim_ascii()
        .split(|&byte| byte == b'\n')
        .map(|line| visible(line.trim_ascii()))
        .collect();
    clip(&lines.join(" "), 400)
}

/// Whether an interactor that ended like this may have accepted.
pub fn may_have_accepted(protocol: Protocol, ending: Ending) -> bool {
    match protocol {
        Protocol::Kattis => ending == Ending::Exited(KATTIS_ACCEPTED),
        Protocol::Testlib | Protocol::Boj | Protocol::Cph => {
            matches!(ending, Ending::Exited(0 | TESTLIB_POINTS))
        }
    }
}

/// How a helper's run ended.
enum HelperEnding {
    /// It ran to its end, so its exit code is its answer.
    Exited(i32),
    /// It was killed by a signal, or died of an exception, for this cause.
    Crashed(String),
    OverLimit(String),
}

fn helper_ending(helper: &Runnable, outcome: &Outcome) -> HelperEnding {
    let stderr = outcome.stderr.text();
    let died_of_exception = helper
        .language()
        .is_some_and(|language| language.uncaught.iter().any(|marker| stderr.contains(marker)));
    match (failure_of(helper, outcome, &helper.process_limits), outcome.ending) {
        (None, _) => HelperEnding::Exited(0),
        (Some((Verdict::Re, _)), Ending::Exited(code))
            if code == KATTIS_ACCEPTED
                || code == KATTIS_REJECTED
                || !(died_of_exception || crash::has_panicked(&stderr)) =>
        {
            HelperEnding::Exited(code)
        }
        (Some((Verdict::Re, cause)), _) => HelperEnding::Crashed(cause),
        (Some((_, cause)), _) => HelperEnding::OverLimit(cause),
    }
}

/// Reads a checker's or an interactor's ending as AC, WA or JE, and as the points that it may give.
pub fn decide_from_exit(
    role: &str,
    helper: &Runnable,
    protocol: Protocol,
    outcome: &Outcome,
    message: &str,
) -> Decision {
    let failed = |cause: String| {
        Decision::new(Verdict::Je, format!("the {role} {} failed: {cause}", visible(&helper.name)))
    };
    let with_words =
        |text: String| if message.is_empty() { text } else { format!("{text}: {message}") };
    let rejected = || {
        Decision::new(
            Verdict::Wa,
            if message.is_empty() {
                format!("the {role} rejected it")
            } else {
                format!("{role}: {message}")
            },
        )
    };
    let code = match helper_ending(helper, outcome) {
        HelperEnding::Exited(code) => code,
        HelperEnding::Crashed(cause) | HelperEnding::OverLimit(cause) => return failed(cause),
    };
    if matches!(protocol, Protocol::Testlib | Protocol::Boj)
        && let award @ Some(_) = award::of_testlib(code, &outcome.stderr.text(), message)
    {
        return Decision { verdict: Verdict::Ac, award, ..rejected() };
    }
    match (protocol, code) {
        (Protocol::Kattis, KATTIS_ACCEPTED) => Decision::accepted(),
        (Protocol::Kattis, KATTIS_REJECTED) => rejected(),
        (Protocol::Kattis, _) => failed(with_words(format!(
            "exit code {code}, where the Kattis protocol has only 42 and 43"
        ))),
        (_, 0) => Decision::accepted(),
        (Protocol::Cph, _) => rejected(),

        _ if code == TESTLIB_POINTS || TESTLIB_REJECTED.contains(&code) => rejected(),
        (_, KATTIS_ACCEPTED | KATTIS_REJECTED) => failed(format!(
            "exit code {code}; if it follows the Kattis protocol, set `checker-protocol = \"kattis\"`"
        )),
        (_, TESTLIB_FAILED) if !message.is_empty() => failed(message.to_owned()),
        _ => failed(with_words(format!("exit code {code}"))),
    }
}

/// Why the validator finds an input illegal, if it does.
pub fn validate(
    conventions: &Conventions,
    validator: &Runnable,
    worker: &mut Worker,
    case: CaseFiles<'_>,
) -> Result<Option<String>> {
    let (stdin, _) = case.open_input(worker, conventions.is_function_style)?;
    case.give_files(worker, validator)?;
    let arguments =
        case.rules.validator_args.of(&validator.name).iter().chain(&case.rules.solution_args);
    let command = validator.command.with_args(arguments);
    let outcome = worker.runner.start(&command, &validator.process_limits, &stdin)?.finish()?;
    let legal = if conventions.protocol == Protocol::Kattis { KATTIS_ACCEPTED } else { 0 };
    let message = helper_message(worker.runner.folder(), &outcome, &outcome.stdout);
    // A failed assertion is how most validators refuse, so a crash counts as a refusal.
    let why = match helper_ending(validator, &outcome) {
        HelperEnding::Exited(code) if code == legal => return Ok(None),
        HelperEnding::Exited(code) if message.is_empty() => format!("exit code {code}"),
        HelperEnding::Exited(_) => message,
        HelperEnding::Crashed(cause) => cause,
        HelperEnding::OverLimit(cause) => bail!("the validator {} failed: {cause}", validator.name),
    };
    Ok(Some(format!("{} says: {why}", validator.name)))
}
