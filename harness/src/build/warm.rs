//! The servers that keep a program's runtime started between runs. They are in `drivers/`, whose
//! README gives their protocol.

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::tool_family::ToolFamily;
use super::{Builder, Profile, Program, source};
use crate::exec::{Command, Runner};
use crate::model::{Language, SourceFile};
use crate::units::Bytes;

const PYTHON: &str = include_str!("../../drivers/python/warm.py");
const NODE: &str = include_str!("../../drivers/javascript/warm.cjs");
const JVM: &str = include_str!("../../drivers/java/HarnessWarm.java");
const NATIVE: &str = include_str!("../../drivers/c/warm.c");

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
    /// `None` if no server suits the program, or the one that does cannot be built.
    pub(super) fn build(
        builder: &Builder<'_>,
        runner: &mut Runner,
        program: &Program,
    ) -> Option<Self> {
        let words = program.command(Bytes(0)).words;
        let mut compile = |name: &str, text: &str, command: &str| {
            let language = Language {
                compile: command.split(' ').map(str::to_owned).collect(),
                run: vec!["{binary}".to_owned()],
                compile_is_self_contained: true,
                ..Language::default()
            };
            let file = SourceFile::new(&builder.cache.text_file(name, text).ok()?, language.into());
            source::build(builder, runner, &file, Profile::Optimised).ok()?.ok()?.code.0.products
        };
        // A server is given none of the files that the program's folder would hold.
        program.files.is_empty().then_some(())?;
        match ToolFamily::of(words.first()?.as_ref()) {
            ToolFamily::Python => Some(Self::Python),
            ToolFamily::Node => builder.cache.text_file("warm.cjs", NODE).ok().map(Self::Node),
            ToolFamily::Jvm => {
                compile("HarnessWarm.java", JVM, "javac -d {build} {source}").map(Self::Jvm)
            }
            _ if words.len() == 1 && is_linked_to_glibc(words[0].as_ref()) => {
                let products =
                    compile("warm.c", NATIVE, "cc -O2 -shared -fPIC -o {binary} {source} -ldl")?;
                Some(Self::Native(products.join(source::BINARY)))
            }
            _ => None,
        }
    }

    /// The command that serves in the place of this one. `None` if that has options which the server
    /// would not pass on to a run.
    pub fn command_for(&self, ordinary: &Command) -> Option<Command> {
        let mut command = ordinary.clone();
        let Command { words, env, .. } = &mut command;
        let is_script = |word: &OsString| Path::new(word).is_absolute();
        match self {
            Self::Python => {
                words.get(1).filter(|word| is_script(word))?;
                words.splice(1..1, ["-c".into(), PYTHON.into()]);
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

/// Such a program names glibc's loader in its first page.
fn is_linked_to_glibc(program: &Path) -> bool {
    let mut start = Vec::new();
    File::open(program).and_then(|file| file.take(4096).read_to_end(&mut start)).is_ok()
        && start.starts_with(b"\x7fELF")
        && memchr::memmem::find(&start, b"/ld-linux").is_some()
}
