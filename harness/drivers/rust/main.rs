//! The crate that a function-style Rust solution is compiled in.
#![allow(dead_code, unused_imports)]

mod harness_driver;
mod harness_json;
#[macro_use]
mod harness_nodes;

// Glob imports give way to whatever the solution imports or defines itself.
use harness_driver::prelude::*;

include!("solution.rs");
pass_nodes!();

fn main() {
    include!("calls.rs")
}
