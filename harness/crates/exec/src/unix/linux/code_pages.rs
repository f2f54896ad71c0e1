//! Lowers the supervisor's peak memory, because every program's peak starts there.
//!
//! Most of the supervisor's resident memory is code that ran only at start-up or for sampling. Such
//! pages can be dropped, since the kernel reads them back from their files when they are needed.

use std::ffi::{c_int, c_void};
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{fs, ptr, slice};

use rustix::param::page_size;

/// The least size of the small mappings into which each read-only mapping is split.
const PIECE_SIZE: usize = 64 << 10;
/// A larger mapping gets larger pieces, since each costs a system call. Most of the harness's data is
/// the tables of its parsers, which a supervisor never reads.
const MOST_PIECES: usize = 100;

/// Writing this to `/proc/self/clear_refs` resets the peak of resident memory to its present size.
const RESET_PEAK: &str = "5";

/// What a callback of `dl_iterate_phdr` returns in order to be called for the next object too.
const NEXT_OBJECT: c_int = 0;

/// Whether the mappings have been split, which is needed only once.
static ARE_MAPPINGS_SPLIT: AtomicBool = AtomicBool::new(false);

/// Drops all read-only pages of the executable and its libraries from resident memory, and has the
/// kernel reset this process's peak.
pub(crate) fn release_code_pages() {
    // SAFETY: the callback has the signature that the loader expects.
    unsafe { libc::dl_iterate_phdr(Some(release_object), ptr::null_mut()) };
    ARE_MAPPINGS_SPLIT.store(true, Ordering::Relaxed);
    _ = fs::write("/proc/self/clear_refs", RESET_PEAK);
}

/// Drops the read-only pages of one loaded object, which is the executable or a library.
///
/// # Safety
///
/// `object` must be a description that `dl_iterate_phdr` has passed.
unsafe extern "C" fn release_object(
    object: *mut libc::dl_phdr_info,
    _size: usize,
    _data: *mut c_void,
) -> c_int {
    // SAFETY: the loader passes a valid description of one loaded object.
    let object = unsafe { &*object };
    // SAFETY: the description points to that many program headers.
    let segments = unsafe { slice::from_raw_parts(object.dlpi_phdr, object.dlpi_phnum.into()) };

    for segment in segments {
        let is_read_only = segment.p_type == libc::PT_LOAD && segment.p_flags & libc::PF_W == 0;
        if !is_read_only {
            continue;
        }
        let start = object.dlpi_addr as usize + segment.p_vaddr as usize;
        let pages = whole_pages(start..start + segment.p_filesz as usize);
        if !ARE_MAPPINGS_SPLIT.load(Ordering::Relaxed) {
            split_mapping(&pages);
        }
        // SAFETY: these whole pages were never writable, so their file has the same bytes.
        unsafe { libc::madvise(pages.start as *mut c_void, pages.len(), libc::MADV_DONTNEED) };
    }
    NEXT_OBJECT
}

/// The addresses of the pages that lie wholly within these addresses. There may be none.
fn whole_pages(addresses: Range<usize>) -> Range<usize> {
    let page = page_size();
    let start = addresses.start.next_multiple_of(page);
    let end = addresses.end / page * page;
    start..end
}

/// Splits a mapping into small ones, by calling `madvise` on every other piece of it. The kernel
/// keeps neighbouring pieces with different advice as separate mappings.
///
/// A page fault also maps the pages around it, up to megabytes within one mapping. Small mappings
/// limit how much comes back in that way.
fn split_mapping(pages: &Range<usize>) {
    let piece_size = (pages.len() / MOST_PIECES).next_multiple_of(PIECE_SIZE).max(PIECE_SIZE);
    let piece_starts = pages.start..pages.end.saturating_sub(piece_size);
    for piece_start in piece_starts.step_by(2 * piece_size) {
        // SAFETY: this advice changes no content.
        unsafe { libc::madvise(piece_start as *mut c_void, piece_size, libc::MADV_RANDOM) };
    }
}
