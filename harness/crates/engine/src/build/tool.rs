//! An installed compiler or interpreter, and all that tells it from another.

use std::collections::BTreeMap;
use std::env;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use harness_base::Fingerprint;
use harness_base::text::read_small_file;
use serde::{Deserialize, Serialize};

use super::library_path;
use super::tool_family::ToolFamily;

/// GCC prints this with its version, and Clang does not.
pub const GNU_MARK: &str = "Free Software Foundation";
/// The shell sets these itself, so their values here say nothing of what a script will see.
const SET_BY_SHELL: [&str; 2] = ["_", "PWD"];

/// An installed compiler or interpreter. Its hash changes with whatever could change what it makes.
#[derive(Clone, Debug, Hash, Serialize, Deserialize)]
pub struct Tool {
    /// The real program, behind any version manager's shim.
    pub path: PathBuf,
    /// What it prints when asked for its version. This is empty if it was not asked, or failed.
    pub version: String,
    pub(super) family: ToolFamily,
    /// The text of a tool that is a script, such as a wrapper around a compiler.
    script: Option<String>,
    /// The fingerprint of the tool's own file, and of the programs that it runs.
    files: Fingerprint,
    /// The environment variables that affect it, as they are now.
    #[serde(skip)]
    variables: BTreeMap<OsString, OsString>,
}

impl Tool {
    /// `family_by_name` is the family that the program's name suggests. The tool has no variables until
    /// [`with_current_variables`](Self::with_current_variables) adds them.
    pub(super) fn new(
        path: PathBuf,
        version: String,
        family_by_name: ToolFamily,
        files: Fingerprint,
    ) -> Self {
        // A program called `cc` may be some other compiler, which does not take GCC's flags.
        let is_gcc_or_clang = version.contains(GNU_MARK) || version.contains("clang");
        let family = match family_by_name {
            ToolFamily::Gcc if !is_gcc_or_clang => ToolFamily::Other,
            family => family,
        };
        let script = script_text(&path);
        Self { path, version, family, script, files, variables: BTreeMap::new() }
    }

    pub(super) fn is_clang(&self) -> bool {
        self.family == ToolFamily::Gcc && !self.version.contains(GNU_MARK)
    }

    pub(super) fn is_script(&self) -> bool {
        self.script.is_some()
    }

    /// Adds the present values of the environment variables that affect the tool.
    pub(super) fn with_current_variables(self) -> Self {
        let mut variables = BTreeMap::new();
        for (name, value) in env::vars_os() {
            if name.to_str().is_some_and(|name| self.is_affected_by(name)) {
                variables.insert(name, value);
            }
        }
        // A relative folder in this list is another folder whenever the harness is started elsewhere.
        if let Some(folders) = variables.get_mut(OsStr::new(library_path::FOR_LINKER)) {
            *folders = library_path::value(library_path::FOR_LINKER).unwrap_or_default();
        }
        Self { variables, ..self }
    }

    fn is_affected_by(&self, variable: &str) -> bool {
        self.family.is_affected_by(variable) || self.script_reads(variable)
    }

    /// Whether the tool is a script that has `$VARIABLE` or `${VARIABLE` in its text.
    fn script_reads(&self, variable: &str) -> bool {
        let Some(script) = &self.script else { return false };
        if SET_BY_SHELL.contains(&variable) {
            return false;
        }
        script.contains(&format!("${variable}")) || script.contains(&format!("${{{variable}"))
    }
}

/// The text of a program, if it is a script.
fn script_text(program: &Path) -> Option<String> {
    let mut magic = [0; 2];
    let mut file = File::open(program).ok()?;
    file.read_exact(&mut magic).ok()?;
    // On Windows, whatever is not an executable is a batch file.
    let is_script = if cfg!(windows) { &magic != b"MZ" } else { &magic == b"#!" };
    if !is_script {
        return None;
    }
    Some(read_small_file(program).unwrap_or_default())
}
