//! Builds one source file by its row of the language table, once for each content.

mod invoke;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::stage::{self, read};
use super::template::Placeholders;
use super::toolchain::Tool;
use super::{BuildError, BuildResult, Builder, Profile, Program, depfile, java, testlib};
use crate::cache::Key;
use crate::exec::Runner;
use crate::function::{self, DriverFiles};
use crate::model::{Missing, SourceFile};
use crate::text::{decoded, display_path, name_of};

const BINARY: &str = "program";
const DEPS: &str = "deps";
/// How often a build is begun again because its files changed under it.
const ATTEMPTS: usize = 5;

pub fn build(
    builder: &Builder<'_>,
    runner: &mut Runner,
    file: &SourceFile,
    profile: Profile,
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
        if let Some(built) = SourceBuild::new(builder, file, profile, &tools)?.build(runner)? {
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
        let content = read(&file.path)?;
        let folder = file.path.parent().unwrap_or(&file.path);
        let mut values = Placeholders::default().with("source", &file.path).with("folder", folder);
        if let Some((_, runtime)) =
            tools.iter().find(|(name, _)| Some(*name) == file.language.runtime())
        {
            values = values.with("runtime", &runtime.path);
        }
        if file.language.uses("class") || file.language.uses("main-class") {
            let classes = java::classes(&String::from_utf8_lossy(&decoded(&content)?));
            values = values.with("class", classes.public).with("main-class", classes.main);
        }
        let mut includes = file.includes.clone();
        if mentions(&content, testlib::NAME) {
            includes.splice(..0, testlib::near(folder));
        }
        let mut driver = None;
        if let Some(call) = &file.call {
            let name = name_of(file.path.file_name().unwrap_or_default());
            let text = String::from_utf8_lossy(&decoded(&content)?).into_owned();
            let files = function::driver_files(&file.language, call, &name, &text)
                .with_context(|| display_path(&file.path))?;
            values = values.with_list("main-class", files.main_class);
            driver = Some(files);
            // Its copy must still find the headers beside it.
            includes.extend(mentions(&content, "#include \"").then(|| folder.to_owned()));
        }
        Ok(Self { builder, file, profile, tools, content, values, includes, driver })
    }

    fn folder(&self) -> &Path {
        self.file.path.parent().unwrap_or(&self.file.path)
    }

    /// These words, and those that `--debug` adds to them.
    fn with_debug(&self, words: &[String], debug: &[String]) -> Vec<String> {
        [words, if self.profile == Profile::Debug { debug } else { &[] }].concat()
    }

    /// `None` if a file changed meanwhile.
    fn build(&self, runner: &mut Runner) -> Result<Option<BuildResult>> {
        let (cache, language) = (self.builder.cache, &self.file.language);
        let origin = self.key()?;
        if language.compile.is_empty() && self.driver.is_none() {
            return Ok(Some(self.program(origin, None)));
        }
        // Which other files the compiler reads is known only from an earlier build.
        let key = origin
            .with_all(self.includes.iter().map(|folder| folder.as_os_str().as_encoded_bytes()));
        let known: Vec<PathBuf> = cache.recall(key).unwrap_or_default();
        let before = self.contents_of(&known);
        if let Some((contents, products)) =
            before.and_then(|contents| Some((contents, cache.find(key.and(contents))?)))
        {
            return Ok(Some(self.program(origin.and(contents), Some(products))));
        }

        let draft = cache.draft()?;
        let refusal = self.compile(runner, draft.path())?;
        // A compiler also refuses when its source, or the folder for its products, has gone.
        if !draft.path().exists() || !read(&self.file.path).is_ok_and(|now| now == self.content) {
            return Ok(None);
        }
        if let Some(refusal) = refusal {
            return Ok(Some(Err(BuildError::CompileError(refusal))));
        }
        let dependencies = self.dependencies(draft.path());
        let after = self
            .contents_of(&dependencies)
            .filter(|&after| dependencies != known || before == Some(after));
        let Some(contents) = after else { return Ok(None) };
        cache.remember(key, &dependencies);
        Ok(Some(self.program(origin.and(contents), Some(cache.publish(draft, key.and(contents))?))))
    }

    fn key(&self) -> Result<Key> {
        let SourceFile { path, language, companions, headers, .. } = self.file;
        let name = |path: &Path| path.file_name().unwrap_or_default().as_encoded_bytes().to_owned();
        let mut key = Key::new("build")
            .with(&self.content)
            .with(name(path))
            .with_all(&language.copy_as)
            .with_all(self.with_debug(&language.compile, &language.debug_flags))
            .with_all(self.tools.iter().map(|(_, tool)| &tool.version))
            .with_all(
                headers
                    .iter()
                    .chain(self.driver.iter().flat_map(|driver| &driver.files))
                    .flat_map(|(name, text)| [name, text]),
            )
            .with_all(self.driver.iter().flat_map(|driver| &driver.arguments));
        for companion in companions {
            key = key.with(name(companion)).with(read(companion)?);
        }
        Ok(key)
    }

    fn contents_of(&self, files: &[PathBuf]) -> Option<Key> {
        files.iter().try_fold(Key::new("contents"), |key, file| {
            Some(key.and(Key::of_file(&self.folder().join(file)).ok()?))
        })
    }

    /// The other files that the compiler read, from the source's folder where they lie in it.
    fn dependencies(&self, products: &Path) -> Vec<PathBuf> {
        let listed = depfile::parse(&fs::read(products.join(DEPS)).unwrap_or_default());
        let cache = self.builder.cache.folder().unwrap_or(products);
        let others = listed
            .iter()
            .map(|file| self.folder().join(file))
            .filter(|file| *file != self.file.path && !file.starts_with(cache) && file.is_file());
        others.map(|file| file.strip_prefix(self.folder()).unwrap_or(&file).to_owned()).collect()
    }

    fn values_in(&self, products: &Path) -> Placeholders {
        self.values
            .clone()
            .with("build", products)
            .with("binary", products.join(BINARY))
            .with("deps", products.join(DEPS))
    }

    fn program(&self, origin: Key, products: Option<PathBuf>) -> BuildResult {
        let (language, folder) =
            (&self.file.language, products.as_deref().unwrap_or(Path::new("")));
        let mut run = language.run.clone();
        if language.runtime().is_some() {
            run[0] = "{runtime}".to_owned();
        }
        let mut values = self.values_in(folder);
        let fallback_copy_name =
            self.fallback_copy_name().map(|name| folder.join(stage::SOURCES).join(name));
        if let Some(copy) = fallback_copy_name.filter(|copy| products.is_some() && copy.exists()) {
            values = values.with("source", copy);
        }
        if let Some(driver) = &self.driver {
            run.push("{arguments}".to_owned());
            values = values.with_list("arguments", &driver.arguments).with_list(
                "source",
                [&folder.join(stage::SOURCES).join(&driver.files[0].0), &self.file.path],
            );
        }
        let files =
            language.runs_its_source().then(|| self.file.path.clone()).into_iter().collect();
        Ok(Program {
            run,
            env: self.with_debug(&language.env, &language.debug_env),
            values,
            origin,
            files,
            products,
        })
    }
}

fn mentions(content: &[u8], text: &str) -> bool {
    memchr::memmem::find(content, text.as_bytes()).is_some()
}
