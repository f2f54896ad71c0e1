//! The files in a user's folder that the harness never reads.

/// Whether this is a hidden file, or one that an editor, an archiver or a system leaves behind.
pub fn is_ignored_name(name: &str) -> bool {
    name.starts_with('.')
        || name.ends_with('~')
        || ["Thumbs.db", "desktop.ini", "__MACOSX", "__pycache__"]
            .iter()
            .any(|litter| name.eq_ignore_ascii_case(litter))
}
