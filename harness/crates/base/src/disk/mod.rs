//! Changes to the disk that leave nothing half done, and noticing changes that others make.

mod exit;
mod ignored;
mod inspect;
mod names;
mod remove;
mod retry;
mod stamps;
mod temp_folder;
mod write;

pub use exit::clean_up_before_exit;
pub use ignored::is_ignored_name;
pub use inspect::{RealPath, is_empty_file, is_full, is_same_device};
pub use names::{check_names, suits_every_program};
pub use remove::remove;
pub use retry::{create_anew, patiently, rename};
pub use stamps::{FileStamps, are_unchanged_since};
pub use temp_folder::TempFolder;
pub use write::{NewFiles, check_writable, replace};

pub use crate::file_identity::FileIdentity;
pub use crate::sys::{
    NULL_DEVICE, TEMP_VARIABLE, check_write_access, create_new, identity, is_executable,
    is_usable_folder, open_to_mark, open_without_waiting, path_from_bytes, user_caches,
    user_settings,
};
