//! Builds one source file by its row of the language table, once for each content.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::toolchain::Tool;
use super::{Builder, Built, Program, depfile, environment, template};
use crate::cache::Key;
use crate::exec::{Budget, Ending, Runner, signal_name};
use crate::model::Language;
use crate::text::shown;
use crate::units::show_duration;

const COMPILE_TIME: Duration = Duration::from_secs(120);
const BINARY: &str = "program";
const DEPS: &str = "deps";

pub fn build(
    builder: &Builder<'_>,
    runner: &mut Runner,
    path: &Path,
    language: &Language,
) -> Result<Built> {
    let job = Job { builder, path, language };
    let mut products = PathBuf::new();
    if let Some(compiler) = language.compile.first() {
        let Some(compiler) = builder.toolchain.tool(runner, compiler.as_ref())? else {
            return Ok(job.missing(compiler));
        };
        match job.products(runner, &compiler)? {
            Ok(folder) => products = folder,
            Err(message) => return Ok(Built::Rejected(message)),
        }
    }
    let mut words = job.fill(&language.run, &products);
    if !language.run[0].contains('{') {
        let Some(runtime) = builder.toolchain.locate(runner, &words[0])? else {
            return Ok(job.missing(&language.run[0]));
        };
        words[0] = runtime.into();
    }
    Ok(Built::Ready(Program { command: environment::for_program(words) }))
}

struct Job<'a> {
    builder: &'a Builder<'a>,
    path: &'a Path,
    language: &'a Language,
}

impl Job<'_> {
    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(self.path)
    }

    fn missing(&self, program: &str) -> Built {
        let advice = self
            .language
            .install
            .as_ref()
            .map_or_else(String::new, |install| format!("; install {install}"));
        Built::MissingTool(format!(
            "{} needs `{program}`, which was not found{advice}",
            shown(self.path)
        ))
    }

    fn fill(&self, words: &[String], products: &Path) -> Vec<OsString> {
        let (binary, deps) = (products.join(BINARY), products.join(DEPS));
        let values: [(&str, &OsStr); 4] = [
            ("source", self.path.as_ref()),
            ("folder", self.folder().as_ref()),
            ("binary", binary.as_ref()),
            ("deps", deps.as_ref()),
        ];
        template::fill(words, &values)
    }

    /// All that is known to matter before the compiler has said which other files it reads.
    fn key(&self, compiler: &Tool) -> Result<Key> {
        let content =
            Key::of_file(self.path).with_context(|| format!("cannot read {}", shown(self.path)))?;
        let name = self.path.file_name().unwrap_or_default().as_encoded_bytes();
        Ok(Key::new("build")
            .and(content)
            .with(name)
            .with_all(&self.language.compile)
            .with(&compiler.version))
    }

    fn key_with(&self, key: Key, dependencies: &[PathBuf]) -> Option<Key> {
        dependencies
            .iter()
            .try_fold(key, |key, file| Some(key.and(Key::of_file(&self.folder().join(file)).ok()?)))
    }

    /// The folder of the compiler's products, or its words if it refused.
    fn products(&self, runner: &mut Runner, compiler: &Tool) -> Result<Result<PathBuf, String>> {
        let cache = self.builder.cache;
        // A file that is saved while it compiles must not be stored under either content's key.
        for _ in 0..5 {
            let key = self.key(compiler)?;
            let known: Vec<PathBuf> = cache.recall(key).unwrap_or_default();
            let before = self.key_with(key, &known);
            if let Some(products) = before.and_then(|key| cache.find(key)) {
                return Ok(Ok(products));
            }
            let draft = cache.draft()?;
            if let Some(refusal) = self.compile(runner, compiler, draft.path())? {
                return Ok(Err(refusal));
            }
            let dependencies = self.dependencies(draft.path());
            let after = self.key_with(key, &dependencies);
            if let Some(after) =
                after.filter(|&after| dependencies != known || before == Some(after))
                && self.key(compiler)? == key
            {
                cache.remember(key, &dependencies);
                return Ok(Ok(cache.publish(draft, after)?));
            }
        }
        bail!("{} keeps changing while it is compiled", shown(self.path))
    }

    /// The other files that the compiler read, from the source's folder where they lie in it.
    fn dependencies(&self, products: &Path) -> Vec<PathBuf> {
        let listed = depfile::parse(&fs::read(products.join(DEPS)).unwrap_or_default());
        let others = listed
            .iter()
            .map(|file| self.folder().join(file))
            .filter(|file| file != self.path && file.is_file());
        others.map(|file| file.strip_prefix(self.folder()).unwrap_or(&file).to_owned()).collect()
    }

    /// Gives the compiler's words if it refused.
    fn compile(
        &self,
        runner: &mut Runner,
        compiler: &Tool,
        products: &Path,
    ) -> Result<Option<String>> {
        let mut words = self.fill(&self.language.compile, products);
        words[0] = compiler.path.clone().into();
        let (outcome, stdout) =
            runner.output(&environment::for_tool(words), &Budget::for_tool(COMPILE_TIME))?;
        if outcome.succeeded() {
            return Ok(None);
        }
        let words = format!("{}{}", String::from_utf8_lossy(&stdout), outcome.stderr.text());
        Ok(Some(match outcome.ending {
            _ if outcome.stopped.is_some() => {
                format!("the compiler was stopped after {}", show_duration(COMPILE_TIME))
            }
            Ending::Signalled(signal) => {
                bail!("{} was killed by {}", compiler.path.display(), signal_name(signal))
            }
            Ending::Exited(code) if words.trim().is_empty() => {
                format!("the compiler exited with code {code}")
            }
            Ending::Exited(_) => words,
        }))
    }
}
