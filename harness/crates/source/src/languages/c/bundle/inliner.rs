//! Replaces each `#include` of a local header by that header's text.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use harness_base::Fingerprint;
use harness_base::disk::RealPath;
use harness_base::text::display_path;
use harness_model::TextFile;

use crate::bundle::edits::Edits;
use crate::bundle::files::{DEEPEST_NESTING, read_source};
use crate::languages::c::preprocessor::branches::Branches;
use crate::languages::c::preprocessor::directive::{Directive, has_guard};
use crate::languages::cpp;
use crate::outline::Outline;

/// Every judge with GCC has the headers in these folders. A local copy of one only stands in for
/// the judge's own, and is not bundled.
const JUDGES_FOLDERS: [&str; 2] = ["bits/", "ext/"];
const HAS_INCLUDE: &str = "__has_include";

/// Inlines the headers of one bundle. It knows a header by its path with no links in it.
pub struct Inliner<'a> {
    /// Where headers are looked for, after the folder of the file that includes them.
    folders: Vec<PathBuf>,
    /// The headers that a package's tools would have generated.
    generated_headers: &'a [TextFile],
    /// The headers that the judge's compiler is sure to have read by the current line.
    surely_included: HashSet<PathBuf>,
    /// The headers that have been inlined, perhaps in a branch that is not taken.
    inlined: HashSet<PathBuf>,
    /// The headers that are being inlined, outermost first.
    in_progress: Vec<PathBuf>,
    branches: Branches,
}

impl<'a> Inliner<'a> {
    pub fn new(folders: Vec<PathBuf>, generated_headers: &'a [TextFile]) -> Self {
        Self {
            folders,
            generated_headers,
            surely_included: HashSet::new(),
            inlined: HashSet::new(),
            in_progress: Vec::new(),
            branches: Branches::on_a_judge(),
        }
    }

    /// The text of the file at `path`, with its local headers in it.
    pub fn inline_headers(&mut self, path: &Path, text: &str) -> Result<String> {
        self.inline_at(&directives_in(text), path, text)
    }

    /// Does what [`inline_headers`](Self::inline_headers) does, given the text's directives.
    fn inline_at(
        &mut self,
        directives: &[Directive<'_>],
        path: &Path,
        text: &str,
    ) -> Result<String> {
        // The `#if`s that are open by now are those of the files that include this one.
        let outer_depth = self.branches.depth();
        let mut is_next_if_the_guard = has_guard(directives);
        let mut edits = Edits::new(text);
        for directive in directives {
            match directive.keyword {
                "include" => {
                    if let Some(header) = self.replacement_for_include(path, directive.argument)? {
                        edits.replace(&[directive.line], header);
                    }
                }
                "pragma" if directive.is_pragma_once() => edits.replace(&[directive.line], ""),
                _ if directive.begins_branch() => {
                    let condition = self.with_local_headers_found(path, directive.argument);
                    if condition != directive.argument {
                        edits.replace(&[directive.argument], &condition);
                    }
                    // An include guard lets in the first copy of a header.
                    let holds = if is_next_if_the_guard {
                        Some(true)
                    } else {
                        self.branches.holds(directive.keyword, &condition)
                    };
                    is_next_if_the_guard = false;
                    self.branches.begin_branch(directive.keyword, holds);
                }
                "endif" => self.branches.end_if_above(outer_depth),
                "define" => self.branches.set_defined(directive.first_word(), true),
                "undef" => self.branches.set_defined(directive.first_word(), false),
                _ => {}
            }
        }
        self.branches.end_all_above(outer_depth);
        Ok(edits.apply())
    }

    /// Replaces each `__has_include(…)` of a local header in a condition by `1`. The source was
    /// tested with those headers there, so the bundle must take the same branches.
    fn with_local_headers_found(&self, includer: &Path, condition: &str) -> String {
        let mut pieces = condition.split(HAS_INCLUDE);
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            if let Some(in_brackets) = piece.trim_start().strip_prefix('(')
                && let Some((header, after)) = in_brackets.split_once(')')
                && self.find_local_header(includer, header.trim()).is_some()
            {
                text += "1";
                text += after;
            } else {
                text += HAS_INCLUDE;
                text += piece;
            }
        }
        text
    }

