//! Finds, reads and writes problems' folders. It neither builds nor judges their programs.
//!
//! Open a [`Root`], which is the folder that a command works in, and give it to [`load`] with the
//! user's [`Selection`]. Each problem comes back as a
//! [`LoadedProblem`](harness_model::LoadedProblem), whatever format it has on disk. For `grade`,
//! [`load_entrants`] then adds a class's sources to those problems. Only [`import`] writes files.
//!
//! ```
//! use std::fs;
//! use std::time::Duration;
//!
//! use harness_base::Cancel;
//! use harness_base::disk::TempFolder;
//! use harness_load::{Root, Selection, load};
//!
//! let temporary = TempFolder::new_in(&std::env::temp_dir())?;
//! let folder = temporary.path().join("problems/a-plus-b");
//! fs::create_dir_all(&folder)?;
//! fs::write(folder.join("problem.toml"), "time-limit = \"3s\"\n")?;
//! fs::write(folder.join("1.in"), "1 2\n")?;
//! fs::write(folder.join("1.out"), "3\n")?;
//! fs::write(folder.join("main.py"), "print(sum(map(int, input().split())))\n")?;
//!
//! let root = Root::open(Some(temporary.path()), &Cancel::new()?)?;
//! let loaded = load(&root, &Selection::default())?;
//! assert_eq!(loaded.entries.len(), 1);
//! assert!(loaded.entries[0].can_be_judged());
//!
//! let problem = loaded.entries[0].problem();
//! assert_eq!(problem.name, "a-plus-b");
//! assert_eq!(problem.limits.time, Duration::from_secs(3));
//! assert_eq!(problem.cases[0].name, "1");
//! assert_eq!(problem.solutions[0].name, "main.py");
//! # anyhow::Ok(())
//! ```

#![warn(missing_docs)]

// Each module uses only those above it. The blank lines keep rustfmt from sorting them.

mod files;

mod config;

mod root;

mod cases;

mod packages;

mod discover;

mod problem;

mod selection;

pub mod import;

pub use config::{Settings, parse_case_count, parse_mode, parse_tolerance};
pub use discover::{Stakes, problem_around};
pub use packages::cph::FOLDER as CPH_FOLDER;
pub use problem::{Untouched, is_untouched};
pub use root::Root;
pub use selection::{Entrants, Loaded, Quantity, Selection, SolutionChoice, load, load_entrants};
