//! Gives a Windows program the stack that it would have on a judge.
//!
//! There the size is a field of the program's header, which linkers set to 1 or 2 MB. Each linker has
//! its own flag for it, and Cargo cannot be given one without rebuilding everything. So the field is
//! set as the last step of linking, as `editbin /STACK` does.
//!
//! The offsets are those of <https://learn.microsoft.com/windows/win32/debug/pe-format>.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use anyhow::{Context, Result};
use harness_base::disk::patiently;
use harness_base::units::Bytes;

/// The stack of a 64-bit program. It is only reserved, not used up. Under any usual memory limit,
/// endless recursion reaches that limit first.
const STACK_IN_64_BITS: Bytes = Bytes::from_mb(1040);
/// The stack of a 32-bit program. It is smaller because each thread reserves this much, and the program
/// has only 2 GB of addresses in all.
const STACK_IN_32_BITS: Bytes = Bytes::from_mb(256);

/// How many bytes are read from the start of a program, to find its headers in.
const HEADERS_LENGTH: u64 = 4096;
/// Where a program has the four bytes that say where its PE signature is.
const SIGNATURE_POINTER: usize = 0x3c;
/// How far after the signature the optional header begins.
const SIGNATURE_TO_OPTIONAL_HEADER: usize = 24;
/// Where `SizeOfStackReserve` is in the optional header.
const STACK_FIELD: usize = 72;
/// The first two bytes of the optional header, in a 32-bit program and in a 64-bit one.
const MAGIC_32_BITS: u64 = 0x10b;
const MAGIC_64_BITS: u64 = 0x20b;

/// Bytes to write over part of a file.
#[derive(Debug, PartialEq)]
struct Patch {
    offset: usize,
    bytes: Vec<u8>,
}

/// Enlarges the stack of a Windows program, unless it has that much already. Any other kind of file is
/// left as it is, and on other systems this does nothing.
pub fn enlarge(program: &Path) -> Result<()> {
    if !cfg!(windows) {
        return Ok(());
    }
    match patiently(|| patch_file(program)) {
        // A compiler that wrote no program is found out when that is started.
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        result => result.with_context(|| format!("cannot set the stack of {}", program.display())),
    }
}

fn patch_file(program: &Path) -> io::Result<()> {
    let mut headers = Vec::new();
    File::open(program)?.take(HEADERS_LENGTH).read_to_end(&mut headers)?;
    let Some(patch) = patch_for(&headers) else { return Ok(()) };
    let mut file = File::options().write(true).open(program)?;
    file.seek(SeekFrom::Start(patch.offset as u64))?;
    file.write_all(&patch.bytes)
}

/// The patch that enlarges the stack. `None` if these are not the headers of a Windows program, or its
/// stack is large enough.
fn patch_for(headers: &[u8]) -> Option<Patch> {
    if !headers.starts_with(b"MZ") {
        return None;
    }
    let signature = little_endian(headers, SIGNATURE_POINTER, 4)? as usize;
    if !headers.get(signature..)?.starts_with(b"PE\0\0") {
        return None;
    }
    let optional_header = signature + SIGNATURE_TO_OPTIONAL_HEADER;
    let (field_width, wanted_stack) = match little_endian(headers, optional_header, 2)? {
        MAGIC_32_BITS => (4, STACK_IN_32_BITS),
        MAGIC_64_BITS => (8, STACK_IN_64_BITS),
        _ => return None,
    };
    let offset = optional_header + STACK_FIELD;
    let present_stack = little_endian(headers, offset, field_width)?;
    if present_stack >= wanted_stack.0 {
        return None;
    }
    Some(Patch { offset, bytes: wanted_stack.0.to_le_bytes()[..field_width].to_vec() })
}

/// The number of `width` bytes, at most eight, at this offset. `None` if the file ends before them.
fn little_endian(file: &[u8], offset: usize, width: usize) -> Option<u64> {
    let field = file.get(offset..)?.get(..width)?;
    let mut bytes = [0; 8];
    bytes[..width].copy_from_slice(field);
    Some(u64::from_le_bytes(bytes))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The headers of a program whose signature is at 0x80, and so its stack's size at 0xe0.
    fn header(magic: [u8; 2], stack_mb: u32) -> Vec<u8> {
        let mut file = vec![0; 0x100];
        file[..2].copy_from_slice(b"MZ");
        file[0x3c] = 0x80;
        file[0x80..0x82].copy_from_slice(b"PE");
        file[0x98..0x9a].copy_from_slice(&magic);
        file[0xe0..0xe4].copy_from_slice(&(stack_mb << 20).to_le_bytes());
        file
    }

    #[test]
    fn only_a_smaller_stack_of_a_windows_program_is_changed() {
        assert_eq!(
            patch_for(&header([0xb, 2], 2)),
            Some(Patch { offset: 0xe0, bytes: vec![0, 0, 0, 0x41, 0, 0, 0, 0] })
        );
        assert_eq!(
            patch_for(&header([0xb, 1], 2)),
            Some(Patch { offset: 0xe0, bytes: vec![0, 0, 0, 0x10] })
        );
        assert_eq!(patch_for(&header([0xb, 2], 2000)), None);
        assert_eq!(patch_for(&header([0xb, 2], 2)[..0xe4]), None);
        assert_eq!(patch_for(b"#!/bin/sh"), None);
    }
}
