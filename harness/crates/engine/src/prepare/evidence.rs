//! Collects what a spec can be inferred from: the stored inputs, the statement and the signature.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use harness_base::text::{display_path, name_of, read_file_up_to, read_small_file};
use harness_base::units::Bytes;
use harness_model::{
    Call, CallPattern, Case, Data, DeclaredParameter, ElementType, InputSources, ObjectKind,
    SelectedProblem,
};
use harness_statement::{
    BaseType, Evidence, Parameter, StatementText, argument_names, has_constraints, one_per_line,
    plain_text,
};

/// Inference reads the smallest inputs, up to this much in all.
const ALL_INPUTS: Bytes = Bytes::from_mb(4);

/// The decoded inputs that the problem stores, smallest first, as far as they fit in `room`. One that
/// cannot be read is left out, since judging it reports why.
pub fn stored_inputs(cases: &[Case], room: Bytes) -> Vec<String> {
    let size = |data: &Data| match data {
        Data::File(path) => path.metadata().ok().map(|metadata| metadata.len()),
        _ => data.text().map(|text| text.len() as u64),
    };
    let mut sized: Vec<(u64, &Data)> =
        cases.iter().filter_map(|case| Some((size(&case.input)?, &case.input))).collect();
    sized.sort_by_key(|(size, _)| *size);
    let mut used = 0;
    let fitting = sized.into_iter().take_while(|(size, _)| {
        used += size;
        used <= room.0
    });
    let text = |(_, data): (u64, &Data)| match data {
        Data::File(path) => read_file_up_to(path, room).ok(),
        _ => data.text().map(str::to_owned),
    };
    fitting.filter_map(text).collect()
}

/// What is known of a problem's inputs: the stored ones, its constraints, and its function's parameters.
pub fn evidence(selected: &SelectedProblem, sources: &InputSources) -> Result<Evidence> {
    let mut inputs = stored_inputs(&selected.cases, ALL_INPUTS);
    let unread_inputs =
        selected.cases.iter().filter(|case| case.input.is_stored()).count() - inputs.len();
    let mut parameters = signature(selected)?;
    if let Some(parameters) = &mut parameters {
        // The constraints use the names in the examples, which a solution may have changed.
        let names = inputs.first().map(|input| argument_names(input)).unwrap_or_default();
        parameters.resize(parameters.len().max(names.len()), Parameter::default());
        parameters.iter_mut().zip(names).for_each(|(parameter, name)| parameter.name = name);
        inputs = inputs.iter().filter_map(|input| one_per_line(input.as_bytes()).ok()).collect();
    } else if inputs.iter().any(|input| input.starts_with('[')) {
        // A program that reads bare JSON may take `name = value` in its other inputs.
        let as_json: Option<_> =
            inputs.iter().map(|input| one_per_line(input.as_bytes()).ok()).collect();
        inputs = as_json.unwrap_or(inputs);
    }
    Ok(Evidence {
        inputs,
        unread_inputs,
        statement: statement(&sources.statement_files)?,
        parameters,
    })
}

/// The first of these files that has constraints.
fn statement(files: &[PathBuf]) -> Result<Option<StatementText>> {
    for path in files {
        let text =
            read_small_file(path).with_context(|| format!("cannot read {}", display_path(path)))?;
        let file_name = name_of(path.file_name().unwrap_or_default());
        let statement = StatementText {
            text: if file_name.to_lowercase().ends_with(".txt") { text } else { plain_text(&text) },
            is_all_constraints: file_name.eq_ignore_ascii_case(InputSources::CONSTRAINTS_FILE),
            file_name,
        };
        if has_constraints(&statement) {
            return Ok(Some(statement));
        }
    }
    Ok(None)
}

/// The parameters in the source that says the most about them, if the problem is function-style.
fn signature(selected: &SelectedProblem) -> Result<Option<Vec<Parameter>>> {
    let sources = selected
        .solutions
        .iter()
        .map(|solution| &solution.source)
        .chain(selected.references().map(|helper| &helper.source));
    let mut signatures = Vec::new();
    for call in sources.filter_map(|source| source.call()) {
        signatures.push(match call {
            Call::Known(target) => match target.pattern {
                CallPattern::Design => {
                    bail!("it is a design problem, and nothing tells which calls may follow each other")
                }
                CallPattern::Iterator => target.constructors.first(),
                CallPattern::Once | CallPattern::RoundTrip => target.methods.first(),
            }
            .map_or(Ok(Vec::new()), |it| it.parameters.iter().map(parameter).collect())?,
            Call::Unclear(_) | Call::NoDriver => Vec::new(),
        });
    }
    Ok(signatures.into_iter().rev().max_by_key(|parameters| {
        parameters.iter().filter(|parameter| parameter.base.is_some()).count()
    }))
}

fn parameter(DeclaredParameter { name, value_type, .. }: &DeclaredParameter) -> Result<Parameter> {
    let base = match value_type.element {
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
    Ok(Parameter { name: name.clone(), depth: value_type.depth, base })
}
