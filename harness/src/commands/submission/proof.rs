//! Makes a solution's bundle, and proves it as an online judge would run it: alone in a shallow
//! folder, by the judge's row of the language table, and without the user's files.

use std::path::{Path, PathBuf};
use std::{env, io};

use anyhow::{Context as _, Result, anyhow, bail};
use harness_base::disk::{RealPath, TempFolder};
use harness_base::text::{counted, display_path, quoted_briefly};
use harness_engine::build::{BuildError, Profile, judges_row, left_out_for_judge};
use harness_engine::cache::{Dependencies, Search, UsedSnapshots};
use harness_engine::prepare::Builds;
use harness_engine::runnable::Runnable;
use harness_exec::can_isolate;
use harness_model::{Event, Language, Solution, Source};
use harness_report::try_out::compile_error;
use harness_source::bundle::{self, Bundle, ObservedReads, ObservedSearch};
use harness_source::opened_files;

use super::users_files::{UsersFiles, entries_of};
use super::{BundleCheck, Submission, passes_or_explain};
use crate::commands::Context;
use crate::commands::building::{explain_build_error, new_builder, open_cache};
use crate::commands::judging::Judged;

/// The shallowest folder in which anyone may write on Unix.
const SHALLOW_FOLDER: &str = "/tmp";
/// The variables that every compiler gets as a judge has them, whatever the user has set.
const JUDGES_VARIABLES: [&str; 2] = ["ONLINE_JUDGE", "LOCAL"];
/// The extensions of the headers that a grader may include.
const HEADER_EXTENSIONS: [&str; 2] = ["h", "hpp"];

/// The surroundings in which a solution's bundle is built and run.
pub struct Proof<'a> {
    submission: &'a Submission,
    /// The solution's row as the user has it.
    own_row: &'a Language,
    judges_row: Language,
    /// Where the bundle is written.
    folder: TempFolder,
    users_files: UsersFiles,
    /// Whether the system keeps the bundle and its compiler from reading the user's files.
    is_isolated: bool,
}

/// A bundle that has passed its check.
pub struct ProvedBundle {
    pub bundle: Bundle,
    /// The folder that holds the bundle's file, until this is dropped.
    pub folder: TempFolder,
    /// What the check showed, such as `it passes 2 cases`.
    pub outcome: String,
}

/// A bundle that has been written to its folder, and given to its compiler.
struct BuiltBundle {
    bundle: Bundle,
    source: Source,
    build: Build,
}

/// What came of building a source.
struct Build {
    program: Result<Runnable, BuildError>,
    /// What the compiler read.
    snapshots: UsedSnapshots,
}

/// How much of a library crate goes into a bundle.
#[derive(Clone, Copy, PartialEq)]
enum Libraries {
    /// What seems unused is left out, so the bundle is smaller but may not build.
    Pruned,
    Whole,
}

impl<'a> Proof<'a> {
    pub fn new(context: &Context, submission: &'a Submission) -> Result<Self> {
        let single = &submission.single;
        let own_row = submission.solution.source.language();
        let own_row = own_row.context("it is a command, and has no source")?;
        let mut judges_row = judges_row(own_row, single.root.config.languages.default_for(own_row));
        single.problem().site_rules.add_flags(&mut judges_row);

        let folder = new_shallow_folder().context("cannot make a temporary folder")?;
        let is_isolated = context.may_confine && can_isolate();
        let mut users_files = users_files(submission, &judges_row)?;
        users_files.except(folder.path());
        if is_isolated {
            users_files.add_all_but_the_system();
        }
        Ok(Self { submission, own_row, judges_row, folder, users_files, is_isolated })
    }

