//! What this crate needs of Windows 10 and later. The folder `unix` has the same exports.

mod access;
mod date;
mod identity;
mod open;
mod paths;
mod space;
mod temporary;
mod waker;

pub use access::{check_write_access, is_executable, is_usable_folder};
pub(crate) use access::{may_be_in_use, restore_access};
pub use date::today;
pub use identity::identity;
pub use open::{create_new, open_to_mark, open_without_waiting};
pub(crate) use paths::real_path;
pub use paths::{NULL_DEVICE, TEMP_VARIABLE, path_from_bytes, user_caches, user_settings};
pub(crate) use space::free_space;
pub(crate) use temporary::{hold_folder, ordinary_builder, private_builder, remove_if_abandoned};
pub use waker::Waker;
