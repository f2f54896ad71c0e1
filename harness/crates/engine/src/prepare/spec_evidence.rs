//! Collects what a spec can be inferred from: the stored inputs, the statement and the signature.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use harness_base::text::{display_path, name_of, read_file_up_to, read_small_file};
use harness_base::units::Bytes;
use harness_model::{
    Call, CallPattern, Case, Data, DeclaredParameter, ElementType, InputSources, ObjectKind,
    SelectedProblem,
};
use harness_source::StatementComment;
use harness_statement::{
    BaseType, Evidence, Form, Parameter, Statement, StatementText, Superscripts, argument_names,
    to_json_lines,
};

/// Inference reads the smallest inputs, up to this much in all.
const ALL_INPUTS: Bytes = Bytes::from_mb(4);

/// What is known of a problem's inputs: the stored ones, its constraints, and its function's parameters.
///
/// It fails if a statement cannot be read, or if no spec can describe what the function takes.
pub fn evidence_for_spec(selected: &SelectedProblem, sources: &InputSources) -> Result<Evidence> {
    let mut inputs = stored_inputs(&selected.cases, ALL_INPUTS);
    let stored_count = selected.cases.iter().filter(|case| case.input.is_stored()).count();
    let unread_inputs = stored_count - inputs.len();

    let mut parameters = function_parameters(selected)?;
    if let Some(parameters) = &mut parameters {
        if let Some(example) = inputs.first() {
            name_as_in_example(parameters, example);
        }
        inputs = inputs.iter().filter_map(|input| as_json_lines(input)).collect();
    } else if inputs.iter().any(|input| input.starts_with('[')) {
        // A whole program reads JSON here. Some of its inputs may be written as `name = value`, so all
        // are rewritten as bare JSON, unless one of them cannot be.
        let rewritten: Option<Vec<String>> =
            inputs.iter().map(|input| as_json_lines(input)).collect();
        if let Some(rewritten) = rewritten {
            inputs = rewritten;
        }
    }
    let constants = &selected.problem.statement_constants;
    let mut statement = statement_of_input(&sources.statement_files, constants)?;
    if statement.is_none() && sources.reads_comments {
        statement = statement_in_sources(selected);
    }
    Ok(Evidence { inputs, unread_inputs, statement, parameters })
}

/// A function's arguments with one JSON value on each line, or `None` if the input is no such thing.
pub fn as_json_lines(input: &str) -> Option<String> {
    to_json_lines(input.as_bytes()).ok()
}

/// Gives the parameters the names that an example such as `nums = [1,2], k = 3` has for them, and adds
/// any that are missing. The constraints use those names, which a solution may have changed.
fn name_as_in_example(parameters: &mut Vec<Parameter>, example: &str) {
    let names = argument_names(example);
    if parameters.len() < names.len() {
        parameters.resize(names.len(), Parameter::default());
    }
    for (parameter, name) in parameters.iter_mut().zip(names) {
        parameter.name = name;
    }
}

/// The decoded inputs that the problem stores, smallest first, as far as they fit in `room`. One that
/// cannot be read is left out, since judging it reports why.
pub fn stored_inputs(cases: &[Case], room: Bytes) -> Vec<String> {
    let mut by_size: Vec<(u64, &Data)> = Vec::new();
    for case in cases {
        if let Some(size) = stored_size(&case.input) {
            by_size.push((size, &case.input));
        }
    }
    by_size.sort_by_key(|&(size, _)| size);

    let mut inputs = Vec::new();
    let mut used = 0;
    for (size, data) in by_size {
        used += size;
        if used > room.0 {
            break;
        }
        if let Some(text) = stored_text(data, room) {
            inputs.push(text);
        }
    }
    inputs
}

/// The size in bytes, or `None` if the data is generated or its file is not there.
fn stored_size(data: &Data) -> Option<u64> {
    match data {
        Data::File(path) => path.metadata().ok().map(|metadata| metadata.len()),
        Data::Text { text, .. } => Some(text.len() as u64),
        Data::FromSpec { .. } | Data::FromGenerator { .. } => None,
    }
}

/// The text, or `None` if the data is generated or its file cannot be read within `limit`.
fn stored_text(data: &Data, limit: Bytes) -> Option<String> {
    match data {
        Data::File(path) => read_file_up_to(path, limit).ok(),
        Data::Text { text, .. } => Some(text.clone()),
        Data::FromSpec { .. } | Data::FromGenerator { .. } => None,
    }
}

