//! Runs a compiler so as to learn what it read, in whichever way its family can tell.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::Result;
use harness_base::disk::{user_caches, user_settings};
use harness_base::text::read_small_file;
use harness_exec::{Command, Isolation, Runner};
use harness_model::Limits;

use super::compile::{self, CompilerRun};
use super::tool_family::ToolFamily;
use super::{depfile, environment, gcc};
use crate::cache::{Dependencies, Search};

pub struct CompilerCall<'a> {
    pub family: ToolFamily,
    pub words: Vec<OsString>,
    /// Where the compiler works, if not in a scratch folder.
    pub folder: Option<&'a Path>,
    /// The file that the compiler is given, which may be a copy.
    pub source: &'a Path,
    /// More sources for GCC, which its row does not name.
    pub extra_sources: Vec<PathBuf>,
    pub includes: Vec<PathBuf>,
    /// The value of `{deps}`.
    pub rules_file: PathBuf,
    /// Whether the row says that its compiler reads only the source.
    pub is_self_contained: bool,
    pub is_local: bool,
    pub isolation: Option<Isolation>,
}

impl CompilerCall<'_> {
    /// The dependencies are `None` if the compiler may have read files that it did not report.
    pub fn run(
        mut self,
        runner: &mut Runner,
        limits: Limits,
    ) -> Result<(CompilerRun, Option<Dependencies>)> {
        // A word may name a library or a script, alone or after `=` or `@`.
        let named_file = |word: &OsString| {
            let after_sign = word.to_str().and_then(|word| word.rsplit(['=', '@']).next());
            [Some(Path::new(word)), after_sign.map(Path::new)]
                .into_iter()
                .flatten()
                .find(|path| path.is_absolute() && path.is_file())
                .map(Path::to_owned)
        };
        let named: Vec<PathBuf> = self.words.iter().skip(1).filter_map(named_file).collect();
        let mut isolation = self.isolation.take();
        if let Some(isolation) = isolation.as_mut().filter(|_| self.family == ToolFamily::Go) {
            // Only a folder that is there can be allowed.
            isolation.readable.extend(go_cache().filter(|cache| fs::create_dir_all(cache).is_ok()));
        }
        let folder = self.folder.map(Path::to_owned);
        let command_of = |words| Command { isolation, folder, ..environment::for_tool(words) };
        let (run, mut dependencies) = if self.family == ToolFamily::Gcc {
            gcc::compile(
                runner,
                &command_of(self.words.clone()),
                (self.source, &self.extra_sources),
                &self.rules_file,
                limits,
            )?
        } else {
            let has_word =
                |text: &str| self.words.iter().any(|word| word.to_string_lossy().contains(text));
            if self.family == ToolFamily::Rustc && !has_word("dep-info") {
                self.words
                    .push(format!("--emit=link,dep-info={}", self.rules_file.display()).into());
            }
            let mut command = command_of(self.words.clone());
            environment::make_local(&mut command.env, self.is_local);
            (compile::run(runner, &command, limits)?, self.reported())
        };
        dependencies.iter_mut().for_each(|found| found.files.extend(named.iter().cloned()));
        Ok((run, dependencies))
    }

    fn reported(&self) -> Option<Dependencies> {
        let folder = self.source.parent().unwrap_or(self.source);
        let Ok(rules) = fs::read(&self.rules_file) else {
            return self.is_self_contained.then(|| self.read_by_habit(folder))?;
        };
        // The rule names the draft folder, and so would make two equal builds differ.
        _ = fs::remove_file(&self.rules_file);
        let files: BTreeSet<PathBuf> =
            depfile::parse(&rules).into_iter().map(|file| folder.join(file)).collect();
        let searches = match self.family {
            // rustc does not list the crates that it finds in such a folder.
            ToolFamily::Rustc
                if self.words.iter().any(|word| word.as_encoded_bytes().starts_with(b"-L")) =>
            {
                return None;
            }
            ToolFamily::Rustc => files
                .iter()
                .filter(|file| *file != self.source)
                .filter_map(|file| other_module_file(file))
                .collect(),
            _ => [gcc::header_search(
                &files,
                self.includes.iter().cloned().collect(),
                self.words[0].as_ref(),
            )]
            .into(),
        };
        Some(Dependencies {
            files,
            searches,
            variables: depfile::variables(&rules).into_iter().collect(),
        })
    }

    /// What a compiler reads besides its source without being told to.
    fn read_by_habit(&self, folder: &Path) -> Option<Dependencies> {
        let search = match self.family {
            // The nearest of these says whether a script is a module.
            ToolFamily::Node => Some(Search {
                folders: folder.ancestors().map(Path::to_owned).collect(),
                names: ["package.json".into()].into(),
            }),
            ToolFamily::Go => {
                let settings = go_settings_file();
                let text = |path: &Path| read_small_file(path).unwrap_or_default();
                // C code and packages from `GOPATH` are read without a word.
                let uses_gopath =
                    env::var_os("GO111MODULE").is_some() || text(&settings).contains("GO111MODULE");
                (!uses_gopath && !text(self.source).contains("\"C\"")).then_some(())?;
                Some(Search::for_file(&settings))
            }
            _ => None,
        };
        Some(Dependencies { searches: search.into_iter().collect(), ..Dependencies::default() })
    }
}

/// `m.rs` and `m/mod.rs` are the same module, and having both is an error.
fn other_module_file(file: &Path) -> Option<Search> {
    let other = match file.file_name()?.to_str()? {
        "mod.rs" => file.parent()?.with_added_extension("rs"),
        name => file.with_file_name(name.strip_suffix(".rs")?).join("mod.rs"),
    };
    Some(Search::for_file(&other))
}

/// Where Go keeps all that it has compiled, whoever wrote it.
pub fn go_cache() -> Option<PathBuf> {
    env::var_os("GOCACHE").map(PathBuf::from).or_else(|| Some(user_caches()?.join("go-build")))
}

/// Where `go env -w` keeps its settings.
fn go_settings_file() -> PathBuf {
    env::var_os("GOENV")
        .map_or_else(|| user_settings().unwrap_or_default().join("go/env"), PathBuf::from)
}
