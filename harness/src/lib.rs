//! A local online judge.
//!
//! This crate is the command line, and its public interface is that command line and its JSON.
//! `docs/architecture.md` describes the crates that it is built on.

mod cli;
mod commands;

pub use cli::main;
