//! What is known about each family of compilers and interpreters.

use std::env::consts::EXE_SUFFIX;
use std::path::Path;

use serde::{Deserialize, Serialize};

/// Tools of one family take the same flags and read the same environment variables.
#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub enum ToolFamily {
    /// GCC and Clang.
    Gcc,
    Rustc,
    Jvm,
    Go,
    Python,
    Node,
    Ruby,
    Other,
}

/// The starts of the names of the environment variables that affect a linker.
const LINKER_PREFIXES: [&str; 7] = [
    "LIBRARY_PATH",
    "DEVELOPER_DIR",
    "COMPILER_PATH",
    "LD_RUN_PATH",
    "NIX_",
    "SDKROOT",
    "MACOSX_DEPLOYMENT_TARGET",
];
/// The same for GCC and Clang.
const GCC_PREFIXES: [&str; 6] =
    ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "GCC_", "CCC_", "SOURCE_DATE_EPOCH"];
/// The same for Java and Kotlin.
const JVM_PREFIXES: [&str; 5] = ["JAVA_", "_JAVA_", "JDK_", "KOTLIN_", "CLASSPATH"];

/// How to ask a version manager's shim where the real program is.
pub struct ShimQuestion {
    pub arguments: &'static [&'static str],
    /// What to add to the answer, to get the program's path.
    pub path_suffix: &'static str,
}

impl ToolFamily {
    /// Goes by the program's name, without any version or target, as in `x86_64-linux-gnu-g++-12`.
    pub fn of(program: &Path) -> Self {
        let full_name = program_name(program);
        let name = full_name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.' || c == '-');
        let without_target = name.rsplit('-').next().unwrap_or(name);
        if matches!(without_target, "gcc" | "g++" | "cc" | "c++" | "clang" | "clang++") {
            return Self::Gcc;
        }
        match name {
            "rustc" => Self::Rustc,
            "java" | "javac" | "kotlinc" => Self::Jvm,
            "go" => Self::Go,
            "python" | "pypy" => Self::Python,
            "py" if cfg!(windows) => Self::Python,
            "node" | "nodejs" => Self::Node,
            "ruby" => Self::Ruby,
            _ => Self::Other,
        }
    }

    /// Whether an environment variable can change what such a compiler makes.
    pub fn is_affected_by(self, variable: &str) -> bool {
        let has_prefix_in =
            |prefixes: &[&str]| prefixes.iter().any(|prefix| variable.starts_with(prefix));
        match self {
            Self::Gcc => has_prefix_in(&GCC_PREFIXES) || has_prefix_in(&LINKER_PREFIXES),
            Self::Rustc => variable.starts_with("RUSTC_") || has_prefix_in(&LINKER_PREFIXES),
            Self::Jvm => has_prefix_in(&JVM_PREFIXES),
            Self::Go => {
                // Go's own variables have no underscore, unlike `GOOGLE_…`.
                let is_gos_own = variable.starts_with("GO") && !variable.contains('_');
                is_gos_own || variable.starts_with("CGO_")
            }
            Self::Node => variable.starts_with("NODE_"),
            Self::Ruby => variable.starts_with("RUBY"),
            Self::Python => false,
            // An unknown tool may run any of these.
            Self::Other => [Self::Gcc, Self::Rustc, Self::Jvm, Self::Go, Self::Node]
                .into_iter()
                .any(|family| family.is_affected_by(variable)),
        }
    }

    /// The other programs that such a compiler may run from `PATH`.
    pub fn helper_programs(self) -> &'static [&'static str] {
        match self {
            Self::Gcc => &["as", "ld", "ld.gold", "ld.lld"],
            Self::Rustc => &["cc", "ld"],
            Self::Jvm => &["java"],
            _ => &[],
        }
    }

    /// The argument that makes a program of this family print its version.
    pub fn version_argument(self, program: &Path) -> &'static str {
        match self {
            Self::Go => "version",
            Self::Jvm => "-version",
            _ if program_name(program) == "zig" => "version",
            _ => "--version",
        }
    }

    /// How to ask a program where it really is, if it may be a version manager's shim. Shims are slow
    /// to start, and need an environment that solutions do not get.
    pub fn question_behind_shim(self, program: &Path) -> Option<ShimQuestion> {
        match self {
            Self::Rustc if is_beside_rustup(program) => Some(ShimQuestion {
                arguments: &["--print", "sysroot"],
                path_suffix: if cfg!(windows) { r"\bin\rustc.exe" } else { "/bin/rustc" },
            }),
            Self::Python => Some(ShimQuestion {
                arguments: &["-I", "-Xutf8", "-c", "import sys; print(sys.executable)"],
                path_suffix: "",
            }),
            Self::Node => {
                Some(ShimQuestion { arguments: &["-p", "process.execPath"], path_suffix: "" })
            }
            Self::Ruby => {
                Some(ShimQuestion { arguments: &["-e", "print RbConfig.ruby"], path_suffix: "" })
            }
            _ => None,
        }
    }
}

fn is_beside_rustup(program: &Path) -> bool {
    program.with_file_name(format!("rustup{EXE_SUFFIX}")).exists()
}

/// A program's name as people type it. On Windows that is in lower case, and without its extension.
pub fn program_name(program: &Path) -> String {
    let name = program.file_name().unwrap_or_default().to_string_lossy();
    if !cfg!(windows) {
        return name.into_owned();
    }
    let name = name.to_lowercase();
    for extension in [".exe", ".bat", ".cmd"] {
        if let Some(stem) = name.strip_suffix(extension) {
            return stem.to_owned();
        }
    }
    name
}
