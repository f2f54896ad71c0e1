//! Finds a source's build in the cache, or compiles the source and stores its build there.
//!
//! A build's *recipe* is the fingerprint of all that is known before compiling: the source, its language
//! and its tools. A *partial key* is made from the recipe. The build is stored under a *whole key*,
//! which adds a snapshot of the other files that the compiler turned out to read, such as headers.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use harness_base::{Fingerprint, disk};
use harness_exec::Runner;
use harness_model::{Missing, SourceFile};
use harness_source::runtime::ALL_STANDARD_HEADERS;

use super::BINARY;
use super::setup::SourceBuild;
use crate::build::observer::Observer;
use crate::build::{Program, linking, stack, stage};
use crate::cache::{Entry, Snapshot, UsedSnapshots};

/// How one attempt at a build ended.
pub enum Attempt {
    Built(Box<Program>),
    /// The source does not compile, and this is what the compiler said.
    Refused(String),
    /// The source does not compile, because this machine lacks something that its site has.
    Lacks(Missing),
    /// The source or the cache changed while the compiler ran, so the build must begin again.
    FilesChanged,
}

/// A build that succeeded, whether now or in an earlier run.
pub struct FinishedBuild {
    /// The folder of what the compiler made. `None` if there was nothing to compile.
    pub products: Option<Entry>,
    /// What the build read besides the source and its companions. `None` if that is not known.
    pub snapshot: Option<Arc<Snapshot>>,
}

/// The two partial keys that a build may be recorded under.
struct BuildKeys {
    /// For a build that read nothing else in the source's folder. It serves every copy of the source.
    any_folder: Fingerprint,
    /// For any other build.
    this_folder: Fingerprint,
}

/// One of the source's companions, as it is hashed.
#[derive(Hash)]
struct Companion<'a> {
    /// Its path from the source's folder, or just its name if it lies elsewhere.
    name: Option<&'a Path>,
    content: Vec<u8>,
}

