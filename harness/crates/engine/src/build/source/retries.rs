//! Compiles a source, and tries again in another way where a refusal may not be the source's fault:
//! in another dialect that sites accept, under another name, or around a shortcoming of MinGW.

use std::path::{Path, PathBuf};

use anyhow::Result;
use harness_base::text::name_of;
use harness_exec::Runner;

use super::NEEDED_FLAG;
use super::invoke::{Compilation, CompileRequest};
use super::setup::SourceBuild;
use crate::build::too_new::has_any_pattern;
use crate::build::tool_family::ToolFamily;
use crate::build::{environment, header, stage, unlocked_io};

/// Sites offer both of these editions of Rust, and neither accepts all that the other does.
const EARLIER_EDITION: &str = "--edition=2021";
const LATER_EDITION: &str = "--edition=2024";

/// A way of compiling old C that later compilers refuse.
struct Leniency {
    /// What such a compiler says. A `*` stands for anything within the line.
    patterns: &'static [&'static str],
    flags: &'static [&'static str],
}

/// The first of these that matches is used. The flags are not in the row, because compilers that do
/// not need them complain of some, and so that a user's `-Werror` still holds.
const OLD_C: [Leniency; 2] = [
    // Only GCC 14 and later have these errors, and the flag covers those below too.
    Leniency {
        patterns: &[
            "error: *[-Wreturn-mismatch]",
            "error: *[-Wdeclaration-missing-parameter-type]",
        ],
        flags: &["-fpermissive"],
    },
    Leniency {
        patterns: &[
            "error: *[-Wimplicit-function-declaration]",
            "error: *[-Wimplicit-int]",
            "error: *[-Wint-conversion]",
            "error: *[-Wincompatible-*pointer-types]",
            "error: *[-Wreturn-type]",
        ],
        flags: &[
            "-Wno-error=implicit-function-declaration",
            "-Wno-error=implicit-int",
            "-Wno-error=int-conversion",
            "-Wno-error=incompatible-pointer-types",
            "-Wno-error=return-type",
        ],
    },
];

/// The name under which Node takes a copy for a plain script, whatever a `package.json` says.
const NODE_SCRIPT: &str = "main.cjs";
/// The name under which Node takes a copy for an ES module.
const NODE_MODULE: &str = "main.mjs";
/// What Node says of a plain script that has the syntax of an ES module. It does not always name a
/// misplaced `await`, but it quotes the line.
const MODULE_SYNTAX: [&str; 3] = ["outside a module", "Unexpected token 'export'", "await"];

