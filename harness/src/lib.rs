//! A local online judge.
//!
//! The public interface is the command line and its JSON. `docs/architecture.md` describes the
//! modules; each imports only from those above it in this list.

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
compile_error!(
    "harness needs Linux or macOS. On Windows, run it inside WSL: https://learn.microsoft.com/windows/wsl/install"
);

#[cfg(test)]
mod testing;

mod units;

mod temporary;

mod text;

mod spec;

mod model;

mod cache;

mod exec;

mod compare;

mod load;

mod import;

mod build;

mod judge;

mod schedule;

mod stress;

mod report;

mod commands;

mod cli;

pub use cli::main;
