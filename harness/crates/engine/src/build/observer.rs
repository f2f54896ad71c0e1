//! Has an interpreter report what a script loads. Each has a hook for that in `drivers/`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use harness_base::disk::path_from_bytes;
use harness_base::text::name_of;
use harness_exec::{Command, RunLog, Runner};
use harness_model::{Language, Limits};
use harness_source::runtime::{NODE_HOOK, PYTHON_HOOK};

use super::bytecode;
use super::tool_family::ToolFamily;
use super::toolchain::Tool;
use crate::cache::{Cache, Dependencies, Search};

/// The bytes between the lists of a record, and between the paths of a list.
const LIST_SEPARATOR: u8 = 0x1e;
const PATH_SEPARATOR: u8 = 0x1f;

/// Whether it can be known what a program of this language loads as it runs.
pub fn are_runs_accounted_for(language: &Language, runtime: Option<&Tool>) -> bool {
    runtime.is_some_and(|runtime| hook_for(runtime.family).is_some())
        || language.run == ["{binary}"]
        || language.run_is_self_contained
}

/// A file's name and text.
fn hook_for(family: ToolFamily) -> Option<(&'static str, &'static str)> {
    match family {
        ToolFamily::Python => Some(("sitecustomize.py", PYTHON_HOOK)),
        ToolFamily::Node => Some(("preload.cjs", NODE_HOOK)),
        _ => None,
    }
}

/// The code and the data that a program's runs have read.
pub struct RunReads {
    pub found: Dependencies,
    /// False if they may have read more.
    pub is_all: bool,
}

#[derive(Clone, Debug)]
pub struct Observer {
    family: ToolFamily,
    pub hook: PathBuf,
    log: Arc<RunLog>,
}

impl Observer {
    /// `None` if there is no hook for this runtime.
    pub fn new(
        runtime: &Tool,
        cache: &Cache,
        runner: &mut Runner,
        limits: Limits,
    ) -> Result<Option<Self>> {
        let Some((name, text)) = hook_for(runtime.family) else { return Ok(None) };
        let precompile = |file: &Path| bytecode::write(runner, runtime, [file.to_owned()], limits);
        let hook = cache.prepared_text_file(name, text, runtime, precompile)?;
        Ok(Some(Self { family: runtime.family, hook, log: Arc::default() }))
    }

    /// Makes the command load the hook, besides whatever its row has it load.
    pub fn attach(&self, command: &mut Command) {
        let (name, value, separator): (_, OsString, _) = match self.family {
            ToolFamily::Python => (
                "PYTHONPATH=",
                self.hook.with_file_name("").into(),
                if cfg!(windows) { ";" } else { ":" },
            ),
            _ => (
                "NODE_OPTIONS=",
                format!("--require \"{}\"", name_of(&self.hook).replace('"', "\\\"")).into(),
                " ",
            ),
        };
        let is_same =
            |variable: &mut OsString| variable.as_encoded_bytes().starts_with(name.as_bytes());
        let mut variable = OsString::from_iter([name.into(), value]);
        if let Some(own) = command.env.extract_if(.., is_same).last() {
            variable.push(separator);
            variable.push(path_from_bytes(own.as_encoded_bytes()[name.len()..].to_vec()));
        }
        command.env.push(variable);
        command.log = Some(self.log.clone());
        // `multiprocessing` needs it.
        command.needs_shared_memory = self.family == ToolFamily::Python;
    }

    /// What all the runs so far have loaded.
    pub fn loaded(&self) -> RunReads {
        let paths = |list: &[u8]| -> Vec<PathBuf> {
            let paths = list.split(|&byte| byte == PATH_SEPARATOR).filter(|path| !path.is_empty());
            paths.map(|path| path_from_bytes(path.to_vec())).collect()
        };
        let records = self.log.records();
        let (mut found, mut is_all) = (Dependencies::default(), records.is_some());
        for record in records.into_iter().flatten() {
            match record.split(|&byte| byte == LIST_SEPARATOR).collect::<Vec<_>>()[..] {
                [b"started"] => {}
                [b"read", files] => found.files.extend(paths(files)),
                [b"absent", files] => {
                    found.searches.extend(paths(files).iter().map(|file| Search::for_file(file)))
                }
                [b"search", names, folders] => {
                    _ = found
                        .searches
                        .insert(Search { folders: paths(folders), names: paths(names) })
                }
                _ => is_all = false,
            }
        }
        RunReads { found, is_all }
    }
}
