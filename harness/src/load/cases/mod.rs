//! Finds a problem's cases: files in any of the usual layouts, pasted examples, and generated ones.

mod examples;
mod find;
mod generated;
mod naming;
mod pairing;

pub use examples::{EXAMPLE_FILES, read_examples};
pub use find::{find_files, is_case_folder, is_case_folder_name};
pub use generated::add_generated_cases;
pub use naming::{FoundFile, Naming, part_named_by};
pub use pairing::{StoredCases, pair};
