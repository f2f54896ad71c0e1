//! Puts a compiler's command together, and its refusal into the user's terms.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::{SourceBuild, mentions};
use crate::build::{compile, header, stage, testlib};
use crate::exec::Runner;
use crate::function::DRIVER_MARK;
use crate::model::SourceFile;
use crate::text::{decoded, display_path};

impl SourceBuild<'_> {
    /// Gives the compiler's words if it refused.
    pub(super) fn compile(&self, runner: &mut Runner, products: &Path) -> Result<Option<String>> {
        let copy = self.values.fill(&self.file.language.copy_as).pop().map(PathBuf::from);
        match (self.compile_as(runner, products, copy)?, self.fallback_copy_name()) {
            (Some(_), Some(name)) => self.compile_as(runner, products, Some(name)),
            (refusal, _) => Ok(refusal),
        }
    }

    /// The name of a copy to fall back on, if the source's own path may be what a compiler refuses.
    /// rustc and Node take only UTF-8, and Node no backslash.
    pub(super) fn fallback_copy_name(&self) -> Option<PathBuf> {
        let SourceFile { path, language, .. } = self.file;
        let is_odd = path.to_str().is_none_or(|path| path.contains('\\'));
        (is_odd && self.driver.is_none() && language.copy_as.is_none())
            .then(|| Path::new("main").with_extension(path.extension().unwrap_or_default()))
    }

    fn compile_as(
        &self,
        runner: &mut Runner,
        products: &Path,
        copy: Option<PathBuf>,
    ) -> Result<Option<String>> {
        let language = &self.file.language;
        let is_fallback_copy = copy.is_some() && language.copy_as.is_none();
        let copy = match copy {
            Some(name) => Some((name, decoded(&self.content)?)),
            None => None,
        };
        let staged = stage::stage(self.file, self.driver.as_ref(), copy, products)?;
        if language.compile.is_empty() {
            return Ok(None);
        }
        let command = self.with_debug(&language.compile, &language.debug_flags);
        let compiler =
            self.tools.iter().find(|(name, _)| *name == command[0]).map(|(_, tool)| tool);
        let wants_header = self.driver.is_some() || mentions(&self.content, header::NAME);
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
        if self.driver.is_some() || is_fallback_copy {
            // The folder's prefix is what compilers strip from the names in a panic.
            values = values.with("folder", staged.own.parent().unwrap_or(products));
        }
        let mut words = values.fill(&command);
        if let Some(compiler) = compiler {
            words[0] = compiler.path.clone().into();
        }

        let Some(refusal) = compile::run(runner, words, self.builder.compile_limits)? else {
            return Ok(None);
        };
        if let Some((_, unsupported)) = refusal
            .lines()
            .filter(|line| self.driver.is_some() && line.starts_with("error"))
            .find_map(|line| line.split_once(DRIVER_MARK))
        {
            bail!("{}: {unsupported}", display_path(&self.file.path));
        }
        let lacks_testlib = mentions(&self.content, testlib::NAME)
            && !includes.iter().any(|folder| testlib::is_in(folder));
        let advice = if lacks_testlib { testlib::ADVICE } else { "" };
        let refusal = compile::with_name(&refusal, &staged.own, &display_path(&self.file.path));
        Ok(Some(format!("{advice}{refusal}")))
    }
}