impl SourceBuild<'_> {
    /// Makes the program, compiling only if the cache has no build that still holds. Each snapshot
    /// that is taken is added to `snapshots`.
    pub fn find_or_compile(
        &self,
        runner: &mut Runner,
        snapshots: &mut UsedSnapshots,
    ) -> Result<Attempt> {
        let cache = self.builder.cache;
        let recipe = self.recipe()?;
        let observer = match self.runtime() {
            Some(runtime) => Observer::new(runtime, cache, runner, self.builder.compile_limits)?,
            None => None,
        };
        let built = |build| Attempt::Built(Box::new(self.to_program(recipe, build, observer)));

        if self.file.language.compile.is_empty() && self.driver.is_none() {
            let nothing_read = Arc::new(Snapshot::default());
            return Ok(built(FinishedBuild { products: None, snapshot: Some(nothing_read) }));
        }
        let keys = self.keys(recipe);
        for key in [keys.any_folder, keys.this_folder] {
            if let Some(build) = self.find_earlier_build(key, snapshots) {
                return Ok(built(build));
            }
        }

        let draft = cache.draft()?;
        let compilation = self.compile(runner, &draft)?;
        // Changed files are looked for before any compile error is reported, because a compiler also
        // fails when its source, or the folder for its products, has gone.
        if !draft.exists() || self.has_source_changed() {
            return Ok(Attempt::FilesChanged);
        }
        let snapshot = match compilation.dependencies {
            Some(dependencies) => {
                let snapshot = Arc::new(Snapshot::take(dependencies, self.folder()));
                snapshots.add(self.folder(), &snapshot);
                Some(snapshot)
            }
            None => None,
        };
        if let Some(refusal) = compilation.refusal {
            return match self.what_is_lacking(runner, &draft, &refusal)? {
                Some(missing) => Ok(Attempt::Lacks(missing)),
                None => Ok(Attempt::Refused(refusal)),
            };
        }
        stack::enlarge(&draft.join(BINARY))?;
        let build = self.store(draft, snapshot, &keys)?;
        Ok(built(build))
    }

    /// Publishes the compiler's products. Later runs can find them only if it is certain what the
    /// compiler read.
    fn store(
        &self,
        draft: PathBuf,
        snapshot: Option<Arc<Snapshot>>,
        keys: &BuildKeys,
    ) -> Result<FinishedBuild> {
        let cache = self.builder.cache;
        let snapshot = match snapshot {
            Some(snapshot) if self.shows_what_compiler_saw(&snapshot) => snapshot,
            _ => {
                let products = cache.publish(draft, None)?;
                return Ok(FinishedBuild { products: Some(products), snapshot: None });
            }
        };
        let partial_key = if snapshot.is_independent_of_folder(self.folder()) {
            keys.any_folder
        } else {
            keys.this_folder
        };
        let whole_key = cache.record_key(partial_key, &snapshot);
        let products = cache.publish(draft, Some(whole_key))?;
        Ok(FinishedBuild { products: Some(products), snapshot: Some(snapshot) })
    }

    fn keys(&self, recipe: Fingerprint) -> BuildKeys {
        let any_folder = Fingerprint::of(&("build", recipe, &self.includes));
        let this_folder = Fingerprint::of(&(any_folder, self.folder()));
        BuildKeys { any_folder, this_folder }
    }

    /// The build that was recorded under this key, if what it read has the same content now.
    fn find_earlier_build(
        &self,
        partial_key: Fingerprint,
        snapshots: &mut UsedSnapshots,
    ) -> Option<FinishedBuild> {
        let cache = self.builder.cache;
        let current = cache.current_key(partial_key, self.folder())?;
        let snapshot = Arc::new(current.snapshot);
        snapshots.add(self.folder(), &snapshot);
        let products = cache.find(current.whole_key)?;
        Some(FinishedBuild { products: Some(products), snapshot: Some(snapshot) })
    }

    /// Whether the source's file has gone, or has other content than when this attempt began.
    fn has_source_changed(&self) -> bool {
        match stage::read(&self.file.path) {
            Ok(content) => content != self.content,
            Err(_) => true,
        }
    }

    /// False if a file was saved during the build. It is then not known which content the compiler saw.
    fn shows_what_compiler_saw(&self, snapshot: &Snapshot) -> bool {
        snapshot.is_unchanged_since(self.started)
            && disk::are_unchanged_since(self.source_paths(), self.started)
    }

    /// The fingerprint of all that is known to decide the build before it has run.
    fn recipe(&self) -> Result<Fingerprint> {
        // Naming every field makes the compiler ask about a new one.
        let SourceFile {
            path,
            language,
            companions,
            headers,
            runs_among_its_files,
            isolation,
            // The headers that are found in these folders are in the build's snapshot.
            includes: _,
            // These two decide the driver's files, which are hashed below.
            call: _,
            grader: _,
            // A source with either of these has been replaced by its copy.
            assembly: _,
            tidy_copy: _,
        } = self.file;

        let mut read_companions = Vec::new();
        for companion in companions {
            let name = match companion.strip_prefix(self.folder()) {
                Ok(relative) => Some(relative),
                Err(_) => companion.file_name().map(Path::new),
            };
            read_companions.push(Companion { name, content: stage::read(companion)? });
        }
        // A program can tell where its source lay, unless a copy is compiled or the row has the
        // compiler strip `{folder}` from paths.
        let is_folder_hidden = language.copy_as.is_some() || language.uses("folder");
        let knows_its_folder = language.runs_its_source() || !is_folder_hidden;
        // No snapshot covers the files beside a copy in the cache, but the name of its folder does.
        let is_in_cache = path.starts_with(self.builder.cache.folder()?);
        let visible_path =
            if knows_its_folder || is_in_cache { Some(path.as_os_str()) } else { path.file_name() };

        Ok(Fingerprint::of(&(
            visible_path,
            &self.content,
            language,
            self.profile,
            self.tools,
            read_companions,
            headers,
            &self.driver,
            (linking::SUPPORT_TEXTS, ALL_STANDARD_HEADERS),
            runs_among_its_files,
            // An entrant's compiler is isolated, and must not reuse a build that could read any file.
            isolation.is_some(),
        )))
    }
}
