//! Reads CPU times, which Windows counts in ticks of 100 ns.

use std::time::Duration;

use windows_sys::Win32::Foundation::FILETIME;
use windows_sys::Win32::System::Threading::{GetCurrentProcess, GetProcessTimes};

const NANOS_PER_TICK: u64 = 100;

pub(super) fn duration_of_ticks(ticks: u64) -> Duration {
    Duration::from_nanos(ticks.saturating_mul(NANOS_PER_TICK))
}

/// The CPU time that this process has used so far.
pub(crate) fn own_cpu_time() -> Duration {
    let mut created = FILETIME::default();
    let mut exited = FILETIME::default();
    let mut kernel = FILETIME::default();
    let mut user = FILETIME::default();
    // SAFETY: the call only fills in the four times.
    unsafe {
        GetProcessTimes(GetCurrentProcess(), &mut created, &mut exited, &mut kernel, &mut user)
    };
    duration_of_ticks(ticks_of(kernel) + ticks_of(user))
}

/// Joins the two 32-bit halves of a time.
fn ticks_of(time: FILETIME) -> u64 {
    (u64::from(time.dwHighDateTime) << u32::BITS) | u64::from(time.dwLowDateTime)
}
