//! Builds one source file by its row of the language table, once for each content.

mod invoke;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use anyhow::{Context, Result, bail};
use harness_base::text::{decoded, display_path, name_of};
use harness_base::{Fingerprint, disk};
use harness_exec::{Isolation, Runner};
use harness_model::{Call, GivenFile, Language, Missing, SourceFile};
use harness_source::{DriverFiles, java_classes};

use super::observer::{Observer, are_runs_accounted_for};
use super::program::ProgramCode;
use super::stage::{self, read};
use super::template::Placeholders;
use super::toolchain::Tool;
use super::{
    BuildError, BuildResult, Builder, Profile, Program, assembly, grader, own_files, shebang,
    stack, testlib, warnings,
};
use crate::cache::{Entry, Snapshot, UsedSnapshots};
use invoke::Compilation;

pub(super) const BINARY: &str = if cfg!(windows) { "program.exe" } else { "program" };
const DEPS: &str = "deps";
/// How often a build is begun again because its files changed under it.
const ATTEMPTS: usize = 5;

pub fn build(
    builder: &Builder<'_>,
    runner: &mut Runner,
    file: &SourceFile,
    profile: Profile,
    snapshots: &mut UsedSnapshots,
) -> Result<BuildResult> {
    let (source, language) = (file.path.clone(), &file.language);
    if file.call.as_deref() == Some(&Call::NoDriver) {
        return Ok(Err(BuildError::Missing(Missing::Driver {
            source,
            language: language.name.clone(),
        })));
    }
    if let Some(changes) = &file.assembly {
        let copy = assembly::assemble(builder.cache, file, changes)?;
        let in_users_terms = |said: String| {
            let (shown, own) = (display_path(copy.folder()), display_path(file.folder()));
            said.replace(&*copy.folder().to_string_lossy(), &own).replace(&shown, &own)
        };
        return Ok(build(builder, runner, &copy, profile, snapshots)?.map_err(
            |error| match error {
                BuildError::CompileError(said) => BuildError::CompileError(in_users_terms(said)),
                BuildError::Missing(Missing::Tool { tool, language, .. }) => {
                    BuildError::Missing(Missing::Tool { tool, source, language })
                }
                other => other,
            },
        ));
    }
    let built = build_by_row(builder, runner, file, profile, snapshots)?;
    // A script that the row's interpreter refuses may be for another, such as Python 2.
    let runtime = language.runtime().filter(|_| language.runs_its_source());
    let (Err(BuildError::CompileError(_)), Some(runtime)) = (&built, runtime) else {
        return Ok(built);
    };
    let Some(name) = shebang::other_interpreter(&decoded(&read(&source)?)?, runtime) else {
        return Ok(built);
    };
    if builder.toolchain.runtime(runner, name.as_ref())?.is_none() {
        return Ok(Err(BuildError::Missing(Missing::Version {
            source,
            wanted: format!("`{name}`"),
        })));
    }
    // The row's syntax check suits only its own kind of interpreter.
    let is_same_kind = name.starts_with("python3") || name.starts_with("pypy3");
    let language = Language {
        compile: if is_same_kind { language.compile.clone() } else { Vec::new() },
        run: vec![name, "{source}".to_owned()],
        run_is_self_contained: false,
        ..Language::clone(language)
    };
    build_by_row(
        builder,
        runner,
        &SourceFile { language: language.into(), ..file.clone() },
        profile,
        snapshots,
    )
}