    /// Makes the bundle and checks it. `observed` is what the source read on the cases, if it was
    /// judged. If the source itself does not compile, this shows the compiler's message and returns
    /// `None`.
    pub fn prove(
        self,
        context: &mut Context,
        check: BundleCheck,
        mut observed: Dependencies,
    ) -> Result<Option<ProvedBundle>> {
        let solution = &self.submission.solution;
        if let Some(probe) = bundle::probe(&solution.source) {
            match self.build(context, &probe).program {
                Ok(script) => {
                    observed.merge(script.observe_without_input(&self.submission.single.pool)?);
                }
                Err(BuildError::CompileError(message)) => {
                    self.show_compile_error(context, &message);
                    return Ok(None);
                }
                // The bundle's own build tells of any other fault, such as a missing interpreter.
                Err(_) => {}
            }
        }
        let observed = self.without_harness_files(observed)?;
        self.check_that_no_data_is_read(&observed)?;

        let mut built = self.build_bundle(context, &observed, Libraries::Pruned)?;
        // Pruning may have removed code that is needed, so a bundle that does not build is made again
        // whole. Only a Cargo workspace has library crates to prune.
        let is_in_workspace = solution.source.workspace_binary().is_some();
        if is_in_workspace && built.build.program.is_err() {
            built = self.build_bundle(context, &observed, Libraries::Whole)?;
        }
        context.cancel.check()?;

        let BuiltBundle { bundle, source, build } = built;
        if let Ok(runnable) = &build.program
            && let Some(flag) = runnable.program.needed_flag()
        {
            context
                .console
                .warn(&format!("the bundle builds only with {flag}, so choose that on the site"));
        }
        if let Err(error) = build.program {
            let source_build = self.build(context, &solution.source);
            match source_build.program {
                Err(BuildError::CompileError(message)) => {
                    self.show_compile_error(context, &message);
                    return Ok(None);
                }
                Err(BuildError::Missing(missing)) => bail!("{missing}"),
                _ => {}
            }
            let BuildError::CompileError(message) = error else {
                return Err(explain_build_error("its bundle", error));
            };
            // The temporary folder will have gone by the time that the user reads this.
            let message = message.replace(&display_path(self.folder.path()), "bundle");
            let error = explain_build_error("its bundle", BuildError::CompileError(message));
            bail!("{error}\n{}", self.differences(&bundle));
        }
        for (_, snapshot) in build.snapshots.iter() {
            self.check_that_none_is_users(snapshot.files())?;
            check_that_none_is_set(snapshot.variables())?;
        }

        self.check_opened_files(context, &bundle)?;

        let outcome = match check {
            BundleCheck::Judge => {
                let case_count = self.judge(context, &bundle, &source)?;
                format!("it passes {}", counted(case_count, "case"))
            }
            BundleCheck::Build => "it builds, and was not judged".to_owned(),
        };
        Ok(Some(ProvedBundle { bundle, folder: self.folder, outcome }))
    }

    /// Shows what the compiler said of the source.
    fn show_compile_error(&self, context: &Context, message: &str) {
        context.console.print_to_stderr(&compile_error(&self.submission.solution.name, message));
    }

    /// What was observed, without the cache, which holds the hook and any driver or grader.
    fn without_harness_files(&self, observed: Dependencies) -> Result<ObservedReads> {
        let cache = open_cache(&self.submission.single.root);
        let observed = observed.without_paths_in(cache.folder()?);
        let mut searches = Vec::new();
        for Search { names, folders } in observed.searches {
            searches.push(ObservedSearch { names, folders });
        }
        Ok(ObservedReads { files: observed.files.into_iter().collect(), searches })
    }

    /// Fails if the source has read a file of the user's that is not code, and so is in no bundle.
    /// The bundle might pass these cases without it, and still need it on others.
    fn check_that_no_data_is_read(&self, observed: &ObservedReads) -> Result<()> {
        for file in &observed.files {
            let extension = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
            // Python keeps a module's bytecode in a file of its own.
            let is_code = self.own_row.has_extension(&extension) || extension == "pyc";
            if !is_code && self.users_files.has(file) {
                return Err(still_reads(file));
            }
        }
        Ok(())
    }

