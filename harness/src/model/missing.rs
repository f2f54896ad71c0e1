//! What an incomplete problem lacks.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use super::{Language, Role};
use crate::text::{counted, display_path};

/// Something that is yet to be written or installed. `--allow-incomplete` skips such a problem.
#[derive(Clone, Debug)]
pub enum Missing {
    Cases {
        folder: PathBuf,
        can_generate: bool,
    },
    /// The problem's only case is still the empty one that `new` made.
    Sample {
        input: PathBuf,
    },
    /// A test that a package lists and does not hold.
    PackagedTest {
        input: PathBuf,
    },
    /// `first` is the origin of the first input that has no answer.
    Answers {
        first: String,
        others: usize,
    },
    /// `binary` is the name that a workspace binary would need, if there is a workspace.
    Solution {
        folder: PathBuf,
        binary: Option<String>,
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
}

impl Missing {
    /// The role of the helper that cannot be used, if that is what is missing.
    pub fn helper_role(&self) -> Option<Role> {
        match self {
            Self::HelperLanguage { role, .. } | Self::OutputValidator { role, .. } => Some(*role),
            Self::SpecialJudge => Some(Role::Checker),
            _ => None,
        }
    }
}

impl fmt::Display for Missing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cases { folder, can_generate } => {
                let folder = display_path(folder);
                let or_generate = if *can_generate { ", or set `generated-cases`" } else { "" };
                write!(f, "no cases: add {folder}/in/1.txt and {folder}/out/1.txt{or_generate}")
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
            Self::Answers { first, others } => {
                write!(f, "no answer for {first}")?;
                if *others > 0 {
                    write!(f, ", nor for {}", counted(*others, "other input"))?;
                }
                f.write_str(", and no `brute` or `correct` source to supply it")
            }
            Self::Solution { folder, binary } => {
                write!(f, "no solution: add a source file to {}", display_path(folder))?;
                binary.iter().try_for_each(|name| write!(f, ", or a binary named `{name}` to the workspace"))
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
