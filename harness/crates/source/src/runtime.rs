//! The texts of the files that the harness builds into a program, or loads before it, to observe it
//! or to keep it warm. `languages/README.md` gives the formats of their logs and requests.

use crate::function::driver::embedded_text;

/// Declares Node's modules and globals, so that TypeScript compiles without `@types/node`. It also
/// declares the library functions that are newer than some compilers.
pub const NODE_TYPES: &str = embedded_text!("javascript": "node.d.ts");

/// Takes the place of `bits/stdc++.h` for a compiler that has none.
pub const ALL_STANDARD_HEADERS: &str = embedded_text!("cpp": "standard_library.h");

/// Takes the place of the C library's `tmpfile` in a confined program.
pub const TMPFILE: &str = embedded_text!("c": "tmpfile.c");

/// Python's `sitecustomize`, which logs the files that a script reads.
pub const PYTHON_HOOK: &str = embedded_text!("python": "sitecustomize.py");

/// A module for Node to preload. It logs the files that a script reads, and makes writes to stdout
/// and stderr blocking.
pub const NODE_HOOK: &str = embedded_text!("javascript": "preload.cjs");

/// A server that runs a script many times without starting Node anew.
pub const NODE_SERVER: &str = embedded_text!("javascript": "warm.cjs");

/// A server that runs a program many times without starting the JVM anew.
pub const JVM_SERVER: &str = embedded_text!("java": "HarnessWarm.java");

/// A server, in C, that runs a native program many times without loading it anew.
pub const NATIVE_SERVER: &str = embedded_text!("c": "warm.c");

/// A server that runs a script many times without starting Python anew.
pub const PYTHON_SERVER: &str = embedded_text!("python": "warm.py");
