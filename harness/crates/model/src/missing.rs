//! What an incomplete problem lacks.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use harness_base::text::{counted, display_path};
use serde::{Deserialize, Serialize};

use super::{Language, Role};

/// Something that is yet to be written or installed. `--allow-incomplete` skips such a problem.
#[derive(Clone, Debug)]
pub enum Missing {
    /// `unused` says of each file that looks like a case why it is none.
    Cases {
        to_add: [PathBuf; 2],
        can_generate: bool,
        unused: Vec<String>,
    },
    /// The problem's only case is still the empty one that `new` made.
    Sample {
        input: PathBuf,
    },
    /// A test that a package lists and does not hold.
    PackagedTest {
        input: PathBuf,
    },
    /// A subtask that has no case. `pattern` is what its cases' names would match.
    Subtask {
        name: String,
        pattern: String,
        /// The name of some case.
        example: Option<String>,
    },
    /// The tests that a package's own tools have yet to make.
    UngeneratedTests {
        generators: PathBuf,
        cause: String,
    },
    /// The settings of a task in a format that is not read.
    CmsTask {
        file: PathBuf,
    },
    /// `first` is the origin of the first input that has no answer.
    Answers {
        first: String,
        others: usize,
        has_checker: bool,
    },
    /// `binary` is the name that a workspace binary would need, if there is a workspace.
    Solution {
        folder: PathBuf,
        binary: Option<String>,
    },
    /// The source that a package lists.
    Source {
        path: PathBuf,
    },
    /// The only sources are like this one, in a language with no row.
    LanguageRow {
        source: PathBuf,
    },
    /// The source is function-style, in a language with no driver.
    Driver {
        source: PathBuf,
        language: String,
    },
    /// A version of a tool that a source or its package asks for.
    Version {
        source: PathBuf,
        wanted: String,
    },
    /// A compiler or a runtime.
    Tool {
        tool: String,
        source: PathBuf,
        language: Arc<Language>,
    },
    Cargo,
    /// A file is named like a helper, but no language has its extension.
    HelperLanguage {
        role: Role,
        file: PathBuf,
    },
    /// The checker or the interactor that a Kattis package asks for.
    OutputValidator {
        role: Role,
        package_file: PathBuf,
    },
    /// The checker of a testcase.ac problem that has several right answers.
    SpecialJudge,
    /// The checker that a CPH file names by a path on another machine.
    CphChecker {
        file: PathBuf,
        path: String,
    },
    /// The file says that its problem is interactive.
    Interactor {
        file: PathBuf,
    },
}

/// The causes by which incomplete problems are counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum MissingKind {
    Cases,
    Answers,
    Solution,
    Language,
    Driver,
    Tool,
    Helper,
    /// A rare cause, or one that a later version added.
    #[serde(other)]
    Other,
}

impl Missing {
    pub fn kind(&self) -> MissingKind {
        match self {
            Self::Cases { .. }
            | Self::Sample { .. }
            | Self::PackagedTest { .. }
            | Self::Subtask { .. }
            | Self::UngeneratedTests { .. } => MissingKind::Cases,
            Self::CmsTask { .. } => MissingKind::Other,
            Self::Answers { .. } => MissingKind::Answers,
            Self::Solution { .. } | Self::Source { .. } => MissingKind::Solution,
            Self::LanguageRow { .. } => MissingKind::Language,
            Self::Driver { .. } => MissingKind::Driver,
            Self::Version { .. } | Self::Tool { .. } | Self::Cargo => MissingKind::Tool,
            Self::HelperLanguage { .. }
            | Self::OutputValidator { .. }
            | Self::SpecialJudge
            | Self::CphChecker { .. }
            | Self::Interactor { .. } => MissingKind::Helper,
        }
    }
    /// The role of the helper that cannot be used, if that is what is missing.
    pub fn helper_role(&self) -> Option<Role> {
        match self {
            Self::HelperLanguage { role, .. } | Self::OutputValidator { role, .. } => Some(*role),
            Self::SpecialJudge | Self::CphChecker { .. } => Some(Role::Checker),
            Self::Interactor { .. } => Some(Role::Interactor),
            _ => None,
        }
    }
}

