//! Today's date.

/// `tm` counts years from this one.
const FIRST_YEAR: i32 = 1900;

/// The date in the user's time zone, as in `2025-01-31`.
pub fn today() -> String {
    // SAFETY: a zeroed `tm` is valid, and both calls only fill in what they are given.
    let now = unsafe {
        let seconds = libc::time(std::ptr::null_mut());
        let mut now: libc::tm = std::mem::zeroed();
        libc::localtime_r(&seconds, &raw mut now);
        now
    };
    let year = FIRST_YEAR + now.tm_year;
    let month = now.tm_mon + 1;
    format!("{year}-{month:02}-{:02}", now.tm_mday)
}
