//! Finds problems on disk and reads them into [`Problem`](crate::model::Problem)s.

mod cases;
mod config;
mod discover;
mod document;
mod examples;
mod filter;
mod function;
mod languages;
mod layouts;
mod listing;
mod outline;
mod problem;
mod roles;
mod root;
mod save;
mod selection;
mod workspace;
mod yaml;

pub use config::{Settings, parse_case_count};
pub use root::Root;
pub use save::save_case;
pub use selection::{Loaded, Selection, SolutionChoice, load};
