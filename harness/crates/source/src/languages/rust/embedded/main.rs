//! The crate that a function-style Rust solution is compiled in.
#![allow(dead_code, non_snake_case, unused_imports, unused_macros, unused_mut, unused_unsafe)]

mod harness_driver;
mod harness_json;
#[macro_use]
mod harness_nodes;

// This is a glob import, so that the solution's own imports and definitions take precedence.
use harness_driver::prelude::*;

include!("solution.rs");
include!("provided.rs");

fn main() {
    include!("calls.rs")
}