fn build_by_row(
    builder: &Builder<'_>,
    runner: &mut Runner,
    file: &SourceFile,
    profile: Profile,
    snapshots: &mut UsedSnapshots,
) -> Result<BuildResult> {
    let language = &file.language;
    let mut tools = Vec::new();
    for name in language.tools() {
        let tool = if Some(name) == language.runtime() {
            builder.toolchain.runtime(runner, name.as_ref())?
        } else {
            builder.toolchain.tool(runner, name.as_ref())?
        };
        let Some(tool) = tool else {
            let (tool, source, language) = (name.to_owned(), file.path.clone(), language.clone());
            return Ok(Err(BuildError::Missing(Missing::Tool { tool, source, language })));
        };
        tools.push((name, tool));
    }
    // A file that is saved while it compiles must not be stored under either content's key.
    for _ in 0..ATTEMPTS {
        if let Some(built) =
            SourceBuild::new(builder, file, profile, &tools)?.build(runner, snapshots)?
        {
            return Ok(built);
        }
    }
    bail!("{} or the cache keeps changing while it is compiled", display_path(&file.path))
}

struct SourceBuild<'a> {
    builder: &'a Builder<'a>,
    file: &'a SourceFile,
    profile: Profile,
    tools: &'a [(&'a str, Tool)],
    /// The time just before anything was read.
    started: SystemTime,
    content: Vec<u8>,
    /// Those that do not depend on where the products go.
    values: Placeholders,
    includes: Vec<PathBuf>,
    driver: Option<DriverFiles>,
}

