//! `harness try`

mod debugger;
mod keyboard;

use std::io::{self, IsTerminal};
use std::sync::Arc;

use anyhow::{Context as _, Result, bail, ensure};
use harness_base::disk::NewFiles;
use harness_base::text::{decoded, display_path, suggest, typed_name};
use harness_engine::build::{BuildError, Profile};
use harness_engine::judge::TrialInput;
use harness_engine::prepare::{CaseSource, GeneratedInput, Purpose};
use harness_exec::{Channel, Keyboard};
use harness_load::Selection;
use harness_load::import::CaseSaver;
use harness_model::{Case, Problem};
use harness_report::Console;

use super::single::{Built, SingleProblem, explain};
use super::{Context, Exit};

pub struct TryOptions {
    pub wanted: Selection,
    pub case: Option<String>,
    pub save: Option<String>,
    pub profile: Profile,
    pub opens_debugger: bool,
}

pub fn try_out(context: &mut Context, options: &TryOptions) -> Result<Exit> {
    let (mut single, mut solution) = SingleProblem::load_source(context, &options.wanted)?;
    single.infer_time_limit(context);
    let problem = Arc::clone(&single.selected.problem);
    let mut saver = CaseSaver::new(&problem, &problem.layout, &problem.cases);
    let case = options.case.as_ref().map(|name| case_named(&problem, name)).transpose()?;
    let place = options.save.as_ref().map(|name| saver.place_for(name)).transpose()?;
    let is_played = problem.kind.interactor().is_some();
    ensure!(
        !is_played || (case.is_none() && place.is_none()),
        "the cases of {} are for its interactor; judge one with --case and -v, without `try`",
        problem.name
    );
    if options.opens_debugger {
        debugger::adjust(&mut solution.source)?;
    }
    // No other case's generator needs to be built.
    single.selected.keep_cases(|_, own| case.as_ref().is_some_and(|case| case.name == own.name));

    let Built { prepared, solutions: mut built } =
        single.build(context, &[&solution], Purpose::Try, options.profile);
    context.console.end_stage();
    let runnable = match built.remove(0) {
        Err(BuildError::CompileError(words)) => {
            context.console.aside(&harness_report::trial::compile_error(&solution.name, &words));
            return Ok(Exit::Failure);
        }
        built => built.map_err(|error| explain(&solution.name, error))?,
    };
    let (prepared, is_at_terminal) = (prepared?, io::stdin().is_terminal());

    // Only a program that reads its stdin as it goes can be typed into while it runs.
    let reads_as_it_goes = !solution.source.is_function_style() && problem.input_file.is_none();
    let is_live = case.is_none() && Keyboard::is_there() && reads_as_it_goes;
    let given = (case.is_none() && !is_live)
        .then(|| keyboard::whole_input(context, &solution.source))
        .transpose()?;
    let given =
        given.map(|text| GeneratedInput { text, structure: None, origin: "stdin".to_owned() });
    let source =
        case.as_ref().map(CaseSource::Listed).or(given.as_ref().map(CaseSource::Generated));
    let judge = prepared.bare_judge();
    if options.opens_debugger {
        return single.pool.with_worker(|worker| {
            let case =
                source.map(|source| prepared.inputs().put_on_disk(worker, source)).transpose()?;
            let files = case
                .as_ref()
                .map(|case| judge.lay_out(worker, &runnable, case.files()))
                .transpose()?;
            debugger::open(context, &runnable, files)
        });
    }
    if is_live {
        context.console.inform(&format!("type the input; {} ends it", Keyboard::end_key()));
    }

    let (mut input, mut output) = (Vec::new(), Vec::new());
    let trial = single.pool.with_worker(|worker| {
        let case =
            source.map(|source| prepared.inputs().put_on_disk(worker, source)).transpose()?;
        if let Some(case) = case.as_ref().filter(|_| place.is_some()) {
            input = std::fs::read(case.files().input)?;
        }
        let source = case
            .as_ref()
            .map_or(TrialInput::Keyboard(&mut input), |case| TrialInput::Case(case.files()));
        let mut show = |channel, bytes: &[u8]| {
            output.extend(if channel == Channel::Stdout && place.is_some() { bytes } else { &[] });
            context.console.relay(channel, bytes);
        };
        judge.try_out(worker, &runnable, source, Console::output_kind(place.is_some()), &mut show)
    });
    context.console.end_relay();
    if is_live {
        harness_exec::discard_typed_input();
    }
    let trial = trial?;
    context.console.aside(&harness_report::trial::ending(&trial, &runnable.program.warnings));

    if let Some(place) = place {
        // The output of a run that failed is no answer.
        let output = trial.failure.is_none().then_some(output);
        let answer =
            if is_at_terminal { keyboard::confirmed_answer(context, output)? } else { output };
        let input = if is_live { decoded(&input)? } else { input };
        let saved = NewFiles::all_or_none(|new_files| {
            saver.save_at(new_files, place, &input, answer.as_deref())
        })?;
        let remark = if answer.is_some() { "" } else { ", with no answer" };
        context.console.inform(&format!(
            "saved {} as the case {}{remark}",
            display_path(&saved.input),
            saved.case
        ));
    }
    Ok(if trial.failure.is_some() { Exit::Failure } else { Exit::Success })
}

fn case_named(problem: &Problem, name: &str) -> Result<Case> {
    if problem.cases.is_empty() {
        bail!("{} has no cases", problem.name);
    }
    let case =
        problem.cases.iter().find(|case| typed_name(&case.name) == typed_name(name)).cloned();
    case.with_context(|| {
        format!(
            "no case is named `{name}`{}",
            suggest(name, problem.cases.iter().map(|case| case.name.as_str()))
        )
    })
}
