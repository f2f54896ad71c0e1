//! How a problem's programs are given a case, and how they answer.

use harness_model::{Protocol, SelectedProblem};

/// All that running a program on a case needs to know of the problem.
///
/// Results are cached by its hash. The judge is given this and not the problem itself, so that it cannot
/// use a setting that the cache's key lacks.
#[derive(Clone, Hash)]
pub(crate) struct Conventions {
    /// How checkers, interactors and validators are called.
    pub(super) protocol: Protocol,
    /// The name under which a solution finds a copy of the input in its folder.
    pub(super) input_file: Option<String>,
    /// The file that a solution writes its output to, in place of stdout.
    pub(super) output_file: Option<String>,
    /// Whether checkers and validators get an input as a function's arguments.
    pub(super) is_function_style: bool,
    /// Whether a case can be judged only if it has an answer.
    pub(super) needs_answers: bool,
    /// Whether the problem has a checker, even if the present command does not build it.
    pub(super) has_checker: bool,
    /// Whether only its file's name makes some program the checker.
    pub(super) is_checker_guessed: bool,
    /// What an output is when it says that there is no answer, such as `-1`.
    pub(super) words_for_none: Vec<String>,
    /// In a multi-pass problem, how often a solution may be run on one case.
    pub(super) most_passes: Option<u32>,
}

impl Conventions {
    pub fn of(selected: &SelectedProblem) -> Self {
        let problem = &selected.problem;
        Self {
            protocol: problem.helpers.protocol,
            input_file: problem.input_file.clone(),
            output_file: problem.output_file.clone(),
            is_function_style: selected.is_function_style(),
            needs_answers: selected.needs_answers(),
            has_checker: !problem.helpers.checkers.is_empty(),
            is_checker_guessed: problem.helpers.is_checker_guessed,
            words_for_none: problem.words_for_none.clone(),
            most_passes: problem.most_passes,
        }
    }
}
