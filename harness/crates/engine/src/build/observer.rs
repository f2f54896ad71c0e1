//! Has an interpreter report what a script loads.
//!
//! Python and Node are made to load a *hook* before the script. The hook writes a record to a log for
//! each file that is read or looked for. The README of the source crate's `languages` has the format.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use harness_base::disk::path_from_bytes;
use harness_base::text::name_of;
use harness_exec::{Command, RunLog, Runner};
use harness_model::{Language, Limits};
use harness_source::BuiltInLanguage;
use harness_source::runtime::{NODE_HOOK, PYTHON_HOOK};

use super::environment::LIST_SEPARATOR;
use super::tool::Tool;
use super::tool_family::ToolFamily;
use super::{bytecode, environment};
use crate::cache::{Cache, Dependencies, Search};

/// A record is its kind and then its lists of paths, with this byte between them.
const FIELD_SEPARATOR: u8 = 0x1e;
/// The byte between the paths of a list.
const PATH_SEPARATOR: u8 = 0x1f;

/// Whether it can be known what a program of this language loads as it runs.
pub fn can_know_what_runs_read(language: &Language, runtime: Option<&Tool>) -> bool {
    let has_hook = runtime.is_some_and(|runtime| Interpreter::of(runtime).is_some());
    // What a compiled program opens is told from its source, which takes a grammar.
    let is_outlined_binary =
        language.run == ["{binary}"] && BuiltInLanguage::of(language).is_some();
    has_hook || is_outlined_binary || language.run_is_self_contained
}

/// An interpreter for which there is a hook.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Interpreter {
    Python,
    Node,
}

impl Interpreter {
    fn of(runtime: &Tool) -> Option<Self> {
        match runtime.family {
            ToolFamily::Python => Some(Self::Python),
            ToolFamily::Node => Some(Self::Node),
            _ => None,
        }
    }

    fn hook_name(self) -> &'static str {
        match self {
            Self::Python => "sitecustomize.py",
            Self::Node => "preload.cjs",
        }
    }

    fn hook_text(self) -> &'static str {
        match self {
            Self::Python => PYTHON_HOOK,
            Self::Node => NODE_HOOK,
        }
    }
}

/// The code and the data that a program's runs have read.
pub struct RunReads {
    pub dependencies: Dependencies,
    /// False if the runs may have read more.
    pub is_complete: bool,
}

/// Collects what the runs of one program load. Its clones share one log.
#[derive(Clone, Debug)]
pub struct Observer {
    interpreter: Interpreter,
    /// The hook's file, in the cache.
    pub hook: PathBuf,
    log: Arc<RunLog>,
}

impl Observer {
    /// Puts the runtime's hook in the cache. `None` if there is no hook for this runtime.
    pub fn new(
        runtime: &Tool,
        cache: &Cache,
        runner: &mut Runner,
        limits: Limits,
    ) -> Result<Option<Self>> {
        let Some(interpreter) = Interpreter::of(runtime) else { return Ok(None) };
        let name = interpreter.hook_name();
        let text = interpreter.hook_text();
        let precompile = |file: &Path| bytecode::write(runner, runtime, &[file.to_owned()], limits);
        let hook = cache.prepared_text_file(name, text, runtime, precompile)?;
        Ok(Some(Self { interpreter, hook, log: Arc::default() }))
    }

    /// Makes the command load the hook, besides whatever its own variables have it load.
    pub fn attach(&self, command: &mut Command) {
        match self.interpreter {
            Interpreter::Python => {
                let hook_folder = self.hook.with_file_name("");
                environment::prepend(command, "PYTHONPATH", hook_folder.into(), LIST_SEPARATOR);
            }
            Interpreter::Node => {
                let escaped_path = name_of(&self.hook).replace('"', "\\\"");
                let option = format!("--require \"{escaped_path}\"");
                environment::prepend(command, "NODE_OPTIONS", option.into(), " ");
            }
        }
        command.log = Some(self.log.clone());
        // Python's `multiprocessing` needs shared memory.
        command.needs_shared_memory = self.interpreter == Interpreter::Python;
    }

    /// What all the runs so far have loaded.
    pub fn loaded(&self) -> RunReads {
        let Some(records) = self.log.records() else {
            // Some run reported nothing, or was cut short.
            return RunReads { dependencies: Dependencies::default(), is_complete: false };
        };
        let mut dependencies = Dependencies::default();
        let mut is_complete = true;
        for record in records {
            let fields: Vec<&[u8]> = record.split(|&byte| byte == FIELD_SEPARATOR).collect();
            match fields[..] {
                [b"started"] => {}
                [b"read", files] => dependencies.files.extend(parse_paths(files)),
                [b"absent", files] => {
                    for file in parse_paths(files) {
                        dependencies.searches.insert(Search::for_file(&file));
                    }
                }
                [b"search", names, folders] => {
                    let search =
                        Search { folders: parse_paths(folders), names: parse_paths(names) };
                    dependencies.searches.insert(search);
                }
                _ => is_complete = false,
            }
        }
        RunReads { dependencies, is_complete }
    }
}

/// The paths in one list of a record.
fn parse_paths(list: &[u8]) -> Vec<PathBuf> {
    list.split(|&byte| byte == PATH_SEPARATOR)
        .filter(|path| !path.is_empty())
        .map(|path| path_from_bytes(path.to_vec()))
        .collect()
}
