//! Finds problems on disk and reads them into [`Problem`](harness_model::Problem)s.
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

pub mod import;

pub use cases::is_case_folder_name;
pub use config::{Settings, parse_case_count, parse_tolerance, template, template_pieces};
pub use discover::{has_problems, problem_around};
pub use files::is_ignored_name;
pub use packages::cargo_compete::{Matching, Suite};
pub use packages::cph::{CompanionProblem, FOLDER as CPH_FOLDER};
pub use problem::{is_untouched, name_by_link, read_to_extend};
pub use root::Root;
pub use selection::{Entrants, Loaded, Quantity, Selection, SolutionChoice, load, load_entrants};
