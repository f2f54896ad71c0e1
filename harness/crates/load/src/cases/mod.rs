//! Finds a problem's cases: files in any of the usual layouts, pasted examples, a statement's
//! examples, and generated ones.

mod examples;
mod find;
mod generated;
mod naming;
mod pairing;
mod statement;
mod unused;

pub use examples::{EXAMPLE_FILES, read_examples};
pub use find::{find_files, find_in_subfolders, is_case_folder, is_case_folder_name};
pub use generated::add_generated_cases;
pub use naming::{FoundFile, Naming, layout_like, part_named_by};
pub use pairing::{StoredCases, pair};
pub use statement::SavedStatement;
pub use unused::look_alikes;
