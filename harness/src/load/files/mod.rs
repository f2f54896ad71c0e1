//! Reads folders, TOML and YAML, with errors that name the place.

mod listing;
mod near_miss;
mod toml_file;
mod yaml;

pub use listing::{FileKind, Item, Listing, is_ignored_name};
pub use near_miss::near_misses;
pub use toml_file::{TomlFile, TomlTable};
pub use yaml::{Yaml, YamlFile};
