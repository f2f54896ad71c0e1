//! Builds with GCC or Clang in two steps, so that a program which cannot be static is only linked again,
//! and not compiled again.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use harness_exec::Runner;
use harness_model::Limits;

use super::{FAST_LINKERS, Linking};
use crate::build::compile::{self, CompilerRun, ReportedRun};
use crate::build::elf_file::{self, Symbols};
use crate::build::reads::CompilerCall;
use crate::build::tool::GNU_MARK;
use crate::build::{gcc, locate};
use crate::cache::Dependencies;

/// Before glibc 2.34, threads work only if the whole of their library is linked. Without `-fno-lto`, the
/// linker would take time to load a plugin that has nothing to do.
const STATIC_FLAGS: [&str; 3] =
    ["-static", "-Wl,--whole-archive,-lpthread,--no-whole-archive", "-fno-lto"];
/// These save the time to write a table of symbols and a checksum, which only a debugger reads.
const STRIPPING_FLAGS: [&str; 2] = ["-s", "-Wl,--build-id=none"];
/// Clang would warn in each step of the flags that are for the other.
const CLANG_FLAG: &str = "-Qunused-arguments";

/// The functions that need the loader or shared libraries, and that the linker does not warn of.
const NEED_THE_LOADER: [&str; 5] = ["dlopen", "dlsym", "dlvsym", "dladdr", "iconv_open"];
/// How glibc has the linker warn of the others, such as `getpwnam`.
const GLIBC_WARNING: &str = "in statically linked applications";
/// How a linker says that a file uses or has a symbol that it was asked to trace.
const TRACES: [&str; 2] = ["): reference to ", "): definition of "];

/// A source, and the object that it is compiled to.
struct Unit {
    source: OsString,
    object: PathBuf,
}

/// Compiles each source, and links the objects: statically, unless that fails or would change what the
/// program does.
pub fn run(
    linking: &Linking<'_>,
    call: &CompilerCall<'_>,
    runner: &mut Runner,
    limits: Limits,
) -> Result<ReportedRun> {
    let mut words = call.words.clone();
    if !linking.compiler.version.contains(GNU_MARK) {
        words.push(CLANG_FLAG.into());
    }
    let mut units = Vec::new();
    for source in gcc::sources_in(&words, call.source) {
        let object = linking.products.join(format!("{}.o", units.len()));
        units.push(Unit { source: source.clone(), object });
    }

    let mut reported = compile_all(call, &words, &units, runner, limits)?;
    if reported.run.refusal.is_none() {
        let link_words = linking.with_support(words_to_link(&words, &units));
        reported.run.refusal = link(call, link_words, &units, runner, limits)?.refusal;
    }
    for unit in &units {
        _ = fs::remove_file(&unit.object);
    }
    Ok(reported)
}

/// Compiles every source, even after one is refused, and joins what was reported.
fn compile_all(
    call: &CompilerCall<'_>,
    words: &[OsString],
    units: &[Unit],
    runner: &mut Runner,
    limits: Limits,
) -> Result<ReportedRun> {
    let mut run = CompilerRun::default();
    let mut dependencies = Some(Dependencies::default());
    for unit in units {
        let reported = call.run_words(runner, words_to_compile(words, unit, units), limits)?;
        run.stderr.extend(reported.run.stderr);
        if let Some(refusal) = reported.run.refusal {
            run.refusal.get_or_insert_default().push_str(&refusal);
        }
        match (&mut dependencies, reported.dependencies) {
            (Some(so_far), Some(more)) => so_far.merge(more),
            _ => dependencies = None,
        }
    }
    Ok(ReportedRun { run, dependencies })
}

/// The whole command, changed so that it only compiles one of its sources.
fn words_to_compile(words: &[OsString], wanted: &Unit, units: &[Unit]) -> Vec<OsString> {
    let mut kept = Vec::new();
    for (index, word) in words.iter().enumerate() {
        let is_source = units.iter().any(|unit| unit.source == *word);
        let is_other_source = is_source && *word != wanted.source;
        if !is_other_source && !gcc::is_linker_input(words, index) {
            kept.push(word.clone());
        }
    }
    let mut kept = without_option(kept, "-o");
    kept.extend(["-c".into(), "-o".into(), wanted.object.clone().into()]);
    kept
}

