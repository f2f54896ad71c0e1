//! Puts a compiler's command together, and its refusal into the user's terms.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::{DEPS, SourceBuild, mentions};
use crate::build::reads::CompilerCall;
use crate::build::stage::{self, StagedSources};
use crate::build::tool_family::ToolFamily;
use crate::build::{compile, header, testlib, warnings};
use crate::cache::Dependencies;
use crate::exec::Runner;
use crate::function::DRIVER_MARK;
use crate::model::SourceFile;
use crate::text::{decoded, display_path};

const NODE_TYPES: &str = include_str!("../../../drivers/javascript/node.d.ts");
const TMPFILE: &str = include_str!("../../../drivers/c/tmpfile.c");

pub(super) struct Compilation {
    /// The compiler's words, if it refused.
    pub refusal: Option<String>,
    /// What it read besides the source and its companions, or `None` if that is not known.
    pub dependencies: Option<Dependencies>,
}

impl SourceBuild<'_> {
    pub(super) fn compile(&self, runner: &mut Runner, products: &Path) -> Result<Compilation> {
        let copy = self.values.fill(&self.file.language.copy_as).pop().map(PathBuf::from);
        match (self.compile_as(runner, products, copy)?, self.fallback_copy_name()) {
            (Compilation { refusal: Some(_), .. }, Some(name)) => {
                self.compile_as(runner, products, Some(name))
            }
            (compilation, _) => Ok(compilation),
        }
    }

    /// The name of a copy to fall back on, if the source's own path may be what a compiler refuses.
    /// rustc and Node take only UTF-8, and Node no backslash and no extension in upper case.
    fn fallback_copy_name(&self) -> Option<PathBuf> {
        let SourceFile { path, language, .. } = self.file;
        let extension = path.extension().unwrap_or_default();
        let is_odd = self.has_odd_path()
            || (language.runs_its_source() && extension != extension.to_ascii_lowercase());
        (is_odd && self.driver.is_none() && language.copy_as.is_none())
            .then(|| Path::new("main").with_extension(extension.to_ascii_lowercase()))
    }

    /// Node runs `A.JS`, though it will not check it, and only the original finds the modules beside
    /// it. But it takes nothing other than `.mjs` for an ES module.
    pub(super) fn copy_to_run(&self) -> Option<PathBuf> {
        self.fallback_copy_name().filter(|name| self.has_odd_path() || name.ends_with("main.mjs"))
    }

    fn has_odd_path(&self) -> bool {
        self.file.path.to_str().is_none_or(|path| path.contains('\\'))
    }

    fn compile_as(
        &self,
        runner: &mut Runner,
        products: &Path,
        copy: Option<PathBuf>,
    ) -> Result<Compilation> {
        let (builder, language) = (self.builder, &self.file.language);
        let is_fallback_copy = copy.is_some() && language.copy_as.is_none();
        let copy = match copy {
            Some(name) => Some((name, decoded(&self.content)?)),
            None => None,
        };
        let staged = stage::stage(self.file, self.driver.as_ref(), copy, products)?;
        if language.compile.is_empty() {
            return Ok(Compilation { refusal: None, dependencies: Some(Dependencies::default()) });
        }
        let command = self.with_debug(&language.compile, &language.debug_flags);
        let compiler =
            if command[0] == "{runtime}" { self.runtime() } else { self.tool(&command[0]) };
        // A header of that name in one of the user's own folders is the one that is meant.
        let wants_header = (self.file.call.is_some() || mentions(&self.content, header::NAME))
            && !self.includes.iter().any(|folder| folder.join(header::NAME).exists());
        let header = compiler.filter(|_| wants_header).and_then(|compiler| {
            builder.headers.get(builder.cache, runner, compiler, &command, builder.compile_limits)
        });

        let header_folder = header.as_ref().map(|header| &header.folder);
        let includes: Vec<PathBuf> = header_folder
            .into_iter()
            .chain(&self.includes)
            .chain(&staged.includes)
            .cloned()
            .collect();
        let flags = includes.iter().flat_map(|folder| ["-I".as_ref(), folder.as_os_str()]);
        let mut values = self
            .values_in(products)
            .with("source", &staged.source)
            .with_list("companions", &staged.companions)
            .with_list("includes", flags);
        if self.driver.is_some() || is_fallback_copy {
            // The folder's prefix is what compilers strip from the names in a panic.
            values = values.with("folder", staged.own.parent().unwrap_or(products));
        }
        if language.uses("node-types") {
            values = values.with(
                "node-types",
                stage::write(products.join("node.d.ts"), NODE_TYPES.as_bytes())?,
            );
        }
        let mut words = values.fill(&command);
        if let Some(compiler) = compiler {
            words[0] = compiler.path.clone().into();
        }
        let family = compiler.map_or(ToolFamily::Other, |compiler| compiler.family);
        let call = CompilerCall {
            family,
            words,
            source: &staged.source,
            extra_sources: self.extra_sources(family, products)?,
            includes: includes.clone(),
            rules_file: products.join(DEPS),
            is_self_contained: language.compile_is_self_contained,
            is_local: language.is_local,
        };
        let (run, read) = call.run(runner, builder.compile_limits)?;

        let (cache, own) =
            (builder.cache.folder()?, self.file.companions.iter().chain([&self.file.path]));
        let dependencies = read.map(|read| {
            let mut read = read.outside(cache).besides(own, self.folder());
            header.into_iter().for_each(|header| read.merge(header.dependencies));
            read
        });
        let warned = warnings::about(
            &self.file.path,
            &[&self.file.path, &staged.own],
            &String::from_utf8_lossy(&run.stderr),
        );
        if !warned.is_empty() {
            stage::write(products.join(warnings::FILE), warned.join("\n").as_bytes())?;
        }
        let refusal = run
            .refusal
            .map(|said| self.explain(&said, &staged, products, &includes))
            .transpose()?;
        Ok(Compilation { refusal, dependencies })
    }

    /// A `tmpfile` that works under confinement, for C or C++ that calls it.
    fn extra_sources(&self, family: ToolFamily, products: &Path) -> Result<Vec<PathBuf>> {
        if family != ToolFamily::Gcc || !mentions(&self.content, "tmpfile") {
            return Ok(Vec::new());
        }
        let name = if self.file.language.has_extension("c") {
            "harness_tmpfile.c"
        } else {
            "harness_tmpfile.cpp"
        };
        Ok(vec![stage::write(products.join(stage::SOURCES).join(name), TMPFILE.as_bytes())?])
    }

    /// Rewrites a compiler's refusal so that it names the user's files. It is an error, and not the
    /// source's fault, if a driver says that it does not support a type.
    fn explain(
        &self,
        said: &str,
        staged: &StagedSources,
        products: &Path,
        includes: &[PathBuf],
    ) -> Result<String> {
        let errors = said.lines().filter(|line| self.driver.is_some() && line.starts_with("error"));
        if let Some((_, unsupported)) =
            errors.into_iter().find_map(|line| line.split_once(DRIVER_MARK))
        {
            bail!("{}: {unsupported}", display_path(&self.file.path));
        }
        let lacks_testlib = mentions(&self.content, testlib::NAME)
            && !includes.iter().any(|folder| testlib::is_in(folder));
        let advice = if lacks_testlib { testlib::ADVICE } else { "" };
        let said = staged.copies.iter().fold(said.to_owned(), |said, (copy, original)| {
            compile::with_name(&said, products, copy, &display_path(original))
        });
        Ok(format!(
            "{advice}{}",
            said.replace(&*self.file.path.to_string_lossy(), &display_path(&self.file.path))
        ))
    }
}
