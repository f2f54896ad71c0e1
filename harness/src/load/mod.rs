//! Finds problems on disk and reads them into [`Problem`](crate::model::Problem)s.

mod cases;
mod config;
mod discover;
mod document;
pub mod examples;
mod filter;
mod function;
mod incomplete;
mod languages;
mod layouts;
mod listing;
pub mod outline;
mod pairing;
mod problem;
mod roles;
mod root;

mod selection;
mod settings;
mod workspace;
mod yaml;

pub use cases::is_case_folder_name;
pub use config::plain_file_name;
pub use listing::is_ignored_name;
pub use root::Root;

pub use selection::{Loaded, Selection, SolutionChoice, load};
pub use settings::{Settings, parse_case_count};
pub use yaml::{Yaml, YamlFile};
