//! Has GCC or Clang report the headers that it reads, and the folders that it looks in.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::Result;
use harness_base::disk::path_from_bytes;
use harness_exec::{Command, Runner};
use harness_model::Limits;

use super::compile::{self, CompilerRun};
use super::depfile;
use crate::cache::{Dependencies, Search};

const SOURCE_EXTENSIONS: [&str; 5] = ["c", "cc", "cpp", "cxx", "c++"];
const LIST_START: &[u8] = b"#include \"...\" search starts here:";
const LIST_END: &[u8] = b"End of search list.";

/// Runs a compiler's command. `source` is the one source that it is known to have, and `extra` are
/// more sources, which read only the system's headers. Also returns what the compiler read, unless
/// it did not say.
pub fn compile(
    runner: &mut Runner,
    command: &Command,
    (source, extra): (&Path, &[PathBuf]),
    rules_file: &Path,
    limits: Limits,
) -> Result<(CompilerRun, Option<Dependencies>)> {
    let words = &command.words;
    let mut run_with = |words| compile::run(runner, &Command { words, ..command.clone() }, limits);
    let is_source = |word: &&OsString| {
        let path = Path::new(word);
        let has_extension = |own: &std::ffi::OsStr| {
            SOURCE_EXTENSIONS.iter().any(|known| own.eq_ignore_ascii_case(known))
        };
        path == source
            || (path.is_absolute() && path.extension().is_some_and(has_extension) && path.is_file())
    };
    let sources: Vec<&OsString> = words.iter().filter(is_source).collect();
    // `-MMD` would leave out the headers in system folders, and in those of `CPLUS_INCLUDE_PATH`.
    let mut words: Vec<OsString> = words.iter().filter(|word| *word != "-MMD").cloned().collect();
    words.extend(["-MD".into(), "-MF".into(), rules_file.into(), "-Wp,-v".into()]);
    let read_rules = || Some(depfile::parse(&fs::read(rules_file).ok()?));

    // Each source's rule overwrites the one before, so all but the last are preprocessed alone first.
    let mut lists = Vec::new();
    for own in &sources[..sources.len().saturating_sub(1)] {
        let alone = words.iter().filter(|word| word == own || !sources.contains(word));
        let run = run_with(alone.cloned().chain(["-E".into()]).collect())?;
        lists.push(read_rules().filter(|_| run.refusal.is_none()));
    }
    words.splice(1..1, extra.iter().map(OsString::from));
    let libraries = library_search(&words);
    let mut run = run_with(words)?;
    // After a refusal there may be no rule, and what is known still tells `--watch` where to look.
    lists.push(read_rules().or(run.refusal.as_ref().map(|_| Vec::new())));
    _ = fs::remove_file(rules_file);

    let (folders, _) = split_search_list(&run.stderr);
    if let Some(said) = &mut run.refusal {
        *said = String::from_utf8_lossy(&split_search_list(said.as_bytes()).1).into_owned();
    }
    let dependencies =
        lists.into_iter().collect::<Option<Vec<_>>>().zip(folders).map(|(lists, folders)| {
            let listed = lists.into_iter().flatten().chain(sources.iter().map(PathBuf::from));
            let files: BTreeSet<PathBuf> = listed.map(|file| in_full(file, command)).collect();
            let folders = folders.into_iter().map(|folder| in_full(folder, command)).collect();
            Dependencies {
                searches: [header_search(&files, folders, command.words[0].as_ref()), libraries]
                    .into(),
                files,
                ..Dependencies::default()
            }
        });
    Ok((run, dependencies))
}

/// A path as the compiler printed it may be from its working folder. On Windows, where `..` cannot lead
/// through a link, the absolute form also has none.
fn in_full(path: PathBuf, command: &Command) -> PathBuf {
    let path = command.folder.as_ref().map_or_else(|| path.clone(), |folder| folder.join(&path));
    if path.is_absolute() { std::path::absolute(&path).unwrap_or(path) } else { path }
}

