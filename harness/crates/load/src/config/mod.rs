//! Reads `problem.toml`, `harness.toml` and the language table. The keys of each are the fields of
//! a struct that serde fills in, so a new key is a new field.

mod commands;
mod keys;
mod language_row;
mod languages;
mod problem_file;
mod root_file;
mod settings;
mod subtask;
mod templates;
pub mod values;

pub use problem_file::{ConfiguredRole, Expected, ProblemFile};
pub use root_file::RootFile;
pub use settings::Settings;
pub use subtask::Subtask;
pub use templates::{TemplatePiece, template_for, template_pieces};
pub use values::{parse_case_count, parse_mode, parse_tolerance, plain_file_name};
