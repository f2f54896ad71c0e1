//! Reads a whole text file into memory, within a limit on its size.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use super::decode::Decoded;
use crate::units::Bytes;

/// A case's file is read into memory only up to this size. A larger one can only be streamed.
pub const LARGEST_HELD: Bytes = Bytes::from_mb(256);
/// [`read_small_file`] refuses a larger file. The value is a rule of thumb.
pub const LARGEST_SMALL_FILE: Bytes = Bytes::from_mb(4);

/// Like [`read_file_up_to`], with a limit that suits a configuration file or a source.
pub fn read_small_file(path: &Path) -> io::Result<String> {
    read_file_up_to(path, LARGEST_SMALL_FILE)
}

/// Like [`read_small_file`], but the bytes that are not UTF-8 stay as they are.
pub fn read_small_file_as_bytes(path: &Path) -> io::Result<Vec<u8>> {
    read_bytes_up_to(path, LARGEST_SMALL_FILE)
}

/// Reads a file as UTF-8 with LF line ends and a final newline. Invalid bytes become U+FFFD.
///
/// It refuses anything but a regular file, since a pipe could hang the reader, and a file over the
/// limit, which could exhaust memory.
pub fn read_file_up_to(path: &Path, limit: Bytes) -> io::Result<String> {
    let bytes = read_bytes_up_to(path, limit)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

fn read_bytes_up_to(path: &Path, limit: Bytes) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    if metadata.len() > limit.0 {
        return Err(io::Error::other(format!("it is larger than the limit of {limit}")));
    }
    let file = File::open(path)?;
    let mut bytes = Vec::new();
    Decoded::new(file).read_to_end(&mut bytes)?;
    Ok(bytes)
}
