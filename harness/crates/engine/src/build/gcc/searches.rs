//! Works out where a C or C++ compiler may have looked for headers and libraries. A new file in one of
//! those places can change the build.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use crate::build::library_path;
use crate::cache::Search;

/// Every name that a header may have been looked for under, in every folder where it may have been.
/// `files` are those that the compiler read, and `folders` is its include path.
pub fn header_search(
    files: &BTreeSet<PathBuf>,
    mut folders: BTreeSet<PathBuf>,
    compiler: &Path,
) -> Search {
    let mut names = BTreeSet::new();
    for file in files {
        for folder in &folders {
            if let Ok(name) = file.strip_prefix(folder) {
                names.insert(name.to_owned());
            }
        }
    }

    // A name in quotes is first looked for beside the file that has it. And `__has_include` looks for a
    // header without reading it, so the compiler does not list that one. Hence the user's files are
    // scanned for names. The system's own headers are too many to read.
    let system_folders = system_folders(compiler);
    for file in files {
        // A header with no extension is taken to be a standard one, such as `vector`.
        let is_system_header = system_folders.iter().any(|folder| file.starts_with(folder))
            || file.extension().is_none();
        if is_system_header {
            continue;
        }
        let text = fs::read(file).unwrap_or_default();
        names.extend(included_names(&String::from_utf8_lossy(&text)));
        if let Some(own_folder) = file.parent() {
            folders.insert(own_folder.to_owned());
        }
    }

    // GCC takes `name.gch` in preference to `name`.
    let precompiled_names: Vec<PathBuf> = names
        .iter()
        .filter(|name| may_be_precompiled(name))
        .map(|name| name.with_added_extension("gch"))
        .collect();
    names.extend(precompiled_names);
    Search { folders: folders.into_iter().collect(), names: names.into_iter().collect() }
}

/// The folders of the system's own headers. MinGW keeps them beside the `bin` that holds the compiler.
fn system_folders(compiler: &Path) -> Vec<PathBuf> {
    if cfg!(windows)
        && let Some(mingw) = compiler.ancestors().nth(2)
    {
        return vec![mingw.join("include"), mingw.join("lib"), mingw.join("x86_64-w64-mingw32")];
    }
    // The others are where macOS has its SDK.
    vec!["/usr".into(), "/Library/Developer".into(), "/Applications".into()]
}

/// Whether to watch for a precompiled form of this header, such as `a.h.gch`. The C++ library's many
/// internal headers in `bits/` are left out, except for `bits/stdc++.h`, which sources include.
fn may_be_precompiled(name: &Path) -> bool {
    let is_header =
        name.extension().is_some_and(|extension| extension == "h" || extension == "hpp");
    is_header && (!name.starts_with("bits") || name.ends_with("stdc++.h"))
}

/// The names after each `include`, which covers `#include`, `#include_next` and `__has_include`.
pub fn included_names(source: &str) -> Vec<PathBuf> {
    let mut names = Vec::new();
    for after_keyword in source.split("include").skip(1) {
        let operand =
            after_keyword.trim_start_matches("_next").trim_start_matches([' ', '\t', '(']);
        let Some(from_name) = operand.strip_prefix(['"', '<']) else { continue };
        let length = from_name.find(['"', '>', '\n']).unwrap_or(from_name.len());
        if length > 0 {
            names.push(PathBuf::from(&from_name[..length]));
        }
    }
    names
}

/// The libraries that a command's `-l` flags name, in the folders of its `-L` flags and of `LIBRARY_PATH`.
pub fn library_search(words: &[OsString]) -> Search {
    let mut folders: Vec<PathBuf> =
        values_of_flag(words, "-L").into_iter().map(PathBuf::from).collect();
    folders.extend_from_slice(library_path::folders(library_path::FOR_LINKER));
    folders.retain(|folder| folder.is_absolute());

    let mut names = Vec::new();
    for library in values_of_flag(words, "-l") {
        // `-l:NAME` gives the file's whole name.
        if let Some(name) = library.strip_prefix(':') {
            names.push(name.into());
            continue;
        }
        names.push(format!("lib{library}.a").into());
        names.push(format!("lib{library}.so").into());
    }
    Search { folders, names }
}

/// The value of each use of a flag, whether it is written as `-lm` or as `-l m`.
fn values_of_flag<'a>(words: &'a [OsString], flag: &str) -> Vec<&'a str> {
    let mut values = Vec::new();
    for (index, word) in words.iter().enumerate() {
        let Some(attached) = word.to_str().and_then(|word| word.strip_prefix(flag)) else {
            continue;
        };
        if !attached.is_empty() {
            values.push(attached);
        } else if let Some(next) = words.get(index + 1).and_then(|next| next.to_str()) {
            values.push(next);
        }
    }
    values
}
