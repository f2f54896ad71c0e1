//! Tells the user's own files, which an online judge will not have, from those of the system and of
//! the installed tools.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

use harness_base::disk::RealPath;
use harness_exec::Isolation;

/// The folders at the top of a Linux system that are the system's. Any other holds the user's files.
const SYSTEM_FOLDERS: [&str; 19] = [
    "bin", "sbin", "lib", "lib32", "lib64", "libx32", "usr", "etc", "opt", "var", "run", "dev",
    "proc", "sys", "nix", "gnu", "snap", "sysroot", "ostree",
];
/// The variables that list folders in which tools, or parts of them, are installed.
const TOOL_VARIABLES: [&str; 6] =
    ["PATH", "LD_LIBRARY_PATH", "LIBRARY_PATH", "JAVA_HOME", "GOROOT", "RUSTUP_HOME"];
/// The names of the folders that hold an installation's programs, beside the rest of it.
const PROGRAM_FOLDERS: [&str; 2] = ["bin", "Scripts"];

/// The user's files. All its paths have their links resolved.
pub struct UsersFiles {
    /// The folders that are known to hold the user's code, such as the root.
    code_folders: Vec<PathBuf>,
    home: Option<PathBuf>,
    /// The folders of code, and any others whose files count as the user's.
    folders: BTreeSet<PathBuf>,
    /// The files and folders in them that the judge has too, or has its own of.
    exceptions: BTreeSet<PathBuf>,
}

impl UsersFiles {
    /// The files in these folders, apart from installed tools.
    pub fn in_folders(code_folders: &[&Path]) -> Self {
        let mut code_folders: Vec<PathBuf> =
            code_folders.iter().filter_map(|folder| folder.real().ok()).collect();
        // The folder `/` is left out, or every file of the system would count as the user's.
        code_folders.retain(|folder| folder.parent().is_some());
        let folders = code_folders.iter().cloned().collect();
        let home = env::home_dir().and_then(|home| home.real().ok());
        let mut files = Self { code_folders, home, folders, exceptions: BTreeSet::new() };

        for name in TOOL_VARIABLES {
            let list = env::var_os(name).unwrap_or_default();
            for folder in env::split_paths(&list).filter(|folder| folder.is_absolute()) {
                files.except_installation(&folder);
            }
        }
        // Version managers and package managers keep their tools in hidden folders of the home.
        for folder in files.home.as_deref().map(folders_in).unwrap_or_default() {
            if folder.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".")) {
                files.except(&folder);
            }
        }
        files
    }

    /// Adds all else that is not the system's. Only Linux's folders are known well enough for that.
    pub fn add_all_but_the_system(&mut self) {
        for folder in folders_in(Path::new("/")) {
            let is_systems = SYSTEM_FOLDERS.iter().any(|name| folder.ends_with(name));
            if !is_systems && !folder.is_symlink() {
                self.folders.insert(folder);
            }
        }
        // Some systems keep the home folders in `/var`.
        self.folders.extend(self.home.clone().filter(|home| home.parent().is_some()));
    }

    /// Makes an exception of a compiler or a runtime, with all that was installed with it.
    pub fn except_tool(&mut self, program: &Path) {
        self.except(program);
        // The Python of a virtual environment is a link, and needs the files around both of its ends.
        let real_program = program.real().unwrap_or_else(|_| program.to_owned());
        for folder in [program.parent(), real_program.parent()].into_iter().flatten() {
            self.except_installation(folder);
        }
    }

    /// Makes an exception of a folder of programs, and of the one above it if it is such as `bin`.
    fn except_installation(&mut self, folder: &Path) {
        self.except(folder);
        if PROGRAM_FOLDERS.iter().any(|name| folder.ends_with(name))
            && let Some(installation) = folder.parent()
        {
            self.except(installation);
        }
    }

    /// Makes an exception of a file or a folder, apart from any folder of the user's code in it. The
    /// home and the folders above it are never excepted.
    pub fn except(&mut self, path: &Path) {
        let Ok(path) = path.real() else { return };
        let holds_home = self.home.as_ref().is_some_and(|home| home.starts_with(&path));
        if holds_home || path.parent().is_none() || self.code_folders.contains(&path) {
            return;
        }
        if self.code_folders.iter().any(|folder| folder.starts_with(&path)) {
            // For example, `~/.local` may hold both Python's packages and a folder of `include`.
            for entry in entries_of(&path).iter().filter(|entry| !entry.is_symlink()) {
                self.except(entry);
            }
        } else {
            self.exceptions.insert(path);
        }
    }

    /// Whether there is a file at this path, and it is one of the user's.
    pub fn has(&self, path: &Path) -> bool {
        let Ok(path) = path.real() else { return false };
        let is_within =
            |folders: &BTreeSet<PathBuf>| path.ancestors().any(|folder| folders.contains(folder));
        let is_installed = path.iter().any(|part| part == "site-packages");
        !is_installed && is_within(&self.folders) && !is_within(&self.exceptions) && path.is_file()
    }

    /// What keeps a program and its compiler from reading the user's files.
    pub fn isolation(&self) -> Isolation {
        let hidden = self.folders.iter().cloned().collect();
        let readable = self.exceptions.iter().cloned().collect();
        Isolation { hidden, readable }
    }
}

/// The folders that lie directly in a folder. There are none if it cannot be read.
fn folders_in(folder: &Path) -> Vec<PathBuf> {
    let mut paths = entries_of(folder);
    paths.retain(|path| path.is_dir());
    paths
}

/// The paths of all that lies directly in a folder. There are none if it cannot be read.
pub fn entries_of(folder: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(folder) else { return Vec::new() };
    entries.flatten().map(|entry| entry.path()).collect()
}