/// The first of these files that describes the input. If that has only constraints, as a
/// `constraints.txt` does, the other sections come from the next file that describes the input.
fn statement_of_input(
    files: &[PathBuf],
    constants: &[(String, String)],
) -> Result<Option<StatementText>> {
    let mut only_constraints: Option<StatementText> = None;
    for path in files {
        let mut found = read_statement(path, constants)?;
        if !found.statement.describes_input() {
            continue;
        }
        if let Some(first) = only_constraints {
            if found.statement.input.is_empty() {
                return Ok(Some(first));
            }
            found.file_name = format!("{} and {}", first.file_name, found.file_name);
            found.statement.constraints = first.statement.constraints;
            if first.statement.superscripts != Superscripts::Unknown {
                found.statement.superscripts = first.statement.superscripts;
            }
        } else if Form::of_file(&found.file_name) == Form::Constraints {
            only_constraints = Some(found);
            continue;
        }
        return Ok(Some(found));
    }
    Ok(only_constraints)
}

/// The first opening comment that describes the input, among those of the solutions and references.
fn statement_in_sources(selected: &SelectedProblem) -> Option<StatementText> {
    let solutions = selected.solutions.iter().map(|solution| &solution.source);
    let references = selected.references().map(|reference| &reference.source);
    solutions.chain(references).find_map(|source| {
        let statement = StatementComment::of(source)?.statement;
        let file_name = name_of(source.path()?.file_name()?);
        statement.describes_input().then_some(StatementText { file_name, statement })
    })
}

fn read_statement(path: &Path, constants: &[(String, String)]) -> Result<StatementText> {
    let mut text =
        read_small_file(path).with_context(|| format!("cannot read {}", display_path(path)))?;
    for (written, value) in constants {
        text = text.replace(written, value);
    }
    let file_name = name_of(path.file_name().unwrap_or_default());
    let statement = Statement::read(&text, Form::of_file(&file_name));
    Ok(StatementText { file_name, statement })
}

/// The function's parameters, as declared by the solution or reference that gives the most of them a
/// known type. The first wins a tie. It is `None` unless the problem is function-style.
fn function_parameters(selected: &SelectedProblem) -> Result<Option<Vec<Parameter>>> {
    let solutions = selected.solutions.iter().map(|solution| &solution.source);
    let references = selected.references().map(|reference| &reference.source);
    let mut best: Option<Vec<Parameter>> = None;
    for source in solutions.chain(references) {
        let Some(call) = source.call() else { continue };
        let parameters = parameters_of(call)?;
        if best.as_ref().is_none_or(|best| typed_count(&parameters) > typed_count(best)) {
            best = Some(parameters);
        }
    }
    Ok(best)
}

fn typed_count(parameters: &[Parameter]) -> usize {
    parameters.iter().filter(|parameter| parameter.base.is_some()).count()
}

/// The parameters that an input holds the arguments for. There are none if it is not known what is called.
fn parameters_of(call: &Call) -> Result<Vec<Parameter>> {
    let target = match call {
        Call::Known(target) => target,
        Call::Unclear(_) | Call::NoDriver => return Ok(Vec::new()),
    };
    let signature = match target.pattern {
        CallPattern::Design => {
            bail!("it is a design problem, and nothing tells which calls may follow each other")
        }
        CallPattern::Iterator => target.constructors.first(),
        CallPattern::Once | CallPattern::RoundTrip => target.methods.first(),
    };
    let Some(signature) = signature else { return Ok(Vec::new()) };
    signature.parameters.iter().map(parameter_from).collect()
}

/// A source's parameter, in the terms of inference. It fails for nodes other than a list's or a tree's.
fn parameter_from(declared: &DeclaredParameter) -> Result<Parameter> {
    let name = &declared.name;
    let base = match declared.value_type.element {
        ElementType::Integer => Some(BaseType::Integer),
        ElementType::Real => Some(BaseType::Real),
        ElementType::Boolean => Some(BaseType::Boolean),
        ElementType::Character => Some(BaseType::Character),
        ElementType::Text => Some(BaseType::Text),
        ElementType::Object(ObjectKind::List) => Some(BaseType::LinkedList),
        ElementType::Object(ObjectKind::Tree) => Some(BaseType::BinaryTree),
        ElementType::Object(_) => bail!("a spec cannot describe the nodes that `{name}` holds"),
        _ => None,
    };
    Ok(Parameter { name: name.clone(), depth: declared.value_type.depth, base })
}
