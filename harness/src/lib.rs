//! A local online judge.
//!
//! This crate is the command line, and its public interface is that command line and its JSON.
//! `docs/architecture.md` describes the crates that it is built on.
//!
//! It has two parts. `cli` parses the arguments, and is the only part that knows of clap.
//! `commands` has a function for each command, which takes plain options and returns an exit
//! status. Start from [`main`].

#![warn(missing_docs)]

mod cli;
mod commands;

pub use cli::main;
