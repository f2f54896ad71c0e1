//! Builds one source file by its row of the language table, once for each content.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::template::Values;
use super::toolchain::Tool;
use super::{Builder, Built, Profile, Program, compile, depfile, java};
use crate::cache::Key;
use crate::exec::Runner;
use crate::model::SourceFile;
use crate::text::{Decoded, shown};

const BINARY: &str = "program";
const DEPS: &str = "deps";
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
        if mentions_testlib(&content) {
            let places =
                folder.ancestors().flat_map(|above| TESTLIB_PLACES.map(|place| above.join(place)));
            includes
                .splice(..0, places.into_iter().find(|place| place.join("testlib.h").is_file()));
        }
        Ok(Self { builder, file, profile, tools, content, values, includes })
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
        if language.compile.is_empty() {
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
            .with_all(headers.iter().flat_map(|(name, text)| [name, text]));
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
        let others = listed.iter().map(|file| self.folder().join(file)).filter(|file| {
            *file != self.file.path && !file.starts_with(products) && file.is_file()
        });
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
        let is_script = run.iter().any(|word| word.contains("{source}"));
        let files = is_script.then(|| self.file.path.clone()).into_iter().collect();
        Built::Ready(Program {
            run,
            env: self.with_debug(&language.env, &language.debug_env),
            values: self.values_in(products),
            origin,
            files,
        })
    }

    /// Gives the compiler's words if it refused.
    fn compile(&self, runner: &mut Runner, products: &Path) -> Result<Option<String>> {
        let SourceFile { path, language, headers, .. } = self.file;
        let write = |path: PathBuf, content: &[u8]| {
            let written = path
                .parent()
                .map_or(Ok(()), fs::create_dir_all)
                .and_then(|()| fs::write(&path, content));
            written.with_context(|| format!("cannot write {}", path.display())).map(|()| path)
        };
        let mut includes = self.includes.clone();
        for (name, text) in headers {
            // The second folder makes `../name` work, for sources one level down.
            write(products.join("include").join(name), text.as_bytes())?;
            write(products.join("include/below/.keep"), &[])?;
            includes.extend([products.join("include"), products.join("include/below")]);
        }
        let is_same_language = |other: &&PathBuf| {
            other.extension().is_some_and(|found| {
                language.extensions.iter().any(|known| found.eq_ignore_ascii_case(known))
            })
        };
        let mut companions: Vec<PathBuf> =
            self.file.companions.iter().filter(is_same_language).cloned().collect();
        let mut source = path.clone();
        if let Some(name) = self.values.fill(&language.copy_as).pop() {
            source = write(products.join("sources").join(name), &decoded(&self.content)?)?;
            for companion in &mut companions {
                *companion = write(
                    source.with_file_name(companion.file_name().unwrap_or_default()),
                    &read(companion)?,
                )?;
            }
        }
        let flags = includes.iter().flat_map(|folder| ["-I".as_ref(), folder.as_os_str()]);
        let values = self
            .values_in(products)
            .with("source", &source)
            .with_list("companions", companions)
            .with_list("includes", flags);
        let mut words = values.fill(&self.with_debug(&language.compile, &language.debug_flags));
        if let Some((_, compiler)) =
            self.tools.iter().find(|(name, _)| *name == language.compile[0])
        {
            words[0] = compiler.path.clone().into();
        }

        let Some(mut refusal) = compile::run(runner, words, self.builder.compile_time)? else {
            return Ok(None);
        };
        refusal = compile::with_name(&refusal, &source, &shown(path));
        if mentions_testlib(&self.content)
            && !includes.iter().any(|folder| folder.join("testlib.h").is_file())
        {
            let advice = "testlib.h was not found. Get it from https://github.com/MikeMirzayanov/testlib and put it beside the source\nor in a folder above, or name its folder in `include = [...]` of harness.toml.";
            refusal = format!("{advice}\n{refusal}");
        }
        Ok(Some(refusal))
    }
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", shown(path)))
}

fn decoded(content: &[u8]) -> Result<Vec<u8>> {
    let mut text = Vec::new();
    Decoded::new(content).read_to_end(&mut text)?;
    Ok(text)
}

fn mentions_testlib(content: &[u8]) -> bool {
    memchr::memmem::find(content, b"testlib.h").is_some()
}
