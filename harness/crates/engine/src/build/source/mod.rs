//! Builds one source file by its row of the language table, once for each content.
//!
//! This file settles which file is built, by which row and with which tools. One attempt at the build
//! is then a [`SourceBuild`], whose steps are in the files beside this one.

mod cached;
mod explain;
mod invoke;
mod lacking;
mod retries;
mod setup;
mod to_program;

use anyhow::{Result, bail};
use harness_base::text::{decoded, display_path};
use harness_exec::Runner;
use harness_model::{Call, Language, Missing, SourceFile};

use super::{BuildError, BuildResult, Builder, Profile, assembly, gcc, shebang, stage, tidy_copy};
use crate::cache::UsedSnapshots;
use cached::Attempt;
use setup::{NamedTool, SourceBuild};

/// The name of the compiled program in a build's folder: the end of `{binary}`.
pub(super) const BINARY: &str = if cfg!(windows) { "program.exe" } else { "program" };
/// The name of the file in which a compiler lists what it read: the end of `{deps}`.
const DEPS: &str = "deps";
/// The name of the file that has the edition's flag, if the source builds only in another than its row's.
pub(super) const NEEDED_FLAG: &str = "needed-flag";
/// How many times a build is begun, if its files keep changing while it runs.
const MOST_ATTEMPTS: usize = 5;

/// Builds a source, or finds its build in the cache, and adds what the build read to `snapshots`. An
/// outer error means that the harness could not do its job.
pub fn build(
    builder: &Builder<'_>,
    runner: &mut Runner,
    file: &SourceFile,
    profile: Profile,
    snapshots: &mut UsedSnapshots,
) -> Result<BuildResult> {
    if file.call.as_deref() == Some(&Call::NoDriver) {
        let missing =
            Missing::Driver { source: file.path.clone(), language: file.language.name.clone() };
        return Ok(Err(BuildError::Missing(missing)));
    }
    if let Some(tidy) = &file.tidy_copy {
        let copy = tidy_copy::make(builder.cache, file, tidy)?;
        let built = build(builder, runner, &copy, profile, snapshots)?;
        return Ok(built.map_err(|error| naming_the_original(error, &copy, file)));
    }
    if let Some(changes) = &file.assembly {
        let copy = assembly::assemble(builder.cache, file, changes)?;
        let built = build(builder, runner, &copy, profile, snapshots)?;
        return Ok(built.map_err(|error| naming_the_original(error, &copy, file)));
    }

    let built = build_by_row(builder, runner, file, profile, snapshots)?;
    if let Err(BuildError::CompileError(messages)) = &built
        && let Some(wanted) = gcc::needed_from_gcc(messages)
    {
        let missing = Missing::Version { source: file.path.clone(), wanted };
        return Ok(Err(BuildError::Missing(missing)));
    }
    // A script that the row's interpreter refuses may be for another, such as Python 2.
    if matches!(built, Err(BuildError::CompileError(_)))
        && let Some(interpreter) = interpreter_in_first_line(file)?
    {
        return build_for_interpreter(builder, runner, file, interpreter, profile, snapshots);
    }
    Ok(built)
}

/// Rewrites the error from building a copy, so that it names the user's own files.
fn naming_the_original(error: BuildError, copy: &SourceFile, original: &SourceFile) -> BuildError {
    match error {
        BuildError::CompileError(mut messages) => {
            let original_folder = display_path(original.folder());
            // A tidy copy of the source may have another name.
            if original.tidy_copy.is_some() {
                messages =
                    messages.replace(&display_path(&copy.path), &display_path(&original.path));
            }
            let messages = messages
                .replace(&*copy.folder().to_string_lossy(), &original_folder)
                .replace(&display_path(copy.folder()), &original_folder);
            BuildError::CompileError(messages)
        }
        BuildError::Missing(Missing::Tool { tool, language, .. }) => {
            BuildError::Missing(Missing::Tool { tool, source: original.path.clone(), language })
        }
        BuildError::Missing(Missing::SiteFeature { feature, advice, .. }) => {
            let source = original.path.clone();
            BuildError::Missing(Missing::SiteFeature { source, feature, advice })
        }
        BuildError::Missing(Missing::Version { wanted, .. }) => {
            BuildError::Missing(Missing::Version { source: original.path.clone(), wanted })
        }
        other => other,
    }
}

/// The interpreter that a script's `#!` line asks for, if that is not the one in its row.
fn interpreter_in_first_line(file: &SourceFile) -> Result<Option<String>> {
    let Some(runtime) = file.language.runtime() else { return Ok(None) };
    if !file.language.runs_its_source() {
        return Ok(None);
    }
    let text = decoded(&stage::read(&file.path)?)?;
    Ok(shebang::other_interpreter(&text, runtime))
}

/// Builds a script so that this interpreter runs it, in place of the one in its row.
fn build_for_interpreter(
    builder: &Builder<'_>,
    runner: &mut Runner,
    file: &SourceFile,
    interpreter: String,
    profile: Profile,
    snapshots: &mut UsedSnapshots,
) -> Result<BuildResult> {
    if builder.toolchain.runtime(runner, interpreter.as_ref())?.is_none() {
        let missing =
            Missing::Version { source: file.path.clone(), wanted: format!("`{interpreter}`") };
        return Ok(Err(BuildError::Missing(missing)));
    }
    // The row's `compile` is a syntax check, which suits only its own kind of interpreter.
    let is_python_3 = interpreter.starts_with("python3") || interpreter.starts_with("pypy3");
    let language = Language {
        compile: if is_python_3 { file.language.compile.clone() } else { Vec::new() },
        run: vec![interpreter, "{source}".to_owned()],
        run_is_self_contained: false,
        ..Language::clone(&file.language)
    };
    let file = SourceFile { language: language.into(), ..file.clone() };
    build_by_row(builder, runner, &file, profile, snapshots)
}

/// Finds the tools that the source's row names, and builds the source with them.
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
        let found = if Some(name) == language.runtime() {
            builder.toolchain.runtime(runner, name.as_ref())?
        } else {
            builder.toolchain.tool(runner, name.as_ref())?
        };
        let Some(tool) = found else {
            return Ok(Err(BuildError::Missing(Missing::Tool {
                tool: name.to_owned(),
                source: file.path.clone(),
                language: language.clone(),
            })));
        };
        tools.push(NamedTool { name, tool });
    }

    // A file that is saved while it compiles must not be stored under either content's key, so its
    // build begins again.
    for _ in 0..MOST_ATTEMPTS {
        let source_build = SourceBuild::new(builder, file, profile, &tools)?;
        match source_build.find_or_compile(runner, snapshots)? {
            Attempt::Built(program) => return Ok(Ok(*program)),
            Attempt::Refused(messages) => return Ok(Err(BuildError::CompileError(messages))),
            Attempt::Lacks(missing) => return Ok(Err(BuildError::Missing(missing))),
            Attempt::FilesChanged => {}
        }
    }
    bail!("{} or the cache keeps changing while it is compiled", display_path(&file.path))
}