/// The whole command, with the objects in the place of their sources.
fn words_to_link(words: &[OsString], units: &[Unit]) -> Vec<OsString> {
    let mut words = without_option(words.to_vec(), "-x");
    for word in &mut words {
        if let Some(unit) = units.iter().find(|unit| unit.source == *word) {
            *word = unit.object.clone().into();
        }
    }
    words
}

/// Leaves out an option and its value, whether that is written as `-x c` or as `-xc`.
fn without_option(words: Vec<OsString>, option: &str) -> Vec<OsString> {
    let mut kept: Vec<OsString> = Vec::new();
    let mut words = words.into_iter();
    while let Some(word) = words.next() {
        let is_for_linker = kept.last().is_some_and(|previous| previous == "-Xlinker");
        if is_for_linker || !word.as_encoded_bytes().starts_with(option.as_bytes()) {
            kept.push(word);
        } else if word == option {
            words.next();
        }
    }
    kept
}

/// A refusal always comes from the dynamic link, which is the one that the row asks for.
fn link(
    call: &CompilerCall<'_>,
    words: Vec<OsString>,
    units: &[Unit],
    runner: &mut Runner,
    limits: Limits,
) -> Result<CompilerRun> {
    if let Some(symbols) = symbols_of(units)
        && !symbols.undefined.iter().any(|name| NEED_THE_LOADER.contains(&name.as_str()))
    {
        let command = call.command(static_words(words.clone(), &symbols));
        let run = compile::run(runner, &command, limits)?;
        if run.refusal.is_none() && !would_behave_differently(&run) {
            return Ok(run);
        }
    }
    compile::run(runner, &call.command(words), limits)
}

fn symbols_of(units: &[Unit]) -> Option<Symbols> {
    let mut all = Symbols::default();
    for unit in units {
        let symbols = elf_file::symbols(&unit.object)?;
        all.defined.extend(symbols.defined);
        all.undefined.extend(symbols.undefined);
    }
    Some(all)
}

/// Adds the flags that link statically, and that have the linker trace each of the program's own names.
fn static_words(mut words: Vec<OsString>, symbols: &Symbols) -> Vec<OsString> {
    if !has_flag(&words, "-g") {
        words.extend(STRIPPING_FLAGS.map(OsString::from));
    }
    if !has_flag(&words, "-fuse-ld=")
        && let Some(linker) = fast_linker()
    {
        words.push(format!("-fuse-ld={linker}").into());
    }
    words.extend(STATIC_FLAGS.map(OsString::from));
    for name in symbols.defined.iter().filter(|name| may_collide(name)) {
        words.push(format!("-Wl,-y,{name}").into());
    }
    words
}

fn has_flag(words: &[OsString], start: &str) -> bool {
    words.iter().any(|word| word.as_encoded_bytes().starts_with(start.as_bytes()))
}

/// The value for `-fuse-ld`, if a fast linker is installed. The compiler's own key covers which are.
fn fast_linker() -> Option<&'static str> {
    let is_installed = |name: &str| locate::program(Path::new(""), name.as_ref()).is_some();
    let program = FAST_LINKERS.iter().find(|name| is_installed(name))?;
    program.strip_prefix("ld.")
}

/// Whether a program may have this name by accident. A mangled name of C++ means the same in every
/// file, and one with a dot is the compiler's own, as is `__clang_call_terminate`.
fn may_collide(name: &str) -> bool {
    let is_compilers_own = name.contains('.') || name.starts_with("__clang_");
    name != "main" && !name.starts_with("_Z") && !is_compilers_own
}

/// Whether the linker's messages show that the program needs shared libraries, or that a library has
/// one of the program's names. A shared C library calls its own `qsort` or `strlen` whatever the program
/// defines, but a static one would call the program's function, or jump into its array.
fn would_behave_differently(run: &CompilerRun) -> bool {
    let messages = [run.stdout.as_slice(), run.stderr.as_slice()].concat();
    let messages = String::from_utf8_lossy(&messages);
    messages.contains(GLIBC_WARNING) || TRACES.iter().any(|trace| messages.contains(trace))
}
