//! Runs a compiler so as to learn what it read, in whichever way its family can tell.

use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::Result;
use harness_base::disk::{user_caches, user_settings};
use harness_base::text::read_small_file;
use harness_exec::{Command, Isolation, Runner};
use harness_model::Limits;

use super::compile::{self, ReportedRun};
use super::gcc::{self, GccCall};
use super::linking::Linking;
use super::tool_family::ToolFamily;
use super::{depfile, environment};
use crate::cache::{Dependencies, Search};

/// One call of any compiler.
pub struct CompilerCall<'a> {
    pub family: ToolFamily,
    /// The compiler's path, and then its arguments.
    pub words: Vec<OsString>,
    /// Where the compiler works, if not in a scratch folder.
    pub folder: Option<&'a Path>,
    /// The file that the compiler is given, which may be a copy.
    pub source: &'a Path,
    /// How the program is linked, if the harness has a say in that.
    pub linking: Option<Linking<'a>>,
    /// The folders in which the compiler is told to look for headers.
    pub includes: &'a [PathBuf],
    /// Where the compiler lists the files that it read, as a Makefile rule. This is `{deps}`.
    pub rules_file: PathBuf,
    /// Whether the row says that its compiler reads only the source.
    pub is_self_contained: bool,
    /// Whether the build is under `--local`.
    pub is_local: bool,
    /// Whether the build is as an online judge would do it.
    pub is_judges: bool,
    pub isolation: Option<Isolation>,
}

impl CompilerCall<'_> {
    /// Runs the compiler, and finds out what it read.
    pub fn run(mut self, runner: &mut Runner, limits: Limits) -> Result<ReportedRun> {
        let named_files: Vec<PathBuf> =
            self.words.iter().skip(1).filter_map(|word| file_named_by(word)).collect();
        if self.family == ToolFamily::Go {
            self.allow_go_cache();
        }
        if self.family == ToolFamily::Rustc {
            self.ask_rustc_for_rules();
        }
        if let Some(isolation) = &mut self.isolation {
            isolation.readable.extend(gcc::users_libraries(&self.words));
        }

        let mut reported = match &self.linking {
            Some(linking) => linking.run(&self, runner, limits)?,
            None => self.run_words(runner, self.words.clone(), limits)?,
        };
        // The assembler does not report the files that this directive reads.
        if file_contains(self.source, ".incbin") {
            reported.dependencies = None;
        }
        if let Some(dependencies) = &mut reported.dependencies {
            dependencies.files.extend(named_files);
        }
        Ok(reported)
    }

    /// Runs the compiler once, with these words in place of its own, and finds out what it read.
    pub fn run_words(
        &self,
        runner: &mut Runner,
        words: Vec<OsString>,
        limits: Limits,
    ) -> Result<ReportedRun> {
        let mut command = self.command(words);
        if self.family == ToolFamily::Gcc {
            let call =
                GccCall { command: &command, source: self.source, rules_file: &self.rules_file };
            return call.run(runner, limits);
        }
        if self.is_local {
            environment::make_local(&mut command.env);
        }
        let run = compile::run(runner, &command, limits)?;
        Ok(ReportedRun { run, dependencies: self.dependencies_after_run() })
    }

    /// A command of these words, in the compiler's surroundings.
    pub fn command(&self, words: Vec<OsString>) -> Command {
        let mut command = environment::for_tool(words);
        command.isolation = self.isolation.clone();
        command.folder = self.folder.map(Path::to_owned);
        if self.is_judges {
            environment::make_judges(&mut command.env);
        }
        command
    }

    /// Lets an isolated Go compiler use its cache. The folder is made first, because only one that is
    /// there can be allowed.
    fn allow_go_cache(&mut self) {
        if let Some(isolation) = &mut self.isolation
            && let Some(cache) = go_cache()
            && fs::create_dir_all(&cache).is_ok()
        {
            isolation.readable.push(cache);
        }
    }

    /// Has rustc write the rules file, unless the row already asks for one.
    fn ask_rustc_for_rules(&mut self) {
        let is_asked = self.words.iter().any(|word| word.to_string_lossy().contains("dep-info"));
        if !is_asked {
            let flag = format!("--emit=link,dep-info={}", self.rules_file.display());
            self.words.push(flag.into());
        }
    }

    /// What a compiler other than GCC read. `None` if it may have read files that it did not report.
    fn dependencies_after_run(&self) -> Option<Dependencies> {
        match fs::read(&self.rules_file) {
            Ok(rules) => {
                // The rule names the draft folder, and so would make two equal builds differ.
                _ = fs::remove_file(&self.rules_file);
                self.dependencies_in_rules(&rules)
            }
            Err(_) if self.is_self_contained => self.implicit_dependencies(),
            Err(_) => None,
        }
    }

    fn dependencies_in_rules(&self, rules: &[u8]) -> Option<Dependencies> {
        let listed = depfile::prerequisites(rules);
        let files: BTreeSet<PathBuf> =
            listed.into_iter().map(|file| self.source_folder().join(file)).collect();

        let searches = if self.family == ToolFamily::Rustc {
            // rustc does not list the crates that it finds in a folder that `-L` names.
            if self.words.iter().any(|word| word.as_encoded_bytes().starts_with(b"-L")) {
                return None;
            }
            let modules = files.iter().filter(|file| *file != self.source);
            modules.filter_map(|module| search_for_rival_module(module)).collect()
        } else {
            let folders = self.includes.iter().cloned().collect();
            let compiler = Path::new(&self.words[0]);
            BTreeSet::from([gcc::header_search(&files, folders, compiler)])
        };
        let variables = depfile::variables(rules).into_iter().collect();
        Some(Dependencies { files, searches, variables })
    }

    /// What a self-contained compiler reads besides its source, without being told to. `None` if it may
    /// read more than can be known.
    fn implicit_dependencies(&self) -> Option<Dependencies> {
        let mut dependencies = Dependencies::default();
        match self.family {
            ToolFamily::Node => {
                // The nearest `package.json` says whether a script is a module.
                dependencies.searches.insert(Search {
                    folders: self.source_folder().ancestors().map(Path::to_owned).collect(),
                    names: vec!["package.json".into()],
                });
            }
            ToolFamily::Go => {
                let settings_file = go_settings_file();
                // Go reads packages from `GOPATH`, and C code, without reporting them.
                if may_use_gopath(&settings_file) || file_contains(self.source, "\"C\"") {
                    return None;
                }
                dependencies.searches.insert(Search::for_file(&settings_file));
            }
            _ => {}
        }
        Some(dependencies)
    }

    fn source_folder(&self) -> &Path {
        self.source.parent().unwrap_or(self.source)
    }
}

