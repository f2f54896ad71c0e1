//! Lays out what a compiler is given besides the user's own file: copies, drivers and headers.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use harness_base::text::{decoded, display_path};
use harness_model::{Language, SourceFile, TextFile};
use harness_source::DriverFiles;

/// The folder, in a build's folder, of the sources that were copied or written.
pub const SOURCES: &str = "sources";

/// Where the files to compile lie.
pub struct StagedSources {
    /// The main file to give the compiler: the user's, a copy of it, or a driver.
    pub source: PathBuf,
    /// The other files to give the compiler.
    pub companions: Vec<PathBuf>,
    /// The folders of the headers that were written.
    pub includes: Vec<PathBuf>,
    /// The file that has the text of the user's source: the original, or its copy.
    pub users_text: PathBuf,
    pub copies: Vec<CopiedFile>,
}

/// A copy of one of the user's files. Messages must name the original.
pub struct CopiedFile {
    pub copy: PathBuf,
    pub original: PathBuf,
}

/// A copy that is to be compiled in the source's place.
pub struct SourceCopy<'a> {
    pub name: &'a Path,
    pub content: Vec<u8>,
}

/// Writes the files that a build needs below the folder `products`. A driver brings its own copy of the
/// source, so `copy` is used only without one.
pub fn stage(
    file: &SourceFile,
    driver: Option<&DriverFiles>,
    copy: Option<SourceCopy<'_>>,
    products: &Path,
) -> Result<StagedSources> {
    let companions = file.companions.iter().filter(|path| is_in_language(path, &file.language));
    let mut staged = StagedSources {
        source: file.path.clone(),
        companions: companions.cloned().collect(),
        includes: write_headers(file, products)?,
        users_text: file.path.clone(),
        copies: Vec::new(),
    };
    let sources_folder = products.join(SOURCES);
    if let Some(driver) = driver {
        staged.write_driver(driver, &file.language, &sources_folder)?;
    } else if let Some(copy) = copy {
        staged.write_copies(copy, file.folder(), &sources_folder)?;
    }
    if staged.users_text != file.path {
        let copy = staged.users_text.clone();
        staged.copies.push(CopiedFile { copy, original: file.path.clone() });
    }
    Ok(staged)
}

/// Writes the headers that a package's own tools would have generated. Returns the folders in which the
/// compiler is to look for them.
fn write_headers(file: &SourceFile, products: &Path) -> Result<Vec<PathBuf>> {
    let mut includes = Vec::new();
    for TextFile { name, text } in &file.headers {
        let folder = products.join("include");
        write(&folder.join(name), text.as_bytes())?;
        // Searching this empty subfolder makes `#include "../name"` work, for sources one level down.
        let subfolder = products.join("include/below");
        write(&subfolder.join(".keep"), &[])?;
        includes.extend([folder, subfolder]);
    }
    Ok(includes)
}

impl StagedSources {
    /// Writes a driver's files, and makes them the ones to compile.
    fn write_driver(
        &mut self,
        driver: &DriverFiles,
        language: &Language,
        sources_folder: &Path,
    ) -> Result<()> {
        let mut written = Vec::new();
        for TextFile { name, text } in &driver.files {
            let path = sources_folder.join(name);
            write(&path, text.as_bytes())?;
            written.push(path);
        }
        if let Some(copy_name) = &driver.copy {
            self.users_text = sources_folder.join(copy_name);
        }
        // To compile a script is to check its syntax, so the driver takes no part in that.
        if language.runs_its_source() {
            self.source = self.users_text.clone();
            return Ok(());
        }

        // The driver's first file has the entry point.
        self.source = written.remove(0);
        written.retain(|path| is_in_language(path, language));
        if driver.is_copy_included {
            written.retain(|path| *path != self.users_text);
        }
        self.companions = written;
        Ok(())
    }

    /// Writes copies of the source and its companions, and makes them the ones to compile.
    fn write_copies(
        &mut self,
        copy: SourceCopy<'_>,
        original_folder: &Path,
        sources_folder: &Path,
    ) -> Result<()> {
        self.source = sources_folder.join(copy.name);
        write(&self.source, &copy.content)?;
        self.users_text = self.source.clone();

        for original in std::mem::take(&mut self.companions) {
            let name = name_from(original_folder, &original);
            // Compilers that want a copy also want its extension in lower case.
            let extension = name.extension().unwrap_or_default().to_ascii_lowercase();
            let copy = sources_folder.join(name.with_extension(extension));
            write(&copy, &decoded(&read(&original)?)?)?;
            self.companions.push(copy.clone());
            self.copies.push(CopiedFile { copy, original });
        }
        Ok(())
    }
}

/// Whether a file has one of the language's extensions, in any case.
fn is_in_language(path: &Path, language: &Language) -> bool {
    let Some(extension) = path.extension() else { return false };
    language.extensions.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// A file's path from `folder`, or just its name if it lies elsewhere.
pub fn name_from<'a>(folder: &Path, file: &'a Path) -> &'a Path {
    match file.strip_prefix(folder) {
        Ok(relative) => relative,
        Err(_) => Path::new(file.file_name().unwrap_or_default()),
    }
}

/// Reads a file. An error names it.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", display_path(path)))
}

/// Writes a file, and makes the folders on the way to it. An error names it.
pub fn write(path: &Path, content: &[u8]) -> Result<()> {
    let cannot_write = || format!("cannot write {}", path.display());
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).with_context(cannot_write)?;
    }
    fs::write(path, content).with_context(cannot_write)
}
