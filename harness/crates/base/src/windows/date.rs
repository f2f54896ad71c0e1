//! Today's date.

use windows_sys::Win32::Foundation::SYSTEMTIME;
use windows_sys::Win32::System::SystemInformation::GetLocalTime;

/// The date where the user is, as in `2025-01-31`.
pub fn today() -> String {
    let mut now = SYSTEMTIME::default();
    // SAFETY: it only fills in what it is given.
    unsafe { GetLocalTime(&mut now) };
    format!("{}-{:02}-{:02}", now.wYear, now.wMonth, now.wDay)
}