    /// Finds a local header. `written` is the text after `#include` in the file `includer`, and
    /// begins with `"name"` or `<name>`. A name in quotes is first looked for beside `includer`.
    fn find_local_header(&self, includer: &Path, written: &str) -> Option<PathBuf> {
        let name = written.strip_prefix(['"', '<'])?.split(['"', '>']).next()?;
        if JUDGES_FOLDERS.iter().any(|folder| name.starts_with(folder)) {
            return None;
        }
        if written.starts_with('"')
            && let Some(own_folder) = includer.parent()
            && own_folder.join(name).is_file()
        {
            return Some(own_folder.join(name));
        }
        self.folders.iter().map(|folder| folder.join(name)).find(|path| path.is_file())
    }

    /// What takes the place of `#include written`, or `None` if that line is to stay.
    fn replacement_for_include(
        &mut self,
        includer: &Path,
        written: &str,
    ) -> Result<Option<String>> {
        let local_header = self.find_local_header(includer, written);
        if self.branches.is_reached() == Some(false) {
            // The judge never reads this line, so a header of the user's is simply dropped.
            let is_users = local_header.is_some() || written.starts_with('"');
            return Ok(if is_users { Some(String::new()) } else { None });
        }
        ensure!(
            written.starts_with(['"', '<']),
            "{} has `#include {written}`, which names its file by a macro",
            display_path(includer)
        );
        match local_header {
            Some(path) => self.inline_local_header(&path).map(Some),
            None => Ok(self.generated_header(written)),
        }
    }

    /// The text of the generated header that an `#include` names, if it names one.
    fn generated_header(&self, written: &str) -> Option<String> {
        let path = written.trim_matches('"');
        let header = self.generated_headers.iter().find(|header| path.ends_with(&header.name))?;
        Some(header.text.replace("#pragma once", ""))
    }

    /// The text for an `#include` of this header at the current line, which the judge may reach. It
    /// is empty if the header guards itself and is sure to have been included already.
    fn inline_local_header(&mut self, path: &Path) -> Result<String> {
        let header = path.real()?;
        let text = read_source(path)?;
        let directives = directives_in(&text);
        let has_pragma_once = directives.iter().any(Directive::is_pragma_once);
        let is_guarded = has_pragma_once || has_guard(&directives);
        let includes_itself = self.in_progress.contains(&header);
        if is_guarded && (includes_itself || self.surely_included.contains(&header)) {
            return Ok(String::new());
        }
        ensure!(
            !includes_itself && self.in_progress.len() < DEEPEST_NESTING,
            "{} includes itself, and has no guard",
            display_path(path)
        );

        let is_surely_reached = self.branches.is_reached() == Some(true);
        let is_first_copy = self.inlined.insert(header.clone());
        if is_surely_reached {
            self.surely_included.insert(header.clone());
        }
        self.in_progress.push(header);
        let inlined = self.inline_at(&directives, path, &text)?;
        self.in_progress.pop();

        // A header that may or may not be reached can be in the bundle twice. `#pragma once` has no
        // effect there, so each copy gets a guard.
        let is_only_copy = is_surely_reached && is_first_copy;
        if has_pragma_once && !is_only_copy {
            let guard = format!("BUNDLED_{}", Fingerprint::of(&text));
            return Ok(format!("#ifndef {guard}\n#define {guard}\n{inlined}#endif\n"));
        }
        Ok(inlined)
    }
}

/// A header may be in C or in C++, and the grammar of C++ knows the comments and strings of both.
fn directives_in(text: &str) -> Vec<Directive<'_>> {
    Directive::all_in(&Outline::leaves(text, &cpp::GRAMMAR))
}