/// The file that an argument names by its absolute path, such as a library or a linker script. The path
/// may be the whole argument, or follow `=` or `@`.
fn file_named_by(word: &OsStr) -> Option<PathBuf> {
    let is_full_path_of_file = |path: &Path| path.is_absolute() && path.is_file();
    if is_full_path_of_file(Path::new(word)) {
        return Some(word.into());
    }
    let (_, after_sign) = word.to_str()?.rsplit_once(['=', '@'])?;
    if is_full_path_of_file(Path::new(after_sign)) { Some(after_sign.into()) } else { None }
}

/// A search for the other file that could hold a Rust module. `m.rs` and `m/mod.rs` are the same module,
/// and having both is an error.
fn search_for_rival_module(module_file: &Path) -> Option<Search> {
    let name = module_file.file_name()?.to_str()?;
    let rival = if name == "mod.rs" {
        module_file.parent()?.with_added_extension("rs")
    } else {
        let module = name.strip_suffix(".rs")?;
        module_file.with_file_name(module).join("mod.rs")
    };
    Some(Search::for_file(&rival))
}

/// The folder in which Go keeps all that it has compiled, whoever wrote it.
pub fn go_cache() -> Option<PathBuf> {
    match env::var_os("GOCACHE") {
        Some(folder) => Some(folder.into()),
        None => Some(user_caches()?.join("go-build")),
    }
}

/// Where `go env -w` keeps its settings.
fn go_settings_file() -> PathBuf {
    match env::var_os("GOENV") {
        Some(file) => file.into(),
        None => user_settings().unwrap_or_default().join("go/env"),
    }
}

/// Whether `GO111MODULE` is set, which can make Go look for packages in `GOPATH`.
fn may_use_gopath(settings_file: &Path) -> bool {
    env::var_os("GO111MODULE").is_some() || file_contains(settings_file, "GO111MODULE")
}

fn file_contains(file: &Path, text: &str) -> bool {
    read_small_file(file).is_ok_and(|content| content.contains(text))
}
