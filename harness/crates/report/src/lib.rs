//! Turns events and finished reports into text. Each format is one file in `formats`; the other
//! files hold the wording that formats share.

mod console;
pub mod doctor;
mod evidence;
mod formats;
mod incomplete;
mod markup;
mod repro;
mod scores;
mod style;
mod summary;
#[cfg(test)]
mod tests;
pub mod trial;
mod writer;

pub use console::Console;
pub use formats::Format;
pub use formats::json::read as read_json;
pub use incomplete::IncompleteCounts;
pub use repro::ReproCommand;
pub use summary::{WALL_JUDGED, label_width, near_limit_warnings};
pub use writer::{ProblemList, RunNotes, StressNotes, Writer};
