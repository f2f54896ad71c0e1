//! Compiles a source, and tries again in another way where a refusal may not be the source's fault:
//! with another flag, under a plainer name, or around a shortcoming of MinGW.

use std::path::{Path, PathBuf};

use anyhow::Result;
use harness_base::text::name_of;
use harness_exec::Runner;

use super::invoke::{Compilation, CompileRequest};
use super::setup::SourceBuild;
use crate::build::{environment, header, unlocked_io};

impl SourceBuild<'_> {
    /// Compiles the source into the folder `products`.
    pub fn compile(&self, runner: &mut Runner, products: &Path) -> Result<Compilation> {
        let language = &self.file.language;
        let copy_name = self.required_copy_name();
        let copy_name = copy_name.as_deref();
        let usual_command = self.extended_if_debug(&language.compile, &language.debug_flags);
        let preferred_command = self.with_preferred_flag(&usual_command);

        let first_command = preferred_command.as_ref().unwrap_or(&usual_command);
        let first = self.compile_as(runner, products, first_command, copy_name)?;
        let Some(first_refusal) = &first.refusal else { return Ok(first) };
        if let Some(plain_name) = self.fallback_copy_name() {
            return self.compile_as(runner, products, &usual_command, Some(&plain_name));
        }
        if preferred_command.is_none() {
            return Ok(first);
        }

        let second = self.compile_as(runner, products, &usual_command, copy_name)?;
        // If both are refused, the shorter refusal has the source's own errors, without those that
        // come from the wrong flag.
        match &second.refusal {
            Some(second_refusal) if second_refusal.len() > first_refusal.len() => Ok(first),
            _ => Ok(second),
        }
    }

    /// Compiles with this command, and under `copy_name` if there is one. Only MinGW is run more than
    /// once.
    fn compile_as(
        &self,
        runner: &mut Runner,
        products: &Path,
        command: &[String],
        copy_name: Option<&Path>,
    ) -> Result<Compilation> {
        let mut request = CompileRequest {
            command: command.to_vec(),
            copy_name,
            wants_precompiled_header: self.wants_precompiled_header(),
        };
        let mut latest = self.compile_once(runner, products, &request)?;
        if !self.is_for_mingw() {
            return Ok(latest);
        }
        // Each further try defines the functions that MinGW was found to lack. It also goes without the
        // precompiled header, because some builds of MinGW crash on so large a one, or now and then
        // fail to map it.
        request.wants_precompiled_header = false;
        while let Some(refusal) = &latest.refusal {
            let new_flags = unlocked_io::flags_for(refusal, &request.command);
            if new_flags.is_empty() && !latest.had_precompiled_header {
                break;
            }
            request.command.extend(new_flags);
            latest = self.compile_once(runner, products, &request)?;
        }
        Ok(latest)
    }

    /// Whether the source or its driver may include the system's `bits/stdc++.h`. If one of the user's
    /// own folders has a header of that name, that is the one that is meant.
    fn wants_precompiled_header(&self) -> bool {
        // The header is precompiled with the user's variables, which may lead to another one.
        if self.file.language.is_judges && !environment::users_settings().is_empty() {
            return false;
        }
        // The driver of a function-style C++ source includes it.
        let may_include_it = self.file.call.is_some() || self.mentions(header::NAME);
        may_include_it && !self.includes.iter().any(|folder| folder.join(header::NAME).exists())
    }

    /// The command with the flag that the driver prefers in place of the usual one, such as a later
    /// edition of Rust. `None` if the driver has no preference, or the command lacks the usual flag.
    fn with_preferred_flag(&self, command: &[String]) -> Option<Vec<String>> {
        let [usual, preferred] = self.driver.as_ref()?.preferred_flag?;
        let index = command.iter().position(|word| word == usual)?;
        let mut command = command.to_vec();
        command[index] = preferred.to_owned();
        Some(command)
    }

    /// The name of a copy to compile from the start, because the row asks for one, or because the
    /// compiler cannot be given the source's own path.
    fn required_copy_name(&self) -> Option<PathBuf> {
        // The pattern is one word, such as `{class}.java`, and so `fill` gives one name.
        if let Some(pattern) = &self.file.language.copy_as
            && let Some(name) = self.values.fill([pattern]).pop()
        {
            return Some(name.into());
        }
        if !self.compiler_would_garble_path() {
            return None;
        }
        match self.file.path.file_name() {
            Some(own_name) if own_name.is_ascii() => Some(own_name.into()),
            _ => Some(self.plain_name()),
        }
    }

    /// The name of a copy to fall back on, if the source's own path may be what a compiler refuses.
    /// rustc and Node take only UTF-8, and Node takes no backslash and no extension in upper case.
    fn fallback_copy_name(&self) -> Option<PathBuf> {
        let language = &self.file.language;
        if self.driver.is_some() || language.copy_as.is_some() {
            return None;
        }
        let extension = self.file.path.extension().unwrap_or_default();
        let is_script_in_upper_case =
            language.runs_its_source() && extension != extension.to_ascii_lowercase();
        if self.has_odd_path() || is_script_in_upper_case { Some(self.plain_name()) } else { None }
    }

    /// The name of the fallback copy, if the copy must also be run in the source's place.
    ///
    /// The original is run where possible, since only it finds the modules beside it. For example, Node
    /// runs `A.JS`, though it will not check its syntax. The copy is run if the path is odd, or for
    /// `A.MJS`, because Node takes only `.mjs` in lower case for an ES module.
    pub fn name_of_copy_to_run(&self) -> Option<PathBuf> {
        let name = self.fallback_copy_name()?;
        if self.has_odd_path() || name.ends_with("main.mjs") { Some(name) } else { None }
    }

    /// `main`, with the source's extension in lower case.
    fn plain_name(&self) -> PathBuf {
        let extension = self.file.path.extension().unwrap_or_default();
        Path::new("main").with_extension(extension.to_ascii_lowercase())
    }

    /// Whether the source's path has a backslash in a name, or is not UTF-8.
    fn has_odd_path(&self) -> bool {
        // `name_of` shows bytes that are not UTF-8 with a backslash too.
        name_of(&self.file.path).contains('\\')
    }
}
