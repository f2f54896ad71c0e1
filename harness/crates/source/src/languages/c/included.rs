//! A driver in C or C++ is compiled as one unit, which includes a copy of the user's source.

use harness_model::TextFile;

use crate::function::driver::{DriverFiles, PastedSource, UNQUOTABLE};

/// The lines that include the copy. They rename any `main` in it, since the driver has its own.
pub fn lines_including_copy(source: &PastedSource<'_>) -> String {
    format!("#define main unused_main\n#include \"{}\"\n#undef main\n", copy_path(source))
}

/// A driver that consists of these files, and of the copy that one of them includes.
pub fn with_included_copy(mut files: Vec<TextFile>, source: &PastedSource<'_>) -> DriverFiles {
    let copy = copy_path(source);
    files.push(TextFile::new(&copy, source.outline.text.to_owned()));
    DriverFiles { files, copy: Some(copy), is_copy_included: true, ..DriverFiles::default() }
}

fn copy_path(source: &PastedSource<'_>) -> String {
    format!("user/{}", source.file_name.replace(UNQUOTABLE, "_"))
}
