//! What Cargo's manifests say: a package's programs, its library and its dependencies.
//!
//! The harness reads `Cargo.toml` itself, because `cargo metadata` would cost as much as a whole
//! no-op build on every run, and because `list` should work without Cargo.

mod manifest;
mod package;
mod targets;

pub use manifest::Manifest;
pub use package::{Dependency, FeatureRequest, Package};
