//! Builds one source file by its row of the language table, once for each content.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::driver::{self, Kit};
use super::stage::{self, read};
use super::template::Values;
use super::toolchain::Tool;
use super::{Builder, Built, Profile, Program, compile, depfile, header, java};
use crate::cache::Key;
use crate::exec::Runner;
use crate::model::{Dialect, SourceFile};
use crate::text::{Decoded, name_of, shown};

const BINARY: &str = "program";
const DEPS: &str = "deps";
const TESTLIB: &str = "testlib.h";
const TESTLIB_ADVICE: &str = "\
testlib.h was not found. Get it from https://github.com/MikeMirzayanov/testlib and put it beside the
source or in a folder above, or name its folder in `include = [...]` of harness.toml.
";
/// Where `testlib.h` is looked for, in the source's folder and each one above it.
const TESTLIB_PLACES: [&str; 4] = ["", "files", "third_party/testlib", "common"];

pub fn build(
    builder: &Builder<'_>,
    runner: &mut Runner,
    file: &SourceFile,
    profile: Profile,
) -> Result<Built> {
    let language = &file.language;
    let mut tools = Vec::new();
    for name in language.tools() {
        let is_runtime = Some(name) == language.runtime();
        match if is_runtime {
            builder.toolchain.runtime(runner, name.as_ref())?
        } else {
            builder.toolchain.tool(runner, name.as_ref())?
        } {
            Some(tool) => tools.push((name, tool)),
            None => {
                let advice = language
                    .install
                    .as_ref()
                    .map_or_else(String::new, |install| format!("; install {install}"));
                return Ok(Built::MissingTool(format!(
                    "{} needs `{name}`, which was not found{advice}",
                    shown(&file.path)
                )));
            }
        }
    }
    // A file that is saved while it compiles must not be stored under either content's key.
    for _ in 0..5 {
        if let Some(built) = Job::new(builder, file, profile, &tools)?.build(runner)? {
            return Ok(built);
        }
    }
    bail!("{} keeps changing while it is compiled", shown(&file.path))
}

struct Job<'a> {
    builder: &'a Builder<'a>,
    file: &'a SourceFile,
    profile: Profile,
    tools: &'a [(&'a str, Tool)],
    content: Vec<u8>,
    /// Those that do not depend on where the products go.
    values: Values,
    includes: Vec<PathBuf>,
    kit: Option<Kit>,
}

