//! Runs a solution's *checked build* on an input that its ordinary build has passed. That build has
//! sanitizers, checked containers and overflow checks, and fills memory that was never set with a pattern.
//!
//! What it finds is a failure, unless the output is known to be right. Then it is a warning, and the same
//! finding is passed over on later inputs too.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use harness_base::text::{clip, name_of, read_small_file, visible};
use harness_model::{Details, FoundBy, Verdict};

use super::closer_look::{Fault, Pass};
use super::wrapping::means_to_wrap;
use crate::build::Program;
use crate::judge::{CaseFiles, Finding, OVERFLOW};
use crate::prepare::CaseJudge;
use crate::runnable::Runnable;
use crate::workers::Worker;

/// A checked run is given this long. Checked containers can make a program quadratic, and waiting for that
/// would leave no time for other inputs.
const TIME_FOR_A_RUN: Duration = Duration::from_secs(2);
/// It is at least this many times as slow as an ordinary run.
const LEAST_SLOWDOWN: u32 = 3;
/// A source with one of these may draw random numbers, read the clock or walk a table that is keyed by chance.
const WORDS_OF_CHANCE: [&str; 6] = ["rand", "Rand", "time", "clock", "Instant", "Hash"];
/// A warning quotes this many characters of its input.
const QUOTED_WIDTH: usize = 60;

const BUILDS_DIFFER: &str = "the checked build prints something else, so the output depends on \
    memory that was never set, or on other undefined behaviour";
const WHICH_IS_WHICH: &str =
    "`-` is what the ordinary build printed and `+` what the checked build did; both may be wrong";

/// One solution's checked build, with what it has found so far.
pub struct CheckedBuild {
    runnable: Runnable,
    /// The name of the source's file, and its text.
    file: String,
    text: String,
    warnings: Mutex<Vec<Warning>>,
    runs: AtomicU64,
}

/// Something that the checked build found, and that does not count as a failure.
struct Warning {
    /// It is `None` if the two builds only printed different things.
    finding: Option<Finding>,
    message: String,
}

impl CheckedBuild {
    pub fn new(solution: &Runnable, program: &Program) -> Self {
        let path = solution.source.path();
        let file = path.and_then(|path| path.file_name()).map(name_of);
        Self {
            runnable: solution
                .with_checked_build(program)
                .with_time_limit(TIME_FOR_A_RUN)
                .reporting_everything(),
            file: file.unwrap_or_else(|| solution.name.clone()),
            text: path.and_then(|path| read_small_file(path).ok()).unwrap_or_default(),
            warnings: Mutex::default(),
            runs: AtomicU64::new(0),
        }
    }

    /// How many runs it has made to their end, or to a finding.
    pub fn runs(&self) -> u64 {
        self.runs.load(Relaxed)
    }

    pub fn warnings(&self) -> Vec<String> {
        self.lock_warnings().iter().map(|warning| warning.message.clone()).collect()
    }

    /// What is wrong with a run that has passed, if anything is.
    pub fn fault(&self, worker: &mut Worker, pass: &Pass<'_>) -> Option<Fault> {
        // A stack trace is slow to make, and one warning is enough to send the user to --debug.
        if pass.is_confirmed && !pass.is_stored && !self.lock_warnings().is_empty() {
            return None;
        }
        if pass.judgement.usage.cpu * LEAST_SLOWDOWN > TIME_FOR_A_RUN {
            return None;
        }
        let seen = pass.prepared.judge.observe(worker, &self.runnable, pass.case.files());
        if seen.output.is_some() || !seen.findings.is_empty() {
            self.runs.fetch_add(1, Relaxed);
        }

        // After undefined behaviour, the two builds may differ for that reason alone.
        let may_compare = seen.findings.is_empty();
        for finding in seen.findings {
            if let Some(message) = self.failure_or_warning(Some(finding), pass) {
                return Some(fault(message, Details::default()));
            }
        }
        if !may_compare || !pass.has_one_right_output() {
            return None;
        }
        let mismatch = pass.mismatch(&seen.output?, pass.whole_output()?)?;
        // Memory that was never set may differ from run to run too, and that is no excuse.
        if self.may_be_random() && !pass.is_repeatable(worker) {
            return None;
        }
        let message = self.failure_or_warning(None, pass)?;
        let hint = Some(WHICH_IS_WHICH.to_owned());
        Some(fault(message, Details { diff: mismatch.diff, hint, ..Details::default() }))
    }

    /// The last thing that it finds on a case, in words.
    pub fn explain(
        &self,
        worker: &mut Worker,
        judge: &CaseJudge,
        case: CaseFiles<'_>,
    ) -> Option<String> {
        let finding = judge.observe(worker, &self.runnable, case).findings.pop()?;
        Some(finding.describe(&self.file, self.code_of(&finding)))
    }

    fn code_of(&self, finding: &Finding) -> Option<&str> {
        self.text.lines().nth(finding.line?.checked_sub(1)?)
    }

    fn may_be_random(&self) -> bool {
        WORDS_OF_CHANCE.iter().any(|word| self.text.contains(word))
    }

    /// The message of the failure that a finding is. If it is none, it is kept as a warning.
    fn failure_or_warning(&self, finding: Option<Finding>, pass: &Pass<'_>) -> Option<String> {
        let mut warnings = self.lock_warnings();
        if warnings.iter().any(|known| is_same(known.finding.as_ref(), finding.as_ref())) {
            return None;
        }
        let mut message = BUILDS_DIFFER.to_owned();
        let mut may_be_meant = false;
        if let Some(finding) = &finding {
            let code = self.code_of(finding);
            message = finding.describe(&self.file, code);
            may_be_meant = finding.mistake == OVERFLOW
                && code.is_some_and(|code| means_to_wrap(code, &self.text));
        }
        let excuse = match (pass.is_confirmed, may_be_meant) {
            (true, _) => "the output is right all the same",
            (false, true) => "it looks like a hash, which may be meant to wrap",
            (false, false) => return Some(message),
        };
        if pass.is_part_of_search {
            let input = clip(&visible(one_line_of(pass.text)), QUOTED_WIDTH);
            let message = format!("{message}, on the input `{input}`; {excuse}");
            warnings.push(Warning { finding, message });
        }
        None
    }

    fn lock_warnings(&self) -> MutexGuard<'_, Vec<Warning>> {
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn fault(message: String, details: Details) -> Fault {
    Fault::new(FoundBy::CheckedBuild, Verdict::Re, message, details)
}

/// Whether two findings are the same mistake on the same line, or are both only a difference of the builds.
fn is_same(one: Option<&Finding>, other: Option<&Finding>) -> bool {
    let key = |finding: &Finding| (finding.mistake, finding.line);
    one.map(key) == other.map(key)
}

/// The start of an input, with ` / ` between its lines.
fn one_line_of(input: &[u8]) -> String {
    let start = String::from_utf8_lossy(&input[..input.len().min(2 * QUOTED_WIDTH)]);
    start.trim().replace('\n', " / ")
}
