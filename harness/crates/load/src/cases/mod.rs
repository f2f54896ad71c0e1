//! Finds a problem's cases: files in any of the usual layouts, pasted examples, a statement's
//! examples, and generated ones.
//!
//! Stored cases are read in two steps. [`find_files`] tells from each file's name and place which
//! case it belongs to, and [`pair`] then joins each input with its answer.

mod doubtful;
mod examples;
mod find;
mod found_file;
mod generated;
mod layout;
mod names;
mod other_names;
mod pairing;
mod path_words;
mod statement;
mod themis;
mod unused;

pub use doubtful::Surroundings;
pub use examples::{EXAMPLE_FILES, read_examples};
pub use find::{
    SortedFiles, find_files, find_in_subfolders, is_case_folder, is_case_folder_name,
    is_in_a_layout, problems_among_cases, sort_files,
};
pub use found_file::{CaseFiles, FoundFile, Naming};
pub use generated::add_generated_cases;
pub use layout::layout_like;
pub use names::{after_word, part_named_by, without_number};
pub use other_names::add_other_cases;
pub use pairing::{is_executable, pair, pair_among};
pub use statement::{STATEMENT_NAMES, SavedStatement, has_statement_examples, statement_files};
pub use themis::test_folders;
pub use unused::unused_file_notes;
