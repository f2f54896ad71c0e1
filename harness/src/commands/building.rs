//! Sets up a root's cache and builder, and words the errors of a build.

use std::sync::Arc;

use anyhow::{Error, anyhow};
use harness_base::text::clip;
use harness_engine::build::{BuildError, Builder};
use harness_engine::cache::Cache;
use harness_load::Root;

/// A message quotes at most this many characters of what a compiler said.
const LONGEST_COMPILER_MESSAGE: usize = 4000;

/// The cache for a root: below `target` in a Cargo workspace, and otherwise the user's own.
pub fn open_cache(root: &Root) -> Arc<Cache> {
    Arc::new(Cache::new(root.workspace_folder(), root.config.cache_limit))
}

/// A builder that works in this root, under its limits for compilers.
pub fn new_builder<'a>(root: &'a Root, cache: &'a Arc<Cache>) -> Builder<'a> {
    Builder::new(&root.folder, cache, root.config.compile_limits)
}

/// The error that ends a command when the named program could not be built.
pub fn explain_build_error(program: &str, error: BuildError) -> Error {
    match error {
        BuildError::CompileError(message) => {
            let message = clip(message.trim_end(), LONGEST_COMPILER_MESSAGE);
            anyhow!("{program} does not compile:\n{message}")
        }
        BuildError::Missing(missing) => anyhow!("{missing}"),
        BuildError::Failed(why) => anyhow!(why),
        BuildError::Interrupted => anyhow!("interrupted"),
    }
}