impl<'a> Job<'a> {
    fn new(
        builder: &'a Builder<'a>,
        file: &'a SourceFile,
        profile: Profile,
        tools: &'a [(&'a str, Tool)],
    ) -> Result<Self> {
        let content = read(&file.path)?;
        let folder = file.path.parent().unwrap_or(&file.path);
        let mut values = Values::default().with("source", &file.path).with("folder", folder);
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
        if mentions(&content, TESTLIB) {
            let places =
                folder.ancestors().flat_map(|above| TESTLIB_PLACES.map(|place| above.join(place)));
            includes.splice(..0, places.into_iter().find(|place| place.join(TESTLIB).is_file()));
        }
        let mut kit = None;
        if let Some((call, dialect)) = file.call.as_ref().zip(Dialect::of(&file.language)) {
            let name = name_of(file.path.file_name().unwrap_or_default());
            kit = Some(
                driver::kit(dialect, call, &name, &String::from_utf8_lossy(&decoded(&content)?))
                    .with_context(|| shown(&file.path))?,
            );
            values = values.with("main-class", "HarnessDriver");
            // Its copy must still find the headers beside it.
            includes.extend(mentions(&content, "#include \"").then(|| folder.to_owned()));
        }
        Ok(Self { builder, file, profile, tools, content, values, includes, kit })
    }

    fn folder(&self) -> &Path {
        self.file.path.parent().unwrap_or(&self.file.path)
    }

    /// These words, and those that `--debug` adds to them.
    fn with_debug(&self, words: &[String], debug: &[String]) -> Vec<String> {
        [words, if self.profile == Profile::Debug { debug } else { &[] }].concat()
    }

    /// `None` if a file changed meanwhile.
    fn build(&self, runner: &mut Runner) -> Result<Option<Built>> {
        let (cache, language) = (self.builder.cache, &self.file.language);
        let origin = self.key()?;
        if language.compile.is_empty() && self.kit.is_none() {
            return Ok(Some(self.program(origin, Path::new(""))));
        }
        // Which other files the compiler reads is known only from an earlier build.
        let key = origin
            .with_all(self.includes.iter().map(|folder| folder.as_os_str().as_encoded_bytes()));
        let known: Vec<PathBuf> = cache.recall(key).unwrap_or_default();
        let before = self.contents_of(&known);
        if let Some((contents, products)) =
            before.and_then(|contents| Some((contents, cache.find(key.and(contents))?)))
        {
            return Ok(Some(self.program(origin.and(contents), &products)));
        }

        let draft = cache.draft()?;
        if let Some(refusal) = self.compile(runner, draft.path())? {
            return Ok(Some(Built::Rejected(refusal)));
        }
        let dependencies = self.dependencies(draft.path());
        let after = self
            .contents_of(&dependencies)
            .filter(|&after| dependencies != known || before == Some(after));
        let Some(contents) =
            after.filter(|_| read(&self.file.path).is_ok_and(|now| now == self.content))
        else {
            return Ok(None);
        };
        cache.remember(key, &dependencies);
        Ok(Some(self.program(origin.and(contents), &cache.publish(draft, key.and(contents))?)))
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
                    .chain(self.kit.iter().flat_map(|kit| &kit.files))
                    .flat_map(|(name, text)| [name, text]),
            )
            .with_all(self.kit.iter().flat_map(|kit| &kit.arguments));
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

    fn values_in(&self, products: &Path) -> Values {
        self.values
            .clone()
            .with("build", products)
            .with("binary", products.join(BINARY))
            .with("deps", products.join(DEPS))
    }

    fn program(&self, origin: Key, products: &Path) -> Built {
        let language = &self.file.language;
        let mut run = language.run.clone();
        if language.runtime().is_some() {
            run[0] = "{runtime}".to_owned();
        }
        let mut values = self.values_in(products);
        if let Some(kit) = &self.kit {
            run.push("{arguments}".to_owned());
            values = values.with_list("arguments", &kit.arguments).with_list(
                "source",
                [&products.join(stage::SOURCES).join(&kit.files[0].0), &self.file.path],
            );
        }
        let files =
            language.runs_its_source().then(|| self.file.path.clone()).into_iter().collect();
        Built::Ready(Program {
            run,
            env: self.with_debug(&language.env, &language.debug_env),
            values,
            origin,
            files,
        })
    }

    /// Gives the compiler's words if it refused.
    fn compile(&self, runner: &mut Runner, products: &Path) -> Result<Option<String>> {
        let language = &self.file.language;
        let copy = self
            .values
            .fill(&language.copy_as)
            .pop()
            .map(|name| decoded(&self.content).map(|content| (PathBuf::from(name), content)))
            .transpose()?;
        let staged = stage::stage(
            self.file,
            self.kit.as_ref(),
            copy.as_ref().map(|(name, content)| (name.as_path(), &content[..])),
            products,
        )?;
        if language.compile.is_empty() {
            return Ok(None);
        }
        let command = self.with_debug(&language.compile, &language.debug_flags);
        let compiler =
            self.tools.iter().find(|(name, _)| *name == command[0]).map(|(_, tool)| tool);
        let wants_header = self.kit.is_some() || mentions(&self.content, header::NAME);
        let header = compiler
            .filter(|_| wants_header)
            .and_then(|compiler| header::precompiled(self.builder, runner, compiler, &command));

        let includes: Vec<&PathBuf> =
            header.iter().chain(&self.includes).chain(&staged.includes).collect();
        let flags = includes.iter().flat_map(|folder| ["-I".as_ref(), folder.as_os_str()]);
        let mut values = self
            .values_in(products)
            .with("source", &staged.source)
            .with_list("companions", staged.companions)
            .with_list("includes", flags);
        if self.kit.is_some() {
            // The folder's prefix is what compilers strip from the names in a panic.
            values = values.with("folder", staged.own.parent().unwrap_or(products));
        }
        let mut words = values.fill(&command);
        if let Some(compiler) = compiler {
            words[0] = compiler.path.clone().into();
        }

        let Some(refusal) = compile::run(runner, words, self.builder.compile_time)? else {
            return Ok(None);
        };
        if let Some((_, unsupported)) = refusal
            .lines()
            .filter(|line| self.kit.is_some() && line.starts_with("error"))
            .find_map(|line| line.split_once(driver::MARK))
        {
            bail!("{}: {unsupported}", shown(&self.file.path));
        }
        let lacks_testlib = mentions(&self.content, TESTLIB)
            && !includes.iter().any(|folder| folder.join(TESTLIB).is_file());
        Ok(Some(format!(
            "{}{}",
            if lacks_testlib { TESTLIB_ADVICE } else { "" },
            compile::with_name(&refusal, &staged.own, &shown(&self.file.path))
        )))
    }
}

fn decoded(content: &[u8]) -> Result<Vec<u8>> {
    let mut text = Vec::new();
    Decoded::new(content).read_to_end(&mut text)?;
    Ok(text)
}

fn mentions(content: &[u8], text: &str) -> bool {
    memchr::memmem::find(content, text.as_bytes()).is_some()
}
