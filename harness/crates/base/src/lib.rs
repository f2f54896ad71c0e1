//! What every other crate of the harness needs: units, text, the disk, cancellation and fingerprints.

#[cfg(not(any(target_os = "linux", target_os = "macos", windows)))]
compile_error!("harness needs Linux, macOS or Windows");

mod cancel;
pub mod disk;
mod fingerprint;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
#[allow(unsafe_code)]
mod sys;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
pub mod text;
pub mod toml_file;
pub mod units;

pub use cancel::Cancel;
pub use fingerprint::{Fingerprint, NotHashed};
pub use sys::{Waker, today};
