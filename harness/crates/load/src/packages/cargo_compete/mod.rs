//! A package of <https://github.com/qryxip/cargo-compete>, which has a problem for each binary.

mod config;
mod suite;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use harness_base::text::{display_path, name_of, read_small_file};
use harness_model::{GroupId, Layout, Missing, Role, Rules, Source, WorkspaceBinary};
use harness_source::Manifest;

use super::{ProblemDraft, roles};
use crate::config::Settings;
use crate::files::Listing;
use crate::root::{CompeteEntry, CompeteMetadata};
pub use config::CompeteConfig;
pub use suite::{Matching, Suite};

/// The folders of such a package that hold no further problems.
pub const OWN_FOLDERS: [&str; 3] = ["src", "examples", "testcases"];

/// Gives a checker's command what it expects. It is called with the package's folder and the
/// command, and then with testlib's arguments. A command that Cargo or the shell could not even
/// run has not rejected anything.
const CHECKER_SCRIPT: &str = r#"[ -s "$5" ] && export EXPECTED_OUTPUT=$5
cd "$1" && INPUT=$3 ACTUAL_OUTPUT=$4 bash -c "$2"
case $? in 0) ;; 101 | 126 | 127) exit 3 ;; *) exit 1 ;; esac"#;

pub struct CompeteProblem {
    pub binary: WorkspaceBinary,
    url: Option<String>,
    /// The YAML file with its cases, which may not be there.
    pub suite: PathBuf,
}

/// Each problem with its alias, or `None` if the folder is no such package.
pub fn split(folder: &Path, listing: &Listing) -> Option<Result<Vec<(String, CompeteProblem)>>> {
    let manifest = &listing.file("Cargo.toml")?.path;
    read_small_file(manifest).ok()?.contains("metadata.cargo-compete").then_some(())?;
    let problems = problems_in(folder)
        .with_context(|| format!("cannot read the package {}", display_path(manifest)));
    problems.map(|problems| Some(problems).filter(|problems| !problems.is_empty())).transpose()
}

fn problems_in(folder: &Path) -> Result<Vec<(String, CompeteProblem)>> {
    let CompeteMetadata { config, bin, example } =
        CompeteMetadata::in_folder(folder)?.unwrap_or_default();
    let (manifest, config) =
        (Manifest::in_folder(folder)?, CompeteConfig::find(folder, config.as_deref())?);
    let mut problems: Vec<(String, CompeteProblem)> = Vec::new();
    for (entries, is_example) in [(bin, false), (example, true)] {
        let targets = manifest.targets(folder, folder, is_example);
        for (key, CompeteEntry { name, alias, problem }) in entries {
            let name = name.filter(|_| alias.is_none()).unwrap_or_else(|| key.clone());
            let alias = alias.unwrap_or(key);
            let url =
                problem.as_ref().and_then(|problem| problem.get("url").unwrap_or(problem).as_str());
            let binary =
                targets.iter().find(|target| target.name == name).cloned().unwrap_or_else(|| {
                    WorkspaceBinary {
                        folder: folder.to_owned(),
                        is_example,
                        package: String::new(),
                        source: folder
                            .join(if is_example { "examples" } else { "src/bin" })
                            .join(format!("{name}.rs")),
                        name: name.clone(),
                    }
                });
            let suite = config.suite_path(folder, &name, &alias, url)?;
            problems.push((alias, CompeteProblem { binary, url: url.map(str::to_owned), suite }));
        }
    }
    // A binary that was added by hand is a problem if it has a suite.
    for binary in manifest.targets(folder, folder, false) {
        let alias = name_of(binary.source.file_stem().unwrap_or_default());
        let suite = config.suite_path(folder, &binary.name, &alias, None)?;
        if suite.is_file()
            && problems.iter().all(|(own, problem)| *own != alias && problem.binary != binary)
        {
            problems.push((alias, CompeteProblem { binary, url: None, suite }));
        }
    }
    Ok(problems)
}

pub fn read(
    draft: &mut ProblemDraft<'_>,
    CompeteProblem { binary, url, suite: file }: &CompeteProblem,
) -> Result<()> {
    draft.problem.url.clone_from(url);
    draft.problem.layout = Layout::two_folders(&suite::case_folder(file));
    match draft.root.config.languages.named("rust").filter(|_| binary.source.exists()) {
        Some(rust) => roles::assign(
            draft.problem,
            Role::Solution,
            &binary.name,
            Source::Workspace(binary.clone(), rust.clone()),
        )?,
        None => draft.missing.push(Missing::Source { path: binary.source.clone() }),
    }
    let suite = Suite::read(file, url.as_deref(), draft.warnings)?;
    draft.settings = Settings { time_limit: suite.time_limit, ..suite.matching.settings() };
    let lack = if file.exists() {
        "has none"
    } else {
        "is not there; `cargo compete download` fetches it"
    };
    draft.problem.unused_files.push(format!("{} {lack}", display_path(file)));
    if suite.is_interactive {
        draft.missing.push(Missing::Interactor { file: file.clone() });
    }
    if let Matching::Checker(command) = &suite.matching {
        let words = [
            "bash".as_ref(),
            "-c".as_ref(),
            CHECKER_SCRIPT.as_ref(),
            "checker".as_ref(),
            binary.folder.as_os_str(),
            command.as_ref(),
        ];
        roles::assign(
            draft.problem,
            Role::Checker,
            "cmd",
            Source::Command(words.map(ToOwned::to_owned).into()),
        )?;
    }
    for (mut case, matching) in suite.cases {
        if let Some(matching) = matching.filter(|own| *own != suite.matching) {
            if [&matching, &suite.matching]
                .iter()
                .any(|either| matches!(either, Matching::Checker(_)))
            {
                bail!(
                    "{}: a checker must be the `match` of every case, or of none",
                    display_path(file)
                );
            }
            let rules = Rules {
                comparison: draft.resolve(matching.settings()).comparison(),
                ..Rules::default()
            };
            case.group = draft.problem.groups.add(GroupId::TOP, &case.name, rules);
        }
        draft.problem.cases.push(case);
    }
    Ok(())
}
