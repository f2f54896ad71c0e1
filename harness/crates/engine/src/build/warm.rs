//! Chooses the warm server that suits a program, and builds it. A warm server keeps the program's
//! runtime started between runs.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use harness_base::units::Bytes;
use harness_exec::{CAN_FORK, Runner};
use harness_model::{Language, SourceFile};
use harness_source::runtime::{JVM_SERVER, NATIVE_SERVER, NODE_SERVER};

use super::tool_family::ToolFamily;
use super::warm_server::WarmServer;
use super::{Builder, Profile, Program, source};
use crate::cache::UsedSnapshots;

/// A program that is linked to glibc names its loader within this many bytes of its start.
const FIRST_PAGE: u64 = 4096;

/// A server that must be compiled.
struct ServerSource {
    file_name: &'static str,
    text: &'static str,
    compile_command: &'static str,
}

const JVM_SOURCE: ServerSource = ServerSource {
    file_name: "HarnessWarm.java",
    text: JVM_SERVER,
    compile_command: "javac -d {build} {source}",
};
const NATIVE_SOURCE: ServerSource = ServerSource {
    file_name: "warm.c",
    text: NATIVE_SERVER,
    compile_command: "cc -O2 -shared -fPIC -o {binary} {source} -ldl",
};

/// `None` if no server suits the program, or the one that does cannot be built. What the server's build
/// reads is added to `snapshots`.
pub(super) fn server_for(
    builder: &Builder<'_>,
    runner: &mut Runner,
    program: &Program,
    snapshots: &mut UsedSnapshots,
) -> Option<WarmServer> {
    // A server is given none of the files that the program's folder would hold.
    if !program.files.is_empty() {
        return None;
    }
    // Only the command's shape matters here, and that is the same under any memory limit.
    let words = program.command(Bytes(0)).words;
    let executable = Path::new(words.first()?);
    match ToolFamily::of(executable) {
        ToolFamily::Python if CAN_FORK => Some(WarmServer::Python),
        ToolFamily::Python => None,
        ToolFamily::Node => {
            let script = builder.cache.text_file("warm.cjs", NODE_SERVER).ok()?;
            Some(WarmServer::Node(script))
        }
        ToolFamily::Jvm => {
            let classes = JVM_SOURCE.build(builder, runner, snapshots)?;
            Some(WarmServer::Jvm(classes))
        }
        _ if words.len() == 1 && is_linked_to_glibc(executable) => {
            let products = NATIVE_SOURCE.build(builder, runner, snapshots)?;
            Some(WarmServer::Native(products.join(source::BINARY)))
        }
        _ => None,
    }
}

impl ServerSource {
    /// Builds the server like any other source, and returns the folder of what the compiler made.
    fn build(
        &self,
        builder: &Builder<'_>,
        runner: &mut Runner,
        snapshots: &mut UsedSnapshots,
    ) -> Option<PathBuf> {
        let language = Language {
            compile: self.compile_command.split(' ').map(str::to_owned).collect(),
            run: vec!["{binary}".to_owned()],
            compile_is_self_contained: true,
            ..Language::default()
        };
        let path = builder.cache.text_file(self.file_name, self.text).ok()?;
        let file = SourceFile::new(&path, language.into());
        match source::build(builder, runner, &file, Profile::Optimised, snapshots) {
            Ok(Ok(server)) => server.code.products.clone(),
            Ok(Err(_)) | Err(_) => None,
        }
    }
}

/// Whether this is an ELF program that names glibc's dynamic loader.
fn is_linked_to_glibc(program: &Path) -> bool {
    let Ok(file) = File::open(program) else { return false };
    let mut start = Vec::new();
    if file.take(FIRST_PAGE).read_to_end(&mut start).is_err() {
        return false;
    }
    start.starts_with(b"\x7fELF") && memchr::memmem::find(&start, b"/ld-linux").is_some()
}
