//! What this crate needs of Linux and macOS. Another system is another folder with these exports.

mod date;
mod waker;

pub use date::today;
pub use waker::Waker;