    fn check_that_none_is_users<'f>(
        &self,
        mut files: impl Iterator<Item = &'f Path>,
    ) -> Result<()> {
        match files.find(|file| self.users_files.has(file)) {
            Some(file) => Err(still_reads(file)),
            None => Ok(()),
        }
    }

    /// Fails if the bundle's code always opens one of the user's files by its whole path. No run may
    /// show that, as when there are no cases. If it only may, this warns, since the code may be local.
    fn check_opened_files(&self, context: &Context, bundle: &Bundle) -> Result<()> {
        for opened in opened_files(&self.judges_row, &String::from_utf8_lossy(&bundle.content)) {
            let file = Path::new(&opened.path);
            if opened.is_output || !file.is_absolute() || !self.users_files.has(file) {
                continue;
            }
            if opened.is_certain {
                return Err(still_reads(file));
            }
            let name = display_path(file);
            context
                .console
                .warn(&format!("the bundle may open {name}, which the judge will not have"));
        }
        Ok(())
    }

    /// Makes the solution's bundle, writes it into the folder, and builds it there.
    fn build_bundle(
        &self,
        context: &mut Context,
        observed: &ObservedReads,
        libraries: Libraries,
    ) -> Result<BuiltBundle> {
        let original = &self.submission.solution.source;
        let may_prune = libraries == Libraries::Pruned;
        let bundle = bundle::make(original, observed, may_prune)?;
        let mut source =
            bundle.write_alone(original, self.judges_row.clone(), self.folder.path())?;
        if self.is_isolated
            && let Source::File(file) = &mut source
        {
            file.isolation = Some(self.users_files.isolation());
        }
        let build = self.build(context, &source);
        Ok(BuiltBundle { bundle, source, build })
    }

    /// Builds a source in the solution's place.
    fn build(&self, context: &mut Context, source: &Source) -> Build {
        let single = &self.submission.single;
        let cache = open_cache(&single.root);
        let mut builder = new_builder(&single.root, &cache);
        builder.returns_snapshots = true;
        let mut progress = |event: Event<'_>| context.console.show_progress(&event);
        let wanted = vec![(source, Profile::Optimised)];
        let builds = Builds::make(wanted, &builder, &single.pool, &mut progress);
        context.console.end_stage();

        let solution = Solution { source: source.clone(), ..self.submission.solution.clone() };
        let program = builds.solution(&single.selected, &solution, Profile::Optimised);
        Build { program, snapshots: builds.into_snapshots() }
    }

    /// Fails unless the bundle passes without reading the user's files. Returns the number of cases
    /// that it passed.
    fn judge(&self, context: &mut Context, bundle: &Bundle, source: &Source) -> Result<usize> {
        let Judged { report, snapshots } = self.submission.judge(context, source)?;
        let observed = snapshots.observed_in(source);
        self.check_that_none_is_users(observed.files.iter().map(PathBuf::as_path))?;
        if !passes_or_explain(context, &report)? {
            let differences = self.differences(bundle);
            bail!("the source passes, but its bundle does not\n{differences}");
        }
        Ok(report.summary().cases)
    }

    /// Says what the source had and its bundle did not, for the message about a bundle that fails.
    fn differences(&self, bundle: &Bundle) -> String {
        let mut lines = vec![
            "the bundle is built and run as on the judge, without your flags and your other files"
                .to_owned(),
        ];
        let left_out = left_out_for_judge(self.own_row, &self.judges_row);
        if !left_out.is_empty() {
            lines.push(format!("it did not get {}", quoted_briefly(left_out)));
            if !self.own_row.runs_its_source() {
                let name = &self.own_row.name;
                lines.push(format!(
                    "if the judge has a flag too, list it in `judge-flags` under [languages.{name}]"
                ));
            }
        }
        let named_files = self.users_files_named_in(bundle);
        if !named_files.is_empty() {
            let names = quoted_briefly(named_files.iter().map(|file| display_path(file)));
            lines.push(format!("it names {names}, which the judge will not have"));
        } else if self.is_isolated {
            let advice = "if a tool was denied one of its own files, pass --no-sandbox";
            lines.push(advice.to_owned());
        }
        lines.join("\n")
    }

    /// The user's files whose paths a bundle has in quotes: whole, from the source's folder, or from
    /// the home. A compiled program does not report what it opens, so its failure is explained by this.
    fn users_files_named_in(&self, bundle: &Bundle) -> Vec<PathBuf> {
        let source_path = self.submission.solution.source.path();
        let mut starts: Vec<PathBuf> = env::home_dir().into_iter().collect();
        starts.extend(source_path.and_then(Path::parent).map(Path::to_owned));

        let text = String::from_utf8_lossy(&bundle.content);
        let mut files = Vec::new();
        for piece in text.split(['"', '\'', '`']) {
            // A path may be joined to a folder's, as in `home + "/table"` or `"%s/table"`.
            let piece = piece.trim_start_matches("%s").trim_start_matches("{}");
            let relative_path = piece.trim_start_matches(['~', '/']);
            let mut paths: Vec<PathBuf> =
                starts.iter().map(|start| start.join(relative_path)).collect();
            paths.push(piece.into());
            paths.retain(|path| path.is_absolute() && self.users_files.has(path));
            files.extend(paths);
        }
        files.sort();
        files.dedup();
        files
    }
}

