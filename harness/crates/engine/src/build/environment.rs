//! The environment that compilers and programs start with.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use harness_exec::Command;

/// In another locale, a compiler may fail on a Korean path, or report a full disk in words that
/// the harness does not know.
const SET_FOR_TOOLS: [&str; 2] = ["LC_ALL=C.UTF-8", "ONLINE_JUDGE=1"];
/// Enough for a runtime to find its own parts.
const KEPT: &[&str] = if cfg!(windows) {
    &[
        "PATH",
        "PATHEXT",
        "SystemRoot",
        "SystemDrive",
        "ComSpec",
        "USERPROFILE",
        "APPDATA",
        "LOCALAPPDATA",
    ]
} else {
    &["PATH", "HOME"]
};
/// On Windows, Python does not go by `LANG`.
const SET: [&str; 2] =
    [if cfg!(windows) { "PYTHONUTF8=1" } else { "LANG=C.UTF-8" }, "ONLINE_JUDGE=1"];

fn assignment(name: &OsStr, value: &OsStr) -> OsString {
    [name, value].join(OsStr::new("="))
}

/// The same few variables on every machine, so that a verdict does not depend on the shell.
pub fn for_programs() -> Vec<OsString> {
    let kept = KEPT.iter().filter_map(|name| Some(assignment(name.as_ref(), &env::var_os(name)?)));
    kept.chain(SET.map(OsString::from)).collect()
}

/// Under `--local`, sets `LOCAL` in place of `ONLINE_JUDGE`.
pub fn make_local(variables: &mut [OsString], is_local: bool) {
    let judges = variables.iter_mut().filter(|variable| is_local && *variable == "ONLINE_JUDGE=1");
    judges.for_each(|variable| *variable = "LOCAL=1".into());
}

/// Gives a command this variable, in place of any that it has of that name.
pub fn set(command: &mut Command, name: &str, value: &Path) {
    let start = format!("{name}=");
    command.env.retain(|variable| !variable.as_encoded_bytes().starts_with(start.as_bytes()));
    command.env.push(assignment(name.as_ref(), value.as_ref()));
}

/// The user's own environment, less what `cargo run` says of the harness's package.
pub fn for_tool(words: Vec<OsString>) -> Command {
    let is_kept = |name: &OsStr| {
        let name = name.to_string_lossy();
        !matches!(&*name, "TMPDIR" | "ONLINE_JUDGE" | "LOCAL" | "LC_ALL" | "LANGUAGE")
            && !name.starts_with("CARGO_PKG_")
            && !name.starts_with("CARGO_MANIFEST_")
    };
    let kept = env::vars_os()
        .filter(|(name, _)| is_kept(name))
        .map(|(name, value)| assignment(&name, &value));
    // Microsoft's linkers share one server, unless each names its own. It would be ended with the
    // build that happened to start it, and the others would fail.
    static CALLS: AtomicUsize = AtomicUsize::new(0);
    let server = cfg!(windows).then(|| {
        let call = CALLS.fetch_add(1, Ordering::Relaxed);
        format!("_MSPDBSRV_ENDPOINT_=harness-{}-{call}", std::process::id()).into()
    });
    Command {
        words,
        env: kept.chain(SET_FOR_TOOLS.map(OsString::from)).chain(server).collect(),
        ..Command::default()
    }
}
