//! The environment that compilers and programs start with. Each variable is one `NAME=value`.

use std::env;
use std::ffi::{OsStr, OsString};
use std::sync::atomic::{AtomicUsize, Ordering};

use harness_base::disk::path_from_bytes;
use harness_exec::Command;

use super::library_path;

const ONLINE_JUDGE: &str = "ONLINE_JUDGE=1";
/// What comes between the folders of a variable such as `PATH`.
pub const LIST_SEPARATOR: &str = if cfg!(windows) { ";" } else { ":" };

/// The user's variables that a program gets. They are enough for a runtime to find its own parts.
/// The loader's are added to them, and on Windows `PATH` is one of those.
const KEPT_FOR_PROGRAMS: &[&str] = if cfg!(windows) {
    &["PATHEXT", "SystemRoot", "SystemDrive", "ComSpec", "USERPROFILE", "APPDATA", "LOCALAPPDATA"]
} else {
    &["PATH", "HOME"]
};
/// Makes a program's text UTF-8. On Windows, Python does not go by `LANG`.
const UTF_8_FOR_PROGRAMS: &str = if cfg!(windows) { "PYTHONUTF8=1" } else { "LANG=C.UTF-8" };

/// The user's variables that a tool does not get.
const DROPPED_FOR_TOOLS: [&str; 5] = ["TMPDIR", "ONLINE_JUDGE", "LOCAL", "LC_ALL", "LANGUAGE"];
/// The variables by which the user gives a compiler or a runtime more flags, or folders of code. An
/// online judge has none of them.
pub const USERS_SETTINGS: [&str; 21] = [
    "CPATH",
    "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH",
    "CCC_OVERRIDE_OPTIONS",
    "RUSTFLAGS",
    "RUSTC_BOOTSTRAP",
    "CARGO_BUILD_RUSTFLAGS",
    "CARGO_ENCODED_RUSTFLAGS",
    "CLASSPATH",
    "JDK_JAVAC_OPTIONS",
    "GOFLAGS",
    "GOPATH",
    "GO111MODULE",
    "MONO_PATH",
    "PYTHONPATH",
    "NODE_PATH",
    "NODE_OPTIONS",
    "RUBYLIB",
    "RUBYOPT",
    "PERL5LIB",
    "LUA_PATH",
];
/// In another locale, a compiler may fail on a Korean path, or report a full disk in words that
/// the harness does not know.
const LOCALE_FOR_TOOLS: &str = "LC_ALL=C.UTF-8";

/// The variables that every judged program gets. They are the same few on every machine, so that a
/// verdict does not depend on the shell, and the library path that the program's compiler had.
pub fn for_programs() -> Vec<OsString> {
    let mut variables = Vec::new();
    for name in KEPT_FOR_PROGRAMS {
        if let Some(value) = env::var_os(name) {
            variables.push(assignment(name.as_ref(), &value));
        }
    }
    variables.extend(library_variables(library_path::FOR_LOADER));
    variables.push(UTF_8_FOR_PROGRAMS.into());
    variables.push(ONLINE_JUDGE.into());
    variables
}

/// A command that runs a compiler or another tool, with nearly all of the user's own environment.
pub fn for_tool(words: Vec<OsString>) -> Command {
    let mut variables = Vec::new();
    for (name, value) in env::vars_os() {
        if is_kept_for_tools(&name.to_string_lossy()) && !library_path::is_variable(&name) {
            variables.push(assignment(&name, &value));
        }
    }
    variables.extend(library_variables(library_path::FOR_LOADER));
    variables.extend(library_variables(&[library_path::FOR_LINKER]));
    variables.push(LOCALE_FOR_TOOLS.into());
    variables.push(ONLINE_JUDGE.into());
    if cfg!(windows) {
        variables.push(own_linker_server());
    }
    Command { words, env: variables, ..Command::default() }
}

/// Those of these variables in which the user lists folders of libraries.
fn library_variables(names: &[&str]) -> Vec<OsString> {
    let mut variables = Vec::new();
    for name in names {
        if let Some(value) = library_path::value(name) {
            variables.push(assignment(name.as_ref(), &value));
        }
    }
    variables
}

fn is_kept_for_tools(name: &str) -> bool {
    // `cargo run` sets these to describe the harness's own package.
    let is_from_cargo_run = name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_");
    !is_from_cargo_run && !DROPPED_FOR_TOOLS.contains(&name)
}

/// A variable that gives one call of Microsoft's linker a server of its own. The linkers would otherwise
/// share one. That would be ended with the build that happened to start it, and the others would fail.
fn own_linker_server() -> OsString {
    static CALLS: AtomicUsize = AtomicUsize::new(0);
    let call = CALLS.fetch_add(1, Ordering::Relaxed);
    format!("_MSPDBSRV_ENDPOINT_=harness-{}-{call}", std::process::id()).into()
}

/// Sets `LOCAL` in place of `ONLINE_JUDGE`, as `--local` asks.
pub fn make_local(variables: &mut [OsString]) {
    for variable in variables {
        if variable == ONLINE_JUDGE {
            *variable = "LOCAL=1".into();
        }
    }
}

/// Those of [`USERS_SETTINGS`] that are set.
pub fn users_settings() -> Vec<&'static str> {
    USERS_SETTINGS.into_iter().filter(|name| env::var_os(name).is_some()).collect()
}

/// Takes [`USERS_SETTINGS`] from a tool that builds as an online judge would.
pub fn make_judges(variables: &mut Vec<OsString>) {
    for name in USERS_SETTINGS {
        variables.retain(|variable| value_if_named(variable, name).is_none());
    }
}

/// Gives a command one of its row's variables. The row's folders of libraries go before the user's.
pub fn add_from_row(command: &mut Command, variable: OsString) {
    for name in library_path::FOR_LOADER {
        if let Some(folders) = value_if_named(&variable, name) {
            return prepend(
                command,
                name,
                path_from_bytes(folders.to_vec()).into(),
                LIST_SEPARATOR,
            );
        }
    }
    command.env.push(variable);
}

/// Sets one of a command's variables to `value`. If the variable had a value already, that follows
/// after the separator.
pub fn prepend(command: &mut Command, name: &str, mut value: OsString, separator: &str) {
    if let Some(existing) = get(command, name) {
        value.push(separator);
        value.push(existing);
    }
    set(command, name, value);
}

/// Gives a command this variable, in place of any that it has of that name.
pub fn set(command: &mut Command, name: &str, value: impl AsRef<OsStr>) {
    command.env.retain(|variable| value_if_named(variable, name).is_none());
    command.env.push(assignment(name.as_ref(), value.as_ref()));
}

/// The value of one of a command's variables. If it is set twice, the later value counts.
pub fn get(command: &Command, name: &str) -> Option<OsString> {
    let value = command.env.iter().rev().find_map(|variable| value_if_named(variable, name))?;
    Some(path_from_bytes(value.to_vec()).into())
}

/// The bytes of a variable's value, if the variable has this name.
fn value_if_named<'a>(variable: &'a OsStr, name: &str) -> Option<&'a [u8]> {
    variable.as_encoded_bytes().strip_prefix(name.as_bytes())?.strip_prefix(b"=")
}

fn assignment(name: &OsStr, value: &OsStr) -> OsString {
    [name, value].join(OsStr::new("="))
}
