//! Precompiles `bits/stdc++.h`, which is most of the time that a contest C++ file takes to build.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

use harness_base::Fingerprint;
use harness_exec::Runner;
use harness_model::Limits;

use super::gcc;
use super::template::Placeholders;
use super::toolchain::Tool;
use crate::cache::{Cache, Dependencies, Snapshot};

pub const NAME: &str = "bits/stdc++.h";

#[derive(Clone)]
pub struct PrecompiledHeader {
    /// A folder to search first, in which GCC finds the compiled header.
    pub folder: PathBuf,
    /// The headers that it was made of, which GCC does not report when it uses it.
    pub dependencies: Dependencies,
}

/// The headers that this run has used. Each is about 150 MB, so it is checked only once.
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
        command: &[String],
        limits: Limits,
    ) -> Option<PrecompiledHeader> {
        let language = command
            .array_windows()
            .position(|pair| pair == &["-x", "c++"])
            .filter(|_| compiler.version.contains("Free Software Foundation"))?;
        let mut command = command.to_vec();
        command[language + 1] = "c++-header".to_owned();
        let key = Fingerprint::of(&("header", &command, compiler));
        // The system's headers belong to no source, and so have no folder to be relative to.
        let nowhere = Path::new("");

        let find = || {
            let (key, snapshot) = cache.current_key(key, nowhere)?;
            Some(PrecompiledHeader {
                folder: cache.find(key)?.folder,
                dependencies: snapshot.dependencies(),
            })
        };
        let mut make = || {
            let (started, draft) = (SystemTime::now(), cache.draft().ok()?);
            // GCC falls back on this file when it cannot use the compiled one.
            let stub = draft.join(NAME);
            fs::create_dir_all(stub.parent()?).ok()?;
            fs::write(&stub, format!("#pragma GCC system_header\n#include_next <{NAME}>\n"))
                .ok()?;
            let values = Placeholders::default()
                .with("source", &stub)
                .with("folder", &draft)
                .with("deps", draft.join("deps"))
                .with("binary", draft.join(format!("{NAME}.gch")));
            let mut words = values.fill(&command);
            words[0] = compiler.path.clone().into();
            let (run, read) = gcc::compile(
                runner,
                &super::environment::for_tool(words),
                (&stub, &[]),
                &draft.join("deps"),
                limits,
            )
            .ok()?;
            let dependencies = read.filter(|_| run.refusal.is_none())?.outside(&draft);
            let snapshot = Snapshot::take(dependencies.clone(), nowhere);
            let key =
                snapshot.is_settled_since(started).then(|| cache.record_key(key, &snapshot))?;
            Some(PrecompiledHeader {
                folder: cache.publish(draft, Some(key)).ok()?.folder,
                dependencies,
            })
        };
        // The lock is held meanwhile, so that the header is compiled once.
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        known.entry(key).or_insert_with(|| find().or_else(&mut make)).clone()
    }
}
