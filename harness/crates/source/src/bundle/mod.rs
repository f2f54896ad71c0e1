//! Puts a solution and the local files that it uses together as one source. Each language that can
//! be bundled has a `bundle` in its folder of `languages`.

pub(crate) mod edits;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use harness_base::text::{Syntax, display_path, name_of, read_small_file};
use harness_model::{Language, Source, SourceFile, WorkspaceBinary};

use crate::function::{marked_part, syntax_of};
use crate::languages::{c, java, python, rust};

const MARK: &str = "Bundled by harness.";
/// Files that use each other more deeply than this are taken to do so in a circle.
pub(crate) const DEEPEST: usize = 100;

pub struct Bundle {
    pub file_name: String,
    pub text: String,

    /// For a workspace binary, what it must be built with.
    needs: rust::bundle::BuildNeeds,
}

pub fn is_bundle(text: &str) -> bool {
    text.trim_end().ends_with(MARK)
}

pub(crate) fn read(path: &Path) -> Result<String> {
    read_small_file(path).with_context(|| format!("cannot read {}", display_path(path)))
}

/// `root` is as far up as a script's modules are looked for. With `may_prune`, what seems unused of
/// a library crate is left out, and the bundle may then not build.
pub fn make(source: &Source, root: &Path, may_prune: bool) -> Result<Bundle> {
    let (path, language) =
        source.path().zip(source.language()).context("it is a command, and has no source")?;
    let mut needs = rust::bundle::BuildNeeds::default();
    let whole = read(path)?;
    let own = marked_part(&whole).map_or(whole, |part| part.trim_start_matches('\n').to_owned());
    let is = |extension| language.has_extension(extension);
    let mut text = match source {
        Source::File(file) if is("c") || is("cpp") => c::bundle::bundle(file, &own)?,
        Source::File(file) if is("py") => python::bundle::bundle(file, &own, root)?,
        Source::File(file) if is("java") => java::bundle::bundle(file, &own)?,
        Source::File(file) if !is("rs") => check_is_alone(file, &own).map(|()| own)?,
        _ => rust::bundle::bundle(path, &own, source.workspace_binary(), &mut needs, may_prune)?,
    };
    // Nothing is known of the comments in a language that the user added.
    let known = ["c", "cpp", "rs", "java", "kt", "go", "cs", "js", "ts", "py", "rb", "sh"]
        .into_iter()
        .any(is);
    let comment = if syntax_of(language) == Syntax::Python || is("sh") { "#" } else { "//" };
    if known && !is_bundle(&text) {
        text += &format!("\n{comment} {MARK}\n");
    }
    let file_name = name_of(path.file_name().unwrap_or_default());
    Ok(Bundle { file_name, text, needs })
}

fn check_is_alone(file: &SourceFile, text: &str) -> Result<()> {
    let is_local = |line: &&str| {
        let has_path = ["'./", "\"./", "'../", "\"../"].iter().any(|start| line.contains(start));
        !line.starts_with(['/', '#'])
            && (line.contains("require_relative")
                || (has_path && (line.contains("require") || line.contains("import"))))
    };
    let import = text.lines().map(str::trim).find(is_local).map(|line| format!("`{line}`"));
    match import.or(file.companions.first().map(|path| display_path(path))) {
        Some(part) => {
            bail!("it needs {part}, and files in {} cannot be put together", file.language.name)
        }
        None => Ok(()),
    }
}

impl Bundle {
    /// Writes the bundle into an empty folder, and returns it as a source that is given none of the
    /// original's folders or files.
    pub fn write_alone(&self, original: &Source, folder: &Path) -> Result<Source> {
        let path = folder.join(&self.file_name);
        let write = |path: &Path, text: &str| {
            fs::write(path, text).with_context(|| format!("cannot write {}", path.display()))
        };
        write(&path, &self.text)?;
        let mut language = Language::clone(original.language().context("it has no language")?);
        language.compile = c::bundle::without_local_flags(&language.compile);
        if let Some(edition) = &self.needs.edition {
            let editions =
                language.compile.iter_mut().filter(|word| word.starts_with("--edition="));
            editions.for_each(|word| *word = format!("--edition={edition}"));
        }
        if let Some(manifest) = self.needs.manifest(&self.file_name) {
            write(&folder.join("Cargo.toml"), &manifest)?;
            let lock = original
                .workspace_binary()
                .and_then(|binary| fs::read_to_string(binary.folder.join("Cargo.lock")).ok());
            lock.iter().try_for_each(|lock| write(&folder.join("Cargo.lock"), lock))?;
            let (package, name) =
                (rust::bundle::PACKAGE.to_owned(), rust::bundle::PACKAGE.to_owned());
            let binary = WorkspaceBinary {
                folder: folder.to_owned(),
                is_example: false,
                package,
                name,
                source: path,
            };
            return Ok(Source::Workspace(binary, language.into()));
        }
        let (grader, call, assembly, runs_among_its_files) = match original {
            Source::File(file) => (
                file.grader.clone(),
                file.call.clone(),
                file.assembly.clone(),
                file.runs_among_its_files,
            ),
            _ => Default::default(),
        };
        let (companions, includes, headers) = Default::default();
        Ok(Source::File(SourceFile {
            path,
            language: language.into(),
            companions,
            grader,
            includes,
            headers,
            call,
            assembly,
            runs_among_its_files,
            isolation: None,
        }))
    }
}
