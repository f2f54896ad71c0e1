//! Puts a compiler's command together, and its refusal into the user's terms.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use harness_base::disk::suits_every_program;
use harness_base::text::{decoded, display_path, name_of};
use harness_exec::Runner;
use harness_model::SourceFile;
use harness_source::runtime::{NODE_TYPES, TMPFILE};
use harness_source::{in_users_terms, unsupported_in};

use super::{DEPS, SourceBuild, mentions};
use crate::build::reads::CompilerCall;
use crate::build::stage::{self, StagedSources};
use crate::build::tool_family::ToolFamily;
use crate::build::{
    Profile, ascii_paths, bytecode, compile, header, linking, testlib, too_new, unlocked_io,
    warnings,
};
use crate::cache::Dependencies;

pub(super) struct Compilation {
    /// The compiler's words, if it refused.
    pub refusal: Option<String>,
    /// What it read besides the source and its companions, or `None` if that is not known.
    pub dependencies: Option<Dependencies>,
    /// Whether it was given a precompiled header.
    had_header: bool,
}

impl SourceBuild<'_> {
    pub(super) fn compile(&self, runner: &mut Runner, products: &Path) -> Result<Compilation> {
        let copy = self.values.fill(&self.file.language.copy_as).pop().map(PathBuf::from);
        let own_name = self.file.path.file_name().filter(|name| name.is_ascii()).map(PathBuf::from);
        let ascii_name = || own_name.unwrap_or_else(|| self.plain_name());
        let copy = copy.or_else(|| self.is_out_of_reach().then(ascii_name));
        let command = self.with_debug(&self.file.language.compile, &self.file.language.debug_flags);
        let preferred = self.with_preferred_flag(&command);
        let first = self.compile_as(
            runner,
            products,
            preferred.as_ref().unwrap_or(&command),
            copy.clone(),
        )?;
        let Some(refusal) = &first.refusal else { return Ok(first) };
        if let Some(name) = self.fallback_copy_name() {
            return self.compile_as(runner, products, &command, Some(name));
        }
        if preferred.is_none() {
            return Ok(first);
        }
        // The shorter refusal has the source's own errors, without those of the wrong flag.
        let second = self.compile_as(runner, products, &command, copy)?;
        Ok(if second.refusal.as_ref().is_some_and(|it| it.len() > refusal.len()) {
            first
        } else {
            second
        })
    }

    fn with_preferred_flag(&self, command: &[String]) -> Option<Vec<String>> {
        let [usual, preferred] = self.driver.as_ref()?.preferred_flag?;
        let mut command = command.to_vec();
        preferred.clone_into(command.iter_mut().find(|word| *word == usual)?);
        Some(command)
    }

    /// The name of a copy to fall back on, if the source's own path may be what a compiler refuses.
    /// rustc and Node take only UTF-8, and Node no backslash and no extension in upper case.
    fn fallback_copy_name(&self) -> Option<PathBuf> {
        let SourceFile { path, language, .. } = self.file;
        let extension = path.extension().unwrap_or_default();
        let is_odd = self.has_odd_path()
            || (language.runs_its_source() && extension != extension.to_ascii_lowercase());
        (is_odd && self.driver.is_none() && language.copy_as.is_none()).then(|| self.plain_name())
    }

    fn plain_name(&self) -> PathBuf {
        let extension = self.file.path.extension().unwrap_or_default();
        Path::new("main").with_extension(extension.to_ascii_lowercase())
    }

    fn is_for_mingw(&self) -> bool {
        let compiler = self.file.language.compile.first().and_then(|name| self.tool(name));
        cfg!(windows) && compiler.is_some_and(|compiler| compiler.family == ToolFamily::Gcc)
    }

    /// Whether the compiler [cannot be given](ascii_paths) the source's own path.
    fn is_out_of_reach(&self) -> bool {
        self.is_for_mingw() && !suits_every_program(&self.file.path)
    }

    /// Node runs `A.JS`, though it will not check it, and only the original finds the modules beside
    /// it. But it takes nothing other than `.mjs` for an ES module.
    pub(super) fn copy_to_run(&self) -> Option<PathBuf> {
        self.fallback_copy_name().filter(|name| self.has_odd_path() || name.ends_with("main.mjs"))
    }

    fn has_odd_path(&self) -> bool {
        // Bytes that are not UTF-8 are also shown with a backslash.
        name_of(&self.file.path).contains('\\')
    }

    fn compile_as(
        &self,
        runner: &mut Runner,
        products: &Path,
        command: &[String],
        copy: Option<PathBuf>,
    ) -> Result<Compilation> {
        // A header of that name in one of the user's own folders is the one that is meant.
        let wants_header = (self.file.call.is_some() || mentions(&self.content, header::NAME))
            && !self.includes.iter().any(|folder| folder.join(header::NAME).exists());
        let mut last = self.compile_once(runner, products, command, copy.clone(), wants_header)?;
        let mut command = command.to_vec();
        while let Some(refusal) = last.refusal.as_ref().filter(|_| self.is_for_mingw()) {
            let flags = unlocked_io::flags_for(refusal, &command);
            // Some builds of MinGW crash on so large a precompiled header, or now and then fail to map it.
            if flags.is_empty() && !last.had_header {
                break;
            }
            command.extend(flags);
            last = self.compile_once(runner, products, &command, copy.clone(), false)?;
        }
        Ok(last)
    }

    fn compile_once(
        &self,
        runner: &mut Runner,
        products: &Path,
        command: &[String],
        copy: Option<PathBuf>,
        wants_header: bool,
    ) -> Result<Compilation> {
        let (builder, language) = (self.builder, &self.file.language);
        let is_fallback_copy = copy.is_some() && language.copy_as.is_none();
        let copy = match copy {
            Some(name) => Some((name, decoded(&self.content)?)),
            None => None,
        };
        let staged = stage::stage(self.file, self.driver.as_ref(), copy, products)?;
        if let Some((driver, runtime)) = self.driver.as_ref().zip(self.runtime()) {
            let modules = driver.files.iter().skip(1).filter(|(name, _)| name.ends_with(".py"));
            let modules = modules.map(|(name, _)| products.join(stage::SOURCES).join(name));
            bytecode::write(runner, runtime, modules, builder.compile_limits)?;
        }
        if language.compile.is_empty() {
            let dependencies = Some(Dependencies::default());
            return Ok(Compilation { refusal: None, dependencies, had_header: false });
        }

        let compiler =
            if command[0] == "{runtime}" { self.runtime() } else { self.tool(&command[0]) };
        let header = compiler.filter(|_| wants_header).and_then(|compiler| {
            builder.headers.get(builder.cache, runner, compiler, command, builder.compile_limits)
        });

        let header_folder = header.as_ref().map(|header| &header.folder);
        let includes: Vec<PathBuf> = header_folder
            .into_iter()
            .chain(&self.includes)
            .chain(&staged.includes)
            .cloned()
            .collect();
        let works_beside_source = self.is_out_of_reach()
            || (self.is_for_mingw() && !includes.iter().all(|it| suits_every_program(it)));
        let folder = works_beside_source.then(|| self.folder());
        let named = |include: &PathBuf| {
            folder.map_or_else(|| include.clone(), |it| ascii_paths::from_folder(it, include))
        };
        let flags = includes.iter().flat_map(|include| ["-I".into(), named(include)]);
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
        let mut words = values.fill(command);
        let static_flags =
            linking::static_flags(language).filter(|_| self.profile == Profile::Static);
        words.extend(static_flags.into_iter().flatten().map(Into::into));
        if let Some(compiler) = compiler {
            words[0] = compiler.path.clone().into();
        }
        // The copy must still find the headers beside the source.
        if self.is_out_of_reach() {
            words.extend(["-iquote".into(), ".".into()]);
        }
        // A validator would otherwise insist on CRLF, and every input that it is given has LF.
        if self.is_for_mingw() && mentions(&self.content, testlib::NAME) {
            words.push("-DFOR_LINUX".into());
        }
        let had_header = header.is_some();
        let family = compiler.map_or(ToolFamily::Other, |compiler| compiler.family);
        let call = CompilerCall {
            family,
            words,
            folder,
            source: &staged.source,
            extra_sources: self.extra_sources(family, products)?,
            includes: includes.clone(),
            rules_file: products.join(DEPS),
            is_self_contained: language.compile_is_self_contained,
            is_local: language.is_local,
            isolation: self
                .isolation(header_folder.map(PathBuf::as_path).into_iter().chain([products])),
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
        Ok(Compilation { refusal, dependencies, had_header })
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
        let name = name_of(self.file.path.file_name().unwrap_or_default());
        let too_new = too_new(&self.file.language, said);
        let call = self.file.call.as_ref().filter(|_| too_new.is_none());
        if let Some(unsupported) = call.and_then(|call| unsupported_in(said, call, &name)) {
            bail!("{}: {unsupported}", display_path(&self.file.path));
        }
        let driver = self.driver.as_ref().filter(|_| self.file.call.is_some());
        let said = driver.map_or_else(|| said.to_owned(), |driver| in_users_terms(said, driver));
        let lacks_testlib = mentions(&self.content, testlib::NAME)
            && !includes.iter().any(|folder| testlib::is_in(folder));
        let advice = match too_new {
            Some(hint) => format!("hint: {hint}\n"),
            None => if lacks_testlib { testlib::ADVICE } else { "" }.to_owned(),
        };
        let said = staged.copies.iter().fold(said, |said, (copy, original)| {
            compile::with_name(&said, products, copy, &display_path(original))
        });
        Ok(format!(
            "{advice}{}",
            said.replace(&*self.file.path.to_string_lossy(), &display_path(&self.file.path))
        ))
    }
}
