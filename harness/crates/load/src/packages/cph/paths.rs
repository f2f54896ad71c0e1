//! Where CPH puts its files. The problem of `A.cpp` is in `.cph/.A.cpp_<hash>.prob`, where the hash
//! is that of the source's path.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use harness_base::text::{name_of, typed_name};

/// The hidden folder, beside the sources, in which the editor extension CPH keeps its files.
pub const FOLDER: &str = ".cph";

/// The folder of the source that a `.prob` file belongs to. That is the one above `.cph`, or the
/// file's own folder if it does not lie in `.cph`.
pub fn source_folder(prob_file: &Path) -> &Path {
    let folder = prob_file.parent().unwrap_or(prob_file);
    if folder.ends_with(FOLDER) { folder.parent().unwrap_or(folder) } else { folder }
}

/// The name of the source that a `.prob` file belongs to, or `None` if the file is not named as CPH
/// names them.
pub fn source_name(prob_file: &Path) -> Option<String> {
    let file_name = name_of(prob_file.file_name()?);
    let source_and_hash = file_name.strip_prefix('.')?.strip_suffix(".prob")?;
    let (source, _hash) = source_and_hash.rsplit_once('_')?;
    Some(source.to_owned())
}

/// The `.prob` files in a `.cph` folder, by the [typed name](typed_name) of their source. A folder
/// that cannot be read has none.
pub fn files_in(folder: &Path) -> HashMap<String, Vec<PathBuf>> {
    let mut files_by_source: HashMap<String, Vec<PathBuf>> = HashMap::new();
    let Ok(entries) = folder.read_dir() else {
        return files_by_source;
    };
    for entry in entries.flatten() {
        let path = entry.path();
        if let Some(source) = source_name(&path) {
            files_by_source.entry(typed_name(&source)).or_default().push(path);
        }
    }
    files_by_source
}
