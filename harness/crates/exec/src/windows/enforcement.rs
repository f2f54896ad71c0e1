//! Tells the user how each limit is enforced on Windows.

use crate::{Enforcement, HardLimits};

/// The hard limits that this process runs under. There are none, because Windows has nothing like a
/// shell's `ulimit`.
pub fn hard_limits() -> HardLimits {
    HardLimits::default()
}

/// What a confined program is kept from doing, which on Windows is nothing.
pub fn confinement() -> Enforcement {
    Enforcement::reduced(
        "sandbox",
        "there is no confinement on Windows, so programs can do all that you can",
    )
}

/// Whether a program can be kept from reading files. On Windows it cannot.
pub fn can_isolate() -> bool {
    false
}

/// How each limit is enforced on Windows, in the order in which to show them.
pub fn enforcement() -> Vec<Enforcement> {
    vec![
        Enforcement::complete("CPU time", "of all processes in the job, in steps of about 16 ms"),
        Enforcement::reduced("wall time", "time spent waiting for a core counts"),
        Enforcement::complete("memory", "peak working set at exit; all processes sampled together"),
        Enforcement::reduced(
            "stack",
            "1 GB for a program that is compiled here; Python and Node keep their own",
        ),
        confinement(),
        Enforcement::of_output(),
        Enforcement::complete("exit", "noticed at once"),
        Enforcement::complete(
            "children",
            "all are ended with the job, even if the harness is killed",
        ),
    ]
}
