//! Lays out what a compiler is given besides the user's own file: copies, drivers and headers.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use harness_base::text::display_path;
use harness_model::SourceFile;
use harness_source::DriverFiles;

/// Below a build's folder, where sources that were copied or written lie.
pub const SOURCES: &str = "sources";

pub struct StagedSources {
    pub source: PathBuf,
    pub companions: Vec<PathBuf>,
    pub includes: Vec<PathBuf>,
    /// The file that has the user's text.
    pub own: PathBuf,
    /// Each copy of one of the user's files, with the original, which is what messages must name.
    pub copies: Vec<(PathBuf, PathBuf)>,
}

/// `copy` is the name and content of a copy to compile in the source's place.
pub fn stage(
    file: &SourceFile,
    driver: Option<&DriverFiles>,
    copy: Option<(PathBuf, Vec<u8>)>,
    products: &Path,
) -> Result<StagedSources> {
    let sources = products.join(SOURCES);
    let is_same_language = |other: &PathBuf| {
        other.extension().is_some_and(|found| {
            file.language.extensions.iter().any(|known| found.eq_ignore_ascii_case(known))
        })
    };
    let companions =
        file.companions.iter().filter(|other| is_same_language(other)).cloned().collect();
    let mut staged = StagedSources {
        source: file.path.clone(),
        companions,
        includes: Vec::new(),
        own: file.path.clone(),
        copies: Vec::new(),
    };
    for (name, text) in &file.headers {
        // The second folder makes `../name` work, for sources one level down.
        write(products.join("include").join(name), text.as_bytes())?;
        write(products.join("include/below/.keep"), &[])?;
        staged.includes.extend([products.join("include"), products.join("include/below")]);
    }
    if let Some(driver) = driver {
        let written = driver
            .files
            .iter()
            .map(|(name, text)| write(sources.join(name), text.as_bytes()))
            .collect::<Result<Vec<_>>>()?;
        staged.own = driver.copy.as_ref().map_or(staged.own, |copy| sources.join(copy));
        // A script's driver loads it where it is, so it is the script that gets checked.
        if !file.language.runs_its_source() {
            staged.source.clone_from(&written[0]);
            let is_included = |path: &PathBuf| *path == staged.own && driver.is_copy_included;
            staged.companions = written
                .into_iter()
                .skip(1)
                .filter(|path| is_same_language(path) && !is_included(path))
                .collect();
        }
    } else if let Some((name, content)) = copy {
        staged.source = write(sources.join(name), &content)?;
        staged.own.clone_from(&staged.source);
        for companion in &mut staged.companions {
            // Compilers that want a copy also want its extension in lower case.
            let below = file.path.parent().and_then(|folder| companion.strip_prefix(folder).ok());
            let name = below.unwrap_or(Path::new(companion.file_name().unwrap_or_default()));
            let name =
                name.with_extension(name.extension().unwrap_or_default().to_ascii_lowercase());
            let copy = write(sources.join(name), &read(companion)?)?;
            staged.copies.push((copy.clone(), std::mem::replace(companion, copy)));
        }
    }
    staged
        .copies
        .extend((staged.own != file.path).then(|| (staged.own.clone(), file.path.clone())));
    Ok(staged)
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", display_path(path)))
}

pub fn write(path: PathBuf, content: &[u8]) -> Result<PathBuf> {
    let written =
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, content));
    written.with_context(|| format!("cannot write {}", path.display())).map(|()| path)
}