impl<'a> SourceBuild<'a> {
    fn new(
        builder: &'a Builder<'a>,
        file: &'a SourceFile,
        profile: Profile,
        tools: &'a [(&'a str, Tool)],
    ) -> Result<Self> {
        let (started, content) = (SystemTime::now(), read(&file.path)?);
        let folder = file.folder();
        let mut values = Placeholders::default().with("source", &file.path).with("folder", folder);
        if let Some((_, runtime)) =
            tools.iter().find(|(name, _)| Some(*name) == file.language.runtime())
        {
            values = values.with("runtime", &runtime.path);
        }
        if file.language.uses("class") || file.language.uses("main-class") {
            let classes = java_classes(&String::from_utf8_lossy(&decoded(&content)?));
            values = values
                .with("class", classes.public.as_deref().unwrap_or("Main"))
                .with("main-class", classes.main);
        }
        let mut includes = file.includes.clone();
        if mentions(&content, testlib::NAME) {
            includes.splice(..0, testlib::near(folder));
        }
        let mut driver = None;
        if let Some(call) = &file.call {
            let name = name_of(file.path.file_name().unwrap_or_default());
            let text = String::from_utf8_lossy(&decoded(&content)?).into_owned();
            let mut files = harness_source::driver_files(&file.language, call, &name, &text)
                .with_context(|| display_path(&file.path))?;
            files.files.extend(grader::companions(file)?);
            driver = Some(files);
            // Its copy must still find the headers beside it.
            includes.extend(mentions(&content, "#include \"").then(|| folder.to_owned()));
        } else if let Some(grader) = &file.grader {
            driver = Some(grader::files(file, grader)?);
            includes
                .splice(..0, [folder, grader.path.parent().unwrap_or(folder)].map(Path::to_owned));
        }
        if let Some(files) = &driver {
            values = values.with_list("main-class", &files.main_class);
        }
        Ok(Self { builder, file, profile, tools, started, content, values, includes, driver })
    }

    fn folder(&self) -> &Path {
        self.file.folder()
    }

    /// The source's isolation, if it has any, with its own folder and these ones left readable.
    fn isolation<'p>(&'p self, own: impl Iterator<Item = &'p Path>) -> Option<Isolation> {
        let mut isolation = self.file.isolation.clone()?;
        isolation.readable.extend(own.chain([self.folder()]).map(Path::to_owned));
        Some(isolation)
    }

    /// What is put in the program's working folder. A build that is run by scripts is all of it.
    fn working_files(&self, products: &Path) -> Vec<GivenFile> {
        if !self.file.runs_among_its_files {
            Vec::new()
        } else if self.file.language.run[0].starts_with("{build}/") {
            GivenFile::all_in(products)
        } else {
            assembly::files_of(self.file)
        }
    }

    /// These words, and those that `--debug` adds to them.
    fn with_debug(&self, words: &[String], debug: &[String]) -> Vec<String> {
        [words, if self.profile == Profile::Debug { debug } else { &[] }].concat()
    }

    fn tool(&self, name: &str) -> Option<&Tool> {
        self.tools.iter().find(|(known, _)| *known == name).map(|(_, tool)| tool)
    }

    fn runtime(&self) -> Option<&Tool> {
        self.tool(self.file.language.runtime()?)
    }

    /// Returns `None` if the source changed meanwhile.
    fn build(
        &self,
        runner: &mut Runner,
        snapshots: &mut UsedSnapshots,
    ) -> Result<Option<BuildResult>> {
        let (cache, folder, recipe) = (self.builder.cache, self.folder(), self.recipe()?);
        let limits = self.builder.compile_limits;
        let observer = self.runtime().map(|runtime| Observer::new(runtime, cache, runner, limits));
        let observer = observer.transpose()?.flatten();
        let ready = |products: Option<Entry>, read: Option<&Snapshot>| {
            Ok(Some(Ok(self.program(recipe, products, read, observer.clone()))))
        };
        if self.file.language.compile.is_empty() && self.driver.is_none() {
            return ready(None, Some(&Snapshot::default()));
        }
        // A build that read nothing in its own folder serves every copy of the source.
        let anywhere = Fingerprint::of(&("build", recipe, &self.includes));
        let here = Fingerprint::of(&(anywhere, folder));
        let mut earlier = |key| {
            let (key, read) = cache.current_key(key, folder)?;
            let read = Arc::new(read);
            snapshots.add(folder, &read);
            Some((cache.find(key)?, read))
        };
        if let Some((products, read)) = earlier(anywhere).or_else(|| earlier(here)) {
            return ready(Some(products), Some(&read));
        }

        // The ordinary build reports any error, so this refusal is not worth finding out again.
        let refused = Fingerprint::of(&("refused", recipe));
        if self.profile == Profile::Static && cache.recall(refused) == Some(true) {
            return Ok(Some(Err(BuildError::CompileError(String::new()))));
        }

        let draft = cache.draft()?;
        let Compilation { refusal, dependencies, .. } = self.compile(runner, &draft)?;
        // A compiler also refuses when its source, or the folder for its products, has gone.
        if !draft.exists() || !read(&self.file.path).is_ok_and(|now| now == self.content) {
            return Ok(None);
        }
        let snapshot =
            dependencies.map(|dependencies| Arc::new(Snapshot::take(dependencies, folder)));
        if let Some(snapshot) = &snapshot {
            snapshots.add(folder, snapshot);
        }
        if let Some(refusal) = refusal {
            if self.profile == Profile::Static {
                cache.remember(refused, &true);
            }
            return Ok(Some(Err(BuildError::CompileError(refusal))));
        }
        stack::enlarge(&draft.join(BINARY))?;
        // If a file was saved during the build, it is not known which content the compiler saw.
        let sources = self.file.companions.iter().chain([&self.file.path]).map(PathBuf::as_path);
        let read = snapshot.filter(|snapshot| {
            snapshot.is_settled_since(self.started)
                && disk::are_unchanged_since(sources, self.started)
        });
        let key = read.as_ref().map(|read| {
            cache.record_key(if read.holds_in_any_folder(folder) { anywhere } else { here }, read)
        });
        ready(Some(cache.publish(draft, key)?), read.as_deref())
    }

    /// The fingerprint of all that is known to decide the build before it has run.
    fn recipe(&self) -> Result<Fingerprint> {
        // Naming every field makes the compiler ask about a new one. The folders of headers count
        // by what is found in them, and the call and the grader by the driver's files. The
        // assembly has been done.
        let SourceFile {
            path,
            language,
            companions,
            headers,
            runs_among_its_files,
            isolation,
            includes: _,
            call: _,
            grader: _,
            assembly: _,
        } = self.file;
        let companions: Vec<_> = companions
            .iter()
            .map(|file| {
                Ok((
                    file.strip_prefix(self.folder()).ok().or(file.file_name().map(Path::new)),
                    read(file)?,
                ))
            })
            .collect::<Result<_>>()?;
        // A program can tell where its source lay, unless a copy is compiled or the row hides the folder.
        let knows_its_place =
            language.runs_its_source() || (language.copy_as.is_none() && !language.uses("folder"));
        let name = if knows_its_place { Some(path.as_os_str()) } else { path.file_name() };
        Ok(Fingerprint::of(&(
            name,
            &self.content,
            language,
            self.profile,
            self.tools,
            companions,
            headers,
            &self.driver,
            runs_among_its_files,
            // A build that could read everything must not serve an entrant.
            isolation.is_some(),
        )))
    }

    fn values_in(&self, products: &Path) -> Placeholders {
        self.values
            .clone()
            .with("build", products)
            .with("binary", products.join(BINARY))
            .with("deps", products.join(DEPS))
    }

    /// Whether the program may open files that no hook reports. `read` is what its build read.
    fn may_open_files(&self, read: &Snapshot) -> bool {
        let headers = read.files().filter(|file| file.starts_with(self.builder.root));
        let sources =
            self.file.companions.iter().chain(self.file.grader.iter().map(|grader| &grader.path));
        let mut others = headers.chain(sources.map(PathBuf::as_path));
        own_files::names_a_folder(&self.content) || others.any(own_files::file_names_a_folder)
    }

    /// `read` is what the build read, if that is known.
    fn program(
        &self,
        recipe: Fingerprint,
        products: Option<Entry>,
        read: Option<&Snapshot>,
        observer: Option<Observer>,
    ) -> Program {
        // The call decides how a case is read, also where it leaves the driver's files as they are.
        let content = products.as_ref().map(|products| products.content);
        let origin = Fingerprint::of(&(recipe, content, &self.file.call));
        let products = products.map(|products| products.folder);
        let (language, folder) =
            (&self.file.language, products.as_deref().unwrap_or(Path::new("")));
        let mut run = language.run.clone();
        if language.runtime().is_some() {
            run[0] = "{runtime}".to_owned();
        }
        let mut values = self.values_in(folder);
        let copy = self.copy_to_run().map(|name| folder.join(stage::SOURCES).join(name));
        if let Some(copy) = copy.filter(|copy| products.is_some() && copy.exists()) {
            values = values.with("source", copy);
        }
        if let Some(driver) = &self.driver {
            run.push("{arguments}".to_owned());
            values = values.with_list("arguments", &driver.arguments).with_list(
                "source",
                [&folder.join(stage::SOURCES).join(&driver.files[0].0), &self.file.path],
            );
        }
        let warned = products
            .as_ref()
            .and_then(|products| std::fs::read_to_string(products.join(warnings::FILE)).ok());
        let warned = warned.iter().flat_map(|text| text.lines()).map(str::to_owned).collect();

        let hook = observer.as_ref().and_then(|observer| observer.hook.parent());
        let isolation = self.isolation(products.as_deref().into_iter().chain(hook));
        let files = self.working_files(folder);
        let code = ProgramCode {
            folder: self.folder().to_owned(),
            products,
            scripts: language
                .runs_its_source()
                .then(|| self.file.path.clone())
                .into_iter()
                .collect(),
            read_at: self.started,
            is_accounted_for: are_runs_accounted_for(language, self.runtime())
                && read.is_some_and(|read| observer.is_some() || !self.may_open_files(read)),
            observer,
        };
        Program::new(origin, run, self.with_debug(&language.env, &language.debug_env), values, code)
            .in_language(language, warned)
            .in_surroundings(files, isolation)
    }
}

fn mentions(content: &[u8], text: &str) -> bool {
    memchr::memmem::find(content, text.as_bytes()).is_some()
}
