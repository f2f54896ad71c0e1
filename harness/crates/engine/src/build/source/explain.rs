//! Puts a compiler's refusal into the user's terms: it names the user's files, and not the copies and
//! the driver that were compiled.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use harness_base::text::{display_path, name_of, relative_name};
use harness_source::{in_users_terms, reason_if_unsupported};

use super::setup::SourceBuild;
use crate::build::stage::StagedSources;
use crate::build::{testlib, too_new};

impl SourceBuild<'_> {
    /// Rewrites a compiler's messages so that they name the user's files, and puts any advice before
    /// them. `includes` are the folders in which the compiler looked for headers.
    ///
    /// Fails if a driver says that it does not support a type, since that is not the source's fault.
    pub fn explain(
        &self,
        messages: &str,
        staged: &StagedSources,
        products: &Path,
        includes: &[PathBuf],
    ) -> Result<String> {
        let shown_path = display_path(&self.file.path);
        let version_hint = too_new(&self.file.language, messages);
        if version_hint.is_none()
            && self.library_named_in(messages).is_none()
            && let Some(call) = &self.file.call
            && let Some(unsupported) = reason_if_unsupported(messages, call, &self.file_name())
        {
            bail!("{shown_path}: {unsupported}");
        }

        let mut messages = match &self.driver {
            // Only a generated driver is hidden. With no `call`, `driver` holds the package's grader,
            // whose files the user knows.
            Some(driver) if self.file.call.is_some() => in_users_terms(messages, driver),
            _ => messages.to_owned(),
        };
        for copied in &staged.copies {
            let original = display_path(&copied.original);
            messages = rename_copy(&messages, products, &copied.copy, &original);
        }
        let messages = messages.replace(&*self.file.path.to_string_lossy(), &shown_path);

        if let Some(hint) = version_hint {
            Ok(format!("hint: {hint}\n{messages}"))
        } else if self.lacks_testlib(includes) {
            Ok(format!("{}{messages}", testlib::ADVICE))
        } else {
            Ok(messages)
        }
    }

    fn lacks_testlib(&self, includes: &[PathBuf]) -> bool {
        self.mentions(testlib::NAME) && !includes.iter().any(|folder| testlib::is_in(folder))
    }
}

/// Replaces each path to `copy` in a compiler's messages with `new_name`. `copy` lies in `draft`.
///
/// A compiler may spell the path in full, as `/cache/drafts/own/7/main.rs`, or from its working folder,
/// as `../../drafts/own/7/main.rs`. Either way it ends with `own/7/main.rs`, so that is looked for.
fn rename_copy(messages: &str, draft: &Path, copy: &Path, new_name: &str) -> String {
    // A draft is two levels below the folder of all drafts: `drafts/own/7`.
    let drafts_folder = draft.ancestors().nth(2).unwrap_or(draft);
    let path_end = relative_name(copy, drafts_folder);
    let path_start = name_of(drafts_folder) + "/";
    // On Windows a compiler may use either separator. This copy has only `/`, at the same offsets.
    let with_slashes = name_of(messages);

    let mut renamed = String::new();
    let mut position = 0;
    for (found_at, _) in with_slashes.match_indices(&path_end) {
        let text_before = without_path_start(&with_slashes[position..found_at], &path_start);
        renamed += &messages[position..position + text_before.len()];
        renamed += new_name;
        position = found_at + path_end.len();
    }
    renamed + &messages[position..]
}

/// Removes from the end of `text` as many of the last folders of `path_start` as are there, and any
/// `../` before them. With `/cache/drafts/`, the text `at ../drafts/` becomes `at `.
fn without_path_start<'a>(text: &'a str, path_start: &str) -> &'a str {
    let mut folders = path_start;
    let before_folders = loop {
        if let Some(before) = text.strip_suffix(folders) {
            break before;
        }
        match folders.split_once('/') {
            Some((_, later_folders)) => folders = later_folders,
            None => break text,
        }
    };
    before_folders.trim_end_matches(['.', '/'])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_is_renamed_however_its_path_is_spelled() {
        let draft = Path::new("/cache/drafts/own/7");
        let copy = Path::new("/cache/drafts/own/7/main.rs");
        let messages =
            "at /cache/drafts/own/7/main.rs:1, ../../drafts/own/7/main.rs:2, own/7/main.rs:3";
        assert_eq!(rename_copy(messages, draft, copy, "a.rs"), "at a.rs:1, a.rs:2, a.rs:3");
    }
}
