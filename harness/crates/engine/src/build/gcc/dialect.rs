//! Fits a row that was written for GCC to the compiler that is installed. On macOS that is Clang with
//! libc++, under GCC's names.

use std::path::Path;

use anyhow::Result;
use harness_base::Fingerprint;
use harness_exec::Runner;

use crate::build::tool::Tool;
use crate::build::tool_family::{ToolFamily, program_name};
use crate::build::{Builder, compile, environment};

/// A standard that compilers knew by another name while it was a draft.
struct DraftName {
    /// How the `-std=` flag ends with the standard's final name.
    published: &'static str,
    draft: &'static str,
}

/// The first that matches counts, so those of C++ come before that of C.
const DRAFT_NAMES: [DraftName; 4] = [
    DraftName { published: "++20", draft: "++2a" },
    DraftName { published: "++23", draft: "++2b" },
    DraftName { published: "++26", draft: "++2c" },
    DraftName { published: "23", draft: "2x" },
];

/// A debug build does without this flag on GCC 11, which lacks it.
const FILL_UNSET_MEMORY: &str = "-ftrivial-auto-var-init=pattern";

/// Clang refuses these in C++, where GCC only warns.
const LENIENT_FLAGS: [&str; 3] = [
    "-Wno-error=c++11-narrowing",
    "-Wno-error=register",
    "-Wno-error=reserved-user-defined-literal",
];

/// The starts of the names of headers that only GCC's library has, and that the harness does not supply.
const GCC_HEADERS: [&str; 6] =
    ["ext/pb_ds/", "ext/rope", "ext/numeric", "bits/extc++.h", "tr1/", "tr2/"];
/// The methods that only GCC's `bitset` has.
const GCC_METHODS: [&str; 2] = ["_Find_first", "_Find_next"];

/// The command, with the flags that this compiler needs to do what the row means.
pub fn fitted_command(
    builder: &Builder<'_>,
    runner: &mut Runner,
    compiler: &Tool,
    command: &[String],
) -> Result<Vec<String>> {
    let mut fitted = command.to_vec();
    if compiler.family != ToolFamily::Gcc {
        return Ok(fitted);
    }
    for word in &mut fitted {
        if let Some(draft) = with_draft_name(word)
            && !takes_flag(builder, runner, compiler, word)?
            && takes_flag(builder, runner, compiler, &draft)?
        {
            *word = draft;
        }
    }
    let fills_unset_memory = fitted.iter().any(|word| word == FILL_UNSET_MEMORY);
    if fills_unset_memory && !takes_flag(builder, runner, compiler, FILL_UNSET_MEMORY)? {
        fitted.retain(|word| word != FILL_UNSET_MEMORY);
    }
    // A row that names Clang is taken to be for a judge that has Clang, and so stays strict.
    if compiler.is_clang() && program_name(Path::new(&command[0])) == "g++" {
        // In first place, they give way to the row's own flags.
        fitted.splice(1..1, LENIENT_FLAGS.map(str::to_owned));
    }
    Ok(fitted)
}

/// `-std=gnu++2b` for `-std=gnu++23`. `None` for a word that names no such standard.
fn with_draft_name(word: &str) -> Option<String> {
    if !word.starts_with("-std=") {
        return None;
    }
    DRAFT_NAMES.iter().find_map(|name| {
        let start = word.strip_suffix(name.published)?;
        Some(format!("{start}{}", name.draft))
    })
}

/// Asks the compiler whether it knows a flag, unless an earlier build has done so.
fn takes_flag(
    builder: &Builder<'_>,
    runner: &mut Runner,
    compiler: &Tool,
    flag: &str,
) -> Result<bool> {
    let key = Fingerprint::of(&("flag", compiler, flag));
    if let Some(is_taken) = builder.cache.recall(key) {
        return Ok(is_taken);
    }
    let language = if flag.contains("++") { "c++" } else { "c" };
    // The source is the compiler's stdin, which is empty.
    let arguments = [flag, "-E", "-x", language, "-"];
    let command = environment::for_tool(vec![compiler.path.clone().into()]).with_args(arguments);
    let refusal = compile::run(runner, &command, builder.compile_limits)?.refusal;
    let is_taken = refusal.is_none();
    // A refusal that does not name the flag, such as for a lack of time, may not happen again.
    if refusal.is_none_or(|messages| messages.contains(flag)) {
        builder.cache.remember(key, &is_taken);
    }
    Ok(is_taken)
}

/// What to install, if Clang has refused a source for the lack of something in GCC's library.
pub fn needed_from_gcc(refusal: &str) -> Option<String> {
    let name = refusal.lines().find_map(lacking_name)?;
    Some(format!(
        "GCC for `{name}` (on macOS: brew install gcc, and link its compiler as `g++` early on PATH)"
    ))
}

/// The header or the method of GCC's that one line of Clang's messages finds lacking.
fn lacking_name(line: &str) -> Option<&str> {
    let (_, error) = line.split_once("error: ")?;
    let name = error.split('\'').nth(1)?;
    let is_header = error.contains("' file not found")
        && GCC_HEADERS.iter().any(|start| name.starts_with(start));
    let is_method = error.starts_with("no member named")
        && error.contains("bitset<")
        && GCC_METHODS.contains(&name);
    if is_header || is_method { Some(name) } else { None }
}
