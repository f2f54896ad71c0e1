//! Tells whether a compiled program may open files of the user's as it runs.
//!
//! Nothing reports what such a program opens, so its results are reused only if its sources show that it
//! stays in its working folder. A wrong "may" costs only time, so every doubt is settled that way.

mod folders;

use std::fs;
use std::path::Path;

use harness_model::Language;
use harness_source::may_read_unknown_file;

use super::{shared_libraries, testlib};

/// Whether a program with this source may read a file that the harness has not given to it.
pub fn may_open_files(language: &Language, source: &[u8]) -> bool {
    folders::names_a_folder(source)
        || shared_libraries::may_load_more(source)
        || may_read_unknown_file(language, &String::from_utf8_lossy(source))
}

/// [`may_open_files`], for a source or a header on disk.
pub fn file_may_open_files(language: &Language, source: &Path) -> bool {
    // testlib opens only the files that a helper's arguments name.
    if source.ends_with(testlib::NAME) {
        return false;
    }
    fs::read(source).is_ok_and(|text| may_open_files(language, &text))
}