/// Separates the folders that `-Wp,-v` lists from the compiler's other words.
fn split_search_list(said: &[u8]) -> (Option<BTreeSet<PathBuf>>, Vec<u8>) {
    let (mut folders, mut rest) = (BTreeSet::new(), Vec::new());
    let (mut is_in_list, mut has_ended) = (false, false);
    for line in said.split_inclusive(|&byte| byte == b'\n') {
        let text = line.strip_suffix(b"\n").unwrap_or(line);
        let absent = text
            .strip_prefix(b"ignoring nonexistent directory \"")
            .and_then(|path| path.strip_suffix(b"\""));
        let is_remark = [
            &b"ignoring duplicate directory"[..],
            b"  as it is a non-system",
            b"clang -cc1 version",
        ]
        .iter()
        .any(|start| text.starts_with(start));
        match absent.or(text.strip_prefix(b" ").filter(|_| is_in_list)) {
            Some(folder) => _ = folders.insert(path_from_bytes(folder.to_vec())),
            None if text == LIST_START => is_in_list = true,
            None if text == LIST_END => (is_in_list, has_ended) = (false, true),
            None if is_in_list || is_remark => {}
            None => rest.extend(line),
        }
    }
    (has_ended.then_some(folders), rest)
}

/// Every name that a header may have been looked for under, in every folder where it may have been.
pub fn header_search(
    files: &BTreeSet<PathBuf>,
    mut folders: BTreeSet<PathBuf>,
    compiler: &Path,
) -> Search {
    let mut names: BTreeSet<PathBuf> = files
        .iter()
        .flat_map(|file| {
            folders.iter().filter_map(|folder| Some(file.strip_prefix(folder).ok()?.to_owned()))
        })
        .collect();
    // A name in quotes is first looked for beside the file that has it. `__has_include` looks for one
    // without reading it, so no rule would list that. The system's own headers are too many to read.
    // MinGW keeps them above its own `bin`.
    let mingw = compiler.ancestors().nth(2).filter(|_| cfg!(windows));
    let system = mingw.map_or_else(
        || vec!["/usr".into()],
        |top| ["include", "lib", "x86_64-w64-mingw32"].map(|below| top.join(below)).into(),
    );
    let is_system = |file: &&PathBuf| {
        system.iter().any(|folder| file.starts_with(folder)) || file.extension().is_none()
    };
    for file in files.iter().filter(|file| !is_system(file)) {
        let text = fs::read(file).unwrap_or_default();
        names.extend(included_names(&String::from_utf8_lossy(&text)).map(PathBuf::from));
        folders.extend(file.parent().map(Path::to_owned));
    }
    let precompiled: Vec<PathBuf> = names
        .iter()
        .filter(|name| name.extension().is_some_and(|end| end == "h" || end == "hpp"))
        .filter(|name| !name.starts_with("bits") || name.ends_with("stdc++.h"))
        .map(|name| name.with_added_extension("gch"))
        .collect();
    names.extend(precompiled);
    Search { folders: Vec::from_iter(folders), names: Vec::from_iter(names) }
}

/// The names after each `include`, which covers `#include`, `#include_next` and `__has_include`.
fn included_names(source: &str) -> impl Iterator<Item = &str> {
    source.split("include").skip(1).filter_map(|rest| {
        let rest = rest.trim_start_matches("_next").trim_start_matches([' ', '\t', '(']);
        let name = rest.strip_prefix(['"', '<'])?.split(['"', '>', '\n']).next()?;
        (!name.is_empty()).then_some(name)
    })
}

/// The libraries that `-l` names, in the folders of `-L` and `LIBRARY_PATH`.
fn library_search(words: &[OsString]) -> Search {
    let values = |flag: &'static str| {
        words.iter().enumerate().filter_map(move |(index, word)| {
            match word.to_str()?.strip_prefix(flag)? {
                "" => words.get(index + 1)?.to_str(),
                value => Some(value),
            }
        })
    };
    let inherited = env::var_os("LIBRARY_PATH").unwrap_or_default();
    let folders = values("-L").map(PathBuf::from).chain(env::split_paths(&inherited));
    Search {
        folders: folders.filter(|folder| folder.is_absolute()).collect(),
        names: values("-l")
            .flat_map(|name| ["a", "so"].map(|end| format!("lib{name}.{end}").into()))
            .collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_search_list_is_taken_out_of_the_messages() {
        let said = "ignoring nonexistent directory \"/a b\"\n#include \"...\" search starts here:\n /q\n\
            #include <...> search starts here:\n /usr/include\nEnd of search list.\nm.c:1: error\n 1 | x\n";
        let (folders, rest) = split_search_list(said.as_bytes());
        assert_eq!(folders, Some(["/a b", "/q", "/usr/include"].map(PathBuf::from).into()));
        assert_eq!(rest, b"m.c:1: error\n 1 | x\n");
        assert_eq!(split_search_list(b"m.c:1: error\n").0, None);
    }
}
