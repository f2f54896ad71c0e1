//! Today's date.

/// The date where the user is, as in `2025-01-31`.
pub fn today() -> String {
    // SAFETY: a zeroed `tm` is valid, and both calls only fill in what they are given.
    let now = unsafe {
        let mut now: libc::tm = std::mem::zeroed();
        libc::localtime_r(&libc::time(std::ptr::null_mut()), &raw mut now);
        now
    };
    format!("{}-{:02}-{:02}", now.tm_year + 1900, now.tm_mon + 1, now.tm_mday)
}
