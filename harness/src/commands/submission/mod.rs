//! Judges a solution and has its bundle proved, for `bundle` and `submit`.

mod proof;
mod users_files;

use anyhow::{Context as _, Result, bail, ensure};
use harness_base::disk::is_empty_file;
use harness_base::text::quoted;
use harness_base::units::Bytes;
use harness_engine::cache::Dependencies;
use harness_engine::run::JudgeOptions;
use harness_load::{Selection, Stakes, is_untouched};
use harness_model::{Case, Data, Expectation, LoadedProblem, Report, Solution, Source};
use harness_report::{Format, RunNotes};

use super::building::{new_builder, open_cache};
use super::judging::{Judged, Judging};
use super::single::SingleProblem;
use super::{Context, Exit};
use proof::Proof;
pub use proof::ProvedBundle;

/// A bundle of more than 64 KB gets a warning. Codeforces takes no larger source, and other judges
/// little more.
const USUAL_SIZE_LIMIT: Bytes = Bytes(64 << 10);

/// A solution that is meant for an online judge, with its problem.
pub struct Submission {
    pub single: SingleProblem,
    pub solution: Solution,
}

/// How a bundle is checked.
#[derive(Clone, Copy, PartialEq)]
pub enum BundleCheck {
    /// It must build, and its compiler must read none of the user's other files.
    Build,
    /// It must pass the problem's cases, and read none of the user's other files.
    Judge,
}

/// Why there is no bundle. The user has been shown the details.
#[derive(PartialEq)]
pub enum SourceFault {
    FailsItsCases,
    DoesNotCompile,
}

impl Submission {
    /// Loads the one source that the selection means, with its problem if it has one.
    pub fn load(context: &Context, selection: &Selection) -> Result<Self> {
        let selection = Selection { stakes: Stakes::Submission, ..selection.clone() };
        let (single, solution) = SingleProblem::load_source(context, &selection)?;
        let submission = Self { single, solution };
        submission.check_that_it_is_no_stand_in()?;
        Ok(submission)
    }

    /// Fails if a reference or a template was taken only because the problem's other solutions were
    /// passed over, as those that are not begun or are expected to fail are.
    fn check_that_it_is_no_stand_in(&self) -> Result<()> {
        let all = &self.single.selected.solutions;
        if all.len() == 1 {
            return Ok(());
        }
        let references = &self.single.problem().helpers.corrects;
        let is_reference = references.iter().any(|reference| reference.name == self.solution.name);
        if is_reference || is_untouched(&self.single.root, &self.solution.source) {
            let names = quoted(all.iter().map(|solution| &solution.name));
            bail!("choose one of {names} with --solution");
        }
        Ok(())
    }

    /// Why no verdict can be given, if none can. Cases that lack answers or cannot be read are no
    /// obstacle as long as some other case can be judged.
    pub fn why_it_cannot_be_judged(&self) -> Option<String> {
        let selected = &self.single.selected;
        if let Some(reason) = &selected.problem.skip {
            return Some(reason.clone());
        }
        let has_usable_case =
            selected.cases.iter().any(|case| !selected.lacks_answer(case) && !is_blank(case));
        for missing in &self.single.missing {
            let is_harmless = has_usable_case && !missing.stops_judging();
            if !is_harmless {
                return Some(missing.to_string());
            }
        }
        if has_usable_case { None } else { Some("it has no cases".to_owned()) }
    }

    /// Makes the bundle, checks it, and tells the user its size. A fault of the source itself is shown
    /// on stderr. Any fault that only the bundle has is an error.
    pub fn proved_bundle(
        &self,
        context: &mut Context,
        check: BundleCheck,
    ) -> Result<Result<ProvedBundle, SourceFault>> {
        let source = &self.solution.source;
        let mut observed = Dependencies::default();
        // The source is judged first, so that a failure is told in terms of the user's own files.
        if check == BundleCheck::Judge {
            let judged = self.judge(context, source)?;
            if !passes_or_explain(context, &judged.report)? {
                return Ok(Err(SourceFault::FailsItsCases));
            }
            observed = judged.snapshots.observed_in(source);
        }

        let cannot_bundle = || format!("cannot bundle {}", self.solution.name);
        let proof = Proof::new(context, self).with_context(cannot_bundle)?;
        let Some(proved) = proof.prove(context, check, observed).with_context(cannot_bundle)?
        else {
            return Ok(Err(SourceFault::DoesNotCompile));
        };
        self.describe(context, &proved);
        Ok(Ok(proved))
    }

    /// Tells the user what was bundled, and warns of what a judge may not take.
    fn describe(&self, context: &Context, proved: &ProvedBundle) {
        let size = Bytes(proved.bundle.content.len() as u64);
        let solution = &self.solution.name;
        let problem = &self.single.problem().name;
        let outcome = &proved.outcome;
        context.console.inform(&format!("bundled {solution} for {problem} in {size}; {outcome}"));
        if size > USUAL_SIZE_LIMIT {
            context.console.warn(&format!(
                "the bundle is larger than the {USUAL_SIZE_LIMIT} that some judges take"
            ));
        }
        if let Some(line) = proved.bundle.first_line_not_in_utf_8() {
            context.console.warn(&format!(
                "line {line} of the bundle is not UTF-8, so a judge's page or a tool may change its letters"
            ));
        }
    }

    /// Judges a source in the solution's place, on the cases that have an answer. The source must pass
    /// them, whatever is expected of the solution.
    fn judge(&self, context: &mut Context, source: &Source) -> Result<Judged> {
        let single = &self.single;
        let solution = Solution {
            name: self.solution.name.clone(),
            source: source.clone(),
            expected: Expectation::default(),
        };
        let mut selected = single.selected.with_solutions(vec![solution]);
        selected.cases.retain(|case| !single.selected.lacks_answer(case));
        let loaded = LoadedProblem::ready(selected, single.inputs.clone());

        let cache = open_cache(&single.root);
        let mut builder = new_builder(&single.root, &cache);
        builder.returns_snapshots = true;
        let judging = Judging {
            root: &single.root,
            builder: &builder,
            pool: &single.pool,
            options: JudgeOptions::default(),
        };
        let judged = judging.run(vec![loaded], &mut context.console, |_, _| {});
        context.console.end_stage();
        context.cancel.check()?;
        Ok(judged)
    }
}

/// Whether a case's input and answer are both empty files, as `harness new` leaves them.
fn is_blank(case: &Case) -> bool {
    let is_empty = |data: &Data| data.file().is_some_and(is_empty_file);
    is_empty(&case.input) && case.answer.as_ref().is_some_and(is_empty)
}

/// Returns whether every case passed. If not, the report is shown on stderr, since stdout is for the
/// bundle. Fails if something could not be judged.
fn passes_or_explain(context: &Context, report: &Report) -> Result<bool> {
    let exit = Exit::of(report);
    if exit == Exit::Success {
        return Ok(true);
    }
    let rows_of = Format::Human.writer().rows;
    // There is only one row, so its label needs no padding.
    let label_width = 0;
    let mut text: String =
        report.problems.iter().map(|problem| rows_of(problem, label_width)).collect();
    let notes = RunNotes { repro: &context.repro, elapsed: None, is_verbose: false };
    text += &Format::Human.run(report, &notes);
    context.console.print_to_stderr(&text);

    ensure!(exit != Exit::Error, "it could not be judged");
    Ok(false)
}
