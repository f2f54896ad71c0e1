//! Judges each language's built-in template, to find out whether the language's tools work.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use harness_base::text::clip;
use harness_engine::build::Builder;
use harness_engine::cache::Cache;
use harness_engine::run::{JudgeOptions, Run};
use harness_engine::workers::Pool;
use harness_load::Root;
use harness_model::{
    Case, Data, Expectation, InputSources, Limits, LoadedProblem, Problem, ProblemResult,
    SelectedProblem, Solution, Source, SourceFile, Verdict,
};
use harness_source::BUILT_IN;

/// Every template reads a number and prints it.
const NUMBER: &str = "42\n";
/// This is long enough for any runtime to start on a busy machine.
const TIME_LIMIT: Duration = Duration::from_secs(20);
/// At most this many characters of a failure's message are shown.
const LONGEST_MESSAGE: usize = 500;

/// What came of trying a language's template.
pub enum TemplateOutcome {
    Passed,
    /// It holds what went wrong, for the user to read.
    Failed(String),
}

/// Builds and runs the templates side by side, and returns the outcomes by the names of the languages.
/// A language that is not built in has no such template, and so no outcome.
pub fn try_templates(
    root: &Root,
    cache: &Cache,
    builder: &Builder<'_>,
    pool: &Pool,
) -> HashMap<String, TemplateOutcome> {
    let mut outcomes = HashMap::new();
    let mut problems = Vec::new();
    for language in root.config.languages.all() {
        let Some(built_in) = BUILT_IN.iter().find(|built_in| built_in.name == language.name) else {
            continue;
        };
        // In the cache the file keeps its path, so that its build is reused.
        match cache.text_file(built_in.template_name, built_in.template) {
            Ok(path) => problems.push(echo_problem(SourceFile::new(&path, Arc::clone(language)))),
            Err(error) => {
                outcomes.insert(
                    language.name.clone(),
                    failed("could not be tried", &error.to_string()),
                );
            }
        }
    }

    let options = JudgeOptions::default();
    let mut run = Run::start(problems, &root.folder, builder, pool, options, &mut |_| {});
    while let Some(judged) = run.next_problem(&mut |_| {}) {
        outcomes.insert(judged.result.name.clone(), outcome_of(&judged.result));
    }
    outcomes
}

/// A problem that is named after the template's language, and asks for its input back.
fn echo_problem(template: SourceFile) -> LoadedProblem {
    let name = template.language.name.clone();
    let number = || Data::Text { text: NUMBER.to_owned(), origin: "doctor".to_owned() };
    let solution = Solution {
        name: "template".to_owned(),
        source: Source::File(template),
        expected: Expectation::default(),
    };
    let problem = Problem {
        name,
        limits: Limits { time: TIME_LIMIT, ..Limits::default() },
        time_factor: 1.0,
        solutions: vec![solution],
        cases: vec![Case::new("1".to_owned(), number(), Some(number()))],
        ..Problem::default()
    };
    LoadedProblem::ready(SelectedProblem::whole(problem), InputSources::default())
}

fn outcome_of(result: &ProblemResult) -> TemplateOutcome {
    let Some(solution) = result.solutions.first() else {
        return failed("could not be tried", result.error.as_deref().unwrap_or_default());
    };
    let case_message = solution.failures().find_map(|case| case.message.as_deref());
    let message = solution.message.as_deref().or(case_message).unwrap_or_default();
    match solution.verdict {
        Verdict::Ac => TemplateOutcome::Passed,
        Verdict::Ce => failed("does not compile", message),
        verdict => failed(&format!("gets {verdict}"), message),
    }
}

fn failed(what_happened: &str, message: &str) -> TemplateOutcome {
    let message = clip(message.trim_end(), LONGEST_MESSAGE);
    TemplateOutcome::Failed(format!("its template {what_happened}:\n{message}"))
}
