//! Puts a program together in the cache, as its package says: with the files that the package adds,
//! and with its constants filled in.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use harness_base::{Fingerprint, disk};
use harness_model::{Assembly, GivenFile, SourceFile};
use harness_source::java_classes;

use super::stage::read;
use crate::cache::Cache;

/// A source and its companions, by their paths from the source's folder.
pub fn files_of(file: &SourceFile) -> Vec<GivenFile> {
    let given = |path: &PathBuf| {
        let own_name = || Path::new(path.file_name().unwrap_or_default());
        let name = path.strip_prefix(file.folder()).unwrap_or_else(|_| own_name());
        GivenFile { name: name.to_owned(), path: path.clone() }
    };
    [&file.path].into_iter().chain(&file.companions).map(given).collect()
}

/// Returns the copy, which is built like any other source.
pub fn assemble(cache: &Cache, file: &SourceFile, assembly: &Assembly) -> Result<SourceFile> {
    let mut files = files_of(file);
    if let Some(name) = name_for_importing(file, assembly)? {
        files[0].name = name;
    }
    let entry = assembly.entry.clone().unwrap_or_else(|| files[0].name.clone());
    let mut contents = BTreeMap::new();
    for GivenFile { name, path } in files.iter().chain(&assembly.added) {
        let is_executable = path.metadata().is_ok_and(|file| disk::is_executable(&file));
        contents.insert(name, (with_constants(read(path)?, &assembly.constants), is_executable));
    }
    let key = Fingerprint::of(&("assembly", &contents));
    let store = || {
        let draft = cache.draft()?;
        for (name, (content, is_executable)) in &contents {
            let path = draft.join(name);
            let write = || {
                path.parent().map_or(Ok(()), fs::create_dir_all)?;
                disk::create_new(&path, *is_executable)?.write_all(content)
            };
            write().with_context(|| format!("cannot write {}", path.display()))?;
        }
        cache.publish(draft, Some(key))
    };
    let folder = cache.find(key).map_or_else(store, Ok)?.folder;
    let others = contents.keys().filter(|name| ***name != entry);
    Ok(SourceFile {
        companions: others.map(|name| folder.join(name)).collect(),
        path: folder.join(entry),
        // The copy must still find the headers beside the source.
        includes: [&file.includes[..], &[file.folder().to_owned()]].concat(),
        assembly: None,
        ..file.clone()
    })
}

/// The name that the source must have for an added entry point to find it, if any.
fn name_for_importing(file: &SourceFile, assembly: &Assembly) -> Result<Option<PathBuf>> {
    if assembly.entry.is_none() || !file.language.uses("class") {
        return Ok(assembly.imported_name.clone());
    }
    let public = java_classes(&String::from_utf8_lossy(&read(&file.path)?)).public;
    Ok(public.map(|class| format!("{class}.java").into()))
}

fn with_constants(content: Vec<u8>, constants: &[(String, String)]) -> Vec<u8> {
    constants.iter().fold(content, |content, (written, value)| {
        let (mut filled, mut rest) = (Vec::new(), &content[..]);
        while let Some(start) = memchr::memmem::find(rest, written.as_bytes()) {
            filled.extend([&rest[..start], value.as_bytes()].concat());
            rest = &rest[start + written.len()..];
        }
        [&filled, rest].concat()
    })
}
