//! Supplies `bits/stdc++.h` to a compiler that has none, and precompiles that header, which is most of the
//! time that a contest C++ file takes to build.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

use anyhow::Result;
use harness_base::Fingerprint;
use harness_exec::Runner;
use harness_model::Limits;
use harness_source::runtime::ALL_STANDARD_HEADERS;

use super::gcc::GccCall;
use super::template::Placeholders;
use super::tool::Tool;
use super::{environment, stage};
use crate::cache::{Cache, Dependencies, NO_SOURCE_FOLDER, Snapshot};

pub const NAME: &str = "bits/stdc++.h";

/// The name of the compiled header in its folder. GCC looks for it under this name.
const COMPILED_NAME: &str = "bits/stdc++.h.gch";
/// Without the first two, Clang would refuse its compiled header once a part had a new time, though the
/// cache has found the content the same. The last does work once that every source would repeat.
const CLANG_FLAGS: [&str; 3] = ["-Xclang", "-fno-pch-timestamp", "-fpch-instantiate-templates"];
/// What the versions of Clang call a compiled header when they cannot use it.
const CLANG_TERMS: [&str; 4] = ["precompiled header", "precompiled file", "PCH file", "AST file"];

/// The harness's own `bits/stdc++.h`, in the cache.
#[derive(Hash)]
pub struct SuppliedHeader {
    pub folder: PathBuf,
}

impl SuppliedHeader {
    pub fn new(cache: &Cache) -> Result<Self> {
        let mut folder = cache.text_file(NAME, ALL_STANDARD_HEADERS)?;
        for _ in Path::new(NAME).components() {
            folder.pop();
        }
        Ok(Self { folder })
    }

    /// Has the compiler search its folder last, so that any other header of that name is preferred.
    pub fn flags(&self) -> [OsString; 2] {
        ["-idirafter".into(), self.folder.clone().into()]
    }
}

#[derive(Clone)]
pub struct PrecompiledHeader {
    /// The folder of the compiled header. GCC finds it there, if that folder is searched first.
    pub folder: PathBuf,
    /// The source that Clang compiled it from, and reads again when it uses it. `None` for GCC.
    pub clang_stub: Option<PathBuf>,
    /// The headers that it was made of, which GCC does not report when it uses it.
    pub dependencies: Dependencies,
}

impl PrecompiledHeader {
    /// The flags that make Clang read it before the source. GCC needs none.
    pub fn flags(&self) -> Vec<OsString> {
        match self.clang_stub {
            Some(_) => vec!["-include-pch".into(), self.folder.join(COMPILED_NAME).into()],
            None => Vec::new(),
        }
    }

    /// Whether Clang has refused this header, rather than the source.
    pub fn is_blamed_in(&self, refusal: &str) -> bool {
        self.clang_stub.is_some() && CLANG_TERMS.iter().any(|term| refusal.contains(term))
    }
}

/// Whether a source includes the header before it does anything else, such as define `NDEBUG`.
pub fn is_included_first(source: &str) -> bool {
    let mut rest = source.trim_start();
    loop {
        let comment = if rest.starts_with("//") {
            rest.split_once('\n')
        } else if let Some(inside) = rest.strip_prefix("/*") {
            inside.split_once("*/")
        } else {
            break;
        };
        let Some((_, after_comment)) = comment else { return false };
        rest = after_comment.trim_start();
    }
    let Some(operand) = rest.strip_prefix("#include") else { return false };
    operand.trim_start().starts_with(&format!("<{NAME}>"))
}

/// The precompiled headers that this run has used, by their keys. Each is about 150 MB, so its content
/// is checked only once.
#[derive(Default)]
pub struct PrecompiledHeaders(Mutex<HashMap<Fingerprint, Option<PrecompiledHeader>>>);

