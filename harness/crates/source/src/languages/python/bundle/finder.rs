//! Finds a module's file as Python would, in the folders where the script was seen to look.

use std::path::{Path, PathBuf};
use std::{env, fs};

use harness_model::SourceFile;

use super::super::standard::hides_python_module;
use crate::bundle::{ObservedReads, ObservedSearch};

/// The file that holds a package's own code.
pub const PACKAGE_FILE: &str = "__init__.py";
/// The names of the folders, apart from the standard library's, whose modules were installed.
const INSTALLED_FOLDERS: [&str; 3] = ["site-packages", "dist-packages", "lib_pypy"];
/// The module that PyPy has and CPython lacks, apart from those whose names begin with `_`.
const PYPYS_MODULE: &str = "pypyjit";

/// Where a module is.
pub enum Place {
    /// In this file of the user's.
    File(PathBuf),
    /// It is a package with no `__init__.py`, whose modules are in these folders.
    Folders(Vec<PathBuf>),
    /// It comes with Python or was installed, and so is left to the judge.
    Installed,
    Nowhere,
}

/// One of Python's searches for a module.
struct ModuleSearch<'a> {
    /// The last part of the module's name.
    stem: &'a str,
    folders: &'a [PathBuf],
}

/// Knows where a script looks for modules.
pub struct Finder<'a> {
    /// The searches along `sys.path`.
    top_searches: Vec<ModuleSearch<'a>>,
    /// The searches along the `__path__` of a package.
    package_searches: Vec<ModuleSearch<'a>>,
    /// Every folder that was ever in `sys.path`.
    path: Vec<PathBuf>,
    /// The files that the script read.
    files: &'a [PathBuf],
}

impl<'a> Finder<'a> {
    pub fn new(script: &SourceFile, observed: &'a ObservedReads) -> Self {
        let searches = observed.searches.iter().filter_map(ModuleSearch::of);
        let (mut top_searches, package_searches): (Vec<_>, Vec<_>) =
            searches.partition(ModuleSearch::is_along_sys_path);
        // A script mostly adds to its path, so the longest is the last, and shows the order best.
        top_searches.sort_by_key(|search| std::cmp::Reverse(search.folders.len()));

        let mut folders: Vec<PathBuf> =
            top_searches.iter().flat_map(|search| search.folders).cloned().collect();
        // These are known even of a script that could not be observed.
        if !folders.iter().any(|folder| folder == script.folder()) {
            folders.insert(0, script.folder().to_owned());
        }
        for variable in &script.language.env {
            if let Some(list) = variable.strip_prefix("PYTHONPATH=") {
                folders.extend(env::split_paths(list).filter(|folder| folder.is_absolute()));
            }
        }
        let mut path = Vec::new();
        for folder in folders {
            if !path.contains(&folder) {
                path.push(folder);
            }
        }
        Self { top_searches, package_searches, path, files: &observed.files }
    }

