//! What a compiler's command and environment say about the headers of this machine.

use std::env;
use std::path::PathBuf;

use harness_model::SourceFile;

/// The flags that name a folder of headers, as in `-Ilibrary` or `-I library`.
const FOLDER_FLAGS: [&str; 3] = ["-I", "-iquote", "-isystem"];
/// The flag that names a header to include before the source.
const HEADER_FLAG: &str = "-include";
/// The environment variables that list folders of headers.
const FOLDER_VARIABLES: [&str; 3] = ["CPATH", "CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH"];

/// The folders in which a source's local headers are looked for, in order.
pub fn header_folders(source: &SourceFile) -> Vec<PathBuf> {
    let mut folders = source.includes.clone();
    let command = &source.language.compile;
    for (index, word) in command.iter().enumerate() {
        let Some(attached) = FOLDER_FLAGS.iter().find_map(|flag| word.strip_prefix(flag)) else {
            continue;
        };
        if !attached.is_empty() {
            folders.push(attached.into());
        } else if let Some(next_word) = command.get(index + 1) {
            folders.push(next_word.into());
        }
    }
    for variable in FOLDER_VARIABLES {
        if let Some(list) = env::var_os(variable) {
            folders.extend(env::split_paths(&list));
        }
    }
    folders
}

/// A compiler's command, in any language, without what the judge will not have: `-DLOCAL`, and the
/// flags that name local headers or their folders.
pub fn without_local_flags(command: &[String]) -> Vec<String> {
    // Python's syntax check has an `-I` of its own, which names no folder.
    let is_compiler = command.first().is_some_and(|program| program != "{runtime}");
    let mut kept = Vec::new();
    let mut is_value_of_flag = false;
    for word in command {
        let flag = if is_compiler { header_flag_in(word) } else { None };
        if flag.is_none() && !is_value_of_flag && word != "-DLOCAL" {
            kept.push(word.clone());
        }
        // A flag that stands alone has its value in the next word.
        is_value_of_flag = flag == Some(word.as_str());
    }
    kept
}

/// The flag that a word begins with, if it is one that names a header or a folder of them.
fn header_flag_in(word: &str) -> Option<&'static str> {
    if word.starts_with(HEADER_FLAG) {
        return Some(HEADER_FLAG);
    }
    FOLDER_FLAGS.into_iter().find(|flag| word.starts_with(flag))
}
