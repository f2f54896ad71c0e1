//! A warm server keeps a program's runtime started between runs. The servers are in the source crate's
//! `languages`, whose README gives their protocol.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use harness_exec::Command;
use harness_source::runtime::PYTHON_SERVER;

use super::environment;

/// The variable that wakes the server in a native program.
pub(super) const ASK_TO_SERVE: &str = "HARNESS_WARM=serve-requests";

/// A server that is ready to start.
#[derive(Clone, Debug)]
pub enum WarmServer {
    /// It needs no file, since its text is given to `python -c`.
    Python,
    /// The server's script.
    Node(PathBuf),
    /// The folder of the server's classes.
    Jvm(PathBuf),
    /// It was linked into the program.
    Linked,
    /// The library to load into a program that another tool has built, such as Cargo.
    Preloaded(PathBuf),
}

impl WarmServer {
    /// The command that starts the server for a program, given the program's ordinary command. `None`
    /// if that has options which the server would not pass on to a run. `arguments` are those of the
    /// first request.
    pub fn command_for(&self, ordinary: &Command, arguments: &[String]) -> Option<Command> {
        let command = ordinary.clone();
        match self {
            Self::Python => with_python_server(command),
            Self::Node(script) => with_node_server(command, script),
            Self::Jvm(classes) => with_jvm_server(command, classes),
            Self::Linked => with_native_server(command.with_args(arguments)),
            Self::Preloaded(library) => {
                with_preloaded_server(command.with_args(arguments), library)
            }
        }
    }

    /// Whether every request to one such server must have the same number of arguments.
    pub fn has_fixed_argument_count(&self) -> bool {
        matches!(self, Self::Linked | Self::Preloaded(_))
    }
}

/// `python a.py` becomes `python -c SERVER a.py`.
fn with_python_server(mut command: Command) -> Option<Command> {
    if !is_script(command.words.get(1)?) {
        return None;
    }
    command.words.splice(1..1, ["-c".into(), PYTHON_SERVER.into()]);
    Some(command)
}

/// `node --stack-size=N a.js` becomes `node --stack-size=N SERVER a.js`. Only sizes may come before the
/// script.
fn with_node_server(mut command: Command, server: &Path) -> Option<Command> {
    let arguments = command.words[1..].iter();
    let size_options = arguments.take_while(|word| word.to_string_lossy().contains("-size="));
    let script_index = 1 + size_options.count();
    if !is_script(command.words.get(script_index)?) {
        return None;
    }
    command.words.insert(script_index, server.into());
    Some(command)
}

/// `java -Xss1m -cp build Main` becomes `java -Xss1m -cp CLASSES HarnessWarm -cp build Main`.
fn with_jvm_server(mut command: Command, classes: &Path) -> Option<Command> {
    let index = command.words.iter().position(|word| word == "-cp" || word == "-jar")?;
    command.words.splice(index..index, ["-cp".into(), classes.into(), "HarnessWarm".into()]);
    Some(command)
}

/// Wakes the server that is in the program.
fn with_native_server(mut command: Command) -> Option<Command> {
    // The server takes this variable out of the runs' environment.
    if environment::get(&command, "LD_PRELOAD").is_some() {
        return None;
    }
    command.env.push(ASK_TO_SERVE.into());
    // Otherwise each run of a dynamic program would look up the same functions again.
    command.env.push("LD_BIND_NOW=1".into());
    Some(command)
}

/// Has the dynamic loader put the server's library into the program.
fn with_preloaded_server(command: Command, library: &Path) -> Option<Command> {
    // The loader splits the variable at these characters.
    if library.to_string_lossy().contains([' ', ':']) {
        return None;
    }
    let mut command = with_native_server(command)?;
    environment::set(&mut command, "LD_PRELOAD", library);
    Some(command)
}

/// Whether a word is a script and not an option. A script is always given by its absolute path.
fn is_script(word: &OsString) -> bool {
    Path::new(word).is_absolute()
}
