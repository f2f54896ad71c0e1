//! What is known about each family of compilers and interpreters.

use std::env::consts::EXE_SUFFIX;
use std::path::Path;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub enum ToolFamily {
    /// GCC and Clang, which take the same flags.
    Gcc,
    Rustc,
    Jvm,
    Go,
    Python,
    Node,
    Ruby,
    Other,
}

const LINKER_VARIABLES: [&str; 6] =
    ["LIBRARY_PATH", "COMPILER_PATH", "LD_RUN_PATH", "NIX_", "SDKROOT", "MACOSX_DEPLOYMENT_TARGET"];
const GCC_VARIABLES: [&str; 6] =
    ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "GCC_", "CCC_", "SOURCE_DATE_EPOCH"];
const JVM_VARIABLES: [&str; 5] = ["JAVA_", "_JAVA_", "JDK_", "KOTLIN_", "CLASSPATH"];

/// A program's name as people type it. On Windows that is in any case, and without its extension.
pub fn program_name(program: &Path) -> String {
    let name = program.file_name().unwrap_or_default().to_string_lossy();
    if !cfg!(windows) {
        return name.into_owned();
    }
    let name = name.to_lowercase();
    [".exe", ".bat", ".cmd"]
        .iter()
        .find_map(|end| name.strip_suffix(end))
        .unwrap_or(&name)
        .to_owned()
}

impl ToolFamily {
    /// Goes by the program's name, without any version or target, as in `x86_64-linux-gnu-g++-12`.
    pub fn of(program: &Path) -> Self {
        let name = program_name(program);
        let name = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.' || c == '-');
        match (name, name.rsplit('-').next().unwrap_or(name)) {
            (_, "gcc" | "g++" | "cc" | "c++" | "clang" | "clang++") => Self::Gcc,
            ("rustc", _) => Self::Rustc,
            ("java" | "javac" | "kotlinc", _) => Self::Jvm,
            ("go", _) => Self::Go,
            ("python" | "pypy", _) => Self::Python,
            ("py", _) if cfg!(windows) => Self::Python,
            ("node" | "nodejs", _) => Self::Node,
            ("ruby", _) => Self::Ruby,
            _ => Self::Other,
        }
    }

    /// Whether an environment variable can change what such a compiler makes.
    pub fn is_steered_by(self, variable: &str) -> bool {
        let begins_with = |starts: &[&str]| starts.iter().any(|start| variable.starts_with(start));
        match self {
            Self::Gcc => begins_with(&GCC_VARIABLES) || begins_with(&LINKER_VARIABLES),
            Self::Rustc => variable.starts_with("RUSTC_") || begins_with(&LINKER_VARIABLES),
            Self::Jvm => begins_with(&JVM_VARIABLES),
            // Go's own have no underscore, unlike `GOOGLE_…`.
            Self::Go => {
                variable.starts_with("CGO_")
                    || (variable.starts_with("GO") && !variable.contains('_'))
            }
            Self::Node => variable.starts_with("NODE_"),
            Self::Ruby => variable.starts_with("RUBY"),
            Self::Python => false,
            Self::Other => [Self::Gcc, Self::Rustc, Self::Jvm, Self::Go, Self::Node]
                .into_iter()
                .any(|family| family.is_steered_by(variable)),
        }
    }

    /// The other programs that such a compiler runs from `PATH`.
    pub fn helper_programs(self) -> &'static [&'static str] {
        match self {
            Self::Gcc => &["as", "ld"],
            Self::Rustc => &["cc", "ld"],
            Self::Jvm => &["java"],
            _ => &[],
        }
    }

    /// How to ask a program where it really is, and what to add to the answer. Shims are slow to
    /// start and need an environment that solutions do not get.
    pub fn question_behind_shim(
        self,
        program: &Path,
    ) -> Option<(&'static [&'static str], &'static str)> {
        match self {
            Self::Rustc if program.with_file_name(format!("rustup{EXE_SUFFIX}")).exists() => {
                Some((
                    &["--print", "sysroot"],
                    if cfg!(windows) { r"\bin\rustc.exe" } else { "/bin/rustc" },
                ))
            }
            Self::Python => {
                Some((&["-I", "-Xutf8", "-c", "import sys; print(sys.executable)"], ""))
            }
            Self::Node => Some((&["-p", "process.execPath"], "")),
            Self::Ruby => Some((&["-e", "print RbConfig.ruby"], "")),
            _ => None,
        }
    }
}
