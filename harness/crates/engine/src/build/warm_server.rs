//! A warm server keeps a program's runtime started between runs. The servers are in the source crate's
//! `drivers/`, whose README gives their protocol.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use harness_exec::Command;
use harness_source::runtime::PYTHON_SERVER;

use super::environment;

/// A server that is ready to start.
#[derive(Clone, Debug)]
pub enum WarmServer {
    /// It needs no file, since its text is given to `python -c`.
    Python,
    /// The server's script.
    Node(PathBuf),
    /// The folder of the server's classes.
    Jvm(PathBuf),
    /// The library to load into the program.
    Native(PathBuf),
}

impl WarmServer {
    /// The command that starts the server for a program, given the program's ordinary command. `None`
    /// if that has options which the server would not pass on to a run.
    pub fn command_for(&self, ordinary: &Command) -> Option<Command> {
        let command = ordinary.clone();
        match self {
            Self::Python => with_python_server(command),
            Self::Node(script) => with_node_server(command, script),
            Self::Jvm(classes) => with_jvm_server(command, classes),
            Self::Native(library) => with_native_server(command, library),
        }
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

/// Has the dynamic loader put the server's library into the program.
fn with_native_server(mut command: Command, library: &Path) -> Option<Command> {
    let has_own_preload = environment::get(&command, "LD_PRELOAD").is_some();
    // The loader splits the variable at these characters.
    let would_be_split = library.to_string_lossy().contains([' ', ':']);
    if has_own_preload || would_be_split {
        return None;
    }
    environment::set(&mut command, "LD_PRELOAD", library);
    // Otherwise each run would look up the same functions again.
    command.env.push("LD_BIND_NOW=1".into());
    Some(command)
}

/// Whether a word is a script and not an option. A script is always given by its absolute path.
fn is_script(word: &OsString) -> bool {
    Path::new(word).is_absolute()
}