/// Fails if a compiler has put one of the user's variables into the program, as Rust's `env!` does.
fn check_that_none_is_set<'a>(variables: impl Iterator<Item = &'a str>) -> Result<()> {
    for name in variables {
        let is_users = !JUDGES_VARIABLES.contains(&name) && env::var_os(name).is_some();
        // Cargo sets its own variables for each package.
        if is_users && !name.starts_with("CARGO") {
            bail!("it is built with your variable `{name}`, which the judge will not have");
        }
    }
    Ok(())
}

fn still_reads(file: &Path) -> anyhow::Error {
    anyhow!("it still reads {}, which the judge will not have", display_path(file))
}

/// The files that are known to be the user's: those below the root, a folder of `include` or the
/// solution's folder. The tools of the judge's row, and all else that it names, are not among them.
fn users_files(submission: &Submission, judges_row: &Language) -> Result<UsersFiles> {
    let root = &submission.single.root;
    let source = &submission.solution.source;
    let mut folders: Vec<&Path> = root.config.includes.iter().map(PathBuf::as_path).collect();
    folders.push(&root.folder);
    folders.extend(source.path().and_then(Path::parent));
    let mut files = UsersFiles::in_folders(&folders);

    let cache = open_cache(root);
    files.except(cache.folder()?);
    for tool in new_builder(root, &cache).tool_files(&submission.single.pool, judges_row)? {
        files.except_tool(&tool);
    }
    for word in judges_row.compile.iter().chain(&judges_row.run).chain(&judges_row.env) {
        for path in paths_in(word) {
            files.except(&path);
        }
    }
    // The judge supplies the grader, with its headers.
    if let Source::File(file) = source
        && let Some(grader) = &file.grader
        && let Some(folder) = grader.path.parent()
    {
        for path in entries_of(folder) {
            let extension = path.extension().unwrap_or_default();
            if HEADER_EXTENSIONS.iter().any(|known| extension == *known) {
                files.except(&path);
            }
        }
    }
    Ok(files)
}

/// The absolute paths that a word of a row names, as `/a`, `-I/a` and `NAME=/a:/b` do.
fn paths_in(word: &str) -> Vec<PathBuf> {
    let mut value = word.split_once('=').map_or(word, |(_, value)| value);
    if let Some(flag) = value.strip_prefix('-') {
        // The flag's letters end where the path begins, which on Windows is at a letter too.
        value = flag;
        while !Path::new(value).is_absolute()
            && let Some(rest) = value.strip_prefix(|letter: char| letter.is_ascii_alphabetic())
        {
            value = rest;
        }
    }
    env::split_paths(value).filter(|path| path.is_absolute()).collect()
}

/// A new temporary folder, by a path that has no links in it. A judge keeps a source near the top of
/// its disk, so the folder is as shallow as one can be.
fn new_shallow_folder() -> io::Result<TempFolder> {
    if cfg!(unix)
        && let Ok(parent) = Path::new(SHALLOW_FOLDER).real()
    {
        TempFolder::sweep(&parent);
        if let Ok(folder) = TempFolder::new_in(&parent) {
            return Ok(folder);
        }
    }
    TempFolder::new_in(&env::temp_dir().real()?)
}
