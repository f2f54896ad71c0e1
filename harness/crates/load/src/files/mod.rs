//! Reads folders, TOML and YAML, with errors that name the place.

mod listing;
mod near_miss;
mod yaml;

pub use harness_base::disk::is_ignored_name;
pub use harness_base::toml_file::{TomlFile, TomlTable};
pub use listing::{FileKind, Item, Listing};
pub use near_miss::near_misses;
pub use yaml::{Yaml, YamlFile};
