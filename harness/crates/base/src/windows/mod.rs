//! What this crate needs of Windows 10 and later. Another system is another folder with these exports.

mod date;
mod waker;

pub use date::today;
pub use waker::Waker;
