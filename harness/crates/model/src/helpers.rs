//! The programs that help to judge a problem, by their roles.

use std::sync::Arc;
use std::time::Duration;

use super::{Helper, HelperTest, Role};

#[derive(Clone, Debug, Default)]
pub struct Helpers {
    pub protocol: Protocol,
    /// The limit on each run of a helper. With `None`, it depends on the problem's own limit.
    pub time_limit: Option<Duration>,
    /// All must accept. Only a package may have more than one.
    pub checkers: Vec<Helper>,
    pub scorer: Option<Helper>,
    pub tests: Vec<HelperTest>,
    /// Whether an answer is what the interactor writes when it talks to a reference.
    pub answers_by_interaction: bool,
    pub validators: Vec<Helper>,
    /// References that are slow but plainly right.
    pub brutes: Vec<Helper>,
    /// References that meet the limits.
    pub corrects: Vec<Helper>,
    /// Sources that others use, and that are not run themselves.
    pub libraries: Vec<Helper>,
    pub graders: Vec<Helper>,
    /// In a flat folder, the helpers that are named after no problem. They serve only the commands
    /// that are given one problem to make inputs for.
    pub shared: Vec<(Role, Helper)>,
    /// Whether the checker can judge an output without the answer.
    pub checks_without_answers: bool,
    /// The generators that take a seed. A singlegen takes none, and is kept in the case that it
    /// makes.
    pub generators: Vec<Arc<Helper>>,
    /// When this is false, a generator may be given a size after its seed.
    pub generators_take_only_a_seed: bool,
}

impl Helpers {
    pub fn references(&self) -> impl Iterator<Item = &Helper> {
        self.brutes.iter().chain(&self.corrects)
    }
}

/// How a checker, an interactor or a validator is called, and how it answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Protocol {
    #[default]
    Testlib,
    Boj,
    Kattis,
    /// A checker gets the input and the output, and any exit code but 0 rejects.
    Cph,
}
