//! What a compiler's command and environment say about the headers of this machine.

use std::env;
use std::path::PathBuf;

use harness_model::SourceFile;

/// The flags that name a folder of headers, as in `-Ilibrary` or `-I library`.
const FOLDER_FLAGS: [&str; 3] = ["-I", "-iquote", "-isystem"];
/// The environment variables that list folders of headers.
const FOLDER_VARIABLES: [&str; 3] = ["CPATH", "CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH"];

/// The folders in which a source's local headers are looked for, in order. The judge has the headers
/// in the folders of `judge-flags`, so those are not among them.
pub fn header_folders(source: &SourceFile) -> Vec<PathBuf> {
    let mut folders = source.includes.clone();
    let judges_folders = folders_named_by(&source.language.judge_flags);
    for folder in folders_named_by(&source.language.compile) {
        if !judges_folders.contains(&folder) {
            folders.push(folder);
        }
    }
    for variable in FOLDER_VARIABLES {
        if let Some(list) = env::var_os(variable) {
            folders.extend(env::split_paths(&list));
        }
    }
    folders
}

/// The folders of headers that these words of a compiler's command name.
fn folders_named_by(words: &[String]) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    for (index, word) in words.iter().enumerate() {
        let Some(attached) = FOLDER_FLAGS.iter().find_map(|flag| word.strip_prefix(flag)) else {
            continue;
        };
        if !attached.is_empty() {
            folders.push(attached.into());
        } else if let Some(next_word) = words.get(index + 1) {
            folders.push(next_word.into());
        }
    }
    folders
}