impl SourceBuild<'_> {
    /// Compiles the source into the folder `products`.
    pub fn compile(&self, runner: &mut Runner, products: &Path) -> Result<Compilation> {
        let copy_name = self.required_copy_name();
        let copy_name = copy_name.as_deref();
        let command = self.first_command();
        let first = self.compile_in_any_dialect(runner, products, &command, copy_name)?;
        if first.refusal.is_none() {
            return Ok(first);
        }
        if let Some(plain_name) = self.fallback_copy_name() {
            return self.compile_in_any_dialect(runner, products, &command, Some(&plain_name));
        }
        if self.may_be_either_kind_of_script() {
            let checked = self.check_as_either_kind(runner, products, &command)?;
            // The copy is needed only while the `package.json` above the original stays as it is.
            return Ok(Compilation { dependencies: first.dependencies, ..checked });
        }
        Ok(first)
    }

    /// Has Node check a copy as a plain script, and as an ES module if it has the syntax of one.
    fn check_as_either_kind(
        &self,
        runner: &mut Runner,
        products: &Path,
        command: &[String],
    ) -> Result<Compilation> {
        let script = self.compile_as(runner, products, command, Some(Path::new(NODE_SCRIPT)))?;
        match &script.refusal {
            Some(refusal) if has_any_pattern(refusal, &MODULE_SYNTAX) => {
                self.compile_as(runner, products, command, Some(Path::new(NODE_MODULE)))
            }
            _ => Ok(script),
        }
    }

    /// The row's command. A pasted class begins with the later edition of Rust, which LeetCode has.
    fn first_command(&self) -> Vec<String> {
        let language = &self.file.language;
        let command = self.extended_if_debug(&language.compile, &language.debug_flags);
        if self.file.call.is_some()
            && let Some(later) = with_word_replaced(&command, EARLIER_EDITION, LATER_EDITION)
        {
            return later;
        }
        command
    }

    /// Compiles with this command, and if that is refused, in the other dialect that sites accept.
    fn compile_in_any_dialect(
        &self,
        runner: &mut Runner,
        products: &Path,
        command: &[String],
        copy_name: Option<&Path>,
    ) -> Result<Compilation> {
        let first = self.compile_as(runner, products, command, copy_name)?;
        let Some(first_refusal) = &first.refusal else { return Ok(first) };
        if let Some(lenient) = self.for_old_c(command, first_refusal) {
            return self.compile_as(runner, products, &lenient, copy_name);
        }
        let Some(other_command) = in_other_edition(command) else { return Ok(first) };

        let second = self.compile_as(runner, products, &other_command, copy_name)?;
        if second.refusal.is_none()
            && let Some(edition) = other_command.iter().find(|word| !command.contains(word))
        {
            stage::write(&products.join(NEEDED_FLAG), edition.as_bytes())?;
        }
        // If both are refused, the shorter refusal has the source's own errors, without those that
        // come from the wrong edition.
        match &second.refusal {
            Some(second_refusal) if second_refusal.len() >= first_refusal.len() => Ok(first),
            _ => Ok(second),
        }
    }

    /// The command with the flags that allow old C, if that is what was refused.
    fn for_old_c(&self, command: &[String], refusal: &str) -> Option<Vec<String>> {
        let is_strict = command.iter().any(|word| word == "-pedantic-errors" || word == "-Werror");
        if is_strict || !self.file.language.has_extension("c") {
            return None;
        }
        let leniency = OLD_C.iter().find(|leniency| has_any_pattern(refusal, leniency.patterns))?;
        let mut lenient = command.to_vec();
        lenient.extend(leniency.flags.iter().map(|flag| flag.to_string()));
        Some(lenient)
    }

    /// Whether the source is a `.js` file that Node runs. Node takes that for a plain script or an ES
    /// module by its own version and by a `package.json`, and neither need be the judge's.
    fn may_be_either_kind_of_script(&self) -> bool {
        let is_node = self.runtime().is_some_and(|runtime| runtime.family == ToolFamily::Node);
        let is_js = self.file.path.extension().is_some_and(|extension| extension == "js");
        is_node && is_js && self.driver.is_none() && self.file.language.runs_its_source()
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

    /// The name of a copy to compile from the start, because the row asks for one, or because the
    /// compiler cannot be given the source's own path or text.
    pub fn required_copy_name(&self) -> Option<PathBuf> {
        // The pattern is one word, such as `{class}.java`, and so `fill` gives one name.
        if let Some(pattern) = &self.file.language.copy_as
            && let Some(name) = self.values.fill([pattern]).pop()
        {
            return Some(name.into());
        }
        if !self.compiler_would_garble_path() && !self.needs_standard_formats {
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

    /// The name of the copy that must be run in the source's place, if the build came to make it.
    ///
    /// The original is run where possible, since only it finds the modules beside it. For example, Node
    /// runs `A.JS`, though it will not check its syntax. The copy is run if the path is odd, or for
    /// an ES module that Node would not take for one, such as `A.MJS`.
    pub fn name_of_copy_to_run(&self) -> Option<PathBuf> {
        match self.fallback_copy_name() {
            Some(name) if self.has_odd_path() || name.ends_with(NODE_MODULE) => Some(name),
            None if self.may_be_either_kind_of_script() => Some(NODE_MODULE.into()),
            _ => None,
        }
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

/// The command for the edition of Rust that this one does not ask for. `None` if it asks for neither.
fn in_other_edition(command: &[String]) -> Option<Vec<String>> {
    with_word_replaced(command, EARLIER_EDITION, LATER_EDITION)
        .or_else(|| with_word_replaced(command, LATER_EDITION, EARLIER_EDITION))
}

/// `None` if the command lacks the word.
fn with_word_replaced(command: &[String], old: &str, new: &str) -> Option<Vec<String>> {
    let index = command.iter().position(|word| word == old)?;
    let mut command = command.to_vec();
    command[index] = new.to_owned();
    Some(command)
}
