//! Progress, as the work reports it.

/// What a run or a search tells the one thread that prints.
pub enum Event<'a> {
    /// A stage has begun. The number is how many steps it has, or zero if that is not known.
    Stage(Stage, usize),
    /// One more step of the stage is done.
    Step,
    /// How far the search for a counterexample has got.
    Searched {
        /// How many seeds have been tried.
        runs: u64,
        /// The length of the longest input so far.
        largest_input_bytes: usize,
    },
    /// A smaller counterexample has been found.
    Shrunk {
        /// The length of its input.
        bytes: usize,
    },
    /// Something doubtful that only judging could show.
    Warning(&'a str),
}

/// A part of a command's work, which has a progress bar of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    /// Compiling sources.
    Building,
    /// Running a package's solutions, to infer its time limit.
    Timing,
    /// Running solutions on cases.
    Judging,
    /// Running solutions on the stored cases, before a search.
    JudgingStoredCases,
    /// Searching for a counterexample.
    Stressing,
    /// Making a counterexample smaller.
    Shrinking,
    /// Running a solution on ever larger inputs.
    Measuring,
    /// Generating cases, and writing them to the problem's folder.
    Saving,
}

impl Stage {
    /// What the progress bar calls it.
    pub fn label(self) -> &'static str {
        match self {
            Self::Building => "building",
            Self::Timing => "timing",
            Self::Judging => "judging",
            Self::JudgingStoredCases => "judging the stored cases",
            Self::Stressing => "stressing",
            Self::Shrinking => "shrinking",
            Self::Measuring => "measuring",
            Self::Saving => "saving",
        }
    }
}
