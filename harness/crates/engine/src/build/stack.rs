//! Gives a Windows program the stack that it would have on a judge.
//!
//! There the size is a field of the program's header, which linkers set to 1 or 2 MB. Each linker has
//! its own flag for it, and Cargo cannot be given one without rebuilding everything. So the field is
//! set as the last step of linking, as `editbin /STACK` does.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use anyhow::{Context, Result};
use harness_base::disk::patiently;
use harness_base::units::Bytes;

/// It is only reserved. Under any usual memory limit, endless recursion reaches that limit first.
const STACK: Bytes = Bytes::from_mb(1040);
/// A 32-bit program has 2 GB of addresses in all, and each of its threads reserves as much.
const STACK_IN_32_BITS: Bytes = Bytes::from_mb(256);

/// Leaves any other kind of file as it is, and one that has that much stack already.
pub fn enlarge(program: &Path) -> Result<()> {
    let change = || {
        let mut header = Vec::new();
        File::open(program)?.take(4096).read_to_end(&mut header)?;
        let Some((place, size)) = larger_field(&header) else { return Ok(()) };
        let mut file = File::options().write(true).open(program)?;
        file.seek(SeekFrom::Start(place as u64)).and_then(|_| file.write_all(&size))
    };
    match cfg!(windows).then(|| patiently(change)) {
        // A compiler that wrote no program is found out when that is started.
        Some(Err(error)) if error.kind() != io::ErrorKind::NotFound => {
            Err(error).with_context(|| format!("cannot set the stack of {}", program.display()))
        }
        _ => Ok(()),
    }
}

/// Where `SizeOfStackReserve` is, and the bytes to put there. The offsets are those of
/// <https://learn.microsoft.com/windows/win32/debug/pe-format>.
fn larger_field(file: &[u8]) -> Option<(usize, Vec<u8>)> {
    let number = |place: usize, width: usize| {
        let bytes = file.get(place..)?.get(..width)?;
        Some(bytes.iter().rfold(0, |number, &byte| number << 8 | u64::from(byte)))
    };
    let signature = number(0x3c, 4).filter(|_| file.starts_with(b"MZ"))? as usize;
    file.get(signature..)?.starts_with(b"PE\0\0").then_some(())?;
    let optional_header = signature + 24;
    let (width, stack) = match number(optional_header, 2)? {
        0x10b => (4, STACK_IN_32_BITS),
        0x20b => (8, STACK),
        _ => return None,
    };
    let place = optional_header + 72;
    (number(place, width)? < stack.0).then(|| (place, stack.0.to_le_bytes()[..width].to_vec()))
}

#[cfg(test)]
mod tests {
    use super::*;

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
            larger_field(&header([0xb, 2], 2)),
            Some((0xe0, vec![0, 0, 0, 0x41, 0, 0, 0, 0]))
        );
        assert_eq!(larger_field(&header([0xb, 1], 2)), Some((0xe0, vec![0, 0, 0, 0x10])));
        assert_eq!(larger_field(&header([0xb, 2], 2000)), None);
        assert_eq!(larger_field(&header([0xb, 2], 2)[..0xe4]), None);
        assert_eq!(larger_field(b"#!/bin/sh"), None);
    }
}
