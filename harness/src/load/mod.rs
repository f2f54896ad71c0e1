//! Finds problems on disk and reads them into [`Problem`](crate::model::Problem)s.
//!
//! Each folder here uses only those above it in this list.

mod files;

mod config;

mod root;

mod cases;

mod packages;

mod discover;

mod problem;

mod selection;

pub use cases::is_case_folder_name;
pub use config::{Settings, parse_case_count, plain_file_name};
pub use discover::{has_problems, problem_around};
pub use files::{Yaml, YamlFile, is_ignored_name};
pub use problem::{name_by_link, read_to_extend};
pub use root::Root;
pub use selection::{Loaded, Selection, SolutionChoice, load};