    /// The top-level modules that the script was seen to import, in whatever way.
    pub fn observed_modules(&self) -> impl Iterator<Item = &'a str> {
        self.top_searches.iter().map(|search| search.stem)
    }

    /// The last parts of the names that the script was seen to import from the package at a place.
    pub fn observed_members(&self, package: &Place) -> Vec<&'a str> {
        self.searches_in(package).map(|search| search.stem).collect()
    }

    /// Finds a module by its full name, such as `a.b`.
    pub fn find(&self, name: &str) -> Place {
        let mut stems = name.split('.');
        let mut place = self.find_top_level(stems.next().unwrap_or_default());
        for stem in stems {
            if matches!(place, Place::Installed) {
                break;
            }
            // A package may have added to its `__path__`.
            let mut folders = place.package_folders();
            folders.extend(self.searches_in(&place).flat_map(|search| search.folders).cloned());
            place = find_in(&folders, stem);
        }
        place
    }

    fn find_top_level(&self, name: &str) -> Place {
        let own_searches = self.top_searches.iter().filter(|search| search.stem == name);
        let mut folders: Vec<PathBuf> =
            own_searches.flat_map(|search| search.folders).cloned().collect();
        folders.extend_from_slice(&self.path);
        let place = find_in(&folders, name);
        if !matches!(place, Place::Nowhere) {
            return place;
        }
        if is_standard(name) {
            return Place::Installed;
        }
        // An import hook, such as that of `pip install -e`, finds a module outside the path.
        let is_searched = self.observed_modules().any(|stem| stem == name);
        let own_names = [Path::new(name).join(PACKAGE_FILE), format!("{name}.py").into()];
        let file = self.files.iter().find(|file| own_names.iter().any(|own| file.ends_with(own)));
        match file {
            Some(file) if is_searched && !is_installed(file) => Place::File(file.clone()),
            _ => Place::Nowhere,
        }
    }

    fn searches_in(&self, package: &Place) -> impl Iterator<Item = &ModuleSearch<'a>> {
        let own_folders = package.package_folders();
        self.package_searches
            .iter()
            .filter(move |search| own_folders.iter().any(|own| search.folders.contains(own)))
    }
}

impl Place {
    /// The folders of a package of the user's. Any other module has none.
    fn package_folders(&self) -> Vec<PathBuf> {
        match self {
            Self::File(file) if file.ends_with(PACKAGE_FILE) => {
                file.parent().map(Path::to_owned).into_iter().collect()
            }
            Self::Folders(folders) => folders.clone(),
            _ => Vec::new(),
        }
    }
}

impl<'a> ModuleSearch<'a> {
    /// The search for a module has a name such as `graphs/__init__.py` among its names.
    fn of(search: &'a ObservedSearch) -> Option<Self> {
        let package_file = search.names.iter().find(|name| name.ends_with(PACKAGE_FILE))?;
        let stem = package_file.parent()?.to_str().filter(|stem| !stem.is_empty())?;
        Some(Self { stem, folders: &search.folders })
    }

    /// `sys.path` has the standard library and more. The path of an installed package is one folder.
    fn is_along_sys_path(&self) -> bool {
        self.folders.len() > 1 && self.folders.iter().any(|folder| is_installed(folder))
    }
}

/// Looks for `stem/__init__.py` or `stem.py` in each folder in turn. A folder `stem` with no such file
/// counts only if nothing else is found.
fn find_in(folders: &[PathBuf], stem: &str) -> Place {
    let mut bare_folders = Vec::new();
    for folder in folders {
        if is_installed(folder) {
            if is_standard(stem) || has_any_form_of(folder, stem) {
                return Place::Installed;
            }
            continue;
        }
        let path = folder.join(stem);
        for file in [path.join(PACKAGE_FILE), path.with_added_extension("py")] {
            if file.is_file() {
                return Place::File(file);
            }
        }
        if path.is_dir() && !bare_folders.contains(&path) {
            bare_folders.push(path);
        }
    }
    if bare_folders.is_empty() { Place::Nowhere } else { Place::Folders(bare_folders) }
}

/// Whether a folder has a package, a source or a native module of this name.
fn has_any_form_of(folder: &Path, stem: &str) -> bool {
    let Ok(entries) = fs::read_dir(folder) else { return false };
    entries.flatten().any(|entry| entry.path().file_prefix().is_some_and(|prefix| prefix == stem))
}

fn is_standard(name: &str) -> bool {
    hides_python_module(&format!("{name}.py")) || name == PYPYS_MODULE
}

/// Whether a path lies in the standard library, or where packages are installed.
fn is_installed(path: &Path) -> bool {
    path.ancestors().any(|folder| {
        let is_standard_library =
            folder.join("os.py").is_file() && folder.join("encodings").is_dir();
        is_standard_library || INSTALLED_FOLDERS.iter().any(|name| folder.ends_with(name))
    })
}