impl PrecompiledHeaders {
    /// The header, compiled with the very flags of this command. `None` where that cannot be done,
    /// which only costs time.
    pub fn get(
        &self,
        cache: &Cache,
        runner: &mut Runner,
        compiler: &Tool,
        source_command: &[String],
        supplied: &SuppliedHeader,
        limits: Limits,
    ) -> Option<PrecompiledHeader> {
        let mut command = command_for_header(source_command)?;
        let mut clang_stub = None;
        if compiler.is_clang() {
            command.extend(CLANG_FLAGS.map(str::to_owned));
            // Clang remembers the stub's path, so the stub cannot lie in a draft.
            clang_stub = Some(cache.text_file("stub.h", &format!("#include <{NAME}>\n")).ok()?);
        }
        let partial_key = Fingerprint::of(&("header", &command, compiler, supplied));
        let build = HeaderBuild { cache, compiler, command, supplied, clang_stub, partial_key };

        // The lock is held meanwhile, so that the header is compiled once.
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(header) = known.get(&partial_key) {
            return header.clone();
        }
        let header = build.find().or_else(|| build.compile(runner, limits));
        known.insert(partial_key, header.clone());
        header
    }
}

/// The command with `-x c++-header` in place of `-x c++`. `None` if it does not have that.
fn command_for_header(source_command: &[String]) -> Option<Vec<String>> {
    let flag_index = source_command.array_windows().position(|pair| pair == &["-x", "c++"])?;
    let mut command = source_command.to_vec();
    command[flag_index + 1] = "c++-header".to_owned();
    Some(command)
}

/// The build of the header by one compiler, with one set of flags.
struct HeaderBuild<'a> {
    cache: &'a Cache,
    compiler: &'a Tool,
    /// The compiler's command, with its placeholders.
    command: Vec<String>,
    supplied: &'a SuppliedHeader,
    clang_stub: Option<PathBuf>,
    /// The fingerprint of the compiler and its command. The cache adds the headers that were read.
    partial_key: Fingerprint,
}

impl HeaderBuild<'_> {
    /// The header that an earlier run compiled, if what it was made of has not changed.
    fn find(&self) -> Option<PrecompiledHeader> {
        let current = self.cache.current_key(self.partial_key, Path::new(NO_SOURCE_FOLDER))?;
        let entry = self.cache.find(current.whole_key)?;
        let dependencies = current.snapshot.dependencies();
        Some(PrecompiledHeader {
            folder: entry.folder,
            clang_stub: self.clang_stub.clone(),
            dependencies,
        })
    }

    /// Compiles the header and stores it in the cache. `None` if any step fails.
    fn compile(&self, runner: &mut Runner, limits: Limits) -> Option<PrecompiledHeader> {
        let started = SystemTime::now();
        let draft = self.cache.draft().ok()?;
        // The key covers what was read in the cache, which is the stub and the supplied header.
        let dependencies =
            self.compile_into(&draft, runner, limits)?.without_paths_in(self.cache.folder().ok()?);

        let snapshot = Snapshot::take(dependencies.clone(), Path::new(NO_SOURCE_FOLDER));
        if !snapshot.is_unchanged_since(started) {
            return None;
        }
        let whole_key = self.cache.record_key(self.partial_key, &snapshot);
        let entry = self.cache.publish(draft, Some(whole_key)).ok()?;
        Some(PrecompiledHeader {
            folder: entry.folder,
            clang_stub: self.clang_stub.clone(),
            dependencies,
        })
    }

    /// Runs the compiler, and returns what it read.
    fn compile_into(
        &self,
        draft: &Path,
        runner: &mut Runner,
        limits: Limits,
    ) -> Option<Dependencies> {
        // This stub includes the real header. GCC falls back on it when it cannot use the compiled one.
        let gcc_stub = draft.join(NAME);
        let stub_text = format!("#pragma GCC system_header\n#include_next <{NAME}>\n");
        stage::write(&gcc_stub, stub_text.as_bytes()).ok()?;
        let stub = self.clang_stub.clone().unwrap_or(gcc_stub);

        let rules_file = draft.join("deps");
        let values = Placeholders::default()
            .with("source", &stub)
            .with("folder", draft)
            .with("deps", &rules_file)
            .with("binary", draft.join(COMPILED_NAME));
        let mut words = values.fill(&self.command);
        words[0] = self.compiler.path.clone().into();
        words.extend(self.supplied.flags());

        let command = environment::for_tool(words);
        let call = GccCall { command: &command, source: &stub, rules_file: &rules_file };
        let reported = call.run(runner, limits).ok()?;
        if reported.run.refusal.is_some() {
            return None;
        }
        reported.dependencies
    }
}