impl fmt::Display for Missing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cases { to_add, can_generate, unused } => {
                let [input, answer] = to_add.each_ref().map(|path| display_path(path));
                let or_generate = if *can_generate { ", or set `generated-cases`" } else { "" };
                write!(f, "no cases: add {input} and {answer}{or_generate}")?;
                unused.iter().try_for_each(|why| write!(f, "; {why}"))
            }
            Self::Sample { input } => write!(
                f,
                "its only case is empty: put a sample in {}, and its answer in `out`",
                display_path(input)
            ),
            Self::PackagedTest { input } => write!(
                f,
                "{} is missing: download the full package, which includes the generated tests",
                display_path(input)
            ),
            Self::Subtask { name, pattern, example } => {
                write!(f, "the subtask `{name}` has no cases: none is named like `{pattern}`")?;
                example.iter().try_for_each(|case| write!(f, "; one is named `{case}`"))
            }
            Self::UngeneratedTests { generators, cause } => {
                let advice = if generators.ends_with("generators.yaml") {
                    "make them with BAPCtools' `bt generate`, which reads"
                } else {
                    "make them with"
                };
                write!(f, "{cause}: {advice} {}", display_path(generators))
            }
            Self::CmsTask { file } => write!(
                f,
                "{} is a CMS task's, and CMS tasks are not supported: to judge the folder as a plain one, write its limits and subtasks in a problem.toml, and put any checker beside that",
                display_path(file)
            ),
            Self::Answers { first, others, has_checker } => {
                write!(f, "no answer for {first}")?;
                if *others > 0 {
                    write!(f, ", nor for {}", counted(*others, "other input"))?;
                }
                f.write_str(", and no `brute` or `correct` source to supply it")?;
                let advice = "; if the checker needs none, set `needs-answers = false`";
                f.write_str(if *has_checker { advice } else { "" })
            }
            Self::Solution { folder, binary } => {
                write!(f, "no solution: add a source file to {}", display_path(folder))?;
                binary.iter().try_for_each(|name| write!(f, ", or a binary named `{name}` to the workspace"))
            }
            Self::Source { path } => write!(f, "no solution: add {}", display_path(path)),
            Self::LanguageRow { source } => write!(
                f,
                "no solution: {} is in a language that the harness has no row for; add one under `[languages]` in harness.toml",
                display_path(source)
            ),
            Self::Driver { source, language } => write!(
                f,
                "{} has no `main`, and the harness has no driver for functions in {language}",
                display_path(source)
            ),
            Self::Version { source, wanted } => {
                write!(f, "{} needs {wanted}, which is not installed", display_path(source))
            }
            Self::CphChecker { file, path } => write!(
                f,
                "{} names the checker {path}, which was not found; put it beside the source",
                display_path(file)
            ),
            Self::Interactor { file } => {
                write!(f, "{} says that it is interactive, and there is no interactor", display_path(file))
            }
            Self::Tool { tool, source, language } => write!(
                f,
                "{} needs `{tool}`, which was not found{}",
                display_path(source),
                language.install_advice()
            ),
            Self::Cargo => f.write_str(
                "the workspace needs `cargo`, which was not found; install Rust, from https://rustup.rs",
            ),
            Self::HelperLanguage { file, .. } => write!(
                f,
                "{} is named as a helper, but no language has its extension; add one in harness.toml",
                display_path(file)
            ),
            Self::OutputValidator { package_file, .. } => write!(
                f,
                "{} asks for an output validator, and there is none",
                display_path(package_file)
            ),
            Self::SpecialJudge => {
                f.write_str("it has more than one right answer (`isSpecialJudge`), and no checker")
            }
        }
    }
}
