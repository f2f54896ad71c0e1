//! Today's date.

use windows_sys::Win32::Foundation::SYSTEMTIME;
use windows_sys::Win32::System::SystemInformation::GetLocalTime;

/// The date in the user's time zone, as in `2025-01-31`.
pub fn today() -> String {
    let mut now = SYSTEMTIME::default();
    // SAFETY: the call only fills in the record that it is given.
    unsafe { GetLocalTime(&mut now) };
    format!("{}-{:02}-{:02}", now.wYear, now.wMonth, now.wDay)
}
