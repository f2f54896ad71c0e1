//! What an incomplete problem lacks.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use harness_base::text::{counted, display_path};
use serde::{Deserialize, Serialize};

use crate::{CasePlace, Language, Role};

/// Something that is yet to be written or installed. `--allow-incomplete` skips such a problem.
#[derive(Clone, Debug)]
pub enum Missing {
    /// The problem has no case at all.
    Cases {
        /// Where a first case would go.
        to_add: CasePlace,
        /// Whether the problem has a spec or a generator to make cases with.
        can_generate: bool,
        /// For each file that looks like a case, why it is none.
        unused: Vec<String>,
    },
    /// The problem's only case is still the empty one that `new` made.
    Sample {
        /// The empty input.
        input: PathBuf,
    },
    /// A test that a package lists and does not hold.
    PackagedTest {
        /// Where its input should be.
        input: PathBuf,
    },
    /// A case lies in the problem's folder, and cannot be judged as it is.
    UnjudgedCase {
        /// One of its files.
        file: PathBuf,
        /// What to do about it, as a clause.
        advice: String,
    },
    /// A solution lies in the problem's folder, and cannot be judged as it is.
    UnjudgedSolution {
        /// Its source.
        file: PathBuf,
        /// What to do about it, as a clause.
        advice: String,
    },
    /// Every solution is meant to fail, and only its name says so.
    OnlyRejected {
        /// The name of one of them.
        solution: String,
    },
    /// A subtask has no case.
    Subtask {
        /// The subtask's name.
        name: String,
        /// What the names of its cases would match.
        pattern: String,
        /// The name of some case of the problem, to hold the pattern against.
        example: Option<String>,
    },
    /// The tests that a package's own tools have yet to make.
    UngeneratedTests {
        /// The file or the folder that says how to make them.
        generators: PathBuf,
        /// What shows that some tests are not there.
        cause: String,
    },
    /// The settings of a package whose format is not read.
    UnreadFormat {
        /// The tool that has this format, such as `CMS`.
        tool: &'static str,
        /// The file that holds them.
        file: PathBuf,
    },
    /// Some inputs have no answer, and there is no reference to supply one.
    Answers {
        /// Where the first such input comes from.
        first: String,
        /// How many more there are.
        others: usize,
        /// Whether the problem has a checker, which might need no answers.
        has_checker: bool,
    },
    /// An example and another case have the same input, and answers that cannot both be right.
    AgreedAnswer {
        /// Where the example's answer comes from.
        example: String,
        /// Where the other answer comes from.
        other: String,
    },
    /// A generator printed nothing for any seed.
    InputWithText {
        /// The name of that generator.
        generator: String,
    },
    /// A reference has supplied every answer by printing nothing, so that a program passes by doing so too.
    AnswerWithText {
        /// The name of that reference.
        reference: String,
    },
    /// Every answer is the output of the one solution that is judged by it.
    AnswerFromElsewhere {
        /// The name of that solution.
        solution: String,
    },
    /// The problem has no solution.
    Solution {
        /// The problem's folder.
        folder: PathBuf,
        /// The name that a workspace binary would need, if there is a workspace.
        binary: Option<String>,
    },
    /// A solution that a package lists and does not hold.
    Source {
        /// Where its source should be.
        path: PathBuf,
    },
    /// The only sources are in a language that has no row in the language table.
    LanguageRow {
        /// One of those sources.
        source: PathBuf,
    },
    /// A source is function-style, in a language that has no driver to call it.
    Driver {
        /// The source.
        source: PathBuf,
        /// The name of its language.
        language: String,
    },
    /// A version of a tool that a source or its package asks for.
    Version {
        /// The source that cannot be built or run without it.
        source: PathBuf,
        /// The tool and its version, as a message is to give them.
        wanted: String,
    },
    /// A library or a standard of a language that judging sites have.
    SiteFeature {
        /// The source that cannot be built or run without it.
        source: PathBuf,
        /// What a message calls it.
        feature: String,
        /// What to install or set, as a clause.
        advice: String,
    },
    /// A compiler or a runtime.
    Tool {
        /// The name of the program that was not found.
        tool: String,
        /// The source that needs it.
        source: PathBuf,
        /// The source's language, which may say what to install.
        language: Arc<Language>,
    },
    /// Cargo, which builds the workspace's binaries.
    Cargo,
    /// A file is named like a helper, but no language has its extension.
    HelperLanguage {
        /// The role that its name gives it.
        role: Role,
        /// The file.
        file: PathBuf,
    },
    /// The checker or the interactor that a Kattis package asks for.
    OutputValidator {
        /// Which of the two it is.
        role: Role,
        /// The file that asks for it.
        package_file: PathBuf,
    },
    /// Several answers are right, and an output differs from the stored one.
    Checker {
        /// Whether only the statement says that several are right.
        is_stated: bool,
        /// The name of the file for the problem's settings.
        settings_file: String,
    },
    /// The checker of a testcase.ac problem that has several right answers.
    SpecialJudge,
    /// The checker that a CPH file names by a path on another machine.
    CphChecker {
        /// The CPH file.
        file: PathBuf,
        /// The checker's path, as that file has it.
        path: String,
    },
    /// The interactor of an interactive problem.
    Interactor {
        /// The file that says that the problem is interactive.
        file: PathBuf,
    },
}

