//! Puts a solution and the local files that it uses together as one source, which a judge can take.
//!
//! C, C++, Java, Python and Rust each have a bundler in their language's folder. A source in any
//! other language is its own bundle, provided that it needs no other file.

pub(crate) mod edits;
pub(crate) mod files;
pub(crate) mod stray_bytes;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use harness_base::seal::seal_between;
use harness_base::text::{display_path, name_of};
use harness_model::{Language, Source, SourceFile};

use crate::encoding::{first_misread_line, recoded};
use crate::function::marked::marked_part;
use crate::languages::rust::bundle::BuildNeeds;
use crate::languages::{BuiltInLanguage, Bundler, rust};
use crate::outline::Outline;
use files::{read_source, write_file};

/// A bundle ends with a comment that says this, and has the bundle's [seal](harness_base::seal).
const MARK: &str = "Bundled by harness.";

/// A solution as one source.
pub struct Bundle {
    /// The name of the solution's own file.
    pub file_name: String,
    /// The whole source, in the encoding that the solution's files have.
    pub content: Vec<u8>,
    /// For a binary of a Cargo package, what it must be built with.
    cargo_needs: Option<BuildNeeds>,
}

/// What a script's interpreter reported of its runs.
#[derive(Default)]
pub struct ObservedReads {
    /// The files that it read.
    pub files: Vec<PathBuf>,
    /// Where it looked for modules.
    pub searches: Vec<ObservedSearch>,
}

/// Each of `names` was looked for in each of `folders`.
pub struct ObservedSearch {
    /// The files that could hold one module.
    pub names: Vec<PathBuf>,
    /// In the order in which they were tried.
    pub folders: Vec<PathBuf>,
}

/// The source to run with no input, to observe where a script looks for modules and what else it reads.
/// `None` if the source is no script.
pub fn probe(source: &Source) -> Option<Source> {
    let Source::File(file) = source else { return None };
    if !file.language.runs_its_source() {
        return None;
    }
    match Bundler::of(&file.language) {
        Some(bundler) => Some(Source::File((bundler.probe)(file))),
        None => Some(source.clone()),
    }
}

/// Bundles a solution. Of a source with the marks of an editor's LeetCode tool, only the marked part is
/// taken.
///
/// `observed` tells where a script's modules are. With `may_prune`, what seems unused of
/// a library crate is left out, and the bundle may then not build.
pub fn make(source: &Source, observed: &ObservedReads, may_prune: bool) -> Result<Bundle> {
    const NO_SOURCE: &str = "it is a command, and has no source";
    let path = source.path().context(NO_SOURCE)?;
    let language = source.language().context(NO_SOURCE)?;
    let own_text = read_own_part(source, path)?;

    let mut cargo_needs = None;
    let text = if let Source::File(file) = source {
        bundle_file(file, own_text, observed)?
    } else {
        let binary = rust::bundle::bundle_binary(path, &own_text, may_prune)?;
        cargo_needs = Some(binary.needs);
        binary.text
    };
    let content = match line_comment_sign(language) {
        Some(comment_sign) => with_last_comment(&text, comment_sign),
        None => stray_bytes::to_bytes(&text),
    };
    let file_name = name_of(path.file_name().unwrap_or_default());
    Ok(Bundle { file_name, content, cargo_needs })
}

/// Ends a bundle with its sealed comment. A source that was a bundle itself loses its old one.
fn with_last_comment(text: &str, comment_sign: &str) -> Vec<u8> {
    let comment_start = format!("\n{comment_sign} {MARK}");
    let code = match text.rsplit_once(&comment_start) {
        Some((code, old_seal)) if !old_seal.trim_end().contains('\n') => code,
        _ => text,
    };
    let before_seal = stray_bytes::to_bytes(&format!("{code}{comment_start} "));
    let seal = seal_between(&before_seal, b"\n");
    [&before_seal, seal.as_bytes(), b"\n"].concat()
}

/// The text of a source, or of its marked part unless it is judged as a whole program.
fn read_own_part(source: &Source, path: &Path) -> Result<String> {
    let whole = read_source(path)?;
    let is_program = matches!(source, Source::File(file) if file.call.is_none());
    match marked_part(&whole) {
        Some(part) if !is_program => Ok(part.trim_start_matches('\n').to_owned()),
        _ => Ok(whole),
    }
}

/// Bundles a source that Cargo does not build.
fn bundle_file(file: &SourceFile, text: String, observed: &ObservedReads) -> Result<String> {
    if let Some(bundler) = Bundler::of(&file.language) {
        return (bundler.bundle)(file, &text, observed);
    }
    check_needs_no_other_file(file, &text)?;
    Ok(text)
}

/// What begins a comment. Of the languages that a user may add, that is known only for the shell.
fn line_comment_sign(language: &Language) -> Option<&'static str> {
    match BuiltInLanguage::of(language) {
        Some(built_in) => Some(built_in.comment_sign),
        None if language.has_extension("sh") => Some("#"),
        None => None,
    }
}

fn check_needs_no_other_file(file: &SourceFile, text: &str) -> Result<()> {
    let imports = Outline::of(&file.language, text).map(|outline| outline.imports);
    let local_import = imports.into_iter().flatten().find(|import| import.is_local);
    let needed = if let Some(import) = local_import {
        format!("`{}`", import.statement)
    } else if let Some(companion) = file.companions.first() {
        display_path(companion)
    } else {
        return Ok(());
    };
    bail!("it needs {needed}, and files in {} cannot be put together", file.language.name)
}

impl Bundle {
    /// The number of the first line that is not UTF-8, if there is one.
    pub fn first_line_not_in_utf_8(&self) -> Option<usize> {
        let valid_length = str::from_utf8(&self.content).err()?.valid_up_to();
        let earlier_lines = self.content[..valid_length].iter().filter(|&&byte| byte == b'\n');
        Some(earlier_lines.count() + 1)
    }

    /// The number of the first line whose meaning may change if its bytes that are not UTF-8 are
    /// replaced. There is none if only comments have such bytes.
    pub fn first_line_that_needs_its_bytes(&self, language: &Language) -> Option<usize> {
        // A source that states its encoding is not recoded, and would be misread as UTF-8.
        if recoded(language, &self.content).is_none() {
            return self.first_line_not_in_utf_8();
        }
        first_misread_line(language, &self.content)
    }

    /// Writes the bundle into an empty folder, and returns it as a source that is built by the row
    /// `language`, with none of the local folders and files that the `original` is given.
    pub fn write_alone(
        &self,
        original: &Source,
        mut language: Language,
        folder: &Path,
    ) -> Result<Source> {
        let path = folder.join(&self.file_name);
        write_file(&path, &self.content)?;

        if let Some(needs) = &self.cargo_needs {
            needs.set_edition_in(&mut language.compile);
            if needs.needs_cargo() {
                let binary =
                    needs.write_package(folder, &self.file_name, original.workspace_binary())?;
                return Ok(Source::Workspace(binary, language.into()));
            }
        }

        let mut alone = SourceFile::new(&path, language.into());
        // The online judge supplies the grader, the driver and a package's included files too, so the
        // bundle keeps them.
        if let Source::File(file) = original {
            alone.grader = file.grader.clone();
            alone.call = file.call.clone();
            alone.assembly = file.assembly.clone();
            alone.runs_among_its_files = file.runs_among_its_files;
        }
        Ok(Source::File(alone))
    }
}
