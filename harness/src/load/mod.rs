//! Finds problems on disk and reads them into [`Problem`](crate::model::Problem)s.

mod cases;
mod config;
mod discover;
mod document;
mod filter;
mod languages;
mod listing;
mod problem;
mod root;
mod selection;
mod workspace;

pub use config::Settings;
pub use root::Root;
pub use selection::{Loaded, Selection, SolutionChoice, load};
