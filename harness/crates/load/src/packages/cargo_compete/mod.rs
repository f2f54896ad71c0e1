//! Reads a package of <https://github.com/qryxip/cargo-compete>. It is a Cargo package with a
//! problem for each binary. A problem's cases and limits are in a YAML file, called its *suite*.

mod case_files;
mod config;
mod matching;
mod problems;
mod suite;

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, bail};
use harness_base::text::display_path;
use harness_model::{GroupId, Layout, Missing, Role, Rules, Source, WorkspaceBinary};

use super::{ProblemDraft, roles};
use crate::config::Settings;
pub use config::CompeteConfig;
pub use matching::Matching;
pub use problems::{CompeteProblem, problems_in};
pub use suite::{Suite, SuiteCase};

/// The folders of such a package that are not searched for further problems.
pub const OWN_FOLDERS: [&str; 3] = ["src", "examples", "testcases"];

/// A Bash script that makes a testlib checker of a suite's checker command.
///
/// Its arguments are the package's folder, the command, and testlib's three files: the input, the
/// output and the answer. The command gets those files in the variables that cargo-compete sets.
/// The exit codes 101, 126 and 127 mean that Cargo or the shell could not run the command, so they
/// become testlib's 3, a failure of the checker. Any other failure becomes 1, a wrong answer.
const CHECKER_SCRIPT: &str = r#"[ -s "$5" ] && export EXPECTED_OUTPUT=$5
cd "$1" && INPUT=$3 ACTUAL_OUTPUT=$4 bash -c "$2"
case $? in 0) ;; 101 | 126 | 127) exit 3 ;; *) exit 1 ;; esac"#;

/// Reads the solution and the suite of one problem that [`problems_in`] has found.
pub fn read(draft: &mut ProblemDraft<'_>, found: &CompeteProblem) -> Result<()> {
    let suite_path = &found.suite;
    draft.problem.url.clone_from(&found.url);
    draft.problem.layout = Layout::two_folders(&case_files::usual_folder(suite_path));
    add_solution(draft, &found.binary)?;

    let suite = Suite::read(suite_path, found.url.as_deref(), draft.warnings)?;
    draft.package_settings = Settings { time_limit: suite.time_limit, ..suite.matching.settings() };
    draft.problem.unused_files.push(reason_if_no_cases(suite_path));
    if suite.is_interactive {
        draft.missing.push(Missing::Interactor { file: suite_path.clone() });
    }
    if let Matching::Checker(command) = &suite.matching {
        let checker = checker_source(&found.binary.folder, command);
        roles::add_program(draft.problem, Role::Checker, "cmd", checker)?;
    }
    add_cases(draft, suite, suite_path)
}

/// Adds the binary as the solution, or notes that its source is missing.
fn add_solution(draft: &mut ProblemDraft<'_>, binary: &WorkspaceBinary) -> Result<()> {
    match draft.root.config.languages.named("rust") {
        Some(rust) if binary.source.exists() => {
            let source = Source::Workspace(binary.clone(), rust.clone());
            roles::add_program(draft.problem, Role::Solution, &binary.name, source)
        }
        _ => {
            draft.missing.push(Missing::Source { path: binary.source.clone() });
            Ok(())
        }
    }
}

/// What the user is told of the suite if the problem ends up with no cases.
fn reason_if_no_cases(suite_path: &Path) -> String {
    let place = display_path(suite_path);
    if suite_path.exists() {
        format!("{place} has none")
    } else {
        format!("{place} is not there; `cargo compete download` fetches it")
    }
}

/// The checker that runs `command` in the package's folder.
fn checker_source(package: &Path, command: &str) -> Source {
    Source::Command(vec![
        OsString::from("bash"),
        OsString::from("-c"),
        OsString::from(CHECKER_SCRIPT),
        // Bash takes this word as the script's own name, `$0`.
        OsString::from("checker"),
        OsString::from(package),
        OsString::from(command),
    ])
}

/// Adds the suite's cases. A case whose `match` differs from the suite's gets a group of its own,
/// which holds its way of comparing.
fn add_cases(draft: &mut ProblemDraft<'_>, suite: Suite, suite_path: &Path) -> Result<()> {
    for SuiteCase { mut case, own_matching } in suite.cases {
        if let Some(matching) = own_matching
            && matching != suite.matching
        {
            if matching.is_checker() || suite.matching.is_checker() {
                let place = display_path(suite_path);
                bail!("{place}: a checker must be the `match` of every case, or of none");
            }
            let comparison = draft.effective_settings_with(matching.settings()).comparison();
            let rules = Rules { comparison, ..Rules::default() };
            case.group = draft.problem.groups.add(GroupId::TOP, &case.name, rules);
        }
        draft.problem.cases.push(case);
    }
    Ok(())
}
