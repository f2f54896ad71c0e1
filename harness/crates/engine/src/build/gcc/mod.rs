//! Has GCC or Clang report the headers that it reads, and the folders that it looks in.

mod dialect;
mod search_list;
mod searches;

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use harness_exec::{Command, Runner};
use harness_model::Limits;

use super::compile::{self, CompilerRun, ReportedRun};
use super::{depfile, library_path};
use crate::cache::{Dependencies, Search};
pub use dialect::{fitted_command, needed_from_gcc};
use search_list::split_search_list;
use searches::library_search;
pub use searches::{header_search, included_names};

const SOURCE_EXTENSIONS: [&str; 5] = ["c", "cc", "cpp", "cxx", "c++"];

/// One call of GCC or Clang.
pub struct GccCall<'a> {
    pub command: &'a Command,
    /// The one source that the command is known to name. It may name others too.
    pub source: &'a Path,
    /// Where the compiler is to list the files that it reads, as a Makefile rule.
    pub rules_file: &'a Path,
}

impl GccCall<'_> {
    /// Runs the compiler, and finds out what it read.
    pub fn run(&self, runner: &mut Runner, limits: Limits) -> Result<ReportedRun> {
        let sources = sources_in(&self.command.words, self.source);
        let words = self.words_with_reporting();
        let mut files: Vec<PathBuf> = Vec::new();
        let mut are_files_known = true;

        // Each source's rule overwrites the one before, so all but the last are preprocessed alone first.
        let all_but_last = &sources[..sources.len().saturating_sub(1)];
        for source in all_but_last {
            let run =
                self.run_words(runner, preprocessing_only(source, &sources, &words), limits)?;
            match self.files_in_rule() {
                Some(listed) if run.refusal.is_none() => files.extend(listed),
                _ => are_files_known = false,
            }
        }

        let libraries = library_search(&words);
        let mut run = self.run_words(runner, words, limits)?;
        match self.files_in_rule() {
            Some(listed) => files.extend(listed),
            // After a refusal there may be no rule. What is known still tells `--watch` where to look.
            None if run.refusal.is_some() => {}
            None => are_files_known = false,
        }
        _ = fs::remove_file(self.rules_file);
        files.extend(sources.iter().map(PathBuf::from));

        if let Some(refusal) = &mut run.refusal {
            let messages = split_search_list(refusal.as_bytes()).other_messages;
            *refusal = String::from_utf8_lossy(&messages).into_owned();
        }
        let dependencies = match split_search_list(&run.stderr).folders {
            Some(folders) if are_files_known => Some(self.dependencies(files, folders, libraries)),
            _ => None,
        };
        Ok(ReportedRun { run, dependencies })
    }

    /// The command, with the flags that write the rules file and print the folders that are searched.
    fn words_with_reporting(&self) -> Vec<OsString> {
        let mut words = Vec::new();
        for (index, word) in self.command.words.iter().enumerate() {
            // After the row's `-x c`, a library would be taken for a source.
            if is_linker_input(&self.command.words, index) {
                words.extend(["-x".into(), "none".into()]);
            }
            words.push(word.clone());
        }
        // `-MMD` would leave out the headers in system folders, and in those of `CPLUS_INCLUDE_PATH`.
        words.retain(|word| word != "-MMD");
        words.extend(["-MD".into(), "-MF".into(), self.rules_file.into(), "-Wp,-v".into()]);
        words
    }

    /// Runs the command with these words in place of its own.
    fn run_words(
        &self,
        runner: &mut Runner,
        words: Vec<OsString>,
        limits: Limits,
    ) -> Result<CompilerRun> {
        let command = Command { words, ..self.command.clone() };
        compile::run(runner, &command, limits)
    }

    /// The files that the rules file lists. `None` if the compiler wrote no such file.
    fn files_in_rule(&self) -> Option<Vec<PathBuf>> {
        let rules = fs::read(self.rules_file).ok()?;
        Some(depfile::prerequisites(&rules))
    }

    /// The dependencies of a run that read these files, and looked for headers in these folders.
    fn dependencies(
        &self,
        files: Vec<PathBuf>,
        folders: BTreeSet<PathBuf>,
        libraries: Search,
    ) -> Dependencies {
        let files: BTreeSet<PathBuf> = files.into_iter().map(|file| self.full_path(file)).collect();
        let folders = folders.into_iter().map(|folder| self.full_path(folder)).collect();
        let compiler = Path::new(&self.command.words[0]);
        let headers = header_search(&files, folders, compiler);
        Dependencies { files, searches: [headers, libraries].into(), ..Dependencies::default() }
    }

    /// Completes a path that the compiler printed, which may be relative to its working folder. On
    /// Windows, where `..` cannot lead through a link, this also resolves each `..`.
    fn full_path(&self, printed: PathBuf) -> PathBuf {
        let path = match &self.command.folder {
            Some(folder) => folder.join(printed),
            None => printed,
        };
        if path.is_absolute() { std::path::absolute(&path).unwrap_or(path) } else { path }
    }
}

/// The words of a command that name files to compile. `known_source` is one, whatever its name.
pub fn sources_in<'a>(words: &'a [OsString], known_source: &Path) -> Vec<&'a OsString> {
    let is_source = |word: &&OsString| {
        let path = Path::new(word);
        path == known_source || (path.is_absolute() && has_source_extension(path) && path.is_file())
    };
    words.iter().filter(is_source).collect()
}

/// Whether the word at this index of a command is the path of a library or an object to link.
pub fn is_linker_input(words: &[OsString], index: usize) -> bool {
    let path = Path::new(&words[index]);
    let is_value = index > 0 && (words[index - 1] == "-o" || words[index - 1] == "-Xlinker");
    !is_value && path.is_absolute() && library_path::is_library(path)
}

/// The libraries that a command names by their paths, or may find in the user's own folders.
pub fn users_libraries(words: &[OsString]) -> Vec<PathBuf> {
    let mut libraries: Vec<PathBuf> = library_search(words).paths(Path::new("")).collect();
    // A path may be one of several words for the linker, as in `-Wl,-z,now,/lib/a.so`.
    for word in words.iter().filter_map(|word| word.to_str()) {
        libraries.extend(word.split(',').map(PathBuf::from));
    }
    libraries.retain(|file| file.is_absolute() && library_path::is_library(file) && file.is_file());
    libraries
}

fn has_source_extension(path: &Path) -> bool {
    let Some(extension) = path.extension() else { return false };
    SOURCE_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// The command `words`, changed so that it only preprocesses one of its sources.
fn preprocessing_only(
    source: &OsString,
    all_sources: &[&OsString],
    words: &[OsString],
) -> Vec<OsString> {
    let mut words = words.to_vec();
    words.retain(|word| word == source || !all_sources.contains(&word));
    words.push("-E".into());
    words
}