/// The causes by which incomplete problems are counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum MissingKind {
    /// All of its cases, or some of them.
    Cases,
    /// The answers to some inputs.
    Answers,
    /// A solution.
    Solution,
    /// A row of the language table.
    Language,
    /// A driver for a function-style source.
    Driver,
    /// A compiler or a runtime, some version of one, or a library that a site has.
    Tool,
    /// A checker, an interactor or another helper that the problem's files call for.
    Helper,
    /// A checker, to judge an output that may be another right answer.
    Checker,
    /// A rare cause, or one that a later version added.
    #[serde(other)]
    Other,
}

impl Missing {
    /// The advice that goes with an output which only a checker could judge.
    pub const HOW_TO_ADD_CHECKER: &str = "add checker.py to the problem's folder: it is given the paths of the input, the output and the answer, and exits with 0 to accept or 1 to reject";

    /// The cause that it is counted under.
    pub fn kind(&self) -> MissingKind {
        match self {
            Self::Cases { .. }
            | Self::Sample { .. }
            | Self::InputWithText { .. }
            | Self::PackagedTest { .. }
            | Self::UnjudgedCase { .. }
            | Self::Subtask { .. }
            | Self::UngeneratedTests { .. } => MissingKind::Cases,
            Self::UnreadFormat { .. } => MissingKind::Other,
            Self::Checker { .. } => MissingKind::Checker,
            Self::Answers { .. }
            | Self::AgreedAnswer { .. }
            | Self::AnswerWithText { .. }
            | Self::AnswerFromElsewhere { .. } => MissingKind::Answers,
            Self::Solution { .. }
            | Self::Source { .. }
            | Self::UnjudgedSolution { .. }
            | Self::OnlyRejected { .. } => MissingKind::Solution,
            Self::LanguageRow { .. } => MissingKind::Language,
            Self::Driver { .. } => MissingKind::Driver,
            Self::Version { .. } | Self::SiteFeature { .. } | Self::Tool { .. } | Self::Cargo => {
                MissingKind::Tool
            }
            Self::HelperLanguage { .. }
            | Self::OutputValidator { .. }
            | Self::SpecialJudge
            | Self::CphChecker { .. }
            | Self::Interactor { .. } => MissingKind::Helper,
        }
    }

    /// Whether nothing can be judged without it. If not, the rest of the problem is judged, though
    /// the problem does not pass.
    pub fn stops_judging(&self) -> bool {
        !matches!(
            self,
            Self::Answers { .. }
                | Self::AgreedAnswer { .. }
                | Self::Checker { .. }
                | Self::UnjudgedCase { .. }
                | Self::UnjudgedSolution { .. }
                | Self::OnlyRejected { .. }
        )
    }

