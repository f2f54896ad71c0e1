//! Chooses the warm server that suits a program, and builds it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use harness_base::units::Bytes;
use harness_exec::{CAN_FORK, Runner};
use harness_model::{Language, SourceFile};
use harness_source::runtime::{JVM_SERVER, NATIVE_SERVER, NODE_SERVER};

use super::tool_family::ToolFamily;
use super::warm_server::WarmServer;
use super::{Builder, Profile, Program, source};
use crate::cache::UsedSnapshots;

/// `None` if no server suits the program, or the one that does cannot be built.
pub(super) fn server_for(
    builder: &Builder<'_>,
    runner: &mut Runner,
    program: &Program,
    snapshots: &mut UsedSnapshots,
) -> Option<WarmServer> {
    let words = program.command(Bytes(0)).words;
    let mut compile = |name: &str, text: &str, command: &str| {
        let language = Language {
            compile: command.split(' ').map(str::to_owned).collect(),
            run: vec!["{binary}".to_owned()],
            compile_is_self_contained: true,
            ..Language::default()
        };
        let file = SourceFile::new(&builder.cache.text_file(name, text).ok()?, language.into());
        source::build(builder, runner, &file, Profile::Optimised, snapshots)
            .ok()?
            .ok()?
            .code
            .0
            .products
    };
    // A server is given none of the files that the program's folder would hold.
    program.files.is_empty().then_some(())?;
    match ToolFamily::of(words.first()?.as_ref()) {
        ToolFamily::Python => CAN_FORK.then_some(WarmServer::Python),
        ToolFamily::Node => {
            builder.cache.text_file("warm.cjs", NODE_SERVER).ok().map(WarmServer::Node)
        }
        ToolFamily::Jvm => compile("HarnessWarm.java", JVM_SERVER, "javac -d {build} {source}")
            .map(WarmServer::Jvm),
        _ if words.len() == 1 && is_linked_to_glibc(words[0].as_ref()) => {
            let products =
                compile("warm.c", NATIVE_SERVER, "cc -O2 -shared -fPIC -o {binary} {source} -ldl")?;
            Some(WarmServer::Native(products.join(source::BINARY)))
        }
        _ => None,
    }
}

/// Such a program names glibc's loader in its first page.
fn is_linked_to_glibc(program: &Path) -> bool {
    let mut start = Vec::new();
    File::open(program).and_then(|file| file.take(4096).read_to_end(&mut start)).is_ok()
        && start.starts_with(b"\x7fELF")
        && memchr::memmem::find(&start, b"/ld-linux").is_some()
}
