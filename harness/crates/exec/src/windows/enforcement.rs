//! Tells how each limit is enforced on Windows.

use crate::{Enforcement, HardLimits};

/// Nothing here corresponds to a shell's `ulimit`.
pub fn hard_limits() -> HardLimits {
    HardLimits::default()
}

pub fn confinement() -> Enforcement {
    Enforcement {
        subject: "sandbox",
        description: "there is no confinement on Windows, so programs can do all that you can"
            .to_owned(),
        is_complete: false,
    }
}

/// Whether a program can be kept from reading files.
pub fn can_isolate() -> bool {
    false
}

pub fn enforcement() -> Vec<Enforcement> {
    let row = |subject, is_complete, description: &str| Enforcement {
        subject,
        description: description.to_owned(),
        is_complete,
    };
    vec![
        row("CPU time", true, "of all processes in the job, in steps of about 16 ms"),
        row("wall time", false, "time spent waiting for a core counts"),
        row("memory", true, "peak working set at exit; all processes sampled together"),
        row(
            "stack",
            false,
            "1 GB for a program that is compiled here; Python and Node keep their own",
        ),
        confinement(),
        row("output", true, "counted as it arrives; files in the scratch folder count too"),
        row("exit", true, "noticed at once"),
        row("children", true, "all are ended with the job, even if the harness is killed"),
    ]
}