    /// Says that the language table has no row for a source, and how to add one.
    pub fn no_row_for(source: &Path) -> String {
        format!(
            "{} is in a language that the harness has no row for; add one under `[languages]` in harness.toml",
            display_path(source)
        )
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

/// Says what is missing and, where that is not plain, how to supply it.
impl fmt::Display for Missing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cases { to_add, can_generate, unused } => {
                let input = display_path(&to_add.input);
                let answer = display_path(&to_add.answer);
                write!(f, "no cases: add {input} and {answer}")?;
                if *can_generate {
                    f.write_str(", or set `generated-cases`")?;
                }
                for why in unused {
                    write!(f, "; {why}")?;
                }
                Ok(())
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
            Self::UnjudgedCase { file, advice } => {
                write!(f, "the case of {} is not judged: {advice}", display_path(file))
            }
            Self::UnjudgedSolution { file, advice } => {
                write!(f, "{} is not judged: {advice}", display_path(file))
            }
            Self::OnlyRejected { solution } => write!(
                f,
                "no solution is meant to pass: by its name, {solution} is meant to fail; rename it, or add another"
            ),
            Self::Subtask { name, pattern, example } => {
                write!(f, "the subtask `{name}` has no cases: none is named like `{pattern}`")?;
                if let Some(case) = example {
                    write!(f, "; one is named `{case}`")?;
                }
                Ok(())
            }
            Self::UngeneratedTests { generators, cause } => {
                let advice = if generators.ends_with("generators.yaml") {
                    "make them with BAPCtools' `bt generate`, which reads"
                } else {
                    "make them with"
                };
                write!(f, "{cause}: {advice} {}", display_path(generators))
            }
            Self::UnreadFormat { tool, file } => write!(
                f,
                "{} shows that this is a task for {tool}, and {tool} tasks are not supported: to judge the folder as a plain one, write its limits, its subtasks and any `input-file` and `output-file` in a problem.toml, and put the source of any checker beside that, named like checker.cpp",
                display_path(file)
            ),
            Self::Answers { first, others, has_checker } => {
                write!(f, "no answer for {first}")?;
                if *others > 0 {
                    write!(f, ", nor for {}", counted(*others, "other input"))?;
                }
                f.write_str(", and no `brute` or `correct` source to supply it")?;
                if *has_checker {
                    f.write_str("; if the checker needs none, set `needs-answers = false`")?;
                }
                Ok(())
            }
            Self::AgreedAnswer { example, other } => write!(
                f,
                "{other} contradicts {example}, which has the same input, so neither answer is used; correct the wrong one, or set `examples = false`"
            ),
            Self::InputWithText { generator } => {
                write!(f, "the generator {generator} printed nothing for any seed")
            }
            Self::AnswerWithText { reference } => write!(
                f,
                "the reference {reference} printed nothing for any case, so nothing was compared"
            ),
            Self::AnswerFromElsewhere { solution } => write!(
                f,
                "{solution} was compared only with its own output: add an answer, a `brute` or another solution"
            ),
            Self::Solution { folder, binary } => {
                write!(f, "no solution: add a source file to {}", display_path(folder))?;
                if let Some(name) = binary {
                    write!(f, ", or a binary named `{name}` to the workspace")?;
                }
                Ok(())
            }
            Self::Source { path } => write!(f, "no solution: add {}", display_path(path)),
            Self::LanguageRow { source } => write!(f, "no solution: {}", Self::no_row_for(source)),
            Self::Driver { source, language } => write!(
                f,
                "{} has no `main`, and the harness has no driver for functions in {language}",
                display_path(source)
            ),
            Self::Version { source, wanted } => {
                write!(f, "{} needs {wanted}, which is not installed", display_path(source))
            }
            Self::SiteFeature { source, feature, advice } => {
                write!(
                    f,
                    "{} needs {feature}, which some sites have; {advice}",
                    display_path(source)
                )
            }
            Self::Tool { tool, source, language } => write!(
                f,
                "{} needs `{tool}`, which was not found{}",
                display_path(source),
                language.install_advice()
            ),
            Self::Cargo => write!(
                f,
                "the workspace needs `cargo`, which was not found; install Rust, from https://rustup.rs"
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
            Self::Checker { is_stated: true, settings_file } => write!(
                f,
                "the statement allows several answers, and there is no checker to judge one that differs; if only one is right, set `several-answers = false` in {settings_file}"
            ),
            Self::Checker { is_stated: false, settings_file } => write!(
                f,
                "{settings_file} allows several answers, and there is no checker to judge one that differs"
            ),
            Self::SpecialJudge => {
                f.write_str("it has more than one right answer (`isSpecialJudge`), and no checker")
            }
            Self::CphChecker { file, path } => write!(
                f,
                "{} names the checker {path}, which was not found; put it beside the source",
                display_path(file)
            ),
            Self::Interactor { file } => write!(
                f,
                "{} says that it is interactive, and there is no interactor",
                display_path(file)
            ),
        }
    }
}
