//! The files that are built into a program, or loaded before it, to observe it or to keep it warm.

pub const NODE_TYPES: &str = include_str!("../drivers/javascript/node.d.ts");

pub const TMPFILE: &str = include_str!("../drivers/c/tmpfile.c");

pub const PYTHON_HOOK: &str = include_str!("../drivers/python/sitecustomize.py");

pub const NODE_HOOK: &str = include_str!("../drivers/javascript/preload.cjs");

pub const NODE_SERVER: &str = include_str!("../drivers/javascript/warm.cjs");

pub const JVM_SERVER: &str = include_str!("../drivers/java/HarnessWarm.java");

pub const NATIVE_SERVER: &str = include_str!("../drivers/c/warm.c");

pub const PYTHON_SERVER: &str = include_str!("../drivers/python/warm.py");
