//! Reads the outcomes of one solution's jobs, in the order of its cases.

use harness_base::units::milliseconds;
use harness_model::{CaseResult, Event, GroupId, SelectedProblem, Unanswered, Verbosity, Verdict};

use super::JudgeOptions;
use super::case_faults::CaseFaults;
use super::cutoffs::Cutoffs;
use super::job::{JobOutcome, JudgedCase, SolutionRun};
use crate::score::Mark;
use crate::workers::OrderedResults;

/// Beyond this many, a solution's failures keep their message but not their evidence.
const FAILURES_WITH_DETAILS: usize = 20;

/// What one solution's cases gave.
#[derive(Default)]
pub struct GatheredCases {
    /// The cases that were judged, without those that a failure made needless.
    pub results: Vec<CaseResult>,
    /// The cases that were run, and have no answer to be judged by.
    pub unanswered: Vec<Unanswered>,
    /// The verdict and the points of each of the problem's cases. It is `None` if the problem has no
    /// scores, or if some case that the score needs was not judged.
    pub marks: Option<Vec<Mark>>,
    pub feedback: Vec<Feedback>,
    /// Whether some output could be judged only by a checker, which the problem lacks.
    pub needs_checker: bool,
}

/// What a Kattis output validator wrote for the judges about one case.
pub struct Feedback {
    /// The case's name.
    pub case: String,
    pub text: String,
}

/// The run was interrupted before a solution's verdict was certain.
pub struct Interrupted {
    /// How many of its cases had been judged.
    pub finished_cases: usize,
}

/// Takes one outcome for each of the solution's cases, and waits for those that have not arrived.
/// Whatever they show about the problem's own files goes to `faults`.
pub fn gather_cases(
    outcomes: &mut OrderedResults<JobOutcome>,
    run: &SolutionRun,
    options: JudgeOptions,
    faults: &mut CaseFaults,
    emit: &mut dyn FnMut(Event<'_>),
) -> Result<GatheredCases, Interrupted> {
    let mut gatherer = Gatherer::new(run, options);
    for index in 0..run.selected().cases.len() {
        let outcome = outcomes.next().flatten();
        if outcome.is_some() {
            emit(Event::Step);
        }
        gatherer.add(index, outcome, faults);
    }
    gatherer.finish()
}

/// The state of [`gather_cases`] between one case and the next.
struct Gatherer<'a> {
    run: &'a SolutionRun,
    selected: &'a SelectedProblem,
    options: JudgeOptions,
    /// Unlike the workers' cut-offs, these learn of the failures in order.
    cutoffs: Cutoffs,
    gathered: GatheredCases,
    /// A case that is unanswered, interrupted or JE has no mark, and then there is no score.
    marks: Vec<Mark>,
    failure_count: usize,
    /// The verdict that a case is marked with if it was cut off.
    last_failure: Verdict,
    /// Whether some case that was needed has not been run.
    has_gaps: bool,
}

impl<'a> Gatherer<'a> {
    fn new(run: &'a SolutionRun, options: JudgeOptions) -> Self {
        let selected = run.selected();
        Self {
            run,
            selected,
            options,
            cutoffs: Cutoffs::new(selected, options),
            gathered: GatheredCases::default(),
            marks: Vec::new(),
            failure_count: 0,
            last_failure: Verdict::Wa,
            has_gaps: false,
        }
    }

    /// Takes in the outcome of the case with this index, which is `None` after an interrupt.
    fn add(&mut self, index: usize, outcome: Option<JobOutcome>, faults: &mut CaseFaults) {
        // A worker may have run the case before it learnt of the failure. That outcome is dropped.
        if !self.cutoffs.is_needed(self.selected, index) {
            self.marks.push(Mark::without_points(self.selected, index, self.last_failure));
            if !self.is_cut_short() {
                faults.note_error(self.run.cases.input_error(index));
            }
            return;
        }
        match outcome {
            Some(JobOutcome::Judged(judged)) => {
                faults.note(index, &judged.judgement, self.run.cases.cleaned_parts(index));
                self.add_judged(index, judged);
            }
            Some(JobOutcome::Unanswered(case)) => self.gathered.unanswered.push(case),
            Some(JobOutcome::Skipped) | None => self.has_gaps = true,
        }
    }

    fn add_judged(&mut self, index: usize, mut judged: JudgedCase) {
        let judgement = &mut judged.judgement;
        let verdict = judgement.verdict;
        self.gathered.needs_checker |= judgement.needs_checker;
        // The JE would be an error, although the user has asked to skip what is incomplete.
        if judgement.needs_checker && self.options.allow_incomplete {
            return;
        }
        self.cutoffs.note(self.selected, &self.run.expected, index, judgement);
        if verdict != Verdict::Ac {
            self.failure_count += 1;
            self.last_failure = verdict;
        }
        if verdict != Verdict::Je {
            self.marks.push(match judgement.score {
                Some(score) => Mark { verdict, score },
                None => Mark::without_points(self.selected, index, verdict),
            });
        }
        if !judgement.feedback.is_empty() {
            let case = self.selected.cases[index].name.clone();
            let text = std::mem::take(&mut judgement.feedback);
            self.gathered.feedback.push(Feedback { case, text });
        }
        let keeps_details = self.failure_count <= FAILURES_WITH_DETAILS
            || self.options.verbosity == Verbosity::Everything;
        if !keeps_details {
            judgement.details = None;
        }
        self.gathered.results.push(case_result(self.selected, index, judged));
    }

    fn has_failed_unexpectedly(&self) -> bool {
        self.failure_count > 0 && !self.run.expected.allows_failing()
    }

    /// Whether `--fail-fast` has ended the run at one of the cases so far.
    fn is_cut_short(&self) -> bool {
        self.options.fail_fast && self.has_failed_unexpectedly()
    }

    fn finish(self) -> Result<GatheredCases, Interrupted> {
        let is_scored = self.selected.groups.is_scored();
        // After an interrupt, a failure is certain even though some cases were not run. A pass is not.
        let is_verdict_certain = !self.has_gaps
            || self.has_failed_unexpectedly()
            || (self.cutoffs.is_settled() && !is_scored);
        if !is_verdict_certain {
            return Err(Interrupted { finished_cases: self.gathered.results.len() });
        }

        let is_cut_short = self.is_cut_short();
        let mut gathered = self.gathered;
        let has_every_mark = self.marks.len() == self.selected.cases.len();
        if is_scored && has_every_mark && !is_cut_short {
            gathered.marks = Some(self.marks);
        }
        Ok(gathered)
    }
}

/// What the report says of the case with this index.
fn case_result(selected: &SelectedProblem, index: usize, judged: JudgedCase) -> CaseResult {
    let case = &selected.cases[index];
    let subtask = selected.groups.scored_at(case.group).filter(|&group| group != GroupId::TOP);
    let judgement = judged.judgement;
    CaseResult {
        name: case.name.clone(),
        verdict: judgement.verdict,
        group: subtask.map(|group| selected.groups.name(group)),
        score: judgement.score.map(|score| score.points.rounded()),
        cpu_ms: milliseconds(judgement.usage.cpu),
        wall_ms: milliseconds(judgement.usage.wall),
        wall_judged: judgement.usage.lacks_cpu_time,
        memory_kib: judgement.usage.memory.kib(),
        cached: judged.is_reused,
        message: judgement.message,
        rerun: judged.was_rerun,
        answer_from: judged.answer_from,
        details: judgement.details,
    }
}
