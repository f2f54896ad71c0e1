//! How a problem's programs are given a case, and how they answer.

use harness_model::{Protocol, SelectedProblem};

/// All that running a program on a case needs to know of the problem. Results are cached by its
/// hash, so the judge is given this and not the problem itself.
#[derive(Clone, Hash)]
pub struct Conventions {
    pub protocol: Protocol,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    /// Whether checkers and validators get an input as a function's arguments.
    pub is_function_style: bool,
    pub needs_answers: bool,
    pub most_passes: Option<u32>,
}

impl Conventions {
    pub fn of(selected: &SelectedProblem) -> Self {
        Self {
            protocol: selected.problem.helpers.protocol,
            input_file: selected.problem.input_file.clone(),
            output_file: selected.problem.output_file.clone(),
            is_function_style: selected.is_function_style(),
            needs_answers: selected.needs_answers(),
            most_passes: selected.problem.most_passes,
        }
    }
}
