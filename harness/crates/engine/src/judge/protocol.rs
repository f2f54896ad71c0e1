//! What the exit code of a checker, an interactor or a validator means, in each protocol.

use std::path::Path;

use harness_base::text::visible;
use harness_exec::{Ending, Outcome};
use harness_model::{CheckerScale, Protocol, Role, Rules, RunFailure, Verdict};

use super::award::{self, TESTLIB_POINTS};
use super::decision::Decision;
use super::verdict::failure_of;
use super::{crash, feedback};
use crate::runnable::Runnable;

const KATTIS_ACCEPTED: i32 = 42;
const KATTIS_REJECTED: i32 = 43;

/// testlib's `_wa`, `_pe`, `_dirt` and `_unexpected_eof`.
const TESTLIB_REJECTED: [i32; 4] = [1, 2, 4, 8];

/// testlib's `_fail`, with which a helper says that it or the answer is at fault.
const TESTLIB_FAILED: i32 = 3;

/// The exit code with which a helper accepts.
pub(super) fn accepting_code(protocol: Protocol) -> i32 {
    match protocol {
        Protocol::Kattis => KATTIS_ACCEPTED,
        Protocol::Testlib | Protocol::Boj | Protocol::Cph => 0,
    }
}

/// Whether an interactor that ended like this may have accepted, or given points.
pub(super) fn may_have_accepted(protocol: Protocol, ending: Ending) -> bool {
    let gives_points = protocol != Protocol::Kattis && ending == Ending::Exited(TESTLIB_POINTS);
    gives_points || ending == Ending::Exited(accepting_code(protocol))
}

/// How a helper's run ended.
pub(super) enum HelperEnding {
    /// It ran to its end, so its exit code is its answer.
    Exited(i32),
    /// It was killed by a signal, or died of an exception, for this cause.
    Crashed(String),
    /// It broke a limit on time, memory or output, as this says.
    OverLimit(String),
}

/// A helper whose run is over, with all that it has left behind.
pub(super) struct FinishedHelper<'a> {
    pub role: Role,
    pub program: &'a Runnable,
    pub outcome: &'a Outcome,
    /// Its working folder, which is also its feedback folder under the Kattis protocol.
    pub folder: &'a Path,
}

impl FinishedHelper<'_> {
    /// What it said, as one line: in a feedback file, else on stderr, else on stdout. It may be empty.
    pub fn message(&self) -> String {
        let Outcome { stderr, stdout, .. } = self.outcome;
        if self.role == Role::Interactor {
            // An interactor's stdout is its talk with the solution.
            feedback::message(self.folder, &[stderr])
        } else {
            feedback::message(self.folder, &[stderr, stdout])
        }
    }

    pub fn ending(&self) -> HelperEnding {
        let failure = failure_of(self.program, self.outcome, &self.program.process_limits);
        let Some(RunFailure { verdict, cause }) = failure else { return HelperEnding::Exited(0) };
        if verdict != Verdict::Re {
            return HelperEnding::OverLimit(cause);
        }
        let Ending::Exited(code) = self.outcome.ending else { return HelperEnding::Crashed(cause) };
        // An exit code may come from a crash: Python exits with 1 after an exception, which is also
        // testlib's WA. Kattis's 42 and 43 are always deliberate, since no runtime exits with them.
        let is_deliberate = matches!(code, KATTIS_ACCEPTED | KATTIS_REJECTED);
        if !is_deliberate && self.died_of_exception() {
            return HelperEnding::Crashed(cause);
        }
        HelperEnding::Exited(code)
    }

    /// Whether its stderr shows an uncaught exception or a panic.
    fn died_of_exception(&self) -> bool {
        let stderr = self.outcome.stderr.text();
        if let Some(language) = self.program.language()
            && language.uncaught.iter().any(|marker| stderr.contains(marker))
        {
            return true;
        }
        crash::has_panicked(&stderr)
    }

    /// What a checker or an interactor has decided: AC, WA or JE, with any number that it gave the case.
    pub fn decision(&self, protocol: Protocol, rules: &Rules) -> Decision {
        let message = self.message();
        let code = match self.ending() {
            HelperEnding::Exited(code) => code,
            HelperEnding::Crashed(cause) | HelperEnding::OverLimit(cause) => {
                return self.failure(&cause);
            }
        };
        match protocol {
            Protocol::Testlib | Protocol::Boj => self.testlib_decision(code, &message),
            Protocol::Kattis => self.kattis_decision(code, &message, rules),
            Protocol::Cph if code == 0 => Decision::accepted(),
            Protocol::Cph => self.rejection(&message),
        }
    }

    fn testlib_decision(&self, code: i32, message: &str) -> Decision {
        let award = award::of_testlib(code, &self.outcome.stderr.text(), message);
        if award.is_some() {
            // The rejection's message is shown if the award turns out to be less than full marks.
            return Decision { verdict: Verdict::Ac, award, ..self.rejection(message) };
        }
        if code == TESTLIB_POINTS || TESTLIB_REJECTED.contains(&code) {
            return self.rejection(message);
        }
        match code {
            0 => Decision::accepted(),
            KATTIS_ACCEPTED | KATTIS_REJECTED => self.failure(&format!(
                "exit code {code}; if it follows the Kattis protocol, set `checker-protocol = \"kattis\"`"
            )),
            TESTLIB_FAILED if !message.is_empty() => self.failure(message),
            _ => self.failure(&with_message(format!("exit code {code}"), message)),
        }
    }

    /// The verdict of the exit code, with the score and the text that are in the feedback folder.
    fn kattis_decision(&self, code: i32, message: &str, rules: &Rules) -> Decision {
        let mut decision = match code {
            KATTIS_ACCEPTED => Decision::accepted(),
            KATTIS_REJECTED => self.rejection(message),
            _ => {
                let cause =
                    format!("exit code {code}, where the Kattis protocol has only 42 and 43");
                return self.failure(&with_message(cause, message));
            }
        };
        decision.feedback =
            feedback::read_text(self.folder, feedback::JUDGE_MESSAGE_FILE).unwrap_or_default();
        let reads_score =
            rules.scoring.is_some_and(|scoring| scoring.scale != CheckerScale::Ignored);
        if !reads_score {
            return decision;
        }
        match award::of_kattis(self.folder) {
            Ok(award) => Decision { award, ..decision },
            Err(why) => Decision::new(Verdict::Je, format!("the output validator failed: {why}")),
        }
    }

    /// WA, in the helper's own words if it had any.
    fn rejection(&self, message: &str) -> Decision {
        let role = self.role.name();
        if message.is_empty() {
            Decision::new(Verdict::Wa, format!("the {role} rejected it"))
        } else {
            Decision::new(Verdict::Wa, format!("{role}: {message}"))
        }
    }

    /// JE, because the helper itself has failed.
    fn failure(&self, cause: &str) -> Decision {
        let role = self.role.name();
        let name = visible(&self.program.name);
        Decision::new(Verdict::Je, format!("the {role} {name} failed: {cause}"))
    }
}

/// `cause: message`, or just the cause if the helper said nothing.
fn with_message(cause: String, message: &str) -> String {
    if message.is_empty() { cause } else { format!("{cause}: {message}") }
}
