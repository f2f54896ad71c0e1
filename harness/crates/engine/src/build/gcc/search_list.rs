//! Reads the list of header folders that GCC and Clang print under `-Wp,-v`.

use std::collections::BTreeSet;
use std::path::PathBuf;

use harness_base::disk::path_from_bytes;

const LIST_START: &[u8] = b"#include \"...\" search starts here:";
const LIST_END: &[u8] = b"End of search list.";
/// On macOS, Clang writes this after some of the folders.
const FRAMEWORK_MARK: &[u8] = b" (framework directory)";
/// The starts of the other lines that the flag adds, which say nothing of use.
const REMARKS: [&[u8]; 3] =
    [b"ignoring duplicate directory", b"  as it is a non-system", b"clang -cc1 version"];

/// A compiler's output, in its two parts.
pub struct SplitOutput {
    /// The folders that it searches, including those that do not exist. `None` if it printed no whole list.
    pub folders: Option<BTreeSet<PathBuf>>,
    /// What it would have printed without the flag.
    pub other_messages: Vec<u8>,
}

pub fn split_search_list(output: &[u8]) -> SplitOutput {
    let mut folders = BTreeSet::new();
    let mut other_messages = Vec::new();
    let mut is_in_list = false;
    let mut has_list_ended = false;
    for line in output.split_inclusive(|&byte| byte == b'\n') {
        let text = line.strip_suffix(b"\n").unwrap_or(line);
        if let Some(folder) = nonexistent_folder(text) {
            folders.insert(path_from_bytes(folder.to_vec()));
        } else if text == LIST_START {
            is_in_list = true;
        } else if text == LIST_END {
            is_in_list = false;
            has_list_ended = true;
        } else if is_in_list {
            // Each folder is indented by a space, and a heading is not.
            if let Some(folder) = text.strip_prefix(b" ") {
                let folder = folder.strip_suffix(FRAMEWORK_MARK).unwrap_or(folder);
                folders.insert(path_from_bytes(folder.to_vec()));
            }
        } else if !REMARKS.iter().any(|remark| text.starts_with(remark)) {
            other_messages.extend_from_slice(line);
        }
    }
    let folders = if has_list_ended { Some(folders) } else { None };
    SplitOutput { folders, other_messages }
}

/// The folder in a line that says that it does not exist. It would be searched if it were made.
fn nonexistent_folder(line: &[u8]) -> Option<&[u8]> {
    line.strip_prefix(b"ignoring nonexistent directory \"")?.strip_suffix(b"\"")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_search_list_is_taken_out_of_the_messages() {
        let output = "ignoring nonexistent directory \"/a b\"\n#include \"...\" search starts here:\n /q\n\
            #include <...> search starts here:\n /usr/include\nEnd of search list.\nm.c:1: error\n 1 | x\n";
        let split = split_search_list(output.as_bytes());
        assert_eq!(split.folders, Some(["/a b", "/q", "/usr/include"].map(PathBuf::from).into()));
        assert_eq!(split.other_messages, b"m.c:1: error\n 1 | x\n");
        assert_eq!(split_search_list(b"m.c:1: error\n").folders, None);
    }
}
