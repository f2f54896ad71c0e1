//! A server that keeps a program's runtime started between runs. The servers are in `drivers/`,
//! whose README gives their protocol.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use harness_exec::Command;
use harness_source::runtime::PYTHON_SERVER;

#[derive(Clone, Debug)]
pub enum WarmServer {
    Python,
    /// The server's script.
    Node(PathBuf),
    /// The folder of the server's classes.
    Jvm(PathBuf),
    /// The library to load into the program.
    Native(PathBuf),
}

impl WarmServer {
    /// The command that serves in the place of this one. `None` if that has options which the server
    /// would not pass on to a run.
    pub fn command_for(&self, ordinary: &Command) -> Option<Command> {
        let mut command = ordinary.clone();
        let Command { words, env, .. } = &mut command;
        let is_script = |word: &OsString| Path::new(word).is_absolute();
        match self {
            Self::Python => {
                words.get(1).filter(|word| is_script(word))?;
                words.splice(1..1, ["-c".into(), PYTHON_SERVER.into()]);
            }
            Self::Node(server) => {
                let is_size = |word: &&OsString| word.to_string_lossy().contains("-size=");
                let script = 1 + words[1..].iter().take_while(is_size).count();
                words.get(script).filter(|word| is_script(word))?;
                words.insert(script, server.into());
            }
            Self::Jvm(classes) => {
                let start = words.iter().position(|word| word == "-cp" || word == "-jar")?;
                words.splice(start..start, ["-cp".into(), classes.into(), "HarnessWarm".into()]);
            }
            Self::Native(library) => {
                let has_own =
                    env.iter().any(|it| it.as_encoded_bytes().starts_with(b"LD_PRELOAD="));
                // The loader splits the variable at these.
                (!has_own && !library.to_string_lossy().contains([' ', ':'])).then_some(())?;
                env.push(OsString::from_iter(["LD_PRELOAD=".as_ref(), library.as_os_str()]));
                // Otherwise each run would look up the same functions again.
                env.push("LD_BIND_NOW=1".into());
            }
        }
        Some(command)
    }
}
